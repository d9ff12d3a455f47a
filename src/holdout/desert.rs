//! Moving, searching and fighting outside the walls.

use super::command::unless;
use super::ground::{GATE, Spot};
use super::state::Note;
use super::{Game, Landmark, Office, Place, Profession, Refusal, Seat, View};
use crate::base::{BlockPos, Dir};
use crate::data::words::{Tone, with_article};
use crate::data::{Does, Id, Supply, Topic};

/// The minutes to cross a zone.
const CROSSING: u16 = 16;
pub(super) const MOST_FOLLOWERS: usize = 4;
/// A crowd that is worth telling the town of.
const HORDE: u16 = 7;
/// The standing earned by freeing someone.
const RESCUING: u32 = 8;

impl Game {
    pub(super) fn note_of(&self, zone: BlockPos) -> Note {
        let it = &self.state[zone];
        Note {
            day: self.state.day,
            zombies: it.zombies,
            searched_out: it.finds == 0 && it.hidden.len() == 0,
            lying: it.lying.len().min(99) as u8,
            has_soul: it.lying.count_doing(&self.data, Does::Soul) > 0,
        }
    }

    pub(super) fn control(&self, zone: BlockPos) -> u16 {
        let (state, guide) = (&self.state, self.state.town.officers[Office::Guide as usize]);
        let here = || {
            state.seats().filter(move |&seat| {
                state[seat].place == Place::Desert(zone)
                    && state[seat].death.is_none()
                    && !state[seat].terrified
            })
        };
        let (usual, guardian) = self.rules().professions.control;
        let guided = u16::from(here().any(|seat| Some(seat) == guide));
        here()
            .map(|seat| {
                guided + if state[seat].profession == Some(Profession::Guardian) { guardian } else { usual }
            })
            .sum()
    }

    pub(super) fn unless_pinned(&self, seat: Seat) -> Result<(), Refusal> {
        let Ok(zone) = self.zone_of(seat) else { return Ok(()) };
        let zombies = self.state[zone].zombies;
        let it = &self.state[seat];
        if zombies == 0 || it.profession == Some(Profession::Scout) || it.today.has_opening {
            return Ok(());
        }
        let control = self.control(zone);
        if zombies > control { Err(Refusal::Pinned { zombies, control }) } else { Ok(()) }
    }

    pub(super) fn step(&mut self, seat: Seat, dir: Dir) -> Result<u16, Refusal> {
        let (view, to) = (self.view(seat), self.state[seat].pos.step(dir));
        match view.me.place {
            Place::Town if GATE.contains(&to) => return self.leave(seat),
            Place::Desert(_) if to == self.state.centre().centre() => return self.enter(seat),
            _ if !view.is_walkable(to) => return Err(Refusal::Blocked),
            Place::Ruin(zone) => return self.creep(seat, zone, to),
            Place::Desert(zone) if to.block() != zone => {
                _ = self.go(seat, zone.dir_to(to.block()).ok_or(Refusal::Blocked)?, false)?
            }
            _ => {}
        }
        self.state[seat].pos = to;
        for follower in self.party(seat).into_iter().skip(1) {
            let beside = to.step(dir.opposite().turned(i32::from(follower.0 % 5) - 2));
            if self.state[follower].pos.steps_to(to) > 2 {
                self.state[follower].pos = if self.view(seat).is_walkable(beside) { beside } else { to };
            }
        }
        Ok(1)
    }

    /// The citizen, and those who follow them.
    fn party(&self, seat: Seat) -> Vec<Seat> {
        let follows = |it: &Seat| {
            self.state[*it].today.leader == Some(seat) && self.state[*it].place == self.state[seat].place
        };
        std::iter::once(seat).chain(self.state.seats().filter(follows)).collect()
    }

    pub(super) fn follow(&mut self, seat: Seat, leader: Option<Seat>) -> Result<u16, Refusal> {
        if let Some(leader) = leader {
            unless(self.party(leader).len() > MOST_FOLLOWERS, "They have four already.")?;
            unless(self.state[leader].today.leader.is_some(), "They are following somebody else.")?;
            unless(self.party(seat).len() > 1, "You have followers of your own.")?;
            self.state[seat].is_friend |= leader == Seat::PLAYER;
            self.remark(seat, Topic::Join, "", leader);
            self.tell(leader, Tone::Good, format!("{} falls in behind you.", self.state[seat].name));
        }
        self.state[seat].today.leader = leader;
        Ok(1)
    }

    fn pinned_in(&self, zone: BlockPos) -> Vec<Seat> {
        let mut seats = self.state.living(|place| place == Place::Desert(zone));
        seats.retain(|&it| self.unless_pinned(it).is_err());
        seats
    }

    /// A party comes in together, with its leader first.
    fn arrive(&mut self, party: &[Seat], zone: BlockPos) {
        let Some(&leader) = party.first() else { return };
        let (note, mut freed) = (self.note_of(zone), self.pinned_in(zone));
        for &seat in party {
            let citizen = &mut self.state[seat];
            (citizen.place, citizen.pos) = (Place::Desert(zone), View::somewhere_in(zone, seat.0.into()));
            (citizen.today.camps, citizen.today.watches, citizen.today.has_opening) = Default::default();
            citizen.notes.insert(zone, note);
        }
        freed.retain(|&it| self.unless_pinned(it).is_ok());
        for freed in freed {
            self.state[leader].given += RESCUING;
            self.state[freed].is_friend |= leader == Seat::PLAYER;
            self.remark(freed, Topic::Thanks, "", leader);
            let news = format!("{} arrives, and you are no longer pinned.", self.state[leader].name);
            self.tell(freed, Tone::Good, news);
        }
        if !self.state.town.chart.contains_key(&zone) {
            party.iter().find(|&&it| it != Seat::PLAYER).into_iter().for_each(|&it| self.report(it, zone));
        }
    }

    /// What is told on the forum goes on the town's map at once.
    fn report(&mut self, seat: Seat, zone: BlockPos) {
        let (view, note) = (self.view(seat), self.note_of(zone));
        let (topic, what) = match view.landmark(zone) {
            Some(Landmark::Ruin(ruin)) => (Topic::Ruin, with_article(&ruin.name)),
            Some(Landmark::GreatRuin) => (Topic::Ruin, "a great ruin".into()),
            _ if note.zombies >= HORDE => (Topic::Horde, format!("{} zombies", note.zombies)),
            _ => return,
        };
        self.remark(seat, topic, &format!("{what}, {}", view.bearing(zone)), seat);
        self.state.town.chart.insert(zone, note);
    }

    /// Without this, the last to leave a zone that was held would always be trapped by the others' going.
    pub(super) fn cover_retreat(&mut self, zone: BlockPos) {
        for seat in self.pinned_in(zone) {
            self.state[seat].today.has_opening = true;
            self.tell(
                seat,
                Tone::Danger,
                "The others have left. Go now: if you stop to search, you are pinned.",
            );
        }
    }

    pub(super) fn leave(&mut self, seat: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        unless(!self.state.town.gate_open, "The gate is shut.")?;
        let centre = self.state.centre();
        self.arrive(&self.party(seat), centre);
        self.state[seat].pos = centre.centre().step(Dir::S);
        Ok(3)
    }

    /// What each has seen goes on the town's map.
    pub(super) fn enter(&mut self, seat: Seat) -> Result<u16, Refusal> {
        unless(self.zone_of(seat)? != self.state.centre(), "The town is not in this zone.")?;
        unless(!self.state.town.gate_open, "The gate is shut. It can be opened from here.")?;
        for member in self.party(seat) {
            let citizen = &mut self.state.citizens[member.index()];
            (citizen.place, citizen.pos, citizen.today.leader, citizen.today.camps) =
                (Place::Town, Spot::Gate.doorstep(), None, false);
            self.state.town.chart.append(&mut citizen.notes);
        }
        Ok(3)
    }

    pub(super) fn go(&mut self, seat: Seat, dir: Dir, flees: bool) -> Result<u16, Refusal> {
        let from = self.zone_of(seat)?;
        let to = from.step(dir);
        unless(dir.is_diagonal(), "Zones are crossed by their sides, not their corners.")?;
        unless(!self.state.holds(to), "There is nothing that way but more sand.")?;
        let pinned = self.unless_pinned(seat);
        pinned.clone().or_else(|refusal| if flees { Ok(()) } else { Err(refusal) })?;
        self.spend(seat, 1)?;
        let is_held = self.control(from) >= self.state[from].zombies;
        let (note, mut party) = (self.note_of(from), self.party(seat));
        party.retain(|&member| member == seat || self.keeps_up(member, to, pinned.is_ok()));
        party.iter().for_each(|&member| _ = self.state[member].notes.insert(from, note));
        self.arrive(&party, to);
        if is_held {
            self.cover_retreat(from);
        }
        if pinned.is_err() && self.state.random.percent(self.data.holdout.rules.fleeing) {
            self.wound(seat);
        }
        if let Err(refusal) = self.unless_pinned(seat) {
            self.tell(seat, Tone::Danger, refusal.to_string());
        }
        Ok(CROSSING)
    }

    /// A follower drinks or eats on the march, but is not led further than they could walk home from.
    fn keeps_up(&mut self, seat: Seat, to: BlockPos, is_free: bool) -> bool {
        let view = self.view(seat);
        let away = view.distance_home(to);
        let is_willing = is_free && (view.points_in_reach() > away || away < view.distance_home(view.zone()));
        for does in [Does::Water, Does::Food] {
            let is_spent = is_willing && self.state[seat].points == 0;
            let carried = self.state[seat].bag.iter().find(|&id| self.data.holdout.supplies[id].does == does);
            carried.filter(|_| is_spent).into_iter().for_each(|id| _ = self.use_supply(seat, id));
        }
        let keeps_up = is_willing && self.spend(seat, 1).is_ok();
        if let Some(leader) = self.state[seat].today.leader.take_if(|_| !keeps_up) {
            self.tell(leader, Tone::Notable, format!("{} can follow you no further.", self.state[seat].name));
        }
        keeps_up
    }

    pub(super) fn search(&mut self, seat: Seat) -> Result<u16, Refusal> {
        let (data, zone) = (self.data.clone(), self.zone_of(seat)?);
        let rules = &data.holdout.rules;
        unless(zone == self.state.centre(), "The ground by the gate was picked clean long ago.")?;
        self.state[seat].today.has_opening = false;
        if self.state[zone].buried > 0 && self.state[seat].points > 0 {
            self.spend(seat, 1)?;
            self.state[zone].buried -= 1;
            self.tell(
                seat,
                Tone::Plain,
                if self.state[zone].buried == 0 {
                    "You clear the last of the sand from a ruin."
                } else {
                    "You dig. There is a roof down there."
                },
            );
            return Ok(15);
        }
        let chance = self.view(seat).search_chance();
        if !self.state.random.percent(chance) {
            self.tell(seat, Tone::Plain, "You find nothing but sand.");
            return Ok(rules.search.1);
        }
        let it = &mut self.state[zone];
        let hidden = (it.buried == 0).then(|| it.hidden.0.pop()).flatten();
        let is_good = hidden.is_none() && it.finds > 0;
        it.finds -= u8::from(is_good);
        let good = is_good
            .then(|| {
                self.state.random.pick_weighted(rules.finds.iter().map(|(it, weight)| (it.id(), *weight)))
            })
            .flatten();
        if let Some(thing) =
            hidden.or_else(|| good.or(self.that_does(Does::Scrap)).map(|id| self.state.make(&data, id)))
        {
            let fits = self.has_room(seat).is_ok();
            self.tell(
                seat,
                Tone::Good,
                format!(
                    "You find: {}.{}",
                    data.holdout.supplies[&thing].name,
                    if fits { "" } else { " Your bag is full, so it lies here." }
                ),
            );
            if fits { &mut self.state[seat].bag } else { &mut self.state[zone].lying }.0.push(thing);
        }
        Ok(rules.search.1)
    }

    /// With the best weapon carried; with none, it takes an action point and seldom works.
    pub(super) fn fight(&mut self, seat: Seat) -> Result<u16, Refusal> {
        let (data, zone) = (self.data.clone(), self.zone_of(seat)?);
        unless(self.state[zone].zombies == 0, "There are no zombies here.")?;
        unless(self.state[seat].terrified, "You are too terrified to fight.")?;
        let weapons = self.state[seat].bag.iter().filter_map(|id| {
            if let Does::Weapon(kills, breaks, _) = data.holdout.supplies[id].does {
                Some((kills, breaks, id))
            } else {
                None
            }
        });
        let kills = match weapons.min_by_key(|&(kills, breaks, _)| (breaks / kills.max(1), kills)) {
            Some((kills, breaks, id)) => {
                if self.state.random.percent(breaks.into()) {
                    self.state[seat].bag.remove(id);
                    self.state.used += 1;
                    self.tell(
                        seat,
                        Tone::Notable,
                        format!("That is the end of the {}.", data.holdout.supplies[id].name),
                    );
                }
                kills.into()
            }
            None => self
                .spend(seat, 1)
                .map(|()| u16::from(self.state.random.percent(data.holdout.rules.bare_hands)))?,
        };
        let kills = kills.min(self.state[zone].zombies);
        self.state[zone].zombies -= kills;
        self.tell(
            seat,
            if kills > 0 { Tone::Good } else { Tone::Plain },
            if kills > 0 { format!("You put down {kills}.") } else { "You shove one. It comes back.".into() },
        );
        Ok(5)
    }

    pub(super) fn camping_chance(&self, seat: Seat, zone: BlockPos) -> i32 {
        let (citizen, it, (first, each)) = (&self.state[seat], &self.state[zone], self.rules().camping);
        let carried = citizen
            .bag
            .iter()
            .filter_map(|id| {
                if let Does::Cover(points) = self.data.holdout.supplies[id].does {
                    Some(points)
                } else {
                    None
                }
            })
            .max();
        let cover = i32::from(carried.unwrap_or(0))
            + it.ruin.as_ref().map_or(0, |ruin| self.data.holdout.ruins[ruin].cover.into());
        let nearness = (4 - self.view(seat).distance_home(zone)).max(0);
        let skill = if citizen.profession == Some(Profession::Survivalist) {
            self.rules().professions.survivalist.1
        } else {
            0
        };
        (first + cover + skill + i32::from(self.kind().camping)
            - each * i32::from(citizen.nights_camped)
            - 8 * nearness
            - 3 * i32::from(it.zombies))
        .clamp(0, 95)
    }

    pub(super) fn camp(&mut self, seat: Seat) -> Result<u16, Refusal> {
        let chance = self.camping_chance(seat, self.zone_of(seat)?);
        unless(self.state[seat].today.camps, "You have made camp already.")?;
        self.state[seat].today.camps = true;
        self.tell(
            seat,
            Tone::Notable,
            format!("You dig in. You have {chance} chances in 100 of seeing the morning."),
        );
        Ok(10)
    }

    pub(super) fn knack(&mut self, seat: Seat) -> Result<u16, Refusal> {
        let (data, profession) = (self.data.clone(), self.state[seat].profession);
        self.zone_of(seat)?;
        unless(
            !matches!(profession, Some(Profession::Tamer | Profession::Survivalist)),
            "Only a tamer or a survivalist has such a knack.",
        )?;
        unless(self.state[seat].today.used_knack, "You have done that today.")?;
        if profession == Some(Profession::Tamer) {
            let is_loot = |id: Id<Supply>| {
                !matches!(data.holdout.supplies[id].does, Does::Water | Does::Food | Does::Weapon(..))
            };
            unless(!self.state[seat].bag.iter().any(is_loot), "You have no loot for the dog to carry.")?;
            let (loot, kept): (Vec<_>, _) = self.state[seat].bag.0.drain(..).partition(|it| is_loot(it.id()));
            self.state[seat].bag.0 = kept;
            self.state[seat].given +=
                loot.iter().map(|it| u32::from(data.holdout.supplies[it].worth)).sum::<u32>();
            self.state.town.bank.0.extend(loot);
            self.tell(seat, Tone::Good, "The dog trots off to the bank with your loot.");
        } else {
            self.has_room(seat)?;
            let found = self
                .that_does(if self.state[seat].today.drank { Does::Food } else { Does::Water })
                .filter(|_| self.state.random.percent(data.holdout.rules.professions.survivalist.0));
            self.tell(
                seat,
                Tone::Plain,
                format!(
                    "You forage, and find: {}.",
                    found.map_or("nothing", |id| &data.holdout.supplies[id].name)
                ),
            );
            let found = found.map(|id| self.state.make(&data, id));
            self.state[seat].bag.0.extend(found);
        }
        self.state[seat].today.used_knack = true;
        Ok(15)
    }
}
