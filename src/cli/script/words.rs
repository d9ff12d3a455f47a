//! The words that a script can say. Scripts depend on them: add, but never rename.

use crate::adventure::{
    Command, Destination, Journey, Order, Pin, Preference, Refusal, Shortcut, Slot, TaleView, Target, View,
    Walk, Wanted, Wizard,
};
use crate::base::{Dir, GridPos, names};
use crate::data::{Aim, Power, TileKind};
use std::str::FromStr;

/// What a line of an adventure's script asks for.
pub enum Instruction {
    Command(Command),
    Walk(Walk),
    /// A walk that `resume` can take up again.
    Travel(Journey),
    /// To say what a journey would take, without setting out.
    Forecast(Journey),
    Resume,
    /// To be told the tale so far again.
    Reread,
    /// To a door, and in at it.
    Enter(GridPos),
}

pub fn parse(line: &str, view: View) -> Result<Instruction, String> {
    let line = line.to_lowercase();
    let walk =
        |walk: Result<Walk, Refusal>| walk.map(Instruction::Walk).map_err(|refusal| refusal.to_string());
    Ok(Instruction::Command(match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["enter", kind] => return door(view, kind).map(Instruction::Enter),
        ["run", way] => return walk(Ok(Walk::run(view, dir(way)?))),
        ["walk", x, y] => {
            let goal = Destination::Grid(pos(x, y)?);
            return Ok(Instruction::Travel(Journey::new(format!("{x}, {y}"), goal)));
        }
        ["travel", ref name @ ..] => return journey_to(view, name).map(Instruction::Travel),
        ["road", ref name @ ..] => {
            return Ok(Instruction::Travel(Journey {
                preference: Preference::Roads,
                ..journey_to(view, name)?
            }));
        }
        ["follow", ref name @ ..] => return journey_by_signs(view, name).map(Instruction::Travel),
        ["route", ref name @ ..] => return journey_to(view, name).map(Instruction::Forecast),
        ["resume"] => return Ok(Instruction::Resume),
        ["tale"] => return Ok(Instruction::Reread),
        ["approach"] => return walk(Walk::to_nearby_point(view)),
        ["rest"] => return walk(Walk::rest(view)),
        ["explore"] => return walk(Walk::explore(view)),
        ["stairs", "down"] => return walk(Walk::to_stairs(view, TileKind::WayDown)),
        ["stairs", "up"] => return walk(Walk::to_stairs(view, TileKind::WayUp)),
        ["insist", ref rest @ ..] if rest.first() != Some(&"insist") => match parse(&rest.join(" "), view)? {
            Instruction::Command(command) => Command::Insist(command.into()),
            _ => return Err("Only a single action can be insisted on.".into()),
        },
        ["up"] => Command::Ascend,
        ["pickup"] => Command::PickUp,
        ["drop", item] => {
            Command::Drop(slot(item)?, view.hero.pack.get(slot(item)?).map_or(1, |item| item.count))
        }
        ["drop", item, count] => Command::Drop(slot(item)?, number(count)?),
        ["wear", item] => Command::Wear(slot(item)?),
        ["remove", item] => Command::Remove(slot(item)?),
        ["use", item, ref on @ ..] => {
            let known = view.hero.pack.get(slot(item)?).filter(|item| view.names().is_known(item));
            Command::Use(
                slot(item)?,
                target(view, known.and_then(|item| item.power(view.data)).map(|it| it.0), on)?,
            )
        }
        ["cast", spell, ref on @ ..] => Command::Cast(
            spell.into(),
            target(view, view.data.spells.find(spell).map(|id| &view.data.spells[id].power), on)?,
        ),
        ["learn", talent] => Command::Learn(talent.into()),
        ["perform", talent, ref on @ ..] => {
            let power = view.data.talents.find(talent).and_then(|id| view.data.talents[id].power.as_ref());
            Command::Perform(talent.into(), target(view, power, on)?)
        }
        ["arrange", id, index] => {
            let is_move = view.data.talents.find(id).is_some_and(|id| view.sheet.talents.contains(&id));
            let shortcut = if is_move { Shortcut::Move(id.into()) } else { Shortcut::Spell(id.into()) };
            Command::Arrange(shortcut, number(index)?)
        }
        ["throw", item, ref at @ ..] => Command::Throw(slot(item)?, grid(view, Aim::Bolt, at)?),
        ["fire", ref at @ ..] => Command::Fire(grid(view, Aim::Bolt, at)?),
        ["talk"] => Command::Talk(view.nearest_listener().unwrap_or(view.pos)),
        ["talk", x, y] => Command::Talk(pos(x, y)?),
        ["order", word, ref at @ ..] => Command::Order(order_to_allies(word, at)?, None),
        ["abandon", job] => Command::Abandon(number(job)?),
        ["choose", index, count] => Command::Trade(number(index)?, number(count)?),
        ["step", way] => Command::Step(dir(way)?),
        ["creep", way] => Command::Creep(dir(way)?),
        ["kick", way] => Command::Kick(view.pos.step(dir(way)?)),
        ["wait"] => Command::Wait,
        ["down"] => Command::Descend,
        ["choose", index] => Command::Choose(number(index)?),
        ["leave"] => Command::Leave,
        ["wizard", "goto", x, y] => Command::Wizard(Wizard::Goto(pos(x, y)?)),
        ["wizard", "gold", gold] => Command::Wizard(Wizard::Gold(number(gold)?)),
        ["wizard", "hurt", damage] => Command::Wizard(Wizard::Hurt(number(damage)?)),
        ["wizard", "time", time] => Command::Wizard(Wizard::Time(minute(time)?)),
        ["wizard", "days", days] => Command::Wizard(Wizard::Days(number(days)?)),
        ["wizard", "peace"] => Command::Wizard(Wizard::Peace),
        ["wizard", "weather", id] => Command::Wizard(Wizard::Weather(id.into())),
        ["wizard", "heal"] => Command::Wizard(Wizard::Heal),
        ["wizard", "level", level] => Command::Wizard(Wizard::Level(number(level)?)),
        ["wizard", "give", id] => Command::Wizard(Wizard::Give(id.into(), 1)),
        ["wizard", "give", id, count] => Command::Wizard(Wizard::Give(id.into(), number(count)?)),
        ["wizard", "spawn", id] => Command::Wizard(Wizard::Spawn(id.into())),
        ["wizard", "panic"] if view.is_wizard() => panic!("a wizard asked for it"),
        ["wizard", "hazard", id, x, y] => Command::Wizard(Wizard::Hazard(id.into(), pos(x, y)?)),
        ["wizard", "mutate"] => Command::Wizard(Wizard::Mutate),
        ["wizard", "delve", id, depth] => Command::Wizard(Wizard::Delve(id.into(), number(depth)?)),
        ["wizard", "piece", id] => Command::Wizard(Wizard::Piece(id.into())),
        ["wizard", "reveal"] => Command::Wizard(Wizard::Reveal),
        _ => {
            return Err(format!(
                "\"{}\" is not a command, or has the wrong number of words after it.",
                line.trim()
            ));
        }
    }))
}

/// A grid means nothing to an order to follow, but is allowed.
fn order_to_allies(word: &str, at: &[&str]) -> Result<Order, String> {
    let grid = match at {
        [] => None,
        [x, y] => Some(pos(x, y)?),
        _ => return Err("An order takes X and Y, or nothing.".into()),
    };
    match word {
        "follow" => Ok(Order::Follow),
        "hold" => Ok(Order::Hold(grid)),
        "attack" => Ok(Order::Attack(grid)),
        _ => Err(format!("\"{word}\" is not one of follow, hold and attack.")),
    }
}

/// To a place or a dungeon mouth that the hero has found, or else to a pin, by its name.
fn journey_to(view: View, words: &[&str]) -> Result<Journey, String> {
    let name = words.join(" ");
    let found = view.found().find(|found| is_same_name(found.name, &name));
    if let Some(pin) = Pin::all(view).iter().find(|pin| found.is_none() && is_same_name(&pin.label, &name)) {
        return Ok(Journey::new(&pin.label, Destination::Grid(pin.pos)));
    }
    if found.is_none() && name == "next" {
        return TaleView::of(view).journey().ok_or(Refusal::NoRoute.to_string());
    }
    let found = found.ok_or(format!("You know of nowhere called \"{name}\"."))?;
    Ok(Journey::new(found.name, Destination::Landmark(found.landmark)))
}

/// To one that the hero has only been shown the road to.
fn journey_by_signs(view: View, words: &[&str]) -> Result<Journey, String> {
    let name = words.join(" ");
    let signposted = view.signposted().into_iter().find(|(_, on_sign)| is_same_name(on_sign, &name));
    let (landmark, name) = signposted.ok_or(format!("No sign points to \"{name}\"."))?;
    Ok(Journey::new(name, Destination::Signposted(landmark)))
}

fn is_same_name(name: &str, typed: &str) -> bool {
    names::fold(name) == names::fold(typed)
}

pub fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("\"{word}\" is not a whole number in range."))
}

fn pos(x: &str, y: &str) -> Result<GridPos, String> {
    Ok(GridPos::new(number(x)?, number(y)?))
}

fn slot(word: &str) -> Result<Slot, String> {
    number(word).map(Slot)
}

/// The grid aimed at. With no words, that of the nearest enemy within reach.
fn grid(view: View, aim: Aim, words: &[&str]) -> Result<GridPos, String> {
    match words {
        [] => Ok(view.best_target(aim).unwrap_or(view.pos)),
        [x, y] => pos(x, y),
        _ => Err("Aim with X and Y, or with nothing for the nearest enemy.".into()),
    }
}

fn target(view: View, power: Option<&Power>, words: &[&str]) -> Result<Target, String> {
    match (power.map_or(Wanted::Nothing, |power| view.wanted_by(power)), words) {
        (Wanted::Grid(aim), _) => grid(view, aim, words).map(Target::Grid),
        (_, []) => Ok(Target::Nothing),
        (Wanted::Item(..), [item]) => slot(item).map(Target::Item),
        (Wanted::Dungeon(floors), [id]) => {
            let floor = floors.iter().find(|floor| view.dungeon(floor.mouth).id == *id);
            floor.map(|floor| Target::Dungeon(floor.mouth)).ok_or(Refusal::NoRecall.to_string())
        }
        _ => Err("That takes no such target.".into()),
    }
}

pub fn dir(word: &str) -> Result<Dir, String> {
    let index = ["n", "ne", "e", "se", "s", "sw", "w", "nw"].iter().position(|&name| name == word);
    index
        .map(|index| Dir::ALL[index])
        .ok_or(format!("\"{word}\" is not one of n, ne, e, se, s, sw, w and nw."))
}

/// The minute of the day that `HH:MM` means.
fn minute(word: &str) -> Result<u16, String> {
    match word.split_once(':').map(|(hour, minute)| (hour.parse::<u16>(), minute.parse::<u16>())) {
        Some((Ok(hour @ ..24), Ok(minute @ ..60))) => Ok(hour * 60 + minute),
        _ => Err(format!("\"{word}\" is not a time from 00:00 to 23:59.")),
    }
}

/// The door of a trade or a service in the hero's place or settlement.
fn door(view: View, kind: &str) -> Result<GridPos, String> {
    let premises = view.data.premises.find(kind).ok_or(format!("\"{kind}\" is not a trade or a service."))?;
    let mut rooms = view.settlement().into_iter().flat_map(|(settlement, _)| &settlement.rooms);
    if let Some(room) = rooms.find(|room| room.business.as_ref().is_some_and(|it| it.premises == premises)) {
        return Ok(room.fixture_pos);
    }
    let place = view.place().ok_or("You are not in a place.")?;
    let door = place.doors().find(|(establishment, _)| establishment.premises == premises);
    door.map(|(_, door)| door).ok_or(format!("{} has no {}.", place.name, kind.replace('_', " ")))
}
