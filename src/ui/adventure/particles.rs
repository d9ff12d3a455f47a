//! Missiles, blasts and sparkles. They follow what has happened, and never hold up the game.

use crate::adventure::{Event, Projectile, View};
use crate::base::{GridPos, Vec2};
use crate::data::{Element, Id, SpriteSet};
use crate::ui::scene;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

const SECONDS_PER_GRID: f32 = 0.028;
const BLAST_SECONDS: f32 = 0.34;
const SPARKLE_SECONDS: f32 = 0.45;

/// A sprite that moves in a straight line, going through its family's frames as it does.
struct Particle {
    family: Id<SpriteSet>,
    colour: Colour,
    from: Vec2,
    to: Vec2,
    /// In seconds. It is negative until the particle appears.
    age: f32,
    lifetime: f32,
}

impl Particle {
    fn still(family: Id<SpriteSet>, colour: Colour, pos: GridPos, delay: f32, lifetime: f32) -> Particle {
        Particle { family, colour, from: middle(pos), to: middle(pos), age: -delay, lifetime }
    }
}

/// All the particles that are in the air or about to be.
#[derive(Default)]
pub struct Particles {
    live: Vec<Particle>,
}

fn tint(element: Option<Element>) -> Colour {
    Colour::hex(match element {
        None => 0xc7a3ea,
        Some(Element::Force) => 0xe8ecf2,
        Some(Element::Fire) => 0xff8a30,
        Some(Element::Cold) => 0x9fdcf5,
        Some(Element::Shock) => 0xfff06a,
        Some(Element::Acid) => 0xc8e040,
        Some(Element::Poison) => 0x6fbf4a,
        Some(Element::Light) => 0xfff6cf,
        Some(Element::Nether) => 0x8a62c9,
        Some(Element::Chaos) => 0xf06ac0,
    })
}

impl Particles {
    pub fn update(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        self.spawn(view, events);
        for particle in &mut self.live {
            particle.age += ui.animation_step();
        }
        self.live.retain(|particle| particle.age < particle.lifetime);
        ui.animating |= !self.live.is_empty();
    }

    fn spawn(&mut self, view: View, events: &[Event]) {
        let kit = &view.data.kit;
        // Each event waits for the missiles before it to land.
        let mut delay = 0.0;
        for event in events {
            match event {
                &Event::Flew { what, from, to } => {
                    let (family, colour) = match what {
                        Projectile::Item(family) => (family, Colour::WHITE),
                        Projectile::Magic(element) => (kit.bolt.id(), tint(element)),
                    };
                    let flight = SECONDS_PER_GRID * (from.distance(to) + 1.0);
                    self.live.push(Particle {
                        to: middle(to),
                        ..Particle::still(family, colour, from, delay, flight)
                    });
                    delay += flight;
                }
                Event::Blast { element, from, grids } => {
                    for &pos in grids {
                        let delay = delay + SECONDS_PER_GRID * pos.distance(*from);
                        self.live.push(Particle::still(
                            kit.blast.id(),
                            tint(*element),
                            pos,
                            delay,
                            BLAST_SECONDS,
                        ));
                    }
                }
                &Event::Sparkle(pos) => {
                    self.live.push(Particle::still(
                        kit.sparkle.id(),
                        tint(None),
                        pos,
                        delay,
                        SPARKLE_SECONDS,
                    ));
                }
                Event::Levelled(_) => {
                    for (index, pos) in (0_u8..).zip(view.pos.around(1)) {
                        let delay = 0.05 * f32::from(index);
                        self.live.push(Particle::still(
                            kit.sparkle.id(),
                            theme::GOLD,
                            pos,
                            delay,
                            SPARKLE_SECONDS,
                        ));
                    }
                }
                Event::Carried => self.live.clear(),
                _ => {}
            }
        }
    }

    pub fn draw(&self, ui: &mut Ui, camera: Camera, view: View) {
        for particle in self.live.iter().filter(|particle| particle.age >= 0.0) {
            let frames = &view.data.sprites[particle.family];
            let progress = particle.age / particle.lifetime;
            let sprite = frames.member((progress * frames.len() as f32) as u64);
            scene::stamp(ui, camera, sprite, particle.from.lerp(particle.to, progress), particle.colour);
        }
    }
}
