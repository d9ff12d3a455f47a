//! The list of everywhere that the hero could walk to.

use super::{UiAction, closes, map};
use crate::adventure::View;
use crate::base::{Dir, GridPos};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

/// The doors and gates of the place that the hero is in, then every landmark found.
fn destinations(view: View) -> Vec<(Row, GridPos)> {
    let mut destinations = Vec::new();
    if let Some(place) = view.place() {
        for (establishment, door) in
            place.doors().filter(|(it, _)| it.is_open(view.data, view.inhabitants(place)))
        {
            let sign = view.data.sprites[&view.data.premises[establishment.premises].sign].first();
            destinations.push((Row::new(establishment.title(view.data)).with_icon(sign), door));
        }
        for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
            let gate = place.gate(side)[0];
            if let Some(feature) = place.layout.plots[gate].feature {
                let icon = view.data.features[feature]
                    .sprite
                    .as_ref()
                    .map(|family| view.data.sprites[family].first());
                destinations.push((
                    Row { icon, ..Row::new(format!("Out by the {} gate", dir.name())) },
                    gate.step(dir),
                ));
            }
        }
    }
    let is_stair = |pos: &GridPos| {
        view.floor_below(*pos).is_some()
            || view.tile(*pos).is_some_and(|it| it.kind == crate::data::TileKind::WayUp)
    };
    let around =
        view.floor().map(|_| view.bounds()).or(view.place().map(|place| place.rect)).unwrap_or_default();
    for pos in around.grids().filter(is_stair) {
        let feature = view.tile(pos).and_then(|tile| view.data.features[tile.feature?].sprite.as_ref());
        let name = if view.floor_below(pos).is_some() { "The stair down" } else { "The stair up" };
        destinations.push((
            Row { icon: feature.map(|family| view.data.sprites[family].first()), ..Row::new(name) },
            pos,
        ));
    }
    if view.floor().is_some() {
        return destinations;
    }
    for job in view.jobs().iter().filter(|job| !job.is_done()) {
        let row = Row::new(&job.title).with_icon(super::journal::job_icon(view, job));
        destinations
            .push((row.noted(map::bearing(view, view.trail_of(job)), theme::QUIET), view.trail_of(job)));
    }
    destinations.extend(
        view.waiting_settlers()
            .map(|pos| (Row::new("The settlers").noted(map::bearing(view, pos), theme::QUIET), pos)),
    );
    let mut found: Vec<_> =
        view.found().filter(|found| !view.whereabouts(found).0.contains(view.hero.pos)).collect();
    found.sort_by_key(|found| found.pos.distance(view.hero.pos) as u32);
    let signpost = &view.data.features[&view.data.generator.parts.signpost].sprite;
    for found in found {
        let row = Row::new(found.name).noted(map::bearing(view, found.pos), theme::QUIET);
        let icon = signpost.as_ref().map(|family| view.data.sprites[family].first());
        destinations.push((Row { icon, ..row }, view.whereabouts(&found).1));
    }
    let mut settlements: Vec<_> = view.settlements().collect();
    settlements.sort_by_key(|(settlement, _)| settlement.rect.centre().steps_to(view.hero.pos));
    for (settlement, _) in settlements {
        let row = Row::new(settlement.kind.name()).with_icon(view.data.sprites[&view.data.kit.altar].first());
        let approach = GridPos::new(settlement.rect.centre().x, settlement.rect.bottom());
        destinations.push((row.noted(map::bearing(view, approach), theme::QUIET), approach));
    }
    destinations
}

pub fn show(ui: &mut Ui, within: Area, list: &mut List, view: View) -> Option<UiAction> {
    let mut entries: Vec<(Row, UiAction)> =
        destinations(view).into_iter().map(|(row, pos)| (row, UiAction::WalkTo(pos))).collect();
    let signpost = view.data.features[&view.data.generator.parts.signpost].sprite.as_ref();
    for (landmark, name) in view.floor().map_or_else(|| view.signposted(), |_| Vec::new()) {
        let row = Row { icon: signpost.map(|it| view.data.sprites[it].first()), ..Row::new(name) };
        entries.push((row.noted("follow the signs", theme::GOLD), UiAction::FollowSigns(landmark)));
    }
    let (rows, mut wishes): (Vec<Row>, Vec<UiAction>) = entries.into_iter().unzip();
    let mut dialog =
        ui.dialog(within, (560.0, 110.0 + rows.len().clamp(1, 15) as f32 * List::ROW_HEIGHT), "Walk to…");
    let chosen = list
        .show(ui, dialog.body, &rows)
        .or(ui.hint(&mut dialog.keys, Key::Enter, "Walk").then_some(list.selected));
    closes(ui, &mut dialog.keys)
        .or(chosen.filter(|&index| index < wishes.len()).map(|index| wishes.swap_remove(index)))
}
