//! The sidebar: the day, the night to come, the citizen, and the zone.

use super::action::{Page, UiAction};
use super::sprites::sprite;
use super::talk::Gestures;
use super::words::{self, Verdict};
use super::{hints, map, pages};
use crate::base::BlockPos;
use crate::data::words::{capitalised, counted, word};
use crate::holdout::layout::Spot;
use crate::holdout::{AttackRange, Controller, Office, Pace, Phase, Place, SeatView, Sharing, Thirst, text};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, Ui};

const DAY_BAR: Colour = Colour::hex(0x8a6a2c);
const ACTION_POINT_BAR: Colour = Colour::hex(0x3567a0);

const LEAST_HEIGHT: f32 = 630.0;

/// Lays out rows from the top, and remembers what the pointer asks of them.
struct Column<'a> {
    ui: &'a mut Ui,
    area: Area,
    /// The row under the pointer, and its tooltip.
    hovered: Option<(Area, Vec<Line>)>,
    clicked: Option<UiAction>,
}

impl Column<'_> {
    /// Gives a part of the sidebar a tooltip, and something that a click on it does.
    fn link(&mut self, area: Area, tooltip: impl FnOnce() -> Vec<Line>, action: UiAction) {
        if self.ui.hovers(area) {
            self.hovered = Some((area, tooltip()));
            self.clicked = self.ui.clicked(area).then_some(action);
        }
    }

    fn explain(&mut self, area: Area, about: &str, action: Action) {
        self.link(area, || vec![(about.into(), theme::BODY)], action.into());
    }

    fn figure(&mut self, name: &str, value: Verdict, about: &str, action: Action) {
        let row = self.area.cut_top(20.0);
        let value_style = theme::BODY.sized(13.0).coloured(value.colour);
        self.ui.pair(row, (name, theme::NOTE.sized(13.0)), (&value.text, value_style));
        self.explain(row, about, action);
    }

    fn bar(&mut self, share: f32, colour: Colour, name: &str, value: &str) -> Area {
        let row = self.area.cut_top(24.0).inset(0.0, 2.0);
        self.ui.bar(row, share, colour, name, value);
        row
    }
}

pub fn show(ui: &mut Ui, side: Area, view: &SeatView, gestures: &Gestures) -> Option<UiAction> {
    ui.in_column(side, LEAST_HEIGHT, |ui, side| show_column(ui, side, view, gestures))
}

fn show_column(ui: &mut Ui, side: Area, view: &SeatView, gestures: &Gestures) -> Option<UiAction> {
    ui.panel(side);
    let mut column = Column { ui, area: side.inset(16.0, 12.0), hovered: None, clicked: None };
    day(&mut column, view, gestures);
    tonight(&mut column, view);
    town(&mut column, view);
    citizen(&mut column, view);
    if view.me.is_alive() {
        bag(&mut column, view);
        conditions(&mut column, view);
    }
    column.area.cut_top(6.0);
    match view.me.place {
        Place::Town => {}
        Place::Desert(pos) => zone(&mut column, view, pos),
        Place::Ruin(_) => air(&mut column, view),
    }
    let Column { hovered, clicked, .. } = column;
    if let Some((anchor, lines)) = hovered {
        ui.tooltip(Area { x: side.x, h: 0.0, w: side.w, ..anchor }, ui.screen, &lines);
    }
    clicked
}

fn day(column: &mut Column, view: &SeatView, gestures: &Gestures) {
    column.ui.fitted_label(column.area.cut_top(32.0), &view.town.name, theme::TITLE);
    let hours = &view.rules().day;
    let day = match view.nights_agreed {
        Some(nights) => format!("Day {} of {nights}", view.day.min(nights)),
        None => format!("Day {}", view.day),
    };
    let colour = if hints::is_late(view) { theme::BLOOD } else { DAY_BAR };
    let row =
        column.bar(view.time_left().ratio(hours.attack - hours.dawn), colour, &day, &view.time.to_string());
    let pace = match view.sharing.map(|it| it.terms.pace) {
        None => "Time moves only when you do.",
        Some(Pace::Brisk) => "The clock runs, and jumps when nobody has anything to do.",
        Some(Pace::Slow) => "That is by the host's own clock.",
    };
    column.explain(row, &format!("The horde comes at {}. {pace}", hours.attack), Action::EndDay);
    if let Some(sharing) = view.sharing {
        company(column, view, sharing);
    }
    let minimap = column.area.cut_top((column.area.h - 490.0).clamp(60.0, 170.0)).inset(0.0, 4.0);
    map::minimap(column.ui, minimap, view, gestures);
    column.explain(minimap, "The desert, as the town knows it.", Action::Map);
}

/// Where this person's day has got to, and who is ready for its end.
fn company(column: &mut Column, view: &SeatView, sharing: Sharing) {
    let me = &view.me;
    let is_brisk = sharing.terms.pace == Pace::Brisk;
    let own_time = if is_brisk { me.busy_until.max(view.time) } else { me.busy_until };
    let is_ahead = view.neighbour(view.seat).is_ahead;
    let about = "What you do takes effect at once, and uses up your own day.";
    if me.is_alive() {
        let verdict =
            Verdict::new(own_time.to_string(), if is_ahead { theme::ORANGE } else { theme::PARCHMENT });
        column.figure("Your own day is at", verdict, about, Action::EndDay);
    }
    let all = || view.roll.iter().filter(|it| it.controller == Controller::Person);
    // With nobody left alive, it is the dead who are waited for.
    let is_anybody_alive = all().any(|it| it.is_alive());
    let people = || all().filter(|it| it.is_alive() || !is_anybody_alive);
    let ready = format!("{} of {}", people().filter(|it| it.is_ready).count(), people().count());
    let verdict = match sharing.phase {
        Phase::Paused => Verdict::new("paused", theme::ORANGE),
        _ if me.today.is_ready => Verdict::new(format!("{ready}, and you are"), theme::GREEN),
        _ => Verdict::new(ready, theme::PARCHMENT),
    };
    if is_brisk || sharing.phase == Phase::Paused {
        column.figure("Ready", verdict, "The attack comes as soon as everybody is ready.", Action::People);
    }
    if let Some(ahead) = people().find(|it| it.seat != view.seat && !it.is_ready && it.is_ahead) {
        let about = "They have got far ahead. The clock jumps as you use up your own day.";
        column.figure(
            "Kept waiting",
            Verdict::new(view.name(ahead.seat), theme::ORANGE),
            about,
            Action::People,
        );
    }
}

fn defence_parts(view: &SeatView) -> String {
    let defence = view.defence;
    let parts = [
        ("The fence", defence.fence),
        ("Constructions", defence.buildings),
        ("Objects in the bank", defence.bank_objects),
        ("Events and special things", defence.makeshift),
        ("In reserve", defence.reserve),
        ("Guardians", defence.guardians),
        ("The watch", defence.watch),
        ("Houses", defence.houses),
    ];
    let counting = parts.into_iter().filter(|(_, part)| *part > 0);
    let sentences: Vec<String> = counting.map(|(name, part)| format!("{name}: {part}.")).collect();
    if sentences.is_empty() { "A fallen town has none.".into() } else { sentences.join(" ") }
}

fn tonight(column: &mut Column, view: &SeatView) {
    let outlook = words::headline(view);
    column.ui.label(
        column.area.cut_top(24.0),
        &outlook.text,
        theme::KEY.sized(14.0).coloured(outlook.colour),
    );
    let AttackRange { least, most } = view.expected_attack();
    let doubt = if view.estimate.is_some() { "" } else { "perhaps " };
    column.figure(
        "Horde",
        Verdict::new(format!("{doubt}{least}–{most}"), theme::PARCHMENT),
        "How many will come tonight. Each citizen who scans from the watchtower narrows it.",
        Action::Visit(Spot::Works),
    );
    let defence = Verdict::new(view.defence.total().to_string(), outlook.colour);
    column.figure("Defence", defence, &defence_parts(view), Action::Visit(Spot::Works));
    column.figure(
        "Waves",
        Verdict::new(words::wave_sides(view), theme::PARCHMENT),
        "The walls that the tower expects the three waves at. The last is the biggest, and one may veer.",
        Action::EndDay,
    );
}

fn town(column: &mut Column, view: &SeatView) {
    let gate = if view.town.gate_open {
        Verdict::new("open", theme::ORANGE)
    } else {
        Verdict::new("shut", theme::GREEN)
    };
    column.figure(
        "Gate",
        gate,
        "Open at the attack, it cancels the town's defence.",
        Action::Visit(Spot::Gate),
    );
    let colour = if view.town.well < view.alive { theme::RED } else { theme::SKY };
    let water = if view.town.well == 0 {
        "dry".into()
    } else {
        format!("{}{}", view.town.well, words::water_lasts(view))
    };
    column.figure(
        "Well",
        Verdict::new(water, colour),
        "Each citizen needs a ration a day.",
        Action::Visit(Spot::Well),
    );
    let inside = view.roll.iter().filter(|it| it.is_alive() && it.is_inside).count() as u32;
    let citizens = Verdict::new(format!("{inside} in, {} out", view.alive - inside), theme::PARCHMENT);
    column.figure("Citizens", citizens, "The living.", Action::Visit(Spot::Roll));
    let morale = view.town.affairs.morale;
    let (low, high) = view.data.holdout.life.morale.thresholds;
    let colour = if morale < low {
        theme::RED
    } else if morale >= high {
        theme::GREEN
    } else {
        theme::PARCHMENT
    };
    column.figure(
        "Morale",
        Verdict::new(morale.to_string(), colour),
        &words::morale_help(view),
        Action::Town,
    );
}

fn citizen(column: &mut Column, view: &SeatView) {
    let me = &view.me;
    column.area.cut_top(6.0);
    let mut row = column.area.cut_top(28.0);
    let profession = me.profession.map_or("resident".into(), word);
    row.w -= column.ui.aligned(row, Align::Right, &profession, theme::NOTE.sized(13.0)) + 8.0;
    column.ui.fitted_label(row, &me.name, theme::HEADING);
    if let Some(death) = me.death {
        column.ui.fitted_label(column.area.cut_top(24.0), &crate::holdout::text::death(death), theme::NOTE);
        return;
    }

    let points = match me.today.building_points {
        0 => me.action_points.to_string(),
        building_points => format!("{} +{building_points}", me.action_points),
    };
    let share = f32::from(me.action_points) / f32::from(view.max_action_points().max(1));
    let row = column.bar(share, ACTION_POINT_BAR, "Action points", &points);
    column.explain(
        row,
        "Spent on building and on entering zones. Water and food each refill them once a day.",
        Action::Bag,
    );
    column.figure(
        "Trusted by",
        Verdict::new(words::trusted_by(view), theme::PARCHMENT),
        "How many would do as you ask. Giving, building and rescuing earn their trust, and taking loses it.",
        Action::Visit(Spot::Forum),
    );
}

fn bag(column: &mut Column, view: &SeatView) {
    let size = view.bag_size().max(view.me.bag.len());
    let mut slots = column.area.cut_top(44.0).inset(0.0, 3.0);
    let width = slots.w / size.max(1) as f32;
    let mut carried = view.me.bag.supplies(&view.data);
    for _ in 0..size {
        let slot = slots.cut_left(width).inset(1.5, 0.0);
        let Some(supply) = carried.next() else {
            column.ui.rounded(slot, theme::SUNKEN);
            continue;
        };
        column.ui.rounded(slot, theme::RAISED);
        column.ui.icon(slot.inset(3.0, 3.0), sprite(view, &supply.sprite));
        column.link(slot, || pages::supplies::card(view, supply).into_tooltip(), UiAction::Open(Page::Bag));
    }
}

fn conditions(column: &mut Column, view: &SeatView) {
    use theme::{GOLD, GREEN, ORANGE, PURPLE, RED, SKY};
    let me = &view.me;
    let mut chips = Vec::new();
    let mut chip = |applies: bool, name: &str, colour: Colour, help: &str| {
        if applies {
            chips.push((name.to_string(), colour, help.to_string()));
        }
    };
    chip(me.today.drank, "has drunk", SKY, "You have had today's water.");
    chip(me.today.ate, "has eaten", GREEN, "You have had today's food.");
    chip(me.thirst == Thirst::Thirsty, "thirsty", ORANGE, "Another dry night dehydrates you.");
    let help = "Another dry night kills you. Water will not refill your points today.";
    chip(me.thirst == Thirst::Dehydrated, "dehydrated", RED, help);
    chip(me.wounded, "wounded", RED, "One point fewer a day, and infected by morning unless it is bandaged.");
    let cure = if view.kind_rules().one_rite {
        "It may kill you tonight. Medicine cures it, and a caller may know another way."
    } else {
        "It may kill you tonight. Medicine or a shaman cures it."
    };
    chip(me.infected, "infected", RED, cure);
    chip(
        me.terrified,
        "terrified",
        PURPLE,
        "You cannot fight, and count for no control, until you are calmed.",
    );
    let ghoul = format!("ghoul {}", me.ghoul_hunger.unwrap_or(0));
    chip(me.is_ghoul(), &ghoul, PURPLE, "Your hunger, which kills at 100. Flesh, or a citizen, sates it.");
    chip(
        me.vices.is_drunk,
        "drunk",
        ORANGE,
        &(capitalised(&text::modifiers(&view.data.holdout.life.vices.drunk)) + "."),
    );
    chip(me.vices.is_hungover, "hungover", ORANGE, "You have a point fewer, and cannot drink spirits today.");
    chip(me.vices.is_dependent, "dependent", PURPLE, "Two days with no dose kill you. A purge cures it.");
    chip(view.is_shunned(), "shunned", RED, "The town will not let you build, or take from the bank.");
    chip(view.holds_office(Office::Guide), "guide", GOLD, "Everyone in your zone counts for more control.");
    chip(
        view.holds_office(Office::Shaman),
        "shaman",
        GOLD,
        "You can call rain at the well, and cure from the roll.",
    );
    chip(
        me.today.is_on_watch,
        &format!("on watch, {}", me.today.post.dir().name()),
        GOLD,
        "You will add to tonight's defence, at some risk.",
    );
    chip(me.today.is_camping, "camped", GOLD, "You will spend the night here, unless you leave the zone.");
    if let Some(hovered) = column.ui.chips(&mut column.area, chips) {
        column.hovered = Some(hovered);
    }
}

fn air(column: &mut Column, view: &SeatView) {
    let air = view.me.today.air;
    let usual =
        if view.maze.is_some() { view.data.holdout.life.maze.air } else { view.rules().great_ruin.air };
    let share = f32::from(air) / f32::from(usual.max(air).max(1));
    column.bar(share, theme::BLOOD, "Air", &counted(air, "step"));
    if let Some(maze) = &view.maze {
        let heard = Verdict::new(
            words::zombies(maze.heard.into()),
            if maze.heard > 0 { theme::ORANGE } else { theme::QUIET },
        );
        column.figure(
            "You hear",
            heard,
            "They move half as fast as you. Step into one to strike it.",
            Action::Visit(Spot::Gate),
        );
    }
}

fn zone(column: &mut Column, view: &SeatView, zone: BlockPos) {
    column.ui.fitted_label(
        column.area.cut_top(24.0),
        &capitalised(&text::bearing(view, zone)),
        theme::HEADING.sized(15.0),
    );
    let hold = if view.is_pinned {
        Verdict::new("Pinned", theme::BLOOD)
    } else {
        Verdict::new("Control", theme::MOSS)
    };
    let share = f32::from(view.control.max(1)) / f32::from((view.control + view.zombies()).max(1));
    let row =
        column.bar(share, hold.colour, &hold.text, &format!("{} against {}", view.control, view.zombies()));
    let usual = view.rules().professions.control.usual;
    let about = format!(
        "Each citizen here counts {usual}, and each zombie 1. If they outnumber you, you are pinned."
    );
    column.explain(row, &about, Action::Deeds);

    let way_home = view.distance_home(zone);
    let points = view.points_in_reach();
    let colour = if way_home > points { theme::RED } else { theme::PARCHMENT };
    column.figure(
        "Way home",
        Verdict::new(format!("{way_home} of your {}", counted(points, "point")), colour),
        "The points that it takes to walk home, and those that you have, counting your water and food.",
        Action::Visit(Spot::Gate),
    );
    let is_bare = view.note(zone).is_some_and(|note| note.searched_out);
    let ground = if is_bare {
        Verdict::new("picked over", theme::QUIET)
    } else {
        Verdict::new("worth searching", theme::GREEN)
    };
    column.figure("Ground", ground, "A zone has a few good finds, and then only scrap.", Action::Search);
}
