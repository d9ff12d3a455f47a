//! The hero's story: the passages that they have been told, and what they have done that people speak of.

pub mod epilogue;
pub mod gossip;
pub mod next;

use super::actors::ActorId;
use super::allies::{AllyEvent, Bond};
use super::context::{Context, Reader};
use super::event::{FrontierEvent, Identity, TravelEvent};
use super::news::NewsEvent;
use super::population::uniques::Fate;
use super::{Event, Participant};
use crate::campaign::{Relief, What};
use crate::data::{Id, Kin, Passage, Prompt, Species};
use crate::world::{Landmark, MouthId};
use serde::{Deserialize, Serialize};

/// The earliest to leave are forgotten beyond this many.
const MOST_COMRADES: usize = 24;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Story {
    /// False in a game from before there was a tale, until its next command.
    pub has_begun: bool,
    /// The ids of the passages, in the order of their telling.
    pub told: Vec<String>,
    /// Each keeper killed and place won, with its day.
    pub deeds: Vec<(Landmark, u64)>,
    pub comrades: Vec<Comrade>,
}

/// A hireling or a freed captive who is, or once was, with the hero.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comrade {
    pub actor: ActorId,
    pub name: String,
    pub parting: Option<Parting>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parting {
    pub cause: PartingCause,
    pub day: u64,
    /// The dungeon that it was in, or the nearest place.
    pub at: Landmark,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PartingCause {
    Died,
    Unpaid,
    Dismissed,
    LeftBehind,
}

/// A passage as the hero is told it.
#[derive(Clone, Debug, PartialEq)]
pub struct Telling {
    pub passage: Id<Passage>,
    pub hero: String,
}

impl Story {
    /// Every place and mouth that it names.
    pub fn landmarks(&self) -> impl Iterator<Item = Landmark> {
        let partings = self.comrades.iter().filter_map(|comrade| Some(comrade.parting?.at));
        self.deeds.iter().map(|&(landmark, _)| landmark).chain(partings)
    }
}

/// The passages that have been told, in that order.
pub fn told(cx: Reader<'_>) -> impl Iterator<Item = Telling> {
    let passages = cx.state.story.told.iter().filter_map(|id| cx.data.passages.find(id));
    passages.map(move |passage| Telling { passage, hero: cx.state.hero.name.clone() })
}

/// The latest act of which anything has been told.
pub fn act(cx: Reader) -> u8 {
    told(cx).map(|telling| cx.data.passages[telling.passage].act).max().unwrap_or(1)
}

/// None once it is dead.
pub fn living_keeper(cx: Reader, mouth: MouthId) -> Option<Id<Species>> {
    let (id, keeper) = cx.data.keeper_of(cx.world.mouth(mouth).dungeon)?;
    (!mouth.is_cave() && cx.state.uniques.get(&keeper.id) != Some(&Fate::Slain)).then_some(id)
}

/// A new hero is told the opening passages.
pub fn begin(cx: &mut Context) {
    cx.state.story.has_begun = true;
    tell_all(cx, |prompt| *prompt == Prompt::Start);
}

/// Takes the story on by what a command has brought about.
pub fn follow(cx: &mut Context) {
    if !std::mem::replace(&mut cx.state.story.has_begun, true) {
        tell_all(cx, |prompt| *prompt == Prompt::Joining);
    }
    for index in 0..cx.events.len() {
        match cx.events[index] {
            Event::Travel(TravelEvent::EnteredFloor(floor)) => {
                let dungeon = cx.world.mouth(floor.mouth).dungeon;
                let is_kept = living_keeper(cx.read(), floor.mouth).is_some();
                tell_all(cx, |prompt| match prompt {
                    Prompt::Enters(entered) => is_kept && entered.id() == dungeon,
                    Prompt::Depth(depth) => floor.depth >= *depth && !floor.mouth.is_cave(),
                    _ => false,
                });
            }
            Event::Travel(TravelEvent::KeeperDied(mouth)) => {
                let dungeon = cx.world.mouth(mouth).dungeon;
                record_deed(cx, Landmark::Mouth(mouth));
                tell_all(cx, |prompt| matches!(prompt, Prompt::Slays(kept) if kept.id() == dungeon));
            }
            Event::Frontier(FrontierEvent::WonBack(place)) => {
                record_deed(cx, Landmark::Place(place));
                tell_one(cx, &Prompt::PlaceWon);
            }
            Event::News(NewsEvent::Heard(happening, _)) => match happening.what {
                What::PlaceFell => tell_one(cx, &Prompt::PlaceLost),
                What::SiegeLifted(Relief::CaptainSlain) => tell_one(cx, &Prompt::Captain),
                _ => {}
            },
            Event::Died { victim, .. } => match victim.identity {
                Identity::Creature { is_captain: true, .. } => tell_one(cx, &Prompt::Captain),
                Identity::Chief { species, .. } if has_last_words(&cx.data.species[species]) => {
                    tell_one(cx, &Prompt::Captain)
                }
                _ => record_parting(cx, victim.id, PartingCause::Died),
            },
            Event::Ally(ally, AllyEvent::Joined(Bond::Hired { .. } | Bond::Freed)) => {
                record_joining(cx, ally)
            }
            Event::Ally(ally, AllyEvent::LeftUnpaid(_)) => record_parting(cx, ally.id, PartingCause::Unpaid),
            Event::Ally(ally, AllyEvent::Dismissed) => record_parting(cx, ally.id, PartingCause::Dismissed),
            _ => {}
        }
    }
    let is_missing = |it: &&Comrade| it.parting.is_none() && cx.state.actors.get(it.actor).is_none();
    if let Some(missing) = cx.state.story.comrades.iter().find(is_missing) {
        record_parting(cx, missing.actor, PartingCause::LeftBehind);
    }
}

fn has_last_words(chief: &Species) -> bool {
    !matches!(chief.kin, Kin::Beast | Kin::Vermin | Kin::Plant | Kin::Ooze)
}

/// Those of a prompt that have yet to be told.
fn untold(cx: Reader, is_due: impl Fn(&Prompt) -> bool) -> Vec<Id<Passage>> {
    let is_wanted = |passage: &Passage| is_due(&passage.when) && !cx.state.story.told.contains(&passage.id);
    cx.data.passages.iter().filter(|(_, passage)| is_wanted(passage)).map(|(id, _)| id).collect()
}

fn tell(cx: &mut Context, passage: Id<Passage>) {
    cx.state.story.told.push(cx.data.passages[passage].id.clone());
    cx.emit(Event::Told(Telling { passage, hero: cx.state.hero.name.clone() }));
}

fn tell_all(cx: &mut Context, is_due: impl Fn(&Prompt) -> bool) {
    for passage in untold(cx.read(), is_due) {
        tell(cx, passage);
    }
}

/// The first of a prompt's passages whose act has begun.
fn tell_one(cx: &mut Context, prompt: &Prompt) {
    let is_told_now =
        |event: &Event| matches!(event, Event::Told(it) if cx.data.passages[it.passage].when == *prompt);
    if cx.events.iter().any(is_told_now) {
        return;
    }
    let act = act(cx.read());
    let due = untold(cx.read(), |it| it == prompt);
    if let Some(passage) = due.into_iter().find(|&id| cx.data.passages[id].act <= act) {
        tell(cx, passage);
    }
}

fn record_deed(cx: &mut Context, landmark: Landmark) {
    let day = cx.state.clock.day();
    cx.state.story.deeds.retain(|&(done, _)| done != landmark);
    cx.state.story.deeds.push((landmark, day));
}

fn record_joining(cx: &mut Context, ally: Participant) {
    let name = cx.read().narrator().the(ally);
    let comrades = &mut cx.state.story.comrades;
    // One who is hired again under the same name is taken to have come back.
    comrades.retain(|it| it.name != name || it.parting.is_none_or(|it| it.cause == PartingCause::Died));
    if comrades.len() >= MOST_COMRADES
        && let Some(earliest) = comrades.iter().position(|it| it.parting.is_some())
    {
        comrades.remove(earliest);
    }
    comrades.push(Comrade { actor: ally.id, name, parting: None });
}

fn record_parting(cx: &mut Context, actor: ActorId, cause: PartingCause) {
    let is_them = |it: &Comrade| it.actor == actor && it.parting.is_none();
    let Some(index) = cx.state.story.comrades.iter().position(is_them) else { return };
    let at = match cx.state.floor().filter(|floor| !floor.mouth.is_cave()) {
        Some(floor) => Landmark::Mouth(floor.mouth),
        None => {
            let here = cx.state.surface_pos();
            let nearest = cx.world.places.iter().min_by_key(|place| place.rect.centre().steps_to(here));
            Landmark::Place(nearest.unwrap_or(cx.world.home()).id)
        }
    };
    cx.state.story.comrades[index].parting = Some(Parting { cause, day: cx.state.clock.day(), at });
}
