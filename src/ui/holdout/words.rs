//! Phrases that several parts of a holdout's screen share.

use crate::base::BlockPos;
use crate::data::words::counted;
use crate::holdout::{AttackRange, DeathCause, Night, SeatView};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;

/// A few words on how things stand, in a colour that says the same.
pub struct Verdict {
    pub text: String,
    pub colour: Colour,
}

impl Verdict {
    pub fn new(text: impl Into<String>, colour: Colour) -> Verdict {
        Verdict { text: text.into(), colour }
    }
}

pub fn zombies(count: u16) -> String {
    if count == 0 { "no zombies".into() } else { counted(count, "zombie") }
}

/// A zone's zombies, and how old that news is.
pub fn last_heard(view: &SeatView, zone: BlockPos) -> String {
    match view.note(zone) {
        _ if zone == view.town_zone() => "the town".into(),
        Some(note) if note.day == view.day => zombies(note.zombies),
        Some(note) => format!("{} on day {}", zombies(note.zombies), note.day),
        None => "unknown".into(),
    }
}

/// As in ", for 2.5 days". It is empty if there is no water, or nobody to drink it.
pub fn water_lasts(view: &SeatView) -> String {
    if view.alive == 0 || view.town.well == 0 {
        return String::new();
    }
    format!(", for {:.1} days", view.town.well as f32 / view.alive as f32)
}

/// As in "100 rations, for 2.5 days".
pub fn water_left(view: &SeatView) -> String {
    counted(view.town.well, "ration") + &water_lasts(view)
}

pub fn action_points(view: &SeatView) -> String {
    counted(view.me.action_points, "action point")
}

/// As in "12 of 39".
pub fn trusted_by(view: &SeatView) -> String {
    format!("{} of {}", view.trusted_by.unwrap_or(0), view.alive.saturating_sub(1))
}

/// How the defence compares with what may come tonight.
pub fn outlook(view: &SeatView) -> Verdict {
    let defence = view.defence.total();
    match view.estimate {
        _ if view.town.fell_on.is_some() => Verdict::new("The town has fallen", theme::RED),
        Some(AttackRange { most, .. }) if most <= defence => {
            Verdict::new("The walls will hold", theme::GREEN)
        }
        Some(AttackRange { least, most }) if least <= defence => {
            Verdict::new(format!("Short by up to {}", most - defence), theme::GOLD)
        }
        Some(AttackRange { least, most }) => {
            Verdict::new(format!("Short by {} to {}", least - defence, most - defence), theme::RED)
        }
        None => Verdict::new("Nobody knows how many", theme::ORANGE),
    }
}

/// A headline for a reader who died on the day of this night. It comes before any news of the walls.
pub fn own_death(view: &SeatView, night: &Night) -> Option<Verdict> {
    let death = view.me.death.filter(|death| death.day == night.day)?;
    let text = match death.cause {
        DeathCause::NightOutside => "You died outside the walls",
        DeathCause::Horde => "They got into your house",
        DeathCause::Watch => "You died on the watch",
        DeathCause::Thirst => "You died of thirst",
        DeathCause::Infection => "You died of infection",
        DeathCause::GhoulHunger => "You died of hunger",
        DeathCause::EatenByGhoul | DeathCause::ExposedAsGhoul | DeathCause::Gallows => {
            "You did not see the night"
        }
    };
    Some(Verdict::new(text, theme::RED))
}
