//! Travellers who hail the hero with a trouble, and what comes of an answer.

use super::{PartyEvent, assault};
use crate::adventure::actors::movement;
use crate::adventure::context::{Context, Reader};
use crate::adventure::hero::keepsakes;
use crate::adventure::set_pieces::{hand_over, roll};
use crate::adventure::{Item, Refusal, allies};
use crate::base::{GridPos, Random};
use crate::campaign::{DAY, Minute, Party, PartyId};
use crate::data::{Id, Ref, Species, Term, Trouble, TroubleAnswer};
use serde::{Deserialize, Serialize};

/// A hireling steps out within this many grids of the hero.
const JOINING_REACH: i32 = 6;

/// A trouble that a party has told, and that the hero has yet to answer.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posed {
    pub trouble: Ref<Trouble>,
    /// Of its goods and prices: the danger where it was told, since a party may be bound for far worse country.
    pub level: u8,
    /// For each of its answers.
    pub goods: Vec<Option<Item>>,
}

pub fn posed_by(cx: Reader<'_>, id: PartyId) -> Option<&Posed> {
    cx.state.dealings.met.get(&id)?.trouble.as_ref()
}

/// A party in sight tells its trouble, if it has not yet and the hero is free to listen.
pub(super) fn hail(cx: &mut Context, id: PartyId) -> Option<()> {
    let data = cx.data;
    let now = cx.state.clock.minutes();
    let dealings = &cx.state.dealings;
    let party = cx.state.campaign.party(id).filter(|party| party.role.is_traffic())?;
    let is_free = now >= dealings.unhailed_until.max(dealings.shunned_until)
        && !dealings.has(id, |it| it.has_hailed || it.has_followed || it.is_robbed)
        && cx.state.place(cx.world).is_none()
        && cx.read().threats().next().is_none();
    if !is_free {
        return None;
    }
    let level = cx.read().danger().max(1);
    let mut random = cx.world.spec.seed.part("troubles").at((id.0 as i32, 0)).stream();
    let chosen = least_recently_told(cx.read(), party, &mut random)?;
    let answers = data.troubles[chosen].answers.iter();
    let goods = answers.map(|answer| roll(cx, answer.goods.as_ref()?, level, &mut random)).collect();

    let trouble = data.troubles.refer(chosen);
    let dealings = &mut cx.state.dealings;
    dealings.unhailed_until = now + Minute::from(data.campaign.traffic.hail_every);
    dealings.troubles_told.retain(|told| told.id() != chosen);
    dealings.troubles_told.push(trouble.clone());
    dealings.with(id).has_hailed = true;
    dealings.with(id).trouble = Some(Posed { trouble, level, goods });
    cx.emit(PartyEvent::Hailed { party: id, trouble: chosen });
    Some(())
}

/// Of those that suit a party, one that the hero has never heard, or else the one heard longest ago.
fn least_recently_told(cx: Reader, party: &Party, random: &mut Random) -> Option<Id<Trouble>> {
    let needs_walls = party.to != cx.world.home().id
        && cx.state.campaign.defences_of(party.to).walls < cx.data.campaign.war.most_walls;
    let suits =
        |trouble: &Trouble| trouble.roles.contains(&party.role) && (needs_walls || !trouble.raises_walls());
    let mut suited: Vec<_> = cx.data.troubles.iter().filter(|(_, it)| suits(it)).map(|(id, _)| id).collect();
    random.shuffle(&mut suited);
    suited
        .into_iter()
        .min_by_key(|&id| cx.state.dealings.troubles_told.iter().position(|told| told.id() == id))
}

/// The gold that an answer costs, if any.
pub fn price(cx: Reader, posed: &Posed, answer: &TroubleAnswer) -> Option<u32> {
    (answer.price > 0.0).then(|| cx.data.campaign.gold(answer.price, posed.level))
}

fn spot_to_join(cx: Reader, species: &Ref<Species>) -> Option<GridPos> {
    movement::spot_for(cx, &cx.data.species[species], cx.state.hero_pos(), JOINING_REACH)
}

/// Why an answer cannot be given, its price apart.
pub fn check(cx: Reader, party: &Party, answer: &TroubleAnswer) -> Result<(), Refusal> {
    answer.then.iter().try_for_each(|term| match term {
        Term::Keep(keepsake) => cx.state.hero.keepsakes.check(cx.data, keepsake.id()),
        Term::Hire(_) if !allies::has_room(cx) => Err(Refusal::TooManyCompanions(cx.data.allies.most)),
        Term::Hire(species)
            if allies::companions(cx.state).any(|it| it.species_id() == Some(species.id())) =>
        {
            Err(Refusal::AlreadyHas(cx.data.species[species].a()))
        }
        Term::Hire(species) if spot_to_join(cx, species).is_none() => {
            Err(Refusal::Lacks("room to stand".into()))
        }
        Term::Walls if cx.state.campaign.defences_of(party.to).walls >= cx.data.campaign.war.most_walls => {
            Err(Refusal::Lacks("walls that can go higher".into()))
        }
        _ => Ok(()),
    })
}

/// Gives one of the answers, which has been allowed and paid for.
pub fn answer(cx: &mut Context, id: PartyId, index: usize) -> Option<()> {
    let data = cx.data;
    let to = cx.state.campaign.party(id)?.to;
    let Posed { trouble, goods, .. } = cx.state.dealings.with(id).trouble.take()?;
    let answer = data.troubles[&trouble].answers.get(index)?;
    cx.emit(PartyEvent::Answered(answer.text.clone()));
    hand_over(cx, goods.into_iter().nth(index).flatten());
    for term in &answer.then {
        match *term {
            Term::Keep(ref keepsake) => keepsakes::take(cx, keepsake.id()),
            Term::Hire(ref species) => {
                if let Some(pos) = spot_to_join(cx.read(), species) {
                    allies::hire(cx, species.id(), pos);
                }
            }
            Term::Owed(favour) => cx.state.boards.favours.push(favour),
            Term::Walls => assault::raise_walls(cx, to),
            Term::Shunned(days) => {
                cx.state.dealings.shunned_until = cx.state.clock.minutes() + Minute::from(days) * DAY;
            }
        }
    }
    Some(())
}
