//! A list of deals, with a card and a quantity for the one selected.

use super::offer::{self, Offer};
use crate::adventure::{Choice, Command, Deal, View};
use crate::base::Dir;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Dialog, List, Row, Ui, split};

/// What the open tab remembers between frames.
pub struct Counter {
    pub list: List,
    /// How many of the selected line are wanted.
    quantity: u32,
}

impl Default for Counter {
    fn default() -> Counter {
        Counter { list: List::default(), quantity: 1 }
    }
}

impl Counter {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        dialog: &mut Dialog,
        view: View,
        offers: &[Offer],
    ) -> Option<Command> {
        if offers.is_empty() {
            return None;
        }
        let [list_area, mut card_area] = split(ui, dialog.body);
        let rows: Vec<Row> = offers.iter().map(|offer| offer::row(view, offer.choice)).collect();
        let selected_before = self.list.selected;
        self.list.selects_first = true;
        let chosen = self.list.show(ui, list_area, &rows);
        let &Offer { index, choice } = offers.get(self.list.selected)?;
        if self.list.selected != selected_before {
            self.quantity = 1;
        }
        let most = greatest_quantity(view, choice);
        let change = ui.take_key(|key| match key {
            Key::ShiftArrow(Dir::E) => Some(10),
            Key::ShiftArrow(Dir::W) => Some(-10),
            _ => None,
        });
        self.quantity = self.quantity.saturating_add_signed(change.unwrap_or(0)).clamp(1, most);

        self.show_cost(ui, &mut card_area, view, choice);
        if most > 1 && choice.refusal.is_none() {
            let text = format!("{} of {most}", self.quantity);
            let mut step = self.quantity as usize - 1;
            ui.stepper(card_area.cut_bottom(36.0).inset(0.0, 3.0), &mut step, most as usize, &text, true);
            self.quantity = step as u32 + 1;
        }
        offer::card(view, choice).show(ui, &mut card_area);

        let label = if self.quantity > 1 {
            format!("{} {}", verb(choice), self.quantity)
        } else {
            verb(choice).into()
        };
        let is_pressed = ui.button(&mut dialog.keys, Key::Enter, &label);
        if most > 1 && ui.button(&mut dialog.keys, Key::Char('*'), "All") {
            self.quantity = most;
        }
        if choice.refusal.is_some() || !(is_pressed || chosen.is_some()) {
            return None;
        }
        let command = Command::Trade(index, self.quantity);
        self.quantity = 1;
        Some(command)
    }

    /// Shows why the deal is refused, or the gold that it would leave. Takes the bottom of `area`.
    fn show_cost(&self, ui: &mut Ui, area: &mut Area, view: View, choice: &Choice) {
        if let Some(refusal) = &choice.refusal {
            let colour = if choice.price.is_some() { theme::RED } else { theme::QUIET };
            ui.paragraph(&mut area.cut_bottom(42.0), &refusal.to_string(), theme::BODY.coloured(colour));
        } else if let Some(price) = choice.price {
            let total = price.saturating_mul(self.quantity);
            let after = match choice.deal {
                Deal::Sell(_) => view.hero.gold.saturating_add(total),
                _ => view.hero.gold.saturating_sub(total),
            };
            let style = theme::BODY.coloured(theme::GOLD);
            ui.pair(area.cut_bottom(24.0), ("Gold after", theme::NOTE), (&theme::grouped(after), style));
        }
    }
}

/// The most that is on offer and can be paid for, and never less than one.
fn greatest_quantity(view: View, choice: &Choice) -> u32 {
    let affordable = match (&choice.deal, choice.price) {
        (Deal::Sell(_), _) | (_, None | Some(0)) => u32::MAX,
        (_, Some(price)) => view.hero.gold / price,
    };
    choice.most.min(affordable).max(1)
}

/// The label of the button that makes a deal.
fn verb(choice: &Choice) -> &str {
    match choice.deal {
        Deal::Accept(_) | Deal::Answer(_) | Deal::Hold(_) => "Take the job",
        Deal::Report(_) => "Collect",
        _ => choice.label.split(' ').next().unwrap_or_default(),
    }
}
