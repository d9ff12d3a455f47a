//! Talents: what a hero picks on gaining levels.

use super::checks::checker_for;
use super::table::{Fault, Name, Ref, Table, entry};
use super::words::{capitalised, counted};
use super::{Aim, Class, Effect, GameData, Perk, Power, SpriteSet, Trigger, When};
use serde::Deserialize;

/// One with a `power` is a *move*, which the player chooses to make. Dice are written as for a hero of level 1.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talent {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    /// With none, it is only ever granted by a perk.
    pub class: Option<Name<Class>>,
    /// The level of the first pick that can offer it. At level 1, a hero has it without a pick.
    #[serde(default)]
    pub level: u8,
    /// A hero has only one path, and paths are offered apart from other talents.
    #[serde(default)]
    pub is_path: bool,
    /// It is offered only to a hero who has this one, which is usually a path.
    pub needs: Option<Name<Talent>>,

    #[serde(default)]
    pub perks: Vec<Perk>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    pub power: Option<Power>,
    /// What then happens to the hero, after a move.
    #[serde(default)]
    pub after: Vec<Effect>,
    /// Begins with the move; or, if it is not one, whenever one of its triggers goes off.
    pub buff: Option<Buff>,
    /// The turns before the move can be made again; or, if it is not one, before its triggers can go off again.
    #[serde(default)]
    pub cooldown: u16,
    /// The move takes no time.
    #[serde(default)]
    pub is_swift: bool,
}
entry!(Talent, "talent");

/// Perks and triggers that a talent gives for a while.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buff {
    /// Counting the one in which it begins.
    pub turns: u16,
    #[serde(default)]
    pub perks: Vec<Perk>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// It ends early after the first such occasion.
    pub until: Option<When>,
}

impl Talent {
    pub fn is_move(&self) -> bool {
        self.power.is_some()
    }

    pub(super) fn link(&mut self, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
        sprites.link([&mut self.sprite])?;
        let check = checker_for(&self.id);
        let cheats_death = self.triggers.iter().any(|trigger| trigger.when == When::WouldDie);
        check(self.class.is_none() || self.level > 0, "a class's talent needs a level")?;
        check(!self.is_move() || self.cooldown > 0, "a move needs a cooldown")?;
        check(
            !cheats_death || (self.cooldown > 0 && !self.is_move()),
            "WouldDie needs a cooldown, and no power",
        )?;
        check(
            self.is_move() || (self.after.is_empty() && !self.is_swift),
            "only a move has `after` or is swift",
        )
    }

    /// A sentence for each thing that it does. `strength` is the percentage of its dice that it does.
    pub fn sentences(&self, data: &GameData, strength: i32) -> Vec<String> {
        let mut rules = Vec::new();
        if let Some(power) = self.power.as_ref().filter(|it| it.aim != Aim::Oneself || !it.effects.is_empty())
        {
            rules.push(power.words(data, strength));
        }
        if !self.after.is_empty() {
            rules.push(format!("then, for you: {}", Effect::all_words(&self.after, data, strength)));
        }
        let triggers = Trigger::all_words(&self.triggers, data, "you are", strength);
        let buff = self.buff.iter().map(|buff| buff.words(data, strength));
        if self.is_move() {
            rules.extend(buff.chain(triggers));
        } else if self.buff.is_some() {
            rules.push(format!("{}, {}", triggers.join(", or "), buff.collect::<String>()));
        } else {
            rules.extend(triggers);
        }
        rules.extend(self.perks.iter().map(|perk| perk.words(data)));
        rules.iter().map(|rule| capitalised(rule) + ".").collect()
    }
}

impl Buff {
    pub fn words(&self, data: &GameData, strength: i32) -> String {
        let perks = self.perks.iter().map(|perk| perk.words(data));
        let triggers = Trigger::all_words(&self.triggers, data, "you are", strength);
        let until = match self.until {
            None => "",
            Some(When::Hits) => ", or until you hit",
            Some(When::Shoots) => ", or until a missile hits",
            Some(When::Casts) => ", or until you have cast",
            Some(When::Steps) => ", or until you step",
            Some(When::Struck) => ", or until you are struck",
            Some(_) => " at most",
        };
        format!(
            "for {}{until}: {}",
            counted(self.turns, "turn"),
            perks.chain(triggers).collect::<Vec<_>>().join("; ")
        )
    }
}
