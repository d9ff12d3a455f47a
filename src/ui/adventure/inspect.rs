//! Plain words for whatever is on a grid, and the keyboard's way of pointing at one.

use super::{UiAction, cards, stage};
use crate::adventure::{View, capitalised};
use crate::base::{GridPos, Rect, Vec2};
use crate::data::TileKind;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

pub fn anchor(ui: &Ui, camera: Camera, pos: GridPos) -> Area {
    let side = camera.zoom / ui.scale;
    Area::around(ui.in_points(camera.to_screen(middle(pos))), side, side)
}

/// The door of the shop or service that covers a grid.
pub fn door_of(view: View, pos: GridPos) -> Option<GridPos> {
    view.buildings_here(Rect::at(pos, 1, 1))
        .find(|(.., establishment)| establishment.is_some())
        .map(|(_, building, _)| building.door)
}

pub fn signpost(view: View, pos: GridPos) -> Vec<String> {
    let arms = view.signpost(pos).into_iter();
    arms.map(|(pointer, name)| {
        format!(
            "{} {name}, {} block{}",
            Key::Arrow(pointer.toward),
            pointer.blocks,
            if pointer.blocks == 1 { "" } else { "s" }
        )
    })
    .collect()
}

/// A card for a grid that holds more than ground.
pub fn describe(view: View, pos: GridPos) -> Option<Vec<Line>> {
    if let Some(found) = view.creature_at(pos) {
        return Some(cards::creature(view, found));
    }
    let mut pile = view.loot().filter(|(at, _)| *at == pos).map(|(_, lying)| &lying.item);
    if let Some(first) = pile.next() {
        let owner = view
            .is_guarded(pos)
            .then(|| ("It belongs to the rilmani.".into(), theme::BODY.coloured(theme::RED)));
        let others = pile.map(|item| (format!("And {}.", view.names().of(item)), theme::NOTE));
        return Some(
            cards::item(view, view.names(), first)
                .into_tooltip()
                .into_iter()
                .chain(others)
                .chain(owner)
                .collect(),
        );
    }
    if let Some((_, trap)) = view.traps().find(|(at, _)| *at == pos) {
        let effects: Vec<String> = trap.effects.iter().map(|effect| effect.words(view.data, 100)).collect();
        return Some(vec![
            (capitalised(&trap.name), theme::HEADING),
            (capitalised(&effects.join("; ")) + ". It goes off once.", theme::BODY),
        ]);
    }
    if let Some((_, job)) = view.parcel().filter(|(at, _)| *at == pos) {
        return Some(vec![(job.title.clone(), theme::HEADING)]);
    }
    if let Some((place, _, Some(establishment))) = view.buildings_here(Rect::at(pos, 1, 1)).next() {
        let premises = &view.data.premises[establishment.premises];
        let about = match view
            .inhabitants(place)
            .label()
            .filter(|_| !establishment.is_open(view.data, view.inhabitants(place)))
        {
            Some(label) => {
                (format!("Boarded up while {} is {label}.", place.name), theme::BODY.coloured(theme::RED))
            }
            None => (premises.description.clone(), theme::NOTE),
        };
        return Some(vec![(establishment.title(view.data), theme::HEADING), about]);
    }
    if let Some(dungeon) =
        view.floor_below(pos).filter(|_| view.floor().is_none()).map(|floor| view.dungeon(floor.mouth))
    {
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
        TileKind::WayDown => ": leads down",
        TileKind::WayUp => ": leads up",
        TileKind::Lava => ": deadly",
        _ if view.is_locked(pos) => ": pick it, or break it in",
        TileKind::Door => ": step up to it",
        TileKind::Gate => ": a step opens it",
        kind if !kind.can_be_stood_on() => ": blocks the way",
        _ => "",
    };
    capitalised(tile.name(view.data)) + effect
}

/// What is worth a look, nearest first.
fn sights(view: View) -> Vec<GridPos> {
    let near = Rect::at(view.hero.pos, 1, 1).grown(16);
    let doors = view
        .buildings_here(near)
        .filter(|(.., establishment)| establishment.is_some())
        .map(|(_, b, _)| b.door);
    let mut sights: Vec<_> =
        view.creatures().map(|it| it.pos).chain(view.loot().map(|(pos, _)| pos)).chain(doors).collect();
    sights.sort_by_key(|pos| pos.steps_to(view.hero.pos));
    sights.dedup();
    sights
}

pub fn first_sight(view: View) -> GridPos {
    sights(view).first().copied().unwrap_or(view.hero.pos)
}

pub fn steer_cursor(ui: &mut Ui, field: Area, camera: Camera, view: View, cursor: &mut GridPos) {
    if let Some(dir) = ui.take_step().filter(|&dir| camera.rect().grown(-1).contains(cursor.step(dir))) {
        *cursor = cursor.step(dir);
    }
    if let Some(pointer) = ui.pointer.filter(|_| ui.hovers(field) && ui.input.is_some()) {
        *cursor = camera.to_world(pointer).floor();
    }
    if !camera.rect().contains(*cursor) {
        *cursor = view.hero.pos;
    }
}

/// The one after `cursor`, going round.
pub fn next_of(grids: &[GridPos], cursor: GridPos) -> GridPos {
    let after = grids.iter().position(|&pos| pos == cursor).map_or(0, |index| index + 1);
    grids.get(after).or(grids.first()).copied().unwrap_or(cursor)
}

pub fn look(
    ui: &mut Ui,
    [field, keys]: [Area; 2],
    camera: Camera,
    view: View,
    cursor: &mut GridPos,
) -> Option<UiAction> {
    steer_cursor(ui, field, camera, view, cursor);
    stage::stamp(ui, camera, view, &view.data.kit.cursor, cursor.vec() + Vec2::new(0.5, 0.5), theme::GOLD);
    let lines = describe(view, *cursor).unwrap_or_else(|| vec![(ground(view, *cursor), theme::BODY)]);
    ui.tooltip(anchor(ui, camera, *cursor), field, &lines);

    let mut keys = keys.inset(14.0, 0.0);
    if ui.hint(&mut keys, Key::Tab, "Next thing") {
        let sights: Vec<_> =
            sights(view).into_iter().filter(|&pos| camera.rect().grown(-1).contains(pos)).collect();
        *cursor = next_of(&sights, *cursor);
    }
    if ui.hint(&mut keys, Key::Enter, "Walk there") || ui.clicked(field) {
        return Some(UiAction::WalkTo(door_of(view, *cursor).unwrap_or(*cursor)));
    }
    super::closes(ui, &mut keys).or(ui.pressed(ui.settings.keys.key(Action::Look)).then_some(UiAction::Close))
}
