//! The sidebar: where the hero is, how they are, who is about, and the jobs in hand.

use super::action::UiAction;
use super::{
    allies, cards, character, dungeon_rule, jobs, minimap, news, orders, tale, talent_cards, weather, words,
};
use crate::adventure::{Command, Creature, OutdoorView, Standing, View};
use crate::base::{Dir, GridPos, Vec2};
use crate::data::words::capitalised;
use crate::ui::map::Chart;
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, Ui};
use std::cmp::Reverse;

const LEAST_HEIGHT: f32 = 560.0;
/// The minimap shrinks to leave this for the hero and the creatures in sight.
const ROOM_UNDER_MAP: f32 = 410.0;
const CREATURE_ROW: f32 = 40.0;
const JOB_ROW: f32 = 19.0;
/// The hero is called hungry with fewer turns of food than this.
const HUNGRY_BELOW: f32 = 400.0;

/// The area under the pointer and its tooltip, which is drawn after everything else.
type Hovered = Option<(Area, Vec<Line>)>;

pub fn show(ui: &mut Ui, layout: Layout, view: View, chart: &Chart, hero_centre: Vec2) -> Option<UiAction> {
    ui.in_column(layout.sidebar, LEAST_HEIGHT, |ui, sidebar| {
        // In the column's own units.
        let scene = Area { w: sidebar.x, h: ui.screen.h * layout.scene.h / layout.main.h, ..ui.screen };
        show_column(ui, (sidebar, scene), view, chart, hero_centre)
    })
}

fn show_column(
    ui: &mut Ui,
    (sidebar, scene): (Area, Area),
    view: View,
    chart: &Chart,
    hero_centre: Vec2,
) -> Option<UiAction> {
    ui.panel(sidebar);
    let mut area = sidebar.inset(16.0, 12.0);
    show_location(ui, &mut area, view);
    let hovered_rule = dungeon_rule::show_row(ui, &mut area, view);
    let news_area = news::show_rows(ui, &mut area, view);
    let tallest_map = if view.floor().is_some() { 136.0 } else { 160.0 };
    let map_area = area.cut_top((area.h - ROOM_UNDER_MAP).clamp(60.0, tallest_map));
    let from_map = minimap::show(ui, map_area, view, chart, hero_centre);
    area.cut_top(6.0);
    let hero_area = show_hero(ui, &mut area, view);
    let hovered_status = show_statuses(ui, &mut area, view);
    // In a fight, the enemies need the room.
    let [next_area, jobs_area] = if view.threats().next().is_some() {
        [Area::default(); 2]
    } else {
        [tale::show_next(ui, &mut area, view), show_jobs(ui, &mut area, view)]
    };
    let companions = allies::show_companions(ui, &mut area, view);
    let (hovered_creature, clicked) = show_creatures(ui, &mut area, view);
    if let Some((anchor, lines)) = hovered_creature.or(companions.hovered).or(hovered_status).or(hovered_rule)
    {
        ui.tooltip(Area { x: sidebar.x, h: 0.0, w: sidebar.w, ..anchor }, scene, &lines);
    }
    if ui.clicked(hero_area) {
        Some(UiAction::Key(Action::Character))
    } else if ui.clicked(next_area) {
        Some(UiAction::Key(Action::Tale))
    } else if ui.clicked(news_area) {
        Some(UiAction::Key(Action::News))
    } else if ui.clicked(jobs_area) {
        Some(UiAction::Key(Action::Jobs))
    } else if let Some(id) = companions.clicked {
        orders::open(view, Some(id)).ok().map(UiAction::Open)
    } else if let Some(pos) = clicked {
        Some(UiAction::Command(Command::Talk(pos)))
    } else {
        from_map
    }
}

fn show_location(ui: &mut Ui, area: &mut Area, view: View) {
    let country = view.tile(view.pos).map_or("", |tile| &view.data.countries[tile.country].name);
    let region;
    let (name, kind) = if let Some(floor) = view.floor() {
        let dungeon = view.dungeon(floor.mouth);
        (dungeon.name.as_str(), format!("depth {} of {}", floor.depth, dungeon.depths.max))
    } else if let Some(place) = view.place() {
        (place.name.as_str(), place.band.name().into())
    } else if let Some((settlement, is_angry)) = view.settlement() {
        (settlement.kind.name(), if is_angry { "turned against you" } else { country }.into())
    } else {
        region = capitalised(&OutdoorView::of(view).region());
        (region.as_str(), country.into())
    };
    ui.fitted_label(area.cut_top(32.0), name, theme::TITLE);
    let mut row = area.cut_top(20.0);
    let kind_width = ui.label(row, &kind, theme::BODY.coloured(theme::TEAL));
    row.x += kind_width + 8.0;
    if let Some(label) = view.place().and_then(|place| view.inhabitants(place).label()) {
        ui.label(row, label, theme::KEY.sized(14.0).coloured(theme::RED));
    }
    if let Some(text) = view.place().and_then(|place| words::still_to_do(view, place)) {
        ui.fitted_label(area.cut_top(20.0), &text, theme::BODY.coloured(theme::ORANGE));
    }
    let day = format!("Day {}, {}", view.clock.day(), view.clock.part_of_day(&view.data.rules));
    ui.pair(area.cut_top(20.0), (&day, theme::NOTE), (&view.clock.to_string(), theme::NOTE));
    area.cut_top(6.0);
}

/// The hero's name, bars and gold. Takes the top of `area`, and returns the part that it used.
fn show_hero(ui: &mut Ui, area: &mut Area, view: View) -> Area {
    let View { hero, sheet, .. } = view;
    let start = *area;
    let class_and_level = format!("{} {}", view.data.classes[&hero.class].name, sheet.level);
    ui.pair(area.cut_top(28.0), (&hero.name, theme::HEADING), (&class_and_level, theme::NOTE));
    let mut bar = |name: &str, part: i32, whole: i32, colour: Colour, value: String| {
        ui.bar(area.cut_top(24.0).inset(0.0, 2.0), part as f32 / whole.max(1) as f32, colour, name, &value);
    };
    let health = format!("{} / {}", view.health, sheet.max_health);
    bar("Health", view.health, sheet.max_health, theme::BLOOD, health);
    if sheet.max_mana > 0 {
        let mana = format!("{} / {}", hero.mana, sheet.max_mana);
        bar("Mana", hero.mana, sheet.max_mana, Colour::hex(0x3567a0), mana);
    }
    let load = format!("{} / {} lb", sheet.load, sheet.capacity);
    bar("Load", sheet.load, sheet.capacity, theme::BORDER, load);
    if sheet.level < view.data.rules.hero.top_level {
        let this_level = hero.experience_for(view.data, sheet.level);
        let next_level = hero.experience_for(view.data, sheet.level + 1);
        let gained = hero.experience.saturating_sub(this_level) as i32;
        let span = next_level.saturating_sub(this_level) as i32;
        let needed = format!("{} xp", theme::grouped(next_level.saturating_sub(hero.experience)));
        bar(&format!("Level {} in", sheet.level + 1), gained, span, Colour::hex(0x5a3c82), needed);
    }
    let danger = view.danger_here();
    let order = view.data.rules.order_word(danger);
    let gold = if hero.gold < 100_000 { theme::grouped(hero.gold) } else { format!("{}k", hero.gold / 1000) };
    let country = if view.floor().is_some() { String::new() } else { format!("{order}, danger {danger}") };
    let style = theme::BODY.sized(13.0);
    let has_room = ui.width(&format!("{gold} gold   {country}"), style) <= area.w;
    ui.pair(
        area.cut_top(26.0),
        (&if has_room { format!("{gold} gold") } else { gold }, style.coloured(theme::GOLD)),
        (&country, style.coloured(theme::danger(danger, ui.settings.palette))),
    );
    Area { h: area.y - start.y, ..start }
}

fn show_statuses(ui: &mut Ui, area: &mut Area, view: View) -> Hovered {
    let View { hero, sheet, .. } = view;
    let mut chips = talent_cards::chips(view);
    for (status, turns) in view.statuses.iter() {
        let rules = view.data.status(status);
        let perks: String =
            rules.perks.iter().map(|perk| format!(" {}.", capitalised(&perk.words(view.data)))).collect();
        chips.push((
            format!("{} {turns}", rules.word),
            rules.colour.into(),
            format!("{}{perks}", rules.help),
        ));
    }
    let mut add = |word: &str, colour: Colour, help: &str| chips.push((word.into(), colour, help.into()));
    if view.menaced().contains(&view.pos) {
        add("step aside", theme::RED, "The grid that you stand on is about to be struck.");
    }
    if hero.recall.is_some() {
        add("recalling", theme::PURPLE, "Word of Recall will soon carry you off.");
    }
    if sheet.load > sheet.capacity {
        add("burdened", theme::ORANGE, "You carry too much, and it slows you.");
    }
    if hero.food < HUNGRY_BELOW {
        let word = if hero.food > 0.0 { "hungry" } else { "starving" };
        add(word, theme::ORANGE, "You have no food. Once starving, you lose health.");
    }
    if hero.experience < hero.peak_experience || hero.drained != [0; 5] {
        add("drained", theme::PURPLE, "A healer can give back the experience or stats that you lost.");
    }
    if let Some(errand) = Standing::of(view).errand {
        add("errand", theme::TEAL, &errand);
    }
    chips.extend(character::keepsakes(view));
    chips.extend(weather::chips(view));
    ui.chips(area, chips)
}

/// Takes the bottom of `area`, and returns the part that it used.
fn show_jobs(ui: &mut Ui, area: &mut Area, view: View) -> Area {
    if view.jobs().is_empty() {
        return Area::default();
    }
    let whole = area.cut_bottom(22.0 + view.jobs().len() as f32 * JOB_ROW);
    let mut rows = whole;
    ui.label(rows.cut_top(22.0), "JOBS", theme::CAPTION);
    let style = theme::BODY.sized(13.0);
    for job in view.jobs() {
        let colour = jobs::state_colour(job);
        ui.pair(
            rows.cut_top(JOB_ROW),
            (&view.narrator().job_title(job), style),
            (&job.state(), style.coloured(colour)),
        );
    }
    whole
}

/// As many of the creatures in sight as fit: enemies from the most dangerous, and then the rest from the nearest.
/// Harmless animals are left out. Also returns the grid of one that was clicked to talk to.
fn show_creatures(ui: &mut Ui, area: &mut Area, view: View) -> (Hovered, Option<GridPos>) {
    let matters = |it: &Creature| it.is_hostile() || it.is_neutral() || it.can_talk() || it.ally().is_some();
    let mut creatures: Vec<_> =
        view.creatures().filter(|it| it.given_name().is_none() && matters(it)).collect();
    creatures.sort_by_cached_key(|&it| {
        // In tenths, so that those who are alike are listed by distance.
        let threat = it.is_hostile().then(|| (cards::threat(view, it) * 10.0) as u32);
        (Reverse(threat), it.pos.steps_to(view.pos))
    });
    area.cut_top(4.0);
    let heading = area.cut_top(24.0);
    let shown = creatures.len().min((area.h / CREATURE_ROW) as usize);
    if shown > 0 {
        let hidden = creatures.len() - shown;
        let more = if hidden > 0 { format!("and {hidden} more") } else { String::new() };
        ui.pair(heading, ("IN SIGHT", theme::CAPTION), (&more, theme::SMALL));
    }
    let mut hovered = None;
    let mut clicked = None;
    for &creature in &creatures[..shown] {
        let row = area.cut_top(CREATURE_ROW).inset(0.0, 2.0);
        if ui.hovers(row) {
            hovered = Some((row, cards::creature_tooltip(view, creature)));
        }
        if creature.can_talk() && ui.clicked(row) {
            clicked = Some(creature.pos);
        }
        show_creature(ui, row, view, creature);
    }
    (hovered, clicked)
}

fn show_creature(ui: &mut Ui, mut row: Area, view: View, creature: Creature) {
    let species = creature.species;
    let portrait = row.cut_left(36.0);
    ui.portrait(portrait, 2.0, cards::creature_sprite(view, creature));
    let odds = creature.is_hostile().then(|| cards::odds(view, creature));
    if let Some((_, colour)) = odds {
        ui.outline(portrait, colour);
    }
    row.cut_left(8.0);
    if creature.health < creature.max_health {
        let width = row.w * creature.health as f32 / creature.max_health as f32;
        ui.fill(Area::new(row.x, row.bottom() - 2.0, width, 2.0), theme::BLOOD);
    }
    let style = if species.unique { theme::BODY.coloured(theme::ORANGE) } else { theme::BODY };
    let mut top = row.cut_top(19.0);
    if let Some((word, colour)) = odds {
        top.w -= ui.aligned(top, Align::Right, word, theme::CAPTION.sized(11.0).coloured(colour)) + 4.0;
    }
    ui.fitted_label(top, &capitalised(&creature.name()), style);
    let (attitude, colour) = cards::attitude(view, creature);
    let arrow = Key::Arrow(Dir::nearest(creature.pos.vec() - view.pos.vec()));
    let distance = format!("{arrow} {}", creature.pos.steps_to(view.pos));
    ui.pair(row.moved(0.0, -1.0), (&attitude, theme::SMALL.coloured(colour)), (&distance, theme::SMALL));
}
