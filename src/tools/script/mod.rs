//! `outmarch script`: a command a line in, a line of JSON out.

mod words;

use super::Failure;
use crate::adventure::{Command, Event, Walk};
use crate::session::Session;
use serde_json::{Value, json};
use std::io::{self, BufRead};
use words::Order;

pub fn play(mut session: Session) -> Result<(), Failure> {
    let played = io::stdin().lock().split(b'\n').try_for_each(|line| {
        let line = line?;
        let line = encoding_rs::UTF_8.decode(&line).0;
        if line.trim().is_empty() {
            return Ok(());
        }
        let outcome = words::parse(&line, session.view()).and_then(|order| obey(&mut session, order));
        super::print(&reply(&mut session, outcome))
    });
    session.save()?;
    played
}

fn obey(session: &mut Session, order: Order) -> Result<(), String> {
    match order {
        Order::State => Ok(()),
        Order::Save => session.save().map_err(|error| error.to_string()),
        Order::Command(command) => apply(session, &command),
        Order::Walk(walk) => follow(session, walk),
        Order::Enter(door) => {
            if session.view().is_indoors() {
                apply(session, &Command::Leave)?;
            }
            follow(session, Walk::to(session.view(), door).map_err(|refusal| refusal.to_string())?)?;
            session.view().is_indoors().then_some(()).ok_or("You could not reach the door.".into())
        }
    }
}

fn apply(session: &mut Session, command: &Command) -> Result<(), String> {
    session.apply(command).map_err(|refusal| refusal.to_string())
}

fn follow(session: &mut Session, mut walk: Walk) -> Result<(), String> {
    while let Some(command) = walk.next(session.view()).map_err(|alarm| alarm.to_string())? {
        apply(session, &command)?;
    }
    Ok(())
}

fn reply(session: &mut Session, outcome: Result<(), String>) -> Value {
    let said = |event| if let Event::Said(_, text) = event { Some(text) } else { None };
    let messages: Vec<String> = session.take_events().into_iter().filter_map(said).collect();
    let view = session.view();
    let dialog = view.dialog().map(|dialog| {
        let options =
            dialog.options.iter().map(|option| json!({ "label": option.label, "price": option.price }));
        json!({ "title": dialog.title, "options": options.collect::<Value>() })
    });
    let statuses = view.hero.statuses.iter().map(|(status, _)| crate::data::words::word(status));
    let pack = view
        .hero
        .pack
        .iter()
        .map(|(_, it)| json!({ "name": view.names().bare(it), "count": it.count, "worn": it.worn }));
    let spells = view.hero.spells(view.data).into_iter().map(|spell| view.data.spells[spell].id.as_str());
    let creatures = view.creatures().map(|it| json!({ "id": it.species.name(), "x": it.pos.x, "y": it.pos.y, "hp": it.health, "hostile": it.is_hostile(view.data) }));
    let loot = view.loot().map(|(pos, it)| json!({ "name": view.names().bare(&it.item), "count": it.item.count, "x": pos.x, "y": pos.y }));
    let jobs = view.jobs().iter().map(|it| json!({ "title": it.title, "done": it.progress.0, "of": it.progress.1, "pay": it.pay, "x": it.at.x, "y": it.at.y }));
    json!({
        "ok": outcome.is_ok(), "error": outcome.err(),
        "name": view.hero.name,
        "turn": view.clock.turn(), "time": view.clock.to_string(),
        "x": view.hero.pos.x, "y": view.hero.pos.y, "depth": view.floor().map_or(0, |floor| floor.depth),
        "dungeon": view.floor().map(|floor| &view.dungeon(floor.mouth).name),
        "place": view.place().map(|place| &place.name),
        "hp": view.hero.health, "max_hp": view.sheet.max_health, "gold": view.hero.gold,
        "mana": view.hero.mana, "max_mana": view.sheet.max_mana, "level": view.sheet.level, "experience": view.hero.experience,
        "danger": view.order().1, "outcome": super::outcome(view), "statuses": statuses.collect::<Value>(), "pack": pack.collect::<Value>(),
        "spells": spells.collect::<Value>(), "creatures": creatures.collect::<Value>(), "loot": loot.collect::<Value>(), "jobs": jobs.collect::<Value>(),
        "messages": messages, "dialog": dialog,
        "hash": format!("{:016x}", session.hash()),
    })
}
