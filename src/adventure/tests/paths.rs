//! Two warriors of different paths in the same fight.

use super::harness::{Trial, seeds};
use crate::adventure::hazards::props;
use crate::adventure::{Command, TalentView, Target, Wizard};
use crate::base::{Dir, GridPos, Seed};
use crate::data::Perk;

/// The hero starts between the mouth of a corridor, `m`, and the open floor of a hall, `x`.
const HALL: &str = "
    ################
    ######.........#
    ######.........#
    ######.........#
    #....m@..x.....#
    ######.........#
    ######.........#
    ######.........#
    ################";

#[derive(Clone, Copy, Debug)]
enum Tactic {
    /// Backs into the corridor, and strikes without taking a step.
    Hold,
    /// Keeps clear of the walls, and steps to wherever has most enemies beside it.
    Dance,
}

fn next_command(trial: &Trial, tactic: Tactic) -> Command {
    let pos = trial.pos();
    let beside =
        |at: GridPos| trial.creatures().into_iter().map(|(_, it)| it).filter(move |it| it.steps_to(at) == 1);
    let step = |to| pos.dir_to(to).map(Command::Step);
    let strike = beside(pos).next().and_then(step);
    let command = match tactic {
        Tactic::Hold => step(trial.mark('m')).or(strike),
        Tactic::Dance => {
            let is_open = |at: &GridPos| {
                trial.view().creature_at(*at).is_none()
                    && at.around(1).all(|it| trial.kind(it).can_be_stood_on())
            };
            let steps = Dir::ALL.into_iter().map(|dir| pos.step(dir)).filter(is_open);
            let best = steps.max_by_key(|&at| (beside(at).count(), -at.steps_to(trial.mark('x'))));
            best.filter(|&at| strike.is_none() || beside(at).count() > 0).and_then(step).or(strike)
        }
    };
    command.unwrap_or(Command::Wait)
}

/// Whether a hero of level 12, in the starting kit, beats three orcs.
fn wins(talents: &[&str], tactic: Tactic, seed: u64) -> bool {
    let mut trial = Trial::on(HALL);
    trial.wizard(Wizard::Level(12));
    trial.teach(talents);
    trial.game.state.random = Seed(seed).stream();
    for nth in 0..3 {
        trial.spawn("orc", trial.mark('x').offset(5, nth - 3));
    }
    trial.set_hunting();
    let dig_in = Command::Perform("dig_in".into(), Target::Nothing);
    while trial.view().ending().is_none() && !trial.creatures().is_empty() && trial.turn() < 10_000 {
        let is_engaged = trial.creatures().iter().any(|(_, at)| at.steps_to(trial.pos()) == 1);
        if !is_engaged || trial.apply(dig_in.clone()).is_err() {
            trial.apply(next_command(&trial, tactic)).unwrap();
        }
    }
    trial.view().ending().is_none()
}

#[test]
fn a_bulwark_wins_by_holding_a_corridor_and_a_reaver_by_stepping_in_the_open() {
    let won = |talents: &[&str]| {
        [Tactic::Hold, Tactic::Dance]
            .map(|tactic| seeds(10).filter(|&seed| wins(talents, tactic, seed)).count())
    };
    let [holding, dancing] = won(&["bulwark", "dig_in"]);
    assert!(holding >= 9 && dancing <= 2, "the bulwark won {holding} by holding and {dancing} by dancing");
    let [holding, dancing] = won(&["reaver"]);
    assert!(holding <= 2 && dancing >= 6, "the reaver won {holding} by holding and {dancing} by dancing");
}

#[test]
fn a_doorway_is_a_corridor_and_a_barrel_is_no_wall() {
    let mut trial = Trial::on(
        "
        ....#....
        ....#....
        .@..m..x.
        ....#....
        ....#....",
    );
    trial.wizard(Wizard::Level(12));
    trial.teach(&["reaver"]);
    let mut perks_at = |mark| {
        trial.stand_on(trial.mark(mark).step(Dir::W));
        trial.step(Dir::E);
        let perks = TalentView::of(trial.view()).ground_perks();
        perks.map(|(_, perk)| matches!(perk, Perk::Takes(..))).collect::<Vec<_>>()
    };
    assert_eq!(perks_at('m'), [false], "only its penalty holds in a doorway");
    assert_eq!(perks_at('x'), [true], "only its bonus holds in the open");
    let barrel = trial.world.data.features.find("oil_barrel");
    let beside = trial.pos().step(Dir::N);
    props::set_feature(&mut trial.game.context(), beside, barrel);
    assert_eq!(TalentView::of(trial.view()).ground_perks().count(), 1);
}
