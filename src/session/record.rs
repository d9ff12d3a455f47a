//! The summary of a life, and its text record.

use super::LogLine;
use crate::adventure::{Ending, Remains, TaleView, View, capitalised};
use crate::data::Stat;
use crate::data::words::word;
use crate::storage::Life;
use crate::world::Landmark;

const SCORE_PER_DEPTH: u64 = 100;
const SCORE_PER_CALMED_BLOCK: u64 = 25;
const SCORE_FOR_WINNING: u64 = 1_000_000;

/// The summary of the game so far. It names no mods, since the game's state does not know them.
pub fn life(view: View) -> Life {
    let View { data, hero, .. } = view;
    let bestiary = view.bestiary();
    let place = match (view.floor(), view.place()) {
        (Some(floor), _) => format!("at depth {} of {}", floor.depth, view.dungeon(floor.mouth).name),
        (_, Some(place)) => format!("in {}", place.name),
        _ => format!("in {} country", view.data.rules.order_word(view.danger_here()).to_lowercase()),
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
            + SCORE_PER_DEPTH * u64::from(view.greatest_depth())
            + SCORE_PER_CALMED_BLOCK * u64::from(calmed)
            + SCORE_FOR_WINNING * u64::from(won),
        seed: view.world().seed.0,
        level: view.sheet.level,
        greatest_depth: view.greatest_depth(),
        days: view.clock.day(),
        turns: view.clock.turn(),
        kills: bestiary.iter().map(|(_, kills)| kills).sum(),
        uniques: bestiary.iter().filter(|(species, kills)| species.unique && *kills > 0).count() as u32,
        places: view.places_visited().count() as u32,
        mods: Vec::new(),
        remains: Remains::left_by(view),
    }
}

/// The text record of a life that has ended.
pub fn text<'a>(view: View, life: &Life, last_messages: impl Iterator<Item = &'a LogLine>) -> String {
    let View { data, hero, .. } = view;
    let release = env!("CARGO_PKG_VERSION");
    let mut text =
        format!("{}, {}\n{}\nOutmarch {release}, seed {}\n", life.name, life.calling, life.fate, life.seed);

    let figures = life.figures().into_iter().map(|(name, value)| format!("{name}: {value}"));
    add_section(&mut text, "Figures", figures.chain([format!("Gold: {}", hero.gold)]));
    let stats = Stat::ALL.map(|stat| format!("{}: {}", capitalised(&word(stat)), view.sheet.stat(stat)));
    add_section(&mut text, "Stats", stats);
    for (title, is_worn) in [("Worn", true), ("Carried", false)] {
        let items = hero.pack.iter().filter(|(_, item)| item.worn == is_worn);
        add_section(
            &mut text,
            title,
            items.map(|(_, item)| capitalised(&view.names().labelled().counted(item))),
        );
    }
    add_section(&mut text, "Mutations", hero.mutations.iter().map(|it| data.mutations[it].name.clone()));
    let places = view.places_visited().map(|place| {
        let note = match view.inhabitants(place) {
            now if now == place.inhabitants => "",
            now if now.is_fallen() => ", lost",
            _ => ", won back",
        };
        format!("{}{note}", place.name)
    });
    add_section(&mut text, "Places", places);
    let floors = view.deepest_floors().into_iter();
    let dungeons =
        floors.map(|floor| format!("{}, to depth {}", view.dungeon(floor.mouth).name, floor.depth));
    add_section(&mut text, "Dungeons", dungeons);
    let slain = view.bestiary().into_iter().rev().filter(|(_, kills)| *kills > 0);
    add_section(&mut text, "Slain", slain.map(|(species, kills)| format!("{kills} × {}", species.name)));
    add_section(
        &mut text,
        "Afterwards",
        TaleView::of(view).epilogue().into_iter().flat_map(|it| it.sentences()),
    );
    add_section(&mut text, "Mods", life.mods.clone());
    add_section(&mut text, "Last messages", last_messages.map(|line| line.text.clone()));
    text
}

/// Adds a title with its lines indented below it, unless there are no lines.
fn add_section(text: &mut String, title: &str, lines: impl IntoIterator<Item = String>) {
    let lines: Vec<String> = lines.into_iter().collect();
    if !lines.is_empty() {
        *text += &format!("\n{title}\n  {}\n", lines.join("\n  "));
    }
}
