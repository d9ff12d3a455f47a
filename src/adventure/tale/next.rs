//! The one step that the hero is advised to take next. It is worked out afresh each time, so it can be ignored.

use super::living_keeper;
use crate::adventure::Job;
use crate::adventure::context::Reader;
use crate::adventure::frontier::deeds;
use crate::adventure::news::KnownSiege;
use crate::base::GridPos;
use crate::campaign::Odds;
use crate::data::{Category, Id, Premises, Species};
use crate::world::{Landmark, MouthId, Place, PlaceId};

/// A dungeon is passed over once its last floor is this far above the depth that suits the hero.
const OUTGROWN_BY: u8 = 8;
/// A hero who is more than this far below that depth is told to climb.
const TOO_DEEP_BY: u8 = 6;
/// A floor this far below it is still worth trying.
const STRETCH: u8 = 1;
/// A fallen place is a crowd, so it must be this much weaker than a floor that would suit.
const CROWD_MARGIN: u8 = 3;
/// A hero within this many steps of the gate is in time even for an assault that has begun.
const AT_THE_SIEGE: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    BuyBook,
    CollectPay(PlaceId),
    Relieve(PlaceId),
    WinBack(PlaceId),
    /// To gain levels on the floors down to a depth.
    Explore {
        mouth: MouthId,
        depth: u8,
    },
    Slay {
        mouth: MouthId,
        keeper: Id<Species>,
    },
    /// The hero is too deep.
    Climb {
        depth: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NextStep {
    pub goal: Goal,
    /// Where it leads, on the surface.
    pub pos: GridPos,
}

/// The depth, or danger, that suits the hero's level.
pub fn suited_depth(cx: Reader) -> u8 {
    cx.data.tale.depth_for(cx.sheet.level).max(1)
}

pub fn step(cx: Reader) -> NextStep {
    if let Some(step) = first_book(cx).or_else(|| siege(cx)) {
        return step;
    }
    let delving = delving(cx);
    let Some(underground) = cx.state.underground else {
        let here = cx.state.hero_pos();
        let is_on_the_way = |step: &NextStep| step.pos.steps_to(here) < delving.pos.steps_to(here);
        return pay_owed(cx)
            .filter(|step| cx.state.place(cx.world).is_some() || is_on_the_way(step))
            .or_else(|| fallen_place(cx).filter(is_on_the_way))
            .unwrap_or(delving);
    };
    let suited = suited_depth(cx);
    let floor = underground.floor;
    if floor.depth > suited.saturating_add(TOO_DEEP_BY) {
        return NextStep { goal: Goal::Climb { depth: suited }, pos: underground.entrance };
    }
    delving
}

/// The shallowest dungeon with a keeper that is worth the hero's while, or somewhere to get ready for it.
fn delving(cx: Reader) -> NextStep {
    let suited = suited_depth(cx);
    let reach = suited.saturating_add(STRETCH);
    let depths = |mouth: MouthId| cx.world.dungeon(mouth).depths;
    let last = cx.world.mouth_ids().max_by_key(|&mouth| depths(mouth).max).unwrap_or(MouthId::SHALLOWEST);
    let is_worthwhile = |&mouth: &MouthId| {
        let is_outgrown = mouth != last && depths(mouth).max.saturating_add(OUTGROWN_BY) < suited;
        depths(mouth).min <= reach && !is_outgrown && living_keeper(cx, mouth).is_some()
    };
    let current = cx.state.floor().map(|floor| floor.mouth).filter(is_worthwhile);
    let kept = current.or_else(|| cx.world.mouth_ids().find(is_worthwhile));
    let within_reach = cx.world.mouth_ids().filter(|&mouth| depths(mouth).min <= reach);
    let mouth =
        kept.or_else(|| within_reach.max_by_key(|&mouth| depths(mouth).max)).unwrap_or(MouthId::SHALLOWEST);
    let goal = match living_keeper(cx, mouth) {
        Some(keeper) if depths(mouth).max <= reach => Goal::Slay { mouth, keeper },
        _ => Goal::Explore { mouth, depth: reach.clamp(depths(mouth).min, depths(mouth).max) },
    };
    NextStep { goal, pos: way_into(cx, mouth) }
}

/// The mouth, or the stair at home if that leads there and is nearer.
fn way_into(cx: Reader, mouth: MouthId) -> GridPos {
    let here = cx.state.surface_pos();
    let own = cx.world.mouth(mouth).pos;
    let stair = cx.world.home().layout.meeting_point;
    if mouth == MouthId::SHALLOWEST && stair.steps_to(here) <= own.steps_to(here) { stair } else { own }
}

fn open_door(cx: Reader, place: &Place, is_wanted: impl Fn(&Premises) -> bool) -> Option<GridPos> {
    let inhabitants = cx.state.known_inhabitants(place);
    let mut doors = place.doors().filter(|(it, _)| is_wanted(&cx.data.premises[it.premises]));
    doors.find(|(it, _)| it.is_open(cx.data, inhabitants)).map(|(_, door)| door)
}

/// For a caster who has none, in a place that sells them.
fn first_book(cx: Reader) -> Option<NextStep> {
    let hero = &cx.state.hero;
    cx.data.classes[&hero.class].magic.as_ref()?;
    if hero.pack.iter().any(|(_, item)| item.category(cx.data) == Category::Book) {
        return None;
    }
    let sells_books = |premises: &Premises| {
        let shop = cx.data.shops.find(&premises.id).map(|id| &cx.data.shops[id]);
        shop.is_some_and(|shop| shop.staples.iter().any(|it| cx.data.items[it].category == Category::Book))
    };
    Some(NextStep { goal: Goal::BuyBook, pos: open_door(cx, cx.state.place(cx.world)?, sells_books)? })
}

/// The most pressing that the hero knows of, that needs them, and that they are a match for and can walk to in time.
fn siege(cx: Reader) -> Option<NextStep> {
    let now = cx.state.clock.minutes();
    let here = cx.state.surface_pos();
    let is_for_the_hero = |siege: &&KnownSiege| {
        let is_there = !cx.state.is_underground() && siege.post.steps_to(here) <= AT_THE_SIEGE;
        let is_storming = cx.state.campaign.siege_of(siege.place).is_some_and(|it| it.is_storming);
        let is_worth_going = siege.odds != Odds::WillHold
            && siege.level <= suited_depth(cx)
            && (is_there || now + siege.post.steps_to(here) as u64 <= siege.assault_at);
        is_worth_going || (is_there && is_storming)
    };
    let siege = cx.state.news.sieges.iter().filter(is_for_the_hero).min_by_key(|siege| siege.assault_at)?;
    Some(NextStep { goal: Goal::Relieve(siege.place), pos: siege.post })
}

/// At the nearest inn that the hero knows.
fn pay_owed(cx: Reader) -> Option<NextStep> {
    if !cx.state.jobs.iter().any(Job::is_done) {
        return None;
    }
    let visited = cx.state.knowledge.stood_in.iter().map(|&id| cx.world.place(id));
    let inns = visited.filter(|place| !cx.state.known_inhabitants(place).is_fallen()).filter_map(|place| {
        Some(NextStep { goal: Goal::CollectPay(place.id), pos: open_door(cx, place, |it| it.hiring)? })
    });
    inns.min_by_key(|step| step.pos.steps_to(cx.state.hero_pos()))
}

/// The nearest on the hero's map whose holders the hero could beat.
fn fallen_place(cx: Reader) -> Option<NextStep> {
    let is_winnable = |place: &&Place| {
        let landmark = Landmark::Place(place.id);
        cx.state.known_inhabitants(place).is_held()
            && cx.state.knowledge.found.contains(&landmark)
            && !cx.state.frontier.deeds.iter().any(|deed| deed.at == landmark && deed.due.is_some())
            && deeds::occupant_level(cx, place).saturating_add(CROWD_MARGIN) <= suited_depth(cx)
    };
    let places = cx.world.places.iter().filter(is_winnable);
    let place = places.min_by_key(|place| place.rect.centre().steps_to(cx.state.hero_pos()))?;
    let holders = if cx.state.is_underground() { Vec::new() } else { deeds::last_holders(cx, place) };
    let nearest = holders.into_iter().min_by_key(|pos| pos.steps_to(cx.state.hero_pos()));
    Some(NextStep { goal: Goal::WinBack(place.id), pos: nearest.unwrap_or(place.layout.meeting_point) })
}
