//! The hero's own pages: the character sheet, the bestiary and the jobs in hand.

use super::{UiAction, cards, closes, map, travel};
use crate::adventure::{Command, Job, Task, View, capitalised};
use crate::data::words::word;
use crate::data::{Sprite, Stat, Worth};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui};

const STAT_HELP: [&str; 5] = [
    "Melee damage, and what you can carry.",
    "Noticing traps; mana and spell power for mages, warlocks and rogues.",
    "Saving throws; mana and spell power for priests and rangers.",
    "Accuracy, armour, missile damage, and foiling thieves.",
    "Health.",
];

pub fn character(ui: &mut Ui, within: Area, view: View) -> Option<UiAction> {
    let (data, hero, sheet) = (view.data, view.hero, view.sheet);
    let (class, people) = (&data.classes[&hero.class], &data.peoples[&hero.people]);
    let mut dialog = ui.dialog(within, (900.0, 600.0), &hero.name);
    ui.aligned(
        dialog.corner,
        Align::Right,
        &format!("{} {}, level {}", people.name, class.name, sheet.level),
        theme::ROW.coloured(theme::QUIET),
    );
    let (mut first, mut second) =
        (dialog.body.cut_left(250.0).inset(0.0, 6.0), dialog.body.cut_left(290.0).inset(20.0, 6.0));
    let portrait = Area::around(first.cut_top(120.0).centre(), 112.0, 112.0);
    ui.fill(portrait, theme::RAISED);
    ui.icon(portrait.inset(8.0, 8.0), data.sprites[&class.sprite].first());

    let stat = |stat: Stat| {
        let drained = hero.drained[stat as usize];
        let value = if drained > 0 {
            format!("{} (drained {drained})", sheet.stat(stat))
        } else {
            sheet.stat(stat).to_string()
        };
        (capitalised(&word(stat)), value, STAT_HELP[stat as usize])
    };
    let figure = |name: &str, value: String, help| (name.to_string(), value, help);
    let peak = if hero.peak_experience > hero.experience {
        format!(" of {}", theme::grouped(hero.peak_experience))
    } else {
        String::new()
    };
    let life = [
        figure(
            "Experience",
            theme::grouped(hero.experience) + &peak,
            "If it has been drained, a healer or a potion can restore it.",
        ),
        figure("Greatest depth", view.greatest_depth().to_string(), "The black market's wares follow it."),
        figure(
            "Kills",
            view.bestiary().iter().map(|(_, kills)| kills).sum::<u32>().to_string(),
            "The bestiary lists them.",
        ),
        figure(
            "Food",
            format!("{} turns", theme::grouped(hero.food as u32)),
            "You eat from your pack when it runs low.",
        ),
        figure(
            "Lamp",
            format!("{} turns", theme::grouped(hero.fuel as u32)),
            "It burns only in the dark, and you fill it from your pack.",
        ),
    ];
    let fighting = [
        figure(
            "Health",
            format!("{} / {}", hero.health, sheet.max_health),
            "It comes back with time, unless you are poisoned, bleeding or starving.",
        ),
        figure("Mana", format!("{} / {}", hero.mana, sheet.max_mana), "It comes back with time."),
        figure("Damage a turn", format!("{:.1}", sheet.melee.mean_damage()), "If every blow lands."),
        figure(
            "Blows a turn",
            format!("{:.1}", sheet.melee.blows as f32 / 100.0),
            "A fraction is the chance of one more.",
        ),
        figure(
            "Melee skill",
            sheet.melee.skill.to_string(),
            "The chance to hit is skill against skill plus armour.",
        ),
        figure(
            "Damage a shot",
            cards::best_shot(view, hero, sheet)
                .map_or("none".into(), |shot| format!("{:.1}", shot.mean_damage())),
            "With the launcher in hand and your best ammunition.",
        ),
        figure("Armour", sheet.armour.to_string(), "It makes blows miss, and softens those that land."),
        figure("Speed", format!("{}%", sheet.speed), "Too heavy a load slows you."),
        figure("Spell power", format!("{}%", sheet.spell_power), "Of the damage and healing of spells."),
        figure(
            "Saving throw",
            format!("{:+}%", sheet.saving),
            "Against conditions, stat drain and mutation.",
        ),
        figure(
            "Stealth",
            format!("{:+}", sheet.traits.stealth),
            "Each point takes a tenth off the range at which you are noticed.",
        ),
        figure("Light", format!("{} grids", sheet.light), "How far you see in the dark."),
        figure("Load", format!("{} / {} lb", sheet.load, sheet.capacity), "With up to half, you can swim."),
    ];
    let mut help = None;
    for (column, figures) in [
        (&mut first, Stat::ALL.map(stat).into_iter().chain(life).collect::<Vec<_>>()),
        (&mut second, fighting.into()),
    ] {
        column.cut_top(6.0);
        for (name, value, about) in figures {
            let row = column.cut_top(27.0);
            ui.pair(row, (&name, theme::NOTE), (&value, theme::BODY));
            help = help.or(ui.hovers(row).then_some(about));
        }
    }

    let mut third = dialog.body.inset(0.0, 10.0);
    let small = theme::BODY.sized(13.0);
    ui.label(third.cut_top(22.0), "TRAITS", theme::CAPTION);
    let gifts: Vec<String> = sheet.melee.traits.gifts.iter().map(|perk| perk.words(data)).collect();
    ui.paragraph(
        &mut third,
        &if gifts.is_empty() { "None.".into() } else { capitalised(&gifts.join("; ")) + "." },
        small,
    );
    ui.label(third.cut_top(32.0).moved(0.0, 5.0), "MUTATIONS", theme::CAPTION);
    hero.mutations.is_empty().then(|| ui.paragraph(&mut third, "None.", small));
    for mutation in hero.mutations.iter().map(|it| &data.mutations[it]) {
        let perks: Vec<String> = mutation.perks.iter().map(|perk| perk.words(data)).collect();
        let colour = match mutation.worth {
            Worth::Good => theme::GREEN,
            Worth::Mixed => theme::GOLD,
            Worth::Bad => theme::RED,
        };
        ui.paragraph(
            &mut third,
            &format!("{}: {}.", mutation.name, perks.join("; ")),
            small.coloured(colour),
        );
    }
    let closed = closes(ui, &mut dialog.keys);
    ui.aligned(
        dialog.keys,
        Align::Right,
        help.unwrap_or("Point at a figure to learn what it does."),
        theme::NOTE,
    );
    closed
}

pub fn bestiary(ui: &mut Ui, within: Area, view: View, list: &mut List) -> Option<UiAction> {
    let palette = ui.settings.palette;
    let mut met = view.bestiary();
    met.reverse();
    let mut dialog = ui.dialog(within, (840.0, 620.0), "Creatures met");
    ui.aligned(
        dialog.corner,
        Align::Right,
        &format!("{} of {}", met.len(), view.data.species.len()),
        theme::NOTE,
    );
    let [left, mut card] = crate::ui::toolkit::widgets::split(ui, dialog.body);
    let row = |(species, _): &(&crate::data::Species, u32)| {
        let row = Row::new(capitalised(&species.name)).with_icon(view.data.sprites[&species.sprite].first());
        row.noted(format!("level {}", species.level), theme::danger(species.level, palette))
            .coloured(if species.unique { theme::ORANGE } else { theme::PARCHMENT })
    };
    list.show(ui, left, &met.iter().map(row).collect::<Vec<_>>());
    met.get(list.selected)
        .into_iter()
        .for_each(|(species, _)| cards::species(view, species).show(ui, &mut card));
    closes(ui, &mut dialog.keys)
}

pub fn job_icon(view: View, job: &Job) -> Sprite {
    let family = match &job.task {
        Task::Bounty(species) | Task::Hunt(species) => &view.data.species[species].sprite,
        Task::Fetch(_) => &view.data.kit.parcel,
        Task::Letter(_) => &view.data.kit.letter,
        Task::Restore(_) => &view.data.kit.law,
    };
    view.data.sprites[family].first()
}

pub fn job_card(view: View, job: &Job) -> crate::ui::toolkit::widgets::Card {
    let next = if job.is_done() {
        "It is done. Any inn will pay you.".into()
    } else {
        match view.trail_of(job) {
            pos if job.quarry().is_some()
                && pos == job.at
                && pos.block().steps_to(view.hero.pos.block()) <= 1 =>
            {
                "None are about. More come at dusk and at dawn, and while you are away.".into()
            }
            pos => format!("From here: {}.", map::bearing(view, pos)),
        }
    };
    crate::ui::toolkit::widgets::Card {
        icon: Some(job_icon(view, job)),
        title: (job.title.clone(), None),
        subtitle: format!("pays {} gold", theme::grouped(job.pay)),
        lines: vec![
            (job.terms.clone(), theme::BODY),
            crate::ui::toolkit::widgets::gap(),
            (next, theme::BODY.coloured(theme::GOLD)),
        ],
        ..Default::default()
    }
}

pub fn jobs(
    ui: &mut Ui,
    within: Area,
    view: View,
    list: &mut List,
    preview: &mut travel::Preview,
) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (840.0, 410.0), "Jobs");
    let [left, mut card] = crate::ui::toolkit::widgets::split(ui, dialog.body);
    let row = |job: &Job| {
        Row::new(&job.title)
            .with_icon(job_icon(view, job))
            .noted(job.state(), if job.is_done() { theme::GREEN } else { theme::GOLD })
    };
    list.careful = true;
    let chosen = list.show(ui, left, &view.jobs().iter().map(row).collect::<Vec<_>>());
    let Some(job) = view.jobs().get(list.selected) else {
        ui.paragraph(
            &mut left.inset(10.0, 10.0),
            "You have none. Inns, in towns and cities, have work to offer.",
            theme::NOTE,
        );
        return closes(ui, &mut dialog.keys);
    };
    let mut about = job_card(view, job);
    let mut walk = None;
    if !job.is_done() && view.floor().is_none() {
        let journey = preview.select(view, travel::journey_to_job(job));
        about.lines.extend(preview.lines(view, ui.settings.palette));
        if ui.hint(&mut dialog.keys, Key::Enter, "Walk there") || chosen.is_some() {
            walk = Some(UiAction::Travel(journey));
        }
        preview.offer_other_way(ui, &mut dialog.keys, view);
    }
    about.show(ui, &mut card);
    let abandon = UiAction::Open(super::Overlay::Confirm(
        format!("Give up this job? ({})", job.title),
        Command::Abandon(list.selected),
    ));
    let abandons = ui.hint(&mut dialog.keys, Key::Char('A'), "Abandon").then_some(abandon);
    closes(ui, &mut dialog.keys).or(abandons).or(walk)
}
