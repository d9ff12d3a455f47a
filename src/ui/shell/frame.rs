//! What both modes share: the frame round the scene, the menu, saving, and the way out.

use super::Next;
use crate::base::Seed;
use crate::data::words::Tone;
use crate::session::{Session, SessionMode};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::widgets::{Align, Dialog, List, Row, Ui};
use crate::ui::toolkit::{Request, theme};

#[derive(Clone, Copy)]
pub enum Exit {
    ToTitle,
    Quit,
}

/// What the menu, or the question after a failed save, comes to.
pub enum Choice {
    Close,
    Act(Action),
    Leave(Exit),
    /// Without saving.
    Abandon(Exit),
}

impl From<Exit> for Next {
    fn from(exit: Exit) -> Next {
        match exit {
            Exit::ToTitle => Next::Title,
            Exit::Quit => Next::Quit,
        }
    }
}

/// The action of a key or of the wheel. Only waiting goes on while its key is held.
pub fn take_action(ui: &mut Ui, scope: Scope, field: Area) -> Option<Action> {
    let action = match ui.input {
        Some(Input::Press(key)) => ui.settings.keys.action(scope, key),
        Some(Input::Repeat(key)) => ui.settings.keys.action(scope, key).filter(|&it| it == Action::Wait),
        _ => [Some(Action::ZoomOut), None, Some(Action::ZoomIn)][(ui.wheel(field).signum() + 1) as usize],
    };
    action.inspect(|_| ui.input = None)
}

/// Does an action that is the same in any game.
pub fn act(ui: &mut Ui, session: &mut Session<impl SessionMode>, action: Action) {
    match action {
        Action::Save if session.is_watched() => {}
        Action::Save => match session.save() {
            Ok(()) => session.say(Tone::Good, "Saved."),
            Err(error) => session.say(Tone::Danger, format!("Not saved: {error}.")),
        },
        action => ui.request = Some(Request::Act(action)),
    }
}

pub fn seed_line(ui: &Ui, seed: Seed) -> String {
    if ui.settings.stream_mode { "The seed is hidden".into() } else { format!("Seed {seed}") }
}

/// `own` are the entries that are this mode's.
pub fn menu(
    ui: &mut Ui,
    within: Area,
    list: &mut List,
    own: &[(&str, Action)],
    footnote: &str,
) -> Option<Choice> {
    let shared = [
        ("Messages", Action::Log),
        ("Manual", Action::Help),
        ("Settings", Action::Settings),
        ("Report a bug", Action::Report),
    ];
    let keyed = |&(name, action): &(&str, Action)| {
        (Row::new(name).noted(ui.settings.keys.key(action).to_string(), theme::FAINT), Choice::Act(action))
    };
    let mut entries = vec![(Row::new("Back to the game"), Choice::Close)];
    entries.extend(own.iter().chain(&shared).map(keyed));
    entries.extend([
        (Row::new("Save and go to the title"), Choice::Leave(Exit::ToTitle)),
        (Row::new("Save and quit"), Choice::Leave(Exit::Quit)),
    ]);
    let (rows, mut choices): (Vec<Row>, Vec<Choice>) = entries.into_iter().unzip();
    let mut dialog = ui.dialog(within, (440.0, List::dialog_height(rows.len()) + 26.0), "Outmarch");
    ui.label(dialog.body.cut_bottom(24.0), footnote, theme::NOTE);
    let chosen = list.show(ui, dialog.body, &rows);
    ui.hint(&mut dialog.keys, Key::Escape, "Close")
        .then_some(Choice::Close)
        .or(chosen.map(|index| choices.swap_remove(index)))
}

/// The answer, once there is one.
pub fn confirm(ui: &mut Ui, within: Area, question: &str) -> Option<bool> {
    let mut dialog = ui.dialog(within, (620.0, 190.0), "Are you sure?");
    ui.paragraph(&mut dialog.body, question, theme::ROW);
    let agrees = ui.hint(&mut dialog.keys, Key::Char('y'), "Yes");
    (agrees | ui.hint(&mut dialog.keys, Key::Escape, "No") | ui.pressed(Key::Char('n'))).then_some(agrees)
}

pub fn unsaved(ui: &mut Ui, within: Area, exit: Exit, trouble: &str) -> Option<Choice> {
    let mut dialog = ui.dialog(within, (700.0, 260.0), "The game could not be saved");
    ui.paragraph(&mut dialog.body, trouble, theme::BODY.coloured(theme::RED));
    ui.paragraph(
        &mut dialog.body,
        "Your last save is whole. If you leave now, what came after it may be lost.",
        theme::BODY,
    );
    let choices = [
        (Key::Enter, "Try again", Choice::Leave(exit)),
        (Key::Char('Q'), "Leave anyway", Choice::Abandon(exit)),
        (Key::Escape, "Play on", Choice::Close),
    ];
    choices
        .into_iter()
        .find(|(key, name, _)| ui.hint(&mut dialog.keys, *key, name))
        .map(|(.., choice)| choice)
}

/// In the top right corner of the scene.
pub fn timer(ui: &mut Ui, field: Area, session: &Session<impl SessionMode>) {
    if !ui.settings.timer || session.is_watched() {
        return;
    }
    let (timer, style) =
        (session.timer(), theme::BODY.sized(if ui.settings.stream_mode { 17.0 } else { 13.0 }));
    let splits = &timer.splits[timer.splits.len().saturating_sub(4)..];
    let panel = Area::new(
        field.right() - 254.0,
        field.y + 50.0,
        250.0,
        52.0 + splits.len() as f32 * style.line_height(),
    );
    ui.panel(panel);
    let mut rows = panel.inset(14.0, 8.0);
    ui.aligned(rows.cut_top(36.0), Align::Right, &theme::timed(timer.seconds), theme::KEY.sized(26.0));
    for (name, seconds) in splits {
        let mut row = rows.cut_top(style.line_height());
        ui.aligned(row.cut_right(70.0), Align::Right, &theme::timed(*seconds), style);
        ui.fitted(row, name, style.coloured(theme::QUIET));
    }
}

/// The foot of an end-of-run card, and the key that saves it as a picture.
pub fn sign_card(ui: &mut Ui, dialog: &mut Dialog, session: &Session<impl SessionMode>, seed: Seed) {
    let time = if session.timer().seconds >= 1.0 {
        format!("{} · ", theme::timed(session.timer().seconds))
    } else {
        String::new()
    };
    let signature = format!("{time}{} · Outmarch {}", seed_line(ui, seed), env!("CARGO_PKG_VERSION"));
    ui.aligned(dialog.corner, Align::Right, &signature, theme::NOTE);
    if ui.hint(&mut dialog.keys, Key::Char('S'), "Save this card") {
        ui.request = Some(Request::Card(Area { h: dialog.keys.y - dialog.frame.y, ..dialog.frame }));
    }
}
