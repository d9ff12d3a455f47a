//! The bot lifts a siege when that costs it little: with spare gold, or at a gate that it is near anyway.

use super::Bot;
use super::pathing::Goal;
use crate::adventure::{Command, KnownSiege, Proposal, Reply, Talk, View, WarView};
use crate::campaign::Odds;
use crate::data::Role;
use crate::world::PlaceId;

/// It goes no further than this out of its way.
const LONGEST_DETOUR: i32 = 90;
/// It holds a gate only against a host this far below the depth that it dares.
const MARGIN: u8 = 3;
/// The turns that it gives to one siege.
const MOST_TURNS: u64 = 500;
/// The most of its gold that it spends on one raising of walls.
const WALLS_SHARE: f32 = 0.3;

/// Whether to pay this share of its gold for a place's walls.
pub fn would_fortify(view: View, place: PlaceId, gold_share: f32) -> bool {
    let is_in_danger = |siege: &KnownSiege| siege.place == place && siege.odds != Odds::WillHold;
    gold_share < WALLS_SHARE && WarView::of(view).sieges().iter().any(is_in_danger)
}

impl Bot {
    /// Leaves the gate for the nearest arsonist, unless an enemy is at hand or the hero is hurt.
    pub(super) fn stop_arson(&mut self, view: View) -> Option<Command> {
        let fire = *WarView::of(view).arson()?.fires.first()?;
        let is_engaged = view.threats().any(|it| it.pos.steps_to(view.pos) == 1);
        if is_engaged || self.sieges_joined.is_empty() || view.health * 2 < view.sheet.max_health {
            return None;
        }
        self.path.step(view, Goal::beside(fire))
    }

    /// Joins the guards of a siege that is at hand, has the horn sounded, and waits for the host.
    pub(super) fn lift_siege(&mut self, view: View) -> Option<Command> {
        let war = WarView::of(view);
        let turn = view.clock.turn();
        let siege = war.open_sieges().find(|siege| {
            siege.post.steps_to(view.pos) <= LONGEST_DETOUR
                && siege.level.saturating_add(MARGIN) <= self.dared_depth(view)
                && self.sieges_joined.get(&siege.began).is_none_or(|joined| turn < joined + MOST_TURNS)
        })?;
        self.sieges_joined.entry(siege.began).or_insert(turn);
        if let Some(talk) = Talk::open(view) {
            let is_horn = |reply: &Reply| matches!(reply, Reply::Party(_, Proposal::SoundHorn(_)));
            let horn = talk.speech.options.iter().position(|option| is_horn(&option.reply));
            return Some(horn.map_or(Command::Wait, Command::Choose));
        }
        if let Some(step) = self.path.step(view, Goal::Near { pos: siege.post, reach: 2 }) {
            return Some(step);
        }
        if view.clock.minutes() >= siege.assault_at {
            return Some(Command::Wait);
        }
        let is_guard =
            |pos| matches!(war.party_at(pos), Some((Role::Guards, _))) && Talk::is_offered_at(view, pos);
        view.creatures().map(|it| it.pos).find(|&pos| is_guard(pos)).map(Command::Talk)
    }
}
