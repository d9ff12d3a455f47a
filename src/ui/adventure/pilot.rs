//! Moves the hero: by single keys, by a key held down, and along a walk.

use crate::adventure::{Command, Tone, Walk, Watch};
use crate::base::{Dir, Vec2};
use crate::session::Session;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Keymap, Scope};
use crate::ui::toolkit::widgets::Ui;

/// Seconds before a held key starts to repeat.
const HOLD_DELAY: f32 = 0.2;
/// Steps a second. A walk gathers speed from the first to the second.
const HELD_PACE: f32 = 13.0;
const FULL_PACE: f32 = 42.0;
const GATHERS_A_SECOND: f32 = 22.0;
const REST_PACE: f32 = 300.0;

enum Course {
    Held(Vec<Dir>, Watch),
    Walk(Walk),
    /// The next direction pressed starts a run.
    AskingDirection,
}

#[derive(Default)]
pub struct Pilot {
    course: Option<Course>,
    pace: f32,
    /// Steps owed to the time that has passed.
    due: f32,
    /// A step that the player must be asked about, and the command that takes it anyway.
    question: Option<(String, Command)>,
    /// Until it has been sounded.
    pub was_refused: bool,
}

impl Pilot {
    pub fn stop(&mut self) {
        self.course = None;
    }

    pub fn ask_direction(&mut self) {
        self.course = Some(Course::AskingDirection);
    }

    pub fn set_out(&mut self, walk: Walk) {
        (self.pace, self.due) = (if walk.is_rest() { REST_PACE } else { HELD_PACE }, 1.0);
        self.course = Some(Course::Walk(walk));
    }

    /// Returns whether it was carried out. A refusal is said, or becomes a question.
    pub fn attempt(&mut self, session: &mut Session, command: Command) -> bool {
        match (session.apply(&command), command) {
            (Ok(()), _) => return true,
            (Err(peril), command) if peril.is_question() => {
                self.question = Some((format!("{peril} Go on?"), Command::Insist(command.into())));
            }
            (Err(refusal), _) => {
                self.was_refused = true;
                session.say(Tone::Plain, refusal.to_string());
            }
        }
        false
    }

    pub fn take_question(&mut self) -> Option<(String, Command)> {
        self.question.take()
    }

    pub fn walk(&self) -> Option<&Walk> {
        if let Some(Course::Walk(walk)) = &self.course { Some(walk) } else { None }
    }

    pub fn status(&self) -> Option<&'static str> {
        match self.course.as_ref()? {
            Course::Walk(walk) if walk.is_rest() => Some("Resting. Any key stops."),
            Course::AskingDirection => Some("Run which way? Press a direction, or click."),
            _ => None,
        }
    }

    pub fn is_asking_direction(&self) -> bool {
        matches!(self.course, Some(Course::AskingDirection))
    }

    /// Takes the input if it is about moving; with none, takes the steps that are due.
    pub fn steer(&mut self, ui: &mut Ui, session: &mut Session) {
        match (&ui.input, &mut self.course) {
            (None, _) => self.carry_on(ui, session),
            (Some(Input::Release(Some(released))), Some(Course::Held(dirs, _))) if dirs.len() > 1 => {
                dirs.retain(|dir| dir != released);
            }
            (Some(Input::Release(_)), Some(Course::Held(..))) => self.stop(),
            (Some(Input::ButtonDown(_)), Some(Course::Walk(_))) => self.stop(),
            (&Some(Input::Press(key)), _) => {
                _ = ui.input.take_if(|_| self.press(&ui.settings.keys, key, session))
            }
            _ => {}
        }
    }

    /// Returns whether the key is used up.
    fn press(&mut self, keymap: &Keymap, key: Key, session: &mut Session) -> bool {
        match (keymap.run(Scope::Adventure, key), keymap.step(Scope::Adventure, key), self.course.take()) {
            (Some(dir), ..) | (_, Some(dir), Some(Course::AskingDirection)) => {
                self.set_out(Walk::run(session.view(), dir));
            }
            (_, _, Some(Course::Walk(_) | Course::AskingDirection)) => {}
            (_, Some(dir), Some(Course::Held(mut dirs, watch)))
                if self.due >= 0.0 && !dirs.contains(&dir) =>
            {
                // A second key joins one that is already repeating, and the two make a diagonal.
                dirs.push(dir);
                self.course = Some(Course::Held(dirs, watch));
            }
            (_, Some(dir), _) => {
                let watch = Watch::new(session.view());
                (self.pace, self.due) = (HELD_PACE, 1.0 - HOLD_DELAY * HELD_PACE);
                self.course =
                    self.attempt(session, Command::Step(dir)).then(|| Course::Held(vec![dir], watch));
            }
            _ => return false,
        }
        true
    }

    fn carry_on(&mut self, ui: &mut Ui, session: &mut Session) {
        if matches!(self.course, None | Some(Course::AskingDirection)) {
            return;
        }
        ui.animating = true;
        if self.walk().is_some() && self.pace < FULL_PACE {
            self.pace += GATHERS_A_SECOND * ui.elapsed;
        }
        self.due += self.pace * ui.elapsed;
        while self.due >= 1.0 && self.course.is_some() {
            // A held key never catches up after a slow frame: its release may be waiting to be read.
            self.due = if self.walk().is_some() { self.due - 1.0 } else { self.due.fract() };
            let view = session.view();
            let next = match &mut self.course {
                Some(Course::Walk(walk)) => walk.next(view),
                Some(Course::Held(dirs, watch)) => watch.check(view).map(|()| {
                    let bearing = dirs.iter().fold(Vec2::default(), |sum, dir| sum + dir.vec());
                    let dir = Some(Dir::nearest(bearing)).filter(|_| bearing.length() > 0.1)?;
                    // A held key is for walking: it stops short of striking anything.
                    view.creature_at(view.hero.pos.step(dir))
                        .is_none_or(|it| it.makes_way(view.data))
                        .then_some(Command::Step(dir))
                }),
                _ => Ok(None),
            };
            let goes_on = match next {
                Ok(command) => {
                    command.is_some_and(|command| self.attempt(session, command))
                        && !session.view().is_indoors()
                }
                Err(alarm) => {
                    session.say(Tone::Notable, alarm.to_string());
                    false
                }
            };
            // A walk that lingered after its last step would swallow the next key as an order to stop.
            if !goes_on || self.walk().is_some_and(Walk::has_arrived) {
                self.stop();
            }
        }
    }
}
