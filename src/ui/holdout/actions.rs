//! What each key and each wish comes to in a holdout.

use super::counter::Counter;
use super::pages::Page;
use super::{HoldoutScreen, Overlay, UiAction, senses, walk};
use crate::base::Dir;
use crate::data::Cue;
use crate::data::words::Tone;
use crate::holdout::ground::{RUIN_DOOR, Spot};
use crate::holdout::{Command, Place, Refusal, Seat};
use crate::ui::shell::Next;
use crate::ui::shell::frame::{self, Exit};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::widgets::{List, Ui};

/// Minutes.
const A_WAIT: u16 = 15;

impl HoldoutScreen {
    pub(super) fn handle(&mut self, ui: &mut Ui, wish: UiAction) -> Option<Next> {
        let is_passive = matches!(
            wish,
            UiAction::Close
                | UiAction::Act(_)
                | UiAction::Open(_)
                | UiAction::Leave(_)
                | UiAction::Abandon(_)
        );
        if self.holding.is_watched() && !is_passive {
            return None;
        }
        if !matches!((&wish, &self.overlay), (UiAction::Orders(_), Some(Overlay::Counter(_)))) {
            self.overlay = None;
        }
        self.news.clear();
        let view = self.holding.view();
        match wish {
            UiAction::Close => {}
            UiAction::Act(action) => return self.act(ui, action).and_then(|wish| self.handle(ui, wish)),
            UiAction::Orders(commands) | UiAction::GoAndDo(commands) => {
                _ = commands.into_iter().all(|it| self.order(ui, it))
            }
            UiAction::Risk(question, wish) => self.overlay = Some(Overlay::Confirm(question, wish)),
            UiAction::Open(page) => self.overlay = Some(Overlay::Counter(Counter::open(page, view))),
            UiAction::Visit(spot) => {
                self.walker.set_out(walk::to_spot(view, spot), Some(UiAction::Open(Page::of(spot))))
            }
            UiAction::WalkTo(goal) => {
                self.trek = None;
                self.walker.set_out(walk::to(view, goal), walk::on_arrival(view, goal))
            }
            UiAction::Trek(zone) if view.me.place == Place::Town && !view.town.gate_open => {
                self.holding.say(
                    Tone::Plain,
                    format!("The gate must be opened before you can set out for {}.", view.bearing(zone)),
                );
                return self.handle(ui, UiAction::Visit(Spot::Gate));
            }
            UiAction::Trek(zone) if view.me.place == Place::Town => {
                self.walker.set_out(walk::out(view), Some(UiAction::Trek(zone)))
            }
            UiAction::Refill(id) => {
                self.order(ui, Command::Use(id));
                return self.trek.take().and_then(|zone| self.handle(ui, UiAction::Trek(zone)));
            }
            UiAction::Trek(zone) => {
                self.trek = Some(zone);
                let home = (zone == view.centre()).then_some(UiAction::Open(Page::Gate));
                self.walker.set_out(walk::to(view, zone.centre().step(Dir::S)), home);
            }
            UiAction::Leave(exit) if self.holding.save().is_err() => {
                self.overlay = Some(Overlay::Unsaved(exit))
            }
            UiAction::Leave(exit) | UiAction::Abandon(exit) => return Some(exit.into()),
            UiAction::Onward => return Some(Next::Onward),
        }
        None
    }

    /// Returns whether it was carried out.
    fn order(&mut self, ui: &mut Ui, command: Command) -> bool {
        let (cue, was_in) = (senses::cue(&command), self.holding.view().me.place);
        let outcome = self.holding.order(command);
        ui.wants.cues.extend(if outcome.is_ok() { cue } else { Some(Cue::Refuse) });
        let view = self.holding.view();
        let is_pinned = was_in != view.me.place && view.is_pinned();
        ui.wants.cues.extend(is_pinned.then_some(Cue::Alert));
        let is_spent = matches!(outcome, Err(Refusal::Tired { .. })) && self.overlay.is_none();
        if let Some(refill) = view.refills().next().filter(|_| is_spent) {
            let question = format!("Your action points are spent. Refill them with your {}?", refill.name);
            self.trek.take_if(|_| self.walker.ahead().next().is_none());
            self.overlay = Some(Overlay::Confirm(question, UiAction::Refill(refill.id.clone()).into()));
        }
        if outcome.is_err() || is_pinned {
            self.walker.stop();
        }
        outcome.map_err(|refusal| self.holding.say(Tone::Plain, refusal.to_string())).is_ok()
    }

    fn act(&mut self, ui: &mut Ui, action: Action) -> Option<UiAction> {
        let view = self.holding.view();
        let can_walk = view.me.place == Place::Town && !self.holding.is_watched();
        self.overlay = Some(match action {
            Action::Map => Overlay::Map(view.zone()),
            Action::Log => Overlay::Log(Default::default()),
            Action::Menu => Overlay::Menu(List::default()),
            Action::Gazette => Overlay::Gazette,
            Action::ZoomIn | Action::ZoomOut => {
                self.stage.lens.zoom(ui, frame::layout(ui)[0], if action == Action::ZoomIn { 1 } else { -1 });
                return None;
            }
            action => {
                return Some(match action {
                    Action::Visit(spot) if can_walk => UiAction::Visit(spot),
                    Action::Home if can_walk => UiAction::Visit(Spot::House(Seat::PLAYER)),
                    Action::PickUp if can_walk => UiAction::Visit(Spot::Bank),
                    Action::Visit(Spot::Gate) | Action::Home if matches!(view.me.place, Place::Ruin(_)) => {
                        UiAction::WalkTo(RUIN_DOOR)
                    }
                    Action::Visit(Spot::Gate) | Action::Home => UiAction::Trek(view.centre()),
                    Action::Visit(spot) => UiAction::Open(Page::of(spot)),
                    Action::PickUp => UiAction::Open(Page::Bank),
                    Action::Bag => UiAction::Open(Page::Bag),
                    Action::Deeds => UiAction::Open(Page::Zone),
                    Action::EndDay => UiAction::Open(Page::Evening),
                    Action::Search => Command::Search.into(),
                    Action::Fight => super::pages::outings::fighting(view),
                    Action::Wait => Command::Wait(A_WAIT).into(),
                    Action::SaveAndQuit => UiAction::Leave(Exit::Quit),
                    shared => {
                        frame::act(ui, &mut self.holding, shared);
                        return None;
                    }
                });
            }
        });
        None
    }
}
