//! Makes a wide world on another thread, and shows how far it has got.

use crate::adventure::Beginning;
use crate::data::GameData;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::{Progress, World, WorldError};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

pub struct Making {
    beginning: Beginning,
    latest: Progress,
    news: Receiver<Progress>,
    maker: JoinHandle<Result<World, WorldError>>,
}

impl Making {
    pub fn start(data: Arc<GameData>, beginning: Beginning) -> Making {
        let ((tell, news), spec) = (mpsc::channel(), beginning.world);
        let maker = thread::spawn(move || World::generate_aloud(data, spec, &mut |it| _ = tell.send(it)));
        Making { beginning, latest: Progress::default(), news, maker }
    }

    /// Returns whether the world is ready.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        (self.latest, ui.animating) = (self.news.try_iter().last().unwrap_or(self.latest), true);
        let (Progress { percent, doing }, mut dialog) =
            (self.latest, ui.dialog(ui.screen, (520.0, 130.0), "Making the world"));
        ui.bar(
            dialog.body.cut_top(26.0),
            f32::from(percent) / 100.0,
            theme::BORDER,
            doing,
            &format!("{percent}%"),
        );
        self.maker.is_finished()
    }

    pub fn finish(self) -> (Result<World, WorldError>, Beginning) {
        (self.maker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)), self.beginning)
    }
}
