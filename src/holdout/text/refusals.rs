//! A refusal's sentence.

use crate::data::words::{counted, listed, with_article_or_some};
use crate::holdout::refusal::{Store, Unknown};
use crate::holdout::{LONGEST_SAYING, Refusal};
use std::fmt;

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Seat => "seat",
            Self::Supply => "supply",
            Self::Site => "site",
            Self::OtherCitizen => "other citizen",
            Self::LivingCitizen => "living citizen",
            Self::Call => "call today",
            Self::Post => "post",
            Self::Choice => "choice to make now",
            Self::Recipe => "recipe",
            Self::Skill => "skill",
            Self::Feat => "feat among your skills",
            Self::OddJob => "odd job today",
            Self::Zone => "zone",
            Self::Tenant => "person or viewer",
        })
    }
}

impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Bag => "Your bag",
            Self::Chest => "Your chest",
            Self::Bank => "The bank",
            Self::Ground => "This place",
            Self::BagAndBank => "The bank, with your bag,",
        })
    }
}

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuch(what) => return write!(f, "There is no such {what}."),
            Self::Tired { needed, has } => {
                let needed = counted(*needed, "action point");
                return write!(f, "That takes {needed}, and you have {has}. Water and food each refill them once a day.");
            }
            Self::Lacks(store, name) => return write!(f, "{store} lacks {}.", with_article_or_some(name)),
            Self::LacksMaterials(store, shortages) => {
                let missing = listed(shortages.iter().map(|it| format!("{} × {}", it.count, it.name)));
                return write!(f, "{store} lacks {missing}.");
            }
            Self::Unbuilt(name) => return write!(f, "The town has not built the {}.", name.to_lowercase()),
            Self::Pinned { zombies, control } => {
                let zombies = counted(*zombies, "zombie");
                return write!(
                    f,
                    "You are pinned: {zombies} against your side's control of {control}. Kill some, call for help, or flee."
                );
            }
            Self::Ahead(time) => return write!(f, "You are well ahead of the others. You can act again at {time}."),
            Self::TooFewFollowers(needed) => return write!(f, "That takes {} at hand.", counted(*needed, "follower")),
            Self::TooHeavy(name) => return write!(f, "The {name} is a load for two. Drop it, or bring a follower or a handcart."),
            Self::RivalStands(name) => return write!(f, "The town chose the {} instead.", name.to_lowercase()),
            Self::SkillIsLocked { needed, has } => return write!(f, "That takes {needed} days played as a hero, and you had {has}."),
            Self::BadText => return write!(f, "Say 1 to {LONGEST_SAYING} characters, on one line."),

            Self::Over => "This town's story is over.",
            Self::Dead => "You are dead.",
            Self::NotAPerson => "The computer is playing that seat.",
            Self::DayIsSpent => "You have no time left before the attack.",
            Self::NotInTown => "That can only be done in town.",
            Self::NotInDesert => "That can only be done out in the desert.",
            Self::Elsewhere => "They are not here.",
            Self::Shunned => "The town has shunned you.",
            Self::Terrified => "You are too terrified.",

            Self::BagFull => "Your bag is full.",
            Self::NoScrap => "The bank lacks scrap.",
            Self::NothingInCorridor => "There is nothing in the corridor.",
            Self::NotUsable => "That is not used by itself.",
            Self::AlreadyDrank => "You have drunk today.",
            Self::AlreadyAte => "You have eaten today.",
            Self::NotWounded => "You are not wounded.",
            Self::NotInfected => "You are not infected.",
            Self::NotTerrified => "You are not terrified.",

            Self::AlreadyDrew => "You have had your water for today.",
            Self::WellIsDry => "The well is dry.",
            Self::WithdrawalLimit => "You have taken all that the bank allows in a day.",
            Self::HouseAtTopLevel => "No house is stronger.",
            Self::SiteIsSound => "It is finished, and sound.",
            Self::NeedsBlueprint => "Nobody knows how to build that without its blueprint.",
            Self::NotConvertible => "Scrap cannot be made into that.",
            Self::AlreadyScanned => "You have looked once today. It takes other eyes to narrow it.",
            Self::GateIsFar => "The gate is back at the town.",
            Self::GateIsBroken => "The gate hangs off its hinges.",
            Self::GateIsLocked => "The portal lock holds it shut until morning.",
            Self::GateShutFromInside => "The gate is shut.",
            Self::GateShutFromOutside => "The gate is shut. It can be opened from here.",

            Self::OwnerAtHome => "They are at home.",
            Self::AlreadyStole => "Once a day is risk enough.",
            Self::NoGhoulAbout => "In a small town, nobody raises a hand unless there is a ghoul.",
            Self::NotAGhoul => "You are no ghoul.",
            Self::NotHungry => "You are not hungry yet.",
            Self::NobodyToWinOver => "There is nobody left to win over.",
            Self::NotShaman => "Only the shaman can.",
            Self::NoRitesLeft => "The spirits have had enough of you for today.",
            Self::RainOnly => "A small town's shaman can only call for rain.",
            Self::NothingToCure => "There is nothing to cure.",

            Self::AlreadySaid => "You have said that today.",
            Self::SiteNotOpen => "That cannot be built now.",
            Self::NotPinned => "You are not pinned.",
            Self::NoCryForHelp => "They have not called for help today.",
            Self::ComplaintWithShunned => "The shunned neither make complaints nor need them.",
            Self::AlreadyComplained => "You have complained of them already.",
            Self::OfficeFilled => "That office is filled.",

            Self::Blocked => "The way is blocked.",
            Self::DiagonalMove => "Zones are crossed by their sides, not their corners.",
            Self::EdgeOfDesert => "There is nothing that way but more sand.",
            Self::TownIsFar => "The town is not in this zone.",
            Self::PartyFull => "They have four already.",
            Self::LeaderIsFollowing => "They are following somebody else.",
            Self::HasFollowers => "You have followers of your own.",
            Self::NothingByGate => "The ground by the gate was picked clean long ago.",
            Self::NoZombies => "There are no zombies here.",
            Self::TooTerrifiedToFight => "You are too terrified to fight.",
            Self::AlreadyCamping => "You have made camp already.",
            Self::NoKnack => "Only a tamer or a survivalist has such a knack.",
            Self::AlreadyUsedKnack => "You have done that today.",
            Self::NoLootForDog => "You have no loot for the dog to carry.",
            Self::NoGreatRuin => "There is no great ruin here.",
            Self::UnfitToExplore => "You are in no state to go in there.",
            Self::DoorLocked => "It is locked. The keys are in other rooms.",

            Self::NotStarted => "The town has not started yet.",
            Self::ForbiddenByHost => "The host has forbidden that.",
            Self::TooManyPosts => "You have written all that the forum takes in a day.",
            Self::TooTalkative => "You are talking too fast. Wait a moment.",
            Self::Repeated => "That has been done already.",
            Self::SeatTaken => "Somebody else has that seat.",
            Self::NotShared => "This town is not shared.",

            Self::UnderAttack => "The town is under attack. Give an order, wait for the next wave, or sleep.",
            Self::NotOnWatch => "You are not on the watch.",
            Self::NothingToThrow => "You have nothing worth throwing.",
            Self::WellIsLow => "The well has too little.",
            Self::Unarmed => "That takes a weapon.",
            Self::AlreadyLaden => "You can carry only one heavy thing.",
            Self::NotUpgradable => "That cannot be upgraded now.",
            Self::RecipeIsSecret => "Nobody in town knows that recipe yet.",
            Self::NotAHero => "Only a hero has skills.",
            Self::AlreadyLearnt => "You have that skill already.",
            Self::NoPickLeft => "You cannot pick another skill yet.",
            Self::FeatIsUsed => "That works once in a town, and you have used it.",
            Self::NoWishForSupply => "They wish for nothing that you could hand them.",
            Self::NoPoison => "You have no poison.",
            Self::AlreadyFramed => "One false trail a day is all that will be believed.",
            Self::HadEnoughToDrink => "You could not keep it down.",
            Self::NoLastWords => "Last words are for the dead, and are said once.",
            Self::AlreadyCalled => "Somebody has made that call today.",
        })
    }
}
