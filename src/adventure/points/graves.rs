//! The graves of the heroes of earlier games. They are laid before a game's first save, so they are part of its state,
//! and it replays without the files that they came from.

use super::{bearing_of, furnish};
use crate::adventure::context::{Context, Reader};
use crate::adventure::set_pieces::{self, SetPieceEvent};
use crate::adventure::{Ending, Item};
use crate::base::GridPos;
use crate::data::{CENTREPIECE, Category, GameData, Setting};
use crate::world::PieceSite;
use serde::{Deserialize, Serialize};

const LONGEST_EPITAPH: usize = 240;

/// What a dead hero leaves to later games on the same seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remains {
    /// The width of the world.
    pub blocks: i32,
    /// Where they died, or went underground.
    pub pos: GridPos,
    /// Their level, or their greatest depth if that is more.
    pub level: u8,
    pub weapon: Option<Heirloom>,
}

/// A weapon, by ids that a later game's data may lack. An artifact comes back as its plain kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heirloom {
    kind: String,
    ego: Option<String>,
    accuracy: i8,
    damage: i8,
}

impl Remains {
    /// None unless the hero is dead.
    pub(in crate::adventure) fn of(cx: Reader) -> Option<Remains> {
        let state = cx.state;
        let is_wielded = |item: &&Item| item.worn && item.category(cx.data) == Category::Weapon;
        let weapon = state.hero.pack.iter().map(|(_, item)| item).find(is_wielded).map(|item| Heirloom {
            kind: item.kind.name().into(),
            ego: item.ego.as_ref().map(|ego| ego.name().into()),
            accuracy: item.accuracy,
            damage: item.damage,
        });
        matches!(state.ending, Some(Ending::Killed(_))).then(|| Remains {
            blocks: state.world.blocks,
            pos: state.surface_pos(),
            level: cx.sheet.level.max(state.greatest_depth()),
            weapon,
        })
    }
}

impl Heirloom {
    fn item(&self, data: &GameData) -> Option<Item> {
        let kind = data.items.find(&self.kind).filter(|&id| data.items[id].category == Category::Weapon)?;
        let ego = self.ego.as_ref().and_then(|ego| data.egos.find(ego)).map(|id| data.egos.refer(id));
        Some(Item { ego, accuracy: self.accuracy, damage: self.damage, ..Item::plain(data, kind, 1) })
    }
}

/// Digs a grave as near as there is room, and puts it on the hero's map.
pub fn lay(cx: &mut Context, epitaph: &str, remains: &Remains) {
    let data = cx.data;
    let mut kinds = data.set_pieces.iter();
    let kind =
        kinds.find(|(_, it)| it.site.as_ref().is_some_and(|site| site.settings.contains(&Setting::Grave)));
    let is_of_this_world = remains.blocks == cx.world.spec.blocks && cx.world.bounds().contains(remains.pos);
    let Some((id, piece)) = kind.filter(|_| is_of_this_world) else { return };
    let is_free = |plot| cx.state.surface.set_pieces.iter().all(|placed| !placed.rect(data).overlaps(plot));
    let Some(origin) = cx.world.free_plot(piece, remains.pos, is_free) else { return };

    let mut grave = furnish(cx, PieceSite { piece: id, origin }, remains.level.max(1));
    grave.epitaph = Some(epitaph.chars().take(LONGEST_EPITAPH).collect());
    // The world has not built it, so each of its grids is one that play has turned.
    grave.turned = piece.grids(origin).collect();
    let stone = grave.lettered(data, &CENTREPIECE.to_string()).pop();
    grave.goods.extend(stone.zip(remains.weapon.as_ref().and_then(|weapon| weapon.item(data))));
    cx.state.surface.set_pieces.push(grave);
    set_pieces::restore_tiles(cx);
    cx.emit(SetPieceEvent::HeardOf(id, bearing_of(cx.read(), origin)));
}
