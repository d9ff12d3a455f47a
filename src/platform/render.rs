//! Puts a draw list on the screen.

use super::WindowError;
use crate::data::Atlas;
use crate::ui::{DrawList, Paint, Patch, Quad, Texture};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use std::collections::BTreeMap;

/// As many as macroquad's default batch of 5,000 indices holds.
const QUADS_PER_MESH: usize = 800;
/// Keeps the edge of a quad from reading the next sprite on the atlas.
const TEXEL_INSET: f32 = 0.004;

/// The textures and shaders on the graphics card.
pub struct Renderer {
    textures: BTreeMap<Texture, Texture2D>,
    ground: Material,
    standing: Material,
    mesh: Mesh,
}

/// A lit material, from the `main` of its fragment shader.
fn scene_material(body: &str) -> Result<Material, WindowError> {
    let fragment = [include_str!("lighting.glsl"), body].concat();
    let over =
        |source| BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let params = MaterialParams {
        pipeline_params: PipelineParams {
            color_blend: Some(over(BlendFactor::Value(BlendValue::SourceAlpha))),
            alpha_blend: Some(over(BlendFactor::One)),
            ..Default::default()
        },
        uniforms: vec![
            UniformDesc::new("Frame", UniformType::Float3),
            UniformDesc::new("Sky", UniformType::Float4),
            UniformDesc::new("Lamp", UniformType::Float4),
            UniformDesc::new("Drift", UniformType::Float3),
        ],
        textures: vec!["Light".into(), "Haze".into(), "Noise".into()],
    };
    load_material(ShaderSource::Glsl { vertex: include_str!("scene.vert"), fragment: &fragment }, params)
        .map_err(|error| WindowError::Shader(error.to_string()))
}

/// What has been drawn so far in this frame.
pub fn screenshot() -> image::RgbaImage {
    let Image { width, height, mut bytes } = get_screen_data();
    for pixel in bytes.chunks_exact_mut(4) {
        pixel[3] = u8::MAX;
    }
    image::imageops::flip_vertical(
        &image::RgbaImage::from_raw(width.into(), height.into(), bytes).unwrap_or_default(),
    )
}

impl Renderer {
    pub fn new() -> Result<Self, WindowError> {
        Ok(Self {
            textures: BTreeMap::new(),
            ground: scene_material(include_str!("ground.frag"))?,
            standing: scene_material(include_str!("standing.frag"))?,
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
        })
    }

    /// Replaces the sprites.
    pub fn use_atlas(&mut self, atlas: &Atlas) {
        let picture = atlas.picture();
        let texture = Texture2D::from_rgba8(picture.width() as u16, picture.height() as u16, picture);
        texture.set_filter(FilterMode::Nearest);
        self.textures.insert(Texture::Atlas, texture);
    }

    /// The texture with this id, which starts blank.
    fn texture(&mut self, id: Texture) -> Texture2D {
        let side = id.side();
        let blank = || {
            let texture = Texture2D::from_rgba8(side as u16, side as u16, &vec![0; side * side * 4]);
            if matches!(id, Texture::MapPage { .. }) {
                // Crisp when it is enlarged, and with no shimmer when it is shrunk.
                // SAFETY: this is the window's thread, and nothing else holds the context.
                let context = unsafe { get_internal_gl() }.quad_context;
                context.texture_set_mag_filter(texture.raw_miniquad_id(), FilterMode::Nearest);
            }
            texture
        };
        self.textures.entry(id).or_insert_with(blank).clone()
    }

    /// Draws the list in a window of `size` pixels, and takes its patches.
    pub fn draw(&mut self, list: &mut DrawList, size: crate::base::Vec2) {
        self.update_sheets(list);
        self.set_lighting(list);
        self.draw_batches(list, Rect::new(0.0, 0.0, size.x, size.y));
    }

    fn update_sheets(&mut self, list: &mut DrawList) {
        if list.clears_map_pages {
            list.clears_map_pages = false;
            self.textures.retain(|id, _| !matches!(id, Texture::MapPage { .. }));
        }
        for Patch { texture: id, x, y, width, pixels } in list.patches.drain(..) {
            let image = Image {
                width: width as u16,
                height: (pixels.len() / width) as u16,
                bytes: pixels.into_flattened(),
            };
            self.texture(id).update_part(&image, x as i32, y as i32, image.width.into(), image.height.into());
        }
    }

    fn set_lighting(&mut self, list: &DrawList) {
        let light = self.texture(Texture::Light);
        let haze = self.texture(Texture::Haze);
        let noise = self.texture(Texture::Noise);
        let lighting = list.lighting;
        for material in [&self.ground, &self.standing] {
            material.set_texture("Light", light.clone());
            material.set_texture("Haze", haze.clone());
            material.set_uniform("Lamp", Vec4::from(lighting.lamp));
            material.set_texture("Noise", noise.clone());
            material.set_uniform("Frame", vec3(lighting.origin.x, lighting.origin.y, lighting.scale));
            material.set_uniform("Sky", Vec3::from(lighting.ambient).extend(lighting.darkness));
            material.set_uniform(
                "Drift",
                vec3(lighting.noise_origin.x, lighting.noise_origin.y, lighting.seconds),
            );
        }
    }

    fn draw_batches(&mut self, list: &DrawList, window: Rect) {
        clear_background(BLACK);
        let mut clipped_to = None;
        for (batch, quads) in list.batches() {
            let clip = batch.clip.map_or(window, |clip| Rect::new(clip.x, clip.y, clip.w, clip.h));
            if clipped_to != Some(clip) {
                clipped_to = Some(clip);
                // A camera that looks at just the clipped part, in physical pixels.
                set_camera(&Camera2D {
                    target: clip.center(),
                    zoom: vec2(2.0 / clip.w, 2.0 / clip.h),
                    viewport: Some((
                        clip.x as i32,
                        (window.h - clip.bottom()) as i32,
                        clip.w as i32,
                        clip.h as i32,
                    )),
                    ..Default::default()
                });
            }
            match batch.paint {
                Paint::Plain => gl_use_default_material(),
                Paint::Ground => gl_use_material(&self.ground),
                Paint::Standing => gl_use_material(&self.standing),
            }
            let texture = self.texture(batch.texture);
            let texel = texture.size().recip();
            self.mesh.texture = Some(texture);
            for quads in quads.chunks(QUADS_PER_MESH) {
                self.draw_quads(quads, texel);
            }
        }
    }

    fn draw_quads(&mut self, quads: &[Quad], texel: Vec2) {
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
        for (quad, first) in quads.iter().zip((0..).step_by(4)) {
            let source = quad.source;
            // A mirrored sprite has a negative width.
            let inset = TEXEL_INSET.copysign(source.w);
            let left = source.x + inset;
            let right = source.x + source.w - inset;
            let top = source.y + TEXEL_INSET;
            let bottom = source.y + source.h - TEXEL_INSET;
            let sources = [vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)];
            self.mesh.vertices.extend(quad.corners.iter().zip(sources).map(|(corner, source)| Vertex {
                position: vec3(corner.x, corner.y, 0.0),
                uv: source * texel,
                color: quad.colour.0,
                normal: quad.extra.into(),
            }));
            self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index: u16| first + index));
        }
        draw_mesh(&self.mesh);
    }
}
