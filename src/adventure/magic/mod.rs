//! Powers: whoever or whatever uses one, it is aimed and takes effect by the same rules.

mod aiming;
mod effects;
mod fortunes;
mod spells;

pub use spells::Wanted;

use super::{Event, Flying, Game, Target, Tone};
use crate::base::GridPos;
use crate::data::{Aim, Effect, Element, Habit, Power};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Hero,
    /// By its index, which holds until the command is over.
    Creature(usize),
}

#[derive(Clone)]
pub struct Cause {
    /// A trap has nobody behind it.
    pub by: Option<Who>,
    /// As in "killed by a wolf".
    pub name: String,
    /// On the scale of creatures' levels.
    pub level: u8,
    /// The percentage of its dice that it does.
    pub strength: i32,
    pub from: GridPos,
    pub target: Target,
    /// It catches the user's allies too.
    pub reckless: bool,
}

impl Cause {
    pub fn hero(game: &Game, name: &str, strength: i32) -> Cause {
        let from = game.state.hero.pos;
        Cause {
            by: Some(Who::Hero),
            name: name.into(),
            level: game.level_of(Who::Hero),
            strength,
            from,
            target: Target::Nothing,
            reckless: false,
        }
    }

    pub fn creature(game: &Game, index: usize) -> Cause {
        let creature = &game.state.creatures[index];
        let (species, target) = (&game.data.species[&creature.species], Target::Grid(game.state.hero.pos));
        Cause {
            by: Some(Who::Creature(index)),
            name: species.a(),
            level: species.level,
            strength: 100,
            from: creature.pos,
            target,
            reckless: false,
        }
    }
}

impl Game {
    pub(super) fn pos_of(&self, who: Who) -> GridPos {
        match who {
            Who::Hero => self.state.hero.pos,
            Who::Creature(index) => self.state.creatures[index].pos,
        }
    }

    pub(super) fn full_health(&self, who: Who) -> i32 {
        match who {
            Who::Hero => self.sheet.max_health,
            Who::Creature(index) => self.state.creatures[index].max_health,
        }
    }

    pub(super) fn is_standing(&self, who: Who) -> bool {
        match who {
            Who::Hero => self.state.ending.is_none(),
            Who::Creature(index) => self.state.creatures[index].is_alive(),
        }
    }

    /// The hero's forty levels are stretched over the creatures' sixty.
    fn level_of(&self, who: Who) -> u8 {
        match who {
            Who::Hero => self.sheet.level.saturating_add(self.sheet.level / 2),
            Who::Creature(index) => self.data.species[&self.state.creatures[index].species].level,
        }
    }

    pub(super) fn unleash(&mut self, cause: &Cause, power: &Power) {
        let (mut grids, mut centre) = (self.reach(cause, power.0), cause.from);
        if matches!(power.0, Aim::Bolt | Aim::Ball(_)) {
            centre = self.landing(cause);
            self.events.push(Event::Flew {
                what: Flying::Magic(power.element()),
                from: cause.from,
                to: centre,
            });
        }
        if let (Aim::Bolt, Some(Who::Hero), Some(index)) = (power.0, cause.by, self.creature_at(centre))
            && self.data.species[&self.state.creatures[index].species].has(Habit::Reflects)
        {
            self.report(index, Tone::Danger, "turns the bolt back");
            self.events.push(Event::Flew {
                what: Flying::Magic(power.element()),
                from: centre,
                to: cause.from,
            });
            let back = Cause { strength: cause.strength / 3, ..Cause::creature(self, index) };
            return power.1.iter().for_each(|effect| self.affect(&back, Who::Hero, effect));
        }
        let is_shot =
            power.0 == Aim::Bolt && power.element() == Some(Element::Force) && centre == self.state.hero.pos;
        if let Some(Who::Creature(index)) = cause.by.filter(|_| is_shot && !cause.reckless)
            && !self.state.random.percent(
                self.data.rules.odds(self.state.creatures[index].skill(&self.data), self.sheet.armour),
            )
        {
            self.events.push(Event::Struck { target: super::Actor::Hero, at: centre, damage: None });
            return self.say(Tone::Plain, "It misses.");
        }
        if power.1.contains(&Effect::Dig) {
            grids.extend(self.dig(cause, power.0));
        }
        self.strike_grids(cause, power, centre, grids);
    }

    pub(super) fn strike_grids(
        &mut self,
        cause: &Cause,
        power: &Power,
        centre: GridPos,
        mut grids: Vec<GridPos>,
    ) {
        let is_kind = matches!(power.0, Aim::Oneself | Aim::Allies(_));
        let caught = |&pos: &GridPos| {
            let who =
                if pos == self.state.hero.pos { Who::Hero } else { Who::Creature(self.creature_at(pos)?) };
            let is_foe = match who {
                Who::Hero => cause.by != Some(Who::Hero),
                Who::Creature(index) if self.state.creatures[index].makes_way(&self.data) => return None,
                // Only what the hero chooses to do touches the rilmani.
                Who::Creature(index)
                    if cause.by != Some(Who::Hero) && self.state.creatures[index].is_wary(&self.data) =>
                {
                    return None;
                }
                Who::Creature(_) => cause.by == Some(Who::Hero),
            };
            (is_foe != is_kind || (cause.reckless && !is_kind && cause.by != Some(who))).then_some(who)
        };
        let victims: Vec<Who> = if power.0 == Aim::Oneself {
            cause.by.into_iter().collect()
        } else {
            grids.iter().filter_map(caught).collect()
        };
        grids.retain(|&pos| self.stage.sighting(pos).visible);
        if is_kind {
            let seen = victims.iter().map(|&who| self.pos_of(who)).filter(|pos| grids.contains(pos));
            self.events.extend(seen.map(Event::Sparkle).collect::<Vec<_>>());
        } else {
            self.events.push(Event::Blast { element: power.element(), from: centre, grids });
        }
        for who in victims {
            power.1.iter().for_each(|effect| self.affect(cause, who, effect));
        }
    }
}
