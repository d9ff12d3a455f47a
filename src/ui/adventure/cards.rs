//! The cards that explain an item, a spell or a creature. Every figure comes from the rules.

use super::talent_cards;
use crate::adventure::{Allies, Attack, Bond, Creature, Hero, Item, Mood, Names, Sheet, View, WarView};
use crate::data::words::{capitalised, counted, listed, plural, with_article, word};
use crate::data::{Ability, Category, Element, Habit, Perk, Species, Spell, Sprite, Temper, Trigger};
use crate::ui::scene::doll;
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Change, FACT, FLAVOUR, Line, gap};

fn sentence(text: &str) -> String {
    capitalised(text) + "."
}

pub fn hero_sprite(view: View) -> Sprite {
    doll::sprite(view.data, view.hero)
}

pub fn creature_sprite(view: View, creature: Creature) -> Sprite {
    view.data.sprites[&creature.species.sprite].member(creature.id.number().into())
}

/// The share of the hero's health that a fight hand to hand would cost, with the walk up to it.
pub fn threat(view: View, creature: Creature) -> f32 {
    let outlook = view.outlook(creature);
    (outlook.cost + outlook.approach_cost) / view.health.max(1) as f32
}

/// The [`threat`], as a word and a colour.
pub fn odds(view: View, creature: Creature) -> (&'static str, Colour) {
    match threat(view, creature) {
        ..0.35 => ("easy", theme::GREEN),
        ..0.8 => ("hard", theme::GOLD),
        _ => ("deadly", theme::RED),
    }
}

pub fn item_colour(item: &Item) -> Colour {
    match (&item.artifact, &item.ego) {
        (Some(_), _) => theme::ORANGE,
        (_, Some(_)) => theme::PURPLE,
        _ => theme::PARCHMENT,
    }
}

pub fn item_icon(view: View, item: &Item) -> Sprite {
    view.data.sprites[view.names().sprite(item)].first()
}

/// Whether it is a spellbook that the hero cannot cast from.
pub fn is_of_another_school(view: View, item: &Item) -> bool {
    let data = view.data;
    let school = data.classes[&view.hero.class].magic.as_ref().map(|magic| magic.school);
    data.items[&item.kind].spells.first().is_some_and(|spell| Some(data.spells[spell].school) != school)
}

pub fn item(view: View, names: Names, item: &Item) -> Card {
    let data = view.data;
    let kind = &data.items[&item.kind];
    let figures = [
        kind.damage.map(|dice| dice.to_string()),
        (kind.armour > 0).then(|| format!("armour {}", kind.armour)),
        kind.two_handed.then(|| "two hands".into()),
        (kind.weight > 0.0).then(|| format!("{} lb", kind.weight)),
        item.worn.then(|| "worn".into()),
    ];
    let card = Card {
        icon: Some(data.sprites[names.sprite(item)].first()),
        title: capitalised(&names.counted(item)),
        title_colour: Some(item_colour(item)),
        subtitle: figures.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ..Card::default()
    };
    if !names.is_known(item) {
        return Card {
            lines: vec![("You will know what it is once you have used, bought or sold one.".into(), FLAVOUR)],
            ..card
        };
    }
    let description =
        item.artifact.as_ref().map_or(&kind.description, |artifact| &data.artifacts[artifact].description);
    let mut lines = vec![(description.clone(), FLAVOUR), gap()];
    for (is_drawback, colour) in [(false, theme::GREEN), (true, theme::RED)] {
        let perks = item.perks(data).filter(|perk| perk.is_drawback() == is_drawback);
        let perks = Perk::all_words(data, perks);
        if !perks.is_empty() {
            lines.push((sentence(&perks), FACT.coloured(colour)));
        }
    }
    for perk in item.perks(data) {
        if let Perk::Talent(name) = perk
            && let Some(id) = data.talents.named(name)
        {
            lines.push((talent_cards::summary(view, &data.talents[id]), FACT));
        }
    }
    if let Some((power, cooldown)) = item.power(data) {
        lines.push((sentence(&power.words(data, 100)), FACT));
        if cooldown > 0 {
            lines.push((format!("It can be used every {}.", counted(cooldown, "turn")), FLAVOUR));
        }
    }
    if let Some(splash) = kind.splash_power() {
        lines.push((format!("Thrown, it is {}.", splash.words(data, 100)), FACT));
    }
    if kind.category == Category::Launcher
        && let Some(shot) = kind.shot
    {
        lines.push((format!("For {}.", plural(&word(shot))), FACT));
    }
    let mut spells: Vec<&Spell> = kind.spells.iter().map(|spell| &data.spells[spell]).collect();
    spells.sort_by_key(|spell| spell.level);
    lines.extend(spells.iter().map(|spell| (format!("{}, at level {}", spell.name, spell.level), FACT)));
    if !spells.is_empty() {
        let (text, colour) = if is_of_another_school(view, item) {
            ("It is not your kind of magic.", theme::RED)
        } else {
            ("You can cast from it.", theme::GREEN)
        };
        lines.push((text.into(), FACT.coloured(colour)));
    }
    if kind.category == Category::Chest {
        lines.push(("Stand on it and pick up, to open it.".into(), FACT));
    }
    Card { lines, changes: changes(view, item), ..card }
}

/// The attack of the launcher in hand with the best ammunition carried.
pub fn best_shot(view: View, hero: &Hero, sheet: &Sheet) -> Option<Attack> {
    let (launcher, ammunition) = hero.pack.loaded(view.data)?;
    Some(sheet.shot(view.data, hero, ammunition.map(|slot| &hero.pack[slot]).into_iter().chain([launcher])))
}

/// How the hero's figures would change if the item were put on.
fn changes(view: View, item: &Item) -> Vec<Change> {
    if item.worn || !item.category(view.data).is_worn() {
        return Vec::new();
    }
    let dressed = Hero::wearing(view.hero, view.data, item);
    let typical_armour =
        crate::base::along_curve(&view.data.rules.life.armour, f32::from(view.sheet.level) * 1.5) as i32;
    let [now, then] = [view.hero, &dressed].map(|hero| {
        let sheet = Sheet::of(view.data, hero, view.statuses);
        [
            ("Damage a turn", sheet.melee.mean_damage(), 1, ""),
            ("Chance to hit", view.data.rules.odds(sheet.melee.skill, typical_armour), 0, "%"),
            ("Damage a shot", best_shot(view, hero, &sheet).map_or(0.0, |shot| shot.mean_damage()), 1, ""),
            ("Armour", sheet.armour as f32, 0, ""),
            ("Health", sheet.max_health as f32, 0, ""),
            ("Mana", sheet.max_mana as f32, 0, ""),
            ("Speed", sheet.speed as f32, 0, "%"),
            ("Stealth", sheet.traits.stealth as f32, 0, ""),
            ("Light", sheet.light as f32, 0, ""),
        ]
    });
    let changed = now.into_iter().zip(then).filter_map(|((name, now, places, unit), (_, then, ..))| {
        let [from, to] = [now, then].map(|figure| format!("{figure:.places$}{unit}"));
        (from != to).then(|| Change {
            name,
            text: format!("{from} → {to}"),
            colour: if then > now { theme::GREEN } else { theme::RED },
        })
    });
    changed.collect()
}

pub fn spell(view: View, spell: &Spell) -> Card {
    let does = sentence(&spell.power.words(view.data, view.sheet.strength_of(spell)));
    Card {
        icon: Some(view.data.sprites[&spell.sprite].first()),
        title: spell.name.clone(),
        subtitle: format!("{} mana, level {}", view.sheet.cost_of(spell), spell.level),
        lines: vec![(spell.description.clone(), FLAVOUR), gap(), (does, FACT)],
        ..Card::default()
    }
}

/// What a creature is doing, or its first status, in a few words and a colour.
pub fn attitude(view: View, creature: Creature) -> (String, Colour) {
    let (mood, colour) = match (creature.species.temper, creature.mood) {
        (_, Mood::Fleeing(_)) => ("fleeing", theme::GREEN),
        _ if creature.ally().is_some() => ("charmed", theme::GREEN),
        _ if creature.is_following() => ("following you", theme::GREEN),
        (_, Mood::Idle) if creature.is_friend() => match WarView::of(view).party_at(creature.pos) {
            Some((_, true)) => ("following you", theme::GREEN),
            Some((crate::data::Role::Guards, _)) => ("holding the gate", theme::GREEN),
            _ => ("on the road", theme::QUIET),
        },
        (_, Mood::Hunting(_)) if creature.is_friend() => ("fighting", theme::GREEN),
        (_, Mood::Idle) if WarView::of(view).is_storming(creature.pos) => ("storming the gate", theme::RED),
        (_, Mood::Idle) if creature.is_neutral() => ("keeps to itself", theme::QUIET),
        (Temper::Peaceful, _) => ("peaceful", theme::QUIET),
        (Temper::Shy, _) => ("shy", theme::QUIET),
        (_, Mood::Asleep) => ("asleep", theme::TEAL),
        (_, Mood::Idle | Mood::Lurking) => ("has not noticed you", theme::GOLD),
        (_, Mood::Hunting(_)) if !creature.is_hunting_hero() => ("fighting another", theme::GOLD),
        (_, Mood::Hunting(_)) if creature.species.has(Habit::Rooted) => ("has noticed you", theme::RED),
        (_, Mood::Hunting(_)) => ("hunting you", theme::RED),
    };
    // A slow creature often misses one turn, which is not worth showing.
    if let turns @ 2.. = creature.turns_out(view) {
        return (format!("cannot act for {turns}"), theme::GREEN);
    }
    match creature.statuses.iter().map(|(status, _)| view.data.status(status)).next() {
        Some(status) => (status.word.clone(), status.colour.into()),
        None => (mood.into(), colour),
    }
}

pub fn species(view: View, species: &Species) -> Card {
    scaled_species(view, species, &species.abilities, view.data.rules.strength_of(species))
}

/// The card for a species with these abilities, whose dice do this percentage.
pub fn scaled_species(view: View, species: &Species, abilities: &[Ability], strength: i32) -> Card {
    let data = view.data;
    let kills = view.kills_of(species).unwrap_or(0);
    let mut lines = vec![(species.description.clone(), FLAVOUR), gap()];
    for blow in &species.blows {
        let element =
            if blow.element == Element::Force { String::new() } else { format!(" {}", word(blow.element)) };
        let damage = blow.damage.map(|dice| {
            format!("{} for about {}{element}", blow.verb, (dice.mean() * strength as f32 / 100.0).round())
        });
        let effects = blow.effects.iter().map(|effect| effect.words(data, strength));
        lines.push((sentence(&damage.into_iter().chain(effects).collect::<Vec<_>>().join("; ")), FACT));
    }
    for ability in abilities {
        let warns = if ability.warning.is_some() { ", after marking the ground" } else { "" };
        lines.push((
            format!(
                "{}{warns}. {}",
                capitalised(&ability.text),
                sentence(&ability.power.words(data, strength))
            ),
            FACT.coloured(theme::ORANGE),
        ));
    }
    for reaction in Trigger::all_words(&species.triggers, data, "it is", strength) {
        lines.push((sentence(&reaction), FACT.coloured(theme::ORANGE)));
    }
    let elements = |verb, elements: &[Element]| {
        (!elements.is_empty()).then(|| format!("{verb} {}", listed(elements.iter().map(word))))
    };
    let pace = match species.speed {
        _ if species.level == 0 => None,
        101.. => Some("is faster than you".to_string()),
        ..=99 if !species.has(Habit::Rooted) => Some("is slow".to_string()),
        _ => None,
    };
    let traits: Vec<String> = pace
        .into_iter()
        .chain(species.habits.iter().map(|habit| habit.words(data)))
        .chain(elements("resists", &species.resists))
        .chain(elements("is weak to", &species.weak_to))
        .collect();
    if !traits.is_empty() {
        lines.push((format!("It {}.", listed(traits)), FACT.coloured(theme::TEAL)));
    }
    let killed = if kills > 0 { format!(", {kills} killed") } else { String::new() };
    Card {
        icon: Some(data.sprites[&species.sprite].first()),
        title: capitalised(&species.name),
        title_colour: species.unique.then_some(theme::ORANGE),
        subtitle: format!("{}, level {}{killed}", word(species.kin), species.level),
        lines,
        ..Card::default()
    }
}

/// The card for one creature. A companion's figures are those of the hero's level.
pub fn creature(view: View, creature: Creature) -> Card {
    let kind = creature.species;
    let title = capitalised(&creature.name());
    if let Some((level, strength)) = creature.scaling(view) {
        let subtitle = format!("{}, level {level}", kind.name);
        return Card { title, subtitle, ..scaled_species(view, kind, creature.abilities(), strength) };
    }
    if creature.given_name().is_none() {
        let strength = view.data.rules.strength_of(kind);
        return Card { title, ..scaled_species(view, kind, creature.abilities(), strength) };
    }
    let strength = Allies::of(view).figures_for(kind).strength;
    Card { title, subtitle: kind.name.clone(), ..scaled_species(view, kind, creature.abilities(), strength) }
}

/// An ally's health, and how long it will stay.
fn ally_terms(view: View, ally: Creature, bond: Bond) -> String {
    let turns_to = |turn: u64| counted(turn.saturating_sub(view.clock.turn()), "turn");
    let terms = match bond {
        Bond::Hired { paid_until } => {
            let wage = Allies::of(view).figures_for(ally.species).wage;
            format!("A wage of {wage} gold is due in {}.", turns_to(paid_until))
        }
        Bond::Freed => "Asks no wage.".into(),
        Bond::Summoned { until } => format!("Fades in {}.", turns_to(until)),
        Bond::Charmed { until } => format!("The charm ends in {}.", turns_to(until)),
    };
    format!("Health {} of {}. {terms}", ally.health, ally.max_health)
}

/// The tooltip for a creature in sight, with how a fight would go.
pub fn creature_tooltip(view: View, creature: Creature) -> Vec<Line> {
    target_tooltip(view, creature, None)
}

/// As [`creature_tooltip`]. With a shot, it tells how that would go instead of a fight hand to hand.
pub fn target_tooltip(view: View, creature: Creature, shot: Option<&Attack>) -> Vec<Line> {
    let mut lines = self::creature(view, creature).into_tooltip();
    if let Some(chief) = creature.chief() {
        lines.push((
            format!("{}. {}", capitalised(&creature.species.a()), chief.help),
            FACT.coloured(theme::GOLD),
        ));
    } else if creature.is_leaderless() {
        let share = view.data.winning.leaderless;
        lines.push((format!("Its chief is dead, so it does {share}% of that."), FACT.coloured(theme::GREEN)));
    }
    let can_be_fought = creature.is_hostile() || creature.is_neutral();
    if let Some(ally) = creature.ally() {
        lines.push(gap());
        lines.push((ally_terms(view, creature, ally.bond), FACT.coloured(theme::GREEN)));
    } else if creature.can_talk() {
        lines.push(("Click for a word.".into(), FACT.coloured(theme::GOLD)));
    } else if let Some(shot) = shot.filter(|_| can_be_fought) {
        let damage = shot.mean_damage() * view.power_against(shot, creature) as f32 / 100.0;
        let text = format!(
            "Health {} of {}. Your shot hits it {:.0}% of the time, for about {damage:.0}.",
            creature.health,
            creature.max_health,
            view.odds_against(shot, creature)
        );
        lines.extend([gap(), (text, FACT)]);
    } else if can_be_fought {
        let outlook = view.outlook(creature);
        let (odds, colour) = odds(view, creature);
        let verdict = capitalised(&with_article(odds)) + " fight";
        lines.push(gap());
        lines.push((
            format!(
                "Health {} of {}. You hit it {:.0}% of the time, and it hits you {:.0}%.",
                creature.health, creature.max_health, outlook.hero_odds, outlook.creature_odds
            ),
            FACT,
        ));
        let approach = match outlook.approach_cost {
            ..1.0 => String::new(),
            cost => format!(", and {cost:.0} more under fire to reach it"),
        };
        lines.push((
            format!(
                "{verdict} hand to hand: about {} and {:.0} health{approach}.",
                counted((outlook.turns.round() as u32).max(1), "turn"),
                outlook.cost
            ),
            FACT.coloured(colour),
        ));
    }
    lines
}
