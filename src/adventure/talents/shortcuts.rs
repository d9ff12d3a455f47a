//! The moves and spells that have keys, in the player's order.

use crate::adventure::Refusal;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use serde::{Deserialize, Serialize};

/// A move or a spell, by its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shortcut {
    Move(String),
    Spell(String),
}

/// Those that the hero has: as they were arranged, and the rest by level.
pub fn in_order(cx: Reader) -> Vec<Shortcut> {
    let hero = &cx.state.hero;
    let moves = cx.sheet.talents.iter().map(|&id| &cx.data.talents[id]).filter(|talent| talent.is_move());
    let spells = hero.spells(cx.data).into_iter().map(|id| &cx.data.spells[id]);
    let mut shortcuts: Vec<Shortcut> = (moves.map(|talent| Shortcut::Move(talent.id.clone())))
        .chain(spells.filter(|it| it.level <= cx.sheet.level).map(|spell| Shortcut::Spell(spell.id.clone())))
        .collect();
    let arranged = &hero.talents.arranged;
    shortcuts.sort_by_key(|shortcut| arranged.iter().position(|it| it == shortcut).unwrap_or(usize::MAX));
    shortcuts
}

/// Swaps a shortcut with the one at an index, or with the last if there are not so many.
pub fn arrange(cx: &mut Context, shortcut: &Shortcut, index: usize) -> Result<Ticks, Refusal> {
    let mut order = in_order(cx.read());
    let from = order.iter().position(|it| it == shortcut).ok_or(Refusal::UnknownMove)?;
    let to = index.min(order.len() - 1);
    order.swap(from, to);
    cx.state.hero.talents.arranged = order;
    Ok(Ticks::NONE)
}
