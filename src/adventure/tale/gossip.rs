//! What has really happened, as people know of it.

use super::PartingCause;
use crate::adventure::context::Reader;
use crate::base::GridPos;
use crate::campaign::{DAY, Happening, Minute, Relief, What, day_of};
use crate::data::{Role, Subject, filled};
use crate::world::{Landmark, Place};

/// People stop speaking of a thing after this many days.
const DAYS_REMEMBERED: u64 = 12;
/// How much more they speak of what happened in their own place.
const LOCAL_WEIGHT: f32 = 4.0;
/// Caravans come too often to be much spoken of.
const CARAVAN_WEIGHT: f32 = 0.1;
/// The weight of small talk, against 1 for what happened elsewhere today.
const SMALL_TALK_WEIGHT: f32 = 0.15;

/// Something that people speak of.
#[derive(Clone, Debug, PartialEq)]
pub struct Gossip {
    pub subject: Subject,
    pub day: u64,
    pub at: Landmark,
    /// Whom it concerns, if anyone.
    pub name: String,
    /// The campaign's record of it, if it has one.
    pub happening: Option<Happening>,
}

/// The hero's deeds and losses.
fn of_the_hero(cx: Reader) -> Vec<Gossip> {
    let story = &cx.state.story;
    let deeds = story.deeds.iter().filter_map(|&(at, day)| match at {
        Landmark::Mouth(mouth) => {
            let (_, keeper) = cx.data.keeper_of(cx.world.mouth(mouth).dungeon)?;
            Some(Gossip {
                subject: Subject::KeeperSlain,
                day,
                at,
                name: keeper.name.clone(),
                happening: None,
            })
        }
        Landmark::Place(place) => (!cx.state.inhabitants(cx.world.place(place)).is_fallen())
            .then(|| Gossip { subject: Subject::PlaceWon, day, at, name: String::new(), happening: None }),
    });
    let losses = story.comrades.iter().filter_map(|comrade| {
        let parting = comrade.parting.filter(|parting| parting.cause == PartingCause::Died)?;
        Some(Gossip {
            subject: Subject::AllyDied,
            day: parting.day,
            at: parting.at,
            name: comrade.name.clone(),
            happening: None,
        })
    });
    deeds.chain(losses).collect()
}

/// None for what is too small to speak of, or has been overtaken.
fn subject_of(cx: Reader, happening: &Happening) -> Option<Subject> {
    let campaign = &cx.state.campaign;
    let is_afield = happening.party.is_some_and(|id| campaign.party(id).is_some());
    let is_going_on = campaign.siege_of(happening.place).is_some_and(|siege| siege.began == happening.at);
    match happening.what {
        What::Mustered(_) | What::RaidersCamped if is_afield => Some(Subject::WarbandMustered),
        What::SiegeBegan if is_going_on => Some(Subject::SiegeBegan),
        What::SiegeLifted(_) if campaign.holds(happening.place) => None,
        What::SiegeLifted(Relief::CaptainSlain) => Some(Subject::CaptainSlain),
        What::SiegeLifted(_) => Some(Subject::SiegeLifted),
        What::PlaceFell if campaign.holds(happening.place) => Some(Subject::PlaceFell),
        What::Lost(Role::Caravan) => Some(Subject::CaravanLost),
        What::Arrived(Role::Caravan) => Some(Subject::CaravanArrived),
        _ => None,
    }
}

/// What has had time to reach a place. Word of a siege is sent at once.
fn of_the_campaign(cx: Reader, place: &Place) -> Vec<Gossip> {
    let pace = Minute::from(cx.data.campaign.traffic.news_pace);
    let gossip = |happening: &Happening| {
        let subject = subject_of(cx, happening)?;
        let on_the_way = happening.pos.steps_to(place.rect.centre()) as Minute * DAY / pace;
        let is_known = match subject {
            Subject::SiegeBegan => true,
            Subject::CaravanArrived => happening.place == place.id,
            _ => happening.at + on_the_way <= cx.state.clock.minutes(),
        };
        let name = happening.captain.map_or("", |captain| captain.name(cx.data)).into();
        let at = Landmark::Place(happening.place);
        is_known.then_some(Gossip {
            subject,
            day: day_of(happening.at),
            at,
            name,
            happening: Some(*happening),
        })
    };
    cx.state.campaign.chronicle().iter().filter_map(gossip).collect()
}

/// What is still spoken of in a place, newest first.
pub fn known_in(cx: Reader, place: &Place) -> Vec<Gossip> {
    let mut all = of_the_campaign(cx, place);
    all.extend(of_the_hero(cx));
    all.retain(|it| it.day.saturating_add(DAYS_REMEMBERED) >= cx.state.clock.day());
    all.reverse();
    all.sort_by_key(|it| std::cmp::Reverse(it.day));
    all
}

/// The things that can be said on one subject, and how likely it is to come up.
#[derive(Clone)]
struct Topic {
    lines: Vec<String>,
    weight: f32,
}

fn topics(cx: Reader, place: &Place) -> Vec<Topic> {
    let today = cx.state.clock.day();
    let is_fallen = cx.state.inhabitants(place).is_fallen();
    let known = if is_fallen { Vec::new() } else { known_in(cx, place) };
    let lines_on = |subject: Subject, is_here: bool| -> Vec<&String> {
        let sayings = || cx.data.tale.sayings.iter().filter(|saying| saying.about == subject);
        // What has no local words is spoken of here as it is anywhere.
        let is_here = is_here && sayings().any(|saying| saying.here);
        sayings().filter(|saying| saying.here == is_here).flat_map(|saying| &saying.lines).collect()
    };
    let small_talk = if is_fallen { Subject::Ruin } else { Subject::Nothing };
    let mut topics = vec![(lines_on(small_talk, false), None, SMALL_TALK_WEIGHT)];
    for item in &known {
        let is_here = item.at == Landmark::Place(place.id);
        let weight = if item.subject == Subject::CaravanArrived {
            CARAVAN_WEIGHT
        } else if is_here {
            LOCAL_WEIGHT
        } else {
            1.0
        } / (1 + today.saturating_sub(item.day)) as f32;
        topics.push((lines_on(item.subject, is_here), Some(item), weight));
    }
    topics.retain(|(lines, ..)| !lines.is_empty());
    let topics = topics.into_iter().map(|(lines, item, weight)| {
        let (at, name) = item.map_or(("", ""), |it| (cx.world.name_of(it.at), it.name.as_str()));
        let lines = lines.into_iter().map(|line| filled(line, &[("place", at), ("name", name)]));
        Topic { lines: lines.collect(), weight }
    });
    topics.collect()
}

fn pick(cx: Reader, topics: &[Topic], speaker: GridPos) -> Option<String> {
    let today = cx.state.clock.day();
    let mut random = cx.world.spec.seed.part("sayings").at(speaker).at((0, today as i32)).stream();
    let topic = random.pick_weighted(topics.iter().map(|topic| (topic, topic.weight)))?;
    random.pick(&topic.lines).cloned()
}

/// What the person who belongs to a grid of a place has on their mind today.
pub fn saying(cx: Reader, place: &Place, speaker: GridPos) -> Option<String> {
    pick(cx, &topics(cx, place), speaker)
}

/// As [`saying`], but nothing that one of `others` has said, while there is anything else to say.
pub fn saying_after(
    cx: Reader,
    place: &Place,
    others: impl Iterator<Item = GridPos>,
    speaker: GridPos,
) -> Option<String> {
    let all = topics(cx, place);
    let mut unsaid = all.clone();
    for other in others {
        let said = pick(cx, &unsaid, other)?;
        unsaid.retain_mut(|topic| {
            topic.lines.retain(|line| *line != said);
            !topic.lines.is_empty()
        });
        if unsaid.is_empty() {
            unsaid.clone_from(&all);
        }
    }
    pick(cx, &unsaid, speaker)
}
