//! One person's link to a host. It comes back by itself when the connection is lost, and sends again what was not
//! answered.

use super::hosting::Hosting;
use super::invite::Invite;
use super::protocol::{self, Hello, Introduction, Offer, RELEASE, ToGuest, ToHost, decode, encode};
use super::server::{HostError, Plan, Server, Settings};
use super::views::Subscriber;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::holdout::{Command, Controller, Event, Profession, Refusal, Seat, SeatSet, SeatView, text};
use crate::net::{Link, LinkError, Network, Relay, SecretKey};
use crate::session::{HoldoutClient, Log, RunningSession, Update, stay_of};
use crate::storage::{Home, NamedPath, Report, Stay, StorageError, Timer};
use std::collections::VecDeque;
use std::sync::Arc;

/// The seconds without an answer after which a connection is taken for dead.
const ANSWER_SECONDS: f64 = 4.0;
/// The same for a hello, which the network gives up on sooner.
const HELLO_SECONDS: f64 = 9.5;
const REDIAL_SECONDS: f64 = 0.5;
/// The most steps that are shown before the host has answered them.
const MOST_FORESEEN: usize = 12;

/// How far a guest has got.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Connecting,
    Lobby {
        offers: Vec<Offer>,
        soul_points: u32,
    },
    Seated,
    /// It will not come back, for this reason.
    Ended(String),
}

/// A message that has not been answered.
struct Pending {
    message: ToHost,
    /// The screen is not to be given its answer: it has had one already, or expects none.
    is_foreseen: bool,
}

pub struct Guest {
    network: Arc<dyn Network>,
    home: Home,
    data: Arc<GameData>,
    key: SecretKey,
    invite: Invite,
    pub introduction: Introduction,
    /// The town, if this is its host.
    pub hosting: Option<Hosting>,
    /// Whether steps are shown before they are answered.
    pub foresees: bool,
    /// Those whose words are not shown.
    pub muted: SeatSet,

    link: Option<Link>,
    /// Whether the host has answered this link's hello.
    is_greeted: bool,
    /// When the link was last heard from or began to be waited on, or when the last one was lost.
    since: f64,
    now: f64,
    stage: Stage,
    id: String,
    subscriber: Subscriber,
    /// As the host last sent it.
    view: Option<SeatView>,
    pub starts_in: Option<u16>,
    pending: VecDeque<Pending>,
    last_number: u64,
    updates: Vec<Update>,
    /// Why a lobby turned down the last thing asked of it.
    pub lobby_refusal: Option<String>,
    /// The bytes of all the messages that have come.
    pub bytes_received: u64,

    log: Log,
    timer: Timer,
    is_stay_recorded: bool,
}

impl Guest {
    /// It dials at its first [`Guest::exchange`].
    pub fn new(
        network: Arc<dyn Network>,
        (home, key): (Home, SecretKey),
        data: Arc<GameData>,
        invite: Invite,
        introduction: Introduction,
    ) -> Guest {
        Guest {
            network,
            home,
            data,
            key,
            invite,
            introduction,
            hosting: None,
            foresees: false,
            muted: SeatSet::default(),
            link: None,
            is_greeted: false,
            since: f64::MIN,
            now: 0.0,
            stage: Stage::Connecting,
            id: String::new(),
            subscriber: Subscriber::default(),
            view: None,
            starts_in: None,
            pending: VecDeque::new(),
            last_number: 0,
            updates: Vec::new(),
            lobby_refusal: None,
            bytes_received: 0,
            log: Log::default(),
            timer: Timer::default(),
            is_stay_recorded: false,
        }
    }

    /// Opens a town, and takes a seat in it.
    pub fn of_own_town(
        network: Arc<dyn Network>,
        home: &Home,
        data: &Arc<GameData>,
        (plan, relay): (Plan, Option<Relay>),
        introduction: Introduction,
    ) -> Result<Guest, HostError> {
        let key = home.player_key()?;
        let server =
            Server::open(&*network, home, data.clone(), plan, Settings { relay, ..Settings::default() })?;
        let guest = Guest::new(network, (home.clone(), key), data.clone(), server.invite(), introduction);
        Ok(Guest { hosting: Some(Hosting::start(server)), ..guest })
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The town's. Empty until the guest has a seat.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn data(&self) -> &Arc<GameData> {
        &self.data
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// As the host last sent it.
    pub fn view(&self) -> Option<&SeatView> {
        self.view.as_ref()
    }

    /// Whether it is still connecting, or has asked for something and had no answer.
    pub fn is_waiting(&self) -> bool {
        let lacks_view = !self.id.is_empty() && self.view.is_none();
        !matches!(self.stage, Stage::Ended(_)) && (!self.is_greeted || lacks_view || !self.pending.is_empty())
    }

    /// Asks for the newest view, which is answered as a command is.
    pub fn look(&mut self) {
        self.ask(ToHost::Look, false);
    }

    pub fn choose(&mut self, profession: Option<Profession>) {
        self.introduction.profession = profession;
        self.ask(ToHost::Choose(profession), true);
    }

    /// At a lobby, by the index of an offer.
    pub fn join(&mut self, index: u8) {
        self.ask(ToHost::Join(index), true);
    }

    /// Gives up the seat, if the town has not started. After that it is kept.
    pub fn leave(self) {
        if let Some(link) = self.link.as_ref().filter(|_| self.is_greeted && self.hosting.is_none()) {
            let _ = link.send(encode(&ToHost::Leave));
        }
    }

    fn ask(&mut self, message: ToHost, is_foreseen: bool) {
        if self.pending.is_empty() && self.is_greeted {
            self.since = self.now;
        }
        let sent = self.link.as_ref().filter(|_| self.is_greeted).map(|link| link.send(encode(&message)));
        self.pending.push_back(Pending { message, is_foreseen });
        if let Some(Err(error)) = sent {
            self.lose_link(error);
        }
    }

    /// Takes in all that has come, and dials if there is no connection. `now` is in seconds since any start.
    pub fn exchange(&mut self, now: f64) {
        // Time in which nobody looked is no sign of a dead connection.
        self.since += (now - std::mem::replace(&mut self.now, now) - 1.0).max(0.0);
        if self.hosting.as_ref().is_some_and(Hosting::has_failed) {
            self.end("the town met a fault of its own, and is saved up to that moment");
        }
        if matches!(self.stage, Stage::Ended(_)) {
            return;
        }
        if self.link.is_none() && now >= self.since + REDIAL_SECONDS {
            self.dial();
        }
        while let Some(link) = &mut self.link {
            match link.receive() {
                Ok(Some(bytes)) => {
                    self.bytes_received += bytes.len() as u64;
                    self.since = now;
                    if decode(&bytes).and_then(|message| self.take(message)).is_none() {
                        self.end("the host sent something that makes no sense");
                    }
                }
                Ok(None) if !self.is_greeted && now > self.since + HELLO_SECONDS => {
                    self.lose_link(LinkError::Unreachable)
                }
                Ok(None) if self.is_greeted && self.is_waiting() && now > self.since + ANSWER_SECONDS => {
                    self.lose_link(LinkError::Lost)
                }
                Ok(None) => break,
                Err(error) => self.lose_link(error),
            }
        }
    }

    fn dial(&mut self) {
        let link = match &self.hosting {
            Some(hosting) => hosting.dial(self.key.public()),
            None => self.network.dial(&self.key, &self.invite.address),
        };
        let hello = Hello {
            release: RELEASE.into(),
            data: protocol::fingerprint(&self.data),
            password: self.invite.password,
            introduction: self.introduction.clone(),
        };
        // A link that has failed already says why when it is read.
        let _ = link.send(encode(&hello));
        self.link = Some(link);
        self.since = self.now;
    }

    /// One who has never got through gives up, since the invite may be wrong.
    fn lose_link(&mut self, error: LinkError) {
        if self.stage == Stage::Connecting {
            return self.end(&error.to_string());
        }
        self.link = None;
        self.is_greeted = false;
        self.since = self.now;
    }

    fn end(&mut self, reason: &str) {
        let reason = reason.chars().filter(|letter| !letter.is_control()).take(300).collect();
        self.stage = Stage::Ended(reason);
        self.link = None;
        self.is_greeted = false;
    }

    /// None if it makes no sense.
    fn take(&mut self, message: ToGuest) -> Option<()> {
        match message {
            ToGuest::Refused(reason) => self.end(&reason),
            ToGuest::Lobby { .. } if self.view.is_some() => self.end("your stay in that town is over"),
            ToGuest::Lobby { offers, soul_points, answer } => {
                self.stage = Stage::Lobby { offers, soul_points };
                if let Some(answer) = answer {
                    self.lobby_refusal = answer.err();
                    self.pending.pop_front()?;
                }
                self.greet();
            }
            ToGuest::Welcome { id } => {
                // This is the answer to a join.
                if self.pending.front().is_some_and(|it| matches!(it.message, ToHost::Join(_))) {
                    self.pending.pop_front();
                }
                self.id = Some(id).filter(|id| is_an_id(id) && (self.id.is_empty() || self.id == *id))?;
                self.subscriber = Subscriber::default();
                self.lobby_refusal = None;
            }
            ToGuest::Update(update) => self.take_update(update)?,
        }
        Some(())
    }

    /// The host is listening, so it is sent all that it has not answered.
    fn greet(&mut self) {
        if std::mem::replace(&mut self.is_greeted, true) {
            return;
        }
        let Some(link) = &self.link else { return };
        if let Err(error) = self.pending.iter().try_for_each(|it| link.send(encode(&it.message))) {
            self.lose_link(error);
        }
    }

    fn take_update(&mut self, update: protocol::Update) -> Option<()> {
        let protocol::Update { own, common, events, answers, starts_in } = update;
        let view = self.subscriber.apply(&self.data, [own, common]).filter(|_| !self.id.is_empty())?;
        if !events.iter().all(|event| view.can_read(event)) || answers.len() > self.pending.len() {
            return None;
        }
        self.forget_removed_viewers(&view);
        if self.view.is_none() {
            self.number_from(view.me.tenant.as_ref()?.last_request);
        }
        self.starts_in = starts_in;
        self.stage = Stage::Seated;
        let answered: Vec<Pending> = self.pending.drain(..answers.len()).collect();
        self.view = Some(view.clone());
        self.show_view();

        let mut failure = None;
        for event in events {
            if event.speaker().is_some_and(|seat| self.muted.contains(seat)) {
                continue;
            }
            if let Some(sentence) = text::sentence(&view, &event) {
                self.say(sentence.tone, sentence.text);
            }
            if let Event::Failed(refusal) = &event {
                failure = Some(refusal.clone());
            }
            self.updates.push(Update::Event(event));
        }
        for (_, answer) in answered.iter().zip(answers).filter(|(asked, _)| !asked.is_foreseen) {
            self.updates.push(Update::Answer(answer.and_then(|()| failure.take().map_or(Ok(()), Err))));
        }
        self.record_stay();
        self.greet();
        Some(())
    }

    /// Commands that were given while joining must follow those of the seat's earlier visits.
    fn number_from(&mut self, last: u64) {
        self.last_number = last;
        for pending in &mut self.pending {
            if let ToHost::Command(number, _) = &mut pending.message {
                self.last_number = self.last_number.saturating_add(1);
                *number = self.last_number;
            }
        }
    }

    /// A viewer who is banned from chat leaves no trace in the log.
    fn forget_removed_viewers(&mut self, new: &SeatView) {
        let Some(old) = self.view.as_ref().filter(|old| old.roll.len() == new.roll.len()) else { return };
        for was in old.roll.iter().filter(|it| it.controller == Controller::Viewer) {
            if old.name(was.seat) != new.name(was.seat) {
                self.log.forget(old.name(was.seat));
            }
        }
    }

    /// The host's view, with the steps that are still on their way taken.
    fn foreseen_view(&self) -> Option<SeatView> {
        let mut view = self.view.clone()?;
        view.hide_words_of(self.muted);
        let done = view.me.tenant.as_ref()?.last_request;
        for pending in self.pending.iter().filter(|it| it.is_foreseen) {
            if let ToHost::Command(number, Command::Step(dir)) = pending.message
                && let Some(to) = view.plain_step(dir).filter(|_| number > done)
            {
                view.foresee_step(to);
            }
        }
        Some(view)
    }

    fn show_view(&mut self) {
        self.updates.extend(self.foreseen_view().map(|view| Update::View(view.into())));
    }

    fn record_stay(&mut self) {
        let Some(stay) = self.own_stay().filter(|_| !self.is_stay_recorded) else { return };
        self.is_stay_recorded = true;
        if let Err(error) = self.home.record_stay(&self.id, &stay) {
            self.say(Tone::Danger, format!("This stay is not in your profile: {error}."));
        }
    }

    /// A game with friends costs no hero days.
    fn own_stay(&self) -> Option<Stay> {
        Some(Stay { hero_days_spent: 0, ..stay_of(self.view.as_ref()?, &self.id)? })
    }

    pub fn set_muted(&mut self, seat: Seat, is_muted: bool) {
        if is_muted {
            self.muted.insert(seat)
        } else {
            self.muted.remove(seat)
        }
        self.show_view();
    }

    #[cfg(test)]
    pub(super) fn subscriber(&self) -> &Subscriber {
        &self.subscriber
    }
}

/// It names a file of the profile.
fn is_an_id(id: &str) -> bool {
    id.strip_prefix("town-")
        .is_some_and(|digits| digits.len() == 10 && digits.bytes().all(|it| it.is_ascii_hexdigit()))
}

impl HoldoutClient for Guest {
    fn send(&mut self, command: Command) {
        if matches!(self.stage, Stage::Ended(_)) {
            return self.updates.push(Update::Answer(Err(Refusal::Over)));
        }
        let may_foresee = self.foresees && self.is_greeted && self.pending.len() < MOST_FORESEEN;
        let is_foreseen = may_foresee
            && matches!(command, Command::Step(dir) if self.foreseen_view().is_some_and(|it| it.plain_step(dir).is_some()));
        self.last_number = self.last_number.saturating_add(1);
        self.ask(ToHost::Command(self.last_number, command), is_foreseen);
        if is_foreseen {
            self.show_view();
            self.updates.push(Update::Answer(Ok(())));
        }
    }

    fn poll(&mut self) -> Vec<Update> {
        std::mem::take(&mut self.updates)
    }

    fn running(&self) -> &dyn RunningSession {
        self
    }

    fn running_mut(&mut self) -> &mut dyn RunningSession {
        self
    }

    fn seed(&self) -> Option<crate::base::Seed> {
        None
    }

    fn paid_stay(&self) -> Option<Stay> {
        self.own_stay()
    }
}

impl RunningSession for Guest {
    fn log(&self) -> &Log {
        &self.log
    }

    fn say(&mut self, tone: Tone, text: String) {
        self.log.add(tone, &text, self.turn());
    }

    /// A line stays on the screen by real time, since the town's clock may jump or stand.
    fn turn(&self) -> u64 {
        (self.now * 3.0) as u64
    }

    fn timer(&self) -> &Timer {
        &self.timer
    }

    fn pass_time(&mut self, seconds: f64) {
        if self.view.as_ref().is_some_and(|view| !view.has_ended()) {
            self.timer.seconds += seconds;
        }
    }

    fn trouble(&self) -> Option<String> {
        if !self.is_greeted && self.view.as_ref().is_none_or(|view| !view.is_over) {
            return Some("The connection is lost. Trying again; your seat is kept for you.".into());
        }
        self.hosting.as_ref()?.with_town_if_free(|town| town.session.trouble())?
    }

    fn is_watched(&self) -> bool {
        false
    }

    fn tick(&mut self) {}

    /// Only the host has anything to save.
    fn save(&mut self) -> Result<(), StorageError> {
        self.hosting.as_ref().and_then(|it| it.with_town(|town| town.session.save())).unwrap_or(Ok(()))
    }

    fn report(&self, report: &Report) -> Option<Result<NamedPath, StorageError>> {
        self.hosting.as_ref()?.with_town(|town| town.session.report(report))?
    }
}
