//! Random commands, each given both to a game and to a copy that has just been resumed.

use super::harness::Trial;
use crate::adventure::{Command, KnownPiece, Order, Slot, TalentView, Target, Walk, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::Faction;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Pure chance would seldom find a door or a gate, so some actions aim at them.
#[derive(Clone, Debug)]
enum Action {
    Command(Command),
    Run(Dir),
    WalkBy(i32, i32),
    ToDoor(usize),
    ToGate(usize, usize),
    ToMouth(usize),
    /// These take the nth of the data's dungeons, items, spells and creatures.
    Delve(usize, u8),
    Give(usize),
    Cast(usize),
    /// The nth of the talents on offer, and of the hero's moves.
    Learn(usize),
    Perform(usize),
    Spawn(usize),
    /// The nth hazard or prop, so far from the hero.
    Lay(usize, i32, i32),
    Kick(Dir),
    /// To the nth kind of set piece, and then up to the nth part of one for the nth of its choices.
    ToPiece(usize),
    Decide(usize, usize),
    Explore,
    /// The nth of the species that are on the hero's side.
    Recruit(usize),
    /// For the nearest enemy's grid, or one near the hero.
    Order(fn(Option<GridPos>) -> Order, bool),
    /// At the nearest enemy, or else at a line of the pack.
    Use(usize, usize),
    Throw(usize),
    Fire,
}

fn action() -> impl Strategy<Value = Action> {
    let dir = || prop::sample::select(Dir::ALL.to_vec());
    let coordinate = || prop_oneof![8 => 0..2064, 1 => Just(0), 1 => Just(2063), 1 => any::<i32>()];
    let wizard = prop_oneof![
        (coordinate(), coordinate()).prop_map(|pos| Wizard::Goto(pos.into())),
        any::<u32>().prop_map(Wizard::Gold),
        any::<u16>().prop_map(Wizard::Time),
        (0..20_u32).prop_map(Wizard::Hurt),
        any::<u8>().prop_map(Wizard::Level),
        Just(Wizard::Mutate),
        (0..8_u16).prop_map(Wizard::Days),
        proptest::sample::select(vec!["rain", "fog", "snow", "storm", "dust", "natural", "frogs"])
            .prop_map(|id| Wizard::Weather(id.into())),
    ];
    let plain = vec![
        Command::Wait,
        Command::Descend,
        Command::Ascend,
        Command::PickUp,
        Command::Leave,
        Command::Choose(0),
        Command::Abandon(0),
    ];
    let orders: Vec<fn(Option<GridPos>) -> Order> = vec![|_| Order::Follow, Order::Hold, Order::Attack];
    let slot = || (0..16_usize).prop_map(Slot);
    let handling = prop_oneof![
        slot().prop_map(Command::Wear),
        slot().prop_map(Command::Remove),
        (slot(), 0..3_u32).prop_map(|(slot, count)| Command::Drop(slot, count)),
        (0..30_usize, 0..4_u32).prop_map(|(index, count)| Command::Trade(index, count)),
        (coordinate(), coordinate()).prop_map(|pos| Command::Fire(pos.into())),
        (coordinate(), coordinate()).prop_map(|pos| Command::Talk(pos.into())),
    ];
    prop_oneof![
        6 => dir().prop_map(Command::Step).prop_map(Action::Command),
        5 => prop::sample::select(plain).prop_map(Action::Command),
        3 => wizard.prop_map(Command::Wizard).prop_map(Action::Command),
        5 => handling.prop_map(Action::Command),
        2 => (0..13_usize, 0..4_u8).prop_map(|(dungeon, floor)| Action::Delve(dungeon, floor)),
        5 => (0..999_usize).prop_map(Action::Give),
        4 => (0..999_usize).prop_map(Action::Cast),
        4 => (0..999_usize).prop_map(Action::Spawn),
        5 => (0..3_usize).prop_map(Action::Learn),
        6 => (0..8_usize).prop_map(Action::Perform),
        6 => (0..16_usize, 0..16_usize).prop_map(|(slot, on)| Action::Use(slot, on)),
        3 => (0..99_usize).prop_map(Action::Recruit),
        3 => (prop::sample::select(orders), any::<bool>()).prop_map(|(order, points)| Action::Order(order, points)),
        2 => (0..16_usize).prop_map(Action::Throw),
        2 => prop::sample::select(vec![Action::Explore, Action::Fire]),
        5 => (0..99_usize, -2..3, -2..3).prop_map(|(index, dx, dy)| Action::Lay(index, dx, dy)),
        2 => dir().prop_map(Action::Kick),
        1 => dir().prop_map(Command::Creep).prop_map(Action::Command),
        2 => dir().prop_map(Action::Run),
        2 => (0..999_usize).prop_map(Action::ToPiece),
        4 => (0..99_usize, 0..3_usize).prop_map(|(part, option)| Action::Decide(part, option)),
        1 => (-30..30, -30..30).prop_map(|(dx, dy)| Action::WalkBy(dx, dy)),
        2 => (0..60_usize).prop_map(Action::ToDoor),
        1 => (0..12_usize, 0..4_usize).prop_map(|(place, side)| Action::ToGate(place, side)),
        1 => (0..13_usize).prop_map(Action::ToMouth),
    ]
}

/// Gives a command both to the game and to a copy that has just been saved and resumed.
fn apply_twice(trial: &mut Trial, command: Command) {
    let before = trial.hash();
    let mut resumed = trial.copy();
    assert_eq!(resumed.hash(), before, "resuming changed the game");
    let outcome = trial.apply(command.clone());
    assert_eq!(resumed.apply(command.clone()), outcome);
    assert_eq!(resumed.hash(), trial.hash(), "{command:?} went differently after resuming");
    let actors = &trial.game.state.actors;
    assert!(
        actors.iter().all(|actor| actors.at(actor.pos()).is_some_and(|found| found.id == actor.id)),
        "{command:?} lost track of a grid"
    );
    assert_eq!(trial.hash() == before, outcome.is_err(), "{command:?} gave {outcome:?}");
}

fn nth<T: crate::data::Entry>(table: &crate::data::Table<T>, index: usize) -> &T {
    table.iter().nth(index % table.len()).unwrap().1
}

fn perform(trial: &mut Trial, action: Action) {
    let goto = |pos: GridPos| Command::Wizard(Wizard::Goto(pos));
    let world = trial.world.clone();
    let view = trial.view();
    let data = &world.data;
    let wizard = Command::Wizard;
    let enemy = view.enemies().first().map(|enemy| enemy.pos);
    let aim = enemy.unwrap_or(trial.pos().offset(3, 1));
    let mut walk = match action {
        Action::Delve(index, floor) => {
            let dungeon = nth(&data.dungeons, index);
            return apply_twice(trial, wizard(Wizard::Delve(dungeon.id.clone(), dungeon.depths.max - floor)));
        }
        Action::Learn(index) => {
            let offered = TalentView::of(view).offer().get(index).map(|&id| data.talents[id].id.clone());
            return apply_twice(trial, Command::Learn(offered.unwrap_or_default()));
        }
        Action::Perform(index) => {
            let moves: Vec<_> = TalentView::of(view).moves().collect();
            let talent = data.talents[moves[index % moves.len()]].id.clone();
            return apply_twice(trial, Command::Perform(talent, Target::Grid(aim)));
        }
        Action::ToPiece(index) => {
            return apply_twice(trial, wizard(Wizard::Piece(nth(&data.set_pieces, index).id.clone())));
        }
        Action::Decide(part, option) => {
            let parts: Vec<GridPos> = KnownPiece::all(view).flat_map(KnownPiece::parts).collect();
            let Some(&part) = parts.get(part % parts.len().max(1)) else { return };
            let by = part.offset(-view.pos.x, -view.pos.y);
            perform(trial, Action::WalkBy(by.x, by.y));
            return apply_twice(trial, Command::Choose(option));
        }
        Action::Give(index) => {
            return apply_twice(trial, wizard(Wizard::Give(nth(&data.items, index).id.clone(), 3)));
        }
        Action::Spawn(index) => {
            return apply_twice(trial, wizard(Wizard::Spawn(nth(&data.species, index).id.clone())));
        }
        Action::Lay(index, dx, dy) => {
            let id = if index < 66 {
                &nth(&data.hazards, index).id
            } else {
                nth(&data.props, index).features[0].name()
            };
            return apply_twice(trial, wizard(Wizard::Hazard(id.into(), trial.pos().offset(dx, dy))));
        }
        Action::Kick(dir) => {
            return apply_twice(trial, Command::Insist(Command::Kick(trial.pos().step(dir)).into()));
        }
        Action::Recruit(index) => {
            let allies: Vec<_> =
                data.species.iter().filter(|(_, it)| it.faction() == Faction::Hero).collect();
            return apply_twice(trial, wizard(Wizard::Spawn(allies[index % allies.len()].1.id.clone())));
        }
        Action::Order(order, points) => {
            return apply_twice(trial, Command::Order(order(points.then_some(aim)), None));
        }
        Action::Cast(index) => {
            let spells = view.hero.spells(data);
            let spell = spells.get(index % spells.len().max(1)).map_or("none", |&id| &data.spells[id].id);
            return apply_twice(trial, Command::Cast(spell.into(), Target::Grid(aim)));
        }
        Action::Use(slot, on) => {
            return apply_twice(
                trial,
                Command::Use(Slot(slot), if on < 4 { Target::Item(Slot(on * 4)) } else { Target::Grid(aim) }),
            );
        }
        Action::Throw(slot) => return apply_twice(trial, Command::Throw(Slot(slot), aim)),
        Action::Fire => return apply_twice(trial, Command::Fire(aim)),
        Action::Explore => Walk::explore(view).ok(),
        Action::Command(command) => return apply_twice(trial, command),
        Action::ToGate(place, side) => return apply_twice(trial, goto(world.places[place].gate(side)[0])),
        Action::ToMouth(mouth) => return apply_twice(trial, goto(world.mouths[mouth].pos)),
        Action::Run(dir) => Some(Walk::run(view, dir)),
        Action::WalkBy(dx, dy) => Walk::to(view, trial.pos().offset(dx, dy)).ok(),
        Action::ToDoor(index) => {
            let place = view.place().unwrap_or(world.home());
            let (_, door) = place.doors().nth(index % place.establishments.len()).unwrap();
            apply_twice(trial, goto(door.step(Dir::S)));
            return apply_twice(trial, Command::Step(Dir::N));
        }
    };
    for _ in 0..25 {
        let Some(Ok(Some(command))) = walk.as_mut().map(|walk| walk.next(trial.view())) else { break };
        apply_twice(trial, command);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "long"]
    fn random_commands_never_panic_and_resuming_at_any_point_changes_nothing(
        seed in 0..8_u64,
        tough in prop::bool::weighted(0.8),
        actions in prop::collection::vec(action(), 40..110),
    ) {
        let class = ["warrior", "ranger", "rogue", "mage", "priest", "warlock", "mage", "warlock"][seed as usize];
        let mut trial = Trial::begin(super::harness::world(seed), class, true);
        let data = trial.world.data.clone();
        let school = data.classes[&trial.view().hero.class].magic.as_ref().map(|magic| magic.school);
        for (_, book) in data.items.iter().filter(|(_, it)| it.spells.iter().any(|spell| Some(data.spells[spell].school) == school)) {
            trial.wizard(Wizard::Give(book.id.clone(), 1));
        }
        trial.wizard(Wizard::Level(if tough { 40 } else { 5 }));
        if tough {
            trial.toughen();
        }
        let (earlier, later) = actions.split_at(actions.len() - 8);
        for action in earlier {
            perform(&mut trial, action.clone());
        }
        let mut resumed = trial.reloaded();
        for action in later {
            perform(&mut trial, action.clone());
            perform(&mut resumed, action.clone());
            prop_assert_eq!(resumed.hash(), trial.hash());
        }
    }
}
