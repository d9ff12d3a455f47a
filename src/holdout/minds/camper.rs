//! A player for `holdout-sim` who does nothing for the town, and leaves it to camp once it is no longer safe.

use super::planning::shortfall;
use super::{refill, use_carried, with_a_point, withdraw};
use crate::base::Dir;
use crate::data::SupplyEffect;
use crate::holdout::{Command, Place, SeatView, Thirst, check};

/// The zombies too many at which it leaves.
const LEAVES_AT: i32 = 60;
/// The zones out at which camping is as safe as distance can make it.
const CAMP_DISTANCE: i32 = 4;

fn first_allowed(view: &SeatView, commands: impl IntoIterator<Item = Option<Command>>) -> Command {
    commands.into_iter().flatten().find(|it| check(view, it).is_ok()).unwrap_or(Command::Sleep)
}

/// It drinks only when thirsty, and keeps the rest for the desert.
pub fn camp_out(view: &SeatView) -> Command {
    let me = &view.me;
    let drink =
        use_carried(view, SupplyEffect::Water).filter(|_| !me.today.drank && me.thirst != Thirst::Quenched);
    if me.place == Place::Town {
        let has_cover = me.bag.find(&view.data, |it| matches!(it, SupplyEffect::Cover { .. })).is_some();
        let cover = withdraw(view, |it| !has_cover && matches!(it.effect, SupplyEffect::Cover { .. }));
        let way_out =
            if view.town.gate_open { Some(Command::Leave) } else { with_a_point(view, Command::Gate) };
        return first_allowed(
            view,
            [Some(Command::Draw), drink, cover, way_out.filter(|_| shortfall(view) > LEAVES_AT)],
        );
    }
    let distance = view.distance_home(view.zone());
    let outward =
        Dir::CARDINAL.into_iter().filter(|&dir| view.distance_home(view.zone().step(dir)) > distance);
    let safest =
        outward.min_by_key(|&dir| view.note(view.zone().step(dir)).map_or(u16::MAX, |note| note.zombies));
    let onward = safest.filter(|_| distance < CAMP_DISTANCE && !view.is_pinned);
    let step =
        onward.and_then(|dir| if me.action_points > 0 { Some(Command::Go(dir)) } else { refill(view) });
    first_allowed(view, [step, drink, Some(Command::Camp)])
}
