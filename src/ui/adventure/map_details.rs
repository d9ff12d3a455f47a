//! What the map's sidebar says of the landmark or point of interest that is selected.

use super::words;
use crate::adventure::{
    Acquaintance, Found, FoundKind, KnownPoint, OutdoorView, View, WarView, WinningView, ago,
};
use crate::base::GridPos;
use crate::data::words::{capitalised, word};
use crate::ui::map::marks;
use crate::ui::map::war::colour_of;
use crate::ui::toolkit::theme::{self, Palette};
use crate::ui::toolkit::widgets::{Line, gap};
use crate::world::PlaceId;

/// What the hero knows of a landmark.
pub fn of_landmark(view: View, found: &Found, palette: Palette) -> Vec<Line> {
    let coloured = |text: String, colour| (text, theme::BODY.coloured(colour));
    let mut lines = Vec::new();
    match found.what {
        FoundKind::Mouth(dungeon) => {
            let depths = format!("dungeon, depths {} to {}", dungeon.depths.min, dungeon.depths.max);
            lines.push(coloured(depths, theme::ORANGE));
            lines.push((dungeon.description.clone(), theme::NOTE));
        }
        FoundKind::Place { band, visited, .. } => {
            let visited = if visited { "visited" } else { "not visited" };
            lines.push(coloured(format!("{}, {visited}", band.name()), marks::of_band(band).style.colour));
            if let Some(label) = marks::warning(found) {
                lines.push(coloured(format!("{label}: no services"), theme::RED));
            }
        }
    }
    let place = view.place_of(found);
    if let Some(text) = place.and_then(|place| words::still_to_do(view, place)) {
        lines.push(coloured(text, theme::ORANGE));
    }
    lines.extend(place.into_iter().flat_map(|place| war_news(view, place.id)));
    if view.deeds().any(|landmark| landmark == found.landmark) {
        let deed = if place.is_some() { "won back" } else { "its keeper is dead" };
        lines.push(coloured(deed.into(), theme::GREEN));
    }
    if let Some(work) = place.and_then(|place| WinningView::of(view).work_of(place)) {
        lines.push(coloured(format!("has {}", work.name), theme::GREEN));
    }
    lines.push((format!("in {}", OutdoorView::of(view).region_at(found.pos)), theme::NOTE));
    lines.push(coloured(capitalised(&words::bearing(view, found.pos)), theme::GOLD));
    lines.extend(danger_line(view, found.pos, palette));
    lines.push(gap());
    let mut shops = Vec::new();
    let mut services = Vec::new();
    for (place, _, establishment) in view.buildings(found.extent) {
        if let Some(open) = establishment.filter(|it| it.is_open(view.data, view.inhabitants(place))) {
            let is_shop = view.data.premises[open.premises].service().is_none();
            if is_shop { &mut shops } else { &mut services }.push(open.title(view.data));
        }
    }
    lines.push((shops.join(", "), theme::BODY.sized(13.0)));
    lines.push((services.join(", "), theme::NOTE.sized(13.0)));
    lines
}

fn danger_line(view: View, pos: GridPos, palette: Palette) -> Option<Line> {
    let danger = view.danger(pos.block())?;
    let country = format!("{} country", view.data.rules.order_word(danger));
    Some((country, theme::BODY.coloured(theme::danger(danger, palette))))
}

/// What the hero last heard of a place's part in the war, and how long ago.
fn war_news(view: View, place: PlaceId) -> Vec<Line> {
    let war = WarView::of(view);
    let (text, at, colour) = match (war.sieges().iter().find(|it| it.place == place), war.latest_of(place)) {
        (Some(siege), _) => (view.narrator().siege(siege), siege.as_of, colour_of(siege.odds)),
        (None, Some(report)) => (view.narrator().report(report), report.at, theme::PARCHMENT),
        (None, None) => return Vec::new(),
    };
    vec![
        (text, theme::BODY.sized(13.0).coloured(colour)),
        (format!("As of {}", ago(war.age(at))), theme::NOTE.sized(13.0)),
    ]
}

pub fn of_point(view: View, point: KnownPoint, palette: Palette) -> Vec<Line> {
    let acquaintance = point.acquaintance();
    let mut lines = vec![(word(acquaintance), theme::BODY.coloured(theme::ORANGE))];
    if acquaintance != Acquaintance::Rumoured {
        lines.push((point.description(view.data).into(), theme::NOTE));
    }
    lines.push((words::whereabouts(view, point), theme::BODY.coloured(theme::GOLD)));
    lines.extend(danger_line(view, point.rect.centre(), palette));
    lines
}
