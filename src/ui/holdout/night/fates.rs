//! What became of those whose doors the zombies reached.

use crate::holdout::{DeathCause, Seat, SeatView};
use crate::ui::holdout::words::Verdict;
use crate::ui::toolkit::theme;

pub fn was_killed(view: &SeatView, seat: Seat) -> bool {
    view.neighbour(seat).death.is_some_and(|death| death.cause == DeathCause::Horde)
}

/// What became of a citizen at whose door were so many zombies.
pub fn fate(view: &SeatView, seat: Seat, zombies: u32) -> Verdict {
    let name = view.name(seat);
    if was_killed(view, seat) {
        Verdict::new(format!("✝ {name}"), theme::RED)
    } else if view.neighbour(seat).is_hurt {
        Verdict::new(format!("{name} is hurt, and lives"), theme::ORANGE)
    } else {
        Verdict::new(format!("{name} keeps out {zombies}"), theme::GOLD)
    }
}
