//! Hazards: what they do to actors and to each other, and how they are saved.

use super::harness::{Trial, seeds, symbols};
use super::laboratory::said;
use crate::adventure::hazards::{self, props};
use crate::adventure::{ActorId, Command, HERO, Mood, Outcome, Prospect, Refusal, Target, Walk, Wizard};
use crate::base::{Dir, GridPos, Rect, from_ron};
use crate::data::{Power, Status, TileKind};

/// What a symbol of a map starts with. `A` is a rat in a puddle, and `R` one in tall grass.
const LEGEND: [(&str, &str); 11] = [
    ("f", "fire"),
    ("s", "smoke"),
    ("p", "gas"),
    ("i", "ice"),
    ("wA", "water"),
    ("%", "oil"),
    ("*", "web"),
    ("gR", "grass"),
    ("O", "oil_barrel"),
    ("P", "powder_barrel"),
    ("B", "brazier"),
];
const FIRE: &str = r#"Damage(Fire, "1")"#;

impl Trial {
    /// A tough hero on a map of [`LEGEND`], with a tough rat on each `a`, `b`, `A` and `R`.
    pub fn ground(map: &str) -> Trial {
        let mut trial = Trial::on(map);
        trial.toughen();
        for (pos, symbol) in symbols(map, trial.pos()) {
            if let Some((_, id)) = LEGEND.iter().find(|(symbols, _)| symbols.contains(symbol)) {
                trial.lay(id, pos);
            }
            if "abAR".contains(symbol) {
                trial.spawn_tough("giant_rat", pos);
            }
        }
        trial
    }

    pub fn spawn_tough(&mut self, species: &str, pos: GridPos) -> ActorId {
        let id = self.spawn(species, pos);
        self.game.state.actors[id].max_health = 300;
        self.game.state.actors[id].health = 300;
        id
    }

    pub fn lay(&mut self, id: &str, pos: GridPos) {
        self.wizard(Wizard::Hazard(id.into(), pos));
    }

    /// The ids of the hazards on a grid, known or not.
    pub fn hazards_at(&self, pos: GridPos) -> String {
        let ids: Vec<&str> =
            hazards::at(self.game.read(), pos).map(|id| self.world.data.hazards[id].id.as_str()).collect();
        ids.join(" ")
    }

    pub fn has_hazard(&self, pos: GridPos, id: &str) -> bool {
        self.hazards_at(pos).split(' ').any(|own| own == id)
    }

    /// The hazards of each grid from the hero's eastward.
    pub fn row(&self, length: i32) -> Vec<String> {
        (1..=length).map(|x| self.hazards_at(self.mark('@').offset(x, 0))).collect()
    }

    pub fn grids_of(&self, id: &str) -> Vec<GridPos> {
        let patches = self.game.state.area().overlay.patches();
        patches.filter(|(_, patch)| patch.kind.name() == id).map(|(pos, _)| pos).collect()
    }

    pub fn prospect(&self, power: &str, mark: char) -> Prospect {
        self.view().hazards().prospect(&from_ron::<Power>(power).unwrap(), self.mark(mark))
    }
}

#[test]
fn fire_creeps_through_grass_and_web_stops_at_water_and_leaves_ash() {
    let mut trial = Trial::ground("@.fg*gwg");
    trial.wait(2);
    assert_eq!(trial.row(7), ["", "fire", "fire", "web", "grass", "water", "grass"]);
    trial.wait(20);
    assert_eq!(trial.row(7), ["", "ash", "ash", "ash", "ash", "water", "grass"]);
}

#[test]
fn oil_and_gas_go_up_all_at_once() {
    for map in ["@.x%%%%%", "@.xppppp"] {
        let mut trial = Trial::ground(map);
        let text = trial.aim(&format!("(Ball(1), [{FIRE}])"), 'x');
        assert_eq!(trial.row(7)[2..], ["fire"; 5], "{map}");
        assert!(text.contains("goes up"), "{text}");
    }
}

#[test]
fn water_and_fire_make_steam_whichever_comes_first_and_fire_melts_ice() {
    let mut trial = Trial::ground("@fwi-");
    trial.lay("water", trial.mark('f'));
    for mark in ['w', 'i', '-'] {
        trial.lay("fire", trial.mark(mark));
    }
    assert_eq!(trial.row(4), ["water smoke", "water smoke", "water", "water smoke"]);
}

#[test]
fn fire_hurts_hero_and_creature_alike_and_says_how_much() {
    let mut trial = Trial::ground("@f..a");
    let text = said(&trial.step(Dir::E));
    assert!(trial.hurt() > 0 && text.contains(&format!("You take {} from the fire", trial.hurt())), "{text}");
    let pos = trial.subject(0).pos();
    trial.lay("fire", pos);
    assert!(trial.wounds()[0] > 0);
}

#[test]
fn a_kill_by_the_heros_fire_is_the_heros() {
    let mut trial = Trial::ground("@.x");
    let rat = trial.spawn("giant_rat", trial.mark('x'));
    trial.game.state.actors[rat].health = 1;
    trial.aim(r#"(Bolt, [Lay("fire")])"#, 'x');
    assert!(trial.living().count() == 0 && trial.hero().experience > 0);
}

#[test]
fn a_thrown_potion_of_venom_leaves_gas_where_it_breaks() {
    let mut trial = Trial::ground("@....x");
    let potion = trial.give("potion_venom", 1);
    let text = said(&trial.apply(Command::Throw(potion, trial.mark('x'))).unwrap());
    assert!(trial.hazards_at(trial.mark('x')) == "gas" && !text.contains("wasted"), "{text}");
}

#[test]
fn exploring_leaves_what_lies_in_a_web() {
    let mut trial = Trial::ground("@..*");
    trial.drop_gold(trial.mark('*'), 5);
    assert!(Walk::explore(trial.view()).is_err());
}

#[test]
fn the_benchmarks_scene_has_its_numbers_at_every_step() {
    let mut trial = Trial::ground("@");
    for _ in 0..4 {
        assert!(trial.game.stage_inferno(200, 300));
        assert!(trial.living().count() == 200 && trial.grids_of("fire").len() >= 300);
        trial.wait(2);
    }
}

#[test]
fn a_tallow_ooze_dies_into_a_slick() {
    let mut trial = Trial::ground("@...x");
    let ooze = trial.spawn("tallow_ooze", trial.mark('x'));
    trial.kill(ooze);
    assert_eq!(trial.grids_of("oil").len(), 9);
}

#[test]
fn gas_billows_spares_the_dead_and_clears() {
    let mut trial = Trial::ground("@....x");
    let pos = trial.mark('x');
    let skeleton = trial.spawn_tough("skeleton", pos);
    trial.lay("gas", pos);
    assert_eq!(trial.wounds(), [0]);
    trial.kill(skeleton);
    trial.wait(3);
    assert_eq!(trial.grids_of("gas").len(), 5);
    trial.goto(pos);
    trial.wait(1);
    assert!(trial.hurt() > 0);
    trial.wait(9);
    assert_eq!(trial.grids_of("gas"), []);
}

#[test]
fn water_carries_a_shock_to_all_who_stand_in_it_as_the_preview_says() {
    let mut trial = Trial::ground("@wAwwA.A");
    let shock = r#"(Bolt, [Damage(Shock, "10")])"#;
    let aim = |trial: &mut Trial| trial.unleash(shock, Target::Grid(trial.pos().offset(2, 0)));
    assert!(!trial.prospect(shock, 'A').harms_hero);
    assert!(aim(&mut trial).contains("carries the shock"));
    assert_eq!((trial.wounds(), trial.hurt()), (vec![10, 10, 0], 0));
    trial.lay("water", trial.pos());
    assert!(trial.prospect(shock, 'A').harms_hero);
    aim(&mut trial);
    assert_eq!(trial.hurt(), 10);
}

#[test]
fn cold_makes_a_bridge_of_deep_water_until_it_melts() {
    let mut trial = Trial::ground("@~~~x");
    let middle = trial.pos().offset(2, 0);
    trial.unleash(r#"(Bolt, [Damage(Cold, "1")])"#, Target::Grid(middle));
    assert_eq!(trial.row(3), ["ice"; 3]);
    assert_eq!(trial.kind(middle), TileKind::Open);
    trial.step(Dir::E);
    assert_eq!(trial.pos(), trial.mark('x'));
    trial.wait(25);
    assert_eq!((trial.kind(middle), trial.grids_of("water").len()), (TileKind::Deep, 0));
}

#[test]
fn a_step_slides_on_ice_and_a_walk_picks_its_way() {
    let mut trial = Trial::ground("#######\n#@iii.#\n#######");
    let start = trial.pos();
    assert_eq!(trial.walk_to(start.offset(2, 0)), [start.offset(1, 0), start.offset(2, 0)]);
    assert!(said(&trial.step(Dir::E)).contains("slide"));
    assert_eq!(trial.pos(), start.offset(4, 0));
}

#[test]
fn a_web_holds_most_who_enter_and_then_tears_but_never_a_spider() {
    let held = |species: &str| {
        let mut trial = Trial::ground("@...x");
        let is_held = |_: &i32| {
            let id = trial.spawn(species, trial.mark('x'));
            trial.aim(r#"(Bolt, [Clear("web"), Lay("web")])"#, 'x');
            let is_held = trial.creature(id).statuses.has(Status::Held);
            trial.keep_only(|_| false);
            is_held
        };
        let count = (0..20).filter(is_held).count();
        trial.wait(5);
        (count > 0, trial.grids_of("web").len())
    };
    assert_eq!(held("giant_rat"), (true, 0));
    assert_eq!(held("giant_spider"), (false, 1));
}

#[test]
fn smoke_stops_sight_but_not_shots_and_grass_hides_from_afar() {
    let mut trial = Trial::ground("@.s.a");
    assert!(trial.sees(trial.mark('s')) && !trial.sees(trial.mark('a')));
    trial.aim(r#"(Bolt, [Damage(Force, "5")])"#, 'a');
    assert_eq!(trial.wounds(), [5]);

    let mut trial = Trial::ground("@.R.R");
    assert_eq!(trial.view().creatures().count(), 1);
    trial.lay("grass", trial.pos());
    trial.keep_only(|_| false);
    let archer = trial.spawn("poacher", trial.pos().offset(0, 6));
    trial.set_hunting();
    let deadline = trial.turn() + 20;
    while trial.pos_of(archer).steps_to(trial.pos()) > 2 {
        let text = trial.log_of_waiting(1);
        assert!(trial.hurt() == 0 && !text.contains("miss") && trial.turn() < deadline, "{text}");
    }
}

#[test]
fn creatures_go_round_fire_step_out_of_it_and_wait_when_there_is_no_way_round() {
    let mut trial = Trial::ground("..f..\n@.f.a\n..f..");
    trial.set_hunting();
    assert!(!trial.log_of_waiting(5).contains("from the fire"));
    assert_eq!(trial.subject(0).pos().steps_to(trial.pos()), 1);
    trial.lay("fire", trial.subject(0).pos());
    trial.wait(1);
    assert!(!trial.hazards_at(trial.subject(0).pos()).contains("fire"));

    let mut trial = Trial::ground("#######\n#@.f.a#\n#######");
    trial.set_hunting();
    assert!(!trial.log_of_waiting(4).contains("from the fire"));
    assert_eq!(trial.subject(0).pos(), trial.mark('f').step(Dir::E));
    trial.wait(4);
    assert_eq!(trial.subject(0).pos().steps_to(trial.pos()), 1);
}

#[test]
fn a_walk_goes_round_harm_and_a_step_into_it_is_warned_of_but_not_refused() {
    let mut trial = Trial::ground(".f*..\n@f*.x\n.f*..");
    assert_eq!(trial.view().hazards().warning(Dir::E), Some(Refusal::WouldEnter("fire".into())));
    assert_eq!(trial.view().hazards().warning(Dir::W), None);
    let way: Vec<GridPos> = Walk::to(trial.view(), trial.mark('x')).unwrap().ahead().collect();
    assert!(way.iter().all(|&pos| trial.hazards_at(pos).is_empty()) && way.ends_with(&[trial.mark('x')]));
    trial.step(Dir::E);
    assert_eq!(trial.view().hazards().way_out().map(|dir| dir.delta().0), Some(-1));
}

#[test]
fn the_preview_of_a_fire_is_what_then_burns_and_tells_nothing_unseen() {
    let mut trial = Trial::ground("@.x%%%#%\n......#%");
    let power = format!("(Ball(1), [{FIRE}])");
    let foreseen = trial.prospect(&power, 'x').outcomes;
    trial.aim(&power, 'x');
    assert!(matches!(&foreseen[..], [Outcome::Reacts { grids, .. }] if *grids == trial.grids_of("fire")));
    assert_eq!((trial.grids_of("oil").len(), trial.view().hazards().known().count()), (2, 3));
}

#[test]
fn a_fire_in_dry_country_burns_out_within_a_block_or_so() {
    let mut trial = Trial::ground("@");
    let dry = trial.world.data.grounds.find("grass_dry").unwrap();
    trial.game.map.tiles.change(|_, tile| tile.ground = dry);
    let start = trial.pos().offset(20, 0);
    trial.lay("fire", start);
    trial.wait(40);
    let burnt = trial.grids_of("ash");
    assert!(trial.grids_of("fire").is_empty() && burnt.len() > 60, "{} grids burnt", burnt.len());
    assert!(burnt.iter().all(|pos| pos.steps_to(start) <= 8));
}

#[test]
fn fire_in_a_town_changes_no_building_and_kills_no_townsfolk() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let town = trial.world.home().rect;
    let tiles = |trial: &Trial| -> Vec<TileKind> { town.grids().map(|pos| trial.kind(pos)).collect() };
    let before = tiles(&trial);
    let townsfolk = trial.game.state.actors.select(|actor| actor.is_bystander(&trial.world.data));
    trial.act(|cx| {
        let fire = cx.data.hazards.find("fire").unwrap();
        for pos in town.grids() {
            hazards::lay(cx, pos, fire, Some(HERO));
        }
    });
    assert!(trial.grids_of("fire").iter().all(|&pos| trial.kind(pos).can_be_stood_on()));
    trial.wait(7);
    assert!(!townsfolk.is_empty() && townsfolk.iter().all(|&id| trial.creature(id).is_alive()));
    assert_eq!(tiles(&trial), before);
}

#[test]
fn a_sleeper_in_a_fire_wakes() {
    let mut trial = Trial::ground("@........a");
    trial.subject_mut(0).mood = Mood::Asleep;
    trial.lay("fire", trial.mark('a'));
    assert_ne!(trial.subject(0).mood, Mood::Asleep);
}

#[test]
fn a_reload_changes_nothing_in_how_a_fire_goes_on_above_or_below_ground() {
    for is_below in [false, true] {
        let mut trial = Trial::lively(2);
        trial.toughen();
        if is_below {
            trial.delve("barrow", 1);
        }
        let kinds =
            ["grass", "oil", "fire", "ice", "gas", "powder_barrel", "web", "water", "smoke", "brazier"];
        for (pos, id) in trial.pos().around(4).zip(kinds.into_iter().cycle()) {
            let _ = trial.apply(Command::Wizard(Wizard::Hazard(id.into(), pos)));
        }
        for dir in Dir::ALL {
            let mut copy = trial.copy();
            let grids = Rect::at(trial.pos(), 1, 1).grown(8);
            assert!(
                grids
                    .grids()
                    .all(|pos| copy.kind(pos) == trial.kind(pos) && copy.sees(pos) == trial.sees(pos))
            );
            for command in [Command::Insist(Command::Kick(trial.pos().step(dir)).into()), Command::Step(dir)]
            {
                assert_eq!(copy.apply(command.clone()), trial.apply(command));
            }
            assert_eq!(copy.hash(), trial.hash());
        }
        assert!(!trial.grids_of("ash").is_empty());
    }
}

#[test]
fn every_dungeons_first_floor_has_ground_to_use_that_closes_no_way() {
    for seed in seeds(2) {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        for mouth in world.mouth_ids() {
            let dungeon = world.dungeon(mouth);
            trial.delve(&dungeon.id, dungeon.depths.min);
            let floor = world.floor(trial.view().floor().unwrap());
            let is_added =
                |&pos: &GridPos| trial.kind(pos) == TileKind::Fixture && floor.tiles[pos].kind.is_firm();
            let added: Vec<GridPos> = floor.rect.grids().filter(is_added).collect();
            let patches = trial.game.state.area().overlay.patches().count();
            let is_stocked = !added.is_empty() && patches >= 10;
            assert_eq!(
                is_stocked,
                !world.spec.generator.is_first(),
                "{} of seed {seed}: {patches} patches, props at {added:?}",
                dungeon.id
            );
            for pos in added {
                assert!(!props::has_room(trial.game.read(), pos));
                assert_eq!(pos.around(1).filter(|&near| trial.kind(near).is_firm()).count(), 8);
            }
        }
    }
}
