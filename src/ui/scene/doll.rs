//! Puts the hero's figure together from their people, their class and what they wear.

use crate::adventure::Hero;
use crate::base::{Array2, Dir, GridPos};
use crate::data::{Category, GameData, Ref, Sprite, SpriteSet};
use crate::ui::toolkit::draw::{Patch, Texture};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

const CLEAR: [u8; 4] = [0; 4];

/// By its opacity alone: the unseen outline of a `plain` sprite has a colour.
fn is_clear(pixel: [u8; 4]) -> bool {
    pixel[3] == 0
}

/// Each part from the back, with the pixels by which it is raised. None if a mod has drawn the class its own figure.
fn parts<'a>(data: &'a GameData, hero: &Hero) -> Option<Vec<(&'a Ref<SpriteSet>, i8)>> {
    let doll = &data.doll;
    let plain = data.classes[&hero.class].sprite.name();
    let class = doll.classes.iter().find(|it| it.id == plain).filter(|_| !data.atlas.has_added(plain))?;
    let people = doll.peoples.iter().find(|it| it.id == hero.people.name()).or(doll.peoples.first())?;
    let worn = |category| doll.part_for(&data.items[&hero.pack.worn(data, category)?.1.kind]);
    let shoots_best =
        data.classes[&hero.class].missile_skill.at(1) > data.classes[&hero.class].melee_skill.at(1);
    let (weapon, launcher) = (worn(Category::Weapon), worn(Category::Launcher));
    let raised = people.stature;
    let layers = [
        (worn(Category::Cloak), raised),
        (Some(&class.legs), 0),
        (worn(Category::Boots), 0),
        (Some(&class.torso), raised),
        (worn(Category::Body), raised),
        (Some(&people.hands), raised),
        (Some(&people.head), raised),
        (worn(Category::Helm).or(Some(&class.hat)), raised),
        (worn(Category::Shield), raised),
        (if shoots_best { launcher.or(weapon) } else { weapon.or(launcher) }, raised),
    ];
    Some(layers.into_iter().filter_map(|(part, raised)| Some((part?, raised))).collect())
}

/// The hero's figure. It shows what [`dress`] last drew.
pub fn sprite(data: &GameData, hero: &Hero) -> Sprite {
    let family =
        if parts(data, hero).is_some() { &data.doll.canvas } else { &data.classes[&hero.class].sprite };
    data.sprites[family].first()
}

/// Draws the hero's figure into its place on the atlas.
pub fn dress(ui: &mut Ui, data: &GameData, hero: &Hero) {
    let Some(parts) = parts(data, hero) else { return };
    let canvas = data.sprites[&data.doll.canvas].first();
    let mut pixels = Array2::filled(GridPos::new(0, 0), canvas.w as i32, canvas.h as i32, CLEAR);
    for (part, raised) in parts {
        for (x, y, colour) in data.atlas.pixels_of(data.sprites[part].first()) {
            if let Some(pixel) = pixels.get_mut(GridPos::new(x as i32, y as i32 - i32::from(raised)))
                && !is_clear(colour)
            {
                *pixel = colour;
            }
        }
    }
    let outlined = pixels.map(|pos, &colour| {
        let is_filled = |dir| pixels.get(pos.step(dir)).is_some_and(|it| *it != CLEAR);
        let is_edge = colour == CLEAR && Dir::CARDINAL.into_iter().any(is_filled);
        if is_edge { theme::INK.rgba() } else { colour }
    });
    ui.list.patches.retain(|patch| patch.texture != Texture::Atlas);
    ui.list.patches.push(Patch {
        texture: Texture::Atlas,
        x: canvas.x as usize,
        y: canvas.y as usize,
        width: canvas.w as usize,
        pixels: outlined.values().to_vec(),
    });
}
