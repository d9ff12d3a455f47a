//! What the player hears in a holdout, and the hints that make its first day a lesson.

use crate::data::{Ambience, Cue, Does};
use crate::holdout::{Command, Place, Thirst, View};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::hints;
use crate::ui::toolkit::widgets::Ui;

/// The minutes to allow for crossing a zone, and to have in hand at the gate.
const A_ZONE: i32 = 17;
const IN_HAND: i32 = 90;

pub fn is_late(view: View) -> bool {
    view.me.place != Place::Town
        && !view.me.today.camps
        && i32::from(view.minute) + A_ZONE * view.distance_home(view.zone()) + IN_HAND
            >= view.rules.day.1.into()
}

pub fn cue(command: &Command) -> Option<Cue> {
    Some(match command {
        Command::Step(_) | Command::Go(_) | Command::Flee(_) => Cue::Step,
        Command::Leave | Command::Enter | Command::Gate => Cue::Door,
        Command::Build(..) | Command::Upgrade | Command::Convert(_) => Cue::Build,
        Command::Draw | Command::Rain => Cue::Water,
        Command::Search | Command::Camp => Cue::Search,
        Command::Fight | Command::Assault(_) => Cue::Hit,
        Command::Use(_) | Command::Cure(_) => Cue::Heal,
        Command::Give(_) | Command::Take(_) | Command::Stow(_) | Command::Fetch(_) => Cue::Pickup,
        Command::Explore => Cue::Stairs,
        _ => return None,
    })
}

pub fn ambience(view: View) -> Ambience {
    match view.me.place {
        Place::Town => Ambience::Town,
        Place::Desert(_) => Ambience::Desert,
        Place::Ruin(_) => Ambience::Dungeon,
    }
}

pub fn hint(ui: &mut Ui, field: Area, view: View) {
    let (me, in_town) = (view.me, view.me.place == Place::Town);
    let carries = |does| me.bag.count_doing(view.data, does) > 0;
    let can_build = view
        .sites()
        .any(|(it, site)| view.is_open(site) && view.town.bank.shortfall(view.data, &it.needs).is_none());
    let candidates = [
        ("pinned", view.is_pinned()),
        (
            "stranded",
            me.place != Place::Town
                && !me.today.camps
                && view.distance_home(view.zone()) > view.points_in_reach(),
        ),
        ("late", is_late(view)),
        ("wounded", me.wounded && !me.infected),
        ("thirsty", me.thirst != Thirst::Quenched),
        ("draw", in_town && me.today.drawn == 0),
        ("refill", me.points == 0 && !me.today.drank && carries(Does::Water)),
        ("bank", in_town && (carries(Does::Material) || carries(Does::Scrap))),
        ("build", in_town && me.points > 0 && can_build),
        ("choose", in_town && me.points == view.rules.action_points && !me.today.drank),
        ("gateway", me.place == Place::Desert(view.centre()) && view.day == 1 && me.notes.len() <= 1),
        ("search", matches!(me.place, Place::Desert(zone) if zone != view.centre())),
        ("end", in_town && view.points_in_reach() == 0),
        ("lead", in_town && view.day > 1),
    ];
    hints::hint(ui, field, view.data, &candidates);
}
