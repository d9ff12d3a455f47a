//! The holdout's rules and stories in words, for the lobby, the manual and the holdout's own screen.

use crate::data::words::{agreeing, capitalised, counted, listed};
use crate::data::{Construction, GameData};
use crate::holdout::{Kind, text};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, gap};

fn amounts(defence: u16, water: u16) -> impl Iterator<Item = String> {
    let added = [(defence, "defence"), (water, "water")].into_iter().filter(|(amount, _)| *amount > 0);
    added.map(|(amount, what)| format!("+{amount} {what}"))
}

/// The defence and water that a construction adds, or else the first thing that it does. It may be empty.
pub fn yields(construction: &Construction) -> String {
    let nightly = construction.modifiers.iter().take(usize::from(construction.defence == 0));
    let all = listed(
        amounts(construction.defence, construction.water)
            .chain(nightly.map(|it| text::factor(it.factor, it.amount))),
    );
    if construction.one_night { all + " tonight" } else { all }
}

/// What each level adds. Empty if it has none.
fn upgrade_yields(construction: &Construction) -> String {
    construction.upgrade.as_ref().map_or(String::new(), |upgrade| {
        listed(
            amounts(upgrade.defence, upgrade.water)
                .chain(upgrade.modifiers.iter().map(|it| text::factor(it.factor, it.amount))),
        )
    })
}

/// Sentences on what a construction does besides, what it rules out, and its levels.
pub fn site_facts(data: &GameData, construction: &Construction, level: u8) -> Vec<String> {
    let others = data.holdout.constructions.iter().map(|(_, it)| it).filter(|it| it.id != construction.id);
    let rivals = listed(
        others
            .filter(|it| it.branch.is_some() && it.branch == construction.branch)
            .map(|it| it.name.to_lowercase()),
    );
    let facts = [
        (!construction.modifiers.is_empty())
            .then(|| capitalised(&text::modifiers(&construction.modifiers)) + "."),
        construction.one_night.then(|| "It lasts one night.".into()),
        (!rivals.is_empty()).then(|| format!("A town cannot have both this and: {rivals}.")),
        construction.upgrade.as_ref().map(|it| {
            format!("Level {level} of {}. Each gives {}.", it.levels, upgrade_yields(construction))
        }),
    ];
    facts.into_iter().flatten().collect()
}

/// Sentences that say what a kind of town is like.
pub fn kind_facts(data: &GameData, kind: Kind) -> Vec<String> {
    let rules = kind.rules(data);
    let (fewest_zones, most_zones) = rules.zones.ends();
    let (least_water, most_water) = rules.well.ends();
    let ruins = counted(rules.ruins, "ruin");
    let great_ruins =
        if rules.great_ruins > 0 { format!(" and {} to explore", rules.great_ruins) } else { String::new() };
    let mut facts = vec![
        format!("A desert of {fewest_zones} to {most_zones} zones a side, with {ruins}{great_ruins}."),
        format!("The well starts with {least_water} to {most_water} rations."),
    ];
    if !rules.prebuilt.is_empty() {
        let names =
            listed(rules.prebuilt.iter().map(|id| data.holdout.constructions[id].name.to_lowercase()));
        facts.push(format!("The {names} {} already built.", agreeing(rules.prebuilt.len(), "is", "are")));
    }
    if !rules.told_estimate {
        facts.push("The attack is known only if enough citizens scan from a watchtower.".into());
    }
    if rules.souls {
        facts.push("The dead leave souls, which draw more zombies.".into());
    }
    if rules.damages {
        facts.push("Attacks damage the buildings.".into());
    }
    if rules.camping < 0 {
        let penalty = counted(rules.camping.unsigned_abs(), "point");
        let chance = rules.infection_death_chance;
        facts.push(format!("Camping is {penalty} less safe, and infection kills {chance}% of the time."));
    }
    if rules.last_standing.is_some() {
        facts.push("The last one standing earns more hero days, and a distinction.".into());
    }
    if rules.points > 0 {
        facts.push(format!("It takes {} to join.", counted(rules.points, "soul point")));
    }
    facts
}

pub fn chronicle_lines(chronicle: &text::Chronicle) -> Vec<Line> {
    let opening = [
        (chronicle.title.clone(), theme::HEADING),
        (chronicle.summary.clone(), theme::BODY.coloured(theme::GOLD)),
    ];
    let line = |text: &str| {
        (text.to_string(), if text::Chronicle::is_own_choice(text) { theme::NOTE } else { theme::BODY })
    };
    let days = chronicle.days.iter().flat_map(|day| [gap()].into_iter().chain(day.lines().map(line)));
    opening.into_iter().chain(days).collect()
}
