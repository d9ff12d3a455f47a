//! Inside a shop or a service.

mod counter;
pub mod dream;
mod magetower;

use super::UiAction;
use crate::adventure::{Choice, Command, Deal, Dialog, Item, View};
use crate::ui::map::Chart;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Ui};

/// In seconds.
const A_DOUBLE_PRESS: f64 = 0.35;

/// Each deal is on one of a dialog's tabs.
fn tab_of(deal: &Deal) -> &'static str {
    match deal {
        Deal::Accept(_) | Deal::Report(_) => "Work",
        Deal::Buy(..) => "Buy",
        Deal::Sell(_) => "Sell",
        Deal::Take(..) => "Take",
        Deal::Store(_) => "Store",
        Deal::Journey(_) => "Travel",
        _ => "Service",
    }
}

/// An option with its index in the whole dialog.
type Numbered<'a> = (usize, &'a Choice);

#[derive(Default)]
pub struct Indoors {
    tab: Option<&'static str>,
    list: List,
    /// How many of the selected line, less one.
    extra: u32,
    /// The last purchase.
    bought: Option<Item>,
}

impl Indoors {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        within: Area,
        view: View,
        dialog: &Dialog,
        chart: &mut Chart,
        news: Option<&str>,
    ) -> Option<UiAction> {
        let premises = &view.data.premises[dialog.premises];
        let has_goods = premises.service().is_none();
        let has_map = dialog.options.iter().any(|it| matches!(it.deal, Deal::Journey(_)));
        // A service's few lines share one list with any work, which comes first.
        let tab_of = |deal: &Deal| if has_goods || has_map { tab_of(deal) } else { "Service" };
        let mut tabs: Vec<&str> = dialog.options.iter().map(|it| tab_of(&it.deal)).collect();
        tabs.dedup();
        let height = if has_goods || has_map {
            640.0
        } else {
            230.0 + dialog.options.len().clamp(6, 11) as f32 * List::ROW_HEIGHT
        };
        let mut frame = ui.dialog(within, (920.0, height), &dialog.title);
        let purse = ui.aligned(
            frame.corner,
            Align::Right,
            &format!("{} gold", theme::grouped(view.hero.gold)),
            theme::ROW.coloured(theme::GOLD),
        );
        frame.corner.cut_right(purse + 16.0);
        ui.label(frame.corner.moved(0.0, 3.0), &premises.description, theme::NOTE.sized(13.0));

        let mut tab = self.tab.and_then(|tab| tabs.iter().position(|it| *it == tab)).unwrap_or(0);
        let mut row = frame.body.cut_top(if has_goods || tabs.len() > 1 { 34.0 } else { 4.0 });
        ui.fill(row.cut_bottom(1.0), premises.colour.into());
        if row.h > 10.0 {
            tab = ui.tabs(row, &tabs, tab);
        }
        frame.body.cut_top(8.0);
        if std::mem::replace(&mut self.tab, tabs.get(tab).copied()) != self.tab {
            (self.list, self.extra) = Default::default();
            // Pay that is owed comes before new work.
            let mut shown = dialog.options.iter().filter(|it| Some(tab_of(&it.deal)) == self.tab);
            self.list.keep_on(shown.position(|it| matches!(it.deal, Deal::Report(_))).unwrap_or(0));
        }
        ui.paragraph(
            &mut frame.body.cut_bottom(40.0),
            news.unwrap_or_default(),
            theme::BODY.coloured(theme::GREEN),
        );
        if let Some(notice) = dialog.notice.filter(|_| dialog.options.is_empty()) {
            let mut middle = Area::around(frame.body.centre(), 560.0, 150.0);
            ui.icon(middle.cut_top(90.0).inset(0.0, 8.0), view.data.sprites[&premises.sign].first());
            for line in ui.wrap(notice, middle.w, theme::ROW) {
                ui.aligned(middle.cut_top(24.0), Align::Centre, line, theme::ROW);
            }
        }

        let options: Vec<Numbered> =
            dialog.options.iter().enumerate().filter(|(_, it)| Some(tab_of(&it.deal)) == self.tab).collect();
        let chosen = match self.tab {
            Some("Travel") => magetower::show(ui, &mut frame, view, &options, &mut self.list, chart)
                .map(|index| Command::Choose(options[index].0)),
            _ => counter::show(ui, &mut frame, view, &options, &mut self.list, &mut self.extra),
        };
        if let Some(Command::Trade(index, count)) = chosen {
            let choice = &dialog.options[index];
            self.bought = counter::item_of(view, &choice.deal)
                .filter(|_| matches!(choice.deal, Deal::Buy(..)))
                .map(|it| it.times(1));
            // Its row is about to go, and a second Enter must not buy the next.
            if self.bought.is_some() && count == choice.most {
                ui.deaf_until = ui.seconds + A_DOUBLE_PRESS;
            }
        }
        let is_new_gear =
            |it: &Item| self.bought.as_ref() == Some(&it.times(1)) && it.category(view.data).is_worn();
        let gear = view.hero.pack.iter().find(|(_, it)| is_new_gear(it)).map(|(slot, _)| Command::Wear(slot));
        let chosen =
            chosen.or(gear.filter(|_| ui.hint(&mut frame.keys, Key::Char('W'), "Put it on, and leave")));
        if tabs.len() > 1 && ui.hint(&mut frame.keys, Key::Tab, tabs[(tab + 1) % tabs.len()]) {
            (self.tab, self.list, self.extra) = (Some(tabs[(tab + 1) % tabs.len()]), List::default(), 0);
        }
        chosen
            .or(ui.hint(&mut frame.keys, Key::Escape, "Leave").then_some(Command::Leave))
            .map(UiAction::Command)
    }
}
