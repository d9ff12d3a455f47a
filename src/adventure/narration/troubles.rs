//! The stakes of an answer to a party's trouble, written from the terms that are carried out.

use super::set_pieces::sentence;
use super::{Line, keepsakes};
use crate::adventure::context::Reader;
use crate::adventure::{Item, allies};
use crate::campaign::Party;
use crate::data::words::{Tone, counted};
use crate::data::{Term, TroubleAnswer};

pub fn stakes(
    cx: Reader,
    party: &Party,
    answer: &TroubleAnswer,
    price: Option<u32>,
    goods: Option<&Item>,
) -> Vec<Line> {
    let price = price.map(|gold| (Tone::Danger, format!("costs {gold} gold")));
    let goods =
        goods.map(|item| (Tone::Good, format!("you get {}", cx.names().labelled().in_sentence(item))));
    let terms = answer.then.iter().flat_map(|term| phrases(cx, party, term));
    price.into_iter().chain(goods).chain(terms).map(sentence).collect()
}

fn phrases(cx: Reader, party: &Party, term: &Term) -> Vec<Line> {
    let data = cx.data;
    vec![match term {
        Term::Keep(keepsake) => return keepsakes::stakes(cx, keepsake.id()),
        Term::Hire(species) => {
            let species = &data.species[species];
            let level = allies::level_for(cx);
            let (wage, fee) = (data.allies.wage(species, level), data.allies.fee(species, level));
            (
                Tone::Good,
                format!("{} joins you for {wage} gold a day, without an inn's fee of {fee}", species.a()),
            )
        }
        Term::Owed(favour) => (Tone::Good, format!("you are owed {}", favour.words())),
        Term::Walls => {
            let (name, worth) = (&cx.world.place(party.to).name, data.campaign.war.wall_worth);
            (
                Tone::Good,
                format!("the walls of {name} are raised, which is worth {worth} attackers in any siege"),
            )
        }
        Term::Shunned(days) => {
            (Tone::Danger, format!("no traveller will deal with you for {}", counted(*days, "day")))
        }
    }]
}
