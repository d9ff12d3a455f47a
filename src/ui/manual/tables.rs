//! The parts of the manual that are written from the data and the keymap.

use crate::data::words::{capitalised, counted, listed, word};
use crate::data::{Business, Construction, GameData, Reference, Service};
use crate::holdout::{Kind, Profession};
use crate::ui::shell::holdout_facts;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::{Action, BINDINGS, Keymap, Scope};

const MOVING: [(&str, &str); 4] = [
    ("Arrows, numpad", "Step, strike, open, or go in"),
    // macOS takes Ctrl+arrow for itself.
    (
        if cfg!(target_os = "macos") { "Option+arrow" } else { "Ctrl+arrow" },
        "Diagonals; so are Home, End, PgUp, PgDn",
    ),
    ("Click", "Walk there, and do the obvious"),
    ("Wheel", "Zoom"),
];
const RUNNING: [(&str, &str); 2] =
    [("Shift+direction", "Run, along a road or straight on"), ("Right click", "Run that way")];

/// One row of a table.
pub struct TableRow {
    pub name: String,
    pub text: String,
}

fn row(name: impl Into<String>, text: impl Into<String>) -> TableRow {
    TableRow { name: name.into(), text: text.into() }
}

/// Each heading, with its keys.
pub fn key_sections(table: Reference, keymap: &Keymap) -> Vec<(&'static str, Vec<TableRow>)> {
    let scope = if table == Reference::HoldoutKeys { Scope::Holdout } else { Scope::Adventure };
    let mut rows = Vec::from(MOVING.map(|(keys, help)| row(keys, help)));
    if scope == Scope::Adventure {
        rows.extend(RUNNING.map(|(keys, help)| row(keys, help)));
    }
    let bindings = BINDINGS.iter().filter(|binding| binding.scope.meets(scope));
    let (steps, others): (Vec<_>, Vec<_>) =
        bindings.partition(|binding| matches!(binding.action, Action::Step(_)));
    let step_keys: Vec<String> = steps.iter().map(|binding| keymap.key(binding.action).to_string()).collect();
    rows.push(row(step_keys.join(" "), "Step, clockwise from north"));
    let mut sections = vec![("Moving", rows)];
    for section in others.chunk_by(|a, b| a.section == b.section) {
        let rows = section.iter().filter_map(|binding| {
            let (keys, help) = match binding.action {
                Action::Shortcut(0) => (
                    (0..Action::SHORTCUTS).map(|it| keymap.key(Action::Shortcut(it))).collect(),
                    "The quick bar's buttons",
                ),
                Action::Shortcut(_) => return None,
                action => (keymap.keys(action), binding.help),
            };
            let gap = if keys.len() > 3 { " " } else { "  " };
            Some(row(keys.iter().map(Key::to_string).collect::<Vec<_>>().join(gap), help))
        });
        sections.push((section[0].section, rows.collect()));
    }
    sections
}

fn price(service: Service) -> String {
    match service {
        Service::Magetower { fare_a_block } => format!("{fare_a_block} gold for each 16 steps that it saves"),
        Service::Inn { bed, .. } => format!("{bed} gold for a bed"),
        Service::Healer { a_hit_point, ailments, stats, levels } => {
            format!(
                "{a_hit_point} gold for each point of health, {ailments} for ailments, {stats} for drained stats and {levels} for lost levels"
            )
        }
        Service::Magesmith { fee } | Service::Recharger { fee } | Service::ChaosTower { fee } => {
            format!("{fee} gold")
        }
        Service::Temple { offering, turns } => {
            format!("{offering} gold for {} of blessing", counted(turns, "turn"))
        }
    }
}

fn describe_construction(data: &GameData, construction: &Construction) -> String {
    let mut costs = vec![counted(construction.labour, "action point")];
    for need in &construction.needs {
        costs.push(format!("{} × {}", need.count, data.holdout.supplies[&need.supply].name));
    }
    let mut sentences = vec![construction.description.clone()];
    let yields = holdout_facts::yields(construction);
    if !yields.is_empty() {
        sentences.push(capitalised(&yields) + ".");
    }
    sentences.extend(holdout_facts::site_facts(data, construction, 0));
    sentences.push(format!("Takes {}.", listed(costs)));
    if let Some(earlier) = &construction.prerequisite {
        sentences.push(format!("After: {}.", data.holdout.constructions[earlier].name));
    }
    if let Some(rarity) = construction.blueprint {
        sentences.push(format!("Blueprint: {}.", crate::holdout::text::rarity(rarity)));
    }
    sentences.join(" ")
}

pub fn of(table: Reference, data: &GameData, keymap: &Keymap) -> Vec<TableRow> {
    match table {
        Reference::AdventureKeys | Reference::HoldoutKeys => {
            key_sections(table, keymap).into_iter().flat_map(|(_, rows)| rows).collect()
        }
        Reference::Heroes => {
            let classes = data.classes.iter().map(|(_, class)| row(&class.name, &class.description));
            let peoples = data.peoples.iter().map(|(_, people)| row(&people.name, &people.description));
            classes.chain(peoples).collect()
        }
        Reference::Conditions => {
            data.statuses.iter().map(|status| row(capitalised(&status.word), &status.help)).collect()
        }
        Reference::Dungeons => (data.dungeons.iter())
            .filter_map(|(_, dungeon)| {
                let rule = &data.dungeon_rules[data.dungeon_rules.find(&dungeon.id)?];
                Some(row(&dungeon.name, format!("{}. {} {}", rule.name, rule.told, rule.lesson)))
            })
            .collect(),
        Reference::Prices => {
            let services = data.premises.iter().filter_map(|(_, premises)| match premises.business {
                Business::Service(service) => Some(row(
                    &premises.name,
                    format!("{} It costs {}.", premises.description, price(service)),
                )),
                Business::Trade { .. } => None,
            });
            services.collect()
        }
        Reference::Kinds => {
            let kinds = Kind::ALL
                .map(|kind| row(format!("{kind:?} town"), holdout_facts::kind_facts(data, kind).join(" ")));
            let professions =
                Profession::ALL.map(|profession| row(capitalised(&word(profession)), profession.help(data)));
            kinds.into_iter().chain(professions).collect()
        }
        Reference::Sites => {
            let all = data.holdout.constructions.iter();
            all.map(|(_, construction)| row(&construction.name, describe_construction(data, construction)))
                .collect()
        }
    }
}
