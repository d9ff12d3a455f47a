//! What the mouse does in the scene: it explains a grid, previews the walk there, and acts on a click.

use super::action::{Intent, Overlay, UiAction};
use super::walking::Walker;
use super::{inspect, markers};
use crate::adventure::{Command, Talk, Target, View, Walk, Wanted};
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::input::Button;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

/// The walk to the grid under the pointer.
struct PlannedWalk {
    goal: GridPos,
    /// The game's revision when it was planned.
    revision: u64,
    steps: Vec<GridPos>,
}

/// What the mouse remembers between frames.
#[derive(Default)]
pub struct Mouse {
    planned: Option<PlannedWalk>,
}

impl Mouse {
    /// A click does the obvious thing on the grid under the pointer, and a right click runs that way.
    pub fn point(
        &mut self,
        ui: &mut Ui,
        layout: Layout,
        camera: Camera,
        view: View,
        last_intent: Option<Intent>,
        walker: &Walker,
    ) -> Option<UiAction> {
        let pointed = camera.to_world(ui.pointer_in(layout.scene)?);
        let pos = pointed.floor();
        let goal = inspect::door_of(view, pos).unwrap_or(pos);
        if walker.walk().is_none() {
            ui.list.clip = Some(camera.area);
            let steps = self.steps_to(view, goal).iter().copied();
            markers::footprints(ui, camera, view, steps, theme::PARCHMENT.faded(0.8));
            markers::cursor(ui, camera, view, pos, theme::GOLD);
            ui.list.clip = None;
            if let Some(lines) = inspect::describe(view, pos) {
                ui.tooltip(markers::grid_area(ui, camera, pos), layout.scene, &lines);
            } else {
                let name = inspect::ground(view, pos);
                let mut scene = layout.scene;
                let tab = scene.cut_bottom(24.0).cut_right(ui.width(&name, theme::NOTE) + 20.0);
                ui.fill(tab, theme::PANEL);
                ui.aligned(tab, Align::Centre, &name, theme::NOTE);
            }
        }
        let is_left_click = ui.clicked(layout.scene);
        let is_right_click = ui.clicked_with(Button::Right, layout.scene);
        if is_right_click || (is_left_click && walker.is_asking_direction()) {
            return Some(UiAction::Walk(Walk::run(view, Dir::nearest(pointed - middle(view.pos)))));
        }
        is_left_click.then(|| click(view, goal, last_intent))
    }

    /// The steps of the walk to `goal`, which is planned again only when it or the game has changed.
    fn steps_to(&mut self, view: View, goal: GridPos) -> &[GridPos] {
        self.planned.take_if(|planned| planned.goal != goal || planned.revision != view.revision());
        let planned = self.planned.get_or_insert_with(|| {
            let walk = view.tile(goal).and_then(|_| Walk::to(view, goal).ok());
            PlannedWalk {
                goal,
                revision: view.revision(),
                steps: walk.iter().flat_map(Walk::ahead).collect(),
            }
        });
        &planned.steps
    }
}

fn click(view: View, pos: GridPos, last_intent: Option<Intent>) -> UiAction {
    let here = view.pos;
    let Some(dir) = here.dir_to(pos) else { return UiAction::Command(click_on_hero(view)) };
    let creature = view.creature_at(pos);
    if creature.is_some_and(|creature| creature.can_talk()) || Talk::is_offered_at(view, pos) {
        return UiAction::Command(Command::Talk(pos));
    }
    if here.steps_to(pos) == 1 && view.hazards().prop_at(pos).is_some() {
        return UiAction::Open(Overlay::Kick(pos));
    }
    let is_target = creature.is_some_and(|creature| !creature.makes_way() && !creature.is_neutral());
    let reaches = |intent: &Intent| match intent.wants(view) {
        Ok(Wanted::Grid(aim)) => view.swept(aim, pos).is_ok_and(|grids| grids.contains(&pos)),
        _ => false,
    };
    let shot = if is_target { last_intent.into_iter().chain([Intent::Fire]).find(reaches) } else { None };
    match shot {
        Some(spell @ Intent::Cast(_)) => spell.at(view, Target::Grid(pos)),
        _ if here.steps_to(pos) == 1 => UiAction::Command(Command::Step(dir)),
        Some(intent) => intent.at(view, Target::Grid(pos)),
        None => UiAction::WalkTo(pos),
    }
}

fn click_on_hero(view: View) -> Command {
    if view.loot().any(|(pos, _)| pos == view.pos) {
        return Command::PickUp;
    }
    match view.tile(view.pos).map(|tile| tile.kind) {
        Some(TileKind::WayDown) => Command::Descend,
        Some(TileKind::WayUp) => Command::Ascend,
        _ => Command::Wait,
    }
}
