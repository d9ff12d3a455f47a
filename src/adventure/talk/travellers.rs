//! A word with a party on the road, or with the guards of a besieged gate.

use super::{Page, Reply, Sequel, Speech, TalkOption};
use crate::adventure::actors::Actor;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::narration::{self, parties as words};
use crate::adventure::news::{self, Source};
use crate::adventure::parties::{self, PartyEvent, assault, escort, trade, troubles};
use crate::adventure::town::{services, shops};
use crate::adventure::{Refusal, Slot};
use crate::campaign::{Party, PartyId, Siege};
use crate::data::words::capitalised;
use crate::data::{Category, Role};
use crate::world::PlaceId;

const OPENING: Page = 0;
const BUYING: Page = 1;
const SELLING: Page = 2;
const ROBBING: Page = 3;

/// The turns of blessing that pilgrims give for alms.
const ALMS_BLESSING: i32 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proposal {
    /// A line of the stock.
    Buy(usize),
    Sell(Slot),
    Rob,
    /// One of the answers to its trouble.
    Answer(usize),
    Alms,
    Lead,
    Part,
    SendTo(PlaceId),
    RaiseWalls(PlaceId),
    SoundHorn(PlaceId),
}

pub fn party_of(cx: Reader, actor: &Actor) -> Option<PartyId> {
    cx.state
        .campaign
        .party(actor.membership?.party)
        .filter(|_| actor.speaks_for_party(cx.data))
        .map(|party| party.id)
}

fn is_shunned(cx: Reader, party: &Party) -> bool {
    party.role != Role::Guards && cx.state.clock.minutes() < cx.state.dealings.shunned_until
}

pub fn greet(cx: &mut Context, id: PartyId) {
    let Some(party) = cx.state.campaign.party(id).filter(|party| !is_shunned(cx.read(), party)) else {
        return;
    };
    let role = party.role;
    let ahead = cx.state.campaign.warband_ahead(cx.world, party).map(|warband| warband.id);
    news::hear(cx, if role == Role::Patrol { Source::Patrol } else { Source::Hearsay });
    if let Some(warband) = ahead.filter(|_| role.is_traffic()) {
        news::sight(cx, warband);
    }
    if role == Role::Caravan {
        trade::unpack(cx, id);
    }
}

pub fn speech(cx: Reader, id: PartyId, page: Page) -> Speech {
    let Some(party) = cx.state.campaign.party(id) else {
        return Speech::default();
    };
    let kind = &cx.data.parties[&party.kind];
    let back = || TalkOption::free("Something else", Reply::Turn(OPENING));
    let (lines, options) = match page {
        _ if is_shunned(cx, party) => (vec![words::SHUNNING.into()], Vec::new()),
        BUYING => (vec![words::BUYING.into()], purchases(cx, id).chain([back()]).collect()),
        SELLING => (vec![words::SELLING.into()], sales(cx, party).chain([back()]).collect()),
        ROBBING => (
            vec![words::ROBBING.into()],
            vec![back(), propose(id, "Draw", Proposal::Rob).noted(words::robbery())],
        ),
        _ => {
            let mut lines = vec![match troubles::posed_by(cx, id) {
                Some(posed) => cx.data.troubles[&posed.trouble].text.clone(),
                None => format!("“{}”", kind.greetings[parties::greeting_of(cx.data, party)]),
            }];
            lines.extend(words::situation(cx, party));
            (lines, proposals(cx, party))
        }
    };
    Speech { title: capitalised(&kind.name), lines, options }
}

fn propose(id: PartyId, label: impl Into<String>, proposal: Proposal) -> TalkOption {
    TalkOption::free(label, Reply::Party(id, proposal))
}

fn proposals(cx: Reader, party: &Party) -> Vec<TalkOption> {
    let id = party.id;
    let rules = &cx.data.campaign;
    let priced = |label: String, purses, proposal| {
        TalkOption::priced(cx, label, rules.gold(purses, party.level), Reply::Party(id, proposal))
    };
    let mut options = answers(cx, party);
    match party.role {
        Role::Caravan => {
            options.push(TalkOption::free("See the wares", Reply::Turn(BUYING)).noted(words::WARES));
            if !trade::wanted(cx, party).is_empty() {
                options.push(TalkOption::free("Sell something", Reply::Turn(SELLING)).noted(words::SELLING));
            }
        }
        Role::Pilgrims if !cx.state.dealings.has(id, |it| it.has_had_alms) => {
            let alms = priced("Give alms".into(), rules.dealings.alms, Proposal::Alms);
            options.push(alms.noted(words::alms(ALMS_BLESSING)));
        }
        Role::Patrol => {
            for siege in cx.state.campaign.sieges().iter().filter(|siege| !siege.is_storming) {
                let label = format!("Send them to {}", cx.world.place(siege.place).name);
                let option = priced(label, 2.0 * rules.dealings.patrol, Proposal::SendTo(siege.place));
                options.push(option.noted(words::reinforcement(cx, siege, party)));
            }
        }
        Role::Guards => {
            options.extend(cx.state.campaign.siege_by(id).into_iter().flat_map(|it| defence(cx, it)))
        }
        _ => {}
    }
    if cx.state.dealings.following(id).is_some() {
        options.push(propose(id, "Part company", Proposal::Part).noted(words::PARTING));
    } else if let Some(terms) = escort::terms(cx, party) {
        let option = match party.role {
            Role::Patrol => priced("Have them come with you".into(), rules.dealings.patrol, Proposal::Lead),
            _ => propose(id, format!("Escort them to {}", cx.world.place(party.to).name), Proposal::Lead),
        };
        let is_busy = escort::followers(cx.state).is_some();
        options
            .push(option.noted(words::escort(cx, party, terms)).refused_if(is_busy, Refusal::AlreadyLeading));
    }
    if party.role == Role::Caravan {
        options.push(TalkOption::free("Rob them", Reply::Turn(ROBBING)).noted(words::robbery()));
    }
    options
}

fn answers(cx: Reader, party: &Party) -> Vec<TalkOption> {
    let Some(posed) = troubles::posed_by(cx, party.id) else { return Vec::new() };
    let answers = cx.data.troubles[&posed.trouble].answers.iter().zip(&posed.goods).enumerate();
    let options = answers.map(|(index, (answer, goods))| {
        let reply = Reply::Party(party.id, Proposal::Answer(index));
        let price = troubles::price(cx, posed, answer);
        let option = match price {
            Some(price) => TalkOption::priced(cx, &answer.label, price, reply),
            None => TalkOption::free(&answer.label, reply),
        };
        TalkOption {
            stakes: narration::troubles::stakes(cx, party, answer, price, goods.as_ref()),
            item: goods.clone().filter(|item| item.category(cx.data) != Category::Gold),
            refusal: troubles::check(cx, party, answer).err().or(option.refusal),
            ..option
        }
    });
    options.collect()
}

fn defence(cx: Reader, siege: &Siege) -> Vec<TalkOption> {
    let walls = assault::price_of_walls(cx, siege).map(|price| {
        let reply = Reply::Party(siege.guards, Proposal::RaiseWalls(siege.place));
        TalkOption::priced(cx, "Pay for walls", price, reply).noted(words::walls(cx, siege))
    });
    let horn = (!siege.is_storming).then(|| {
        propose(siege.guards, "Sound the horn", Proposal::SoundHorn(siege.place)).noted(words::HORN)
    });
    walls.into_iter().chain(horn).collect()
}

fn purchases(cx: Reader<'_>, id: PartyId) -> impl Iterator<Item = TalkOption> {
    trade::for_sale(cx, id).enumerate().map(move |(line, (item, price))| {
        let label = format!("Buy {}", cx.names().labelled().bare(item));
        let has_room = shops::has_room_to_buy(cx, item);
        let option = TalkOption::priced(cx, label, price, Reply::Party(id, Proposal::Buy(line)));
        TalkOption { item: Some(item.clone()), ..option }.refused_if(!has_room, Refusal::PackFull)
    })
}

fn sales<'a>(cx: Reader<'a>, party: &Party) -> impl Iterator<Item = TalkOption> + use<'a> {
    let id = party.id;
    trade::wanted(cx, party).into_iter().map(move |(slot, item, price)| {
        let label = format!("Sell {} for {price}", cx.names().bare(item));
        TalkOption { item: Some(item.clone()), ..propose(id, label, Proposal::Sell(slot)) }
    })
}

pub fn carry_out(cx: &mut Context, id: PartyId, proposal: Proposal) -> Sequel {
    match proposal {
        Proposal::Buy(line) => {
            trade::buy(cx, id, line);
            return Sequel::Page(BUYING);
        }
        Proposal::Sell(slot) => {
            trade::sell(cx, slot);
            return Sequel::Page(SELLING);
        }
        Proposal::RaiseWalls(place) => {
            assault::raise_walls(cx, place);
            return Sequel::Page(OPENING);
        }
        Proposal::Alms => {
            cx.state.dealings.with(id).has_had_alms = true;
            services::treat(cx, services::Need::Wounds);
            services::treat(cx, services::Need::Ailments);
            services::bless(cx, ALMS_BLESSING);
        }
        Proposal::Answer(index) => _ = troubles::answer(cx, id, index),
        Proposal::Rob => trade::rob(cx, id),
        Proposal::Lead => _ = escort::begin(cx, id),
        Proposal::Part => _ = escort::release(cx, id),
        Proposal::SoundHorn(place) => assault::begin(cx, place),
        Proposal::SendTo(place) => {
            let strength = cx.state.campaign.disband(id).map_or(0, |patrol| patrol.strength());
            cx.state.campaign.reinforce(cx.data, place, strength);
            news::review_siege(cx, place);
            cx.emit(PartyEvent::PatrolSent(place));
        }
    }
    Sequel::End(Ticks::MOVE)
}
