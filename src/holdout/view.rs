//! What one seat knows. The interface and the computer's citizens can reach nothing else.

use super::forum::Post;
use super::state::{Note, Room, Site, Town};
use super::{
    Call, Charter, Citizen, Command, Friend, Game, Heap, Night, Office, Place, Profession, Refusal, Seat,
    soul_points_for,
};
use crate::base::{BlockPos, GridPos};
use crate::data::{Construction, Does, GameData, Gift, HoldoutRules, KindRules, Ruin, Supply, Temperament};

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    pub data: &'a GameData,
    pub rules: &'a HoldoutRules,
    pub kind: &'a KindRules,
    pub seat: Seat,
    pub me: &'a Citizen,
    /// All of it is public.
    pub town: &'a Town,
    pub day: u16,
    pub minute: u16,
}

/// A citizen as the roll shows them. Their belongings, their zone and any ghoulishness are not here.
pub struct Neighbour<'a> {
    pub seat: Seat,
    pub name: &'a str,
    pub face: u8,
    pub temperament: Temperament,
    pub is_inside: bool,
    pub is_hurt: bool,
    pub is_shunned: bool,
    pub death: Option<&'a (u16, String)>,
    pub house: u8,
    pub given: u32,
    pub taken: u32,
    pub complaints: usize,
    pub standing: i32,
    pub leader: Option<Seat>,
    pub watches: bool,
    /// Only if they are where this seat is.
    pub pos: Option<GridPos>,
    pub seen_stealing: bool,
    pub complained_of: bool,
}

/// What stands in the middle of a zone.
pub enum Landmark<'a> {
    Town,
    Mound(u8),
    Ruin(&'a Ruin),
    GreatRuin,
}

impl<'a> View<'a> {
    pub(super) fn of(game: &'a Game, seat: Seat) -> Self {
        let state = &game.state;
        Self {
            game,
            data: &game.data,
            rules: game.rules(),
            kind: game.kind(),
            seat,
            me: &state[seat],
            town: &state.town,
            day: state.day,
            minute: state.minute,
        }
    }

    pub fn revision(self) -> u64 {
        self.game.state.commands
    }

    /// As in "08:30".
    pub fn clock(self) -> String {
        format!("{:02}:{:02}", self.minute / 60, self.minute % 60)
    }

    pub fn charter(self) -> &'a Charter {
        &self.game.state.charter
    }

    pub fn nights(self) -> &'a [Night] {
        &self.game.state.nights
    }

    pub fn nights_agreed(self) -> Option<u16> {
        self.game.state.nights_agreed
    }

    pub fn nights_survived(self) -> u16 {
        self.me.death.as_ref().map_or(self.day, |(day, _)| *day) - 1
    }

    /// Whether an inn's job is done.
    pub fn has_held(self) -> bool {
        self.nights_agreed().is_some_and(|nights| self.nights_survived() >= nights)
    }

    /// For this seat. The town may go on.
    pub fn has_ended(self) -> bool {
        self.me.death.is_some() || self.has_held()
    }

    pub fn is_over(self) -> bool {
        self.has_held() || self.game.state.citizens.iter().all(|it| it.death.is_some())
    }

    /// Why it would be refused.
    pub fn refusal(self, command: &Command) -> Option<Refusal> {
        self.game.clone().perform(self.seat, command).err()
    }

    pub fn neighbour(self, seat: Seat) -> Neighbour<'a> {
        let it = &self.game.state[seat];
        Neighbour {
            seat,
            name: &it.name,
            face: it.face,
            temperament: it.temperament,
            is_inside: it.place == Place::Town,
            is_hurt: it.wounded || it.infected,
            is_shunned: self.game.is_shunned(seat),
            death: it.death.as_ref(),
            house: it.house,
            given: it.given,
            taken: it.taken,
            complaints: it.complaints.len(),
            standing: it.given as i32 - it.taken as i32 - 8 * it.complaints.len() as i32,
            leader: it.today.leader,
            watches: it.today.watches,
            pos: (it.place == self.me.place && it.death.is_none()).then_some(it.pos),
            seen_stealing: it.witnesses.contains(&self.seat),
            complained_of: it.complaints.contains(&self.seat),
        }
    }

    pub fn roll(self) -> impl Iterator<Item = Neighbour<'a>> {
        self.game.state.seats().map(move |seat| self.neighbour(seat))
    }

    pub fn alive(self) -> u32 {
        self.game.state.citizens.iter().filter(|it| it.death.is_none()).count() as u32
    }

    /// Those who would come to another town with the player, with the points that they have now.
    pub fn friends(self) -> Vec<Friend> {
        let friend = |it: &Citizen| {
            let nights = u32::from(it.death.as_ref().map_or(self.day, |(day, _)| *day)) - 1;
            Friend {
                name: it.name.clone(),
                face: it.face,
                temperament: it.temperament,
                points: it.soul_points + soul_points_for(nights),
            }
        };
        self.game.state.citizens.iter().filter(|it| it.is_friend).map(friend).collect()
    }

    /// How many of the living would do as this seat asks.
    pub fn trusted_by(self) -> u32 {
        self.game.believers(self.seat)
    }

    pub(super) fn has_rite_left(self) -> bool {
        self.me.today.rites < if self.kind.one_rite { 1 } else { self.rules.rites }
    }

    pub fn holds_office(self, office: Office) -> bool {
        self.town.officers[office as usize] == Some(self.seat)
    }

    /// Today's, latest first.
    pub fn calls(self) -> impl Iterator<Item = (&'a Post, &'a Call)> {
        self.town
            .forum
            .iter()
            .rev()
            .take_while(move |post| post.day == self.day)
            .filter_map(|post| Some((post, post.call.as_ref()?)))
    }

    // The town's works.

    pub fn sites(self) -> impl Iterator<Item = (&'a Construction, &'a Site)> {
        self.town.sites.iter().map(move |site| (&self.data.holdout.constructions[&site.kind], site))
    }

    pub fn has(self, gift: Gift) -> bool {
        self.sites().any(|(it, site)| site.built && it.gives == Some(gift))
    }

    /// Whether it could be worked on, given the materials.
    pub fn is_open(self, site: &Site) -> bool {
        let after = &self.data.holdout.constructions[&site.kind].after;
        site.unlocked && !site.built && after.as_ref().is_none_or(|it| self.town.sites[it.id().index()].built)
    }

    /// By its parts, as it would be with the gate shut.
    pub fn defences(self) -> [(&'static str, u32); 6] {
        let (rules, citizens) = (self.rules, &self.game.state.citizens);
        let inside = || citizens.iter().filter(|it| it.death.is_none() && it.place == Place::Town);
        let arms = |it: &Citizen| {
            it.bag
                .iter()
                .map(|id| {
                    if let Does::Weapon(.., worth) = self.data.holdout.supplies[id].does {
                        u32::from(worth)
                    } else {
                        0
                    }
                })
                .sum::<u32>()
        };
        let buildings = self
            .sites()
            .filter(|(_, site)| site.built)
            .map(|(it, site)| u32::from(it.defence) * u32::from(100 - site.damage.min(100)) / 100);
        let houses: u32 = citizens
            .iter()
            .filter(|it| it.death.is_none())
            .map(|it| u32::from(rules.houses[usize::from(it.house)].defence))
            .sum();
        [
            ("The fence", rules.base_defence),
            ("Constructions", buildings.sum()),
            ("Objects in the bank", self.town.bank.count_doing(self.data, Does::Defence) as u32),
            (
                "Guardians",
                rules.guardian
                    * inside().filter(|it| it.profession == Some(Profession::Guardian)).count() as u32,
            ),
            ("The watch", inside().filter(|it| it.today.watches).map(|it| rules.watch.0 + arms(it)).sum()),
            ("Houses", houses * rules.house_share / 100),
        ]
    }

    pub fn defence(self) -> u32 {
        if self.town.fell_on.is_some() { 0 } else { self.defences().iter().map(|(_, part)| part).sum() }
    }

    /// The least and most that can come tonight, if the town knows. More scans narrow it.
    pub fn estimate(self) -> Option<(u32, u32)> {
        let (least, most) = self.game.attack_range(self.day);
        let extra = if self.kind.told_estimate {
            self.town.scans
        } else {
            self.town.scans.checked_sub(self.rules.scans)?
        };
        let (attack, doubt) = (self.game.state.attack, 16_u32.saturating_sub(extra.into()).max(3));
        Some((
            self.game.with_souls(attack - attack.saturating_sub(least) * doubt / 16),
            self.game.with_souls(attack + most.saturating_sub(attack) * doubt / 16),
        ))
    }

    /// What anyone would expect of this day, with no tower to look from.
    pub fn usual_attack(self) -> (u32, u32) {
        self.game.attack_range(self.day)
    }

    // The desert.

    /// In percent.
    pub fn search_chance(self) -> f32 {
        let is_scavenger = self.me.profession == Some(Profession::Scavenger);
        self.rules.search.0 + if is_scavenger { self.rules.professions.scavenger } else { 0.0 }
    }

    pub fn side(self) -> i32 {
        self.game.state.side
    }

    pub fn centre(self) -> BlockPos {
        self.game.state.centre()
    }

    pub fn holds(self, zone: BlockPos) -> bool {
        self.game.state.holds(zone)
    }

    /// The town's own, while in it.
    pub fn zone(self) -> BlockPos {
        if let Place::Desert(zone) | Place::Ruin(zone) = self.me.place { zone } else { self.centre() }
    }

    pub fn distance_home(self, zone: BlockPos) -> i32 {
        super::founding::distance(zone, self.centre())
    }

    /// As in "2 east and 1 north".
    pub fn bearing(self, zone: BlockPos) -> String {
        let parts =
            [(zone.x - self.centre().x, "east", "west"), (zone.y - self.centre().y, "south", "north")];
        let parts = parts
            .into_iter()
            .filter(|(by, ..)| *by != 0)
            .map(|(by, more, less)| format!("{} {}", by.abs(), if by > 0 { more } else { less }));
        if zone == self.centre() { "the gate".into() } else { crate::data::words::listed(parts) }
    }

    /// As it is, for the zone stood in; otherwise from the citizen's own notes or the town's map.
    pub fn note(self, zone: BlockPos) -> Option<Note> {
        if zone == self.zone() {
            Some(self.game.note_of(zone))
        } else {
            self.me.notes.get(&zone).or(self.town.chart.get(&zone)).copied()
        }
    }

    pub fn landmark(self, zone: BlockPos) -> Option<Landmark<'a>> {
        let is_known = self.holds(zone)
            && (zone == self.centre() || self.note(zone).is_some() || zone.steps_to(self.zone()) <= 1);
        let it = is_known.then(|| &self.game.state[zone])?;
        match &it.ruin {
            _ if zone == self.centre() => Some(Landmark::Town),
            Some(_) if it.buried > 0 => Some(Landmark::Mound(it.buried)),
            Some(ruin) => Some(Landmark::Ruin(&self.data.holdout.ruins[ruin])),
            None => (!it.rooms.is_empty()).then_some(Landmark::GreatRuin),
        }
    }

    pub(super) fn is_built_on(self, zone: BlockPos) -> bool {
        self.landmark(zone).is_some()
    }

    /// Only from inside.
    pub fn rooms(self, zone: BlockPos) -> &'a [Room] {
        if self.me.place == Place::Ruin(zone) { &self.game.state[zone].rooms } else { &[] }
    }

    /// What can be taken from here: the bank, the ground, or the cache of a ruin's room.
    pub fn at_hand(self) -> Option<&'a Heap> {
        match self.me.place {
            Place::Town => Some(&self.town.bank),
            Place::Desert(zone) => Some(&self.game.state[zone].lying),
            Place::Ruin(zone) => {
                self.game.room_of(self.seat).map(|room| &self.game.state[zone].rooms[room].cache)
            }
        }
    }

    /// Of the zone stood in: the citizens' control, and the zombies.
    pub fn control(self) -> (u16, u16) {
        (self.game.control(self.zone()), self.game.state[self.zone()].zombies)
    }

    /// Today's action points, with those that the bag's water and food would give.
    pub fn points_in_reach(self) -> i32 {
        i32::from(self.me.points)
            + i32::from(self.game.full_points(self.seat)) * self.refills().count() as i32
    }

    /// What in the bag would refill today's action points, with the water first.
    pub fn refills(self) -> impl Iterator<Item = &'a Supply> {
        let (me, is_dehydrated) = (self.me, self.me.thirst == super::Thirst::Dehydrated);
        let kinds = [(Does::Water, me.today.drank || is_dehydrated), (Does::Food, me.today.ate)];
        kinds
            .into_iter()
            .filter(|(_, is_spent)| !is_spent)
            .filter_map(move |(does, _)| me.bag.find(self.data, |it| it == does))
    }

    pub fn is_pinned(self) -> bool {
        self.game.unless_pinned(self.seat).is_err()
    }

    /// In percent, for a night spent here.
    pub fn camping_chance(self) -> i32 {
        self.game.camping_chance(self.seat, self.zone())
    }
}
