//! Services that are owed to the hero. Each makes the next deal of its kind free.

use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::{Deal, Need};
use crate::data::Favour;

/// The index of one that is owed, and would pay for a deal.
pub fn covering(cx: Reader, deal: &Deal) -> Option<usize> {
    let wanted = match deal {
        Deal::Journey(_) => Favour::Journey,
        Deal::Enchant(_) => Favour::Rune,
        Deal::Heal(Need::Stats | Need::Levels) => Favour::Restoring,
        Deal::Hire(_) => Favour::Hireling,
        _ => return None,
    };
    cx.state.boards.favours.iter().position(|&favour| favour == wanted)
}

/// Uses up any that pays for a deal which is being made.
pub fn call_in(cx: &mut Context, deal: &Deal) {
    if let Some(index) = covering(cx.read(), deal) {
        let favour = cx.state.boards.favours.remove(index);
        cx.emit(TownEvent::FavourCalledIn(favour));
    }
}
