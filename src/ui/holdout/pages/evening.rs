//! The end of the day.

use super::entry::{Entry, PageContents};
use super::outside;
use crate::data::Minutes;
use crate::data::words::counted;
use crate::holdout::layout::Spot;
use crate::holdout::{Command, SeatView, Thirst};
use crate::ui::holdout::action::UiAction;
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::words;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::FACT;

/// This long before the attack there is still time to shut the gate.
const LAST_LOOK: Minutes = Minutes(10);
const HOUR: Minutes = Minutes(60);

fn is_out_with_no_camp(view: &SeatView) -> bool {
    !view.me.is_in_town() && !view.me.today.is_camping
}

/// What the player might regret leaving undone.
fn warnings(view: &SeatView) -> Vec<String> {
    let me = &view.me;
    let mut warnings = Vec::new();
    if is_out_with_no_camp(view) {
        warnings.push("You are outside with no camp, and will die.".into());
    } else if !me.is_in_town() {
        warnings.push(format!(
            "You will live through the night {} in 100.",
            counted(view.camping_chance, "time")
        ));
    }
    if !me.today.drank {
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
    if me.wounded {
        warnings.push("Your wound is not bandaged.".into());
    }
    if me.action_points > 0 {
        warnings.push(format!("You have {} unspent.", counted(me.action_points, "point")));
    }
    warnings
}

fn sleep_entry(view: &SeatView) -> Entry {
    let is_fatal =
        is_out_with_no_camp(view) || (!view.me.today.drank && view.me.thirst == Thirst::Dehydrated);
    let sleep = UiAction::CloseAndSend(Command::Sleep);
    let action = if is_fatal { UiAction::confirm("You will not wake. Sleep anyway?", sleep) } else { sleep };
    let icon = sprite(view, &view.data.kit.bed);
    let mut entry =
        Entry::action(icon, "Sleep until the attack", "The others will spend the rest of their day.", action);
    entry.card.lines.extend(warnings(view).into_iter().map(|text| (text, FACT.coloured(theme::ORANGE))));
    entry
}

pub fn evening(view: &SeatView) -> PageContents {
    let kit = &view.data.kit;
    let moon = sprite(view, &kit.moon);
    let until_last_look = view.time_left() - LAST_LOOK;
    let mut entries = vec![sleep_entry(view)];
    if until_last_look > Minutes::ZERO {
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
    if is_out_with_no_camp(view) {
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
        ..PageContents::default()
    }
}
