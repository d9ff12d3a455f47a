//! The next step and the tale: the sidebar's line, the panel for a new passage, and the page that has them all.

use super::action::{UiAction, close_button};
use super::route_preview::{Preview, journey_to_next_step};
use super::words;
use crate::adventure::{TaleView, Telling, View};
use crate::data::Sprite;
use crate::data::words::{capitalised, listed};
use crate::ui::map::marks;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Corner, Line, List, Row, Ui, gap, split};
use crate::world::FloorId;
use std::collections::VecDeque;

const PANEL_WIDTH: f32 = 470.0;
const WIDTH_BESIDE_A_HINT: f32 = 990.0;
const PORTRAIT: f32 = 52.0;
/// A panel goes once it has been up for this long and the hero has taken this many turns.
const READING_SECONDS: f32 = 14.0;
const READING_TURNS: u64 = 12;

/// The passages that have been told and not yet put away. The first is shown over the scene, and takes no key.
#[derive(Default)]
pub struct Unread {
    passages: VecDeque<Telling>,
    seconds: f32,
    /// The turn and the floor on which the first came up.
    first_shown_on: Option<(u64, Option<FloorId>)>,
}

impl Unread {
    pub fn add(&mut self, telling: Telling) {
        self.passages.push_back(telling);
    }

    /// Puts away the passage that is up, once the hero has gone indoors or to another floor.
    pub fn update(&mut self, view: View) {
        if self.first_shown_on.is_some_and(|(_, floor)| view.is_indoors() || floor != view.floor()) {
            self.put_away();
        }
    }

    fn put_away(&mut self) {
        self.passages.pop_front();
        *self = Unread { passages: std::mem::take(&mut self.passages), ..Unread::default() };
    }

    /// Whether its panel would cover a hint.
    pub fn crowds(&self, scene: Area, view: View) -> bool {
        scene.w < WIDTH_BESIDE_A_HINT && !self.passages.is_empty() && view.threats().next().is_none()
    }

    /// Returns the panel, if it showed one. It keeps out of the way of a fight.
    pub fn show(&mut self, ui: &mut Ui, scene: Area, view: View) -> Option<Area> {
        let telling = self.passages.front().filter(|_| view.threats().next().is_none())?;
        let reading = view.narrator().reading(telling);
        let key = ui.settings.keys.key(Action::Tale);
        let mut lines = vec![(reading.from, theme::KEY), gap()];
        lines.extend(spaced(reading.lines));
        lines.push((format!("[{key}] reads it again. A click puts it away."), theme::SMALL));
        let height = |ui: &mut Ui, width| ui.height_of(&lines, width - PORTRAIT - 44.0).max(PORTRAIT) + 26.0;
        let (panel, ()) = ui.corner_panel(scene, Corner::TopRight, (PANEL_WIDTH, height), |ui, panel| {
            let mut body = panel.inset(16.0, 12.0);
            let frame = body.cut_left(PORTRAIT).cut_top(PORTRAIT);
            ui.portrait(frame, 2.0, portrait(view, telling));
            body.cut_left(12.0);
            ui.lines(&mut body, &lines);
        });

        self.seconds += ui.elapsed;
        let (since, _) = *self.first_shown_on.get_or_insert((view.clock.turn(), view.floor()));
        let turns = view.clock.turn().saturating_sub(since);
        if ui.clicked(panel) || (self.seconds > READING_SECONDS && turns >= READING_TURNS) {
            self.put_away();
        }
        Some(panel)
    }
}

fn spaced(lines: Vec<String>) -> impl Iterator<Item = Line> {
    lines.into_iter().flat_map(|line| [(line, theme::BODY), gap()])
}

fn portrait(view: View, telling: &Telling) -> Sprite {
    let family = view.data.passages[telling.passage].portrait.as_ref().unwrap_or(&view.data.kit.letter);
    view.data.sprites[family].first()
}

/// Takes the bottom of the sidebar's `area`, and returns the part that it used.
pub fn show_next(ui: &mut Ui, area: &mut Area, view: View) -> Area {
    if view.ending().is_some() {
        return Area::default();
    }
    let step = TaleView::of(view).next_step();
    let lines = [(view.narrator().goal(step.goal), theme::BODY.sized(13.0))];
    let whole = area.cut_bottom(22.0 + ui.height_of(&lines, area.w));
    area.cut_bottom(4.0);
    let mut rows = whole;
    let bearing = if view.floor().is_some() { String::new() } else { words::bearing(view, step.pos) };
    let caption = theme::CAPTION.coloured(marks::NEXT.style.colour);
    ui.pair(rows.cut_top(22.0), ("NEXT", caption), (&bearing, theme::SMALL));
    ui.lines(&mut rows, &lines);
    whole
}

fn next_card(view: View) -> Card {
    let tale = TaleView::of(view);
    let step = tale.next_step();
    let narrator = view.narrator();
    let mut lines = vec![
        (format!("{}.", narrator.goal(step.goal)), theme::ROW),
        gap(),
        (narrator.reason(step.goal).into(), theme::NOTE),
        gap(),
    ];
    if !tale.favours().is_empty() {
        let owed = listed(tale.favours().iter().map(|favour| favour.words().into()));
        lines.extend([(format!("You are owed {owed}."), theme::BODY.coloured(theme::GREEN)), gap()]);
    }
    Card {
        icon: Some(view.data.sprites[&view.data.kit.law].first()),
        title: "The next step".into(),
        subtitle: capitalised(&words::bearing(view, step.pos)),
        lines,
        ..Card::default()
    }
}

/// The next step, and then each passage from the latest back.
pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    list: &mut List,
    preview: &mut Preview,
) -> Option<UiAction> {
    let tale = TaleView::of(view);
    let mut told = tale.told();
    told.reverse();
    let mut dialog = ui.dialog(within, (820.0, 540.0), "The tale so far");
    let [list_area, mut card_area] = split(ui, dialog.body);
    let next = next_card(view);
    let mut rows = vec![Row { icon: next.icon, ..Row::new(&next.title).coloured(marks::NEXT.style.colour) }];
    rows.extend(told.iter().map(|telling| {
        let passage = &view.data.passages[telling.passage];
        Row::new(&passage.title)
            .with_icon(portrait(view, telling))
            .noted(format!("act {}", passage.act), theme::QUIET)
    }));
    list.selects_first = true;
    let chosen = list.show(ui, list_area, &rows);
    let mut card = next;
    if let Some(telling) = list.selected.checked_sub(1).and_then(|index| told.get(index)) {
        let passage = &view.data.passages[telling.passage];
        let reading = view.narrator().reading(telling);
        let act = &view.data.tale.acts[usize::from(passage.act) - 1];
        card = Card {
            icon: Some(portrait(view, telling)),
            title: passage.title.clone(),
            subtitle: format!("Act {}: {act}", passage.act),
            lines: [(reading.from, theme::KEY), gap()].into_iter().chain(spaced(reading.lines)).collect(),
            ..Card::default()
        };
    } else if let Some(journey) = journey_to_next_step(view)
        && let Some(journey) =
            preview.offer(ui, (&mut card, &mut dialog.keys), view, journey, chosen.is_some())
    {
        return Some(UiAction::Travel(journey));
    }
    card.show(ui, &mut card_area);
    close_button(ui, &mut dialog.keys)
}

/// The tale's last words if the hero has won, and what became of everyone.
pub fn epilogue(view: View, has_won: bool) -> Vec<Line> {
    let tale = TaleView::of(view);
    let Some(epilogue) = tale.epilogue() else { return Vec::new() };
    let mut lines = Vec::new();
    let last_words = tale.told().pop().filter(|_| has_won).map(|it| view.narrator().reading(&it));
    let last_words = last_words.map(|reading| (reading.from, reading.lines));
    let parts = [
        ("You", epilogue.hero),
        ("Your companions", epilogue.allies),
        ("The march", epilogue.places_in_brief),
    ];
    for (heading, part) in last_words.into_iter().chain(parts.map(|(heading, part)| (heading.into(), part))) {
        if !part.is_empty() {
            lines.extend([(heading, theme::KEY), gap()].into_iter().chain(spaced(part)));
        }
    }
    lines
}
