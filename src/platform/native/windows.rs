//! Windows.

use crate::platform::input::RawEvent;
use crate::platform::placement::{Bounds, Placement, Size};
use crate::platform::{TITLE, WindowError};
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::HiDpi::GetDpiForSystem;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, ReleaseCapture, SetCapture, VK_NUMLOCK};
use windows_sys::Win32::UI::Shell::DragAcceptFiles;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// Does nothing: `main` shows a box for any error that would go unseen.
pub fn alert(_: &WindowError) {}

/// The screens, measured in physical pixels.
pub struct Desktop;

impl Desktop {
    pub fn connect() -> Result<Desktop, WindowError> {
        // SAFETY: it has no arguments. Until it is called, Windows reports every screen as at 100% scale.
        unsafe { SetProcessDPIAware() };
        Ok(Desktop)
    }

    /// The rectangle that holds every screen.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            x: metric(SM_XVIRTUALSCREEN),
            y: metric(SM_YVIRTUALSCREEN),
            width: metric(SM_CXVIRTUALSCREEN),
            height: metric(SM_CYVIRTUALSCREEN),
        }
    }

    /// The size of a window that has never been opened before.
    pub fn first_size(&self) -> Size {
        // SAFETY: it has no arguments.
        let scale = unsafe { GetDpiForSystem() } as f32 / USER_DEFAULT_SCREEN_DPI as f32;
        Size::first(scale, Size::clamped(metric(SM_CXFULLSCREEN), metric(SM_CYFULLSCREEN)))
    }

    pub fn opening_title(&self) -> String {
        TITLE.into()
    }
}

fn metric(index: SYSTEM_METRICS_INDEX) -> i32 {
    // SAFETY: it accepts any index.
    unsafe { GetSystemMetrics(index) }
}

/// miniquad's window, by its handle.
pub struct NativeWindow {
    handle: HWND,
    /// What to go back to on leaving fullscreen.
    before_fullscreen: Option<Placement>,
}

impl NativeWindow {
    pub fn attach(_: Desktop) -> Result<NativeWindow, WindowError> {
        // SAFETY: miniquad's OpenGL context is current on this thread, and draws to its window.
        let handle = unsafe { WindowFromDC(wglGetCurrentDC()) };
        // SAFETY: it accepts any handle. miniquad reads whatever is dropped, and aborts if that is a folder.
        unsafe { DragAcceptFiles(handle, 0) };
        Ok(NativeWindow { handle, before_fullscreen: None })
    }

    /// Adds the state of NumLock. Captures the mouse during a drag, so that a release outside the window is sent.
    pub fn complete(&mut self, mut events: Vec<RawEvent>) -> Vec<RawEvent> {
        for event in &events {
            // SAFETY: the first accepts any handle, and the second has no arguments.
            match event {
                RawEvent::ButtonDown(_) => _ = unsafe { SetCapture(self.handle) },
                RawEvent::ButtonUp(_) | RawEvent::FocusLost => _ = unsafe { ReleaseCapture() },
                _ => {}
            }
        }
        // SAFETY: it accepts any key.
        let is_num_lock_on = unsafe { GetKeyState(VK_NUMLOCK.into()) } & 1 != 0;
        events.insert(0, RawEvent::NumLock(is_num_lock_on));
        events
    }

    /// Where the window is, with its frame, when it is neither minimised nor maximised.
    pub fn placement(&self) -> Option<Placement> {
        let mut native = empty_placement();
        // SAFETY: the structure outlives the call, and states its length.
        if unsafe { GetWindowPlacement(self.handle, &mut native) } == 0 {
            return None;
        }
        let is_maximised = native.showCmd == SW_SHOWMAXIMIZED as u32;
        Some(Placement { bounds: bounds_of(native.rcNormalPosition), is_maximised })
    }

    pub fn place(&self, placement: Placement) {
        let Bounds { x, y, width, height } = placement.bounds;
        let native = WINDOWPLACEMENT {
            showCmd: if placement.is_maximised { SW_SHOWMAXIMIZED } else { SW_SHOWNORMAL } as u32,
            rcNormalPosition: RECT { left: x, top: y, right: x + width, bottom: y + height },
            ..empty_placement()
        };
        // SAFETY: the structure outlives the call, and states its length.
        unsafe { SetWindowPlacement(self.handle, &native) };
    }

    /// miniquad's own always takes the first screen, and leaves the window at the screen's size afterwards.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if is_fullscreen {
            self.before_fullscreen = self.placement();
            // A maximised window would stay clear of the taskbar.
            if let Some(placement) = self.before_fullscreen {
                self.place(Placement { is_maximised: false, ..placement });
            }
            self.set_frame(false);
            self.cover_screen();
        } else {
            self.set_frame(true);
            if let Some(placement) = self.before_fullscreen.take() {
                self.place(placement);
            }
        }
    }

    fn set_frame(&self, has_frame: bool) {
        let only_the_frame = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
        // SAFETY: these accept any handle, and take no pointers.
        unsafe {
            let style = GetWindowLongW(self.handle, GWL_STYLE) as u32;
            let style = if has_frame { style | WS_OVERLAPPEDWINDOW } else { style & !WS_OVERLAPPEDWINDOW };
            SetWindowLongW(self.handle, GWL_STYLE, style as i32);
            SetWindowPos(self.handle, HWND_TOP, 0, 0, 0, 0, only_the_frame);
        }
    }

    /// Covers the screen that most of the window is on.
    fn cover_screen(&self) {
        let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: the structure outlives the call, and states its length.
        unsafe {
            if GetMonitorInfoW(MonitorFromWindow(self.handle, MONITOR_DEFAULTTONEAREST), &mut monitor) != 0 {
                let Bounds { x, y, width, height } = bounds_of(monitor.rcMonitor);
                SetWindowPos(self.handle, HWND_TOP, x, y, width, height, SWP_NOOWNERZORDER);
            }
        }
    }
}

fn empty_placement() -> WINDOWPLACEMENT {
    WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() }
}

fn bounds_of(rect: RECT) -> Bounds {
    Bounds { x: rect.left, y: rect.top, width: rect.right - rect.left, height: rect.bottom - rect.top }
}
