//! Turns the movement controller's moves into the hero's commands.

use super::sights::{Sight, Unshown};
use crate::adventure::{Command, Dilemma, Message, Mood, Talk, View, Walk, Watch, heed};
use crate::base::Dir;
use crate::data::Cue;
use crate::data::words::Tone;
use crate::session::Session;
use crate::ui::shell::movement::{HELD_PACE, Move, Movement, Pace, Route};
use crate::ui::toolkit::keymap::Scope;
use crate::ui::toolkit::widgets::Ui;

const WALKING_PACE: Pace = Pace { start: HELD_PACE, top: 42.0 };
const RESTING_PACE: Pace = Pace::steady(300.0);

impl Route for Walk {
    const SCOPE: Scope = Scope::Adventure;
    // A key pressed in alarm must not also spend a turn.
    const SWALLOWS_INTERRUPTING_KEY: bool = true;

    fn pace(&self) -> Pace {
        if self.is_rest() { RESTING_PACE } else { WALKING_PACE }
    }
}

/// A question for the player, and the command to give if they agree.
pub struct Question {
    pub text: String,
    pub command: Command,
}

/// A walk that has stopped for something new.
struct Pause {
    walk: Walk,
    /// The game's revision. After any other command the walk is out of date.
    revision: u64,
    /// None for news, which has no card.
    sight: Option<Sight>,
}

/// Gives the hero's commands, and stops any movement when one is refused.
#[derive(Default)]
pub struct Walker {
    movement: Movement<Walk>,
    /// What stops a held key. It is set afresh whenever a key is pressed.
    held_key_watch: Option<Watch>,
    pause: Option<Pause>,
    unshown: Unshown,
    /// The sight from whose card the walk in progress set out.
    detour: Option<Sight>,
    /// The last command brought news that a walk pauses for.
    has_news: bool,
}

impl Walker {
    pub fn stop(&mut self) {
        self.movement.stop();
    }

    pub fn ask_direction(&mut self) {
        self.movement.ask_direction();
    }

    pub fn is_asking_direction(&self) -> bool {
        self.movement.is_asking_direction()
    }

    pub fn follow(&mut self, walk: Walk) {
        self.detour = self.pause.take().and_then(|pause| pause.sight);
        self.movement.follow(walk);
    }

    fn pause_in_force(&self, view: View) -> Option<&Pause> {
        self.pause.as_ref().filter(|pause| pause.revision == view.revision())
    }

    pub fn is_paused(&self, view: View) -> bool {
        self.pause_in_force(view).is_some()
    }

    pub fn paused_for(&self, view: View) -> Option<Sight> {
        self.pause_in_force(view)?.sight
    }

    /// Stops showing what a walk is paused for. It can still go on.
    pub fn dismiss_sight(&mut self) {
        if let Some(pause) = &mut self.pause {
            pause.sight = None;
        }
    }

    /// The walk that is paused, to go on with.
    pub fn take_paused(&mut self, view: View) -> Option<Walk> {
        self.pause.take().filter(|pause| pause.revision == view.revision()).map(|pause| pause.walk)
    }

    /// Notes what a walk should pause for, in the events after the first `old`.
    fn note_events(&mut self, session: &Session, old: usize) {
        self.has_news = false;
        for message in session.untaken_events().iter().skip(old) {
            if let Message::Event(event) = message {
                let is_sight = self.unshown.note(session.view(), event);
                self.has_news |= !is_sight && event.pauses_walk();
            }
        }
    }

    /// Pauses a long walk for news, or for a sight that has yet to be shown. Sights wait for the end of a fight.
    fn pause_if_due(&mut self, view: View) {
        if self.walk().is_none_or(|walk| walk.is_rest() || walk.is_short()) {
            return;
        }
        let is_fighting = view.threats().any(|threat| !matches!(threat.mood, Mood::Asleep));
        let sight = if is_fighting { None } else { self.unshown.take(view) };
        if sight.is_some() || self.has_news {
            self.pause =
                self.movement.take_route().map(|walk| Pause { walk, revision: view.revision(), sight });
        }
    }

    /// The walk in progress.
    pub fn walk(&self) -> Option<&Walk> {
        self.movement.route()
    }

    /// What the key bar says in place of its keys.
    pub fn status(&self) -> Option<&'static str> {
        if self.is_asking_direction() {
            Some("Run which way? Press a direction, or click.")
        } else if self.walk().is_some_and(Walk::is_rest) {
            Some("Resting. Any key stops.")
        } else {
            None
        }
    }

    /// Makes the moves that are due in this pass, up to one that raises a question.
    pub fn update(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Question> {
        self.movement.update(ui);
        while let Some(next) = self.movement.next_move() {
            let view = session.view();
            let command = match next {
                Move::Run(dir) => {
                    self.follow(Walk::run(view, dir));
                    continue;
                }
                Move::Step(dir) => {
                    self.held_key_watch = Some(Watch::new(view));
                    Ok(Some(pressed_step(view, dir)))
                }
                Move::Repeat(dir) => {
                    self.held_key_watch.as_mut()?.check(view).map(|()| repeated_step(view, dir))
                }
                Move::FollowRoute => self.movement.route_mut()?.next(view),
            };
            match command {
                Ok(Some(command)) => {
                    let question = self.attempt(ui, session, command);
                    if question.is_some() {
                        return question;
                    }
                }
                Ok(None) => self.stop(),
                Err(alarm) => {
                    session.say(Tone::Notable, alarm.to_string());
                    self.stop();
                    // Shown again, or a resumed journey would pass it by.
                    if let Some(sight) = self.detour.take() {
                        self.unshown.put_back(sight);
                    }
                }
            }
            // A walk that lingered after its last step would swallow the next key as an order to stop.
            if session.view().is_indoors()
                || Dilemma::is_open(session.view())
                || Talk::is_open(session.view())
                || self.walk().is_some_and(Walk::has_arrived)
            {
                self.stop();
            }
            self.pause_if_due(session.view());
        }
        None
    }

    /// Gives a command. A refusal is logged, unless the player could insist: then it is returned as a question.
    pub fn attempt(&mut self, ui: &mut Ui, session: &mut Session, command: Command) -> Option<Question> {
        let warning =
            if let Command::Step(dir) = command { session.view().hazards().warning(dir) } else { None };
        let old_events = session.untaken_events().len();
        let refusal = warning.or_else(|| session.apply(&command).err());
        self.note_events(session, old_events);
        let refusal = refusal?;
        self.stop();
        if refusal.is_question() {
            return Some(Question {
                text: format!("{refusal} Go on?"),
                command: Command::Insist(command.into()),
            });
        }
        ui.sound(Cue::Refuse);
        session.say(Tone::Plain, refusal.to_string());
        None
    }
}

/// A step into someone who has something to say begins a conversation, unless there is fighting to do.
fn pressed_step(view: View, dir: Dir) -> Command {
    let to = view.pos.step(dir);
    let would_talk = Talk::is_offered_at(view, to) && view.threats().next().is_none();
    if would_talk { Command::Talk(to) } else { Command::Step(dir) }
}

/// A held key is for walking: it stops short of striking or shoving anything, and of where a dungeon's rule will strike.
fn repeated_step(view: View, dir: Dir) -> Option<Command> {
    let is_clear = view.creature_at(view.pos.step(dir)).is_none_or(|creature| creature.makes_way());
    let is_prop = view.hazards().prop_at(view.pos.step(dir)).is_some();
    let step = Command::Step(dir);
    (is_clear && !is_prop && heed::instead_of(view, &step).is_none()).then_some(step)
}
