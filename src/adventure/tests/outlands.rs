//! The rilmani's settlements.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use crate::adventure::frontier::outlands;
use crate::adventure::{Command, Item, Mood, Refusal, Target, Wizard};
use crate::base::{GridPos, Rect, to_ron};
use crate::data::Status;
use crate::world::{Room, Settlement};

/// A tough hero outside the door of the first such room whose settlement has somebody at peace in it, or with
/// `peopled` false nobody. Nothing else is about.
fn outside(plan: &str, peopled: bool) -> (Trial, Settlement, Room) {
    let found = |mut trial: Trial| {
        let world = trial.world.clone();
        let is_wanted = |room: &&Room| world.data.room(room.kind).id == plan;
        let settlements = world
            .settlements
            .iter()
            .filter(|it| outlands::calm_settlement(trial.game.read(), it.rect.centre()).is_some() == peopled);
        let (settlement, room) = settlements
            .into_iter()
            .find_map(|it| Some((it.clone(), it.rooms.iter().find(is_wanted)?.clone())))?;
        trial.toughen();
        trial.goto(room.door.step(room.fixture_pos.dir_to(room.door).unwrap()));
        trial.keep_only(|it| it.post.is_some());
        Some((trial, settlement, room))
    };
    seeds(5).map(Trial::lively).find_map(found).unwrap()
}

fn members(trial: &Trial, rect: Rect) -> Vec<(GridPos, String)> {
    let members = trial.living().filter_map(|it| {
        Some((it.post.filter(|&post| rect.contains(post))?, trial.species_of(it).id.clone()))
    });
    let mut members: Vec<_> = members.collect();
    members.sort();
    members
}

fn goods(trial: &Trial, rect: Rect) -> Vec<(GridPos, Item)> {
    let piles = trial.game.state.surface.piles.iter().filter(|(pos, _)| rect.contains(**pos));
    piles
        .flat_map(|(&pos, pile)| pile.iter().filter(|it| it.is_owned).map(move |it| (pos, it.item.clone())))
        .collect()
}

fn hostile(trial: &Trial) -> Vec<bool> {
    let is_wary =
        |it: &&crate::adventure::actors::Actor| trial.species_of(it).temper == crate::data::Temper::Wary;
    trial
        .living()
        .filter(is_wary)
        .filter(|it| it.pos().steps_to(trial.pos()) < 30)
        .map(|it| it.is_hostile(&trial.world.data))
        .collect()
}

fn insist(trial: &mut Trial, command: Command) -> String {
    assert!(trial.refusal(command.clone()).is_question());
    said(&trial.apply(Command::Insist(command.into())).unwrap())
}

fn inward(room: &Room) -> Command {
    Command::Step(room.door.dir_to(room.fixture_pos).unwrap())
}

fn away_and_back(trial: &mut Trial) {
    let here = trial.pos();
    trial.goto(trial.world.home().rect.centre());
    *trial = trial.reloaded();
    trial.goto(here);
}

#[test]
fn a_settlement_that_straddles_the_windows_edge_is_the_same_from_either_side() {
    let mut straddled = 0;
    for settlement in Trial::lively(1).world.clone().settlements.iter().filter(|it| it.rect.w > 16).take(12) {
        let centre = settlement.rect.centre();
        let rect = settlement.rect;
        let [from_west, from_east] = [-1, 1].map(|side| {
            let mut trial = Trial::lively(1);
            trial.goto(centre.offset(side * 72, 0));
            let shown = rect.intersection(trial.window());
            straddled += usize::from((1..rect.w).contains(&shown.w));
            trial.goto(centre.offset(side * 40, 0));
            (
                rect.grids().map(|pos| trial.game.map.tiles[pos]).collect::<Vec<_>>(),
                members(&trial, rect),
                goods(&trial, rect),
            )
        });
        assert_eq!(from_west, from_east);
        let world = &Trial::lively(1).world;
        let contents = || settlement.rooms.iter().map(|room| world.contents(room));
        assert_eq!(from_west.1.len(), contents().map(|it| it.creatures.len()).sum::<usize>());
        assert_eq!(from_west.2.len(), contents().map(|it| it.goods.len()).sum::<usize>());
    }
    assert!(straddled >= 12);
}

#[test]
fn robbery_is_asked_about_turns_everyone_and_stays_done() {
    let (mut trial, settlement, room) = outside("tool_shed", true);
    trial.wait(20);
    trial.stand_on(room.fixture_pos);
    let before = goods(&trial, settlement.rect);
    assert!(!hostile(&trial).contains(&true) && before.iter().any(|(pos, _)| *pos == room.fixture_pos));
    assert!(insist(&mut trial, Command::PickUp).contains("The whole settlement turns on you"));
    for _ in 0..2 {
        assert!(!hostile(&trial).is_empty() && !hostile(&trial).contains(&false));
        assert_eq!(
            goods(&trial, settlement.rect),
            before.iter().filter(|(pos, _)| *pos != room.fixture_pos).cloned().collect::<Vec<_>>()
        );
        away_and_back(&mut trial);
    }
    assert!(trial.view().settlements().any(|(it, angry)| it.id == settlement.id && angry));
}

#[test]
fn a_blow_a_shot_or_a_blast_at_the_rilmani_is_asked_about_and_the_dead_stay_dead() {
    let (mut trial, settlement, _) = outside("homestead", true);
    let victim = trial.living().find(|it| settlement.rect.contains(it.pos())).unwrap().clone();
    let room = settlement.room_at(victim.pos()).unwrap();
    trial.stand_on(
        victim
            .pos()
            .nearest(1, |&pos| {
                pos != victim.pos() && room.inside.contains(pos) && trial.game.state.actors.is_vacant(pos)
            })
            .unwrap(),
    );
    let staff = trial.give("staff_daylight", 1);
    let before = members(&trial, settlement.rect);
    for command in [Command::Throw(trial.slot("javelin"), victim.pos()), Command::Use(staff, Target::Nothing)]
    {
        assert!(matches!(trial.refusal(command), Refusal::WouldAnger(_)));
    }
    let blow = Command::Step(trial.pos().dir_to(victim.pos()).unwrap());
    assert!(insist(&mut trial, blow).contains("The whole settlement turns on you"));
    trial.kill(victim.id);
    away_and_back(&mut trial);
    assert_eq!(
        members(&trial, settlement.rect),
        before.into_iter().filter(|(post, _)| Some(*post) != victim.post).collect::<Vec<_>>()
    );
}

#[test]
fn lockpicks_open_a_barracks_quietly_a_pick_goes_through_its_wall_and_force_wakes_it() {
    let asleep = |trial: &Trial, room: &Room| {
        trial
            .living()
            .filter(|it| it.post.is_some_and(|post| room.inside.contains(post)))
            .map(|it| it.mood == Mood::Asleep)
            .collect::<Vec<_>>()
    };
    let (mut trial, _, room) = outside("barracks", false);
    assert!(asleep(&trial, &room).len() >= 4 && !asleep(&trial, &room).contains(&false));
    let mut picker = trial.copy();
    let mut digger = trial.copy();
    insist(&mut trial, inward(&room));
    assert!(!asleep(&trial, &room).contains(&true));

    picker.give("lockpicks", 1);
    assert!(
        said(&picker.apply(inward(&room)).unwrap()).contains("without a sound")
            && asleep(&picker, &room).contains(&true)
    );
    let pick = digger.give("pick", 1);
    let wall = room.door.offset(1, 0);
    digger.apply(Command::Use(pick, Target::Grid(wall))).unwrap();
    for (mut trial, way) in [(picker, room.door), (digger, wall)] {
        away_and_back(&mut trial);
        assert_eq!(trial.kind(way), crate::data::TileKind::Open);
    }
}

#[test]
fn the_store_trades_and_the_temple_blesses_until_the_village_is_angered() {
    for plan in ["store", "temple"] {
        let (mut trial, settlement, room) = outside(plan, true);
        trial.wizard(Wizard::Gold(50_000));
        trial.apply(inward(&room)).unwrap();
        trial.walk_to(room.fixture_pos);
        assert!(trial.choose(if plan == "store" { "Buy" } else { "Offer" }) > 0);
        assert_eq!(trial.view().statuses.has(Status::Blessed), plan == "temple");
        trial.apply(Command::Leave).unwrap();
        trial.act(|cx| outlands::anger_settlement(cx, settlement.rect.centre()));
        assert_eq!(
            trial.refusal(Command::Step(trial.pos().dir_to(room.fixture_pos).unwrap())),
            Refusal::Unwelcome
        );
    }
}

#[test]
fn the_temple_takes_no_gold_for_a_blessing_that_cannot_last_longer() {
    let (mut trial, _, room) = outside("temple", true);
    trial.apply(inward(&room)).unwrap();
    trial.walk_to(room.fixture_pos);
    assert_eq!(trial.options().len(), 1);
    trial.game.state.actors.hero_mut().statuses.add(Status::Blessed, 9_700);
    assert!(trial.options().is_empty());
}

#[test]
fn the_aurumach_appears_only_for_a_hero_of_very_high_level() {
    let (mut trial, _, room) = outside("throne_room", true);
    let is_enthroned = |trial: &mut Trial, level| {
        trial.wizard(Wizard::Level(level));
        away_and_back(trial);
        members(trial, room.inside).contains(&(room.fixture_pos, "aurumach".into()))
    };
    assert_eq!([29, 30].map(|level| is_enthroned(&mut trial, level)), [false, true]);
}

#[test]
fn settlements_that_are_only_seen_are_marked_and_add_almost_nothing_to_a_save() {
    let mut trial = Trial::lively(1);
    let world = trial.world.clone();
    for settlement in &world.settlements {
        trial.goto(
            settlement.rooms[0]
                .door
                .step(settlement.rooms[0].fixture_pos.dir_to(settlement.rooms[0].door).unwrap()),
        );
    }
    trial.goto(world.home().rect.centre());
    assert_eq!(trial.view().settlements().count(), world.settlements.len());
    let state = &trial.game.state;
    assert!(
        to_ron(&state.frontier).unwrap().len() < 400
            && state.surface.piles.keys().all(|&pos| trial.window().contains(pos))
    );
}
