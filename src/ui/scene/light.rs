//! The light texture: for each grid, its lamplight, whether it is in sight, and whether it is known.

use super::SceneData;
use crate::base::{Array2, GridPos, Seed, Vec2, hash_at, lerp, map4, noise};
use crate::data::Rgb;
use crate::ui::toolkit::camera::{Camera, TILE, middle};
use crate::ui::toolkit::draw::{Colour, Lighting, Patch, Texture};
use crate::ui::toolkit::widgets::Ui;

const NIGHT: [f32; 3] = [0.27, 0.32, 0.56];
const TWILIGHT: [f32; 3] = [0.86, 0.66, 0.64];
/// Lamplight takes some of the colour out, or grass under it would be lurid.
const LAMP: [f32; 4] = [1.22, 1.0, 0.7, 0.64];
/// The share of a dungeon's own hue in its lamplight, which is otherwise white.
const GLOOM_IN_LAMP: f32 = 0.3;
/// Added to a dungeon's gloom, so that remembered ground can still be read.
const UNDERGROUND: f32 = 0.36;
/// Sight and knowledge fade in over about this many seconds.
const FADE_SECONDS: f32 = 0.14;
/// The noise is read at up to eight times its size, and so repeats after this many grids.
const NOISE_PERIOD: i32 = Texture::Noise.side() as i32 * 8 / TILE as i32;

/// Writes the light texture for each frame.
#[derive(Default)]
pub struct LightMap {
    /// How far each grid has faded into sight and into knowledge.
    faded: Option<Array2<GridPos, [f32; 2]>>,
}

impl LightMap {
    pub fn update(&mut self, ui: &mut Ui, camera: Camera, scene: &SceneData) {
        if self.faded.is_none() {
            ui.list.patches.push(noise_patch());
        }
        let step = ui.animation_step() / FADE_SECONDS;
        let faded = scene.tiles.map(|pos, tile| {
            let goal = [f32::from(scene.visible[pos]), f32::from(tile.is_some())];
            let before = self.faded.as_ref().and_then(|faded| faded.get(pos)).unwrap_or(&goal);
            ui.animating |= *before != goal;
            let stepped = |i: usize| before[i] + (goal[i] - before[i]).clamp(-step, step);
            [stepped(0), stepped(1)]
        });
        let lamps = lamplight(scene, ui.idle_seconds());
        let width = scene.rect.w as usize;
        let values = faded.values();
        let pixel = |(i, &[seen, known]): (usize, &[f32; 2])| {
            let around = map4([i.wrapping_sub(width), i.wrapping_sub(1), i + 1, i + width], |i| {
                values.get(i).unwrap_or(&[0.0; 2])
            });
            let nearby = |part: usize| around.iter().map(|near| near[part]).sum::<f32>() / 4.0;
            let (seen_nearby, known_nearby) = (nearby(0), nearby(1));
            // What is in sight is never dimmed much by what is not.
            let seen = lerp(seen_nearby * 0.6, 0.8 + seen_nearby * 0.2, seen);
            // A dungeon's walls always border the unknown, and must not fade into it.
            let clear = if scene.gloom.is_some() { 1.0 } else { 0.55 + 0.45 * known_nearby };
            map4([lamps.values()[i], seen, known, known * clear], |part| (part * 255.0) as u8)
        };
        let pixels = values.iter().enumerate().map(pixel).collect();
        ui.list.patches.retain(|patch| !matches!(patch.texture, Texture::Light | Texture::Haze));
        let haze = match &scene.haze {
            Some(haze) => haze.values().iter().map(|&colour| Colour::from(colour).rgba()).collect(),
            None => vec![[0; 4]; values.len()],
        };
        ui.list.patches.push(Patch { texture: Texture::Haze, x: 0, y: 0, width, pixels: haze });
        ui.list.patches.push(Patch { texture: Texture::Light, x: 0, y: 0, width, pixels });
        self.faded = Some(faded);

        let origin = scene.rect.origin();
        let day = scene.daylight;
        let ambient = |i: usize| match (&scene.gloom, day) {
            (Some((gloom, _)), _) => UNDERGROUND + f32::from(Colour::from(*gloom).rgb()[i]) / 255.0,
            (_, ..0.5) => lerp(NIGHT[i], TWILIGHT[i], day * 2.0),
            _ => lerp(TWILIGHT[i], 1.0, day * 2.0 - 1.0),
        };
        ui.list.lighting = Lighting {
            origin: camera.to_screen(origin.vec()),
            scale: camera.zoom / TILE,
            noise_origin: GridPos::new(origin.x.rem_euclid(NOISE_PERIOD), origin.y.rem_euclid(NOISE_PERIOD))
                .vec()
                * TILE,
            ambient: [0, 1, 2].map(ambient),
            lamp: scene.gloom.as_ref().map_or(LAMP, |&(gloom, _)| lamp_underground(gloom)),
            darkness: 1.0 - day,
            seconds: (ui.idle_seconds() % 3600.0) as f32,
        };
    }
}

/// It keeps every colour, since a dungeon is known by that of its stone.
fn lamp_underground(Rgb(gloom): Rgb) -> [f32; 4] {
    let strongest = f32::from(gloom.into_iter().max().unwrap_or(0).max(1));
    let [r, g, b] = gloom.map(|part| 1.15 * lerp(1.0, f32::from(part) / strongest, GLOOM_IN_LAMP));
    [r, g, b, 1.0]
}

/// How strongly lamps, windows and the lantern light each grid, from 0 to 1.
fn lamplight(scene: &SceneData, seconds: f64) -> Array2<GridPos, f32> {
    let mut light = scene.tiles.map(|pos, _| {
        scene.gloom.as_ref().map_or(0.0, |(_, lit)| 0.6 * f32::from(lit[pos] && scene.visible[pos]))
    });
    if scene.daylight == 1.0 {
        return light;
    }
    let mut shine = |centre: Vec2, reach: f32, strength: f32| {
        for pos in centre.floor().around(reach as i32 + 1) {
            if let Some(light) = light.get_mut(pos) {
                let nearness = (1.0 - (middle(pos) - centre).length() / (reach + 1.0)).max(0.0);
                *light += (1.0 - *light) * (nearness * 1.5).min(1.0) * strength;
            }
        }
    };
    for (pos, tile) in scene.tiles.positions().zip(scene.tiles.values()) {
        if let Some(reach @ 1..) = tile.map(|tile| tile.light(scene.data)) {
            let flicker = (seconds * 5.0 + (hash_at(0, pos) % 64) as f64).sin() as f32;
            shine(middle(pos), reach as f32, 0.8 + 0.03 * flicker);
        }
    }
    for hazard in scene.hazards.iter().filter(|hazard| hazard.kind.glows && scene.visible[hazard.pos]) {
        shine(middle(hazard.pos), 1.5, 0.5);
    }
    for (_, building, _) in scene.buildings.iter().filter(|(place, ..)| !scene.inhabitants(place).is_fallen())
    {
        shine(middle(building.door) + Vec2::new(0.0, 0.5), 1.8, 0.45);
    }
    if let Some((centre, reach)) = scene.lantern {
        shine(centre, reach, 1.0);
    }
    light
}

/// The noise texture. Red frays the edges between grounds, green is the grain of single pixels, and blue is mist and cloud.
fn noise_patch() -> Patch {
    let side = Texture::Noise.side();
    let [ragged, broad] = [&[(13.0, 1.0), (4.5, 0.55)], &[(32.0, 1.0), (11.0, 0.4)]].map(|octaves| {
        let mut field = noise::field(Seed(1), side, &octaves.map(noise::Octave::from));
        noise::rank(&mut field, |_| true);
        field
    });
    let pixel = |i: usize| {
        [(ragged[i] * 255.0) as u8, hash_at(0, (i as i32, 0)) as u8, (broad[i] * 255.0) as u8, 255]
    };
    Patch { texture: Texture::Noise, x: 0, y: 0, width: side, pixels: (0..side * side).map(pixel).collect() }
}
