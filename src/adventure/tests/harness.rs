//! Set-up for the tests beside this file: worlds, maps drawn as text, and walking.

use crate::adventure::actors::Actor;
use crate::adventure::context::Context;
use crate::adventure::items::GroundItem;
use crate::adventure::live_map::LiveMap;
use crate::adventure::walk::Alarm;
use crate::adventure::{
    ActorId, Beginning, CLEAR, Command, Destination, Game, HERO, Item, Journey, Message, Mood, Refusal,
    State, View, Walk, Wizard, population, turn,
};
use crate::base::{BlockPos, Dir, GridPos, Rect, Seed, from_ron, to_ron};
use crate::data::{GameData, Species, Stat, TileKind};
use crate::world::{Landmark, Place, PlaceId, RoadNode, Tile, World, WorldSpec};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

/// The first `count` seeds, and the last that there is.
pub fn seeds(count: u64) -> impl Iterator<Item = u64> {
    (0..count).chain([u64::MAX])
}

/// Each world is generated once for all tests.
pub fn world(seed: u64) -> Arc<World> {
    static WORLDS: Mutex<BTreeMap<u64, Arc<OnceLock<Arc<World>>>>> = Mutex::new(BTreeMap::new());
    let slot = WORLDS.lock().unwrap().entry(seed).or_default().clone();
    let generate = || World::generate(GameData::built_in(), WorldSpec::of(Seed(seed))).unwrap().into();
    slot.get_or_init(generate).clone()
}

/// As `outmarch grids` prints them, with `L` for a lamp and `o` for a boulder. All else is grass.
fn tile_of(symbol: char, world: &World) -> Tile {
    let (kind, ground, feature) = match symbol {
        '=' => (TileKind::Road, "road", None),
        'T' => (TileKind::Tree, "grass", Some("oak")),
        ',' => (TileKind::Slow, "mud", None),
        '-' => (TileKind::Shallows, "shallows", None),
        '~' => (TileKind::Deep, "water", None),
        '!' => (TileKind::Lava, "lava", None),
        '^' => (TileKind::Rock, "grass", Some("crag")),
        'o' => (TileKind::Boulder, "grass", Some("boulder")),
        '#' => (TileKind::Wall, "grass", Some("wall_stone_across")),
        'L' => (TileKind::Fixture, "grass", Some("lamp")),
        _ => (TileKind::Open, "grass", None),
    };
    let ground = world.data.grounds.find(ground).unwrap();
    let feature = feature.map(|id| world.data.features.find(id).unwrap());
    Tile { kind, ground, feature, ..world.open_sea() }
}

/// Each symbol of a map with its grid, when `@` is on `hero`.
pub fn symbols(map: &str, hero: GridPos) -> Vec<(GridPos, char)> {
    let rows = (0..).zip(map.trim().lines().map(str::trim));
    let symbols: Vec<_> =
        rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| (x, y, it))).collect();
    let &(left, top, _) = symbols.iter().find(|(.., symbol)| *symbol == '@').unwrap();
    symbols.into_iter().map(|(x, y, symbol)| (hero.offset(x - left, y - top), symbol)).collect()
}

pub struct Trial {
    pub game: Game,
    pub world: Arc<World>,
    marks: BTreeMap<char, GridPos>,
}

impl Trial {
    pub fn begin(world: Arc<World>, class: &str, wizard: bool) -> Trial {
        let class = world.data.classes.find(class).unwrap();
        let people = world.data.peoples.find("marcher").unwrap();
        let beginning = Beginning { world: world.spec, name: "Tester".into(), class, people, wizard };
        Trial { game: Game::begin_in(world.clone(), &beginning).0, world, marks: BTreeMap::new() }
    }

    /// As a player begins.
    pub fn ordinary(seed: u64) -> Trial {
        Trial::begin(world(seed), "warrior", false)
    }

    /// A wizard, with creatures about.
    pub fn lively(seed: u64) -> Trial {
        Trial::begin(world(seed), "warrior", true)
    }

    /// A wizard, with no creatures but those that the test spawns.
    pub fn peaceful(seed: u64) -> Trial {
        let mut trial = Trial::lively(seed);
        trial.wizard(Wizard::Peace);
        trial.wizard(Wizard::Weather(CLEAR.into()));
        trial
    }

    /// At noon on a meadow as wide as the live window, with `map` laid on it so that the hero is at `@`.
    pub fn on(map: &str) -> Trial {
        Trial::lively(1).laid_out(map)
    }

    pub fn laid_out(self, map: &str) -> Trial {
        let mut trial = self;
        trial.wizard(Wizard::Peace);
        trial.wizard(Wizard::Weather(CLEAR.into()));
        let world = trial.world.clone();
        let is_remote = |block: &BlockPos| {
            let around = block.rect().grown(120);
            around.intersection(world.bounds()) == around
                && world.landmarks().all(|landmark| !world.extent_of(landmark).overlaps(around))
                && world.settlements.iter().all(|it| !it.rect.overlaps(block.rect().grown(72)))
                && world.points_in(block.rect().grown(48)).next().is_none()
        };
        let centre = world.bounds().blocks().find(is_remote).unwrap().centre();
        trial.set_time(12, 0);
        trial.goto(centre);

        let game = &mut trial.game;
        let grass = tile_of('.', &world);
        let mut tiles = game.map.tiles.map(|_, _| grass);
        for (pos, symbol) in symbols(map, centre) {
            tiles[pos] = tile_of(symbol, &world);
            trial.marks.insert(symbol, pos);
        }
        let map = LiveMap::new(tiles, game.map.rect, world.data.settlements.open_door.id());
        trial.act(|cx| {
            cx.state.actors.move_to(HERO, centre);
            cx.set_map(map);
        });
        trial
    }

    /// Where a symbol of the map is.
    pub fn mark(&self, symbol: char) -> GridPos {
        self.marks[&symbol]
    }

    fn saved(&self) -> State {
        from_ron(&to_ron(self.game.state()).unwrap()).unwrap()
    }

    /// Saved as text and resumed, in a world generated afresh.
    pub fn reloaded(&self) -> Trial {
        let game = Game::resume(self.world.data.clone(), self.saved()).unwrap();
        Trial { world: game.world.clone(), game, marks: BTreeMap::new() }
    }

    /// The same, but quick enough to do at every step, because it shares the world.
    pub fn copy(&self) -> Trial {
        let mut state = self.saved();
        assert_eq!(state.prepare(&self.world).err().map(|fault| fault.cause), None);
        let game = Game::assemble(state, self.world.clone());
        Trial { game, world: self.world.clone(), marks: BTreeMap::new() }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn hash(&self) -> u64 {
        self.game.hash()
    }

    pub fn pos(&self) -> GridPos {
        self.view().pos
    }

    pub fn gold(&self) -> u32 {
        self.view().hero.gold
    }

    pub fn turn(&self) -> u64 {
        self.view().clock.turn()
    }

    pub fn place(&self) -> Option<PlaceId> {
        self.view().place().map(|place| place.id)
    }

    pub fn sees(&self, pos: GridPos) -> bool {
        self.view().is_visible(pos)
    }

    pub fn knows(&self, pos: GridPos) -> bool {
        self.view().tiles(Rect::at(pos, 1, 1))[pos].is_some()
    }

    /// Whether known or not.
    pub fn kind(&self, pos: GridPos) -> TileKind {
        self.game.map.kind(pos)
    }

    pub fn window(&self) -> Rect {
        self.game.map.rect
    }

    pub fn is_open(&self, gate: GridPos) -> bool {
        self.view().open_gates().any(|open| open == gate)
    }

    pub fn apply(&mut self, command: Command) -> Result<Vec<Message>, Refusal> {
        let events = self.game.apply(&command)?;
        Ok(self.view().narrator().narrate(events))
    }

    /// Calls the rules directly, as a command that takes no time would.
    pub fn act(&mut self, rules: impl FnOnce(&mut Context)) -> Vec<Message> {
        let mut cx = self.game.context();
        rules(&mut cx);
        cx.map.is_sight_stale = true;
        turn::finish_command(&mut cx);
        let events = cx.events;
        self.view().narrator().narrate(events)
    }

    /// Why a command is refused. It must have changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, command: Command) -> Refusal {
        let before = self.hash();
        let refusal = self.apply(command.clone()).expect_err("the command should be refused");
        assert_eq!(self.hash(), before, "{command:?} was refused, yet changed the game");
        refusal
    }

    #[track_caller]
    pub fn step(&mut self, dir: Dir) -> Vec<Message> {
        self.apply(Command::Step(dir)).unwrap()
    }

    pub fn wait(&mut self, moves: u32) {
        for _ in 0..moves {
            self.apply(Command::Wait).unwrap();
        }
    }

    pub fn wizard(&mut self, command: Wizard) {
        self.apply(Command::Wizard(command)).unwrap();
    }

    pub fn goto(&mut self, pos: GridPos) {
        self.wizard(Wizard::Goto(pos));
    }

    /// Leaves the live map known only where it is in sight.
    pub fn forget_ground(&mut self) {
        self.act(|cx| {
            for pos in cx.map.rect.grids() {
                cx.map.flags[pos].is_known = false;
                cx.map.flags[pos].is_studied = false;
            }
        });
    }

    pub fn set_time(&mut self, hour: u16, minute: u16) {
        self.wizard(Wizard::Time(hour * 60 + minute));
    }

    /// So that no test depends on how hard anything hits.
    pub fn toughen(&mut self) {
        self.game.state.hero.gained[Stat::Vigour as usize] = 30_000;
        self.wizard(Wizard::Heal);
    }

    pub fn drop_gold(&mut self, pos: GridPos, gold: u32) {
        let item = Item::gold(&self.world.data, gold).unwrap();
        self.game
            .state
            .area_mut()
            .piles
            .insert(pos, vec![GroundItem { is_seen: true, ..GroundItem::new(item) }]);
    }

    pub fn gold_at(&self, pos: GridPos) -> Option<u32> {
        self.game.state.area().piles.get(&pos).map(|pile| pile[0].item.count)
    }

    pub fn spawn(&mut self, species: &str, pos: GridPos) -> ActorId {
        let species = self.world.data.species.find(species).unwrap();
        population::spawn(&mut self.game.context(), species, pos, Mood::Idle).id
    }

    #[track_caller]
    pub fn creature(&self, id: ActorId) -> &Actor {
        self.game.state.actors.get(id).expect("the creature is gone")
    }

    pub fn pos_of(&self, id: ActorId) -> GridPos {
        self.creature(id).pos()
    }

    pub fn is_hunting(&self, id: ActorId) -> bool {
        matches!(self.creature(id).mood, Mood::Hunting(_))
    }

    /// Every creature, seen or not.
    pub fn living(&self) -> impl Iterator<Item = &Actor> {
        self.game.state.actors.creatures()
    }

    pub fn creatures(&self) -> Vec<(ActorId, GridPos)> {
        self.living().map(|creature| (creature.id, creature.pos())).collect()
    }

    pub fn find(&self, is_wanted: impl Fn(&Actor) -> bool) -> Option<ActorId> {
        self.living().find(|creature| is_wanted(creature)).map(|creature| creature.id)
    }

    pub fn species_of(&self, creature: &Actor) -> &Species {
        creature.species(&self.world.data).unwrap()
    }

    /// Removes every other creature.
    pub fn keep_only(&mut self, is_kept: impl Fn(&Actor) -> bool) {
        for creature in self.game.state.actors.creatures_mut().filter(|creature| !is_kept(creature)) {
            creature.dismiss();
        }
        self.game.state.actors.remove_dead();
    }

    /// Takes at most `limit` commands of a walk, and returns where the hero stood after each.
    #[track_caller]
    pub fn advance(&mut self, walk: &mut Walk, limit: usize) -> Result<Vec<GridPos>, Alarm> {
        let mut trail = Vec::new();
        while trail.len() < limit
            && let Some(command) = walk.next(self.view())?
        {
            self.apply(command).unwrap();
            trail.push(self.pos());
        }
        Ok(trail)
    }

    /// Takes a walk to its end, with nothing to interrupt it.
    #[track_caller]
    pub fn follow(&mut self, mut walk: Walk) -> Vec<GridPos> {
        let trail = self.advance(&mut walk, 10_000).unwrap();
        assert!(trail.len() < 10_000, "the walk never ends");
        trail
    }

    #[track_caller]
    pub fn walk_to(&mut self, goal: GridPos) -> Vec<GridPos> {
        self.follow(Walk::to(self.view(), goal).unwrap())
    }

    #[track_caller]
    pub fn run(&mut self, dir: Dir) -> Vec<GridPos> {
        self.follow(Walk::run(self.view(), dir))
    }

    pub fn journey_to(&self, landmark: Landmark) -> Walk {
        Journey::new("there", Destination::Landmark(landmark)).walk(self.view()).unwrap()
    }

    pub fn door_of(&self, place: &Place, premises: &str) -> Option<GridPos> {
        let data = &self.world.data;
        let wanted = self.world.data.premises.find(premises).unwrap();
        let door = place
            .doors()
            .find(|(it, _)| it.premises == wanted && it.is_open(data, self.view().inhabitants(place)));
        door.map(|(_, door)| door)
    }

    /// Walks in at a door of the place that the hero is in.
    #[track_caller]
    pub fn enter(&mut self, premises: &str) {
        self.walk_to(self.door_of(self.view().place().unwrap(), premises).unwrap());
        assert!(self.view().is_indoors(), "did not get into the {premises}");
    }

    /// The segments from home's square to its neighbour's, each in the order that it is walked.
    pub fn first_road(&self) -> Vec<Vec<GridPos>> {
        let mut at = RoadNode::Square(PlaceId::HOME);
        let segments = self.world.first_road.segments.iter().map(|&segment| &self.world.segments[segment]);
        let onward = |segment: &crate::world::RoadSegment| {
            let far_end = segment.ends[usize::from(segment.ends[0] == at)];
            segment.from(std::mem::replace(&mut at, far_end))
        };
        segments.map(onward).collect()
    }
}
