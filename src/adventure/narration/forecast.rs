//! Words for what a journey is expected to take.

use crate::adventure::{Forecast, Journey, Preference, View};
use crate::data::words::counted;

impl Forecast {
    /// As in "about 460 turns".
    pub fn length_words(&self) -> String {
        match self.turns {
            None => "an unknown distance".into(),
            Some(turns @ ..20) => counted(turns, "turn"),
            Some(turns) => format!("about {} turns", (turns + 5) / 10 * 10),
        }
    }

    /// As in "wild country at worst (danger 22)".
    pub fn danger_words(&self, view: View) -> Option<String> {
        let danger = self.worst_danger?;
        let order = view.data.rules.order_word(danger).to_lowercase();
        Some(format!("{order} country at worst (danger {danger})"))
    }

    /// Sentences on what else the player should know.
    pub fn warnings(&self) -> Vec<&'static str> {
        let mut warnings = Vec::new();
        if self.crosses_unknown {
            warnings.push("Part of the way is unknown, and may be worse.");
        }
        if self.crosses_deep_water {
            warnings.push("It crosses deep water.");
        }
        warnings
    }

    /// The whole of it, as sentences.
    pub fn describe(&self, view: View, journey: &Journey) -> String {
        let danger = self.danger_words(view).map(|words| format!(", through {words}")).unwrap_or_default();
        let way = if journey.preference == Preference::Roads { " by known roads" } else { "" };
        let mut text = format!("To {}{way}: {}{danger}.", journey.name, self.length_words());
        for warning in self.warnings() {
            text = format!("{text} {warning}");
        }
        text
    }
}
