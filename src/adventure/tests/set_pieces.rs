//! Set pieces: where they are, what each choice does, and that none can harm a hero who chooses nothing.

use super::dungeons::floors;
use super::harness::{Trial, seeds, world};
use super::laboratory::said;
use crate::adventure::actors::movement;
use crate::adventure::set_pieces::PlacedPiece;
use crate::adventure::{Command, Dilemma, HERO, KnownPiece, Refusal, Walk, Wizard};
use crate::base::{Dir, GridPos, Seed};
use crate::data::{Category, Faction, GameData, GeneratorVersion, TileKind};
use crate::world::{Floor, World, WorldSpec};
use std::collections::BTreeSet;

impl Trial {
    /// A rich and hardy wizard, alone on a floor, just inside the door of a set piece.
    pub(super) fn at_piece(id: &str) -> Trial {
        let arrive = |seed| {
            let mut trial = Trial::peaceful(seed);
            trial.wizard(Wizard::Level(40));
            trial.wizard(Wizard::Gold(100_000));
            trial.apply(Command::Wizard(Wizard::Piece(id.into()))).ok().map(|_| trial)
        };
        seeds(8).find_map(arrive).unwrap_or_else(|| panic!("no world has {id}"))
    }

    fn room(&self) -> KnownPiece<'_> {
        KnownPiece::at(self.view(), self.pos()).expect("the hero is in no set piece")
    }

    pub(super) fn placed(&self, id: &str) -> &PlacedPiece {
        self.game.state.area().set_pieces.iter().find(|placed| placed.piece.name() == id).unwrap()
    }

    fn grid_of(&self, id: &str, letter: &str) -> GridPos {
        self.placed(id).lettered(&self.world.data, letter)[0]
    }

    /// Clicks on a part: walks there, and steps up to it.
    #[track_caller]
    pub(super) fn step_up_to(&mut self, part: GridPos) {
        self.follow(Walk::to(self.view(), part).unwrap());
        assert!(Dilemma::is_open(self.view()), "no choices opened at {part:?}");
    }

    #[track_caller]
    pub(super) fn decide(&mut self, id: &str, letter: &str, label: &str) -> String {
        self.step_up_to(self.grid_of(id, letter));
        let options = Dilemma::open(self.view()).unwrap().options;
        let index = options.iter().position(|option| option.label.starts_with(label)).unwrap();
        said(&self.apply(Command::Choose(index)).unwrap())
    }

    pub(super) fn kill_enemies(&mut self) {
        while let Some(id) = self.find(|actor| actor.is_hostile(&self.world.data)) {
            self.kill(id);
        }
    }

    fn can_reach_the_stair(&self) -> bool {
        let spots = movement::reachable_spots(self.game.read(), self.pos(), 99);
        spots.into_iter().any(|pos| self.kind(pos) == TileKind::WayUp)
    }
}

/// The grids that can be walked to from the way up, dry-shod.
fn reached(floor: &Floor) -> BTreeSet<GridPos> {
    let mut reached = BTreeSet::from([floor.up]);
    let mut edge = vec![floor.up];
    while let Some(pos) = edge.pop() {
        for next in Dir::ALL.map(|dir| pos.step(dir)) {
            if floor.tiles[next].kind.is_firm() && !reached.contains(&next) {
                reached.insert(next);
                edge.push(next);
            }
        }
    }
    reached
}

#[test]
fn every_floor_has_one_or_two_and_stays_whole_whatever_becomes_of_them() {
    let mut met = BTreeSet::new();
    for seed in seeds(5) {
        let world = world(seed);
        let pieces = &world.data.set_pieces;
        let mut sequel: Option<&String> = None;
        for id in floors(&world) {
            let mut floor = world.floor(id);
            let sites = floor.set_pieces.clone();
            let here = format!("seed {seed}, {id:?}");
            assert!((1..=2).contains(&sites.len()), "{here} has {}", sites.len());
            assert!(
                sequel.is_none_or(|sequel| sites.iter().any(|it| pieces[it.piece].id == *sequel)),
                "{here}"
            );
            sequel = sites.iter().find_map(|site| pieces[site.piece].sequel.as_ref());
            let open = reached(&floor);
            for site in &sites {
                let piece = &pieces[site.piece];
                met.insert(piece.id.clone());
                assert!(open.contains(&piece.door(site.origin)), "{here}: no way to {}", piece.id);
                for pos in piece.rect(site.origin).grids() {
                    assert!(
                        floor.spawns.iter().all(|(at, _)| *at != pos),
                        "{here}: something is in {}",
                        piece.id
                    );
                    floor.tiles[pos].kind = TileKind::Wall;
                }
            }
            let outside = open.into_iter().filter(|&pos| floor.tiles[pos].kind.is_firm());
            let without = reached(&floor);
            assert!(without == outside.collect() && without.contains(&floor.far_end), "{here} is cut in two");
        }
    }
    assert_eq!(met.len(), GameData::built_in().floor_pieces().count());
    assert!(met.len() >= 40);
}

#[test]
fn the_first_generator_has_none() {
    let spec = WorldSpec { generator: GeneratorVersion::V1, ..WorldSpec::of(Seed(1)) };
    let world = World::generate(GameData::built_in(), spec).unwrap();
    assert!(floors(&world).take(8).all(|id| world.floor(id).set_pieces.is_empty()));
}

#[test]
fn exploring_stops_to_point_one_out_and_then_leaves_it_alone() {
    for (dungeon, depth) in [("barrow", 1), ("barrow", 2), ("hollow", 3), ("keep", 37)] {
        let mut trial = Trial::peaceful(2);
        trial.wizard(Wizard::Level(40));
        trial.delve(dungeon, depth);
        trial.game.state.area_mut().traps.clear();
        let count = |trial: &Trial| KnownPiece::all(trial.view()).count();
        let mut steps = 0;
        while let Ok(mut walk) = Walk::explore(trial.view()) {
            let known = count(&trial);
            while let Ok(Some(command)) = walk.next(trial.view()) {
                assert_eq!(count(&trial), known, "it walked on past one");
                trial.apply(command).unwrap();
                assert!(!Dilemma::is_open(trial.view()));
            }
            trial.wait(1);
            steps += 1;
            assert!(steps < 300, "exploring {dungeon} is stuck");
        }
        for placed in trial.game.state.area().set_pieces.iter() {
            assert!(placed.is_seen && placed.stage.as_deref() == Some("start") && placed.turned.is_empty());
        }
    }
}

#[test]
fn looking_is_free_and_blocks_no_other_command() {
    let mut trial = Trial::at_piece("three_plinths");
    let plinth = trial.grid_of("three_plinths", "2");
    trial.step_up_to(plinth);
    let turn = trial.turn();
    assert!(Dilemma::is_open(trial.reloaded().view()));
    assert_eq!(trial.refusal(Command::Choose(3)), Refusal::NoSuchOption(3));
    trial.apply(Command::Leave).unwrap();
    assert_eq!(trial.refusal(Command::Choose(0)), Refusal::NotInside);
    trial.step(trial.pos().dir_to(plinth).unwrap());
    assert_eq!(trial.turn(), turn);
    trial.wait(1);
    assert!(!Dilemma::is_open(trial.view()));
}

#[test]
fn taking_one_of_three_gives_what_was_on_show_and_loses_the_rest() {
    let mut trial = Trial::at_piece("three_plinths");
    let shown = trial.placed("three_plinths").goods[&trial.grid_of("three_plinths", "2")].clone();
    trial.step_up_to(trial.grid_of("three_plinths", "2"));
    let stakes = Dilemma::open(trial.view()).unwrap().options.remove(1).stakes;
    assert_eq!(stakes[0].1, format!("You get {}.", trial.view().names().labelled().in_sentence(&shown)));
    trial.apply(Command::Choose(1)).unwrap();
    assert!(trial.hero().pack.iter().any(|(_, item)| *item == shown));
    assert_eq!(trial.room().goods().count() + trial.room().parts().count(), 0);
}

#[test]
fn stakes_never_promise_what_the_same_choice_forfeits() {
    let mut trial = Trial::at_piece("duel");
    trial.step_up_to(trial.grid_of("duel", "d"));
    let gold = trial.placed("duel").goods[&trial.grid_of("duel", "1")].count;
    let stakes = Dilemma::open(trial.view()).unwrap().options.remove(0).stakes;
    assert!(
        stakes.iter().any(|(_, text)| *text == format!("When they are beaten: you get {gold} gold.")),
        "{stakes:?}"
    );
}

#[test]
fn a_cistern_floods_by_its_clock_even_across_a_reload_and_then_drains() {
    let mut trial = Trial::at_piece("cistern");
    let far_end = trial.grid_of("cistern", "a");
    trial.decide("cistern", "w", "Open the sluice");
    assert_eq!(trial.room().countdown(), Some(8));
    let gold = trial.gold();
    trial.decide("cistern", "4", "Work it loose");
    assert!(trial.gold() > gold);
    trial.walk_to(trial.grid_of("cistern", "+"));
    trial.wait(15);
    let mut trial = trial.reloaded();
    assert_eq!(trial.kind(far_end), TileKind::Deep);
    trial.wait(45);
    assert_eq!(trial.kind(far_end), TileKind::Open);
    assert!(trial.placed("cistern").goods.is_empty());
}

#[test]
fn a_lever_frees_a_captive_who_joins_and_wakes_the_gaolers() {
    let mut trial = Trial::at_piece("gaol");
    assert_eq!(trial.living().count(), 0);
    trial.decide("gaol", "l", "Pull the lever");
    assert_eq!(trial.living().filter(|actor| actor.is_ally()).count(), 1);
    assert_eq!(trial.living().filter(|actor| actor.is_hostile(&trial.world.data)).count(), 2);
}

#[test]
fn a_loosed_beast_fights_its_handlers_and_the_prize_waits_for_the_last_of_them() {
    let mut trial = Trial::at_piece("bear_pit");
    trial.decide("bear_pit", "l", "Loose the beast");
    let beast = trial.find(|actor| actor.faction == Some(Faction::Law)).unwrap();
    assert!(trial.creature(beast).target.is_some_and(|target| target != HERO));
    assert!(trial.creature(beast).is_hostile(&trial.world.data));
    assert_eq!(trial.room().goods().count(), 1);
    trial.kill_enemies();
    trial.wait(1);
    assert!(trial.room().has_ended() && trial.room().goods().count() == 0);
}

#[test]
fn the_side_that_is_joined_fights_for_the_hero() {
    let mut trial = Trial::at_piece("border_war");
    let gold = trial.gold();
    trial.decide("border_war", "t", "Side with the east");
    assert_eq!(trial.living().filter(|actor| actor.faction == Some(Faction::Hero)).count(), 3);
    trial.wait(6);
    assert!(trial.living().any(|actor| actor.faction == Some(Faction::Hero) && actor.target.is_some()));
    trial.kill_enemies();
    trial.wait(1);
    assert!(trial.gold() > gold);
}

#[test]
fn a_key_opens_the_strongroom_on_the_floor_below() {
    let mut trial = Trial::at_piece("key_on_a_hook");
    let depth = trial.view().floor().unwrap().depth;
    let mut keyless = Trial::at_piece("strongroom");
    keyless.step_up_to(keyless.grid_of("strongroom", "L"));
    assert_eq!(keyless.refusal(Command::Choose(0)), Refusal::Lacks("a strongroom key".into()));

    trial.decide("key_on_a_hook", "p", "Bribe");
    trial.wizard(Wizard::Piece("strongroom".into()));
    assert_eq!(trial.view().floor().unwrap().depth, depth + 1);
    trial.decide("strongroom", "L", "Use the key");
    assert_eq!(trial.count("strongroom_key"), 0);
    assert!(trial.hero().pack.iter().any(|(_, item)| item.artifact.is_some()));
}

#[test]
fn a_bargain_lowers_health_for_good_and_cannot_be_paid_twice_with_one_curse() {
    let mut trial = Trial::at_piece("red_altar");
    let health = trial.sheet().max_health;
    let mut marked = trial.copy();
    trial.decide("red_altar", "a", "Pay for it all");
    assert!(trial.sheet().max_health < health);

    marked.hero_mut().mutations = trial.hero().mutations.clone();
    marked.wizard(Wizard::Hurt(health as u32 / 2));
    marked.step_up_to(marked.grid_of("red_altar", "a"));
    assert_eq!(marked.refusal(Command::Choose(0)), Refusal::AlreadyHas("Short Measure".into()));
    assert_eq!(marked.refusal(Command::Choose(1)), Refusal::Lacks("more health".into()));
}

#[test]
fn a_gamble_comes_off_as_often_as_it_says() {
    let mut before = Trial::at_piece("cracked_anvil");
    before.step_up_to(before.grid_of("cracked_anvil", "a"));
    let options = Dilemma::open(before.view()).unwrap().options;
    let strike = options.iter().position(|option| option.label.starts_with("Strike")).unwrap();
    assert_eq!(options[strike].stakes[0].1, "65% of the time: +4 to its plusses.");
    let kind = options[strike].pick.unwrap().kind.name().to_string();
    let mut kept = 0;
    for seed in 0..100 {
        let mut trial = before.copy();
        trial.game.state.random = Seed(seed).stream();
        trial.apply(Command::Choose(strike)).unwrap();
        if trial.count(&kind) == 1 {
            let item = trial.item(&kind);
            assert_eq!(item.damage.max(item.armour), 4);
            kept += 1;
        }
    }
    assert!((50..=80).contains(&kept), "{kept}");
}

#[test]
fn a_hero_who_is_shut_in_can_force_a_way_out_and_forfeits_the_prize() {
    let mut trial = Trial::at_piece("arena");
    trial.decide("arena", "g", "Fight the first bout");
    assert!(!trial.can_reach_the_stair());
    trial.keep_only(|_| false);
    trial.decide("arena", "+", "Force a way out");
    assert!(trial.can_reach_the_stair() && trial.reloaded().can_reach_the_stair());
    trial.wait(20);
    assert_eq!(trial.placed("arena").goods.len(), 3);
}

#[test]
fn leaving_a_vigil_forfeits_it_and_sitting_it_out_wins_it() {
    let mut begun = Trial::at_piece("vigil");
    begun.decide("vigil", "h", "Turn the glass");
    let has_prize = |trial: &Trial| trial.hero().pack.iter().any(|(_, item)| item.artifact.is_some());
    let mut left = begun.copy();
    left.stand_on(left.grid_of("vigil", "+").step(Dir::S));
    left.wait(1);
    assert!(!has_prize(&left) && left.living().count() == 0 && left.placed("vigil").goods.is_empty());
    for _ in 0..14 {
        begun.wizard(Wizard::Heal);
        begun.wait(1);
    }
    assert!(has_prize(&begun) && begun.living().count() == 0);
}

/// Makes every choice that can be reached from here, and every choice that each leads to. Adds those made to `made`.
fn try_every_choice(trial: &Trial, id: &str, made: &mut BTreeSet<(String, String)>) {
    let Some(stage) = trial.placed(id).stage.clone() else { return };
    let known = KnownPiece::all(trial.view()).find(|known| known.piece.id == id).unwrap();
    let spots = movement::reachable_spots(trial.game.read(), trial.pos(), 16);
    for part in known.parts() {
        let beside = spots.iter().copied().chain([trial.pos()]).find(|spot| spot.steps_to(part) == 1);
        let Some(beside) = beside else { continue };
        let mut there = trial.copy();
        there.stand_on(beside);
        there.step(beside.dir_to(part).unwrap());
        for (index, option) in Dilemma::open(there.view()).unwrap().options.iter().enumerate() {
            let label = option.label.split(':').next().unwrap_or_default().to_string();
            if option.refusal.is_some() || made.contains(&(stage.clone(), label.clone())) {
                continue;
            }
            made.insert((stage.clone(), label));
            assert!(!option.stakes.is_empty(), "{id}: {} has no stakes", option.label);
            let mut after = there.copy();
            after.apply(Command::Choose(index)).unwrap();
            if after.view().floor() != trial.view().floor() {
                continue;
            }
            for _ in 0..2 {
                after.kill_enemies();
                after.wizard(Wizard::Heal);
                after.wait(1);
                try_every_choice(&after, id, made);
            }
            // Left to itself, it always comes to rest with the way out open.
            while after.placed(id).pending(&after.world.data).next().is_some() {
                after.kill_enemies();
                after.wizard(Wizard::Heal);
                after.wait(1);
                if after.placed(id).turns_in_stage == 0 {
                    try_every_choice(&after, id, made);
                }
            }
            assert!(after.copy().can_reach_the_stair(), "{id}: {} traps the hero", option.label);
        }
    }
}

#[test]
fn every_first_choice_of_every_set_piece_can_be_made_and_none_traps_the_hero() {
    let data = GameData::built_in();
    for (_, piece) in data.floor_pieces() {
        let mut trial = Trial::at_piece(&piece.id);
        for needed in [
            "strongroom_key",
            "oil",
            "rope",
            "fire_pot",
            "potion_cure_light",
            "potion_cure_serious",
            "wand_sparks",
        ] {
            trial.give(needed, 3);
        }
        trial.hero_mut().food = 9000.0;
        for item in trial.hero_mut().pack.items_mut().filter(|item| item.worn) {
            item.damage = 3 * i8::from(item.category(&data) == Category::Weapon);
            item.armour = 3 * i8::from(item.category(&data).is_armour());
        }
        let ally = trial.spawn("wolf", trial.grid_of(&piece.id, "+").step(Dir::S));
        trial.act(|cx| assert!(crate::adventure::allies::recruit(cx, ally)));
        let mut made = BTreeSet::new();
        try_every_choice(&trial, &piece.id, &mut made);
        for choice in piece.choices.iter().filter(|choice| choice.is_in("start")) {
            assert!(made.contains(&("start".into(), choice.label.clone())), "{}: {}", piece.id, choice.label);
        }
    }
}

#[test]
fn a_mods_mistakes_are_named() {
    let page = include_str!("../../../docs/content.md").split_once("## Set pieces").unwrap().1;
    let example = page.split("```").nth(1).unwrap().trim_start_matches("ron");
    let load = |text: String| GameData::load(&[("well.patch.ron".into(), text)].into());
    assert!(load(example.into()).unwrap().set_pieces.find("wishing_well").is_some());
    for (from, to, cause) in [
        ("###+###", "#######", "one door"),
        ("Give(\"1\")]", "Give(\"2\")]", "\"2\" is not in its legend"),
        ("Stage(\"fight\")", "Stage(\"flight\")", "nothing is in the stage"),
        ("then: [Give(\"1\"), End]", "then: [Give(\"1\")]", "must leave its stage"),
        ("Gold(3)", "Destroy", "acts on a pick"),
    ] {
        let error = load(example.replacen(from, to, 1)).err().unwrap().to_string();
        assert!(error.starts_with("well.patch.ron:") && error.contains(cause), "{error}");
    }
}
