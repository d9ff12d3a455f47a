//! The window, its input, and sound. Only this module names macroquad or calls a system's own libraries.

mod error;
mod icon;
mod input;
mod main_loop;
mod native;
mod pacing;
mod placement;
mod render;
mod sound;
mod window;

pub use error::WindowError;
pub use placement::Size;

use crate::ui::App;
use error::StartupPanics;
use macroquad::miniquad::conf::{Conf, Platform};
use native::Desktop;
use placement::Placement;
use render::Renderer;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use window::Window;

const TITLE: &str = "Outmarch";

/// Runs the interface until it quits. Without a `size`, the window opens where it was last closed.
///
/// `start` is called only once there is a window, so that nothing is stored for a game that could not be shown.
pub fn run<E: From<WindowError> + 'static>(
    size: Option<Size>,
    mut app: App,
    start: impl FnOnce(&mut App) -> Result<(), E> + 'static,
) -> Result<(), E> {
    let desktop = Desktop::connect().inspect_err(native::alert)?;
    let remembered = match size {
        Some(_) => None,
        None => app.home().window_placement().map(|it: Placement| it.kept_on(desktop.bounds())),
    };
    let opening_size = size.or(remembered.map(Placement::size)).unwrap_or_else(|| desktop.first_size());

    with_macroquad(config(desktop.opening_title(), opening_size), async move {
        let mut window = Window::attach(desktop, remembered).inspect_err(native::alert)?;
        let renderer = Renderer::new().inspect_err(native::alert)?;
        start(&mut app)?;
        main_loop::run(&mut app, &mut window, renderer).await;
        if size.is_none()
            && let Some(placement) = window.placement()
        {
            // At worst the next window opens in the usual place.
            let _ = app.home().save_window_placement(&placement);
        }
        Ok(())
    })
}

fn config(title: String, size: Size) -> Conf {
    Conf {
        window_title: title,
        window_width: size.width.into(),
        window_height: size.height.into(),
        high_dpi: true,
        // On Windows the default of 1 can choose a multisampled format, which blurs the edges of tiles.
        sample_count: 0,
        icon: Some(icon::icon()),
        // So that a dock matches the window to the desktop entry.
        platform: Platform { linux_wm_class: "outmarch", ..Default::default() },
        ..Default::default()
    }
}

/// Opens the window and runs `body` in it. macroquad panics if it cannot, and that becomes an error.
fn with_macroquad<E: From<WindowError> + 'static>(
    config: Conf,
    body: impl Future<Output = Result<(), E>> + 'static,
) -> Result<(), E> {
    let startup_panics = Rc::new(StartupPanics::intercept());
    let outcome = Rc::new(Cell::new(Ok(())));
    let future = {
        let startup_panics = startup_panics.clone();
        let outcome = outcome.clone();
        async move {
            startup_panics.finish();
            outcome.set(body.await);
        }
    };
    let ended = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, future)));
    if let Some(error) = startup_panics.finish() {
        native::alert(&error);
        return Err(error.into());
    }
    if let Err(cause) = ended {
        panic::resume_unwind(cause);
    }
    outcome.replace(Ok(()))
}
