//! Each dungeon's rule. A lair is the same on every seed, so most of these are played in one.

use super::harness::{Trial, seeds, world};
use super::laboratory::said;
use crate::adventure::clock::Ticks;
use crate::adventure::{ActorId, Command, HERO, KnownPiece, Message, Refusal, RuleView, Walk, Wizard};
use crate::base::{Dir, GridPos, Seed};
use crate::data::{GameData, GeneratorVersion, Status, TileKind};
use crate::world::{FloorId, World, WorldSpec};
use std::collections::BTreeSet;

/// A hero alone in a lair, on its keeper's grid.
struct Visit {
    trial: Trial,
    centre: GridPos,
}

impl Visit {
    fn to(dungeon: &str) -> Visit {
        let mut trial = Trial::peaceful(1);
        trial.toughen();
        trial.delve_to_last_floor(dungeon);
        let centre = trial.world.floor(trial.view().floor().unwrap()).far_end;
        trial.stand_on(centre);
        Visit { trial, centre }
    }

    fn at(&self, dx: i32, dy: i32) -> GridPos {
        self.centre.offset(dx, dy)
    }

    fn rule(&self) -> RuleView<'_> {
        RuleView::of(self.trial.view()).unwrap()
    }

    /// Returns what was said.
    fn wait_for_beat(&mut self, beat: u8) -> String {
        let mut messages = Vec::new();
        while self.rule().rule.beat(self.trial.turn()) != beat {
            messages.extend(self.trial.apply(Command::Wait).unwrap());
        }
        said(&messages)
    }

    fn hunter(&mut self, species: &str, dx: i32, dy: i32) -> ActorId {
        let id = self.trial.spawn(species, self.at(dx, dy));
        let actor = &mut self.trial.game.state.actors[id];
        actor.hunt(HERO, u64::MAX);
        actor.max_health = 1000;
        actor.health = 1000;
        id
    }

    /// A hunter that never gets a turn.
    fn dummy(&mut self, species: &str, dx: i32, dy: i32) -> ActorId {
        let id = self.hunter(species, dx, dy);
        self.trial.game.state.actors[id].acts_at = Ticks(u64::MAX / 2);
        id
    }

    fn lost(&self, id: ActorId) -> i32 {
        1000 - self.trial.creature(id).health
    }

    fn has(&self, id: ActorId, status: Status) -> bool {
        self.trial.creature(id).statuses.has(status)
    }

    fn insist(&mut self, dir: Dir) -> Vec<Message> {
        self.trial.apply(Command::Insist(Command::Step(dir).into())).unwrap()
    }
}

#[test]
fn a_grave_catches_a_pursuer_and_the_hero_is_asked_first() {
    let mut visit = Visit::to("barrow");
    visit.trial.stand_on(visit.at(-1, 4));
    assert_eq!(visit.trial.refusal(Command::Step(Dir::E)), Refusal::WouldSpring("open grave".into()));
    let rat = visit.hunter("giant_rat", 1, 4);
    visit.trial.apply(Command::Wait).unwrap();
    assert_eq!(visit.trial.pos_of(rat), visit.at(0, 4));
    assert!(visit.has(rat, Status::Held) && visit.lost(rat) > 390, "{}", visit.lost(rat));
}

#[test]
fn the_noose_takes_whoever_stays_and_misses_whoever_steps_aside() {
    let mut visit = Visit::to("hollow");
    visit.wait_for_beat(2);
    visit.trial.stand_on(visit.at(0, 1));
    let bully = visit.dummy("cudgel_bully", 1, 1);
    assert!(visit.wait_for_beat(4).contains("A noose comes down"));
    assert!(visit.trial.view().menaced().contains(&visit.trial.pos()));
    visit.trial.step(Dir::W);
    assert_eq!((visit.trial.hurt(), visit.lost(bully)), (0, 300));
}

#[test]
fn the_tide_throws_a_creature_ashore_and_goes_out_again() {
    let mut visit = Visit::to("grotto");
    let gully = visit.at(5, 0);
    visit.wait_for_beat(18);
    assert_eq!(visit.rule().countdown(), Some(("Flood in", 6)));
    let wrecker = visit.dummy("wrecker", 5, 0);
    visit.wait_for_beat(24);
    assert_eq!((visit.trial.kind(gully), visit.lost(wrecker)), (TileKind::Deep, 500));
    assert!(visit.trial.kind(visit.trial.pos_of(wrecker)).is_firm());
    visit.wait_for_beat(0);
    assert_eq!(visit.trial.kind(gully), TileKind::Open);
}

#[test]
fn a_tub_runs_only_its_own_rails_and_its_kill_is_the_heros() {
    let mut visit = Visit::to("mine");
    visit.wait_for_beat(7);
    let on_eastbound = visit.dummy("knocker", 0, 2);
    let on_southbound = visit.dummy("knocker", 3, 0);
    visit.trial.game.state.actors[on_eastbound].health = 400;
    visit.wait_for_beat(0);
    assert!(visit.trial.find(|it| it.id == on_eastbound).is_none() && visit.trial.hero().experience > 0);
    assert_eq!(visit.lost(on_southbound), 0);
}

#[test]
fn a_hero_who_runs_over_a_prop_buries_the_one_behind() {
    let mut visit = Visit::to("mine");
    visit.wait_for_beat(1);
    visit.trial.stand_on(visit.at(7, 1));
    let knocker = visit.dummy("knocker", 7, 0);
    for dir in [Dir::W, Dir::W, Dir::W] {
        assert_eq!(visit.lost(knocker), 0);
        visit.insist(dir);
    }
    assert_eq!((visit.trial.hurt(), visit.lost(knocker)), (0, 600));
}

#[test]
fn at_the_bell_the_dead_kneel_and_a_hassock_saves_the_hero_from_being_stunned() {
    for (dx, dy, status) in [(-5, -1, Status::Blessed), (-4, -1, Status::Stunned)] {
        let mut visit = Visit::to("sunken");
        visit.wait_for_beat(13);
        visit.trial.stand_on(visit.at(dx, dy));
        let sailor = visit.hunter("drowned_sailor", dx - 5, dy + 1);
        visit.trial.game.state.actors[sailor].health = 500;
        visit.wait_for_beat(0);
        assert!(visit.has(HERO, status) && visit.trial.view().statuses.iter().count() == 1);
        let knelt_at = visit.trial.pos_of(sailor);
        visit.trial.wait(3);
        assert!(visit.trial.pos_of(sailor) == knelt_at && visit.lost(sailor) > 400);
        visit.trial.wait(3);
        assert!(visit.trial.pos_of(sailor) != knelt_at && visit.lost(sailor) <= 200);
    }
}

#[test]
fn what_dies_on_a_salt_pan_bursts_over_its_neighbours() {
    let mut visit = Visit::to("tomb");
    let victim = visit.dummy("gilt_scarab", 3, 0);
    let near = visit.dummy("gilt_scarab", 5, 0);
    let far = visit.dummy("gilt_scarab", 6, 0);
    visit.trial.kill(victim);
    visit.trial.wait(4);
    assert_eq!([visit.lost(near), visit.lost(far), visit.trial.hurt()], [240, 0, 0]);
}

#[test]
fn a_tinder_cap_burns_the_silk_which_is_then_respun() {
    let mut visit = Visit::to("warren");
    let silk = visit.at(5, 0);
    visit.wait_for_beat(1);
    assert!(visit.trial.has_hazard(silk, "web"));
    visit.trial.stand_on(visit.at(7, 0));
    for dir in [Dir::W, Dir::E, Dir::E] {
        visit.insist(dir);
    }
    assert!(visit.trial.has_hazard(silk, "fire"));
    visit.trial.stand_on(visit.at(0, 4));
    visit.wait_for_beat(39);
    assert!(!visit.trial.has_hazard(silk, "web"));
    visit.wait_for_beat(0);
    assert!(visit.trial.has_hazard(silk, "web"));
}

#[test]
fn the_gale_throws_what_is_on_the_ice_east_and_then_west() {
    for (before, beat, way) in [(27, 0, Dir::E), (11, 16, Dir::W)] {
        let mut visit = Visit::to("rime");
        visit.wait_for_beat(before);
        let start = visit.at(0, 3);
        assert!(visit.trial.has_hazard(start, "ice"));
        let hound = visit.dummy("hoar_hound", 0, 3);
        visit.wait_for_beat(beat);
        let end = visit.trial.pos_of(hound);
        assert!(start.dir_to(end) == Some(way) && start.steps_to(end) >= 6 && visit.lost(hound) >= 120);
        assert_eq!(visit.trial.pos(), visit.centre);
    }
}

#[test]
fn the_vines_pay_for_a_kill_on_an_altar_bed_and_plant_some_others() {
    let mut visit = Visit::to("ziggurat");
    visit.trial.game.state.peace = false;
    visit.trial.game.state.actors.hero_mut().health = 10;
    let offering = visit.dummy("tithe_monkey", 1, 0);
    visit.trial.kill(offering);
    assert!(
        visit.has(HERO, Status::Raging) && visit.trial.view().health > visit.trial.sheet().max_health / 7
    );
    visit.trial.wizard(Wizard::Heal);
    let mut sprouted = 0;
    for _ in 0..45 {
        let wasted = visit.dummy("tithe_monkey", 0, 3);
        visit.trial.kill(wasted);
        assert!(visit.has(HERO, Status::Weakened));
        visit.trial.wait(4);
        sprouted += visit.trial.living().filter(|it| it.is_summoned).count();
        visit.trial.keep_only(|_| false);
    }
    assert!((6..=26).contains(&sprouted), "{sprouted}");
}

#[test]
fn a_soldier_broken_on_the_pay_changes_sides_and_one_broken_off_it_calls_the_rest() {
    let mut visit = Visit::to("keep");
    let data = visit.trial.world.data.clone();
    let mut turned = 0;
    for _ in 0..10 {
        let soldier = visit.dummy("unpaid_halberdier", 0, 2);
        visit.trial.wound(soldier, 700);
        turned += u32::from(!visit.trial.creature(soldier).is_hostile(&data));
        visit.trial.keep_only(|_| false);
    }
    assert!(turned >= 6, "{turned}");
    let soldier = visit.dummy("unpaid_halberdier", 1, 0);
    let idler = visit.trial.spawn("unpaid_halberdier", visit.at(8, 0));
    visit.trial.wound(soldier, 700);
    assert!(visit.trial.creature(soldier).is_hostile(&data) && visit.trial.is_hunting(idler));
}

#[test]
fn the_dials_haste_and_slow_and_then_change_places() {
    let mut visit = Visit::to("spire");
    visit.trial.stand_on(visit.at(0, 3));
    let grinder = visit.dummy("lens_grinder", 3, 3);
    while visit.rule().rule.beat(visit.trial.turn()) / 4 != 1 || !visit.has(grinder, Status::Slowed) {
        visit.trial.wait(1);
    }
    assert!(visit.has(HERO, Status::Hasted) && !visit.has(grinder, Status::Hasted));
    while visit.rule().rule.beat(visit.trial.turn()) < 16 {
        visit.trial.wait(1);
    }
    assert!(visit.has(HERO, Status::Slowed) && !visit.has(HERO, Status::Hasted));
    assert!(visit.has(grinder, Status::Hasted) && !visit.has(grinder, Status::Slowed));
}

#[test]
fn the_lava_moves_from_channel_to_channel_and_leaves_nobody_standing_in_it() {
    let mut visit = Visit::to("forge");
    let channels = [visit.at(1, 2), visit.at(4, 0), visit.at(7, 0)];
    for (full, beat) in [5, 15, 25].into_iter().enumerate() {
        visit.wait_for_beat(beat);
        let lava = channels.map(|pos| visit.trial.kind(pos) == TileKind::Lava);
        assert_eq!(lava, [0, 1, 2].map(|index| index == full));
    }
    visit.trial.stand_on(channels[0]);
    assert!(visit.wait_for_beat(0).contains("fire damage from the pour"));
    assert!(visit.trial.kind(visit.trial.pos()).is_firm());
}

#[test]
fn a_decree_fines_both_sides_but_only_in_a_fight_and_not_in_a_loophole() {
    let mut visit = Visit::to("throne");
    let is_fined = |messages: Vec<Message>| {
        said(&messages).split(". ").any(|it| it.starts_with("You ") && it.contains("a fine for trespass"))
    };
    visit.wait_for_beat(6);
    assert!(!is_fined(visit.trial.step(Dir::W)));
    let headsman = visit.hunter("idle_headsman", -12, 0);
    assert!(is_fined(visit.trial.step(Dir::N)));
    assert!(!is_fined(visit.trial.step(Dir::N)), "that was a loophole");
    assert!(visit.lost(headsman) >= 90, "{}", visit.lost(headsman));
}

#[test]
fn the_rule_is_told_once_and_generator_1_has_none() {
    let delve = |trial: &mut Trial, depth| {
        said(&trial.apply(Command::Wizard(Wizard::Delve("grotto".into(), depth))).unwrap())
    };
    let mut trial = Trial::peaceful(1);
    assert!(delve(&mut trial, 6).contains("The tide. The sea comes up"));
    assert!(!delve(&mut trial, 7).contains("The tide"));

    let spec = WorldSpec { generator: GeneratorVersion::V1, ..WorldSpec::of(Seed(1)) };
    let mut old = Trial::begin(World::generate(GameData::built_in(), spec).unwrap().into(), "warrior", true);
    assert!(!delve(&mut old, 10).contains("The tide") && RuleView::of(old.view()).is_none());
    assert!(old.living().any(|it| old.species_of(it).keeps.is_some()));
    assert!(old.living().all(|it| it.phases_begun.is_none()));
}

#[test]
fn no_tract_ever_cuts_a_floor_in_two_and_each_first_floor_has_one_by_the_stair() {
    for world in seeds(12).map(world) {
        for mouth in world.mouth_ids() {
            let depths = world.dungeon(mouth).depths;
            for depth in depths.min..=depths.max {
                let floor = world.floor(FloorId { mouth, depth });
                let place = format!("seed {}, {} {depth}", world.spec.seed, world.dungeon(mouth).id);
                let tracts = floor.tracts.as_ref().unwrap();
                let rule = &world.data.dungeon_rules[tracts.rule];
                let barring = rule.tracts.iter().filter(|tract| tract.ever_bars_the_way(&world.data.grounds));
                let barred: BTreeSet<GridPos> =
                    barring.flat_map(|tract| tracts.grids_of(tract.letter)).collect();
                let reached = |barred: &BTreeSet<GridPos>| {
                    let mut is_reached = floor.tiles.map(|_, _| false);
                    let mut edge = vec![floor.up];
                    while let Some(pos) = edge.pop() {
                        if !is_reached[pos] && floor.tiles[pos].kind.is_firm() && !barred.contains(&pos) {
                            is_reached[pos] = true;
                            edge.extend(pos.around(1));
                        }
                    }
                    is_reached
                };
                let at_best = reached(&BTreeSet::new());
                let at_worst = reached(&barred);
                let is_cut_off = |pos: &GridPos| at_best[*pos] && !at_worst[*pos] && !barred.contains(pos);
                assert_eq!(floor.rect.grids().find(is_cut_off), None, "{place}");
                assert!(at_worst[floor.far_end], "{place}");

                let laid = || rule.tracts.iter().flat_map(|tract| tracts.grids_of(tract.letter));
                assert!(laid().count() >= 10, "{place}");
                assert!(depth > depths.min || laid().any(|pos| pos.steps_to(floor.up) <= 12), "{place}");
            }
        }
    }
}

#[test]
fn exploring_and_resting_get_through_every_dungeon_untouched_by_its_rule() {
    for seed in 0..2 {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        trial.toughen();
        trial.give("ration", 20);
        for mouth in world.mouth_ids() {
            let dungeon = world.dungeon(mouth);
            trial.delve(&dungeon.id, dungeon.depths.min + seed as u8);
            trial.game.state.area_mut().traps.clear();
            trial.game.state.area_mut().piles.clear();
            let began = trial.turn();
            let mut log = String::new();
            // Exploring stops at each set piece, and the player starts it again.
            let mut stops = 0;
            while stops <= KnownPiece::all(trial.view()).count()
                && let Ok(mut walk) = Walk::explore(trial.view())
            {
                while let Ok(Some(command)) = walk.next(trial.view()) {
                    log += &said(&trial.apply(command).unwrap());
                    assert!(trial.turn() < began + 3000, "{}, seed {seed}: it never ends", dungeon.id);
                }
                stops += 1;
            }
            let far_end = world.floor(trial.view().floor().unwrap()).far_end;
            assert!(trial.knows(far_end), "{}, seed {seed}: {log}", dungeon.id);
            let rule = RuleView::of(trial.view()).unwrap().rule;
            for harm in rule.clauses.iter().filter_map(|clause| clause.harm.as_ref()) {
                assert!(!log.contains(&harm.cause), "{}, seed {seed}: {log}", dungeon.id);
            }
        }
    }
}

#[test]
fn a_rest_on_the_rails_steps_off_them_in_time() {
    let mut visit = Visit::to("mine");
    visit.wait_for_beat(10);
    visit.trial.stand_on(visit.at(0, 2));
    assert!(visit.rule().tract_at(visit.trial.pos()).is_some());
    visit.trial.game.state.actors.hero_mut().health = 10;
    let mut rest = Walk::rest(visit.trial.view()).unwrap();
    let trail = visit.trial.advance(&mut rest, 12).unwrap();
    assert!(trail.len() == 12 && visit.rule().tract_at(visit.trial.pos()).is_none());
}

#[test]
fn a_reload_on_any_beat_changes_nothing() {
    for dungeon in ["grotto", "forge"] {
        let mut visit = Visit::to(dungeon);
        visit.hunter("wrecker", 7, 1);
        for _ in 0..8 {
            let mut copy = visit.trial.copy();
            assert!(copy.game.map.tiles.values() == visit.trial.game.map.tiles.values());
            copy.wait(5);
            visit.trial.wait(5);
            assert_eq!(copy.hash(), visit.trial.hash());
        }
    }
}

#[test]
fn a_mod_can_add_to_a_rule_and_is_told_of_a_tract_that_is_not_there() {
    let manual = include_str!("../../../docs/content.md").split_once("## Dungeon rules").unwrap().1;
    let patch = manual.split("```ron").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let data = GameData::with_patch(patch);
    assert!(data.mods[0].changes_land);
    let mut trial =
        Trial::begin(World::generate(data, WorldSpec::of(Seed(1))).unwrap().into(), "warrior", true);
    trial.wizard(Wizard::Peace);
    trial.delve("barrow", 2);
    let vent = trial.game.map.tracts.as_ref().unwrap().grids_of('v').next().unwrap();
    trial.stand_on(vent);
    let log = trial.log_of_waiting(12);
    assert!(log.contains("fire damage from a vent"), "{log}");

    let mistaken = [("x.patch.ron".into(), patch.replace("Tract('v')", "Tract('w')"))];
    let error = GameData::load(&mistaken.into()).err().unwrap();
    assert!(error.to_string().contains("it has no tract 'w'"), "{error}");
}
