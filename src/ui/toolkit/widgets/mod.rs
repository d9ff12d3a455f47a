//! The immediate-mode widgets. A screen is laid out once for each input, and once more to be shown.
//! Areas here are in points, which are pixels in a 1280×720 window.

mod card;
mod field;
mod list;
mod text;

pub use card::{Card, Change, FACT, FLAVOUR, gap, split};
pub use field::Form;
pub use list::{List, Row};
pub use text::Reader;

use super::draw::{Area, Colour, DrawList, Paint, Quad, Sheet};
use super::hints::Hints;
use super::input::{Button, Input, Key};
use super::keymap::{Action, Scope};
use super::settings::Settings;
use super::text::{Fonts, SOLID};
use super::theme::{self, Style};
use super::{Request, Wants};
use crate::base::{Dir, Vec2};
use crate::data::{Cue, Sprite};

/// Every screen fits in this many points.
const LEAST_SCREEN: Vec2 = Vec2::new(1200.0, 700.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A line of a card or tooltip. It wraps.
pub type Line = (String, Style);

pub struct Ui {
    pub list: DrawList,
    fonts: Fonts,
    /// Pixels to a point.
    pub scale: f32,
    pub screen: Area,
    pub seconds: f64,
    /// Since the last frame. Zero in a pass that handles an input.
    pub elapsed: f32,
    /// Until something takes it.
    pub input: Option<Input>,
    /// What the key in `input` types, if that is not the character that it stands for.
    typed: Option<char>,
    /// In pixels. None once the keyboard has been used since it moved.
    pub pointer: Option<Vec2>,
    /// Something is moving, so the next frame should come soon.
    pub animating: bool,
    pub settings: Settings,
    pub hints: Hints,
    /// Of the window, and of whoever holds the screens.
    pub wants: Wants,
    pub request: Option<Request>,
    /// Until this time, keys and clicks are not heard.
    pub deaf_until: f64,
    /// What the paths that stream mode hides begin with.
    pub secrets: Vec<String>,
}

impl Ui {
    pub fn new(settings: Settings, hints: Hints) -> Self {
        let mut list = DrawList::default();
        let fonts = Fonts::new(&mut list);
        let screen = Area::default();
        Self {
            list,
            fonts,
            scale: 1.0,
            screen,
            seconds: 0.0,
            elapsed: 0.0,
            input: None,
            typed: None,
            pointer: None,
            animating: false,
            settings,
            hints,
            wants: Wants::default(),
            request: None,
            deaf_until: 0.0,
            secrets: Vec::new(),
        }
    }

    pub fn resize(&mut self, pixels: Vec2) {
        let fit = (pixels.x / LEAST_SCREEN.x).min(pixels.y / LEAST_SCREEN.y)
            * self.settings.scale.value as f32
            / 100.0;
        self.scale = ((fit * 20.0).floor() / 20.0).clamp(0.25, 6.0);
        self.screen = Area::new(0.0, 0.0, pixels.x / self.scale, pixels.y / self.scale);
    }

    pub fn in_pixels(&self, area: Area) -> Area {
        let [x, y, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|at| (at * self.scale).round());
        Area::new(x, y, right - x, bottom - y)
    }

    pub fn in_points(&self, pixel: Vec2) -> Vec2 {
        pixel * (1.0 / self.scale)
    }

    /// Lays out something that lies under an overlay, and so gets no input.
    pub fn behind(&mut self, draw: impl FnOnce(&mut Ui)) {
        let held = (self.input.take(), self.pointer.take());
        draw(self);
        (self.input, self.pointer) = held;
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
        meaning(key).inspect(|_| self.input = None)
    }

    /// Takes the input if it is a key that steps.
    pub fn take_step(&mut self) -> Option<Dir> {
        let Some(Input::Press(key) | Input::Repeat(key)) = self.input else { return None };
        self.settings.keys.step(Scope::Both, key).inspect(|_| self.input = None)
    }

    pub fn pressed(&mut self, key: Key) -> bool {
        self.input.take_if(|input| *input == Input::Press(key)).is_some()
    }

    pub fn clicked_with(&mut self, button: Button, area: Area) -> bool {
        self.hovers(area) && self.input.take_if(|input| *input == Input::ButtonDown(button)).is_some()
    }

    pub fn clicked(&mut self, area: Area) -> bool {
        self.clicked_with(Button::Left, area)
    }

    pub fn wheel(&mut self, area: Area) -> i32 {
        let Some(Input::Wheel(notches)) = self.input else { return 0 };
        if self.hovers(area) { self.input.take().map_or(0, |_| notches) } else { 0 }
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        let quad = Quad::new(self.in_pixels(area), SOLID, colour);
        self.list.batch(Sheet::Glyphs, Paint::Plain).push(quad);
    }

    /// `from` and `to` are in pixels.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let along = (to - from).unit() * (width * self.scale / 2.0);
        let (from, to, across) = (from - along * 0.5, to + along * 0.5, along.perpendicular());
        let corners = [from - across, to - across, to + across, from + across];
        self.list.batch(Sheet::Glyphs, Paint::Plain).push(Quad {
            corners,
            source: SOLID,
            colour,
            extra: [0.0; 4],
        });
    }

    pub fn outline(&mut self, area: Area, colour: Colour) {
        let (Area { x, y, w, h }, line) = (self.in_pixels(area), self.scale.round().max(1.0));
        for (x, y, w, h) in
            [(x, y, w, line), (x, y + h - line, w, line), (x, y, line, h), (x + w - line, y, line, h)]
        {
            self.list.batch(Sheet::Glyphs, Paint::Plain).push(Quad::new(
                Area::new(x, y, w, h),
                SOLID,
                colour,
            ));
        }
    }

    pub fn rounded(&mut self, area: Area, colour: Colour) {
        [(0.0, 2.0), (1.0, 1.0), (2.0, 0.0)]
            .into_iter()
            .for_each(|(x, y)| self.fill(area.inset(x, y), colour));
    }

    pub fn panel(&mut self, area: Area) {
        #[cfg(test)]
        self.list.cover(area);
        self.fill(area, theme::PANEL);
        self.outline(area.inset(3.0, 3.0), theme::BORDER);
    }

    /// A sprite in the middle of `area`, at the largest whole scale that about fits.
    pub fn icon(&mut self, area: Area, sprite: Sprite) {
        let area = self.in_pixels(area);
        let fit = (area.w / sprite.w).min(area.h / sprite.h);
        let scale = if fit >= 0.8 { (fit + 0.45).floor() } else { fit };
        let at = Area::around(area.centre(), sprite.w * scale, sprite.h * scale);
        let quad = Quad::new(Area { x: at.x.round(), y: at.y.round(), ..at }, sprite, Colour::WHITE);
        self.list.batch(Sheet::Atlas, Paint::Plain).push(quad);
    }

    pub fn scroll_bar(&mut self, track: Area, top: &mut usize, shown: usize, count: usize) {
        if let Some(pointer) = self.pointer.filter(|_| self.clicked(track)) {
            let middle = (self.in_points(pointer).y - track.y) / track.h * count as f32;
            *top = (middle as usize).saturating_sub(shown / 2).min(count - shown);
        }
        let (track, each) = (track.inset(3.0, 0.0), track.h / count as f32);
        self.fill(track, theme::WELL);
        self.fill(
            Area::new(track.x, track.y + each * *top as f32, track.w, each * shown as f32),
            theme::HOVER,
        );
    }

    pub fn sound(&mut self, cue: Cue) {
        self.wants.cues.push(cue);
    }

    /// The seconds by which animation goes on in this pass: with reduced motion, enough to finish any.
    pub fn motion(&self) -> f32 {
        if self.settings.reduced_motion { 1000.0 } else { self.elapsed }
    }

    /// The clock of water, smoke and flames.
    pub fn idle_seconds(&self) -> f64 {
        if self.settings.reduced_motion { 0.0 } else { self.seconds }
    }

    /// The first of these that is pressed or clicked, from a row of hints. Those that do not fit are left out.
    pub fn key_bar(&mut self, row: &mut Area, actions: impl IntoIterator<Item = Action>) -> Option<Action> {
        let mut chosen = None;
        for action in actions {
            let (key, name) = (self.settings.keys.key(action), action.binding().name);
            if self.width(&key.to_string(), theme::KEY).max(8.0) + self.width(name, theme::BODY) + 20.0
                <= row.w
            {
                chosen = chosen.or(self.hint(row, key, name).then_some(action));
            }
        }
        chosen
    }

    /// Short words in a row that wraps, taken from the top of `area`. Returns the one under the pointer, with its help.
    pub fn chips(
        &mut self,
        area: &mut Area,
        chips: impl IntoIterator<Item = (String, Colour, String)>,
    ) -> Option<(Area, Vec<Line>)> {
        let (mut row, mut hovered) = (Area::default(), None);
        for (word, colour, help) in chips {
            let style = theme::CAPTION.coloured(colour);
            let width = self.width(&word, style) + 14.0;
            if width > row.w {
                row = area.cut_top(22.0);
            }
            let chip = row.cut_left(width).inset(1.0, 1.0);
            self.rounded(chip, theme::RAISED);
            self.label(chip.inset(6.0, 0.0), &word, style);
            hovered = hovered.or(self.hovers(chip).then(|| (chip, vec![(help, theme::BODY)])));
        }
        hovered
    }

    pub fn bar(&mut self, area: Area, share: f32, colour: Colour, name: &str, value: &str) {
        self.fill(area, theme::WELL);
        self.fill(Area { w: area.w * share.clamp(0.0, 1.0), ..area }, colour);
        let style = theme::BODY.sized(13.0).coloured(theme::BRIGHT);
        self.pair(area.inset(6.0, 0.0), (name, style), (value, style));
    }

    /// A key and what it does, taken from the left of `row`. Either the key or a click works it.
    pub fn hint(&mut self, row: &mut Area, key: Key, text: &str) -> bool {
        let name = match key {
            Key::Arrow(Dir::NW) => "Home".into(),
            Key::Arrow(Dir::SW) => "End".into(),
            key => key.to_string(),
        };
        let (cap, label) = ((self.width(&name, theme::KEY) + 14.0).max(22.0), self.width(text, theme::BODY));
        let whole = row.cut_left(cap + label + 18.0);
        let mut area = whole;
        let hovered = self.hovers(whole);
        let cap = Area::around(area.cut_left(cap).centre(), cap, 22.0);
        self.rounded(cap, if hovered { theme::HOVER } else { theme::RAISED });
        self.aligned(cap, Align::Centre, &name, theme::KEY);
        area.cut_left(6.0);
        self.label(area, text, if hovered { theme::BODY.coloured(theme::GOLD) } else { theme::BODY });
        let is_worked = self.clicked(whole) || self.pressed(key);
        self.wants.cues.extend(is_worked.then_some(Cue::Click));
        is_worked
    }

    /// A row of [`Self::hint`]s. Returns the value of the one that is pressed or clicked.
    pub fn buttons<'a, T>(
        &mut self,
        row: &mut Area,
        buttons: impl IntoIterator<Item = (Key, &'a str, T)>,
    ) -> Option<T> {
        let mut chosen = None;
        for (key, text, value) in buttons {
            if self.hint(row, key, text) {
                chosen = Some(value);
            }
        }
        chosen
    }

    /// Dims the screen and opens a titled panel in the middle of `within`.
    pub fn dialog(&mut self, within: Area, (w, h): (f32, f32), title: &str) -> Dialog {
        self.fill(within, theme::INK.faded(0.6));
        let frame = Area::around(within.centre(), w.min(within.w - 24.0), h.min(within.h - 24.0));
        self.fill(frame.moved(5.0, 6.0), theme::INK.faded(0.5));
        self.panel(frame);
        let mut body = frame.inset(24.0, 14.0);
        let (mut corner, keys) = (body.cut_top(40.0), body.cut_bottom(30.0));
        let taken = self.label(corner, title, theme::TITLE);
        corner.cut_left(taken + 16.0);
        body.cut_bottom(6.0);
        Dialog { frame, body, corner, keys }
    }

    /// A card beside `anchor` that stays inside `within`.
    pub fn tooltip(&mut self, anchor: Area, within: Area, lines: &[Line]) {
        let widest = lines.iter().map(|(text, style)| self.width(text, *style)).fold(0.0, f32::max);
        let width = (widest + 1.0).min(310.0);
        let (w, h) = (width + 28.0, self.height_of(lines, width) + 20.0);
        let x = if anchor.right() + 8.0 + w <= within.right() {
            anchor.right() + 8.0
        } else {
            anchor.x - 8.0 - w
        };
        let card = Area::new(x, anchor.bottom() + 4.0, w, h).kept_in(within);
        self.panel(card);
        self.lines(&mut card.inset(14.0, 10.0), lines);
    }
}

/// The parts of an open dialog.
pub struct Dialog {
    pub frame: Area,
    pub body: Area,
    /// Beside the title.
    pub corner: Area,
    /// A row for [`Ui::hint`].
    pub keys: Area,
}
