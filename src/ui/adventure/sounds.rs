//! Chooses the adventure's sounds, from events and from changes in the view.

use crate::adventure::{
    AllyEvent, DungeonEvent, Ending, Event, GroundEvent, HERO, HeroEvent, NewsEvent, OutdoorEvent,
    OutdoorView, PartyEvent, Projectile, RilmaniEvent, SetPieceEvent, TownEvent, View, WinningEvent,
};
use crate::data::{Aim, Ambience, Cue, Effect, GameData, Talent};
use crate::ui::toolkit::widgets::Ui;

/// The facts that make a sound when they change, as they were in the last pass.
pub struct Sounds {
    gold: u32,
    items_carried: u32,
    is_threatened: bool,
    depth: u8,
    is_indoors: bool,
    has_ended: bool,
}

impl Sounds {
    pub fn new(view: View) -> Sounds {
        Sounds {
            gold: view.hero.gold,
            items_carried: view.hero.pack.iter().map(|(_, item)| item.count).sum(),
            is_threatened: view.threats().next().is_some(),
            depth: view.floor().map_or(0, |floor| floor.depth),
            is_indoors: view.is_indoors(),
            has_ended: view.ending().is_some(),
        }
    }

    /// Asks for the sounds of this pass, and for the ambience.
    pub fn update(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        for cue in events.iter().filter_map(|event| cue(view.data, event)) {
            ui.sound(cue);
        }
        let before = std::mem::replace(self, Sounds::new(view));
        let ending = if view.ending() == Some(&Ending::Won) { Cue::Victory } else { Cue::Death };
        let changes = [
            (self.gold != before.gold, Cue::Coin),
            (self.items_carried > before.items_carried, Cue::Pickup),
            (self.is_threatened && !before.is_threatened, Cue::Alert),
            (self.depth != before.depth, Cue::Stairs),
            (self.is_indoors != before.is_indoors, Cue::Door),
            (self.has_ended && !before.has_ended, ending),
            (self.depth == before.depth && events.contains(&Event::Carried), Cue::Teleport),
        ];
        for (has_happened, cue) in changes {
            if has_happened {
                ui.sound(cue);
            }
        }
        ui.window.ambience = Some(ambience(view));
    }
}

fn ambience(view: View) -> Ambience {
    if view.floor().is_some() {
        Ambience::Dungeon
    } else if let Some(ambience) = OutdoorView::of(view).weather().and_then(|weather| weather.ambience) {
        ambience
    } else if view.daylight() < 0.5 {
        Ambience::Night
    } else if view.place().is_some_and(|place| !view.inhabitants(place).is_fallen()) {
        Ambience::Town
    } else {
        Ambience::Day
    }
}

fn ground_cue(data: &GameData, event: &GroundEvent) -> Option<Cue> {
    match *event {
        GroundEvent::Laid(hazard) | GroundEvent::Caught { hazard, .. } => data.hazards[hazard].sound,
        GroundEvent::Reacted { hazard, to } => data.hazards[hazard].reaction_to(to)?.sound,
        GroundEvent::Burst { prop, .. } => data.props[prop].sound,
        GroundEvent::Conducted { .. } => None,
        GroundEvent::Slid { .. } => Some(Cue::Swing),
        GroundEvent::Slammed { .. } | GroundEvent::DoorRattled => Some(Cue::Slam),
        GroundEvent::Kicked { .. } | GroundEvent::Shoved(_) => Some(Cue::Roll),
        GroundEvent::DoorShut => Some(Cue::Door),
    }
}

/// By what the move does, so that a mod's has a sound too.
fn move_cue(talent: &Talent) -> Cue {
    let Some(power) = &talent.power else { return Cue::Rally };
    let has = |is_wanted: fn(&Effect) -> bool| power.effects.iter().any(is_wanted);
    match power.aim {
        Aim::Leap(..) => Cue::Dash,
        _ if has(|it| matches!(it, Effect::Rush | Effect::Vault | Effect::Swap | Effect::Recoil(_))) => {
            Cue::Dash
        }
        _ if has(|it| matches!(it, Effect::Strike(_) | Effect::Execute(_))) => Cue::Cleave,
        _ if has(|it| matches!(it, Effect::Shoot(_))) => Cue::Shoot,
        Aim::Oneself | Aim::Allies(_) => Cue::Rally,
        _ => Cue::Hex,
    }
}

fn cue(data: &GameData, event: &Event) -> Option<Cue> {
    Some(match event {
        Event::Moved { actor: HERO, .. } => Cue::Step,
        Event::Swung { by: HERO, .. } => Cue::Swing,
        Event::Missed { .. } => Cue::Miss,
        Event::Damaged(hit) if hit.victim.is_hero() => Cue::Hurt,
        Event::Damaged(hit) if hit.by.is_some() => Cue::Hit,
        Event::Died { victim, .. } if victim.is_companion() => Cue::Loss,
        Event::Ally(_, AllyEvent::LeftUnpaid(_)) => Cue::Loss,
        Event::Ally(_, AllyEvent::Joined(_)) => Cue::Join,
        Event::Ally(_, AllyEvent::Follows | AllyEvent::Holds | AllyEvent::Attacks(_)) => Cue::Order,
        Event::Ally(_, AllyEvent::BadlyHurt | AllyEvent::CharmEnded) => Cue::Alert,
        Event::Died { .. } => Cue::Slain,
        Event::Flew { what: Projectile::Item(_), .. } => Cue::Shoot,
        Event::Flew { .. } | Event::Sparkle(_) => Cue::Spell,
        Event::Blast { .. } => Cue::Blast,
        Event::Ground(event) => ground_cue(data, event)?,
        Event::Healed { .. } => Cue::Heal,
        Event::SetPiece(
            SetPieceEvent::Found(_) | SetPieceEvent::Sighted { .. } | SetPieceEvent::HeardOf(..),
        ) => Cue::Discovery,
        Event::SetPiece(SetPieceEvent::Worked(_) | SetPieceEvent::Forced) => Cue::Mechanism,
        Event::Levelled(_) | Event::Hero(HeroEvent::Learned(_)) => Cue::Level,
        Event::Hero(HeroEvent::Performed(id)) => move_cue(&data.talents[*id]),
        Event::Told(_) | Event::Pinned(_) => Cue::Letter,
        Event::Town(TownEvent::JobTurned { .. }) => Cue::Discovery,
        Event::Winning(WinningEvent::ChiefSpoke(..) | WinningEvent::Roused(_)) => Cue::Keeper,
        Event::Winning(WinningEvent::Coveted(_)) => Cue::Omen,
        Event::Winning(WinningEvent::Chose { .. }) => Cue::Build,
        Event::Winning(WinningEvent::Welcomed(_)) | Event::Rilmani(RilmaniEvent::ErrandReady) => Cue::Bell,
        Event::Winning(WinningEvent::PaidDues(_)) | Event::Rilmani(RilmaniEvent::ErrandPaid { .. }) => {
            Cue::Coin
        }
        Event::Outdoor(OutdoorEvent::Marked(_)) => Cue::Omen,
        Event::Outdoor(OutdoorEvent::WentToGround) => Cue::Rustle,
        Event::Outdoor(OutdoorEvent::Drifted(_)) => Cue::Splash,
        Event::Outdoor(OutdoorEvent::Surveyed(_) | OutdoorEvent::Combed(_)) => Cue::Discovery,
        Event::LawRose(_) | Event::Party(PartyEvent::Rewarded { .. }) => Cue::Law,
        Event::News(NewsEvent::Siege(_)) => Cue::Bell,
        Event::Party(PartyEvent::Met { captain: Some(_), .. } | PartyEvent::AssaultBegan { .. }) => Cue::Horn,
        Event::Party(PartyEvent::Met { .. } | PartyEvent::Hailed { .. }) => Cue::Hail,
        Event::Party(PartyEvent::FellIn { .. }) => Cue::Join,
        Event::Party(PartyEvent::WallsRaised(_)) => Cue::Build,
        Event::Party(PartyEvent::LaddersRaised { .. } | PartyEvent::Burning { .. }) => Cue::Ignite,
        Event::Party(PartyEvent::GateBattered | PartyEvent::GateBroken) => Cue::Slam,
        Event::Dungeon(DungeonEvent::Warned { .. }) => Cue::Omen,
        Event::Dungeon(DungeonEvent::Struck { cue, .. }) => (*cue)?,
        Event::Dungeon(DungeonEvent::KeeperSpoke { .. }) => Cue::Keeper,
        _ => return None,
    })
}
