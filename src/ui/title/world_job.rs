//! Makes a wide world on another thread, and shows how far it has got.

use crate::adventure::Beginning;
use crate::data::GameData;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::{Progress, World, WorldError};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

/// A world that is being generated, and the adventure that will begin in it.
pub struct WorldJob {
    beginning: Beginning,
    progress: Progress,
    updates: Receiver<Progress>,
    thread: JoinHandle<Result<World, WorldError>>,
}

impl WorldJob {
    pub fn start(data: Arc<GameData>, beginning: Beginning) -> WorldJob {
        let (sender, updates) = mpsc::channel();
        let spec = beginning.world;
        // Nobody is listening if the window has been closed.
        let mut report = move |progress| _ = sender.send(progress);
        let thread = thread::spawn(move || World::generate_with_progress(data, spec, &mut report));
        WorldJob { beginning, progress: Progress::default(), updates, thread }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(latest) = self.updates.try_iter().last() {
            self.progress = latest;
        }
        ui.animating = true;
        let Progress { percent, doing } = self.progress;
        let mut dialog = ui.dialog(ui.screen, (520.0, 130.0), "Making the world");
        let share = f32::from(percent) / 100.0;
        ui.bar(dialog.body.cut_top(26.0), share, theme::BORDER, doing, &format!("{percent}%"));
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> (Result<World, WorldError>, Beginning) {
        (self.thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)), self.beginning)
    }
}
