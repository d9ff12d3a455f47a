//! The well, the bank, houses, sites and the gate.

use super::command::unless;
use super::ground::Spot;
use super::{Game, Heap, Place, Refusal, Seat};
use crate::data::words::{Tone, word};
use crate::data::{Construction, Does, Gift, Id, Needs, Supply, Topic};

const LOG_LENGTH: usize = 60;

impl Game {
    /// Whoever does business at a spot is seen to stand by it.
    pub(super) fn attend(&mut self, seat: Seat, spot: Spot) {
        let citizen = &mut self.state[seat];
        if citizen.pos.steps_to(spot.pos()) > 1 {
            citizen.pos = spot.doorstep().offset(i32::from(seat.0 % 3) - 1, 0);
        }
    }

    fn record(&mut self, seat: Seat, deed: &str) {
        let view = self.view(seat);
        let line = format!("Day {}, {}  {} {deed}", view.day, view.clock(), view.me.name);
        let log = &mut self.state.town.log;
        log.push(line);
        log.drain(..log.len().saturating_sub(LOG_LENGTH));
    }

    pub(super) fn is_shunned(&self, seat: Seat) -> bool {
        self.state[seat].complaints.len() >= self.rules().complaints
    }

    fn in_good_standing(&self, seat: Seat) -> Result<(), Refusal> {
        self.in_town(seat)?;
        unless(self.is_shunned(seat), "The town has shunned you.")
    }

    fn requires(&self, seat: Seat, gift: Gift) -> Result<(), Refusal> {
        self.in_good_standing(seat)?;
        self.view(seat).has(gift).then_some(()).ok_or(Refusal::Unbuilt(word(gift)))
    }

    pub(super) fn has_room(&self, seat: Seat) -> Result<(), Refusal> {
        (self.state[seat].bag.len() < self.rules().bag).then_some(()).ok_or(Refusal::BagFull)
    }

    pub(super) fn lacking(&self, whose: &'static str, id: Id<Supply>) -> Refusal {
        Refusal::Lacking(whose, crate::data::words::with_article(&self.data.holdout.supplies[id].name))
    }

    pub(super) fn draw(&mut self, seat: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        let allowed = 1 + u8::from(self.view(seat).has(Gift::Pump) && !self.is_shunned(seat));
        unless(self.state[seat].today.drawn >= allowed, "You have had your water for today.")?;
        unless(self.state.town.well == 0, "The well is dry.")?;
        self.has_room(seat)?;
        let water =
            self.data.holdout.supplies.refer(self.that_does(Does::Water).ok_or(Refusal::NoSuch("supply"))?);
        self.state.town.well -= 1;
        let citizen = &mut self.state[seat];
        citizen.bag.0.push(water);
        citizen.taken += 4 * u32::from(citizen.today.drawn);
        citizen.today.drawn += 1;
        self.attend(seat, Spot::Well);
        self.record(
            seat,
            if self.state[seat].today.drawn > 1 { "drew a second ration" } else { "drew a ration" },
        );
        self.tell(seat, Tone::Good, "You draw a ration. Drink it when your action points are spent.");
        Ok(5)
    }

    fn at_hand(&mut self, seat: Seat) -> Result<&mut Heap, Refusal> {
        let room = self.room_of(seat);
        Ok(match self.state[seat].place {
            Place::Town => &mut self.state.town.bank,
            Place::Desert(zone) => &mut self.state[zone].lying,
            Place::Ruin(zone) => {
                &mut self.state[zone].rooms
                    [room.ok_or(Refusal::Because("There is nothing in the corridor."))?]
                .cache
            }
        })
    }

    pub(super) fn give(&mut self, seat: Seat, id: Id<Supply>) -> Result<u16, Refusal> {
        self.at_hand(seat)?;
        let (data, thing) =
            (self.data.clone(), self.state[seat].bag.remove(id).ok_or(self.lacking("Your bag", id))?);
        let supply = &data.holdout.supplies[id];
        if self.in_town(seat).is_ok() {
            self.state[seat].given += u32::from(supply.worth);
            self.attend(seat, Spot::Bank);
            if supply.worth >= 5 {
                self.remark(seat, Topic::Find, &crate::data::words::with_article(&supply.name), seat);
            }
        }
        if supply.does == Does::Water && self.in_town(seat).is_ok() {
            self.state.town.well += 1;
        } else {
            self.at_hand(seat)?.0.push(thing);
        }
        Ok(1)
    }

    pub(super) fn take(&mut self, seat: Seat, id: Id<Supply>) -> Result<u16, Refusal> {
        let (data, from_bank) = (self.data.clone(), self.in_town(seat).is_ok());
        if from_bank {
            self.in_good_standing(seat)?;
            unless(
                self.state[seat].today.withdrawn >= self.rules().withdrawals,
                "You have taken all that the bank allows in a day.",
            )?;
        }
        self.has_room(seat)?;
        let thing = self
            .at_hand(seat)?
            .remove(id)
            .ok_or(self.lacking(if from_bank { "The bank" } else { "This place" }, id))?;
        self.state[seat].bag.0.push(thing);
        if from_bank {
            self.state[seat].today.withdrawn += 1;
            self.state[seat].taken += u32::from(data.holdout.supplies[id].worth);
            self.attend(seat, Spot::Bank);
            self.record(
                seat,
                &format!("took {}", crate::data::words::with_article(&data.holdout.supplies[id].name)),
            );
        }
        Ok(1)
    }

    pub(super) fn stow(&mut self, seat: Seat, id: Id<Supply>, inward: bool) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        if !inward {
            self.has_room(seat)?;
        }
        let (lacking, citizen) =
            (self.lacking(if inward { "Your bag" } else { "Your chest" }, id), &mut self.state[seat]);
        let (from, to) = if inward {
            (&mut citizen.bag, &mut citizen.chest)
        } else {
            (&mut citizen.chest, &mut citizen.bag)
        };
        to.0.push(from.remove(id).ok_or(lacking)?);
        self.attend(seat, Spot::House(seat));
        Ok(2)
    }

    /// From the dead it is no crime.
    pub(super) fn steal(&mut self, seat: Seat, from: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        let is_crime = self.state[from].death.is_none();
        unless(is_crime && self.state[from].place == Place::Town, "They are at home.")?;
        unless(is_crime && self.state[seat].today.stole, "Once a day is risk enough.")?;
        self.has_room(seat)?;
        let thing = self.state[from].chest.0.pop();
        let name = thing.as_ref().map_or("nothing".into(), |it| {
            crate::data::words::with_article(&self.data.holdout.supplies[it].name)
        });
        self.state[seat].bag.0.extend(thing);
        self.attend(seat, Spot::House(from));
        self.tell(seat, Tone::Plain, format!("You find {name} there."));
        if is_crime {
            self.state[seat].today.stole = true;
            self.risk_being_seen(seat, &format!("come out of {}'s house", self.state[from].name));
        }
        Ok(15)
    }

    pub(super) fn risk_being_seen(&mut self, seat: Seat, deed: &str) {
        let mut onlookers = self.state.living(|place| place == self.state[seat].place);
        self.state.random.shuffle(&mut onlookers);
        onlookers.retain(|&it| it != seat);
        let (chance, most) = self.rules().witnesses;
        onlookers.truncate(if self.state.random.percent(chance) { most } else { 0 });
        for onlooker in onlookers {
            self.state[seat].witnesses.insert(onlooker);
            self.tell(onlooker, Tone::Notable, format!("You see {} {deed}.", self.state[seat].name));
        }
    }

    fn use_up(&mut self, needs: &Needs, heap: impl Fn(&mut super::State) -> &mut Heap) {
        for id in needs.iter().flat_map(|(it, count)| [it.id()].repeat((*count).into())) {
            self.state.used += u32::from(heap(&mut self.state).remove(id).is_some());
        }
    }

    pub(super) fn upgrade(&mut self, seat: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        let data = self.data.clone();
        let house = data
            .holdout
            .rules
            .houses
            .get(usize::from(self.state[seat].house) + 1)
            .ok_or(Refusal::Because("No house is stronger."))?;
        self.state[seat]
            .bag
            .shortfall(&data, &house.needs)
            .map_or(Ok(()), |short| Err(Refusal::Lacking("Your bag", short)))?;
        self.spend(seat, house.labour)?;
        self.use_up(&house.needs, |state| &mut state[seat].bag);
        self.state[seat].house += 1;
        self.attend(seat, Spot::House(seat));
        self.tell(
            seat,
            Tone::Good,
            format!("Your home is now a {}, with a defence of {}.", house.name, house.defence),
        );
        Ok(15 * u16::from(house.labour))
    }

    /// The materials must be in the bank for work to go on, and are used when it is finished.
    pub(super) fn build(&mut self, seat: Seat, id: Id<Construction>, offered: u8) -> Result<u16, Refusal> {
        self.in_good_standing(seat)?;
        let (data, site) = (self.data.clone(), &self.state.town.sites[id.index()]);
        let construction = &data.holdout.constructions[id];
        unless(site.built && site.damage == 0, "It is finished, and sound.")?;
        unless(!site.unlocked, "Nobody knows how to build that without its blueprint.")?;
        if !site.built {
            let before = construction.after.as_ref().filter(|_| !self.view(seat).is_open(site));
            before.map_or(Ok(()), |it| {
                Err(Refusal::Unbuilt(data.holdout.constructions[it].name.to_lowercase()))
            })?;
            self.state
                .town
                .bank
                .shortfall(&data, &construction.needs)
                .map_or(Ok(()), |short| Err(Refusal::Lacking("The bank", short)))?;
        }
        let mends = data.holdout.rules.battering.mends.get();
        let wanted = if site.built {
            site.damage.div_ceil(mends).into()
        } else {
            construction.labour.saturating_sub(site.labour)
        };
        let points = u16::from(offered).min(wanted).max(1) as u8;
        let free = self.state[seat].today.building_points.min(points);
        self.spend(seat, points - free)?;
        self.state[seat].today.building_points -= free;
        self.state[seat].given += u32::from(points);
        self.attend(seat, Spot::Site(id.index()));

        let site = &mut self.state.town.sites[id.index()];
        (site.labour, site.damage) = (
            site.labour.saturating_add(points.into()).min(construction.labour),
            site.damage.saturating_sub(points.saturating_mul(mends)),
        );
        if !site.built && site.labour >= construction.labour {
            site.built = true;
            self.use_up(&construction.needs, |state| &mut state.town.bank);
            self.state.fill_well(construction.water.into());
            self.remark(seat, Topic::Built, &construction.name, seat);
            self.tell(Seat::PLAYER, Tone::Good, format!("The town has finished: {}.", construction.name));
        }
        Ok(15 * u16::from(points))
    }

    pub(super) fn convert(&mut self, seat: Seat, into: Id<Supply>) -> Result<u16, Refusal> {
        self.requires(seat, Gift::Workshop)?;
        let (data, scrap) =
            (self.data.clone(), self.that_does(Does::Scrap).ok_or(Refusal::NoSuch("supply"))?);
        unless(self.rules().converts_to.iter().all(|it| it.id() != into), "Scrap cannot be made into that.")?;
        (self.state.town.bank.count(scrap) > 0)
            .then_some(())
            .ok_or(Refusal::Lacking("The bank", "scrap".into()))?;
        let points = self.rules().converting.saturating_sub(self.view(seat).has(Gift::Sawmill).into());
        self.spend(seat, points)?;
        self.state.town.bank.remove(scrap);
        self.state.town.bank.0.push(data.holdout.supplies.refer(into));
        self.state[seat].given += u32::from(points);
        self.attend(seat, Spot::Site(0));
        Ok(15 * u16::from(points))
    }

    pub(super) fn scan(&mut self, seat: Seat) -> Result<u16, Refusal> {
        self.requires(seat, Gift::Watchtower)?;
        unless(
            self.state[seat].today.scanned,
            "You have looked once today. It takes other eyes to narrow it.",
        )?;
        self.state[seat].today.scanned = true;
        self.state.town.scans += 1;
        Ok(15)
    }

    pub(super) fn watch(&mut self, seat: Seat, stands: bool) -> Result<u16, Refusal> {
        self.requires(seat, Gift::Battlements)?;
        unless(stands && self.state[seat].terrified, "You are too terrified.")?;
        self.state[seat].today.watches = stands;
        Ok(2)
    }

    /// From inside, or from just outside.
    pub(super) fn work_gate(&mut self, seat: Seat) -> Result<u16, Refusal> {
        unless(self.view(seat).zone() != self.state.centre(), "The gate is back at the town.")?;
        unless(self.state.town.fell_on.is_some(), "The gate hangs off its hinges.")?;
        let is_late = self.state.minute.saturating_add(self.rules().locked_for) >= self.rules().day.1;
        unless(
            !self.state.town.gate_open && is_late && self.view(seat).has(Gift::PortalLock),
            "The portal lock holds it shut until morning.",
        )?;
        self.spend(seat, 1)?;
        self.state.town.gate_open ^= true;
        let deed = if self.state.town.gate_open { "opened the gate" } else { "shut the gate" };
        if self.in_town(seat).is_ok() {
            self.attend(seat, Spot::Gate);
        }
        self.record(seat, deed);
        self.tell(Seat::PLAYER, Tone::Plain, format!("{} {deed}.", self.state[seat].name));
        Ok(3)
    }
}
