//! What is shown about a run in either mode: its seed, its timer, and the signature on its end card.

use crate::base::Seed;
use crate::session::RunningSession;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::widgets::{Align, Corner, Dialog, Ui};
use crate::ui::toolkit::{Request, theme};

const SPLITS_SHOWN: usize = 4;

/// The seed in words, unless stream mode hides it.
pub fn seed_line(ui: &Ui, seed: Option<Seed>) -> String {
    match seed {
        Some(_) if ui.settings.stream_mode => "The seed is hidden".into(),
        Some(seed) => format!("Seed {seed}"),
        None => "A shared town".into(),
    }
}

/// Draws the run timer in a corner of the scene, if it is turned on.
pub fn timer(ui: &mut Ui, scene: Area, session: &dyn RunningSession) {
    if !ui.settings.timer || session.is_watched() {
        return;
    }
    let timer = session.timer();
    let style = theme::BODY.sized(13.0);
    let splits = &timer.splits[timer.splits.len().saturating_sub(SPLITS_SHOWN)..];
    let height = 52.0 + splits.len() as f32 * style.line_height();
    let panel = ui.in_corner(scene, Corner::TopRight, if splits.is_empty() { 150.0 } else { 220.0 }, height);
    ui.panel(panel);
    let mut rows = panel.inset(14.0, 8.0);
    ui.aligned(rows.cut_top(36.0), Align::Right, &theme::timed(timer.seconds), theme::KEY.sized(26.0));
    for (name, seconds) in splits {
        let mut row = rows.cut_top(style.line_height());
        ui.aligned(row.cut_right(70.0), Align::Right, &theme::timed(*seconds), style);
        ui.fitted_label(row, name, style.coloured(theme::QUIET));
    }
}

/// Adds the time, seed and version to an end-of-run card, and the button that saves it as a picture.
pub fn sign_card(ui: &mut Ui, dialog: &mut Dialog, session: &dyn RunningSession, seed: Option<Seed>) {
    let seconds = session.timer().seconds;
    let time = if seconds >= 1.0 { format!("{} · ", theme::timed(seconds)) } else { String::new() };
    let signature = format!("{time}{} · Outmarch {}", seed_line(ui, seed), env!("CARGO_PKG_VERSION"));
    ui.aligned(dialog.corner, Align::Right, &signature, theme::NOTE);
    if ui.button(&mut dialog.keys, Key::Char('S'), "Save this card") {
        ui.request =
            Some(Request::Card(ui.in_pixels(Area { h: dialog.keys.y - dialog.frame.y, ..dialog.frame })));
    }
}
