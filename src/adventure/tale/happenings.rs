//! What has really happened, as people know of it.

use super::PartingCause;
use crate::adventure::context::Reader;
use crate::base::GridPos;
use crate::data::{Subject, filled};
use crate::world::{Landmark, Place};

/// People stop speaking of a thing after this many days.
const DAYS_REMEMBERED: u64 = 12;
/// How much more they speak of what happened in their own place.
const LOCAL_WEIGHT: f32 = 4.0;
/// The weight of small talk, against 1 for what happened elsewhere today.
const SMALL_TALK_WEIGHT: f32 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    pub subject: Subject,
    pub day: u64,
    pub at: Landmark,
    /// Whom it concerns, if anyone.
    pub name: String,
}

/// The hero's deeds and losses.
fn of_the_hero(cx: Reader) -> Vec<Happening> {
    let story = &cx.state.story;
    let deeds = story.deeds.iter().filter_map(|&(at, day)| match at {
        Landmark::Mouth(mouth) => {
            let dungeon = cx.world.mouth(mouth).dungeon;
            let mut all = cx.data.species.iter().map(|(_, species)| species);
            let keeper = all.find(|it| it.keeps.as_ref().is_some_and(|kept| kept.id() == dungeon))?;
            Some(Happening { subject: Subject::KeeperSlain, day, at, name: keeper.name.clone() })
        }
        Landmark::Place(place) => (!cx.state.inhabitants(cx.world.place(place)).is_fallen())
            .then(|| Happening { subject: Subject::PlaceWon, day, at, name: String::new() }),
    });
    let losses = story.comrades.iter().filter_map(|comrade| {
        let parting = comrade.parting.filter(|parting| parting.cause == PartingCause::Died)?;
        Some(Happening {
            subject: Subject::AllyDied,
            day: parting.day,
            at: parting.at,
            name: comrade.name.clone(),
        })
    });
    deeds.chain(losses).collect()
}

/// What is still spoken of in a place, newest first.
pub fn known_in(cx: Reader, _place: &Place) -> Vec<Happening> {
    let mut all = of_the_hero(cx);
    all.retain(|it| it.day.saturating_add(DAYS_REMEMBERED) >= cx.state.clock.day());
    all.reverse();
    all.sort_by_key(|it| std::cmp::Reverse(it.day));
    all
}

/// What the person who belongs to a grid of a place has on their mind today.
pub fn saying(cx: Reader, place: &Place, speaker: GridPos) -> Option<String> {
    let today = cx.state.clock.day();
    let known = known_in(cx, place);
    let lines_on = |subject: Subject, is_here: bool| -> Vec<&String> {
        let sayings = || cx.data.tale.sayings.iter().filter(|saying| saying.about == subject);
        // What has no local words is spoken of here as it is anywhere.
        let is_here = is_here && sayings().any(|saying| saying.here);
        sayings().filter(|saying| saying.here == is_here).flat_map(|saying| &saying.lines).collect()
    };
    let mut topics = vec![(lines_on(Subject::Nothing, false), None, SMALL_TALK_WEIGHT)];
    for happening in &known {
        let is_here = happening.at == Landmark::Place(place.id);
        let weight =
            if is_here { LOCAL_WEIGHT } else { 1.0 } / (1 + today.saturating_sub(happening.day)) as f32;
        topics.push((lines_on(happening.subject, is_here), Some(happening), weight));
    }
    topics.retain(|(lines, ..)| !lines.is_empty());
    let mut random = cx.world.spec.seed.part("sayings").at(speaker).at((0, today as i32)).stream();
    let (lines, happening, _) = random.pick_weighted(topics.iter().map(|topic| (topic, topic.2)))?;
    let (at, name) = happening.map_or(("", ""), |it| (cx.world.name_of(it.at), it.name.as_str()));
    Some(filled(random.pick(lines)?, &[("place", at), ("name", name)]))
}
