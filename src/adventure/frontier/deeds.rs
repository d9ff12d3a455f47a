//! Who holds each place, and the winning of it back.

use super::{Deed, Law};
use crate::adventure::actors::{Actor, ActorId, Mood};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::FrontierEvent;
use crate::adventure::hero::growth;
use crate::adventure::population::{self, Placement, spawn_weight};
use crate::adventure::town::jobs;
use crate::adventure::winning::{self, chiefs};
use crate::adventure::{Event, Task, sight, surface, war};
use crate::base::{BLOCK, GridPos, Rect, along_curve};
use crate::data::{Habit, Habitat, Id, Inhabitants, Kin, Species, Temper};
use crate::world::{Landmark, Place};

/// A garrison is this share of a living place's people.
const GARRISON_SHARE: f32 = 1.0 / 3.0;
/// The least level at which there are monsters to make a garrison.
const LEAST_GARRISON_LEVEL: u8 = 3;

/// What is left to do before a fallen place is won back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reclaiming {
    Garrison {
        left: usize,
        has_captain: bool,
    },
    Dens(usize),
    Settlers,
    /// Only to wait, for so many turns.
    Returning(u64),
}

/// The posts of a place's occupants, held or not. A captain has the first, and dens the first few.
pub fn posts(cx: Reader, place: &Place) -> Vec<GridPos> {
    let life = &cx.world.tables().rules.life;
    let share = match cx.state.inhabitants(place) {
        Inhabitants::Villagers if cx.state.clock.is_dark(&cx.data.rules) => life.out_at_night / 100.0,
        Inhabitants::Villagers => 1.0,
        Inhabitants::Beasts | Inhabitants::Monsters => GARRISON_SHARE,
        Inhabitants::Nobody => 0.0,
    };
    let people = f32::from(life.townsfolk) * (place.rect.w * place.rect.h) as f32 / (BLOCK * BLOCK) as f32;
    cx.world.occupant_posts(place, (people * share).round() as usize)
}

pub fn dens_in(cx: Reader, place: &Place) -> usize {
    cx.world.tables().rules.frontier.dens[place.band as usize].into()
}

/// None for a place that has people.
pub fn reclaiming(cx: Reader, place: &Place) -> Option<Reclaiming> {
    let frontier = &cx.state.frontier;
    if let Some(deed) = frontier.deeds.iter().find(|deed| deed.at == Landmark::Place(place.id)) {
        return deed.due.map(|due| Reclaiming::Returning(due.saturating_sub(cx.state.clock.turn())));
    }
    let held = || posts(cx, place).into_iter().map(|post| !frontier.emptied.contains(&post));
    Some(match cx.state.inhabitants(place) {
        Inhabitants::Villagers => return None,
        Inhabitants::Nobody => Reclaiming::Settlers,
        Inhabitants::Beasts => {
            Reclaiming::Dens(held().take(dens_in(cx, place)).filter(|&is_held| is_held).count())
        }
        Inhabitants::Monsters => Reclaiming::Garrison {
            left: held().filter(|&is_held| is_held).count(),
            has_captain: held().next() == Some(true),
        },
    })
}

/// Where a place's dens are, or the last few of its garrison, of those in the live window.
pub fn last_holders(cx: Reader, place: &Place) -> Vec<GridPos> {
    let holders =
        cx.state.actors.creatures().filter(|it| it.post.is_some_and(|post| place.rect.contains(post)));
    match reclaiming(cx, place) {
        Some(Reclaiming::Garrison { left: ..=3, .. }) => holders.map(Actor::pos).collect(),
        Some(Reclaiming::Dens(_)) => {
            holders.filter(|it| it.species_id() == Some(cx.data.roles.den.id())).map(Actor::pos).collect()
        }
        _ => Vec::new(),
    }
}

/// The highest level of those who may hold a fallen place.
pub fn occupant_level(cx: Reader, place: &Place) -> u8 {
    let danger = cx.danger_at(place.rect.centre().block());
    if cx.state.inhabitants(place) == Inhabitants::Monsters {
        danger.max(LEAST_GARRISON_LEVEL)
    } else {
        danger
    }
}

/// How likely a species is to hold a post in a place with such inhabitants.
fn occupant_weight(species: &Species, inhabitants: Inhabitants, danger: u8) -> f32 {
    if inhabitants == Inhabitants::Villagers {
        return if species.habitat.contains(&Habitat::Streets) { species.commonness.into() } else { 0.0 };
    }
    let could_squat = !species.unique
        && species.temper == Temper::Hostile
        && !species.enters_deep_water()
        && !species.has(Habit::Ambusher)
        && species.habitat.iter().any(|habitat| matches!(habitat, Habitat::Wild(_)));
    let is_beast = matches!(species.kin, Kin::Beast | Kin::Vermin);
    match inhabitants {
        Inhabitants::Beasts if could_squat && is_beast => spawn_weight(species, danger),
        Inhabitants::Monsters
            if could_squat && !is_beast && !matches!(species.kin, Kin::Plant | Kin::Ooze) =>
        {
            spawn_weight(species, danger)
        }
        _ => 0.0,
    }
}

/// The species that may hold a place's posts, with their weights.
fn candidates(cx: Reader, place: &Place) -> Vec<(Id<Species>, f32)> {
    let inhabitants = cx.state.inhabitants(place);
    let data = if inhabitants.is_fallen() { cx.world.tables() } else { cx.data };
    let danger = occupant_level(cx, place);
    let weighted = data.species.iter().map(|(id, it)| (id, occupant_weight(it, inhabitants, danger)));
    weighted.filter(|&(_, weight)| weight > 0.0).collect()
}

/// Who holds a place's nth post. A fallen place's occupants come from the seed, so they are the same on every visit.
fn occupant(
    cx: &mut Context,
    place: &Place,
    (nth, post): (usize, GridPos),
    candidates: &[(Id<Species>, f32)],
) -> Option<Id<Species>> {
    let inhabitants = cx.state.inhabitants(place);
    if inhabitants == Inhabitants::Beasts && nth < dens_in(cx.read(), place) {
        return Some(cx.world.tables().roles.den.id());
    }
    let mut seeded = cx.world.spec.seed.part("occupants").at(post).stream();
    let random = if inhabitants.is_fallen() { &mut seeded } else { &mut cx.state.random };
    random.pick_weighted(candidates.iter().copied())
}

/// The free grid at or beside a post that is in the window, if nobody holds it and nobody would see one come.
pub(super) fn vacancy(cx: Reader, post: GridPos, placement: Placement) -> Option<GridPos> {
    if cx.state.peace
        || !cx.map.rect.contains(post)
        || cx.state.actors.creatures().any(|actor| actor.post == Some(post))
    {
        return None;
    }
    post.nearest(1, |&pos| {
        let is_unnoticed = placement == Placement::InSight || !cx.map.is_visible(pos);
        is_unnoticed
            && cx.map.kind(pos).can_be_stood_on()
            && !cx.map.is_shut(pos)
            && cx.state.actors.is_vacant(pos)
    })
}

/// Fills a place's empty posts that are in the window.
pub fn populate_place(cx: &mut Context, place: &Place, placement: Placement) {
    let data = cx.data;
    let inhabitants = cx.state.inhabitants(place);
    let chiefs_post = chiefs::post_of(cx.read(), place);
    let mut weighted = None;
    for (nth, post) in posts(cx.read(), place).into_iter().enumerate() {
        if inhabitants.is_fallen() && cx.state.frontier.emptied.contains(&post) {
            continue;
        }
        let Some(pos) = vacancy(cx.read(), post, placement) else { continue };
        let candidates = weighted.get_or_insert_with(|| candidates(cx.read(), place));
        let Some(species) = occupant(cx, place, (nth, post), candidates) else { continue };
        let usual_health =
            along_curve(&data.rules.life.health, cx.read().danger_at(post.block()).into()) as i32;
        let rank = chiefs::rank_at(cx.read(), place, post, chiefs_post);
        let actor = population::spawn(cx, species, pos, Mood::Idle);
        actor.post = Some(post);
        actor.rank = rank;
        actor.phases_begun = actor.title().map(|_| 0);
        actor.is_captain = actor.title().is_some() || (inhabitants == Inhabitants::Monsters && nth == 0);
        if actor.is_captain || species == data.roles.den.id() {
            actor.max_health =
                actor.max_health.max(usual_health) * i32::from(data.rules.frontier.captain) / 100;
            actor.health = actor.max_health;
        }
    }
}

/// One who held a post has been killed. In a living place, another will take it.
pub fn vacate_post(cx: &mut Context, post: GridPos, victim: ActorId) {
    let Some(place) = cx.world.place_at(post) else {
        cx.state.frontier.emptied.insert(post);
        return;
    };
    if !cx.state.inhabitants(place).is_fallen() {
        return;
    }
    chiefs::note_death(cx, place, victim);
    let before = reclaiming(cx.read(), place);
    cx.state.frontier.emptied.insert(post);
    match reclaiming(cx.read(), place) {
        after if after == before => {}
        Some(Reclaiming::Garrison { left: 0, .. } | Reclaiming::Dens(0)) => win_back(cx, place),
        Some(Reclaiming::Garrison { left, .. }) => {
            cx.emit(FrontierEvent::GarrisonLeft { place: place.id, left })
        }
        Some(Reclaiming::Dens(left)) => cx.emit(FrontierEvent::DensLeft { place: place.id, left }),
        _ => {}
    }
}

/// Rewards the hero, and sets the time at which people return.
pub(super) fn win_back(cx: &mut Context, place: &Place) {
    let rules = &cx.data.rules;
    let due = cx.state.clock.turn() + u64::from(rules.frontier.return_after);
    let danger = cx.read().danger_at(place.rect.centre().block());
    cx.state.frontier.deeds.push(Deed { at: Landmark::Place(place.id), due: Some(due) });
    cx.emit(FrontierEvent::WonBack(place.id));
    growth::gain_experience(
        cx,
        (along_curve(&rules.life.experience, danger.into()) * rules.frontier.glory) as u32,
    );
    jobs::advance(cx, |job| job.task == Task::Restore(place.id));
    winning::begin(cx, place);
}

/// Lets the deeds whose time has come take effect.
pub fn apply_due(cx: &mut Context) {
    let turn = cx.state.clock.turn();
    while let Some(deed) =
        cx.state.frontier.deeds.iter_mut().find(|deed| deed.due.is_some_and(|due| due <= turn))
    {
        deed.due = None;
        let landmark = deed.at;
        *cx.law = Law::of(cx.world, &cx.state.frontier.deeds);
        cx.emit(Event::LawRose(landmark));
        let was_fallen = match landmark {
            Landmark::Place(id) => cx.world.place(id).inhabitants.is_fallen() || cx.state.campaign.holds(id),
            Landmark::Mouth(_) => false,
        };
        if let Landmark::Place(id) = landmark {
            war::change(cx, |campaign, situation| campaign.regain(situation.world, id));
            winning::people_return(cx, cx.world.place(id));
        }
        let extent = cx.world.extent_of(landmark);
        if was_fallen && !cx.state.is_underground() && extent.overlaps(cx.map.rect) {
            bring_people_back(cx, extent);
        }
    }
}

/// Restores a place that is in the window before the hero's eyes.
fn bring_people_back(cx: &mut Context, extent: Rect) {
    let is_squatter = |actor: &Actor| match actor.post {
        Some(post) => extent.contains(post),
        None => actor.is_summoned && !actor.is_ally() && extent.contains(actor.pos()),
    };
    for squatter in cx.state.actors.creatures_mut().filter(|actor| is_squatter(actor)) {
        squatter.dismiss();
    }
    surface::rebuild_window(cx);
    sight::update(cx);
    population::surface::replace_idle(cx);
    cx.deferred.placement = Placement::InSight;
}
