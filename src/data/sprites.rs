//! The atlas that `build.rs` packed, and the sprites that code rather than content asks for.

use super::table::{Fault, Ref, Table, entry};
use serde::Deserialize;
use std::collections::BTreeMap;

pub const ATLAS_PNG: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.png"));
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
pub struct Family {
    id: String,
    members: Vec<Sprite>,
}
entry!(Family, "sprite");

impl Family {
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

pub(super) fn families() -> Table<Family> {
    let mut sorted = ATLAS_INDEX.to_vec();
    sorted.sort();
    let mut families: BTreeMap<&str, Vec<Sprite>> = BTreeMap::new();
    for (name, rect) in sorted {
        let numbered = name.rsplit_once('_').filter(|(_, number)| number.parse::<u8>().is_ok());
        let [x, y, w, h] = rect.map(f32::from);
        families.entry(numbered.map_or(name, |(family, _)| family)).or_default().push(Sprite { x, y, w, h });
    }
    Table(families.into_iter().map(|(id, members)| Family { id: id.into(), members }).collect())
}

macro_rules! kit {
    ($($name:ident),* $(,)?) => {
        /// Parts that the scene is assembled from.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Kit {
            $(pub $name: Ref<Family>,)*
        }

        impl Kit {
            pub(super) fn link(&mut self, sprites: &Table<Family>) -> Result<(), Fault> {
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
