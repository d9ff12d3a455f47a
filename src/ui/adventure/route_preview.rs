//! The preview of a journey: its way, its length and its danger.

use crate::adventure::{Destination, Forecast, Found, Job, Journey, Preference, Refusal, TaleView, View};
use crate::base::GridPos;
use crate::data::words::capitalised;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Line, Ui};

/// The forecast of the selected journey, kept so that it is not planned again on every frame.
#[derive(Default)]
pub struct Preview {
    planned: Option<Planned>,
    /// The player has asked for the other preference than the journey's own.
    is_switched: bool,
}

/// A journey as it was planned at one revision of the game.
struct Planned {
    journey: Journey,
    revision: u64,
    forecast: Result<Forecast, Refusal>,
}

impl Preview {
    /// Makes `journey` the selected one, and returns it with the player's choice of way.
    pub fn select(&mut self, view: View, mut journey: Journey) -> Journey {
        if self.is_switched && journey.has_choice_of_way(view) {
            journey.preference = match journey.preference {
                Preference::Quickest => Preference::Roads,
                Preference::Roads => Preference::Quickest,
            };
        }
        if !self.planned.as_ref().is_some_and(|it| it.journey == journey && it.revision == view.revision()) {
            let forecast = journey.walk(view).map(|walk| journey.forecast(view, &walk));
            self.planned = Some(Planned { journey: journey.clone(), revision: view.revision(), forecast });
        }
        journey
    }

    /// The way of the selected journey, as far as the hero can tell it.
    pub fn steps(&self) -> &[GridPos] {
        self.planned.as_ref().and_then(|it| it.forecast.as_ref().ok()).map_or(&[], |it| &it.steps)
    }

    /// The selected journey's length, worst danger and warnings, or why it cannot be made.
    pub fn lines(&self, view: View, palette: theme::Palette) -> Vec<Line> {
        let Some(planned) = &self.planned else { return Vec::new() };
        let forecast = match &planned.forecast {
            Ok(forecast) => forecast,
            Err(refusal) => return vec![(refusal.to_string(), theme::NOTE)],
        };
        let way = if planned.journey.preference == Preference::Roads { " by known roads" } else { "" };
        let length = capitalised(&format!("{}{way}", forecast.length_words()));
        let mut lines = vec![(length, theme::BODY.coloured(theme::GOLD))];
        if let (Some(danger), Some(words)) = (forecast.worst_danger, forecast.danger_words(view)) {
            lines.push((capitalised(&words), theme::BODY.coloured(theme::danger(danger, palette))));
        }
        let warnings = forecast.warnings();
        if !warnings.is_empty() {
            lines.push((warnings.join(" "), theme::NOTE));
        }
        lines
    }

    /// Adds a journey's forecast to a card, with its keys. Returns the journey when it is taken or `is_chosen`.
    pub fn offer(
        &mut self,
        ui: &mut Ui,
        (card, keys): (&mut Card, &mut Area),
        view: View,
        journey: Journey,
        is_chosen: bool,
    ) -> Option<Journey> {
        let journey = self.select(view, journey);
        card.lines.extend(self.lines(view, ui.settings.palette));
        let is_taken = ui.button(keys, Key::Enter, "Walk there") || is_chosen;
        self.offer_other_way(ui, keys, view);
        is_taken.then_some(journey)
    }

    /// The key that switches between the quickest way and the roads, if the selected journey has both.
    pub fn offer_other_way(&mut self, ui: &mut Ui, keys: &mut Area, view: View) {
        let Some(Planned { journey, .. }) = &self.planned else { return };
        let other = if journey.preference == Preference::Roads { "Quickest way" } else { "By road" };
        if journey.has_choice_of_way(view) && ui.button(keys, Key::Char('R'), other) {
            self.is_switched = !self.is_switched;
        }
    }
}

pub fn journey_to_landmark(found: &Found) -> Journey {
    Journey::new(found.name, Destination::Landmark(found.landmark))
}

/// None if the hero is there already.
pub fn journey_to_next_step(view: View) -> Option<Journey> {
    let tale = TaleView::of(view);
    tale.journey().filter(|_| tale.next_step().pos != view.pos)
}

pub fn journey_to_job(view: View, job: &Job) -> Journey {
    Journey::new(
        format!("the job \"{}\"", view.narrator().job_title(job)),
        Destination::Job(job.task.clone()),
    )
}
