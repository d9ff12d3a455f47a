//! Animates actors. Each figure chases its true grid, so that animation never holds up the game.

use super::cards;
use crate::adventure::{ActorId, Event, HERO, Participant, View};
use crate::base::{GridPos, Vec2};
use crate::data::Sprite;
use crate::ui::scene::{Figure, Glyph, glyphs};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::collections::BTreeMap;
use std::f32::consts::PI;

/// Grids a second, and the extra speed for each grid that a figure is behind.
const BASE_SPEED: f32 = 7.0;
const CATCH_UP_SPEED: f32 = 11.0;
/// A figure that is more than this many grids behind jumps to its place.
const SNAP_DISTANCE: f32 = 5.5;
const BLOW_SECONDS: f32 = 0.2;
const FLOATING_TEXT_SECONDS: f32 = 0.9;
/// A killed figure falls for the first of these, and has faded by the second.
const FALLING_SECONDS: f32 = 0.18;
const DYING_SECONDS: f32 = 0.7;
/// The grids by which a figure goes toward what it strikes, and away from what strikes it.
const LUNGE: f32 = 0.45;
const FLINCH: f32 = 0.18;

/// How one actor is drawn at this moment.
struct Pose {
    sprite: Sprite,
    glyph: Glyph,
    /// The top left of the figure, in grids.
    at: Vec2,
    faces_east: bool,
    /// How far it goes at the height of a lunge or a flinch.
    lunge: Vec2,
    lunge_seconds_left: f32,
    flash_seconds_left: f32,
}

impl Pose {
    fn new(sprite: Sprite, glyph: Glyph, pos: GridPos) -> Pose {
        Pose {
            sprite,
            glyph,
            at: pos.vec(),
            faces_east: false,
            lunge: Vec2::default(),
            lunge_seconds_left: 0.0,
            flash_seconds_left: 0.0,
        }
    }

    fn advance(&mut self, ui: &mut Ui, goal: GridPos) {
        let seconds = ui.animation_step();
        if (goal.vec() - self.at).length() > SNAP_DISTANCE {
            self.at = goal.vec();
        }
        let gap = goal.vec() - self.at;
        let stride = (BASE_SPEED + CATCH_UP_SPEED * gap.length()) * seconds;
        self.at = if stride >= gap.length() { goal.vec() } else { self.at + gap.unit() * stride };
        self.lunge_seconds_left = (self.lunge_seconds_left - seconds).max(0.0);
        self.flash_seconds_left = (self.flash_seconds_left - seconds).max(0.0);
        ui.animating |= gap.length() + self.lunge_seconds_left + self.flash_seconds_left > 0.0;
    }

    fn figure(&self, opacity: f32) -> Figure {
        let lunge = (self.lunge_seconds_left / BLOW_SECONDS * PI).sin();
        Figure {
            sprite: self.sprite,
            glyph: self.glyph,
            at: self.at + self.lunge * lunge,
            lift: Figure::walking_lift(self.at),
            faces_east: self.faces_east,
            flash: self.flash_seconds_left / BLOW_SECONDS * 0.85 * opacity,
            opacity,
            shows_through: 0.7,
            is_flat: false,
            breath: None,
            fallen: 0.0,
        }
    }
}

/// A figure that has been killed, and is fading out.
struct Dying {
    pose: Pose,
    seconds_left: f32,
}

/// A number or a word that rises from a grid.
struct FloatingText {
    text: String,
    colour: Colour,
    pos: GridPos,
    seconds_left: f32,
}

/// Every actor's figure, and the text that floats over them.
#[derive(Default)]
pub struct Animation {
    poses: BTreeMap<ActorId, Pose>,
    dying: Vec<Dying>,
    floating: Vec<FloatingText>,
}

impl Animation {
    pub fn update(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        for event in events {
            self.start(view, event);
        }
        let mut before = std::mem::take(&mut self.poses);
        let mut advance = |ui: &mut Ui, actor: ActorId, pos: GridPos, sprite: Sprite, glyph: Glyph| {
            let mut pose = before.remove(&actor).unwrap_or(Pose::new(sprite, glyph, pos));
            pose.sprite = sprite;
            pose.advance(ui, pos);
            self.poses.insert(actor, pose);
        };
        for creature in view.creatures() {
            let glyph = glyphs::of_species(creature.species, ui.settings.palette);
            advance(ui, creature.id, creature.pos, cards::creature_sprite(view, creature), glyph);
        }
        advance(ui, HERO, view.pos, cards::hero_sprite(view), glyphs::PLAYER);

        for dying in &mut self.dying {
            dying.seconds_left -= ui.animation_step();
        }
        for floating in &mut self.floating {
            floating.seconds_left -= ui.elapsed;
        }
        self.dying.retain(|dying| dying.seconds_left > 0.0);
        self.floating.retain(|floating| floating.seconds_left > 0.0);
        ui.animating |= !self.dying.is_empty() || !self.floating.is_empty();
    }

    /// Starts whatever animation an event has.
    fn start(&mut self, view: View, event: &Event) {
        match *event {
            Event::Moved { actor, from, to } => self.face(actor, from, to),
            Event::Swung { by, from, at } => {
                self.face(by, from, at);
                if let Some(pose) = self.poses.get_mut(&by) {
                    pose.lunge = (at.vec() - from.vec()).unit() * LUNGE;
                    pose.lunge_seconds_left = BLOW_SECONDS;
                }
            }
            Event::Died { victim, .. } => {
                let Some(species) = victim.species() else { return };
                let sprite = &view.data.species[species].sprite;
                let at = victim.pos;
                let pose = Pose {
                    faces_east: at.x < view.pos.x,
                    flash_seconds_left: BLOW_SECONDS,
                    ..Pose::new(view.data.sprites[sprite].first(), ('%', theme::BLOOD), at)
                };
                self.dying.push(Dying { pose, seconds_left: DYING_SECONDS });
            }
            Event::Healed { at, amount } => self.float(format!("+{amount}"), theme::GREEN, at),
            Event::Levelled(level) => self.float(format!("Level {level}"), theme::GOLD, view.pos),
            Event::Missed { defender, .. } => self.show_hit(defender, None),
            Event::Damaged(ref hit) => {
                self.show_hit(hit.victim, Some(hit.amount));
                // One who is also striking in this pass is seen to strike.
                if let Some(by) = hit.by.filter(|by| by.pos != hit.victim.pos)
                    && let Some(pose) =
                        self.poses.get_mut(&hit.victim.id).filter(|it| it.lunge_seconds_left == 0.0)
                {
                    pose.lunge = (hit.victim.pos.vec() - by.pos.vec()).unit() * FLINCH;
                    pose.lunge_seconds_left = BLOW_SECONDS;
                }
            }
            Event::Carried => *self = Animation::default(),
            _ => {}
        }
    }

    fn float(&mut self, text: String, colour: Colour, pos: GridPos) {
        self.floating.push(FloatingText { text, colour, pos, seconds_left: FLOATING_TEXT_SECONDS });
    }

    /// No damage is a miss.
    fn show_hit(&mut self, victim: Participant, damage: Option<i32>) {
        if !victim.is_seen() {
            return;
        }
        if let Some(pose) = self.poses.get_mut(&victim.id) {
            pose.flash_seconds_left = if damage.is_some() { BLOW_SECONDS } else { 0.0 };
        }
        // Quick blows replace the numbers of earlier passes, rather than piling up.
        self.floating.retain(|old| old.pos != victim.pos || old.seconds_left == FLOATING_TEXT_SECONDS);
        let colour = if victim.is_hero() { theme::RED } else { theme::BRIGHT };
        match damage {
            Some(damage) => self.float(damage.to_string(), colour, victim.pos),
            None => self.float("miss".into(), theme::QUIET, victim.pos),
        }
    }

    fn face(&mut self, actor: ActorId, from: GridPos, toward: GridPos) {
        if toward.x != from.x
            && let Some(pose) = self.poses.get_mut(&actor)
        {
            pose.faces_east = toward.x > from.x;
        }
    }

    /// The top left of where an actor is drawn, in grids.
    pub fn position(&self, actor: ActorId) -> Option<Vec2> {
        self.poses.get(&actor).map(|pose| pose.at)
    }

    /// In the order of drawing, with the hero last.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        let dying = self.dying.iter().map(|Dying { pose, seconds_left }| {
            let fallen = ((DYING_SECONDS - seconds_left) / FALLING_SECONDS).min(1.0);
            let figure = pose.figure((2.0 * seconds_left / DYING_SECONDS).min(1.0));
            Figure { fallen, flash: figure.flash * (1.0 - fallen), ..figure }
        });
        let living = self
            .poses
            .iter()
            .rev()
            .map(|(id, pose)| Figure { breath: Some(id.number()), ..pose.figure(1.0) });
        dying.chain(living)
    }

    pub fn draw_floating_text(&self, ui: &mut Ui, camera: Camera) {
        for (index, floating) in self.floating.iter().enumerate() {
            let lines_below =
                self.floating[index + 1..].iter().filter(|later| later.pos == floating.pos).count();
            let age = FLOATING_TEXT_SECONDS - floating.seconds_left;
            let risen = if ui.settings.reduced_motion { 0.3 } else { 0.8 * age };
            let at = camera.to_points(ui, middle(floating.pos) - Vec2::new(0.0, 0.55 + risen));
            let opacity = (floating.seconds_left / FLOATING_TEXT_SECONDS * 3.0).min(1.0);
            let style = theme::KEY.sized(15.0).coloured(floating.colour.faded(opacity));
            ui.outlined_text(at - Vec2::new(0.0, 13.0 * lines_below as f32), &floating.text, style);
        }
    }
}
