//! Sentences for what happens in the campaign.

use super::{Line, Narrator};
use crate::adventure::news::{KnownSiege, NewsEvent, Sighting};
use crate::base::{Dir, GridPos};
use crate::campaign::{DAY, Happening, Minute, Odds, Relief, What, day_of};
use crate::data::Role;
use crate::data::words::{Tone, capitalised, counted};

/// "3 days", "5 hours" or "20 minutes".
pub fn span(minutes: Minute) -> String {
    match minutes {
        ..60 => counted(minutes, "minute"),
        60..DAY => counted(minutes / 60, "hour"),
        _ => counted(minutes / DAY, "day"),
    }
}

/// How old news is.
pub fn ago(minutes: Minute) -> String {
    if minutes < 60 { "just now".into() } else { format!("{} ago", span(minutes)) }
}

impl Odds {
    pub fn words(self) -> &'static str {
        match self {
            Odds::WillHold => "will hold",
            Odds::InDoubt => "may fall",
            Odds::WillFall => "will fall",
        }
    }
}

pub(super) fn tell(narrator: Narrator, event: &NewsEvent) -> Line {
    match event {
        NewsEvent::Heard(happening, age) => {
            let tone = match happening.what {
                What::PlaceFell | What::Lost(_) => Tone::Danger,
                What::SiegeLifted(_) | What::PlaceRegained | What::WarbandBroken { .. } => Tone::Good,
                _ => Tone::Notable,
            };
            let lead = if *age < 60 { String::new() } else { format!("News, {} old: ", span(*age)) };
            (tone, format!("{lead}{}", narrator.report(happening)))
        }
        NewsEvent::Siege(siege) => {
            (Tone::Danger, format!("The bells pass the word. {}", narrator.siege(siege)))
        }
        NewsEvent::Sighted(seen) => {
            (Tone::Notable, format!("{} It is on your map.", narrator.sighting(seen)))
        }
    }
}

impl Narrator<'_> {
    /// "on the road east of Aldwick".
    fn whereabouts(self, pos: GridPos) -> String {
        let nearest = self.world.places.iter().min_by_key(|place| place.rect.centre().steps_to(pos));
        let place = nearest.unwrap_or(self.world.home());
        format!(
            "on the road {} of {}",
            Dir::nearest(pos.vec() - place.rect.centre().vec()).name(),
            place.name
        )
    }

    pub fn siege(self, siege: &KnownSiege) -> String {
        format!(
            "{} lies before the {} gate of {}, with {} against {}. The assault is on the morning of day {}. Left alone, it {}.",
            self.captain(siege.captain),
            siege.side.name(),
            self.world.place(siege.place).name,
            siege.attackers,
            siege.guards,
            day_of(siege.assault_at),
            siege.odds.words()
        )
    }

    pub fn sighting(self, seen: &Sighting) -> String {
        format!(
            "{} was seen {}, with {}.",
            self.captain(seen.captain),
            self.whereabouts(seen.pos),
            seen.strength
        )
    }

    /// A happening, in a few words.
    pub fn report_title(self, happening: &Happening) -> String {
        let place = &self.world.place(happening.place).name;
        match happening.what {
            What::Mustered(_) => format!("A host marches on {place}"),
            What::RaidersCamped => "Raiders on the road".into(),
            What::WarbandBroken { .. } => "A warband is broken".into(),
            What::SiegeBegan => format!("{place} is besieged"),
            What::SiegeLifted(_) => format!("{place} holds"),
            What::PlaceFell => format!("{place} falls"),
            What::PlaceRegained => format!("{place} is won back"),
            What::Arrived(role) => capitalised(&format!("{} arrived", travellers(role))),
            What::Lost(role) => capitalised(&format!("{} lost", travellers(role))),
        }
    }

    /// A happening, in a sentence or two.
    pub fn report(self, happening: &Happening) -> String {
        let place = &self.world.place(happening.place).name;
        let captain = happening.captain.map_or("Somebody", |captain| self.captain(captain));
        let road = self.whereabouts(happening.pos);
        let text = match happening.what {
            What::Mustered(mouth) => {
                format!(
                    "{captain} has marched out of {} with a host, for {place}.",
                    self.world.dungeon(mouth).name
                )
            }
            What::RaidersCamped => format!("{captain}'s raiders are camped {road}."),
            What::WarbandBroken { by_hero: true } => {
                format!("{captain}'s warband is broken. The road is open.")
            }
            What::WarbandBroken { by_hero: false } => format!("{captain}'s warband was broken up {road}."),
            What::SiegeBegan => format!("{captain} has laid siege to {place}."),
            What::SiegeLifted(Relief::Unaided) => {
                format!("{place} beat off {captain} with no help, and says so.")
            }
            What::SiegeLifted(Relief::Paid) => {
                format!("{place} held against {captain}. Your gold was well spent.")
            }
            What::SiegeLifted(Relief::CaptainSlain) => {
                format!("{captain} is down, and the host has remembered other business. {place} is saved.")
            }
            What::SiegeLifted(Relief::CampBroken) => {
                format!(
                    "{captain}'s camp is broken, and the host has gone to look for lunch. {place} is saved."
                )
            }
            What::SiegeLifted(Relief::GateHeld) => {
                format!("The guards held, and {captain}'s host ran. {place} is saved.")
            }
            What::PlaceFell => format!("{place} has fallen to {captain}. It can be won back."),
            What::PlaceRegained => format!("{place} is out of {captain}'s hands."),
            What::Arrived(role) => format!("{} reached {place}.", travellers(role)),
            What::Lost(role) if happening.captain.is_some() => {
                format!("{} for {place} met {captain} {road}, and got no further.", travellers(role))
            }
            What::Lost(role) => format!("{} for {place} came to grief {road}.", travellers(role)),
        };
        capitalised(&text)
    }
}

fn travellers(role: Role) -> String {
    match role {
        Role::Caravan | Role::Patrol => format!("a {}", role.word()),
        _ => role.word(),
    }
}
