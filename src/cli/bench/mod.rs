//! `outmarch bench`: medians, in milliseconds of CPU time over all threads.

mod late_game;
mod samples;

use super::Failure;
use crate::adventure::{Beginning, Command, Game, Wizard};
use crate::base::{Dir, GridPos, Seed, Vec2};
use crate::campaign::{Campaign, DAY};
use crate::data::GameData;
use crate::holdout::{self, Kind, Seat};
use crate::net::Memory;
use crate::session::{AnySession, Replay, Session};
use crate::storage::{self, Home, Recorder};
use crate::ui::App;
use crate::world::{FloorId, PlaceId, RoadNode, World, WorldSpec};
use samples::Samples;
use serde_json::Value;
use std::sync::Arc;

const SEEDS: u64 = 15;
const SCREEN: Vec2 = Vec2::new(1920.0, 1080.0);
/// At 60 frames and 12 steps a second.
const FRAMES_PER_STEP: u32 = 5;

const CAMPAIGN_DAYS: u64 = 75;

const RECORDED_COMMANDS: u64 = 100_000;
const SEEKS: u64 = 40;

const INFERNO_CREATURES: usize = 200;
const INFERNO_FIRES: usize = 300;
const INFERNO_STEPS: usize = 60;

/// Runs the whole benchmark in a temporary home, and returns its figures.
pub fn measure(data: &Arc<GameData>) -> Result<Value, Failure> {
    let folder = tempfile::tempdir()?;
    let home = Home::at(Some(folder.path().into()))?;
    let mut samples = Samples::default();
    for seed in (1..=SEEDS).map(Seed) {
        let world = samples.time("world_ms", || World::generate(data.clone(), WorldSpec::of(seed)))?;
        let road = first_road(&world);
        for mouth in world.mouth_ids() {
            samples
                .time("floor_ms", || world.floor(FloorId { mouth, depth: world.dungeon(mouth).depths.max }));
        }
        time_campaign_days(&mut samples, &world);
        let hero = super::HeroArgs { name: Some(seed.to_string()), ..Default::default() };
        let beginning = super::beginning(&home, data, world.spec, hero)?;
        time_steps(&mut samples, world, &beginning, &road);
        time_inferno(&mut samples, data, &home, &beginning, &road)?;

        let mut app = offline_app(&home, data.clone());
        app.play(AnySession::Adventure(Session::begin(&home, data.clone(), &beginning)?.into()));
        time_frames(&mut samples, &mut app, &road);
        if let Some(session) = app.session() {
            samples.time("save_ms", || session.save())?;
        }
        drop(app);
        samples.time("load_ms", || Session::<Game>::open(&home, data.clone(), &beginning.name))?;
        samples.time("title_ms", || {
            let mut app = offline_app(&home, storage::load_data(&[])?.into());
            app.frame(Vec::new(), SCREEN, 0.0);
            Ok::<_, Failure>(app.data().atlas.picture().height())
        })?;
        time_holdout_days(&mut samples, data, seed);
    }
    time_seeks(&mut samples, data, &home)?;
    late_game::time(&mut samples, data, &home)?;
    let medians = samples.names().map(|name| (name, samples.percentile(name, 50)));
    Ok(medians
        .chain([
            ("step_p99_ms", samples.percentile("step_ms", 99)),
            ("hazard_step_p99_ms", samples.percentile("hazard_step_ms", 99)),
            ("autosave_frame_max_ms", samples.percentile("autosave_frame_ms", 100)),
            ("seek_max_ms", samples.percentile("seek_ms", 100)),
        ])
        .collect())
}

fn offline_app(home: &Home, data: Arc<GameData>) -> App {
    App::new(home.clone(), data, Vec::new(), Arc::new(Memory::default()))
}

/// The grids from home's square to its neighbour's.
fn first_road(world: &World) -> Vec<GridPos> {
    let mut at = RoadNode::Square(PlaceId::HOME);
    let mut grids = Vec::new();
    let segments = &world.first_road.segments;
    for segment in segments.iter().map(|&segment| &world.segments[segment]) {
        grids.extend(segment.from(at));
        at = segment.ends[usize::from(segment.ends[0] == at)];
    }
    grids
}

/// Steps toward each grid in turn, striking whatever is in the way. `step` returns where the hero then is.
fn walk_along(road: &[GridPos], mut at: GridPos, mut step: impl FnMut(Command) -> Option<GridPos>) {
    for &goal in road {
        for _ in 0..20 {
            let Some(moved) = at.dir_to(goal).and_then(|dir| step(Command::Step(dir))) else { break };
            at = moved;
        }
    }
}

/// Times the rules alone, on a walk along the road.
fn time_steps(samples: &mut Samples, world: World, beginning: &Beginning, road: &[GridPos]) {
    let (mut game, _) = Game::begin_in(world.into(), beginning);
    let mut steps = 0;
    walk_along(road, game.view().pos, |command| {
        samples.time("step_ms", || game.apply(&command)).ok()?;
        steps += 1;
        if steps % 32 == 0 {
            samples.time("window_ms", || game.build_window());
        }
        Some(game.view().pos)
    });
}

/// Times steps, and then frames, among hunters and burning grids, halfway along the road. Both are topped up before each.
fn time_inferno(
    samples: &mut Samples,
    data: &Arc<GameData>,
    home: &Home,
    beginning: &Beginning,
    road: &[GridPos],
) -> Result<(), Failure> {
    let world = World::generate(data.clone(), beginning.world)?;
    let (mut game, _) = Game::begin_in(world.into(), &Beginning { wizard: true, ..beginning.clone() });
    let middle = road.get(road.len() / 2).copied().unwrap_or(game.view().pos);
    for command in [Wizard::Peace, Wizard::Level(data.rules.hero.top_level), Wizard::Goto(middle)] {
        game.apply(&Command::Wizard(command)).map_err(|refusal| Failure::Other(refusal.to_string()))?;
    }
    for dir in Dir::ALL.into_iter().cycle().take(INFERNO_STEPS) {
        let is_staged = game.stage_inferno(INFERNO_CREATURES, INFERNO_FIRES);
        let view = game.view();
        let is_open = view.tile(view.pos.step(dir)).is_some_and(|tile| tile.kind.is_firm());
        if is_staged && is_open && view.ending().is_none() {
            let _ = samples.time("hazard_step_ms", || game.apply(&Command::Step(dir)));
        }
    }
    game.stage_inferno(INFERNO_CREATURES, INFERNO_FIRES);
    let mut app = offline_app(home, data.clone());
    app.play(AnySession::Adventure(Session::unstored(data.clone(), game).into()));
    for frame in 0..INFERNO_STEPS {
        let seconds = frame as f64 / 60.0;
        samples.time("hazard_frame_ms", || {
            app.frame(Vec::new(), SCREEN, seconds).map(|list| list.patches.clear())
        });
    }
    Ok(())
}

/// Times the building of each frame's draw list, on the same walk.
fn time_frames(samples: &mut Samples, app: &mut App, road: &[GridPos]) {
    let Some(start) = app.session().map(|session| session.view().pos) else { return };
    let mut seconds = 0.0;
    walk_along(road, start, |command| {
        app.session()?.apply(&command).ok()?;
        for _ in 0..FRAMES_PER_STEP {
            seconds += 1.0 / 60.0;
            samples
                .time("frame_ms", || app.frame(Vec::new(), SCREEN, seconds).map(|list| list.patches.clear()));
        }
        Some(app.session()?.view().pos)
    });
}

fn time_campaign_days(samples: &mut Samples, world: &World) {
    let mut campaign = Campaign::new(world.spec.seed, 0);
    for day in 1..=CAMPAIGN_DAYS {
        samples.time("campaign_day_ms", || campaign.advance_idly(world, day * DAY));
    }
}

/// Times whole days of the computer's citizens, for as long as most of them live.
fn time_holdout_days(samples: &mut Samples, data: &Arc<GameData>, seed: Seed) {
    let mut game = super::holdout_sim::begin(data.clone(), Kind::Distant, seed);
    while game.view(Seat::FOUNDER).alive > u32::from(data.holdout.rules.citizens) * 3 / 4 {
        let _ = samples.time("holdout_day_ms", || {
            game.apply(&holdout::Input::Turn(Seat::FOUNDER, holdout::Command::Sleep))
        });
    }
}

/// Records a hero who goes up and down the first road, healed often enough to live, and seeks all over the recording.
fn time_seeks(samples: &mut Samples, data: &Arc<GameData>, home: &Home) -> Result<(), Failure> {
    let world = World::generate(data.clone(), WorldSpec::of(Seed(1)))?;
    let beginning =
        super::beginning(home, data, world.spec, super::HeroArgs { wizard: true, ..Default::default() })?;
    let mut road = first_road(&world);
    let path = home.path().join("bench.omr");
    let (mut game, _) = Game::begin_in(world.into(), &beginning);
    let mut recorder = Recorder::new(path.clone(), &game);
    let mut apply = |game: &mut Game, command: Command| {
        game.apply(&command).ok().and_then(|_| recorder.record(&command, game).ok())
    };
    apply(&mut game, Command::Wizard(Wizard::Level(data.rules.hero.top_level)));
    while game.state().commands < RECORDED_COMMANDS {
        apply(&mut game, Command::Wait).ok_or(Failure::Other("the benchmark's hero has died".into()))?;
        walk_along(&road, game.view().pos, |command| {
            if game.view().health < game.view().sheet.max_health / 2 {
                apply(&mut game, Command::Wizard(Wizard::Heal));
            }
            apply(&mut game, command).map(|()| game.view().pos)
        });
        road.reverse();
    }
    recorder.flush(&game)?;
    let (recording, _) = storage::open_recording(&path)?;
    let (mut replay, mut session) = Replay::<Game>::open(recording, data.clone())?;
    // One short of a snapshot is the furthest from the one before.
    for part in 1..=SEEKS {
        samples.time("seek_ms", || replay.seek(&mut session, RECORDED_COMMANDS * part / SEEKS - 1))?;
    }
    Ok(())
}
