use super::harness::Trial;
use crate::adventure::{Command, Walk, Wizard};
use crate::base::{Dir, GridPos};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Pure chance would seldom find a door or a gate, so some whims aim at them.
#[derive(Clone, Debug)]
enum Whim {
    Command(Command),
    Run(Dir),
    WalkBy(i32, i32),
    ToDoor(usize),
    ToGate(usize, usize),
    ToMouth(usize),
}

fn whim() -> impl Strategy<Value = Whim> {
    let dir = || prop::sample::select(Dir::ALL.to_vec());
    let coordinate = || prop_oneof![8 => 0..2064, 1 => Just(0), 1 => Just(2063), 1 => any::<i32>()];
    let wish = prop_oneof![
        (coordinate(), coordinate()).prop_map(|pos| Wizard::Goto(pos.into())),
        any::<u32>().prop_map(Wizard::Gold),
        any::<u16>().prop_map(Wizard::Time),
        (0..20_u32).prop_map(Wizard::Hurt),
    ];
    let plain = vec![Command::Wait, Command::Descend, Command::Leave, Command::Choose(0), Command::Choose(2)];
    prop_oneof![
        6 => dir().prop_map(Command::Step).prop_map(Whim::Command),
        5 => prop::sample::select(plain).prop_map(Whim::Command),
        3 => wish.prop_map(Command::Wizard).prop_map(Whim::Command),
        2 => dir().prop_map(Whim::Run),
        1 => (-30..30, -30..30).prop_map(|(dx, dy)| Whim::WalkBy(dx, dy)),
        2 => (0..60_usize).prop_map(Whim::ToDoor),
        1 => (0..12_usize, 0..4_usize).prop_map(|(place, side)| Whim::ToGate(place, side)),
        1 => (0..13_usize).prop_map(Whim::ToMouth),
    ]
}

/// Gives a command both to the game and to a copy that has just been saved and resumed.
fn give(trial: &mut Trial, command: Command) {
    let (before, mut resumed) = (trial.hash(), trial.copy());
    assert_eq!(resumed.hash(), before, "resuming changed the game");
    let outcome = trial.apply(command.clone());
    assert_eq!(resumed.apply(command.clone()), outcome);
    assert_eq!(resumed.hash(), trial.hash(), "{command:?} went differently after resuming");
    assert_eq!(trial.hash() == before, outcome.is_err(), "{command:?} gave {outcome:?}");
}

fn indulge(trial: &mut Trial, whim: Whim) {
    let goto = |pos: GridPos| Command::Wizard(Wizard::Goto(pos));
    let (world, view) = (trial.world.clone(), trial.view());
    let mut walk = match whim {
        Whim::Command(command) => return give(trial, command),
        Whim::ToGate(place, side) => return give(trial, goto(world.places[place].gate(side)[0])),
        Whim::ToMouth(mouth) => return give(trial, goto(world.mouths[mouth].pos)),
        Whim::Run(dir) => Some(Walk::run(view, dir)),
        Whim::WalkBy(dx, dy) => Walk::to(view, trial.pos().offset(dx, dy)).ok(),
        Whim::ToDoor(index) => {
            let place = view.place().unwrap_or(world.home());
            let (_, door) = place.doors().nth(index % place.establishments.len()).unwrap();
            give(trial, goto(door.step(Dir::S)));
            return give(trial, Command::Step(Dir::N));
        }
    };
    for _ in 0..25 {
        let Some(Ok(Some(command))) = walk.as_mut().map(|walk| walk.next(trial.view())) else { break };
        give(trial, command);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_commands_never_panic_and_resuming_at_any_point_changes_nothing(
        seed in 0..8_u64,
        tough in prop::bool::weighted(0.8),
        whims in prop::collection::vec(whim(), 20..70),
    ) {
        let mut trial = Trial::lively(seed);
        if tough {
            trial.toughen();
        }
        let (earlier, later) = whims.split_at(whims.len() - 8);
        earlier.iter().for_each(|whim| indulge(&mut trial, whim.clone()));
        let mut resumed = trial.reloaded();
        for whim in later {
            indulge(&mut trial, whim.clone());
            indulge(&mut resumed, whim.clone());
            prop_assert_eq!(resumed.hash(), trial.hash());
        }
    }
}
