//! Buttons, tabs, bars and chips.

use super::{Align, Line, Ui};
use crate::base::Dir;
use crate::data::Cue;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;

impl Ui {
    /// A key's cap and a label, taken from the left of `row`. Returns whether the key is pressed or it is clicked.
    pub fn button(&mut self, row: &mut Area, key: Key, label: &str) -> bool {
        let key_name = match key {
            Key::Arrow(Dir::NW) => "Home".into(),
            Key::Arrow(Dir::SW) => "End".into(),
            key => key.to_string(),
        };
        let cap_width = (self.width(&key_name, theme::KEY) + 14.0).max(22.0);
        let whole = row.cut_left(cap_width + self.width(label, theme::BODY) + 18.0);
        let is_hovered = self.hovers(whole);
        let mut rest = whole;
        let cap = Area::around(rest.cut_left(cap_width).centre(), cap_width, 22.0);
        self.rounded(cap, if is_hovered { theme::HOVER } else { theme::RAISED });
        self.aligned(cap, Align::Centre, &key_name, theme::KEY);
        rest.cut_left(6.0);
        self.label(rest, label, if is_hovered { theme::BODY.coloured(theme::GOLD) } else { theme::BODY });
        let is_pressed = self.clicked(whole) || self.pressed(key);
        if is_pressed {
            self.sound(Cue::Click);
        }
        is_pressed
    }

    /// A row of [`Self::button`]s. Returns the value of the one that is pressed or clicked.
    pub fn buttons<'a, T>(
        &mut self,
        row: &mut Area,
        buttons: impl IntoIterator<Item = (Key, &'a str, T)>,
    ) -> Option<T> {
        let mut chosen = None;
        for (key, label, value) in buttons {
            if self.button(row, key, label) {
                chosen = Some(value);
            }
        }
        chosen
    }

    /// A button for each action that there is room for. Returns the one that is pressed or clicked.
    pub fn key_bar(&mut self, row: &mut Area, actions: impl IntoIterator<Item = Action>) -> Option<Action> {
        let mut chosen = None;
        for action in actions {
            let key = self.settings.keys.key(action);
            let name = action.binding().name;
            let width =
                self.width(&key.to_string(), theme::KEY).max(8.0) + self.width(name, theme::BODY) + 20.0;
            if width <= row.w && self.button(row, key, name) {
                chosen = Some(action);
            }
        }
        chosen
    }

    /// A row of tabs. Returns the one that is open after any click.
    pub fn tabs(&mut self, mut row: Area, names: &[&str], mut open: usize) -> usize {
        let open_style = theme::KEY.sized(15.0);
        for (index, name) in names.iter().enumerate() {
            let mut tab = row.cut_left(self.width(name, open_style) + 28.0);
            if self.clicked(tab) {
                open = index;
            }
            if index == open {
                self.aligned(tab, Align::Centre, name, open_style);
                self.fill(tab.cut_bottom(2.0).inset(10.0, 0.0), theme::GOLD);
            } else {
                let colour = if self.hovers(tab) { theme::PARCHMENT } else { theme::QUIET };
                self.aligned(tab, Align::Centre, name, theme::ROW.coloured(colour));
            }
        }
        open
    }

    /// A scroll bar for `count` lines, of which `shown` are in view from `top`. A click moves `top`.
    pub fn scroll_bar(&mut self, track: Area, top: &mut usize, shown: usize, count: usize) {
        if self.clicked(track)
            && let Some(pointer) = self.pointer
        {
            let clicked_line = (self.in_points(pointer).y - track.y) / track.h * count as f32;
            *top = (clicked_line as usize).saturating_sub(shown / 2).min(count - shown);
        }
        let track = track.inset(3.0, 0.0);
        let line_height = track.h / count as f32;
        self.fill(track, theme::SUNKEN);
        let thumb = Area { y: track.y + line_height * *top as f32, h: line_height * shown as f32, ..track };
        self.fill(thumb, theme::HOVER);
    }

    /// A bar filled to `share`, with a name and a value written on it.
    pub fn bar(&mut self, area: Area, share: f32, colour: Colour, name: &str, value: &str) {
        self.fill(area, theme::SUNKEN);
        self.fill(Area { w: area.w * share.clamp(0.0, 1.0), ..area }, colour);
        let style = theme::BODY.sized(13.0).coloured(theme::BRIGHT);
        self.pair(area.inset(6.0, 0.0), (name, style), (value, style));
    }

    /// Short words in a row that wraps, taken from the top of `area`. Each chip is a word, its colour and its help.
    /// Returns the area and the help of the one under the pointer.
    pub fn chips(
        &mut self,
        area: &mut Area,
        chips: impl IntoIterator<Item = (String, Colour, String)>,
    ) -> Option<(Area, Vec<Line>)> {
        let mut row = Area::default();
        let mut hovered = None;
        for (word, colour, help) in chips {
            let style = theme::CAPTION.coloured(colour);
            let width = self.width(&word, style) + 14.0;
            if width > row.w {
                row = area.cut_top(22.0);
            }
            let chip = row.cut_left(width).inset(1.0, 1.0);
            self.rounded(chip, theme::RAISED);
            self.label(chip.inset(6.0, 0.0), &word, style);
            if self.hovers(chip) {
                hovered = Some((chip, vec![(help, theme::BODY)]));
            }
        }
        hovered
    }
}
