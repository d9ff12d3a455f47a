//! The attack, played out over the town after the rules have settled each wave.

mod doors;
mod fates;
mod orders;
mod shot;
mod wave;

use super::action::UiAction;
use super::scenes;
use super::viewport::Viewport;
use crate::base::Vec2;
use crate::data::{Ambience, Cue};
use crate::holdout::layout::GATE;
use crate::holdout::{Battle, Seat, SeatView};
use crate::ui::scene;
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};
use shot::{Playhead, Shot};

/// The share of the way to its target that the camera goes in a second, were it not to slow.
const CAMERA_SPEED: f32 = 5.0;

/// How far the night has been shown.
#[derive(Default)]
pub struct NightShow {
    /// The index of the wave on the screen. After the last it is the doors.
    act: usize,
    playhead: Playhead,
    centre: Option<Vec2>,
}

pub enum Outcome {
    Playing,
    Ordered(UiAction),
    Over,
}

impl NightShow {
    /// One that leaves out the waves that have been fought.
    pub fn resumed(battle: &Battle) -> NightShow {
        NightShow { act: battle.waves.len(), ..NightShow::default() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        view: &SeatView,
        may_order: bool,
    ) -> Outcome {
        let Some(battle) = &view.town.affairs.battle else { return Outcome::Over };
        ui.animating = true;
        ui.window.ambience = Some(Ambience::Moaning);
        self.playhead.before = self.playhead.seconds;
        self.playhead.seconds += ui.animation_step();
        if self.act < battle.waves.len() && self.playhead.seconds > wave::LENGTH {
            (self.act, self.playhead) = (self.act + 1, Playhead::default());
        }

        if let Some(fought) = battle.waves.get(self.act) {
            if self.playhead.passes(0.0) {
                ui.sound(Cue::Horde);
            }
            let play = wave::Play::new(view, battle, self.act, fought);
            let camera = self.draw(ui, viewport, view, play.shot(self.playhead.seconds), |_| false);
            play.annotate(ui, camera, self.playhead);
        } else if let Some(coming) = battle.coming {
            // The next wave starts from its beginning, however long this takes.
            self.playhead.seconds = 0.0;
            self.draw(
                ui,
                viewport,
                view,
                orders::shot(view, battle, coming, ui.idle_seconds() as f32),
                |_| false,
            );
            return orders::show(ui, view, battle, may_order).map_or(Outcome::Playing, Outcome::Ordered);
        } else {
            let tour = doors::Tour::new(view, battle);
            let seconds = self.playhead.seconds;
            let camera =
                self.draw(ui, viewport, view, tour.shot(seconds), |seat| tour.has_fallen(seat, seconds));
            tour.annotate(ui, camera, self.playhead);
            if seconds > tour.length() {
                return Outcome::Over;
            }
        }

        ui.aligned(
            Area::new(0.0, ui.screen.h - 28.0, ui.screen.w - 14.0, 20.0),
            Align::Right,
            "Any key skips",
            theme::NOTE,
        );
        if !matches!(ui.input, Some(Input::Press(_) | Input::ButtonDown(_))) {
            return Outcome::Playing;
        }
        ui.input = None;
        self.act = battle.waves.len();
        if battle.coming.is_some() { Outcome::Playing } else { Outcome::Over }
    }

    /// `has_fallen` says which of tonight's dead have had their houses wrecked yet.
    fn draw(
        &mut self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        view: &SeatView,
        shot: Shot,
        has_fallen: impl Fn(Seat) -> bool,
    ) -> Camera {
        let centre = self
            .centre
            .map_or(shot.centre, |it| it.lerp(shot.centre, (CAMERA_SPEED * ui.animation_step()).min(1.0)));
        self.centre = Some(centre);
        let area = ui.in_pixels(ui.screen);
        let least_scale = (area.w.max(area.h) / TILE / scene::WIDEST).ceil();
        let camera =
            Camera { area, centre, zoom: TILE * (area.h / shot.height / TILE).round().max(least_scale) };

        let battle = view.town.affairs.battle.as_ref();
        let day = battle.map_or(view.day, |it| it.day);
        let is_wrecked =
            |seat| view.neighbour(seat).death.is_some_and(|death| death.day < day) || has_fallen(seat);
        let rect = scene::reach(camera);
        let mut town = scenes::bare_town(view, viewport.seed, rect, is_wrecked);
        town.open_gates = if battle.is_some_and(|it| it.gate_was_open) { GATE.into() } else { Vec::new() };
        town.figures.extend(shot.figures);
        town.figures.retain(|figure| figure.opacity > 0.0 && rect.contains(figure.at.round()));
        town.daylight = 0.22;
        town.lantern = Some((centre, 9.0));
        viewport.scene.draw(ui, camera, &town);

        let mut band = ui.screen;
        let band = band.cut_top(74.0);
        ui.fill(band, theme::INK.faded(0.6));
        let headline = theme::TITLE.sized(28.0).coloured(shot.headline.colour);
        ui.outlined_text(Vec2::new(band.centre().x, 26.0), &shot.headline.text, headline);
        ui.outlined_text(Vec2::new(band.centre().x, 56.0), &shot.caption, theme::ROW);
        camera
    }
}
