//! The scenes that a citizen meets outside, and a hero's skills.

use super::{Context, Outcome, ballots, consequences};
use crate::data::{Choice, Circumstance, GameData, Minutes, Scene, Tally, Temperament};
use crate::holdout::life::Encounter;
use crate::holdout::refusal::Unknown;
use crate::holdout::{Event, Refusal, Seat, Source};

const CHOICE_TIME: Minutes = Minutes(10);

/// Ends a search that found nothing in a scene that the citizen has not met, if one fits. Of the computer's
/// citizens only a daredevil stops for one.
pub fn meet(ctx: &mut Context, seat: Seat) -> bool {
    let citizen = &ctx.state[seat];
    if !citizen.is_person()
        && (citizen.temperament != Temperament::Daredevil || citizen.today.leader.is_some())
    {
        return false;
    }
    let is_picked_over = ctx.query().holds(&Circumstance::PickedOver, Some(seat));
    let fits = |scene: &&Scene| {
        scene.weight > 0.0
            && !scene.odd_job
            && scene.when.iter().any(|it| matches!(it, Circumstance::PickedOver)) == is_picked_over
            && !citizen.life.scenes_met.contains(&scene.id)
            && scene.when.iter().all(|it| ctx.query().holds(it, Some(seat)))
    };
    let scenes: Vec<&Scene> = ctx.data.holdout.scenes.iter().map(|(_, scene)| scene).filter(fits).collect();
    let weighted: Vec<_> =
        scenes.iter().map(|&it| (it, it.weight * ballots::likelihood(ctx, seat, &it.id, &[]))).collect();
    let Some(scene) = ctx.state.random.pick_weighted(weighted.into_iter()) else {
        return false;
    };
    let followers = ctx.state.followers(seat);
    let follower = ctx.state.random.pick(&followers).copied();
    let life = &mut *ctx.state[seat].life;
    life.scenes_met.push(scene.id.clone());
    life.encounter = Some(Encounter { scene: scene.id.clone(), follower, earlier_tries: None });
    ctx.tell(seat, Event::Encountered);
    true
}

/// The citizen has moved on from whatever their last search ended in.
pub fn forget(ctx: &mut Context, seat: Seat) {
    // Views share `life`, so even an empty write would copy it.
    if ctx.state[seat].life.encounter.is_some() {
        ctx.state[seat].life.encounter = None;
    }
}

pub fn choose(ctx: &mut Context, seat: Seat, index: u8) -> Outcome {
    let encounter = ctx.query().encounter(seat).filter(|it| ctx.data.holdout.scenes.get(&it.scene).is_some());
    let Some(encounter) = encounter else { return ballots::cast(ctx, seat, index) };
    if encounter.earlier_tries.is_some() {
        let zone = ctx.state.zone_of(seat);
        ctx.state[zone].tried_by.insert(seat);
    }
    forget(ctx, seat);
    ctx.state[seat].count(Tally::Scenes, 1);
    carry_out(ctx, seat, encounter, index)
}

/// Takes the costs of one of a scene's choices, and lets the rest of it befall.
pub fn carry_out(
    ctx: &mut Context,
    seat: Seat,
    Encounter { scene, follower, .. }: Encounter,
    index: u8,
) -> Outcome {
    let choice = choice(ctx.data, &scene, index)?;
    consequences::pay(ctx, seat, choice)?;
    Ok(CHOICE_TIME + consequences::befall(ctx, seat, (Source::Scene(scene, index), follower), &choice.then))
}

pub fn choice<'a>(data: &'a GameData, scene: &str, index: u8) -> Result<&'a Choice, Refusal> {
    let choice = data.holdout.scenes.get(scene).and_then(|it| it.choices.get(usize::from(index)));
    choice.ok_or(Refusal::NoSuch(Unknown::Choice))
}

pub fn learn(ctx: &mut Context, seat: Seat, id: &str) -> Outcome {
    let skill = ctx.data.holdout.skills.get(id).ok_or(Refusal::NoSuch(Unknown::Skill))?;
    ctx.state[seat].life.skills.push(skill.id.clone());
    ctx.tell(seat, Event::SkillLearnt { skill: skill.id.clone() });
    let participants = consequences::Participants {
        subject: seat,
        other: None,
        backers: vec![seat],
        zone: ctx.state.zone_of(seat),
    };
    consequences::apply(ctx, &participants, &skill.then);
    Ok(Minutes::ZERO)
}

pub fn perform(ctx: &mut Context, seat: Seat, id: &str) -> Outcome {
    let feat = ctx
        .data
        .holdout
        .skills
        .get(id)
        .and_then(|it| it.feat.as_ref())
        .ok_or(Refusal::NoSuch(Unknown::Feat))?;
    consequences::pay(ctx, seat, feat)?;
    ctx.state[seat].life.feats_used.push(id.into());
    Ok(CHOICE_TIME + consequences::befall(ctx, seat, (Source::Feat(id.into()), None), &feat.then))
}
