//! Something that the player means to do, and the choosing of what it is done to.

use super::action::{Intent, Overlay, UiAction, close_button};
use super::{cards, cursor, markers};
use crate::adventure::{Command, Refusal, Target, View, Wanted, capitalised};
use crate::base::{GridPos, Rect};
use crate::data::{Aim, Category};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, Purpose, Scope};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

impl Intent {
    pub fn at(self, view: View, target: Target) -> UiAction {
        let grid = if let Target::Grid(pos) = target { pos } else { view.pos };
        UiAction::Command(match self {
            Intent::Use(slot) => Command::Use(slot, target),
            Intent::Throw(slot) => Command::Throw(slot, grid),
            Intent::Cast(spell) => Command::Cast(view.data.spells[spell].id.clone(), target),
            Intent::Fire => Command::Fire(grid),
        })
    }

    pub fn wants(self, view: View) -> Result<Wanted, Refusal> {
        Ok(match self {
            Intent::Use(slot) => {
                view.can_use(slot)?;
                let item = Some(&view.hero.pack[slot]).filter(|item| view.names().is_known(item));
                item.and_then(|item| item.power(view.data))
                    .map_or(Wanted::Nothing, |(power, _)| view.wanted_by(power))
            }
            Intent::Throw(slot) => {
                let item = view.hero.pack.get(slot).ok_or(Refusal::NoSuchItem)?;
                let power = item.power(view.data).filter(|_| item.category(view.data) == Category::Missile);
                Wanted::Grid(power.map_or(Aim::Bolt, |(power, _)| power.aim))
            }
            Intent::Cast(spell) => {
                view.can_cast(spell).map(|_| view.wanted_by(&view.data.spells[spell].power))?
            }
            Intent::Fire => {
                view.hero
                    .pack
                    .loaded(view.data)
                    .ok_or(Refusal::NoLauncher)?
                    .1
                    .ok_or(Refusal::NoAmmunition)?;
                Wanted::Grid(Aim::Bolt)
            }
        })
    }

    /// Done at once if there is nothing to choose. A `hasty` one takes the nearest enemy without asking.
    pub fn pursue(self, view: View, hasty: bool) -> Result<UiAction, Refusal> {
        Ok(match self.wants(view)? {
            Wanted::Nothing => self.at(view, Target::Nothing),
            Wanted::Grid(aim) => match view.best_target(aim) {
                Some(pos) if hasty || view.enemies().len() == 1 => self.at(view, Target::Grid(pos)),
                None if hasty => return Err(Refusal::NoTarget),
                best => UiAction::Open(Overlay::Aim(self, aim, best.unwrap_or(view.pos))),
            },
            Wanted::Item(words, slots) if slots.is_empty() => return Err(Refusal::NeedsItem(words)),
            Wanted::Dungeon(floors) if floors.is_empty() => return Err(Refusal::NoRecall),
            Wanted::Item(..) | Wanted::Dungeon(_) => UiAction::Open(Overlay::Choose(self, List::default())),
        })
    }
}

/// The list of the items or the dungeons that an intent could work on.
pub fn choose(ui: &mut Ui, within: Area, view: View, intent: Intent, list: &mut List) -> Option<UiAction> {
    let (title, choices): (_, Vec<(Row, Target)>) = match intent.wants(view) {
        Ok(Wanted::Item(words, slots)) => {
            let row = |item| {
                Row::new(capitalised(&view.names().bare(item)))
                    .with_icon(cards::item_icon(view, item))
                    .noted(if item.worn { "worn" } else { "" }, theme::QUIET)
            };
            (
                format!("Choose {words}"),
                slots.into_iter().map(|slot| (row(&view.hero.pack[slot]), Target::Item(slot))).collect(),
            )
        }
        Ok(Wanted::Dungeon(floors)) => {
            let row = |floor: crate::world::FloorId| {
                Row::new(&view.dungeon(floor.mouth).name).noted(format!("depth {}", floor.depth), theme::GOLD)
            };
            (
                "Recall to…".into(),
                floors.into_iter().rev().map(|floor| (row(floor), Target::Dungeon(floor.mouth))).collect(),
            )
        }
        _ => return Some(UiAction::Close),
    };
    let (rows, targets): (Vec<Row>, Vec<Target>) = choices.into_iter().unzip();
    let mut dialog = ui.dialog(within, (560.0, 110.0 + rows.len().min(14) as f32 * List::ROW_HEIGHT), &title);
    let chosen = list.show(ui, dialog.body, &rows);
    close_button(ui, &mut dialog.keys).or(chosen.map(|index| intent.at(view, targets[index])))
}

pub fn aim(
    ui: &mut Ui,
    [field, keys]: [Area; 2],
    camera: Camera,
    view: View,
    (intent, aim): (Intent, Aim),
    cursor: &mut GridPos,
) -> Option<UiAction> {
    cursor::steer(ui, field, camera, view, cursor);
    ui.list.clip = Some(camera.area);
    let swept = view.swept(aim, *cursor);
    for &pos in swept.iter().flatten() {
        let area = camera.area_of(Rect::at(pos, 1, 1));
        let colour = theme::GOLD.faded(if view.creature_at(pos).is_some() { 0.45 } else { 0.22 });
        ui.fill(
            Area::around(ui.in_points(area.centre()), area.w / ui.scale - 2.0, area.h / ui.scale - 2.0),
            colour,
        );
    }
    markers::stamp(
        ui,
        camera,
        view,
        &view.data.kit.cursor,
        middle(*cursor),
        if swept.is_ok() { theme::GOLD } else { theme::RED },
    );
    ui.list.clip = None;
    if let Some(creature) = view.creature_at(*cursor) {
        ui.tooltip(Area::new(field.x, field.y, 0.0, 0.0), field, &cards::creature(view, creature));
    }

    let mut keys = keys.inset(14.0, 0.0);
    let aims = |key| {
        let action = ui.settings.keys.action(Scope::Adventure, key);
        matches!(action, Some(Action::Fire | Action::Cast | Action::Pack(Purpose::Throw | Purpose::Device)))
    };
    let again = matches!(ui.input, Some(Input::Press(key)) if key == Key::Char(' ') || aims(key));
    ui.input.take_if(|_| again);
    let shoots = ui.hint(&mut keys, Key::Enter, "Let fly") || ui.clicked(field) || again;
    if ui.hint(&mut keys, Key::Tab, "Next enemy") {
        let enemies: Vec<GridPos> = view.enemies().iter().map(|enemy| enemy.pos).collect();
        *cursor = cursor::next_of(&enemies, *cursor);
    }
    let closed = close_button(ui, &mut keys)
        .or(ui.clicked_with(crate::ui::toolkit::input::Button::Right, field).then_some(UiAction::Close));
    let note = swept.as_ref().map_or_else(Refusal::to_string, |_| "Aim with the arrows or the mouse.".into());
    ui.label(keys, &note, theme::NOTE);
    closed.or((shoots && swept.is_ok()).then(|| intent.at(view, Target::Grid(*cursor))))
}
