//! What follows from a seat's knowledge and the game's data.

use super::{Neighbour, SeatView};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::{BuildingEffect, Construction, HoldoutRules, House, KindRules, Minutes, SupplyEffect};
use crate::holdout::generator::layout::{self, StepKind};
use crate::holdout::query::AttackRange;
use crate::holdout::{
    Call, Command, Landmark, Office, Phase, Place, Post, Seat, SeatSet, Site, ZoneNote, check,
};

impl SeatView {
    pub fn rules(&self) -> &HoldoutRules {
        &self.data.holdout.rules
    }

    pub fn kind_rules(&self) -> &KindRules {
        self.kind.rules(&self.data)
    }

    /// How long it is until the attack.
    pub fn time_left(&self) -> Minutes {
        self.rules().day.attack - self.time
    }

    /// The estimate if there is one, and otherwise the usual attack.
    pub fn expected_attack(&self) -> AttackRange {
        self.estimate.unwrap_or(self.usual_attack)
    }

    // This citizen.

    /// A latecomer does not count those before they came.
    pub fn nights_survived(&self) -> u16 {
        let missed = self.me.tenant.as_ref().map_or(0, |tenant| tenant.since.saturating_sub(1));
        self.me.nights_survived(self.day).saturating_sub(missed)
    }

    /// Whether this seat's stay is over. The town may go on.
    pub fn has_ended(&self) -> bool {
        !self.me.is_alive() || self.is_job_done
    }

    pub fn is_shunned(&self) -> bool {
        self.me.is_shunned(self.rules())
    }

    pub fn has_room(&self) -> bool {
        self.me.has_room(self.rules())
    }

    pub fn is_armed(&self) -> bool {
        self.me.bag.find(&self.data, SupplyEffect::is_weapon).is_some()
    }

    /// Today's action points, with those that the bag's water and food would give.
    pub fn points_in_reach(&self) -> i32 {
        self.me.points_in_reach(&self.data)
    }

    /// The rations that this citizen may draw in a day.
    pub fn rations_allowed(&self) -> u8 {
        if self.has(BuildingEffect::Pump) && !self.is_shunned() { 2 } else { 1 }
    }

    /// None at the top level.
    pub fn next_house(&self) -> Option<&House> {
        self.rules().houses.get(usize::from(self.me.house) + 1)
    }

    pub fn holds_office(&self, office: Office) -> bool {
        self.town.officers[office] == Some(self.seat)
    }

    pub fn has_rite_left(&self) -> bool {
        self.me.today.rites < if self.kind_rules().one_rite { 1 } else { self.rules().rites }
    }

    // The others.

    pub fn neighbour(&self, seat: Seat) -> &Neighbour {
        &self.roll[seat.index()]
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    pub fn followers_of(&self, leader: Seat) -> impl Iterator<Item = &Neighbour> {
        self.roll.iter().filter(move |it| it.leader == Some(leader))
    }

    /// Today's calls with their posts, latest first.
    pub fn calls(&self) -> impl Iterator<Item = (&Post, &Call)> {
        self.town.calls(self.day)
    }

    /// Whether this citizen has made the call today. One who is pinned again, somewhere else, has not.
    pub fn has_posted(&self, call: &Call) -> bool {
        let is_stale = |post: &Post| post.is_cry_for_help() && post.zone != Some(self.zone());
        self.calls().any(|(post, made)| post.seat == self.seat && made == call && !is_stale(post))
    }

    // The works.

    pub fn sites(&self) -> impl Iterator<Item = (&Construction, &Site)> {
        self.town.sites.iter().map(|site| (&self.data.holdout.constructions[&site.kind], site))
    }

    pub fn has(&self, effect: BuildingEffect) -> bool {
        self.town.has(&self.data, effect)
    }

    /// Whether a site could be built now, given the materials.
    pub fn is_open(&self, site: &Site) -> bool {
        self.town.is_open(&self.data, site)
    }

    pub fn can_afford(&self, construction: &Construction) -> bool {
        self.town.bank.covers(&construction.needs)
    }

    /// Whether the portal lock now keeps a shut gate from being opened.
    pub fn is_gate_locked(&self) -> bool {
        self.time_left() <= self.rules().locked_for && self.has(BuildingEffect::PortalLock)
    }

    // The desert.

    pub fn town_zone(&self) -> BlockPos {
        self.bounds.town_zone()
    }

    /// The zone stood in. In town it is the town's.
    pub fn zone(&self) -> BlockPos {
        match self.me.place {
            Place::Town => self.town_zone(),
            Place::Desert(zone) | Place::Ruin(zone) => zone,
        }
    }

    /// The zombies in the zone stood in.
    pub fn zombies(&self) -> u16 {
        self.here.zombies
    }

    pub fn distance_home(&self, zone: BlockPos) -> i32 {
        self.bounds.distance_home(zone)
    }

    /// The zone stood in as it is; any other by the newer of the citizen's own note and the town's map.
    pub fn note(&self, zone: BlockPos) -> Option<&ZoneNote> {
        if zone == self.zone() {
            return Some(&self.here);
        }
        match (self.me.notes.get(&zone), self.town.map.get(&zone)) {
            (Some(own), Some(towns)) if towns.is_newer_than(own) => Some(towns),
            (own, towns) => own.or(towns),
        }
    }

    /// What is known to stand in a zone. A landmark can be seen from the next zone.
    pub fn landmark(&self, zone: BlockPos) -> Option<&Landmark> {
        let here = self.zone();
        if zone == self.town_zone() {
            Some(&Landmark::Town)
        } else if zone.steps_to(here) <= 1 {
            self.nearby_landmarks[(3 * (zone.y - here.y + 1) + zone.x - here.x + 1) as usize].as_ref()
        } else {
            self.note(zone)?.landmark.as_ref()
        }
    }

    /// Where a step would end, if it is allowed and nothing else would come of it.
    pub fn plain_step(&self, dir: Dir) -> Option<GridPos> {
        let to = self.me.pos.step(dir);
        let is_plain = matches!(layout::step_kind(self.me.place, to, self.bounds), StepKind::Plain);
        (is_plain && check(self, &Command::Step(dir)).is_ok()).then_some(to)
    }

    /// Shows the citizen on another grid of the same place, before the town has said so.
    pub fn foresee_step(&mut self, to: GridPos) {
        let seat = self.seat;
        self.knowledge.me.pos = to;
        self.knowledge.roll[seat.index()].pos = Some(to);
    }

    /// False only while a shared town's people are gathering.
    pub fn has_started(&self) -> bool {
        self.sharing.is_none_or(|it| it.phase != Phase::Gathering)
    }

    /// Takes out the posts that these seats have written in their own words.
    pub fn hide_words_of(&mut self, seats: SeatSet) {
        let is_hidden = |post: &Post| post.is_written() && seats.contains(post.seat);
        if self.town.forum.iter().any(is_hidden) {
            self.knowledge.town.forum.retain(|post| !is_hidden(post));
        }
    }

    /// Whether a step could end there, zone borders and locks aside.
    pub fn is_walkable(&self, pos: GridPos) -> bool {
        layout::is_walkable(self.me.place, pos, self.bounds, |zone| self.landmark(zone).is_some())
    }
}
