//! How a job from a notice turns out otherwise than told.

use super::Reward;
use crate::adventure::actors::{Actor, ActorId, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::items::{Quality, ground};
use crate::adventure::population::{self, spawn_weight};
use crate::adventure::town::jobs::{self, Terms};
use crate::adventure::town::offers;
use crate::adventure::{Event, Job, Task, allies};
use crate::base::Random;
use crate::data::{Bribe, GameData, Id, Kin, Notice, Span, Species, Twist, Upshot};
use serde::{Deserialize, Serialize};

/// A search is over when the hero is within this many steps of its spot.
const SEARCH_REACH: i32 = 4;
/// An ambush springs from between these many steps away.
const AMBUSH_NEAREST: i32 = 3;
const AMBUSH_FURTHEST: i32 = 6;
const SEARCHES_REMEMBERED: usize = 16;
const STRAY_REACH: i32 = 6;

/// Which of its notice's twists a job has, by index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Secret {
    None,
    Hidden(u8),
    /// It is a plea, and has yet to be answered.
    Pleading(u8),
}

impl Secret {
    pub(super) fn roll(notice: &Notice, random: &mut Random) -> Secret {
        let mut roll = random.between(0, 99);
        for (index, twist) in (0..=u8::MAX).zip(&notice.twists) {
            roll -= i32::from(twist.chance);
            if roll < 0 {
                return Secret::Hidden(index);
            }
        }
        Secret::None
    }
}

/// What someone who was searched for asks.
pub struct Plea<'a> {
    /// Its index among the jobs in hand.
    pub job: usize,
    pub says: &'a str,
    pub offers: &'a Bribe,
}

fn hidden<'d>(data: &'d GameData, job: &Job) -> Option<(u8, &'d Twist)> {
    let commission = job.commission.as_ref()?;
    let Secret::Hidden(index) = commission.twist else { return None };
    Some((index, data.board[&commission.notice].twists.get(usize::from(index))?))
}

fn set_secret(job: &mut Job, secret: Secret) {
    if let Some(commission) = &mut job.commission {
        commission.twist = secret;
    }
}

/// Ends the searches that the hero has come to, and springs the twist of each job that is done.
pub fn follow(cx: &mut Context) {
    let data = cx.data;
    for index in 0..cx.state.jobs.len() {
        let job = &cx.state.jobs[index];
        let is_found = matches!(job.task, Task::Search(_))
            && !job.is_done()
            && !cx.state.is_underground()
            && job.at.steps_to(cx.state.hero_pos()) <= SEARCH_REACH;
        let twist = hidden(data, job).filter(|_| is_found || job.is_done());
        let task = job.task.clone();
        if is_found {
            let searched = &mut cx.state.boards.searched;
            searched.insert(0, cx.state.jobs[index].at);
            searched.truncate(SEARCHES_REMEMBERED);
        }
        let goes_on = twist.is_some_and(|(number, twist)| spring(cx, index, number, twist));
        if is_found && !goes_on {
            jobs::advance(cx, |job| job.task == task);
        }
    }
}

/// Returns whether the job is no longer over. A twist that cannot come about here is dropped unspoken.
fn spring(cx: &mut Context, index: usize, number: u8, twist: &Twist) -> bool {
    set_secret(&mut cx.state.jobs[index], Secret::None);
    let job = cx.state.jobs[index].clone();
    let level = job.commission.as_ref().map_or(1, |commission| commission.level);
    let mut goes_on = false;
    let has_come_about = match &twist.then {
        &Upshot::Ambush(kin, count) => ambush(cx, kin, count, level),
        Upshot::Windfall => leave_fine_item(cx, level),
        &Upshot::Pay(percent) => {
            cx.state.jobs[index].pay = job.pay.saturating_mul(percent.into()) / 100;
            true
        }
        Upshot::Further => {
            goes_on = lead_further(cx, index);
            goes_on
        }
        Upshot::Plea { species, .. } => {
            let kind = &cx.data.species[species];
            let pos = movement::spot_for(cx.read(), kind, cx.state.hero_pos(), STRAY_REACH);
            if let Some(pos) = pos {
                population::spawn(cx, species.id(), pos, Mood::Idle).post = Some(job.at);
                set_secret(&mut cx.state.jobs[index], Secret::Pleading(number));
            }
            pos.is_some()
        }
    };
    if has_come_about {
        cx.emit(TownEvent::JobTurned { job: cx.state.jobs[index].clone(), twist: number });
    }
    goes_on
}

fn lead_further(cx: &mut Context, index: usize) -> bool {
    let from = cx.state.jobs[index].at;
    let mut random = cx.world.spec.seed.part("trails").at(from).stream();
    let Some(onward) = offers::search(cx.read(), from, &mut random) else { return false };
    let job = &mut cx.state.jobs[index];
    job.at = onward.at;
    job.terms = Terms::Offered { from, parcel: None, danger: None, is_conquered: false };
    job.pay = job.pay.saturating_add(job.pay / 2);
    true
}

fn leave_fine_item(cx: &mut Context, level: u8) -> bool {
    let Some(item) = cx.maker().find(level, Quality::Fine) else { return false };
    ground::place(cx, item, cx.state.hero_pos());
    true
}

/// Returns whether anyone came.
fn ambush(cx: &mut Context, kin: Kin, count: Span, level: u8) -> bool {
    let hero = cx.state.hero_pos();
    let mut spots = movement::reachable_spots(cx.read(), hero, AMBUSH_FURTHEST);
    spots.retain(|pos| pos.steps_to(hero) >= AMBUSH_NEAREST && !cx.state.peace);
    cx.state.random.shuffle(&mut spots);
    spots.truncate(cx.state.random.within(count.ends()) as usize);
    let deadline = awareness::hunt_deadline(cx.read());
    let mut has_sprung = false;
    for pos in spots {
        let could_come =
            |it: &Species| it.kin == kin && it.can_be_summoned() && movement::suits(cx.read(), it, pos);
        let kinds = cx.data.species.iter().filter(|(_, species)| could_come(species));
        let kinds: Vec<(Id<Species>, f32)> = kinds.map(|(id, it)| (id, spawn_weight(it, level))).collect();
        if let Some(species) = cx.state.random.pick_weighted(kinds.into_iter()) {
            population::spawn(cx, species, pos, Mood::Idle).hunt(HERO, deadline);
            cx.emit(Event::Sparkle(pos));
            has_sprung = true;
        }
    }
    has_sprung
}

/// What a creature is pleading for, if it is.
pub fn plea_of<'a>(cx: Reader<'a>, actor: &Actor) -> Option<Plea<'a>> {
    let post = actor.post?;
    cx.state.jobs.iter().enumerate().filter(|(_, job)| job.at == post).find_map(|(index, job)| {
        let commission = job.commission.as_ref()?;
        let Secret::Pleading(number) = commission.twist else { return None };
        match &cx.data.board[&commission.notice].twists.get(usize::from(number))?.then {
            Upshot::Plea { species, says, offers } if actor.species_id() == Some(species.id()) => {
                Some(Plea { job: index, says, offers })
            }
            _ => None,
        }
    })
}

/// The hero answers a plea. Either way, whoever made it does not stay.
pub fn settle_plea(cx: &mut Context, stray: ActorId, keeps_quiet: bool) {
    let Some(plea) = plea_of(cx.read(), &cx.state.actors[stray]) else { return };
    let index = plea.job;
    let (favour, follower) = match plea.offers {
        Bribe::Keepsake => (None, None),
        Bribe::Favour(favour) => (Some(*favour), None),
        Bribe::Service(species) => (None, Some(species.id())),
    };
    let pos = cx.state.actors[stray].pos();
    cx.state.actors[stray].dismiss();
    set_secret(&mut cx.state.jobs[index], Secret::None);
    cx.emit(TownEvent::PleaAnswered { job: cx.state.jobs[index].clone(), keeps_quiet });
    if !keeps_quiet {
        return;
    }
    let level = cx.state.jobs.remove(index).commission.map_or(1, |commission| commission.level);
    if let Some(favour) = favour {
        super::reward(cx, Reward::Favour(favour));
    } else if let Some(species) = follower {
        cx.state.actors.remove_dead();
        let id = population::spawn(cx, species, pos, Mood::Idle).id;
        allies::recruit(cx, id);
    } else {
        leave_fine_item(cx, level);
    }
}
