//! A conversation with any of the rilmani who is at peace.

use super::{Reply, Sequel, Speech, TalkOption};
use crate::adventure::actors::{Actor, ActorId, HERO, movement};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::narration::rilmani as words;
use crate::adventure::rilmani::{self, errands};
use crate::adventure::town::rumours;
use crate::adventure::{Item, Refusal};
use crate::data::{Id, ItemKind, Status};
use crate::world::SettlementId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RilmaniReply {
    Accept,
    Report,
    GiveUp,
    Amends,
    Buy(Id<ItemKind>),
    AskTheWay,
    /// The two change places.
    Pass,
}

fn option(cx: Reader, reply: RilmaniReply) -> TalkOption {
    let (label, note) = words::option(cx, reply);
    TalkOption::free(label, Reply::Rilmani(reply)).noted(note)
}

fn priced(cx: Reader, price: u32, reply: RilmaniReply) -> TalkOption {
    let (label, note) = words::option(cx, reply);
    TalkOption::priced(cx, label, price, Reply::Rilmani(reply)).noted(note)
}

pub fn speech(cx: Reader, speaker: &Actor, settlement: SettlementId) -> Speech {
    let rules = &cx.data.rilmani;
    let mut speech = Speech { title: words::title(cx, speaker), ..Speech::default() };
    if cx.state.clock.is_dark(&cx.data.rules) {
        speech.lines.push(rules.at_night.clone());
    } else {
        let grade = rilmani::grade(cx);
        speech.lines.push(grade.map_or(&rules.arrears, |id| &cx.data.grades[id].greeting).clone());
        add_errand(cx, settlement, &mut speech);
        if rilmani::amends(cx) > 0 {
            speech.options.push(priced(cx, rilmani::amends(cx), RilmaniReply::Amends));
        }
        speech.options.extend(wares(cx).filter(|_| grade.is_some()));
    }
    speech.options.push(option(cx, RilmaniReply::AskTheWay));
    if can_pass(cx, speaker) {
        speech.options.push(option(cx, RilmaniReply::Pass));
    }
    speech
}

fn add_errand(cx: Reader, settlement: SettlementId, speech: &mut Speech) {
    let account = &cx.state.rilmani;
    if let Some(errand) = &account.errand {
        let report = option(cx, RilmaniReply::Report);
        speech.options.push(
            report.refused_if(!errand.is_done(cx, settlement), Refusal::Undone(words::task(cx, errand))),
        );
        speech.options.push(option(cx, RilmaniReply::GiveUp));
    } else if let Some(offer) = account.offer.as_ref().filter(|_| account.standing >= 0) {
        speech.lines.push(cx.data.errands[&offer.errand].asks.clone());
        let lacks_room = offer.load(cx.data).is_some_and(|load| !cx.state.hero.pack.has_room(cx.data, &load));
        speech.options.push(option(cx, RilmaniReply::Accept).refused_if(lacks_room, Refusal::PackFull));
    }
}

/// Those of every grade, so that the hero can see what standing would earn.
fn wares(cx: Reader<'_>) -> impl Iterator<Item = TalkOption> {
    cx.data.grades.iter().flat_map(move |(_, grade)| {
        grade.wares.iter().map(move |kind| {
            let item = Item::plain(cx.data, kind.id(), 1);
            let mut option = priced(cx, item.value(cx.data), RilmaniReply::Buy(kind.id()))
                .refused_if(!cx.state.hero.pack.has_room(cx.data, &item), Refusal::PackFull);
            if cx.state.rilmani.standing < grade.from.into() {
                option.refusal = Some(Refusal::Ungraded(grade.name.clone(), grade.from));
            }
            TalkOption { item: Some(item), ..option }
        })
    })
}

fn can_pass(cx: Reader, speaker: &Actor) -> bool {
    let hero = cx.state.actors.hero();
    speaker.pos().steps_to(hero.pos()) == 1
        && !hero.statuses.has(Status::Held)
        && movement::can_stand(cx, speaker.id, hero.pos())
        && movement::can_stand(cx, HERO, speaker.pos())
}

pub fn carry_out(cx: &mut Context, speaker: ActorId, reply: RilmaniReply) -> Sequel {
    match reply {
        RilmaniReply::Accept => {
            errands::accept(cx);
            // The next option in this place would be to report it, and the one after to give it up.
            return Sequel::End(Ticks::MOVE);
        }
        RilmaniReply::Report => errands::report(cx),
        RilmaniReply::GiveUp => errands::give_up(cx),
        RilmaniReply::Amends => rilmani::make_amends(cx),
        RilmaniReply::Buy(kind) => rilmani::buy(cx, kind),
        RilmaniReply::AskTheWay => {
            let pos = cx.state.actors[speaker].pos();
            return Sequel::End(rumours::talk(cx, pos).unwrap_or(Ticks::NONE));
        }
        RilmaniReply::Pass => {
            let to = cx.state.actors[speaker].pos();
            movement::walk(cx, speaker, cx.state.hero_pos());
            movement::walk(cx, HERO, to);
            return Sequel::End(Ticks::MOVE);
        }
    }
    if let Some(settlement) = rilmani::dealt_for(cx.read(), &cx.state.actors[speaker]).map(|it| it.id) {
        greet(cx, settlement);
    }
    Sequel::Page(0)
}

pub fn greet(cx: &mut Context, settlement: SettlementId) {
    errands::make_offer(cx, cx.world.settlement(settlement));
}
