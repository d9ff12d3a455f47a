//! One command from start to finish: the hero acts, and then the world has as long as that took.

use super::allies::orders;
use super::clock::Ticks;
use super::combat::missiles;
use super::context::Context;
use super::following;
use super::frontier::{deeds, settlers, waystations};
use super::hazards::kicks;
use super::hero::{growth, keepsakes, movement};
use super::items::{ground, using};
use super::outdoors::{terrain, weather};
use super::powers::reactions::{self, Occasion};
use super::powers::spells;
use super::set_pieces::{self, choices};
use super::talents::{moves, picks, shortcuts};
use super::time::{self, Elapse};
use super::town::board;
use super::town::jobs;
use super::{Command, HERO, Refusal, dungeon, population, sight, town, wizard};
use super::{news, parties, pins, tale, talk};
use crate::data::When;

pub fn play(cx: &mut Context, command: &Command) -> Result<(), Refusal> {
    let speed = cx.sheet.speed;
    let weather_before = weather::current(cx.read());
    let cost = execute(cx, command, false)?;
    cx.map.is_sight_stale = true;
    finish_command(cx);
    if cost > Ticks::NONE && cx.state.ending.is_none() {
        if !is_deal(command) {
            cx.state.visiting = None;
        }
        time::advance_time(cx, Elapse::Played(cost.at_speed(speed)));
        finish_command(cx);
        town::end_visit_if_interrupted(cx);
    }
    weather::announce_change(cx, weather_before);
    tale::follow(cx);
    cx.state.commands += 1;
    Ok(())
}

/// Whether it is done indoors. Anything else that takes time ends a visit.
fn is_deal(command: &Command) -> bool {
    match command {
        Command::Insist(command) => is_deal(command),
        command => matches!(command, Command::Choose(_) | Command::Trade(..)),
    }
}

fn is_at_set_piece(cx: &Context) -> bool {
    choices::approached(cx.read()).is_some()
}

/// Returns how long it takes at ordinary speed. `is_confirmed` answers yes to whatever it would ask.
fn execute(cx: &mut Context, command: &Command, is_confirmed: bool) -> Result<Ticks, Refusal> {
    match *command {
        Command::Insist(ref command) => execute(cx, command, true),
        Command::Step(dir) => movement::step(cx, dir, is_confirmed),
        Command::Creep(dir) => movement::creep(cx, dir, is_confirmed),
        Command::Kick(pos) => kicks::kick(cx, pos, is_confirmed),
        Command::Wait => {
            cx.reactions.push_back(Occasion::of(When::Waits, HERO));
            terrain::wait(cx);
            Ok(Ticks::MOVE)
        }
        Command::Descend => dungeon::descend(cx),
        Command::Ascend => dungeon::ascend(cx),
        Command::PickUp => ground::pick_up(cx, is_confirmed),
        Command::Drop(slot, count) => ground::drop_item(cx, slot, count),
        Command::Wear(slot) => using::wear(cx, slot),
        Command::Remove(slot) => using::remove(cx, slot),
        Command::Use(slot, target) => using::use_item(cx, slot, target, is_confirmed),
        Command::Throw(slot, at) => missiles::throw(cx, slot, at, is_confirmed),
        Command::Fire(at) => missiles::fire(cx, at, is_confirmed),
        Command::Cast(ref spell, target) => spells::cast(cx, spell, target, is_confirmed),
        Command::Learn(ref talent) => picks::learn(cx, talent),
        Command::Perform(ref talent, target) => moves::perform(cx, talent, target, is_confirmed),
        Command::Arrange(ref shortcut, index) => shortcuts::arrange(cx, shortcut, index),
        Command::Talk(to) => talk::begin(cx, to),
        Command::Order(order, to) => orders::give(cx, order, to),
        Command::Abandon(job) => jobs::abandon(cx, job),
        Command::Choose(index) | Command::Trade(index, 1) if is_at_set_piece(cx) => {
            choices::choose(cx, index)
        }
        Command::Trade(..) if is_at_set_piece(cx) => Err(Refusal::BadCount(1)),
        Command::Leave if is_at_set_piece(cx) => Ok(Ticks::NONE),
        Command::Choose(index) | Command::Trade(index, 1) if talk::is_open(cx.read()) => {
            talk::choose(cx, index)
        }
        Command::Trade(..) if talk::is_open(cx.read()) => Err(Refusal::BadCount(1)),
        Command::Leave if talk::is_open(cx.read()) => Ok(Ticks::NONE),
        Command::Choose(index) => town::choose(cx, index, 1, is_confirmed),
        Command::Trade(index, count) => town::choose(cx, index, count, is_confirmed),
        Command::Leave => town::leave(cx),
        Command::Return(ref death) => waystations::return_from_holdout(cx, death.as_deref()),
        Command::ReturnUnpaid => waystations::return_unpaid(cx),
        Command::Wizard(ref command) => wizard::execute(cx, command),
    }
}

/// Does the work that was put off, removes the dead, and brings all that is derived up to date.
pub fn finish_command(cx: &mut Context) {
    reactions::resolve(cx);
    keepsakes::settle(cx);
    cx.state.hero.pack.tidy(cx.data);
    growth::recompute_stats(cx);
    if let Some(change) = cx.deferred.floor_change.take() {
        dungeon::change_floor(cx, change);
    }
    if cx.map.is_sight_stale {
        sight::update(cx);
    }
    following::arrive(cx);
    deeds::apply_due(cx);
    let blocks = std::mem::take(&mut cx.deferred.unpopulated);
    let placement = std::mem::take(&mut cx.deferred.placement);
    population::surface::populate(cx, &blocks, placement);
    settlers::lead(cx);
    parties::update(cx, placement);
    news::look_about(cx);
    board::follow(cx);
    pins::remove_reached(cx);
    cx.state.actors.remove_dead();
    sight::remember_visible(cx);
    set_pieces::notice(cx);
}
