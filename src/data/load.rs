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

/// RON as people write it.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, DataError> {
    let parsed = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text);
    parsed.map_err(|error| DataError {
        file: file.into(),
        line: error.span.end.line,
        cause: error.code.to_string(),
    })
}

struct Files<'a>(&'a BTreeMap<String, String>);

impl Files<'_> {
    fn text(&self, file: &str) -> &str {
        self.0.get(file).map_or_else(|| GameData::built_in_text(file), String::as_str)
    }

    /// In the first of `files` that has the text that the fault is near.
    fn locate(&self, files: &[&str], Fault { near, entry, cause }: Fault) -> DataError {
        let heading = entry.map(|id| format!("id:\"{id}\""));
        let found = files.iter().find_map(|&file| {
            let lines: Vec<&str> = self.text(file).lines().collect();
            // The last, so that an entry defined twice is blamed on its second definition.
            let heads = |line: &&str| heading.as_ref().is_some_and(|it| line.replace(' ', "").contains(it));
            let start = lines.iter().rposition(heads).unwrap_or(0);
            let holds = |line: &&str| line.contains(&near) && !line.trim_start().starts_with("//");
            Some((file, start + lines[start..].iter().position(holds)?))
        });
        let (file, index) = found.unwrap_or((files[0], 0));
        DataError { file: file.into(), line: index + 1, cause }
    }

    fn read<T: DeserializeOwned>(
        &self,
        file: &str,
        prepare: impl FnOnce(&mut T) -> Result<(), Fault>,
    ) -> Result<T, DataError> {
        let mut value = parse(file, self.text(file))?;
        prepare(&mut value).map_err(|fault| self.locate(&[file], fault))?;
        Ok(value)
    }

    /// One table that is written in several files.
    fn joined<T: DeserializeOwned + table::Entry>(
        &self,
        files: &[&str],
        mut each: impl FnMut(&mut T) -> Result<(), Fault>,
        whole: impl FnOnce(&Table<T>) -> Result<(), Fault>,
    ) -> Result<Table<T>, DataError> {
        let mut table = self.table(files[0], &mut each)?;
        for file in &files[1..] {
            table.0.extend(self.table(file, &mut each)?.0);
        }
        table.prepare(|_| Ok(())).and_then(|()| whole(&table)).map_err(|fault| self.locate(files, fault))?;
        Ok(table)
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

    pub fn built_in_text(file: &str) -> &'static str {
        BUILT_IN.iter().find(|(name, _)| *name == file).map_or("", |(_, text)| text)
    }

    #[cfg(test)]
    pub fn load(replacements: &BTreeMap<String, String>) -> Result<GameData, DataError> {
        Self::modded(replacements, BTreeMap::new())
    }

    /// The built-in data, with these files and sprites in place of those of the same names.
    pub fn modded(
        replacements: &BTreeMap<String, String>,
        tiles: BTreeMap<String, image::RgbaImage>,
    ) -> Result<GameData, DataError> {
        let files = Files(replacements);
        let atlas = Atlas::with(tiles)?;
        let sprites = atlas.families();
        let kit = files.read("kit.ron", |kit: &mut Kit| kit.link(&sprites))?;
        let grounds = files.table("grounds.ron", |ground: &mut Ground| sprites.link([&mut ground.sprite]))?;
        let features = files.table("features.ron", |feature: &mut Feature| {
            sprites.link(
                [&mut feature.sprite, &mut feature.open, &mut feature.top, &mut feature.glow]
                    .into_iter()
                    .flatten(),
            )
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
        let interiors = files.read("interiors.ron", |interiors: &mut Table<Interior>| {
            interiors.prepare(|interior| checks::interior(interior, &grounds, &features))?;
            interiors.0.sort_by_key(|interior| dungeons.find(&interior.id).map(Id::index));
            let paired = interiors.iter().map(|(_, it)| &it.id).eq(dungeons.iter().map(|(_, it)| &it.id));
            Fault::unless(paired, "[", "there is one interior for each dungeon, with the same id")
        })?;
        let spells = files.table("spells.ron", |spell: &mut Spell| sprites.link([&mut spell.sprite]))?;
        let items = files.joined(
            &["items.ron", "books.ron"],
            |item| checks::item(item, &sprites, &spells),
            checks::items,
        )?;
        let artifacts = files.table("artifacts.ron", |artifact: &mut Artifact| {
            sprites.link([&mut artifact.sprite])?;
            items.link([&mut artifact.kind])
        })?;
        let shops = files.table("shops.ron", |shop: &mut Shop| {
            let near = format!("\"{}\"", shop.id);
            Fault::unless(
                premises.find(&shop.id).is_some(),
                &near,
                format!("there is no trade called {near}"),
            )?;
            Fault::unless(shop.markup >= 100, &near, "a markup is at least 100")?;
            items.link(&mut shop.staples)
        })?;
        let flavours = files.read("flavours.ron", |flavours| checks::flavours(flavours, &sprites, &items))?;
        let classes = files.table("classes.ron", |class| checks::class(class, &sprites, &items))?;
        let species = files.joined(
            &["creatures.ron", "creatures_deep.ron", "creatures_outland.ron"],
            |species| checks::species(species, &sprites, &dungeons),
            |all| checks::bestiary(all, &dungeons),
        )?;
        let roles = files
            .read("roles.ron", |roles: &mut Roles| species.link([&mut roles.den, &mut roles.settler]))?;
        let settlements = files.read("settlements.ron", |it: &mut Settlements| {
            it.link(&countries, &grounds, &features, &premises, &species)
        })?;
        let supplies = files.joined(
            &["supplies.ron"],
            |it: &mut Supply| sprites.link([&mut it.sprite]),
            holdout::check_supplies,
        )?;
        let constructions =
            files.read("constructions.ron", |all| holdout::link_constructions(all, &sprites, &supplies))?;
        let holdout = Holdout {
            ruins: files.table("ruins.ron", |it: &mut Ruin| {
                sprites
                    .link([&mut it.sprite])
                    .and_then(|()| supplies.link(it.loot.iter_mut().map(|it| &mut it.0)))
            })?,
            rules: files.read("holdout.ron", |it: &mut HoldoutRules| {
                countries.link(&mut it.themes)?;
                grounds.link([&mut it.street, &mut it.moat])?;
                features
                    .link(it.walls.iter_mut().flat_map(|(across, along, corner)| [across, along, corner]))?;
                features.link(&mut it.clutter)?;
                dungeons.link([&mut it.great_ruin_look])?;
                it.link(&sprites, &supplies, &constructions)
            })?,
            words: files.read("holdout_words.ron", |_| Ok(()))?,
            supplies,
            constructions,
        };
        let traps = files.table("traps.ron", |trap: &mut Trap| sprites.link([&mut trap.sprite]))?;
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
        Ok(GameData {
            atlas,
            manual: files.read("manual.ron", |_| Ok(()))?,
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
            rules: files.read("rules.ron", checks::rules)?,
            sounds: files.read("sounds.ron", Sounds::check)?,
            peoples: files.table("peoples.ron", |_| Ok(()))?,
            egos: files.table("egos.ron", |_| Ok(()))?,
            mutations: files.table("mutations.ron", |_| Ok(()))?,
            vaults: files.table("vaults.ron", checks::vault)?,
            statuses: files.read("statuses.ron", |statuses: &mut Vec<_>| checks::statuses(statuses))?,
            spells,
            items,
            artifacts,
            flavours,
            shops,
            traps,
            interiors,
            holdout,
            roles,
            settlements,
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
