//! A post's sentence, from its facts and its author's voice.

use super::{bearing, cause, choice_label, ruin_name, site_name, supply_name, the_site, wish};
use crate::data::words::{capitalised, counted, with_article, with_article_or_some};
use crate::data::{Temperament, Topic};
use crate::holdout::town::{Charge, Remark};
use crate::holdout::{Call, Post, SeatView};

/// What a post says. It is the same for every reader, every time.
pub fn post(view: &SeatView, post: &Post) -> String {
    let Some(speech) = &post.speech else { return post.text.clone() };
    if let Remark::Writes { text } = &speech.remark {
        return text.clone();
    }
    let Some((topic, what)) = topic_and_subject(view, &speech.remark) else {
        return "I am going out, and could use four more. Who is with me?".into();
    };
    let template =
        line(view, topic, speech.voice, post.number.saturating_sub(1) as usize).unwrap_or("{who}: {what}");

    // Split first, so that a name is never searched for a blank to fill.
    let parts: Vec<String> = template.split("{who}").map(|part| part.replace("{what}", &what)).collect();
    capitalised(&parts.join(view.name(speech.remark.named_seat().unwrap_or(post.seat))))
}

/// One of a voice's lines on a topic, which take turns.
pub(super) fn line(view: &SeatView, topic: Topic, voice: Temperament, turn: usize) -> Option<&str> {
    let on_topic =
        view.data.holdout.words.talk.iter().filter(|it| it.topic == topic).flat_map(|it| &it.lines);
    let lines: Vec<_> = on_topic.filter(|line| line.voice == voice).collect();
    lines.get(turn % lines.len().max(1)).map(|line| line.template.as_str())
}

/// The topic whose lines say it, and what fills their `{what}`. A call for followers has no lines in the data.
fn topic_and_subject(view: &SeatView, remark: &Remark) -> Option<(Topic, String)> {
    let sighting = |what: String, zone| format!("{what}, {}", bearing(view, zone));
    Some(match *remark {
        Remark::Banked { ref supply } => (Topic::Find, with_article_or_some(supply_name(view, supply))),
        Remark::SawRuin { ref ruin, zone } => {
            (Topic::Ruin, sighting(with_article(ruin_name(view, ruin)), zone))
        }
        Remark::SawGreatRuin { zone } => (Topic::Ruin, sighting("a great ruin".into(), zone)),
        Remark::SawHorde { zombies, zone } => (Topic::Horde, sighting(counted(zombies, "zombie"), zone)),
        Remark::Built { ref site } => (Topic::Built, site_name(view, site).into()),
        Remark::Proposes { ref site } => (Topic::Propose, site_name(view, site).into()),
        Remark::Rationing { starts: true, well } => (Topic::Ration, well.to_string()),
        Remark::Rationing { starts: false, well } => (Topic::Plenty, well.to_string()),
        Remark::Answers { ref call, agrees, .. } => {
            let subject = match call {
                Call::Propose(site) => site_name(view, site),
                Call::Ration(_) => "rationing",
                _ => "this",
            };
            (if agrees { Topic::Second } else { Topic::Doubt }, subject.into())
        }
        Remark::NeedsHelp { zone } => (Topic::Help, bearing(view, zone)),
        Remark::GoesToRescue(_) => (Topic::Coming, String::new()),
        Remark::Thanks(_) => (Topic::Thanks, String::new()),
        Remark::Accuses(_) => (Topic::Accuse, String::new()),
        Remark::Mourns { cause: killer, .. } => (Topic::Mourn, cause(killer).into()),
        Remark::GateWasOpen => (Topic::Gate, String::new()),
        Remark::DefenceIsShort { by } => (Topic::Short, by.to_string()),
        Remark::Follows(_) => (Topic::Join, String::new()),
        Remark::Denounces { charge: Charge::Greed, .. } => (Topic::Greed, String::new()),
        Remark::Denounces { charge: Charge::Violence, .. } => (Topic::Violence, String::new()),
        Remark::Denounces { charge: Charge::Ghoulishness, .. } => (Topic::Suspect, String::new()),
        Remark::FearsDrought { ref site } => (Topic::Drought, the_site(view, site)),
        Remark::Wishes(ref wished) => (Topic::Wish, wish(view, wished)),
        Remark::WasGranted { wish: ref wished, .. } => (Topic::Granted, wish(view, wished)),
        Remark::Remembers { ref town, is_fondly } => {
            (if is_fondly { Topic::Remembers } else { Topic::Resents }, town.clone())
        }
        Remark::Grieves(_) => (Topic::Grieves, String::new()),
        Remark::Musters => (Topic::Muster, String::new()),
        Remark::CallsAllHands => (Topic::AllHands, String::new()),
        Remark::Argues { ref event, choice } => {
            let ballot = view.town.affairs.ballots.iter().rfind(|ballot| ballot.event == *event);
            (
                Topic::Argues,
                format!("“{}”", ballot.and_then(|it| choice_label(view, it, choice)).unwrap_or_default()),
            )
        }
        Remark::SeeksFollowers | Remark::Writes { .. } => return None,
    })
}
