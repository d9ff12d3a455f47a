//! The holdout's rules in words, for the lobby, the manual and the holdout's own screen.

use crate::data::words::listed;
use crate::data::{Construction, GameData, Rarity};
use crate::holdout::Kind;

pub fn rarity(rarity: Rarity) -> &'static str {
    ["common", "uncommon", "rare", "very rare"][rarity as usize]
}

pub fn yields(it: &Construction) -> String {
    let parts = [(it.defence, "defence"), (it.water, "water")].into_iter().filter(|(amount, _)| *amount > 0);
    listed(parts.map(|(amount, what)| format!("+{amount} {what}")))
}

/// Sentences.
pub fn kind_facts(data: &GameData, kind: Kind) -> Vec<String> {
    let it = kind.rules(data);
    let great =
        if it.great_ruins > 0 { format!(" and {} to explore", it.great_ruins) } else { String::new() };
    let prebuilt = listed(it.prebuilt.iter().map(|it| data.holdout.constructions[it].name.to_lowercase()));
    let facts = [
        (
            true,
            format!(
                "A desert of {} to {} zones a side, with {} ruins{great}.",
                it.zones.0, it.zones.1, it.ruins
            ),
        ),
        (true, format!("The well starts with {} to {} rations.", it.well.0, it.well.1)),
        (!prebuilt.is_empty(), format!("The {prebuilt} are already built.")),
        (!it.told_estimate, "The attack is known only if enough citizens scan from a watchtower.".into()),
        (it.souls, "The dead leave souls, which draw more zombies.".into()),
        (it.damages, "Attacks damage the buildings.".into()),
        (
            it.camping < 0,
            format!(
                "Camping is {} points less safe, and infection kills {}% of the time.",
                -it.camping, it.infection_death_chance
            ),
        ),
        (it.last_standing.is_some(), "The last one standing earns more hero days, and a distinction.".into()),
        (it.points > 0, format!("It takes {} soul points to join.", it.points)),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact).collect()
}
