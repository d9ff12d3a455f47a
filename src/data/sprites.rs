//! The atlas that `build.rs` packed, and the sprites that code rather than content asks for.

use super::DataError;
use super::table::{Fault, Ref, Table, entry};
use image::{RgbaImage, imageops};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// In pixels, each way.
pub const LARGEST_SPRITE: u32 = 128;
/// Every graphics driver takes a texture this tall.
const TALLEST_ATLAS: u32 = 4096;
const ATLAS_WIDTH: u32 = 1024;

const ATLAS_PNG: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.png"));
const ATLAS_INDEX: &[(&str, [u16; 4])] = include!(concat!(env!("OUT_DIR"), "/atlas_index.rs"));

/// A rectangle of the atlas, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Sprite {
    pub fn part(self, x: f32, y: f32, w: f32, h: f32) -> Sprite {
        Sprite { x: self.x + x, y: self.y + y, w, h }
    }
}

/// The sprites `oak_1`, `oak_2`… or the lone sprite `well`. Never empty.
pub struct SpriteSet {
    id: String,
    members: Vec<Sprite>,
}
entry!(SpriteSet, "sprite");

impl SpriteSet {
    pub fn first(&self) -> Sprite {
        self.members[0]
    }

    #[inline]
    pub fn member(&self, choice: u64) -> Sprite {
        self.members[(choice as u32 % self.members.len() as u32) as usize]
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }
}

/// A mod's tile, and where it is in the atlas.
struct AddedTile {
    name: String,
    x: u32,
    y: u32,
    image: RgbaImage,
}

/// The built-in sprites, with a mod's tiles on shelves beneath them.
pub struct Atlas {
    tiles: Vec<AddedTile>,
    height: u32,
    /// Made when it is first wanted, which a command with no window never does.
    picture: OnceLock<RgbaImage>,
}

impl Atlas {
    pub(super) fn with(added: BTreeMap<String, RgbaImage>) -> Result<Atlas, DataError> {
        let mut height = ATLAS_INDEX.iter().map(|(_, [_, y, _, h])| u32::from(y + h)).max().unwrap_or(0);
        let mut tiles = Vec::new();
        // So far along that the first tile starts a shelf.
        let mut x = ATLAS_WIDTH;
        let mut y = 0;
        for (name, tile) in added {
            if x + tile.width() > ATLAS_WIDTH {
                x = 0;
                y = height + 1;
            }
            height = height.max(y + tile.height());
            if height > TALLEST_ATLAS {
                return Err(DataError {
                    file: name + ".png",
                    line: 1,
                    cause: "there is no room for more tiles".into(),
                });
            }
            let left = x;
            x += tile.width() + 1;
            tiles.push(AddedTile { name, x: left, y, image: tile });
        }
        Ok(Atlas { tiles, height, picture: OnceLock::new() })
    }

    pub fn picture(&self) -> &RgbaImage {
        self.picture.get_or_init(|| self.unpack())
    }

    /// Each pixel of a sprite, with its column and row.
    pub fn pixels_of(&self, sprite: Sprite) -> impl Iterator<Item = (u32, u32, [u8; 4])> {
        let [left, top, width, height] = [sprite.x, sprite.y, sprite.w, sprite.h].map(|it| it as u32);
        let picture = self.picture();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y, picture.get_pixel(left + x, top + y).0)))
    }

    /// Whether a mod has a tile in this family.
    pub fn has_added(&self, family: &str) -> bool {
        self.tiles.iter().any(|tile| Atlas::family_of(&tile.name) == family)
    }

    fn unpack(&self) -> RgbaImage {
        let built_in = image::load_from_memory(ATLAS_PNG).expect("the build made it").into_rgba8();
        let mut pixels = built_in.into_raw();
        pixels.resize((ATLAS_WIDTH * self.height.next_power_of_two() * 4) as usize, 0);
        let mut picture =
            RgbaImage::from_raw(ATLAS_WIDTH, self.height.next_power_of_two(), pixels).unwrap_or_default();
        for AddedTile { x, y, image, .. } in &self.tiles {
            imageops::replace(&mut picture, image, (*x).into(), (*y).into());
        }
        picture
    }

    pub(super) fn families(&self) -> Table<SpriteSet> {
        let built_in = ATLAS_INDEX.iter().map(|(name, rect)| (*name, rect.map(f32::from)));
        let added = self.tiles.iter().map(|it| {
            (it.name.as_str(), [it.x, it.y, it.image.width(), it.image.height()].map(|it| it as f32))
        });
        let mut families: BTreeMap<&str, Vec<Sprite>> = BTreeMap::new();
        for (name, [x, y, w, h]) in built_in.chain(added).collect::<BTreeMap<_, _>>() {
            families.entry(Atlas::family_of(name)).or_default().push(Sprite { x, y, w, h });
        }
        families
            .into_iter()
            .map(|(id, members)| SpriteSet { id: id.into(), members })
            .collect::<Vec<_>>()
            .into()
    }

    /// A sprite's name less any number: `oak` for `oak_2`.
    pub(super) fn family_of(sprite: &str) -> &str {
        match sprite.rsplit_once('_') {
            Some((family, number)) if number.parse::<u8>().is_ok() => family,
            _ => sprite,
        }
    }

    pub(super) fn has_built_in(sprite: &str) -> bool {
        ATLAS_INDEX.iter().any(|(name, _)| *name == sprite)
    }
}

macro_rules! kit {
    ($($name:ident),* $(,)?) => {
        /// Parts that the scene is assembled from.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct SpriteKit {
            $(pub $name: Ref<SpriteSet>,)*
        }

        impl SpriteKit {
            pub(super) fn link(&mut self, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
                sprites.link([$(&mut self.$name),*])
            }
        }
    };
}

kit!(
    solid,
    shadow,
    cursor,
    footprint,
    alert,
    bolt,
    blast,
    sparkle,
    danger,
    sleep,
    fear,
    parcel,
    letter,
    job,
    bed,
    heart,
    cure,
    moon,
    well,
    bank,
    forum,
    roll,
    works,
    town,
    scaffold,
    pegs,
    cracks,
    wreck,
    citizen,
    zombie,
    corpse,
    cache,
    mound,
    great_ruin,
    action,
    shield,
    search,
    camp,
    dog,
    altar,
    law,
    banner,
    bunting,
    smoke,
    roof_hole,
    shop_door,
    dwelling_door,
    boarded_door,
    window,
    lit_window,
    broken_window,
    awning,
    rail_across,
    rail_along,
);
