//! Phrases that several parts of a holdout's screen share.

use crate::base::BlockPos;
use crate::data::words::{capitalised, counted};
use crate::holdout::{AttackRange, DeathCause, Night, SeatView, WatchOrder, text};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{FACT, Line};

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

/// As in ", for 2.5 days". It is empty if there is no water, or no end to it.
pub fn water_lasts(view: &SeatView) -> String {
    let days = view.days_of_water().filter(|_| view.town.well > 0);
    days.map_or(String::new(), |days| format!(", for {days:.1} days"))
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

/// What the town must provide for, to weigh a lasting choice by.
pub fn prospects(view: &SeatView) -> String {
    let walls = view.defence.walls();
    let ahead = view.first_unsafe_night().map(|(night, most)| format!("; night {night} may bring {most}"));
    format!("Well {}{}. Walls {walls}{}", view.town.well, water_lasts(view), ahead.unwrap_or_default())
}

/// The town's worst danger: tonight's attack, or if the walls will stop that, a well that will not last the day.
pub fn headline(view: &SeatView) -> Verdict {
    if view.will_walls_hold() && view.is_well_low() {
        return Verdict::new("Safe, but short of water", theme::ORANGE);
    }
    outlook(view)
}

/// How the defence compares with what may come tonight.
pub fn outlook(view: &SeatView) -> Verdict {
    let defence = view.defence.total();
    match view.estimate {
        _ if view.town.fell_on.is_some() => Verdict::new("The town has fallen", theme::RED),
        _ if view.will_walls_hold() => {
            let text = view.first_unsafe_night().map(|(night, _)| format!("Safe, but not on night {night}"));
            Verdict::new(text.unwrap_or("The walls will hold".into()), theme::GREEN)
        }
        Some(AttackRange { most, .. }) if most <= defence => {
            Verdict::new("It rests on the watch", theme::GOLD)
        }
        Some(AttackRange { least, most }) if least <= defence => {
            Verdict::new(format!("Up to {} short so far", most - defence), theme::GOLD)
        }
        Some(AttackRange { least, most }) => {
            Verdict::new(format!("{} to {} short so far", least - defence, most - defence), theme::RED)
        }
        None => Verdict::new("Nobody knows how many", theme::ORANGE),
    }
}

/// A headline for a reader who died on the day of this night. It comes before any news of the walls.
pub fn own_death(view: &SeatView, night: &Night) -> Option<Verdict> {
    let death = view.me.death.filter(|death| death.day == night.day)?;
    let at_the_door = night.break_ins.iter().find(|it| it.seat == view.seat);
    if let (DeathCause::Horde, Some(break_in)) = (death.cause, at_the_door) {
        let text = format!("{} broke down your door", counted(break_in.zombies, "zombie"));
        return Some(Verdict::new(text, theme::RED));
    }
    let text = match death.cause {
        DeathCause::NightOutside => "You died outside the walls",
        DeathCause::Horde => "They came over the wall for you",
        DeathCause::Watch => "You died on the watch",
        DeathCause::Thirst => "You died of thirst",
        DeathCause::Infection => "You died of infection",
        DeathCause::GhoulHunger => "You died of hunger",
        DeathCause::Poison => "You were poisoned",
        DeathCause::Withdrawal => "You died for want of a dose",
        DeathCause::Misadventure
        | DeathCause::EatenByGhoul
        | DeathCause::ExposedAsGhoul
        | DeathCause::Gallows => "You did not see the night",
    };
    Some(Verdict::new(text, theme::RED))
}

/// Of the wave that has this index.
pub fn wave(index: usize) -> &'static str {
    ["the first wave", "the second wave"].get(index).unwrap_or(&"the last wave")
}

pub fn order(order: WatchOrder) -> &'static str {
    ["Hold", "Move", "Throw", "Mend", "Fall back"][order as usize]
}

/// As in "north, east, north".
pub fn wave_sides(view: &SeatView) -> String {
    view.sighted.map_or("unknown".into(), |sides| sides.map(|side| side.dir().name()).join(", "))
}

pub fn watch_risk(view: &SeatView) -> String {
    let [held, breached] = [false, true].map(|is_breach| view.watcher().risk(is_breach));
    let harm = if view.me.is_hurt() { "death" } else { "a wound" };
    format!("Risk of {harm}: {held:.0}%, or {breached:.0}% if they break in.")
}

pub fn morale_help(view: &SeatView) -> String {
    let (low, high) = view.data.holdout.life.morale.thresholds;
    format!(
        "The higher it is, the more people go out to search and stand the watch. From {high} everyone has an action point more, and below {low} one fewer. Deaths, breaches and a dry well lower it."
    )
}

/// The town's trait and its blind spot.
pub fn character(view: &SeatView) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some(town_trait) = view.town.town_trait(&view.data) {
        lines.push((
            format!("{}. {}", town_trait.name, town_trait.description),
            theme::BODY.coloured(theme::GOLD),
        ));
        lines.push((capitalised(&text::modifiers(&town_trait.modifiers)) + ".", FACT.coloured(theme::SKY)));
    }
    let hardships = &view.data.holdout.life.hardships[view.kind as usize];
    if !hardships.is_empty() {
        lines.push((
            format!("Life is hard so far out: {}.", text::modifiers(hardships)),
            FACT.coloured(theme::ORANGE),
        ));
    }
    lines.extend(
        view.town.affairs.neglects.map(|it| (text::neglect(it).into(), theme::BODY.coloured(theme::ORANGE))),
    );
    lines
}
