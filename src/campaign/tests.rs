use super::*;
use crate::adventure::tests::harness::world;
use crate::base::{from_ron, to_ron};
use crate::data::Role;
use crate::world::Landmark;

const START: Minute = 480;

/// Every happening of so many days.
fn history(
    world: &World,
    days: u64,
    mut advance: impl FnMut(&mut Campaign, Minute),
) -> (Campaign, Vec<Happening>) {
    let mut campaign = Campaign::new(world.spec.seed, START);
    let mut all = Vec::new();
    for hour in 1..=days * 24 {
        let written = campaign.written();
        advance(&mut campaign, START + hour * 60);
        all.extend(campaign.since(written));
    }
    (campaign, all)
}

fn idle_history(world: &World, days: u64) -> (Campaign, Vec<Happening>) {
    history(world, days, |campaign, now| campaign.advance_idly(world, now))
}

fn with_keepers<T>(world: &World, lives: impl Fn(MouthId) -> bool, act: impl FnOnce(&Situation) -> T) -> T {
    act(&Situation {
        world,
        danger_at: &|block| world.danger(block),
        has_people: &|place| !place.inhabitants.is_fallen(),
        keeper_lives: &lives,
        hero: Hero::idle(world),
    })
}

#[test]
fn an_idle_world_loses_two_to_five_places_late_and_after_warning() {
    for seed in 0..24 {
        let world = world(seed);
        let (campaign, all) = idle_history(&world, 75);
        let falls: Vec<_> = all.iter().filter(|it| it.what == What::PlaceFell).collect();
        assert!((2..=5).contains(&falls.len()), "seed {seed} lost {}", falls.len());
        for fall in falls {
            let began = all
                .iter()
                .rfind(|it| it.what == What::SiegeBegan && it.place == fall.place && it.at < fall.at);
            assert!(began.unwrap().at + 3 * DAY <= fall.at && day_of(fall.at) >= 12, "seed {seed}: {fall:?}");
            assert!(campaign.holds(fall.place) && fall.place != PlaceId::HOME);
        }
        for what in
            [What::SiegeLifted(Relief::Unaided), What::Arrived(Role::Caravan), What::Arrived(Role::Refugees)]
        {
            assert!(all.iter().any(|it| it.what == what), "seed {seed} has no {what:?}");
        }
        assert!(campaign.belongs_in(&world, START + 75 * DAY));
    }
}

#[test]
fn the_campaign_is_the_same_in_steps_of_any_size_and_across_a_save() {
    let world = world(1);
    let (by_hours, _) = idle_history(&world, 30);
    let mut at_once = Campaign::new(world.spec.seed, START);
    at_once.advance_idly(&world, START + 11 * DAY + 7);
    let mut loaded: Campaign = from_ron(&to_ron(&at_once).unwrap()).unwrap();
    loaded.link(&world.data).unwrap();
    loaded.advance_idly(&world, START + 30 * DAY);
    assert_eq!(to_ron(&loaded).unwrap(), to_ron(&by_hours).unwrap());
}

#[test]
fn warbands_muster_only_where_a_keeper_lives_and_no_higher_than_the_law_allows() {
    let world = world(2);
    let last = MouthId(5);
    let mut warbands = 0;
    history(&world, 40, |campaign, now| {
        with_keepers(&world, |mouth| mouth == last, |situation| campaign.advance(situation, now));
        for party in campaign.parties().iter().filter(|party| party.role.is_warband()) {
            assert_eq!(party.from, Landmark::Mouth(last));
            assert!(party.level <= world.danger(party.way(&world).unwrap().grid(party.halt).block()));
            warbands += 1;
        }
    });
    assert!(warbands > 0);
    let (_, peace) = history(&world, 40, |campaign, now| {
        with_keepers(&world, |_| false, |situation| campaign.advance(situation, now));
    });
    assert!(!peace.is_empty() && peace.iter().all(|it| matches!(it.what, What::Arrived(_))));
}

#[test]
fn enough_walls_hold_any_siege() {
    let world = world(3);
    let (campaign, all) = history(&world, 75, |campaign, now| {
        campaign.advance_idly(&world, now);
        for siege in campaign.sieges().to_vec() {
            if campaign.odds(&world.data, &siege, Help::default()) != Odds::WillHold {
                campaign.raise_walls(&world.data, siege.place);
            }
        }
    });
    assert_eq!(campaign.places_lost(), 0);
    assert!(all.iter().any(|it| it.what == What::SiegeLifted(Relief::Paid)));
}

#[test]
fn a_campaign_that_joins_late_counts_its_days_from_then() {
    let world = world(4);
    let joined = 200 * DAY + 13;
    let mut campaign = Campaign::new(world.spec.seed, joined);
    campaign.advance_idly(&world, joined + 11 * DAY);
    assert_eq!(campaign.places_lost(), 0);
    assert!(campaign.chronicle().iter().any(|it| it.what == What::SiegeBegan));
    assert!(campaign.chronicle().iter().all(|it| it.at > joined));
}

#[test]
fn a_longer_walk_or_an_absence_puts_the_assault_off() {
    let world = world(1);
    let warning = |hero: Hero| {
        let mut campaign = Campaign::new(world.spec.seed, START);
        with_keepers(&world, |_| false, |situation| campaign.advance(situation, START + 12 * DAY));
        with_keepers(
            &world,
            |_| true,
            |situation| {
                let situation = Situation { hero, ..*situation };
                campaign.muster(&situation, world.first_road.place, 30).unwrap();
                campaign.advance(&situation, START + 15 * DAY);
            },
        );
        campaign.sieges()[0].assault_at
    };
    let idle = Hero::idle(&world);
    assert!(warning(Hero { pos: idle.pos.offset(1500, 0), ..idle }) > warning(idle));
    assert!(warning(Hero { away_until: 21 * DAY, ..idle }) >= 24 * DAY);
}

#[test]
fn the_first_siege_is_in_doubt_and_waits_for_the_twelfth_day() {
    for seed in 0..8 {
        let world = world(seed);
        let mut first = None;
        history(&world, 11, |campaign, now| {
            campaign.advance_idly(&world, now);
            let siege = campaign.sieges().first();
            first =
                first.or(siege.map(|it| (it.assault_at, campaign.odds(&world.data, it, Help::default()))));
        });
        let (assault_at, odds) = first.unwrap();
        assert!(day_of(assault_at) >= 12 && odds == Odds::InDoubt, "seed {seed}: {odds:?}");
    }
}

impl Campaign {
    /// For a test that needs every place to stay as it is. It must be called daily, before any siege has been laid.
    pub fn put_off_the_war(&mut self) {
        self.parties.retain(|party| party.role != Role::Host);
        self.next_muster = self.clock + 2 * DAY;
    }
}
