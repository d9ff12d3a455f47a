//! The neighbours who come to a person's door, each with a scene. One who is ignored goes away at no cost.

use super::{Context, Outcome, ballots, scenes};
use crate::data::{Circumstance, Scene};
use crate::holdout::life::Encounter;
use crate::holdout::refusal::Unknown;
use crate::holdout::{Refusal, Seat};

/// Sends a person the day's first caller.
pub fn begin_day(ctx: &mut Context, seat: Seat) {
    ctx.state[seat].life.callers_answered = 0;
    send(ctx, seat);
}

/// Replaces a person's caller with one whose scene fits now, if they are owed another today. A caller comes only once,
/// whether or not they are answered.
pub fn send(ctx: &mut Context, seat: Seat) {
    let is_first = ctx.state[seat].life.callers_answered == 0;
    let is_crisis = |scene: &Scene| scene.when.iter().any(Circumstance::is_of_fortunes);
    // A cure cannot wait for the evening.
    let is_due = |scene: &Scene| scene.weighty && (scene.is_for_the_ailing() || is_crisis(scene) != is_first);
    let weighty = if has_weighty_callers(ctx, seat) { draw(ctx, seat, is_due) } else { None };
    let caller = weighty.or_else(|| draw(ctx, seat, |scene| !scene.weighty));
    let life = &mut *ctx.state[seat].life;
    life.scenes_met.extend(caller.iter().map(|it| it.scene.clone()));
    life.caller = caller;
}

/// People take turns by the day, so that a town of many cannot live on them.
fn has_weighty_callers(ctx: &Context, seat: Seat) -> bool {
    let people = ctx.state.living(|it| it.controller.is_for_person());
    people.get(usize::from(ctx.state.day) % people.len().max(1)) == Some(&seat)
}

fn draw(ctx: &Context, seat: Seat, is_wanted: impl Fn(&Scene) -> bool) -> Option<Encounter> {
    let (state, holdout) = (&*ctx.state, &ctx.data.holdout);
    let life = &state[seat].life;
    if life.callers_answered >= holdout.life.events.callers || state.town.fell_on.is_some() {
        return None;
    }
    // A stream of its own, so that who plays a seat moves no other draw.
    let occasion = (i32::from(state.day), i32::from(seat.0) << 8 | i32::from(life.callers_answered));
    let mut random = state.charter.seed.part("callers").at(occasion).stream();
    let mut neighbours = state.living(|it| it.is_in_town() && !it.controller.is_for_person());
    random.shuffle(&mut neighbours);
    let is_shunned = state[seat].is_shunned(ctx.rules);
    let fits = |scene: &&Scene| {
        scene.is_a_callers()
            && is_wanted(scene)
            && scene.when.iter().any(|it| matches!(it, Circumstance::Shunned)) == is_shunned
            && !life.scenes_met.contains(&scene.id)
            && scene
                .when
                .iter()
                .all(|it| matches!(it, Circumstance::InTown) || ctx.query().holds(it, Some(seat)))
    };
    let weighted = holdout.scenes.iter().map(|(_, scene)| scene).filter(fits).filter_map(|scene| {
        let (who, _) = ballots::pick_participants(ctx, scene.about, &neighbours)?;
        Some(((scene, who), ballots::likelihood(ctx, seat, &scene.id, &scene.when) * scene.weight))
    });
    let (scene, who) = random.pick_weighted(weighted.collect::<Vec<_>>().into_iter())?;
    Some(Encounter { scene: scene.id.clone(), follower: Some(who), earlier_tries: None })
}

pub fn answer(ctx: &mut Context, seat: Seat, index: u8) -> Outcome {
    let caller = ctx.query().caller(seat).ok_or(Refusal::NoSuch(Unknown::Choice))?;
    let minutes = scenes::carry_out(ctx, seat, caller, index)?;
    let life = &mut *ctx.state[seat].life;
    life.callers_answered = life.callers_answered.saturating_add(1);
    send(ctx, seat);
    Ok(minutes)
}
