//! The captain of a taken place and the brood-mother of a wild one: their names, their ground, and their deaths.

use super::WinningEvent;
use crate::adventure::actors::{Actor, ActorId, HERO};
use crate::adventure::ai::awareness;
use crate::adventure::context::{Context, Reader};
use crate::adventure::frontier::deeds;
use crate::adventure::hazards::scatter;
use crate::base::{GridPos, Rect, hash_at};
use crate::campaign::Captain;
use crate::data::{Chief, GameData, Id, Inhabitants, Ref};
use crate::world::Place;
use serde::{Deserialize, Serialize};

/// A chief's ground lies within this many steps of its post.
const GROUND_REACH: i32 = 6;
/// The turns for which a brood-mother keeps after one who has destroyed a den, beyond those of any hunt.
const GRUDGE_TURNS: u64 = 80;

/// Where an actor stands among those who hold a place.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Rank {
    Chief(Title),
    /// Its chief is dead, so it does less damage and summons nothing.
    Leaderless,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum ChiefName {
    /// An index among the names for chiefs.
    Own(u16),
    /// It is the captain of the host that took the place.
    Taker(Captain),
}

/// A chief's kind and name.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    pub kind: Ref<Chief>,
    name: ChiefName,
}

/// The same, for events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TitleId {
    pub kind: Id<Chief>,
    name: ChiefName,
}

impl Title {
    pub fn id(&self) -> TitleId {
        TitleId { kind: self.kind.id(), name: self.name }
    }
}

impl TitleId {
    pub fn words(self, data: &GameData) -> String {
        let names = &data.winning.chief_names;
        match self.name {
            ChiefName::Own(nth) => {
                data.chiefs[self.kind].title.replace("{}", &names[usize::from(nth) % names.len()])
            }
            ChiefName::Taker(captain) => captain.name(data).into(),
        }
    }
}

impl Actor {
    #[inline]
    pub fn title(&self) -> Option<&Title> {
        if let Some(Rank::Chief(title)) = &self.rank { Some(title) } else { None }
    }

    #[inline]
    pub fn is_leaderless(&self) -> bool {
        matches!(self.rank, Some(Rank::Leaderless))
    }
}

/// The chief that a place has or had, if it is held. Each time that it falls, it has another.
pub fn title_of(cx: Reader, place: &Place) -> Option<Title> {
    let inhabitants = cx.state.inhabitants(place);
    let kinds: Vec<_> = cx.data.chiefs.iter().filter(|(_, chief)| chief.leads == inhabitants).collect();
    let times = cx.state.winnings.of(place.id).map_or(0, |won| won.times);
    let salt = cx.world.spec.seed.part("chiefs").0;
    let roll = hash_at(salt, (place.id.0.into(), times.into()));
    let (kind, _) = kinds.get(roll.checked_rem(kinds.len() as u64)? as usize)?;
    // No two places share a name while there are names to go round.
    let nth = (salt % 1000 + u64::from(place.id.0)) % cx.data.winning.chief_names.len() as u64;
    let name = cx.state.campaign.taker_of(place.id).map_or(ChiefName::Own(nth as u16), ChiefName::Taker);
    Some(Title { kind: cx.data.chiefs.refer(*kind), name })
}

/// A captain has a place's first post, and a brood-mother the first after the dens.
pub fn post_of(cx: Reader, place: &Place) -> Option<GridPos> {
    let nth = match cx.state.inhabitants(place) {
        Inhabitants::Monsters => 0,
        Inhabitants::Beasts => deeds::dens_in(cx, place),
        Inhabitants::Villagers | Inhabitants::Nobody => return None,
    };
    deeds::posts(cx, place).get(nth).copied()
}

/// The chief who holds a place now.
pub fn living(cx: Reader, place: &Place) -> Option<Title> {
    post_of(cx, place)
        .filter(|post| !cx.state.frontier.emptied.contains(post) && super::kept(cx, place).is_none())?;
    title_of(cx, place)
}

/// The rank of whoever holds a post, given the chief's.
pub fn rank_at(cx: Reader, place: &Place, post: GridPos, chiefs_post: Option<GridPos>) -> Option<Rank> {
    match chiefs_post? {
        own if own == post => title_of(cx, place).map(Rank::Chief),
        other => cx.state.frontier.emptied.contains(&other).then_some(Rank::Leaderless),
    }
}

/// Lays a living chief's ground, once all of it is in the window.
pub(super) fn stage(cx: &mut Context, place: &Place) {
    if cx.state.peace || cx.state.winnings.staged.contains(&place.id) {
        return;
    }
    let (Some(title), Some(post)) = (living(cx.read(), place), post_of(cx.read(), place)) else { return };
    let ground = Rect::at(post, 1, 1).grown(GROUND_REACH).intersection(place.rect.grown(-2));
    if ground.intersection(cx.map.rect) != ground {
        return;
    }
    cx.state.winnings.staged.insert(place.id);
    let chief = &cx.data.chiefs[&title.kind];
    let mut random = cx.world.spec.seed.part("chiefs' ground").at(post).stream();
    let free = super::works::free_grids(cx.read(), place, ground);
    scatter::strew(cx, free, &chief.props, &chief.stretches, &mut random);
}

/// One who held a post in a fallen place has been killed.
pub fn note_death(cx: &mut Context, place: &Place, victim: ActorId) {
    let is_holder = |actor: &Actor| actor.post.is_some_and(|post| place.rect.contains(post));
    let victim = &cx.state.actors[victim];
    if let Some(title) = victim.title().map(Title::id) {
        cx.emit(WinningEvent::ChiefDied(title));
        for holder in cx.state.actors.creatures_mut().filter(|it| is_holder(it) && it.rank.is_none()) {
            holder.rank = Some(Rank::Leaderless);
        }
    } else if victim.species_id() == Some(cx.data.roles.den.id()) {
        let deadline = awareness::hunt_deadline(cx.read()) + GRUDGE_TURNS;
        let is_mother = |it: &Actor| it.is_alive() && is_holder(it) && it.title().is_some() && !it.is_ally();
        let Some(mother) = cx.state.actors.creatures_mut().find(|it| is_mother(it)) else { return };
        let was_unwary = mother.is_unwary();
        mother.hunt(HERO, deadline);
        if let Some(title) = mother.title().map(Title::id).filter(|_| was_unwary) {
            cx.emit(WinningEvent::Roused(title));
        }
    }
}
