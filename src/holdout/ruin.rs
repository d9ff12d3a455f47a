//! Inside a great ruin, where the doors are locked and the air runs out.

use super::command::unless;
use super::ground::{RUIN_DOOR, RUIN_ROOMS, ruin_room};
use super::{Game, Place, Refusal, Seat};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::Does;
use crate::data::words::Tone;

impl Game {
    pub(super) fn room_of(&self, seat: Seat) -> Option<usize> {
        let Place::Ruin(zone) = self.state[seat].place else { return None };
        (0..self.state[zone].rooms.len()).find(|&index| ruin_room(index).0.contains(self.state[seat].pos))
    }

    pub(super) fn explore(&mut self, seat: Seat) -> Result<u16, Refusal> {
        let zone = self.zone_of(seat)?;
        unless(self.state[zone].rooms.is_empty(), "There is no great ruin here.")?;
        unless(
            self.state[seat].terrified || self.state[seat].wounded,
            "You are in no state to go in there.",
        )?;
        self.unless_pinned(seat)?;
        self.spend(seat, 1)?;
        let is_held = self.control(zone) >= self.state[zone].zombies;
        let (air, citizen) = (self.rules().great_ruin.air, &mut self.state[seat]);
        (citizen.place, citizen.pos, citizen.today.air, citizen.today.camps) =
            (Place::Ruin(zone), RUIN_DOOR.step(Dir::N), air, false);
        if is_held {
            self.cover_retreat(zone);
        }
        self.tell(
            seat,
            Tone::Notable,
            format!(
                "The air is foul. You can hold out for {air} steps, and must be back on the stair by then."
            ),
        );
        Ok(5)
    }

    pub(super) fn creep(&mut self, seat: Seat, zone: BlockPos, to: GridPos) -> Result<u16, Refusal> {
        let door = (0..RUIN_ROOMS).find(|&index| {
            ruin_room(index).1 == to && self.state[zone].rooms.get(index).is_some_and(|it| it.locked)
        });
        if let Some((door, key)) = door.zip(self.that_does(Does::Key)) {
            self.state[seat]
                .bag
                .remove(key)
                .ok_or(Refusal::Because("It is locked. The keys are in other rooms."))?;
            self.state.used += 1;
            self.state[zone].rooms[door].locked = false;
            self.tell(seat, Tone::Good, "The key turns, and snaps.");
        }
        let citizen = &mut self.state[seat];
        (citizen.pos, citizen.today.air) = (to, citizen.today.air.saturating_sub(1));
        if to == RUIN_DOOR || citizen.today.air == 0 {
            (citizen.place, citizen.pos) = (Place::Desert(zone), zone.centre().step(Dir::S));
        }
        if to != RUIN_DOOR && citizen.today.air == 0 {
            let dropped = std::mem::take(&mut citizen.bag.0);
            self.state[zone].rooms[0].cache.0.extend(dropped);
            self.tell(seat, Tone::Danger, "You black out, and wake outside without your bag.");
            self.wound(seat);
        }
        Ok(1)
    }
}
