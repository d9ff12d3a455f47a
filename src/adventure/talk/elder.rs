//! A conversation with the elder of a place that has been won.

use super::{Reply, Sequel, Speech, TalkOption};
use crate::adventure::Refusal;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::narration::winning as words;
use crate::adventure::winning::{self, works};
use crate::data::{Id, Work};
use crate::world::{Place, PlaceId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ElderReply {
    Build(Id<Work>),
    Dues,
    Kindness,
}

pub fn speech(cx: Reader, place: PlaceId) -> Speech {
    let place = cx.world.place(place);
    let mut speech = Speech { title: words::elder_title(place), ..Speech::default() };
    let Some(won) = winning::kept(cx, place) else { return speech };
    let rules = &cx.data.winning;
    let lines = match (&won.work, works::standing(cx, place)) {
        (None, _) => {
            speech
                .options
                .extend(cx.data.works.iter().map(|(id, _)| option(cx, place, ElderReply::Build(id))));
            vec![&rules.asks]
        }
        (Some(_), None) => vec![&rules.promises],
        (Some(_), Some(work)) => {
            let work = &cx.data.works[work];
            if work.dues > 0 {
                let is_early = works::dues_owed(cx, place) == 0;
                speech
                    .options
                    .push(option(cx, place, ElderReply::Dues).refused_if(is_early, Refusal::NotToday));
            }
            if work.kindness.is_some() {
                let is_early = works::has_had_kindness(cx, place);
                speech
                    .options
                    .push(option(cx, place, ElderReply::Kindness).refused_if(is_early, Refusal::NotToday));
            }
            vec![&rules.remembers, &work.remark]
        }
    };
    speech.lines = lines.into_iter().map(|line| winning::fill_in(cx, place, won, line)).collect();
    speech
}

fn option(cx: Reader, place: &Place, reply: ElderReply) -> TalkOption {
    let (label, note) = words::option(cx, place, reply);
    TalkOption::free(label, Reply::Elder(place.id, reply)).noted(note)
}

pub fn carry_out(cx: &mut Context, place: PlaceId, reply: ElderReply) -> Sequel {
    let place = cx.world.place(place);
    match reply {
        ElderReply::Build(work) => works::choose(cx, place, work),
        ElderReply::Dues => works::pay_dues(cx, place),
        ElderReply::Kindness => works::do_kindness(cx, place),
    }
    Sequel::End(Ticks::MOVE)
}
