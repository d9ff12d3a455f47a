//! From keysyms to text, with dead keys and the Compose key, by libxkbcommon.
//!
//! SAFETY, for the whole file: no object is used unless it was made, and the state keeps the others alive.

use crate::platform::WindowError;
use std::env;
use std::ffi::{CStr, CString};
use std::ptr::NonNull;
use xkbcommon_dl::xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
use xkbcommon_dl::xkb_compose_feed_result::XKB_COMPOSE_FEED_ACCEPTED;
use xkbcommon_dl::xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS;
use xkbcommon_dl::xkb_compose_status::{XKB_COMPOSE_COMPOSED, XKB_COMPOSE_COMPOSING};
use xkbcommon_dl::{XkbCommon, XkbCommonCompose, xkb_compose_state, xkb_context_flags, xkb_log_level};

/// Follows the sequences in the locale's Compose file, or in the player's own.
pub struct Composer {
    xkb: &'static XkbCommon,
    compose: &'static XkbCommonCompose,
    /// None if the locale has no Compose file.
    state: Option<NonNull<xkb_compose_state>>,
}

impl Composer {
    pub fn new() -> Result<Composer, WindowError> {
        let libraries = xkbcommon_dl::xkbcommon_option().zip(xkbcommon_dl::xkbcommon_compose_option());
        let (xkb, compose) = libraries.ok_or(WindowError::MissingLibrary("libxkbcommon.so.0".into()))?;
        Ok(Composer { xkb, compose, state: load_sequences(xkb, compose) })
    }

    /// What a key types: nothing in the middle of a sequence, and its own character if it ends none.
    pub fn feed(&mut self, keysym: u32) -> String {
        if let Some(state) = self.state.map(NonNull::as_ptr) {
            let result = unsafe { (self.compose.xkb_compose_state_feed)(state, keysym) };
            let status = unsafe { (self.compose.xkb_compose_state_get_status)(state) };
            match (result, status) {
                (_, XKB_COMPOSE_COMPOSING) => return String::new(),
                (XKB_COMPOSE_FEED_ACCEPTED, XKB_COMPOSE_COMPOSED) => return self.composed_text(state),
                _ => {}
            }
        }
        let code_point = unsafe { (self.xkb.xkb_keysym_to_utf32)(keysym) };
        char::from_u32(code_point).filter(|&it| it != '\0').map(String::from).unwrap_or_default()
    }

    fn composed_text(&self, state: *mut xkb_compose_state) -> String {
        let mut bytes = [0u8; 256];
        unsafe { (self.compose.xkb_compose_state_get_utf8)(state, bytes.as_mut_ptr().cast(), bytes.len()) };
        CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into()
    }

    /// Forgets a sequence that has been begun.
    pub fn reset(&mut self) {
        if let Some(state) = self.state {
            unsafe { (self.compose.xkb_compose_state_reset)(state.as_ptr()) };
        }
    }
}

fn load_sequences(xkb: &XkbCommon, compose: &XkbCommonCompose) -> Option<NonNull<xkb_compose_state>> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .iter()
        .find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let locale = CString::new(locale.unwrap_or("C".into())).ok()?;
    unsafe {
        // Without the default paths, since it fails where they are missing and Compose files are not on them.
        let context =
            NonNull::new((xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES))?.as_ptr();
        (xkb.xkb_context_set_log_level)(context, xkb_log_level::XKB_LOG_LEVEL_CRITICAL);
        let table = (compose.xkb_compose_table_new_from_locale)(
            context,
            locale.as_ptr(),
            XKB_COMPOSE_COMPILE_NO_FLAGS,
        );
        (xkb.xkb_context_unref)(context);
        let state =
            (compose.xkb_compose_state_new)(NonNull::new(table)?.as_ptr(), XKB_COMPOSE_STATE_NO_FLAGS);
        (compose.xkb_compose_table_unref)(table);
        NonNull::new(state)
    }
}

impl Drop for Composer {
    fn drop(&mut self) {
        if let Some(state) = self.state {
            unsafe { (self.compose.xkb_compose_state_unref)(state.as_ptr()) };
        }
    }
}
