//! Sieges: word of them, the four answers, the fall of a place and news of it.

use super::harness::Trial;
use super::wilderness::occupants;
use crate::adventure::parties::assault;
use crate::adventure::{Command, Deal, Reclaiming, WarView, Wizard, news, war};
use crate::campaign::{DAY, Odds, Rank, Relief, Siege, What};
use crate::data::Inhabitants;
use crate::world::{Landmark, PlaceId};

const LARGE_HOST: usize = 36;

/// Home's neighbour under siege by a host that would take it, late enough for it to fall. The hero is at home.
pub fn besieged(seed: u64) -> (Trial, Siege) {
    let mut trial = Trial::lively(seed);
    trial.toughen();
    let place = trial.world.first_road.place;
    trial.wizard(Wizard::Days(1));
    let hosts = |trial: &Trial| -> Vec<_> {
        let parties = trial.game.state.campaign.parties().iter();
        parties.filter(|it| it.role == crate::data::Role::Host).map(|it| it.id).collect()
    };
    while trial.view().clock.day() < 12 || !hosts(&trial).is_empty() {
        trial.wizard(Wizard::Days(1));
        for host in hosts(&trial) {
            let world = trial.world.clone();
            let campaign = &mut trial.game.state.campaign;
            match campaign.siege_by(host) {
                Some(siege) => campaign.lift(&world, siege.place, Relief::Unaided),
                None => campaign.break_warband(&world, host, false),
            }
        }
    }
    trial.act(|cx| {
        war::change(cx, |campaign, situation| campaign.muster(situation, place, LARGE_HOST)).unwrap()
    });
    while trial.game.state.campaign.siege_of(place).is_none() {
        trial.wizard(Wizard::Days(1));
    }
    let siege = *trial.game.state.campaign.siege_of(place).unwrap();
    (trial, siege)
}

fn go_to_guards(trial: &mut Trial, siege: Siege) {
    trial.goto(trial.party(siege.guards).pos(&trial.world));
}

pub fn end_of(trial: &Trial, siege: Siege) -> Option<What> {
    let mut chronicle = trial.game.state.campaign.chronicle().iter();
    chronicle
        .find(|it| {
            it.place == siege.place
                && it.at >= siege.began
                && it.what.is_great()
                && it.what != What::SiegeBegan
        })
        .map(|it| it.what)
}

fn wait_for_end(trial: &mut Trial, siege: Siege) -> What {
    while end_of(trial, siege).is_none() {
        trial.wizard(Wizard::Days(1));
    }
    end_of(trial, siege).unwrap()
}

#[test]
fn a_siege_is_told_underground_three_days_ahead() {
    let mut trial = Trial::peaceful(1);
    trial.wizard(Wizard::Delve("barrow".into(), 1));
    while trial.game.state.campaign.sieges().is_empty() {
        assert!(WarView::of(trial.view()).sieges().is_empty());
        trial.wizard(Wizard::Days(1));
    }
    let known = WarView::of(trial.view()).sieges()[0];
    assert!(known.began + 3 * DAY <= known.assault_at);
    assert!(trial.view().found().any(|found| found.landmark == Landmark::Place(known.place)));
}

#[test]
fn killing_the_captain_or_the_stores_lifts_a_siege_and_is_paid_for() {
    for seed in 0..3 {
        for (rank, relief) in [(Rank::Leader, Relief::CaptainSlain), (Rank::Stores, Relief::CampBroken)] {
            let (mut trial, siege) = besieged(seed);
            go_to_guards(&mut trial, siege);
            trial.goto(trial.party(siege.host).pos(&trial.world));
            let gold = trial.gold();
            for id in trial.members(siege.host, rank) {
                assert_eq!(end_of(&trial, siege), None);
                trial.kill(id);
            }
            assert_eq!(end_of(&trial, siege), Some(What::SiegeLifted(relief)), "seed {seed}");
            assert!(trial.gold() > gold && WarView::of(trial.view()).open_sieges().next().is_none());
        }
    }
}

#[test]
fn walls_paid_for_at_an_inn_hold_a_place_that_would_have_fallen() {
    let (mut trial, siege) = besieged(1);
    let odds = |trial: &Trial| WarView::of(trial.view()).open_sieges().next().unwrap().odds;
    assert_eq!(odds(&trial), Odds::WillFall);
    let world = trial.world.clone();
    let inn = world.places.iter().find_map(|place| trial.door_of(place, "inn")).unwrap();
    trial.wizard(Wizard::Peace);
    trial.goto(inn.offset(0, 1));
    trial.wizard(Wizard::Gold(100_000));
    trial.enter("inn");
    while odds(&trial) != Odds::WillHold {
        let options = trial.view().dialog().unwrap().options;
        assert_eq!(options.last().unwrap().deal, Deal::Fortify(siege.place));
        trial.apply(Command::Choose(options.len() - 1)).unwrap();
    }
    assert!(trial.gold() < 100_000);
    assert_eq!(wait_for_end(&mut trial, siege), What::SiegeLifted(Relief::Paid));
}

#[test]
fn a_gate_is_held_beside_the_guards_in_a_battle_of_forty_or_more() {
    for seed in 0..3 {
        let (mut trial, siege) = besieged(seed);
        trial.wizard(Wizard::Level(12));
        go_to_guards(&mut trial, siege);
        trial.speak_to_leader(siege.guards);
        trial.reply("Sound the horn").unwrap();
        let mut trial = trial.copy();
        let mut most = 0;
        for _ in 0..400 {
            if end_of(&trial, siege).is_some() {
                break;
            }
            let near =
                trial.living().filter(|it| it.membership.is_some() && it.pos().steps_to(trial.pos()) <= 20);
            most = most.max(near.count());
            // A blow a turn at whichever of the rank and file is nearest, once they are at hand.
            let levies = trial.members(siege.host, Rank::Follower).into_iter();
            if let Some(id) = levies
                .filter(|&id| trial.sees(trial.pos_of(id)))
                .find(|&id| trial.pos_of(id).steps_to(trial.pos()) <= 6)
            {
                trial.kill(id);
            }
            trial.wait(1);
        }
        assert!(most >= 40, "seed {seed}: {most}");
        assert!(
            matches!(end_of(&trial, siege), Some(What::SiegeLifted(relief)) if relief.is_in_person()),
            "seed {seed}"
        );
    }
}

/// The assault on a place, at the moment when the ladders go up.
fn at_the_ladders(seed: u64, prepare: impl Fn(&mut Trial, Siege)) -> (Trial, Siege) {
    let (mut trial, siege) = besieged(seed);
    go_to_guards(&mut trial, siege);
    prepare(&mut trial, siege);
    trial.speak_to_leader(siege.guards);
    trial.reply("Sound the horn").unwrap();
    while trial.game.state.campaign.siege_of(siege.place).unwrap().battered == 0 {
        trial.wait(1);
    }
    (trial, siege)
}

#[test]
fn most_places_burn_behind_a_hero_who_only_holds_the_gate_and_none_if_the_arsonists_die() {
    let mut burnt = 0;
    for seed in 0..8 {
        let (mut trial, siege) = at_the_ladders(seed, |_, _| {});
        let fires = WarView::of(trial.view()).arson().unwrap().fires;
        assert!(fires.len() >= 2 && fires.iter().all(|pos| pos.steps_to(trial.pos()) > 8), "{fires:?}");
        let mut heedful = trial.copy();
        for id in heedful.members(siege.host, Rank::Arsonist) {
            heedful.kill(id);
        }
        for trial in [&mut trial, &mut heedful] {
            for _ in 0..70 {
                trial.wait(u32::from(end_of(trial, siege).is_none()));
            }
        }
        burnt += u32::from(end_of(&trial, siege) == Some(What::PlaceFell));
        assert_ne!(end_of(&heedful, siege), Some(What::PlaceFell), "seed {seed}");
    }
    // The guards may rout the host before the fire is done.
    assert!(burnt >= 5, "{burnt} of 8");
}

#[test]
fn a_hero_who_lets_the_place_burn_before_saving_it_is_paid_less() {
    let pay_after = |turns| {
        let (mut trial, siege) = at_the_ladders(1, |_, _| {});
        trial.wait(turns);
        let gold = trial.gold();
        trial.kill(trial.members(siege.host, Rank::Leader)[0]);
        trial.wait(1);
        trial.gold() - gold
    };
    let (prompt, late) = (pay_after(0), pay_after(12));
    assert!(late > 0 && late * 10 < prompt * 7, "{prompt} and {late}");
}

#[test]
fn each_wagon_destroyed_and_each_raising_of_the_walls_is_one_ladder_fewer() {
    let arsonists = |(trial, siege): (Trial, Siege)| trial.members(siege.host, Rank::Arsonist).len();
    let burn_a_wagon =
        |trial: &mut Trial, siege: Siege| _ = trial.kill(trial.members(siege.host, Rank::Stores)[0]);
    let raise_walls =
        |trial: &mut Trial, siege: Siege| _ = trial.act(|cx| assault::raise_walls(cx, siege.place));
    assert_eq!(arsonists(at_the_ladders(1, |_, _| {})), 3);
    assert_eq!(arsonists(at_the_ladders(1, burn_a_wagon)), 2);
    assert_eq!(arsonists(at_the_ladders(1, raise_walls)), 2);
}

#[test]
fn a_host_that_kills_the_guards_and_reaches_the_square_takes_the_place() {
    let (mut trial, siege) = besieged(1);
    go_to_guards(&mut trial, siege);
    trial.speak_to_leader(siege.guards);
    trial.reply("Sound the horn").unwrap();
    trial.keep_only(|actor| !actor.is_in(siege.guards));
    // Out of the host's way, but near enough for it to stay in play.
    trial.game.state.actors.hero_mut().statuses.add(crate::data::Status::Veiled, 400);
    trial.goto(siege.gate_pos(&trial.world).offset(14, 14));
    for _ in 0..300 {
        trial.wait(u32::from(end_of(&trial, siege).is_none()));
        trial.keep_only(|actor| !actor.has_rank(Rank::Arsonist));
    }
    assert_eq!(end_of(&trial, siege), Some(What::PlaceFell));
}

#[test]
fn a_fall_is_not_known_until_news_of_it_comes() {
    let (mut trial, siege) = besieged(2);
    let world = trial.world.clone();
    let place = world.place(siege.place);
    assert_eq!(wait_for_end(&mut trial, siege), What::PlaceFell);
    assert_eq!(trial.view().inhabitants(place), Inhabitants::Villagers);
    trial.wizard(Wizard::Days(1));
    trial.act(|cx| assert!(news::hear(cx, news::Source::Hearsay)));
    assert_eq!(trial.view().inhabitants(place), Inhabitants::Monsters);
    let war = WarView::of(trial.view());
    assert!(war.age(war.latest_of(siege.place).unwrap().at) >= DAY);
}

#[test]
fn a_fallen_place_still_trades_and_can_be_won_again_and_lost_again() {
    let (mut trial, siege) = besieged(1);
    let world = trial.world.clone();
    let place = world.place(siege.place);
    for _ in 0..2 {
        while !trial.game.state.campaign.holds(place.id) {
            trial.act(|cx| {
                _ = war::change(cx, |campaign, situation| campaign.muster(situation, place.id, 60))
            });
            trial.wizard(Wizard::Days(1));
        }
        trial = trial.copy();
        trial.goto(place.layout.meeting_point);
        assert!(trial.door_of(place, "armoury").is_some() && trial.door_of(place, "magetower").is_none());
        assert!(matches!(
            trial.view().reclaiming(place),
            Some(Reclaiming::Garrison { has_captain: true, .. })
        ));
        let gates = place.layout.gates;
        for pos in gates.into_iter().chain([place.layout.meeting_point]) {
            trial.goto(pos);
            while let Some(&holder) = occupants(&trial, place).first() {
                trial.kill(holder);
            }
        }
        trial.goto(world.arrival_at(Landmark::Place(PlaceId::HOME)));
        trial.wizard(Wizard::Days(1));
        assert_eq!(trial.view().inhabitants(place), Inhabitants::Villagers);
        assert!(!trial.game.state.campaign.holds(place.id));
    }
}
