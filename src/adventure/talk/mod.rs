//! Conversations: a few lines from someone, and replies that may have a price.
//!
//! A conversation lasts only until the next command that is not a reply, so it never blocks one. What is said is
//! worked out from the state. A new kind of speaker is a variant of [`Topic`] and of [`Reply`], and a file beside this.

mod elder;
mod rilmani;
mod stray;
mod townsfolk;
mod travellers;

pub use elder::ElderReply;
pub use rilmani::RilmaniReply;
pub use travellers::Proposal;

use super::actors::{Actor, ActorId, Mood};
use super::clock::Ticks;
use super::context::{Context, Reader};
use super::town::board::twists;
use super::town::rumours;
use super::town::townsfolk::calling_of;
use super::winning::works;
use super::{Event, Item, Refusal, Tone};
use crate::base::GridPos;
use crate::campaign::PartyId;
use crate::world::{PlaceId, SettlementId};
use serde::{Deserialize, Serialize};

/// What a speaker has to talk about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Party(PartyId),
    Townsfolk,
    Stray,
    Elder(PlaceId),
    Rilmani(SettlementId),
}

/// What choosing an option does.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// Only turns to another page of the conversation.
    Turn(Page),
    Party(PartyId, Proposal),
    Townsfolk(townsfolk::Answer),
    Stray(stray::Verdict),
    Elder(PlaceId, ElderReply),
    Rilmani(RilmaniReply),
}

/// A part of a conversation. Each topic numbers its own, and opens at 0.
pub type Page = u8;

/// The conversation that the hero last had.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conversation {
    speaker: ActorId,
    page: Page,
    /// It is open only while this many commands have been carried out.
    command: u64,
}

/// What a speaker says, and what the hero can answer.
#[derive(Default)]
pub struct Speech {
    /// Who is speaking.
    pub title: String,
    pub lines: Vec<String>,
    pub options: Vec<TalkOption>,
}

/// One thing that the hero can answer.
pub struct TalkOption {
    pub label: String,
    /// It is taken from the hero before the reply is carried out.
    pub price: Option<u32>,
    /// What comes of it, in a sentence or two.
    pub note: String,
    /// In place of a note, all that it costs and does.
    pub stakes: Vec<(Tone, String)>,
    /// A thing that it concerns, which is shown as a card.
    pub item: Option<Item>,
    /// Why it cannot be chosen now.
    pub refusal: Option<Refusal>,
    pub reply: Reply,
}

impl TalkOption {
    pub fn free(label: impl Into<String>, reply: Reply) -> TalkOption {
        TalkOption {
            label: label.into(),
            price: None,
            note: String::new(),
            stakes: Vec::new(),
            item: None,
            refusal: None,
            reply,
        }
    }

    pub fn priced(cx: Reader, label: impl Into<String>, price: u32, reply: Reply) -> TalkOption {
        let gold = cx.state.hero.gold;
        let refusal = (price > gold).then_some(Refusal::TooDear { price, gold });
        TalkOption { price: Some(price), refusal, ..TalkOption::free(label, reply) }
    }

    pub fn noted(self, note: impl Into<String>) -> TalkOption {
        TalkOption { note: note.into(), ..self }
    }

    /// Adds a reason to refuse it, unless it has one.
    pub fn refused_if(self, is_refused: bool, refusal: Refusal) -> TalkOption {
        TalkOption { refusal: self.refusal.or(is_refused.then_some(refusal)), ..self }
    }
}

/// What follows a reply.
pub enum Sequel {
    /// The conversation goes on, and no time passes.
    Page(Page),
    /// It is over, and took so long.
    End(Ticks),
}

/// None for one who has at most a passing remark.
pub fn topic_of(cx: Reader, actor: &Actor) -> Option<Topic> {
    if actor.mood == Mood::Asleep || actor.is_hostile(cx.data) {
        return None;
    }
    if let Some(party) = travellers::party_of(cx, actor) {
        return Some(Topic::Party(party));
    }
    if calling_of(cx.data, actor).is_some() {
        return Some(Topic::Townsfolk);
    }
    if twists::plea_of(cx, actor).is_some() {
        return Some(Topic::Stray);
    }
    if let Some(place) = works::spoken_for(cx, actor) {
        return Some(Topic::Elder(place.id));
    }
    super::rilmani::dealt_for(cx, actor).map(|settlement| Topic::Rilmani(settlement.id))
}

/// Whatever happens as a conversation opens, such as news being passed on.
fn greet(cx: &mut Context, topic: Topic) {
    match topic {
        Topic::Party(party) => travellers::greet(cx, party),
        Topic::Townsfolk => _ = super::news::hear(cx, super::news::Source::Hearsay),
        Topic::Stray | Topic::Elder(_) => {}
        Topic::Rilmani(settlement) => rilmani::greet(cx, settlement),
    }
}

fn speech(cx: Reader, speaker: &Actor, topic: Topic, page: Page) -> Speech {
    match topic {
        Topic::Party(party) => travellers::speech(cx, party, page),
        Topic::Elder(place) => elder::speech(cx, place),
        Topic::Rilmani(settlement) => rilmani::speech(cx, speaker, settlement),
        Topic::Townsfolk => townsfolk::speech(cx, speaker, page),
        Topic::Stray => stray::speech(cx, speaker),
    }
}

/// The reply has been allowed, and paid for.
fn carry_out(cx: &mut Context, speaker: ActorId, reply: Reply) -> Sequel {
    match reply {
        Reply::Turn(page) => Sequel::Page(page),
        Reply::Party(party, proposal) => travellers::carry_out(cx, party, proposal),
        Reply::Townsfolk(answer) => townsfolk::carry_out(cx, answer),
        Reply::Stray(verdict) => stray::carry_out(cx, speaker, verdict),
        Reply::Elder(place, reply) => elder::carry_out(cx, place, reply),
        Reply::Rilmani(reply) => rilmani::carry_out(cx, speaker, reply),
    }
}

/// The hero speaks to the creature on a grid in sight.
pub fn begin(cx: &mut Context, to: GridPos) -> Result<Ticks, Refusal> {
    let actor = cx.state.actors.creature_at(to).filter(|actor| cx.map.shows(actor)).ok_or(Refusal::Nobody)?;
    let speaker = actor.id;
    let Some(topic) = topic_of(cx.read(), actor) else { return rumours::talk(cx, to) };
    cx.state.visiting = None;
    cx.emit(Event::Addressed(cx.participant(speaker)));
    greet(cx, topic);
    turn_to(cx, speaker, 0);
    Ok(Ticks::NONE)
}

fn turn_to(cx: &mut Context, speaker: ActorId, page: Page) {
    cx.state.conversation = Some(Conversation { speaker, page, command: cx.state.commands + 1 });
}

/// Who is speaking in the open conversation, on what, and at which page.
fn current(cx: Reader<'_>) -> Option<(&Actor, Topic, Page)> {
    let conversation = cx.state.conversation.filter(|it| it.command == cx.state.commands)?;
    let speaker = cx.state.actors.get(conversation.speaker).filter(|_| cx.state.ending.is_none())?;
    Some((speaker, topic_of(cx, speaker)?, conversation.page))
}

pub fn is_open(cx: Reader) -> bool {
    current(cx).is_some()
}

/// The open conversation's speaker, and what they say.
pub fn open(cx: Reader<'_>) -> Option<(&Actor, Speech)> {
    let (speaker, topic, page) = current(cx)?;
    Some((speaker, speech(cx, speaker, topic, page)))
}

/// The hero gives one of the open conversation's replies.
pub fn choose(cx: &mut Context, index: usize) -> Result<Ticks, Refusal> {
    let (speaker, speech) = open(cx.read()).ok_or(Refusal::Nobody)?;
    let speaker = speaker.id;
    let option = speech.options.into_iter().nth(index).ok_or(Refusal::NoSuchOption(index))?;
    if let Some(refusal) = option.refusal {
        return Err(refusal);
    }
    let price = option.price.unwrap_or(0);
    let gold = cx.state.hero.gold;
    cx.state.hero.gold = gold.checked_sub(price).ok_or(Refusal::TooDear { price, gold })?;
    match carry_out(cx, speaker, option.reply) {
        Sequel::Page(page) => {
            turn_to(cx, speaker, page);
            Ok(Ticks::NONE)
        }
        Sequel::End(ticks) => Ok(ticks),
    }
}
