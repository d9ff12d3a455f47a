//! The list of everywhere that the hero could walk to.

use super::action::{UiAction, close_button};
use super::route_preview::{Preview, journey_to_job, journey_to_landmark, journey_to_next_step};
use super::{jobs, news, words};
use crate::adventure::{Acquaintance, Destination, Itinerary, Journey, KnownPoint, Pin, TaleView, View};
use crate::base::{Dir, GridPos};
use crate::data::words::{capitalised, word};
use crate::data::{Feature, Id, Sprite, TileKind};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};
use crate::world::{Landmark, MouthId};

/// The height, in points, that a preview's lines need in a wide panel.
const PREVIEW_HEIGHT: f32 = 72.0;
const MOST_ROWS_SHOWN: usize = 13;
/// The nearest points of interest are listed, and the rest are left to the map.
const MOST_POINTS: usize = 8;

/// A row of the list, and where it leads.
struct Entry {
    row: Row,
    journey: Journey,
}

impl Entry {
    fn to_grid(row: Row, name: impl Into<String>, pos: GridPos) -> Entry {
        Entry { row, journey: Journey::new(name, Destination::Grid(pos)) }
    }
}

fn feature_icon(view: View, feature: Option<Id<Feature>>) -> Option<Sprite> {
    let family = view.data.features[feature?].sprite.as_ref()?;
    Some(view.data.sprites[family].first())
}

fn signpost_icon(view: View) -> Option<Sprite> {
    feature_icon(view, Some(view.data.generator.parts.signpost.id()))
}

fn with_bearing(view: View, row: Row, pos: GridPos) -> Row {
    row.noted(words::bearing(view, pos), theme::QUIET)
}

fn point_row(view: View, point: KnownPoint) -> Row {
    let note = format!("{}, {}", word(point.acquaintance()), words::bearing(view, point.rect.centre()));
    Row { icon: point.icon(view.data), ..Row::new(capitalised(&point.piece.name)) }.noted(note, theme::QUIET)
}

/// The open doors and the gates of the place that the hero is in.
fn doors_and_gates(view: View) -> Vec<Entry> {
    let Some(place) = view.place() else { return Vec::new() };
    let mut entries = Vec::new();
    for (establishment, door) in place.doors() {
        if establishment.is_open(view.data, view.inhabitants(place)) {
            let title = establishment.title(view.data);
            let sign = view.data.sprites[&view.data.premises[establishment.premises].sign].first();
            entries.push(Entry::to_grid(Row::new(&title).with_icon(sign), format!("the {title}"), door));
        }
    }
    for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
        let gate = place.gate(side)[0];
        let name = format!("the {} gate", dir.name());
        let icon = feature_icon(view, place.layout.plots[gate].feature);
        entries.push(Entry::to_grid(
            Row { icon, ..Row::new(format!("Out by {name}")) },
            name,
            gate.step(dir),
        ));
    }
    entries
}

/// The known stairs of the floor or the place that the hero is in.
fn stairs(view: View) -> Vec<Entry> {
    let area = match (view.floor(), view.place()) {
        (Some(_), _) => view.bounds(),
        (None, Some(place)) => place.rect,
        (None, None) => return Vec::new(),
    };
    let mut entries = Vec::new();
    for pos in area.grids() {
        let Some(tile) = view.tile(pos) else { continue };
        let name = match tile.kind {
            TileKind::WayDown if view.floor_below(pos).is_some() => "the stair down",
            TileKind::WayUp => "the stair up",
            _ => continue,
        };
        let row = Row { icon: feature_icon(view, tile.feature), ..Row::new(capitalised(name)) };
        entries.push(Entry::to_grid(row, name, pos));
    }
    entries
}

/// Jobs, waiting settlers, landmarks, settlements, what the signs name, and points of interest.
fn surface_entries(view: View) -> Vec<Entry> {
    let mut entries = Vec::new();
    for job in view.jobs().iter().filter(|job| !job.is_done()) {
        let row = Row::new(view.narrator().job_title(job)).with_icon(jobs::icon(view, job));
        entries.push(Entry {
            row: with_bearing(view, row, view.trail_of(job)),
            journey: journey_to_job(view, job),
        });
    }
    let urgent = news::urgent_entries(view).into_iter();
    entries.extend(urgent.filter_map(|it| Some(Entry { row: it.row, journey: it.journey? })));
    for pin in Pin::all(view) {
        let row = Row::new(capitalised(&pin.label)).with_icon(view.data.sprites[&view.data.kit.job].first());
        entries.push(Entry::to_grid(with_bearing(view, row, pin.pos), &pin.label, pin.pos));
    }
    if let Some(pos) = view.waiting_settlers() {
        entries.push(Entry::to_grid(with_bearing(view, Row::new("The settlers"), pos), "the settlers", pos));
    }
    let mut landmarks: Vec<_> = view.found().filter(|found| !found.extent.contains(view.pos)).collect();
    landmarks.sort_by_key(|found| found.pos.distance(view.pos) as u32);
    for found in landmarks {
        // Home's stair leads into this dungeon too.
        let is_second_way_in = found.landmark == Landmark::Mouth(MouthId::SHALLOWEST);
        let name = if is_second_way_in { format!("{}, by its mouth", found.name) } else { found.name.into() };
        let row = Row { icon: signpost_icon(view), ..Row::new(name) };
        entries.push(Entry { row: with_bearing(view, row, found.pos), journey: journey_to_landmark(&found) });
    }
    let mut settlements: Vec<_> = view.settlements().map(|(settlement, _)| settlement).collect();
    settlements.sort_by_key(|settlement| settlement.rect.centre().steps_to(view.pos));
    for settlement in settlements {
        let name = settlement.kind.name();
        let row = Row::new(name).with_icon(view.data.sprites[&view.data.kit.altar].first());
        let approach = GridPos::new(settlement.rect.centre().x, settlement.rect.bottom());
        entries.push(Entry::to_grid(with_bearing(view, row, approach), format!("the {name}"), approach));
    }
    for (landmark, name) in view.signposted() {
        let row = Row { icon: signpost_icon(view), ..Row::new(name) }.noted("follow the signs", theme::GOLD);
        entries.push(Entry { row, journey: Journey::new(name, Destination::Signposted(landmark)) });
    }
    let mut unspent: Vec<_> =
        KnownPoint::all(view).filter(|it| it.acquaintance() != Acquaintance::Spent).collect();
    unspent.sort_by_key(|point| point.rect.centre().steps_to(view.pos));
    for point in unspent.into_iter().take(MOST_POINTS) {
        entries.push(Entry { row: point_row(view, point), journey: point.journey(view) });
    }
    entries
}

/// A stopped journey comes first, so that Enter goes on with it.
fn entries(view: View, itinerary: &Itinerary) -> Vec<Entry> {
    let mut entries = Vec::new();
    if let Some(journey) = itinerary.to_resume(view) {
        let row = Row::new(format!("Go on to {}", journey.name)).coloured(theme::GOLD);
        entries.push(Entry { row: Row { icon: signpost_icon(view), ..row }, journey: journey.clone() });
    }
    entries.extend(doors_and_gates(view));
    entries.extend(stairs(view));
    if view.floor().is_none() {
        entries.extend(surface_entries(view));
    }
    if let Some(journey) = journey_to_next_step(view) {
        let row = Row::new("The next step").with_icon(view.data.sprites[&view.data.kit.law].first());
        entries.push(Entry { row: with_bearing(view, row, TaleView::of(view).next_step().pos), journey });
    }
    entries
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    itinerary: &Itinerary,
    list: &mut List,
    preview: &mut Preview,
) -> Option<UiAction> {
    let (rows, journeys): (Vec<Row>, Vec<Journey>) =
        entries(view, itinerary).into_iter().map(|entry| (entry.row, entry.journey)).unzip();
    let height = List::dialog_height(rows.len().clamp(1, MOST_ROWS_SHOWN)) + PREVIEW_HEIGHT;
    let mut dialog = ui.dialog(within, (560.0, height), "Walk to…");
    let mut footer = dialog.body.cut_bottom(PREVIEW_HEIGHT);
    ui.fill(footer.cut_top(1.0), theme::BORDER);
    let is_chosen = list.show(ui, dialog.body, &rows).is_some();
    let Some(journey) = journeys.into_iter().nth(list.selected) else {
        return close_button(ui, &mut dialog.keys);
    };
    let journey = preview.select(view, journey);
    let lines = preview.lines(view, ui.settings.palette);
    ui.lines(&mut footer.inset(10.0, 4.0), &lines);

    let walks = ui.button(&mut dialog.keys, Key::Enter, "Walk") || is_chosen;
    preview.offer_other_way(ui, &mut dialog.keys, view);
    close_button(ui, &mut dialog.keys).or(walks.then_some(UiAction::Travel(journey)))
}
