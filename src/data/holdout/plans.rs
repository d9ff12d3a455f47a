//! Where things stand inside a town's wall.

use super::{Construction, MAX_CITIZENS, Ward};
use crate::base::{Array2, GridPos, Rect, hash_at};
use crate::data::table::{Fault, Table, entry};
use serde::Deserialize;

/// The town's grids, wall included.
pub const TOWN: Rect = Rect::new(0, 0, 49, 32);
/// The two leaves of the gate, west first.
pub const GATE: [GridPos; 2] = [GridPos::new(24, 31), GridPos::new(25, 31)];
/// The well, the bank, the works, the forum and the roll.
const FIXTURES: &str = "12345";
const FIRST_PLOTS: usize = 45;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPlan {
    id: String,
    name: String,
    rows: Vec<String>,
}

/// A town's streets, houses and plots.
#[derive(Deserialize)]
#[serde(try_from = "WrittenPlan")]
pub struct TownPlan {
    pub id: String,
    pub name: String,
    /// The letters of `town_plans.ron`. Generator 1's plan also has `#`, for something built on a street.
    letters: Array2<GridPos, char>,
    /// The well, the bank, the works, the forum and the roll.
    pub fixtures: [GridPos; 5],
    /// By seat.
    pub houses: Vec<GridPos>,
    /// By construction. One with none stands on or outside the wall.
    plots: Vec<Option<GridPos>>,
}
entry!(TownPlan, "town plan");

fn find(letters: &Array2<GridPos, char>, letter: char) -> Vec<GridPos> {
    letters.positions().filter(|&pos| letters[pos] == letter).collect()
}

impl TryFrom<WrittenPlan> for TownPlan {
    type Error = String;

    fn try_from(WrittenPlan { id, name, rows }: WrittenPlan) -> Result<TownPlan, String> {
        let inside = TOWN.grown(-1);
        if rows.len() != inside.h as usize || rows.iter().any(|row| row.chars().count() != inside.w as usize)
        {
            return Err(format!("a plan is {} rows of {} letters", inside.h, inside.w));
        }
        let all: Vec<char> = rows.iter().flat_map(|row| row.chars()).collect();
        if let Some(letter) = all.iter().find(|&&it| !".=,lhywg".contains(it) && !FIXTURES.contains(it)) {
            return Err(format!("'{letter}' is not a letter of a plan"));
        }
        let letters = Array2::from_values(inside.origin(), inside.w, inside.h, all);
        let mut fixtures = [GridPos::new(0, 0); 5];
        for (fixture, letter) in fixtures.iter_mut().zip(FIXTURES.chars()) {
            let [pos] = find(&letters, letter)[..] else { return Err(format!("a plan has one '{letter}'")) };
            *fixture = pos;
        }
        let mut houses = find(&letters, 'h');
        if houses.len() != usize::from(MAX_CITIZENS) {
            return Err(format!("a plan has {MAX_CITIZENS} houses, and this has {}", houses.len()));
        }
        houses.sort_by_key(|house| house.steps_to(fixtures[0]));
        let plan = TownPlan { id, name, letters, fixtures, houses, plots: Vec::new() };
        let is_used = |pos: &GridPos| !".=,l".contains(plan.letters[*pos]);
        let mut doorsteps =
            inside.grids().filter(is_used).map(|pos| pos.offset(0, 1)).chain([GATE[0].offset(0, -1)]);
        match doorsteps.find(|&pos| !plan.is_open(pos)) {
            Some(pos) => Err(format!("row {} must be clear at letter {}, which is a doorstep", pos.y, pos.x)),
            None => Ok(plan),
        }
    }
}

/// 0, 1, -1, 2, -2 and so on, so that the first of a row are nearest the middle of the town.
fn outward(index: i32) -> i32 {
    if index % 2 == 0 { -index / 2 } else { (index + 1) / 2 }
}

/// What lies on a grid of generator 1's town, apart from its buildings.
fn first_letter(pos: GridPos) -> char {
    let is_yard = pos.y >= 19 && pos.y % 3 == 1 && pos.x % 4 == 3 && !(23..=27).contains(&pos.x);
    let is_by_wall = pos.y == 1 || (pos.x == 1 || pos.x == TOWN.w - 2) && pos.y > 12;
    let is_beside_square = (12..=16).contains(&pos.y) && (pos.x - 24).abs() > 10 && (pos.x + pos.y) % 2 == 0;
    let clutter = [(is_yard, 62), (is_by_wall, 30), (is_beside_square, 20)].into_iter().find(|(is, _)| *is);
    let is_main_street = (24..=25).contains(&pos.x) && pos.y >= 13;
    let is_lane = Rect::new(4, 20, 43, 10).contains(pos) && pos.y % 3 == 2;
    let is_street = is_main_street || is_lane || Rect::new(15, 14, 19, 4).contains(pos);
    let is_lamp = [(19, 14), (30, 14), (23, 30), (26, 30)].contains(&(pos.x, pos.y));
    match (clutter.is_some_and(|(_, percent)| hash_at(0, pos) % 100 < percent), is_lamp, is_street) {
        (true, ..) => ',',
        (_, true, _) => 'l',
        (_, _, true) => '=',
        _ => '.',
    }
}

impl TownPlan {
    /// Generator 1's, which never changes. Its plots go to the first constructions, whatever their wards.
    pub(in crate::data) fn first(constructions: &Table<Construction>) -> TownPlan {
        let inside = TOWN.grown(-1);
        let mut letters =
            Array2::filled(inside.origin(), inside.w, inside.h, ()).map(|pos, ()| first_letter(pos));
        let fixtures = [(21, 16), (16, 14), (24, 13), (28, 16), (32, 14)].map(|(x, y)| GridPos::new(x, y));
        let house = |seat: i32| {
            let column = outward(seat / 4);
            GridPos::new(if column > 0 { 25 } else { 21 } + 4 * column, 19 + 3 * (seat % 4))
        };
        let houses: Vec<GridPos> = (0..MAX_CITIZENS.into()).map(house).collect();
        let plot = |index: i32| GridPos::new(24 + 3 * outward(index / 3), 10 - 3 * (index % 3));
        let plots: Vec<GridPos> = (0..FIRST_PLOTS as i32).map(plot).collect();
        for &pos in fixtures.iter().chain(&houses).chain(&plots) {
            letters[pos] = if letters[pos] == '=' { '#' } else { 'y' };
        }
        let plots = plots.into_iter().map(Some).take(constructions.all().count()).collect();
        TownPlan { id: String::new(), name: "rows".into(), letters, fixtures, houses, plots }
    }

    /// Gives each construction the next plot of its ward, from the well outward.
    pub(in crate::data) fn allot(&mut self, constructions: &Table<Construction>) -> Result<(), Fault> {
        let mut free = [(Ward::Yard, 'y'), (Ward::Water, 'w'), (Ward::Gate, 'g')].map(|(ward, letter)| {
            let mut plots = find(&self.letters, letter);
            plots.sort_by_key(|plot| plot.steps_to(self.fixtures[0]));
            (ward, plots.into_iter())
        });
        let mut next = |wanted| free.iter_mut().find(|(ward, _)| *ward == wanted)?.1.next();
        self.plots = constructions.iter().map(|(_, construction)| next(construction.ward)).collect();
        Ok(())
    }

    /// Of the construction that has this index.
    pub fn plot(&self, index: usize) -> Option<GridPos> {
        self.plots.get(index).copied().flatten()
    }

    /// The index of the construction whose plot this is.
    pub fn site_at(&self, pos: GridPos) -> Option<usize> {
        self.plots.iter().position(|&plot| plot == Some(pos))
    }

    pub fn is_open(&self, pos: GridPos) -> bool {
        matches!(self.letters.get(pos), Some('.' | '=' | 'l'))
    }

    pub fn is_cluttered(&self, pos: GridPos) -> bool {
        self.letters.get(pos) == Some(&',')
    }

    pub fn has_lamp(&self, pos: GridPos) -> bool {
        self.letters.get(pos) == Some(&'l')
    }

    /// Clutter, a lamp or a fixture stands on the street if there is street on both sides of it.
    pub fn is_street(&self, pos: GridPos) -> bool {
        let is_paved = |pos| matches!(self.letters.get(pos), Some('=' | '#'));
        let is_road = (GATE[0].x..=GATE[1].x).contains(&pos.x) && (GATE[0].y..GATE[0].y + 6).contains(&pos.y);
        let may_be_paved = self.letters.get(pos).is_some_and(|&it| it == 'l' || FIXTURES.contains(it));
        is_road
            || is_paved(pos)
            || (may_be_paved && is_paved(pos.offset(-1, 0)) && is_paved(pos.offset(1, 0)))
    }
}
