//! Travellers' troubles: who is hailed and when, and every answer.

use super::harness::Trial;
use super::parties::beside;
use crate::adventure::parties::troubles::Posed;
use crate::adventure::set_pieces::roll;
use crate::adventure::{Command, Talk, WarView, Wizard, allies};
use crate::base::Seed;
use crate::campaign::PartyId;
use crate::data::{Role, Term};
use std::collections::BTreeSet;

impl Trial {
    fn trouble_of(&self, party: PartyId) -> Option<String> {
        Some(WarView::of(self.view()).travellers(party)?.trouble?.id.clone())
    }

    /// Lets a party tell another trouble, as the next one on the road would.
    fn hear_again(&mut self, party: PartyId) {
        let acquaintance = self.game.state.dealings.with(party);
        acquaintance.has_hailed = false;
        acquaintance.trouble = None;
        self.act(|_| {});
    }
}

#[test]
fn travellers_hail_with_each_trouble_before_any_comes_again_and_not_twice_running() {
    let (mut trial, id) = beside(1, Role::Pilgrims);
    let count = trial.world.data.troubles.iter().filter(|(_, it)| it.roles.contains(&Role::Pilgrims)).count();
    let mut heard = Vec::new();
    for _ in 0..2 * count {
        trial.game.state.dealings.unhailed_until = 0;
        trial.hear_again(id);
        heard.push(trial.trouble_of(id).unwrap());
    }
    assert_eq!(heard[..count].iter().collect::<BTreeSet<_>>().len(), count);
    assert_eq!(heard[..count], heard[count..]);
    trial.hear_again(id);
    assert_eq!(trial.trouble_of(id), None);
}

#[test]
fn nobody_hails_a_robber() {
    let (mut trial, id) = beside(1, Role::Pilgrims);
    trial.game.state.dealings.unhailed_until = 0;
    trial.game.state.dealings.shunned_until = u64::MAX;
    trial.hear_again(id);
    assert_eq!(trial.trouble_of(id), None);
}

#[test]
fn every_answer_does_what_its_stakes_say_after_a_reload_and_only_one_can_be_given() {
    let (mut met, id) = beside(1, Role::Caravan);
    met.wizard(Wizard::Level(10));
    let data = met.world.data.clone();
    let to = met.party(id).to;
    for (which, trouble) in data.troubles.iter() {
        met.act(|cx| {
            let mut random = Seed(1).stream();
            let goods =
                trouble.answers.iter().map(|it| roll(cx, it.goods.as_ref()?, 3, &mut random)).collect();
            cx.state.dealings.with(id).has_hailed = true;
            cx.state.dealings.with(id).trouble =
                Some(Posed { trouble: data.troubles.refer(which), level: 3, goods });
        });
        for (index, answer) in trouble.answers.iter().enumerate() {
            let mut trial = met.copy();
            trial.speak_to_leader(id);
            let option = Talk::open(trial.view()).unwrap().speech.options.remove(index);
            let (gold, price) = (trial.gold(), option.price.unwrap_or(0));
            let has_price =
                price > 0 || answer.then.iter().any(|it| matches!(it, Term::Keep(_) | Term::Shunned(_)));
            assert!(
                option.label == answer.label && option.stakes.len() >= 2 && has_price,
                "{}",
                answer.label
            );
            trial.apply(Command::Choose(index)).unwrap();

            let state = &trial.game.state;
            match (&option.item, &answer.goods) {
                (Some(item), _) => assert!(trial.hero().pack.iter().any(|(_, it)| it.kind == item.kind)),
                (None, Some(_)) => assert!(trial.gold() > gold, "{}", answer.label),
                (None, None) => assert_eq!(trial.gold(), gold - price),
            }
            for term in &answer.then {
                let is_done = match term {
                    Term::Keep(keepsake) => trial.hero().keepsakes.has(keepsake.id()),
                    Term::Hire(species) => {
                        allies::companions(state).any(|it| it.species_id() == Some(species.id()))
                    }
                    Term::Owed(favour) => state.boards.favours.contains(favour),
                    Term::Walls => state.campaign.defences_of(to).walls == 1,
                    Term::Shunned(_) => state.dealings.shunned_until > state.clock.minutes(),
                };
                assert!(is_done, "{}", answer.label);
            }
            trial.speak_to_leader(id);
            assert!(Talk::open(trial.view()).unwrap().speech.options.iter().all(|it| it.stakes.is_empty()));
        }
    }
}
