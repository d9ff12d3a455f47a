//! Where the hero is, how they are, who is about, and the jobs in hand.

use super::{UiAction, cards, minimap};
use crate::adventure::{View, capitalised};
use crate::base::Vec2;
use crate::ui::map::Chart;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

const CREATURE_ROW: f32 = 40.0;
const JOB_ROW: f32 = 19.0;

/// What the pointer is over, to be explained once all else is drawn.
type Hovered = Option<(Area, Vec<Line>)>;

pub fn show(ui: &mut Ui, side: Area, view: View, chart: &Chart, hero_shown: Vec2) -> Option<UiAction> {
    ui.panel(side);
    let mut area = side.inset(16.0, 12.0);
    whereabouts(ui, &mut area, view);
    let from_map = minimap::show(
        ui,
        area.cut_top(if view.floor().is_some() { 136.0 } else { 160.0 }),
        view,
        chart,
        hero_shown,
    );
    area.cut_top(6.0);
    let top = area;
    hero(ui, &mut area, view);
    let figures = Area { h: area.y - top.y, ..top };
    let on_status = statuses(ui, &mut area, view);
    let work = jobs(ui, &mut area, view);
    if let Some((anchor, lines)) = in_sight(ui, &mut area, view).or(on_status) {
        ui.tooltip(Area { x: side.x, h: 0.0, w: side.w, ..anchor }, ui.screen, &lines);
    }
    let page =
        [(figures, Action::Character), (work, Action::Jobs)].into_iter().find(|(area, _)| ui.clicked(*area));
    from_map.or(page.map(|(_, action)| UiAction::Act(action)))
}

fn whereabouts(ui: &mut Ui, area: &mut Area, view: View) {
    let country = view.tile(view.hero.pos).map_or("", |tile| &view.data.countries[tile.country].name);
    let (name, kind) = match (view.floor(), view.place()) {
        (Some(floor), _) => {
            let dungeon = view.dungeon(floor.mouth);
            (dungeon.name.as_str(), format!("depth {} of {}", floor.depth, dungeon.depths.1))
        }
        (_, Some(place)) => (place.name.as_str(), place.band.name().into()),
        _ => match view.settlement() {
            Some((settlement, angry)) => {
                (settlement.kind.name(), if angry { "turned against you" } else { country }.into())
            }
            None => ("Wilderness", country.into()),
        },
    };
    ui.fitted(area.cut_top(32.0), name, theme::TITLE);
    let mut row = area.cut_top(20.0);
    row.x += ui.label(row, &kind, theme::BODY.coloured(theme::TEAL)) + 8.0;
    if let Some(label) = view.place().and_then(|place| view.inhabitants(place).label()) {
        ui.label(row, label, theme::KEY.sized(14.0).coloured(theme::RED));
    }
    if let Some(text) = view.place().and_then(|place| super::law::still_to_do(view, place)) {
        ui.fitted(area.cut_top(20.0), &text, theme::BODY.coloured(theme::ORANGE));
    }
    let day = format!("Day {}, {}", view.clock.day(), view.clock.part_of_day(&view.data.rules));
    ui.pair(area.cut_top(20.0), (&day, theme::NOTE), (&view.clock.to_string(), theme::NOTE));
    area.cut_top(6.0);
}

fn hero(ui: &mut Ui, area: &mut Area, view: View) {
    let (hero, sheet) = (view.hero, view.sheet);
    let calling = format!("{} {}", view.data.classes[&hero.class].name, sheet.level);
    ui.pair(area.cut_top(28.0), (&hero.name, theme::HEADING), (&calling, theme::NOTE));
    let mut bar = |name: &str, (part, whole): (i32, i32), colour, value: String| {
        ui.bar(area.cut_top(24.0).inset(0.0, 2.0), part as f32 / whole.max(1) as f32, colour, name, &value);
    };
    bar(
        "Health",
        (hero.health, sheet.max_health),
        theme::BLOOD,
        format!("{} / {}", hero.health, sheet.max_health),
    );
    if sheet.max_mana > 0 {
        bar(
            "Mana",
            (hero.mana, sheet.max_mana),
            Colour::hex(0x3567a0),
            format!("{} / {}", hero.mana, sheet.max_mana),
        );
    }
    bar(
        "Load",
        (sheet.load, sheet.capacity),
        theme::BORDER,
        format!("{} / {} lb", sheet.load, sheet.capacity),
    );
    if sheet.level < view.data.rules.hero.top_level {
        let [this, next] = [0, 1].map(|more| hero.experience_for(view.data, sheet.level + more));
        let share = (hero.experience.saturating_sub(this) as i32, next.saturating_sub(this) as i32);
        let needed = format!("{} xp", theme::grouped(next.saturating_sub(hero.experience)));
        bar(&format!("Level {} in", sheet.level + 1), share, Colour::hex(0x5a3c82), needed);
    }
    let ((order, danger), palette) = (view.order(), ui.settings.palette);
    let gold = if hero.gold < 100_000 { theme::grouped(hero.gold) } else { format!("{}k", hero.gold / 1000) };
    let (gold, style) = (format!("{gold} gold"), theme::BODY.sized(13.0));
    let country = if view.floor().is_some() { String::new() } else { format!("{order} country") };
    ui.pair(
        area.cut_top(26.0),
        (&gold, style.coloured(theme::GOLD)),
        (&country, style.coloured(theme::danger(danger, palette))),
    );
}

fn statuses(ui: &mut Ui, area: &mut Area, view: View) -> Hovered {
    let (hero, sheet) = (view.hero, view.sheet);
    let passing = hero.statuses.iter().map(|(status, turns)| {
        let rules = view.data.status(status);
        let perks: String =
            rules.perks.iter().map(|perk| format!(" {}.", capitalised(&perk.words(view.data)))).collect();
        (format!("{} {turns}", rules.word), rules.colour.into(), format!("{}{perks}", rules.help))
    });
    let lasting = [
        (hero.recall.is_some(), "recalling", theme::PURPLE, "Word of Recall will soon carry you off."),
        (sheet.load > sheet.capacity, "burdened", theme::ORANGE, "You carry too much, and it slows you."),
        (
            hero.food < 400.0,
            if hero.food > 0.0 { "hungry" } else { "starving" },
            theme::ORANGE,
            "You have no food. Once starving, you lose health.",
        ),
        (
            hero.experience < hero.peak_experience || hero.drained != [0; 5],
            "drained",
            theme::PURPLE,
            "A healer can give back the experience or stats that you lost.",
        ),
    ];
    let lasting = lasting
        .into_iter()
        .filter(|it| it.0)
        .map(|(_, word, colour, help)| (word.to_string(), colour, help.to_string()));
    ui.chips(area, passing.chain(lasting))
}

/// Takes the bottom of `area`, and returns the part that it used.
fn jobs(ui: &mut Ui, area: &mut Area, view: View) -> Area {
    if view.jobs().is_empty() {
        return Area::default();
    }
    let whole = area.cut_bottom(22.0 + view.jobs().len() as f32 * JOB_ROW);
    let mut rows = whole;
    ui.label(rows.cut_top(22.0), "JOBS", theme::CAPTION);
    for job in view.jobs() {
        let style = theme::BODY.sized(13.0);
        ui.pair(
            rows.cut_top(JOB_ROW),
            (&job.title, style),
            (&job.state(), style.coloured(if job.is_done() { theme::GREEN } else { theme::GOLD })),
        );
    }
    whole
}

fn in_sight(ui: &mut Ui, area: &mut Area, view: View) -> Hovered {
    let mut creatures: Vec<_> = view.creatures().collect();
    creatures.sort_by_key(|creature| (!creature.is_hostile(view.data), creature.pos.steps_to(view.hero.pos)));
    area.cut_top(4.0);
    let heading = area.cut_top(24.0);
    let shown = creatures.len().min((area.h / CREATURE_ROW) as usize);
    if shown > 0 {
        let more = if shown < creatures.len() {
            format!("and {} more", creatures.len() - shown)
        } else {
            String::new()
        };
        ui.pair(heading, ("IN SIGHT", theme::CAPTION), (&more, theme::SMALL));
    }
    let mut hovered = None;
    for &creature in &creatures[..shown] {
        let (species, mut row) =
            (&view.data.species[&creature.species], area.cut_top(CREATURE_ROW).inset(0.0, 2.0));
        hovered = hovered.or(ui.hovers(row).then(|| (row, cards::creature(view, creature))));
        let frame = row.cut_left(36.0);
        ui.fill(frame, theme::RAISED);
        ui.icon(
            frame.inset(2.0, 2.0),
            view.data.sprites[&species.sprite].member(creature.id.number().into()),
        );
        row.cut_left(8.0);
        if creature.health < creature.max_health {
            ui.fill(
                Area::new(
                    row.x,
                    row.bottom() - 2.0,
                    row.w * creature.health as f32 / creature.max_health as f32,
                    2.0,
                ),
                theme::BLOOD,
            );
        }
        ui.fitted(
            row.cut_top(19.0),
            &capitalised(&creature.name(view.data)),
            if species.unique { theme::BODY.coloured(theme::ORANGE) } else { theme::BODY },
        );
        let (attitude, colour) = cards::attitude(view, creature);
        let way = crate::ui::toolkit::input::Key::Arrow(crate::base::Dir::nearest(
            creature.pos.vec() - view.hero.pos.vec(),
        ));
        let place = format!("{way} {}", creature.pos.steps_to(view.hero.pos));
        ui.pair(row.moved(0.0, -1.0), (&attitude, theme::SMALL.coloured(colour)), (&place, theme::SMALL));
    }
    hovered
}
