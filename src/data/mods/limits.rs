//! Refuses numbers in a mod that would stall the game or overflow its arithmetic.
//!
//! A limit goes by where a number is written, not by the type that reads it, so one line covers every table that
//! uses a field, and the error has the number's own line. Limits are as wide as the game can stand, because a mod
//! that played must go on loading.

use super::node::Node;
use super::paths::{for_each_value, has_ending};
use super::sources::Source;
use crate::base::Dice;
use crate::data::DataError;
use std::ops::RangeInclusive;

const BILLION: f64 = 1e9;
const MILLION: f64 = 1e6;

/// For a number that has no line below.
const ANY_NUMBER: RangeInclusive<f64> = -BILLION..=BILLION;
const HIGHEST_ROLL: i32 = 100_000;

/// How the paths of some numbers end, with a space between endings, and what those numbers may be.
/// The first line that matches holds.
const LIMITS: &[(&str, RangeInclusive<f64>)] = &[
    // Work grows with these.
    ("rivers.width.0 rivers.width.1", 2.0..=12.0),
    ("rivers.meander", -200.0..=200.0),
    ("life.groups.1", -MILLION..=1000.0),
    ("life.out_at_night", -MILLION..=1000.0),
    ("jobs.reach", -MILLION..=500.0),
    ("light skyline", 0.0..=64.0),
    ("props.radius billows", 0.0..=16.0),
    ("reactions.chain conducts.1 spreads.range", 0.0..=64.0),
    ("floor_hazards.stretches.1.1 floor_hazards.props.1.1", 0.0..=100.0),
    ("chiefs.stretches.1.1 chiefs.props.1.1", 0.0..=20.0),
    ("action_points", 0.0..=100.0),
    ("outdoors.horizon outdoors.foresight", 0.0..=2000.0),
    ("fronts.drift", 0.0..=1000.0),
    ("Current.0", 0.0..=8.0),
    // These are shares of a whole.
    ("sea.share.0 sea.share.1", 0.0..=100.0),
    ("daylight.1", -1.0..=100.0),
    // These are multiplied by a level, a percentage or each other.
    ("life.ferocity.1", -100.0..=10_000.0),
    ("life.health.1 life.armour.1 life.skill.1", -MILLION..=MILLION),
    ("health.0 mana.0 melee_skill.0 missile_skill.0", -MILLION..=MILLION),
    ("health.1 mana.1 melee_skill.1 missile_skill.1", -10_000.0..=10_000.0),
    ("classes.blows.0 classes.blows.1", -10_000.0..=10_000.0),
    ("healing.0 healing.1 mana_return.0 mana_return.1", -1000.0..=10_000.0),
    ("stat_worth starving drowning wastes soak.1", -10_000.0..=10_000.0),
    ("skill_a_plus blood_price trap_growth", -10_000.0..=10_000.0),
    ("allies.health.1 allies.damage.1", 0.0..=10_000.0),
    ("allies.healing", 0.0..=100.0),
    ("bare_armour notice", -MILLION..=MILLION),
    ("base_defence guardian watch.0 called_rain.1", 0.0..=MILLION),
    ("house_share soul", 0.0..=10_000.0),
    ("holdout.camping.0 holdout.camping.1 survivalist.1", -10_000.0..=10_000.0),
    // These are added up over a town or a list.
    ("needs.1", 0.0..=10_000.0),
    ("control.0 control.1", 0.0..=1000.0),
    ("scans", 0.0..=200.0),
    // These are only ever compared, so a mod may use a huge one to mean "never".
    ("hero.experience.1 half_life.1 food.0 food.1 carrying.0", -BILLION..=1e18),
    ("pack_lines house_lines jobs.most bag complaints mayor", 0.0..=1e18),
];

pub fn check(source: &Source) -> Result<(), DataError> {
    for_each_value(source, &mut check_value)
}

fn check_value(node: &Node, path: &str) -> Result<(), DataError> {
    let allowed = match ron::from_str(node.text) {
        Ok(ron::Value::Number(number)) if !limit_of(path).contains(&number.into_f64()) => {
            format!("from {} to {}", limit_of(path).start(), limit_of(path).end())
        }
        Ok(ron::Value::String(text)) if rolls_too_high(&text) => {
            format!("dice that roll at most {HIGHEST_ROLL}")
        }
        _ => return Ok(()),
    };
    let field = path.rsplit('.').find(|part| part.parse::<usize>().is_err()).unwrap_or(path);
    Err(node.error(format!("{} is out of range in `{field}`: expected {allowed}", node.text)))
}

fn rolls_too_high(text: &str) -> bool {
    Dice::try_from(text.to_string()).is_ok_and(|dice| dice.most() > HIGHEST_ROLL)
}

fn limit_of(path: &str) -> RangeInclusive<f64> {
    let found = LIMITS.iter().find(|(endings, _)| has_ending(path, endings));
    found.map_or(ANY_NUMBER, |(_, limit)| limit.clone())
}

#[cfg(test)]
mod tests {
    use super::super::sources::{BUILT_IN_PATCHES, Sources};
    use super::*;
    use crate::data::GameData;

    /// The built-in data is not checked on every start, because that would slow it.
    #[test]
    fn the_built_in_data_is_within_the_limits_and_has_a_number_for_each() {
        let sources = Sources::new(BUILT_IN_PATCHES, Vec::new());
        let mut paths = Vec::new();
        for source in GameData::file_names().map(|file| sources.whole_file(file)).chain(sources.patches()) {
            let mut visit = |node: &Node, path: &str| {
                paths.push(path.to_string());
                check_value(node, path)
            };
            for_each_value(source, &mut visit).unwrap();
        }
        for ending in LIMITS.iter().flat_map(|(endings, _)| endings.split_whitespace()) {
            assert!(paths.iter().any(|path| has_ending(path, ending)), "no number is at {ending}");
        }
    }
}
