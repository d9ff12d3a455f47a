//! Odd seeds and widths. Their worlds are among those that every rule is checked in.

use super::*;
use crate::world::WorldError;

#[test]
fn a_seed_gives_the_same_world_again_even_at_its_extremes() {
    for seed in [0, 1, u64::MAX].map(Seed) {
        let first = every_world().iter().find(|world| world.spec == WorldSpec::of(seed)).unwrap();
        assert_eq!(golden::hashes(first), golden::hashes(&generate(first.spec)), "seed {seed}");
    }
}

#[test]
fn a_text_seed_gives_one_world_however_it_is_spaced_or_capitalised() {
    let world_of = |text| golden::hashes(&generate(WorldSpec::of(Seed::from_text(text))));
    assert_eq!(world_of("Amber Road"), world_of(" \tAMBER road\n"));
    assert_ne!(world_of("Amber Road"), world_of("Amber Roads"));
}

#[test]
fn neighbouring_seeds_share_no_feature() {
    let [zero, one] = [0, 1].map(|index| golden::hashes(&numbered_worlds()[index]));
    for (a, b) in zero.into_iter().zip(one) {
        assert_ne!(a, b);
    }
}

#[test]
fn a_world_is_as_wide_as_was_asked() {
    in_every_world(|world| {
        let blocks = world.spec.blocks;
        ensure!(world.land.width() == blocks && world.bounds().w == blocks * 16, "{:?}", world.bounds());
        Ok(())
    });
    assert_eq!(numbered_worlds()[0].bounds().w, 2064);
}

#[test]
fn a_width_outside_129_to_513_is_an_error_that_gives_the_range() {
    for blocks in [i32::MIN, -129, 0, 128, 514, i32::MAX] {
        let error = World::generate(GameData::built_in(), WorldSpec { blocks, ..WorldSpec::of(Seed(1)) })
            .err()
            .unwrap();
        assert!(matches!(error, WorldError::Width(_)));
        assert_eq!(error.to_string(), format!("a world is 129 to 513 blocks wide, not {blocks}"));
    }
}
