//! Refuses a [`Name`](crate::data::Name) in a mod that no entry has, by file and line.

use super::node::Node;
use super::paths::{for_each_value, has_ending};
use super::sources::Source;
use crate::data::{DataError, Entry, GameData, Table};

pub fn check(source: &Source, data: &GameData) -> Result<(), DataError> {
    // Each line gives how the paths of some names end, and their table.
    for_each_value(source, &mut |node, path| {
        look_up(node, path, "talents.class", &data.classes)?;
        look_up(node, path, "Talent.0 Ready.0 talents.needs", &data.talents)?;
        look_up(
            node,
            path,
            "Lay.0 Clear.0 Unharmed.0 On.0 hazards.leaves reactions.leaves spills splash",
            &data.hazards,
        )?;
        look_up(node, path, "CallAlly.0 winning.elder", &data.species)?;
        let holdout = &data.holdout;
        let supplies = "Spend.0 Tool.0 Banked.0 Stock.0 Gain.0 Loot.0.0 supplies.leaves wishes.supplies";
        look_up(node, path, supplies, &holdout.supplies)?;
        look_up(node, path, "Built.0 Unbuilt.0", &holdout.constructions)?;
        look_up(node, path, "Trait.0", &holdout.traits)?;
        look_up(node, path, "Sequel.0", &holdout.events)?;
        look_up(node, path, "ruins.scene", &holdout.scenes)?;
        Ok(())
    })
}

fn look_up<T: Entry>(node: &Node, path: &str, endings: &str, table: &Table<T>) -> Result<(), DataError> {
    if has_ending(path, endings)
        && let Ok(name) = ron::from_str::<String>(node.text)
        && table.find(&name).is_none()
    {
        return Err(node.error(format!("there is no {} called \"{name}\"", T::KIND)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::sources::{BUILT_IN_PATCHES, Sources};
    use super::*;

    /// The built-in data is not checked on every start, because that would slow it.
    #[test]
    fn the_built_in_patches_name_only_what_there_is() {
        for patch in Sources::new(BUILT_IN_PATCHES, Vec::new()).patches() {
            check(patch, &GameData::built_in()).unwrap();
        }
    }

    #[test]
    fn a_mods_unknown_name_is_refused_by_line() {
        let patch = "(peoples: [\n(id: \"marcher\", perks: [Talent(\"juggling\")])])";
        let error = GameData::load(&[("x.patch.ron".into(), patch.into())].into()).err().unwrap();
        assert_eq!(error.to_string(), "x.patch.ron:2: there is no talent called \"juggling\"");
    }
}
