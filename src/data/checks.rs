//! Links the adventure's content to what it names, and checks that it can be played.

use super::table::{Fault, Table};
use super::*;

/// Makes checks whose faults name an entry.
pub(super) fn checker_for(id: &str) -> impl Fn(bool, &str) -> Result<(), Fault> {
    move |holds, cause| Fault::ensure(holds, &format!("\"{id}\""), format!("{id}: {cause}"))
}

pub fn item(item: &mut ItemKind, sprites: &Table<SpriteSet>, spells: &Table<Spell>) -> Result<(), Fault> {
    sprites.link(&mut item.sprite)?;
    spells.link(&mut item.spells)?;
    let check = checker_for(&item.id);
    let category = item.category;
    let flavoured = matches!(category, Category::Potion | Category::Scroll);
    let shoots = matches!(category, Category::Launcher | Category::Ammunition);
    check(item.sprite.is_some() != flavoured, "every item but a potion or a scroll has a sprite")?;
    check(item.damage.is_some() || !(shoots || category == Category::Weapon), "it needs damage")?;
    check(item.shot.is_some() == shoots, "launchers and ammunition, and nothing else, name their shot")?;
    check(
        item.charges.is_some() == category.is_charged(),
        "wands and staffs, and nothing else, have charges",
    )?;
    check(
        item.power.is_some() || !(flavoured || category.is_charged() || category == Category::Food),
        "it needs a power",
    )?;
    check(item.spells.is_empty() != (category == Category::Book), "books, and nothing else, hold spells")?;
    check(
        (0.0..=1000.0).contains(&item.weight) && item.price <= 1_000_000,
        "it weighs up to 1000 and costs up to a million",
    )?;
    check(item.pile.is_none_or(|pile| pile.min > 0), "a pile holds at least one")
}

pub fn items(items: &Table<ItemKind>) -> Result<(), Fault> {
    for category in [Category::Gold, Category::Chest] {
        let found = items.iter().any(|(_, item)| item.category == category);
        Fault::ensure(found, "[", format!("there is no item of the category {category:?}"))?;
    }
    Ok(())
}

pub fn link_flavours(flavours: &mut Flavours, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
    sprites.link(flavours.potions.iter_mut().chain(&mut flavours.scrolls).map(|(_, sprite)| sprite))
}

/// Every kind of potion and scroll can have a look of its own.
pub fn enough_flavours(flavours: &Flavours, items: &Table<ItemKind>) -> Result<(), Fault> {
    for (list, category, field) in
        [(&flavours.potions, Category::Potion, "potions"), (&flavours.scrolls, Category::Scroll, "scrolls")]
    {
        let kinds = items.iter().filter(|(_, item)| item.category == category).count();
        Fault::ensure(
            list.len() >= kinds,
            field,
            format!("there are {kinds} {field}, and only {} looks for them", list.len()),
        )?;
    }
    Ok(())
}

pub fn class(class: &mut Class, sprites: &Table<SpriteSet>, items: &Table<ItemKind>) -> Result<(), Fault> {
    sprites.link([&mut class.sprite])?;
    items.link(class.kit.iter_mut().map(|(item, _)| item))?;
    let check = checker_for(&class.id);
    check(
        class.health.at_first >= 1.0 && !class.growth.is_empty(),
        "a class needs health, and a stat that grows",
    )?;
    check(class.kit.iter().all(|(_, count)| (1..=99).contains(count)), "a kit holds 1 to 99 of each thing")
}

pub fn species(
    species: &mut Species,
    sprites: &Table<SpriteSet>,
    dungeons: &Table<Dungeon>,
) -> Result<(), Fault> {
    sprites.link([&mut species.sprite])?;
    dungeons.link(species.dungeons.iter_mut().chain(&mut species.keeps))?;
    let check = checker_for(&species.id);
    check(
        species.health > 0 && (10..=400).contains(&species.speed),
        "a creature needs health, and a speed of 10 to 400",
    )?;
    check(species.keeps.is_none() || species.unique, "a keeper is unique")?;
    check(
        species.keeps.is_some()
            || species.faction == Some(Faction::Hero)
            || !species.habitat.is_empty()
            || !species.dungeons.is_empty(),
        "it lives nowhere",
    )?;
    check(species.abilities.iter().all(|ability| ability.one_in > 0), "one_in is at least 1")
}

/// Every level and every floor has creatures, every dungeon a keeper, and every summons an answer.
pub fn bestiary(all: &Table<Species>, dungeons: &Table<Dungeon>) -> Result<(), Fault> {
    let common = || all.iter().map(|(_, it)| it).filter(|it| it.can_be_summoned() && it.commonness > 0);
    for level in 1..=dungeons.iter().map(|(_, dungeon)| dungeon.depths.max).max().unwrap_or(1) {
        Fault::ensure(
            common().any(|it| it.level == level),
            "[",
            format!("danger level {level} has no creatures"),
        )?;
    }
    for (id, dungeon) in dungeons.iter() {
        let keepers =
            all.iter().filter(|(_, it)| it.keeps.as_ref().is_some_and(|kept| kept.id() == id)).count();
        let lived_in = common()
            .any(|it| it.level <= dungeon.depths.min && it.dungeons.iter().any(|home| home.id() == id));
        checker_for(&dungeon.id)(
            keepers == 1 && lived_in,
            "a dungeon needs one keeper, and creatures for its first floor",
        )?;
    }
    for (_, species) in all.iter() {
        let summoned = species.abilities.iter().flat_map(|ability| &ability.power.effects);
        let summoned =
            summoned.filter_map(|effect| if let Effect::Summon(kin, _) = effect { Some(*kin) } else { None });
        let led = species
            .habits
            .iter()
            .filter_map(|habit| if let Habit::Escort(kin, _) = habit { Some(*kin) } else { None });
        for kin in summoned.chain(led) {
            let answers = common().any(|it| it.kin == kin && it.level <= species.level);
            checker_for(&species.id)(
                answers,
                &format!("there is no {kin:?} of its level or below to come to it"),
            )?;
        }
    }
    Ok(())
}

pub fn interior(
    interior: &mut Interior,
    grounds: &Table<Ground>,
    features: &Table<Feature>,
) -> Result<(), Fault> {
    grounds.link([
        &mut interior.paving,
        &mut interior.earth,
        &mut interior.pools.edge,
        &mut interior.pools.middle,
    ])?;
    features.link([&mut interior.wall, &mut interior.rock, &mut interior.pillar, &mut interior.lamp])?;
    land::link_scatter(&mut interior.furniture, features, &interior.id)?;
    land::link_scatter(&mut interior.litter, features, &interior.id)?;
    let check = checker_for(&interior.id);
    let underfoot = [&interior.paving, &interior.earth, &interior.pools.edge]
        .into_iter()
        .all(|ground| grounds[ground].kind.is_firm());
    check(!interior.floor_types.is_empty(), "it needs a plan")?;
    check(
        underfoot && interior.litter.iter().all(|(it, _)| features[it].kind.is_none_or(TileKind::is_firm)),
        "its floors and litter must be walkable",
    )?;
    let walls = [&interior.wall, &interior.rock].map(|wall| features[wall].kind);
    check(
        walls.iter().all(|kind| matches!(kind, Some(TileKind::Wall | TileKind::Rock))),
        "its wall and rock must be solid",
    )
}

pub fn vault(vault: &mut Vault) -> Result<(), Fault> {
    let check = checker_for(&vault.id);
    let rows = &vault.rows;
    let width = rows.first().map_or(0, String::len);
    check(
        rows.iter().all(|row| row.len() == width && row.chars().all(|it| "#.+O~^$CM".contains(it))),
        "rows are of one length, in #.+O~^$CM",
    )?;
    check((3..=17).contains(&width) && (3..=13).contains(&rows.len()), "a vault is 3×3 to 17×13")?;
    let sides = rows[1..rows.len() - 1].iter().flat_map(|row| [&row[..1], &row[width - 1..]]);
    let border: String =
        [&rows[0][1..width - 1], &rows[rows.len() - 1][1..width - 1]].into_iter().chain(sides).collect();
    check(
        border.contains('+') && border.chars().all(|it| "#+".contains(it)),
        "its border is wall, with a door",
    )
}

pub fn statuses(statuses: &mut [StatusRules], listed: &RangeInclusive<Status>) -> Result<(), Fault> {
    statuses.sort_by_key(|rules| rules.status);
    let complete = statuses
        .iter()
        .map(|rules| rules.status as usize)
        .eq(*listed.start() as usize..=*listed.end() as usize);
    Fault::ensure(complete, "[", "every status is listed once")
}

pub fn rules(rules: &mut Rules) -> Result<(), Fault> {
    Fault::ensure(
        rules.day_sight.max(rules.dungeon_sight) <= 48,
        "day_sight",
        "sight reaches at most 48 grids",
    )?;
    Fault::ensure(rules.slow_step >= 100, "slow_step", "a slow step is at least 100")?;
    Fault::ensure(rules.life.unique_heals_every > 0, "unique_heals_every", "this is at least 1")?;
    Fault::ensure(rules.life.newcomer_every > 0, "newcomer_every", "this is at least 1")?;
    Fault::ensure(rules.hero.top_level > 0, "top_level", "this is at least 1")?;
    Fault::ensure(rules.trade.pays < 100, "pays", "a shop pays less than it asks")
}
