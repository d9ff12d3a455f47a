//! The window. Only this module names macroquad.

mod events;
mod icon;
mod render;
mod sound;

use crate::base::Vec2;
use crate::data::Ambience;
use crate::ui::{App, Input};
use macroquad::input::{is_quit_requested, prevent_quit, utils};
use macroquad::miniquad::{conf, window};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

const BUSY_FRAME: Duration = Duration::from_millis(7);
/// Water still moves at this rate, and the first key is not kept waiting noticeably.
const IDLE_FRAME: Duration = Duration::from_millis(50);
const IDLE_AFTER: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "cannot open a window: there is no display, or it has no OpenGL. On Linux, DISPLAY must name a running X \
         or XWayland server. Only the title menu, `new`, and `replay` without `--verify` need a window"
    )]
    NoDisplay,
    #[error("this graphics driver cannot draw the game: {0}")]
    Graphics(String),
}

/// Runs the interface until it quits. `start` is called only once there is a window, so that nothing is stored
/// for a game that could not be shown.
pub fn run<E: From<WindowError> + 'static>(
    (width, height): (u16, u16),
    app: App,
    start: impl FnOnce(&mut App) -> Result<(), E> + 'static,
) -> Result<(), E> {
    let config = conf::Conf {
        window_title: "Outmarch".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        icon: Some(icon::icon()),
        // So that a dock matches the window to the desktop entry.
        platform: conf::Platform { linux_wm_class: "outmarch", ..Default::default() },
        ..Default::default()
    };
    // With no display, macroquad panics. Until the window is up, that is kept quiet and reported plainly.
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(Cell::new(Ok(())));
    let (hook, report) = (usual_hook.clone(), outcome.clone());
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async move {
            if let Some(hook) = hook.take() {
                panic::set_hook(hook);
            }
            report.set(show(app, start).await);
        });
    }));
    if let Some(hook) = usual_hook.take() {
        panic::set_hook(hook);
        return Err(WindowError::NoDisplay.into());
    }
    ended.unwrap_or_else(|cause| panic::resume_unwind(cause));
    outcome.replace(Ok(()))
}

async fn show<E: From<WindowError>>(
    mut app: App,
    start: impl FnOnce(&mut App) -> Result<(), E>,
) -> Result<(), E> {
    let mut renderer = render::Renderer::new().map_err(|error| WindowError::Graphics(error.to_string()))?;
    start(&mut app)?;
    let (mut data, mut is_fullscreen) = (app.data().clone(), false);
    let mut speaker = sound::Speaker::new(data.clone());
    renderer.use_atlas(&data.atlas);
    prevent_quit();
    let (subscriber, mut events) = (utils::register_input_subscriber(), events::Events::default());
    let began = Instant::now();
    let mut last_busy = began;
    loop {
        let now = Instant::now();
        utils::repeat_all_miniquad_input(&mut events, subscriber);
        let mut inputs = events.take();
        inputs.extend(is_quit_requested().then_some(Input::Close));
        if !inputs.is_empty() || app.is_animating() {
            last_busy = now;
        }
        let (width, height) = window::screen_size();
        // A minimised window has no size.
        let size = (width.max(64.0), height.max(64.0));
        let Some(list) = app.frame(inputs, Vec2::new(size.0, size.1), (now - began).as_secs_f64()) else {
            return Ok(());
        };
        renderer.draw(list, size);
        let wants = app.take_wants();
        speaker.play(&wants.cues, wants.ambience.unwrap_or(Ambience::Silence), wants.volume);
        wants.clipboard.iter().for_each(|text| window::clipboard_set(text));
        if wants.picture {
            app.receive_picture(render::screen());
        }
        if std::mem::replace(&mut is_fullscreen, wants.fullscreen) != is_fullscreen {
            window::set_fullscreen(is_fullscreen);
        }
        if !Arc::ptr_eq(&data, app.data()) {
            data = app.data().clone();
            speaker = sound::Speaker::new(data.clone());
            renderer.use_atlas(&data.atlas);
        }
        // Events are read after this, so one that comes during the sleep is handled by the very next frame.
        let pace = if now - last_busy < IDLE_AFTER { BUSY_FRAME } else { IDLE_FRAME };
        std::thread::sleep(pace.saturating_sub(now.elapsed()));
        macroquad::window::next_frame().await;
    }
}
