//! The hero's standing with the rilmani, and their errands.

use super::checks::checker_for;
use super::table::{Fault, Ref, Table, entry};
use super::{ItemKind, Terrain};
use serde::Deserialize;

/// `rilmani.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RilmaniRules {
    /// The standing lost by turning a settlement, by killing one who was at peace, and by giving an errand up.
    pub affront: u8,
    pub killing: u8,
    pub default: u8,
    /// The gold that makes good one point below nothing, or one settlement that has turned.
    pub amends: u16,
    /// The days before a settlement has another errand.
    pub rests: u8,
    /// Said to one who is in arrears, and to anyone at night.
    pub arrears: String,
    pub at_night: String,
}

/// A grade of standing. The hero has the benefits of all that they have reached.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub id: String,
    pub name: String,
    pub from: u8,
    pub greeting: String,
    /// What any of them will sell.
    #[serde(default)]
    pub wares: Vec<Ref<ItemKind>>,
    /// Barracks, golems and courtiers leave the hero alone.
    #[serde(default)]
    pub truce: bool,
}
entry!(Grade, "grade");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RilmaniErrand {
    pub id: String,
    /// Said as it is offered, and as it is paid for.
    pub asks: String,
    pub thanks: String,
    pub task: ErrandTask,
    pub standing: u8,
    /// In percent of a heap of gold at the settlement's first danger.
    pub pay: u16,
}
entry!(RilmaniErrand, "errand");

#[derive(Deserialize)]
pub enum ErrandTask {
    /// Bring what is found only in a terrain. It is offered where one lies near.
    Gather(Terrain),
    /// Take this to the nearest other settlement that is at peace.
    Carry(Ref<ItemKind>),
    /// Kill so many enemies on the surface of the settlement's region.
    Cull(u8),
    /// Spend so many turns out in any weather.
    Gauge(u8),
}

impl RilmaniErrand {
    pub(super) fn link(&mut self, items: &Table<ItemKind>) -> Result<(), Fault> {
        match &mut self.task {
            ErrandTask::Gather(_) => Ok(()),
            ErrandTask::Carry(kind) => items.link([kind]),
            ErrandTask::Cull(count) | ErrandTask::Gauge(count) => {
                checker_for(&self.id)(*count > 0, "it asks for at least 1")
            }
        }
    }
}
