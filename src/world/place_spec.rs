//! Who lives in a place, what it is called, and which trades and services it has.

use super::sites::Site;
use super::{Cell, Land, PlaceId};
use crate::base::{Random, Seed};
use crate::data::{Band, Business, GameData, Id, Inhabitants, Premises, Ref, Rung};

/// Added to the appeal of a trade that a place must have.
const REQUIRED_APPEAL: f32 = 10.0;

/// A trade or a service as one place or room has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Establishment {
    pub premises: Id<Premises>,
    pub rung: Option<Rung>,
}

impl Establishment {
    /// At `rung`, if it is a trade that has rungs.
    pub(super) fn at_rung(data: &GameData, premises: Id<Premises>, rung: Rung) -> Establishment {
        let has_rungs = matches!(data.premises[premises].business, Business::Trade { rung: Some(_), .. });
        Establishment { premises, rung: has_rungs.then_some(rung) }
    }

    pub fn title(&self, data: &GameData) -> String {
        format!("{}{}", self.rung.map_or("", Rung::prefix), data.premises[self.premises].name)
    }

    /// A fallen place still trades, but its services are boarded up.
    pub fn is_open(&self, data: &GameData, inhabitants: Inhabitants) -> bool {
        !inhabitants.is_fallen() || data.premises[self.premises].service().is_none()
    }
}

/// All that is decided about a place before its buildings are laid out.
pub struct PlaceSpec {
    pub name: String,
    pub inhabitants: Inhabitants,
    pub establishments: Vec<Establishment>,
}

/// One for each site. `neighbours` are the places that count as nearest to home by road.
pub fn choose(
    data: &GameData,
    seed: Seed,
    land: &Land,
    sites: &[Site],
    neighbours: &[PlaceId],
) -> Vec<PlaceSpec> {
    let great_cities = sites.iter().filter(|site| site.band == Band::GreatCity);
    let capital = great_cities.max_by_key(|site| land.cell(site.block).law).map(|site| site.id);
    let mut random = seed.part("names").stream();
    let mut peopled_names: Vec<&String> = data.names.peopled.iter().collect();
    random.shuffle(&mut peopled_names);
    let mut fallen_names: Vec<&String> = data.names.fallen.iter().collect();
    random.shuffle(&mut fallen_names);

    let spec = |site: &Site| {
        let cell = land.cell(site.block);
        let stream = |feature| seed.part(feature).at(site.block).stream();
        let is_neighbour = neighbours.contains(&site.id);
        let never_falls = site.id == PlaceId::HOME || is_neighbour || capital == Some(site.id);
        let inhabitants = if never_falls {
            Inhabitants::Villagers
        } else {
            choose_inhabitants(data, &mut stream("inhabitants"), site.band, cell)
        };
        let establishments = if site.id == PlaceId::HOME {
            let all = data.towns.home_trades.iter().chain(&data.towns.home_services);
            all.map(|premises| Establishment::at_rung(data, premises.id(), Rung::Plain)).collect()
        } else {
            let required = if is_neighbour { &data.towns.neighbour_trades[..] } else { &[] };
            let trades = choose_trades(data, &mut stream("trades"), site.band, cell, required);
            let services =
                allowed_in(data, site.band).filter(|(_, it)| it.service().is_some()).map(|(id, _)| id);
            let mut rungs = stream("rungs");
            let establish =
                |premises| Establishment { premises, rung: choose_rung(data, &mut rungs, premises, cell) };
            trades.into_iter().chain(services).map(establish).collect()
        };
        // Loading checks that each list alone is long enough for the largest world.
        let names = if inhabitants.is_fallen() { &fallen_names } else { &peopled_names };
        PlaceSpec { name: names[usize::from(site.id.0)].clone(), inhabitants, establishments }
    };
    sites.iter().map(spec).collect()
}

/// The trades and services that a place of this band can have.
fn allowed_in(data: &GameData, band: Band) -> impl Iterator<Item = (Id<Premises>, &Premises)> {
    data.premises.iter().filter(move |(_, premises)| premises.from.is_some_and(|from| from <= band))
}

fn choose_inhabitants(data: &GameData, random: &mut Random, band: Band, cell: &Cell) -> Inhabitants {
    let falling = &data.towns.falling;
    let fates = [
        (Inhabitants::Beasts, &falling.beasts),
        (Inhabitants::Monsters, &falling.monsters),
        (Inhabitants::Nobody, &falling.nobody),
    ];
    if !random.percent(data.band(band).falls) {
        return Inhabitants::Villagers;
    }
    let weighted = fates.into_iter().map(|(fate, weight)| (fate, cell.score(weight).max(0.0)));
    random.pick_weighted(weighted).unwrap_or(Inhabitants::Villagers)
}

/// The most appealing, in the order of their table.
fn choose_trades(
    data: &GameData,
    random: &mut Random,
    band: Band,
    cell: &Cell,
    required: &[Ref<Premises>],
) -> Vec<Id<Premises>> {
    let (least, most) = data.band(band).trades.ends();
    let wanted = random.between(least, most) as usize;
    let mut by_appeal = Vec::new();
    for (id, premises) in allowed_in(data, band) {
        if let Business::Trade { appeal, .. } = &premises.business {
            let bonus = if required.iter().any(|trade| trade.id() == id) { REQUIRED_APPEAL } else { 0.0 };
            by_appeal.push((id, cell.score(appeal) + random.jitter(data.towns.appeal_luck) + bonus));
        }
    }
    by_appeal.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let appealing = by_appeal.iter().filter(|(_, appeal)| *appeal > 0.0).count();
    by_appeal.truncate(wanted.min(appealing).max(least as usize));
    let mut trades: Vec<_> = by_appeal.into_iter().map(|(id, _)| id).collect();
    trades.sort_by_key(|id| id.index());
    trades
}

fn choose_rung(data: &GameData, random: &mut Random, premises: Id<Premises>, cell: &Cell) -> Option<Rung> {
    let Business::Trade { rung: Some(rules), .. } = &data.premises[premises].business else { return None };
    let score = cell.score(&rules.score) + random.jitter(data.towns.rung_luck);
    Some(Rung::ALL[data.towns.rung_scores.iter().filter(|&&needed| score >= needed).count()].min(rules.best))
}
