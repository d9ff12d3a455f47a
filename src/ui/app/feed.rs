//! What the overlay feed is told, and how often.

use super::screen::Screen;
use crate::base::{BLOCK, BlockPos, GridPos};
use crate::data::words::word;
use crate::holdout::{Neighbour, SeatView, text};
use crate::session::{HoldoutClient, RunningSession, Session};
use crate::storage::{Bulletin, Feed, Home, StorageError};
use crate::together::chat::Chat;
use crate::ui::adventure::floor_name;
use crate::ui::holdout::{self, HoldoutScreen};
use crate::ui::map::Chart;
use crate::ui::shell::mode::ModeScreen;
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use std::sync::Arc;

const SECONDS_APART: f64 = 0.5;
/// The adventure's map reaches so many blocks each way from the hero.
const REACH: i32 = 12;

/// A block and its pixels.
type Square = (BlockPos, Arc<[[u8; 4]]>);

/// Writes the overlay feed when the game has changed, at most twice a second.
#[derive(Default)]
pub struct FeedWriter {
    feed: Option<Feed>,
    /// The time when the game was last looked at.
    last_seconds: f64,
    /// The status and the citizens that were last posted.
    last: (Value, Value),
}

impl FeedWriter {
    pub fn update(&mut self, ui: &Ui, home: &Home, screen: &Screen, chat: &Chat) -> Result<(), StorageError> {
        if !ui.settings.feed || ui.seconds < self.last_seconds + SECONDS_APART {
            return Ok(());
        }
        self.last_seconds = ui.seconds;
        let bulletin = match screen {
            Screen::Adventure(shell) => Some(adventure(&shell.mode.session, &shell.mode.chart)),
            Screen::Holdout(shell) => revealed_holdout(&shell.mode),
            Screen::Shared(shared) => shared.playing().and_then(|shell| revealed_holdout(&shell.mode)),
            _ => None,
        };
        let Some(mut bulletin) = bulletin else { return Ok(()) };
        bulletin.citizens["queue"] = chat.queue().len().into();
        bulletin.citizens["poll"] = json!(chat.poll().map(|poll| {
            let options: Value =
                poll.tally().map(|(name, votes)| json!({ "name": name, "votes": votes })).collect();
            json!({ "question": poll.question, "options": options })
        }));
        if (&bulletin.status, &bulletin.citizens) == (&self.last.0, &self.last.1) {
            return Ok(());
        }
        self.last = (bulletin.status.clone(), bulletin.citizens.clone());
        self.feed.get_or_insert_with(|| Feed::open(home)).post(bulletin)
    }
}

/// Adds what both modes report to a status.
fn bulletin(
    session: &dyn RunningSession,
    mut status: Value,
    map: impl FnOnce() -> RgbaImage + Send + 'static,
) -> Bulletin {
    let timer = session.timer();
    status["last_event"] = session.log().back().map(|line| line.text.as_str()).into();
    status["timer"] = theme::timed(timer.seconds).into();
    status["splits"] =
        timer.splits.iter().map(|(name, at)| json!({ "name": name, "time": theme::timed(*at) })).collect();
    Bulletin { status, citizens: json!({ "citizens": [] }), map: Box::new(map) }
}

/// A square of blocks, a pixel a grid, with a mark where the player is.
fn picture(corner: BlockPos, side: i32, squares: Vec<Square>, player: Option<GridPos>) -> RgbaImage {
    let mut picture =
        RgbaImage::from_pixel((side * BLOCK) as u32, (side * BLOCK) as u32, Rgba(theme::MIST.rgba()));
    let mut blend = |pos: GridPos, colour: Colour, cover: u8| {
        if let Some(Rgba(pixel)) = picture
            .get_pixel_mut_checked((pos.x - corner.origin().x) as u32, (pos.y - corner.origin().y) as u32)
        {
            *pixel = Colour(*pixel).mixed(colour, f32::from(cover) / 255.0).rgba();
        }
    };
    for (block, pixels) in squares {
        for (pos, &[r, g, b, a]) in block.rect().grids().zip(pixels.iter()) {
            blend(pos, Colour([r, g, b, 255]), a);
        }
    }
    for (reach, colour) in [(4, theme::INK), (3, Colour::WHITE), (2, theme::BLOOD)] {
        for pos in player.into_iter().flat_map(|pos| pos.around(reach)) {
            blend(pos, colour, 255);
        }
    }
    picture
}

fn adventure(session: &Session, chart: &Chart) -> Bulletin {
    let view = session.view();
    let pos = view.surface_pos();
    let order = view.data.rules.order_word(view.danger_here());
    let place = floor_name(view)
        .or(view.place().map(|place| place.name.clone()))
        .unwrap_or(format!("{order} country"));
    let status = json!({
        "mode": "adventure", "name": view.hero.name, "class": view.hero.class.name(), "place": place,
        "level": view.sheet.level, "gold": view.hero.gold, "hp": view.health,
        "max_hp": view.sheet.max_health,
        "depth": view.floor().map_or(0, |floor| floor.depth), "day": view.clock.day(),
        "time": view.clock.to_string(),
        "ended": view.ending().is_some(),
        "jobs": view.jobs().iter().map(|job| format!("{}: {}", view.narrator().job_title(job), job.state())).collect::<Value>(),
    });
    let squares = pos.block().around(REACH).filter_map(|block| Some((block, chart.square(block)?))).collect();
    bulletin(session, status, move || {
        picture(pos.block().offset(-REACH, -REACH), 2 * REACH + 1, squares, Some(pos))
    })
}

/// The feed waits for the screen, or it would tell viewers how the attack ends.
fn revealed_holdout(screen: &HoldoutScreen<impl HoldoutClient>) -> Option<Bulletin> {
    Some(holdout(screen.running(), screen.revealed_view()?))
}

fn citizen(view: &SeatView, them: &Neighbour) -> Value {
    json!({
        "seat": them.seat, "name": view.name(them.seat), "alive": them.is_alive(), "inside": them.is_inside,
        "controller": them.controller.word(), "deed": them.deed.map(|deed| text::deed(view, deed)),
        "death": them.death.map(text::death),
    })
}

fn holdout(session: &dyn RunningSession, view: &SeatView) -> Bulletin {
    let is_public = !view.kind_rules().secretive;
    let bearing = text::bearing(view, view.zone());
    let place = if view.me.is_in_town() {
        view.town.name.clone()
    } else if is_public {
        format!("{}, {bearing}", view.town.name)
    } else {
        format!("Outside {}", view.town.name)
    };
    let mut status = json!({
        "mode": "holdout", "name": view.me.name, "kind": word(view.kind), "place": place,
        "level": format!("Day {}", view.day), "gold": null, "jobs": [], "day": view.day,
        "time": view.time.to_string(), "action_points": view.me.action_points, "well": view.town.well,
        "alive": view.alive, "ended": view.has_ended(),
    });
    let mut squares = Vec::new();
    if is_public {
        status["defence"] = view.defence.total().into();
        status["estimate"] = json!(view.estimate.map(|it| [it.least, it.most]));
        status["zone"] = json!({ "bearing": bearing, "control": view.control, "zombies": view.zombies() });
        for zone in view.bounds.zones() {
            let Colour(pixel) = holdout::zone_colour(view, zone);
            squares.push((zone, [pixel; (BLOCK * BLOCK) as usize].into()));
        }
    }
    let player = is_public.then_some(view.zone().centre());
    let side = view.bounds.side;
    let mut bulletin = bulletin(session, status, move || picture(BlockPos::new(0, 0), side, squares, player));
    let citizens: Value = view.roll.iter().map(|them| citizen(view, them)).collect();
    bulletin.citizens = json!({ "town": view.town.name, "day": view.day, "citizens": citizens });
    if !is_public {
        // Messages name zones and count zombies.
        bulletin.status["last_event"] =
            view.nights.last().map(|it| format!("{} lived through night {}.", it.alive, it.day)).into();
    }
    bulletin
}
