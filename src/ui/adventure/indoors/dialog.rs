//! The dialog of a shop or a service: its heading, its tabs, and the outcome of the last deal.

use super::counter::Counter;
use super::offer::{Offer, is_useless};
use super::{banner, magetower};
use crate::adventure::{self, Command, Deal, Item, Slot, TaleView, View};
use crate::data::Premises;
use crate::ui::adventure::action::UiAction;
use crate::ui::map::Chart;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Ui};

/// How long input is ignored after the last of a ware is bought, so that a second Enter does not buy the next.
const DOUBLE_PRESS_SECONDS: f64 = 0.35;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Work,
    Buy,
    Sell,
    Take,
    Store,
    Travel,
    Service,
}

impl Tab {
    fn of(deal: &Deal) -> Tab {
        match deal {
            Deal::Accept(_) | Deal::Answer(_) | Deal::Report(_) => Tab::Work,
            Deal::Buy(..) => Tab::Buy,
            Deal::Sell(_) => Tab::Sell,
            Deal::Take(..) => Tab::Take,
            Deal::Store(_) => Tab::Store,
            Deal::Journey(_) => Tab::Travel,
            _ => Tab::Service,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Tab::Work => "Work",
            Tab::Buy => "Buy",
            Tab::Sell => "Sell",
            Tab::Take => "Take",
            Tab::Store => "Store",
            Tab::Travel => "Travel",
            Tab::Service => "Service",
        }
    }
}

/// What the dialog remembers for as long as the hero is indoors.
#[derive(Default)]
pub struct Indoors {
    tab: Option<Tab>,
    counter: Counter,
    /// One of what was last bought.
    bought: Option<Item>,
    /// The messages since the last command given in here. None before the first.
    outcome: Option<String>,
}

impl Indoors {
    /// Clears the outcome, because a command is about to be given.
    pub fn start_outcome(&mut self) {
        self.outcome = Some(String::new());
    }

    pub fn add_to_outcome(&mut self, message: &str) {
        if let Some(outcome) = &mut self.outcome {
            outcome.push_str(message);
            outcome.push(' ');
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        within: Area,
        view: View,
        contents: &adventure::Dialog,
        chart: &mut Chart,
    ) -> Option<UiAction> {
        let options = &contents.options;
        let premises = &view.data.premises[contents.premises];
        let is_shop = premises.service().is_none();
        let is_large = is_shop || options.iter().any(|option| matches!(option.deal, Deal::Journey(_)));
        // A service's few lines share one list with any work, which comes first.
        let tab_of = |deal: &Deal| if is_large { Tab::of(deal) } else { Tab::Service };
        // Deals of one kind need not be next to each other.
        let mut tabs: Vec<Tab> = Vec::new();
        for tab in options.iter().map(|option| tab_of(&option.deal)) {
            if !tabs.contains(&tab) {
                tabs.push(tab);
            }
        }
        let height =
            if is_large { 658.0 } else { 248.0 + options.len().clamp(6, 11) as f32 * List::ROW_HEIGHT };
        let mut dialog = ui.dialog(within, (920.0, height), "");
        banner::draw(ui, &mut dialog, view, premises, &contents.title);

        let mut open = tabs.iter().position(|&tab| Some(tab) == self.tab).unwrap_or(0);
        let shows_tabs = is_shop || tabs.len() > 1;
        let mut tab_row = dialog.body.cut_top(if shows_tabs { 34.0 } else { 4.0 });
        ui.fill(tab_row.cut_bottom(1.0), premises.colour.into());
        if shows_tabs {
            let names: Vec<&str> = tabs.iter().map(|tab| tab.name()).collect();
            open = ui.tabs(tab_row, &names, open);
        }
        dialog.body.cut_top(8.0);
        let tab = tabs.get(open).copied();
        let all_offers = options.iter().enumerate().map(|(index, choice)| Offer { index, choice });
        let offers: Vec<Offer> = all_offers.filter(|offer| Some(tab_of(&offer.choice.deal)) == tab).collect();
        if tab != self.tab {
            self.open_tab(tab);
            // Pay that is owed comes before new work.
            let owed = offers.iter().position(|offer| matches!(offer.choice.deal, Deal::Report(_)));
            let usable = offers.iter().position(|offer| !is_useless(view, offer.choice));
            self.counter.list.select(owed.or(usable).unwrap_or(0));
        }
        let outcome = self.outcome.as_deref().unwrap_or_default();
        let colour = if contents.is_under_threat { theme::RED } else { theme::GREEN };
        let mut foot = dialog.body.cut_bottom(40.0);
        match TaleView::of(view).shopkeeper().filter(|_| self.outcome.is_none()) {
            Some(keeper) => {
                ui.paragraph(&mut foot, &format!("{}: \"{}\"", keeper.name, keeper.says), theme::BODY)
            }
            None => ui.paragraph(&mut foot, outcome, theme::BODY.coloured(colour)),
        }
        if contents.is_under_threat {
            let warning = "An enemy is about: each deal takes a turn.";
            ui.label(dialog.body.cut_bottom(22.0), warning, theme::BODY.coloured(theme::RED));
        }
        if options.is_empty()
            && let Some(notice) = contents.notice
        {
            draw_notice(ui, dialog.body, view, premises, notice);
        }

        let mut command = match tab {
            Some(Tab::Travel) => {
                magetower::show(ui, &mut dialog, view, &offers, &mut self.counter.list, chart)
            }
            _ => self.counter.show(ui, &mut dialog, view, &offers),
        };
        if let Some(Command::Trade(index, quantity)) = command {
            let choice = &options[index];
            self.bought = if let Deal::Buy(item, _) = &choice.deal { Some(item.with_count(1)) } else { None };
            // The job joins those at the top, and would leave the cursor on something that costs.
            if matches!(choice.deal, Deal::Answer(_)) {
                self.counter.list.select(0);
            }
            if self.bought.is_some() && quantity == choice.most {
                ui.ignore_input_until = ui.seconds + DOUBLE_PRESS_SECONDS;
            }
        }
        if let Some(slot) = self.new_gear(view)
            && ui.button(&mut dialog.keys, Key::Char('W'), "Put it on, and leave")
        {
            command = Some(Command::Wear(slot));
        }
        if tabs.len() > 1 {
            let next = tabs[(open + 1) % tabs.len()];
            if ui.button(&mut dialog.keys, Key::Tab, next.name()) {
                self.open_tab(Some(next));
            }
        }
        if ui.button(&mut dialog.keys, Key::Escape, "Leave") {
            command = Some(Command::Leave);
        }
        if ui.width(&premises.description, theme::SMALL) < dialog.keys.w {
            ui.aligned(dialog.keys, Align::Right, &premises.description, theme::SMALL);
        }
        command.map(UiAction::Command)
    }

    fn open_tab(&mut self, tab: Option<Tab>) {
        self.tab = tab;
        self.counter = Counter::default();
    }

    /// Where the last purchase is in the pack, if it can be worn.
    fn new_gear(&self, view: View) -> Option<Slot> {
        let bought = self.bought.as_ref().filter(|item| item.category(view.data).is_worn())?;
        view.hero.pack.iter().find(|(_, item)| item.with_count(1) == *bought).map(|(slot, _)| slot)
    }
}

/// The sign and a line of text, for premises with nothing on offer.
fn draw_notice(ui: &mut Ui, body: Area, view: View, premises: &Premises, notice: &str) {
    let mut area = Area::around(body.centre(), 560.0, 150.0);
    ui.icon(area.cut_top(90.0).inset(0.0, 8.0), view.data.sprites[&premises.sign].first());
    for line in ui.wrap(notice, area.w, theme::ROW) {
        ui.aligned(area.cut_top(24.0), Align::Centre, line, theme::ROW);
    }
}
