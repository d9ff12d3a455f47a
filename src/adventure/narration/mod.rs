//! Puts events into words. The rules write no sentence: each comes from here.

mod allies;
mod combat;
mod death;
pub mod dialog;
mod dungeon;
mod forecast;
mod ground;
mod hero;
mod items;
mod jobs;
mod keepsakes;
pub mod news;
mod outdoors;
pub mod parties;
mod places;
pub mod rilmani;
pub mod set_pieces;
mod tale;
mod town;
pub mod troubles;
pub mod winning;

use super::event::{Identity, NamedItem, Participant};
use super::items::Looks;
use super::{Dream, Event, Names};
use crate::campaign::Captain;
use crate::data::words::{Tone, capitalised, with_article};
use crate::data::{GameData, Species};
use crate::world::World;

/// A line of the log, and how it is to be taken.
type Line = (Tone, String);

/// What the interface is given: events to animate, each followed by its line of the log if it has one.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Event(Box<Event>),
    Line(Tone, String),
}

/// Needs only what never changes in a game, so an event reads the same whenever it is told.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    data: &'a GameData,
    world: &'a World,
    looks: &'a Looks,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(world: &'a World, looks: &'a Looks) -> Self {
        Self { data: &world.data, world, looks }
    }

    pub fn narrate(self, events: Vec<Event>) -> Vec<Message> {
        let mut messages = Vec::new();
        for event in events {
            let line = self.tell(&event);
            messages.push(Message::Event(event.into()));
            messages.extend(line.map(|(tone, text)| Message::Line(tone, text)));
        }
        messages
    }

    /// An event's line in the log. Those that are only shown have none.
    fn tell(self, event: &Event) -> Option<Line> {
        let (tone, text) = match event {
            _ if parties::is_battle_noise(event) => return None,
            Event::Moved { .. }
            | Event::Swung { .. }
            | Event::Flew { .. }
            | Event::Blast { .. }
            | Event::Sparkle(_)
            | Event::Healed { .. }
            | Event::Carried
            | Event::Arrived
            | Event::Slept(None) => return None,
            Event::Missed { attacker, defender, source } => combat::miss(self, *attacker, *defender, source),
            Event::Touched { attacker, defender, verb } => {
                combat::blow(self, *attacker, *defender, verb, None)
            }
            Event::Damaged(hit) => combat::damage(self, hit)?,
            Event::Died { victim, killer } => combat::death(self, *victim, *killer),
            Event::StatusBegan { actor, status } => combat::status_began(self, *actor, *status),
            Event::StatusResisted { actor, status } => combat::status_resisted(self, *actor, *status)?,
            Event::StatusEnded { actor, status } => combat::status_ended(self, *actor, *status),
            Event::TrapSprung { victim, trap } => combat::trap(self, *victim, *trap),
            Event::Reacted { actor, text, tone } if actor.is_hero() => (*tone, text.clone()),
            Event::Reacted { actor, text, tone } => (*tone, format!("{} {text}.", self.the(*actor))),
            Event::Creature(creature, event) => combat::creature(self, *creature, event)?,
            Event::Ally(ally, event) => allies::tell(self, *ally, *event),
            Event::Levelled(level) => (Tone::Good, format!("You reach level {level}!")),
            Event::Addressed(speaker) => (Tone::Plain, format!("You speak with {}.", self.the(*speaker))),
            Event::Pinned(pin) => (Tone::Notable, format!("You put a pin in your map: {}.", pin.label)),
            Event::Told(telling) => (Tone::Tale, self.passage(telling)),
            Event::Ground(event) => ground::tell(self, event)?,
            Event::Hero(event) => hero::tell(self, event),
            Event::Item(event) => items::tell(self, event),
            Event::Travel(event) => places::travel(self, event)?,
            Event::Outdoor(event) => outdoors::tell(self, event),
            Event::Winning(event) => winning::tell(self, event),
            Event::Rilmani(event) => rilmani::tell(self, event),
            Event::LawRose(landmark) => places::law_rose(self, *landmark),
            Event::Frontier(event) => places::frontier(self, event),
            Event::Dungeon(event) => dungeon::tell(self, event)?,
            Event::SetPiece(event) => set_pieces::tell(self, event)?,
            Event::Party(event) => parties::tell(self, event),
            Event::News(event) => news::tell(self, event),
            Event::Town(event) => town::tell(self, event),
            Event::Slept(Some(dream @ Dream::True { .. })) => (Tone::Notable, self.dream(dream)),
            Event::Slept(Some(dream @ Dream::Dark { .. })) => (Tone::Danger, self.dream(dream)),
        };
        Some((tone, capitalised(&text)))
    }

    pub fn dream(self, dream: &Dream) -> String {
        town::dream(self, dream)
    }

    /// "you", "the wolf", a unique's own name, or "something".
    pub(super) fn the(self, participant: Participant) -> String {
        match participant.identity {
            Identity::Hero => "you".into(),
            Identity::Companion { species, name } => {
                self.looks.called(self.data.allies.name(&self.data.species[species], name)).into()
            }
            Identity::Chief { title, .. } => self.looks.called(&title.words(self.data)).into(),
            Identity::Member { captain: Some(captain), .. } => self.captain(captain).into(),
            Identity::Member { species, captain: None } => format!("the {}", self.data.species[species].name),
            Identity::Unseen => "something".into(),
            Identity::Creature { species, is_captain } => {
                let species = &self.data.species[species];
                format!("{}{}", if species.unique { "" } else { "the " }, species.title(is_captain))
            }
        }
    }

    pub fn captain(self, captain: Captain) -> &'a str {
        self.looks.called(captain.name(self.data))
    }

    fn names(self, is_known: bool) -> Names<'a> {
        Names::knowing(self.data, self.looks, is_known)
    }

    /// An item as in a sentence.
    fn item(self, named: &NamedItem) -> String {
        self.names(named.is_known).in_sentence(&named.item)
    }
}

impl Species {
    /// "a wolf", or a unique's own name.
    pub fn a(&self) -> String {
        if self.unique { self.name.clone() } else { with_article(&self.name) }
    }

    /// Its name with no article, and with any rank.
    pub fn title(&self, is_captain: bool) -> String {
        format!("{}{}", self.name, if is_captain { " captain" } else { "" })
    }
}
