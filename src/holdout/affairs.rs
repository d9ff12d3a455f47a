//! What a town has voted on, gone through and found out. Every citizen knows it.

use super::battle::{Battle, WAVES};
use super::life::Wish;
use super::loading::{MAX_COUNT, MAX_DAY};
use super::{Seat, SeatSet, Side};
use crate::data::{Concern, Factor, MAX_CITIZENS, MAX_SITES, Temperament};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const HIGHEST_MORALE: u8 = 100;
pub const USUAL_MORALE: u8 = 50;

/// A town's public life. Content is named by its id, and what the data no longer has is passed over.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Affairs {
    /// A town of generator 1 has no plan of its own, and no trait.
    pub plan: Option<String>,
    pub town_trait: Option<String>,
    /// None until its first morning, which for a save of release 1 is the next.
    pub neglects: Option<Concern>,
    pub morale: u8,
    pub lasting: Vec<Lasting>,
    /// The part of the defence that is used last, and does not come back.
    pub reserve: u16,
    /// The secret recipes that it has learnt.
    pub recipes: Vec<String>,
    /// One for each event. The latest is last.
    pub ballots: Vec<Ballot>,
    pub battle: Option<Battle>,
    /// Those of today that nobody has done.
    pub odd_jobs: Vec<String>,
    /// Those that have been posted, and do not come again while there are others.
    pub past_odd_jobs: Vec<String>,
    /// Those that have been done, which come again last of all.
    pub done_odd_jobs: Vec<String>,
    /// Those not yet granted.
    pub wishes: BTreeMap<Seat, Wish>,
    pub clues: Vec<Clue>,
    /// Those whom an assault has shown to be no ghoul.
    pub cleared: SeatSet,
    /// Today's and yesterday's, each with its day.
    pub stories: Vec<(u16, Story)>,
    /// In the order of dying.
    pub graves: Vec<Grave>,
    /// The id of the site that chat would upgrade tonight.
    pub acclaimed_upgrade: Option<String>,
}

impl Default for Affairs {
    fn default() -> Self {
        Affairs {
            plan: None,
            town_trait: None,
            neglects: None,
            morale: USUAL_MORALE,
            lasting: Vec::new(),
            reserve: 0,
            recipes: Vec::new(),
            ballots: Vec::new(),
            battle: None,
            odd_jobs: Vec::new(),
            past_odd_jobs: Vec::new(),
            done_odd_jobs: Vec::new(),
            wishes: BTreeMap::new(),
            clues: Vec::new(),
            cleared: SeatSet::default(),
            stories: Vec::new(),
            graves: Vec::new(),
            acclaimed_upgrade: None,
        }
    }
}

/// A modifier that an event has laid on the town.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lasting {
    pub factor: Factor,
    pub amount: i16,
    /// The last night that it holds for, unless it is for good.
    pub until: Option<u16>,
}

/// An event, and the vote on it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ballot {
    pub day: u16,
    pub event: String,
    pub who: Seat,
    pub other: Seat,
    /// The choice that a stream's chat has made.
    pub acclaimed: Option<u8>,
    /// None while the vote is open.
    pub decision: Option<Decision>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub choice: u8,
    /// The votes for each choice.
    pub tally: Vec<u8>,
    pub luck: Luck,
}

/// How the chances in some consequences fell, in order. With the data, it says all that happened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Luck {
    pub rolls: Vec<bool>,
    /// Those on whom each lot fell.
    pub lots: Vec<Vec<Seat>>,
}

impl Luck {
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        self.lots.iter().flatten().copied()
    }
}

/// An event that is to come back. Only the state knows of it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequel {
    pub day: u16,
    pub event: String,
    pub who: Seat,
    pub other: Seat,
}

/// Something that is said of the ghoul. A ghoul can plant a false one.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clue {
    pub mark: Mark,
    /// Those of whom it was true when it was found.
    pub fits: SeatSet,
}

/// Something that anybody can tell of a citizen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    LivesBy(Side),
    /// The level of their house.
    House(u8),
    Seems(Temperament),
    /// Whether their name has more than four letters.
    LongName(bool),
    /// Whether they have taken anything from the bank today.
    Withdrew(bool),
    /// Their vote on the event of this day.
    Voted {
        day: u16,
        choice: u8,
    },
}

/// Something for the gazette that the battle and the roll do not hold.
#[derive(Clone, Serialize, Deserialize)]
pub enum Story {
    Built { who: Seat, site: String },
    Upgraded { site: String },
    Rescue { who: Seat, other: Seat },
    Shunned { who: Seat },
    Find { who: Seat, supply: String },
    Wish { who: Seat, other: Seat, wish: Wish },
    Denounced { who: Seat, other: Seat },
    Camped { who: Seat },
    Clue(Mark),
}

impl Story {
    /// Whom it is about, and then anybody else in it.
    pub fn seats(&self) -> [Option<Seat>; 2] {
        match *self {
            Story::Upgraded { .. } | Story::Clue(_) => [None, None],
            Story::Built { who, .. }
            | Story::Shunned { who }
            | Story::Find { who, .. }
            | Story::Camped { who } => [Some(who), None],
            Story::Rescue { who, other }
            | Story::Wish { who, other, .. }
            | Story::Denounced { who, other } => [Some(who), Some(other)],
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grave {
    pub seat: Seat,
    /// The id of the distinction that gives their title.
    pub distinction: Option<String>,
    pub last_words: LastWords,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum LastWords {
    /// The computer's citizens have theirs from the data.
    InVoiceOf(Temperament),
    /// A person has not yet said theirs.
    Unsaid,
    Own(String),
}

impl Affairs {
    pub fn open_ballot(&self) -> Option<&Ballot> {
        self.ballots.last().filter(|ballot| ballot.decision.is_none())
    }

    pub fn ongoing_battle(&self) -> Option<&Battle> {
        self.battle.as_ref().filter(|battle| battle.coming.is_some())
    }

    pub fn grave_of(&self, seat: Seat) -> Option<&Grave> {
        self.graves.iter().find(|grave| grave.seat == seat)
    }

    pub fn change_morale(&mut self, change: i32) {
        self.morale = (i32::from(self.morale) + change).clamp(0, HIGHEST_MORALE.into()) as u8;
    }

    pub fn clues_against(&self, seat: Seat) -> usize {
        self.clues.iter().filter(|clue| clue.fits.contains(seat) && !self.cleared.contains(seat)).count()
    }

    /// Whether one that has been read could be of a town of so many seats.
    pub(super) fn is_valid(&self, seats: usize) -> bool {
        let in_ballots = self.ballots.iter().flat_map(|ballot| {
            [ballot.who, ballot.other]
                .into_iter()
                .chain(ballot.decision.iter().flat_map(|it| it.luck.seats()))
        });
        let mut named = in_ballots
            .chain(self.battle.iter().flat_map(Battle::seats))
            .chain(self.wishes.keys().copied())
            .chain(self.stories.iter().flat_map(|(_, story)| story.seats()).flatten())
            .chain(self.graves.iter().map(|grave| grave.seat));
        let is_sound = |battle: &Battle| {
            (1..=MAX_DAY).contains(&battle.day)
                && battle.waves.len() + usize::from(battle.coming.is_some()) <= WAVES
                && battle.counts().all(|count| count < MAX_COUNT / 8)
                && (battle.waves.iter())
                    .all(|it| it.buildings.len() <= MAX_SITES && it.watchers.len() <= MAX_CITIZENS.into())
        };
        named.all(|seat| seat.index() < seats)
            && self.morale <= HIGHEST_MORALE
            && self.battle.as_ref().is_none_or(is_sound)
    }
}
