//! The tabs that are lists of options.

use crate::net::Channel;
use crate::storage::Home;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::settings::Bounded;
use crate::ui::toolkit::theme::{self, Palette};
use crate::ui::toolkit::widgets::{Form, Ui};

/// With room for the address of its page.
const LONGEST_CHANNEL: usize = 100;

/// Lays out the rows of a tab, and keeps the help of the one in focus.
pub struct OptionRows<'a> {
    ui: &'a mut Ui,
    form: &'a mut Form,
    area: Area,
    help: String,
}

impl<'a> OptionRows<'a> {
    pub fn begin(ui: &'a mut Ui, form: &'a mut Form, area: Area) -> Self {
        form.begin(ui, 250.0);
        OptionRows { ui, form, area, help: String::new() }
    }

    /// Returns the help for the row in focus.
    pub fn show_window_tab(mut self) -> String {
        let mut settings = self.ui.settings.clone();
        let help = "The size of text and panels. At 100% they follow the size of the window. A large dialog grows only as far as it fits.";
        self.number("Interface scale", help, &mut settings.scale);
        let help = "The size of the world's tiles. The wheel changes it for a while.";
        self.number("Tile zoom", help, &mut settings.zoom);
        self.switch("Fullscreen", "Fills the screen.", &mut settings.fullscreen);
        let help = "Of effects and ambience. With no sound device, the game is silent.";
        self.number("Volume", help, &mut settings.volume);
        let help = "Nothing slides, flashes, flickers or flies.";
        self.switch("Reduced motion", help, &mut settings.reduced_motion);

        let palettes = ["Usual", "For red–green blindness", "For blue–yellow blindness"].map(String::from);
        let help = "Of text, bars, marks and the map's law.";
        settings.palette = Palette::ALL[self.choice("Colours", help, &palettes, settings.palette as usize)];

        let help = "Letters in place of tiles: you are @, the magetower is 9, and other services are +.";
        self.switch("Glyphs", help, &mut settings.glyphs);
        let help = "Each is shown once, when it first matters. Turning them off and on shows them all again.";
        self.switch("Hints", help, &mut settings.hints);
        if settings.hints && !self.ui.settings.hints {
            self.ui.hints.seen.clear();
        }
        self.ui.settings = settings;
        self.help
    }

    /// Returns the help for the row in focus.
    pub fn show_streaming_tab(mut self, home: &Home, chat: &str) -> String {
        let mut settings = self.ui.settings.clone();
        // The home's path holds the account's name.
        let path = |name: &str| match self.ui.settings.stream_mode {
            true => format!("{name}, in the game's folder."),
            false => home.path().join(name).display().to_string(),
        };
        let feed = path("feed");
        let viewers = path("viewers.txt");
        let help = "Hides seeds, town codes, invites and file paths, and makes the interface at least 130%.";
        self.switch("Stream mode", help, &mut settings.stream_mode);
        let help =
            format!("Keeps a map and small text files up to date, for your sources to read, in {feed}");
        self.switch("Overlay feed", &help, &mut settings.feed);
        self.switch("Run timer", "Shows the time played, with the latest splits.", &mut settings.timer);
        let help = format!("A new holdout's citizens take their names, one a line, from {viewers}");
        self.switch("Viewers' names", &help, &mut settings.viewers);
        let (row, is_focused) = self.form.row(self.ui, &mut self.area, "Twitch channel");
        self.ui.field(row, &mut settings.twitch, "Its name; blank for none", LONGEST_CHANNEL, is_focused);
        if is_focused {
            self.help =
                "The game reads its chat, with no account, whenever it runs. Viewers type !join.".into();
        }
        let fault = settings.twitch.parse::<Channel>().err().filter(|_| !settings.twitch.is_empty());
        let status = fault.map_or(chat.into(), |fault| theme::sentence_case(&fault));
        self.ui.fitted_label(Area { x: row.x, w: row.w, ..self.area.cut_top(24.0) }, &status, theme::NOTE);
        self.ui.settings = settings;
        self.help
    }

    /// A row that steps through `choices`. Returns the index of the one now chosen.
    fn choice(&mut self, name: &str, help: &str, choices: &[String], mut index: usize) -> usize {
        let (row, is_focused) = self.form.row(self.ui, &mut self.area, name);
        let text = &choices[index];
        self.ui.stepper(row, &mut index, choices.len(), text, is_focused);
        if is_focused {
            self.help = help.into();
        }
        index
    }

    fn switch(&mut self, name: &str, help: &str, is_on: &mut bool) {
        *is_on = self.choice(name, help, &["Off".into(), "On".into()], usize::from(*is_on)) == 1;
    }

    /// A wide range is a percentage, in tens. A narrow one is steps from the usual.
    fn number<const LEAST: i32, const MOST: i32>(
        &mut self,
        name: &str,
        help: &str,
        number: &mut Bounded<LEAST, MOST>,
    ) {
        let is_percentage = MOST - LEAST > 10;
        let step = if is_percentage { 10 } else { 1 };
        let label = |value| match value {
            _ if is_percentage => format!("{value}%"),
            0 => "Usual".into(),
            _ => format!("{value:+}"),
        };
        let choices: Vec<_> = (LEAST..=MOST).step_by(step).map(label).collect();
        let old_index = (number.value - LEAST) as usize / step;
        let index = self.choice(name, help, &choices, old_index);
        // The stepper wraps round, but asking for more at the top must not give the least.
        if index.abs_diff(old_index) == 1 {
            number.value = LEAST + (index * step) as i32;
        }
    }
}
