//! The scene round the hero, what is written over it, and what the mouse does in it.

use super::intent::Intent;
use super::motion::Motion;
use super::particles::Particles;
use super::pilot::Pilot;
use super::{UiAction, cards, inspect};
use crate::adventure::{Actor, Command, Event, Mood, Target, View, Walk, Wanted};
use crate::base::{Dir, GridPos, Rect, Vec2};
use crate::data::{Family, Ref, Status, TileKind};
use crate::ui::scene::{self, Figure, Scene, SceneData};
use crate::ui::toolkit::camera::{Camera, Lens, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Button;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

const BANNER_SECONDS: f32 = 3.2;
/// Signs and signposts are read out within this many grids.
const READING_DISTANCE: i32 = 4;

pub struct Stage {
    scene: Scene,
    motion: Motion,
    flourishes: Particles,
    pub lens: Lens,
    /// The seconds left of showing the name of the place just entered.
    banner: f32,
    /// The walk to the grid under the pointer, and the revision that it was planned at.
    preview: Option<(GridPos, u64, Vec<GridPos>)>,
}

impl Stage {
    pub fn new(view: View) -> Stage {
        let (scene, motion, flourishes) = Default::default();
        Stage {
            scene,
            motion,
            flourishes,
            lens: Lens::at(middle(view.hero.pos)),
            banner: BANNER_SECONDS,
            preview: None,
        }
    }

    pub fn follow(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        self.motion.follow(ui, view, events);
        self.lens.is_close = view.floor().is_some();
        self.flourishes.follow(ui, view, events);
        self.lens.follow(ui, self.hero_shown(), events.contains(&Event::Carried));
        self.banner = if events.contains(&Event::Arrived) {
            BANNER_SECONDS
        } else {
            (self.banner - ui.elapsed).max(0.0)
        };
        ui.animating |= self.banner > 0.0;
    }

    /// The middle of the hero's figure, in grids.
    pub fn hero_shown(&self) -> Vec2 {
        self.motion.shown(Actor::Hero).unwrap_or_default() + Vec2::new(0.5, 0.5)
    }

    pub fn draw(&mut self, ui: &mut Ui, field: Area, view: View, walk: Option<&Walk>) -> Camera {
        let camera = self.lens.camera(ui, field);
        let mut vista = SceneData::around_hero(view, scene::reach(camera));
        let sprite = |family: &Ref<Family>| view.data.sprites[family].first();
        let traps = view.traps().map(|(pos, trap)| Figure {
            is_flat: true,
            ..Figure::still(sprite(&trap.sprite), ('^', theme::RED), pos)
        });
        let loot = view.loot().map(|(pos, lying)| {
            let glyph =
                (scene::glyphs::of_category(lying.item.category(view.data)), cards::item_colour(&lying.item));
            Figure::still(cards::item_icon(view, &lying.item), glyph, pos)
        });
        let parcel = view
            .parcel()
            .map(|(pos, _)| Figure::still(sprite(&view.data.kit.parcel), ('*', theme::GOLD), pos));
        vista.figures.extend(traps.chain(loot).chain(parcel).chain(self.motion.figures()));
        vista.figures.retain(|figure| vista.rect.contains(figure.at.round()));
        vista.lantern = Some((self.hero_shown(), view.sheet.light as f32));
        self.scene.draw(ui, camera, &vista);

        ui.list.clip = Some(camera.area);
        footprints(ui, camera, view, walk.into_iter().flat_map(Walk::ahead), theme::GOLD);
        for pos in view.menaced() {
            stamp(ui, camera, view, &view.data.kit.danger, middle(pos), theme::RED.faded(0.85));
        }
        self.flourishes.draw(ui, camera, view);
        self.mark_creatures(ui, camera, view);
        read_signs(ui, camera, view);
        self.motion.draw_numbers(ui, camera);
        vignette(ui, field, view);
        let floor =
            view.floor().map(|floor| format!("{}, depth {}", view.dungeon(floor.mouth).name, floor.depth));
        if let Some(name) =
            floor.or(view.place().map(|place| place.name.clone())).filter(|_| self.banner > 0.0)
        {
            let opacity = self.banner.min((BANNER_SECONDS - self.banner) * 3.0).min(1.0);
            ui.edged(
                Vec2::new(field.centre().x, field.h * 0.27),
                &name,
                theme::TITLE.sized(38.0).coloured(theme::PARCHMENT.faded(opacity)),
            );
        }
        ui.list.clip = None;
        camera
    }

    /// Wounds, and who has seen the hero.
    fn mark_creatures(&self, ui: &mut Ui, camera: Camera, view: View) {
        for creature in view.creatures() {
            let Some(corner) = self.motion.shown(Actor::Creature(creature.id)) else { continue };
            let kit = &view.data.kit;
            let mark = match creature.mood {
                Mood::Asleep => Some(&kit.sleep),
                mood if matches!(mood, Mood::Fleeing(_)) || creature.statuses.has(Status::Afraid) => {
                    Some(&kit.fear)
                }
                Mood::Hunting(_) => Some(&kit.alert),
                _ => None,
            };
            mark.into_iter().for_each(|mark| {
                stamp(ui, camera, view, mark, corner + Vec2::new(0.9, -0.05), Colour::WHITE)
            });
            if creature.is_captain {
                stamp(ui, camera, view, &kit.banner, corner + Vec2::new(0.0, 0.1), Colour::WHITE);
            }
            if !view.is_visible(creature.pos) {
                stamp(
                    ui,
                    camera,
                    view,
                    &view.data.species[&creature.species].sprite,
                    middle(creature.pos),
                    theme::PURPLE.faded(0.8),
                );
            }
            let share = creature.health as f32 / creature.max_health as f32;
            if share < 1.0 {
                let (at, width) = (
                    ui.in_points(camera.to_screen(corner + Vec2::new(0.1, 1.0))),
                    0.8 * camera.zoom / ui.scale,
                );
                ui.fill(Area::new(at.x - 1.0, at.y - 1.0, width + 2.0, 5.0), theme::INK);
                ui.fill(Area::new(at.x, at.y, width * share, 3.0), theme::RED);
            }
        }
    }

    /// Explains the grid under the pointer. A click does the obvious thing there, and a right click runs that way.
    pub fn point(
        &mut self,
        ui: &mut Ui,
        [field, note]: [Area; 2],
        camera: Camera,
        view: View,
        last: Option<Intent>,
        pilot: &Pilot,
    ) -> Option<UiAction> {
        let pointed = camera.to_world(ui.pointer.filter(|_| ui.hovers(field))?);
        let (here, pos) = (view.hero.pos, pointed.floor());
        let goal = inspect::door_of(view, pos).unwrap_or(pos);
        if pilot.walk().is_none() {
            if self
                .preview
                .as_ref()
                .is_none_or(|(grid, revision, _)| (*grid, *revision) != (goal, view.revision()))
            {
                let known_walk = view.tile(goal).and_then(|_| Walk::to(view, goal).ok());
                self.preview =
                    Some((goal, view.revision(), known_walk.iter().flat_map(Walk::ahead).collect()));
            }
            ui.list.clip = Some(camera.area);
            footprints(
                ui,
                camera,
                view,
                self.preview.iter().flat_map(|(.., steps)| steps).copied(),
                theme::PARCHMENT.faded(0.8),
            );
            stamp(ui, camera, view, &view.data.kit.cursor, middle(pos), theme::GOLD);
            ui.list.clip = None;
            match inspect::describe(view, pos) {
                Some(lines) => ui.tooltip(inspect::anchor(ui, camera, pos), field, &lines),
                None => _ = ui.aligned(note, Align::Right, &inspect::ground(view, pos), theme::NOTE),
            }
        }
        if ui.clicked_with(Button::Right, field) || (pilot.is_asking_direction() && ui.clicked(field)) {
            return Some(UiAction::Walk(Walk::run(view, Dir::nearest(pointed - middle(here)))));
        }
        ui.clicked(field).then(|| click(view, goal, last))
    }
}

fn click(view: View, pos: GridPos, last: Option<Intent>) -> UiAction {
    let (here, creature) = (view.hero.pos, view.creature_at(pos));
    let reaches = |intent: &Intent| match intent.wants(view) {
        Ok(Wanted::Grid(aim)) => view.swept(aim, pos).is_ok_and(|grids| grids.contains(&pos)),
        _ => false,
    };
    let shot = last
        .into_iter()
        .chain([Intent::Fire])
        .find(reaches)
        .filter(|_| creature.is_some_and(|it| !it.makes_way(view.data) && !it.is_wary(view.data)));
    let is_spell = matches!(shot, Some(Intent::Cast(_)));
    UiAction::Command(match (here.dir_to(pos), shot) {
        (None, _) if view.loot().any(|(at, _)| at == here) => Command::PickUp,
        (None, _) => match view.tile(here).map(|tile| tile.kind) {
            Some(TileKind::WayDown) => Command::Descend,
            Some(TileKind::WayUp) => Command::Ascend,
            _ => Command::Wait,
        },
        _ if creature.is_some_and(|it| it.can_talk(view.data)) => Command::Talk(pos),
        (Some(dir), _) if here.steps_to(pos) == 1 && !is_spell => Command::Step(dir),
        (_, Some(intent)) => return intent.at(view, Target::Grid(pos)),
        _ => return UiAction::WalkTo(pos),
    })
}

/// The edges of the scene redden as health runs low.
fn vignette(ui: &mut Ui, field: Area, view: View) {
    let peril = 1.0 - view.hero.health as f32 / (0.4 * view.sheet.max_health as f32);
    for ring in (0..12_u8).filter(|_| peril > 0.0) {
        let (mut area, colour) = (
            field.inset(4.0 * f32::from(ring), 4.0 * f32::from(ring)),
            theme::BLOOD.faded((0.25 + 0.35 * peril) * (1.0 - f32::from(ring) / 12.0)),
        );
        [area.cut_top(4.0), area.cut_bottom(4.0), area.cut_left(4.0), area.cut_right(4.0)]
            .into_iter()
            .for_each(|side| ui.fill(side, colour));
    }
}

pub fn stamp(ui: &mut Ui, camera: Camera, view: View, family: &Ref<Family>, at: Vec2, colour: Colour) {
    scene::stamp(ui, camera, view.data.sprites[family].first(), at, colour);
}

fn footprints(ui: &mut Ui, camera: Camera, view: View, steps: impl Iterator<Item = GridPos>, colour: Colour) {
    let shown = camera.rect();
    for pos in steps.filter(|&pos| shown.contains(pos)) {
        stamp(ui, camera, view, &view.data.kit.footprint, middle(pos), colour);
    }
}

fn read_signs(ui: &mut Ui, camera: Camera, view: View) {
    let near = Rect::at(view.hero.pos, 1, 1).grown(READING_DISTANCE);
    let style = theme::HEADING.sized(13.0);
    for (_, building, establishment) in view.buildings_here(near) {
        if let Some(establishment) = establishment.filter(|_| near.contains(building.door)) {
            let at = ui.in_points(camera.to_screen(middle(building.door) - Vec2::new(0.0, 1.45)));
            let tint = style.colour.mixed(view.data.premises[establishment.premises].colour.into(), 0.5);
            ui.edged(at, &establishment.title(view.data), style.coloured(tint));
        }
    }
    for pos in near.grids() {
        // It is read out on the side away from the hero.
        let side = if view.hero.pos.y < pos.y { -1.0 } else { 1.0 };
        let top = middle(pos) - Vec2::new(0.0, 0.25 + 1.05 * side);
        for (line, arm) in (0_u8..).zip(inspect::signpost(view, pos)) {
            let at = ui.in_points(camera.to_screen(top)) - Vec2::new(0.0, 17.0 * side * f32::from(line));
            ui.edged(at, &arm, style);
        }
    }
}
