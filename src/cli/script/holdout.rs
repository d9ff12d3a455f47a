//! A script's words and replies in a holdout. Scripts depend on them: add, but never rename.

use super::words::{dir, number};
use crate::base::BlockPos;
use crate::data::words::word;
use crate::data::{Choice, Minutes, Scene};
use crate::holdout::text::Parties;
use crate::holdout::{
    Call, Channel, Command, Inventory, LONGEST_SAYING, Office, Place, Refusal, Seat, SeatView, Side,
    WatchOrder, text,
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
        "epitaph" => (Channel::Grave, rest),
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
        ["choose", index] => Command::Choose(number(index)?),
        ["answer", index] => Command::Answer(number(index)?),
        ["oddjob", id, index] => Command::OddJob(id.into(), number(index)?),
        ["cast", index] => Command::Cast(number(index)?),
        ["argue", index] => Command::Argue(number(index)?),
        ["back", id] => Command::Back(id.into()),
        ["craft", id] => Command::Craft(id.into()),
        ["guard", side] => {
            Command::Guard(Side::named(side).ok_or(format!("\"{side}\" is not n, e, s or w."))?)
        }
        ["vigil"] => Command::Vigil,
        ["order", order] => Command::Order(
            WatchOrder::named(order)
                .ok_or(format!("\"{order}\" is not hold, move, throw, mend or fallback."))?,
        ),
        ["muster"] => Command::Post(Call::Muster),
        ["allhands"] => Command::Post(Call::AllHands),
        ["offer", whom] => Command::Offer(seat(whom)?),
        ["poison", whom] => Command::Poison(seat(whom)?),
        ["frame", whom] => Command::Frame(seat(whom)?),
        ["learn", id] => Command::Learn(id.into()),
        ["perform", id] => Command::Perform(id.into()),
        _ => {
            return Err(format!(
                "\"{}\" is not a command in a holdout, or has the wrong number of words after it.",
                line.trim()
            ));
        }
    })
}

/// The holdout's keys of a reply. Some mirror the adventure's, so a citizen has one hit point, or none.
pub fn state(view: &SeatView, id: &str) -> Value {
    let me = &view.me;
    let town = &view.town;
    let stacks = |inventory: &Inventory| {
        inventory.stacks(&view.data).map(|(supply, count)| (supply.id.as_str(), count)).collect::<Value>()
    };
    let sites = view.sites().filter(|(_, site)| site.built || view.is_open(site));
    let sites = sites.map(|(it, site)| {
        json!({
            "id": it.id, "built": site.built, "labour": site.labour, "of": it.labour, "damage": site.damage,
            "level": site.level, "upgradable": site.can_be_upgraded(&view.data)
        })
    });
    let roll = view.roll.iter().map(|it| {
        json!({
            "seat": it.seat, "name": view.name(it.seat), "alive": it.is_alive(), "inside": it.is_inside,
            "standing": it.standing, "controller": it.controller.word(), "score": it.score, "post": it.post.map(word),
            "wish": town.affairs.wishes.get(&it.seat).map(|wish| text::wish(view, wish))
        })
    });
    let posts = town.forum.iter().filter(|post| post.day == view.day);
    let posts =
        posts.map(|post| json!({ "number": post.number, "seat": post.seat, "thread": post.thread(), "text": text::post(view, post) }));
    let mut reply = json!({
        "name": me.name, "x": me.pos.x, "y": me.pos.y, "depth": u8::from(matches!(me.place, Place::Ruin(_))),
        "place": me.is_in_town().then_some(&town.name), "time": view.time.to_string(),
        "hp": u8::from(me.is_alive()), "max_hp": 1, "gold": 0, "dialog": dialog(view),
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
    });
    for (key, value) in affairs(view) {
        reply[key] = value;
    }
    reply
}

/// What `choose` would answer: the citizen's scene, or else the day's event.
fn dialog(view: &SeatView) -> Option<Value> {
    if let Some((scene, encounter)) = view.scene().zip(view.encounter.as_ref()) {
        return Some(scene_dialog(view, scene, encounter.follower));
    }
    let (ballot, event) = view.open_event()?;
    let parties = Parties::of_ballot(view, ballot);
    let options = options(&parties, &event.choices, |index| view.votes_for(index).into());
    let lines = [parties.fill(&event.text)];
    Some(json!({ "kind": "event", "id": event.id, "title": event.name, "lines": lines, "options": options }))
}

/// What `answer` would answer.
fn caller(view: &SeatView) -> Option<Value> {
    Some(scene_dialog(view, view.callers_scene()?, view.caller.as_ref()?.follower))
}

fn scene_dialog(view: &SeatView, scene: &Scene, follower: Option<Seat>) -> Value {
    let parties = Parties::own(view, follower);
    let options = options(&parties, &scene.choices, |_| Value::Null);
    let lines = [parties.fill(&scene.text)];
    json!({ "kind": "scene", "id": scene.id, "title": scene.name, "lines": lines, "options": options })
}

fn options(parties: &Parties, choices: &[Choice], votes: impl Fn(u8) -> Value) -> Value {
    let options = (0..).zip(choices).map(|(index, choice)| {
        let costs = Some(parties.costs(choice)).filter(|it| !it.is_empty()).map(|it| format!("costs {it}"));
        let stakes = costs.into_iter().chain(parties.stakes(&choice.then).into_iter().map(|(_, text)| text));
        json!({
            "label": parties.fill(&choice.label), "price": null, "stakes": stakes.collect::<Value>(),
            "votes": votes(index)
        })
    });
    options.collect()
}

/// The keys for the town's public life and the night.
fn affairs(view: &SeatView) -> [(&'static str, Value); 12] {
    let affairs = &view.town.affairs;
    let gazette = text::article(view).map(|it| [vec![it.headline], it.paragraphs].concat().join("\n"));
    let recipes = view.data.holdout.recipes.iter().filter(|(_, recipe)| view.town.knows(recipe));
    let attack = view.battle().and_then(|battle| {
        let coming = battle.coming?;
        Some(json!({
            "wave": battle.waves.len() + 1, "side": word(coming.side), "zombies": coming.zombies, "walls": battle.walls_left
        }))
    });
    [
        ("gazette", json!(gazette)),
        ("morale", json!(affairs.morale)),
        ("trait", json!(affairs.town_trait)),
        ("score", json!(view.neighbour(view.seat).score)),
        ("recipes", recipes.map(|(_, recipe)| recipe.id.as_str()).collect()),
        ("skills", json!(view.me.life.skills)),
        ("clues", affairs.clues.iter().map(|clue| text::mark(view, clue.mark)).collect()),
        ("sides", json!(view.sighted.map(|sides| sides.map(word)))),
        ("post", json!(view.neighbour(view.seat).post.map(word))),
        ("attack", json!(attack)),
        ("caller", json!(caller(view))),
        ("odd_jobs", view.odd_jobs().map(|job| scene_dialog(view, job, None)).collect()),
    ]
}
