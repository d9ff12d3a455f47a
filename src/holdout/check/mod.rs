//! Whether a command is allowed, from what its seat knows and nothing else.
//!
//! The town runs this before every command, and a screen runs it to grey a button out. So a greyed button cannot give
//! a secret away, and a refused command has changed nothing.

mod choices;

use super::generator::layout::{self, StepKind};
use super::refusal::{Shortage, Store, Unknown};
use super::rules::MAX_FOLLOWERS;
use super::{
    Call, Channel, Command, Inventory, LONGEST_SAYING, Landmark, LastWords, Neighbour, Office, Pace, Place,
    Profession, Refusal, Seat, SeatView, Sharing, Site, Thirst, WatchOrder, Wish,
};
use crate::base::{BlockPos, Dir, names};
use crate::data::words::word;
use crate::data::{BuildingEffect, Bulk, Consequence, Minutes, SupplyCount, SupplyEffect};

type Verdict = Result<(), Refusal>;

/// Says why the seat may not give this command. One that passes is carried out, though it may still fail on a secret,
/// as an assault does in a small town with no ghoul.
pub fn check(view: &SeatView, command: &Command) -> Verdict {
    let is_allowed_when_over =
        matches!(*command, Command::Say(channel, _) if view.sharing.is_some() || channel == Channel::Grave);
    require(!view.is_over || is_allowed_when_over, Refusal::Over)?;
    let has_started = view.has_started();
    match command {
        // Even the dead can talk, and wait for the next night.
        Command::Say(channel, text) => return say(view, *channel, text),
        Command::Sleep => return require(has_started, Refusal::NotStarted),
        _ => require(has_started, Refusal::NotStarted)?,
    }
    let me = &view.me;
    require(me.is_alive(), Refusal::Dead)?;
    match *command {
        Command::Order(order) => return give_order(view, order),
        Command::Vigil | Command::Wait(_) if view.battle().is_some() => return Ok(()),
        _ => require(view.battle().is_none() || command.is_talk(), Refusal::UnderAttack)?,
    }
    has_time_for(view, command)?;
    is_allowed_by_host(view, command)?;
    match *command {
        Command::Point(zone) => require(view.bounds.contains(zone), Refusal::NoSuch(Unknown::Zone)),
        Command::Say(..) | Command::Wait(_) | Command::Sleep | Command::Follow(None) => Ok(()),
        Command::Vigil | Command::Order(_) => Ok(()),
        Command::Step(dir) => step(view, dir),
        Command::Go(dir) => go(view, dir),
        Command::Flee(dir) => {
            next_zone(view, dir)?;
            can_spend(view, 1)
        }
        Command::Leave => leave(view),
        Command::Enter => enter(view),
        Command::Use(ref supply) => use_supply(view, supply),
        Command::Give(ref supply) => {
            at_hand(view)?;
            holds(view, &me.bag, Store::Bag, supply)
        }
        Command::Take(ref supply) => take(view, supply),
        Command::Stow(ref supply) => {
            in_town(view)?;
            holds(view, &me.bag, Store::Bag, supply)
        }
        Command::Fetch(ref supply) => {
            in_town(view)?;
            has_room(view)?;
            holds(view, &me.chest, Store::Chest, supply)?;
            can_lift(view, supply)
        }
        Command::Convert(ref supply) => convert(view, supply),
        Command::Build(ref id, points) => build(view, site(view, id)?, points),
        Command::Draw => draw(view),
        Command::Upgrade => upgrade(view),
        Command::Scan => {
            may_use(view, BuildingEffect::Watchtower)?;
            require(!me.today.scanned, Refusal::AlreadyScanned)
        }
        Command::Watch(joins) => {
            if joins || !me.today.is_on_watch {
                may_use(view, BuildingEffect::Battlements)?;
            }
            require(!(joins && me.terrified), Refusal::Terrified)
        }
        Command::Guard(_) => {
            in_good_standing(view)?;
            require(!me.terrified, Refusal::Terrified)
        }
        Command::Gate => move_gate(view),
        Command::Steal(victim) => steal(view, other(view, victim)?),
        Command::Complain(accused) => complain(view, living_other(view, accused)?),
        Command::Assault(victim) => {
            beside(view, victim)?;
            require(!me.terrified, Refusal::Terrified)?;
            can_spend(view, view.rules().assault_cost)
        }
        Command::Devour(victim) => {
            beside(view, victim)?;
            require(me.is_ghoul(), Refusal::NotAGhoul)?;
            require(me.ghoul_hunger != Some(0), Refusal::NotHungry)
        }
        Command::Cure(patient) => cure(view, patient),
        Command::Rain => {
            in_town(view)?;
            may_perform_rite(view)
        }
        Command::Vote(office, candidate) => {
            living(view, candidate)?;
            in_town(view)?;
            require(view.town.officers[office].is_none(), Refusal::OfficeFilled)
        }
        Command::Post(ref call) => post(view, call),
        Command::Follow(Some(leader)) => follow(view, beside(view, leader)?),
        Command::Search => require(in_desert(view)? != view.town_zone(), Refusal::NothingByGate),
        Command::Fight => fight(view),
        Command::Camp => {
            in_desert(view)?;
            require(!me.today.is_camping, Refusal::AlreadyCamping)
        }
        Command::Explore => explore(view),
        Command::Knack => knack(view),
        Command::Choose(index) => choices::choose(view, index),
        Command::OddJob(ref id, index) => choices::odd_job(view, id, index),
        Command::Answer(index) => choices::answer(view, index),
        Command::Cast(index) => choices::cast(view, index),
        Command::Argue(index) => choices::argue(view, index),
        Command::Back(ref id) => choices::back_upgrade(view, id),
        Command::Craft(ref id) => choices::craft(view, id),
        Command::Learn(ref id) => choices::learn(view, id),
        Command::Perform(ref id) => choices::perform(view, id),
        Command::Offer(seat) => offer(view, seat),
        Command::Poison(victim) => {
            living_other(view, victim)?;
            in_town(view)?;
            require(view.carries(SupplyEffect::Poison), Refusal::NoPoison)
        }
        Command::Frame(scapegoat) => {
            living_other(view, scapegoat)?;
            in_town(view)?;
            require(me.is_ghoul(), Refusal::NotAGhoul)?;
            require(!me.today.has_framed, Refusal::AlreadyFramed)?;
            can_spend(view, view.data.holdout.life.vices.framing)
        }
    }
}

// Conditions that many commands share.

fn require(condition: bool, otherwise: Refusal) -> Verdict {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// In a shared town, a step within a place takes no time.
fn has_time_for(view: &SeatView, command: &Command) -> Verdict {
    let me = &view.me;
    let pace = view.sharing.filter(|_| me.is_person()).map(|it| it.terms.pace);
    let is_free = match *command {
        Command::Step(dir) => {
            pace.is_some() && layout::stays_in_place(me.place, me.pos.step(dir), view.bounds)
        }
        Command::Cast(_) | Command::Back(_) | Command::Vigil | Command::Learn(_) => true,
        _ => command.is_talk(),
    };
    if is_free {
        return Ok(());
    }
    require(me.busy_until < view.rules().day.attack, Refusal::DayIsSpent)?;
    let excess = me.busy_until - view.time - view.data.sharing.lead;
    require(pace != Some(Pace::Brisk) || excess <= Minutes::ZERO, Refusal::Ahead(view.time + excess))
}

fn is_allowed_by_host(view: &SeatView, command: &Command) -> Verdict {
    let Some(Sharing { terms, .. }) = view.sharing else { return Ok(()) };
    let is_forbidden = match *command {
        Command::Steal(victim) => terms.forbids_theft && living(view, victim).is_ok(),
        Command::Assault(_) | Command::Poison(_) => terms.forbids_assault,
        Command::Gate => {
            let is_late = view.time_left() <= view.data.sharing.late_gate;
            terms.forbids_late_gate && is_late && !view.town.gate_open && view.me.is_person()
        }
        _ => false,
    };
    require(!is_forbidden, Refusal::ForbiddenByHost)
}

fn in_town(view: &SeatView) -> Verdict {
    require(view.me.is_in_town(), Refusal::NotInTown)
}

fn in_desert(view: &SeatView) -> Result<BlockPos, Refusal> {
    match view.me.place {
        Place::Desert(zone) => Ok(zone),
        _ => Err(Refusal::NotInDesert),
    }
}

fn in_good_standing(view: &SeatView) -> Verdict {
    in_town(view)?;
    require(!view.is_shunned(), Refusal::Shunned)
}

fn may_use(view: &SeatView, building: BuildingEffect) -> Verdict {
    in_good_standing(view)?;
    if view.has(building) { Ok(()) } else { Err(Refusal::Unbuilt(word(building))) }
}

fn can_spend(view: &SeatView, needed: u8) -> Verdict {
    let has = view.me.action_points;
    require(has >= needed, Refusal::Tired { needed, has })
}

fn has_room(view: &SeatView) -> Verdict {
    require(view.has_room(), Refusal::BagFull)
}

fn can_lift(view: &SeatView, supply: &str) -> Verdict {
    require(view.data.holdout.supplies.get(supply).is_none_or(|it| view.can_lift(it)), Refusal::AlreadyLaden)
}

fn not_pinned(view: &SeatView) -> Verdict {
    require(!view.is_pinned, Refusal::Pinned { zombies: view.zombies(), control: view.control })
}

fn at_hand(view: &SeatView) -> Result<&Inventory, Refusal> {
    view.at_hand.as_ref().ok_or(Refusal::NothingInCorridor)
}

fn holds(view: &SeatView, inventory: &Inventory, store: Store, supply: &str) -> Verdict {
    let supplies = &view.data.holdout.supplies;
    let id = supplies.find(supply).ok_or(Refusal::NoSuch(Unknown::Supply))?;
    if inventory.count(id) > 0 { Ok(()) } else { Err(Refusal::Lacks(store, supplies[id].name.clone())) }
}

fn holds_materials(view: &SeatView, inventory: &Inventory, store: Store, needs: &[SupplyCount]) -> Verdict {
    let mut shortages = Vec::new();
    for need in needs {
        let count = need.count.saturating_sub(inventory.count(need.supply.id()));
        if count > 0 {
            shortages.push(Shortage { name: view.data.holdout.supplies[&need.supply].name.clone(), count });
        }
    }
    require(shortages.is_empty(), Refusal::LacksMaterials(store, shortages))
}

fn site<'a>(view: &'a SeatView, id: &str) -> Result<&'a Site, Refusal> {
    let construction = view.data.holdout.constructions.find(id);
    construction.and_then(|id| view.town.site(id)).ok_or(Refusal::NoSuch(Unknown::Site))
}

fn other(view: &SeatView, seat: Seat) -> Result<&Neighbour, Refusal> {
    view.roll.get(seat.index()).filter(|_| seat != view.seat).ok_or(Refusal::NoSuch(Unknown::OtherCitizen))
}

fn living(view: &SeatView, seat: Seat) -> Result<&Neighbour, Refusal> {
    view.roll.get(seat.index()).filter(|it| it.is_alive()).ok_or(Refusal::NoSuch(Unknown::LivingCitizen))
}

fn living_other(view: &SeatView, seat: Seat) -> Result<&Neighbour, Refusal> {
    other(view, seat)?;
    living(view, seat)
}

/// Another living citizen, in the same place.
fn beside(view: &SeatView, seat: Seat) -> Result<&Neighbour, Refusal> {
    let neighbour = living_other(view, seat)?;
    require(neighbour.is_here(), Refusal::Elsewhere)?;
    Ok(neighbour)
}

// Moving.

fn step(view: &SeatView, dir: Dir) -> Verdict {
    let to = view.me.pos.step(dir);
    match layout::step_kind(view.me.place, to, view.bounds) {
        StepKind::OutOfTown => leave(view),
        StepKind::IntoTown => enter(view),
        _ if !view.is_walkable(to) => Err(Refusal::Blocked),
        StepKind::OverBorder(dir) => go(view, dir),
        StepKind::InRuin(_) => {
            let room = view.ruin_shape().room_with_door(to).and_then(|index| view.rooms.get(index));
            let has_key = view.carries(SupplyEffect::Key);
            require(has_key || !room.is_some_and(|room| room.locked), Refusal::DoorLocked)
        }
        StepKind::Plain => Ok(()),
    }
}

fn next_zone(view: &SeatView, dir: Dir) -> Verdict {
    let from = in_desert(view)?;
    require(!dir.is_diagonal(), Refusal::DiagonalMove)?;
    require(view.bounds.contains(from.step(dir)), Refusal::EdgeOfDesert)?;
    match view.me.load(&view.data) {
        Some(load) if load.bulk == Bulk::ForTwo && !view.can_haul() => {
            Err(Refusal::TooHeavy(load.name.clone()))
        }
        _ => Ok(()),
    }
}

fn go(view: &SeatView, dir: Dir) -> Verdict {
    next_zone(view, dir)?;
    not_pinned(view)?;
    can_spend(view, 1)
}

fn leave(view: &SeatView) -> Verdict {
    in_town(view)?;
    require(view.town.gate_open, Refusal::GateShutFromInside)
}

fn enter(view: &SeatView) -> Verdict {
    require(in_desert(view)? == view.town_zone(), Refusal::TownIsFar)?;
    require(view.town.gate_open, Refusal::GateShutFromOutside)
}

fn follow(view: &SeatView, leader: &Neighbour) -> Verdict {
    let party_of = |seat| view.followers_of(seat).filter(|it| it.is_here()).count();
    require(party_of(leader.seat) < MAX_FOLLOWERS, Refusal::PartyFull)?;
    require(leader.leader.is_none(), Refusal::LeaderIsFollowing)?;
    require(party_of(view.seat) == 0, Refusal::HasFollowers)
}

// Supplies.

fn use_supply(view: &SeatView, supply: &str) -> Verdict {
    let me = &view.me;
    let holdout = &view.data.holdout;
    holds(view, &me.bag, Store::Bag, supply)?;
    let id = holdout.supplies.find(supply).ok_or(Refusal::NoSuch(Unknown::Supply))?;
    match holdout.supplies[id].effect {
        SupplyEffect::Water => {
            require(!me.today.drank || me.thirst != Thirst::Quenched, Refusal::AlreadyDrank)
        }
        SupplyEffect::Food => require(!me.today.ate, Refusal::AlreadyAte),
        SupplyEffect::Flesh => require(!me.today.ate || me.is_ghoul(), Refusal::AlreadyAte),
        SupplyEffect::Tonic { .. } => Ok(()),
        SupplyEffect::Bandage => require(me.wounded, Refusal::NotWounded),
        SupplyEffect::Medicine => require(me.infected, Refusal::NotInfected),
        SupplyEffect::Calm => require(me.terrified, Refusal::NotTerrified),
        SupplyEffect::Blueprint(_) => in_town(view),
        SupplyEffect::Chest(rarity) => {
            let blueprint = holdout.supply_with(SupplyEffect::Blueprint(rarity));
            require(blueprint.is_some(), Refusal::NoSuch(Unknown::Supply))
        }
        SupplyEffect::Usable => {
            let is_drink = holdout.supplies[id].then.iter().any(|it| matches!(it, Consequence::Drunk));
            require(!(is_drink && (me.vices.is_drunk || me.vices.is_hungover)), Refusal::HadEnoughToDrink)
        }
        _ => Err(Refusal::NotUsable),
    }
}

fn take(view: &SeatView, supply: &str) -> Verdict {
    let store = if view.me.is_in_town() { Store::Bank } else { Store::Ground };
    if store == Store::Bank {
        in_good_standing(view)?;
        require(view.me.today.withdrawn < view.rules().withdrawals, Refusal::WithdrawalLimit)?;
    }
    has_room(view)?;
    holds(view, at_hand(view)?, store, supply)?;
    can_lift(view, supply)
}

fn draw(view: &SeatView) -> Verdict {
    in_town(view)?;
    require(view.me.today.drawn < view.rations_allowed(), Refusal::AlreadyDrew)?;
    require(view.town.well > 0, Refusal::WellIsDry)?;
    has_room(view)
}

// Work.

fn upgrade(view: &SeatView) -> Verdict {
    in_town(view)?;
    let house = view.next_house().ok_or(Refusal::HouseAtTopLevel)?;
    holds_materials(view, &view.me.bag, Store::Bag, &house.needs)?;
    can_spend(view, house.labour)
}

/// The materials must be in the bank for work to go on, though they are used only when it is finished.
fn build(view: &SeatView, site: &Site, offered: u8) -> Verdict {
    let constructions = &view.data.holdout.constructions;
    let construction = &constructions[&site.kind];
    in_good_standing(view)?;
    require(!site.built || site.damage > 0, Refusal::SiteIsSound)?;
    require(site.unlocked, Refusal::NeedsBlueprint)?;
    if !site.built {
        if site.is_barred
            && let Some(rival) = view.town.rival(&view.data, construction)
        {
            return Err(Refusal::RivalStands(rival.name.clone()));
        }
        if let Some(prerequisite) = &construction.prerequisite
            && !view.is_open(site)
        {
            return Err(Refusal::Unbuilt(constructions[prerequisite].name.clone()));
        }
        holds_materials(view, &view.town.bank, Store::Bank, &construction.needs)?;
    }
    can_spend(view, site.points_taken(&view.data, offered).saturating_sub(view.me.today.building_points))
}

fn convert(view: &SeatView, supply: &str) -> Verdict {
    let holdout = &view.data.holdout;
    let id = holdout.supplies.find(supply).ok_or(Refusal::NoSuch(Unknown::Supply))?;
    may_use(view, BuildingEffect::Workshop)?;
    require(holdout.rules.converts_to.iter().any(|it| it.id() == id), Refusal::NotConvertible)?;
    let scrap = holdout.supply_with(SupplyEffect::Scrap);
    require(scrap.is_some_and(|scrap| view.town.bank.count(scrap) > 0), Refusal::NoScrap)?;
    can_spend(view, view.convert_cost())
}

fn move_gate(view: &SeatView) -> Verdict {
    require(view.zone() == view.town_zone(), Refusal::GateIsFar)?;
    require(view.town.fell_on.is_none(), Refusal::GateIsBroken)?;
    require(view.town.gate_open || !view.is_gate_locked(), Refusal::GateIsLocked)?;
    can_spend(view, 1)
}

fn give_order(view: &SeatView, order: WatchOrder) -> Verdict {
    require(view.me.today.is_on_watch, Refusal::NotOnWatch)?;
    let has_missile = || view.watcher().effect_of(order, false).1.is_some();
    require(order != WatchOrder::Throw || has_missile(), Refusal::NothingToThrow)
}

// Other citizens.

fn offer(view: &SeatView, seat: Seat) -> Verdict {
    beside(view, seat)?;
    let Some(Wish::Supply(wanted)) = view.town.affairs.wishes.get(&seat) else {
        return Err(Refusal::NoWishForSupply);
    };
    holds(view, &view.me.bag, Store::Bag, wanted)
}

/// Taking from the dead is no crime, and has no limit.
fn steal(view: &SeatView, victim: &Neighbour) -> Verdict {
    in_town(view)?;
    if victim.is_alive() {
        require(!victim.is_inside, Refusal::OwnerAtHome)?;
        require(!view.me.today.stole, Refusal::AlreadyStole)?;
    }
    has_room(view)
}

fn complain(view: &SeatView, accused: &Neighbour) -> Verdict {
    in_town(view)?;
    require(!view.is_shunned() && !accused.is_shunned, Refusal::ComplaintWithShunned)?;
    require(!accused.complained_of, Refusal::AlreadyComplained)
}

fn may_perform_rite(view: &SeatView) -> Verdict {
    require(view.holds_office(Office::Shaman), Refusal::NotShaman)?;
    require(view.has_rite_left(), Refusal::NoRitesLeft)
}

fn cure(view: &SeatView, patient: Seat) -> Verdict {
    let patient = if patient == view.seat { view.neighbour(patient) } else { beside(view, patient)? };
    require(!view.kind_rules().one_rite, Refusal::RainOnly)?;
    require(patient.is_hurt || patient.looks_terrified, Refusal::NothingToCure)?;
    may_perform_rite(view)
}

fn post(view: &SeatView, call: &Call) -> Verdict {
    require(!view.has_posted(call), Refusal::AlreadySaid)?;
    match *call {
        Call::Propose(ref id) => require(view.is_open(site(view, id)?), Refusal::SiteNotOpen),
        Call::Ration(_) => Ok(()),
        // Each costs the town morale, so only one in good standing makes it, and only one a day.
        Call::Muster | Call::AllHands => {
            require(!view.is_shunned(), Refusal::Shunned)?;
            require(view.calls().all(|(_, made)| made != call), Refusal::AlreadyCalled)
        }
        Call::Rescue(seat) if seat == view.seat => require(view.is_pinned, Refusal::NotPinned),
        Call::Rescue(_) => require(view.calls().any(|(_, made)| made == call), Refusal::NoCryForHelp),
        Call::Accuse(seat) => living_other(view, seat).map(drop),
        Call::Expedition => in_town(view),
        Call::Answer(number, _) => {
            require(view.calls().any(|(post, _)| post.number == number), Refusal::NoSuch(Unknown::Call))
        }
    }
}

fn say(view: &SeatView, channel: Channel, text: &str) -> Verdict {
    require(names::is_one_line(names::trim(text), LONGEST_SAYING), Refusal::BadText)?;
    if channel == Channel::Grave {
        let grave = view.town.affairs.grave_of(view.seat);
        return require(grave.is_some_and(|it| it.last_words == LastWords::Unsaid), Refusal::NoLastWords);
    }
    if channel == Channel::Nearby || !view.me.is_alive() {
        return Ok(());
    }
    if let Channel::Reply(number) = channel {
        require(view.town.forum.iter().any(|post| post.number == number), Refusal::NoSuch(Unknown::Post))?;
    }
    require(view.me.today.posts < view.data.sharing.posts_a_day, Refusal::TooManyPosts)
}

// The desert.

fn fight(view: &SeatView) -> Verdict {
    in_desert(view)?;
    require(view.zombies() > 0, Refusal::NoZombies)?;
    require(!view.me.terrified, Refusal::TooTerrifiedToFight)?;
    can_spend(view, if view.is_armed() { 0 } else { 1 })
}

fn explore(view: &SeatView) -> Verdict {
    let zone = in_desert(view)?;
    require(view.landmark(zone) == Some(&Landmark::GreatRuin), Refusal::NoGreatRuin)?;
    require(!view.me.terrified && !view.me.wounded, Refusal::UnfitToExplore)?;
    not_pinned(view)?;
    can_spend(view, 1)
}

fn knack(view: &SeatView) -> Verdict {
    let me = &view.me;
    in_desert(view)?;
    require(matches!(me.profession, Some(Profession::Tamer | Profession::Survivalist)), Refusal::NoKnack)?;
    require(!me.today.used_knack, Refusal::AlreadyUsedKnack)?;
    if me.profession == Some(Profession::Tamer) {
        require(me.bag.supplies(&view.data).any(super::rules::dog_carries), Refusal::NoLootForDog)
    } else {
        has_room(view)
    }
}
