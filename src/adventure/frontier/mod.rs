//! The frontier: the rilmani's settlements, and country that can be won back.

mod deeds;
mod law;
mod outlands;
mod settlers;
mod waystations;

pub use deeds::Reclaiming;
pub use law::Deed;
pub use waystations::Posting;

use crate::base::GridPos;
use crate::world::{PlaceId, SettlementId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// All that the hero has changed on the surface. Whatever is not named here is as the seed made it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Frontier {
    pub deeds: Vec<Deed>,
    /// The posts of those who were killed, in fallen places and in settlements.
    pub emptied: BTreeSet<GridPos>,
    /// The grids from which a settlement's goods were taken, and its doors opened and walls dug.
    pub looted: BTreeSet<GridPos>,
    pub opened: BTreeSet<GridPos>,
    pub seen: BTreeSet<SettlementId>,
    pub angry: BTreeSet<SettlementId>,
    /// Where settlers wait for a hero who went off without them.
    pub waiting: Option<GridPos>,
    /// The holdout that the hero is away in, and the cities whose holdouts have become waystations.
    pub posting: Option<Posting>,
    pub waystations: Vec<PlaceId>,
}
