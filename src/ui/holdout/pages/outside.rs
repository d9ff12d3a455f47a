//! The gate, and the zone stood in.

use super::entry::{Entry, PageContents};
use super::forum;
use crate::base::{BlockPos, Dir};
use crate::data::Factor;
use crate::data::words::{capitalised, counted};
use crate::holdout::{Command, Landmark, LogSection, Place, Profession, SeatView, text};
use crate::ui::holdout::action::{Page, UiAction};
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::{routes, words};

/// What an unknown zone is guessed to hold, in choosing the safest way.
const UNKNOWN_ZOMBIES: u16 = 3;

fn pass_gate(view: &SeatView) -> Entry {
    let icon = sprite(view, &view.data.kit.town);
    if !view.me.is_in_town() {
        let about = "What you have seen goes on the town's map.";
        return Entry::action(icon, "Go in", about, UiAction::CloseAndSend(Command::Enter));
    }
    let points = view.points_in_reach();
    let about = format!(
        "Counting your water and food, you have {}, which is {} out and back.",
        counted(points, "point"),
        counted(points / 2, "zone")
    );
    Entry::action(icon, "Go out", about, UiAction::CloseAndSend(Command::Leave))
}

pub fn gate(view: &SeatView) -> PageContents {
    let others_out =
        view.roll.iter().filter(|it| !it.is_inside && it.is_alive() && it.seat != view.seat).count();
    let about = format!(
        "It takes an action point. Open at the attack, the gate cancels the town's defence. Outside now: {}.",
        counted(others_out, "other")
    );
    let move_gate = |name| Entry::action(sprite(view, &view.data.kit.shield), name, about, Command::Gate);
    let mut entries = if view.town.gate_open {
        vec![pass_gate(view), move_gate("Shut the gate")]
    } else {
        vec![move_gate("Open the gate"), pass_gate(view)]
    };
    entries.extend(forum::call_for_company(view));
    entries.extend(view.me.is_in_town().then(|| super::watch::all_hands_entry(view)));
    PageContents {
        title: "The gate".into(),
        note: words::action_points(view),
        entries,
        log: text::log(view, LogSection::Gate).take(4).collect(),
        ..PageContents::default()
    }
}

fn unarmed_chance(view: &SeatView) -> f32 {
    view.factors.chance(Factor::Unarmed, view.rules().unarmed_kill_chance)
}

/// Asks first if the point that it takes is needed to get home.
pub fn fight(view: &SeatView) -> UiAction {
    let would_strand =
        !view.is_armed() && view.zombies() > 0 && view.points_in_reach() == view.distance_home(view.zone());
    if !would_strand {
        return Command::Fight.into();
    }
    let chance = unarmed_chance(view);
    UiAction::confirm(
        format!(
            "Bare hands kill {chance}% of the time, and take a point that you need to walk home. Fight anyway?"
        ),
        Command::Fight,
    )
}

fn fight_entry(view: &SeatView) -> Entry {
    let about = if view.is_armed() {
        "A weapon takes no points, but may break.".into()
    } else {
        format!("With bare hands it takes a point, and kills one {}% of the time.", unarmed_chance(view))
    };
    Entry::action(sprite(view, &view.data.kit.zombie), "Fight", about, fight(view))
}

fn explore_entry(view: &SeatView) -> Entry {
    let is_maze = !view.generator.is_first();
    let usual_air = if is_maze { view.data.holdout.life.maze.air } else { view.rules().great_ruin.air };
    let air = counted(view.factors.added_to(Factor::Air, usual_air.into()), "step");
    let dark =
        if is_maze { " It is a dark maze, with zombies in it: take a weapon and a light." } else { "" };
    let about =
        format!("It takes a point. The air lasts {air}, and you must be back on the stair by then.{dark}");
    let icon = sprite(view, &view.data.kit.great_ruin);
    Entry::action(icon, "Explore the ruin", about, UiAction::CloseAndSend(Command::Explore))
}

fn search_entry(view: &SeatView, zone: BlockPos) -> Entry {
    let icon = sprite(view, &view.data.kit.search);
    if let Some(Landmark::Mound { digs }) = view.landmark(zone) {
        let about = format!("A ruin is buried here. Each dig takes a point, and {digs} more will clear it.");
        return Entry::action(icon, "Dig", about, Command::Search);
    }
    let minutes = counted(u16::from(view.rules().search.duration), "minute");
    let chance = view.me.search_chance(view.rules(), &view.factors);
    let about = format!(
        "It takes {minutes} and no points, and finds something {chance}% of the time. Otherwise it usually ends in a choice."
    );
    Entry::action(icon, "Search", about, Command::Search)
}

/// Has a button for each way, with the safest toward home first.
fn next_zone_entry(view: &SeatView, zone: BlockPos) -> Entry {
    let verb = if view.is_pinned { "Flee" } else { "Go" };
    let about = if view.is_pinned {
        format!(
            "It takes a point, and you are wounded {}% of the time.",
            view.factors.chance(Factor::Fleeing, view.rules().flee_wound_chance)
        )
    } else {
        "Entering a zone takes a point.".into()
    };
    let mut entry =
        Entry::described(sprite(view, &view.data.kit.action), &format!("{verb} to the next zone"), about);
    let danger = |zone| {
        view.note(zone).map_or(UNKNOWN_ZOMBIES, |note| note.zombies.saturating_add(view.day - note.day))
    };
    let mut ways = [(Dir::N, 'N'), (Dir::E, 'E'), (Dir::S, 'S'), (Dir::W, 'W')];
    ways.sort_by_key(|&(dir, _)| (view.distance_home(zone.step(dir)), danger(zone.step(dir))));
    for (dir, letter) in ways {
        let next = zone.step(dir);
        if !view.bounds.contains(next) {
            continue;
        }
        let action = if view.is_pinned {
            UiAction::CloseAndSend(Command::Flee(dir))
        } else {
            routes::enter_zone(view, next, Command::Go(dir))
        };
        entry.add_button(letter, format!("{verb} {}: {}", dir.name(), words::last_heard(view, next)), action);
    }
    entry
}

fn knack_entry(view: &SeatView) -> Option<Entry> {
    let kit = &view.data.kit;
    match view.me.profession? {
        tamer @ Profession::Tamer => Some(Entry::action(
            sprite(view, &kit.dog),
            "Send the dog home",
            tamer.help(&view.data),
            Command::Knack,
        )),
        Profession::Survivalist => {
            let chance = view.rules().professions.survivalist.forage_chance;
            let about =
                format!("Once a day. It finds water, or food if you have drunk, {chance}% of the time.");
            Some(Entry::action(sprite(view, &kit.search), "Forage", about, Command::Knack))
        }
        _ => None,
    }
}

pub fn camp_entry(view: &SeatView) -> Entry {
    let about = format!(
        "You would live through the night {} in 100. Distance, ruins and cover help; zombies and earlier nights out do not.",
        counted(view.camping_chance, "time")
    );
    Entry::action(sprite(view, &view.data.kit.camp), "Make camp", about, Command::Camp)
}

/// The most pressing entries come first.
pub fn zone(view: &SeatView) -> PageContents {
    let Place::Desert(zone) = view.me.place else {
        let when_empty = "You are not out in the desert.";
        return PageContents { title: "This zone".into(), when_empty, ..PageContents::default() };
    };
    let kit = &view.data.kit;
    let scene = view.scene().map(|it| {
        Entry::action(sprite(view, &it.sprite), &it.name, "There is a choice to make here.", UiAction::Meet)
    });
    let mut entries = Vec::from_iter(scene);
    if view.is_pinned {
        entries.push(fight_entry(view));
    }
    entries.extend(forum::call_for_company(view));
    if view.landmark(zone) == Some(&Landmark::GreatRuin) {
        entries.push(explore_entry(view));
    }
    if zone != view.town_zone() {
        entries.push(search_entry(view, zone));
    }
    if view.zombies() > 0 && !view.is_pinned {
        entries.push(fight_entry(view));
    }
    let about = "What is left here stays, and is marked on the map.";
    entries.push(Entry::action(
        sprite(view, &kit.cache),
        "Pick up or drop",
        about,
        UiAction::Open(Page::Bank),
    ));
    entries.push(next_zone_entry(view, zone));
    entries.extend(knack_entry(view));
    let about = format!("It takes {}.", counted(view.distance_home(zone), "point"));
    entries.push(Entry::action(
        sprite(view, &kit.town),
        "Walk home",
        about,
        UiAction::TravelTo(view.town_zone()),
    ));
    entries.push(camp_entry(view));
    PageContents {
        title: capitalised(&text::bearing(view, zone)),
        note: format!(
            "{}, control {} against {}. {}",
            view.time,
            view.control,
            view.zombies(),
            words::action_points(view)
        ),
        entries,
        ..PageContents::default()
    }
}
