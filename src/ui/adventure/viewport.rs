//! The scene round the hero, and what is drawn and written over it.

use super::animation::Animation;
use super::markers::{footprints, grid_area, stamp};
use super::particles::Particles;
use super::{allies, cards, dungeon_rule, framing, inspect, set_pieces, weather, words};
use crate::adventure::{Creature, Event, HERO, Mood, OutdoorEvent, OutdoorView, View, Walk, WarView};
use crate::base::{Rect, Vec2};
use crate::data::words::capitalised;
use crate::data::{Ref, SpriteSet, Status};
use crate::ui::scene::{self, Figure, Scene, SceneData, doll, glyphs};
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::{Camera, FollowCamera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// How long the name of a place or a region is shown on entering it.
const BANNER_SECONDS: f32 = 3.2;
const BANNER_SECONDS_IN_A_FIGHT: f32 = 0.6;
/// Signs and signposts are written out within this many grids.
const READING_DISTANCE: i32 = 4;
/// The edges of the scene redden below this share of full health.
const VIGNETTE_BELOW: f32 = 0.4;

/// The animated picture of the hero's surroundings.
pub struct Viewport {
    scene: Scene,
    animation: Animation,
    particles: Particles,
    pub camera: FollowCamera,
    banner_seconds_left: f32,
}

impl Viewport {
    pub fn new(view: View) -> Viewport {
        Viewport {
            scene: Scene::default(),
            animation: Animation::default(),
            particles: Particles::default(),
            camera: FollowCamera::at(middle(view.pos)),
            banner_seconds_left: BANNER_SECONDS,
        }
    }

    /// For a viewer who has jumped, and has not arrived anywhere.
    pub fn without_banner(self) -> Viewport {
        Viewport { banner_seconds_left: 0.0, ..self }
    }

    /// Starts the animations for `events`, and advances those that are running.
    pub fn update(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        self.animation.update(ui, view, events);
        self.particles.update(ui, view, events);
        self.camera.is_close = view.floor().is_some();
        let goal = self.camera.frame(ui, Layout::of(ui).scene, self.hero_centre(), framing::subject(view));
        self.camera.follow(ui, goal, events.contains(&Event::Carried));
        doll::dress(ui, view.data, view.hero);
        let is_arrival =
            |event| matches!(event, &Event::Arrived | &Event::Outdoor(OutdoorEvent::EnteredRegion(_)));
        self.banner_seconds_left = if events.iter().any(is_arrival) {
            BANNER_SECONDS
        } else {
            (self.banner_seconds_left - ui.elapsed).max(0.0)
        };
        if view.threats().next().is_some() {
            self.banner_seconds_left = self.banner_seconds_left.min(BANNER_SECONDS_IN_A_FIGHT);
        }
        ui.animating |= self.banner_seconds_left > 0.0;
    }

    /// The middle of the hero's figure, in grids.
    pub fn hero_centre(&self) -> Vec2 {
        self.animation.position(HERO).unwrap_or_default() + Vec2::new(0.5, 0.5)
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Area, view: View, walk: Option<&Walk>) {
        let camera = self.camera.fitted_to(ui, area);
        let mut contents = SceneData::around_hero(view, scene::reach(camera));
        contents.figures.extend(things_on_the_ground(view));
        contents.figures.extend(set_pieces::figures(view, ui.settings.palette));
        contents.figures.extend(self.animation.figures());
        contents.figures.retain(|figure| contents.rect.contains(figure.at.round()));
        contents.lantern = Some((self.hero_centre(), view.sheet.light as f32));
        self.scene.draw(ui, camera, &contents);

        ui.list.clip = Some(camera.area);
        weather::draw(ui, camera, view, self.hero_centre());
        footprints(ui, camera, view, walk.into_iter().flat_map(Walk::ahead), theme::GOLD);
        for pos in view.menaced() {
            // The mark would hide the hero, who gets a frame instead.
            if pos == view.pos {
                let area = grid_area(ui, camera, pos);
                ui.outline(area, theme::BRIGHT);
                ui.outline(area.inset(-2.0, -2.0), theme::RED);
                ui.outline(area.inset(-1.0, -1.0), theme::RED);
            } else {
                stamp(ui, camera, view, &view.data.kit.danger, middle(pos), theme::RED.faded(0.85));
            }
        }
        if view.creatures().any(|it| WarView::of(view).is_in_assault(it.pos)) {
            let area = grid_area(ui, camera, view.pos);
            ui.outline(area, theme::GOLD);
            ui.outline(area.inset(-1.0, -1.0), theme::GOLD);
        }
        allies::mark_held_grids(ui, camera, view);
        dungeon_rule::draw_turns_left(ui, camera, view);
        self.particles.draw(ui, camera, view);
        for creature in view.creatures() {
            if let Some(corner) = self.animation.position(creature.id) {
                draw_creature_marks(ui, camera, view, creature, corner);
            }
        }
        draw_signs(ui, camera, view);
        set_pieces::draw_names(ui, camera, view);
        self.animation.draw_floating_text(ui, camera);
        draw_vignette(ui, area, view);
        self.draw_banner(ui, area, view);
        framing::keep_clear(ui, camera, view);
        framing::draw_markers(ui, area, camera, view);
        ui.list.clip = None;
    }

    fn draw_banner(&self, ui: &mut Ui, area: Area, view: View) {
        let left = self.banner_seconds_left;
        if left > 0.0 {
            let name = (words::floor_name(view).or(view.place().map(|place| place.name.clone())))
                .unwrap_or_else(|| capitalised(&OutdoorView::of(view).region()));
            let opacity = left.min((BANNER_SECONDS - left) * 3.0).min(1.0);
            // It is large already, and would outgrow the scene at the player's scale.
            let size = 38.0 * (ui.usual_scale() / ui.scale).min(1.0);
            let style = theme::TITLE.sized(size).coloured(theme::PARCHMENT.faded(opacity));
            // Below the hero, since an arrival often brings a hint and a passage of the tale to the top.
            ui.outlined_text(Vec2::new(area.centre().x, area.h * 0.63), &name, style);
        }
    }
}

/// Traps, loot, and the parcel of a job.
fn things_on_the_ground(view: View) -> Vec<Figure> {
    let sprite = |family: &Ref<SpriteSet>| view.data.sprites[family].first();
    let mut figures = Vec::new();
    for (pos, trap) in view.traps() {
        figures.push(Figure { is_flat: true, ..Figure::still(sprite(&trap.sprite), ('^', theme::RED), pos) });
    }
    for (pos, loot) in view.loot() {
        let glyph = (glyphs::of_category(loot.item.category(view.data)), cards::item_colour(&loot.item));
        figures.push(Figure::still(cards::item_icon(view, &loot.item), glyph, pos));
    }
    if let Some((pos, _)) = view.parcel() {
        figures.push(Figure::still(sprite(&view.data.kit.parcel), ('*', theme::GOLD), pos));
    }
    figures
}

/// A creature's mood, rank and health bar. `corner` is the top left of its figure, in grids.
fn draw_creature_marks(ui: &mut Ui, camera: Camera, view: View, creature: Creature, corner: Vec2) {
    let kit = &view.data.kit;
    let is_in_assault = WarView::of(view).is_in_assault(creature.pos);
    let mood_mark = match creature.mood {
        Mood::Asleep => Some(&kit.sleep),
        Mood::Fleeing(_) => Some(&kit.fear),
        _ if creature.statuses.has(Status::Afraid) => Some(&kit.fear),
        // In an assault, a mark on everyone would hide the battle.
        Mood::Hunting(_) if creature.ally().is_none() && !is_in_assault => Some(&kit.alert),
        _ => None,
    };
    if let Some(mark) = mood_mark {
        stamp(ui, camera, view, mark, corner + Vec2::new(0.9, -0.05), Colour::WHITE);
    }
    if creature.ally().is_some() {
        allies::draw_badge(ui, camera, view, corner);
    }
    if let Some(name) = creature.lent_name() {
        let at = camera.to_points(ui, corner + Vec2::new(0.5, -0.45));
        ui.outlined_text(at, name, theme::KEY.coloured(theme::PURPLE));
    }
    if creature.is_captain() {
        stamp(ui, camera, view, &kit.banner, corner + Vec2::new(0.0, 0.1), Colour::WHITE);
    }
    if !view.is_visible(creature.pos) {
        let sprite = &creature.species.sprite;
        stamp(
            ui,
            camera,
            view,
            sprite,
            middle(creature.pos),
            if creature.ally().is_some() { theme::GREEN } else { theme::PURPLE }.faded(0.8),
        );
    }
    let health_share = creature.health as f32 / creature.max_health as f32;
    // In a battle everyone has a bar, since its colour is all that tells the sides apart at a glance.
    if health_share < 1.0 || is_in_assault {
        let at = camera.to_points(ui, corner + Vec2::new(0.1, 1.0));
        let width = 0.8 * camera.zoom / ui.scale;
        ui.fill(Area::new(at.x - 1.0, at.y - 1.0, width + 2.0, 5.0), theme::INK);
        let colour = if creature.is_friend() || creature.ally().is_some() { theme::TEAL } else { theme::RED };
        ui.fill(Area::new(at.x, at.y, width * health_share, 3.0), colour);
    }
}

/// Reddens the edges of the scene as health runs low.
fn draw_vignette(ui: &mut Ui, area: Area, view: View) {
    let strength = 1.0 - view.health as f32 / (VIGNETTE_BELOW * view.sheet.max_health as f32);
    if strength <= 0.0 {
        return;
    }
    for ring in (0..12_u8).map(f32::from) {
        let mut inside = area.inset(4.0 * ring, 4.0 * ring);
        let colour = theme::BLOOD.faded((0.25 + 0.35 * strength) * (1.0 - ring / 12.0));
        for side in [inside.cut_top(4.0), inside.cut_bottom(4.0), inside.cut_left(4.0), inside.cut_right(4.0)]
        {
            ui.fill(side, colour);
        }
    }
}

/// Writes out the shop signs and signposts near the hero.
fn draw_signs(ui: &mut Ui, camera: Camera, view: View) {
    let near = Rect::at(view.pos, 1, 1).grown(READING_DISTANCE);
    let style = theme::HEADING.sized(13.0);
    for (_, building, establishment) in view.buildings_here(near) {
        if near.contains(building.door)
            && let Some(establishment) = establishment
        {
            let at = camera.to_points(ui, middle(building.door) - Vec2::new(0.0, 1.45));
            let tint = style.colour.mixed(view.data.premises[establishment.premises].colour.into(), 0.5);
            ui.outlined_text(at, &establishment.title(view.data), style.coloured(tint));
        }
    }
    for pos in near.grids() {
        // The text goes on the side away from the hero.
        let side = if view.pos.y < pos.y { -1.0 } else { 1.0 };
        let top = middle(pos) - Vec2::new(0.0, 0.25 + 1.05 * side);
        for (line, arm) in (0_u8..).zip(inspect::signpost(view, pos)) {
            let at = camera.to_points(ui, top) - Vec2::new(0.0, 17.0 * side * f32::from(line));
            ui.outlined_text(at, &arm, style);
        }
    }
}
