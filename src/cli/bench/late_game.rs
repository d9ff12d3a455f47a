//! What a command and an autosave cost once a hero has been everywhere.

use super::samples::Samples;
use super::{SCREEN, offline_app};
use crate::adventure::{Command, Wizard};
use crate::base::{BLOCK, GridPos, Seed};
use crate::cli::{Failure, HeroArgs, beginning, script};
use crate::data::{GameData, WORLD_WIDTHS};
use crate::session::{AnySession, Session};
use crate::storage::Home;
use crate::ui::App;
use crate::world::WorldSpec;
use std::sync::Arc;

const CROSSINGS: i32 = 15;
const REPLIES: usize = 300;
const AUTOSAVES: usize = 10;

fn wizard(session: &mut Session, command: Wizard) {
    // A goal in the sea is refused, and the crossing goes on beyond it.
    let _ = session.apply(&Command::Wizard(command));
    session.take_events();
}

/// A hero at home with no creatures about, so that only what they know can differ.
fn begin(data: &Arc<GameData>, home: &Home, blocks: i32) -> Result<Session, Failure> {
    let hero = HeroArgs { name: Some(format!("Across {blocks}")), wizard: true, ..Default::default() };
    let spec = WorldSpec { blocks, ..WorldSpec::of(Seed(1)) };
    let mut session = Session::begin(home, data.clone(), &beginning(home, data, spec, hero)?)?;
    wizard(&mut session, Wizard::Peace);
    wizard(&mut session, Wizard::Level(data.rules.hero.top_level));
    Ok(session)
}

/// Crosses the world a block at a time, sees every floor of every dungeon, and comes home.
fn go_everywhere(session: &mut Session) {
    let (start, bounds) = (session.view().pos, session.view().world().bounds());
    for row in 1..=CROSSINGS {
        for x in (0..bounds.w).step_by(BLOCK as usize) {
            wizard(session, Wizard::Goto(GridPos::new(x, bounds.h * row / (CROSSINGS + 1))));
        }
    }
    for (_, dungeon) in session.data().clone().dungeons.iter() {
        for depth in dungeon.depths.min..=dungeon.depths.max {
            wizard(session, Wizard::Delve(dungeon.id.clone(), depth));
            wizard(session, Wizard::Reveal);
        }
    }
    wizard(session, Wizard::Goto(start));
}

fn time_replies(samples: &mut Samples, name: &'static str, session: &mut Session) {
    for _ in 0..REPLIES {
        samples.time_this_thread(name, || {
            let _ = session.apply(&Command::Wait);
            script::adventure_reply(session, None).to_string()
        });
    }
}

pub fn time(samples: &mut Samples, data: &Arc<GameData>, home: &Home) -> Result<(), Failure> {
    let mut session = begin(data, home, *WORLD_WIDTHS.start())?;
    time_replies(samples, "reply_ms", &mut session);
    go_everywhere(&mut session);
    time_replies(samples, "late_reply_ms", &mut session);

    let mut session = begin(data, home, *WORLD_WIDTHS.end())?;
    go_everywhere(&mut session);
    let mut app = offline_app(home, data.clone());
    app.play(AnySession::Adventure(session.into()));
    let mut seconds = 0.0;
    let mut frame = |app: &mut App| {
        seconds += 1.0 / 60.0;
        app.frame(Vec::new(), SCREEN, seconds).map(|list| list.patches.clear())
    };
    frame(&mut app);
    for _ in 0..AUTOSAVES {
        app.session().map(|session| samples.time("late_save_ms", || session.save())).transpose()?;
        samples.time_this_thread("autosave_frame_ms", || {
            let session = app.session()?;
            session.apply(&Command::Wait).ok()?;
            session.autosave();
            frame(&mut app)
        });
        // So that the save above is never timed with this one's wait.
        app.session().map(Session::save).transpose()?;
    }
    Ok(())
}
