//! The dialog of a conversation.

use super::action::UiAction;
use super::cards;
use super::set_pieces::stake_line;
use crate::adventure::{Command, Talk, TalkOption, View};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, List, Row, Ui, gap, split};

const WIDTH: f32 = 720.0;
/// With a card beside the options.
const WIDTH_WITH_CARD: f32 = 980.0;
const HEIGHT_WITH_CARD: f32 = 560.0;
const PORTRAIT: f32 = 76.0;
/// For the selected option's note, and for what came of the last reply.
const NOTE_HEIGHT: f32 = 64.0;
/// The same, where an option lists its stakes.
const STAKES_HEIGHT: f32 = 150.0;
const MOST_ROWS: usize = 6;

/// What the dialog remembers for as long as a conversation is open.
#[derive(Default)]
pub struct Talking {
    list: List,
    /// The messages since the last reply. None before the first.
    outcome: Option<String>,
}

impl Talking {
    pub fn add_to_outcome(&mut self, message: &str) {
        if let Some(outcome) = &mut self.outcome {
            outcome.push_str(message);
            outcome.push(' ');
        }
    }

    pub fn show(&mut self, ui: &mut Ui, within: Area, view: View, talk: &Talk) -> Option<UiAction> {
        let Talk { speaker, speech } = talk;
        let has_cards = speech.options.iter().any(|option| option.item.is_some());
        let mut said: Vec<Line> =
            speech.lines.iter().flat_map(|line| [(line.clone(), theme::ROW), gap()]).collect();
        said.extend(self.outcome.iter().map(|text| (text.clone(), theme::BODY.coloured(theme::GREEN))));
        let text_width = WIDTH.min(within.w - 24.0) - PORTRAIT - 64.0;
        let said_height = ui.height_of(&said, text_width).max(PORTRAIT) + 12.0;
        let rows = speech.options.len().min(MOST_ROWS);
        let has_stakes = speech.options.iter().any(|option| !option.stakes.is_empty());
        let note_height = if has_stakes { STAKES_HEIGHT } else { NOTE_HEIGHT };
        let height = List::dialog_height(rows) + said_height + note_height;
        let size = if has_cards { (WIDTH_WITH_CARD, height.max(HEIGHT_WITH_CARD)) } else { (WIDTH, height) };
        let mut dialog = ui.dialog(within, size, &speech.title);

        let mut head = dialog.body.cut_top(said_height);
        let portrait = head.cut_left(PORTRAIT).cut_top(PORTRAIT);
        ui.portrait(portrait, 6.0, cards::creature_sprite(view, *speaker));
        head.cut_left(16.0);
        ui.lines(&mut head, &said);

        let [mut left, mut right] =
            if has_cards { split(ui, dialog.body) } else { [dialog.body, Area::default()] };
        let mut note_area = left.cut_bottom(note_height).inset(10.0, 2.0);
        let rows: Vec<Row> = speech.options.iter().map(|option| row(view, option)).collect();
        let chosen = self.list.show(ui, left, &rows);
        if let Some(option) = speech.options.get(self.list.selected) {
            match &option.refusal {
                Some(refusal) => {
                    ui.paragraph(&mut note_area, &refusal.to_string(), theme::BODY.coloured(theme::RED))
                }
                None if option.stakes.is_empty() => ui.paragraph(&mut note_area, &option.note, theme::NOTE),
                None => {}
            }
            ui.lines(&mut note_area, &option.stakes.iter().map(stake_line).collect::<Vec<_>>());
            if let Some(item) = &option.item {
                cards::item(view, view.names().labelled(), item).show(ui, &mut right);
            }
        }

        if let Some(dir) = view.pos.dir_to(speaker.pos).filter(|_| view.pos.steps_to(speaker.pos) == 1) {
            let (key, label) =
                if speaker.makes_way() { (Key::Tab, "Change places") } else { (Key::Char('A'), "Attack") };
            if ui.button(&mut dialog.keys, key, label) {
                return Some(UiAction::Command(Command::Step(dir)));
            }
        }
        if ui.button(&mut dialog.keys, Key::Escape, "Leave") {
            return Some(UiAction::Command(Command::Leave));
        }
        let chosen = chosen.filter(|&index| speech.options[index].refusal.is_none())?;
        self.outcome = Some(String::new());
        Some(UiAction::Command(Command::Choose(chosen)))
    }
}

fn row(view: View, option: &TalkOption) -> Row {
    let colour = if option.refusal.is_some() { theme::FAINT } else { theme::PARCHMENT };
    let icon = option.item.as_ref().map(|item| cards::item_icon(view, item));
    let price = option.price.map(theme::grouped).unwrap_or_default();
    Row { icon, ..Row::new(&option.label) }.noted(price, theme::GOLD).coloured(colour)
}
