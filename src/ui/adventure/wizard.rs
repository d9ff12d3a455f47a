//! The wizard's menu: every wish in one list, narrowed by typing.

use super::{UiAction, closes};
use crate::adventure::{Command, View, Wizard};
use crate::ui::toolkit::Request;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::widgets::{List, Row, Ui};

enum Entry {
    UiAction(Wizard),
    Timings,
    Panic,
}

fn entries(view: View) -> Vec<(String, Entry)> {
    let data = view.data;
    let plain = [
        ("Reveal the ground nearby, and every place", Wizard::Reveal),
        ("Heal", Wizard::Heal),
        ("Peace: remove the creatures for good", Wizard::Peace),
        ("Gold: add 10,000", Wizard::Gold(view.hero.gold.saturating_add(10_000))),
        ("Level: add one", Wizard::Level(view.sheet.level + 1)),
        ("Level: the highest", Wizard::Level(data.rules.hero.top_level)),
        ("Mutate", Wizard::Mutate),
    ];
    let times = (0..24).step_by(3).map(|hour| (format!("Time: {hour:02}:00"), Wizard::Time(hour * 60)));
    let places = view
        .found()
        .map(|found| (format!("Teleport to {}", found.name), Wizard::Goto(view.whereabouts(&found).1)));
    let settlements = view.settlements().map(|(it, _)| {
        let (name, pos) = (it.kind.name(), it.rect.centre());
        (format!("Teleport to {name} at {}, {}", pos.x, pos.y), Wizard::Goto(pos))
    });
    let floors = data.dungeons.iter().flat_map(|(_, it)| {
        (it.depths.0..=it.depths.1).map(|depth| {
            (format!("Delve to {}, depth {depth}", it.name), Wizard::Delve(it.id.clone(), depth))
        })
    });
    let items = data
        .items
        .iter()
        .map(|(_, it)| (&it.id, &it.name))
        .chain(data.artifacts.iter().map(|(_, it)| (&it.id, &it.name)));
    let items = items.map(|(id, name)| (format!("Give {name} ({id})"), Wizard::Give(id.clone(), 1)));
    let creatures =
        data.species.iter().map(|(_, it)| (format!("Spawn {}", it.name), Wizard::Spawn(it.id.clone())));
    let wishes = plain
        .map(|(name, wish)| (name.into(), wish))
        .into_iter()
        .chain(times)
        .chain(places)
        .chain(settlements)
        .chain(floors)
        .chain(items)
        .chain(creatures);
    let others =
        [("Frame timings".into(), Entry::Timings), ("Panic, to try the bug report".into(), Entry::Panic)];
    wishes.map(|(name, wish)| (name, Entry::UiAction(wish))).chain(others).collect()
}

pub fn show(ui: &mut Ui, within: Area, view: View, list: &mut List, sought: &mut String) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (640.0, 590.0), "Wizard");
    let (rows, mut wishes): (Vec<Row>, Vec<_>) =
        entries(view).into_iter().map(|(name, wish)| (Row::new(name), wish)).unzip();
    match list.show_sought(ui, dialog.body, sought, rows).map(|index| wishes.swap_remove(index)) {
        Some(Entry::UiAction(wish)) => Some(UiAction::Command(Command::Wizard(wish))),
        Some(Entry::Panic) => panic!("a wizard asked for it"),
        Some(Entry::Timings) => {
            ui.request = Some(Request::Timings);
            Some(UiAction::Close)
        }
        None => closes(ui, &mut dialog.keys),
    }
}
