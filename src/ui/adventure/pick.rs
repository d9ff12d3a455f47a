//! The level-up card: what rose, and three talents to pick from.

use super::action::{Overlay, UiAction};
use super::talent_cards;
use crate::adventure::{Command, Sheet, TalentView, View};
use crate::base::Dir;
use crate::data::words::{listed, word};
use crate::data::{Stat, Talent};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Card, FACT, FLAVOUR, List, Ui, gap};

/// Direction keys, meant for the fight that has just ended, are ignored for this long.
const GRACE_SECONDS: f32 = 0.3;

/// What a level added to the one before.
fn gains(view: View, level: u8) -> String {
    let [before, after] = [level.saturating_sub(1), level]
        .map(|level| Sheet::of(view.data, &view.hero.at_level(view.data, level), view.statuses));
    let mut rises = vec![
        (after.max_health - before.max_health, "health".to_string()),
        (after.max_mana - before.max_mana, "mana".into()),
        (after.melee.skill - before.melee.skill, "melee skill".into()),
    ];
    rises.extend(Stat::ALL.map(|stat| (after.stat(stat) - before.stat(stat), word(stat))));
    listed(rises.into_iter().filter(|(rise, _)| *rise > 0).map(|(rise, name)| format!("+{rise} {name}")))
}

/// A path's card also tells of the talents that come with it and after it.
fn card(view: View, talent: &Talent) -> Card {
    let mut card = talent_cards::card(view, talent);
    let opened = view.data.talents.iter().map(|(_, it)| it);
    let opened = opened.filter(|it| it.needs.as_ref().is_some_and(|needed| needed.as_str() == talent.id));
    let (at_once, later): (Vec<_>, Vec<_>) = opened.partition(|it| it.level == 1);
    for gained in at_once {
        card.lines.extend([gap(), (talent_cards::summary(view, gained), FACT.coloured(theme::GREEN))]);
    }
    if !later.is_empty() {
        card.lines
            .extend([gap(), (format!("Opens {}.", listed(later.iter().map(|it| it.name.clone()))), FLAVOUR)]);
    }
    card
}

/// Its icon and title over its lines, which are set smaller if they would not fit.
fn draw_choice(ui: &mut Ui, mut area: Area, mut card: Card) {
    let mut head = area.cut_top(52.0);
    if let Some(icon) = card.icon {
        ui.icon(head.cut_left(50.0).inset(1.0, 2.0), icon);
        head.cut_left(8.0);
    }
    ui.fitted_label(head.cut_top(28.0), &card.title, theme::HEADING);
    ui.fitted_label(head.cut_top(20.0), &card.subtitle, FLAVOUR);
    area.cut_top(6.0);
    if ui.height_of(&card.lines, area.w) > area.h {
        for (_, style) in &mut card.lines {
            *style = style.sized(style.size * 0.87);
        }
    }
    ui.lines(&mut area, &card.lines);
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    selected: &mut Option<usize>,
    age: &mut f32,
) -> Option<UiAction> {
    let talents = TalentView::of(view);
    let offer = talents.offer();
    let owed = talents.owed();
    let (Some(&level), Some(last)) = (owed.first(), offer.len().checked_sub(1)) else {
        return Some(UiAction::Close);
    };
    *age += ui.elapsed;
    if *age < GRACE_SECONDS {
        ui.animating = true;
        ui.take_key(|key| key.dir());
    }
    let is_path = view.data.talents[offer[0]].is_path;
    let title = format!("Level {level}: pick a {}", if is_path { "path" } else { "talent" });
    let mut dialog = ui.dialog(within, (940.0, if is_path { 576.0 } else { 470.0 }), &title);
    if owed.len() > 1 {
        ui.aligned(dialog.corner, Align::Right, &format!("{} more after this", owed.len() - 1), theme::NOTE);
    }
    ui.fitted_label(dialog.body.cut_top(24.0), &gains(view, level), theme::BODY.coloured(theme::GREEN));
    match ui.take_key(|key| key.dir()) {
        Some(Dir::E) => *selected = Some(selected.map_or(0, |index| (index + 1).min(last))),
        Some(Dir::W) => *selected = Some(selected.map_or(0, |index| index.saturating_sub(1))),
        _ => {}
    }
    let width = dialog.body.w / offer.len() as f32;
    for ((index, &id), letter) in offer.iter().enumerate().zip('a'..) {
        let mut column = dialog.body.cut_left(width).inset(3.0, 4.0);
        if ui.clicked(column) || ui.pressed(Key::Char(letter)) {
            *selected = Some(index);
        }
        ui.rounded(
            column,
            if ui.hovers(column) || *selected == Some(index) { theme::RAISED } else { theme::MIST },
        );
        if *selected == Some(index) {
            ui.outline(column, theme::GOLD);
        }
        ui.aligned(column.cut_bottom(22.0), Align::Centre, &letter.to_string(), theme::KEY.sized(15.0));
        draw_choice(ui, column.inset(8.0, 6.0), card(view, &view.data.talents[id]));
    }

    if selected.is_none() {
        ui.label(dialog.keys.cut_left(220.0), "A letter or a click, then Enter", theme::NOTE);
    }
    if let Some(talent) = selected.and_then(|index| offer.get(index)).map(|&id| &view.data.talents[id])
        && ui.button(&mut dialog.keys, Key::Enter, &format!("Take {}", talent.name))
    {
        return Some(UiAction::CommandThen(Command::Learn(talent.id.clone()), Overlay::PICK));
    }
    let buttons = [
        (
            ui.settings.keys.key(Action::Talents),
            "Your talents",
            UiAction::Open(Overlay::Talents(List::default())),
        ),
        (Key::Escape, "Later", UiAction::Close),
    ];
    ui.buttons(&mut dialog.keys, buttons)
}
