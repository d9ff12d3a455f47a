//! Parties in play: meeting them, the edge of the live window, trade and escorts.

use super::harness::Trial;
use crate::adventure::{ActorId, Command, Event, Message, PartyEvent, Talk, Walk, Wizard};
use crate::base::GridPos;
use crate::campaign::{Party, PartyId, Rank, What};
use crate::data::Role;
use crate::world::Landmark;

impl Trial {
    pub fn party(&self, id: PartyId) -> &Party {
        self.game.state.campaign.party(id).expect("the party is gone")
    }

    pub fn members(&self, party: PartyId, rank: Rank) -> Vec<ActorId> {
        self.game.state.actors.select(|actor| actor.is_in(party) && actor.has_rank(rank))
    }

    /// Speaks to a party's leader from beside it.
    pub fn speak_to_leader(&mut self, party: PartyId) {
        let pos = self.pos_of(self.members(party, Rank::Leader)[0]);
        self.goto(pos);
        self.apply(Command::Talk(pos)).unwrap();
    }
}

/// A tough hero beside a party that has a good way still to go, in the open.
pub(super) fn beside(seed: u64, role: Role) -> (Trial, PartyId) {
    let mut trial = Trial::lively(seed);
    trial.toughen();
    trial.wizard(Wizard::Gold(100_000));
    let (id, pos) = (0..30)
        .find_map(|_| {
            trial.wizard(Wizard::Days(1));
            let world = &trial.world;
            let suits = |it: &&Party| {
                let is_in_the_open =
                    world.places.iter().all(|place| !place.rect.grown(20).contains(it.pos(world)));
                it.role == role && it.halt - it.progress > 120 && is_in_the_open
            };
            let party = trial.game.state.campaign.parties().iter().filter(suits).min_by_key(|it| it.level)?;
            Some((party.id, party.pos(world)))
        })
        .unwrap();
    trial.goto(pos.offset(0, 1));
    trial.keep_only(|actor| actor.is_in(id));
    (trial, id)
}

fn party_events(messages: &[Message]) -> impl Iterator<Item = &PartyEvent> {
    messages.iter().filter_map(|message| {
        let Message::Event(event) = message else { return None };
        if let Event::Party(event) = &**event { Some(event) } else { None }
    })
}

#[test]
fn a_walk_to_the_next_town_meets_parties() {
    let mut met = Vec::new();
    for seed in 0..6 {
        let mut trial = Trial::lively(seed);
        trial.toughen();
        trial.wait(20);
        let road = trial.first_road().concat();
        let mut count = 0;
        for pos in road.into_iter().step_by(10) {
            let messages = trial.apply(Command::Wizard(Wizard::Goto(pos))).unwrap();
            count += party_events(&messages).filter(|it| matches!(it, PartyEvent::Met { .. })).count();
        }
        met.push(count);
    }
    assert!(met.iter().filter(|&&count| count > 0).count() >= 5, "{met:?}");
}

#[test]
fn a_party_marches_in_play_and_keeps_its_dead_and_wounds_across_the_windows_edge() {
    let (mut trial, id) = beside(1, Role::Caravan);
    let size = trial.party(id).strength();
    assert!(trial.party(id).members.is_empty());
    let start = trial.party(id).progress;
    trial.wait(30);
    let leader = trial.members(id, Rank::Leader)[0];
    assert!(trial.party(id).progress >= start + 10);
    assert!(trial.pos_of(leader).steps_to(trial.party(id).pos(&trial.world)) <= 3);

    trial.kill(trial.members(id, Rank::Follower)[0]);
    trial.wound(leader, trial.creature(leader).max_health / 2);
    let here = trial.pos();
    trial.goto(trial.world.mouth(crate::world::MouthId(12)).pos);
    assert_eq!((trial.party(id).afield, trial.party(id).members.len()), (0, size - 1));
    let mut trial = trial.copy();
    trial.goto(here);
    assert_eq!(trial.members(id, Rank::Follower).len(), size - 2);
    let leader = trial.creature(trial.members(id, Rank::Leader)[0]);
    assert!((40..=62).contains(&(leader.health * 100 / leader.max_health)));
}

#[test]
fn a_caravan_sells_each_thing_once_and_buys_it_back_for_less() {
    let (mut trial, id) = beside(2, Role::Caravan);
    trial.speak_to_leader(id);
    trial.reply("See the wares").unwrap();
    let ware = Talk::open(trial.view()).unwrap().speech.options.remove(0);
    let item = ware.item.unwrap();
    let gold = trial.gold();
    trial.reply("Buy").unwrap();
    assert_eq!(trial.gold(), gold - ware.price.unwrap());
    let mut trial = trial.copy();
    trial.speak_to_leader(id);
    let stock = trial.game.state.dealings.met[&id].stock.as_ref().unwrap();
    assert_eq!(
        stock.iter().filter(|it| it.kind == item.kind).map(|it| it.count).sum::<u32>(),
        item.count - 1
    );
    trial.reply("Sell something").unwrap();
    trial.reply(&format!("Sell {}", trial.view().names().bare(&item))).unwrap();
    assert!((gold - ware.price.unwrap() + 1..gold).contains(&trial.gold()));
}

/// Walks to a grid, past anything that is not of the party.
fn lead(trial: &mut Trial, party: PartyId, goal: GridPos) -> Vec<Message> {
    let mut messages = Vec::new();
    for _ in 0..20 {
        let Ok(mut walk) = Walk::to(trial.view(), goal) else { break };
        while let Ok(Some(command)) = walk.next(trial.view()) {
            messages.extend(trial.apply(command).unwrap());
            trial.keep_only(|actor| actor.is_in(party));
        }
    }
    messages
}

#[test]
fn an_escort_is_paid_at_the_gate_even_after_a_reload() {
    let (mut trial, id) = beside(1, Role::Caravan);
    trial.speak_to_leader(id);
    trial.reply("Escort").unwrap();
    let pay = trial.game.state.dealings.following(id).unwrap().pay;
    let goal = trial.world.arrival_at(Landmark::Place(trial.party(id).to));
    let mut trial = trial.copy();
    let messages = lead(&mut trial, id, goal);
    let is_paid = |it: &PartyEvent| matches!(it, PartyEvent::Delivered { pay: paid, .. } if *paid == pay);
    assert!(
        pay > 0 && party_events(&messages).any(is_paid),
        "{:?}",
        party_events(&messages).collect::<Vec<_>>()
    );
    let mut chronicle = trial.game.state.campaign.chronicle().iter();
    assert!(chronicle.any(|it| it.party == Some(id) && it.what == What::Arrived(Role::Caravan)));
}

#[test]
fn an_escort_goes_on_alone_when_the_hero_goes_underground() {
    let (mut trial, id) = beside(3, Role::Pilgrims);
    let size = trial.party(id).strength();
    trial.speak_to_leader(id);
    trial.reply("Escort").unwrap();
    let messages = trial.apply(Command::Wizard(Wizard::Delve("barrow".into(), 1))).unwrap();
    assert!(party_events(&messages).any(|it| *it == PartyEvent::WentOnAlone(Role::Pilgrims)));
    assert_eq!((trial.party(id).afield, trial.party(id).members.len()), (0, size));
}

#[test]
fn a_patrol_fights_what_comes_near_and_the_hero_cannot_hit_it() {
    let (mut trial, id) = beside(1, Role::Patrol);
    trial.speak_to_leader(id);
    let sergeant = trial.members(id, Rank::Leader)[0];
    let health = trial.creature(sergeant).health;
    trial.step(trial.pos().dir_to(trial.pos_of(sergeant)).unwrap());
    assert_eq!(trial.creature(sergeant).health, health);
    let spot =
        trial.pos().nearest(5, |&pos| trial.game.state.actors.is_vacant(pos) && trial.kind(pos).is_firm());
    let wolf = trial.spawn("wolf", spot.unwrap());
    trial.wait(20);
    assert!(trial.game.state.actors.get(wolf).is_none());
}

#[test]
fn a_robber_gets_the_wares_and_is_shunned() {
    let (mut trial, id) = beside(2, Role::Caravan);
    trial.speak_to_leader(id);
    let stock = trial.game.state.dealings.met[&id].stock.clone().unwrap();
    trial.reply("Rob").unwrap();
    trial.reply("Draw").unwrap();
    assert!(trial.living().filter(|it| it.is_in(id)).all(|it| it.is_hostile(&trial.world.data)));
    trial.kill(trial.members(id, Rank::Leader)[0]);
    let lying: Vec<_> = trial.game.state.surface.piles.values().flatten().map(|it| &it.item).collect();
    assert!(!stock.is_empty() && stock.iter().all(|ware| lying.contains(&ware)));

    let campaign = &trial.game.state.campaign;
    assert!(campaign.party(id).is_none());
    let other =
        campaign.parties().iter().find(|it| it.role.is_traffic() && it.halt - it.progress > 50).unwrap();
    let other_id = other.id;
    trial.goto(other.pos(&trial.world));
    trial.speak_to_leader(other_id);
    assert!(Talk::open(trial.view()).unwrap().speech.options.is_empty());
}

#[test]
fn travellers_who_have_arrived_go_indoors_though_the_hero_is_watching() {
    let mut trial = Trial::lively(12);
    trial.toughen();
    let mut most = 0;
    for _ in 0..4 * 24 {
        trial.wait(60);
        most = most.max(trial.living().filter(|it| it.membership.is_some() && trial.sees(it.pos())).count());
    }
    assert!((1..=20).contains(&most), "{most}");
}
