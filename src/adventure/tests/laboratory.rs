//! Set-up for tests of the vocabulary and of towns: made-up creatures and perks, and ways to do business.

use super::harness::{Trial, world};
use crate::adventure::actors::{Actor, movement};
use crate::adventure::combat::{Source, damage, melee};
use crate::adventure::powers::{self, Cause};
use crate::adventure::traps::PlacedTrap;
use crate::adventure::{
    ActorId, Choice, Command, HERO, Hero, Item, Message, Mood, Sheet, Slot, Target, Wizard, town,
};
use crate::base::{Dir, GridPos, Seed, from_ron};
use crate::data::{GameData, Power};
use crate::world::{Place, World, WorldSpec};

/// A level 10 beast with 420 health that never heals, and whatever else `fields` says.
fn subject(fields: &str) -> String {
    let usual = [("kin", "Beast"), ("level", "10"), ("health", "1000")]
        .into_iter()
        .filter(|(name, _)| !fields.contains(&format!("{name}:")));
    let usual: String = usual.map(|(name, value)| format!("{name}: {value}, ")).collect();
    format!(
        r#"[(id: "subject", name: "subject", description: "", sprite: "wolf", commonness: 0, habitat: [Wild(Ocean)], {usual}{fields}),"#
    )
}

pub fn edited(file: &str, from: &str, to: &str) -> (String, String) {
    assert!(GameData::built_in_text(file).contains(from), "{file} has no {from}");
    (file.into(), GameData::built_in_text(file).replacen(from, to, 1))
}

pub fn world_with(edits: impl IntoIterator<Item = (String, String)>, seed: u64) -> std::sync::Arc<World> {
    let data = GameData::load(&edits.into_iter().collect()).unwrap();
    World::generate(data.into(), WorldSpec::of(Seed(seed))).unwrap().into()
}

pub fn said(messages: &[Message]) -> String {
    messages
        .iter()
        .filter_map(|message| if let Message::Line(_, text) = message { Some(text.as_str()) } else { None })
        .collect::<Vec<_>>()
        .join(" ")
}

impl Trial {
    /// A mage on `map` with `perks`, and a subject with `fields` on each of the marks `a` to `e`.
    pub fn lab(map: &str, perks: &str, fields: &str) -> Trial {
        let gift = format!(r#"[(id: "gift", name: "Gift", worth: Mixed, text: "", perks: [{perks}]),"#);
        let edits = [
            edited("creatures_deep.ron", "[", &subject(fields)),
            edited("mutations.ron", "[", &gift),
            edited("rules.ron", "healing: (0.25,", "healing: (0,"),
        ];
        let mut trial = Trial::begin(world_with(edits, 1), "mage", true).laid_out(map);
        let data = trial.world.data.clone();
        trial.game.state.peace = false;
        trial.hero_mut().mutations.push(data.mutations.refer(data.mutations.find("gift").unwrap()));
        for mark in ('a'..='e').filter(|&mark| map.contains(mark)) {
            trial.spawn("subject", trial.mark(mark));
        }
        trial.wizard(Wizard::Heal);
        trial
    }

    pub fn as_class(class: &str, seed: u64) -> Trial {
        let mut trial = Trial::begin(world(seed), class, true);
        trial.wizard(Wizard::Peace);
        trial
    }

    pub fn hero(&self) -> &Hero {
        self.view().hero
    }

    pub fn hero_mut(&mut self) -> &mut Hero {
        &mut self.game.state.hero
    }

    pub fn sheet(&self) -> &Sheet {
        self.view().sheet
    }

    /// The nth that was put on the map.
    #[track_caller]
    pub fn subject(&self, nth: usize) -> &Actor {
        self.living().nth(nth).expect("there are not so many creatures")
    }

    pub fn subject_mut(&mut self, nth: usize) -> &mut Actor {
        let id = self.subject(nth).id;
        &mut self.game.state.actors[id]
    }

    pub fn wounds(&self) -> Vec<i32> {
        self.living().map(|it| it.max_health - it.health).collect()
    }

    pub fn hurt(&self) -> i32 {
        self.sheet().max_health - self.view().health
    }

    /// Waits, and returns all that is said.
    pub fn log_of_waiting(&mut self, turns: u32) -> String {
        said(&(0..turns).flat_map(|_| self.apply(Command::Wait).unwrap()).collect::<Vec<_>>())
    }

    /// Puts a pit that the hero knows of on a grid.
    pub fn set_known_pit(&mut self, pos: GridPos) {
        let traps = &self.world.data.traps;
        let pit = PlacedTrap { trap: traps.refer(traps.find("pit").unwrap()), is_known: true };
        self.game.state.area_mut().traps.insert(pos, pit);
    }

    pub fn set_hunting(&mut self) {
        for creature in self.game.state.actors.creatures_mut() {
            creature.hunt(HERO, u64::MAX);
        }
    }

    /// An actor uses a power, in no time. Returns what is said.
    pub fn use_power(&mut self, user: ActorId, power: &str, target: Target) -> String {
        let power: Power = from_ron(power).unwrap();
        let source = if user == HERO { Source::Wizard } else { Source::Ability };
        said(
            &self.act(|cx| {
                powers::use_power(cx, &Cause { target, ..Cause::by(cx.read(), user, source) }, &power)
            }),
        )
    }

    /// The hero uses a power, in no time.
    pub fn unleash(&mut self, power: &str, target: Target) -> String {
        self.use_power(HERO, power, target)
    }

    pub fn aim(&mut self, power: &str, mark: char) -> String {
        self.unleash(power, Target::Grid(self.mark(mark)))
    }

    pub fn undergo(&mut self, effects: &str) -> String {
        self.unleash(&format!("(Oneself, [{effects}])"), Target::Nothing)
    }

    /// The first subject does it to the hero.
    pub fn suffer(&mut self, effects: &str) -> String {
        self.use_power(self.subject(0).id, &format!("(Smite, [{effects}])"), Target::Grid(self.pos()))
    }

    /// The first subject's blows land, or not, `times` times with no time passing. Returns the damage.
    pub fn be_struck(&mut self, times: u32) -> i32 {
        let before = self.view().health;
        let subject = self.subject(0).id;
        for _ in 0..times {
            melee::strike(&mut self.game.context(), subject, HERO);
        }
        before - self.view().health
    }

    /// The hero's blows, likewise. Returns the mean damage.
    pub fn strike(&mut self, times: u32, mood: Mood) -> f32 {
        let blow = |_| {
            let subject = self.subject_mut(0);
            subject.health = subject.max_health;
            subject.mood = mood;
            let id = subject.id;
            melee::strike(&mut self.game.context(), HERO, id);
            self.wounds()[0] as f32
        };
        (0..times).map(blow).sum::<f32>() / times as f32
    }

    /// The hero deals a creature this much damage, in no time. Returns what is said.
    pub fn wound(&mut self, id: ActorId, amount: i32) -> String {
        said(
            &self.act(|cx| damage::damage(cx, &Cause::by(cx.read(), HERO, Source::Wizard), id, None, amount)),
        )
    }

    pub fn kill(&mut self, id: ActorId) -> String {
        self.wound(id, i32::MAX)
    }

    pub fn kill_subject(&mut self, nth: usize) -> String {
        self.kill(self.subject(nth).id)
    }

    pub fn give(&mut self, id: &str, count: u32) -> Slot {
        self.wizard(Wizard::Give(id.into(), count));
        self.slot(id)
    }

    #[track_caller]
    pub fn slot(&self, id: &str) -> Slot {
        self.hero()
            .pack
            .iter()
            .filter(|(_, it)| it.kind.name() == id)
            .min_by_key(|(_, it)| it.worn)
            .expect("it is not carried")
            .0
    }

    pub fn item(&self, id: &str) -> &Item {
        &self.hero().pack[self.slot(id)]
    }

    pub fn count(&self, id: &str) -> u32 {
        self.hero().pack.iter().filter(|(_, it)| it.kind.name() == id).map(|(_, it)| it.count).sum()
    }

    pub fn fill_pack(&mut self) {
        while self.hero().pack.lines() < self.world.data.rules.hero.pack_lines {
            self.give("ring_aim", 1);
        }
    }

    pub fn delve(&mut self, dungeon: &str, depth: u8) {
        self.wizard(Wizard::Delve(dungeon.into(), depth));
    }

    pub fn delve_to_last_floor(&mut self, dungeon: &str) {
        let dungeons = &self.world.data.dungeons;
        self.delve(dungeon, dungeons[dungeons.find(dungeon).unwrap()].depths.max);
    }

    /// Puts the hero on a grid of the live map, in place of any creature there.
    pub fn stand_on(&mut self, pos: GridPos) {
        self.keep_only(|it| it.pos() != pos);
        self.act(|cx| movement::displace(cx, HERO, pos, None));
    }

    /// The places whose inns are open.
    pub fn open_inns<'w>(&self, world: &'w World) -> Vec<&'w Place> {
        world.places.iter().filter(|place| self.door_of(place, "inn").is_some()).collect()
    }

    /// Goes in at a door of any place, with no walking.
    #[track_caller]
    pub fn call_at(&mut self, place: &Place, premises: &str) {
        let door = self.door_of(place, premises).unwrap();
        self.goto(door.step(Dir::S));
        town::enter(&mut self.game.context(), door).unwrap();
    }

    /// A wizard with a full purse, inside the first such premises that any world has.
    pub fn inside(premises: &str) -> Trial {
        let has_it = |seed| {
            let mut trial = Trial::peaceful(seed);
            let world = trial.world.clone();
            trial.call_at(
                world.places.iter().find(|place| trial.door_of(place, premises).is_some())?,
                premises,
            );
            trial.wizard(Wizard::Gold(100_000));
            Some(trial)
        };
        (0..20).find_map(has_it).unwrap()
    }

    pub fn options(&self) -> Vec<Choice> {
        self.view().dialog().expect("no dialog is open").options
    }

    pub fn offers(&self) -> Vec<(String, Option<u32>)> {
        self.options().into_iter().map(|it| (it.label, it.price)).collect()
    }

    /// The index of the first option whose label starts so.
    #[track_caller]
    pub fn option(&self, label: &str) -> usize {
        self.options()
            .iter()
            .position(|it| it.label.starts_with(label))
            .unwrap_or_else(|| panic!("no {label} in {:?}", self.offers()))
    }

    /// Returns what it cost.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> i64 {
        let before = self.gold();
        self.apply(Command::Choose(self.option(label))).unwrap();
        i64::from(before) - i64::from(self.gold())
    }
}
