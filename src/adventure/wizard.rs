//! Commands for testing. They are recorded like any other, and take no time.

use super::{Game, Refusal, Wizard};

impl Game {
    pub(super) fn grant(&mut self, wish: &Wizard) -> Result<(), Refusal> {
        if !self.state.wizard {
            return Err(Refusal::NotWizard);
        }
        match *wish {
            Wizard::Goto(pos) if !self.world.bounds().contains(pos) => return Err(Refusal::OutsideWorld),
            Wizard::Goto(pos) => self.carry_to(pos),
            Wizard::Gold(gold) => self.state.hero.gold = gold,
            Wizard::Hurt(damage) => self.wound_hero(damage.try_into().unwrap_or(i32::MAX), "a wizard's whim"),
            Wizard::Time(minute) => self.state.clock.set_minute(minute),
            Wizard::Peace => {
                self.state.peace = true;
                self.state.creatures.clear();
            }
        }
        Ok(())
    }
}
