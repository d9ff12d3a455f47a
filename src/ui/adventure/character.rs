//! The character sheet.

use super::action::{UiAction, close_button};
use super::cards;
use crate::adventure::{Standing, View};
use crate::data::words::{agreeing, capitalised, counted, word};
use crate::data::{KeepsakeSort, Perk, Stat, Worth};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

/// One line of the sheet.
struct Field {
    name: String,
    value: String,
    /// Shown while the pointer is on the line.
    help: &'static str,
}

fn field(name: &str, value: impl ToString, help: &'static str) -> Field {
    Field { name: name.into(), value: value.to_string(), help }
}

fn stat_field(view: View, stat: Stat) -> Field {
    const HELP: [&str; 5] = [
        "Melee damage, and what you can carry.",
        "Noticing traps; mana and spell power for mages, warlocks and rogues.",
        "Saving throws; mana and spell power for priests and rangers.",
        "Accuracy, armour, missile damage, and foiling thieves.",
        "Health.",
    ];
    let value = match view.hero.drained[stat as usize] {
        0 => view.sheet.stat(stat).to_string(),
        drained => format!("{} (drained {drained})", view.sheet.stat(stat)),
    };
    field(&capitalised(&word(stat)), value, HELP[stat as usize])
}

/// The first column: stats, and how the life has gone.
fn life_fields(view: View) -> Vec<Field> {
    let hero = view.hero;
    let mut experience = theme::grouped(hero.experience);
    if hero.peak_experience > hero.experience {
        experience += &format!(" of {}", theme::grouped(hero.peak_experience));
    }
    let kills: u32 = view.bestiary().iter().map(|(_, kills)| kills).sum();
    let turns = |turns: u32| format!("{} {}", theme::grouped(turns), agreeing(turns, "turn", "turns"));
    let Standing { points, grade, .. } = Standing::of(view);
    let mut fields = Vec::from(Stat::ALL.map(|stat| stat_field(view, stat)));
    fields.extend([
        field("Experience", experience, "If it has been drained, a healer or a potion can restore it."),
        field("Greatest depth", view.greatest_depth(), "The black market's wares follow it."),
        field("Kills", kills, "The bestiary lists them."),
        field("Food", turns(hero.food as u32), "You eat from your pack when it runs low."),
        field("Lamp", turns(hero.fuel as u32), "It burns only in the dark, and you fill it from your pack."),
        field(
            "Rilmani",
            format!("{points}, {grade}"),
            "Errands raise your standing, and it opens their wares.",
        ),
    ]);
    fields
}

/// The second column: what matters in a fight.
fn combat_fields(view: View) -> Vec<Field> {
    let View { hero, sheet, .. } = view;
    let health = format!("{} / {}", view.health, sheet.max_health);
    let blows = format!("{:.1}", sheet.melee.blows as f32 / 100.0);
    let shot = cards::best_shot(view, hero, sheet)
        .map_or("none".into(), |shot| format!("{:.1}", shot.mean_damage()));
    let stealth = format!("{:+}", sheet.traits.stealth);
    vec![
        field("Health", health, "It comes back with time, unless you are poisoned, bleeding or starving."),
        field("Mana", format!("{} / {}", hero.mana, sheet.max_mana), "It comes back with time."),
        field("Damage a turn", format!("{:.1}", sheet.melee.mean_damage()), "If every blow lands."),
        field("Blows a turn", blows, "A fraction is the chance of one more."),
        field("Melee skill", sheet.melee.skill, "The chance to hit is skill against skill plus armour."),
        field("Damage a shot", shot, "With the launcher in hand and your best ammunition."),
        field("Armour", sheet.armour, "It makes blows miss, and softens those that land."),
        field("Speed", format!("{}%", sheet.speed), "Too heavy a load slows you."),
        field("Spell power", format!("{}%", sheet.spell_power), "Of the damage and healing of spells."),
        field("Saving throw", format!("{:+}%", sheet.saving), "Against conditions, stat drain and mutation."),
        field("Stealth", stealth, "Each point takes a tenth off the range at which you are noticed."),
        field("Light", counted(sheet.light, "grid"), "How far you see in the dark."),
        field("Load", format!("{} / {} lb", sheet.load, sheet.capacity), "With up to half, you can swim."),
    ]
}

/// Returns the help for the field under the pointer.
fn show_column(ui: &mut Ui, mut column: Area, fields: Vec<Field>) -> Option<&'static str> {
    column.cut_top(6.0);
    let mut help = None;
    for field in fields {
        let row = column.cut_top(27.0);
        ui.pair(row, (&field.name, theme::NOTE), (&field.value, theme::BODY));
        if ui.hovers(row) {
            help = Some(field.help);
        }
    }
    help
}

/// The name, colour and help of each keepsake that the hero has.
pub fn keepsakes(view: View<'_>) -> impl Iterator<Item = (String, Colour, String)> {
    view.hero.keepsakes.held.iter().map(move |held| {
        let keepsake = &view.data.keepsakes[&held.keepsake];
        let colour = match keepsake.sort {
            KeepsakeSort::Token | KeepsakeSort::Lesson => theme::GREEN,
            KeepsakeSort::Oath => theme::GOLD,
            KeepsakeSort::Burden => theme::RED,
        };
        let left = held.kills_left.map_or(String::new(), |kills| format!(" {kills}"));
        (format!("{}{left}", keepsake.name), colour, keepsake.help(view.data, held.kills_left))
    })
}

fn show_traits_and_mutations(ui: &mut Ui, mut column: Area, view: View) {
    let data = view.data;
    let style = theme::BODY.sized(13.0);
    ui.label(column.cut_top(22.0), "TRAITS", theme::CAPTION);
    // Those of talents and keepsakes are told with them.
    let of_talents = view.sheet.talents.iter().flat_map(|&id| &data.talents[id].perks);
    let told: Vec<&Perk> = of_talents.chain(view.hero.keepsakes.perks(data)).collect();
    let flags = view.sheet.melee.traits.flags.iter().filter(|perk| !told.contains(perk));
    let traits = Perk::all_words(data, flags);
    let traits = if traits.is_empty() { "None.".into() } else { capitalised(&traits) + "." };
    ui.paragraph(&mut column, &traits, style);
    if !view.hero.boons.is_empty() {
        ui.label(column.cut_top(32.0).moved(0.0, 5.0), "BOONS", theme::CAPTION);
        let boons: Vec<String> =
            view.hero.boons.iter().map(|work| data.works[work].boon_words(data)).collect();
        ui.paragraph(&mut column, &(capitalised(&boons.join("; ")) + "."), style.coloured(theme::GREEN));
    }
    if !view.hero.keepsakes.held.is_empty() {
        ui.label(column.cut_top(32.0).moved(0.0, 5.0), "KEEPSAKES", theme::CAPTION);
    }
    for (name, colour, help) in keepsakes(view) {
        ui.paragraph(&mut column, &format!("{name}: {help}"), style.coloured(colour));
    }
    ui.label(column.cut_top(32.0).moved(0.0, 5.0), "MUTATIONS", theme::CAPTION);
    if view.hero.mutations.is_empty() {
        ui.paragraph(&mut column, "None.", style);
    }
    for mutation in view.hero.mutations.iter().map(|id| &data.mutations[id]) {
        let perks = Perk::all_words(data, &mutation.perks);
        let colour = match mutation.worth {
            Worth::Good => theme::GREEN,
            Worth::Mixed => theme::GOLD,
            Worth::Bad => theme::RED,
        };
        ui.paragraph(&mut column, &format!("{}: {perks}.", mutation.name), style.coloured(colour));
    }
}

pub fn show(ui: &mut Ui, within: Area, view: View) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (900.0, 600.0), &view.hero.name);
    let people = &view.data.peoples[&view.hero.people].name;
    let class = &view.data.classes[&view.hero.class].name;
    let subtitle = format!("{people} {class}, level {}", view.sheet.level);
    ui.aligned(dialog.corner, Align::Right, &subtitle, theme::ROW.coloured(theme::QUIET));

    let mut first = dialog.body.cut_left(250.0).inset(0.0, 6.0);
    let second = dialog.body.cut_left(290.0).inset(20.0, 6.0);
    let portrait = Area::around(first.cut_top(120.0).centre(), 112.0, 112.0);
    ui.portrait(portrait, 8.0, cards::hero_sprite(view));
    let life_help = show_column(ui, first, life_fields(view));
    let combat_help = show_column(ui, second, combat_fields(view));
    show_traits_and_mutations(ui, dialog.body.inset(0.0, 10.0), view);

    let action = close_button(ui, &mut dialog.keys);
    let help = life_help.or(combat_help).unwrap_or("Point at a figure to learn what it does.");
    ui.aligned(dialog.keys, Align::Right, help, theme::NOTE);
    action
}
