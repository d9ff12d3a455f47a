//! Figures chase their true grids, so that animation never holds up the game.

use crate::adventure::{Actor, Event, View};
use crate::base::{GridPos, Vec2};
use crate::data::Sprite;
use crate::ui::scene::Figure;
use crate::ui::scene::glyphs::{self, Glyph};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::collections::BTreeMap;

/// Grids a second, and more for each grid behind.
const SLIDE: f32 = 7.0;
const CATCH_UP: f32 = 11.0;
/// Further than this many grids, it has not walked.
const LEAP: f32 = 5.5;
/// Seconds.
const BLOW: f32 = 0.2;
const FLOAT: f32 = 0.9;
const FALL: f32 = 0.35;

struct Body {
    sprite: Sprite,
    glyph: Glyph,
    at: Vec2,
    faces_east: bool,
    /// The way that it last struck, and the seconds left of that.
    lunge: (Vec2, f32),
    flash: f32,
}

#[derive(Default)]
pub struct Motion {
    bodies: BTreeMap<Actor, Body>,
    /// The slain, each with the seconds that it has left.
    falling: Vec<(Body, f32)>,
    floating: Vec<(String, Colour, GridPos, f32)>,
}

impl Motion {
    pub fn follow(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        events.iter().for_each(|event| self.react(view, event));
        let (palette, seconds) = (ui.settings.palette, ui.motion());
        let hero = (Actor::Hero, view.hero.pos, &view.data.classes[&view.hero.class].sprite, glyphs::PLAYER);
        let creatures =
            view.creatures().map(|it| (it, &view.data.species[&it.species])).map(|(it, species)| {
                (Actor::Creature(it.id), it.pos, &species.sprite, glyphs::of_species(species, palette))
            });
        let mut before = std::mem::take(&mut self.bodies);
        for (actor, pos, family, glyph) in creatures.chain([hero]) {
            let choice = if let Actor::Creature(id) = actor { id.number().into() } else { 0 };
            let sprite = view.data.sprites[family].member(choice);
            let fresh = Body {
                sprite,
                glyph,
                at: pos.vec(),
                faces_east: false,
                lunge: Default::default(),
                flash: 0.0,
            };
            let mut body = before.remove(&actor).unwrap_or(fresh);
            if (pos.vec() - body.at).length() > LEAP {
                body.at = pos.vec();
            }
            let (gap, distance) = (pos.vec() - body.at, (pos.vec() - body.at).length());
            let stride = (SLIDE + CATCH_UP * distance) * seconds;
            body.at = if stride >= distance { pos.vec() } else { body.at + gap.unit() * stride };
            (body.lunge.1, body.flash) = ((body.lunge.1 - seconds).max(0.0), (body.flash - seconds).max(0.0));
            ui.animating |= distance + body.lunge.1 + body.flash > 0.0;
            self.bodies.insert(actor, body);
        }
        let lasts = |left: &mut f32| {
            *left -= ui.elapsed;
            *left > 0.0
        };
        self.falling.retain_mut(|(_, left)| lasts(left) && !ui.settings.reduced_motion);
        self.floating.retain_mut(|(.., left)| lasts(left));
        ui.animating |= !self.falling.is_empty() || !self.floating.is_empty();
    }

    fn react(&mut self, view: View, event: &Event) {
        match *event {
            Event::Moved { actor, from, to } => self.turn(actor, from, to),
            Event::Swung { by, from, at } => {
                self.turn(by, from, at);
                self.bodies.entry(by).and_modify(|body| body.lunge = ((at.vec() - from.vec()).unit(), BLOW));
            }
            Event::Slain { at, sprite } => {
                let body = Body {
                    sprite: view.data.sprites[sprite].first(),
                    glyph: ('%', theme::BLOOD),
                    at: at.vec(),
                    faces_east: at.x < view.hero.pos.x,
                    lunge: Default::default(),
                    flash: BLOW,
                };
                self.falling.push((body, FALL));
            }
            Event::Healed { at, amount } => {
                self.floating.push((format!("+{amount}"), theme::GREEN, at, FLOAT))
            }
            Event::Levelled(level) => {
                self.floating.push((format!("Level {level}"), theme::GOLD, view.hero.pos, FLOAT))
            }
            Event::Struck { target, at, damage } => {
                self.bodies
                    .entry(target)
                    .and_modify(|body| body.flash = if damage.is_some() { BLOW } else { 0.0 });
                let (text, colour) = match damage {
                    Some(damage) => {
                        (damage.to_string(), if target == Actor::Hero { theme::RED } else { theme::BRIGHT })
                    }
                    None => ("miss".into(), theme::QUIET),
                };
                // Quick blows replace the numbers of those before, rather than piling up.
                self.floating.retain(|&(_, _, pos, left)| pos != at || left == FLOAT);
                self.floating.push((text, colour, at, FLOAT));
            }
            Event::Carried => *self = Motion::default(),
            _ => {}
        }
    }

    fn turn(&mut self, actor: Actor, from: GridPos, toward: GridPos) {
        if toward.x != from.x {
            self.bodies.entry(actor).and_modify(|body| body.faces_east = toward.x > from.x);
        }
    }

    /// The top left of where it is drawn, in grids.
    pub fn shown(&self, actor: Actor) -> Option<Vec2> {
        self.bodies.get(&actor).map(|body| body.at)
    }

    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        let figure = |body: &Body, opacity: f32| {
            let between = (body.at.x - body.at.x.round()).abs().max((body.at.y - body.at.y.round()).abs());
            Figure {
                sprite: body.sprite,
                glyph: body.glyph,
                at: body.at + body.lunge.0 * (0.45 * (body.lunge.1 / BLOW * std::f32::consts::PI).sin()),
                lift: (between * 4.0).round(),
                faces_east: body.faces_east,
                flash: body.flash / BLOW * 0.85 * opacity,
                opacity,
                shows_through: 0.7,
                is_flat: false,
            }
        };
        let standing = self.bodies.values().rev().map(move |body| figure(body, 1.0));
        self.falling.iter().map(move |(body, left)| figure(body, left / FALL)).chain(standing)
    }

    pub fn draw_numbers(&self, ui: &mut Ui, camera: Camera) {
        for (i, (text, colour, pos, left)) in self.floating.iter().enumerate() {
            let later = self.floating[i + 1..].iter().filter(|other| other.2 == *pos).count() as f32;
            let risen = if ui.settings.reduced_motion { 0.3 } else { 0.8 * (FLOAT - left) };
            let at = ui.in_points(camera.to_screen(middle(*pos) - Vec2::new(0.0, 0.55 + risen)));
            let style = theme::KEY.sized(15.0).coloured(colour.faded((left / FLOAT * 3.0).min(1.0)));
            ui.edged(at - Vec2::new(0.0, 13.0 * later), text, style);
        }
    }
}
