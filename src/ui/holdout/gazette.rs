//! The morning's gazette.

use super::action::UiAction;
use super::words::{self, Verdict};
use crate::data::words::{agreeing, counted, listed, word};
use crate::holdout::{AttackRange, DeathCause, Night, Office, SeatView, Thirst, text};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, Ui, gap};
use std::collections::BTreeMap;

/// The most dead of one cause who are named.
const MAX_NAMED: usize = 6;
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

fn headline(view: &SeatView, night: &Night) -> Verdict {
    if view.town.fell_on == Some(night.day) {
        Verdict::new("The town has fallen", theme::RED)
    } else if let Some(own_death) = words::own_death(view, night) {
        own_death
    } else if night.gate_was_open {
        Verdict::new("The gate was left open", theme::RED)
    } else if night.attack > night.defence {
        Verdict::new(format!("{} broke in", night.attack - night.defence), theme::RED)
    } else {
        Verdict::new("The walls held", theme::GREEN)
    }
}

fn obituaries(view: &SeatView, night: &Night) -> Vec<Line> {
    let mut names_by_cause = BTreeMap::<DeathCause, Vec<String>>::new();
    for citizen in &view.roll {
        if let Some(death) = citizen.death.filter(|death| death.day == night.day) {
            names_by_cause.entry(death.cause).or_default().push(view.name(citizen.seat).into());
        }
    }
    if names_by_cause.is_empty() {
        return vec![("Nobody died.".into(), theme::BODY)];
    }
    let mut lines = Vec::new();
    for (cause, mut names) in names_by_cause {
        if names.len() > MAX_NAMED {
            let unnamed = names.split_off(MAX_NAMED);
            names.push(format!("{} more", unnamed.len()));
        }
        lines.push((
            format!("Dead of {}: {}.", text::cause(cause), listed(names)),
            theme::BODY.coloured(theme::RED),
        ));
    }
    lines
}

fn last_night(view: &SeatView, night: &Night) -> Vec<Line> {
    let headline = headline(view, night);
    let mut lines = vec![
        (headline.text, theme::TITLE.sized(27.0).coloured(headline.colour)),
        (format!("{} came in the night, against a defence of {}.", night.attack, night.defence), theme::ROW),
        gap(),
    ];
    lines.extend(obituaries(view, night));
    if let Some(break_in) = night.break_ins.iter().find(|it| it.seat == view.seat) {
        let zombies = counted(break_in.zombies, "zombie");
        lines.push((format!("{zombies} came to your door."), theme::BODY.coloured(theme::ORANGE)));
    }
    if night.rain > 0 {
        let rations = counted(night.rain, "ration");
        lines.push((format!("It rained, and the well gained {rations}."), theme::BODY.coloured(theme::SKY)));
    }
    let officer = |office| Some(format!("{} is {}", view.name(view.town.officers[office]?), word(office)));
    let officers = listed(Office::ALL.into_iter().filter_map(officer));
    if !officers.is_empty() {
        lines.push((officers + ".", theme::NOTE));
    }
    lines
}

/// How the player has woken.
fn own_condition(view: &SeatView) -> Vec<Line> {
    let me = &view.me;
    let infection = format!(
        "You are infected, which kills {}% of the time each night.",
        view.kind_rules().infection_death_chance
    );
    let has_woken_outside = !me.is_in_town() && view.time == view.rules().day.dawn;
    let is_distrusted = view.trusted_by.is_some_and(|trusting| trusting * 4 < view.alive);
    let news = [
        (has_woken_outside, "You have lived through a night in the open."),
        (view.is_pinned, "You are pinned."),
        (me.thirst == Thirst::Thirsty, "You are thirsty."),
        (me.thirst == Thirst::Dehydrated, "You are dehydrated: drink today, or die."),
        (me.infected, &infection),
        (me.terrified, "You are terrified, and no use outside until you are calmed."),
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
        "Expect {least} to {most} tonight. The defence is {}. {}.",
        view.defence.total(),
        outlook.text
    );
    vec![
        gap(),
        ("Today".into(), theme::HEADING),
        (format!("{alive} The well has {}.", words::water_left(view)), theme::BODY),
        (forecast, theme::BODY.coloured(outlook.colour)),
    ]
}

pub fn show(ui: &mut Ui, within: Area, view: &SeatView) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (920.0, 580.0), "The Gazette");
    ui.aligned(dialog.corner, Align::Right, &format!("{}, day {}", view.town.name, view.day), theme::NOTE);
    graph(ui, dialog.body.cut_right(360.0).inset(0.0, 10.0), view);
    let mut lines = match view.nights.last() {
        Some(night) => last_night(view, night),
        None => vec![("No night has passed yet.".into(), theme::ROW)],
    };
    if view.me.is_alive() {
        lines.extend(own_condition(view));
    }
    if view.alive > 0 {
        lines.extend(today(view));
    }
    ui.lines(&mut Area { w: dialog.body.w - 30.0, ..dialog.body }, &lines);
    let closes = ui.button(&mut dialog.keys, Key::Enter, "Go on") || ui.pressed(Key::Escape);
    closes.then_some(UiAction::Close)
}
