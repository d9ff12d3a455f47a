//! Sentences for travel, dungeons and the frontier.

use super::{Line, Narrator};
use crate::adventure::Reclaiming;
use crate::adventure::clock::PartOfDay;
use crate::adventure::event::{FrontierEvent, TravelEvent};
use crate::data::Inhabitants;
use crate::data::words::{Tone, agreeing, capitalised, counted, with_article};
use crate::world::{Landmark, MouthId, Place, PlaceId, Settlement};

pub fn travel(narrator: Narrator, event: &TravelEvent) -> Option<Line> {
    let world = narrator.world;
    Some(match *event {
        TravelEvent::Began => {
            (Tone::Notable, format!("You stand in the square of {}, your home.", world.home().name))
        }
        TravelEvent::FirstRoad { to, gate } => {
            (Tone::Plain, format!("The road to {} leaves by the {} gate.", world.place(to).name, gate.name()))
        }
        TravelEvent::FirstStair => (
            Tone::Plain,
            format!("The stair at your feet leads into {}.", world.dungeon(MouthId::SHALLOWEST).name),
        ),
        TravelEvent::NeedsSpellbook => {
            (Tone::Good, "You have no spellbook. The bookseller here sells your first.".into())
        }
        TravelEvent::Found(place @ Landmark::Place(_)) => {
            (Tone::Notable, format!("You see the walls of {}.", world.name_of(place)))
        }
        TravelEvent::Found(mouth) => {
            (Tone::Notable, format!("You find the mouth of {}.", world.name_of(mouth)))
        }
        TravelEvent::Entered { place, inhabitants } => entering(world.place(place), inhabitants),
        TravelEvent::CanBeWonBack(task) => (Tone::Plain, way_to_win_back(task)?.into()),
        TravelEvent::Left(place) => (Tone::Plain, format!("You leave {}.", world.place(place).name)),
        TravelEvent::LawChanged { danger, is_worse } => {
            let (tone, change) = if is_worse { (Tone::Notable, "thinner") } else { (Tone::Good, "firmer") };
            let word = narrator.data.rules.order_word(danger).to_lowercase();
            (tone, format!("The law is {change} here: this is {word} country."))
        }
        TravelEvent::PartOfDayBegan(PartOfDay::Dawn) => (Tone::Good, "The sky pales in the east.".into()),
        TravelEvent::PartOfDayBegan(PartOfDay::Dusk) => {
            (Tone::Notable, "The sun is setting. More things walk by night.".into())
        }
        TravelEvent::PartOfDayBegan(PartOfDay::Night) => (Tone::Notable, "Night has fallen.".into()),
        TravelEvent::PartOfDayBegan(_) => return None,
        TravelEvent::GateClosed => (Tone::Plain, "The gate swings shut.".into()),
        TravelEvent::EnteredFloor(floor) => {
            (Tone::Notable, format!("{}, depth {}.", world.dungeon(floor.mouth).name, floor.depth))
        }
        TravelEvent::EnteredNewDungeon(mouth) => (Tone::Plain, world.dungeon(mouth).description.clone()),
        TravelEvent::NothingBelow => (Tone::Plain, "There is nothing below but rock.".into()),
        TravelEvent::Surfaced => (Tone::Notable, "You come up into the open air.".into()),
        TravelEvent::RecallBegan => (Tone::Notable, "The air about you begins to pull.".into()),
        TravelEvent::RecallCancelled => {
            (Tone::Notable, "The air grows still again, and your recall comes to nothing.".into())
        }
        TravelEvent::KeeperIsHere(keeper) => (
            Tone::Danger,
            format!("This is the last floor. {} keeps it.", capitalised(&narrator.data.species[keeper].name)),
        ),
        TravelEvent::KeeperDied(mouth) => {
            (Tone::Notable, format!("{} has no keeper now.", world.dungeon(mouth).name))
        }
        TravelEvent::Won => (Tone::Good, "The law runs to the end of the march again. You have won!".into()),
    })
}

fn entering(place: &Place, inhabitants: Inhabitants) -> Line {
    let name = &place.name;
    match inhabitants {
        _ if place.id == PlaceId::HOME => (Tone::Good, format!("You are home in {name}.")),
        Inhabitants::Villagers => (Tone::Good, format!("You enter the {} of {name}.", place.band.name())),
        Inhabitants::Beasts => {
            (Tone::Danger, format!("You enter {name}. Beasts have the run of its streets."))
        }
        Inhabitants::Monsters => (Tone::Danger, format!("You enter {name}. It has been taken, and is held.")),
        Inhabitants::Nobody => (Tone::Notable, format!("You enter {name}. Nobody lives here now.")),
    }
}

fn way_to_win_back(task: Reclaiming) -> Option<&'static str> {
    match task {
        Reclaiming::Garrison { .. } => Some("Kill its captain and garrison, and its people will come back."),
        Reclaiming::Dens(_) => Some("Destroy the dens, and its people will come back."),
        Reclaiming::Settlers => {
            Some("Settlers in other towns would follow you here, if you told them of it.")
        }
        Reclaiming::Returning(_) => None,
    }
}

pub fn law_rose(narrator: Narrator, landmark: Landmark) -> Line {
    let name = narrator.world.name_of(landmark);
    let text = match landmark {
        Landmark::Place(id) if narrator.world.place(id).inhabitants.is_fallen() => {
            format!(
                "People are back in {name}. The boards come off its doors, and the law spreads from its gates."
            )
        }
        _ => format!("The law grows firmer for miles round {name}."),
    };
    (Tone::Good, text)
}

pub fn frontier(narrator: Narrator, event: &FrontierEvent) -> Line {
    let name = |place: PlaceId| &narrator.world.place(place).name;
    match *event {
        FrontierEvent::FoundSettlement(id) => {
            (Tone::Notable, format!("You come upon {}.", settlement(narrator.world.settlement(id))))
        }
        FrontierEvent::SettlementAngered => {
            (Tone::Danger, "A cry like a struck anvil goes up. The whole settlement turns on you!".into())
        }
        FrontierEvent::LockPicked => (Tone::Good, "You pick the lock without a sound.".into()),
        FrontierEvent::DoorForced => (Tone::Notable, "You break the door in with a crash.".into()),
        FrontierEvent::GarrisonLeft { place, left } => (
            Tone::Notable,
            format!("{left} of the garrison still {} {}.", agreeing(left, "holds", "hold"), name(place)),
        ),
        FrontierEvent::DensLeft { place, left } => {
            (Tone::Notable, format!("Dens left in {}: {left}.", name(place)))
        }
        FrontierEvent::WonBack(place) => (
            Tone::Good,
            format!("{} is won back! Word will spread, and people will come within hours.", name(place)),
        ),
        FrontierEvent::SettlersLeftBehind => {
            (Tone::Notable, "The settlers will wait where you left them. It is marked on your map.".into())
        }
        FrontierEvent::SettlersArrived => {
            (Tone::Good, "The settlers put down their bundles, and start to argue over roofs.".into())
        }
        FrontierEvent::Enlisted => (
            Tone::Notable,
            "You leave your gear with the innkeeper, and ride out with the water carts.".into(),
        ),
        FrontierEvent::HeldTown { nights, pay } => (
            Tone::Good,
            format!("You held the town for {}, and are paid {pay} gold.", counted(nights, "night")),
        ),
        FrontierEvent::ReturnedUnpaid => (
            Tone::Notable,
            "You come back from the desert with the job undone, and collect your gear.".into(),
        ),
        FrontierEvent::WaystationFounded(place) => (
            Tone::Good,
            format!("The survivors found {} by the road, with an inn and a magetower.", name(place)),
        ),
    }
}

/// "homesteads", "a homestead" or "a tower".
fn settlement(settlement: &Settlement) -> String {
    let name = settlement.kind.name();
    match name.strip_suffix('s') {
        Some(singular) if settlement.rooms.len() == 1 => with_article(singular),
        Some(_) => name.into(),
        None => with_article(name),
    }
}
