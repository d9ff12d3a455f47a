//! The second front of an assault: those who come over the wall, away from the gate, to fire the place.

use super::{PartyEvent, assault, folding};
use crate::adventure::actors::{Actor, movement};
use crate::adventure::context::{Context, Reader};
use crate::base::GridPos;
use crate::campaign::{Help, Member, Odds, Rank, Siege};

/// They come over between these many steps from the guards, and keep this far from each other.
const NEAREST: i32 = 11;
const FURTHEST: i32 = 18;
const APART: i32 = 7;
/// The hero is warned as each such share of the place burns, in percent.
const WARNING_STEP: u8 = 33;

/// How many will come over: one for each store that stands, less one for each raising of the walls. A host that is too
/// weak to take the place spares none.
pub fn ladders(cx: Reader, siege: &Siege) -> usize {
    let campaign = &cx.state.campaign;
    let Some(host) = campaign.party(siege.host) else { return 0 };
    if cx.data.parties[&host.kind].arsonist.is_none()
        || campaign.odds(cx.data, siege, Help::default()) == Odds::WillHold
    {
        return 0;
    }
    let folded = host.members.iter().filter(|member| member.rank == Rank::Stores).count();
    let stores = folded + of_rank(cx, siege, Rank::Stores).count();
    stores.saturating_sub(campaign.defences_of(siege.place).walls.into())
}

fn of_rank<'a>(cx: Reader<'a>, siege: &Siege, rank: Rank) -> impl Iterator<Item = &'a Actor> + use<'a> {
    let host = siege.host;
    cx.state.actors.creatures().filter(move |actor| actor.is_in(host) && actor.has_rank(rank))
}

/// Where they are at work. The smoke shows it from anywhere in the place.
pub fn fires(cx: Reader, siege: &Siege) -> Vec<GridPos> {
    of_rank(cx, siege, Rank::Arsonist).map(Actor::pos).collect()
}

pub(super) fn raise_ladders(cx: &mut Context, siege: Siege) -> Option<()> {
    let host = cx.state.campaign.party(siege.host)?.clone();
    let member = Member::whole(cx.data.parties[&host.kind].arsonist.as_ref()?, Rank::Arsonist);
    let post = cx.state.campaign.party(siege.guards)?.pos(cx.world);
    let inside = cx.world.place(siege.place).rect.grown(-1);
    let mut spots = movement::reachable_spots(cx.read(), post, FURTHEST);
    spots.retain(|&pos| inside.on_border(pos) && pos.steps_to(post) >= NEAREST);
    spots.reverse();
    let mut count = 0;
    for _ in 0..ladders(cx.read(), &siege) {
        let Some(pos) = spots.pop() else { break };
        folding::enter(cx, &host, &member, pos);
        spots.retain(|other| other.steps_to(pos) >= APART);
        count += 1;
    }
    if count > 0 {
        cx.emit(PartyEvent::LaddersRaised { place: siege.place, count });
    }
    Some(())
}

pub(super) fn tick(cx: &mut Context, siege: Siege) {
    let at_work = fires(cx.read(), &siege).len() as u16;
    let before = siege.percent_burnt(cx.data);
    match cx.state.campaign.burn(cx.data, siege.place, at_work) {
        Some(100) => assault::lose(cx, siege),
        Some(percent) if percent / WARNING_STEP > before / WARNING_STEP && percent < 3 * WARNING_STEP => {
            cx.emit(PartyEvent::Burning { place: siege.place, percent });
        }
        _ => {}
    }
}
