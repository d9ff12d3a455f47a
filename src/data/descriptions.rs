//! Describes effects, powers, perks and habits, so that every tooltip says just what the data does.

use super::words::{agreeing, counted, listed, listed_with, plural, with_article, word};
use super::{
    Aim, Effect, Enchantment, GameData, Habit, Hazard, Kin, Name, Perk, Power, Requirement, Trigger, When,
};

impl Kin {
    fn plural(self) -> String {
        match self {
            Kin::Folk | Kin::Vermin | Kin::Fey | Kin::Undead => word(self),
            _ => plural(&word(self)),
        }
    }
}

pub(super) fn hazard_name<'a>(data: &'a GameData, name: &'a Name<Hazard>) -> &'a str {
    data.hazards.named(name).map_or(name.as_str(), |id| &data.hazards[id].name)
}

impl Effect {
    pub fn all_words(effects: &[Effect], data: &GameData, strength: i32) -> String {
        effects.iter().map(|effect| effect.words(data, strength)).collect::<Vec<_>>().join("; ")
    }

    /// `strength` is the percentage of its dice that it does.
    pub fn words(&self, data: &GameData, strength: i32) -> String {
        let about = |dice: &crate::base::Dice| (dice.mean() * strength as f32 / 100.0).round();
        match self {
            Effect::Damage(element, dice) => format!("about {} {} damage", about(dice), word(element)),
            Effect::Leech(dice) => format!("steals about {} health from the living", about(dice)),
            Effect::Heal(dice) => format!("heals about {}", about(dice)),
            Effect::Mend(percent) => format!("heals {percent}% of full health"),
            Effect::Inflict(status, turns) => {
                format!("{} for about {}", data.status(*status).word, counted(turns.mean().round(), "turn"))
            }
            Effect::Cure(statuses) => {
                let words = statuses.iter().map(|&it| data.status(it).word.clone());
                format!("no longer {}", listed_with("or", words))
            }
            Effect::Teleport(reach) => format!("teleports up to {}", counted(*reach, "grid")),
            Effect::Push(grids) => format!("pushes back {grids}"),
            Effect::Pull => "drags near".into(),
            Effect::Summon(kin, _) => format!("summons hostile {}", kin.plural()),
            Effect::CallAlly(species, turns) => {
                let ally = data
                    .species
                    .named(species)
                    .map_or("nobody".into(), |id| with_article(&data.species[id].name));
                format!("summons {ally} for {}", counted(*turns, "turn"))
            }
            Effect::Charm(turns) => format!("charms for {}", counted(*turns, "turn")),
            Effect::Alarm(reach) => format!("rouses everything within {}", counted(*reach, "grid")),
            Effect::Strike(percent) => format!("a blow for {percent}% damage that never misses"),
            Effect::Shoot(percent) => format!("a shot for {percent}% damage that never misses"),
            Effect::Execute(percent) => {
                format!("kills it below {percent}% health, or a unique below {}%", percent / 2)
            }
            Effect::Rush => "a rush up to the target".into(),
            Effect::Vault => "a jump to the target's far side".into(),
            Effect::Swap => "a swap of places".into(),
            Effect::Recoil(grids) => format!("a spring back of {grids}"),
            Effect::If(requires, effects) => {
                let clauses = Requirement::clauses(requires, data, "you are");
                let effects = listed(effects.iter().map(|effect| effect.words(data, strength)));
                format!("{}, {effects}", clauses.trim_start_matches([' ', ',']))
            }
            Effect::OnUser(effects) => listed(effects.iter().map(|effect| match effect {
                Effect::Mend(percent) => format!("heals its user by {percent}% of full health"),
                Effect::Ready(_) | Effect::Refresh(_) => effect.words(data, strength),
                _ => format!("for its user, {}", effect.words(data, strength)),
            })),
            Effect::Spend(percent) => format!("costs {percent}% of full health"),
            Effect::Stagger(turns) => format!("it loses {} and any readied attack", counted(*turns, "turn")),
            Effect::Distract => "it is unwary for a turn".into(),
            Effect::Refresh(turns) => format!("other talents are ready {} sooner", counted(*turns, "turn")),
            Effect::Ready(talent) => match data.talents.named(talent) {
                Some(id) => format!("{} is ready again", data.talents[id].name),
                None => "nothing".into(),
            },
            Effect::Sleep => "puts to sleep".into(),
            Effect::Flee(turns) => format!("puts to flight for {}", counted(*turns, "turn")),
            Effect::Split => "splits in two".into(),
            Effect::Retaliate(percent) => format!("returns {percent}% of the damage"),
            Effect::RegainMana(percent) => format!("restores {percent}% of mana"),
            Effect::Lay(name) => format!("leaves {}", hazard_name(data, name)),
            Effect::Clear(name) => format!("clears {}", hazard_name(data, name)),
            Effect::Dig => "digs through dungeon wall".into(),
            Effect::DrainExperience(_) => "drains experience".into(),
            Effect::DrainStat(stat) => format!("drains {}", word(stat)),
            Effect::DrainMana(_) => "drains mana".into(),
            Effect::StealGold => "steals gold".into(),
            Effect::StealItem => "steals from the pack".into(),
            Effect::Mutate => "mutates".into(),
            Effect::Nourish(turns) => format!("food for {}", counted(*turns, "turn")),
            Effect::Refuel(turns) => format!("light for {}", counted(*turns, "turn")),
            Effect::RestoreMana(dice) => format!("restores about {} mana", about(dice)),
            Effect::RestoreStats => "restores drained stats".into(),
            Effect::RestoreLife => "restores drained experience".into(),
            Effect::GainStat(stat) => format!("raises {} for good", word(stat)),
            Effect::GainExperience(percent) => format!("grants {percent}% of a level"),
            Effect::NewLife => "removes every mutation".into(),
            Effect::Recall => {
                "after a delay, carries you out of a dungeon, or back to your deepest floor of one".into()
            }
            Effect::Map(reach) => format!("maps the ground within {}", counted(*reach, "grid")),
            Effect::Illuminate(reach) => format!("lights a dungeon within {}", counted(*reach, "grid")),
            Effect::Identify => "names every potion and scroll carried".into(),
            Effect::Enchant(Enchantment::Armour) => "adds 1 to a piece of armour".into(),
            Effect::Enchant(what) => format!("adds 1 to a weapon's {}", word(what)),
            Effect::Recharge => "recharges a wand or staff, at some risk".into(),
            Effect::Acquire => "conjures a fine item".into(),
            Effect::Ascend => "takes you up a floor".into(),
            Effect::Descend => "drops you down a floor".into(),
        }
    }
}

impl Power {
    pub fn words(&self, data: &GameData, strength: i32) -> String {
        let whom = match self.aim {
            Aim::Oneself => String::new(),
            Aim::Touch => "by touch: ".into(),
            Aim::Bolt => "a bolt: ".into(),
            Aim::Beam => "a piercing beam: ".into(),
            Aim::Ball(radius) => format!("a ball of radius {radius}: "),
            Aim::Cone(length) => format!("a cone {length} long: "),
            Aim::Burst(radius) => format!("all within {radius}: "),
            Aim::Smite => "one target in sight: ".into(),
            Aim::Sight => "every enemy in sight: ".into(),
            Aim::Allies(radius) if self.effects.iter().all(Effect::is_for_ground) => {
                format!("within {radius}: ")
            }
            Aim::Allies(radius) => format!("its user and allies within {radius}: "),
            Aim::Near(range) => format!("one target within {range}: "),
            Aim::Line(length) => format!("all on a line {length} long: "),
            Aim::Leap(range, 0) => return format!("a leap of up to {}", counted(range, "grid")),
            Aim::Leap(range, radius) => format!("a leap of up to {range}, and to all within {radius}: "),
        };
        whom + &Effect::all_words(&self.effects, data, strength)
    }
}

impl Perk {
    /// Parted by semicolons. Empty if there are none.
    pub fn all_words<'a>(data: &GameData, perks: impl IntoIterator<Item = &'a Perk>) -> String {
        perks.into_iter().map(|perk| perk.words(data)).collect::<Vec<_>>().join("; ")
    }

    pub fn words(&self, data: &GameData) -> String {
        match self {
            Perk::Stat(stat, by) => format!("{by:+} {}", word(stat)),
            Perk::Accuracy(by) => format!("{by:+} accuracy"),
            Perk::Damage(by) => format!("{by:+} damage"),
            Perk::Armour(by) => format!("{by:+} armour"),
            Perk::Stealth(by) => format!("{by:+} stealth"),
            Perk::Light(by) => format!("{by:+} {} of light", agreeing(by.unsigned_abs(), "grid", "grids")),
            Perk::Carrying(by) => format!("{by:+} lb carried"),
            Perk::Speed(by) => format!("{by:+}% speed"),
            Perk::Blows(by) => format!("{by:+}% blows"),
            Perk::Archery(by) => format!("{by:+}% missile damage"),
            Perk::Health(by) => format!("{by:+}% health"),
            Perk::Mana(by) => format!("{by:+}% mana"),
            Perk::SpellPower(by) => format!("{by:+}% spell power"),
            Perk::Saving(by) => format!("{by:+}% saving throw"),
            Perk::Regeneration(by) => format!("{by:+}% recovery"),
            Perk::Appetite(by) => format!("{by:+}% hunger"),
            Perk::Ambush(by) => format!("{by:+}% damage to the unwary"),
            Perk::Vampiric(by) => format!("blows heal you by {by}% of their damage"),
            Perk::Thorns(by) => format!("returns {by}% of melee damage"),
            Perk::SoulFeast(by) => format!("each kill restores {by}% of mana"),
            Perk::Cooldowns(by) => format!("{by:+}% cooldowns"),
            Perk::SpellCost(by) => format!("{by:+}% mana cost"),
            Perk::Leadership(by) => format!("allies deal {by:+}% damage, and take {:+}%", -(by / 2)),
            Perk::Deals(by, requires) => {
                format!("{by:+}% damage dealt{}", Requirement::clauses(requires, data, "you are"))
            }
            Perk::Takes(..=-100, requires) => {
                format!("no damage taken{}", Requirement::clauses(requires, data, "you are"))
            }
            Perk::Takes(by, requires) => {
                format!("{by:+}% damage taken{}", Requirement::clauses(requires, data, "you are"))
            }
            Perk::Talent(talent) => match data.talents.named(talent).map(|id| &data.talents[id]) {
                Some(talent) => format!("grants {}", talent.name),
                None => "grants nothing".into(),
            },
            Perk::Resist(element) => format!("resists {}", word(element)),
            Perk::Weakness(element) => format!("weak to {}", word(element)),
            Perk::Immune(status) => format!("never {}", data.status(*status).word),
            Perk::Brand(element) => format!("+50% damage as {}", word(element)),
            Perk::Slay(kin) => format!("double damage to {}", kin.plural()),
            Perk::Levitation => "floats over water, mire and traps".into(),
            Perk::Unharmed(name) => format!("unharmed by {}", hazard_name(data, name)),
            Perk::HoldLife => "Hold Life halves experience drain".into(),
            Perk::Sustain => "stats cannot be drained".into(),
            Perk::Telepathy => "senses creatures through walls".into(),
            Perk::Surefooted => "never slowed by rough ground".into(),
            Perk::Trapwise => "sees traps, and opens chests safely".into(),
            Perk::Cleave => "strikes a second adjacent enemy".into(),
            Perk::BloodMagic => "casts from health when mana runs out".into(),
            Perk::Trigger(trigger) => trigger.words(data),
            Perk::Fits(_, effect, _) => format!("fits that come now and then ({})", effect.words(data, 100)),
        }
    }
}

impl Habit {
    pub fn words(&self, data: &GameData) -> String {
        match self {
            Habit::Escort(kin, _) => return format!("leads {}", kin.plural()),
            Habit::Explodes(power) => return format!("bursts as it dies ({})", power.words(data, 100)),
            Habit::Unharmed(name) => return format!("unharmed by {}", hazard_name(data, name)),
            Habit::KicksProps => "kicks barrels and braziers at you",
            Habit::Pack(_) => "hunts in packs",
            Habit::KeepsRange => "keeps its distance",
            Habit::Coward => "runs when hurt",
            Habit::Ambusher => "lies in ambush",
            Habit::Regenerates => "heals quickly",
            Habit::Swims => "swims",
            Habit::Flies => "flies",
            Habit::Aquatic => "never leaves the water",
            Habit::Erratic => "moves erratically",
            Habit::Lures => "draws attacks",
            Habit::Rooted => "never moves",
            Habit::Breeds => "breeds",
            Habit::Splits => "splits when struck",
            Habit::HitAndRun => "strikes and steps away",
            Habit::Frenzies => "frenzies when hurt",
            Habit::PassesWalls => "passes through walls",
            Habit::Sleepless => "never sleeps",
            Habit::Nocturnal => "walks by night",
            Habit::Reflects => "reflects bolts",
            Habit::Pilfers => "has light fingers",
        }
        .into()
    }
}

impl Trigger {
    /// As one of the hero's perks.
    pub fn words(&self, data: &GameData) -> String {
        Trigger::all_words(std::slice::from_ref(self), data, "you are", 100).concat()
    }

    fn occasion(&self) -> &'static str {
        match self.when {
            When::Turn => "each turn",
            When::Hits => "on hitting",
            When::Struck => "when struck",
            When::BadlyHurt => "when badly hurt",
            When::Kills => "on a kill",
            When::Dies => "on dying",
            When::Moves => "on coming onto a grid",
            When::Dodges => "when missed",
            When::Slams => "on pushing someone into something",
            When::Steps => "on taking a step",
            When::Waits => "on waiting a turn",
            When::Casts => "on casting a spell",
            When::Harms => "when a spell does damage",
            When::Shoots => "when a missile hits",
            When::Performs => "after a move",
            When::Approached => "when an enemy steps up",
            When::AllyKills => "when an ally kills",
            When::AllyDies => "when an ally dies",
            When::WouldDie => "in place of dying",
        }
    }

    /// A clause for each, or for each run of them that differ only in their occasion. `owner` is "you are" or "it is".
    pub fn all_words(triggers: &[Trigger], data: &GameData, owner: &str, strength: i32) -> Vec<String> {
        let words = |run: &[Trigger]| {
            let Trigger { requires, then, .. } = &run[0];
            let occasions: Vec<_> = run.iter().map(Trigger::occasion).collect();
            let occasion = occasions.join(" or ") + &Requirement::clauses(requires, data, owner);
            let effects = Effect::all_words(&then.effects, data, strength);
            match then.aim {
                _ if then.effects.is_empty() => occasion,
                Aim::Oneself => format!("{occasion}: {effects}"),
                Aim::Smite => format!("{occasion}, to that enemy: {effects}"),
                _ => format!("{occasion}, {}", then.words(data, strength)),
            }
        };
        triggers.chunk_by(|a, b| a.then == b.then && a.requires == b.requires).map(words).collect()
    }
}
