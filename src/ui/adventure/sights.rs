//! What a walk pauses to show: points of interest and travellers, each once, however they were come upon.

use super::action::UiAction;
use super::words;
use crate::adventure::{Acquaintance, Command, Event, KnownPoint, PartyEvent, SetPieceEvent, View, WarView};
use crate::base::GridPos;
use crate::campaign::PartyId;
use crate::data::Sprite;
use crate::data::words::capitalised;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Corner, FACT, FLAVOUR, Line, Ui};

const CARD_WIDTH: f32 = 500.0;
const ICON_WIDTH: f32 = 84.0;
const KEYS_HEIGHT: f32 = 30.0;
/// On a busy road, travellers who ask nothing and are met this soon after the last are only logged.
const TURNS_BETWEEN_TRAVELLERS: u64 = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    /// A point of interest, by one of its grids.
    Point(GridPos),
    Travellers(PartyId),
}

/// The sights that no walk has paused for yet. One that comes up in a fight, or along with another, waits its turn.
#[derive(Default)]
pub struct Unshown {
    sights: Vec<Sight>,
    passes_travellers_until: u64,
}

impl Unshown {
    /// Takes note of an event, and returns whether it is of a sight.
    pub fn note(&mut self, view: View, event: &Event) -> bool {
        let turn = view.clock.turn();
        let sight = match *event {
            Event::SetPiece(SetPieceEvent::Sighted { origin, .. }) => Sight::Point(origin),
            Event::Party(PartyEvent::Hailed { party, .. }) => Sight::Travellers(party),
            Event::Party(PartyEvent::Met { party, kind, is_in_the_open: true, .. })
                if view.data.parties[kind].role.is_traffic() =>
            {
                if turn < self.passes_travellers_until {
                    return true;
                }
                Sight::Travellers(party)
            }
            Event::Addressed(_) => {
                self.sights.retain(|sight| matches!(sight, Sight::Point(_)));
                return false;
            }
            _ => return false,
        };
        self.sights.retain(|&other| other != sight);
        if matches!(sight, Sight::Travellers(_)) {
            self.passes_travellers_until = turn + TURNS_BETWEEN_TRAVELLERS;
            // Travellers move on, so they come before any point.
            self.sights.insert(0, sight);
        } else {
            self.sights.push(sight);
        }
        true
    }

    pub fn put_back(&mut self, sight: Sight) {
        self.sights.insert(0, sight);
    }

    /// The first that is still at hand. Those before it are forgotten.
    pub fn take(&mut self, view: View) -> Option<Sight> {
        while !self.sights.is_empty() {
            let sight = self.sights.remove(0);
            if sight.is_at_hand(view) {
                return Some(sight);
            }
        }
        None
    }
}

impl Sight {
    fn is_at_hand(self, view: View) -> bool {
        match self {
            Sight::Point(pos) => KnownPoint::at(view, pos)
                .is_some_and(|point| point.acquaintance() == Acquaintance::Seen && point.is_near(view)),
            Sight::Travellers(party) => WarView::of(view).travellers(party).is_some(),
        }
    }

    /// What a key does while its card is up, where that is not what it usually does.
    pub fn meaning(self, view: View, key: Action) -> Option<UiAction> {
        match (self, key) {
            (Sight::Point(_), Action::Approach) => Some(UiAction::WalkTo(self.pos(view)?)),
            (Sight::Travellers(_), Action::Approach | Action::Talk) => {
                Some(UiAction::Command(Command::Talk(self.pos(view)?)))
            }
            _ => None,
        }
    }

    /// Its picture, its words, and the key that goes to it.
    fn contents(self, view: View) -> Option<(Option<Sprite>, Vec<Line>, Action)> {
        let lines = |name: &str, text: &str, labels: Vec<&str>, note: String| {
            let mut lines =
                vec![(capitalised(name), theme::HEADING.coloured(theme::GOLD)), (text.into(), FLAVOUR)];
            lines.extend(labels.into_iter().map(|label| (format!("• {label}"), FACT)));
            lines.push((note, theme::NOTE));
            lines
        };
        Some(match self {
            Sight::Point(pos) => {
                let point = KnownPoint::at(view, pos)?;
                let (text, note) = (point.description(view.data), words::whereabouts(view, point));
                let lines = lines(&point.piece.name, text, point.labels(view.data), note);
                (point.icon(view.data), lines, Action::Approach)
            }
            Sight::Travellers(party) => {
                let party = WarView::of(view).travellers(party)?;
                let text = party.trouble.map_or("They have news, and business.", |trouble| &trouble.text);
                let labels = party.trouble.iter().flat_map(|it| &it.answers).map(|it| it.label.as_str());
                let lines =
                    lines(&party.kind.name, text, labels.collect(), format!("Bound for {}", party.to.name));
                (Some(view.data.sprites[&party.speaker.species.sprite].first()), lines, Action::Talk)
            }
        })
    }

    /// The grid that its card is about.
    pub fn pos(self, view: View) -> Option<GridPos> {
        match self {
            Sight::Point(pos) => Some(KnownPoint::at(view, pos)?.goal(view)),
            Sight::Travellers(party) => Some(WarView::of(view).travellers(party)?.speaker.pos),
        }
    }

    /// Shows its card in a corner of the scene. Returns its area too, which hides the scene.
    pub fn show_card(self, ui: &mut Ui, scene: Area, view: View) -> Option<(Area, Option<UiAction>)> {
        let (sprite, lines, key) = self.contents(view)?;
        let height =
            |ui: &mut Ui, width| ui.height_of(&lines, width - ICON_WIDTH - 28.0) + KEYS_HEIGHT + 24.0;
        Some(ui.corner_panel(scene, Corner::TopRight, (CARD_WIDTH, height), |ui, card| {
            let mut body = card.inset(14.0, 10.0);
            let icon = body.cut_left(ICON_WIDTH);
            if let Some(sprite) = sprite {
                ui.icon(Area::around(icon.centre(), 72.0, 72.0).moved(-6.0, 0.0), sprite);
            }
            let mut keys = body.cut_bottom(KEYS_HEIGHT);
            ui.lines(&mut body, &lines);
            ui.key_bar(&mut keys, [key, Action::Resume]).map(UiAction::Key)
        }))
    }
}
