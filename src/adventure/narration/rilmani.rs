//! Sentences for the hero's dealings with the rilmani.

use super::{Line, Narrator};
use crate::adventure::Bearing;
use crate::adventure::actors::Actor;
use crate::adventure::context::Reader;
use crate::adventure::rilmani::errands::Undertaking;
use crate::adventure::rilmani::{self, RilmaniEvent};
use crate::adventure::talk::RilmaniReply;
use crate::data::words::{Tone, capitalised, counted, on_foot, with_article};
use crate::data::{ErrandTask, GameData, Grade, Id};

pub fn tell(narrator: Narrator, event: &RilmaniEvent) -> Line {
    let data = narrator.data;
    match *event {
        RilmaniEvent::StandingChanged { by, now, grade } => {
            let (tone, verb) = if by > 0 { (Tone::Good, "rises") } else { (Tone::Danger, "falls") };
            (tone, format!("Your standing with the rilmani {verb} to {now}: {}.", grade_name(data, grade)))
        }
        RilmaniEvent::ErrandTaken => (Tone::Notable, "Your errand is written down, twice.".into()),
        RilmaniEvent::ErrandReady => {
            (Tone::Good, "Your errand is done. Any of the rilmani will pay, by day.".into())
        }
        RilmaniEvent::ErrandPaid { errand, pay } => {
            (Tone::Good, format!("\"{}\" You are paid {pay} gold.", data.errands[errand].thanks))
        }
        RilmaniEvent::MadeAmends => {
            (Tone::Good, "The gold is weighed, and a line is ruled under you.".into())
        }
    }
}

pub fn grade_name(data: &GameData, grade: Option<Id<Grade>>) -> &str {
    grade.map_or("in arrears", |id| &data.grades[id].name)
}

pub fn title(cx: Reader, speaker: &Actor) -> String {
    let name = speaker.species(cx.data).map_or("", |species| &species.name);
    let grade = grade_name(cx.data, rilmani::grade(cx));
    format!("{} (standing {}: {grade})", capitalised(name), cx.state.rilmani.standing)
}

fn goods<'d>(data: &'d GameData, errand: &Undertaking) -> &'d str {
    errand.goods(data).map_or("thing", |kind| &data.items[kind].name)
}

pub fn pin_label(data: &GameData, errand: &Undertaking) -> String {
    match errand.task(data) {
        ErrandTask::Carry(_) => format!("rilmani who want the {}", goods(data, errand)),
        _ => goods(data, errand).into(),
    }
}

/// What an errand still asks.
pub fn task(cx: Reader, errand: &Undertaking) -> String {
    let way = errand.pin.map_or(String::new(), |pos| {
        let from = cx.state.underground.map_or(cx.state.hero_pos(), |it| it.entrance);
        let Bearing { blocks, dir } = Bearing::between(from, pos);
        if blocks == 0 { "close by".into() } else { format!("{} {}", on_foot(blocks), dir.name()) }
    });
    let goods = goods(cx.data, errand);
    match *errand.task(cx.data) {
        ErrandTask::Gather(_) => format!("Bring {}. They know of one {way}.", with_article(goods)),
        ErrandTask::Carry(ref kind) => {
            let weight = cx.data.items[kind].weight;
            format!("Take the {goods}, of {weight} lb, to another settlement. There is one {way}.")
        }
        ErrandTask::Cull(needed) | ErrandTask::Gauge(needed) if errand.progress >= needed => {
            "It is done. Tell any of the rilmani, by day.".into()
        }
        ErrandTask::Cull(needed) => {
            let region = cx.world.region_at(cx.world.settlement(errand.from).rect.centre());
            format!(
                "Kill {} in {}.",
                counted(needed - errand.progress, "enemy"),
                cx.world.region_name(region)
            )
        }
        ErrandTask::Gauge(needed) => {
            format!("Spend {} in any weather but clear.", counted(needed - errand.progress, "turn"))
        }
    }
}

/// The label and the note of a reply.
pub fn option(cx: Reader, reply: RilmaniReply) -> (String, String) {
    let account = &cx.state.rilmani;
    let terms = |errand: &Undertaking| {
        format!("It pays {} gold and {} standing.", errand.pay, cx.data.errands[&errand.errand].standing)
    };
    let (label, note) = match reply {
        RilmaniReply::Accept => {
            let note = account.offer.as_ref().map(|offer| format!("{} {}", task(cx, offer), terms(offer)));
            ("Take the errand", note.unwrap_or_default())
        }
        RilmaniReply::Report => {
            ("Report your errand", account.errand.as_ref().map(terms).unwrap_or_default())
        }
        RilmaniReply::GiveUp => {
            ("Give your errand up", format!("It costs {} standing.", cx.data.rilmani.default))
        }
        RilmaniReply::Amends => {
            ("Make amends", "Clears any arrears, and calms every settlement that has turned.".into())
        }
        RilmaniReply::Buy(kind) => {
            return (format!("Buy {}", with_article(&cx.data.items[kind].name)), String::new());
        }
        RilmaniReply::AskTheWay => ("Ask the way", String::new()),
        RilmaniReply::Pass => ("Ask to get by", "You change places.".into()),
    };
    (label.into(), note)
}
