//! Allies: joining, orders, ways of fighting, friendly fire and leaving.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::allies::{self, Bond, Duty, Order};
use crate::adventure::{ActorId, Command, Deal, HERO, Mood, Refusal, Target, Walk, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::{Faction, Status};

/// The subject never moves or strikes.
const STILL: &str = "habits: [Rooted]";
const BITER: &str = r#"blows: [(verb: "bites", damage: "1")]"#;

impl Trial {
    /// A freed captive of this species.
    pub fn recruit(&mut self, species: &str, pos: GridPos) -> ActorId {
        let id = self.spawn(species, pos);
        self.act(|cx| assert!(allies::recruit(cx, id)));
        id
    }

    pub fn name_of(&self, id: ActorId) -> String {
        self.view().creatures().find(|creature| creature.id == id).expect("it is not perceived").name()
    }

    fn order(&mut self, order: Order) -> String {
        said(&self.apply(Command::Order(order, None)).unwrap())
    }

    fn duty(&self, id: ActorId) -> Duty {
        self.creature(id).ally.unwrap().duty
    }

    fn wounds_of(&self, id: ActorId) -> i32 {
        self.creature(id).max_health - self.creature(id).health
    }

    fn has(&self, id: ActorId) -> bool {
        self.find(|actor| actor.id == id).is_some()
    }

    fn companions(&self) -> Vec<ActorId> {
        allies::companions(&self.game.state).map(|actor| actor.id).collect()
    }
}

/// A hero of level 10 and an ally on `A`, with subjects that are hunting.
fn fight(map: &str, ally: &str, fields: &str) -> (Trial, ActorId) {
    let mut trial = Trial::lab(map, "", fields);
    trial.wizard(Wizard::Level(10));
    trial.toughen();
    trial.set_hunting();
    let ally = trial.recruit(ally, trial.mark('A'));
    (trial, ally)
}

#[test]
fn an_inn_lists_hirelings_after_its_services_and_one_is_paid_daily_and_leaves_unpaid() {
    let mut trial = Trial::inside("inn");
    let is_hire: Vec<bool> = trial
        .options()
        .iter()
        .filter(|it| !matches!(it.deal, Deal::Answer(_)))
        .map(|it| matches!(it.deal, Deal::Hire(_)))
        .collect();
    assert!(is_hire.is_sorted() && is_hire.iter().filter(|&&it| it).count() == 3, "{:?}", trial.offers());
    let index = trial.option("Hire");
    let fee = trial.choose("Hire");
    let hireling = trial.companions()[0];
    assert!(matches!(trial.refusal(Command::Choose(index)), Refusal::AlreadyHired(_)));

    let mut payday = |gold| {
        trial.wizard(Wizard::Gold(gold));
        trial.game.state.actors[hireling].ally.as_mut().unwrap().bond =
            Bond::Hired { paid_until: trial.turn() + 2 };
        (trial.log_of_waiting(4), i64::from(gold - trial.gold()), trial.has(hireling))
    };
    let (log, paid, stays) = payday(1000);
    assert!(paid == fee / 5 && stays && log.contains(&format!("wage of {paid} gold")), "{log}");
    let (log, paid, stays) = payday(3);
    assert!(paid == 0 && !stays && log.contains("leaves"), "{log}");
}

#[test]
fn three_companions_are_the_most_until_one_is_dismissed() {
    let mut trial = Trial::inside("inn");
    trial.wizard(Wizard::Spawn("ally_hound".into()));
    let first = trial.option("Hire");
    trial.apply(Command::Choose(first)).unwrap();
    trial.apply(Command::Choose(first + 1)).unwrap();
    assert_eq!(trial.refusal(Command::Choose(first + 2)), Refusal::TooManyCompanions(3));
    assert!(trial.undergo(r#"CallAlly("ally_bear", 9)"#).contains("no room"));
    assert_eq!(trial.choose("Dismiss"), 0);
    trial.apply(Command::Choose(first + 2)).unwrap();
    let mut names: Vec<String> = trial.companions().into_iter().map(|id| trial.name_of(id)).collect();
    names.sort();
    names.dedup();
    assert_eq!(names.len(), 3);
}

#[test]
fn a_summons_fades_in_time_and_the_oldest_makes_room() {
    let mut trial = Trial::on("@");
    for _ in 0..3 {
        trial.undergo(r#"CallAlly("ally_hound", 20)"#);
    }
    let hounds = trial.companions();
    assert!(trial.undergo(r#"CallAlly("ally_bear", 5)"#).contains("the bear answers your call"));
    assert_eq!(trial.companions()[..2], hounds[1..]);
    trial.wait(5);
    assert_eq!(trial.companions().len(), 3);
    trial.wait(1);
    assert_eq!(trial.companions(), hounds[1..]);
}

#[test]
fn a_summons_can_be_aimed_at_an_empty_grid_and_an_enemys_is_not_answered() {
    let mut trial = Trial::lab("@..x.a", "", STILL);
    trial.aim(r#"(Smite, [CallAlly("ally_decoy", 9)])"#, 'x');
    assert_eq!(trial.pos_of(trial.companions()[0]), trial.mark('x'));
    trial.suffer(r#"CallAlly("ally_bear", 9)"#);
    assert_eq!(trial.companions().len(), 1);
}

#[test]
fn a_companion_grows_with_the_hero() {
    let (mut trial, ally) = fight("@Aa", "ally_skeleton", "habits: [Rooted], health: 60000, armour: 0");
    let mut figures_at = |level| {
        trial.wizard(Wizard::Level(level));
        trial.wait(1);
        let before = trial.wounds()[0];
        trial.wait(20);
        (trial.creature(ally).max_health, trial.wounds()[0] - before)
    };
    let young = figures_at(2);
    let old = figures_at(30);
    assert!(old.0 > 5 * young.0 && old.1 > 5 * young.1 && young.1 > 0, "{young:?} {old:?}");
}

#[test]
fn every_kind_of_ally_lives_nowhere_and_all_but_the_decoy_do_harm() {
    let (mut trial, first) = fight("@Aa", "ally_hound", "habits: [Rooted], health: 60000, armour: 0");
    trial.keep_only(|actor| actor.id != first);
    let data = trial.world.data.clone();
    let kinds: Vec<_> = data.species.iter().filter(|(_, it)| it.faction() == Faction::Hero).collect();
    assert!(kinds.len() >= 15);
    for (_, species) in kinds {
        assert!(species.habitat.is_empty() && species.dungeons.is_empty() && !species.can_be_summoned());
        let before = trial.wounds()[0];
        let ally = trial.recruit(&species.id, trial.mark('A'));
        trial.order(Order::Attack(Some(trial.mark('a'))));
        trial.wait(15);
        assert_eq!(trial.wounds()[0] > before, species.id != "ally_decoy", "{}", species.id);
        trial.keep_only(|actor| actor.id != ally);
    }
}

#[test]
fn a_pikeman_fights_over_the_heros_shoulder_and_an_archer_needs_room() {
    let harm = |map, ally| {
        let (mut trial, _) = fight(map, ally, STILL);
        let health = trial.view().health;
        trial.wait(8);
        assert_eq!(trial.view().health, health);
        trial.wounds()[0]
    };
    let corridor = "#####\n#A@a#\n#####";
    assert!(harm(corridor, "hired_pikeman") > 0);
    assert_eq!(harm(corridor, "hired_archer"), 0);
    assert!(harm("A@...a", "hired_archer") > 0);
}

#[test]
fn a_barber_heals_the_hero_in_a_fight() {
    let (mut trial, _) = fight("A@a", "hired_barber", STILL);
    trial.wizard(Wizard::Hurt(trial.view().health as u32 * 9 / 10));
    assert!(trial.log_of_waiting(12).contains("gets out the needle"));
}

#[test]
fn a_decoy_draws_attacks_from_a_nearer_hero_but_not_a_uniques() {
    for (fields, is_fooled) in [(BITER.into(), true), (format!("unique: true, {BITER}"), false)] {
        let (mut trial, decoy) = fight("@a..A", "ally_decoy", &fields);
        let log = trial.log_of_waiting(15);
        assert_eq!(log.contains("bites you"), !is_fooled, "{log}");
        assert_eq!(log.contains(&format!("bites {}", trial.name_of(decoy))), is_fooled, "{log}");
    }
}

#[test]
fn a_follower_lets_a_sleeper_lie_until_set_on_it_and_follows_again_once_it_is_dead() {
    let mut trial = Trial::lab("A@..a", "Stealth(30)", "habits: [Rooted], level: 1, health: 100");
    let sleeper = trial.subject(0).id;
    trial.subject_mut(0).mood = Mood::Asleep;
    let ally = trial.recruit("hired_netter", trial.mark('A'));
    trial.wait(10);
    assert_eq!(trial.creature(sleeper).mood, Mood::Asleep);

    let turn = trial.turn();
    assert_eq!(
        trial.order(Order::Attack(Some(trial.mark('a')))),
        format!("{} goes for the subject.", trial.name_of(ally))
    );
    assert_eq!(trial.turn(), turn);
    trial.wait(30);
    assert!(!trial.has(sleeper) && trial.hero().experience > 0);
    assert_eq!(trial.duty(ally), Duty::Follow);
    assert_eq!(trial.view().bestiary().iter().map(|(_, kills)| kills).sum::<u32>(), 1);
}

#[test]
fn a_summons_goes_for_an_enemy_that_is_too_far_off_for_a_captive() {
    for (is_summoned, fights) in [(true, true), (false, false)] {
        let mut trial = Trial::lab("A@.....a", "", "habits: [Rooted], health: 100, armour: 0");
        trial.set_hunting();
        if is_summoned {
            trial.undergo(r#"CallAlly("ally_hound", 30)"#);
        } else {
            trial.recruit("ally_hound", trial.mark('A'));
        }
        trial.wait(20);
        assert_eq!(trial.wounds()[0] > 0, fights);
    }
}

#[test]
fn one_who_holds_a_doorway_keeps_the_enemy_from_the_hero() {
    let map = "###########\n#..A#.....#\n#@..x....a#\n#...#.....#\n###########";
    let (mut trial, ally) = fight(map, "hired_shieldbearer", BITER);
    trial.order(Order::Hold(Some(trial.mark('x'))));
    let log = trial.log_of_waiting(20);
    assert_eq!(trial.pos_of(ally), trial.mark('x'));
    assert!(trial.wounds()[0] > 0 && !log.contains("bites you"), "{log}");
}

#[test]
fn an_order_can_be_for_one_and_a_bad_one_is_refused() {
    let mut trial = Trial::on("AB@.#");
    assert_eq!(trial.refusal(Command::Order(Order::Follow, None)), Refusal::NoAlly);
    let stays = trial.recruit("hired_archer", trial.mark('A'));
    let comes = trial.recruit("hired_barber", trial.mark('B'));
    for (order, refusal) in [
        (Order::Hold(Some(trial.mark('#'))), Refusal::NoFooting),
        (Order::Hold(Some(GridPos::new(i32::MIN, i32::MAX))), Refusal::OutOfReach),
        (Order::Attack(Some(trial.mark('B'))), Refusal::NoEnemyThere),
    ] {
        assert_eq!(trial.refusal(Command::Order(order, None)), refusal);
    }
    trial.apply(Command::Order(Order::Hold(None), Some(stays))).unwrap();
    for _ in 0..8 {
        trial.step(Dir::S);
    }
    assert_eq!(trial.pos_of(stays), trial.mark('A'));
    assert!(trial.pos_of(comes).steps_to(trial.pos()) <= 2);
}

#[test]
fn a_follower_steps_out_of_a_warned_attack_and_one_who_holds_does_not() {
    let bomber = r#"habits: [Rooted], talents: [(text: "spits", one_in: 1, warning: "hawks", power: (Bolt, [Damage(Fire, "1")]))]"#;
    for (order, is_hit) in [(Order::Follow, false), (Order::Hold(None), true)] {
        let (mut trial, _) = fight("@\n.\nA\n.\n.\n.\n.\na", "hired_barber", bomber);
        trial.order(order);
        let log = trial.log_of_waiting(2);
        assert_eq!(log.contains("takes 1"), is_hit, "{log}");
    }
}

#[test]
fn a_badly_hurt_follower_hangs_back_unless_told_to_attack() {
    for (order, fights) in [(Order::Follow, false), (Order::Attack(None), true)] {
        let (mut trial, ally) = fight("@Aa", "hired_shieldbearer", "habits: [Rooted], armour: 0");
        let log = trial.wound(ally, trial.creature(ally).health - 5);
        assert!(log.contains("is badly hurt!"), "{log}");
        trial.order(order);
        trial.wait(6);
        assert_eq!(trial.wounds()[0] > 0, fights);
    }
}

#[test]
fn an_ally_changes_places_with_the_hero_and_goes_round_a_known_trap() {
    let mut trial = Trial::on("@A");
    let ally = trial.recruit("hired_pikeman", trial.mark('A'));
    trial.step(Dir::E);
    assert_eq!((trial.pos(), trial.pos_of(ally)), (trial.mark('A'), trial.mark('@')));

    let start = trial.mark('@');
    trial.set_known_pit(start.offset(-1, 0));
    trial.order(Order::Hold(Some(start.offset(-2, 0))));
    trial.wait(3);
    assert_eq!((trial.pos_of(ally), trial.view().traps().count()), (start.offset(-2, 0), 1));
}

#[test]
fn the_hero_is_asked_before_harming_an_ally_but_not_before_healing_one() {
    let (mut trial, ally) = fight("@.A.a", "hired_shieldbearer", STILL);
    trial.order(Order::Hold(None));
    let asked = Refusal::WouldHitAlly(trial.name_of(ally));
    let javelin = trial.give("javelin", 1);
    assert_eq!(trial.refusal(Command::Throw(javelin, trial.mark('a'))), asked);
    let zap = Command::Use(trial.give("wand_sparks", 1), Target::Grid(trial.mark('a')));
    assert_eq!(trial.refusal(zap.clone()), asked);
    trial.apply(Command::Insist(zap.into())).unwrap();
    let wounds = trial.wounds_of(ally);
    assert!(wounds > 0 && trial.creature(ally).is_ally());

    let potion = trial.give("potion_cure_light", 1);
    trial.apply(Command::Throw(potion, trial.mark('A'))).unwrap();
    assert!(trial.wounds_of(ally) < wounds);
}

#[test]
fn an_ally_dies_for_good_and_leaves_nothing() {
    let mut trial = Trial::on("@A");
    let ally = trial.recruit("hired_archer", trial.mark('A'));
    let name = trial.name_of(ally);
    assert_eq!(trial.kill(ally), format!("{name} falls, and will not get up."));
    assert_eq!((trial.creatures().len(), trial.hero().experience, trial.view().loot().count()), (0, 0, 0));
}

#[test]
fn a_rest_lasts_until_a_companion_is_whole() {
    let mut trial = Trial::on("@A");
    let ally = trial.recruit("hired_archer", trial.mark('A'));
    trial.wound(ally, 5);
    trial.follow(Walk::rest(trial.view()).unwrap());
    assert_eq!(trial.wounds_of(ally), 0);
}

#[test]
fn a_charmed_enemy_fights_its_fellows_and_then_turns_on_the_hero_again() {
    let mut trial = Trial::lab("@.....ab", "", BITER);
    trial.toughen();
    trial.set_hunting();
    let charmed = trial.subject(0).id;
    while !trial.creature(charmed).is_ally() {
        trial.aim("(Smite, [Charm(10)])", 'a');
    }
    assert!(trial.companions().is_empty() && trial.view().enemies().len() == 1);
    let log = trial.log_of_waiting(11);
    assert!(log.contains("The subject bites the subject") && log.contains("remembers whose side"), "{log}");
    assert!(trial.living().all(|actor| actor.target == Some(HERO) && !actor.is_ally()));
}

#[test]
fn a_unique_is_never_charmed() {
    let mut trial = Trial::lab("@.a", "", "unique: true, level: 1");
    assert!((0..30).all(|_| trial.aim("(Smite, [Charm(10)])", 'a').contains("is not charmed")));
}

#[test]
fn any_captive_can_be_recruited_and_with_no_room_goes_home() {
    let mut trial = Trial::on("@ABCD");
    for mark in ['A', 'B', 'C'] {
        let captive = trial.recruit("villager", trial.mark(mark));
        assert!(trial.creature(captive).is_fighter(&trial.world.data));
    }
    let fourth = trial.spawn("wolf", trial.mark('D'));
    assert!(said(&trial.act(|cx| assert!(!allies::recruit(cx, fourth)))).contains("makes for home"));
    assert!(!trial.has(fourth));
}

#[test]
fn a_hound_holds_and_a_guardian_shields() {
    for (ally, status, bearer) in [("ally_hound", Status::Held, 1), ("ally_guardian", Status::Shielded, 0)] {
        let (mut trial, _) = fight("@Aa", ally, "habits: [Rooted], armour: 0, health: 9000");
        let has_it = (0..30).any(|_| {
            trial.wait(1);
            trial.game.state.actors.iter().nth(bearer).unwrap().statuses.has(status)
        });
        assert!(has_it, "{ally}");
    }
}
