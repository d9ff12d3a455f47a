//! The gazette, and the summary of a stay.

use super::{UiAction, sidebar, vistas, words};
use crate::data::words::{capitalised, listed, word};
use crate::holdout::{Command, Night, Office, Place, Thirst, View};
use crate::session::{self, HoldoutSession};
use crate::ui::shell::frame::{self, Exit};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, Ui, gap};
use std::collections::BTreeMap;

const MOST_NAMED: usize = 6;

/// Each night's attack beside the defence that met it.
fn graph(ui: &mut Ui, mut area: Area, view: View) {
    let nights = &view.nights()[view.nights().len().saturating_sub(12)..];
    let mut legend = area.cut_top(22.0);
    for (name, colour) in [("■ Horde (left)", theme::RED), ("■ Defence (right)", theme::SKY)] {
        legend.x += ui.label(legend, name, theme::SMALL.coloured(colour)) + 16.0;
    }
    let top = nights.iter().map(|it| it.attack.max(it.defence)).max().unwrap_or(1).max(1) as f32;
    ui.aligned(
        Area { h: 22.0, ..area }.moved(0.0, -22.0),
        Align::Right,
        &format!("top: {top}"),
        theme::SMALL,
    );
    let mut names = area.cut_bottom(40.0);
    ui.fill(area, theme::WELL);
    let width = area.w / nights.len().max(6) as f32;
    for night in nights {
        let (mut column, mut name) = (area.cut_left(width).inset(width * 0.14, 0.0), names.cut_left(width));
        for (amount, colour) in [(night.attack, theme::RED), (night.defence, theme::SKY)] {
            ui.fill(column.cut_left(width * 0.36).cut_bottom(area.h * 0.97 * amount as f32 / top), colour);
        }
        ui.aligned(name.cut_top(20.0), Align::Centre, &night.day.to_string(), theme::CAPTION);
        ui.aligned(name, Align::Centre, &format!("{}♥", night.alive), theme::SMALL.sized(11.0));
    }
}

fn story(view: View, night: &Night) -> Vec<Line> {
    let excess = night.attack.saturating_sub(night.defence);
    let (headline, colour) = match excess {
        _ if view.town.fell_on == Some(night.day) => ("The town has fallen".into(), theme::RED),
        _ if night.gate_was_open => ("The gate was left open".into(), theme::RED),
        0 => ("The walls held".to_string(), theme::GREEN),
        _ => (format!("{excess} broke in"), theme::RED),
    };
    let came = format!("{} came in the night, against a defence of {}.", night.attack, night.defence);
    let mut lines = vec![(headline, theme::TITLE.sized(27.0).coloured(colour)), (came, theme::ROW), gap()];
    let mut dead = BTreeMap::<&str, Vec<&str>>::new();
    for (name, (_, cause)) in
        view.roll().filter_map(|it| Some((it.name, it.death.filter(|(day, _)| *day == night.day)?)))
    {
        dead.entry(cause).or_default().push(name);
    }
    lines.extend(dead.is_empty().then(|| ("Nobody died.".into(), theme::BODY)));
    for (cause, names) in dead {
        let more = (names.len() > MOST_NAMED).then(|| format!("{} more", names.len() - MOST_NAMED));
        lines.push((
            format!(
                "Dead of {cause}: {}.",
                listed(names.iter().take(MOST_NAMED).map(|it| it.to_string()).chain(more))
            ),
            theme::BODY.coloured(theme::RED),
        ));
    }
    let visit = night.visits.iter().find(|(seat, _)| *seat == view.seat);
    lines.extend(visit.map(|(_, count)| {
        (
            format!("{} came to your door.", words::counted(*count, "zombie")),
            theme::BODY.coloured(theme::ORANGE),
        )
    }));
    lines.extend((night.rain > 0).then(|| {
        (format!("It rained, and the well gained {} rations.", night.rain), theme::BODY.coloured(theme::SKY))
    }));
    let officers = [Office::Guide, Office::Shaman].into_iter().filter_map(|it| {
        Some(format!("{} is {}", view.neighbour(view.town.officers[it as usize]?).name, word(it)))
    });
    lines.extend(Some(listed(officers)).filter(|it| !it.is_empty()).map(|it| (it + ".", theme::NOTE)));
    lines
}

/// How the player has woken.
fn yourself(view: View) -> Vec<Line> {
    let (me, infection) =
        (view.me, format!("You are infected, which kills {}% of the time each night.", view.kind.infection));
    let news = [
        (me.place != Place::Town, "You have lived through a night in the open."),
        (view.is_pinned(), "You are pinned."),
        (me.thirst == Thirst::Thirsty, "You are thirsty."),
        (me.thirst == Thirst::Dehydrated, "You are dehydrated: drink today, or die."),
        (me.infected, &infection),
        (me.terrified, "You are terrified, and no use outside until you are calmed."),
        (view.trusted_by() * 4 < view.alive(), "Few trust you. They ask for more standing each day."),
    ];
    let news: Vec<&str> =
        news.into_iter().filter(|(holds, _)| *holds && me.death.is_none()).map(|it| it.1).collect();
    if news.is_empty() {
        Vec::new()
    } else {
        vec![gap(), (news.join(" "), theme::BODY.coloured(theme::ORANGE))]
    }
}

pub fn gazette(ui: &mut Ui, within: Area, view: View) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (920.0, 580.0), "The Gazette");
    ui.aligned(dialog.corner, Align::Right, &format!("{}, day {}", view.town.name, view.day), theme::NOTE);
    graph(ui, dialog.body.cut_right(360.0).inset(0.0, 10.0), view);
    let mut lines = view
        .nights()
        .last()
        .map_or(vec![("No night has passed yet.".into(), theme::ROW)], |night| story(view, night));
    lines.extend(yourself(view));
    if view.alive() > 0 {
        let ((least, most), (verdict, colour)) =
            (view.estimate().unwrap_or(view.usual_attack()), sidebar::outlook(view));
        lines.extend([
            gap(),
            ("Today".into(), theme::HEADING),
            (format!("{} are alive. The well has {}.", view.alive(), words::water_left(view)), theme::BODY),
            (
                format!("Expect {least} to {most} tonight. The defence is {}. {verdict}.", view.defence()),
                theme::BODY.coloured(colour),
            ),
        ]);
    }
    ui.lines(&mut Area { w: dialog.body.w - 30.0, ..dialog.body }, &lines);
    (ui.hint(&mut dialog.keys, Key::Enter, "Go on") || ui.pressed(Key::Escape)).then_some(UiAction::Close)
}

pub fn ending(ui: &mut Ui, within: Area, holding: &HoldoutSession) -> Option<UiAction> {
    let (view, stay) = (holding.view(), session::stay_of(holding.view())?);
    let mut dialog = ui.dialog(
        within,
        (920.0, 540.0),
        if view.has_held() { "The town was held" } else { "The desert has you" },
    );
    let mut left = dialog.body.cut_left(380.0).inset(0.0, 4.0);
    graph(ui, dialog.body.inset(14.0, 10.0).moved(14.0, 0.0), view);
    let mut head = left.cut_top(84.0);
    let portrait = head.cut_left(76.0).inset(0.0, 4.0);
    ui.fill(portrait, theme::RAISED);
    ui.icon(portrait.inset(6.0, 6.0), vistas::face(view, view.me.face));
    head = head.inset(12.0, 14.0);
    ui.fitted(head.cut_top(30.0), &stay.name, theme::TITLE);
    ui.fitted(
        head,
        &format!("{} of {}", capitalised(&stay.profession.map_or("resident".into(), word)), stay.town),
        theme::NOTE,
    );
    ui.paragraph(
        &mut left,
        &stay.fate,
        theme::ROW.coloured(if view.has_held() { theme::GOLD } else { theme::RED }),
    );
    let town = match (view.town.fell_on, view.town.last_standing) {
        (Some(day), Some(last)) => {
            format!("The town fell on night {day}. {} was the last one standing.", view.neighbour(last).name)
        }
        (Some(day), None) => format!("The town fell on night {day}."),
        _ => format!("The town still stands, with {} alive.", view.alive()),
    };
    ui.paragraph(&mut left, &town, theme::NOTE);
    left.cut_top(8.0);
    let built = view.sites().filter(|(_, site)| site.built).count() as u32;
    let figures = [
        ("Nights survived", stay.nights.into()),
        ("Soul points", holding.soul_points_paid().unwrap_or(stay.soul_points)),
        ("Hero days earned", stay.hero_days_earned),
        ("Hero days spent", stay.hero_days_spent),
        ("Given to the town", view.me.given),
        ("Sites standing", built),
        ("Friends", stay.friends.len() as u32),
    ];
    for (name, figure) in
        figures.into_iter().chain(stay.distinctions.iter().map(|(name, count)| (name.as_str(), *count)))
    {
        ui.pair(left.cut_top(23.0), (name, theme::NOTE), (&figure.to_string(), theme::BODY));
    }

    let (name, onward) = if holding.is_due_back() {
        ("Back to the adventure", UiAction::Onward)
    } else {
        ("To the title", UiAction::Leave(Exit::ToTitle))
    };
    let leaves = ui.hint(&mut dialog.keys, Key::Enter, name).then_some(onward);
    let lingers = !view.is_over()
        && !holding.is_due_back()
        && ui.hint(&mut dialog.keys, Key::Char('N'), "Watch the next night");
    frame::sign_card(ui, &mut dialog, holding, view.charter().seed);
    leaves.or(lingers.then(|| Command::Sleep.into()))
}
