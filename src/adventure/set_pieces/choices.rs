//! What the hero can choose at a set piece, and paying for it.

use super::outcomes::Performance;
use super::{Approach, PlacedPiece, SetPieceEvent};
use crate::adventure::actors::{ActorId, movement};
use crate::adventure::clock::Ticks;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::{Context, Reader};
use crate::adventure::time::{self, Elapse};
use crate::adventure::{Item, Refusal, Sheet, Slot};
use crate::base::GridPos;
use crate::data::words::{counted, with_article, word};
use crate::data::{Cost, GameData, Id, ItemKind, Outcome, Pick, PieceChoice};

/// How long it takes to force a way out of a set piece.
pub const FORCING_TURNS: u8 = 3;

/// One thing that can be done at a part.
#[derive(Clone, Copy)]
pub enum Course {
    /// One of the set piece's choices, by its index, with any pick.
    Choice(usize, Option<Slot>),
    /// Through a grid that has shut the hero in. It ends the set piece.
    ForceOut,
}

/// The set piece whose choices are open, by its index in the area, and the part that the hero is at.
pub fn approached(cx: Reader) -> Option<(usize, GridPos)> {
    cx.state.area().set_pieces.near(cx.map.rect).find_map(|(index, placed)| {
        let approach = placed.approach.filter(|approach| approach.command == cx.state.commands)?;
        Some((index, approach.to))
    })
}

/// The index of the set piece that offers a choice at a grid.
pub fn offering_at(cx: Reader, pos: GridPos) -> Option<usize> {
    cx.state
        .area()
        .set_pieces
        .near(cx.map.rect)
        .find(|(_, placed)| !courses(cx, placed, pos).is_empty())
        .map(|(index, _)| index)
}

/// The hero steps up to a part, and is shown its choices.
pub fn approach(cx: &mut Context, index: usize, to: GridPos) -> Ticks {
    let command = cx.state.commands + 1;
    cx.state.area_mut().set_pieces[index].approach = Some(Approach { to, command });
    Ticks::NONE
}

pub fn courses(cx: Reader, placed: &PlacedPiece, pos: GridPos) -> Vec<Course> {
    if cx.map.kind(pos).can_be_stood_on() || !placed.rect(cx.data).contains(pos) {
        return Vec::new();
    }
    let piece = &cx.data.set_pieces[&placed.piece];
    let mut courses = Vec::new();
    let letter = piece.letter_at(placed.origin, pos).unwrap_or('#');
    for (index, choice) in piece.choices.iter().enumerate() {
        let is_here =
            if choice.at.is_empty() { piece.part(letter).is_some() } else { choice.at.contains(letter) };
        if !is_here || !is_offered(cx.data, placed, choice) {
            continue;
        }
        let picks = choice.pick.as_ref().map_or(Vec::new(), |pick| picks(cx, pick));
        if picks.is_empty() {
            courses.push(Course::Choice(index, None));
        }
        courses.extend(picks.into_iter().map(|slot| Course::Choice(index, Some(slot))));
    }
    if placed.turned.contains_key(&pos) && is_shut_in(cx, placed) {
        courses.push(Course::ForceOut);
    }
    courses
}

pub fn is_offered(data: &GameData, placed: &PlacedPiece, choice: &PieceChoice) -> bool {
    placed.stage.as_ref().is_some_and(|stage| choice.is_in(stage)) && !is_spent(data, placed, choice)
}

/// Whether there is nothing left for a choice to give or release.
pub fn is_spent(data: &GameData, placed: &PlacedPiece, choice: &PieceChoice) -> bool {
    choice.then.iter().any(|outcome| match outcome {
        Outcome::Give(letters) => placed.goods_at(data, letters).is_empty(),
        Outcome::Release(letters, _) => placed.idle_at(data, letters).is_empty(),
        _ => false,
    })
}

fn picks(cx: Reader, pick: &Pick) -> Vec<Slot> {
    let suits = |item: &Item| {
        pick.of.contains(&item.category(cx.data))
            && item.artifact.is_none()
            && (item.worn || !pick.worn)
            && (pick.plus == 0
                || i16::from(item.accuracy.max(item.damage).max(item.armour)) >= pick.plus.into())
    };
    cx.state.hero.pack.iter().filter(|(_, item)| suits(item)).map(|(slot, _)| slot).collect()
}

fn is_shut_in(cx: Reader, placed: &PlacedPiece) -> bool {
    let room = placed.rect(cx.data);
    let hero = cx.state.hero_pos();
    room.contains(hero)
        && movement::reachable_spots(cx, hero, room.w + room.h).iter().all(|&pos| room.contains(pos))
}

/// The gold that a choice costs.
pub fn price(cx: Reader, placed: &PlacedPiece, choice: &PieceChoice) -> Option<u32> {
    let gold = choice.costs.iter().filter_map(|cost| match cost {
        Cost::Gold(count) => Some(placed.heaps(cx, *count)),
        _ => None,
    });
    gold.reduce(u32::saturating_add)
}

/// The health that a percentage of the hero's full health is.
pub fn health_share(cx: Reader, percent: u8) -> i32 {
    (cx.sheet.max_health.saturating_mul(percent.into()) / 100).max(1)
}

pub fn first_ally(cx: Reader) -> Option<ActorId> {
    cx.state.actors.creatures().find(|actor| actor.is_lasting_ally()).map(|ally| ally.id)
}

/// The line of the pack that holds so many of a kind, if the hero knows them for that.
fn line_of(cx: Reader, kind: Id<ItemKind>, count: u8) -> Option<Slot> {
    let is_it =
        |item: &Item| item.kind.id() == kind && item.count >= count.into() && cx.names().is_known(item);
    cx.state.hero.pack.iter().find(|(_, item)| is_it(item)).map(|(slot, _)| slot)
}

/// Why a choice cannot be made now.
pub fn check(
    cx: Reader,
    placed: &PlacedPiece,
    choice: &PieceChoice,
    pick: Option<Slot>,
) -> Result<(), Refusal> {
    let hero = &cx.state.hero;
    if let Some(wanted) = choice.pick.as_ref().filter(|_| pick.is_none()) {
        let kinds: Vec<String> = wanted.of.iter().map(word).collect();
        let worn = if wanted.worn { ", in use" } else { "" };
        let plus = if wanted.plus > 0 { format!(", of +{} or better", wanted.plus) } else { String::new() };
        return Err(Refusal::Lacks(format!(
            "an item ({}{worn}{plus}) that is no artifact",
            kinds.join(" or ")
        )));
    }
    if let Some(price) = price(cx, placed, choice).filter(|&price| price > hero.gold) {
        return Err(Refusal::TooDear { price, gold: hero.gold });
    }
    for cost in &choice.costs {
        let lacked = match *cost {
            Cost::Health(percent) if cx.state.actors.hero().health <= health_share(cx, percent) => {
                "more health".into()
            }
            Cost::Food(turns) if hero.food < f32::from(turns) => "a fuller stomach".into(),
            Cost::Stat(stat, points) if cx.sheet.stat(stat) - i32::from(points) < Sheet::LEAST_STAT => {
                format!("more {}", word(stat))
            }
            Cost::Item(ref kind, count) if line_of(cx, kind.id(), count).is_none() => {
                let name = &cx.data.items[kind].name;
                if count == 1 { with_article(name) } else { counted(count, name) }
            }
            Cost::Hours(_) if cx.threats().next().is_some() => return Err(Refusal::EnemyNear),
            Cost::Ally if first_ally(cx).is_none() => "an ally".into(),
            _ => continue,
        };
        return Err(Refusal::Lacks(lacked));
    }
    choice.then.iter().try_for_each(|outcome| match outcome {
        Outcome::Mark(mark) if hero.mutations.contains(mark) => {
            Err(Refusal::AlreadyHas(cx.data.mutations[mark].name.clone()))
        }
        Outcome::Keep(keepsake) => hero.keepsakes.check(cx.data, keepsake.id()),
        _ => Ok(()),
    })
}

/// Carries out one of the open choices.
pub fn choose(cx: &mut Context, option: usize) -> Result<Ticks, Refusal> {
    let data = cx.data;
    let (index, pos) = approached(cx.read()).ok_or(Refusal::NotInside)?;
    let placed = &cx.state.area().set_pieces[index];
    let piece = &data.set_pieces[&placed.piece];
    let course = courses(cx.read(), placed, pos).into_iter().nth(option);
    let Course::Choice(chosen, pick) = course.ok_or(Refusal::NoSuchOption(option))? else {
        cx.emit(SetPieceEvent::Forced);
        let performance = Performance { index, pick: None };
        performance.turn(cx, pos, '.');
        performance.perform(cx, &[Outcome::End]);
        return Ok(Ticks::MOVE * u64::from(FORCING_TURNS));
    };
    let choice = &piece.choices[chosen];
    check(cx.read(), placed, choice, pick)?;
    let price = price(cx.read(), placed, choice);
    let source = Source::SetPiece(placed.piece.clone());
    cx.emit(SetPieceEvent::Worked(choice.text.clone()));
    if let Some(price) = price {
        cx.state.hero.gold -= price;
        cx.emit(SetPieceEvent::Paid(price));
    }
    for cost in &choice.costs {
        pay(cx, cost, pick, &source);
    }
    Performance { index, pick }.perform(cx, &choice.then);
    Ok(Ticks::MOVE * u64::from(choice.turns))
}

/// Takes any cost but gold.
fn pay(cx: &mut Context, cost: &Cost, pick: Option<Slot>, source: &Source) {
    match *cost {
        Cost::Gold(_) => {}
        Cost::Health(percent) => {
            let amount = health_share(cx.read(), percent).min(cx.state.actors.hero().health - 1);
            damage::hurt_hero(cx, source.clone(), amount);
        }
        Cost::Food(turns) => cx.state.hero.food = (cx.state.hero.food - f32::from(turns)).max(0.0),
        Cost::Stat(stat, points) => {
            let gained = &mut cx.state.hero.gained[stat as usize];
            *gained = gained.saturating_sub(points.into());
            cx.emit(SetPieceEvent::StatGiven(stat, points));
        }
        Cost::Item(ref kind, count) => give_up(cx, line_of(cx.read(), kind.id(), count), count),
        Cost::Hours(hours) => {
            cx.emit(SetPieceEvent::HoursPassed(hours));
            time::advance_time(cx, Elapse::Skipped(Ticks::MOVE * (60 * u64::from(hours))));
        }
        Cost::Pick => give_up(cx, pick, 1),
        Cost::Ally => {
            if let Some(ally) = first_ally(cx.read()) {
                cx.emit(SetPieceEvent::AllyStayed(cx.participant(ally)));
                cx.state.actors[ally].dismiss();
            }
        }
    }
}

fn give_up(cx: &mut Context, slot: Option<Slot>, count: u8) {
    if let Some(slot) = slot.filter(|&slot| cx.state.hero.pack.get(slot).is_some()) {
        let item = cx.state.hero.pack.take(slot, count.into());
        cx.emit(SetPieceEvent::GaveUp(cx.named(&item)));
    }
}
