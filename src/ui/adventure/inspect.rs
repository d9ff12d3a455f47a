//! Descriptions of whatever is on a grid.

use super::{cards, dungeon_rule, hazards, set_pieces};
use crate::adventure::{OutdoorView, View};
use crate::base::{GridPos, Rect};
use crate::data::words::{capitalised, on_foot};
use crate::data::{Effect, TileKind};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Line;

/// The door of the shop or service that covers a grid.
pub fn door_of(view: View, pos: GridPos) -> Option<GridPos> {
    view.buildings_here(Rect::at(pos, 1, 1))
        .find(|(.., establishment)| establishment.is_some())
        .map(|(_, building, _)| building.door)
}

/// A line for each arm of the signpost on a grid. Empty if there is none.
pub fn signpost(view: View, pos: GridPos) -> Vec<String> {
    let arms = view.signpost(pos).into_iter();
    arms.map(|(arm, name)| format!("{} {name}, {}", Key::Arrow(arm.toward), on_foot(arm.blocks as u32)))
        .collect()
}

/// A tooltip for a grid that holds more than ground.
pub fn describe(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let Some(mut lines) = describe_occupant(view, pos) else {
        return Some(hazards::describe(view, pos)).filter(|lines| !lines.is_empty());
    };
    lines.extend(view.hazards().at(pos).map(|hazard| (format!("In {}.", hazard.kind.name), theme::NOTE)));
    Some(lines)
}

fn describe_occupant(view: View, pos: GridPos) -> Option<Vec<Line>> {
    view.creature_at(pos)
        .map(|creature| cards::creature_tooltip(view, creature))
        .or_else(|| describe_loot(view, pos))
        .or_else(|| set_pieces::describe(view, pos))
        .or_else(|| describe_trap(view, pos))
        .or_else(|| describe_parcel(view, pos))
        .or_else(|| dungeon_rule::describe_tract(view, pos))
        .or_else(|| describe_building(view, pos))
        .or_else(|| describe_mouth(view, pos))
        .or_else(|| describe_signpost(view, pos))
}

fn describe_loot(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let mut pile = view.loot().filter(|(at, _)| *at == pos).map(|(_, loot)| &loot.item);
    let mut lines = cards::item(view, view.names(), pile.next()?).into_tooltip();
    lines.extend(pile.map(|item| (format!("And {}.", view.names().in_sentence(item)), theme::NOTE)));
    if view.is_guarded(pos) {
        lines.push(("It belongs to the rilmani.".into(), theme::BODY.coloured(theme::RED)));
    }
    Some(lines)
}

fn describe_trap(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let (_, trap) = view.traps().find(|(at, _)| *at == pos)?;
    let effects = Effect::all_words(&trap.effects, view.data, 100);
    Some(vec![
        (capitalised(&trap.name), theme::HEADING),
        (capitalised(&effects) + ". It goes off once.", theme::BODY),
    ])
}

fn describe_parcel(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let (_, job) = view.parcel().filter(|(at, _)| *at == pos)?;
    Some(vec![(view.narrator().job_title(job), theme::HEADING)])
}

fn describe_building(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let (place, _, establishment) = view.buildings_here(Rect::at(pos, 1, 1)).next()?;
    let establishment = establishment?;
    let inhabitants = view.inhabitants(place);
    let about = match inhabitants.label() {
        Some(label) if !establishment.is_open(view.data, inhabitants) => {
            (format!("Boarded up while {} is {label}.", place.name), theme::BODY.coloured(theme::RED))
        }
        _ => (view.data.premises[establishment.premises].description.clone(), theme::NOTE),
    };
    Some(vec![(establishment.title(view.data), theme::HEADING), about])
}

fn describe_mouth(view: View, pos: GridPos) -> Option<Vec<Line>> {
    if view.floor().is_some() {
        return None;
    }
    let dungeon = view.dungeon(view.floor_below(pos)?.mouth);
    let mut lines = vec![
        (dungeon.name.clone(), theme::HEADING),
        (dungeon.description.clone(), theme::NOTE),
        (format!("Depths {} to {}.", dungeon.depths.min, dungeon.depths.max), theme::BODY),
    ];
    if let Some(rule) = view.data.dungeon_rule(dungeon, view.world().generator) {
        lines.extend(dungeon_rule::describe(&view.data.dungeon_rules[rule]));
    }
    Some(lines)
}

fn describe_signpost(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let arms = signpost(view, pos);
    if arms.is_empty() {
        return None;
    }
    let mut lines = vec![("Signpost".into(), theme::HEADING)];
    lines.extend(arms.into_iter().map(|arm| (arm, theme::BODY)));
    Some(lines)
}

/// The name of a grid's ground, and what it does to a walker.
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
    let rule = OutdoorView::of(view).rule_on(pos).map_or(String::new(), |rule| format!(" ({})", rule.name));
    capitalised(tile.name(view.data)) + effect + &rule
}
