//! The wizard's menu: every debugging command in one list, narrowed by typing.

use super::action::{UiAction, close_button};
use crate::adventure::{Command, View, Wizard};
use crate::ui::toolkit::Request;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::widgets::{List, Row, Ui};

enum Entry {
    Command(Wizard),
    Timings,
    Panic,
}

fn entries(view: View) -> Vec<(Row, Entry)> {
    let data = view.data;
    let mut entries = Vec::new();
    let mut add = |name: &str, command: Wizard| entries.push((Row::new(name), Entry::Command(command)));
    add("Reveal the ground nearby, and every place", Wizard::Reveal);
    add("Heal", Wizard::Heal);
    add("Peace: remove the creatures for good", Wizard::Peace);
    add("Gold: add 10,000", Wizard::Gold(view.hero.gold.saturating_add(10_000)));
    add("Level: add one", Wizard::Level(view.sheet.level.saturating_add(1)));
    add("Level: the highest", Wizard::Level(data.rules.hero.top_level));
    add("Mutate", Wizard::Mutate);
    for id in data.weather.iter().map(|(_, weather)| weather.id.as_str()).chain(["clear", "natural"]) {
        add(&format!("Weather: {id}"), Wizard::Weather(id.into()));
    }
    for hour in (0..24).step_by(3) {
        add(&format!("Time: {hour:02}:00"), Wizard::Time(hour * 60));
    }
    for days in [1, 5] {
        add(&format!("Days: let {days} go by"), Wizard::Days(days));
    }
    for found in view.found() {
        add(&format!("Teleport to {}", found.name), Wizard::Goto(found.arrival));
    }
    for (settlement, _) in view.settlements() {
        let pos = settlement.rect.centre();
        add(&format!("Teleport to {} at {}, {}", settlement.kind.name(), pos.x, pos.y), Wizard::Goto(pos));
    }
    for (_, dungeon) in data.for_generator(view.world().generator).dungeons.iter() {
        for depth in dungeon.depths.min..=dungeon.depths.max {
            add(
                &format!("Delve to {}, depth {depth}", dungeon.name),
                Wizard::Delve(dungeon.id.clone(), depth),
            );
        }
    }
    let items = data.items.iter().map(|(_, item)| (&item.id, &item.name));
    let artifacts = data.artifacts.iter().map(|(_, artifact)| (&artifact.id, &artifact.name));
    for (id, name) in items.chain(artifacts) {
        add(&format!("Give {name} ({id})"), Wizard::Give(id.clone(), 1));
    }
    let props =
        data.props.iter().flat_map(|(_, prop)| &prop.features).map(|it| (it.name(), &data.features[it].name));
    for (id, name) in data.hazards.iter().map(|(_, it)| (it.id.as_str(), &it.name)).chain(props) {
        add(&format!("Put {name} to the east"), Wizard::Hazard(id.into(), view.pos.offset(1, 0)));
    }
    if !view.world().generator.is_first() {
        for (_, piece) in data.set_pieces.iter() {
            add(&format!("Set piece: {}", piece.name), Wizard::Piece(piece.id.clone()));
        }
    }
    for (_, species) in data.species.iter() {
        add(&format!("Spawn {}", species.name), Wizard::Spawn(species.id.clone()));
    }
    entries.push((Row::new("Frame timings"), Entry::Timings));
    entries.push((Row::new("Panic, to try the bug report"), Entry::Panic));
    entries
}

pub fn show(ui: &mut Ui, within: Area, view: View, list: &mut List, search: &mut String) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (640.0, 590.0), "Wizard");
    let (rows, mut entries): (Vec<Row>, Vec<Entry>) = entries(view).into_iter().unzip();
    let Some(chosen) = list.show_searchable(ui, dialog.body, search, rows) else {
        return close_button(ui, &mut dialog.keys);
    };
    match entries.swap_remove(chosen) {
        Entry::Command(command) => Some(UiAction::Command(Command::Wizard(command))),
        Entry::Panic => panic!("a wizard asked for it"),
        Entry::Timings => {
            ui.request = Some(Request::Timings);
            Some(UiAction::Close)
        }
    }
}
