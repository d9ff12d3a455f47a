//! How allies are shown: in the sidebar, on the scene, and at the inn.

use super::{cards, markers};
use crate::adventure::{ActorId, Allies, Bond, Creature, Duty, View};
use crate::base::Vec2;
use crate::data::Species;
use crate::data::words::{capitalised, counted};
use crate::ui::scene;
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Card, FACT, Line, Ui, gap};

const ROW_HEIGHT: f32 = 24.0;
const NOTE_HEIGHT: f32 = 17.0;
/// The sprite that marks an ally. Without it, none is marked.
const BADGE: &str = "ally_badge";

/// What the mouse is doing among the companions.
#[derive(Default)]
pub struct Response {
    pub hovered: Option<(Area, Vec<Line>)>,
    pub clicked: Option<ActorId>,
}

/// A row for each companion that there is room for: its order, its health, and how long a summons stays.
/// Takes the top of `area`.
pub fn show_companions(ui: &mut Ui, area: &mut Area, view: View) -> Response {
    let mut response = Response::default();
    for companion in Allies::of(view).companions() {
        if area.h < ROW_HEIGHT {
            break;
        }
        let whole = area.cut_top(ROW_HEIGHT);
        let mut row = whole;
        ui.icon(row.cut_left(ROW_HEIGHT), view.data.sprites[&companion.species.sprite].first());
        row.cut_left(4.0);
        let share = companion.health as f32 / companion.max_health as f32;
        let colour = if share > 1.0 / 3.0 { theme::MOSS } else { theme::BLOOD };
        let order = companion.ally().map_or("", |ally| ally.duty.word());
        let value = format!("{order}, {} hp", companion.health);
        ui.bar(row.inset(0.0, 2.0), share, colour, "", &value);
        let style = theme::BODY.sized(13.0).coloured(theme::BRIGHT);
        let mut name = row.inset(6.0, 2.0);
        name.cut_right(ui.width(&value, style) + 4.0);
        ui.fitted_label(name, &capitalised(&companion.name()), style);
        if let Some(turns) = turns_left(view, companion).filter(|_| area.h >= NOTE_HEIGHT) {
            let note = format!("fades in {}", counted(turns, "turn"));
            ui.aligned(area.cut_top(NOTE_HEIGHT), Align::Right, &note, theme::SMALL);
        }
        if ui.hovers(whole) {
            let mut lines = cards::creature_tooltip(view, companion);
            lines.push(("Click to give an order.".into(), FACT.coloured(theme::GOLD)));
            response.hovered = Some((whole, lines));
        }
        if ui.clicked(whole) {
            response.clicked = Some(companion.id);
        }
    }
    response
}

/// None unless it was summoned.
fn turns_left(view: View, companion: Creature) -> Option<u64> {
    let Bond::Summoned { until } = companion.ally()?.bond else { return None };
    Some(until.saturating_sub(view.clock.turn()))
}

/// Marks the grids that allies have been told to hold.
pub fn mark_held_grids(ui: &mut Ui, camera: Camera, view: View) {
    for ally in Allies::of(view).all().filter_map(Creature::ally) {
        if let Duty::Hold(pos) = ally.duty {
            markers::cursor(ui, camera, view, pos, theme::GREEN.faded(0.8));
        }
    }
}

/// `corner` is the top left of the ally's figure, in grids.
pub fn draw_badge(ui: &mut Ui, camera: Camera, view: View, corner: Vec2) {
    if let Some(badge) = view.data.sprites.find(BADGE) {
        scene::stamp(
            ui,
            camera,
            view.data.sprites[badge].first(),
            corner + Vec2::new(0.92, 0.02),
            Colour::WHITE,
        );
    }
}

pub fn hireling_card(view: View, species: &Species) -> Card {
    let figures = Allies::of(view).figures_for(species);
    let mut card = cards::scaled_species(view, species, &species.abilities, figures.strength);
    card.subtitle = format!("health {}, and grows as you do", figures.health);
    let terms = format!(
        "Then {} gold a day, rising with your level. Leaves if unpaid.",
        theme::grouped(figures.wage)
    );
    card.lines.extend([gap(), (terms, FACT.coloured(theme::GOLD))]);
    card
}

pub fn parting_card(view: View, id: ActorId) -> Card {
    let Some(companion) = Allies::of(view).companions().find(|companion| companion.id == id) else {
        return Card::default();
    };
    let mut card = cards::creature(view, companion);
    card.lines.extend([gap(), ("Leaves you for good. No fee comes back.".into(), FACT.coloured(theme::RED))]);
    card
}
