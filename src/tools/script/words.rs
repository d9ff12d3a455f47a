//! The words that a script can say. Scripts depend on them: add, but never rename.

use crate::adventure::{Command, Refusal, View, Walk, Wizard};
use crate::base::{Dir, GridPos};
use std::str::FromStr;

pub enum Order {
    State,
    Save,
    Command(Command),
    Walk(Walk),
    /// To a door, and in at it.
    Enter(GridPos),
}

pub fn parse(line: &str, view: View) -> Result<Order, String> {
    let line = line.to_lowercase();
    let walk = |walk: Result<Walk, Refusal>| walk.map(Order::Walk).map_err(|refusal| refusal.to_string());
    Ok(Order::Command(match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["state"] => return Ok(Order::State),
        ["save"] => return Ok(Order::Save),
        ["enter", kind] => return door(view, kind).map(Order::Enter),
        ["run", way] => return walk(Ok(Walk::run(view, dir(way)?))),
        ["walk", x, y] => return walk(Walk::to(view, GridPos::new(number(x)?, number(y)?))),
        ["travel", ref name @ ..] => {
            let name = name.join(" ");
            let found = view.found().find(|found| found.name.to_lowercase() == name);
            return walk(Walk::to_landmark(
                view,
                &found.ok_or(format!("You know of nowhere called \"{name}\"."))?,
            ));
        }
        ["rest"] => return walk(Walk::rest(view)),
        ["step", way] => Command::Step(dir(way)?),
        ["wait"] => Command::Wait,
        ["down"] => Command::Descend,
        ["choose", index] => Command::Choose(number(index)?),
        ["leave"] => Command::Leave,
        ["wizard", "goto", x, y] => Command::Wizard(Wizard::Goto(GridPos::new(number(x)?, number(y)?))),
        ["wizard", "gold", gold] => Command::Wizard(Wizard::Gold(number(gold)?)),
        ["wizard", "hurt", damage] => Command::Wizard(Wizard::Hurt(number(damage)?)),
        ["wizard", "time", time] => Command::Wizard(Wizard::Time(minute(time)?)),
        ["wizard", "peace"] => Command::Wizard(Wizard::Peace),
        _ => {
            return Err(format!(
                "\"{}\" is not a command, or has the wrong number of words after it.",
                line.trim()
            ));
        }
    }))
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("\"{word}\" is not a whole number in range."))
}

fn dir(word: &str) -> Result<Dir, String> {
    let index = ["n", "ne", "e", "se", "s", "sw", "w", "nw"].iter().position(|&name| name == word);
    index
        .map(|index| Dir::ALL[index])
        .ok_or(format!("\"{word}\" is not one of n, ne, e, se, s, sw, w and nw."))
}

fn minute(word: &str) -> Result<u16, String> {
    match word.split_once(':').map(|(hour, minute)| (hour.parse::<u16>(), minute.parse::<u16>())) {
        Some((Ok(hour @ ..24), Ok(minute @ ..60))) => Ok(hour * 60 + minute),
        _ => Err(format!("\"{word}\" is not a time from 00:00 to 23:59.")),
    }
}

fn door(view: View, kind: &str) -> Result<GridPos, String> {
    let premises = view.data.premises.find(kind).ok_or(format!("\"{kind}\" is not a trade or a service."))?;
    let place = view.place().ok_or("You are not in a place.")?;
    let door = place.doors().find(|(establishment, _)| establishment.premises == premises);
    door.map(|(_, door)| door).ok_or(format!("{} has no {}.", place.name, kind.replace('_', " ")))
}
