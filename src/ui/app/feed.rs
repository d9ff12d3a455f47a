//! What the overlay feed is told, and how often.

use super::Screen;
use crate::base::{BLOCK, BlockPos, GridPos};
use crate::data::words::word;
use crate::holdout::{SeatView, text};
use crate::session::{HoldoutSession, Session, SessionMode};
use crate::storage::{Bulletin, Feed, Home, StorageError};
use crate::ui::adventure::floor_name;
use crate::ui::holdout;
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

type Square = (BlockPos, Arc<[[u8; 4]]>);

#[derive(Default)]
pub struct Broadcast {
    feed: Option<Feed>,
    /// When the game was last looked at, and what was then said.
    last: (f64, Value),
}

impl Broadcast {
    pub(super) fn update(&mut self, ui: &Ui, home: &Home, screen: &Screen) -> Result<(), StorageError> {
        if !ui.settings.feed || ui.seconds < self.last.0 + SECONDS_APART {
            return Ok(());
        }
        self.last.0 = ui.seconds;
        let bulletin = match screen {
            Screen::Adventure(play) => adventure(ui, &play.mode.session, &play.mode.chart),
            Screen::Holdout(hold) => match hold.mode.revealed_view() {
                Some(view) => holdout(ui, hold.mode.session(), view),
                // The feed waits for the screen, or it would tell viewers how the attack ends.
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        if std::mem::replace(&mut self.last.1, bulletin.status.clone()) == bulletin.status {
            return Ok(());
        }
        self.feed.get_or_insert_with(|| Feed::open(home)).post(bulletin)
    }
}

fn bulletin(
    ui: &Ui,
    session: &Session<impl SessionMode>,
    mut status: Value,
    map: impl FnOnce() -> RgbaImage + Send + 'static,
) -> Bulletin {
    let timer = session.timer();
    status["last_event"] = session.log().back().map(|line| ui.scrubbed(&line.text)).into();
    status["timer"] = theme::timed(timer.seconds).into();
    status["splits"] =
        timer.splits.iter().map(|(name, at)| json!({ "name": name, "time": theme::timed(*at) })).collect();
    Bulletin { status, map: Box::new(map) }
}

/// A square of blocks, a pixel a grid, with a mark where the player is.
fn picture(corner: BlockPos, side: i32, squares: Vec<Square>, player: Option<GridPos>) -> RgbaImage {
    let mut picture =
        RgbaImage::from_pixel((side * BLOCK) as u32, (side * BLOCK) as u32, Rgba(theme::MIST.0));
    let mut dab = |pos: GridPos, colour: Colour, cover: u8| {
        if let Some(pixel) = picture
            .get_pixel_mut_checked((pos.x - corner.origin().x) as u32, (pos.y - corner.origin().y) as u32)
        {
            pixel.0 = Colour(pixel.0).mixed(colour, f32::from(cover) / 255.0).0;
        }
    };
    for (block, pixels) in squares {
        block
            .rect()
            .grids()
            .zip(pixels.iter())
            .for_each(|(pos, &[r, g, b, a])| dab(pos, Colour([r, g, b, 255]), a));
    }
    for (reach, colour) in [(4, theme::INK), (3, Colour::WHITE), (2, theme::BLOOD)] {
        player.into_iter().flat_map(|pos| pos.around(reach)).for_each(|pos| dab(pos, colour, 255));
    }
    picture
}

fn adventure(ui: &Ui, session: &Session, chart: &crate::ui::map::Chart) -> Bulletin {
    let (view, pos) = (session.view(), session.view().surface_pos());
    let place = floor_name(view)
        .or(view.place().map(|place| place.name.clone()))
        .unwrap_or(format!("{} country", view.order().0));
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
    bulletin(ui, session, status, move || {
        picture(pos.block().offset(-REACH, -REACH), 2 * REACH + 1, squares, Some(pos))
    })
}

fn holdout(ui: &Ui, session: &HoldoutSession, view: &SeatView) -> Bulletin {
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
    let mut bulletin =
        bulletin(ui, session, status, move || picture(BlockPos::new(0, 0), side, squares, player));
    if !is_public {
        // Messages name zones and count zombies.
        bulletin.status["last_event"] =
            view.nights.last().map(|it| format!("{} lived through night {}.", it.alive, it.day)).into();
    }
    bulletin
}
