//! Explains hazards and props, and shows what an aim would do to them.

use super::markers;
use crate::adventure::{Impact, Outcome, Prospect, SeenHazard, View};
use crate::base::GridPos;
use crate::data::words::{capitalised, counted, word};
use crate::data::{Harm, Hazard, Id};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

/// A prospect's card lists no more lines than this.
const MOST_LINES: usize = 7;

/// A tooltip for the prop and the hazards on a grid. Empty if there are none.
pub fn describe(view: View, pos: GridPos) -> Vec<Line> {
    let mut lines = describe_prop(view, pos).unwrap_or_default();
    for hazard in view.hazards().at(pos) {
        lines.extend(describe_hazard(view, hazard));
    }
    lines
}

fn harm_words(view: View, harm: Harm) -> String {
    format!("{} {} damage to you", view.hazards().cost_of(harm), word(harm.element))
}

fn describe_hazard(view: View, hazard: SeenHazard) -> Vec<Line> {
    let kind = hazard.kind;
    let mut lines = vec![(capitalised(&kind.name), theme::HEADING), (kind.description.clone(), theme::BODY)];
    let is_minded = view.hazards().minds(kind);
    match kind.harm {
        Some(harm) if is_minded => {
            lines.push((format!("{}, each turn.", harm_words(view, harm)), theme::BODY.coloured(theme::RED)));
        }
        _ if kind.is_risky() && !is_minded => {
            lines.push(("It does nothing to you.".into(), theme::BODY.coloured(theme::GREEN)));
        }
        _ => {}
    }
    if let Some(turns) = hazard.turns_left {
        lines.push((format!("Lasts {} more.", counted(turns, "turn")), theme::NOTE));
    }
    lines
}

fn describe_prop(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let (feature, prop) = view.hazards().prop_at(pos)?;
    let reach = counted(prop.radius, "grid");
    let result = match (prop.blast, view.data.hazards.named(&prop.spills)) {
        (Some(blast), _) => format!("Blasts all within {reach}: {}.", harm_words(view, blast)),
        (None, Some(hazard)) => format!("Spills {} within {reach}.", view.data.hazards[hazard].name),
        (None, None) => "Spills nothing.".into(),
    };
    let handling = if prop.rolls > 0 {
        format!(
            "A step shoves it. A kick rolls it {}, and it breaks on whatever stops it.",
            counted(prop.rolls, "grid")
        )
    } else {
        "A kick tips it over.".into()
    };
    let elements: Vec<String> = prop.set_off_by.iter().map(word).collect();
    Some(vec![
        (capitalised(&feature.name), theme::HEADING),
        (prop.description.clone(), theme::NOTE),
        (result, theme::BODY),
        (handling, theme::BODY),
        (format!("Set off by: {}.", elements.join(", ")), theme::BODY),
    ])
}

/// Marks the grids of each outcome, and lists the outcomes on a card in the top right of the scene.
pub fn show_prospect(ui: &mut Ui, scene: Area, camera: Camera, view: View, prospect: &Prospect) {
    ui.list.clip = Some(camera.area);
    for outcome in &prospect.outcomes {
        mark(ui, camera, view, outcome);
    }
    ui.list.clip = None;
    let mut lines: Vec<Line> = Vec::new();
    for text in prospect.outcomes.iter().map(|outcome| words(view, outcome)) {
        if lines.len() < MOST_LINES && lines.iter().all(|(other, _)| *other != text) {
            lines.push((text, theme::BODY));
        }
    }
    if prospect.harms_hero {
        lines.push(("You would be caught in it.".into(), theme::BODY.coloured(theme::RED)));
    }
    if !lines.is_empty() {
        ui.tooltip(Area::new(scene.right(), scene.y, 0.0, 0.0), scene, &lines);
    }
}

fn mark(ui: &mut Ui, camera: Camera, view: View, outcome: &Outcome) {
    let data = view.data;
    match outcome {
        Outcome::Laid { hazard, grids } => mark_hazard(ui, camera, view, *hazard, grids),
        Outcome::Reacts { hazard, to, grids } => {
            let left = data.hazards[*hazard].reaction_to(*to).and_then(|reaction| reaction.leaves.last());
            if let Some(left) = left.and_then(|name| data.hazards.named(name)) {
                mark_hazard(ui, camera, view, left, grids);
            }
        }
        Outcome::Conducts { grids, .. } => {
            for &pos in grids {
                markers::stamp(ui, camera, view, &data.kit.sparkle, middle(pos), theme::GOLD);
                markers::tint(ui, camera, pos, theme::GOLD.faded(0.3));
            }
        }
        Outcome::Bursts { is_blast: true, grids, .. } => {
            for &pos in grids {
                markers::stamp(ui, camera, view, &data.kit.danger, middle(pos), theme::ORANGE.faded(0.85));
            }
        }
        Outcome::Bursts { .. } => {}
        Outcome::Rolls { feature, from, to } => {
            mark_way(ui, camera, view, *from, *to);
            if let Some(sprite) = &data.features[*feature].sprite {
                markers::stamp(ui, camera, view, sprite, middle(*to), Colour::WHITE.faded(0.65));
            }
        }
        Outcome::Pushed { from, to, impact, .. } => {
            mark_way(ui, camera, view, *from, *to);
            if let Some(creature) = view.creature_at(*from) {
                markers::stamp(
                    ui,
                    camera,
                    view,
                    &creature.species.sprite,
                    middle(*to),
                    Colour::WHITE.faded(0.55),
                );
            }
            if impact.is_some() {
                markers::stamp(ui, camera, view, &data.kit.danger, middle(*to), theme::ORANGE);
            }
        }
        Outcome::Shuts(pos) => markers::tint(ui, camera, *pos, theme::GOLD.faded(0.3)),
    }
}

/// A ghost of the hazard on each grid that it would cover.
fn mark_hazard(ui: &mut Ui, camera: Camera, view: View, hazard: Id<Hazard>, grids: &[GridPos]) {
    let hazard = &view.data.hazards[hazard];
    for &pos in grids {
        markers::tint(ui, camera, pos, Colour::from(hazard.colour).faded(0.22));
        markers::stamp(ui, camera, view, &hazard.sprite, middle(pos), Colour::WHITE.faded(0.4));
    }
}

fn mark_way(ui: &mut Ui, camera: Camera, view: View, from: GridPos, to: GridPos) {
    let way = std::iter::successors(Some(from), |pos| pos.dir_to(to).map(|dir| pos.step(dir)));
    markers::footprints(ui, camera, view, way.skip(1), theme::ORANGE);
}

fn words(view: View, outcome: &Outcome) -> String {
    let data = view.data;
    match outcome {
        Outcome::Laid { hazard, grids } => {
            format!("{} covers {}.", capitalised(&data.hazards[*hazard].name), counted(grids.len(), "grid"))
        }
        Outcome::Reacts { hazard, to, grids } => {
            let hazard = &data.hazards[*hazard];
            let text = hazard.reaction_to(*to).map_or("changes", |reaction| &reaction.text);
            format!("The {} {text} ({}).", hazard.name, counted(grids.len(), "grid"))
        }
        Outcome::Conducts { hazard, element, grids } => {
            format!(
                "The {} carries the {}{}.",
                data.hazards[*hazard].name,
                word(element),
                reached(view, grids)
            )
        }
        Outcome::Bursts { feature, is_blast, grids } => {
            let verb = if *is_blast { "blows up" } else { "spills" };
            format!("The {} {verb}{}.", data.features[*feature].name, reached(view, grids))
        }
        Outcome::Rolls { feature, from, to } => {
            format!("The {} rolls {}.", data.features[*feature].name, counted(from.steps_to(*to), "grid"))
        }
        Outcome::Pushed { from, to, impact, damage, .. } => push_words(view, *from, *to, *impact, *damage),
        Outcome::Shuts(_) => "The door shuts.".into(),
    }
}

/// The end of a sentence that counts the creatures on some grids, if there are any.
fn reached(view: View, grids: &[GridPos]) -> String {
    match grids.iter().filter(|&&pos| view.creature_at(pos).is_some()).count() {
        0 => String::new(),
        count => format!(", and reaches {}", counted(count, "creature")),
    }
}

fn push_words(view: View, from: GridPos, to: GridPos, impact: Option<Impact>, damage: i32) -> String {
    let name = capitalised(&view.creature_at(from).map_or("something".into(), |creature| creature.name()));
    let trap = view.traps().find(|(pos, _)| *pos == to).map(|(_, trap)| &trap.name);
    let hazard = view.hazards().at(to).find(|hazard| hazard.kind.is_risky()).map(|hazard| &hazard.kind.name);
    let landing =
        trap.or(hazard).filter(|_| to != from).map_or(String::new(), |name| format!(" into the {name}"));
    let ending = match impact {
        None => String::new(),
        Some(Impact::Lava) => format!(", and scorched by the lava for {damage}"),
        Some(Impact::Actor(_)) => format!(", and slams into another for {damage}"),
        Some(Impact::Solid(pos)) => {
            format!(
                ", and slams into the {} for {damage}",
                view.tile(pos).map_or("wall", |tile| tile.name(view.data))
            )
        }
    };
    format!("{name}: pushed {}{landing}{ending}.", counted(from.steps_to(to), "grid"))
}
