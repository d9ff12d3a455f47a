//! Why a window could not be opened.

use std::cell::Cell;
use std::panic::{self, PanicHookInfo};
use std::sync::mpsc::{self, Receiver};

/// A failure to open the window or to draw in it. Each message is one line, but for a driver's own log.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[cfg(target_os = "linux")]
    #[error(
        "cannot open a window: there is no display. DISPLAY must name a running X or XWayland server. Only the \
         title menu, `new`, and `replay` without `--verify` need a window"
    )]
    NoDisplay,
    #[error("cannot open a window: the library {0} is missing or cannot be loaded")]
    MissingLibrary(String),
    #[error(
        "cannot open a window: OpenGL is missing or does not work. Install or update the graphics driver ({0})"
    )]
    NoOpenGl(String),
    #[error("this graphics driver cannot draw the game: {0}")]
    Shader(String),
    #[error("cannot open a window: {0}")]
    Other(String),
}

impl WindowError {
    /// Explains a panic in miniquad or macroquad, from its message and the source file that raised it.
    fn from_panic(message: &str, file: &str) -> WindowError {
        let missing_library = message.split_once("DlOpenError(\"").and_then(|(_, rest)| rest.split_once('"'));
        if let Some((library, _)) = missing_library {
            WindowError::MissingLibrary(library.into())
        } else if file.ends_with("linux_x11.rs") && message.contains("`None`") {
            WindowError::NoOpenGl("neither libGL.so.1 nor libEGL.so.1 could be used".into())
        } else if ["glx.rs", "wgl.rs"].iter().any(|name| file.ends_with(name))
            || message.contains("NoDisplay")
        {
            WindowError::NoOpenGl(message.trim().into())
        } else if message.to_lowercase().contains("shader") {
            WindowError::Shader(message.trim().into())
        } else {
            WindowError::Other(message.trim().into())
        }
    }
}

type PanicHook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;

/// Turns panics into [`WindowError`]s, in place of printing them, while the window is being opened.
pub struct StartupPanics {
    usual_hook: Cell<Option<PanicHook>>,
    errors: Receiver<WindowError>,
}

impl StartupPanics {
    /// Replaces the panic hook until [`Self::finish`].
    pub fn intercept() -> StartupPanics {
        let usual_hook = Cell::new(Some(panic::take_hook()));
        let (sender, errors) = mpsc::channel();
        panic::set_hook(Box::new(move |info| {
            let message = info.payload_as_str().unwrap_or_default();
            let file = info.location().map_or("", |location| location.file());
            let _ = sender.send(WindowError::from_panic(message, file));
        }));
        StartupPanics { usual_hook, errors }
    }

    /// Puts the usual hook back, and returns the first panic that was intercepted.
    pub fn finish(&self) -> Option<WindowError> {
        panic::set_hook(self.usual_hook.take()?);
        self.errors.try_recv().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_explained_by_its_own_cause() {
        let cases = [
            (
                r#"X11 backend failed: LibraryNotFound(DlOpenError("libXi.so.6"))"#,
                "lib.rs",
                "library libXi.so.6",
            ),
            ("called `Option::unwrap()` on a `None` value", "native/linux_x11.rs", "libGL.so.1"),
            (
                "WGL: ARB_create_context required!\n",
                r"native\windows\wgl.rs",
                "driver (WGL: ARB_create_context",
            ),
            (
                "Failed to load shader: 0:1: error",
                "quad_gl.rs",
                "cannot draw the game: Failed to load shader",
            ),
            ("surface creation failed", "native/linux_x11.rs", "window: surface creation failed"),
        ];
        for (message, file, expected) in cases {
            let explained = WindowError::from_panic(message, file).to_string();
            assert!(explained.contains(expected) && !explained.contains("no display"), "{explained}");
        }
    }
}
