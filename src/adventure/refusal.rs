//! Why a command was not carried out.

use super::powers::ItemSort;
use crate::data::words::counted;
use std::fmt;

/// A reason to refuse, with its words for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("You are dead.")]
    Dead,
    #[error("You have won. This story is told.")]
    Won,
    #[error("The way is blocked: {0}.")]
    Blocked(String),
    #[error("That is molten rock. You would not survive the step.")]
    Lava,
    #[error("You carry {load} lb, and can swim with {most}. In deep water you would start to drown.")]
    WouldDrown { load: i32, most: i32 },
    #[error("That would set off the {0}.")]
    WouldSpring(String),
    #[error("That would take you into the {0}.")]
    WouldEnter(String),
    #[error("You would be caught in what it lets out.")]
    WouldBeCaught,
    #[error("There is no barrel, brazier or open door beside you to kick.")]
    NothingToKick,
    #[error("Something is in the doorway.")]
    DoorwayBlocked,
    #[error("To strike {0} would turn it and all its people against you.")]
    WouldAnger(String),
    #[error("That would hit {0}.")]
    WouldHitAlly(String),
    #[error("To take this would turn the whole settlement against you.")]
    WouldRob,
    #[error("It is locked, and you have no lockpicks. To break it in would wake whatever is near.")]
    WouldForce,
    #[error(
        "You would be one of forty citizens for {}, with none of your gear, and a death there is final.", counted(*.0, "night")
    )]
    WouldEnlist(u16),
    #[error("You are away, holding a town in the desert.")]
    Away,
    #[error("Nobody here will deal with you now.")]
    Unwelcome,
    #[error("There is only open sea beyond, and nobody has ever come back from it.")]
    WorldsEdge,
    #[error("That is outside the world.")]
    OutsideWorld,
    #[error("The {0} is boarded up. Nobody will work here while {1} is {2}.")]
    Boarded(String, String, &'static str),
    #[error("There is no way down here.")]
    NoWayDown,
    #[error("You have not found the way {0} yet.")]
    NoStairKnown(&'static str),
    #[error("There is no way up here.")]
    NoWayUp,
    #[error("You cannot, while you are {0}.")]
    Hindered(String),

    #[error("There is nothing here to pick up.")]
    NothingHere,
    #[error("You have no such item.")]
    NoSuchItem,
    #[error("Choose from 1 to {0}.")]
    BadCount(u32),
    #[error("Your pack is full.")]
    PackFull,
    #[error("That is not something to {0}.")]
    Unsuited(&'static str),
    #[error("You are already wearing that.")]
    AlreadyWorn,
    #[error("You must be wearing it.")]
    NotWorn,
    #[error("It has no charges left.")]
    Spent,
    #[error("It will be ready again in {}.", counted(*.0, "turn"))]
    NotReady(u64),
    #[error("You have no bow or sling in hand.")]
    NoLauncher,
    #[error("You have nothing that it can shoot.")]
    NoAmmunition,
    #[error("You carry no book that holds that spell.")]
    UnknownSpell,
    #[error("You have no such move.")]
    UnknownMove,
    #[error("You have no talent to pick yet.")]
    NoPick,
    #[error("{0} is not on offer now.")]
    NotOffered(String),
    #[error("It needs a bow or a sling with something to shoot, or a weapon to throw.")]
    NothingToShoot,
    #[error("That spell needs level {0}.")]
    SpellTooHard(u8),
    #[error("That takes {cost} mana, and you have {mana}.")]
    NoMana { cost: i32, mana: i32 },
    #[error("It needs something to aim at.")]
    NoTarget,
    #[error("That is out of reach.")]
    OutOfReach,
    #[error("There is no enemy in sight.")]
    NoEnemy,
    #[error("You are too badly hurt to fight without thinking. Heal, flee, or strike with the arrow keys.")]
    TooHurt,
    #[error("That would leave you on a marked grid. Step aside, or strike with the arrow keys.")]
    OnMarkedGrid,
    #[error("You have not yet aimed anything that could be aimed again.")]
    NothingToRepeat,
    #[error("It needs {0} to work on.")]
    NeedsItem(ItemSort),
    #[error("It can only take you to a dungeon that you have been down.")]
    NoRecall,
    #[error("That only works underground.")]
    NotUnderground,

    #[error("You have no ally to give an order to. Inns have people for hire.")]
    NoAlly,
    #[error("You see no enemy there.")]
    NoEnemyThere,
    #[error("You know of no footing there.")]
    NoFooting,
    #[error("You can lead no more than {}.", counted(*.0, "companion"))]
    TooManyCompanions(u8),
    #[error("You already have {0}, who will not work with another.")]
    AlreadyHired(String),

    #[error("You have one party following you already.")]
    AlreadyLeading,

    #[error("There is nobody there to talk to.")]
    Nobody,
    #[error("You are not inside a building.")]
    NotInside,
    #[error("There is no option {0}.")]
    NoSuchOption(usize),
    #[error("That costs {price} gold, and you have {gold}.")]
    TooDear { price: u32, gold: u32 },
    #[error("That needs {0}.")]
    Lacks(String),
    #[error("You already have {0}.")]
    AlreadyHas(String),
    #[error("You must first keep the {0}.")]
    UnderOath(String),
    #[error("You have kept the {0}, and once is enough.")]
    OathFulfilled(String),
    #[error("You have had your ration of those. There will be more when you have been deeper.")]
    Rationed,
    #[error("There is nothing more until tomorrow.")]
    NotToday,
    #[error("That is only for those who are down as {0}, with a standing of {1}.")]
    Ungraded(String, u8),
    #[error("Not yet. {0}")]
    Undone(String),
    #[error("Your house is full.")]
    HouseFull,
    #[error("Beds are let from dusk, at {0} gold. Rest in the street to wait for it.")]
    Daytime(u32),
    #[error("You already have {}. Finish one, or abandon it.", counted(*.0, "job"))]
    TooManyJobs(usize),
    #[error("That job is not done yet.")]
    Unfinished,
    #[error("You have no such job.")]
    NoSuchJob,

    #[error("Wizard commands need a game begun with --wizard.")]
    NotWizard,
    #[error("There is no {0} called \"{1}\".")]
    NoSuch(&'static str, String),
    #[error("There is no room for it.")]
    NoRoom,
    #[error("You know of no way there.")]
    NoRoute,
    #[error("You are already there.")]
    AlreadyThere,
    #[error("You have no need of rest.")]
    NoNeedToRest,
    #[error("Not with an enemy so near.")]
    EnemyNear,
    #[error("There is nothing left to explore here.")]
    Explored,
    #[error("There is nothing left to explore here, but for loot that your pack has no room for.")]
    ExploredButForLoot,
    #[error("You have no journey to go on with.")]
    NothingToResume,
    #[error("You know of nothing near that is worth a look.")]
    NothingToVisit,
}

impl Refusal {
    /// Whether it would be done if the player insisted.
    pub fn is_question(&self) -> bool {
        matches!(
            self,
            Self::WouldDrown { .. }
                | Self::WouldSpring(_)
                | Self::WouldEnter(_)
                | Self::WouldBeCaught
                | Self::WouldAnger(_)
                | Self::WouldHitAlly(_)
                | Self::WouldRob
                | Self::WouldForce
                | Self::WouldEnlist(_)
        )
    }
}

impl fmt::Display for ItemSort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            ItemSort::Armour => "a piece of armour",
            ItemSort::Weapon => "a weapon",
            ItemSort::Charged => "a wand or a staff",
        })
    }
}
