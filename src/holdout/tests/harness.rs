//! A town in which nobody acts until a test tells them to.

pub use crate::base::{BlockPos, Dir, Seed};
pub use crate::data::GameData;
pub use crate::holdout::Command::*;
pub use crate::holdout::Kind::*;
pub use crate::holdout::*;

pub const ME: Seat = Seat::PLAYER;
pub const ANN: Seat = Seat(1);
pub const BOB: Seat = Seat(2);

pub fn arrival(charter: Charter, profession: Option<Profession>) -> Arrival {
    Arrival { id: String::new(), charter, name: "You".into(), profession, friends: Vec::new(), nights: None }
}

/// With the computer's citizens awake.
pub fn lively(kind: Kind, seed: u64) -> Game {
    Game::begin(GameData::built_in(), &arrival(Charter::usual(kind, Seed(seed)), None))
}

pub fn town(kind: Kind) -> Game {
    lively(kind, 1).stilled()
}

pub fn town_with(kind: Kind, profession: Profession) -> Game {
    Game::begin(GameData::built_in(), &arrival(Charter::usual(kind, Seed(1)), Some(profession))).stilled()
}

impl Game {
    fn stilled(mut self) -> Game {
        self.state.citizens.iter_mut().for_each(|it| (it.mind, it.bag) = Default::default());
        self
    }

    pub fn end_for_the_player(&mut self, day: u16, is_last: bool) {
        (self.state.day, self.state[ME].death) = (day + 1, Some((day, "thirst".into())));
        self.state.town.last_standing = Some(if is_last { ME } else { ANN });
    }

    pub(super) fn me(&self) -> View<'_> {
        self.view(ME)
    }

    #[track_caller]
    pub(super) fn does(&mut self, seat: Seat, command: Command) {
        self.perform(seat, &command).unwrap_or_else(|refusal| panic!("{command:?}: {refusal}"));
    }

    #[track_caller]
    pub(super) fn refuses(&mut self, seat: Seat, command: Command, words: &str) {
        let before = self.hash();
        let refusal = self.apply(seat, &command).expect_err("it should be refused").to_string();
        assert!(refusal.contains(words), "{command:?}: {refusal}");
        assert_eq!(self.hash(), before, "{command:?} changed something");
    }

    fn some(&mut self, id: &str, count: usize) -> Vec<crate::data::Ref<crate::data::Supply>> {
        let id = self.supply(id).unwrap();
        (0..count).map(|_| self.state.make(&self.data, id)).collect()
    }

    pub(super) fn hand(&mut self, seat: Seat, id: &str) {
        let things = self.some(id, 1);
        self.state[seat].bag.0.extend(things);
    }

    pub(super) fn uses_new(&mut self, seat: Seat, id: &str) {
        self.hand(seat, id);
        self.does(seat, Use(id.into()));
    }

    pub(super) fn stock(&mut self, id: &str, count: usize) {
        let things = self.some(id, count);
        self.state.town.bank.0.extend(things);
    }

    pub(super) fn carried(&self, seat: Seat, id: &str) -> u16 {
        self.state[seat].bag.count(self.supply(id).unwrap())
    }

    pub(super) fn banked(&self, id: &str) -> u16 {
        self.state.town.bank.count(self.supply(id).unwrap())
    }

    /// In every bag, chest, zone and room.
    pub(super) fn anywhere(&mut self, id: &str) -> u16 {
        let id = self.supply(id).unwrap();
        self.state.heaps_mut().map(|heap| heap.count(id)).sum()
    }

    pub(super) fn works(&mut self, id: &str) -> &mut state::Site {
        let index = self.site(id).unwrap().index();
        &mut self.state.town.sites[index]
    }

    pub(super) fn raise(&mut self, id: &str) {
        let site = self.works(id);
        (site.unlocked, site.built) = (true, true);
    }

    /// Puts them so far east of the town, in a plain zone with five good finds and so many zombies.
    pub(super) fn strand(&mut self, seats: &[Seat], east: i32, zombies: u16) -> BlockPos {
        let zone = self.state.centre().offset(east, 0);
        self.state[zone] = state::Zone { zombies, finds: 5, ..Default::default() };
        for &seat in seats {
            (self.state[seat].place, self.state[seat].pos) =
                (Place::Desert(zone), zone.origin().offset(3, 3));
        }
        zone
    }

    /// A night on which everyone has drunk, and so many attack.
    pub(super) fn night_of(&mut self, attack: u32) -> Night {
        self.state.citizens.iter_mut().for_each(|it| it.today.drank = true);
        self.dry_night_of(attack)
    }

    pub(super) fn dry_night_of(&mut self, attack: u32) -> Night {
        self.state.attack = attack;
        self.apply(ME, &Sleep).unwrap();
        self.state.nights.last().unwrap().clone()
    }

    pub(super) fn died_of(&self, seat: Seat) -> Option<&str> {
        self.state[seat].death.as_ref().map(|(_, cause)| cause.as_str())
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
