//! The day's event and a citizen's scene: what has happened, each choice beside the others, and what came of one.

use super::action::UiAction;
use super::sprites::sprite;
use crate::data::words::{Tone, capitalised, counted};
use crate::data::{Choice, Cue, Sprite, TownEvent};
use crate::holdout::text::{self, Parties, Report};
use crate::holdout::{Command, Event, Refusal, Seat, SeatView, Source, check};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Dialog, FACT, FLAVOUR, Line, Ui, gap};

const SIZE: (f32, f32) = (940.0, 470.0);

/// One of the columns that are chosen between.
#[derive(Default)]
pub struct Offered {
    pub label: String,
    pub lines: Vec<Line>,
    pub refusal: Option<Refusal>,
    /// Its votes, and all that have been cast.
    pub votes: Option<(usize, usize)>,
    pub is_own: bool,
}

/// Returns the index of the one that is picked, by its number or a click.
pub fn columns(ui: &mut Ui, mut area: Area, options: &[Offered]) -> Option<usize> {
    let width = area.w / options.len().max(1) as f32;
    let mut picked = None;
    for (index, option) in options.iter().enumerate() {
        let column = area.cut_left(width).inset(4.0, 0.0);
        let is_open = option.refusal.is_none();
        ui.rounded(column, if is_open && ui.hovers(column) { theme::MIST } else { theme::SUNKEN });
        if option.is_own {
            ui.outline(column, theme::GOLD);
        }
        let mut body = column.inset(9.0, 7.0);
        if let Some((votes, cast)) = option.votes {
            let name = if option.is_own { "With yours" } else { "Votes" };
            ui.bar(
                body.cut_bottom(22.0),
                votes as f32 / cast.max(1) as f32,
                theme::MOSS,
                name,
                &votes.to_string(),
            );
        }
        let digit = char::from(b'1' + index as u8);
        let heading = theme::KEY.sized(14.0).coloured(if is_open { theme::GOLD } else { theme::FAINT });
        ui.paragraph(&mut body, &format!("{digit}  {}", option.label), heading);
        body.cut_top(3.0);
        let refusal = option.refusal.iter().map(|it| (it.to_string(), FLAVOUR.coloured(theme::ORANGE)));
        let mut lines: Vec<Line> = refusal.chain(option.lines.iter().cloned()).collect();
        if ui.height_of(&lines, body.w) > body.h {
            for (_, style) in &mut lines {
                *style = style.sized(11.0);
            }
        }
        ui.lines(&mut body, &lines);
        if ui.clicked(column) || ui.pressed(Key::Char(digit)) {
            ui.sound(if is_open { Cue::Click } else { Cue::Refuse });
            picked = is_open.then_some(index);
        }
    }
    picked
}

fn toned((tone, text): (Tone, String)) -> Line {
    (format!("• {}", capitalised(&text)), FACT.coloured(theme::tone(tone)))
}

/// None if the choice is free.
fn costs(parties: Parties, choice: &Choice, verb: &str) -> Option<Line> {
    let costs = Some(parties.costs(choice)).filter(|it| !it.is_empty());
    costs.map(|it| (format!("• {verb} {it}"), FACT.coloured(theme::ORANGE)))
}

/// What a choice costs and can do.
pub fn stakes(parties: Parties, choice: &Choice) -> Vec<Line> {
    costs(parties, choice, "Takes")
        .into_iter()
        .chain(parties.stakes(&choice.then).into_iter().map(toned))
        .collect()
}

fn reported(report: Report) -> Vec<Line> {
    let story = report.story.into_iter().map(|text| (text, theme::ROW));
    story.chain([gap()]).chain(report.effects.into_iter().map(toned)).collect()
}

fn open(ui: &mut Ui, within: Area, (title, icon): (&str, Sprite), text: &str) -> Dialog {
    let mut dialog = ui.dialog(within, SIZE, title);
    let lines = [(text.to_string(), theme::ROW)];
    let height = ui.height_of(&lines, dialog.body.w - 100.0).max(76.0);
    let mut head = dialog.body.cut_top(height + 12.0).inset(4.0, 4.0);
    ui.icon(head.cut_left(76.0).cut_top(76.0), icon);
    head.cut_left(14.0);
    ui.lines(&mut head, &lines);
    dialog
}

fn continue_button(ui: &mut Ui, dialog: &mut Dialog) -> Option<UiAction> {
    (ui.button(&mut dialog.keys, Key::Enter, "Go on") || ui.pressed(Key::Escape)).then_some(UiAction::Close)
}

/// Today's event: the vote while it is open, and then its result.
pub fn show_event(ui: &mut Ui, within: Area, view: &SeatView) -> Option<UiAction> {
    let ballot = view.town.affairs.ballots.last().filter(|ballot| ballot.day == view.day);
    let Some((ballot, event)) = ballot.and_then(|it| Some((it, view.data.holdout.events.get(&it.event)?)))
    else {
        let mut dialog = ui.dialog(within, (480.0, 150.0), "The vote");
        ui.paragraph(&mut dialog.body, "There is nothing to vote on today.", theme::NOTE);
        return continue_button(ui, &mut dialog);
    };
    let parties = Parties::of_ballot(view, ballot);
    let mut dialog = open(ui, within, (&event.name, sprite(view, &event.sprite)), &parties.fill(&event.text));
    if let Some(((label, report), decision)) = text::outcome(view, ballot).zip(ballot.decision.as_ref()) {
        let tally: Vec<String> = decision.tally.iter().map(u8::to_string).collect();
        let own = match view.me.today.choice {
            Some(choice) if choice == decision.choice => ("The town went with you", theme::GREEN),
            Some(choice)
                if decision.tally.get(usize::from(choice))
                    == decision.tally.get(usize::from(decision.choice)) =>
            {
                ("A tie goes to the later choice", theme::ORANGE)
            }
            Some(_) => ("You were outvoted", theme::ORANGE),
            None => ("You did not vote", theme::QUIET),
        };
        ui.aligned(
            dialog.corner,
            Align::Right,
            &format!("{}: {}", own.0, tally.join(" – ")),
            theme::ROW.coloured(own.1),
        );
        let heading = (label, theme::HEADING.coloured(theme::GOLD));
        let mut lines = [vec![heading, gap()], reported(report)].concat();
        lines.extend(
            event.choices.get(usize::from(decision.choice)).and_then(|it| costs(parties, it, "Took")),
        );
        ui.lines(&mut dialog.body.inset(8.0, 0.0), &lines);
        return continue_button(ui, &mut dialog);
    }

    let note = format!(
        "Well {}{}. Morale {}. Defence {}",
        view.town.well,
        super::words::water_lasts(view),
        view.town.affairs.morale,
        view.defence.total()
    );
    ui.aligned(dialog.corner, Align::Right, &note, theme::ROW.coloured(theme::SKY));
    let sway = match view.trusted_by.unwrap_or(0) {
        0 => "Nobody trusts you enough to follow your vote.".into(),
        trusting => format!("Of the {trusting} who trust you, some will follow your vote."),
    };
    let advice = format!("This is how the town leans. {sway} The vote closes at {}.", view.poll_closes);
    let (points, voters) = view.data.holdout.life.events.arguing;
    let arguing = format!(
        "Before you vote, you can argue in town, and win over {voters} for {}. You have {}.",
        counted(points, "point"),
        view.me.action_points
    );
    ui.fitted_label(dialog.body.cut_bottom(20.0).inset(4.0, 0.0), &arguing, theme::NOTE);
    ui.fitted_label(dialog.body.cut_bottom(22.0).inset(4.0, 0.0), &advice, FLAVOUR);
    let cast = view.roll.iter().filter(|it| it.choice.is_some()).count();
    let offered = |(index, choice): (u8, &Choice)| Offered {
        label: parties.fill(&choice.label),
        lines: stakes(parties, choice),
        refusal: check(view, &Command::Cast(index)).err(),
        votes: Some((view.votes_for(index), cast)),
        is_own: view.me.today.choice == Some(index),
    };
    let picked = columns(ui, dialog.body, &(0..).zip(&event.choices).map(offered).collect::<Vec<_>>());
    let later = ui.button(
        &mut dialog.keys,
        Key::Escape,
        if view.me.today.choice.is_some() { "Close" } else { "Vote later" },
    );
    let command =
        picked.map(|index| Command::Cast(index as u8)).or(arguing_buttons(ui, &mut dialog, view, event));
    command.map(UiAction::from).or(later.then_some(UiAction::Close))
}

fn arguing_buttons(ui: &mut Ui, dialog: &mut Dialog, view: &SeatView, event: &TownEvent) -> Option<Command> {
    let mut pressed = None;
    let mut is_tired = false;
    for (index, letter) in (0..event.choices.len() as u8).zip('a'..) {
        let verdict = check(view, &Command::Argue(index));
        is_tired |= matches!(verdict, Err(Refusal::Tired { .. }));
        if verdict.is_ok()
            && ui.button(&mut dialog.keys, Key::Char(letter), &format!("Argue for {}", index + 1))
        {
            pressed = Some(Command::Argue(index));
        }
    }
    if is_tired { refill_button(ui, dialog, view) } else { pressed }
}

fn refill_button(ui: &mut Ui, dialog: &mut Dialog, view: &SeatView) -> Option<Command> {
    let supply = view.me.refills(&view.data).next()?;
    let label = format!("Refill your points with your {}", supply.name);
    ui.button(&mut dialog.keys, Key::Char('r'), &label).then(|| Command::Use(supply.id.clone()))
}

/// An open scene. It outlasts the view's, to show what came of it.
pub struct SceneDialog {
    id: String,
    follower: Option<Seat>,
    is_a_callers: bool,
    /// Empty until a choice has been made.
    result: Vec<Line>,
}

impl SceneDialog {
    pub fn of(view: &SeatView) -> Option<SceneDialog> {
        let encounter = view.encounter.as_ref().or(view.caller.as_ref())?;
        let is_a_callers = view.encounter.is_none();
        Some(SceneDialog {
            id: encounter.scene.clone(),
            follower: encounter.follower,
            is_a_callers,
            result: Vec::new(),
        })
    }

    fn command(&self, index: u8) -> Command {
        if self.is_a_callers { Command::Answer(index) } else { Command::Choose(index) }
    }

    pub fn report_event(&mut self, view: &SeatView, event: &Event) {
        match event {
            Event::Befell { source: source @ Source::Scene(..), luck, .. } => {
                let consequences = text::consequences_of(view, source).unwrap_or_default();
                self.result = reported(Parties::own(view, self.follower).report(consequences, luck));
            }
            Event::Found { .. }
            | Event::RecipeLearnt { .. }
            | Event::ReadBlueprint { .. }
            | Event::RuinMapped { .. }
                if !self.result.is_empty() =>
            {
                self.result.extend(text::sentence(view, event).map(|it| toned((it.tone, it.text))));
            }
            _ => {}
        }
    }

    pub fn show(&self, ui: &mut Ui, within: Area, view: &SeatView) -> Option<UiAction> {
        let scene = view.data.holdout.scenes.get(&self.id);
        let is_gone =
            self.result.is_empty() && view.encounter.iter().chain(&view.caller).all(|it| it.scene != self.id);
        let Some(scene) = scene.filter(|_| !is_gone) else { return Some(UiAction::Close) };
        let parties = Parties::own(view, self.follower);
        let mut dialog =
            open(ui, within, (&scene.name, sprite(view, &scene.sprite)), &parties.fill(&scene.text));
        let points = counted(view.points_in_reach(), "point");
        let note = if self.is_a_callers {
            format!("You have {}", counted(view.me.action_points, "point"))
        } else {
            format!("{}. Home takes {} of your {points}", view.time, view.distance_home(view.zone()))
        };
        ui.aligned(dialog.corner, Align::Right, &note, theme::ROW.coloured(theme::SKY));
        if !self.result.is_empty() {
            ui.lines(&mut dialog.body.inset(8.0, 0.0), &self.result);
            return continue_button(ui, &mut dialog);
        }
        if self.is_a_callers {
            let jobs = counted(view.odd_jobs().count(), "odd job");
            let note = format!("{}. The works have {jobs}.", super::words::prospects(view));
            ui.fitted_label(dialog.body.cut_bottom(24.0).inset(4.0, 0.0), &note, theme::NOTE);
        }
        let offered = |(index, choice): (u8, &Choice)| Offered {
            label: parties.fill(&choice.label),
            lines: stakes(parties, choice),
            refusal: check(view, &self.command(index)).err(),
            ..Offered::default()
        };
        let offered: Vec<_> = (0..).zip(&scene.choices).map(offered).collect();
        let picked = columns(ui, dialog.body, &offered);
        let leaves = ui.button(&mut dialog.keys, Key::Escape, "Leave it for now");
        if offered.iter().any(|it| matches!(it.refusal, Some(Refusal::Tired { .. })))
            && let Some(refill) = refill_button(ui, &mut dialog, view)
        {
            return Some(refill.into());
        }
        picked.map(|index| self.command(index as u8).into()).or(leaves.then_some(UiAction::Close))
    }
}
