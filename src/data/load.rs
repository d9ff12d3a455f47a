//! Reads each file after those that it refers to, and links it to them.

use super::mods::Reader;
use super::table::{Fault, Table};
use super::*;
use crate::base::Erased;
use ron::error::Position;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;

/// A mistake in a file that people edit.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct DataError {
    pub file: String,
    pub line: usize,
    pub cause: String,
}

/// Parses RON as people write it, with no need for `Some`.
pub fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, DataError> {
    let parsed = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text);
    parsed.map(|Erased(value)| value).map_err(|error| {
        let Position { line, col } = error.span.end;
        // A web page or a word processor puts these in, and they look like the plain ones.
        let next =
            text.lines().nth(line.saturating_sub(1)).and_then(|it| it.chars().nth(col.saturating_sub(1)));
        let cause = match next {
            Some('\u{a0}') => "this is a no-break space; type a plain one".into(),
            Some('“' | '”') => "this is a curly quote; type a plain \"".into(),
            _ => error.code.to_string(),
        };
        DataError { file: file.into(), line, cause }
    })
}

/// For a file that names nothing in another, and has no checks.
fn unchecked<T: DeserializeOwned>(_: &mut T) -> Result<(), Fault> {
    Ok(())
}

impl GameData {
    pub(super) fn read(files: &mut Reader, atlas: &Arc<Atlas>) -> Result<GameData, DataError> {
        let for_play = files.is_for_play();
        let sprites = atlas.families();
        let kit = files.value("kit.ron", |kit: &mut SpriteKit| kit.link(&sprites))?;
        let grounds = files.table("grounds.ron", |ground: &mut Ground| sprites.link([&mut ground.sprite]))?;
        let features = files.table("features.ron", |feature| link_feature(feature, &sprites))?;
        let styles = files.table("styles.ron", |style| link_style(style, &sprites, &grounds, &features))?;
        let countries = files.whole_table(&["countries.ron"], |countries| {
            countries.prepare(|country| link_country(country, &grounds, &features, &styles))?;
            check_every_terrain_has_a_country(countries)
        })?;
        let premises = files.table("premises.ron", |premises| link_premises(premises, &sprites))?;
        let dungeons = files.whole_table(&["dungeons.ron"], |dungeons: &mut Table<Dungeon>| {
            let too_many = format!("there can be at most {} dungeons", Dungeon::MOST);
            Fault::ensure(dungeons.len() <= Dungeon::MOST.into(), "[", too_many)?;
            dungeons.prepare(|dungeon| {
                countries.link(&mut dungeon.countries)?;
                features.link([&mut dungeon.mouth])
            })
        })?;
        let interiors = files.whole_table(&["interiors.ron"], |interiors| {
            interiors.prepare(|interior| checks::interior(interior, &grounds, &features))?;
            sort_interiors(interiors, &dungeons)
        })?;
        let dungeon_rules = files.table("dungeon_rules.ron", |rule: &mut DungeonRule| {
            rule.link(&dungeons, &grounds, &features, &sprites)
        })?;
        let lairs = files.table("lairs.ron", |lair: &mut Lair| lair.link(&dungeons, &features))?;
        let spells = files.table("spells.ron", |spell: &mut Spell| sprites.link([&mut spell.sprite]))?;
        let talents = files.play_table("talents.ron", |talent: &mut Talent| talent.link(&sprites))?;
        let items = files.whole_table(&["items.ron", "books.ron"], |items| {
            items.prepare(|item| checks::item(item, &sprites, &spells))?;
            if for_play { checks::items(items) } else { Ok(()) }
        })?;
        let artifacts = files.table("artifacts.ron", |artifact: &mut Artifact| {
            sprites.link([&mut artifact.sprite])?;
            items.link([&mut artifact.kind])
        })?;
        let shops = files.table("shops.ron", |shop| link_shop(shop, &premises, &items))?;
        let flavours = files.value("flavours.ron", |flavours| {
            checks::link_flavours(flavours, &sprites)?;
            if for_play { checks::enough_flavours(flavours, &items) } else { Ok(()) }
        })?;
        let classes = files.table("classes.ron", |class| checks::class(class, &sprites, &items))?;
        let creature_files = ["creatures.ron", "creatures_deep.ron", "creatures_outland.ron"];
        let species = files.whole_table(&creature_files, |all| {
            all.prepare(|species| checks::species(species, &sprites, &dungeons))?;
            if for_play { checks::bestiary(all, &dungeons) } else { Ok(()) }
        })?;
        let tale = if for_play { files.value("tale.ron", Tale::check)? } else { Tale::default() };
        let passages =
            files.play_table("passages.ron", |it: &mut Passage| it.link(&tale, &dungeons, &sprites))?;
        let townsfolk = files.play_table("townsfolk.ron", |it: &mut Townsperson| it.link(&species))?;
        let board = files.play_table("board.ron", |it: &mut Notice| it.link(&species))?;
        let parties = files.play_table("parties.ron", |kind: &mut PartyKind| kind.link(&species))?;
        let roles = files
            .value("roles.ron", |roles: &mut Roles| species.link([&mut roles.den, &mut roles.settler]))?;
        let settlements = files.value("settlements.ron", |it: &mut Settlements| {
            it.link(&countries, &grounds, &features, &premises, &species)
        })?;
        let supplies = files.whole_table(&["supplies.ron"], |all| {
            all.prepare(|it: &mut Supply| sprites.link([&mut it.sprite]))?;
            holdout::check_supplies(all)
        })?;
        let constructions = files.whole_table(&["constructions.ron"], |all| {
            holdout::link_constructions(all, &sprites, &supplies)
        })?;
        let holdout = Holdout {
            ruins: files.table("ruins.ron", |it: &mut Ruin| {
                sprites
                    .link([&mut it.sprite])
                    .and_then(|()| supplies.link(it.loot.iter_mut().map(|it| &mut it.supply)))
            })?,
            rules: files.value("holdout.ron", |it: &mut HoldoutRules| {
                countries.link(&mut it.themes)?;
                grounds.link([&mut it.street, &mut it.moat])?;
                features.link(it.walls.iter_mut().flat_map(|wall| wall.pieces()))?;
                features.link(&mut it.clutter)?;
                dungeons.link([&mut it.great_ruin_look])?;
                it.link(&sprites, &supplies, &constructions)
            })?,
            words: files.value("holdout_words.ron", unchecked)?,
            life: files.value("holdout_life.ron", LifeRules::check)?,
            recipes: files
                .play_table("recipes.ron", |it: &mut SupplyRecipe| it.link(&supplies, &constructions))?,
            events: files.play_table("events.ron", |it: &mut TownEvent| it.link(&sprites))?,
            scenes: files.play_table("scenes.ron", |it: &mut Scene| it.link(&sprites))?,
            traits: files.play_table("town_traits.ron", unchecked)?,
            plans: files.play_table("town_plans.ron", |it: &mut TownPlan| it.allot(&constructions))?,
            first_plan: TownPlan::first(&constructions),
            skills: files
                .play_table("hero_skills.ron", |it: &mut HeroSkill| sprites.link([&mut it.sprite]))?,
            distinctions: files.play_table("distinctions.ron", unchecked)?,
            gazette: files.play_table("gazette.ron", Angle::check)?,
            supplies,
            constructions,
        };
        let traps = files.table("traps.ron", |trap: &mut Trap| sprites.link([&mut trap.sprite]))?;
        let hazards = files.table("hazards.ron", |it: &mut Hazard| it.link(&sprites, &grounds, &features))?;
        let props = files.table("props.ron", |prop: &mut Prop| prop.link(&features))?;
        let weather = files.table("weather.ron", |it: &mut Weather| it.link(&hazards))?;
        let terrain_rules = files.table("terrains.ron", |it: &mut TerrainRule| items.link(&mut it.forage))?;
        let chiefs = files.table("chiefs.ron", |it: &mut Chief| it.link(&hazards, &features))?;
        let works = files.table("works.ron", |it: &mut Work| it.link(&features))?;
        let grades = files.table("grades.ron", |it: &mut Grade| items.link(&mut it.wares))?;
        let errands = files.table("errands.ron", |it: &mut RilmaniErrand| it.link(&items))?;
        let floor_hazards = files
            .table("floor_hazards.ron", |it: &mut FloorHazards| it.link(&dungeons, &hazards, &features))?;
        let towns =
            files.value("towns.ron", |towns: &mut Towns| towns.link(&premises, &grounds, &features))?;
        let generator =
            files.value("generator.ron", |it: &mut Generator| it.link(&countries, &grounds, &features))?;
        let most_places = scale_to_width(generator.places.count, *WORLD_WIDTHS.end());
        let names = files.value("names.ron", |names| check_names(names, most_places))?;
        let mut statuses = Vec::new();
        for (file, listed) in [
            ("statuses.ron", Status::Poisoned..=Status::Sensing),
            ("statuses_damage.ron", Status::Exposed..=Status::Weakened),
        ] {
            statuses.extend(files.value(file, |rules: &mut Vec<_>| checks::statuses(rules, &listed))?);
        }
        let egos = files.table("egos.ron", unchecked)?;
        let mutations = files.table("mutations.ron", unchecked)?;
        let keepsakes = files.table("keepsakes.ron", Keepsake::check)?;
        let named = set_pieces::Named {
            grounds: &grounds,
            features: &features,
            items: &items,
            egos: &egos,
            mutations: &mutations,
            keepsakes: &keepsakes,
            hazards: &hazards,
            species: &species,
        };
        let piece_files = ["set_pieces.ron", "points_of_interest.ron"];
        let set_pieces = files.whole_table(&piece_files, |all| set_pieces::link(all, &named))?;
        let troubles = files.table("troubles.ron", |it: &mut Trouble| it.link(&named))?;
        Ok(GameData {
            mods: Vec::new(),
            warnings: Vec::new(),
            generator_1: None,
            atlas: atlas.clone(),
            manual: files.value("manual.ron", unchecked)?,
            doll: files.value("doll.ron", |doll: &mut Doll| doll.link(&sprites))?,
            sprites,
            kit,
            grounds,
            features,
            styles,
            countries,
            premises,
            dungeons,
            classes,
            species,
            towns,
            names,
            generator,
            rules: files.value("rules.ron", checks::rules)?,
            sounds: files.value("sounds.ron", Sounds::check)?,
            peoples: files.table("peoples.ron", unchecked)?,
            egos,
            mutations,
            keepsakes,
            set_pieces,
            troubles,
            vaults: files.table("vaults.ron", checks::vault)?,
            statuses,
            spells,
            talents,
            items,
            artifacts,
            tale,
            passages,
            townsfolk,
            board,
            flavours,
            shops,
            traps,
            hazards,
            props,
            weather,
            terrain_rules,
            winning: files.value("winning.ron", WinningRules::check)?,
            chiefs,
            works,
            rilmani: files.value("rilmani.ron", unchecked)?,
            grades,
            errands,
            outdoors: files.value("outdoors.ron", OutdoorRules::check)?,
            floor_hazards,
            interiors,
            dungeon_rules,
            lairs,
            holdout,
            actors: files.value("actors.ron", unchecked)?,
            allies: files.value("allies.ron", unchecked)?,
            campaign: files.value("campaign.ron", CampaignRules::check)?,
            sharing: files.value("sharing.ron", SharingRules::check)?,
            parties,
            roles,
            settlements,
        })
    }
}

fn link_feature(feature: &mut Feature, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
    let Feature { sprite, open, top, glow, .. } = feature;
    sprites.link([sprite, open, top, glow].into_iter().flatten())
}

fn check_every_terrain_has_a_country(countries: &Table<Country>) -> Result<(), Fault> {
    for terrain in Terrain::ALL {
        let is_covered = countries.iter().any(|(_, it)| it.terrain == terrain && it.when.is_empty());
        let cause = format!("{terrain:?} needs a country with no `when`, for blocks that match no other");
        Fault::ensure(is_covered, &format!("{terrain:?}"), cause)?;
    }
    Ok(())
}

/// Puts them in the order of their dungeons.
fn sort_interiors(interiors: &mut Table<Interior>, dungeons: &Table<Dungeon>) -> Result<(), Fault> {
    interiors.sort_by_key(|interior| dungeons.find(&interior.id).map(Id::index));
    let are_paired = interiors.all().map(|(_, it)| &it.id).eq(dungeons.all().map(|(_, it)| &it.id));
    Fault::ensure(are_paired, "[", "there is one interior for each dungeon, with the same id")
}

fn link_shop(shop: &mut Shop, premises: &Table<Premises>, items: &Table<ItemKind>) -> Result<(), Fault> {
    let near = format!("\"{}\"", shop.id);
    Fault::ensure(premises.find(&shop.id).is_some(), &near, format!("there is no trade called {near}"))?;
    Fault::ensure(shop.markup >= 100, &near, "a markup is at least 100")?;
    items.link(&mut shop.rationed)?;
    items.link(shop.staples.iter_mut().chain(&mut shop.sundries))
}

fn link_style(
    style: &mut Style,
    sprites: &Table<SpriteSet>,
    grounds: &Table<Ground>,
    features: &Table<Feature>,
) -> Result<(), Fault> {
    for look in &mut style.looks {
        let complete = !look.roofs.is_empty() && !look.fronts.is_empty();
        Fault::ensure(complete, &format!("\"{}\"", style.id), "every look needs a roof and a front")?;
        sprites.link(look.roofs.iter_mut().chain(&mut look.fronts))?;
        grounds.link([&mut look.street])?;
        features.link(&mut look.wall)?;
    }
    sprites.link(&mut style.roof_trim)?;
    land::link_scatter(&mut style.greenery, features, &style.id)
}

fn link_country(
    country: &mut Country,
    grounds: &Table<Ground>,
    features: &Table<Feature>,
    styles: &Table<Style>,
) -> Result<(), Fault> {
    grounds.link([&mut country.turf, &mut country.bank])?;
    styles.link([&mut country.style])?;
    for zone in &mut country.zones {
        grounds.link(&mut zone.ground)?;
        land::link_scatter(&mut zone.scatter, features, &country.id)?;
    }
    Ok(())
}

fn link_premises(premises: &mut Premises, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
    let Footprint { w, h } = premises.size;
    let fits = (3..=8).contains(&w) && (3..=5).contains(&h);
    Fault::ensure(fits, &format!("\"{}\"", premises.id), "a building is 3×3 to 8×5")?;
    let Premises { roof, crest, interior, keeper, sign, .. } = premises;
    sprites.link([roof, crest, interior, keeper].into_iter().flatten().chain([sign]))?;
    sprites.link(premises.tower.iter_mut().flat_map(|(tower, lights)| [tower, lights]))
}

fn check_names(names: &Names, most_places: usize) -> Result<(), Fault> {
    for (list, title) in [(&names.peopled, "peopled"), (&names.fallen, "fallen")] {
        let cause =
            format!("the largest world needs {most_places} {title} names, and there are {}", list.len());
        Fault::ensure(list.len() >= most_places, title, cause)?;
    }
    Fault::ensure(!names.heroes.is_empty(), "heroes", "there are no names for heroes")?;
    let mut seen = BTreeSet::new();
    for name in names.peopled.iter().chain(&names.fallen) {
        let is_new = seen.insert(name);
        Fault::ensure(is_new, &format!("\"{name}\""), format!("\"{name}\" is listed twice"))?;
    }
    Ok(())
}
