//! Glyph mode: the same scene, as a letter for each grid.

use super::{Glyph, SceneData};
use crate::base::{Array2, GridPos, Rect};
use crate::data::{Business, Category, GameData, Premises, Service, Species, TileKind};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Colour, Paint, Quad, Texture};
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::Tile;

pub const PLAYER: Glyph = ('@', Colour::WHITE);

/// A creature's glyph. The letter is its kin's, a capital for a unique, and the colour is its level's.
pub fn of_species(species: &Species, palette: theme::Palette) -> Glyph {
    let letter = char::from(b"pbvfjogyzceudh"[species.kin as usize]);
    (if species.unique { letter.to_ascii_uppercase() } else { letter }, theme::danger(species.level, palette))
}

pub fn of_category(category: Category) -> char {
    match category {
        Category::Book | Category::Scroll => '?',
        Category::Potion => '!',
        Category::Wand => '/',
        Category::Staff => '_',
        Category::Food => ';',
        Category::Ammunition | Category::Missile => '{',
        Category::Weapon => '|',
        Category::Launcher => '}',
        Category::Ring => '°',
        Category::Amulet => '"',
        Category::Gold => '$',
        Category::Chest | Category::Tool => '&',
        _ => '[',
    }
}

/// A door's glyph. Trades are numbered in the data's order.
fn of_premises(data: &GameData, premises: &Premises) -> Glyph {
    let number = data.premises.iter().position(|(_, it)| it.id == premises.id).unwrap_or(0);
    let letter = match premises.business {
        Business::Service(Service::Magetower { .. }) => '9',
        Business::Service(_) => '+',
        Business::Trade { .. } => char::from(b'1' + number.min(7) as u8),
    };
    (letter, premises.colour.into())
}

fn of_tile(data: &GameData, tile: Tile) -> Glyph {
    let own =
        tile.feature.and_then(|it| data.features[it].colour).unwrap_or(data.grounds[tile.ground].colour);
    let lighter = Colour::from(own).mixed(Colour::WHITE, 0.25);
    match tile.kind {
        TileKind::Open => ('·', lighter),
        TileKind::Tree => ('♣', lighter),
        TileKind::Lava => ('≈', theme::ORANGE),
        TileKind::Gate | TileKind::Door => ('∩', theme::PARCHMENT),
        TileKind::WayDown => ('>', Colour::WHITE),
        TileKind::WayUp => ('<', Colour::WHITE),
        kind => (kind.symbol(), lighter),
    }
}

pub fn draw(ui: &mut Ui, camera: Camera, scene: &SceneData) {
    let data = scene.data;
    let mut glyphs: Array2<GridPos, Option<Glyph>> =
        scene.tiles.map(|_, tile| tile.map(|tile| of_tile(data, tile)));
    let doors = scene.buildings.iter().filter_map(|(_, building, establishment)| {
        Some((building.door, of_premises(data, &data.premises[(*establishment)?.premises])))
    });
    let gates = scene.open_gates.iter().map(|&pos| (pos, ('\'', theme::PARCHMENT)));
    let hazards =
        scene.hazards.iter().map(|hazard| (hazard.pos, (hazard.kind.glyph, hazard.kind.colour.into())));
    for (pos, glyph) in doors
        .chain(gates)
        .chain(hazards)
        .chain(scene.figures.iter().map(|figure| (figure.at.round(), figure.glyph)))
    {
        if let Some(cell) = glyphs.get_mut(pos) {
            *cell = Some(glyph);
        }
    }
    ui.list.clip = Some(camera.area);
    let shown = camera.rect();
    let style = theme::KEY.sized(camera.zoom * 0.78 / ui.scale);
    let quads = ui.list.batch(Texture::Glyphs, Paint::Plain);
    quads.push(Quad::new(camera.area, SOLID, Colour::hex(0x0b0a10)));
    for pos in shown.grids().filter(|&pos| scene.visible[pos]) {
        if let Some(tile) = scene.tiles[pos] {
            let colour = Colour::from(data.grounds[tile.ground].colour).faded(0.08 + 0.12 * scene.daylight);
            quads.push(Quad::new(camera.area_of(Rect::at(pos, 1, 1)), SOLID, colour));
        }
    }
    for (pos, (letter, colour)) in shown.grids().filter_map(|pos| Some((pos, glyphs[pos]?))) {
        ui.glyph(
            camera.to_screen(middle(pos)),
            letter,
            style.coloured(colour.faded(if scene.visible[pos] { 1.0 } else { 0.4 })),
        );
    }
    ui.list.clip = None;
}
