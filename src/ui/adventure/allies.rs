//! How allies are shown: in the sidebar, on the scene, and at the inn.

use super::{cards, markers};
use crate::adventure::{ActorId, Allies, Bond, Creature, Duty, View};
use crate::base::Vec2;
use crate::data::Species;
use crate::data::words::capitalised;
use crate::ui::scene;
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, Line, Ui, gap};

const ROW_HEIGHT: f32 = 24.0;
/// The sprite that marks an ally. Without it, none is marked.
const BADGE: &str = "ally_badge";

/// What the mouse is doing among the companions.
#[derive(Default)]
pub struct Response {
    pub hovered: Option<(Area, Vec<Line>)>,
    pub clicked: Option<ActorId>,
}

/// A row for each companion that there is room for: its health, and its order. Takes the top of `area`.
pub fn show_companions(ui: &mut Ui, area: &mut Area, view: View) -> Response {
    let mut response = Response::default();
    for companion in Allies::of(view).companions().take((area.h / ROW_HEIGHT) as usize) {
        let whole = area.cut_top(ROW_HEIGHT);
        let mut row = whole;
        ui.icon(row.cut_left(ROW_HEIGHT), view.data.sprites[&companion.species.sprite].first());
        row.cut_left(4.0);
        let share = companion.health as f32 / companion.max_health as f32;
        let colour = if share > 1.0 / 3.0 { theme::MOSS } else { theme::BLOOD };
        let value = format!("{}  {}", duty_words(view, companion), companion.health);
        ui.bar(row.inset(0.0, 2.0), share, colour, &capitalised(&companion.name()), &value);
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

/// Its order, with the turns that a summons has left.
fn duty_words(view: View, companion: Creature) -> String {
    let Some(ally) = companion.ally() else { return String::new() };
    match ally.bond {
        Bond::Summoned { until } => {
            format!("{} ({})", ally.duty.word(), until.saturating_sub(view.clock.turn()))
        }
        _ => ally.duty.word().into(),
    }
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
