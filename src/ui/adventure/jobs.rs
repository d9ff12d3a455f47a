//! The list of the jobs in hand, and the card for a job.

use super::action::{UiAction, close_button};
use super::route_preview::{Preview, journey_to_job};
use super::{cards, words};
use crate::adventure::{Command, Job, Reward, Task, View};
use crate::data::Sprite;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Line, List, Row, Ui, gap, split};

pub fn icon(view: View, job: &Job) -> Sprite {
    let family = match &job.task {
        Task::Bounty(species) | Task::Hunt(species) => &view.data.species[species].sprite,
        Task::Fetch(_) => &view.data.kit.parcel,
        Task::Letter(_) => &view.data.kit.letter,
        Task::Relieve(_) => &view.data.kit.shield,
        Task::Rout(_) => &view.data.kit.camp,
        Task::Search(_) => &view.data.kit.search,
        Task::Restore(_) => &view.data.kit.law,
    };
    view.data.sprites[family].first()
}

pub fn state_colour(job: &Job) -> Colour {
    if job.is_done() { theme::GREEN } else { theme::GOLD }
}

/// What the hero should do next about a job.
fn next_step(view: View, job: &Job) -> String {
    if job.is_done() {
        return "It is done. Any inn will pay you.".into();
    }
    let goal = view.trail_of(job);
    let is_here = goal == job.at && goal.block().steps_to(view.pos.block()) <= 1;
    if job.quarry().is_some() && is_here {
        "None are about. More come at dusk and at dawn, and while you are away.".into()
    } else {
        format!("From here: {}.", words::bearing(view, goal))
    }
}

/// What is wanted, and anything that is given besides gold.
fn terms(view: View, job: &Job) -> Vec<Line> {
    let mut lines = vec![(view.narrator().job_terms(job), theme::BODY)];
    if let Some(reward) = job.reward() {
        let also = format!("It also pays {}.", view.narrator().reward(reward));
        lines.extend([gap(), (also, theme::BODY.coloured(theme::GREEN))]);
    }
    lines
}

/// The card for a job that has yet to be taken. Any gear is set against what the hero wears.
pub fn offer_card(view: View, job: &Job) -> Card {
    let changes = match job.reward() {
        Some(Reward::Gear(item)) => cards::item(view, view.names().labelled(), item).changes,
        _ => Vec::new(),
    };
    Card { lines: terms(view, job), changes, ..card(view, job) }
}

pub fn card(view: View, job: &Job) -> Card {
    let mut lines = terms(view, job);
    lines.extend([gap(), (next_step(view, job), theme::BODY.coloured(theme::GOLD))]);
    Card {
        icon: Some(icon(view, job)),
        title: view.narrator().job_title(job),
        subtitle: format!("pays {} gold", theme::grouped(job.pay)),
        lines,
        ..Card::default()
    }
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    list: &mut List,
    preview: &mut Preview,
) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (840.0, 410.0), "Jobs");
    let [list_area, mut card_area] = split(ui, dialog.body);
    let row = |job: &Job| {
        Row::new(view.narrator().job_title(job))
            .with_icon(icon(view, job))
            .noted(job.state(), state_colour(job))
    };
    list.selects_first = true;
    let chosen = list.show(ui, list_area, &view.jobs().iter().map(row).collect::<Vec<_>>());
    let Some(job) = view.jobs().get(list.selected) else {
        let text = "You have none. Inns, in towns and cities, have work to offer.";
        ui.paragraph(&mut list_area.inset(10.0, 10.0), text, theme::NOTE);
        return close_button(ui, &mut dialog.keys);
    };
    let mut card = card(view, job);
    if !job.is_done()
        && view.floor().is_none()
        && let Some(journey) = preview.offer(
            ui,
            (&mut card, &mut dialog.keys),
            view,
            journey_to_job(view, job),
            chosen.is_some(),
        )
    {
        return Some(UiAction::Travel(journey));
    }
    card.show(ui, &mut card_area);
    if ui.button(&mut dialog.keys, Key::Char('A'), "Abandon") {
        let question = format!("Give up this job? ({})", view.narrator().job_title(job));
        return Some(UiAction::Confirm { question, command: Command::Abandon(list.selected) });
    }
    close_button(ui, &mut dialog.keys)
}
