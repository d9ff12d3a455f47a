//! Winning a place: the chief who holds it, and what its people do afterwards. `frontier::deeds` says when it is won.

pub mod chiefs;
pub mod works;

use super::actors::Actor;
use super::context::{Context, Reader};
use super::items::is_default;
use super::{Event, war};
use crate::base::Rect;
use crate::data::{Fault, GameData, Id, Ref, Work};
use crate::world::{Landmark, Place, PlaceId, World};
use chiefs::{Title, TitleId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Winnings {
    places: BTreeMap<PlaceId, Won>,
    /// The places near the hero whose chiefs' ground has been laid.
    staged: BTreeSet<PlaceId>,
}

/// What is remembered of the last winning of a place.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Won {
    pub day: u64,
    pub times: u16,
    /// None if it had none, or she outlived her dens.
    pub chief: Option<Title>,
    pub work: Option<Ref<Work>>,
    /// Whether the work's features stand in the square.
    is_raised: bool,
    /// Whether the hero has had this place's boon.
    pub has_given: bool,
    /// The days up to which dues have been paid, and on which a kindness was last done.
    paid_day: u64,
    #[serde(skip_serializing_if = "is_default")]
    kindness_day: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WinningEvent {
    /// The hero has come into a place that has a chief.
    HeldBy(TitleId),
    /// A chief begins one of its phases.
    ChiefSpoke(TitleId, usize),
    ChiefDied(TitleId),
    /// A brood-mother has felt a den go.
    Roused(TitleId),
    ElderCame,
    Chose {
        place: PlaceId,
        work: Id<Work>,
        has_boon: bool,
    },
    /// A host has set out to take a place back.
    Coveted(PlaceId),
    PaidDues(u32),
    /// A line of the data, filled in: something seen at the gate, or said in the street.
    Welcomed(String),
    Thanked(String),
}

impl From<WinningEvent> for Event {
    fn from(event: WinningEvent) -> Event {
        Event::Winning(event)
    }
}

impl Winnings {
    /// Adds the places that an older save records as won only by their deeds.
    pub fn adopt(&mut self, world: &World, deeds: impl Iterator<Item = Landmark>, day: u64) {
        for place in deeds.filter_map(|at| if let Landmark::Place(id) = at { Some(id) } else { None }) {
            if world.place(place).inhabitants.is_fallen() {
                self.places.entry(place).or_insert(Won { day, times: 1, ..Won::default() });
            }
        }
    }

    pub fn of(&self, place: PlaceId) -> Option<&Won> {
        self.places.get(&place)
    }

    /// Every place that the hero has won, though it may have been lost since.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        self.places.keys().copied()
    }

    pub fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.places.values_mut().try_for_each(|won| {
            data.works.link(&mut won.work)?;
            data.chiefs.link(won.chief.iter_mut().map(|title| &mut title.kind))
        })
    }

    pub fn belongs_in(&self, world: &World) -> bool {
        self.places.keys().chain(&self.staged).all(|id| usize::from(id.0) < world.places.len())
    }
}

/// Whether the hero has won a place, and it has not fallen since. Its people may have yet to come back.
pub fn is_kept(cx: Reader, place: &Place) -> bool {
    cx.state.frontier.deeds.iter().any(|deed| deed.at == Landmark::Place(place.id))
}

/// What is remembered of winning a place, while it is kept.
pub fn kept<'a>(cx: Reader<'a>, place: &Place) -> Option<&'a Won> {
    cx.state.winnings.of(place.id).filter(|_| is_kept(cx, place))
}

/// The same, once its people are back.
fn resettled<'a>(cx: Reader<'a>, place: &Place) -> Option<&'a Won> {
    kept(cx, place).filter(|_| !cx.state.inhabitants(place).is_fallen())
}

/// The hero has just won a place.
pub fn begin(cx: &mut Context, place: &Place) {
    let is_dead =
        chiefs::post_of(cx.read(), place).is_some_and(|post| cx.state.frontier.emptied.contains(&post));
    let chief = chiefs::title_of(cx.read(), place).filter(|_| is_dead);
    let day = cx.state.clock.day();
    let won = cx.state.winnings.places.entry(place.id).or_default();
    *won = Won { day, chief, times: won.times.saturating_add(1), has_given: won.has_given, ..Won::default() };
    if cx.state.place(cx.world).is_some_and(|here| here.id == place.id) {
        let has_come = works::spawn_elder(cx, place, cx.state.hero_pos());
        if has_come {
            cx.emit(WinningEvent::ElderCame);
        }
    }
}

/// Gives a place in the window its elder and work, or else its chief's ground, if it lacks them.
pub fn furnish(cx: &mut Context, place: &Place) {
    if kept(cx.read(), place).is_some() {
        works::furnish(cx, place);
    } else {
        chiefs::stage(cx, place);
    }
}

/// Forgets the ground of the chiefs who are out of play. The seed lays it again.
pub fn unload(cx: &mut Context, window: Rect) {
    let is_out = |id: &PlaceId| !cx.world.place(*id).rect.overlaps(window);
    for id in cx.state.winnings.staged.iter().copied().filter(is_out).collect::<Vec<_>>() {
        clear_ground(cx, cx.world.place(id));
    }
}

/// Takes a place's hazards and props away. A live window that shows it must then be built again.
fn clear_ground(cx: &mut Context, place: &Place) {
    if cx.state.winnings.staged.remove(&place.id) {
        cx.state.surface.overlay.forget(place.rect);
    }
}

/// A place has its people again, and King Nobody may want it back.
pub fn people_return(cx: &mut Context, place: &Place) {
    clear_ground(cx, place);
    let is_wanted =
        kept(cx.read(), place).is_some() && cx.state.random.percent(cx.data.winning.counter_attack.into());
    if is_wanted && !cx.state.peace && war::counter_attack(cx, place.id) {
        cx.emit(WinningEvent::Coveted(place.id));
    }
}

/// What the hero is told on coming in at a gate.
pub fn enter(cx: &mut Context, place: &Place) {
    if let Some(title) = chiefs::living(cx.read(), place) {
        cx.emit(WinningEvent::HeldBy(title.id()));
    } else if let Some(line) = nth_line(cx.read(), place, &cx.data.winning.welcomes, cx.state.clock.day()) {
        cx.emit(WinningEvent::Welcomed(line));
    }
}

/// One in two of those in the streets of a place that was won thank the hero, in place of a rumour.
pub fn thanks(cx: Reader, speaker: &Actor) -> Option<WinningEvent> {
    let number = speaker.id.number();
    let place = cx.state.place(cx.world).filter(|_| speaker.can_talk(cx.data) && number.is_multiple_of(2))?;
    nth_line(cx, place, &cx.data.winning.thanks, (number / 2).into()).map(WinningEvent::Thanked)
}

/// The nth of those lines that suit a place whose people are back.
fn nth_line(cx: Reader, place: &Place, lines: &[String], nth: u64) -> Option<String> {
    let won = resettled(cx, place)?;
    let suited: Vec<&String> =
        lines.iter().filter(|it| won.chief.is_some() || !it.contains("{chief}")).collect();
    let line = suited.get(nth.checked_rem(suited.len() as u64)? as usize)?;
    Some(fill_in(cx, place, won, line))
}

pub fn fill_in(cx: Reader, place: &Place, won: &Won, line: &str) -> String {
    let chief = won.chief.as_ref().map(|title| title.id().words(cx.data)).unwrap_or_default();
    line.replace("{place}", &place.name)
        .replace("{day}", &won.day.to_string())
        .replace("{chief}", &chief)
        .replace("{hero}", &cx.state.hero.name)
}
