//! The list of stored heroes.

use super::Wish;
use crate::adventure::{Ending, capitalised};
use crate::data::GameData;
use crate::session::Session;
use crate::storage::{Home, StorageError, Summary};
use crate::ui::input::Key;
use crate::ui::theme;
use crate::ui::widgets::{List, Row, Ui};
use std::sync::Arc;

type Hero = Result<Summary, StorageError>;

fn row(hero: &Hero, data: &GameData) -> Row {
    let Ok(Summary { state, .. }) = hero else {
        return Row::new("A hero that cannot be opened").coloured(theme::RED);
    };
    let row = match &state.ending {
        Some(Ending::Won) => Row::new(&state.hero.name).coloured(theme::GOLD).noted("won", theme::GOLD),
        Some(_) => Row::new(&state.hero.name).coloured(theme::QUIET).noted("dead", theme::RED),
        None => Row::new(&state.hero.name).noted(format!("day {}", state.clock.day()), theme::QUIET),
    };
    let class = data.classes.find(state.hero.class.name());
    Row { icon: class.map(|class| data.sprites[&data.classes[class].sprite].first()), ..row }
}

pub fn show(
    ui: &mut Ui,
    list: &mut List,
    heroes: &[Hero],
    home: &Home,
    data: &Arc<GameData>,
) -> Option<Wish> {
    let mut dialog = ui.dialog(ui.screen, (700.0, 520.0), "Load a hero");
    let mut about = dialog.body.cut_bottom(60.0);
    let chosen = list.show(ui, dialog.body, &heroes.iter().map(|hero| row(hero, data)).collect::<Vec<_>>());
    let hero = heroes.get(list.selected)?;
    match hero {
        Ok(Summary { state, .. }) => {
            let (class, world) = (capitalised(state.hero.class.name()), state.world);
            let fate = if let Some(Ending::Killed(cause)) = &state.ending {
                format!(" Killed by {cause}.")
            } else {
                String::new()
            };
            let text =
                format!("{class}, in the world of seed {}, {} blocks wide.{fate}", world.seed, world.blocks);
            ui.paragraph(&mut about, &text, theme::NOTE);
        }
        Err(error) => ui.paragraph(&mut about, &error.to_string(), theme::SMALL.coloured(theme::RED)),
    }
    let opens = ui.hint(&mut dialog.keys, Key::Enter, "Load") || chosen.is_some();
    if ui.hint(&mut dialog.keys, Key::Escape, "Back") {
        return Some(Wish::Back);
    }
    let name = &hero.as_ref().ok().filter(|_| opens)?.state.hero.name;
    Some(Wish::Start(Session::resume(home, data.clone(), name)))
}
