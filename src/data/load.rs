//! Parses each file after those that it refers to, and reports a mistake by file, line and cause.

use super::table::{Fault, Table};
use super::*;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/gamedata.rs"));

#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct DataError {
    pub file: String,
    pub line: usize,
    pub cause: String,
}

struct Files<'a>(&'a BTreeMap<String, String>);

impl Files<'_> {
    fn read<T: DeserializeOwned>(
        &self,
        file: &str,
        prepare: impl FnOnce(&mut T) -> Result<(), Fault>,
    ) -> Result<T, DataError> {
        let built_in = || BUILT_IN.iter().find(|(name, _)| *name == file).map_or("", |(_, text)| text);
        let text = self.0.get(file).map_or_else(built_in, String::as_str);
        let error = |line, cause| DataError { file: file.into(), line, cause };
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut value = options.from_str(text).map_err(|e| error(e.span.end.line, e.code.to_string()))?;
        prepare(&mut value).map_err(|Fault { near, cause }| {
            let holds = |line: &str| line.contains(&near) && !line.trim_start().starts_with("//");
            error(text.lines().position(holds).map_or(1, |index| index + 1), cause)
        })?;
        Ok(value)
    }

    fn table<T: DeserializeOwned + table::Entry>(
        &self,
        file: &str,
        each: impl FnMut(&mut T) -> Result<(), Fault>,
    ) -> Result<Table<T>, DataError> {
        self.read(file, |table: &mut Table<T>| table.prepare(each))
    }
}

impl GameData {
    pub fn file_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The built-in data, with any file named in `replacements` read from there instead.
    pub fn load(replacements: &BTreeMap<String, String>) -> Result<GameData, DataError> {
        let files = Files(replacements);
        let sprites = sprites::families();
        let kit = files.read("kit.ron", |kit: &mut Kit| kit.link(&sprites))?;
        let grounds = files.table("grounds.ron", |ground: &mut Ground| sprites.link([&mut ground.sprite]))?;
        let features = files.table("features.ron", |feature: &mut Feature| {
            sprites.link([&mut feature.sprite, &mut feature.open, &mut feature.glow].into_iter().flatten())
        })?;
        let styles = files.table("styles.ron", |style| link_style(style, &sprites, &grounds, &features))?;
        let countries = files.read("countries.ron", |countries: &mut Table<Country>| {
            countries.prepare(|country| link_country(country, &grounds, &features, &styles))?;
            Terrain::ALL.into_iter().try_for_each(|terrain| {
                let covered = countries.iter().any(|(_, c)| c.terrain == terrain && c.when.is_empty());
                let cause =
                    format!("{terrain:?} needs a country with no `when`, for blocks that match no other");
                Fault::unless(covered, &format!("{terrain:?}"), cause)
            })
        })?;
        let premises = files.table("premises.ron", |premises| link_premises(premises, &sprites))?;
        let dungeons = files.table("dungeons.ron", |dungeon: &mut Dungeon| {
            countries.link(&mut dungeon.countries)?;
            features.link([&mut dungeon.mouth])
        })?;
        let classes = files.table("classes.ron", |class: &mut Class| {
            Fault::unless(class.health > 0, "health: 0", "a hero needs some health")?;
            sprites.link([&mut class.sprite])
        })?;
        let species = files.table("creatures.ron", |species: &mut Species| {
            let lives = species.health > 0 && (1..=400).contains(&species.speed);
            Fault::unless(
                lives,
                &format!("\"{}\"", species.id),
                "a creature needs health, and a speed up to 400",
            )?;
            sprites.link([&mut species.sprite])
        })?;
        let towns =
            files.read("towns.ron", |towns: &mut Towns| towns.link(&premises, &grounds, &features))?;
        let generator = files.read("generator.ron", |generator: &mut Generator| {
            Fault::unless(generator.places.count >= 3, "places", "a world needs at least 3 places")?;
            Fault::unless(generator.sea.margin >= 2, "margin", "the margin of sea is at least 2 blocks")?;
            let (narrowest, widest) = generator.rivers.width;
            Fault::unless(narrowest >= 2.0 && widest <= 12.0, "width", "a river is 2 to 12 grids wide")?;
            countries.link([&mut generator.lakes.country])?;
            generator.parts.link(&grounds, &features)
        })?;
        let most_places = in_proportion(generator.places.count, *WORLD_WIDTHS.end());
        let names = files.read("names.ron", |names| check_names(names, most_places))?;
        let rules = files.read("rules.ron", |rules: &mut Rules| {
            Fault::unless(
                rules.day_sight.max(rules.lantern) <= 48,
                "day_sight",
                "sight reaches at most 48 grids",
            )?;
            Fault::unless(rules.heals_every > 0, "heals_every", "healing takes at least one move")
        })?;
        Ok(GameData {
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
            rules,
        })
    }
}

fn link_style(
    style: &mut Style,
    sprites: &Table<Family>,
    grounds: &Table<Ground>,
    features: &Table<Feature>,
) -> Result<(), Fault> {
    for look in &mut style.looks {
        let complete = !look.roofs.is_empty() && !look.fronts.is_empty();
        Fault::unless(complete, &format!("\"{}\"", style.id), "every look needs a roof and a front")?;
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
    country.zones.iter_mut().try_for_each(|zone| {
        grounds.link(&mut zone.ground)?;
        land::link_scatter(&mut zone.scatter, features, &country.id)
    })
}

fn link_premises(premises: &mut Premises, sprites: &Table<Family>) -> Result<(), Fault> {
    let fits = (3..=8).contains(&premises.size.0) && (3..=5).contains(&premises.size.1);
    Fault::unless(fits, &format!("\"{}\"", premises.id), "a building is 3×3 to 8×5")?;
    sprites
        .link([&mut premises.roof, &mut premises.crest].into_iter().flatten().chain([&mut premises.sign]))?;
    sprites.link(premises.tower.iter_mut().flat_map(|(tower, lights)| [tower, lights]))
}

fn check_names(names: &Names, most_places: usize) -> Result<(), Fault> {
    for (list, title) in [(&names.peopled, "peopled"), (&names.fallen, "fallen")] {
        let cause =
            format!("the largest world needs {most_places} {title} names, and there are {}", list.len());
        Fault::unless(list.len() >= most_places, title, cause)?;
    }
    Fault::unless(!names.heroes.is_empty(), "heroes", "there are no names for heroes")?;
    let mut seen = BTreeSet::new();
    (names.peopled.iter().chain(&names.fallen))
        .try_for_each(|name| Fault::unless(seen.insert(name), name, format!("\"{name}\" is listed twice")))
}
