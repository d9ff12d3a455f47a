//! A holdout's scene on the screen, with its citizens walking to where they are.

use super::fights::Fights;
use super::sprites::{face, sprite};
use super::talk::Gestures;
use super::{labels, routes, scenes};
use crate::base::{GridPos, Seed, Vec2};
use crate::data::Minutes;
use crate::holdout::{Place, Profession, Seat, SeatView};
use crate::ui::scene::{self, Figure, Scene, SceneData, glyphs};
use crate::ui::toolkit::camera::{Camera, FollowCamera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::collections::{BTreeMap, VecDeque};
use std::mem::{Discriminant, discriminant};

/// The light fails for this long before the attack.
const DUSK: Minutes = Minutes(170);
const STROLL: Gait = Gait { speed: 4.0, catch_up: 0.35 };
const STRIDE: Gait = Gait { speed: 7.0, catch_up: 11.0 };

/// How fast a figure moves.
struct Gait {
    /// Grids a second.
    speed: f32,
    /// What each grid that it is behind adds to that.
    catch_up: f32,
}

/// A citizen's figure, on its way to where the citizen really is.
struct Walker {
    at: Vec2,
    goal: GridPos,
    /// The grids on the way. With none it goes straight.
    route: VecDeque<GridPos>,
    faces_east: bool,
}

impl Walker {
    fn standing_at(pos: GridPos) -> Walker {
        Walker { at: pos.vec(), goal: pos, route: VecDeque::new(), faces_east: false }
    }

    fn has_arrived(&self) -> bool {
        self.at == self.goal.vec()
    }

    fn advance(&mut self, gait: &Gait, seconds: f32) {
        let mut distance = (gait.speed + gait.catch_up * (self.goal.vec() - self.at).length()) * seconds;
        while distance > 0.0 && !self.has_arrived() {
            let next = self.route.front().unwrap_or(&self.goal).vec();
            let gap = next - self.at;
            if gap.x != 0.0 {
                self.faces_east = gap.x > 0.0;
            }
            if distance >= gap.length() {
                self.route.pop_front();
                self.at = next;
            } else {
                self.at = self.at + gap.unit() * distance;
            }
            distance -= gap.length();
        }
    }
}

/// When this changes, figures and the camera jump instead of walking.
#[derive(PartialEq)]
struct Setting {
    day: u16,
    kind_of_place: Discriminant<Place>,
}

/// The camera, and all that is animated under it.
pub struct Viewport {
    pub scene: Scene,
    pub camera: FollowCamera,
    /// Places the scenery.
    pub seed: Seed,
    walkers: BTreeMap<Seat, Walker>,
    setting: Option<Setting>,
    pub fights: Fights,
}

impl Viewport {
    pub fn new(view: &SeatView, seed: Seed) -> Viewport {
        Viewport {
            scene: Scene::default(),
            camera: FollowCamera::at(middle(view.me.pos)),
            seed,
            walkers: BTreeMap::new(),
            setting: None,
            fights: Fights::default(),
        }
    }

    /// Moves the figures and the camera toward where the view has them.
    pub fn follow(&mut self, ui: &mut Ui, view: &SeatView) {
        let setting = Some(Setting { day: view.day, kind_of_place: discriminant(&view.me.place) });
        let jumps = self.setting != setting;
        self.setting = setting;
        self.walkers.retain(|&seat, _| !jumps && view.neighbour(seat).is_here());
        for citizen in &view.roll {
            let Some(pos) = citizen.pos else { continue };
            let strolls = view.me.is_in_town() && citizen.seat != view.seat;
            let walker = self.walkers.entry(citizen.seat).or_insert_with(|| Walker::standing_at(pos));
            if walker.goal != pos {
                let extra_cost = |_, to: GridPos| (to == pos || view.plan().is_open(to)).then_some(0);
                walker.goal = pos;
                walker.route =
                    if strolls { routes::find(walker.at.round(), pos, extra_cost) } else { VecDeque::new() };
            }
            walker.advance(if strolls { &STROLL } else { &STRIDE }, ui.animation_step());
            ui.animating |= !walker.has_arrived();
        }
        ui.animating |= self.fights.advance(ui.animation_step());
        self.camera.is_close = matches!(view.me.place, Place::Ruin(_));
        self.camera.follow(ui, self.player_centre(view), jumps);
    }

    fn player_centre(&self, view: &SeatView) -> Vec2 {
        self.walkers.get(&view.seat).map_or(view.me.pos.vec(), |walker| walker.at) + Vec2::new(0.5, 0.5)
    }

    /// `ahead` are the grids of the route that is being followed.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        area: Area,
        view: &SeatView,
        ahead: impl Iterator<Item = GridPos>,
        gestures: &Gestures,
    ) {
        let camera = self.camera.fitted_to(ui, area);
        let rect = scene::reach(camera);
        let mut shown = match view.me.place {
            Place::Town => scenes::town(view, self.seed, rect),
            Place::Desert(_) => scenes::desert(view, self.seed, rect, ui.idle_seconds()),
            Place::Ruin(_) => scenes::ruin(view, self.seed, rect),
        };
        self.add_citizens(&mut shown, view);
        shown.figures.extend(self.fights.zombies(view));
        shown.figures.retain(|figure| rect.contains(figure.at.round()));
        shown.daylight =
            if shown.gloom.is_some() { 0.0 } else { view.time_left().ratio(DUSK).clamp(0.15, 1.0) };
        shown.lantern = Some((self.player_centre(view), 4.0));
        self.scene.draw(ui, camera, &shown);
        self.draw_marks(ui, camera, view, ahead);
        let figures = self.walkers.iter().map(|(&seat, walker)| (seat, walker.at));
        labels::name_people(ui, camera, view, figures, gestures);
    }

    fn add_citizens(&self, shown: &mut SceneData, view: &SeatView) {
        for (&seat, walker) in self.walkers.iter().rev() {
            let glyph = if seat == view.seat { glyphs::PLAYER } else { ('p', theme::SKY) };
            shown.figures.push(Figure {
                at: walker.at + self.fights.lunge(seat),
                lift: Figure::walking_lift(walker.at),
                faces_east: walker.faces_east,
                breath: Some(seat.0.into()),
                ..Figure::still(face(view, seat), glyph, walker.goal)
            });
        }
        if view.me.profession == Some(Profession::Tamer) && !view.me.today.used_knack {
            let dog = Figure::still(sprite(view, &view.data.kit.dog), ('b', theme::BORDER), view.me.pos);
            shown.figures.push(Figure { at: self.player_centre(view) + Vec2::new(0.3, -0.3), ..dog });
        }
    }

    fn draw_marks(&self, ui: &mut Ui, camera: Camera, view: &SeatView, ahead: impl Iterator<Item = GridPos>) {
        ui.list.clip = Some(camera.area);
        let footprint = sprite(view, &view.data.kit.footprint);
        for pos in ahead {
            scene::stamp(ui, camera, footprint, middle(pos), theme::GOLD);
        }
        match view.me.place {
            Place::Town => {
                labels::name_spots(ui, camera, view);
                labels::name_walls(ui, camera, view);
            }
            Place::Desert(zone) => labels::mark_borders(ui, camera, view, zone),
            Place::Ruin(_) => {}
        }
        if view.me.is_alive() && !ui.settings.glyphs {
            let above_player = camera.to_screen(self.player_centre(view) - Vec2::new(0.0, 0.85));
            ui.outlined_text(ui.in_points(above_player), "▼", theme::KEY.sized(12.0));
        }
        ui.list.clip = None;
    }
}
