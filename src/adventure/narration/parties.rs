//! Sentences for meeting parties, dealing with them and fighting beside them.

use super::news::span;
use super::{Line, Narrator};
use crate::adventure::context::Reader;
use crate::adventure::event::{CreatureEvent, Event, Hit, Identity, Participant};
use crate::adventure::news;
use crate::adventure::parties::escort::{self, Following};
use crate::adventure::parties::{PartyEvent, arson, assault, trade};
use crate::campaign::{Help, Party, Siege};
use crate::data::Role;
use crate::data::words::{Tone, counted};
use crate::world::Landmark;

pub const SHUNNING: &str = "“We have heard what you do to caravans. Keep your hands where they are.”";
pub const WARES: &str = "Dearer than a shop's, and better than this country usually sees.";
pub const BUYING: &str = "“The price includes the road.”";
pub const SELLING: &str = "They pay half as much again as a shop, for what they deal in.";
pub const ROBBING: &str = "“Think it over. I have a whip, and these people are paid by the head.”";
pub const PARTING: &str = "They go on alone, and owe you nothing.";
pub const HORN: &str = "The host comes now, and you hold the gate with the guards. The place falls if it burns, or if \
                        the guards die and the host reaches the square.";

/// Whether it is only the noise of a party's fight. Told in full, a battle would bury what happens to the hero.
pub(super) fn is_battle_noise(event: &Event) -> bool {
    let is_member = |one: &Participant| matches!(one.identity, Identity::Member { .. });
    let is_theirs = |pair: [&Participant; 2]| {
        pair.into_iter().any(is_member) && pair.into_iter().all(|one| !one.is_hero() && !one.is_companion())
    };
    match event {
        Event::Missed { attacker, defender, .. } | Event::Touched { attacker, defender, .. } => {
            is_theirs([attacker, defender])
        }
        Event::Damaged(Hit { victim, by: Some(by), .. }) => is_theirs([victim, by]),
        Event::Creature(one, CreatureEvent::Noticed(other)) => is_theirs([one, other]),
        Event::Creature(one, CreatureEvent::UsedAbility { .. }) => is_member(one),
        _ => false,
    }
}

pub(super) fn tell(narrator: Narrator, event: &PartyEvent) -> Line {
    let name = |place| &narrator.world.place(place).name;
    match *event {
        PartyEvent::Met { kind, to, strength, captain, greeting, is_arriving, .. } => {
            let kind = &narrator.data.parties[kind];
            match captain.map(|captain| narrator.captain(captain)) {
                Some(captain) => (
                    Tone::Danger,
                    format!(
                        "You see {}, {strength} strong, under {captain}. “{}”",
                        kind.name, kind.greetings[greeting]
                    ),
                ),
                None if kind.role == Role::Guards => {
                    (Tone::Notable, format!("You see {}, {strength} strong.", kind.name))
                }
                None if is_arriving => {
                    (Tone::Notable, format!("You meet {}, coming in from the road.", kind.name))
                }
                None => (Tone::Notable, format!("You meet {}, bound for {}.", kind.name, name(to))),
            }
        }
        PartyEvent::Hailed { trouble, .. } => {
            (Tone::Notable, format!("Travellers hail you about {}.", narrator.data.troubles[trouble].name))
        }
        PartyEvent::Answered(ref text) => (Tone::Notable, text.clone()),
        PartyEvent::FellIn { role: Role::Patrol, .. } => {
            (Tone::Good, "The patrol falls in behind you.".into())
        }
        PartyEvent::FellIn { to, .. } => {
            (Tone::Good, format!("They fall in behind you. Lead them in at a gate of {}.", name(to)))
        }
        PartyEvent::WentOnAlone(role) => {
            (Tone::Notable, format!("The {} will go on without you.", role.word()))
        }
        PartyEvent::Delivered { role, to, pay } => (
            Tone::Good,
            match role {
                Role::Refugees => format!(
                    "The refugees are in {}. They know what gates are for, and join its watch.",
                    name(to)
                ),
                Role::Pilgrims => {
                    format!("The pilgrims are in {}, and pay you in the only coin that they have.", name(to))
                }
                _ => format!("The caravan is in {}. Its master counts heads, and then {pay} gold.", name(to)),
            },
        ),
        PartyEvent::Robbed => {
            (Tone::Danger, "The caravan turns on you. It will be all over the roads by night.".into())
        }
        PartyEvent::PatrolSent(place) => {
            (Tone::Good, format!("The patrol will join the guards of {}.", name(place)))
        }
        PartyEvent::WallsRaised(place) => {
            (Tone::Good, format!("The walls of {} go up a yard, with a heap of stones on top.", name(place)))
        }
        PartyEvent::AssaultBegan { place, captain } => (
            Tone::Danger,
            format!("Horns. {}'s host is coming for the gate of {}!", narrator.captain(captain), name(place)),
        ),
        PartyEvent::GateBattered => {
            (Tone::Danger, "They are at the gate, and have brought something to knock with.".into())
        }
        PartyEvent::GateBroken => (Tone::Danger, "The gate gives way!".into()),
        PartyEvent::LaddersRaised { place, count } => (
            Tone::Danger,
            format!(
                "Ladders! {} over the wall, and the guards cannot leave the gate. If {} burns, it is lost.",
                if count == 1 { "An arsonist is".into() } else { format!("{count} arsonists are") },
                name(place)
            ),
        ),
        PartyEvent::Burning { place, percent } => (
            Tone::Danger,
            format!("The fire has {percent}% of {}. The map shows the arsonists.", name(place)),
        ),
        PartyEvent::Sacked(place) => (
            Tone::Danger,
            format!(
                "The host sacks {} and goes, having no orders yet to stay. Nobody thanks you.",
                name(place)
            ),
        ),
        PartyEvent::GuardsDown(place) => (
            Tone::Danger,
            format!("The last guard is down. If the host reaches the square, {} falls.", name(place)),
        ),
        PartyEvent::Rewarded { place, pay, burnt: 0 } => {
            (Tone::Good, format!("{} passes a helmet round, and it comes to {pay} gold.", name(place)))
        }
        PartyEvent::Rewarded { place, pay: 0, burnt } => {
            (Tone::Notable, format!("{} stands, but {burnt}% of it is ash. Nobody thanks you.", name(place)))
        }
        PartyEvent::Rewarded { place, pay, burnt } => (
            Tone::Good,
            format!(
                "{} passes a helmet round. With {burnt}% of it burnt, that comes to {pay} gold.",
                name(place)
            ),
        ),
    }
}

/// What a party says of its own affairs, and the latest news that the hero has.
pub fn situation(cx: Reader, party: &Party) -> Vec<String> {
    let campaign = &cx.state.campaign;
    if let Some(siege) = campaign.siege_by(party.id)
        && let Some(known) = news::survey(cx, siege)
    {
        let ways = format!(
            "The host goes home if its captain dies, its store wagons are destroyed, or most of it is killed. It sleeps \
             at night. The town will pay you {} gold.",
            assault::relief_pay(cx, known.level)
        );
        let ladders = arson::ladders(cx, siege);
        let warning = (ladders > 0).then(|| {
            format!(
                "“They have {}, and we cannot leave the gate. Whoever comes over will have a torch.” Each wagon \
                 destroyed and each raising of the walls is one ladder fewer. Each 1% that burns costs {}% of your pay and experience.",
                counted(ladders as i32, "ladder"),
                cx.data.campaign.dealings.forfeit
            )
        });
        return [cx.narrator().siege(&known), ways].into_iter().chain(warning).collect();
    }
    let to = &cx.world.place(party.to).name;
    let journey = match party.from {
        Landmark::Place(from) => format!("They are on the way from {} to {to}.", cx.world.place(from).name),
        Landmark::Mouth(_) => format!("They are on the way to {to}."),
    };
    let ahead = campaign.warband_ahead(cx.world, party).and_then(|warband| {
        Some(format!(
            " {} is on that road, with {}.",
            cx.narrator().captain(warband.captain?),
            warband.strength()
        ))
    });
    let latest = cx.state.news.reports.last().filter(|it| cx.state.clock.minutes() < it.at + news::STALE);
    let gossip = latest.map(|report| format!("The talk of the road: {}", cx.narrator().report(report)));
    [journey + &ahead.unwrap_or_default()].into_iter().chain(gossip).collect()
}

pub fn escort(cx: Reader, party: &Party, terms: Following) -> String {
    let time = span(terms.until - cx.state.clock.minutes());
    let reward = match party.role {
        Role::Patrol => return format!("For {time} they follow you above ground, and fight what you fight."),
        Role::Refugees => "They cannot pay, but will join its watch, which helps in a siege".into(),
        Role::Pilgrims => format!("They will bless you for {}", counted(escort::PILGRIMS_BLESSING, "turn")),
        _ => format!("They pay {} gold, less for each who dies", terms.pay),
    };
    let steps = party.halt.saturating_sub(party.progress);
    format!("{steps} steps, on foot, within {time}. {reward}. Raiders may hear of it.")
}

pub fn alms(turns: i32) -> String {
    format!("They tend your wounds and ailments, and bless you for {}.", counted(turns, "turn"))
}

pub fn robbery() -> String {
    format!(
        "They all fight. The master's death leaves the wares and the strongbox. No traveller will deal with you for {}.",
        counted(trade::SHUNNED_DAYS, "day")
    )
}

/// How some help would change a siege.
fn difference(cx: Reader, siege: &Siege, help: Help) -> String {
    let [now, then] =
        [Help::default(), help].map(|help| cx.state.campaign.odds(cx.data, siege, help).words());
    if now == then {
        format!("It {now}, with this or without.")
    } else {
        format!("As things stand it {now}. With this, it {then}.")
    }
}

pub fn walls(cx: Reader, siege: &Siege) -> String {
    let difference = difference(cx, siege, Help { walls: 1, ..Help::default() });
    format!(
        "The gate lasts longer, stones fall on those who batter it, and one ladder is too short. {difference}"
    )
}

pub fn reinforcement(cx: Reader, siege: &Siege, patrol: &Party) -> String {
    let guards = patrol.strength();
    format!("{guards} more guards at its gate. {}", difference(cx, siege, Help { guards, ..Help::default() }))
}
