//! The first-time hints that make a holdout's first day a lesson.

use crate::base::Rect;
use crate::data::{Minutes, SupplyEffect};
use crate::holdout::layout::Spot;
use crate::holdout::{Place, SeatView, Thirst};
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::hints;
use crate::ui::toolkit::widgets::Ui;

/// What to allow for crossing a zone.
const ZONE_TIME: Minutes = Minutes(17);
/// What to have in hand on reaching the gate.
const MARGIN: Minutes = Minutes(90);

/// Whether it is time to start for home.
pub fn is_late(view: &SeatView) -> bool {
    view.me.is_out_with_no_camp() && view.time_left() <= ZONE_TIME * view.distance_home(view.zone()) + MARGIN
}

/// Shows the first that applies and has not been seen.
pub fn show(ui: &mut Ui, area: Area, camera: Camera, view: &SeatView) {
    let me = &view.me;
    let in_town = me.is_in_town();
    let is_first_day = view.day == 1;
    let should_draw = in_town && is_first_day && me.today.drawn == 0 && view.town.well > 0;
    // That hint says to click the well, so it must not cover it.
    if should_draw {
        let well = Rect::at(Spot::Well.pos(view.plan()), 1, 1).grown(2);
        ui.kept_clear.push(camera.area_of(well).scaled(1.0 / ui.scale));
    }
    let can_build =
        view.sites().any(|(construction, site)| view.is_open(site) && view.can_afford(construction));
    let is_rested = me.action_points >= view.max_action_points() && !me.today.drank;
    let candidates = [
        ("pinned", view.is_pinned),
        (
            "stranded",
            view.me.is_out_with_no_camp() && view.distance_home(view.zone()) > view.points_in_reach(),
        ),
        ("late", is_late(view)),
        ("wounded", me.wounded && !me.infected),
        ("thirsty", me.thirst == Thirst::Thirsty),
        ("draw", should_draw),
        ("refill", me.action_points == 0 && !me.today.drank && view.carries(SupplyEffect::Water)),
        ("bank", in_town && (view.carries(SupplyEffect::Material) || view.carries(SupplyEffect::Scrap))),
        ("build", in_town && me.action_points > 0 && can_build),
        ("choose", in_town && is_first_day && is_rested),
        ("gateway", me.place == Place::Desert(view.town_zone()) && is_first_day && me.notes.len() <= 1),
        ("search", matches!(me.place, Place::Desert(zone) if zone != view.town_zone())),
        ("end", in_town && view.points_in_reach() == 0),
        ("watch", in_town && view.time_left() < Minutes(300) && !me.today.is_on_watch),
        ("make", view.carries(SupplyEffect::Part)),
        ("ghoul", !view.town.affairs.clues.is_empty()),
        ("lead", in_town && !is_first_day),
    ];
    hints::show_first(ui, area, &view.data, &candidates);
}
