//! A conversation with someone whom a search has found, and who would rather not have been.

use super::{Reply, Sequel, Speech, TalkOption};
use crate::adventure::actors::{Actor, ActorId};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::town::board::twists;
use crate::adventure::{Refusal, allies};
use crate::data::Bribe;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Report,
    KeepQuiet,
}

pub fn speech(cx: Reader, speaker: &Actor) -> Speech {
    let Some(plea) = twists::plea_of(cx, speaker) else {
        return Speech::default();
    };
    let narrator = cx.narrator();
    let job = &cx.state.jobs[plea.job];
    let pay = narrator.job_pay(job);
    let (offer, needs_room) = match plea.offers {
        Bribe::Keepsake => ("You get a fine item, unseen.".into(), false),
        Bribe::Favour(favour) => (format!("You are owed {}.", favour.words()), false),
        Bribe::Service(species) => {
            (format!("They follow you as {}, for no wage.", cx.data.species[species].a()), true)
        }
    };
    let report = TalkOption::free("Say that you will report this", Reply::Stray(Verdict::Report))
        .noted(format!("The job is done, and any inn pays {pay}."));
    let keep_quiet = TalkOption::free("Agree that you found nobody", Reply::Stray(Verdict::KeepQuiet))
        .noted(format!("{offer} You give up the job, and {pay}."))
        .refused_if(needs_room && !allies::has_room(cx), Refusal::TooManyCompanions(cx.data.allies.most));
    Speech {
        title: narrator.notice_text(job, "{name}"),
        lines: vec![narrator.notice_text(job, plea.says)],
        options: vec![report, keep_quiet],
    }
}

pub fn carry_out(cx: &mut Context, speaker: ActorId, verdict: Verdict) -> Sequel {
    twists::settle_plea(cx, speaker, verdict == Verdict::KeepQuiet);
    Sequel::End(Ticks::MOVE)
}
