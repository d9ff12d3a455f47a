//! The halt between two waves, in which a watcher gives an order.

use super::shot::{CLOSE_SHOT, Shot};
use super::wave::{camera_target, gathering, watch_pos};
use crate::data::words::counted;
use crate::holdout::{Approach, Battle, Command, SeatView, WatchOrder, check};
use crate::ui::holdout::action::UiAction;
use crate::ui::holdout::sprites::face;
use crate::ui::holdout::words::{self, Verdict};
use crate::ui::holdout::{choices, scenes};
use crate::ui::scene::Figure;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{FACT, Line, Ui};

const PANEL: (f32, f32) = (940.0, 196.0);

pub fn shot(view: &SeatView, battle: &Battle, coming: Approach, seconds: f32) -> Shot {
    let side = coming.side;
    let watchers = view.watchers_on(side).enumerate().map(|(place, watcher)| {
        let at = watch_pos(side, place);
        Figure { at, ..Figure::still(face(view, watcher.seat), ('p', theme::SKY), at.round()) }
    });
    let figures = watchers
        .chain(gathering(view, side, coming.zombies, seconds))
        .chain(scenes::perimeter(view, side))
        .collect();
    let expected =
        view.sighted.and_then(|sides| sides.get(battle.waves.len()).copied()).filter(|&it| it != side);
    let veer = expected.map_or(String::new(), |it| format!(" The tower said {}.", it.dir().name()));
    let headline = format!("{} from the {}", counted(coming.zombies, "zombie"), side.dir().name());
    let caption = format!("That is {}.{veer}", words::wave(battle.waves.len()));
    // The panel covers the foot of the screen.
    let centre = camera_target(side) + side.dir().vec() * 1.5 + crate::base::Vec2::new(0.0, 1.5);
    Shot {
        centre,
        height: CLOSE_SHOT * 1.3,
        figures,
        headline: Verdict::new(headline, theme::ORANGE),
        caption,
    }
}

/// What an order would do, and what it would risk.
fn stakes(view: &SeatView, order: WatchOrder, is_at_wave: bool, zombies: u32) -> Vec<Line> {
    let watcher = view.watcher();
    let (amount, supply) = watcher.effect_against(order, is_at_wave, zombies);
    let supply = supply.map(|id| &view.data.holdout.supplies[id].name);
    let effect = match (order, supply) {
        (WatchOrder::Hold, _) if !is_at_wave => "It is not coming to your wall.".into(),
        (WatchOrder::Move, _) if is_at_wave => "You are there already.".into(),
        (WatchOrder::Hold, _) => format!("Kill {amount}."),
        (WatchOrder::Move, _) => format!("Run there, and kill {amount}."),
        (WatchOrder::Throw, Some(name)) => format!("Kill {amount}, and lose the {name}."),
        (WatchOrder::Throw, None) => return Vec::new(),
        (WatchOrder::Mend, Some(name)) => format!("Add {amount} to the walls, with the {name}."),
        (WatchOrder::Mend, None) => format!("Add {amount} to the walls."),
        (WatchOrder::FallBack, _) => {
            format!(
                "Go home, and add {} to the {} that your door keeps out.",
                watcher.strength(),
                view.door()
            )
        }
    };
    let is_exposed =
        order == WatchOrder::Move || (is_at_wave && matches!(order, WatchOrder::Hold | WatchOrder::Throw));
    let risk = if is_exposed {
        (words::watch_risk(view), FACT.coloured(theme::ORANGE))
    } else {
        ("Safe for now.".into(), FACT.coloured(theme::GREEN))
    };
    vec![(effect, FACT), risk]
}

pub fn show(ui: &mut Ui, view: &SeatView, battle: &Battle, may_order: bool) -> Option<UiAction> {
    let coming = battle.coming?;
    let me = &view.me;
    let is_due = may_order && me.today.is_on_watch && me.today.next_order.is_none();
    let (width, height) = (PANEL.0.min(ui.screen.w - 16.0), if is_due { PANEL.1 } else { 62.0 });
    let panel = Area::new((ui.screen.w - width) / 2.0, ui.screen.h - height - 8.0, width, height);
    ui.panel(panel);
    let mut body = panel.inset(14.0, 10.0);

    let there = view.watchers_on(coming.side).count();
    let excess = coming.zombies.saturating_sub(battle.walls_left);
    let (odds, colour) = match excess {
        0 if there == 0 => {
            ("They will hold, but some may climb a wall that nobody is on.".into(), theme::GOLD)
        }
        0 if battle.waves.len() == 1 => {
            ("They will hold, and what is left must stop a bigger wave.".into(), theme::GOLD)
        }
        0 => ("They will hold. What you stop still earns standing.".into(), theme::GREEN),
        _ => (format!("The watch must stop {excess}, or they break in."), theme::RED),
    };
    let state = format!("The walls can stop {} more. {odds}", battle.walls_left);
    ui.fitted_label(body.cut_top(22.0), &state, theme::ROW.coloured(colour));
    let posts = format!(
        "On that wall: {}. On the watch: {}.",
        there,
        view.roll.iter().filter(|it| it.post.is_some()).count()
    );
    if !is_due {
        ui.fitted_label(body.cut_top(20.0), &format!("{posts} The watch is giving its orders."), theme::NOTE);
        return None;
    }
    let own = format!(
        "You are on the {} wall, and live by the {}.",
        me.today.post.dir().name(),
        view.side_of(view.seat).dir().name()
    );
    ui.fitted_label(body.cut_top(24.0), &format!("{posts} {own}"), theme::NOTE);

    let is_at_wave = me.today.post == coming.side;
    let options = WatchOrder::ALL.map(|order| choices::Offered {
        label: words::order(order).into(),
        lines: stakes(view, order, is_at_wave, coming.zombies),
        refusal: check(view, &Command::Order(order)).err(),
        ..choices::Offered::default()
    });
    choices::columns(ui, body, &options).map(|index| Command::Order(WatchOrder::ALL[index]).into())
}
