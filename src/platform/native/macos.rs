//! macOS.

use crate::platform::input::RawEvent;
use crate::platform::placement::{Bounds, Placement, Size};
use crate::platform::{TITLE, WindowError};
use block2::RcBlock;
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{NSApplication, NSEvent, NSEventMask, NSScreen, NSWindow, NSWindowStyleMask};
use objc2_foundation::{NSPoint, NSRect, NSSize};
use std::ptr::NonNull;
use std::sync::mpsc::{self, Receiver};

/// Shows the error in a box, if there is no terminal.
pub fn alert(error: &WindowError) {
    // The text is an argument, so that it is never read as AppleScript.
    let script = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run";
    super::start_message_box(&[&["osascript", "-e", script, TITLE, &error.to_string()]]);
}

/// The screens, measured in points from the bottom left of the first.
pub struct Desktop {
    main_thread: MainThreadMarker,
}

impl Desktop {
    pub fn connect() -> Result<Desktop, WindowError> {
        let main_thread =
            MainThreadMarker::new().ok_or(WindowError::Other("this is not the main thread".into()))?;
        Ok(Desktop { main_thread })
    }

    /// The rectangle that holds every screen.
    pub fn bounds(&self) -> Bounds {
        let mut least = NSPoint::ZERO;
        let mut most = NSPoint::new(Size::SMALLEST.width.into(), Size::SMALLEST.height.into());
        for screen in NSScreen::screens(self.main_thread).to_vec() {
            let frame = screen.frame();
            least = NSPoint::new(least.x.min(frame.min().x), least.y.min(frame.min().y));
            most = NSPoint::new(most.x.max(frame.max().x), most.y.max(frame.max().y));
        }
        bounds_of(NSRect::new(least, NSSize::new(most.x - least.x, most.y - least.y)))
    }

    /// The size of a window that has never been opened before. Points already follow the screen's scale.
    pub fn first_size(&self) -> Size {
        Size::USUAL
    }

    pub fn opening_title(&self) -> String {
        TITLE.into()
    }
}

/// miniquad's window, and a watch on its scroll events.
pub struct NativeWindow {
    window: Retained<NSWindow>,
    scrolls: Receiver<RawEvent>,
    _monitor: Option<Retained<AnyObject>>,
}

impl NativeWindow {
    pub fn attach(desktop: Desktop) -> Result<NativeWindow, WindowError> {
        let windows = NSApplication::sharedApplication(desktop.main_thread).windows().to_vec();
        let window = windows.into_iter().find(|it| it.styleMask().contains(NSWindowStyleMask::Titled));
        let window = window.ok_or(WindowError::Other("it closed at once".into()))?;

        let (sender, scrolls) = mpsc::channel();
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive during the call.
            let _ = sender.send(scroll_of(unsafe { event.as_ref() }));
            event.as_ptr()
        });
        // SAFETY: the handler returns the event that it was given.
        let monitor = unsafe {
            NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::ScrollWheel, &handler)
        };
        Ok(NativeWindow { window, scrolls, _monitor: monitor })
    }

    /// Replaces miniquad's scroll events, which do not tell a wheel from a trackpad.
    pub fn complete(&mut self, mut events: Vec<RawEvent>) -> Vec<RawEvent> {
        events.retain(|event| !matches!(event, RawEvent::Wheel(_)));
        events.extend(self.scrolls.try_iter());
        events
    }

    /// Where the window is, with its title bar, unless its green button has made it fullscreen.
    pub fn placement(&self) -> Option<Placement> {
        if self.window.styleMask().contains(NSWindowStyleMask::FullScreen) {
            return None;
        }
        Some(Placement { bounds: bounds_of(self.window.frame()), is_maximised: false })
    }

    pub fn place(&self, placement: Placement) {
        let Bounds { x, y, width, height } = placement.bounds;
        let frame = NSRect::new(NSPoint::new(x.into(), y.into()), NSSize::new(width.into(), height.into()));
        // Drawing now would start a frame inside this one.
        self.window.setFrame_display(frame, false);
    }

    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        macroquad::miniquad::window::set_fullscreen(is_fullscreen);
    }
}

fn scroll_of(event: &NSEvent) -> RawEvent {
    let amount = event.scrollingDeltaY() as f32;
    if event.hasPreciseScrollingDeltas() {
        RawEvent::Trackpad { points: amount, is_momentum: !event.momentumPhase().is_empty() }
    } else {
        RawEvent::Wheel(amount)
    }
}

fn bounds_of(rect: NSRect) -> Bounds {
    Bounds {
        x: rect.origin.x as i32,
        y: rect.origin.y as i32,
        width: rect.size.width as i32,
        height: rect.size.height as i32,
    }
}
