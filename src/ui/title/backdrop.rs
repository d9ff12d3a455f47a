//! The village at dusk that menus stand in front of.

use crate::base::{Seed, Vec2};
use crate::data::{Ambience, GameData};
use crate::ui::scene::{self, Scene, SceneData};
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::{World, WorldSpec};
use std::sync::Arc;

const SEED: Seed = Seed(7);
const DAYLIGHT: f32 = 0.3;

pub struct Backdrop {
    /// None if the data makes no world from its seed.
    world: Option<World>,
    scene: Scene,
}

impl Backdrop {
    pub fn new(data: Arc<GameData>) -> Backdrop {
        Backdrop { world: World::generate(data, WorldSpec::of(SEED)).ok(), scene: Scene::default() }
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        ui.window.ambience = Some(Ambience::Night);
        let Some(world) = &self.world else {
            ui.fill(ui.screen, theme::MIST);
            return;
        };
        let area = ui.in_pixels(ui.screen);
        let zoom = TILE * (2.0 * ui.scale).round().max((area.w.max(area.h) / TILE / scene::WIDEST).ceil());
        let camera = Camera { area, centre: world.home().rect.centre().vec() + Vec2::new(16.0, 1.0), zoom };
        self.scene.draw(ui, camera, &SceneData::of_world(world, scene::reach(camera), DAYLIGHT));
    }
}
