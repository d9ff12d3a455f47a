//! A holdout's scene, with its citizens walking to where they are.

use super::pointing::{mark_borders, name_spots};
use super::vistas::{desert_vista, face, ruin_vista, sprite, town_vista};
use super::walk;
use crate::base::{Array2, GridPos, Vec2};
use crate::holdout::ground::{TOWN, is_open_in_town};
use crate::holdout::{Place, Profession, Seat, View};
use crate::ui::scene::{self, Figure, Scene, glyphs};
use crate::ui::toolkit::camera::{Camera, Lens, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::collections::{BTreeMap, VecDeque};

/// Grids a second, and more for each grid behind.
const STROLL: (f32, f32) = (4.0, 0.35);
const STRIDE: (f32, f32) = (7.0, 11.0);
/// The minutes before the attack for which the light fails.
const DUSK: f32 = 170.0;

/// Somebody on their way to where they really are.
struct Body {
    at: Vec2,
    goal: GridPos,
    route: VecDeque<GridPos>,
    faces_east: bool,
}

pub struct Stage {
    pub scene: Scene,
    pub lens: Lens,
    bodies: BTreeMap<Seat, Body>,
    /// Where the bodies are: the day, and which of the town, the desert and a ruin.
    setting: (u16, std::mem::Discriminant<Place>),
    /// Of the town.
    walkable: Array2<GridPos, bool>,
}

impl Stage {
    pub fn new(view: View) -> Stage {
        let walkable = Array2::filled(TOWN.origin(), TOWN.w, TOWN.h, ()).map(|pos, ()| is_open_in_town(pos));
        let setting = (0, std::mem::discriminant(&view.me.place));
        Stage {
            scene: Scene::default(),
            lens: Lens::at(middle(view.me.pos)),
            bodies: BTreeMap::new(),
            setting,
            walkable,
        }
    }

    pub fn follow(&mut self, ui: &mut Ui, view: View) {
        let setting = (view.day, std::mem::discriminant(&view.me.place));
        let leaps = std::mem::replace(&mut self.setting, setting) != setting;
        let mut before = std::mem::take(&mut self.bodies);
        for (seat, pos) in view.roll().filter_map(|it| Some((it.seat, it.pos?))) {
            let fresh = Body { at: pos.vec(), goal: pos, route: VecDeque::new(), faces_east: false };
            let mut body = before.remove(&seat).filter(|_| !leaps).unwrap_or(fresh);
            if std::mem::replace(&mut body.goal, pos) != pos {
                let is_clear =
                    |_, to: GridPos| (to == pos || self.walkable.get(to) == Some(&true)).then_some(0);
                let strolls = view.me.place == Place::Town && seat != view.seat;
                body.route =
                    if strolls { walk::route(body.at.round(), pos, is_clear) } else { VecDeque::new() };
            }
            let (pace, hurry) =
                if seat == view.seat || view.me.place != Place::Town { STRIDE } else { STROLL };
            let mut stride = (pace + hurry * (pos.vec() - body.at).length()) * ui.motion();
            while stride > 0.0 && body.at != pos.vec() {
                let gap = body.route.front().unwrap_or(&pos).vec() - body.at;
                body.faces_east = if gap.x == 0.0 { body.faces_east } else { gap.x > 0.0 };
                body.at = if stride >= gap.length() {
                    body.route.pop_front().unwrap_or(pos).vec()
                } else {
                    body.at + gap.unit() * stride
                };
                stride -= gap.length();
            }
            ui.animating |= body.at != pos.vec();
            self.bodies.insert(seat, body);
        }
        self.lens.is_close = matches!(view.me.place, Place::Ruin(_));
        self.lens.follow(ui, self.player_shown(view), leaps);
    }

    fn player_shown(&self, view: View) -> Vec2 {
        self.bodies.get(&view.seat).map_or(view.me.pos.vec(), |body| body.at) + Vec2::new(0.5, 0.5)
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        field: Area,
        view: View,
        ahead: impl Iterator<Item = GridPos>,
    ) -> Camera {
        let camera = self.lens.camera(ui, field);
        let mut vista = match view.me.place {
            Place::Town => town_vista(view, scene::reach(camera), u16::MAX),
            Place::Desert(_) => desert_vista(view, scene::reach(camera), ui.idle_seconds()),
            Place::Ruin(_) => ruin_vista(view, scene::reach(camera)),
        };
        for (&seat, body) in self.bodies.iter().rev() {
            let glyph = if seat == view.seat { glyphs::PLAYER } else { ('p', theme::SKY) };
            let between = (body.at.x - body.at.x.round()).abs().max((body.at.y - body.at.y.round()).abs());
            let still = Figure::still(face(view, view.neighbour(seat).face), glyph, body.goal);
            vista.figures.push(Figure {
                at: body.at,
                lift: (between * 4.0).round(),
                faces_east: body.faces_east,
                ..still
            });
        }
        let (player, has_dog) = (
            self.player_shown(view),
            view.me.profession == Some(Profession::Tamer) && !view.me.today.used_knack,
        );
        let dog = Figure::still(sprite(view, &view.data.kit.dog), ('b', theme::BORDER), view.me.pos);
        vista.figures.extend(has_dog.then_some(Figure { at: player + Vec2::new(0.3, -0.3), ..dog }));
        vista.figures.retain(|figure| vista.rect.contains(figure.at.round()));
        let light_left = f32::from(view.rules.day.1.saturating_sub(view.minute)) / DUSK;
        (vista.daylight, vista.lantern) =
            (if vista.gloom.is_some() { 0.0 } else { light_left.clamp(0.15, 1.0) }, Some((player, 4.0)));
        self.scene.draw(ui, camera, &vista);

        ui.list.clip = Some(camera.area);
        let footprint = sprite(view, &view.data.kit.footprint);
        ahead.for_each(|pos| scene::stamp(ui, camera, footprint, middle(pos), theme::GOLD));
        match view.me.place {
            Place::Town => name_spots(ui, camera, view),
            Place::Desert(zone) => mark_borders(ui, camera, view, zone),
            Place::Ruin(_) => {}
        }
        if view.me.death.is_none() && !ui.settings.glyphs {
            ui.edged(
                ui.in_points(camera.to_screen(player - Vec2::new(0.0, 0.85))),
                "▼",
                theme::KEY.sized(12.0),
            );
        }
        ui.list.clip = None;
        camera
    }
}
