//! A script's words and replies in a holdout. Scripts depend on them: add, but never rename.

use super::words::{dir, number};
use crate::base::BlockPos;
use crate::data::Minutes;
use crate::data::words::word;
use crate::holdout::{
    Call, Channel, Command, Inventory, LONGEST_SAYING, Office, Place, Refusal, Seat, SeatView, text,
};
use serde_json::{Value, json};

/// How long a plain `wait` takes.
const DEFAULT_WAIT: Minutes = Minutes(10);

/// The first word, and the rest as it was written.
fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word, rest.trim_start())
}

pub fn parse(line: &str) -> Result<Command, String> {
    let (verb, rest) = first_word(line);
    let (channel, text) = match verb.to_lowercase().as_str() {
        "say" => (Channel::Forum, rest),
        "speak" => (Channel::Nearby, rest),
        "reply" => (Channel::Reply(number(first_word(rest).0)?), first_word(rest).1),
        _ => return parse_words(line),
    };
    // The rules refuse it too, but it may be too long to send to them.
    if text.chars().count() > LONGEST_SAYING {
        return Err(Refusal::BadText.to_string());
    }
    Ok(Command::Say(channel, text.into()))
}

fn parse_words(line: &str) -> Result<Command, String> {
    let line = line.to_lowercase();
    let seat = |word| number(word).map(Seat);
    let switch = |word| match word {
        "on" | "yes" => Ok(true),
        "off" | "no" => Ok(false),
        _ => Err(format!("\"{word}\" is not on, off, yes or no.")),
    };
    Ok(match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["step", way] => Command::Step(dir(way)?),
        ["go", way] => Command::Go(dir(way)?),
        ["flee", way] => Command::Flee(dir(way)?),
        ["leave"] => Command::Leave,
        ["enter"] => Command::Enter,
        ["wait"] => Command::Wait(DEFAULT_WAIT),
        ["wait", minutes] => Command::Wait(number::<u16>(minutes)?.into()),
        ["sleep"] => Command::Sleep,
        ["use", id] => Command::Use(id.into()),
        ["give", id] => Command::Give(id.into()),
        ["take", id] => Command::Take(id.into()),
        ["stow", id] => Command::Stow(id.into()),
        ["fetch", id] => Command::Fetch(id.into()),
        ["convert", id] => Command::Convert(id.into()),
        ["build", id] => Command::Build(id.into(), 1),
        ["build", id, points] => Command::Build(id.into(), number(points)?),
        ["draw"] => Command::Draw,
        ["upgrade"] => Command::Upgrade,
        ["scan"] => Command::Scan,
        ["watch", stands] => Command::Watch(switch(stands)?),
        ["gate"] => Command::Gate,
        ["steal", whom] => Command::Steal(seat(whom)?),
        ["complain", whom] => Command::Complain(seat(whom)?),
        ["assault", whom] => Command::Assault(seat(whom)?),
        ["devour", whom] => Command::Devour(seat(whom)?),
        ["cure", whom] => Command::Cure(seat(whom)?),
        ["rain"] => Command::Rain,
        ["vote", "guide", whom] => Command::Vote(Office::Guide, seat(whom)?),
        ["vote", "shaman", whom] => Command::Vote(Office::Shaman, seat(whom)?),
        ["propose", id] => Command::Post(Call::Propose(id.into())),
        ["ration", starts] => Command::Post(Call::Ration(switch(starts)?)),
        ["rescue", whom] => Command::Post(Call::Rescue(seat(whom)?)),
        ["accuse", whom] => Command::Post(Call::Accuse(seat(whom)?)),
        ["expedition"] => Command::Post(Call::Expedition),
        ["answer", post, agrees] => Command::Post(Call::Answer(number(post)?, switch(agrees)?)),
        ["follow"] => Command::Follow(None),
        ["follow", whom] => Command::Follow(Some(seat(whom)?)),
        ["search"] => Command::Search,
        ["fight"] => Command::Fight,
        ["camp"] => Command::Camp,
        ["explore"] => Command::Explore,
        ["point", x, y] => Command::Point(BlockPos::new(number(x)?, number(y)?)),
        ["knack"] => Command::Knack,
        _ => {
            return Err(format!(
                "\"{}\" is not a command in a holdout, or has the wrong number of words after it.",
                line.trim()
            ));
        }
    })
}

/// A reply's account of the game. The keys that an adventure's has come first: a citizen has one hit point, or none.
pub fn state(view: &SeatView, id: &str) -> Value {
    let me = &view.me;
    let town = &view.town;
    let stacks = |inventory: &Inventory| {
        inventory.stacks(&view.data).map(|(supply, count)| (supply.id.as_str(), count)).collect::<Value>()
    };
    let sites = view.sites().filter(|(_, site)| site.built || view.is_open(site));
    let sites = sites.map(|(it, site)| {
        json!({
            "id": it.id, "built": site.built, "labour": site.labour, "of": it.labour, "damage": site.damage
        })
    });
    let roll = view.roll.iter().map(|it| {
        json!({
            "seat": it.seat, "name": view.name(it.seat), "alive": it.is_alive(), "inside": it.is_inside,
            "standing": it.standing, "controller": it.controller.word()
        })
    });
    let posts = town.forum.iter().filter(|post| post.day == view.day);
    let posts =
        posts.map(|post| json!({ "number": post.number, "seat": post.seat, "thread": post.thread(), "text": text::post(view, post) }));
    json!({
        "name": me.name, "x": me.pos.x, "y": me.pos.y, "depth": u8::from(matches!(me.place, Place::Ruin(_))),
        "place": me.is_in_town().then_some(&town.name), "time": view.time.to_string(),
        "hp": u8::from(me.is_alive()), "max_hp": 1, "gold": 0, "dialog": null,
        "id": id, "seat": view.seat, "minutes_spent": me.today.spent.0, "day": view.day, "action_points": me.action_points, "thirst": word(me.thirst),
        "wounded": me.wounded, "terrified": me.terrified,
        "zone": [view.zone().x, view.zone().y], "control": view.control, "zombies": view.zombies(),
        "bag": stacks(&me.bag), "chest": stacks(&me.chest), "at_hand": view.at_hand.as_ref().map(stacks),
        "well": town.well, "gate_open": town.gate_open, "defence": view.defence.total(),
        "estimate": view.estimate.map(|it| [it.least, it.most]),
        "alive": view.alive, "fell_on_day": town.fell_on,
        "cause": me.death.map(|death| death.cause.id()),
        "sites": sites.collect::<Value>(), "citizens": roll.collect::<Value>(),
        "forum": posts.collect::<Value>(),
    })
}
