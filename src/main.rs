// So that a double click opens no console window.
#![cfg_attr(not(test), windows_subsystem = "windows")]

use std::process::ExitCode;

#[cfg(not(windows))]
fn main() -> ExitCode {
    outmarch::run()
}

#[cfg(windows)]
fn main() -> ExitCode {
    windows::attach_console();
    let captured_errors = windows::capture_unseen_errors();
    let ended = std::panic::catch_unwind(outmarch::run);
    if let Some(errors) = captured_errors
        && !matches!(ended, Ok(ExitCode::SUCCESS))
    {
        windows::show_in_a_box(errors);
    }
    ended.unwrap_or_else(|cause| std::panic::resume_unwind(cause))
}

/// A windowed program starts with no console, and so must find its own way to the user.
#[cfg(windows)]
mod windows {
    use std::fs::File;
    use std::io::{self, Seek};
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
    use windows_sys::Win32::System::Console::*;
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    fn is_open(stream: STD_HANDLE) -> bool {
        // SAFETY: both calls accept any value.
        unsafe { GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN }
    }

    /// Joins the console of the shell that started the program, if one did.
    pub fn attach_console() {
        let streams =
            [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].into_iter().filter(|&it| is_open(it));
        // SAFETY: the only handles set are those that the process began with, which stay open.
        unsafe {
            // Attaching can replace the shell's pipes and files with the console, so they are put back.
            let inherited: Vec<_> = streams.map(|stream| (stream, GetStdHandle(stream))).collect();
            AttachConsole(ATTACH_PARENT_PROCESS);
            for (stream, handle) in inherited {
                SetStdHandle(stream, handle);
            }
        }
    }

    /// If standard error leads nowhere, redirects it to a temporary file and returns that.
    pub fn capture_unseen_errors() -> Option<&'static File> {
        if is_open(STD_ERROR_HANDLE) {
            return None;
        }
        let file: &File = Box::leak(tempfile::tempfile().ok()?.into());
        // SAFETY: the file is never closed.
        unsafe { SetStdHandle(STD_ERROR_HANDLE, file.as_raw_handle()) };
        Some(file)
    }

    /// Shows what was written to the file in a message box, and waits for it to be closed.
    pub fn show_in_a_box(mut errors: &File) {
        let text = errors.rewind().and_then(|()| io::read_to_string(errors)).unwrap_or_default();
        let text: Vec<u16> = text.trim().encode_utf16().chain([0]).collect();
        // SAFETY: both strings end with a zero, and outlive the call.
        unsafe {
            MessageBoxW(std::ptr::null_mut(), text.as_ptr(), windows_sys::w!("Outmarch"), MB_ICONERROR)
        };
    }
}
