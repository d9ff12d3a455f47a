use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;

/// A map drawn as text: `#` is solid, `,` costs 5, and all beyond it is solid.
struct Drawn<'a>(&'a [&'a str]);

impl Drawn<'_> {
    fn at(&self, pos: GridPos) -> char {
        self.0.get(pos.y as usize).and_then(|row| row.chars().nth(pos.x as usize)).unwrap_or('#')
    }

    fn find(&self, symbol: char) -> GridPos {
        Rect::new(0, 0, 20, 20).grids().find(|&pos| self.at(pos) == symbol).unwrap()
    }

    fn redrawn(&self, symbol: impl Fn(GridPos) -> char) -> Vec<String> {
        let row =
            |(y, row): (i32, &&str)| (0..row.len() as i32).map(|x| symbol(GridPos::new(x, y))).collect();
        (0..).zip(self.0).map(row).collect()
    }
}

impl path::Map for Drawn<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for to in Dir::CARDINAL.map(|dir| from.step(dir)).into_iter().filter(|&to| self.at(to) != '#') {
            reach(to, if self.at(to) == ',' { 5 } else { 1 });
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        from.steps_to(self.find('>')) as u32
    }

    fn is_goal(&self, pos: GridPos) -> bool {
        self.at(pos) == '>'
    }
}

fn seen_from(eye: GridPos, radius: i32, solid: impl Fn(GridPos) -> bool) -> BTreeSet<GridPos> {
    let mut seen = BTreeSet::new();
    sight::cast(eye, radius, |pos| {
        seen.insert(pos);
        solid(pos)
    });
    seen
}

/// The map shows open ground as `.` where `@` should see it, and as `?` where not.
#[track_caller]
fn assert_sight(radius: i32, rows: &[&str]) {
    let map = Drawn(rows);
    let seen = seen_from(map.find('@'), radius, |pos| map.at(pos) == '#');
    let shown = map.redrawn(|pos| match (map.at(pos), seen.contains(&pos)) {
        (_, false) => '?',
        ('?', true) => '.',
        (symbol, true) => symbol,
    });
    assert_eq!(shown, rows);
}

/// The map shows the way from `@` to `>` as `*`, or as `;` over slow ground.
#[track_caller]
fn assert_path(rows: &[&str]) {
    let bare: Vec<String> = rows.iter().map(|row| row.replace('*', ".").replace(';', ",")).collect();
    let bare: Vec<&str> = bare.iter().map(String::as_str).collect();
    let mut map = Drawn(&bare);
    let start = map.find('@');
    let way = path::find(&mut map, [(start, 0)], usize::MAX).unwrap();
    assert_eq!((way[0], way[way.len() - 1]), (start, map.find('>')));
    let shown = map.redrawn(|pos| match map.at(pos) {
        '.' if way.contains(&pos) => '*',
        ',' if way.contains(&pos) => ';',
        symbol => symbol,
    });
    assert_eq!(shown, rows);
}

#[test]
#[rustfmt::skip]
fn sight_over_open_ground_is_round() {
    assert_sight(3, &[
        "??...???",
        "?.....??",
        ".......?",
        "...@...?",
        ".......?",
        "?.....??",
        "??...???",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_pillar_casts_a_widening_shadow() {
    assert_sight(20, &[
        "..........",
        "......????",
        "@.#???????",
        "......????",
        "..........",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_room_shows_all_its_walls_and_nothing_behind_them() {
    assert_sight(20, &[
        "????????",
        "?######?",
        "?#@...#?",
        "?#....#?",
        "?######?",
        "????????",
    ]);
}

#[test]
#[rustfmt::skip]
fn sight_slips_between_trunks_that_touch_at_a_corner() {
    assert_sight(20, &[
        "@#??",
        "#..?",
        "?...",
        "??..",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_path_goes_round_a_wall() {
    assert_path(&[
        "@#>*",
        "*##*",
        "****",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_path_crosses_slow_ground_only_when_that_is_cheaper() {
    assert_path(&[
        "@,>",
        "***",
    ]);
    assert_path(&[
        "@;>",
        ".#.",
        ".#.",
        "...",
    ]);
}

#[test]
fn a_search_fails_when_walled_off_or_past_its_most_nodes() {
    let start = [(GridPos::new(0, 0), 0)];
    assert_eq!(path::find(&mut Drawn(&["@.#>"]), start, usize::MAX), None);
    assert_eq!(path::find(&mut Drawn(&["@......>"]), start, 3), None);
}

#[test]
fn a_search_sets_out_from_the_start_that_is_cheapest_in_all() {
    let far = GridPos::new(0, 0);
    let near = GridPos::new(5, 0);
    let first = |toll| path::find(&mut Drawn(&["....>."]), [(far, 0), (near, toll)], 99).unwrap()[0];
    assert_eq!([first(2), first(4)], [near, far]);
}

#[test]
fn dice_are_read_written_and_rolled_over_their_whole_range() {
    let dice = Dice::try_from("2d6".to_string()).unwrap();
    assert_eq!((dice.to_string().as_str(), dice.mean()), ("2d6", 7.0));
    let mut random = Seed(1).stream();
    let rolls: Vec<i32> = (0..10_000).map(|_| dice.roll(&mut random)).collect();
    assert_eq!(rolls.iter().copied().collect::<BTreeSet<_>>(), (2..=12).collect());
    assert!((69_000..71_000).contains(&rolls.iter().sum::<i32>()));
}

#[test]
fn malformed_dice_are_refused() {
    for text in ["", "d6", "2d", "0d6", "2d0", "-1d6", "2d6+", "2d6-1", "256d6", "two"] {
        assert_eq!(Dice::try_from(text.to_string()), Err(format!("\"{text}\" is not dice such as \"2d6\"")));
    }
}

#[test]
fn a_number_is_its_own_seed_and_other_text_is_trimmed_and_case_folded() {
    assert_eq!(Seed::from_text(" 42\n"), Seed(42));
    assert_eq!(Seed::from_text("18446744073709551615"), Seed(u64::MAX));
    for (a, b) in [("Amber Road", " aMBER rOAD\t"), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος"), ("Жé", "жÉ")]
    {
        assert_eq!(Seed::from_text(a), Seed::from_text(b));
    }
    let texts = ["", "0", "-1", "1", "18446744073709551616", "ab", "ba", "a b"];
    assert_eq!(BTreeSet::from(texts.map(|text| Seed::from_text(text).0)).len(), texts.len());
}

#[test]
fn hashing_and_streams_never_change() {
    let mut random = Seed(7).part("rivers").at((3, -4)).stream();
    let mut deck = [0, 1, 2, 3, 4];
    random.shuffle(&mut deck);
    let drawn = (Seed::from_text("Outmarch").0, deck, random.below(1000), random.between(-50, 50));
    assert_eq!(drawn, (15_894_859_641_051_521_965, [1, 2, 0, 4, 3], 807, -28));
}

#[test]
fn each_feature_and_position_has_its_own_stream() {
    let seeds = [0, 1, u64::MAX].map(Seed).into_iter().flat_map(|seed| {
        [seed, seed.part("a"), seed.part("b"), seed.part("a").at((0, 1)), seed.part("a").at((1, 0))]
    });
    assert_eq!(seeds.map(|seed| seed.stream().below(1 << 30)).collect::<BTreeSet<_>>().len(), 15);
}

#[test]
fn weighted_picks_follow_their_weights_and_never_take_a_weight_of_zero() {
    let mut random = Seed(2).stream();
    let mut counts = [0; 3];
    for _ in 0..8000 {
        counts[random.pick_weighted([(0, 1.0), (1, 0.0), (2, 3.0)].into_iter()).unwrap()] += 1;
    }
    assert!((1850..2150).contains(&counts[0]) && counts[1] == 0, "{counts:?}");
    assert_eq!(random.pick_weighted([((), 0.0)].into_iter()), None);
    assert_eq!(random.pick::<u8>(&[]), None);
}

#[test]
fn a_curve_is_straight_between_its_points_and_level_beyond_them() {
    let curve = [(0.0, 10.0), (4.0, 2.0), (6.0, 4.0)];
    assert_eq!([-1.0, 1.0, 5.0, 9.0].map(|x| along_curve(&curve, x)), [10.0, 8.0, 3.0, 4.0]);
}

fn grid() -> impl Strategy<Value = GridPos> {
    (-60..60, -60..60).prop_map(GridPos::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_quick_floor_is_the_true_one(whole in -4_000_000..4_000_000, part in -1.0_f32..1.0) {
        for value in [part, whole as f32, whole as f32 + 0.5, whole as f32 + part, (whole % 99) as f32 + part] {
            prop_assert_eq!(floor_of(value), value.floor() as i32);
        }
    }

    #[test]
    fn a_border_has_each_outermost_grid_once(w in 0..6, h in 0..6) {
        let rect = Rect::new(-2, 3, w, h);
        prop_assert!(rect.border().eq(rect.grids().filter(|&pos| rect.on_border(pos))));
    }

    #[test]
    fn draws_stay_in_range(seed: u64, low in -99..99, span in 0..99) {
        let mut random = Seed(seed).stream();
        prop_assert!((low..=low + span).contains(&random.between(low, low + span)));
        prop_assert!((0.0..1.0).contains(&random.fraction()));
        prop_assert!(random.percent(100.0) && !random.percent(0.0));
    }

    #[test]
    fn a_shuffle_keeps_every_item(seed: u64, length in 0..40) {
        let mut items: Vec<i32> = (0..length).collect();
        Seed(seed).stream().shuffle(&mut items);
        items.sort();
        prop_assert!(items.into_iter().eq(0..length));
    }

    #[test]
    fn a_saved_stream_carries_on_where_it_left_off(seed: u64) {
        let mut random = Seed(seed).stream();
        random.fraction();
        let mut loaded: Random = serde_json::from_str(&serde_json::to_string(&random).unwrap()).unwrap();
        prop_assert_eq!(loaded.below(1 << 30), random.below(1 << 30));
    }

    #[test]
    fn a_grid_is_found_again_from_its_block_on_either_side_of_zero(pos in grid()) {
        let (column, row) = pos.in_block();
        prop_assert_eq!(pos.block().origin().offset(column as i32, row as i32), pos);
        let mut set = GridSet::default();
        set.insert(pos);
        prop_assert!(pos.around(BLOCK).filter(|&near| set.contains(near)).eq([pos]));
    }

    #[test]
    fn a_traced_curve_joins_its_ends_by_single_steps(corners in prop::collection::vec(grid(), 2..6)) {
        let line = path::traced(&path::rounded(corners.iter().map(|corner| corner.vec()).collect(), 2));
        prop_assert_eq!((line.first(), line.last()), (corners.first(), corners.last()));
        prop_assert!(line.windows(2).all(|pair| pair[0].steps_to(pair[1]) == 1));
    }

    #[test]
    fn sight_is_the_same_in_a_mirror_and_keeps_to_its_radius(salt: u64, radius in 1..20) {
        let solid = |pos: GridPos| hash_at(salt, pos).is_multiple_of(6);
        let mirrored = |pos: GridPos| GridPos::new(-pos.x, pos.y);
        let eye = GridPos::default();
        let seen = seen_from(eye, radius, solid);
        let in_mirror = seen_from(eye, radius, |pos| solid(mirrored(pos)));
        prop_assert_eq!(&seen, &in_mirror.into_iter().map(mirrored).collect());
        prop_assert!(seen.iter().all(|pos| pos.distance(eye) < radius as f32 + 0.5));
    }

    #[test]
    fn ranked_noise_is_spread_evenly(seed: u64) {
        let mut values = noise::field(Seed(seed), 40, &[noise::Octave::new(10.0, 1.0), noise::Octave::new(4.0, 0.4)]);
        noise::rank(&mut values, |_| true);
        prop_assert!((390..=410).contains(&values.iter().filter(|&&value| value < 0.25).count()));
    }
}

#[test]
fn an_array_that_scrolls_keeps_the_positions_that_it_still_holds() {
    let before = Array2::filled(GridPos::new(3, 5), 6, 4, ()).map(|pos, _| pos);
    for origin in GridPos::new(3, 5).around(7) {
        let mut after = before.clone();
        after.scroll_to(origin);
        assert!(after.positions().eq(Rect::at(origin, 6, 4).grids()));
        assert!(after.positions().filter(|&pos| before.contains(pos)).all(|pos| after[pos] == pos));
    }
}
