//! The list of the hero's talents, and the card that explains one.

use super::action::{Intent, Overlay, UiAction, close_button};
use super::{pick, quickbar};
use crate::adventure::{Shortcut, TalentView, View};
use crate::data::words::counted;
use crate::data::{Id, Talent};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Card, FACT, FLAVOUR, List, Row, Ui, gap, split};

/// What sort of talent it is, and how often it works.
fn kind(view: View, talent: &Talent) -> String {
    let turns = counted(view.sheet.cooldown_of(talent), "turn");
    match talent {
        Talent { is_path: true, .. } => "path".into(),
        Talent { is_swift: true, .. } => format!("free move, {turns}"),
        Talent { power: Some(_), .. } => format!("move, {turns}"),
        Talent { cooldown: 0, .. } => "always at work".into(),
        _ => format!("once in {turns}"),
    }
}

/// Its name, sort and rules, as one paragraph.
pub fn summary(view: View, talent: &Talent) -> String {
    let rules = talent.sentences(view.data, view.sheet.talent_strength).join(" ");
    format!("{} ({}). {rules}", talent.name, kind(view, talent))
}

pub fn card(view: View, talent: &Talent) -> Card {
    let mut lines = vec![(talent.description.clone(), FLAVOUR), gap()];
    lines
        .extend(talent.sentences(view.data, view.sheet.talent_strength).into_iter().map(|rule| (rule, FACT)));
    if talent.is_swift {
        lines.push(("It takes no time.".into(), FACT));
    } else if talent.is_path && talent.cooldown > 0 {
        lines.push((format!("Once in {}.", counted(view.sheet.cooldown_of(talent), "turn")), FACT));
    }
    Card {
        icon: Some(view.data.sprites[&talent.sprite].first()),
        title: talent.name.clone(),
        subtitle: kind(view, talent),
        lines,
        ..Card::default()
    }
}

/// The sidebar's chips for a pick that is waiting, and for each buff: a word, its colour and its help.
pub fn chips(view: View) -> Vec<(String, Colour, String)> {
    let mut chips = Vec::new();
    for active in &view.hero.talents.buffs {
        let talent = &view.data.talents[&active.talent];
        chips.push((
            format!("{} {}", talent.name.to_lowercase(), active.turns_left),
            theme::GREEN,
            summary(view, talent),
        ));
    }
    if pick::has_pick(view) {
        chips.push(("talent to pick".into(), theme::GOLD, "It can wait as long as you like.".into()));
    }
    chips
}

fn row(view: View, id: Id<Talent>) -> Row {
    let talent = &view.data.talents[id];
    let row = Row::new(&talent.name).with_icon(view.data.sprites[&talent.sprite].first());
    match TalentView::of(view).ready_in(id) {
        0 if talent.is_move() => row.noted("ready", theme::GREEN),
        0 if talent.is_path => row.noted("path", theme::GOLD),
        0 => row,
        turns => row.noted(counted(turns, "turn"), theme::ORANGE),
    }
}

pub fn show(ui: &mut Ui, within: Area, view: View, list: &mut List) -> Option<UiAction> {
    let known = &view.sheet.talents;
    let mut dialog = ui.dialog(within, (820.0, List::dialog_height(known.len().clamp(10, 15))), "Talents");
    let mut later = view.data.rules.hero.picks.iter().skip(view.hero.talents.picked.len());
    if let Some(level) = later.find(|&&level| level > view.sheet.level) {
        let note = format!("next pick at level {level}");
        ui.aligned(dialog.corner, Align::Right, &note, theme::ROW.coloured(theme::QUIET));
    }
    let [list_area, mut card_area] = split(ui, dialog.body);
    let shortcut = known.get(list.selected).map(|&id| Shortcut::Move(view.data.talents[id].id.clone()));
    let arranged = shortcut.and_then(|shortcut| quickbar::assign_key(ui, &mut card_area, view, shortcut));
    let rows: Vec<Row> = known.iter().map(|&id| row(view, id)).collect();
    let chosen = list.show(ui, list_area, &rows);
    if let Some(command) = arranged {
        return Some(UiAction::CommandThen(command, Overlay::Talents(*list)));
    }
    if let Some(&id) = known.get(list.selected) {
        let talent = &view.data.talents[id];
        card(view, talent).show(ui, &mut card_area);
        let is_used =
            talent.is_move() && (ui.button(&mut dialog.keys, Key::Enter, "Use") || chosen.is_some());
        if is_used {
            return Some(UiAction::Intend(Intent::Perform(id)));
        }
    }
    if pick::has_pick(view) && ui.button(&mut dialog.keys, Key::Tab, "Pick a talent") {
        return Some(UiAction::Open(pick::overlay()));
    }
    close_button(ui, &mut dialog.keys)
}
