//! The ground is drawn in squares whose corners are the middles of four grids. The lowest ground there fills
//! the square, and each higher one is laid over the corners that it holds.

use super::SceneData;
use crate::base::{GridPos, Vec2, hash_at, map4};
use crate::data::{Edge, Ground, Id};
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::{Area, Colour, Quad};
use crate::world::Tile;

const RIPPLES_A_SECOND: f64 = 1.6;

pub fn draw(quads: &mut Vec<Quad>, camera: Camera, scene: &SceneData, seconds: f64) {
    let data = scene.data;
    let rect = camera.rect();
    let first = rect.origin().offset(-1, -1);
    let origin = camera.to_screen(first.vec() + Vec2::new(0.5, 0.5));
    let blank = scene.solid();
    let ripple = (seconds * RIPPLES_A_SECOND * 256.0) as u64;
    let ground_of = |tile: &Option<Tile>| tile.map(|tile| tile.ground);
    for row in 0..=rect.h {
        let [north, south] =
            [0, 1].map(|down| scene.tiles.run(first.offset(0, row + down), rect.w as usize + 2));
        for (column, (north, south)) in (0..).zip(north.windows(2).zip(south.windows(2))) {
            let corner = origin + GridPos::new(column, row).vec() * camera.zoom;
            let area = Area::new(corner.x, corner.y, camera.zoom, camera.zoom);
            let corners = map4([&north[0], &north[1], &south[0], &south[1]], ground_of);
            let Some(any) = corners.into_iter().flatten().next() else {
                quads.push(Quad { extra: [1.0; 4], ..Quad::new(area, blank, Colour([0; 4])) });
                continue;
            };
            // An unknown corner borrows a known one, so the ground runs on into the mist.
            let corners = map4(corners, |ground| ground.unwrap_or(any));
            let hash = hash_at(0, first.offset(column, row));
            let mut laid: Option<Id<Ground>> = None;
            while let Some(id) = corners
                .into_iter()
                .filter(|id| laid.is_none_or(|laid| id.index() > laid.index()))
                .min_by_key(|id| id.index())
            {
                let ground = &data.grounds[id];
                let (edge, member) = match ground.edge {
                    Edge::Frayed => (Colour([0; 4]), hash),
                    Edge::Rim(colour) => (Colour::from(colour).faded(0.5), hash),
                    Edge::Foam(colour) => (colour.into(), (ripple + (hash & 0xffff)) >> 8),
                };
                let extra = map4(corners, |corner| f32::from(corner.index() >= id.index()));
                quads.push(Quad {
                    extra,
                    ..Quad::new(area, data.sprites[&ground.sprite].member(member), edge)
                });
                laid = Some(id);
            }
        }
    }
}
