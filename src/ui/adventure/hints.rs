//! When each of the adventure's first-time hints applies.

use crate::adventure::{
    Allies, KnownPiece, KnownPoint, OutdoorView, RuleView, TaleView, TalentView, View, WarView, WinningView,
};
use crate::data::{Category, Role, TileKind};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::hints;
use crate::ui::toolkit::widgets::Ui;

/// Shows the most urgent hint that applies and has not been seen.
pub fn show(ui: &mut Ui, scene: Area, view: View) {
    let hero = view.hero;
    let is_above_ground = view.floor().is_none();
    let is_in_place = view.place().is_some();
    let underfoot = view.tile(view.pos).map(|tile| tile.kind);
    let is_on_stair = matches!(underfoot, Some(TileKind::WayDown | TileKind::WayUp));
    let has_book = hero.pack.iter().any(|(_, item)| item.category(view.data) == Category::Book);
    let rule = RuleView::of(view);
    let is_fighting = view.threats().next().is_some();
    let talents = TalentView::of(view);
    let war = WarView::of(view);
    let parties: Vec<Role> = view.creatures().filter_map(|it| Some(war.party_at(it.pos)?.0)).collect();
    let candidates = [
        ("hurt", view.health * 100 < view.sheet.max_health * 40),
        ("marked", rule.is_some_and(|rule| rule.marked().any(|(pos, _)| pos == view.pos))),
        ("menaced", view.menaced().contains(&view.pos)),
        ("in_harm", view.hazards().risk_at(view.pos).is_some_and(|hazard| hazard.harm.is_some())),
        ("pursuit", is_on_stair && view.threats().any(|threat| threat.would_pursue(view))),
        ("enemy", is_fighting),
        ("move", is_fighting && talents.moves().next().is_some_and(|first| talents.ready_in(first) == 0)),
        ("chief", view.threats().any(|threat| threat.chief().is_some())),
        ("elder", WinningView::of(view).waiting_elder().is_some()),
        ("pick", talents.has_pick()),
        ("guards", parties.contains(&Role::Guards)),
        ("camp", parties.iter().any(|role| role.is_warband())),
        ("siege", war.open_sieges().next().is_some()),
        ("party", !is_in_place && parties.iter().any(|role| role.is_traffic())),
        ("ally", Allies::of(view).all().next().is_some()),
        ("start", view.greatest_depth() == 0 && underfoot == Some(TileKind::WayDown) && is_in_place),
        ("book", view.sheet.max_mana > 0 && is_above_ground && is_in_place && !has_book),
        (
            "set_piece",
            !is_above_ground
                && KnownPiece::all(view)
                    .any(|known| !known.has_ended() && known.rect.grown(1).contains(view.pos)),
        ),
        ("point", !is_in_place && KnownPoint::nearby(view).is_some()),
        ("dungeon", !is_above_ground),
        ("prop", view.pos.around(2).any(|pos| view.hazards().prop_at(pos).is_some())),
        ("hazard", view.pos.around(2).any(|pos| view.hazards().at(pos).next().is_some())),
        ("rule", rule.is_some()),
        ("loot", view.loot().any(|(pos, _)| pos == view.pos)),
        ("burdened", view.sheet.load > view.sheet.capacity),
        ("fallen", view.place().is_some_and(|place| view.inhabitants(place).is_fallen())),
        ("road", is_above_ground && !is_in_place && underfoot == Some(TileKind::Road)),
        (
            "rilmani",
            view.daylight() >= 1.0
                && view.settlement().is_some()
                && view.creatures().any(|it| it.is_neutral()),
        ),
        ("weather", OutdoorView::of(view).weather().is_some()),
        ("night", is_above_ground && view.daylight() < 0.5),
        ("favour", !TaleView::of(view).favours().is_empty()),
        ("next", is_above_ground && view.greatest_depth() > 0),
        (
            "townsfolk",
            is_in_place && view.creatures().any(|it| it.is_townsperson() && it.pos.steps_to(view.pos) <= 1),
        ),
        ("unknown", !is_fighting && hero.pack.iter().any(|(_, item)| !view.names().is_known(item))),
    ];
    hints::show_first(ui, scene, view.data, &candidates);
}
