//! The summary of a life, and its text record.

use super::LogLine;
use crate::adventure::{Ending, View, capitalised};
use crate::data::Stat;
use crate::data::words::word;
use crate::storage::Life;
use crate::world::Landmark;

/// Points of score for each depth reached, each block made safer, and winning.
const A_DEPTH: u64 = 100;
const A_BLOCK: u64 = 25;
const A_WIN: u64 = 1_000_000;

pub fn life(view: View) -> Life {
    let (data, hero, bestiary) = (view.data, view.hero, view.bestiary());
    let place = match (view.floor(), view.place()) {
        (Some(floor), _) => format!("at depth {} of {}", floor.depth, view.dungeon(floor.mouth).name),
        (_, Some(place)) => format!("in {}", place.name),
        _ => format!("in {} country", view.order().0.to_lowercase()),
    };
    let won = view.ending() == Some(&Ending::Won);
    let restored = view.deeds().filter(|at| matches!(at, Landmark::Place(_))).count() as u32;
    let is_calmer = |&block: &_| {
        view.cell(block).is_some_and(|cell| cell.coast > 0.0) && view.danger(block) < view.first_danger(block)
    };
    let calmed = view.world().bounds().blocks().filter(is_calmer).count() as u32;
    Life {
        restored,
        keepers: view.deeds().count() as u32 - restored,
        calmed,
        name: hero.name.clone(),
        calling: format!("{} {}", data.peoples[&hero.people].name, data.classes[&hero.class].name),
        fate: match view.ending() {
            Some(Ending::Killed(death)) => format!("Killed by {} {place}.", death.words(view.data)),
            Some(Ending::Won) => format!("Threw down the last keeper {place}, and won."),
            None => format!("Alive {place}."),
        },
        won,
        score: u64::from(hero.peak_experience)
            + A_DEPTH * u64::from(view.greatest_depth())
            + A_BLOCK * u64::from(calmed)
            + A_WIN * u64::from(won),
        seed: view.world().seed.0,
        level: view.sheet.level,
        greatest_depth: view.greatest_depth(),
        days: view.clock.day(),
        turns: view.clock.turn(),
        kills: bestiary.iter().map(|(_, kills)| kills).sum(),
        uniques: bestiary.iter().filter(|(species, kills)| species.unique && *kills > 0).count() as u32,
        places: view.places_visited().count() as u32,
        mods: Vec::new(),
    }
}

pub fn text<'a>(view: View, life: &Life, last_words: impl Iterator<Item = &'a LogLine>) -> String {
    let (data, hero) = (view.data, view.hero);
    let items = |worn: bool| {
        hero.pack
            .iter()
            .filter(|(_, it)| it.worn == worn)
            .map(|(_, it)| capitalised(&view.names().labelled().counted(it)))
            .collect()
    };
    let slain = view.bestiary().into_iter().rev().filter(|(_, kills)| *kills > 0);
    let sections: [(&str, Vec<String>); 9] = [
        (
            "Figures",
            life.figures()
                .into_iter()
                .map(|(name, value)| format!("{name}: {value}"))
                .chain([format!("Gold: {}", hero.gold)])
                .collect(),
        ),
        (
            "Stats",
            Stat::ALL.map(|stat| format!("{}: {}", capitalised(&word(stat)), view.sheet.stat(stat))).into(),
        ),
        ("Worn", items(true)),
        ("Carried", items(false)),
        ("Mutations", hero.mutations.iter().map(|it| data.mutations[it].name.clone()).collect()),
        (
            "Places",
            view.places_visited()
                .map(|place| {
                    format!(
                        "{}{}",
                        place.name,
                        if view.inhabitants(place) == place.inhabitants { "" } else { ", won back" }
                    )
                })
                .collect(),
        ),
        (
            "Dungeons",
            view.deepest_floors()
                .iter()
                .map(|it| format!("{}, to depth {}", view.dungeon(it.mouth).name, it.depth))
                .collect(),
        ),
        ("Slain", slain.map(|(species, kills)| format!("{kills} × {}", species.name)).collect()),
        ("Last messages", last_words.map(|line| line.text.clone()).collect()),
    ];
    let sections = sections
        .into_iter()
        .filter(|(_, lines)| !lines.is_empty())
        .map(|(title, lines)| format!("\n{title}\n  {}\n", lines.join("\n  ")));
    let heading = format!(
        "{}, {}\n{}\nOutmarch {}, seed {}\n",
        life.name,
        life.calling,
        life.fate,
        env!("CARGO_PKG_VERSION"),
        life.seed
    );
    sections.fold(heading, |text, section| text + &section)
}
