//! Who lives in a place, what it is called, and which trades and services it keeps.

use super::sites::Site;
use super::{Cell, Land, PlaceId};
use crate::base::{Random, Seed};
use crate::data::{Band, Business, GameData, Id, Inhabitants, Premises, Ref, Rung};

#[derive(Clone, Debug, PartialEq)]
pub struct Establishment {
    pub premises: Id<Premises>,
    pub rung: Option<Rung>,
}

impl Establishment {
    pub fn title(&self, data: &GameData) -> String {
        format!("{}{}", self.rung.map_or("", Rung::prefix), data.premises[self.premises].name)
    }

    /// A fallen place still trades, but its services are boarded up.
    pub fn is_open(&self, data: &GameData, inhabitants: Inhabitants) -> bool {
        !inhabitants.is_fallen() || data.premises[self.premises].service().is_none()
    }
}

pub struct Charter {
    pub name: String,
    pub inhabitants: Inhabitants,
    pub establishments: Vec<Establishment>,
}

/// `neighbours` are the places that count as nearest to home by road.
pub fn grant(
    data: &GameData,
    seed: Seed,
    land: &Land,
    sites: &[Site],
    neighbours: &[PlaceId],
) -> Vec<Charter> {
    let capital =
        sites.iter().filter(|site| site.band == Band::GreatCity).max_by_key(|s| land.cell(s.block).law);
    let mut names = [&data.names.peopled, &data.names.fallen].map(|list| list.iter().collect::<Vec<_>>());
    let mut random = seed.part("names").stream();
    names.iter_mut().for_each(|list| random.shuffle(list));

    let charter = |site: &Site| {
        let cell = land.cell(site.block);
        let stream = |feature| seed.part(feature).at(site.block).stream();
        let is_neighbour = neighbours.contains(&site.id);
        let stands =
            site.id == PlaceId::HOME || is_neighbour || capital.is_some_and(|city| city.id == site.id);
        let inhabitants = if stands {
            Inhabitants::Villagers
        } else {
            fate(data, &mut stream("inhabitants"), site.band, cell)
        };
        let establishments = if site.id == PlaceId::HOME {
            home_establishments(data)
        } else {
            let promised = if is_neighbour { &data.towns.neighbour_trades[..] } else { &[] };
            let mut rungs = stream("rungs");
            let services = data
                .premises
                .iter()
                .filter(|(_, p)| p.service().is_some() && p.from.is_some_and(|from| from <= site.band));
            (trades(data, &mut stream("trades"), site.band, cell, promised).into_iter())
                .chain(services.map(|(id, _)| id))
                .map(|premises| Establishment { premises, rung: rung(data, &mut rungs, premises, cell) })
                .collect()
        };
        // Loading checks that each list alone is long enough for the largest world.
        let name = names[usize::from(inhabitants.is_fallen())][usize::from(site.id.0)].clone();
        Charter { name, inhabitants, establishments }
    };
    sites.iter().map(charter).collect()
}

fn fate(data: &GameData, random: &mut Random, band: Band, cell: &Cell) -> Inhabitants {
    let falling = &data.towns.falling;
    let fates = [
        (Inhabitants::Beasts, &falling.beasts),
        (Inhabitants::Monsters, &falling.monsters),
        (Inhabitants::Nobody, &falling.nobody),
    ];
    let fallen = random.percent(data.band(band).falls);
    let fate =
        random.pick_weighted(fates.into_iter().map(|(fate, leaning)| (fate, cell.score(leaning).max(0.0))));
    fate.filter(|_| fallen).unwrap_or(Inhabitants::Villagers)
}

fn home_establishments(data: &GameData) -> Vec<Establishment> {
    let plain = |premises: &Ref<Premises>| {
        let has_rung = matches!(data.premises[premises].business, Business::Trade { rung: Some(_), .. });
        Establishment { premises: premises.id(), rung: has_rung.then_some(Rung::Plain) }
    };
    data.towns.home_trades.iter().chain(&data.towns.home_services).map(plain).collect()
}

fn trades(
    data: &GameData,
    random: &mut Random,
    band: Band,
    cell: &Cell,
    promised: &[Ref<Premises>],
) -> Vec<Id<Premises>> {
    let span = data.band(band).trades;
    let wanted = random.within(span.ends()) as usize;
    let mut by_appeal = Vec::new();
    for (id, premises) in
        data.premises.iter().filter(|(_, premises)| premises.from.is_some_and(|from| from <= band))
    {
        if let Business::Trade { appeal, .. } = &premises.business {
            let promise = if promised.iter().any(|trade| trade.id() == id) { 10.0 } else { 0.0 };
            by_appeal.push((id, cell.score(appeal) + random.jitter(data.towns.appeal_luck), promise));
        }
    }
    by_appeal.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
    let appealing = by_appeal.iter().filter(|(_, appeal, promise)| appeal + promise > 0.0).count();
    by_appeal.truncate(wanted.min(appealing).max(span.0.into()));
    by_appeal.sort_by_key(|(id, ..)| id.index());
    by_appeal.into_iter().map(|(id, ..)| id).collect()
}

fn rung(data: &GameData, random: &mut Random, premises: Id<Premises>, cell: &Cell) -> Option<Rung> {
    let Business::Trade { rung: Some(rules), .. } = &data.premises[premises].business else { return None };
    let score = cell.score(&rules.score) + random.jitter(data.towns.rung_luck);
    Some(Rung::ALL[data.towns.rung_scores.iter().filter(|&&needed| score >= needed).count()].min(rules.best))
}
