//! The towns on offer, and who may join which.

use super::seeds::shortened;
use crate::base::{Fingerprint, Seed};
use crate::data::GameData;
use crate::holdout::{Arrival, Charter, Friend, Game, Kind, Profession};
use crate::storage::{Home, Profile};

/// The most friends who can join with a player.
pub const MOST_FRIENDS: usize = 4;

/// Why an applicant may not join a town.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Barred {
    #[error("That town takes {needed} soul points, and the most that any of you has is {has}.")]
    Points { needed: u32, has: u32 },
    #[error("You have no hero days left. Each night that you survive as a resident earns one.")]
    NoHeroDays,
    #[error("Only a hero can pick that town. A resident is sent to one by chance.")]
    Resident,
}

/// The player, and their coalition.
#[derive(Clone, Default)]
pub struct Applicant {
    pub name: String,
    /// A resident has none.
    pub profession: Option<Profession>,
    pub friends: Vec<Friend>,
}

/// A town's id, hashed from what sets it apart, so that it can be shown on a stream without giving a seed away.
pub(super) fn id_from(description: &str) -> String {
    format!("town-{:010x}", Fingerprint::of(description) >> 24)
}

/// The id that every game of this kind and seed starts from.
pub(super) fn id_of(charter: &Charter) -> String {
    id_from(&format!("{:?} {}", charter.kind, charter.seed))
}

/// Each of the menu's slots holds the first town of its own series that has not been joined.
pub fn offers(home: &Home, data: &GameData, day: Seed) -> Vec<Charter> {
    let slots = Kind::ALL
        .into_iter()
        .zip(data.holdout.rules.offers)
        .flat_map(|(kind, count)| [kind].repeat(count.into()));
    let offer = |(slot, kind)| {
        let mut series =
            (0..).map(|number| Charter::usual(kind, shortened(day.part("offers").at((slot, number)))));
        series.find(|charter| !home.has::<Game>(&id_of(charter)))
    };
    (0..).zip(slots).filter_map(offer).collect()
}

/// The small town that is the same for everybody on one day.
pub fn daily_town(day: Seed) -> Charter {
    Charter::usual(Kind::Small, shortened(day.part("daily town")))
}

/// Everybody comes to the daily town as a resident and a stranger, so that scores can be compared.
pub fn daily_arrival(home: &Home, charter: Charter, name: String) -> Arrival {
    Arrival::of_stranger(home.free_name::<Game>(&id_of(&charter)), charter, name)
}

/// The best score in a town of this kind and seed.
pub fn best_score(profile: &Profile, charter: &Charter) -> Option<u32> {
    let id = Some(id_of(charter));
    profile.stays.iter().filter(|stay| stay.town_id == id).map(|stay| stay.score).max()
}

impl Applicant {
    /// The most soul points that any member has. One member with enough pulls in the rest.
    fn points(&self, profile: &Profile) -> u32 {
        self.friends.iter().map(|friend| friend.points).fold(profile.soul_points(), u32::max)
    }

    /// A hero needs a hero day, whatever the town.
    pub fn may_play(&self, data: &GameData, profile: &Profile) -> Result<(), Barred> {
        if self.profession.is_some() && profile.hero_days(&data.holdout.rules) == 0 {
            Err(Barred::NoHeroDays)
        } else {
            Ok(())
        }
    }

    /// Whether they may choose a town of this kind for themselves.
    pub fn may_pick(&self, data: &GameData, profile: &Profile, kind: Kind) -> Result<(), Barred> {
        self.may_pick_with(data, self.points(profile), kind)?;
        self.may_play(data, profile)
    }

    /// The same, for a coalition whose richest member has so many soul points, and whatever their hero days.
    pub fn may_pick_with(&self, data: &GameData, has: u32, kind: Kind) -> Result<(), Barred> {
        let needed = kind.rules(data).points;
        match self.profession {
            _ if has < needed => Err(Barred::Points { needed, has }),
            None if kind != Kind::Hardcore => Err(Barred::Resident),
            _ => Ok(()),
        }
    }

    /// The kind of town that chance sends them to.
    pub fn sent_to(&self, data: &GameData, profile: &Profile) -> Kind {
        Applicant::sent_with(data, self.points(profile))
    }

    pub fn sent_with(data: &GameData, points: u32) -> Kind {
        if points < Kind::Distant.rules(data).points { Kind::Small } else { Kind::Distant }
    }

    pub fn arrival(&self, home: &Home, charter: Charter) -> Arrival {
        let id = home.free_name::<Game>(&id_of(&charter));
        let friends = self.friends.iter().take(MOST_FRIENDS).cloned().collect();
        let past = home.profile().past();
        Arrival {
            id,
            charter,
            name: self.name.clone(),
            profession: self.profession,
            friends,
            nights: None,
            past,
        }
    }
}
