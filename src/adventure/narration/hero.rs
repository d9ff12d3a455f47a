//! Sentences for changes to the hero.

use super::{Line, Narrator, keepsakes};
use crate::adventure::event::HeroEvent;
use crate::data::Stat;
use crate::data::words::{Tone, agreeing, with_article, word};

/// "Your might" and a verb that agrees with it, since wits are plural.
fn stat_does(stat: Stat, singular: &str, plural: &str) -> String {
    format!("Your {} {}.", word(stat), agreeing(if stat == Stat::Wits { 2 } else { 1 }, singular, plural))
}

pub fn tell(narrator: Narrator, event: &HeroEvent) -> Line {
    let data = narrator.data;
    match *event {
        HeroEvent::NearDeath => (Tone::Danger, "You are close to death!".into()),
        HeroEvent::Killed(ref death) => (Tone::Danger, format!("You are killed by {}.", death.words(data))),
        HeroEvent::FullHealthFell { lost } => {
            (Tone::Notable, format!("You lose {lost} health, as your full health falls."))
        }
        HeroEvent::LostLevel(level) => (Tone::Danger, format!("You sink to level {level}.")),
        HeroEvent::GainedPerk(ref perk) => {
            (Tone::Good, format!("You have a new knack: {}.", perk.words(data)))
        }
        HeroEvent::CanCast(spell) => (Tone::Good, format!("You can now cast {}.", data.spells[spell].name)),
        HeroEvent::ExperienceDrained { lost, is_halved: true } => {
            (Tone::Notable, format!("You hold on to your life, but {lost} experience slips away."))
        }
        HeroEvent::ExperienceDrained { lost, is_halved: false } => {
            (Tone::Danger, format!("You feel your life draining away, and lose {lost} experience!"))
        }
        HeroEvent::ExperienceRestored => (Tone::Good, "Your life flows back.".into()),
        HeroEvent::ManaDrained(amount) => (Tone::Danger, format!("Your mana drains away, by {amount}.")),
        HeroEvent::StatGained(stat) => (Tone::Good, stat_does(stat, "grows", "grow")),
        HeroEvent::StatDrained(stat) => (Tone::Danger, stat_does(stat, "is drained", "are drained")),
        HeroEvent::StatSustained(stat) => {
            (Tone::Plain, stat_does(stat, "wavers, and holds", "waver, and hold"))
        }
        HeroEvent::StatsRestored => (Tone::Good, "You are yourself again.".into()),
        HeroEvent::Mutated(id) => {
            (Tone::Notable, format!("{} (Mutation: {})", data.mutations[id].text, data.mutations[id].name))
        }
        HeroEvent::MutationsCleared => (Tone::Good, "Your flesh remembers its first shape.".into()),
        HeroEvent::TookKeepsake { taken, displaced } => keepsakes::taken(data, taken, displaced),
        HeroEvent::KeepsakeEnded(id) => keepsakes::ended(data, id),
        HeroEvent::Hungry => {
            (Tone::Notable, "You are hungry, and have no food. A general store sells it.".into())
        }
        HeroEvent::Starving => (Tone::Danger, "You are starving!".into()),
        HeroEvent::LightWentOut => (Tone::Danger, "Your light gutters out, and you have no oil.".into()),
        HeroEvent::Cast(spell) => (Tone::Plain, format!("You cast {}.", data.spells[spell].name)),
        HeroEvent::Fumbled(spell) => {
            (Tone::Danger, format!("Your head rings, and {} comes out wrong.", data.spells[spell].name))
        }
        HeroEvent::EarnedPick => (Tone::Good, "You can pick a talent.".into()),
        HeroEvent::Learned(id) if data.talents[id].is_path => {
            (Tone::Good, format!("You take the path of the {}.", data.talents[id].name))
        }
        HeroEvent::Learned(id) => (Tone::Good, format!("You learn {}.", data.talents[id].name)),
        HeroEvent::Performed(id) => (Tone::Plain, format!("You use {}.", data.talents[id].name)),
        HeroEvent::TalentReady(id) => (Tone::Good, format!("{} is ready again.", data.talents[id].name)),
        HeroEvent::Blundered => (Tone::Plain, "You blunder about.".into()),
        HeroEvent::HeldFast => (Tone::Plain, "You strain, but are held fast.".into()),
        HeroEvent::CalledInVain => (Tone::Plain, "Nothing answers: you have no room for it.".into()),
        HeroEvent::FoiledTheft => (Tone::Plain, "You feel a hand at your belt, and slap it away.".into()),
        HeroEvent::NoticedTrap(trap) => {
            (Tone::Notable, format!("You notice {}.", with_article(&data.traps[trap].name)))
        }
    }
}
