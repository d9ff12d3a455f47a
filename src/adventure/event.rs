//! What the hero perceived, as plain facts. The interface animates them, and `narration` puts them into words.

use super::actors::{ActorId, HERO};
use super::allies::AllyEvent;
use super::clock::PartOfDay;
use super::combat::{Death, Source};
use super::hazards::GroundEvent;
use super::news::NewsEvent;
use super::outdoors::OutdoorEvent;
use super::parties::PartyEvent;
use super::pins::Pin;
use super::rilmani::RilmaniEvent;
use super::set_pieces::SetPieceEvent;
use super::tale::Telling;
use super::town::board::Reward;
use super::town::rumours::{Remark, Silence};
use super::winning::WinningEvent;
use super::winning::chiefs::TitleId;
use super::{Dream, Item, Job, Reclaiming};
use crate::base::{Dir, GridPos};
use crate::campaign::Captain;
use crate::data::words::Tone;
use crate::data::{
    Cue, DungeonRule, Element, Favour, Id, Inhabitants, ItemKind, Keepsake, Mutation, Perk, Species, Spell,
    SpriteSet, Stat, Status, Talent, Trap,
};
use crate::world::{FloorId, Landmark, MouthId, PlaceId, SettlementId};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Moved {
        actor: ActorId,
        from: GridPos,
        to: GridPos,
    },
    /// A melee attack begins.
    Swung {
        by: ActorId,
        from: GridPos,
        at: GridPos,
    },
    Flew {
        what: Projectile,
        from: GridPos,
        to: GridPos,
    },
    /// A harmful power covers these grids in sight.
    Blast {
        element: Option<Element>,
        from: GridPos,
        grids: Vec<GridPos>,
    },
    Sparkle(GridPos),

    Missed {
        attacker: Participant,
        defender: Participant,
        source: Source,
    },
    /// A blow landed that does no damage.
    Touched {
        attacker: Participant,
        defender: Participant,
        verb: String,
    },
    Damaged(Hit),
    Healed {
        at: GridPos,
        amount: i32,
    },
    /// A creature died.
    Died {
        victim: Participant,
        killer: Option<Participant>,
    },
    StatusBegan {
        actor: Participant,
        status: Status,
    },
    StatusResisted {
        actor: Participant,
        status: Status,
    },
    StatusEnded {
        actor: Participant,
        status: Status,
    },
    TrapSprung {
        victim: Participant,
        trap: Id<Trap>,
    },
    /// A trigger went off, with the text that its data gives.
    Reacted {
        actor: Participant,
        text: String,
        tone: Tone,
    },

    Levelled(u8),
    /// The hero was carried somewhere without walking.
    Carried,
    /// The hero came in at the gate of a place, or onto a floor.
    Arrived,
    /// A deed has taken effect.
    LawRose(Landmark),
    /// The hero slept at an inn.
    Slept(Option<Dream>),
    /// The hero began a conversation.
    Addressed(Participant),
    Pinned(Pin),
    Told(Telling),

    Creature(Participant, CreatureEvent),
    Ally(Participant, AllyEvent),
    Hero(HeroEvent),
    Item(ItemEvent),
    Travel(TravelEvent),
    Outdoor(OutdoorEvent),
    Winning(WinningEvent),
    Rilmani(RilmaniEvent),
    Dungeon(DungeonEvent),
    Town(TownEvent),
    SetPiece(SetPieceEvent),
    Frontier(FrontierEvent),
    Ground(GroundEvent),
    News(NewsEvent),
    Party(PartyEvent),
}

impl Event {
    /// Whether it is something new that a walk in the window pauses for. A script's walk never does.
    pub fn pauses_walk(&self) -> bool {
        matches!(
            self,
            Event::SetPiece(SetPieceEvent::Sighted { .. })
                | Event::News(NewsEvent::Siege(_))
                | Event::Party(
                    PartyEvent::Met { is_in_the_open: true, .. }
                        | PartyEvent::Hailed { .. }
                        | PartyEvent::AssaultBegan { .. }
                )
        )
    }
}

/// A loss of health.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub victim: Participant,
    pub by: Option<Participant>,
    pub source: Source,
    pub element: Option<Element>,
    pub amount: i32,
    /// The percentage of the element that got through. `amount` is what was left.
    pub exposure: i32,
    pub is_fatal: bool,
}

/// An actor in an event, as the hero perceived it then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Participant {
    pub id: ActorId,
    pub pos: GridPos,
    pub identity: Identity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Identity {
    Hero,
    Creature {
        species: Id<Species>,
        is_captain: bool,
    },
    Chief {
        species: Id<Species>,
        title: TitleId,
    },
    /// Seen or not. `name` is an index among the names for its species.
    Companion {
        species: Id<Species>,
        name: u16,
    },
    /// One of a party on the roads.
    Member {
        species: Id<Species>,
        captain: Option<Captain>,
    },
    Unseen,
}

impl Participant {
    pub fn is_hero(self) -> bool {
        self.id == HERO
    }

    pub fn is_seen(self) -> bool {
        self.identity != Identity::Unseen
    }

    pub fn species(self) -> Option<Id<Species>> {
        match self.identity {
            Identity::Creature { species, .. }
            | Identity::Chief { species, .. }
            | Identity::Companion { species, .. }
            | Identity::Member { species, .. } => Some(species),
            Identity::Hero | Identity::Unseen => None,
        }
    }

    pub fn is_companion(self) -> bool {
        matches!(self.identity, Identity::Companion { .. })
    }
}

/// An item in an event, and whether the hero knew its kind then.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedItem {
    pub item: Item,
    pub is_known: bool,
}

/// What is seen flying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projectile {
    Item(Id<SpriteSet>),
    Magic(Option<Element>),
}

/// Something that a creature does or undergoes.
#[derive(Clone, Debug, PartialEq)]
pub enum CreatureEvent {
    /// It is the first of its species that the hero has seen.
    FirstSeen,
    Woke,
    Ambushed,
    Noticed(Participant),
    /// The texts are its ability's.
    Warned {
        text: String,
    },
    UsedAbility {
        text: String,
    },
    /// It came after the hero by a stair.
    Pursued,
    Multiplied,
    Split,
    Reflected,
    Staggered {
        was_readying: bool,
    },
    Distracted,
    FellAsleep,
    ResistedSleep,
    HasNoLife,
    /// Through the floor.
    Fell,
    Stole(NamedItem),
    Spoke(Remark),
    GaveNoAnswer(Silence),
}

/// A change to the hero's character or condition.
#[derive(Clone, Debug, PartialEq)]
pub enum HeroEvent {
    NearDeath,
    Killed(Death),
    /// Full health fell below what they had.
    FullHealthFell {
        lost: i32,
    },
    LostLevel(u8),
    GainedPerk(Perk),
    CanCast(Id<Spell>),
    ExperienceDrained {
        lost: u32,
        is_halved: bool,
    },
    ExperienceRestored,
    ManaDrained(i32),
    StatGained(Stat),
    StatDrained(Stat),
    StatSustained(Stat),
    StatsRestored,
    Mutated(Id<Mutation>),
    MutationsCleared,
    TookKeepsake {
        taken: Id<Keepsake>,
        displaced: Option<Id<Keepsake>>,
    },
    /// An oath has been kept, or a burden has worn off.
    KeepsakeEnded(Id<Keepsake>),
    Hungry,
    Starving,
    LightWentOut,
    Cast(Id<Spell>),
    Fumbled(Id<Spell>),
    EarnedPick,
    Learned(Id<Talent>),
    Performed(Id<Talent>),
    /// Something has ended its cooldown early.
    TalentReady(Id<Talent>),
    /// A confused step went nowhere.
    Blundered,
    HeldFast,
    FoiledTheft,
    /// A summons found no room.
    CalledInVain,
    NoticedTrap(Id<Trap>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemEvent {
    PickedUp(Vec<NamedItem>),
    LeftLying {
        items: Vec<NamedItem>,
        is_guarded: bool,
        is_pack_full: bool,
    },
    Dropped(NamedItem),
    Worn(NamedItem),
    PutAway(NamedItem),
    Used(NamedItem),
    Ate(NamedItem),
    Refuelled(NamedItem),
    Thrown(NamedItem),
    /// A thrown potion hit nobody.
    Wasted,
    Identified(Item),
    Enchanted(NamedItem),
    Recharged {
        kind: Id<ItemKind>,
        charges: u8,
    },
    /// Recharging destroyed it.
    Burst(Id<ItemKind>),
    ChestOpened(Id<ItemKind>),
    ChestDisarmed,
}

/// Where the hero has come, and what they find there.
#[derive(Clone, Debug, PartialEq)]
pub enum TravelEvent {
    Began,
    FirstRoad {
        to: PlaceId,
        gate: Dir,
    },
    FirstStair,
    NeedsSpellbook,
    Found(Landmark),
    Entered {
        place: PlaceId,
        inhabitants: Inhabitants,
    },
    CanBeWonBack(Reclaiming),
    Left(PlaceId),
    /// The hero has come into country with another word for its law.
    LawChanged {
        danger: u8,
        is_worse: bool,
    },
    PartOfDayBegan(PartOfDay),
    GateClosed,
    EnteredFloor(FloorId),
    EnteredNewDungeon(MouthId),
    NothingBelow,
    Surfaced,
    RecallBegan,
    RecallCancelled,
    KeeperIsHere(Id<Species>),
    KeeperDied(MouthId),
    Won,
}

/// A dungeon's rule at work, and its keeper's words. The texts are its data's.
#[derive(Clone, Debug, PartialEq)]
pub enum DungeonEvent {
    RuleTold(Id<DungeonRule>),
    LessonGiven(Id<DungeonRule>),
    /// Grids in sight have been marked.
    Warned {
        text: String,
    },
    Struck {
        text: Option<String>,
        cue: Option<Cue>,
        subject: Option<Participant>,
    },
    KeeperSpoke {
        keeper: Id<Species>,
        words: String,
    },
}

/// Business done in a building, and the progress of jobs.
#[derive(Clone, Debug, PartialEq)]
pub enum TownEvent {
    Bought {
        item: Item,
        price: u32,
    },
    Sold {
        item: NamedItem,
        price: u32,
    },
    TookFromHouse(NamedItem),
    PaidFare(u32),
    PaidForBed(u32),
    WoundsHealed,
    Blessed,
    Forged(NamedItem),
    MutationRemoved(Id<Mutation>),
    JobTaken(Job),
    JobAdvanced(Job),
    JobAbandoned(Job),
    JobPaid(u32),
    /// It can no longer be done.
    JobLapsed(Job),
    /// By one of its notice's twists.
    JobTurned {
        job: Job,
        twist: u8,
    },
    PleaAnswered {
        job: Job,
        keeps_quiet: bool,
    },
    Rewarded(Reward),
    FavourCalledIn(Favour),
    /// The hero has been told how a keeper fights.
    Counselled(Id<Species>),
    /// The hero has come back to a place whose job for the day they have taken.
    NoMoreWorkToday,
}

/// The winning back of places, and dealings with the rilmani.
#[derive(Clone, Debug, PartialEq)]
pub enum FrontierEvent {
    FoundSettlement(SettlementId),
    SettlementAngered,
    LockPicked,
    DoorForced,
    GarrisonLeft { place: PlaceId, left: usize },
    DensLeft { place: PlaceId, left: usize },
    WonBack(PlaceId),
    SettlersLeftBehind,
    SettlersArrived,
    Enlisted,
    HeldTown { nights: u16, pay: u32 },
    ReturnedUnpaid,
    WaystationFounded(PlaceId),
}

/// Lets an event of each group be emitted without its wrapper.
macro_rules! groups {
    ($($variant:ident($group:ty)),*) => {$(
        impl From<$group> for Event {
            fn from(event: $group) -> Event {
                Event::$variant(event)
            }
        }
    )*};
}
groups!(
    Hero(HeroEvent),
    Item(ItemEvent),
    Travel(TravelEvent),
    Outdoor(OutdoorEvent),
    Dungeon(DungeonEvent),
    Town(TownEvent),
    Frontier(FrontierEvent),
    Ground(GroundEvent),
    News(NewsEvent)
);
