//! Safe calls to Xlib.
//!
//! SAFETY, for the whole file: the display is open for as long as a `Connection` exists, every pointer is to a
//! value that outlives the call, and every window is the root, the game's own, or seen while the server is grabbed.

use super::keys::{KeyEvent, KeyState};
use crate::platform::WindowError;
use crate::platform::placement::Bounds;
use std::collections::VecDeque;
use std::ffi::{CStr, c_long};
use std::{mem, ptr, slice};
use x11_dl::xlib::{self, Atom, Display, Window, XEvent, XKeyEvent, Xlib};

/// A connection to the X server.
pub struct Connection {
    xlib: Xlib,
    display: *mut Display,
}

impl Connection {
    /// Connects to the server that `DISPLAY` names.
    pub fn open() -> Result<Connection, WindowError> {
        let xlib = Xlib::open().map_err(|_| WindowError::MissingLibrary("libX11.so.6".into()))?;
        let display = unsafe {
            // miniquad calls this too, but it must come before any other call.
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        if display.is_null() {
            return Err(WindowError::NoDisplay);
        }
        Ok(Connection { xlib, display })
    }

    pub fn root(&self) -> Window {
        unsafe { (self.xlib.XDefaultRootWindow)(self.display) }
    }

    /// The desktop's setting for dots an inch, if it has one.
    pub fn dpi(&self) -> Option<f32> {
        let value = unsafe { (self.xlib.XGetDefault)(self.display, c"Xft".as_ptr(), c"dpi".as_ptr()) };
        if value.is_null() {
            return None;
        }
        unsafe { CStr::from_ptr(value) }.to_str().ok()?.trim().parse().ok()
    }

    /// The window with this title, wherever a window manager has put it in the tree.
    pub fn find_window(&self, title: &str) -> Option<Window> {
        // Xlib ends the program if asked about a window that has just closed, so none may change meanwhile.
        unsafe { (self.xlib.XGrabServer)(self.display) };
        let mut queue = VecDeque::from([self.root()]);
        while let Some(&window) = queue.front()
            && !self.has_title(window, title)
        {
            queue.pop_front();
            queue.extend(self.children(window));
        }
        unsafe { (self.xlib.XUngrabServer)(self.display) };
        self.sync();
        queue.front().copied()
    }

    fn has_title(&self, window: Window, title: &str) -> bool {
        let mut name = ptr::null_mut();
        unsafe {
            (self.xlib.XFetchName)(self.display, window, &mut name);
            if name.is_null() {
                return false;
            }
            let is_same = CStr::from_ptr(name).to_bytes() == title.as_bytes();
            (self.xlib.XFree)(name.cast());
            is_same
        }
    }

    fn children(&self, window: Window) -> Vec<Window> {
        let mut list = ptr::null_mut();
        let mut count = 0;
        unsafe {
            (self.xlib.XQueryTree)(self.display, window, &mut 0, &mut 0, &mut list, &mut count);
            if list.is_null() {
                return Vec::new();
            }
            let children = slice::from_raw_parts(list, count as usize).to_vec();
            (self.xlib.XFree)(list.cast());
            children
        }
    }

    /// `title` must be ASCII.
    pub fn set_title(&self, window: Window, title: &str) {
        let properties = [
            (c"WM_NAME", c"STRING"),
            (c"WM_ICON_NAME", c"STRING"),
            (c"_NET_WM_NAME", c"UTF8_STRING"),
            (c"_NET_WM_ICON_NAME", c"UTF8_STRING"),
        ];
        for (property, encoding) in properties {
            unsafe {
                (self.xlib.XChangeProperty)(
                    self.display,
                    window,
                    self.atom(property),
                    self.atom(encoding),
                    u8::BITS as i32,
                    xlib::PropModeReplace,
                    title.as_ptr(),
                    title.len() as i32,
                )
            };
        }
        self.sync();
    }

    /// The inside of a window, in the root's coordinates.
    pub fn bounds(&self, window: Window) -> Bounds {
        unsafe {
            let mut attributes: xlib::XWindowAttributes = mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes);
            let mut bounds = Bounds { x: 0, y: 0, width: attributes.width, height: attributes.height };
            let Bounds { x, y, .. } = &mut bounds;
            (self.xlib.XTranslateCoordinates)(self.display, window, self.root(), 0, 0, x, y, &mut 0);
            bounds
        }
    }

    /// miniquad gives its window static gravity, so a window manager takes these as the inside's too.
    pub fn set_bounds(&self, window: Window, Bounds { x, y, width, height }: Bounds) {
        unsafe { (self.xlib.XMoveResizeWindow)(self.display, window, x, y, width as u32, height as u32) };
        self.sync();
    }

    /// Asks the window manager, which puts the window back as it was afterwards.
    pub fn ask_for_fullscreen(&self, window: Window, is_fullscreen: bool) {
        const FROM_AN_APPLICATION: c_long = 1;
        let state = self.atom(c"_NET_WM_STATE_FULLSCREEN") as c_long;
        let mut event = XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window,
            message_type: self.atom(c"_NET_WM_STATE"),
            format: 32,
            data: [is_fullscreen.into(), state, 0, FROM_AN_APPLICATION, 0].into(),
        });
        let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        unsafe { (self.xlib.XSendEvent)(self.display, self.root(), xlib::False, mask, &mut event) };
        self.sync();
    }

    /// Asks for a copy of the window's keyboard events, with no releases between a held key's repeats.
    pub fn watch_keyboard(&self, window: Window) {
        let mask = xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
        unsafe {
            (self.xlib.XkbSetDetectableAutoRepeat)(self.display, xlib::True, ptr::null_mut());
            (self.xlib.XSelectInput)(self.display, window, mask);
        }
    }

    /// The keyboard's events since the last call. They include all that miniquad has been sent.
    pub fn take_key_events(&self) -> Vec<KeyEvent> {
        self.sync();
        let mut events = Vec::new();
        unsafe {
            while (self.xlib.XPending)(self.display) > 0 {
                let mut event: XEvent = mem::zeroed();
                (self.xlib.XNextEvent)(self.display, &mut event);
                match event.get_type() {
                    xlib::KeyPress => events.push(KeyEvent::Press(self.look_up(event.key))),
                    xlib::KeyRelease => events.push(KeyEvent::Release(self.look_up(event.key))),
                    xlib::FocusOut => events.push(KeyEvent::FocusOut),
                    xlib::MappingNotify => _ = (self.xlib.XRefreshKeyboardMapping)(&mut event.mapping),
                    _ => {}
                }
            }
        }
        events
    }

    fn look_up(&self, mut event: XKeyEvent) -> KeyState {
        let mut keysym = 0;
        unsafe { (self.xlib.XLookupString)(&mut event, ptr::null_mut(), 0, &mut keysym, ptr::null_mut()) };
        KeyState { keycode: event.keycode, keysym: keysym as u32, modifiers: event.state }
    }

    fn atom(&self, name: &CStr) -> Atom {
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// Waits until the server has done all that was asked, and all its events have arrived.
    fn sync(&self) {
        unsafe { (self.xlib.XSync)(self.display, xlib::False) };
    }
}
