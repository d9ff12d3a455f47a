//! The morning's article and the graves, written from what really happened.

use super::{mark, supply_name, the_site, wish};
use crate::base::{Fingerprint, hash_at};
use crate::data::words::{capitalised, listed, with_article_or_some};
use crate::data::{Topic, filled};
use crate::holdout::affairs::{Ballot, Grave, Story};
use crate::holdout::{Battle, DeathCause, LastWords, Night, Seat, SeatView, Side, WatchOrder};
use std::collections::BTreeMap;

/// A margin below this share of the attack is a narrow one.
const NARROW: f32 = 0.08;
/// The fewest deaths in a night that are a massacre.
const MASSACRE: usize = 6;
/// The most of the dead who get a sentence each.
const MOST_OBITUARIES: usize = 2;
/// The most of the other dead who are named.
const MOST_NAMED: usize = 8;
/// How many of the day's other stories there is room for.
const MOST_OTHER_STORIES: usize = 3;
// By the town's morale.
const LOW_SPIRITS_BELOW: u8 = 35;
const HIGH_SPIRITS_FROM: u8 = 65;

pub struct Article {
    pub headline: String,
    pub paragraphs: Vec<String>,
}

/// One story: the id of its angle, and what fills its blanks.
struct Item {
    angle: &'static str,
    seats: [Option<Seat>; 2],
    what: String,
    side: Side,
}

impl Item {
    fn new(angle: &'static str, who: Option<Seat>, what: impl ToString) -> Item {
        Item { angle, seats: [who, None], what: what.to_string(), side: Side::default() }
    }

    fn on(self, side: Side) -> Item {
        Item { side, ..self }
    }

    /// Each day takes the next of an angle's ways of telling it, from a first that depends on the town.
    fn told(&self, view: &SeatView, day: u16, as_headline: bool) -> Option<String> {
        let angle = view.data.holdout.gazette.get(self.angle)?;
        let ways = if as_headline { &angle.headlines } else { &angle.lines };
        let first = Fingerprint::of(&format!("{} {}", view.town.name, self.angle)) >> 32;
        let way = ways.get((first + u64::from(day)) as usize % ways.len().max(1))?;
        let [who, other] = self.seats.map(|seat| seat.map_or("", |seat| view.name(seat)));
        let side = self.side.dir().name();
        let blanks =
            [("who", who), ("other", other), ("what", &self.what), ("side", side), ("town", &view.town.name)];
        Some(capitalised(&filled(way, &blanks)))
    }
}

fn the_attack(view: &SeatView, night: &Night, battle: Option<&Battle>) -> Item {
    let waves = battle.iter().flat_map(|battle| &battle.waves);
    let side = waves
        .max_by_key(|wave| (wave.broke_in, wave.approach.zombies))
        .map_or(Side::default(), |it| it.approach.side);
    let item = match night.defence.checked_sub(night.attack) {
        _ if view.town.fell_on == Some(night.day) => {
            Item::new("fall", view.town.affairs.graves.last().map(|grave| grave.seat), "")
        }
        _ if night.gate_was_open => Item::new("gate_open", None, ""),
        None => Item::new("breach", None, night.attack - night.defence),
        Some(spare) if spare > 0 && (spare as f32) < NARROW * night.attack as f32 => {
            Item::new("narrow", None, spare)
        }
        Some(_) => Item::new("held", None, night.attack),
    };
    item.on(side)
}

/// Its hero, and whoever was hurt and lived.
fn the_watch(view: &SeatView, night: &Night, battle: &Battle) -> Vec<Item> {
    let is_alive = |seat: &Seat| view.neighbour(*seat).is_alive();
    let stands = || battle.waves.iter().flat_map(|wave| &wave.watchers);
    let mut kills = BTreeMap::<Seat, (u32, Side)>::new();
    for stand in stands().filter(|it| it.order != WatchOrder::Mend && it.amount > 0) {
        let (total, side) = kills.entry(stand.seat).or_default();
        (*total, *side) = (*total + stand.amount, stand.post);
    }
    let best = kills.into_iter().filter(|(_, (total, _))| *total > 1).max_by_key(|(_, (total, _))| *total);
    let hero = best.map(|(seat, (total, side))| Item::new("hero", Some(seat), total).on(side));
    let seized = stands()
        .filter(|it| it.was_seized)
        .map(|it| it.seat)
        .find(is_alive)
        .map(|seat| Item::new("seized", Some(seat), ""));
    let climbed = battle.waves.iter().find_map(|wave| {
        let seat =
            wave.climbers.map(|it| it.seat).filter(|seat| is_alive(seat) && view.neighbour(*seat).is_hurt)?;
        Some(Item::new("climbers", Some(seat), "").on(wave.approach.side))
    });
    let besieged = night.break_ins.iter().find(|it| is_alive(&it.seat) && it.zombies > 1);
    let besieged = besieged.map(|it| Item::new("besieged", Some(it.seat), it.zombies));
    [climbed, hero, seized.or(besieged)].into_iter().flatten().collect()
}

fn obituary(seat: Seat, killer: DeathCause) -> Item {
    let angle = match killer {
        DeathCause::EatenByGhoul => "died_eaten",
        DeathCause::GhoulHunger => "died_hunger",
        DeathCause::NightOutside => "died_outside",
        DeathCause::ExposedAsGhoul => "died_exposed",
        DeathCause::Infection => "died_infection",
        DeathCause::Watch => "died_watch",
        DeathCause::Gallows => "died_gallows",
        DeathCause::Horde => "died_horde",
        DeathCause::Thirst => "died_thirst",
        DeathCause::Misadventure => "died_mishap",
        DeathCause::Poison => "died_poison",
        DeathCause::Withdrawal => "died_withdrawal",
    };
    Item::new(angle, Some(seat), "")
}

/// People come first, and no two sentences are of one cause.
fn the_dead(view: &SeatView, day: u16) -> (usize, Vec<Item>) {
    let mut dead: Vec<_> = view
        .roll
        .iter()
        .filter_map(|it| Some((it, it.death.filter(|death| death.day == day)?.cause)))
        .collect();
    dead.sort_by_key(|(it, killer)| (!it.controller.is_for_person(), *killer == DeathCause::Horde));
    let (mut items, mut others) = (Vec::<Item>::new(), Vec::new());
    for (citizen, killer) in &dead {
        let is_voted_on = |it: &Ballot| it.day == day && [it.who, it.other].contains(&citizen.seat);
        let item = if *killer == DeathCause::Misadventure && view.town.affairs.ballots.iter().any(is_voted_on)
        {
            Item::new("died_by_vote", Some(citizen.seat), "")
        } else {
            obituary(citizen.seat, *killer)
        };
        if items.len() < MOST_OBITUARIES && items.iter().all(|it| it.angle != item.angle) {
            items.push(item);
        } else {
            others.push(view.name(citizen.seat).to_string());
        }
    }
    if others.len() > MOST_NAMED {
        let unnamed = others.split_off(MOST_NAMED);
        others.push(format!("{} more", unnamed.len()));
    }
    items.extend((!others.is_empty()).then(|| Item::new("also_dead", None, listed(others))));
    let mourner = dead.iter().find_map(|(it, _)| {
        Some([Some(it.friend.filter(|&seat| view.neighbour(seat).is_alive())?), Some(it.seat)])
    });
    items.extend(mourner.map(|seats| Item { seats, ..Item::new("grief", None, "") }));
    (dead.len(), items)
}

/// The rarest stories first, with those of a person before the rest, and one of each kind.
fn other_stories(view: &SeatView, night: &Night) -> Vec<Item> {
    let is_news = |(day, story): &(u16, Story)| {
        *day == night.day && !matches!(story, Story::Shunned { who } if !view.neighbour(*who).is_alive())
    };
    let told = view.town.affairs.stories.iter().filter(|it| is_news(it)).map(|(_, story)| {
        let (rank, angle, what) = match story {
            Story::Clue(found) => (0, "clue", mark(view, *found)),
            Story::Shunned { .. } => (1, "shunned", String::new()),
            Story::Camped { .. } => (2, "camped", String::new()),
            Story::Denounced { .. } => (3, "denounced", String::new()),
            Story::Wish { wish: granted, .. } => (4, "wish", wish(view, granted)),
            Story::Find { supply, .. } => (5, "find", with_article_or_some(supply_name(view, supply))),
            Story::Built { site: id, .. } => (6, "built", the_site(view, id)),
            Story::Rescue { .. } => (7, "rescue", String::new()),
            Story::Upgraded { site: id } => (8, "upgraded", the_site(view, id)),
        };
        let is_of_person =
            story.seats().into_iter().flatten().any(|seat| view.neighbour(seat).controller.is_for_person());
        ((rank > 0 && !is_of_person, rank), Item { seats: story.seats(), ..Item::new(angle, None, what) })
    });
    let mut ranked: Vec<_> = told.collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut items = Vec::<Item>::new();
    for (_, item) in ranked {
        if items.len() < MOST_OTHER_STORIES && items.iter().all(|it| it.angle != item.angle) {
            items.push(item);
        }
    }
    items.extend((night.rain > 1).then(|| Item::new("rain", None, night.rain)));
    items
}

/// Of the last night and the day before it. None before the first.
pub fn article(view: &SeatView) -> Option<Article> {
    let night = view.nights.last()?;
    let affairs = &view.town.affairs;
    let battle = affairs.battle.as_ref().filter(|battle| battle.day == night.day);
    let attack = the_attack(view, night, battle);
    let watch = battle.map_or(Vec::new(), |battle| the_watch(view, night, battle));
    let (deaths, dead) = the_dead(view, night.day);
    let is_standing = view.town.fell_on.is_none();
    let mut rest = if is_standing { other_stories(view, night) } else { Vec::new() };
    let spirits = match affairs.morale {
        _ if view.town.well == 0 => "dry",
        morale if morale < LOW_SPIRITS_BELOW => "spirits_low",
        morale if morale < HIGH_SPIRITS_FROM => "spirits_middling",
        _ => "spirits_high",
    };
    let is_tactless = (deaths > 0 && spirits == "spirits_high")
        || (deaths > MOST_OBITUARIES && spirits == "spirits_middling");
    rest.extend((is_standing && !is_tactless).then(|| Item::new(spirits, None, "")));

    let massacre = (deaths >= MASSACRE && is_standing).then(|| Item::new("massacre", None, deaths));
    let is_quiet = attack.angle == "held";
    let leads = massacre
        .iter()
        .chain((!is_quiet).then_some(&attack))
        .chain(&dead)
        .chain(&watch)
        .chain(&rest)
        .chain([&attack]);
    let headline = leads.filter_map(|item| item.told(view, night.day, true)).next();
    let paragraph = |items: &mut dyn Iterator<Item = &Item>| {
        items.filter_map(|item| item.told(view, night.day, false)).collect::<Vec<_>>().join(" ")
    };
    let facts = format!("{} came in the night, against a defence of {}.", night.attack, night.defence);
    let mut paragraphs = vec![
        paragraph(&mut [&attack].into_iter().chain(&watch)),
        paragraph(&mut dead.iter()),
        paragraph(&mut rest.iter()),
    ];
    paragraphs.retain(|it| !it.is_empty());
    Some(Article { headline: headline.unwrap_or(facts), paragraphs })
}

/// A name with the title on its grave, if it has one.
pub fn titled(view: &SeatView, seat: Seat) -> String {
    let grave = view.town.affairs.grave_of(seat);
    let distinction = grave.and_then(|grave| view.data.holdout.distinctions.get(grave.distinction.as_ref()?));
    distinction.map_or(view.name(seat).into(), |it| format!("{} {}", view.name(seat), it.title))
}

pub fn last_words(view: &SeatView, grave: &Grave) -> Option<String> {
    let voice = match &grave.last_words {
        LastWords::Unsaid => return None,
        LastWords::Own(words) => return Some(words.clone()),
        LastWords::InVoiceOf(voice) => *voice,
    };
    let graves = &view.town.affairs.graves;
    let earlier =
        graves.iter().take_while(|it| it.seat != grave.seat).filter(|it| it.last_words == grave.last_words);
    let first = hash_at(Fingerprint::of(&view.town.name), (voice as i32, 0)) >> 32;
    super::forum::line(view, Topic::LastWords, voice, first as usize + earlier.count()).map(String::from)
}
