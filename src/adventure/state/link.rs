//! Finds the content that a loaded state names. Each type is taken apart in full, with no `..`, so a new field does
//! not compile until it is linked or passed over here.

use super::{Ending, State};
use crate::adventure::actors::{Actor, Actors, Body};
use crate::adventure::area::Area;
use crate::adventure::combat::{Death, Source};
use crate::adventure::dungeon::VisitedFloor;
use crate::adventure::items::{GroundItem, Pack};
use crate::adventure::population::uniques::Fate;
use crate::adventure::set_pieces::PlacedPiece;
use crate::adventure::talents::{ActiveBuff, Talents};
use crate::adventure::town::board::{Commission, Reward};
use crate::adventure::town::{Stock, Visit};
use crate::adventure::traps::PlacedTrap;
use crate::adventure::winning::chiefs::Rank;
use crate::adventure::{Hero, Item, Job, Task};
use crate::base::Rect;
use crate::data::{Fault, GameData};
use std::collections::BTreeMap;

/// No pile gets near this in play.
const IMPOSSIBLE_COUNT: u32 = 1 << 30;

/// Holds every floor and every world.
const ANY_AREA: Rect = Rect { x: 0, y: 0, w: 1 << 14, h: 1 << 14 };

pub trait Link {
    fn link(&mut self, data: &GameData) -> Result<(), Fault>;
}

impl<T: Link> Link for Option<T> {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.iter_mut().try_for_each(|value| value.link(data))
    }
}

impl<T: Link> Link for Vec<T> {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.iter_mut().try_for_each(|value| value.link(data))
    }
}

impl<K, T: Link> Link for BTreeMap<K, T> {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.values_mut().try_for_each(|value| value.link(data))
    }
}

impl<T: Link + Clone> Link for crate::base::Digested<T> {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        T::link(self, data)
    }
}

impl Link for State {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let State {
            hero,
            ending,
            surface,
            floors,
            actors,
            uniques,
            visiting,
            stocks,
            house,
            jobs,
            world: _,
            commands: _,
            clock: _,
            wizard: _,
            peace: _,
            random: _,
            window: _,
            underground: _,
            frontier: _,
            campaign,
            news: _,
            outdoors: _,
            winnings,
            rilmani,
            dealings,
            wounded_quarry,
            artifacts: _,
            conversation: _,
            pins: _,
            last_hired: _,
            boards: _,
            story: _,
            rations: _,
            knowledge: _,
        } = self;
        campaign.link(data)?;
        winnings.link(data)?;
        rilmani.link(data)?;
        dealings.met.values_mut().try_for_each(|party| party.stock.link(data))?;
        for posed in dealings.met.values_mut().filter_map(|party| party.trouble.as_mut()) {
            data.troubles.link([&mut posed.trouble])?;
            posed.goods.link(data)?;
        }
        data.troubles.link(&mut dealings.troubles_told)?;
        data.species.link(wounded_quarry.values_mut().map(|member| &mut member.species))?;
        let parts: [&mut dyn Link; 10] =
            [hero, ending, surface, floors, actors, uniques, visiting, stocks, house, jobs];
        parts.into_iter().try_for_each(|part| part.link(data))
    }
}

impl Link for Hero {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Hero {
            class,
            people,
            mutations,
            pack,
            talents,
            boons,
            keepsakes,
            name: _,
            mana: _,
            recovering: _,
            gold: _,
            experience: _,
            peak_experience: _,
            gained: _,
            drained: _,
            food: _,
            fuel: _,
            recall: _,
        } = self;
        data.classes.link([class])?;
        data.peoples.link([people])?;
        data.mutations.link(mutations)?;
        data.works.link(boons)?;
        data.keepsakes.link(keepsakes.held.iter_mut().map(|held| &mut held.keepsake))?;
        data.keepsakes.link(&mut keepsakes.fulfilled)?;
        talents.link(data)?;
        pack.link(data)
    }
}

impl Link for Talents {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Talents { picked, buffs, ready_on: _, arranged: _, moved_on: _ } = self;
        data.talents.link(picked)?;
        data.talents.link(buffs.iter_mut().map(|ActiveBuff { talent, turns_left: _ }| talent))
    }
}

impl Link for Pack {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.items_mut().try_for_each(|item| item.link(data))
    }
}

impl Link for Item {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Item {
            kind,
            ego,
            artifact,
            count,
            accuracy: _,
            damage: _,
            armour: _,
            charges: _,
            ready_at: _,
            worn: _,
        } = self;
        Fault::ensure(*count < IMPOSSIBLE_COUNT, "", super::checks::IMPOSSIBLE_NUMBER)?;
        data.items.link([kind])?;
        data.egos.link(ego)?;
        data.artifacts.link(artifact)
    }
}

impl Link for Ending {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        match self {
            Ending::Won => Ok(()),
            Ending::Killed(Death { killer, source }) => {
                data.species.link(killer)?;
                source.link(data)
            }
        }
    }
}

impl Link for Source {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        match self {
            Source::Missile(kind) => data.items.link([kind]),
            Source::Spell(spell) => data.spells.link([spell]),
            Source::Talent(talent) => data.talents.link([talent]),
            Source::Item(item) => item.link(data),
            Source::SetPiece(piece) => data.set_pieces.link([piece]),
            Source::Trap(trap) => data.traps.link([trap]),
            Source::Hazard(hazard) => data.hazards.link([hazard]),
            Source::Prop(feature) => data.features.link([feature]),
            Source::Weapon { hits: _, is_ambush: _ }
            | Source::Blow { verb: _ }
            | Source::Ability
            | Source::Reaction
            | Source::Poison
            | Source::Bleeding
            | Source::Hunger
            | Source::Drowning
            | Source::Collision
            | Source::Lava
            | Source::BloodMagic
            | Source::Wizard
            | Source::DungeonRule(_)
            | Source::Holdout(_)
            | Source::Recorded(_) => Ok(()),
        }
    }
}

impl Link for Area {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Area { set_pieces, piles, traps, overlay, seen: _, lit: _, changes: _ } = self;
        piles.link(data)?;
        set_pieces.iter_mut().try_for_each(|placed| placed.link(data))?;
        overlay.link(data)?;
        traps.link(data)
    }
}

impl Link for GroundItem {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let GroundItem { item, taken_at: _, is_seen: _, is_ignored: _, is_owned: _, awaits_room: _ } = self;
        item.link(data)
    }
}

impl Link for PlacedTrap {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let PlacedTrap { trap, is_known: _ } = self;
        data.traps.link([trap])
    }
}

impl Link for PlacedPiece {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let PlacedPiece {
            piece,
            origin,
            goods,
            idle,
            turned,
            approach,
            is_seen: _,
            stage: _,
            turns_in_stage: _,
            foes: _,
            waiting,
            level: _,
            epitaph: _,
        } = self;
        let on_show = goods.keys().chain(idle.keys());
        let others = [*origin, approach.map_or(*origin, |approach| approach.to)];
        let is_in_bounds = on_show.chain(turned.keys()).chain(&others).all(|&pos| ANY_AREA.contains(pos));
        Fault::ensure(is_in_bounds, "", super::checks::IMPOSSIBLE_NUMBER)?;
        data.set_pieces.link([piece])?;
        data.species.link(idle.values_mut().chain(waiting))?;
        goods.link(data)
    }
}

impl Link for VisitedFloor {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let VisitedFloor { area, creatures, left_at: _, impending: _ } = self;
        area.link(data)?;
        creatures.link(data)
    }
}

impl Link for Actors {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.iter_mut().try_for_each(|actor| actor.link(data))
    }
}

impl Link for Actor {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Actor {
            body,
            rank,
            stolen,
            id: _,
            faction: _,
            controller: _,
            ally: _,
            target: _,
            position: _,
            health: _,
            max_health: _,
            statuses: _,
            afflicted_by: _,
            mood: _,
            acts_at: _,
            readied: _,
            post: _,
            is_summoned: _,
            is_captain: _,
            phases_begun: _,
            is_angered: _,
            membership: _,
        } = self;
        if let Some(Rank::Chief(title)) = rank {
            data.chiefs.link([&mut title.kind])?;
        }
        match body {
            Body::Hero => {}
            Body::Creature(species) => data.species.link([species])?,
        }
        stolen.link(data)
    }
}

impl Link for Fate {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        match self {
            Fate::Slain => Ok(()),
            Fate::Wounded { stolen, near: _, health: _, since: _ } => stolen.link(data),
        }
    }
}

impl Link for Visit {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Visit { offer, notices, door: _ } = self;
        notices.link(data)?;
        offer.link(data)
    }
}

impl Link for Stock {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Stock { items, door: _ } = self;
        items.link(data)
    }
}

impl Link for Job {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Job { task, commission, terms: _, at: _, pay: _, progress: _ } = self;
        if let Some(commission) = commission {
            commission.link(data)?;
        }
        match task {
            Task::Bounty(species) | Task::Hunt(species) => data.species.link([species]),
            Task::Fetch(_)
            | Task::Letter(_)
            | Task::Restore(_)
            | Task::Search(_)
            | Task::Relieve(_)
            | Task::Rout(_) => Ok(()),
        }
    }
}

impl Link for Commission {
    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Commission { notice, reward, slot: _, patron: _, name: _, place: _, level: _, twist: _ } = self;
        data.board.link([notice])?;
        match reward {
            Some(Reward::Gear(item)) => item.link(data),
            Some(Reward::Favour(_)) | None => Ok(()),
        }
    }
}
