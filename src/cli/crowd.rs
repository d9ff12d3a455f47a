//! `outmarch crowd`: many guests in one process, to measure a host under load.

use super::Failure;
use crate::base::{Dir, Random, Seed};
use crate::data::GameData;
use crate::holdout::{Command, GoodPlayer};
use crate::net::{Network, SecretKey};
use crate::session::{HoldoutClient, Update};
use crate::storage::Home;
use crate::together::{Guest, Introduction, Invite, Moment, Stage};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

/// The seconds between one guest's commands.
const INTERVAL: f64 = 0.5;
/// Of so many commands, one is what a good player would do next, and the rest are steps.
const COMMANDS_PER_DECISION: usize = 4;
/// So many guests connect at a time.
const MOST_CONNECTING: usize = 8;
const SECONDS_TO_GATHER: f64 = 300.0;
const PAUSE: Duration = Duration::from_micros(500);

struct Member {
    guest: Guest,
    player: GoodPlayer,
    acts_at: f64,
    asked_at: Option<f64>,
}

impl Member {
    fn is_playing(&self) -> bool {
        self.guest.view().is_some_and(|view| view.has_started())
    }

    /// Returns the seconds that an answer took, if one has come.
    fn play(&mut self, random: &mut Random) -> Result<Option<f64>, Failure> {
        self.guest.exchange(Moment::now().seconds);
        let now = Moment::now().seconds;
        let is_answered = self.guest.poll().iter().any(|update| matches!(update, Update::Answer(_)));
        let took = self.asked_at.take_if(|_| is_answered).map(|asked_at| now - asked_at);
        match self.guest.stage() {
            Stage::Ended(reason) => return Err(Failure::Other(reason.clone())),
            Stage::Lobby { .. } if !self.guest.is_waiting() => self.guest.join(0),
            _ => {}
        }
        if self.is_playing() && self.asked_at.is_none() && now >= self.acts_at {
            self.acts_at = (self.acts_at + INTERVAL).max(now + INTERVAL * random.below(100) as f64 / 100.0);
            let view = self.guest.view().filter(|_| random.below(COMMANDS_PER_DECISION) == 0);
            let decision = view.map(|view| self.player.decide(view)).filter(|it| *it != Command::Sleep);
            self.asked_at = Some(Moment::now().seconds);
            self.guest.send(decision.unwrap_or(Command::Step(Dir::ALL[random.below(Dir::ALL.len())])));
        }
        Ok(took)
    }
}

/// Waits until every guest's town has started, and then measures.
pub fn measure(
    network: Arc<dyn Network>,
    data: &Arc<GameData>,
    invite: &Invite,
    guests: u16,
    seconds: f64,
) -> Result<Value, Failure> {
    let folder = tempfile::tempdir()?;
    let home = Home::at(Some(folder.path().into()))?;
    let mut random = Seed(1).stream();
    let mut crowd: Vec<Member> = Vec::new();
    let deadline = Moment::now().seconds + SECONDS_TO_GATHER;
    while crowd.len() < guests.into() || !crowd.iter().all(Member::is_playing) {
        if crowd.len() < guests.into()
            && crowd.iter().filter(|it| it.guest.view().is_none()).count() < MOST_CONNECTING
        {
            let introduction =
                Introduction { name: format!("Guest {}", crowd.len()), ..Introduction::default() };
            let identity = (home.clone(), SecretKey::generate());
            let guest = Guest::new(network.clone(), identity, data.clone(), invite.clone(), introduction);
            crowd.push(Member {
                guest,
                player: GoodPlayer::new(Seed(crowd.len() as u64)),
                acts_at: 0.0,
                asked_at: None,
            });
        }
        if Moment::now().seconds > deadline {
            return Err(Failure::Other(format!(
                "the towns did not start within {SECONDS_TO_GATHER} seconds"
            )));
        }
        play_round(&mut crowd, &mut random)?;
    }
    eprintln!("outmarch: measuring");
    let received = |crowd: &[Member]| crowd.iter().map(|it| it.guest.bytes_received).sum::<u64>();
    let (bytes_before, end) = (received(&crowd), Moment::now().seconds + seconds);
    let mut times = Vec::new();
    while Moment::now().seconds < end {
        times.extend(play_round(&mut crowd, &mut random)?);
    }
    times.sort_by(f64::total_cmp);
    let percentile = |share: f64| times.get((times.len() as f64 * share) as usize).map(|it| it * 1000.0);
    let per_guest_second = f64::from(guests) * seconds;
    Ok(json!({
        "guests": guests, "commands_a_second_each": times.len() as f64 / per_guest_second,
        "answer_ms": percentile(0.5), "answer_p99_ms": percentile(0.99),
        "bytes_a_second_each": (received(&crowd) - bytes_before) as f64 / per_guest_second,
    }))
}

fn play_round(crowd: &mut [Member], random: &mut Random) -> Result<Vec<f64>, Failure> {
    std::thread::sleep(PAUSE);
    crowd.iter_mut().filter_map(|member| member.play(random).transpose()).collect()
}
