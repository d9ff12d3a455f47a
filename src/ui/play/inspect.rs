//! Plain words for whatever is on a grid, and the keyboard's way of pointing at one.

use super::{Wish, stage};
use crate::adventure::{Creature, Mood, View, capitalised};
use crate::base::{GridPos, Rect, Vec2};
use crate::data::{Temper, TileKind};
use crate::ui::camera::{Camera, middle};
use crate::ui::draw::{Area, Colour};
use crate::ui::input::Key;
use crate::ui::keymap::Action;
use crate::ui::theme;
use crate::ui::widgets::{Line, Ui};

pub fn anchor(ui: &Ui, camera: Camera, pos: GridPos) -> Area {
    let side = camera.zoom / ui.scale;
    Area::around(ui.in_points(camera.to_screen(middle(pos))), side, side)
}

/// The door of the shop or service that covers a grid.
pub fn door_of(view: View, pos: GridPos) -> Option<GridPos> {
    view.buildings(Rect::at(pos, 1, 1))
        .find(|(.., establishment)| establishment.is_some())
        .map(|(_, building, _)| building.door)
}

pub fn signpost(view: View, pos: GridPos) -> Vec<String> {
    let arms = view.signpost(pos).into_iter();
    arms.map(|(pointer, name)| format!("{} {name}, {} blocks", Key::Arrow(pointer.toward), pointer.blocks))
        .collect()
}

pub fn attitude(view: View, creature: &Creature) -> (&'static str, Colour) {
    match (&view.data.species[&creature.species].temper, creature.mood) {
        (Temper::Peaceful, _) => ("peaceful", theme::QUIET),
        (Temper::Shy, _) => ("shy", theme::QUIET),
        (_, Mood::Idle) => ("has not noticed you", theme::GOLD),
        (_, Mood::Hunting(_)) => ("hunting you", theme::RED),
    }
}

pub fn creature(view: View, creature: &Creature) -> Vec<Line> {
    let (species, class) = (&view.data.species[&creature.species], &view.data.classes[&view.hero.class]);
    let mut lines =
        vec![(capitalised(&species.name), theme::HEADING), (species.description.clone(), theme::NOTE)];
    if let Temper::Hostile { verb, damage, accuracy, .. } = &species.temper {
        let blows = (creature.health as f32 / (class.damage.mean() * class.accuracy / 100.0)).ceil();
        let wounds = blows * damage.mean() * accuracy / 100.0 * f32::from(species.speed) / 100.0;
        lines.push((format!("{} for {damage}.", capitalised(verb)), theme::BODY));
        lines.push(if wounds < view.hero.health as f32 {
            (format!("You would win in about {blows} blows."), theme::BODY.coloured(theme::GREEN))
        } else {
            ("You would probably lose.".into(), theme::BODY.coloured(theme::RED))
        });
    }
    lines
}

/// A card for a grid that holds more than ground.
pub fn describe(view: View, pos: GridPos) -> Option<Vec<Line>> {
    if let Some(found) = view.creature_at(pos) {
        return Some(creature(view, found));
    }
    if let Some((_, gold)) = view.loot().find(|(at, _)| *at == pos) {
        return Some(vec![(format!("{gold} gold"), theme::HEADING)]);
    }
    if let Some((place, _, Some(establishment))) = view.buildings(Rect::at(pos, 1, 1)).next() {
        let premises = &view.data.premises[establishment.premises];
        let about = match place
            .inhabitants
            .label()
            .filter(|_| !establishment.is_open(view.data, place.inhabitants))
        {
            Some(label) => {
                (format!("Boarded up while {} is {label}.", place.name), theme::BODY.coloured(theme::RED))
            }
            None => (premises.description.clone(), theme::NOTE),
        };
        return Some(vec![(establishment.title(view.data), theme::HEADING), about]);
    }
    if let Some(dungeon) = view.dungeon_below(pos) {
        let depths = format!("Depths {} to {}.", dungeon.depths.0, dungeon.depths.1);
        let lines =
            [(&dungeon.name, theme::HEADING), (&dungeon.description, theme::NOTE), (&depths, theme::BODY)];
        return Some(lines.map(|(text, style)| (text.clone(), style)).into());
    }
    let arms = signpost(view, pos);
    let heading = (!arms.is_empty()).then(|| ("Signpost".into(), theme::HEADING))?;
    Some([heading].into_iter().chain(arms.into_iter().map(|arm| (arm, theme::BODY))).collect())
}

pub fn ground(view: View, pos: GridPos) -> String {
    let Some(tile) = view.tile(pos) else { return "Not yet seen".into() };
    let effect = match tile.kind {
        TileKind::Tree => ": blocks sight",
        TileKind::Slow | TileKind::Shallows => ": slow going",
        TileKind::Deep => ": slow; breaks pursuit",
        TileKind::Lava => ": deadly",
        TileKind::Gate => ": a step opens it",
        kind if !kind.can_be_stood_on() => ": blocks the way",
        _ => "",
    };
    capitalised(tile.name(view.data)) + effect
}

/// What is worth a look, nearest first.
fn sights(view: View) -> Vec<GridPos> {
    let near = Rect::at(view.hero.pos, 1, 1).grown(16);
    let doors =
        view.buildings(near).filter(|(.., establishment)| establishment.is_some()).map(|(_, b, _)| b.door);
    let mut sights: Vec<_> =
        view.creatures().map(|it| it.pos).chain(view.loot().map(|(pos, _)| pos)).chain(doors).collect();
    sights.sort_by_key(|pos| pos.steps_to(view.hero.pos));
    sights
}

pub fn first_sight(view: View) -> GridPos {
    sights(view).first().copied().unwrap_or(view.hero.pos)
}

pub fn look(
    ui: &mut Ui,
    [field, keys]: [Area; 2],
    camera: Camera,
    view: View,
    cursor: &mut GridPos,
) -> Option<Wish> {
    let shown = camera.rect().grown(-1);
    if let Some(dir) = ui.take_key(Key::dir).filter(|&dir| shown.contains(cursor.step(dir))) {
        *cursor = cursor.step(dir);
    }
    if let Some(pointer) = ui.pointer.filter(|_| ui.hovers(field)) {
        *cursor = camera.to_world(pointer).floor();
    }
    if !camera.rect().contains(*cursor) {
        *cursor = view.hero.pos;
    }
    stage::stamp(ui, camera, view, &view.data.kit.cursor, cursor.vec() + Vec2::new(0.5, 0.5), theme::GOLD);
    let lines = describe(view, *cursor).unwrap_or_else(|| vec![(ground(view, *cursor), theme::BODY)]);
    ui.tooltip(anchor(ui, camera, *cursor), field, &lines);

    let mut keys = keys.inset(14.0, 0.0);
    if ui.hint(&mut keys, Key::Tab, "Next thing") {
        let sights: Vec<_> = sights(view).into_iter().filter(|&pos| shown.contains(pos)).collect();
        let after = sights.iter().position(|pos| pos == cursor).map_or(0, |index| index + 1);
        *cursor = sights.get(after).or(sights.first()).copied().unwrap_or(*cursor);
    }
    if ui.hint(&mut keys, Key::Enter, "Walk there") || ui.clicked(field) {
        return Some(Wish::WalkTo(door_of(view, *cursor).unwrap_or(*cursor)));
    }
    super::closes(ui, &mut keys).or(ui.pressed(Action::Look.key()).then_some(Wish::Close))
}
