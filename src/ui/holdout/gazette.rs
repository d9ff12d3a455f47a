//! The morning's gazette.

use super::action::UiAction;
use super::words::{self, Verdict};
use crate::data::Factor;
use crate::data::words::{agreeing, counted, listed, word};
use crate::holdout::text::Article;
use crate::holdout::{AttackRange, Night, Office, SeatView, Thirst, text};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, Ui, gap};

const MAX_NIGHTS_GRAPHED: usize = 12;

/// Each night's attack beside the defence that met it.
pub fn graph(ui: &mut Ui, mut area: Area, view: &SeatView) {
    let nights = &view.nights[view.nights.len().saturating_sub(MAX_NIGHTS_GRAPHED)..];
    let top = nights.iter().map(|it| it.attack.max(it.defence)).max().unwrap_or(1).max(1) as f32;
    let mut legend = area.cut_top(22.0);
    ui.aligned(legend, Align::Right, &format!("top: {top}"), theme::SMALL);
    for (name, colour) in [("■ Horde (left)", theme::RED), ("■ Defence (right)", theme::SKY)] {
        legend.x += ui.label(legend, name, theme::SMALL.coloured(colour)) + 16.0;
    }
    let mut captions = area.cut_bottom(40.0);
    ui.fill(area, theme::SUNKEN);
    let width = area.w / nights.len().max(6) as f32;
    for night in nights {
        let mut column = area.cut_left(width).inset(width * 0.14, 0.0);
        for (amount, colour) in [(night.attack, theme::RED), (night.defence, theme::SKY)] {
            ui.fill(column.cut_left(width * 0.36).cut_bottom(area.h * 0.97 * amount as f32 / top), colour);
        }
        let mut caption = captions.cut_left(width);
        ui.aligned(caption.cut_top(20.0), Align::Centre, &night.day.to_string(), theme::CAPTION);
        ui.aligned(caption, Align::Centre, &format!("{}♥", night.alive), theme::SMALL.sized(11.0));
    }
}

fn last_night(view: &SeatView, night: &Night, article: Article) -> Vec<Line> {
    let colour = if night.attack > night.defence { theme::RED } else { theme::PARCHMENT };
    let headline = words::own_death(view, night).unwrap_or(Verdict::new(article.headline, colour));
    let mut lines = vec![
        (headline.text, theme::TITLE.sized(24.0).coloured(headline.colour)),
        (format!("{} came in the night, against a defence of {}.", night.attack, night.defence), theme::NOTE),
    ];
    lines.extend(article.paragraphs.into_iter().flat_map(|text| [gap(), (text, theme::BODY)]));
    lines
}

fn welcome(view: &SeatView) -> Vec<Line> {
    let opening =
        format!("{} citizens, laid out as {}. No night has passed yet.", view.roll.len(), view.plan().name);
    let lines =
        [(format!("Welcome to {}", view.town.name), theme::TITLE.sized(24.0)), (opening, theme::NOTE)];
    lines.into_iter().chain(words::character(view).into_iter().flat_map(|line| [gap(), line])).collect()
}

/// How the player has woken.
fn own_condition(view: &SeatView) -> Vec<Line> {
    let me = &view.me;
    let infection = format!(
        "You are infected, which kills {}% of the time each night.",
        view.factors.chance(Factor::Infection, view.kind_rules().infection_death_chance)
    );
    let has_woken_outside = !me.is_in_town() && view.time == view.rules().day.dawn;
    let is_distrusted = view.day > 1 && view.trusted_by.is_some_and(|trusting| trusting * 4 < view.alive);
    let at_door = view.nights.last().and_then(|night| night.break_ins.iter().find(|it| it.seat == view.seat));
    let visit = format!("{} came to your door.", counted(at_door.map_or(0, |it| it.zombies), "zombie"));
    let news = [
        (at_door.is_some(), visit.as_str()),
        (has_woken_outside, "You have lived through a night in the open."),
        (view.is_pinned, "You are pinned."),
        (me.thirst == Thirst::Thirsty, "You are thirsty."),
        (me.thirst == Thirst::Dehydrated, "You are dehydrated: drink today, or die."),
        (me.infected, &infection),
        (me.terrified, "You are terrified, and no use outside until you are calmed."),
        (me.vices.is_in_withdrawal, "You must have a dose or a purge today, or die."),
        (me.vices.is_hungover, "You are hungover."),
        (is_distrusted, "Few trust you. They ask for more standing each day."),
    ];
    let sentences: Vec<&str> = news.into_iter().filter(|(applies, _)| *applies).map(|(_, it)| it).collect();
    if sentences.is_empty() {
        return Vec::new();
    }
    vec![gap(), (sentences.join(" "), theme::BODY.coloured(theme::ORANGE))]
}

fn today(view: &SeatView) -> Vec<Line> {
    let AttackRange { least, most } = view.expected_attack();
    let outlook = words::outlook(view);
    let alive = format!("{} {} alive.", view.alive, agreeing(view.alive, "is", "are"));
    let forecast = format!(
        "Expect {least} to {most} tonight, against a defence of {} in all. {}.",
        view.defence.total(),
        outlook.text
    );
    let officer = |office| Some(format!("{} is {}", view.name(view.town.officers[office]?), word(office)));
    let officers = Some(listed(Office::ALL.into_iter().filter_map(officer))).filter(|it| !it.is_empty());
    vec![
        ("Today".into(), theme::HEADING),
        (format!("{alive} The well has {}.", words::water_left(view)), theme::BODY),
        (forecast, theme::BODY.coloured(outlook.colour)),
        (officers.map_or(String::new(), |it| it + "."), theme::NOTE),
    ]
}

pub fn show(ui: &mut Ui, within: Area, view: &SeatView) -> Option<UiAction> {
    let mut dialog =
        ui.dialog(within, (940.0, if view.nights.is_empty() { 400.0 } else { 620.0 }), "The Gazette");
    ui.aligned(dialog.corner, Align::Right, &format!("{}, day {}", view.town.name, view.day), theme::NOTE);
    let mut side = dialog.body.cut_right((dialog.body.w * 0.36).min(320.0)).inset(0.0, 8.0);
    let mut outlook = if view.alive > 0 { today(view) } else { Vec::new() };
    if view.me.is_alive() {
        outlook.extend(own_condition(view));
    }
    let height = ui.height_of(&outlook, side.w);
    let mut lines = match view.nights.last().zip(text::article(view)) {
        Some((night, article)) => {
            graph(ui, side.cut_top((side.h - height - 8.0).max(100.0)), view);
            last_night(view, night, article)
        }
        None => welcome(view),
    };
    ui.lines(&mut side, &outlook);
    let mut page = Area { w: dialog.body.w - 24.0, ..dialog.body };
    if ui.height_of(&lines, page.w) > page.h {
        lines.iter_mut().skip(1).for_each(|(_, style)| *style = style.sized(12.0));
    }
    ui.lines(&mut page, &lines);
    let closes = ui.button(&mut dialog.keys, Key::Enter, "Go on") || ui.pressed(Key::Escape);
    let is_vote_due = view.open_event().is_some() && view.me.is_alive() && view.me.today.choice.is_none();
    closes.then_some(if is_vote_due { Action::Vote.into() } else { UiAction::Close })
}
