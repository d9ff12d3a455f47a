//! Set pieces: their goods and idle creatures in the scene, their tooltips, and the dialog of their choices.

use super::action::UiAction;
use super::cards;
use crate::adventure::{Alternative, Command, Dilemma, KnownPiece, KnownPoint, Tone, View};
use crate::base::{GridPos, Vec2};
use crate::data::words::{capitalised, counted};
use crate::ui::scene::{Figure, glyphs};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Line, List, Row, Ui, gap, split};

/// How many pixels above their grid goods are shown, to sit on what holds them.
const GOODS_LIFT: f32 = 6.0;
/// In points from the top of the scene.
const HIGHEST_NAME: f32 = 24.0;
const MOST_ROWS: usize = 4;
/// Another card is shown only if there is this much room for it.
const CARD_HEIGHT: f32 = 190.0;
/// Of a point of interest, which is shown when there is no card.
const PICTURE_SIZE: f32 = 220.0;

pub fn figures(view: View, palette: theme::Palette) -> Vec<Figure> {
    let mut figures = Vec::new();
    for known in KnownPiece::all(view) {
        for (pos, species) in known.idle() {
            let sprite = view.data.sprites[&species.sprite].first();
            figures.push(Figure::still(sprite, glyphs::of_species(species, palette), pos));
        }
        for (pos, item) in known.goods().filter(|(pos, _)| known.idle().all(|(at, _)| at != *pos)) {
            let glyph = (glyphs::of_category(item.category(view.data)), cards::item_colour(item));
            figures
                .push(Figure { lift: GOODS_LIFT, ..Figure::still(cards::item_icon(view, item), glyph, pos) });
        }
    }
    figures
}

/// Writes each set piece's name over its room, with any countdown, until it has ended.
pub fn draw_names(ui: &mut Ui, camera: Camera, view: View) {
    for known in KnownPiece::all(view).filter(|known| !known.has_ended()) {
        let name = capitalised(&known.piece.name);
        let (text, colour) = match known.countdown() {
            Some(turns) => (format!("{name}: {}", counted(turns, "turn")), theme::ORANGE),
            None => (name, theme::GOLD),
        };
        let top = middle(known.rect.origin()) + Vec2::new((known.rect.w - 1) as f32 / 2.0, -0.2);
        let mut at = camera.to_points(ui, top);
        if known.rect.grown(1).contains(view.pos) {
            // The far wall may be off the screen, and a countdown must not be.
            at.y = at.y.max(HIGHEST_NAME);
        }
        ui.outlined_text(at, &text, theme::HEADING.sized(14.0).coloured(colour));
    }
}

/// The tooltip for a part of a set piece.
pub fn describe(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let known = KnownPiece::at(view, pos)?;
    let creature = known.idle().find(|(at, _)| *at == pos).map(|(_, species)| cards::species(view, species));
    let goods = known.goods().find(|(at, _)| *at == pos);
    let card = creature.or(goods.map(|(_, item)| cards::item(view, view.names().labelled(), item)));
    let has_choices = known.offers_at(pos);
    let mut lines = match card {
        Some(card) => card.into_tooltip(),
        None if has_choices => {
            vec![(capitalised(&known.piece.name), theme::HEADING), (known.description().into(), FLAVOUR)]
        }
        None => return None,
    };
    lines.push(gap());
    lines.extend(known.pending().iter().map(stake_line));
    let note = if has_choices {
        "Step up to it, or click, to see your choices.".into()
    } else {
        format!("It is part of {}, and out of reach.", known.piece.name)
    };
    lines.push((note, FACT.coloured(theme::GOLD)));
    Some(lines)
}

pub fn stake_line((tone, text): &(Tone, String)) -> Line {
    let colour = match tone {
        Tone::Good => theme::GREEN,
        Tone::Danger => theme::RED,
        Tone::Notable => theme::GOLD,
        Tone::Plain | Tone::Tale => theme::PARCHMENT,
    };
    (text.clone(), theme::BODY.coloured(colour))
}

/// The dialog: the options and the stakes of the one selected, beside cards for what it concerns.
pub fn show(ui: &mut Ui, within: Area, view: View, dilemma: &Dilemma, list: &mut List) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (980.0, 580.0), &capitalised(&dilemma.at.piece.name));
    let [mut left, mut right] = split(ui, dialog.body);
    ui.lines(&mut left, &[(dilemma.at.description().into(), FLAVOUR), gap()]);
    let rows: Vec<Row> = dilemma.options.iter().map(|option| row(view, option)).collect();
    list.selects_first = true;
    let chosen =
        list.show(ui, left.cut_top(rows.len().min(MOST_ROWS) as f32 * List::ROW_HEIGHT + 1.0), &rows);
    let selected = dilemma.options.get(list.selected);
    if let Some(option) = selected {
        let mut lines = vec![gap()];
        lines.extend(option.refusal.iter().map(|it| (it.to_string(), theme::BODY.coloured(theme::RED))));
        lines.extend(option.stakes.iter().map(stake_line));
        let pending = dilemma.at.pending();
        if !pending.is_empty() {
            lines.extend([gap(), ("AS THINGS STAND".into(), theme::CAPTION)]);
            lines.extend(pending.iter().map(stake_line));
        }
        ui.lines(&mut left, &lines);
        let cards = cards_of(view, option);
        let point = KnownPoint::at(view, dilemma.at.rect.origin()).filter(|_| view.floor().is_none());
        if let Some(sprite) = point.and_then(|point| point.icon(view.data)).filter(|_| cards.is_empty()) {
            ui.icon(Area::around(right.centre(), PICTURE_SIZE, PICTURE_SIZE), sprite);
        }
        for card in cards {
            if right.h >= CARD_HEIGHT {
                card.show(ui, &mut right);
                right.cut_top(12.0);
            }
        }
    }
    let is_pressed = ui.button(&mut dialog.keys, Key::Enter, "Choose");
    if ui.button(&mut dialog.keys, Key::Escape, "Not now") {
        return Some(UiAction::Command(Command::Leave));
    }
    let is_allowed = selected.is_some_and(|option| option.refusal.is_none());
    (is_allowed && (is_pressed || chosen.is_some()))
        .then_some(UiAction::Command(Command::Choose(list.selected)))
}

fn row(view: View, option: &Alternative) -> Row {
    let item = option.pick.or(option.goods.first().copied());
    let creature = option.creatures.first().map(|species| view.data.sprites[&species.sprite].first());
    let colour = if option.refusal.is_some() { theme::FAINT } else { theme::PARCHMENT };
    let row =
        Row { icon: item.map(|item| cards::item_icon(view, item)).or(creature), ..Row::new(&option.label) };
    match option.price {
        Some(price) => row.noted(theme::grouped(price), theme::GOLD),
        None => row,
    }
    .coloured(colour)
}

fn cards_of(view: View, option: &Alternative) -> Vec<Card> {
    let pick = option.pick.map(|item| cards::item(view, view.names(), item));
    let goods = option.goods.iter().map(|item| cards::item(view, view.names().labelled(), item));
    let creatures = option.creatures.iter().map(|species| cards::species(view, species));
    pick.into_iter().chain(goods).chain(creatures).collect()
}
