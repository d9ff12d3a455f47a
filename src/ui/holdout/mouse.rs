//! What the mouse explains and does in a holdout's scene.

use super::action::{Page, UiAction};
use super::sprites::sprite;
use super::{map, pages, routes, words};
use crate::base::GridPos;
use crate::data::words::{capitalised, counted};
use crate::holdout::layout::Spot;
use crate::holdout::{Place, SeatView, text};
use crate::ui::scene;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

/// None where there is nothing to see yet.
fn spot_tooltip(view: &SeatView, spot: Spot) -> Option<Vec<Line>> {
    let (name, about) = match spot {
        Spot::Well => ("The well".into(), format!("{}.", words::water_left(view))),
        Spot::Bank => {
            let things = counted(view.town.bank.len(), "thing");
            ("The bank".into(), format!("The town's shared store. It holds {things}."))
        }
        Spot::Works => ("The works".into(), "The plans of all that the town could build.".into()),
        Spot::Forum => ("The forum".into(), "Where the town argues, and where you can lead it.".into()),
        Spot::Roll => {
            ("The roll".into(), "Who is in, out, hurt, shunned or dead, and what each has given.".into())
        }
        Spot::Gate => ("The gate".into(), "Open at the attack, it cancels the town's defence.".into()),
        Spot::Post(side) => {
            let about = format!(
                "On the watch here: {}. Tonight's waves: {}.",
                view.watchers_on(side).count(),
                words::wave_sides(view)
            );
            (format!("The {} wall", side.dir().name()), about)
        }
        Spot::Site(index) => {
            let (construction, site) =
                view.sites().nth(index).filter(|(_, site)| site.built || view.is_open(site))?;
            return Some(pages::works::card(view, construction, site).into_tooltip());
        }
        Spot::House(seat) => {
            let owner = view.roll.get(seat.index())?;
            let house = &view.rules().houses[usize::from(owner.house)];
            let about = owner.death.map_or(format!("Defence {}.", house.defence), text::death);
            (capitalised(&format!("{}'s {}", view.name(seat), house.name)), about)
        }
    };
    Some(vec![(name, theme::HEADING), (about, theme::NOTE)])
}

fn grid_tooltip(view: &SeatView, pos: GridPos) -> Option<Vec<Line>> {
    match view.me.place {
        Place::Town => spot_tooltip(view, Spot::at(view.plan(), pos)?),
        Place::Desert(_) if !view.bounds.contains(pos.block()) => None,
        Place::Desert(zone) if pos.block() != zone || pos == zone.centre() => {
            Some(map::describe_zone(view, pos.block()))
        }
        _ => routes::page_at(view, pos).map(|_| vec![("Things lie here.".into(), theme::BODY)]),
    }
}

/// The grid of the building that covers a grid, since a building stands taller and wider than its own.
fn building_over(view: &SeatView, pointed: GridPos) -> Option<GridPos> {
    let has_building = |&pos: &GridPos| match view.me.place {
        Place::Town => Spot::at(view.plan(), pos)
            .is_some_and(|spot| !matches!(spot, Spot::Post(_)) && spot_tooltip(view, spot).is_some()),
        Place::Desert(_) => pos == pos.block().centre() && view.landmark(pos.block()).is_some(),
        Place::Ruin(_) => false,
    };
    let offsets = [(0, 0), (0, 1), (1, 0), (-1, 0), (1, 1), (-1, 1)];
    offsets.into_iter().map(|(x, y)| pointed.offset(x, y)).find(has_building)
}

/// Explains the grid under the pointer. A click walks there, and opens whatever is there.
pub fn point(ui: &mut Ui, area: Area, camera: Camera, view: &SeatView) -> Option<UiAction> {
    let pointed = camera.to_world(ui.pointer_in(area)?).floor();
    let citizen = view.roll.iter().find(|it| it.pos == Some(pointed));
    let pos = if citizen.is_some() { pointed } else { building_over(view, pointed).unwrap_or(pointed) };
    ui.list.clip = Some(camera.area);
    scene::stamp(ui, camera, sprite(view, &view.data.kit.cursor), middle(pos), theme::GOLD);
    ui.list.clip = None;

    let tooltip = match citizen {
        Some(citizen) => Some(pages::roll::card(view, citizen).into_tooltip()),
        None => grid_tooltip(view, pos),
    };
    if let Some(lines) = tooltip {
        let side = camera.zoom / ui.scale;
        ui.tooltip(Area::around(ui.in_points(camera.to_screen(middle(pointed))), side, side), area, &lines);
    }
    if !ui.clicked(area) {
        return None;
    }
    Some(match citizen {
        Some(citizen) if citizen.seat != view.seat => UiAction::Open(Page::Roll(citizen.seat)),
        Some(_) if view.me.is_in_town() => UiAction::Open(Page::Bag),
        Some(_) => UiAction::Open(Page::Zone),
        None => UiAction::WalkTo(pos),
    })
}
