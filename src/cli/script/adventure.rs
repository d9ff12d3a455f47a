//! Obeys a script's lines in an adventure, and describes the game for its replies.

use super::words::{self, Instruction};
use crate::adventure::{
    CLEAR, Command, Destination, Dilemma, Itinerary, Journey, KnownPiece, KnownPoint, OutdoorView, Pin,
    Refusal, RuleView, Standing, TaleView, TalentView, Talk, Tone, View, Walk,
};
use crate::cli::outcome;
use crate::data::words::{capitalised, word};
use crate::data::{Id, Talent};
use crate::session::Session;
use serde::Serialize;
use serde_json::{Value, json};

/// Does what a line says, or gives the reason why not.
pub fn obey(session: &mut Session, itinerary: &mut Itinerary, line: &str) -> Result<(), String> {
    itinerary.update(session.view());
    match words::parse(line, session.view())? {
        Instruction::Travel(journey) => travel(session, itinerary, &journey),
        Instruction::Resume => {
            let journey =
                itinerary.to_resume(session.view()).cloned().ok_or(Refusal::NothingToResume.to_string())?;
            travel(session, itinerary, &journey)
        }
        Instruction::Reread => {
            let view = session.view();
            let told: Vec<_> =
                TaleView::of(view).told().iter().map(|it| view.narrator().passage(it)).collect();
            for text in told {
                session.say(Tone::Tale, text);
            }
            Ok(())
        }
        Instruction::Forecast(journey) => {
            let walk = journey.walk(session.view()).map_err(|refusal| refusal.to_string())?;
            say_forecast(session, &journey, &walk);
            Ok(())
        }
        Instruction::Command(command) => apply(session, &command),
        Instruction::Walk(walk) => follow(session, walk),
        Instruction::Enter(door) => {
            if session.view().is_indoors() {
                apply(session, &Command::Leave)?;
            }
            follow(session, Walk::to(session.view(), door).map_err(|refusal| refusal.to_string())?)?;
            if session.view().is_indoors() { Ok(()) } else { Err("You could not reach the door.".into()) }
        }
    }
}

fn travel(session: &mut Session, itinerary: &mut Itinerary, journey: &Journey) -> Result<(), String> {
    let walk = itinerary.set_out(session.view(), journey).map_err(|refusal| refusal.to_string())?;
    if !matches!(journey.destination, Destination::Grid(_)) {
        say_forecast(session, journey, &walk);
    }
    follow(session, walk)
}

fn say_forecast(session: &mut Session, journey: &Journey, walk: &Walk) {
    let text = journey.forecast(session.view(), walk).describe(session.view(), journey);
    session.say(Tone::Plain, text);
}

fn apply(session: &mut Session, command: &Command) -> Result<(), String> {
    session.apply(command).map_err(|refusal| refusal.to_string())
}

/// Gives a walk's commands until it ends or is interrupted.
fn follow(session: &mut Session, mut walk: Walk) -> Result<(), String> {
    while let Some(command) = walk.next(session.view()).map_err(|alarm| alarm.to_string())? {
        apply(session, &command)?;
    }
    Ok(())
}

/// A type of its own, since `json!` would copy the parts once for each level above them.
#[derive(Serialize)]
struct PieceReply<'a> {
    id: &'a str,
    name: &'a str,
    ended: bool,
    countdown: Option<u16>,
    parts: Vec<GridReply>,
}

#[derive(Serialize)]
struct GridReply {
    x: i32,
    y: i32,
}

fn set_piece(known: KnownPiece) -> PieceReply {
    PieceReply {
        id: &known.piece.id,
        name: &known.piece.name,
        ended: known.has_ended(),
        countdown: known.countdown(),
        parts: known.parts().map(|pos| GridReply { x: pos.x, y: pos.y }).collect(),
    }
}

fn point_of_interest(view: View, known: KnownPoint) -> Value {
    let goal = known.goal(view);
    let state = word(known.acquaintance());
    json!({ "kind": known.piece.id, "name": known.piece.name, "x": goal.x, "y": goal.y, "state": state })
}

/// Every one on the hero's map. A reply has only those that are near, or it would grow with the game.
pub fn all_points(view: View) -> Value {
    KnownPoint::all(view).map(|it| point_of_interest(view, it)).collect()
}

/// In the form of a building's dialog, with the stakes of each option.
fn dilemma(dilemma: Dilemma) -> Value {
    let options = dilemma.options.into_iter().map(|option| {
        let stakes = option.stakes.into_iter().map(|(_, text)| text);
        json!({ "label": option.label, "price": option.price, "stakes": stakes.collect::<Value>() })
    });
    json!({ "title": capitalised(&dilemma.at.piece.name), "options": options.collect::<Value>() })
}

/// In the form of a building's dialog, with what is said.
fn conversation(Talk { speech, .. }: Talk) -> Value {
    let options = speech.options.iter().map(|it| {
        let stakes: Vec<_> = it.stakes.iter().map(|(_, text)| text).collect();
        json!({ "label": it.label, "price": it.price, "note": it.note, "stakes": stakes })
    });
    json!({ "title": speech.title, "lines": speech.lines, "options": options.collect::<Value>() })
}

/// Adds the keys for the next step and the tale.
fn with_tale(mut reply: Value, view: View) -> Value {
    let tale = TaleView::of(view);
    let step = tale.next_step();
    let told = tale.told().into_iter().map(|telling| view.data.passages[telling.passage].id.as_str());
    reply["next"] = json!({ "text": view.narrator().goal(step.goal), "x": step.pos.x, "y": step.pos.y });
    reply["tale"] = told.collect();
    reply["favours"] = tale.favours().iter().map(word).collect();
    reply["epilogue"] = json!(tale.epilogue().map(|epilogue| epilogue.sentences()));
    reply
}

/// The adventure's keys of a reply. Scripts depend on them: add, but never rename.
pub fn state(view: View) -> Value {
    let dialog = view.dialog().map(|dialog| {
        let options =
            dialog.options.iter().map(|option| json!({ "label": option.label, "price": option.price }));
        let keeper = TaleView::of(view).shopkeeper().map(|it| json!({ "name": it.name, "says": it.says }));
        json!({ "title": dialog.title, "keeper": keeper, "options": options.collect::<Value>() })
    });
    let dialog = dialog.or_else(|| Talk::open(view).map(conversation));
    let pins = Pin::all(view).iter().map(|pin| json!({ "label": pin.label, "x": pin.pos.x, "y": pin.pos.y }));
    let statuses = view.statuses.iter().map(|(status, _)| word(status));
    let pack = view
        .hero
        .pack
        .iter()
        .map(|(_, it)| json!({ "name": view.names().bare(it), "count": it.count, "worn": it.worn }));
    let spells = view.hero.spells(view.data).into_iter().map(|spell| view.data.spells[spell].id.as_str());
    let creatures = view.creatures().map(|it| {
        json!({
            "id": it.species.id, "x": it.pos.x, "y": it.pos.y, "hp": it.health,
            "hostile": it.is_hostile(), "name": it.name(), "faction": word(it.faction()),
            "order": it.ally().map(|ally| ally.duty.word())
        })
    });
    let loot = view.loot().map(|(pos, it)| {
        json!({
            "name": view.names().bare(&it.item), "count": it.item.count, "x": pos.x, "y": pos.y
        })
    });
    let hazards =
        view.hazards().known().map(|it| json!({ "kind": it.kind.id, "x": it.pos.x, "y": it.pos.y }));
    let jobs = view.jobs().iter().map(|it| {
        json!({
            "title": view.narrator().job_title(it),
            "done": it.progress.done, "of": it.progress.needed, "pay": it.pay, "x": it.at.x,
            "y": it.at.y, "reward": it.reward().map(|reward| view.narrator().reward(reward))
        })
    });
    let talents = TalentView::of(view);
    let id_of = |&id: &Id<Talent>| view.data.talents[id].id.as_str();
    let moves = talents.moves().map(|id| json!({ "id": id_of(&id), "ready_in": talents.ready_in(id) }));
    let rule = RuleView::of(view).map(|known| {
        let countdown = known.countdown().map(|(words, turns)| json!({ "text": words, "turns": turns }));
        let marked = known.marked().map(|(pos, turns)| json!({ "x": pos.x, "y": pos.y, "turns": turns }));
        json!({ "name": known.rule.name, "countdown": countdown, "marked": marked.collect::<Value>() })
    });
    let keepsakes = view.hero.keepsakes.held.iter();
    let keepsakes = keepsakes.map(|it| json!({ "id": it.keepsake.name(), "kills_left": it.kills_left }));
    let Standing { points, grade, errand } = Standing::of(view);
    let reply = json!({
        "talents": view.sheet.talents.iter().map(id_of).collect::<Value>(),
        "offer": talents.offer().iter().map(id_of).collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "name": view.hero.name,
        "time": view.clock.to_string(),
        "x": view.pos.x, "y": view.pos.y, "depth": view.floor().map_or(0, |floor| floor.depth),
        "dungeon": view.floor().map(|floor| &view.dungeon(floor.mouth).name),
        "rule": rule,
        "region": OutdoorView::of(view).region(),
        "weather": OutdoorView::of(view).weather().map_or(CLEAR, |weather| weather.id.as_str()),
        "terrain_rule": OutdoorView::of(view).rule().map(|rule| &rule.name),
        "rilmani": json!({ "standing": points, "grade": grade, "errand": errand }),
        "boons": view.hero.boons.iter().map(|work| work.name()).collect::<Value>(),
        "keepsakes": keepsakes.collect::<Value>(),
        "place": view.place().map(|place| &place.name),
        "hp": view.health, "max_hp": view.sheet.max_health, "gold": view.hero.gold,
        "mana": view.hero.mana, "max_mana": view.sheet.max_mana, "level": view.sheet.level,
        "experience": view.hero.experience,
        "danger": view.danger_here(), "outcome": outcome(view), "statuses": statuses.collect::<Value>(),
        "pack": pack.collect::<Value>(),
        "spells": spells.collect::<Value>(), "creatures": creatures.collect::<Value>(),
        "loot": loot.collect::<Value>(), "jobs": jobs.collect::<Value>(),
        "news": super::war::news(view), "sieges": super::war::sieges(view),
        "pins": pins.collect::<Value>(),
        "hazards": hazards.collect::<Value>(),
        "points_of_interest": KnownPoint::round_hero(view).map(|it| point_of_interest(view, it)).collect::<Value>(),
        "set_pieces": KnownPiece::all(view).map(set_piece).collect::<Vec<_>>(),
        "dialog": dialog.or_else(|| Dilemma::open(view).map(dilemma)),
    });
    with_tale(reply, view)
}
