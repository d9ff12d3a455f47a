//! The day's odd jobs, which turn a person's points into something without materials. Each is done once.

use super::{Context, Outcome, scenes};
use crate::data::Tally;
use crate::holdout::Seat;
use crate::holdout::life::Encounter;

/// Replaces yesterday's. The town has a fixed number, so that a town of many people cannot live on them.
pub fn post(ctx: &mut Context) {
    let holdout = &ctx.data.holdout;
    let scenes = holdout.scenes.iter().map(|(_, scene)| scene);
    let mut fitting: Vec<_> =
        scenes.filter(|it| it.odd_job && it.when.iter().all(|when| ctx.query().holds(when, None))).collect();
    ctx.state.charter.seed.part("odd jobs").at((ctx.state.day.into(), 0)).stream().shuffle(&mut fitting);
    let affairs = &mut ctx.state.town.affairs;
    // Those never posted come first, and then those posted longest ago.
    fitting.sort_by_key(|job| {
        (affairs.done_odd_jobs.contains(&job.id), affairs.past_odd_jobs.iter().position(|id| *id == job.id))
    });
    let posted = fitting.into_iter().take(holdout.life.events.odd_jobs.into());
    affairs.odd_jobs = posted.map(|it| it.id.clone()).collect();
    affairs.past_odd_jobs.retain(|id| !affairs.odd_jobs.contains(id));
    affairs.past_odd_jobs.extend(affairs.odd_jobs.clone());
}

pub fn work(ctx: &mut Context, seat: Seat, id: &str, choice: u8) -> Outcome {
    let job = Encounter { scene: id.into(), follower: None, earlier_tries: None };
    let effort = scenes::choice(ctx.data, id, choice)?.effort();
    let minutes = scenes::carry_out(ctx, seat, job, choice)?;
    ctx.state[seat].count(Tally::Labour, effort);
    let affairs = &mut ctx.state.town.affairs;
    affairs.odd_jobs.retain(|it| it != id);
    affairs.done_odd_jobs.push(id.into());
    Ok(minutes)
}
