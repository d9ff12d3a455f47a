//! What became of each place and ally, once the game is over.

use super::PartingCause;
use crate::adventure::context::Reader;
use crate::adventure::{Ending, winning};
use crate::campaign::{Relief, What, day_of};
use crate::data::words::{capitalised, listed};
use crate::data::{Afterwards, Species, filled};
use crate::world::{Place, PlaceId};

/// A sentence or two for each.
pub struct Epilogue {
    pub hero: Vec<String>,
    pub allies: Vec<String>,
    pub places: Vec<String>,
    /// The places again, for a page: those visited first, and with no line used twice.
    pub places_in_brief: Vec<String>,
}

impl Epilogue {
    pub fn sentences(self) -> Vec<String> {
        [self.hero, self.allies, self.places].concat()
    }
}

/// What became of someone or somewhere, and where and when.
struct Outcome<'a> {
    fate: Afterwards,
    name: &'a str,
    place: &'a str,
    day: u64,
}

/// A place's fate, and the day on which it was settled.
fn fate_of(cx: Reader, place: &Place) -> (Afterwards, u64) {
    let today = cx.state.clock.day();
    let campaign = &cx.state.campaign;
    let history = || campaign.chronicle().iter().filter(|happening| happening.place == place.id);
    let fell_on = history().rfind(|it| it.what == What::PlaceFell).map(|it| day_of(it.at));
    let reliefs =
        || history().filter_map(|it| if let What::SiegeLifted(how) = it.what { Some(how) } else { None });
    let was_fallen = place.inhabitants.is_fallen() || fell_on.is_some();
    let fate = if place.id == PlaceId::HOME {
        Afterwards::Home
    } else if campaign.siege_of(place.id).is_some() {
        Afterwards::Besieged
    } else if winning::is_kept(cx, place) && was_fallen {
        Afterwards::WonBack
    } else if campaign.holds(place.id) {
        return (Afterwards::Lost, fell_on.unwrap_or(today));
    } else if place.inhabitants.is_fallen() {
        Afterwards::NeverWon
    } else if reliefs().any(Relief::is_in_person) {
        Afterwards::Relieved
    } else if reliefs().next().is_some() {
        Afterwards::Held
    } else {
        Afterwards::Untouched
    };
    (fate, today)
}

fn lines_for(cx: Reader<'_>, has_won: bool, fate: Afterwards) -> Vec<&String> {
    let fates = cx.data.tale.fates.iter();
    let fates = fates.filter(|it| it.of == fate && it.won.is_none_or(|won| won == has_won));
    fates.flat_map(|it| &it.lines).collect()
}

/// Those with the same fate get different lines, while there are enough.
fn sentences(cx: Reader, has_won: bool, outcomes: &[Outcome]) -> Vec<String> {
    let offset = cx.world.spec.seed.part("epilogue").stream().below(1 << 16);
    let sentence = |(index, outcome): (usize, &Outcome)| {
        let lines = lines_for(cx, has_won, outcome.fate);
        let earlier = outcomes[..index].iter().filter(|it| it.fate == outcome.fate).count();
        let line = lines.get((offset + earlier).checked_rem(lines.len())?)?;
        let day = outcome.day.to_string();
        let hero = cx.state.hero.name.as_str();
        let blanks = [("hero", hero), ("name", outcome.name), ("place", outcome.place), ("day", &day)];
        Some(capitalised(&filled(line, &blanks)))
    };
    outcomes.iter().enumerate().filter_map(sentence).collect()
}

/// Places that were never visited share one sentence for each fate, as do any for which the lines have run out.
fn places_in_brief(cx: Reader, has_won: bool) -> Vec<String> {
    let is_visited = |place: &Place| cx.state.knowledge.stood_in.contains(&place.id);
    let mut places: Vec<&Place> = cx.world.places.iter().collect();
    places.sort_by_key(|place| !is_visited(place));
    let mut outcomes: Vec<Outcome> = Vec::new();
    // For each outcome: its place, and the names of those that share its sentence.
    let mut groups: Vec<(&Place, Vec<String>)> = Vec::new();
    for place in places {
        let (fate, day) = fate_of(cx, place);
        let has_line =
            outcomes.iter().filter(|it| it.fate == fate).count() < lines_for(cx, has_won, fate).len();
        match outcomes.iter().rposition(|it| it.fate == fate) {
            Some(last) if !has_line || !is_visited(groups[last].0) => groups[last].1.push(place.name.clone()),
            _ if has_line => {
                outcomes.push(Outcome { fate, name: "", place: &place.name, day });
                groups.push((place, Vec::new()));
            }
            _ => {}
        }
    }
    let told = sentences(cx, has_won, &outcomes).into_iter().zip(groups);
    told.map(|(sentence, (_, others))| {
        if others.is_empty() {
            sentence
        } else {
            format!("{sentence} It was much the same for {}.", listed(others))
        }
    })
    .collect()
}

fn keepers_killed(cx: Reader) -> Option<String> {
    let is_killed =
        |species: &&Species| cx.state.knowledge.kills.get(&species.id).is_some_and(|&kills| kills > 0);
    let mut keepers: Vec<&Species> =
        cx.data.species.iter().map(|(_, it)| it).filter(|it| it.keeps.is_some()).filter(is_killed).collect();
    keepers.sort_by_key(|it| it.level);
    let whom = match keepers[..] {
        [] => return None,
        [first, _, _, .., last] => format!("{} keepers, from {} to {}", keepers.len(), first.name, last.name),
        _ => listed(keepers.iter().map(|it| it.name.clone())),
    };
    Some(format!("{} put an end to {whom}.", cx.state.hero.name))
}

/// None while the hero lives and has not won.
pub fn of(cx: Reader) -> Option<Epilogue> {
    let has_won = *cx.state.ending.as_ref()? == Ending::Won;
    let today = cx.state.clock.day();
    let home = cx.world.home().name.as_str();
    let place = |place| {
        let (fate, day) = fate_of(cx, place);
        Outcome { fate, name: "", place: &place.name, day }
    };
    let places: Vec<Outcome> = cx.world.places.iter().map(place).collect();
    let allies = cx.state.story.comrades.iter().map(|comrade| {
        let name = comrade.name.as_str();
        let Some(parting) = comrade.parting else {
            return Outcome { fate: Afterwards::AllyStayed, name, place: home, day: today };
        };
        let fate = match parting.cause {
            PartingCause::Died => Afterwards::AllyDied,
            PartingCause::Unpaid => Afterwards::AllyUnpaid,
            PartingCause::Dismissed => Afterwards::AllyDismissed,
            PartingCause::LeftBehind => Afterwards::AllyLeftBehind,
        };
        Outcome { fate, name, place: cx.world.name_of(parting.at), day: parting.day }
    });
    let hero = Outcome { fate: Afterwards::Hero, name: "", place: home, day: today };
    Some(Epilogue {
        hero: sentences(cx, has_won, &[hero]).into_iter().chain(keepers_killed(cx)).collect(),
        allies: sentences(cx, has_won, &allies.collect::<Vec<_>>()),
        places: sentences(cx, has_won, &places),
        places_in_brief: places_in_brief(cx, has_won),
    })
}
