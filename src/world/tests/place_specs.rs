use super::*;
use crate::data::{Band, Field, Inhabitants, Rung};
use crate::world::PlaceId;
use std::collections::BTreeSet;

fn keeps(world: &World, place: &Place, id: &str) -> bool {
    premises_of(world, place).contains(&id)
}

/// The mean of a field over the places that `chosen` picks.
fn mean_field(field: Field, chosen: impl Fn(&World, &Place) -> bool) -> f32 {
    let places = all_places().filter(|(world, place)| chosen(world, place));
    mean(places.map(|(world, place)| cell_of(world, place).field(field)))
}

fn rung_of(world: &World, place: &Place, id: &str) -> Option<Rung> {
    place.establishments.iter().find(|shop| world.data.premises[shop.premises].id == id)?.rung
}

#[test]
fn inhabitants_come_in_their_shares() {
    for (who, range) in [
        (Inhabitants::Villagers, 57.0..=63.0),
        (Inhabitants::Beasts, 22.5..=27.5),
        (Inhabitants::Monsters, 8.0..=12.0),
        (Inhabitants::Nobody, 3.5..=6.5),
    ] {
        let share = percent(all_places().map(|(_, place)| place.inhabitants == who));
        assert_within(&format!("{who:?} %"), share, range);
    }
}

#[test]
fn falling_is_rarer_with_each_band_and_several_times_rarer_for_a_great_city() {
    let fallen = Band::ALL.map(|band| {
        let of_band = all_places().filter(|(_, place)| place.band == band);
        percent(of_band.map(|(_, place)| place.inhabitants.is_fallen()))
    });
    println!("fallen by band %: {fallen:?}");
    assert!(fallen.is_sorted_by(|a, b| a > b), "{fallen:?}");
    assert!(fallen[3] > 0.0 && fallen[0] > 3.0 * fallen[3], "{fallen:?}");
}

#[test]
fn low_law_gives_monsters_and_low_population_beasts() {
    let of = |field, who| mean_field(field, |_, place| place.inhabitants == who);
    assert!(of(Field::Law, Inhabitants::Monsters) < of(Field::Law, Inhabitants::Beasts) - 0.05);
    assert!(of(Field::Law, Inhabitants::Monsters) < of(Field::Law, Inhabitants::Villagers) - 0.1);
    assert!(of(Field::Population, Inhabitants::Beasts) < of(Field::Population, Inhabitants::Monsters));
    assert!(of(Field::Population, Inhabitants::Beasts) < of(Field::Population, Inhabitants::Villagers));
}

#[test]
fn a_band_has_exactly_its_services() {
    let services = ["magetower", "inn", "healer", "magesmith", "recharger", "chaos_tower"];
    in_every_place(|world, place| {
        let count = if place.id == PlaceId::HOME { 1 } else { [0, 3, 5, 6][place.band as usize] };
        let kept: Vec<_> = services.into_iter().filter(|id| keeps(world, place, id)).collect();
        ensure!(kept == services[..count], "a {:?} with {kept:?}", place.band);
        Ok(())
    });
}

#[test]
fn a_fallen_place_still_trades_but_has_no_service_open() {
    in_every_place(|world, place| {
        for kept in &place.establishments {
            let premises = &world.data.premises[kept.premises];
            let shut = place.inhabitants.is_fallen() && premises.service().is_some();
            ensure!(kept.is_open(&world.data, place.inhabitants) != shut, "{}", premises.id);
        }
        Ok(())
    });
}

#[test]
fn every_place_has_the_house_and_nothing_twice() {
    in_every_place(|world, place| {
        let kept = premises_of(world, place);
        ensure!(kept.contains(&"house") && BTreeSet::from_iter(&kept).len() == kept.len(), "{kept:?}");
        Ok(())
    });
}

#[test]
fn a_general_store_is_nearly_everywhere() {
    let share = percent(all_places().map(|(world, place)| keeps(world, place, "general_store")));
    assert_within("places with a general store %", share, 95.0..=100.0);
}

#[test]
fn most_cities_and_few_towns_have_a_magic_shop() {
    for (band, range) in [(Band::Village, 0.0..=0.0), (Band::Town, 5.0..=33.0), (Band::City, 55.0..=95.0)] {
        let of_band = all_places().filter(|(_, place)| place.band == band);
        let share = percent(of_band.map(|(world, place)| keeps(world, place, "magic_shop")));
        assert_within(&format!("{band:?} with a magic shop %"), share, range);
    }
}

#[test]
fn booksellers_keep_to_safe_country() {
    let law = |has| {
        mean_field(Field::Law, |world, place| {
            place.band == Band::Town && keeps(world, place, "bookseller") == has
        })
    };
    assert!(law(true) > law(false) + 0.1, "{} against {}", law(true), law(false));
}

#[test]
fn the_black_market_is_only_in_great_cities_where_law_is_thin_and_some_worlds_have_none() {
    in_every_place(|world, place| {
        ensure!(
            place.band == Band::GreatCity || !keeps(world, place, "black_market"),
            "in a {:?}",
            place.band
        );
        Ok(())
    });
    let law = |has| {
        mean_field(Field::Law, |world, place| {
            place.band == Band::GreatCity && keeps(world, place, "black_market") == has
        })
    };
    assert!(law(true) < law(false) - 0.15, "{} against {}", law(true), law(false));
    let has_one = |world: &World| world.places.iter().any(|place| keeps(world, place, "black_market"));
    assert_within(
        "worlds with a black market %",
        percent(numbered_worlds().iter().map(has_one)),
        25.0..=85.0,
    );
}

#[test]
fn places_of_one_band_keep_different_trades() {
    for band in Band::ALL {
        let of_band = all_places().filter(|(_, place)| place.band == band);
        let sets: BTreeSet<_> = of_band.map(|(world, place)| premises_of(world, place)).collect();
        assert!(sets.len() >= 3, "{band:?}: {sets:?}");
    }
}

#[test]
fn of_shops_with_a_rung_70_percent_are_plain_and_2_percent_arcane() {
    for (rung, range) in Rung::ALL.into_iter().zip([67.0..=73.0, 15.0..=25.0, 4.0..=12.0, 1.5..=2.5]) {
        let rungs = all_places().flat_map(|(_, place)| &place.establishments).filter_map(|shop| shop.rung);
        assert_within(&format!("{rung:?} %"), percent(rungs.map(|other| other == rung)), range);
    }
}

#[test]
fn a_general_store_is_never_arcane_and_the_house_and_black_market_have_no_rung() {
    in_every_place(|world, place| {
        ensure!(rung_of(world, place, "general_store") != Some(Rung::Arcane), "an Arcane general store");
        ensure!(rung_of(world, place, "house").or(rung_of(world, place, "black_market")).is_none(), "a rung");
        Ok(())
    });
}

#[test]
fn a_rung_follows_the_field_of_its_trade() {
    for (trade, field) in [
        ("general_store", Field::Population),
        ("armoury", Field::Law),
        ("weaponsmith", Field::Population),
        ("bookseller", Field::Magic),
        ("alchemist", Field::Magic),
        ("magic_shop", Field::Magic),
    ] {
        let of = |plain: bool| {
            mean_field(field, |world, place| {
                place.id != PlaceId::HOME
                    && rung_of(world, place, trade).is_some_and(|rung| (rung == Rung::Plain) == plain)
            })
        };
        assert!(of(false) > of(true) + 0.02, "{trade}: {} against {}", of(false), of(true));
    }
}

#[test]
fn between_40_and_55_percent_of_places_are_hiring() {
    let hiring = all_places().map(|(world, place)| {
        let mut open =
            place.establishments.iter().filter(|kept| kept.is_open(&world.data, place.inhabitants));
        open.any(|kept| world.data.premises[kept.premises].hiring)
    });
    assert_within("hiring %", percent(hiring), 40.0..=55.0);
}
