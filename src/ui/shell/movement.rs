//! The movement controller of both modes. It turns keys and time into moves, and knows no rules: a screen asks for
//! each move, makes a command of it, and stops the controller when one fails.

use crate::base::{Dir, Vec2};
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Keymap, Scope};
use crate::ui::toolkit::widgets::Ui;

/// Seconds before a held key starts to repeat.
const HOLD_DELAY: f32 = 0.2;
/// Steps a second while a key is held.
pub const HELD_PACE: f32 = 13.0;
/// Steps a second that a route gains in each second, up to its top pace.
const ACCELERATION: f32 = 22.0;

/// How fast a route is followed, in steps a second.
#[derive(Clone, Copy)]
pub struct Pace {
    pub start: f32,
    pub top: f32,
}

impl Pace {
    pub const fn steady(pace: f32) -> Pace {
        Pace { start: pace, top: pace }
    }
}

/// A mode's own description of a journey of many steps.
pub trait Route {
    /// The key bindings that steer.
    const SCOPE: Scope;
    /// Whether a key that interrupts the route is used up in stopping it.
    const SWALLOWS_INTERRUPTING_KEY: bool;
    fn pace(&self) -> Pace;
}

/// One thing for the player's figure to do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// A direction key has just been pressed.
    Step(Dir),
    /// A direction key is still held.
    Repeat(Dir),
    /// A run has been asked for. The key counts as held unless the screen starts a route.
    Run(Dir),
    /// The route's next step is due.
    FollowRoute,
}

enum State<R> {
    Still,
    /// With the directions whose keys are down.
    Held(Vec<Dir>),
    Following(R),
    /// The next direction pressed starts a run.
    AskingDirection,
}

/// Moves the player by single keys, by keys held down, and along a route.
pub struct Movement<R> {
    state: State<R>,
    /// Steps a second.
    pace: f32,
    /// Steps owed to the time that has passed. It starts below zero for a held key, which delays the first repeat.
    owed: f32,
    /// The move of a key pressed in this pass.
    pressed: Option<Move>,
    /// Owed steps are taken only in a pass with no input, after the frame's inputs have had the chance to stop them.
    may_take_owed: bool,
}

impl<R> Default for Movement<R> {
    fn default() -> Self {
        Movement { state: State::Still, pace: 0.0, owed: 0.0, pressed: None, may_take_owed: false }
    }
}

impl<R: Route> Movement<R> {
    pub fn stop(&mut self) {
        self.state = State::Still;
    }

    pub fn ask_direction(&mut self) {
        self.state = State::AskingDirection;
    }

    pub fn is_asking_direction(&self) -> bool {
        matches!(self.state, State::AskingDirection)
    }

    /// Starts along a route. Its first step is due at once.
    pub fn follow(&mut self, route: R) {
        self.pace = route.pace().start;
        self.owed = 1.0;
        self.state = State::Following(route);
    }

    pub fn route(&self) -> Option<&R> {
        if let State::Following(route) = &self.state { Some(route) } else { None }
    }

    pub fn route_mut(&mut self) -> Option<&mut R> {
        if let State::Following(route) = &mut self.state { Some(route) } else { None }
    }

    /// Stops following a route, and gives it back.
    pub fn take_route(&mut self) -> Option<R> {
        match std::mem::replace(&mut self.state, State::Still) {
            State::Following(route) => Some(route),
            _ => None,
        }
    }

    /// Takes the input if it is about moving, or with no input lets time pass. Call it once in a pass, and then
    /// [`Self::next_move`] until that gives none.
    pub fn update(&mut self, ui: &mut Ui) {
        self.pressed = None;
        self.may_take_owed = ui.input.is_none();
        match (&ui.input, &mut self.state) {
            (None, _) => self.pass_time(ui),
            (Some(Input::Release(Some(released))), State::Held(dirs)) if dirs.len() > 1 => {
                dirs.retain(|dir| dir != released);
            }
            (Some(Input::Release(_)), State::Held(_)) => self.stop(),
            (Some(Input::ButtonDown(_)), State::Following(_)) => self.stop(),
            (&Some(Input::Press(key)), _) => {
                let is_used_up = self.press(&ui.settings.keys, key);
                if is_used_up {
                    ui.input = None;
                }
            }
            _ => {}
        }
    }

    pub fn next_move(&mut self) -> Option<Move> {
        if self.pressed.is_some() {
            return self.pressed.take();
        }
        if !self.may_take_owed || self.owed < 1.0 {
            return None;
        }
        match &self.state {
            State::Still | State::AskingDirection => None,
            State::Following(_) => {
                self.owed -= 1.0;
                Some(Move::FollowRoute)
            }
            State::Held(dirs) => {
                // A held key never catches up after a slow frame: its release may be waiting to be read.
                self.owed = self.owed.fract();
                let bearing = dirs.iter().fold(Vec2::default(), |sum, dir| sum + dir.vec());
                if bearing.length() < 0.1 {
                    self.stop();
                    return None;
                }
                Some(Move::Repeat(Dir::nearest(bearing)))
            }
        }
    }

    /// Returns whether the key is used up.
    fn press(&mut self, keymap: &Keymap, key: Key) -> bool {
        let before = std::mem::replace(&mut self.state, State::Still);
        match (keymap.run(R::SCOPE, key), keymap.step(R::SCOPE, key), before) {
            (Some(dir), ..) | (_, Some(dir), State::AskingDirection) => self.hold(dir, Move::Run(dir)),
            (_, _, State::AskingDirection) => {}
            (_, _, State::Following(_)) if R::SWALLOWS_INTERRUPTING_KEY => {}
            (_, Some(dir), State::Held(mut dirs)) if self.owed >= 0.0 && !dirs.contains(&dir) => {
                // A second key joins one that is already repeating, and the two make a diagonal.
                dirs.push(dir);
                self.state = State::Held(dirs);
            }
            (_, Some(dir), _) => self.hold(dir, Move::Step(dir)),
            _ => return false,
        }
        true
    }

    fn hold(&mut self, dir: Dir, first_move: Move) {
        self.state = State::Held(vec![dir]);
        self.pace = HELD_PACE;
        self.owed = 1.0 - HOLD_DELAY * HELD_PACE;
        self.pressed = Some(first_move);
    }

    fn pass_time(&mut self, ui: &mut Ui) {
        match &self.state {
            State::Still | State::AskingDirection => return,
            State::Following(route) => {
                self.pace = route.pace().top.min(self.pace + ACCELERATION * ui.elapsed)
            }
            State::Held(_) => {}
        }
        self.owed += self.pace * ui.elapsed;
        ui.animating = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::toolkit::hints::Hints;
    use crate::ui::toolkit::input::Button;
    use crate::ui::toolkit::settings::Settings;

    struct Road<const SWALLOWS: bool>;

    impl<const SWALLOWS: bool> Route for Road<SWALLOWS> {
        const SCOPE: Scope = Scope::Adventure;
        const SWALLOWS_INTERRUPTING_KEY: bool = SWALLOWS;
        fn pace(&self) -> Pace {
            Pace::steady(10.0)
        }
    }

    struct Rig<R> {
        ui: Ui,
        movement: Movement<R>,
    }

    impl<R: Route> Rig<R> {
        fn new() -> Self {
            let ui = Ui::new(Settings::default(), Hints::having_seen(Default::default()));
            Rig { ui, movement: Movement::default() }
        }

        fn pass(&mut self, input: Option<Input>, seconds: f32) -> Vec<Move> {
            self.ui.input = input;
            self.ui.elapsed = seconds;
            self.movement.update(&mut self.ui);
            std::iter::from_fn(|| self.movement.next_move()).collect()
        }

        fn send(&mut self, input: Input) -> Vec<Move> {
            self.pass(Some(input), 0.0)
        }

        fn press(&mut self, dir: Dir) -> Vec<Move> {
            self.send(Input::Press(Key::Arrow(dir)))
        }

        fn wait(&mut self, seconds: f32) -> Vec<Move> {
            self.pass(None, seconds)
        }
    }

    #[test]
    fn a_held_key_repeats_after_a_delay_never_catches_up_and_stops_when_let_go() {
        let mut rig = Rig::<Road<true>>::new();
        assert_eq!(rig.press(Dir::E), [Move::Step(Dir::E)]);
        assert_eq!(rig.wait(0.15), []);
        assert_eq!(rig.wait(0.06), [Move::Repeat(Dir::E)]);
        assert_eq!(rig.wait(5.0), [Move::Repeat(Dir::E)]);
        assert_eq!(rig.send(Input::Release(Some(Dir::E))), []);
        assert_eq!(rig.wait(1.0), []);
    }

    #[test]
    fn two_held_keys_make_a_diagonal_and_opposite_ones_stop() {
        let mut rig = Rig::<Road<true>>::new();
        rig.press(Dir::E);
        rig.wait(0.3);
        assert_eq!(rig.press(Dir::N), []);
        assert_eq!(rig.wait(0.1), [Move::Repeat(Dir::NE)]);
        rig.send(Input::Release(Some(Dir::E)));
        assert_eq!(rig.wait(0.1), [Move::Repeat(Dir::N)]);
        rig.press(Dir::S);
        assert_eq!(rig.wait(0.1), []);
    }

    #[test]
    fn a_route_catches_up_with_the_clock_until_a_click() {
        let mut rig = Rig::<Road<true>>::new();
        rig.movement.follow(Road);
        assert_eq!(rig.wait(0.25), [Move::FollowRoute; 3]);
        rig.send(Input::ButtonDown(Button::Left));
        assert_eq!(rig.wait(1.0), []);
    }

    #[test]
    fn a_key_stops_a_route_and_the_route_says_whether_it_also_steps() {
        let mut swallowing = Rig::<Road<true>>::new();
        swallowing.movement.follow(Road);
        assert_eq!(swallowing.press(Dir::W), []);
        assert!(swallowing.movement.route().is_none() && swallowing.ui.input.is_none());

        let mut obeying = Rig::<Road<false>>::new();
        obeying.movement.follow(Road);
        assert_eq!(obeying.press(Dir::W), [Move::Step(Dir::W)]);
        assert!(obeying.movement.route().is_none());
    }
}
