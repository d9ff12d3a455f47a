//! The first-time hints that make a holdout's first day a lesson.

use crate::data::{Minutes, SupplyEffect};
use crate::holdout::{Place, SeatView, Thirst};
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
pub fn show(ui: &mut Ui, area: Area, view: &SeatView) {
    let me = &view.me;
    let in_town = me.is_in_town();
    let is_first_day = view.day == 1;
    let is_well_dry = view.town.well == 0;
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
        ("draw", in_town && is_first_day && me.today.drawn == 0 && !is_well_dry),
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
