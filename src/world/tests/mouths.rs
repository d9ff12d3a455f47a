use super::*;
use crate::world::Mouth;

fn blocks_from(mouth: &Mouth, place: &Place) -> f32 {
    mouth.pos.block().distance(place.rect.centre().block())
}

fn from_any_place(world: &World, mouth: &Mouth) -> f32 {
    world.places.iter().map(|place| blocks_from(mouth, place)).fold(f32::MAX, f32::min)
}

#[test]
fn each_of_the_thirteen_dungeons_opens_on_its_own_terrain() {
    in_every_world(|world| {
        ensure!(world.mouths.len() == 13, "{} mouths", world.mouths.len());
        for (mouth, (id, dungeon)) in world.mouths.iter().zip(world.data.dungeons.iter()) {
            let tile = world.block(mouth.pos.block()).at(mouth.pos);
            ensure!(mouth.dungeon == id && tile.kind == TileKind::WayDown, "{} has no way down", dungeon.id);
            let terrains =
                [world.land.cell(mouth.pos.block()).terrain, world.data.countries[tile.country].terrain];
            ensure!(terrains == [dungeon.terrain; 2], "{} is on {terrains:?}", dungeon.id);
        }
        Ok(())
    });
}

#[test]
fn mouths_keep_clear_of_places_and_of_each_other() {
    in_every_world(|world| {
        for (index, mouth) in world.mouths.iter().enumerate() {
            let by_a_wall = world.places.iter().any(|place| place.rect.grown(32).contains(mouth.pos));
            let by_another = world.mouths[..index].iter().any(|other| other.pos.distance(mouth.pos) < 96.0);
            ensure!(!by_a_wall && !by_another, "the mouth at {:?} is crowded", mouth.pos);
        }
        Ok(())
    });
}

#[test]
fn the_shallowest_mouth_is_a_short_safe_walk_from_home() {
    in_every_world(|world| {
        let mouth = &world.mouths[0];
        let blocks = blocks_from(mouth, world.home());
        let danger = world.danger(mouth.pos.block());
        ensure!(blocks <= 15.0 && danger <= 4, "{blocks} blocks away, at danger {danger}");
        Ok(())
    });
}

#[test]
fn the_three_deepest_mouths_are_further_out_and_more_lawless_than_the_three_shallowest() {
    in_every_world(|world| {
        let ends = |measure: &dyn Fn(&Mouth) -> f32| {
            [&world.mouths[..3], &world.mouths[10..]].map(|mouths| mean(mouths.iter().map(measure)))
        };
        let [shallow, deep] = ends(&|mouth| blocks_from(mouth, world.home()));
        ensure!(deep > 1.5 * shallow, "{shallow} and {deep} blocks from home");
        let [shallow, deep] = ends(&|mouth| world.danger(mouth.pos.block()).into());
        ensure!(deep > 2.0 * shallow, "danger {shallow} and {deep}");
        Ok(())
    });
}

#[test]
fn deep_mouths_are_far_from_any_place() {
    in_every_world(|world| {
        for mouth in &world.mouths[10..] {
            let blocks = from_any_place(world, mouth);
            ensure!(blocks >= 12.0, "{} is {blocks} blocks from one", world.data.dungeons[mouth.dungeon].id);
        }
        Ok(())
    });
    let mean_of = |index: usize, measure: fn(&World, &Mouth) -> f32| {
        mean(numbered_worlds().iter().map(|world| measure(world, &world.mouths[index])))
    };
    let from_home = |world: &World, mouth: &Mouth| blocks_from(mouth, world.home());
    assert_within("shallowest mouth from home", mean_of(0, from_home), 4.0..=9.0);
    assert_within("deepest mouth from home", mean_of(12, from_home), 55.0..=110.0);
    assert_within("deepest mouth from any place", mean_of(12, from_any_place), 18.0..=30.0);
}
