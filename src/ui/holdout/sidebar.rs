//! The day, the night to come, the citizen, and the zone.

use super::pages::{self, Page};
use super::{UiAction, map, senses, vistas, words};
use crate::data::words::{capitalised, word};
use crate::holdout::ground::Spot;
use crate::holdout::{Office, Place, Thirst, View};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

/// Lays out rows from the top, and remembers what the pointer asks of them.
struct Column<'a> {
    ui: &'a mut Ui,
    area: Area,
    hovered: Option<(Area, Vec<Line>)>,
    wish: Option<UiAction>,
}

impl Column<'_> {
    fn offer(&mut self, area: Area, about: impl FnOnce() -> Vec<Line>, wish: UiAction) {
        if self.ui.hovers(area) {
            self.hovered = Some((area, about()));
            self.wish = self.ui.clicked(area).then_some(wish);
        }
    }

    fn figure(&mut self, name: &str, (value, colour): (&str, Colour), about: &str, action: Action) {
        let row = self.area.cut_top(20.0);
        self.ui.pair(row, (name, theme::NOTE.sized(13.0)), (value, theme::BODY.sized(13.0).coloured(colour)));
        self.offer(row, || vec![(about.into(), theme::BODY)], UiAction::Act(action));
    }

    fn bar(&mut self, share: f32, colour: Colour, name: &str, value: &str) -> Area {
        let row = self.area.cut_top(24.0).inset(0.0, 2.0);
        self.ui.bar(row, share, colour, name, value);
        row
    }
}

pub fn show(ui: &mut Ui, side: Area, view: View) -> Option<UiAction> {
    ui.panel(side);
    let mut column = Column { ui, area: side.inset(16.0, 12.0), hovered: None, wish: None };
    day(&mut column, view);
    tonight(&mut column, view);
    citizen(&mut column, view);
    whereabouts(&mut column, view);
    let Column { hovered, wish, .. } = column;
    if let Some((anchor, lines)) = hovered {
        ui.tooltip(Area { x: side.x, h: 0.0, w: side.w, ..anchor }, ui.screen, &lines);
    }
    wish
}

fn day(column: &mut Column, view: View) {
    column.ui.fitted(column.area.cut_top(32.0), &view.town.name, theme::TITLE);
    let (dawn, attack) = view.rules.day;
    let day = view
        .nights_agreed()
        .map_or(format!("Day {}", view.day), |nights| format!("Day {} of {nights}", view.day.min(nights)));
    let colour = if senses::is_late(view) { theme::BLOOD } else { Colour::hex(0x8a6a2c) };
    let row = column.bar(
        f32::from(attack.saturating_sub(view.minute)) / f32::from(attack - dawn),
        colour,
        &day,
        &view.clock(),
    );
    let about =
        format!("The horde comes at {}:{:02}. Time moves only when you do.", attack / 60, attack % 60);
    column.offer(row, || vec![(about, theme::BODY)], UiAction::Act(Action::EndDay));
    let chart = column.area.cut_top((column.area.h - 440.0).clamp(90.0, 170.0)).inset(0.0, 4.0);
    map::small(column.ui, chart, view);
    column.offer(
        chart,
        || vec![("The desert, as the town knows it.".into(), theme::BODY)],
        UiAction::Act(Action::Map),
    );
}

pub fn outlook(view: View) -> (String, Colour) {
    let defence = view.defence();
    match view.estimate() {
        _ if view.town.fell_on.is_some() => ("The town has fallen".into(), theme::RED),
        Some((_, most)) if most <= defence => ("The walls will hold".into(), theme::GREEN),
        Some((least, most)) if least <= defence => {
            (format!("Short by up to {}", most - defence), theme::GOLD)
        }
        Some((least, most)) => (format!("Short by {} to {}", least - defence, most - defence), theme::RED),
        None => ("Nobody knows how many".into(), theme::ORANGE),
    }
}

fn tonight(column: &mut Column, view: View) {
    let (verdict, colour) = outlook(view);
    column.ui.label(column.area.cut_top(24.0), &verdict, theme::KEY.sized(14.0).coloured(colour));
    let (least, most) = view.estimate().unwrap_or(view.usual_attack());
    let horde = format!("{}{least}–{most}", if view.estimate().is_some() { "" } else { "perhaps " });
    let about = "How many will come tonight. Each citizen who scans from the watchtower narrows it.";
    column.figure("Horde", (&horde, theme::PARCHMENT), about, Action::Visit(Spot::Works));
    let parts: Vec<String> = view
        .defences()
        .iter()
        .filter(|(_, part)| *part > 0)
        .map(|(name, part)| format!("{name}: {part}."))
        .collect();
    column.figure(
        "Defence",
        (&view.defence().to_string(), colour),
        &parts.join(" "),
        Action::Visit(Spot::Works),
    );
    let gate = if view.town.gate_open { ("open", theme::ORANGE) } else { ("shut", theme::GREEN) };
    column.figure(
        "Gate",
        gate,
        "Open at the attack, it cancels the town's defence.",
        Action::Visit(Spot::Gate),
    );
    let water = if view.town.well < view.alive() { theme::RED } else { theme::SKY };
    column.figure(
        "Well",
        (&words::water_left(view).replace(" rations", "").replace(" ration", ""), water),
        "Each citizen needs a ration a day.",
        Action::Visit(Spot::Well),
    );
    let inside = view.roll().filter(|it| it.death.is_none() && it.is_inside).count();
    column.figure(
        "Citizens",
        (&format!("{inside} in, {} out", view.alive() as usize - inside), theme::PARCHMENT),
        "The living.",
        Action::Visit(Spot::Roll),
    );
}

fn citizen(column: &mut Column, view: View) {
    let me = view.me;
    column.area.cut_top(6.0);
    let mut row = column.area.cut_top(28.0);
    row.w -= column.ui.aligned(
        row,
        crate::ui::toolkit::widgets::Align::Right,
        &me.profession.map_or("resident".into(), word),
        theme::NOTE.sized(13.0),
    ) + 8.0;
    column.ui.fitted(row, &me.name, theme::HEADING);
    let extra =
        if me.today.building_points > 0 { format!(" +{}", me.today.building_points) } else { String::new() };
    let row = column.bar(
        f32::from(me.points) / f32::from(view.rules.action_points.max(1)),
        Colour::hex(0x3567a0),
        "Action points",
        &format!("{}{extra}", me.points),
    );
    column.offer(
        row,
        || {
            vec![(
                "Spent on building and on entering zones. Water and food each refill them once a day.".into(),
                theme::BODY,
            )]
        },
        UiAction::Act(Action::Bag),
    );
    let heeded = format!("{} of {}", view.trusted_by(), view.alive().saturating_sub(1));
    let about =
        "How many would do as you ask. Giving, building and rescuing earn their trust, and taking loses it.";
    column.figure("Trusted by", (&heeded, theme::PARCHMENT), about, Action::Visit(Spot::Forum));

    let mut slots = column.area.cut_top(44.0).inset(0.0, 3.0);
    let (width, mut carried) =
        (slots.w / view.rules.bag.max(1) as f32, me.bag.iter().map(|id| &view.data.holdout.supplies[id]));
    for _ in 0..view.rules.bag {
        let (slot, supply) = (slots.cut_left(width).inset(1.5, 0.0), carried.next());
        column.ui.rounded(slot, if supply.is_some() { theme::RAISED } else { theme::WELL });
        if let Some(supply) = supply {
            column.ui.icon(slot.inset(3.0, 3.0), vistas::sprite(view, &supply.sprite));
            column.offer(slot, || pages::goods::card(view, supply).into_tooltip(), UiAction::Open(Page::Bag));
        }
    }
    let ghoul = format!("ghoul {}", me.ghoul.unwrap_or(0));
    let chips = [
        (me.today.drank, "has drunk", theme::SKY, "You have had today's water."),
        (me.today.ate, "has eaten", theme::GREEN, "You have had today's food."),
        (me.thirst == Thirst::Thirsty, "thirsty", theme::ORANGE, "Another dry night dehydrates you."),
        (
            me.thirst == Thirst::Dehydrated,
            "dehydrated",
            theme::RED,
            "Another dry night kills you. Water will not refill your points today.",
        ),
        (
            me.wounded,
            "wounded",
            theme::RED,
            "One point fewer a day, and infected by morning unless it is bandaged.",
        ),
        (me.infected, "infected", theme::RED, "It may kill you tonight. Medicine or a shaman cures it."),
        (
            me.terrified,
            "terrified",
            theme::PURPLE,
            "You cannot fight, and count for no control, until you are calmed.",
        ),
        (
            me.ghoul.is_some(),
            &ghoul,
            theme::PURPLE,
            "Your hunger, which kills at 100. Flesh, or a citizen, sates it.",
        ),
        (
            view.neighbour(view.seat).is_shunned,
            "shunned",
            theme::RED,
            "The town will not let you build, or take from the bank.",
        ),
        (
            view.holds_office(Office::Guide),
            "guide",
            theme::GOLD,
            "Everyone in your zone counts for more control.",
        ),
        (
            view.holds_office(Office::Shaman),
            "shaman",
            theme::GOLD,
            "You can call rain at the well, and cure from the roll.",
        ),
        (me.today.watches, "on watch", theme::GOLD, "You will add to tonight's defence, at some risk."),
        (me.today.camps, "camped", theme::GOLD, "You will spend the night here, unless you leave the zone."),
    ];
    let chips =
        chips.into_iter().filter(|it| it.0).map(|(_, name, colour, help)| (name.into(), colour, help.into()));
    column.hovered = column.ui.chips(&mut column.area, chips).or(column.hovered.take());
}

fn whereabouts(column: &mut Column, view: View) {
    column.area.cut_top(6.0);
    match view.me.place {
        Place::Town => {}
        Place::Ruin(_) => {
            _ = column.bar(
                f32::from(view.me.today.air) / f32::from(view.rules.great_ruin.air.max(1)),
                theme::BLOOD,
                "Air",
                &words::counted(view.me.today.air, "step"),
            )
        }
        Place::Desert(zone) => {
            let ((control, zombies), away) = (view.control(), view.distance_home(zone));
            column.ui.fitted(
                column.area.cut_top(24.0),
                &capitalised(&view.bearing(zone)),
                theme::HEADING.sized(15.0),
            );
            let (name, colour) =
                if view.is_pinned() { ("Pinned", theme::BLOOD) } else { ("Control", theme::MOSS) };
            let row = column.bar(
                f32::from(control.max(1)) / f32::from((control + zombies).max(1)),
                colour,
                name,
                &format!("{control} against {zombies}"),
            );
            column.offer(row, || vec![("Each citizen here counts 2, and each zombie 1. If they outnumber you, you are pinned.".into(), theme::BODY)], UiAction::Act(Action::Deeds));
            let colour = if away > view.points_in_reach() { theme::RED } else { theme::PARCHMENT };
            let about = "The points that it takes to walk home, and those that you have, counting your water and food.";
            column.figure(
                "Way home",
                (&format!("{away} of your {} points", view.points_in_reach()), colour),
                about,
                Action::Visit(Spot::Gate),
            );
            let is_bare = view.note(zone).is_some_and(|it| it.searched_out) || zone == view.centre();
            column.figure(
                "Ground",
                if is_bare { ("picked over", theme::QUIET) } else { ("worth searching", theme::GREEN) },
                "A zone has a few good finds, and then only scrap.",
                Action::Search,
            );
        }
    }
}
