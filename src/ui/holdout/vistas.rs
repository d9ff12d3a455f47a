//! What stands and lies in the town, a zone of the desert and a great ruin.

use crate::base::{Array2, BlockPos, Dir, GridPos, Rect, Vec2, scatter};
use crate::data::{Family, Ref, Sprite};
use crate::holdout::View;
use crate::holdout::ground::{GATE, Spot, ruin_room};
use crate::ui::scene::{Figure, SceneData};
use crate::ui::toolkit::theme;

const MOST_ZOMBIES_SHOWN: u16 = 30;
/// In a great ruin.
const SIGHT: f32 = 6.0;

pub fn sprite(view: View, family: &Ref<Family>) -> Sprite {
    view.data.sprites[family].first()
}

pub fn face(view: View, face: u8) -> Sprite {
    view.data.sprites[&view.data.kit.citizen].member(face.into())
}

pub fn pile_in(zone: BlockPos) -> GridPos {
    zone.centre().offset(3, 2)
}

pub fn caches<'a>(view: View<'a>) -> impl Iterator<Item = GridPos> + 'a {
    let rooms = view.rooms(view.zone()).iter().enumerate();
    rooms.filter(|(_, room)| room.cache.len() > 0).map(|(index, _)| ruin_room(index).0.centre())
}

fn fixture(sprite: Sprite, letter: char, pos: GridPos) -> Figure {
    Figure { shows_through: 0.0, ..Figure::still(sprite, (letter, theme::PARCHMENT), pos) }
}

pub fn zombie(view: View, number: u64, at: Vec2) -> Figure {
    let sprite = view.data.sprites[&view.data.kit.zombie].member(number);
    Figure {
        at,
        faces_east: number.is_multiple_of(2),
        ..Figure::still(sprite, ('z', theme::GREEN), at.round())
    }
}

/// With nobody about. The house of anyone who died before `standing_since` is a wreck.
pub fn town_vista<'a>(view: View<'a>, rect: Rect, standing_since: u16) -> SceneData<'a> {
    let (tile, kit) = (view.town_tiles(), &view.data.kit);
    let tiles = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| Some(tile(pos)));
    let mut vista = SceneData::by_day(view.data, rect, tiles, |_| true);
    let fixed = [
        (Spot::Well, &kit.well, '1'),
        (Spot::Bank, &kit.bank, '2'),
        (Spot::Works, &kit.works, '3'),
        (Spot::Forum, &kit.forum, '4'),
        (Spot::Roll, &kit.roll, '5'),
    ];
    vista
        .figures
        .extend(fixed.map(|(spot, family, letter)| fixture(sprite(view, family), letter, spot.pos())));
    for (index, (construction, site)) in view.sites().enumerate() {
        let pos = Spot::Site(index).pos();
        let parts = [
            (site.built, &construction.sprite, '■'),
            (site.damage >= 15, &kit.cracks, '▨'),
            (!site.built && site.labour > 0, &kit.scaffold, '□'),
        ];
        vista.figures.extend(
            parts
                .into_iter()
                .filter(|it| it.0)
                .map(|(_, family, letter)| fixture(sprite(view, family), letter, pos)),
        );
        vista.figures.extend(
            (view.is_open(site) && site.labour == 0)
                .then(|| Figure { is_flat: true, ..fixture(sprite(view, &kit.pegs), '▫', pos) }),
        );
    }
    for citizen in view.roll() {
        let is_wreck = citizen.death.is_some_and(|(day, _)| *day < standing_since);
        let (family, letter) = if is_wreck {
            (&kit.wreck, '%')
        } else {
            (&view.rules.houses[usize::from(citizen.house)].sprite, '⌂')
        };
        vista.figures.push(fixture(sprite(view, family), letter, Spot::House(citizen.seat).pos()));
    }
    vista.open_gates.extend(GATE.into_iter().filter(|_| view.town.gate_open));
    vista
}

pub fn desert_vista<'a>(view: View<'a>, rect: Rect, seconds: f64) -> SceneData<'a> {
    let (here, kit) = (view.zone(), &view.data.kit);
    let tiles = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| view.outer_tile(pos));
    let mut vista = SceneData::by_day(view.data, rect, tiles, |pos| pos.block() == here);
    for zone in rect.blocks().filter(|&zone| view.holds(zone)) {
        vista.figures.extend(
            view.landmark(zone).map(|it| fixture(super::map::landmark_sprite(view, &it), '■', zone.centre())),
        );
        let Some(note) = view.note(zone) else { continue };
        vista.figures.extend((note.lying > 0).then(|| fixture(sprite(view, &kit.cache), '&', pile_in(zone))));
        let closing_in = if zone == here && view.is_pinned() { 0.62 } else { 0.0 };
        vista.figures.extend((0..note.zombies.min(MOST_ZOMBIES_SHOWN)).map(|number| {
            let (luck, spot) =
                (scatter(number.into(), zone), View::somewhere_in(zone, 100 + i32::from(number)).vec());
            let sway = Vec2::new((seconds * 0.7 + luck as u8 as f64).sin() as f32 * 0.4, 0.0);
            let ring = view.me.pos.vec() + (spot - view.me.pos.vec() + Vec2::new(0.1, 0.2)).unit() * 1.2;
            Figure {
                opacity: if zone == here { 1.0 } else { 0.5 },
                ..zombie(view, luck, spot.lerp(ring, closing_in) + sway)
            }
        }));
    }
    vista
        .figures
        .extend(view.me.today.camps.then(|| fixture(sprite(view, &kit.camp), '⌂', view.me.pos.step(Dir::E))));
    vista
}

pub fn ruin_vista<'a>(view: View<'a>, rect: Rect) -> SceneData<'a> {
    let is_near = |pos: GridPos| pos.distance(view.me.pos) <= SIGHT;
    let tiles = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| view.outer_tile(pos));
    let mut vista = SceneData::by_day(view.data, rect, tiles, is_near);
    vista.gloom =
        Some((view.data.interior(view.rules.great_ruin_look.id()).gloom, vista.tiles.map(|_, _| false)));
    vista.figures.extend(
        caches(view)
            .filter(|&pos| is_near(pos))
            .map(|pos| fixture(sprite(view, &view.data.kit.cache), '&', pos)),
    );
    vista
}
