//! The end of the day.

use super::entry::{Entry, PageContents};
use super::{odd_jobs, outside, watch};
use crate::data::words::counted;
use crate::data::{Factor, Minutes};
use crate::holdout::layout::Spot;
use crate::holdout::{Command, Pace, SeatView, Thirst};
use crate::ui::holdout::action::UiAction;
use crate::ui::holdout::sprites::{face, sprite};
use crate::ui::holdout::words;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::FACT;

/// This long before the attack there is still time to shut the gate.
const LAST_LOOK: Minutes = Minutes(10);
const HOUR: Minutes = Minutes(60);

/// What the player might regret leaving undone.
fn warnings(view: &SeatView) -> Vec<String> {
    let me = &view.me;
    let mut warnings = Vec::new();
    if !me.is_alive() {
        return warnings;
    }
    if view.me.is_out_with_no_camp() {
        warnings.push("You are outside with no camp, and will die.".into());
    } else if !me.is_in_town() {
        warnings.push(format!(
            "You will live through the night {} in 100.",
            counted(view.camping_chance, "time")
        ));
    }
    if !(me.today.drank || me.today.is_quenched || me.is_ghoul()) {
        let fate = match me.thirst {
            Thirst::Quenched => "be thirsty",
            Thirst::Thirsty => "be dehydrated",
            Thirst::Dehydrated => "die of thirst",
        };
        warnings.push(format!("You have not drunk today, and will {fate}."));
    }
    if me.is_in_town() && view.town.gate_open {
        warnings.push("The gate is open. Somebody usually shuts it, but not always.".into());
    }
    if me.is_in_town() && !me.today.is_on_watch {
        let side = view.side_of(view.seat);
        let is_attacked = view.sighted.is_some_and(|sides| sides.contains(&side));
        let door = format!("Your door keeps out {}.", view.door());
        warnings.push(if is_attacked {
            format!("A wave is making for the {} wall, by your house. {door}", side.dir().name())
        } else {
            door
        });
    }
    if me.vices.is_dependent && !me.vices.has_dosed_today {
        let fate = if me.vices.is_in_withdrawal { "die" } else { "suffer for it" };
        warnings.push(format!("You have had no dose today, and will {fate}."));
    }
    if me.infected {
        let chance = view.factors.chance(Factor::Infection, view.kind_rules().infection_death_chance);
        warnings.insert(0, format!("You are infected, and have a {chance:.0}% chance of dying tonight. Medicine or the shaman cures it."));
    }
    if me.wounded {
        warnings.push("Your wound is not bandaged.".into());
    }
    if me.action_points > 0 {
        warnings.push(format!("You have {} unspent.", counted(me.action_points, "point")));
    }
    warnings
}

fn sleep_entry(view: &SeatView) -> Entry {
    let is_parched =
        !(view.me.today.drank || view.me.today.is_quenched) && view.me.thirst == Thirst::Dehydrated;
    let is_fatal = view.me.is_alive() && (view.me.is_out_with_no_camp() || is_parched);
    let sleep =
        UiAction::CloseAndSend(if view.me.today.is_on_watch { Command::Vigil } else { Command::Sleep });
    let question = if is_parched {
        "Without water today, you will not wake. Sleep anyway?"
    } else {
        "Outside with no camp, you will not wake. Sleep anyway?"
    };
    let action = if is_fatal { UiAction::confirm(question, sleep) } else { sleep };
    let icon = sprite(view, &view.data.kit.bed);
    let (name, about) = match view.sharing.map(|it| it.terms.pace) {
        None if view.me.today.is_on_watch => {
            ("Wait on the wall for the attack", "The others will spend the rest of their day.")
        }
        None => ("Sleep until the attack", "The others will spend the rest of their day."),
        Some(Pace::Brisk) => (
            "Be ready for the attack",
            "It comes when everybody is. Anything that takes time makes you unready.",
        ),
        Some(Pace::Slow) => ("Be ready for the attack", "It comes at its hour, whether you are here or not."),
    };
    let mut entry = Entry::action(icon, name, about, action);
    entry.card.lines.extend(warnings(view).into_iter().map(|text| (text, FACT.coloured(theme::ORANGE))));
    entry
}

pub fn evening(view: &SeatView) -> PageContents {
    let kit = &view.data.kit;
    let moon = sprite(view, &kit.moon);
    let until_last_look = view.time_left() - LAST_LOOK;
    let mut entries = vec![sleep_entry(view)];
    if let Some((scene, who)) = view.callers_scene().zip(view.caller.as_ref().and_then(|it| it.follower)) {
        let name = format!("{} is at your door", view.name(who));
        entries.push(Entry::action(face(view, who), &name, &scene.name, UiAction::Meet));
    }
    if view.me.is_in_town() && view.me.is_alive() {
        entries.push(watch::post_entry(view));
        entries.extend(
            (view.me.today.is_on_watch && view.sharing.is_some()).then(|| watch::standing_order_entry(view)),
        );
        entries.extend(watch::upgrade_entry(view));
        entries.push(watch::muster_entry(view));
        entries.extend(odd_jobs::link(view));
    }
    if until_last_look > Minutes::ZERO && view.sharing.is_none() {
        let about = "See what the day has brought, with time left to build or to shut the gate. Keep a point for that.";
        entries.push(Entry::action(moon, "Wait until just before it", about, Command::Wait(until_last_look)));
    }
    if until_last_look > HOUR {
        entries.push(Entry::action(moon, "Wait an hour", "The others carry on.", Command::Wait(HOUR)));
    }
    if view.me.is_in_town() && view.town.gate_open {
        entries.push(Entry::action(
            sprite(view, &kit.shield),
            "Shut the gate",
            "It takes an action point.",
            Command::Gate,
        ));
    }
    if view.me.is_out_with_no_camp() {
        entries.push(outside::camp_entry(view));
    }
    if !view.me.is_in_town() {
        entries.push(Entry::action(
            sprite(view, &kit.town),
            "Walk home",
            "To the gate.",
            Action::Visit(Spot::Gate),
        ));
    }
    PageContents {
        title: "The end of the day".into(),
        note: format!("{}. {}", view.time, words::outlook(view).text),
        entries,
        is_long: true,
        ..PageContents::default()
    }
}
