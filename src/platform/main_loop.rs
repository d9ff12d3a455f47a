//! One frame after another: input, the interface, drawing and sound.

use super::pacing;
use super::render::{self, Renderer};
use super::sound::Speaker;
use super::window::Window;
use crate::data::Ambience;
use crate::ui::App;
use std::sync::Arc;
use std::time::Instant;

/// Returns when the player quits.
pub async fn run(app: &mut App, window: &mut Window, mut renderer: Renderer) {
    let mut data = app.data().clone();
    let mut speaker = Speaker::new(data.clone());
    renderer.use_atlas(&data.atlas);
    let began = Instant::now();
    let mut last_activity = began;
    let mut last_sleep = began;
    loop {
        let now = Instant::now();
        let inputs = window.take_inputs();
        if !inputs.is_empty() || app.is_animating() {
            last_activity = now;
        }
        let size = window.size();
        let Some(list) = app.frame(inputs, size, (now - began).as_secs_f64()) else { return };
        renderer.draw(list, size);

        let wants = app.take_window_requests();
        speaker.play(&wants.cues, wants.ambience.unwrap_or(Ambience::Silence), wants.volume);
        if let Some(text) = wants.clipboard {
            window.copy(text);
        }
        if wants.picture {
            app.receive_picture(render::screenshot());
        }
        window.set_fullscreen(wants.fullscreen);
        window.set_caret(wants.caret);

        // A mod has been reloaded.
        if !Arc::ptr_eq(&data, app.data()) {
            data = app.data().clone();
            speaker = Speaker::new(data.clone());
            renderer.use_atlas(&data.atlas);
        }

        // Events are read after this, so one that comes during the sleep is handled by the very next frame.
        std::thread::sleep(pacing::sleep_time(last_sleep.elapsed(), now - last_activity));
        last_sleep = Instant::now();
        macroquad::window::next_frame().await;
    }
}
