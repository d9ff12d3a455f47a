//! Things that fly, burst and sparkle. They follow what has happened, and never hold up the game.

use crate::adventure::{Event, Flying, View};
use crate::base::{GridPos, Vec2};
use crate::data::{Element, Family, Id};
use crate::ui::scene;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// Seconds.
const A_GRID: f32 = 0.028;
const BURST: f32 = 0.34;
const SPARKLE: f32 = 0.45;

struct Spark {
    family: Id<Family>,
    colour: Colour,
    from: Vec2,
    to: Vec2,
    /// Negative until it starts.
    age: f32,
    life: f32,
}

#[derive(Default)]
pub struct Particles(Vec<Spark>);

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
    pub fn follow(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        let (kit, mut delay) = (&view.data.kit, 0.0);
        for event in events {
            let still = |family: Id<Family>, colour, pos: GridPos, wait: f32, life| Spark {
                family,
                colour,
                from: middle(pos),
                to: middle(pos),
                age: -wait,
                life,
            };
            match event {
                &Event::Flew { what, from, to } => {
                    let (family, colour) = match what {
                        Flying::Thing(family) => (family, Colour::WHITE),
                        Flying::Magic(element) => (kit.bolt.id(), tint(element)),
                    };
                    let life = A_GRID * (from.distance(to) + 1.0);
                    self.0.push(Spark { to: middle(to), ..still(family, colour, from, delay, life) });
                    delay += life;
                }
                Event::Blast { element, from, grids } => {
                    self.0.extend(grids.iter().map(|&pos| {
                        still(
                            kit.blast.id(),
                            tint(*element),
                            pos,
                            delay + A_GRID * pos.distance(*from),
                            BURST,
                        )
                    }));
                }
                &Event::Sparkle(pos) => self.0.push(still(kit.sparkle.id(), tint(None), pos, delay, SPARKLE)),
                Event::Levelled(_) => {
                    let ring = view.hero.pos.around(1).zip(0_u8..);
                    self.0.extend(ring.map(|(pos, i)| {
                        still(kit.sparkle.id(), theme::GOLD, pos, 0.05 * f32::from(i), SPARKLE)
                    }));
                }
                Event::Carried => self.0.clear(),
                _ => {}
            }
        }
        self.0.iter_mut().for_each(|spark| spark.age += ui.motion());
        self.0.retain(|spark| spark.age < spark.life);
        ui.animating |= !self.0.is_empty();
    }

    pub fn draw(&self, ui: &mut Ui, camera: Camera, view: View) {
        for spark in self.0.iter().filter(|spark| spark.age >= 0.0) {
            let (family, share) = (&view.data.sprites[spark.family], spark.age / spark.life);
            let sprite = family.member((share * family.len() as f32) as u64);
            scene::stamp(ui, camera, sprite, spark.from.lerp(spark.to, share), spark.colour);
        }
    }
}
