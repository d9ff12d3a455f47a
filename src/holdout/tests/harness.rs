//! Towns to test in, and short ways to set them up and act in them.

pub use crate::base::{BlockPos, Dir, Seed};
pub use crate::data::{GameData, Minutes};
pub use crate::holdout::Command::*;
pub use crate::holdout::Kind::*;
pub use crate::holdout::*;

use crate::base::{from_ron, to_ron};
use crate::data::{GeneratorVersion, HoldoutRules, Id, Supply};
use std::sync::{Arc, LazyLock};

pub const ME: Seat = Seat::FOUNDER;
pub const ANN: Seat = Seat(1);
pub const BOB: Seat = Seat(2);

pub fn arrival(charter: Charter, profession: Option<Profession>) -> Arrival {
    Arrival { profession, ..Arrival::of_stranger(String::new(), charter, "You".into()) }
}

/// A town as a player would find it.
pub fn new_game(kind: Kind, seed: u64) -> Game {
    Game::begin(GameData::built_in(), &arrival(Charter::usual(kind, Seed(seed)), None))
}

/// A town with no trait, no event and no chance in its nights, in which every bag is empty and nobody acts until a
/// test tells them to.
pub fn still_town(kind: Kind) -> Game {
    still_town_of(kind, None)
}

pub fn still_town_with(kind: Kind, profession: Profession) -> Game {
    still_town_of(kind, Some(profession))
}

fn still_town_of(kind: Kind, profession: Option<Profession>) -> Game {
    static DATA: LazyLock<Arc<GameData>> = LazyLock::new(|| {
        GameData::with_patch(
            "(holdout_life: (events: (chance: 0), night: (veer_chance: 0, climb_chance: 0), morale: (start: (50, 50), held: 0), hardships: ([], [], [])))",
        )
    });
    let charter = Charter { generator: GeneratorVersion::V1, ..Charter::usual(kind, Seed(1)) };
    without_minds(Game::begin(DATA.clone(), &arrival(charter, profession)))
}

pub fn without_minds(mut game: Game) -> Game {
    for citizen in &mut game.state.citizens {
        citizen.mind = None;
        citizen.bag = Inventory::default();
        citizen.today.choice = None;
    }
    game
}

/// The events that one seat gets.
pub fn events_for(seat: Seat, deliveries: &[Delivery]) -> Vec<Event> {
    deliveries.iter().filter(|it| it.seat == seat).map(|it| it.event.clone()).collect()
}

impl Game {
    /// Has the founder die of thirst on that day, as the last one standing or not.
    pub fn end_for_the_founder(&mut self, day: u16, is_last: bool) {
        self.state.day = day + 1;
        self.state[ME].death = Some(Death { day, cause: DeathCause::Thirst });
        self.state.town.last_standing = Some(if is_last { ME } else { ANN });
    }

    pub(super) fn me(&self) -> SeatView {
        self.view(ME)
    }

    pub(super) fn rules(&self) -> &HoldoutRules {
        &self.data.holdout.rules
    }

    pub(super) fn supply(&self, id: &str) -> Id<Supply> {
        self.data.holdout.supplies.find(id).unwrap()
    }

    /// Plays one of the founder's turns, and returns their events.
    #[track_caller]
    pub(super) fn turn(&mut self, command: Command) -> Vec<Event> {
        events_for(ME, &self.apply(&Input::Turn(ME, command)).unwrap())
    }

    /// Checks and carries out a command for any seat, in no time.
    pub(super) fn try_perform(&mut self, seat: Seat, command: &Command) -> Result<Vec<Delivery>, Refusal> {
        check(&self.view(seat), command)?;
        let mut outbox = Vec::new();
        rules::execute(&mut self.context(&mut outbox), seat, command)
            .unwrap_or_else(|refusal| panic!("`check` passed {command:?}, but: {refusal}"));
        Ok(outbox)
    }

    #[track_caller]
    pub(super) fn perform(&mut self, seat: Seat, command: Command) {
        if let Err(refusal) = self.try_perform(seat, &command) {
            panic!("{command:?}: {refusal}");
        }
    }

    /// Asserts that a person in that seat would be refused in these words, and that nothing would change.
    #[track_caller]
    pub(super) fn assert_refuses(&self, seat: Seat, command: Command, words: &str) {
        let mut game = self.clone();
        game.state[seat].controller = Controller::Person;
        let before = game.hash();
        let refusal = game.apply(&Input::Turn(seat, command.clone())).expect_err("it should be refused");
        assert!(refusal.to_string().contains(words), "{command:?}: {refusal}");
        assert_eq!(game.hash(), before, "{command:?} changed something");
    }

    #[track_caller]
    pub(super) fn assert_assault_is_stopped(&self, attacker: Seat, victim: Seat) {
        let mut game = self.clone();
        game.state[attacker].controller = Controller::Person;
        let deliveries = game.apply(&Input::Act(attacker, Assault(victim))).unwrap();
        assert!(events_for(attacker, &deliveries).contains(&Event::Failed(Refusal::NoGhoulAbout)));
        assert!(
            !game.state[victim].wounded
                && game.state[attacker].action_points == self.state[attacker].action_points
        );
    }

    pub(super) fn kill(&mut self, seat: Seat) {
        rules::kill(&mut self.context(&mut Vec::new()), seat, DeathCause::Thirst);
    }

    pub(super) fn wound(&mut self, seat: Seat) {
        rules::wound(&mut self.context(&mut Vec::new()), seat);
    }

    pub(super) fn put_in_bag(&mut self, seat: Seat, id: &str) {
        let item = self.state.create(&self.data, self.supply(id));
        self.state[seat].bag.push(item);
    }

    /// Uses a supply that the citizen did not have.
    #[track_caller]
    pub(super) fn use_new(&mut self, seat: Seat, id: &str) {
        self.put_in_bag(seat, id);
        self.perform(seat, Use(id.into()));
    }

    pub(super) fn put_in_bank(&mut self, id: &str, count: usize) {
        for _ in 0..count {
            let item = self.state.create(&self.data, self.supply(id));
            self.state.town.bank.push(item);
        }
    }

    pub(super) fn carried(&self, seat: Seat, id: &str) -> u16 {
        self.state[seat].bag.count(self.supply(id))
    }

    pub(super) fn banked(&self, id: &str) -> u16 {
        self.state.town.bank.count(self.supply(id))
    }

    /// In every bag, chest, zone and room, and the bank.
    pub(super) fn count_everywhere(&mut self, id: &str) -> u16 {
        let id = self.supply(id);
        self.state.inventories_mut().map(|inventory| inventory.count(id)).sum()
    }

    pub(super) fn site_mut(&mut self, id: &str) -> &mut Site {
        let index = self.data.holdout.constructions.find(id).unwrap().index();
        &mut self.state.town.sites[index]
    }

    pub(super) fn finish_site(&mut self, id: &str) {
        let site = self.site_mut(id);
        site.unlocked = true;
        site.built = true;
        self.state.town.bar_rivals(&self.data);
    }

    /// Puts them so far east of the town, in a plain zone with five good finds and so many zombies.
    pub(super) fn put_in_desert(&mut self, seats: &[Seat], east: i32, zombies: u16) -> BlockPos {
        let zone = self.state.bounds.town_zone().offset(east, 0);
        self.state[zone] = desert::Zone { zombies, finds: 5, ..Default::default() };
        for &seat in seats {
            self.state[seat].place = Place::Desert(zone);
            self.state[seat].pos = zone.origin().offset(3, 3);
        }
        zone
    }

    /// Of the founder's zone.
    pub(super) fn control_and_zombies(&self) -> (u16, u16) {
        (self.me().control, self.me().zombies())
    }

    /// Passes a night on which everyone has drunk, and so many attack.
    pub(super) fn night_of(&mut self, attack: u32) -> Night {
        for citizen in &mut self.state.citizens {
            citizen.today.drank = true;
        }
        self.dry_night_of(attack)
    }

    pub(super) fn dry_night_of(&mut self, attack: u32) -> Night {
        self.state.attack = attack;
        self.turn(Sleep);
        self.state.nights.last().unwrap().clone()
    }

    pub(super) fn died_of(&self, seat: Seat) -> Option<DeathCause> {
        self.state[seat].death.map(|death| death.cause)
    }

    /// As it would be after saving and loading.
    pub(super) fn reloaded(&self) -> Game {
        let saved = to_ron(self.state()).unwrap();
        Game::resume(self.data.clone(), from_ron(&saved).unwrap()).unwrap()
    }

    /// Tries the same moment with different luck. The margin is over three standard errors.
    #[track_caller]
    pub(super) fn assert_odds(&self, percent: f32, happens: impl Fn(&mut Game) -> bool) {
        const TRIES: u64 = 1500;
        let attempt = |luck: &u64| {
            let mut game = self.clone();
            game.state.random = Seed(*luck).part("luck").stream();
            happens(&mut game)
        };
        let measured = (0..TRIES).filter(attempt).count() as f32 * 100.0 / TRIES as f32;
        let margin = 3.5 * (percent * (100.0 - percent) / TRIES as f32).sqrt();
        assert!((measured - percent).abs() <= margin, "{measured}% of the time, and not {percent}%");
    }
}
