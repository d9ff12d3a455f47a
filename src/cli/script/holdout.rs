//! A script's words and replies in a holdout. Scripts depend on them: add, but never rename.

use super::words::{dir, number};
use crate::data::words::word;
use crate::holdout::{Call, Command, Heap, Office, Place, Seat, View};
use serde_json::{Value, json};

/// Minutes that a plain `wait` takes.
const A_WAIT: u16 = 10;

pub fn parse(line: &str) -> Result<Command, String> {
    let (line, seat) = (line.to_lowercase(), |word| number(word).map(Seat));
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
        ["wait"] => Command::Wait(A_WAIT),
        ["wait", minutes] => Command::Wait(number(minutes)?),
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
        ["knack"] => Command::Knack,
        _ => {
            return Err(format!(
                "\"{}\" is not a command in a holdout, or has the wrong number of words after it.",
                line.trim()
            ));
        }
    })
}

/// The keys that every reply has come first. A citizen has one hit point, or none.
pub fn state(view: View, id: &str) -> Value {
    let (me, town) = (view.me, view.town);
    let heap =
        |heap: &Heap| heap.lines(view.data).map(|(it, count)| (it.id.as_str(), count)).collect::<Value>();
    let sites = view.sites().filter(|(_, site)| site.built || view.is_open(site));
    let sites = sites.map(|(it, site)| {
        json!({
            "id": it.id, "built": site.built, "labour": site.labour, "of": it.labour, "damage": site.damage
        })
    });
    let roll = view.roll().map(|it| {
        json!({
            "seat": it.seat, "name": it.name, "alive": it.death.is_none(), "inside": it.is_inside,
            "standing": it.standing
        })
    });
    let forum = town
        .forum
        .iter()
        .filter(|post| post.day == view.day)
        .map(|post| json!({ "number": post.number, "seat": post.seat, "text": post.text }));
    json!({
        "name": me.name, "x": me.pos.x, "y": me.pos.y, "depth": u8::from(matches!(me.place, Place::Ruin(_))),
        "place": (me.place == Place::Town).then_some(&town.name), "time": view.clock(),
        "hp": u8::from(me.death.is_none()), "max_hp": 1, "gold": 0, "dialog": null,
        "id": id, "day": view.day, "action_points": me.points, "thirst": word(me.thirst),
        "wounded": me.wounded, "terrified": me.terrified,
        "zone": [view.zone().x, view.zone().y], "control": view.control().0, "zombies": view.control().1,
        "bag": heap(&me.bag), "chest": heap(&me.chest), "at_hand": view.at_hand().map(heap),
        "well": town.well, "gate_open": town.gate_open, "defence": view.defence(),
        "estimate": view.estimate(),
        "alive": view.alive(), "fell_on_day": town.fell_on,
        "cause": me.death.as_ref().map(|(_, cause)| cause),
        "sites": sites.collect::<Value>(), "citizens": roll.collect::<Value>(),
        "forum": forum.collect::<Value>(),
    })
}
