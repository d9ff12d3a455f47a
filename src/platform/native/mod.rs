//! What miniquad lacks or gets wrong, done by each system's own calls. Every system has the same three items:
//!
//! - `Desktop`: what must be known before the window opens.
//! - `NativeWindow`: the window's placement, fullscreen, and the events that miniquad leaves out.
//! - `alert`: shows an error to a player who has no terminal.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
pub use macos::{Desktop, NativeWindow, alert};
#[cfg(windows)]
pub use windows::{Desktop, NativeWindow, alert};
#[cfg(target_os = "linux")]
pub use x11::{Desktop, NativeWindow, alert};

/// Starts the first of `commands` that is installed, unless a terminal shows the error or a program reads it.
/// It does not wait, so that a script is never held up by a message box.
#[cfg(unix)]
fn start_message_box(commands: &[&[&str]]) {
    use std::io::IsTerminal;
    use std::os::unix::fs::FileTypeExt;
    use std::process::{Command, Stdio};

    let is_piped = std::fs::metadata("/dev/stderr").is_ok_and(|it| it.file_type().is_fifo());
    if is_piped || std::io::stderr().is_terminal() {
        return;
    }
    for words in commands {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if command.spawn().is_ok() {
            return;
        }
    }
}
