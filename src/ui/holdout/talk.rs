//! Other people's words and gestures, and the line that the player's own are typed in.

use super::action::UiAction;
use crate::base::BlockPos;
use crate::holdout::{Channel, Command, Event, LONGEST_SAYING, Seat, SeatView};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::collections::BTreeMap;

/// In seconds.
const SPEECH_LASTS: f64 = 7.0;
const POINTER_LASTS: f64 = 90.0;

/// What each person last said aloud and last pointed at, and the time until which it is shown.
#[derive(Default)]
pub struct Gestures {
    speech: BTreeMap<Seat, (String, f64)>,
    pointers: BTreeMap<Seat, (BlockPos, f64)>,
}

impl Gestures {
    pub fn note(&mut self, event: &Event, now: f64) {
        match event {
            Event::Spoke { by, text } => _ = self.speech.insert(*by, (text.clone(), now + SPEECH_LASTS)),
            Event::Pointed { by, zone } => _ = self.pointers.insert(*by, (*zone, now + POINTER_LASTS)),
            _ => {}
        }
    }

    pub fn expire(&mut self, now: f64) {
        self.speech.retain(|_, (_, until)| *until > now);
        self.pointers.retain(|_, (_, until)| *until > now);
    }

    pub fn speech_of(&self, seat: Seat) -> Option<&str> {
        self.speech.get(&seat).map(|(text, _)| text.as_str())
    }

    pub fn pointers(&self) -> impl Iterator<Item = (Seat, BlockPos)> {
        self.pointers.iter().map(|(&seat, &(zone, _))| (seat, zone))
    }
}

/// The line that is being typed, in the key bar's place.
pub struct Saying {
    channel: Channel,
    text: String,
}

impl Saying {
    pub fn to(channel: Channel) -> Saying {
        Saying { channel, text: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, bar: Area, view: &SeatView) -> Option<UiAction> {
        let author =
            |number| view.town.forum.iter().find(|post| post.number == number).map(|it| view.name(it.seat));
        let (prompt, other) = match self.channel {
            Channel::Grave => ("Your last words".into(), None),
            _ if !view.me.is_alive() => ("Only the dead will hear".into(), None),
            Channel::Nearby => ("To those who are here".into(), Some((Channel::Forum, "Forum"))),
            Channel::Forum => ("On the forum, for the whole town".into(), Some((Channel::Nearby, "Aloud"))),
            Channel::Reply(number) => (format!("In reply to {}", author(number).unwrap_or("a post")), None),
        };
        ui.fill(bar, theme::PANEL);
        let mut field = bar.inset(8.0, 2.0);
        let mut keys = field.cut_right(310.0).inset(8.0, 0.0);
        ui.field(field, &mut self.text, &prompt, LONGEST_SAYING, true);
        if ui.button(
            &mut keys,
            Key::Enter,
            if matches!(self.channel, Channel::Nearby | Channel::Grave) { "Say" } else { "Post" },
        ) {
            let command = Command::Say(self.channel, self.text.clone());
            return Some(if self.text.trim().is_empty() {
                UiAction::Close
            } else {
                UiAction::CloseAndSend(command)
            });
        }
        if let Some((channel, name)) = other
            && ui.button(&mut keys, Key::Tab, name)
        {
            self.channel = channel;
        }
        ui.button(&mut keys, Key::Escape, "Close").then_some(UiAction::Close)
    }
}
