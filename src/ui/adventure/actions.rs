//! What each key of the keymap does.

use super::intent::Intent;
use super::{AdventureScreen, Overlay, UiAction, inspect};
use crate::adventure::{Command, Refusal, View, Walk};
use crate::data::{Aim, TileKind};
use crate::ui::shell::frame::{self, Exit};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::widgets::{List, Ui};

/// Below this percentage of health, each blow must be a choice.
const FIGHTS_ABOVE: i32 = 35;

/// Takes a stair that is underfoot, or walks to the nearest.
fn stairs(view: View, kind: TileKind, command: Command) -> Result<UiAction, Refusal> {
    let underfoot = view.tile(view.hero.pos).is_some_and(|tile| tile.kind == kind);
    Ok(if underfoot { UiAction::Command(command) } else { UiAction::Walk(Walk::to_stairs(view, kind)?) })
}

/// Strikes the nearest enemy, shoots it if the bow is the better weapon, or takes one step toward it.
fn fight(view: View) -> Result<UiAction, Refusal> {
    let (here, enemy) = (view.hero.pos, view.enemies().first().ok_or(Refusal::NoEnemy)?.pos);
    if view.hero.health * 100 < view.sheet.max_health * FIGHTS_ABOVE {
        return Err(Refusal::TooHurt);
    }
    if let Some(dir) = here.dir_to(enemy).filter(|_| here.steps_to(enemy) == 1) {
        return Ok(UiAction::Command(Command::Step(dir)));
    } else if let Some(pos) = view.best_target(Aim::Bolt).filter(|_| Intent::Fire.wants(view).is_ok()) {
        return Ok(UiAction::Command(Command::Fire(pos)));
    }
    let step = Walk::to(view, enemy)?.ahead().next().and_then(|next| here.dir_to(next));
    step.map(|dir| UiAction::Command(Command::Step(dir))).ok_or(Refusal::NoRoute)
}

fn talk(view: View) -> Result<UiAction, Refusal> {
    let nearest = view
        .creatures()
        .filter(|it| it.can_talk(view.data))
        .map(|it| it.pos)
        .min_by_key(|pos| pos.steps_to(view.hero.pos));
    Ok(UiAction::Command(Command::Talk(nearest.ok_or(Refusal::Nobody)?)))
}

impl AdventureScreen {
    /// Does it, or says what it comes to.
    pub(super) fn act(&mut self, ui: &mut Ui, action: Action) -> Result<UiAction, Refusal> {
        let view = self.session.view();
        Ok(match action {
            Action::Wait => UiAction::Command(Command::Wait),
            Action::PickUp => UiAction::Command(Command::PickUp),
            Action::Descend => stairs(view, TileKind::WayDown, Command::Descend)?,
            Action::Ascend => stairs(view, TileKind::WayUp, Command::Ascend)?,
            Action::Fight => fight(view)?,
            Action::Talk => talk(view)?,
            Action::Fire => UiAction::Intend(Intent::Fire),
            Action::Repeat => self.last_intent().ok_or(Refusal::NothingToRepeat)?.pursue(view, true)?,
            Action::Rest => UiAction::Walk(Walk::rest(view)?),
            // A hero who is confused or held waits it out.
            Action::Explore if crate::adventure::Watch::new(view).check(view).is_err() => {
                UiAction::Walk(Walk::rest(view)?)
            }
            Action::Explore => UiAction::Walk(Walk::explore(view)?),
            Action::Pack(purpose) => UiAction::Open(Overlay::Pack(purpose, List::default())),
            Action::Cast => UiAction::Open(Overlay::Spells(List::default())),
            Action::Character => UiAction::Open(Overlay::Character),
            Action::Bestiary => UiAction::Open(Overlay::Bestiary(List::default())),
            Action::Jobs => UiAction::Open(Overlay::Jobs(List::default(), Box::default())),
            Action::Look => UiAction::Open(Overlay::Look(inspect::first_sight(view))),
            Action::Map if view.floor().is_some() => UiAction::Open(Overlay::Plan),
            Action::Map => UiAction::Open(Overlay::Map(Default::default())),
            Action::Travel => UiAction::Open(Overlay::Travel(Box::default())),
            Action::Log => UiAction::Open(Overlay::Log(Default::default())),
            Action::Wizard if !view.is_wizard() => return Err(Refusal::NotWizard),
            Action::Wizard => UiAction::Open(Overlay::Wizard(List::default(), String::new())),
            Action::Menu => UiAction::Open(Overlay::Menu(List::default())),
            Action::SaveAndQuit => UiAction::Leave(Exit::Quit),
            Action::Run => {
                self.pilot.ask_direction();
                UiAction::Close
            }
            Action::ZoomIn | Action::ZoomOut => {
                self.stage.lens.zoom(ui, frame::layout(ui)[0], if action == Action::ZoomIn { 1 } else { -1 });
                UiAction::Close
            }
            shared => {
                frame::act(ui, &mut self.session, shared);
                UiAction::Close
            }
        })
    }

    /// The last shot, spell or throw, with its item found again: the pack may have been sorted since.
    pub(super) fn last_intent(&self) -> Option<Intent> {
        let (intent, kind) = self.last?;
        let pack = &self.session.view().hero.pack;
        let slot = || {
            pack.iter()
                .filter(|(_, item)| Some(item.kind.id()) == kind)
                .max_by_key(|(_, item)| item.charges)
                .map(|(slot, _)| slot)
        };
        match intent {
            Intent::Use(_) => slot().map(Intent::Use),
            Intent::Throw(_) => slot().map(Intent::Throw),
            _ => Some(intent),
        }
    }

    /// Only what is aimed is remembered, so that the repeat key never drinks a potion.
    pub(super) fn remember(&mut self, intent: Intent) {
        let view = self.session.view();
        let slot = if let Intent::Use(slot) | Intent::Throw(slot) = intent { Some(slot) } else { None };
        if matches!(intent.wants(view), Ok(crate::adventure::Wanted::Grid(_))) {
            self.last = Some((intent, slot.map(|slot| view.hero.pack[slot].kind.id())));
        }
    }
}
