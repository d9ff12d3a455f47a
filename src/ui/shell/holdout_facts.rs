//! The holdout's rules in words, for the lobby, the manual and the holdout's own screen.

use crate::data::words::{agreeing, counted, listed};
use crate::data::{Construction, GameData, Rarity};
use crate::holdout::Kind;

pub fn rarity(rarity: Rarity) -> &'static str {
    ["common", "uncommon", "rare", "very rare"][rarity as usize]
}

/// The defence and water that a construction adds. Empty if it adds neither.
pub fn yields(construction: &Construction) -> String {
    let amounts = [(construction.defence, "defence"), (construction.water, "water")];
    listed(
        amounts
            .into_iter()
            .filter(|(amount, _)| *amount > 0)
            .map(|(amount, what)| format!("+{amount} {what}")),
    )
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
