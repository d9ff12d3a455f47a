//! What follows from a seat's knowledge and the game's data.

use super::{Neighbour, SeatView};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::{
    BuildingEffect, Bulk, Construction, Factor, HoldoutRules, House, KindRules, Minutes, Scene, Supply,
    SupplyEffect, TownEvent, TownPlan,
};
use crate::holdout::affairs::{Grave, LastWords};
use crate::holdout::generator::layout::{self, Footing, RuinShape, Spot, StepKind};
use crate::holdout::life::Survey;
use crate::holdout::query::AttackRange;
use crate::holdout::watch::Watcher;
use crate::holdout::{
    Ballot, Battle, Call, Citizen, Command, Landmark, Office, Phase, Place, Post, Seat, SeatSet, Side, Site,
    ZoneNote, check,
};

const NIGHTS_FORESEEN: u16 = 10;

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

    pub fn days_of_water(&self) -> Option<f32> {
        self.town.days_of_water(self.alive, &self.factors)
    }

    /// Whether the well is low enough to lower morale.
    pub fn is_well_low(&self) -> bool {
        self.data.holdout.life.morale.is_well_low(self.days_of_water())
    }

    /// Whether the town knows that its walls alone will stop tonight's attack.
    pub fn will_walls_hold(&self) -> bool {
        self.town.fell_on.is_none() && self.estimate.is_some_and(|it| it.most <= self.defence.walls())
    }

    /// What anyone would expect of a day's attack, with no tower to look from.
    pub fn usual_attack(&self, day: u16) -> AttackRange {
        AttackRange::of_day(day).at_strength(self.attack_strength)
    }

    /// The first night after this that could overrun the walls as they stand, and the most that it could bring.
    pub fn first_unsafe_night(&self) -> Option<(u16, u32)> {
        let nights = (1..=NIGHTS_FORESEEN).map(|ahead| self.day + ahead);
        nights.map(|day| (day, self.usual_attack(day).most)).find(|&(_, most)| most > self.defence.walls())
    }

    /// The estimate if there is one, and otherwise the usual attack.
    pub fn expected_attack(&self) -> AttackRange {
        self.estimate.unwrap_or_else(|| self.usual_attack(self.day))
    }

    // This citizen.

    /// A latecomer does not count those before they came.
    pub fn nights_survived(&self) -> u16 {
        self.me.own_nights(self.day)
    }

    /// Whether this seat's stay is over. The town may go on.
    pub fn has_ended(&self) -> bool {
        !self.me.is_alive() || self.is_job_done
    }

    pub fn is_shunned(&self) -> bool {
        self.me.is_shunned(self.rules())
    }

    pub fn has_room(&self) -> bool {
        self.me.has_room(self.rules(), &self.factors)
    }

    pub fn bag_size(&self) -> usize {
        Citizen::bag_size(self.rules(), &self.factors)
    }

    /// Whether a supply is light, or is the only load that the citizen would have.
    pub fn can_lift(&self, supply: &Supply) -> bool {
        supply.bulk == Bulk::Light || self.me.load(&self.data).is_none()
    }

    /// Whether a load for two can be moved.
    pub fn can_haul(&self) -> bool {
        self.factors[Factor::Haul] > 0
            || self.me.today.leader.is_some_and(|leader| self.neighbour(leader).is_here())
            || self.followers_of(self.seat).any(Neighbour::is_here)
    }

    pub fn max_action_points(&self) -> u8 {
        self.me.max_action_points(self.rules(), &self.factors)
    }

    pub fn convert_cost(&self) -> u8 {
        self.town.convert_cost(&self.data, &self.factors)
    }

    /// The zombies that this citizen's house keeps out.
    pub fn door(&self) -> u32 {
        self.me.door(self.rules(), &self.factors)
    }

    /// This citizen, as they would be on the wall.
    pub fn watcher(&self) -> Watcher<'_> {
        let has_battlements = self.has(BuildingEffect::Battlements);
        Watcher { data: &self.data, citizen: &self.me, factors: self.factors, has_battlements }
    }

    /// How many more skills a hero may pick now.
    pub fn skill_picks(&self) -> usize {
        let days = self.data.holdout.life.skill_days.iter().filter(|&&day| day <= self.nights_survived() + 1);
        if self.me.profession.is_some() { days.count().saturating_sub(self.me.life.skills.len()) } else { 0 }
    }

    /// The scene that this citizen can answer now.
    pub fn scene(&self) -> Option<&Scene> {
        self.data.holdout.scenes.get(&self.encounter.as_ref()?.scene)
    }

    pub fn callers_scene(&self) -> Option<&Scene> {
        self.data.holdout.scenes.get(&self.caller.as_ref()?.scene)
    }

    pub fn odd_jobs(&self) -> impl Iterator<Item = &Scene> {
        self.town.affairs.odd_jobs.iter().filter_map(|id| self.data.holdout.scenes.get(id))
    }

    /// Whether the bag holds a supply that has this effect.
    pub fn carries(&self, effect: SupplyEffect) -> bool {
        self.me.bag.first_with(&self.data, effect).is_some()
    }

    pub fn is_armed(&self) -> bool {
        self.me.bag.find(&self.data, SupplyEffect::is_weapon).is_some()
    }

    /// Today's action points, with those that the bag's water and food would give.
    pub fn points_in_reach(&self) -> i32 {
        self.me.points_in_reach(&self.data, &self.factors)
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

    /// The living whom most clues to the ghoul fit. There are none until there is a clue.
    pub fn suspects(&self) -> Vec<Seat> {
        let affairs = &self.town.affairs;
        let living = || self.roll.iter().filter(|it| it.is_alive()).map(|it| it.seat);
        let most = living().map(|seat| affairs.clues_against(seat)).max().filter(|&most| most > 0);
        living().filter(|&seat| Some(affairs.clues_against(seat)) == most).collect()
    }

    // The day's event, and the night.

    /// The event whose vote is open.
    pub fn open_event(&self) -> Option<(&Ballot, &TownEvent)> {
        let ballot = self.town.affairs.open_ballot()?;
        Some((ballot, self.data.holdout.events.get(&ballot.event)?))
    }

    pub fn votes_for(&self, choice: u8) -> usize {
        self.roll.iter().filter(|it| it.choice == Some(choice)).count()
    }

    /// The attack, while it is under way.
    pub fn battle(&self) -> Option<&Battle> {
        self.town.affairs.ongoing_battle()
    }

    pub fn watchers_on(&self, side: Side) -> impl Iterator<Item = &Neighbour> {
        self.roll.iter().filter(move |it| it.post == Some(side))
    }

    /// The wall that a citizen's house is nearest.
    pub fn side_of(&self, seat: Seat) -> Side {
        Side::nearest(Spot::House(seat).pos(self.plan()))
    }

    // The works.

    pub fn plan(&self) -> &TownPlan {
        self.town.plan(&self.data)
    }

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

    pub fn has_upgradable_site(&self) -> bool {
        self.town.sites.iter().any(|site| site.can_be_upgraded(&self.data))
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

    /// Takes out the posts and last words that these seats have written in their own words.
    pub fn hide_words_of(&mut self, seats: SeatSet) {
        let is_hidden = |post: &Post| post.is_written() && seats.contains(post.seat);
        if self.town.forum.iter().any(is_hidden) {
            self.knowledge.town.forum.retain(|post| !is_hidden(post));
        }
        let is_muted =
            |grave: &Grave| matches!(grave.last_words, LastWords::Own(_)) && seats.contains(grave.seat);
        if self.town.affairs.graves.iter().any(is_muted) {
            for grave in self.knowledge.town.affairs.graves.iter_mut().filter(|it| is_muted(it)) {
                grave.last_words = LastWords::Unsaid;
            }
        }
    }

    /// Whether a step could end there, zone borders and locks aside.
    pub fn is_walkable(&self, pos: GridPos) -> bool {
        let footing =
            Footing { plan: self.plan(), bounds: self.bounds, maze: self.survey().map(|it| &it.floor) };
        footing.is_walkable(self.me.place, pos, |zone| self.landmark(zone).is_some())
    }

    /// What the citizen knows of the maze that they are in.
    pub fn survey(&self) -> Option<&Survey> {
        self.me.life.survey.as_ref().filter(|_| self.maze.is_some())
    }

    pub fn ruin_shape(&self) -> RuinShape {
        RuinShape::of(self.maze.as_ref())
    }
}
