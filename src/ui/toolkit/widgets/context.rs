//! The context that every widget is given: the draw list, the input in hand, and the clock.

use crate::base::{Dir, Vec2, map4};
use crate::data::Cue;
use crate::ui::toolkit::draw::{Area, DrawList};
use crate::ui::toolkit::hint_state::Hints;
use crate::ui::toolkit::input::{Button, Input, Key};
use crate::ui::toolkit::keymap::Scope;
use crate::ui::toolkit::settings::Settings;
use crate::ui::toolkit::text::Fonts;
use crate::ui::toolkit::{Request, WindowRequests};

/// The state of the interface that all screens share. A method that reports a key or a click also takes it, so that
/// nothing laid out later in the pass sees it.
pub struct Ui {
    pub list: DrawList,
    pub(super) fonts: Fonts,
    /// The size of the window.
    pub(super) pixels: Vec2,
    /// Pixels to a point.
    pub scale: f32,
    /// The area that a screen may use.
    pub screen: Area,
    /// The time of this frame.
    pub seconds: f64,
    /// Seconds since the last frame. Zero in a pass that handles an input.
    pub elapsed: f32,
    /// This pass's input, until something takes it.
    pub input: Option<Input>,
    /// What the key in `input` types, if that is not the character that it stands for.
    pub(super) typed: Option<char>,
    /// The pixel that the mouse is on. None once the keyboard has been used since it moved.
    pub pointer: Option<Vec2>,
    /// Whether something is moving, so that the next frame should come soon.
    pub animating: bool,
    pub settings: Settings,
    pub hints: Hints,
    /// What is asked of the window.
    pub window: WindowRequests,
    /// What is asked of the app.
    pub request: Option<Request>,
    /// The time until which keys and clicks are ignored.
    pub ignore_input_until: f64,
    /// What the panels and labels of this pass should not cover.
    pub kept_clear: Vec<Area>,
    /// Whether this frame is one of a GIF.
    pub is_filming: bool,
}

impl Ui {
    pub fn new(settings: Settings, hints: Hints) -> Self {
        let mut list = DrawList::default();
        let fonts = Fonts::new(&mut list);
        Self {
            list,
            fonts,
            pixels: Vec2::default(),
            scale: 1.0,
            screen: Area::default(),
            seconds: 0.0,
            elapsed: 0.0,
            input: None,
            typed: None,
            pointer: None,
            animating: false,
            settings,
            hints,
            window: WindowRequests::default(),
            request: None,
            ignore_input_until: 0.0,
            kept_clear: Vec::new(),
            is_filming: false,
        }
    }

    pub fn in_pixels(&self, area: Area) -> Area {
        let [x, y, right, bottom] =
            map4([area.x, area.y, area.right(), area.bottom()], |at| (at * self.scale).round());
        Area::new(x, y, right - x, bottom - y)
    }

    pub fn in_points(&self, pixel: Vec2) -> Vec2 {
        pixel * (1.0 / self.scale)
    }

    /// Makes an [`Input::Typed`] the key of its command, and keeps its text for a field. A character of another
    /// script that the player has bound stays as it is.
    pub fn resolve(&mut self, input: Input) -> Input {
        self.typed = None;
        let Input::Typed { text, command, is_repeat } = input else { return input };
        self.typed = Some(text);
        let is_bound = !text.is_ascii_alphabetic() && self.settings.keys.is_custom(Key::Char(text));
        Input::key(Key::Char(if is_bound { text } else { command }), is_repeat)
    }

    /// Lays out something that lies under an overlay, and so gets no input.
    pub fn behind<T>(&mut self, lay_out: impl FnOnce(&mut Ui) -> T) -> T {
        let input = self.input.take();
        let pointer = self.pointer.take();
        let result = lay_out(self);
        self.input = input;
        self.pointer = pointer;
        result
    }

    pub fn hovers(&self, area: Area) -> bool {
        self.pointer.is_some_and(|pointer| area.contains(self.in_points(pointer)))
    }

    /// The pixel that the pointer is on, if it is over `area`.
    pub fn pointer_in(&self, area: Area) -> Option<Vec2> {
        self.pointer.filter(|_| self.hovers(area))
    }

    /// Takes the input if it is a key that `meaning` knows. A held key counts again and again.
    pub fn take_key<T>(&mut self, meaning: impl FnOnce(Key) -> Option<T>) -> Option<T> {
        let Some(Input::Press(key) | Input::Repeat(key)) = self.input else { return None };
        let meant = meaning(key)?;
        self.input = None;
        Some(meant)
    }

    /// Takes the input if it is a direction key.
    pub fn take_step(&mut self) -> Option<Dir> {
        let Some(Input::Press(key) | Input::Repeat(key)) = self.input else { return None };
        let dir = self.settings.keys.step(Scope::Both, key)?;
        self.input = None;
        Some(dir)
    }

    /// Takes the input if it is `wanted`, and returns whether it was.
    fn take(&mut self, wanted: Input) -> bool {
        self.input.take_if(|input| *input == wanted).is_some()
    }

    pub fn pressed(&mut self, key: Key) -> bool {
        self.take(Input::Press(key))
    }

    pub fn clicked_with(&mut self, button: Button, area: Area) -> bool {
        self.hovers(area) && self.take(Input::ButtonDown(button))
    }

    pub fn clicked(&mut self, area: Area) -> bool {
        self.clicked_with(Button::Left, area)
    }

    /// Takes a turn of the wheel over `area`, and returns its notches.
    pub fn wheel(&mut self, area: Area) -> i32 {
        match self.input {
            Some(Input::Wheel(notches)) if self.hovers(area) => {
                self.input = None;
                notches
            }
            _ => 0,
        }
    }

    pub fn sound(&mut self, cue: Cue) {
        self.window.cues.push(cue);
    }

    /// The seconds by which animation advances in this pass: with reduced motion, enough to finish any.
    pub fn animation_step(&self) -> f32 {
        if self.settings.reduced_motion { 1000.0 } else { self.elapsed }
    }

    /// The clock of water, smoke and flames. Reduced motion stops it.
    pub fn idle_seconds(&self) -> f64 {
        if self.settings.reduced_motion { 0.0 } else { self.seconds }
    }
}
