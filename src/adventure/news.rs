//! What the hero has seen or heard of the campaign. Only a siege is told at once: all else has to reach them.

use super::context::{Context, Reader};
use crate::base::{Dir, GridPos};
use crate::campaign::{Captain, DAY, Happening, Help, Minute, Odds, Party, PartyId, Siege, What};
use crate::world::{Landmark, PlaceId, World};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MOST_REPORTS: usize = 24;
/// A happening on the roads is not worth telling after this long, nor a sighting worth keeping.
pub const STALE: Minute = 4 * DAY;
/// The most happenings on the roads that are told at one time.
const MOST_ROAD_NEWS: usize = 2;
/// How a place stands can be seen from this many grids outside its walls.
const PLACE_SIGHT_RANGE: i32 = 30;
/// A patrol knows of the warbands within this many grids, and a beacon of those within this many.
const PATROL_RANGE: i32 = 400;
const BEACON_RANGE: i32 = 800;

/// Where news comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// Travellers, townsfolk and inns know what has had time to get here.
    Hearsay,
    /// It also knows where warbands are.
    Patrol,
    /// It sees further still, and its news takes no time.
    Beacon,
}

/// A siege, as the hero last knew it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownSiege {
    pub place: PlaceId,
    pub captain: Captain,
    pub side: Dir,
    /// Where the host is.
    pub camp: GridPos,
    /// Where the guards stand, inside the gate.
    pub post: GridPos,
    pub attackers: u8,
    pub guards: u8,
    pub level: u8,
    pub odds: Odds,
    pub began: Minute,
    pub assault_at: Minute,
    /// When this was so.
    pub as_of: Minute,
}

/// A warband on the roads, as the hero last knew it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    pub captain: Captain,
    pub pos: GridPos,
    pub strength: u8,
    pub at: Minute,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NewsEvent {
    /// With how long ago it happened.
    Heard(Happening, Minute),
    Siege(KnownSiege),
    Sighted(Sighting),
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct News {
    /// In the order that they happened.
    pub reports: Vec<Happening>,
    /// Those whose end the hero has not heard of.
    pub sieges: Vec<KnownSiege>,
    pub sightings: BTreeMap<PartyId, Sighting>,
    unheard_falls: BTreeSet<PlaceId>,
}

impl News {
    pub fn is_fall_unheard(&self, place: PlaceId) -> bool {
        self.unheard_falls.contains(&place)
    }

    pub fn belongs_in(&self, world: &World) -> bool {
        let is_place = |place: &PlaceId| usize::from(place.0) < world.places.len();
        let is_sound = |siege: &KnownSiege| {
            is_place(&siege.place) && [siege.camp, siege.post].iter().all(|&pos| world.bounds().contains(pos))
        };
        self.reports.iter().all(|report| report.belongs_in(world))
            && self.sieges.iter().all(is_sound)
            && self.sightings.values().all(|sighting| world.bounds().contains(sighting.pos))
            && self.unheard_falls.iter().all(is_place)
    }

    /// Whether it is the end of a siege, and the hero has yet to hear that.
    fn awaits(&self, happening: &Happening) -> bool {
        let ends = |siege: &KnownSiege| siege.place == happening.place && siege.began <= happening.at;
        matches!(happening.what, What::SiegeLifted(_) | What::PlaceFell) && self.sieges.iter().any(ends)
    }
}

/// Something has just been written in the chronicle.
pub(super) fn happened(cx: &mut Context, happening: Happening) {
    let is_known_at_once = match happening.what {
        What::SiegeBegan | What::PlaceRegained | What::WarbandBroken { by_hero: true } => true,
        What::PlaceFell => {
            cx.state.news.unheard_falls.insert(happening.place);
            false
        }
        What::Lost(_) => !cx.state.is_underground() && cx.map.is_visible(happening.pos),
        _ => false,
    };
    if is_known_at_once {
        learn(cx, happening);
    }
}

fn learn(cx: &mut Context, happening: Happening) {
    let Happening { what, place, .. } = happening;
    let news = &mut cx.state.news;
    let index = news.reports.partition_point(|report| report.number < happening.number);
    news.reports.insert(index, happening);
    if news.reports.len() > MOST_REPORTS {
        news.reports.remove(0);
    }
    if what.is_great() {
        news.sieges.retain(|siege| siege.place != place || happening.at < siege.began);
    }
    if matches!(what, What::PlaceFell | What::PlaceRegained) {
        news.unheard_falls.remove(&place);
    }
    if let Some(party) = happening.party {
        news.sightings.remove(&party);
    }
    match what {
        What::SiegeBegan => return announce_siege(cx, place),
        What::Mustered(_) | What::RaidersCamped => {
            let warband = happening.party.and_then(|id| cx.state.campaign.party(id));
            if let Some((id, seen)) = warband.and_then(|party| Some((party.id, sighting(cx.read(), party)?)))
            {
                cx.state.news.sightings.insert(id, Sighting { pos: happening.pos, at: happening.at, ..seen });
            }
        }
        _ => {}
    }
    cx.emit(NewsEvent::Heard(happening, cx.state.clock.minutes().saturating_sub(happening.at)));
}

/// The hero has been given directions to a place.
pub fn put_on_map(cx: &mut Context, place: PlaceId) {
    let knowledge = &mut cx.state.knowledge;
    if knowledge.found.insert(Landmark::Place(place)) {
        knowledge.dreamed.insert(Landmark::Place(place));
    }
}

/// The hero was there for what has just happened.
pub fn learn_latest(cx: &mut Context) {
    let latest = cx.state.campaign.chronicle().last().copied();
    if let Some(happening) = latest.filter(|it| !cx.state.news.reports.contains(it)) {
        learn(cx, happening);
    }
}

fn announce_siege(cx: &mut Context, place: PlaceId) {
    put_on_map(cx, place);
    if let Some(known) = review_siege(cx, place) {
        cx.emit(NewsEvent::Siege(known));
    }
}

/// How a siege stands now.
pub fn survey(cx: Reader, siege: &Siege) -> Option<KnownSiege> {
    let campaign = &cx.state.campaign;
    let host = campaign.party(siege.host)?;
    let guards = campaign.party(siege.guards)?;
    Some(KnownSiege {
        place: siege.place,
        captain: siege.captain,
        side: siege.side(),
        camp: host.pos(cx.world),
        post: guards.pos(cx.world),
        attackers: host.strength() as u8,
        guards: guards.strength() as u8,
        level: host.level,
        odds: campaign.odds(cx.data, siege, Help::default()),
        began: siege.began,
        assault_at: siege.assault_at,
        as_of: cx.state.clock.minutes(),
    })
}

/// Brings what the hero knows of a place's siege up to date, if it has one.
pub fn review_siege(cx: &mut Context, place: PlaceId) -> Option<KnownSiege> {
    let known = survey(cx.read(), cx.state.campaign.siege_of(place)?)?;
    let sieges = &mut cx.state.news.sieges;
    match sieges.iter_mut().find(|siege| siege.place == place) {
        Some(siege) => *siege = known,
        None => sieges.push(known),
    }
    Some(known)
}

fn sighting(cx: Reader, party: &Party) -> Option<Sighting> {
    Some(Sighting {
        captain: party.captain.filter(|_| cx.state.campaign.siege_by(party.id).is_none())?,
        pos: party.pos(cx.world),
        strength: party.strength() as u8,
        at: cx.state.clock.minutes(),
    })
}

/// Marks where a warband is now on the hero's map.
pub fn sight(cx: &mut Context, id: PartyId) -> Option<Sighting> {
    let seen = sighting(cx.read(), cx.state.campaign.party(id)?)?;
    cx.state.news.sightings.insert(id, seen);
    Some(seen)
}

fn is_road_news(cx: Reader, happening: &Happening) -> bool {
    let news = &cx.state.news;
    let campaign = &cx.state.campaign;
    let Some(party) = happening.party else { return false };
    let is_of_use = match happening.what {
        What::Mustered(_) | What::RaidersCamped => {
            campaign.party(party).is_some()
                && campaign.siege_by(party).is_none()
                && news.sightings.get(&party).is_none_or(|seen| seen.at < happening.at)
        }
        What::WarbandBroken { .. } => news.sightings.contains_key(&party),
        What::Lost(_) => true,
        _ => false,
    };
    is_of_use
        && cx.state.clock.minutes() < happening.at + STALE
        && news.reports.iter().all(|report| report.number != happening.number)
}

/// The hero is told what is known here that they did not know. Returns whether there was anything.
pub fn hear(cx: &mut Context, source: Source) -> bool {
    let events = cx.events.len();
    let here = cx.state.surface_pos();
    let now = cx.state.clock.minutes();
    let pace = Minute::from(cx.data.campaign.traffic.news_pace);
    let has_come = |happening: &&Happening| {
        source == Source::Beacon || happening.at + happening.pos.steps_to(here) as Minute * DAY / pace <= now
    };
    let known_here = cx.state.campaign.chronicle().iter().rev().filter(has_come);
    let of_roads = known_here.clone().filter(|it| is_road_news(cx.read(), it)).take(MOST_ROAD_NEWS);
    let mut told: Vec<Happening> =
        of_roads.chain(known_here.filter(|it| cx.state.news.awaits(it))).copied().collect();
    told.sort_by_key(|happening| happening.number);
    for happening in told {
        learn(cx, happening);
    }
    match source {
        Source::Hearsay => {}
        Source::Patrol => scout(cx, PATROL_RANGE),
        Source::Beacon => scout(cx, BEACON_RANGE),
    }
    cx.events.len() > events
}

/// Puts right what the hero's map says of the warbands within `range`.
fn scout(cx: &mut Context, range: i32) {
    let here = cx.state.surface_pos();
    let is_near = |pos: GridPos| pos.steps_to(here) <= range;
    let campaign = &cx.state.campaign;
    cx.state.news.sightings.retain(|&id, seen| !is_near(seen.pos) || campaign.party(id).is_some());
    let near =
        campaign.parties().iter().filter(|party| party.role.is_warband() && is_near(party.pos(cx.world)));
    for id in near.map(|party| party.id).collect::<Vec<_>>() {
        let before = cx.state.news.sightings.get(&id).map(|seen| seen.pos);
        if let Some(seen) = sight(cx, id).filter(|seen| Some(seen.pos) != before) {
            cx.emit(NewsEvent::Sighted(seen));
        }
    }
}

/// The hero learns how each siege has ended whose place `is_known` accepts.
pub fn learn_ends(cx: &mut Context, is_known: impl Fn(PlaceId) -> bool) {
    let chronicle = cx.state.campaign.chronicle().iter();
    let ends = chronicle.filter(|it| is_known(it.place) && cx.state.news.awaits(it));
    for happening in ends.copied().collect::<Vec<_>>() {
        learn(cx, happening);
    }
}

/// The hero sees for themselves how any place near them stands.
pub(super) fn look_about(cx: &mut Context) {
    let now = cx.state.clock.minutes();
    cx.state.news.sightings.retain(|_, seen| now < seen.at.saturating_add(STALE));
    if cx.state.is_underground() {
        return;
    }
    let here = cx.state.hero_pos();
    let news = &cx.state.news;
    let mut in_question =
        news.sieges.iter().map(|siege| siege.place).chain(news.unheard_falls.iter().copied());
    let Some(near) =
        in_question.find(|&place| cx.world.place(place).rect.grown(PLACE_SIGHT_RANGE).contains(here))
    else {
        return;
    };
    if review_siege(cx, near).is_none() {
        learn_ends(cx, |place| place == near);
        // The chronicle may have forgotten how it ended.
        cx.state.news.sieges.retain(|siege| siege.place != near);
        cx.state.news.unheard_falls.remove(&near);
    }
}
