//! A server's lobby: the towns that are filling, who may join which, and each player's profile.

use super::clock::Moment;
use super::connection::Connection;
use super::protocol::{Introduction, Offer, ToGuest, ToHost};
use super::town::{REPLACED, SharedTown};
use crate::data::GameData;
use crate::holdout::{Kind, Phase, Seat};
use crate::net::{LinkError, PublicKey};
use crate::session::joining::{Applicant, Barred, MOST_FRIENDS};
use crate::session::stay_of;
use crate::storage::{Home, Profile};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The lobby's guests are told of changes at most this often, in seconds.
const UPDATE_INTERVAL: f64 = 1.0;

/// A guest who has no seat yet.
struct Waiting {
    connection: Connection,
    introduction: Introduction,
    profile: Profile,
    /// What they were last told. None until their hello has been answered.
    offers: Option<Vec<Offer>>,
}

pub(super) struct Lobby {
    home: Home,
    data: Arc<GameData>,
    /// How long a town waits to fill, from its first arrival.
    wait_seconds: f64,
    waiting: BTreeMap<PublicKey, Waiting>,
    updated_at: f64,
    /// The towns and seats of the dead whose stays have been added to their profiles.
    recorded: BTreeSet<(String, Seat)>,
}

/// The towns that are filling, as indexes, by kind and then by age.
fn on_offer(towns: &[SharedTown]) -> Vec<usize> {
    let mut open: Vec<usize> = (0..towns.len()).filter(|&it| towns[it].phase() == Phase::Gathering).collect();
    open.sort_by_key(|&index| towns[index].state().charter.kind as u8);
    open
}

impl Lobby {
    pub fn new(home: Home, data: Arc<GameData>, wait_seconds: Option<f64>) -> Lobby {
        let wait_seconds = wait_seconds.unwrap_or(data.sharing.lobby_seconds.into());
        Lobby {
            home,
            data,
            wait_seconds,
            waiting: BTreeMap::new(),
            updated_at: 0.0,
            recorded: BTreeSet::new(),
        }
    }

    /// A kind of town of which too few are filling.
    pub fn lacks(&self, towns: &[SharedTown]) -> Option<Kind> {
        let open = on_offer(towns);
        let count = |kind| open.iter().filter(|&&index| towns[index].state().charter.kind == kind).count();
        let mut wanted = Kind::ALL.into_iter().zip(self.data.holdout.rules.offers);
        wanted.find(|&(kind, offers)| count(kind) < offers.into()).map(|(kind, _)| kind)
    }

    /// One who is alive in a town goes back to it.
    pub fn admit(&mut self, towns: &mut [SharedTown], connection: Connection, introduction: Introduction) {
        let key = connection.key();
        let text = key.to_string();
        let lives_in = |town: &&mut SharedTown| {
            town.state().seat_of(&text).is_some_and(|it| town.state()[it].is_alive())
        };
        if let Some(town) = towns.iter_mut().find(lives_in) {
            return town.admit(connection, introduction);
        }
        let profile = self.home.of_player(key).profile();
        if let Some(old) =
            self.waiting.insert(key, Waiting { connection, introduction, profile, offers: None })
        {
            old.connection.refuse(REPLACED);
        }
        self.tell(towns, key, None);
    }

    pub fn poll(&mut self, towns: &mut [SharedTown], now: Moment) {
        for key in self.waiting.keys().copied().collect::<Vec<_>>() {
            if self.hear(towns, key, now).is_err() {
                self.waiting.remove(&key);
            }
        }
        for town in towns.iter_mut().filter(|town| town.phase() == Phase::Gathering) {
            let has_people = town.people().next().is_some();
            town.starts_at = has_people.then(|| town.starts_at.unwrap_or(now.seconds + self.wait_seconds));
            if town.starts_at.is_some_and(|at| at <= now.seconds || town.state().free_seats().is_empty()) {
                let _ = town.start(now);
            }
        }
        if now.seconds >= self.updated_at + UPDATE_INTERVAL {
            self.updated_at = now.seconds;
            for key in self.waiting.keys().copied().collect::<Vec<_>>() {
                self.tell(towns, key, None);
            }
            self.record_stays(towns);
        }
    }

    fn hear(&mut self, towns: &mut [SharedTown], key: PublicKey, now: Moment) -> Result<(), LinkError> {
        while let Some(guest) = self.waiting.get_mut(&key)
            && let Some(message) = guest.connection.receive(now.seconds)?
        {
            let answer = match message {
                ToHost::Join(index) => self.join(towns, key, index.into(), now),
                ToHost::Choose(profession) => {
                    guest.introduction.profession = profession;
                    Ok(())
                }
                ToHost::Look => Ok(()),
                ToHost::Leave => return Err(LinkError::Lost),
                ToHost::Command(..) => Err("You are not in a town yet.".into()),
            };
            self.tell(towns, key, Some(answer));
        }
        Ok(())
    }

    /// A guest, and then the first others who are waiting with the same word.
    fn coalition_of(&self, key: PublicKey) -> Vec<PublicKey> {
        let word = self.waiting.get(&key).and_then(|guest| guest.introduction.coalition.as_ref());
        let others = self.waiting.iter().filter(|&(&other, guest)| {
            other != key && word.is_some() && guest.introduction.coalition.as_ref() == word
        });
        [key].into_iter().chain(others.map(|(&other, _)| other).take(MOST_FRIENDS)).collect()
    }

    /// Whether a guest may ask for a kind of town. Returns whether it is then for chance to choose which.
    fn judge(&self, key: PublicKey, kind: Kind) -> Result<bool, Barred> {
        let members: Vec<&Waiting> = self.coalition_of(key).iter().map(|it| &self.waiting[it]).collect();
        let applicant =
            |guest: &Waiting| Applicant { profession: guest.introduction.profession, ..Applicant::default() };
        for member in &members {
            applicant(member).may_play(&self.data, &member.profile)?;
        }
        let points = members.iter().map(|member| member.profile.soul_points()).max().unwrap_or(0);
        match applicant(members[0]).may_pick_with(&self.data, points, kind) {
            Err(Barred::Resident) if kind == Applicant::sent_with(&self.data, points) => Ok(true),
            verdict => verdict.map(|()| false),
        }
    }

    fn join(
        &mut self,
        towns: &mut [SharedTown],
        key: PublicKey,
        index: usize,
        now: Moment,
    ) -> Result<(), String> {
        let open = on_offer(towns);
        let &asked =
            open.get(index).ok_or(format!("The towns on offer are 0 to {}.", open.len().max(1) - 1))?;
        let kind = towns[asked].state().charter.kind;
        let is_sent = self.judge(key, kind).map_err(|barred| barred.to_string())?;
        let members = self.coalition_of(key);
        let room = |index: usize| towns[index].state().free_seats().len();
        // A resident is sent where they are most needed, which is to the town that is nearest to starting.
        let candidates =
            open.into_iter().filter(|&it| towns[it].state().charter.kind == kind && (is_sent || it == asked));
        let chosen =
            candidates.filter(|&it| room(it) >= members.len()).min_by_key(|&it| (room(it), it != asked));
        let town = &mut towns[chosen.ok_or("That town has no room for all of you.")?];
        town.starts_at.get_or_insert(now.seconds + self.wait_seconds);
        for guest in members.iter().filter_map(|member| self.waiting.remove(member)) {
            town.admit(guest.connection, guest.introduction);
        }
        Ok(())
    }

    /// Sends a guest the offers, if they have changed or there is an answer to give.
    fn tell(&mut self, towns: &[SharedTown], key: PublicKey, answer: Option<Result<(), String>>) {
        if !self.waiting.contains_key(&key) {
            return;
        }
        let offer = |town: &SharedTown| Offer {
            name: town.state().town_name().into(),
            kind: town.state().charter.kind,
            people: town.people().count() as u8,
            barred: self.judge(key, town.state().charter.kind).err().map(|barred| barred.to_string()),
        };
        let offers: Vec<Offer> = on_offer(towns).into_iter().map(|index| offer(&towns[index])).collect();
        let Some(guest) =
            self.waiting.get_mut(&key).filter(|it| it.offers.as_ref() != Some(&offers) || answer.is_some())
        else {
            return;
        };
        guest.offers = Some(offers.clone());
        if guest
            .connection
            .send(&ToGuest::Lobby { offers, soul_points: guest.profile.soul_points(), answer })
            .is_err()
        {
            self.waiting.remove(&key);
        }
    }

    /// Adds each dead person's stay to their profile. To do so again changes nothing.
    pub fn record_stays(&mut self, towns: &[SharedTown]) {
        for town in towns {
            let id = town.session.key();
            for seat in town.people().filter(|&seat| !town.state()[seat].is_alive()) {
                let key = town.state()[seat].tenant.as_ref().and_then(|tenant| tenant.key.parse().ok());
                let Some(key) = key.filter(|_| self.recorded.insert((id.into(), seat))) else { continue };
                let Some(stay) = stay_of(&town.session.view_of(seat), id) else { continue };
                if let Err(error) = self.home.of_player(key).record_stay(id, &stay) {
                    tracing::error!(town = id, %error, "a stay was not recorded");
                }
            }
        }
        self.recorded.retain(|(id, _)| towns.iter().any(|town| town.session.key() == id));
    }
}
