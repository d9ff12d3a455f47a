//! What the hero knows of their talents.

use super::View;
use crate::adventure::combat::missiles;
use crate::adventure::context::Reader;
use crate::adventure::powers::requirements::{self, Circumstances};
use crate::adventure::talents::{self, moves, picks, shortcuts};
use crate::adventure::{ActorId, Attack, HERO, Refusal, Shortcut};
use crate::base::GridPos;
use crate::data::{Id, Perk, Power, Requirement, Talent};

#[derive(Clone, Copy)]
pub struct TalentView<'a> {
    cx: Reader<'a>,
}

impl<'a> TalentView<'a> {
    pub fn of(view: View<'a>) -> Self {
        TalentView { cx: view.cx() }
    }

    /// The choices for the next pick, or none if there is no pick to make.
    pub fn offer(self) -> Vec<Id<Talent>> {
        picks::offer(self.cx)
    }

    /// The talents' changes to damage that hold because of where the hero stands.
    pub fn ground_perks(self) -> impl Iterator<Item = (&'a Talent, &'a Perk)> {
        let cx = self.cx;
        let is_of_ground =
            |it: &Requirement| matches!(it, Requirement::Owner(situation) if situation.is_of_ground());
        let alone = Circumstances { owner: HERO, other: None, means: None, element: None };
        let talents = cx.sheet.talents.iter().map(move |&id| &cx.data.talents[id]);
        talents.flat_map(|talent| talent.perks.iter().map(move |perk| (talent, perk))).filter(
            move |(_, perk)| {
                matches!(perk, Perk::Takes(_, requires) | Perk::Deals(_, requires)
                if requires.iter().any(is_of_ground) && requirements::hold(cx, requires, alone))
            },
        )
    }

    pub fn has_pick(self) -> bool {
        !self.offer().is_empty()
    }

    /// The levels of the picks that are waiting.
    pub fn owed(self) -> Vec<u8> {
        picks::owed(self.cx).collect()
    }

    pub fn path(self) -> Option<&'a Talent> {
        let picked = &self.cx.state.hero.talents.picked;
        picked.iter().map(|id| &self.cx.data.talents[id]).find(|talent| talent.is_path)
    }

    pub fn moves(self) -> impl Iterator<Item = Id<Talent>> + use<'a> {
        self.cx.sheet.talents.iter().copied().filter(move |&id| self.cx.data.talents[id].is_move())
    }

    /// The turns until its cooldown is over.
    pub fn ready_in(self, id: Id<Talent>) -> u64 {
        talents::ready_in(self.cx, id)
    }

    /// If so, the move's power.
    pub fn can_perform(self, id: Id<Talent>) -> Result<&'a Power, Refusal> {
        moves::check(self.cx, id)
    }

    /// Whether a move would do anything, aimed at a grid that is within its reach.
    pub fn can_aim(self, power: &Power, at: GridPos) -> Result<(), Refusal> {
        moves::check_aim(self.cx, power, at)
    }

    /// The attack of a move that shoots.
    pub fn shot(self) -> Option<Attack> {
        missiles::ready_shot(self.cx).map(|(_, attack)| attack)
    }

    /// Whether requirements hold between the hero and a creature in sight, leaving chance aside.
    pub fn would_meet(self, requires: &[Requirement], other: ActorId) -> bool {
        let circumstances = Circumstances { owner: HERO, other: Some(other), means: None, element: None };
        requirements::hold(self.cx, requires, circumstances)
    }

    /// The moves and spells of the quick bar, in order.
    pub fn shortcuts(self) -> Vec<Shortcut> {
        shortcuts::in_order(self.cx)
    }
}
