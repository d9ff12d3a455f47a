//! The holdout's rules and things in plain words. Every figure comes from the data.

use super::pages;
use crate::data::words::capitalised;
pub use crate::data::words::counted;
use crate::holdout::View;
use crate::holdout::ground::Spot;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Line;

pub fn zombies(count: u16) -> String {
    if count == 0 { "no zombies".into() } else { counted(count, "zombie") }
}

/// A zone's zombies, and how old that news is.
pub fn last_heard(view: View, zone: crate::base::BlockPos) -> String {
    match view.note(zone) {
        _ if zone == view.centre() => "the town".into(),
        Some(note) if note.day == view.day => zombies(note.zombies),
        Some(note) => format!("{} on day {}", zombies(note.zombies), note.day),
        None => "unknown".into(),
    }
}

pub fn water_left(view: View) -> String {
    let lasts =
        (view.alive() > 0).then(|| format!(", for {:.1} days", view.town.well as f32 / view.alive() as f32));
    counted(view.town.well, "ration") + &lasts.unwrap_or_default()
}

/// None where there is nothing to see yet.
pub fn spot(view: View, spot: Spot) -> Option<Vec<Line>> {
    let (name, about) = match spot {
        Spot::Well => ("The well".into(), format!("{}.", water_left(view))),
        Spot::Bank => (
            "The bank".into(),
            format!("The town's shared store. It holds {}.", counted(view.town.bank.len() as u32, "thing")),
        ),
        Spot::Works => ("The works".into(), "The plans of all that the town could build.".into()),
        Spot::Forum => ("The forum".into(), "Where the town argues, and where you can lead it.".into()),
        Spot::Roll => {
            ("The roll".into(), "Who is in, out, hurt, shunned or dead, and what each has given.".into())
        }
        Spot::Gate => ("The gate".into(), "Open at the attack, it cancels the town's defence.".into()),
        Spot::Site(index) => {
            let (construction, site) =
                view.sites().nth(index).filter(|(_, site)| site.built || view.is_open(site))?;
            return Some(pages::works::card(view, construction, site).into_tooltip());
        }
        Spot::House(seat) => {
            let owner = view.roll().nth(seat.index())?;
            let house = &view.rules.houses[usize::from(owner.house)];
            let about = owner.death.map_or(format!("Defence {}.", house.defence), |(day, cause)| {
                format!("Died of {cause} on day {day}.")
            });
            (capitalised(&format!("{}'s {}", owner.name, house.name)), about)
        }
    };
    Some(vec![(name, theme::HEADING), (about, theme::NOTE)])
}
