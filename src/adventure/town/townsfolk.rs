//! The people of a place who have names: those who stand in its square, and those behind its counters.

use super::establishment_at;
use crate::adventure::actors::{Actor, Mood, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::population::{self, Placement};
use crate::adventure::tale::gossip;
use crate::base::GridPos;
use crate::data::{GameData, Offering, Townsperson};
use crate::world::{Establishment, Place, PlaceId};

/// How many stand in the square of a village. Each band above that has one more.
const IN_A_VILLAGE: usize = 2;
/// They stand at least so many grids from the middle of the square, and from each other.
const POST_SPACING: i32 = 2;
const FURTHEST_POST: i32 = 9;

/// Whoever keeps the building that the hero is in.
pub struct Shopkeeper {
    pub name: String,
    pub says: String,
}

/// Who stands in a place's square. The reeve is first.
fn roster<'a>(cx: Reader<'a>, place: &Place) -> Vec<&'a Townsperson> {
    let all = cx.data.townsfolk.iter().map(|(_, person)| person);
    let (mut roster, mut others): (Vec<_>, Vec<_>) = all.partition(|it| it.offers == Offering::Charge);
    roster.truncate(usize::from(place.id == PlaceId::HOME));
    cx.world.spec.seed.part("townsfolk").at(place.rect.origin()).stream().shuffle(&mut others);
    // Every place has its news.
    others.sort_by_key(|person| person.offers != Offering::News);
    roster.extend(others.into_iter().take(IN_A_VILLAGE + place.band as usize));
    roster
}

/// Paved grids round the square, off the straight ways from its middle to the gates.
fn posts(place: &Place, count: usize) -> Vec<GridPos> {
    let layout = &place.layout;
    let middle = layout.meeting_point;
    let mut posts: Vec<GridPos> = Vec::new();
    for _ in 0..count {
        let is_free = |pos: &GridPos| {
            layout.plots.get(*pos).is_some_and(|plot| plot.ground.is_some() && plot.feature.is_none())
                && (pos.x - middle.x).abs().min((pos.y - middle.y).abs()) >= POST_SPACING
                && posts.iter().all(|other| other.steps_to(*pos) > POST_SPACING)
                && layout.buildings.iter().all(|building| building.door.steps_to(*pos) > 1)
        };
        posts.extend(middle.nearest(FURTHEST_POST, is_free));
    }
    posts
}

/// Brings out those of a living place who are missing.
pub fn populate(cx: &mut Context, place: &Place, placement: Placement) {
    if cx.state.peace || cx.state.inhabitants(place).is_fallen() {
        return;
    }
    let data = cx.data;
    let roster: Vec<_> = roster(cx.read(), place).iter().map(|person| person.species.id()).collect();
    let is_about = |cx: &Context, species| {
        let mut holders = cx.state.actors.creatures().filter(|it| it.species_id() == Some(species));
        holders.any(|it| it.is_alive() && it.post.is_some_and(|post| place.rect.contains(post)))
    };
    if roster.iter().all(|&species| is_about(cx, species)) {
        return;
    }
    for (&species, post) in roster.iter().zip(posts(place, roster.len())) {
        let is_free = |&pos: &GridPos| {
            cx.map.rect.contains(pos)
                && (placement == Placement::InSight || !cx.map.is_visible(pos))
                && movement::suits(cx.read(), &data.species[species], pos)
                && cx.state.actors.is_vacant(pos)
        };
        if let Some(pos) = post.nearest(1, is_free).filter(|_| !is_about(cx, species)) {
            population::spawn(cx, species, pos, Mood::Idle).post = Some(post);
        }
    }
}

/// The calling of one who stands in a square.
pub fn calling_of<'d>(data: &'d GameData, actor: &Actor) -> Option<&'d Townsperson> {
    let species = actor.species_id().filter(|_| actor.post.is_some() && !actor.is_ally())?;
    data.townsfolk.iter().map(|(_, person)| person).find(|person| person.species.id() == species)
}

/// As in "Hester Quill, reeve".
pub fn title_of(data: &GameData, actor: &Actor) -> Option<String> {
    let person = calling_of(data, actor)?;
    let name = match person.offers {
        Offering::Charge => data.tale.reeve.clone(),
        _ => data.tale.name_at(actor.post?),
    };
    Some(format!("{name}, {}", data.species[&person.species].name))
}

fn has_shopkeeper(data: &GameData, establishment: &Establishment) -> bool {
    let premises = &data.premises[establishment.premises];
    premises.service().is_some() || data.shops.find(&premises.id).is_some()
}

/// None outside a place, and in the hero's own house.
pub fn shopkeeper(cx: Reader) -> Option<Shopkeeper> {
    let door = cx.state.visiting.as_ref()?.door;
    let establishment = establishment_at(cx.world, door)?;
    let place = cx.world.place_at(door).filter(|_| has_shopkeeper(cx.data, establishment))?;
    let kept = place.doors().filter(|(it, _)| has_shopkeeper(cx.data, it)).map(|(_, door)| door);
    let says = gossip::saying_after(cx, place, kept.take_while(|&other| other != door), door)?;
    Some(Shopkeeper { name: cx.data.tale.name_at(door), says })
}
