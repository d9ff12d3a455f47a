//! Visits each value of a file with its path: the file's name, then each field, variant and position in a tuple on the
//! way to it.

use super::node::{Brackets, Node};
use super::patch;
use super::sources::Source;
use crate::data::DataError;

const LONGEST_LIST: usize = 10_000;

/// Calls `visit` with every number, string and bare word of a whole file or a patch.
pub fn for_each_value(
    source: &Source,
    visit: &mut impl FnMut(&Node, &str) -> Result<(), DataError>,
) -> Result<(), DataError> {
    if !source.is_patch() {
        return descend(&Node::parse(source)?, source.name.trim_end_matches(".ron"), visit);
    }
    for section in patch::sections(source)? {
        descend(&section.node, section.file.trim_end_matches(".ron"), visit)?;
    }
    Ok(())
}

fn descend(
    node: &Node,
    path: &str,
    visit: &mut impl FnMut(&Node, &str) -> Result<(), DataError>,
) -> Result<(), DataError> {
    let Some(brackets) = node.brackets() else { return visit(node, path) };
    if node.children().len() > LONGEST_LIST {
        return Err(node.error(format!("a list has at most {LONGEST_LIST} items")));
    }
    for (index, child) in node.children().iter().enumerate() {
        let path = match (&child.name, node.variant()) {
            (Some(field), _) => format!("{path}.{field}"),
            (None, "Add" | "Some") => path.into(),
            (None, "") if brackets == Brackets::Square => path.into(),
            (None, "") => format!("{path}.{index}"),
            (None, variant) => format!("{path}.{variant}.{index}"),
        };
        descend(&child.node, &path, visit)?;
    }
    Ok(())
}

/// Whether a path ends in one of `endings`, which have spaces between them.
pub fn has_ending(path: &str, endings: &str) -> bool {
    let mut rests = endings.split_whitespace().filter_map(|ending| path.strip_suffix(ending));
    rests.any(|rest| rest.is_empty() || rest.ends_with('.'))
}
