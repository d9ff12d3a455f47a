//! The gate, the zone stood in, and the end of the day.

use super::{Entry, Page, Sheet, go_and_do, logged, points};
use crate::base::Dir;
use crate::data::Does;
use crate::data::words::{capitalised, listed};
use crate::holdout::ground::Spot;
use crate::holdout::{Call, Command, Landmark, Place, Profession, Thirst, View};
use crate::ui::holdout::vistas::sprite;
use crate::ui::holdout::{UiAction, sidebar, walk, words};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::FACT;

/// Minutes before the attack at which there is still time to shut the gate.
const LAST_LOOK: u16 = 10;

/// In town, the call for an expedition; pinned outside, the call for help.
pub fn party(view: View) -> Option<Entry> {
    let forum = sprite(view, &view.data.kit.forum);
    let followers =
        listed(view.roll().filter(|it| it.leader == Some(view.seat)).map(|it| it.name.to_string()));
    let so_far = if followers.is_empty() { String::new() } else { format!(" With you: {followers}.") };
    match view.me.place {
        Place::Town => {
            let about = format!(
                "Up to four who trust you will follow you out, add to your control and search beside you. Ask early, before they make other plans.{so_far}"
            );
            Some(Entry::simple(forum, "Call for an expedition", about, Command::Post(Call::Expedition)))
        }
        _ => view.is_pinned().then(|| {
            Entry::simple(
                forum,
                "Call for help",
                "Then wait. Whether anyone comes depends on your standing, and on how far out you are.",
                go_and_do(Command::Post(Call::Rescue(view.seat))),
            )
        }),
    }
}

pub fn gate(view: View) -> Sheet {
    let (icon, is_open, in_town) =
        (sprite(view, &view.data.kit.town), view.town.gate_open, view.me.place == Place::Town);
    let out =
        view.roll().filter(|it| !it.is_inside && it.death.is_none() && it.seat != view.seat).count() as u32;
    let about = format!(
        "It takes an action point. Open at the attack, the gate cancels the town's defence. Outside now: {}.",
        words::counted(out, "other")
    );
    let work = Entry::simple(
        sprite(view, &view.data.kit.shield),
        if is_open { "Shut the gate" } else { "Open the gate" },
        about,
        Command::Gate,
    );
    let pass = if in_town {
        let about = format!(
            "Counting your water and food, you have {} points, which is {} zones out and back.",
            view.points_in_reach(),
            view.points_in_reach() / 2
        );
        Entry::simple(icon, "Go out", about, go_and_do(Command::Leave))
    } else {
        Entry::simple(icon, "Go in", "What you have seen goes on the town's map.", go_and_do(Command::Enter))
    };
    let entries = if is_open { [pass, work] } else { [work, pass] }.into_iter().chain(party(view)).collect();
    Sheet {
        title: "The gate".into(),
        note: points(view),
        entries,
        foot: logged(view, &[" the gate"], 4),
        ..Sheet::default()
    }
}

pub fn zone(view: View) -> Sheet {
    let Place::Desert(zone) = view.me.place else {
        return Sheet {
            title: "This zone".into(),
            when_empty: "You are not out in the desert.",
            ..Sheet::default()
        };
    };
    let (kit, rules, (control, zombies)) = (&view.data.kit, view.rules, view.control());
    let icon = |family| sprite(view, family);
    let search = match view.landmark(zone) {
        Some(Landmark::Mound(left)) => {
            ("Dig", format!("A ruin is buried here. Each dig takes a point, and {left} more will clear it."))
        }
        _ => (
            "Search",
            format!(
                "It takes {} minutes and no points, and finds something {}% of the time.",
                rules.search.1,
                view.search_chance()
            ),
        ),
    };
    let is_armed = view.me.bag.find(view.data, |does| matches!(does, Does::Weapon(..))).is_some();
    let fight = if is_armed {
        "A weapon takes no points, but may break.".into()
    } else {
        format!("With bare hands it takes a point, and kills one {}% of the time.", rules.bare_hands)
    };
    let knack = view.me.profession.filter(|it| matches!(it, Profession::Tamer | Profession::Survivalist));
    let camp = format!(
        "You would live through the night {} times in 100. Distance, ruins and cover help; zombies and earlier nights out do not.",
        view.camping_chance()
    );
    let air = format!(
        "It takes a point. The air lasts {} steps, and you must be back on the stair by then.",
        rules.great_ruin.air
    );
    let entries = [
        (zombies > 0 && view.is_pinned())
            .then(|| Entry::simple(icon(&kit.zombie), "Fight", fight.clone(), fighting(view))),
        party(view),
        matches!(view.landmark(zone), Some(Landmark::GreatRuin)).then(|| {
            Entry::simple(icon(&kit.great_ruin), "Explore the ruin", air, go_and_do(Command::Explore))
        }),
        (zone != view.centre())
            .then(|| Entry::simple(icon(&kit.search), search.0, search.1, Command::Search)),
        (zombies > 0 && !view.is_pinned())
            .then(|| Entry::simple(icon(&kit.zombie), "Fight", fight, fighting(view))),
        Some(Entry::simple(
            icon(&kit.cache),
            "Pick up or drop",
            "What is left here stays, and is marked on the map.",
            UiAction::Open(Page::Bank),
        )),
        Some(moving_on(view)),
        knack.map(|it| {
            if it == Profession::Tamer {
                return Entry::simple(icon(&kit.dog), "Send the dog home", it.help(), Command::Knack);
            }
            let about = format!(
                "Once a day. It finds water, or food if you have drunk, {}% of the time.",
                rules.professions.survivalist.0
            );
            Entry::simple(icon(&kit.search), "Forage", about, Command::Knack)
        }),
        Some(Entry::simple(
            icon(&kit.town),
            "Walk home",
            format!("It takes {}.", words::counted(view.distance_home(zone) as u32, "point")),
            UiAction::Trek(view.centre()),
        )),
        Some(Entry::simple(icon(&kit.camp), "Make camp", camp, Command::Camp)),
    ];
    let note = format!("{}, control {control} against {zombies}. {}", view.clock(), points(view));
    Sheet {
        title: capitalised(&view.bearing(zone)),
        note,
        entries: entries.into_iter().flatten().collect(),
        ..Sheet::default()
    }
}

/// Asks first if the point that it takes is needed to get home.
pub fn fighting(view: View) -> UiAction {
    let is_armed = view.me.bag.find(view.data, |does| matches!(does, Does::Weapon(..))).is_some();
    let question = format!(
        "Bare hands kill {}% of the time, and take a point that you need to walk home. Fight anyway?",
        view.rules.bare_hands
    );
    let strands =
        !is_armed && view.control().1 > 0 && view.points_in_reach() == view.distance_home(view.zone());
    if strands {
        UiAction::Risk(question, UiAction::from(Command::Fight).into())
    } else {
        Command::Fight.into()
    }
}

/// With the safest way toward home first.
fn moving_on(view: View) -> Entry {
    let (name, about) = if view.is_pinned() {
        ("Flee", format!("It takes a point, and you are wounded {}% of the time.", view.rules.fleeing))
    } else {
        ("Go", "Entering a zone takes a point.".into())
    };
    let mut entry = Entry::simple(
        sprite(view, &view.data.kit.action),
        &format!("{name} to the next zone"),
        about,
        UiAction::Close,
    );
    let mut ways = Dir::CARDINAL;
    let peril = |zone| view.note(zone).map_or(3, |it| it.zombies + view.day - it.day);
    ways.sort_by_key(|&dir| (view.distance_home(view.zone().step(dir)), peril(view.zone().step(dir))));
    entry.deeds.clear();
    ways.into_iter().fold(entry, |entry, dir| {
        let next = view.zone().step(dir);
        let wish = if view.is_pinned() {
            go_and_do(Command::Flee(dir))
        } else {
            walk::chancing(view, next, Command::Go(dir))
        };
        let known = words::last_heard(view, next);
        entry.with_if(
            view.holds(next),
            capitalised(dir.name()).remove(0),
            format!("{name} {}: {known}", dir.name()),
            wish,
        )
    })
}

pub fn evening(view: View) -> Sheet {
    let (me, kit, in_town) = (view.me, &view.data.kit, view.me.place == Place::Town);
    let is_exposed = !in_town && !me.today.camps;
    let warnings = [
        (is_exposed, "You are outside with no camp, and will die.".into()),
        (
            !in_town && me.today.camps,
            format!("You will live through the night {} times in 100.", view.camping_chance()),
        ),
        (
            !me.today.drank,
            format!(
                "You have not drunk today, and will {}.",
                ["be thirsty", "be dehydrated", "die of thirst"][me.thirst as usize]
            ),
        ),
        (
            in_town && view.town.gate_open,
            "The gate is open. Somebody usually shuts it, but not always.".into(),
        ),
        (me.wounded, "Your wound is not bandaged.".into()),
        (me.points > 0, format!("You have {} unspent.", words::counted(me.points, "point"))),
    ];
    let is_fatal = is_exposed || (!me.today.drank && me.thirst == Thirst::Dehydrated);
    let sleeps = if is_fatal {
        UiAction::Risk("You will not wake. Sleep anyway?".into(), go_and_do(Command::Sleep).into())
    } else {
        go_and_do(Command::Sleep)
    };
    let mut sleep = Entry::simple(
        sprite(view, &kit.bed),
        "Sleep until the attack",
        "The others will spend the rest of their day.",
        sleeps,
    );
    sleep.card.lines.extend(
        warnings
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, text)| (text, FACT.coloured(theme::ORANGE))),
    );
    let (moon, until_late) =
        (sprite(view, &kit.moon), view.rules.day.1.saturating_sub(view.minute + LAST_LOOK));
    let late =
        "See what the day has brought, with time left to build or to shut the gate. Keep a point for that.";
    let waits = [
        (until_late > 0)
            .then(|| Entry::simple(moon, "Wait until just before it", late, Command::Wait(until_late))),
        (until_late > 60)
            .then(|| Entry::simple(moon, "Wait an hour", "The others carry on.", Command::Wait(60))),
        (in_town && view.town.gate_open).then(|| {
            Entry::simple(
                sprite(view, &kit.shield),
                "Shut the gate",
                "It takes an action point.",
                Command::Gate,
            )
        }),
        is_exposed.then(|| {
            let about = format!("You would live through the night {} times in 100.", view.camping_chance());
            Entry::simple(sprite(view, &kit.camp), "Make camp", about, Command::Camp)
        }),
        (!in_town).then(|| {
            Entry::simple(
                sprite(view, &kit.town),
                "Walk home",
                "To the gate.",
                UiAction::Act(Action::Visit(Spot::Gate)),
            )
        }),
    ];
    let entries = [sleep].into_iter().chain(waits.into_iter().flatten()).collect();
    Sheet {
        title: "The end of the day".into(),
        note: format!("{}. {}", view.clock(), sidebar::outlook(view).0),
        entries,
        ..Sheet::default()
    }
}
