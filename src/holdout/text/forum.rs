//! A post's sentence, from its facts and its author's voice.

use super::{bearing, cause, ruin_name, site_name, supply_name};
use crate::data::Topic;
use crate::data::words::{capitalised, counted, with_article};
use crate::holdout::town::Remark;
use crate::holdout::{Call, Post, SeatView};

/// What a post says. It is the same for every reader, every time.
pub fn post(view: &SeatView, post: &Post) -> String {
    let Some(speech) = &post.speech else { return post.text.clone() };
    if let Remark::Writes { text, .. } = &speech.remark {
        return text.clone();
    }
    let Some((topic, what)) = topic_and_subject(view, &speech.remark) else {
        return "I am going out, and could use four more. Who is with me?".into();
    };
    let on_topic =
        view.data.holdout.words.talk.iter().filter(|it| it.topic == topic).flat_map(|it| &it.lines);
    let lines: Vec<_> = on_topic.filter(|line| line.voice == speech.voice).collect();
    let turn = post.number.saturating_sub(1) as usize % lines.len().max(1);
    let template = lines.get(turn).map_or("{what}", |line| &line.template);

    // Split first, so that a name is never searched for a blank to fill.
    let parts: Vec<String> = template.split("{who}").map(|part| part.replace("{what}", &what)).collect();
    capitalised(&parts.join(view.name(speech.remark.named_seat().unwrap_or(post.seat))))
}

/// The topic whose lines say it, and what fills their `{what}`. A call for followers has no lines in the data.
fn topic_and_subject(view: &SeatView, remark: &Remark) -> Option<(Topic, String)> {
    let sighting = |what: String, zone| format!("{what}, {}", bearing(view, zone));
    Some(match *remark {
        Remark::Banked { ref supply } => (Topic::Find, with_article(supply_name(view, supply))),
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
        Remark::SeeksFollowers | Remark::Writes { .. } => return None,
    })
}
