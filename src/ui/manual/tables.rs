//! The parts of the manual that are written from the data and the keymap.

use crate::data::words::{capitalised, listed, word};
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

fn keys(scope: Scope, keymap: &Keymap) -> Vec<(String, String)> {
    let is_step = |action| matches!(action, Action::Step(_));
    let bindings = || BINDINGS.iter().filter(|it| it.scope.meets(scope));
    let steps: Vec<String> =
        bindings().filter(|it| is_step(it.action)).map(|it| keymap.key(it.action).to_string()).collect();
    let fixed = MOVING
        .iter()
        .chain(RUNNING.iter().filter(|_| scope == Scope::Adventure))
        .map(|(keys, help)| (keys.to_string(), *help));
    let bound = bindings().filter(|it| !is_step(it.action));
    let bound = bound.map(|it| {
        (keymap.keys(it.action).iter().map(Key::to_string).collect::<Vec<_>>().join("  "), it.help)
    });
    let steps = (steps.join(" "), "Step, clockwise from north");
    fixed.chain([steps]).chain(bound).map(|(keys, help)| (keys, help.into())).collect()
}

fn price(service: Service) -> String {
    match service {
        Service::Magetower { fare_a_block } => format!("{fare_a_block} gold for each block travelled"),
        Service::Inn { bed, .. } => format!("{bed} gold for a bed"),
        Service::Healer { a_hit_point, ailments, stats, levels } => {
            format!(
                "{a_hit_point} gold for each point of health, {ailments} for ailments, {stats} for drained stats and {levels} for lost levels"
            )
        }
        Service::Magesmith { fee } | Service::Recharger { fee } | Service::ChaosTower { fee } => {
            format!("{fee} gold")
        }
        Service::Temple { offering, turns } => format!("{offering} gold for {turns} turns of blessing"),
    }
}

fn site(data: &GameData, it: &Construction) -> String {
    let needs =
        it.needs.iter().map(|need| format!("{} × {}", need.count, data.holdout.supplies[&need.supply].name));
    let after = it
        .prerequisite
        .as_ref()
        .map_or(String::new(), |it| format!(" After: {}.", data.holdout.constructions[it].name));
    let plan = it
        .blueprint
        .map_or(String::new(), |rarity| format!(" Blueprint: {}.", holdout_facts::rarity(rarity)));
    let cost = listed([format!("{} action points", it.labour)].into_iter().chain(needs));
    format!("{} {} Takes {cost}.{after}{plan}", it.description, capitalised(&holdout_facts::yields(it)) + ".")
        .replace(" . ", " ")
}

/// Names, each with its text.
pub fn of(table: Reference, data: &GameData, keymap: &Keymap) -> Vec<(String, String)> {
    match table {
        Reference::AdventureKeys => keys(Scope::Adventure, keymap),
        Reference::HoldoutKeys => keys(Scope::Holdout, keymap),
        Reference::Heroes => {
            let classes = data.classes.iter().map(|(_, it)| (it.name.clone(), it.description.clone()));
            classes
                .chain(data.peoples.iter().map(|(_, it)| (it.name.clone(), it.description.clone())))
                .collect()
        }
        Reference::Conditions => {
            data.statuses.iter().map(|it| (capitalised(&it.word), it.help.clone())).collect()
        }
        Reference::Prices => {
            let services = data.premises.iter().filter_map(|(_, it)| match it.business {
                Business::Service(service) => {
                    Some((it.name.clone(), format!("{} It costs {}.", it.description, price(service))))
                }
                Business::Trade { .. } => None,
            });
            services.collect()
        }
        Reference::Kinds => {
            let kinds = Kind::ALL
                .map(|kind| (format!("{kind:?} town"), holdout_facts::kind_facts(data, kind).join(" ")));
            kinds
                .into_iter()
                .chain(Profession::ALL.map(|it| (capitalised(&word(it)), it.help().into())))
                .collect()
        }
        Reference::Sites => {
            data.holdout.constructions.iter().map(|(_, it)| (it.name.clone(), site(data, it))).collect()
        }
    }
}
