//! Finds the target of an intent: at once, from a list, or by aiming.

use super::action::{Intent, Overlay, UiAction, close_button, close_cursor};
use super::{cards, cursor, hazards, markers};
use crate::adventure::{
    Allies, Command, Item, Prospect, Refusal, Shortcut, Slot, TalentView, Target, View, Wanted,
};
use crate::base::GridPos;
use crate::data::words::capitalised;
use crate::data::{Aim, Category};
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, Purpose, Scope};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

fn known_item(view: View<'_>, slot: Slot) -> Option<&Item> {
    view.hero.pack.get(slot).filter(|item| view.names().is_known(item))
}

impl Intent {
    pub fn of(view: View, shortcut: &Shortcut) -> Option<Intent> {
        match shortcut {
            Shortcut::Move(id) => view.data.talents.find(id).map(Intent::Perform),
            Shortcut::Spell(id) => view.data.spells.find(id).map(Intent::Cast),
        }
    }

    /// Refuses a grid on which a move would be wasted.
    fn check_aim(self, view: View, at: GridPos) -> Result<(), Refusal> {
        let Intent::Perform(id) = self else { return Ok(()) };
        let talents = TalentView::of(view);
        talents.can_aim(talents.can_perform(id)?, at)
    }

    /// The command that carries it out on a target.
    pub fn at(self, view: View, target: Target) -> UiAction {
        let grid = if let Target::Grid(pos) = target { pos } else { view.pos };
        UiAction::Command(match self {
            Intent::Use(slot) => Command::Use(slot, target),
            Intent::Throw(slot) => Command::Throw(slot, grid),
            Intent::Cast(spell) => Command::Cast(view.data.spells[spell].id.clone(), target),
            Intent::Perform(talent) => Command::Perform(view.data.talents[talent].id.clone(), target),
            Intent::Fire => Command::Fire(grid),
        })
    }

    /// The kind of target that it needs, or why it cannot be done.
    pub fn wants(self, view: View) -> Result<Wanted, Refusal> {
        Ok(match self {
            Intent::Use(slot) => {
                view.can_use(slot)?;
                known_item(view, slot)
                    .and_then(|item| item.power(view.data))
                    .map_or(Wanted::Nothing, |(power, _)| view.wanted_by(power))
            }
            Intent::Throw(slot) => {
                let item = view.hero.pack.get(slot).ok_or(Refusal::NoSuchItem)?;
                let power = item.power(view.data).filter(|_| item.category(view.data) == Category::Missile);
                Wanted::Grid(power.map_or(Aim::Bolt, |(power, _)| power.aim))
            }
            Intent::Cast(spell) => {
                view.can_cast(spell)?;
                view.wanted_by(&view.data.spells[spell].power)
            }
            Intent::Perform(talent) => view.wanted_by(TalentView::of(view).can_perform(talent)?),
            Intent::Fire => {
                let (_, ammunition) = view.hero.pack.loaded(view.data).ok_or(Refusal::NoLauncher)?;
                ammunition.ok_or(Refusal::NoAmmunition)?;
                Wanted::Grid(Aim::Bolt)
            }
        })
    }

    /// What it would do to the ground, if aimed at a grid. A thing that the hero does not know foretells nothing.
    fn prospect(self, view: View, at: GridPos) -> Prospect {
        let hazards = view.hazards();
        let power = match self {
            Intent::Use(slot) | Intent::Throw(slot) => {
                let Some(item) = known_item(view, slot) else {
                    return Prospect::default();
                };
                let splash =
                    view.data.items[&item.kind].splash_power().filter(|_| self == Intent::Throw(slot));
                if let Some(splash) = splash {
                    return hazards.prospect(&splash, at);
                }
                item.power(view.data).map(|(power, _)| power)
            }
            Intent::Cast(spell) => Some(&view.data.spells[spell].power),
            Intent::Perform(talent) => view.data.talents[talent].power.as_ref(),
            Intent::Fire => None,
        };
        power.map_or_else(|| hazards.shot_prospect(at), |power| hazards.prospect(power, at))
    }

    /// Whether a lone enemy is target enough, because there is nothing about the ground or an ally to think over.
    fn needs_no_aiming(self, view: View, aim: Aim, at: GridPos) -> bool {
        view.enemies().len() == 1
            && self.prospect(view, at).outcomes.is_empty()
            && self.endangered(view, aim, at).is_empty()
    }

    /// The grids of the allies that it would harm, if it were aimed so.
    fn endangered(self, view: View, aim: Aim, at: GridPos) -> Vec<GridPos> {
        let power = match self {
            Intent::Cast(spell) => Some(&view.data.spells[spell].power),
            Intent::Use(slot) | Intent::Throw(slot) => {
                known_item(view, slot).and_then(|item| item.power(view.data)).map(|(power, _)| power)
            }
            Intent::Perform(_) => return Vec::new(),
            Intent::Fire => None,
        };
        let allies = Allies::of(view);
        if power.is_none_or(|power| allies.would_mind(power)) {
            allies.in_the_way(aim, at)
        } else {
            Vec::new()
        }
    }

    /// The command, if there is nothing to choose, or else the overlay for choosing. With `auto_aim` it takes the
    /// nearest enemy without asking.
    pub fn resolve(self, view: View, auto_aim: bool) -> Result<UiAction, Refusal> {
        Ok(match self.wants(view)? {
            Wanted::Nothing => self.at(view, Target::Nothing),
            // A move is always aimed by hand, since what it does depends on the ground.
            Wanted::Grid(aim) if matches!(self, Intent::Perform(_)) => {
                UiAction::Open(Overlay::Aim(self, aim, view.best_target(aim).unwrap_or(view.pos)))
            }
            Wanted::Grid(aim) => match view.best_target(aim) {
                Some(pos) if auto_aim || self.needs_no_aiming(view, aim, pos) => {
                    self.at(view, Target::Grid(pos))
                }
                None if auto_aim => return Err(Refusal::NoTarget),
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
    let mut dialog = ui.dialog(within, (560.0, List::dialog_height(rows.len().min(14))), &title);
    let chosen = list.show(ui, dialog.body, &rows);
    close_button(ui, &mut dialog.keys).or(chosen.map(|index| intent.at(view, targets[index])))
}

/// The overlay that aims an intent at a grid, and shows what it would sweep.
pub fn aim(
    ui: &mut Ui,
    layout: Layout,
    camera: Camera,
    view: View,
    intent: Intent,
    aim: Aim,
    cursor: &mut GridPos,
) -> Option<UiAction> {
    let scene = layout.scene;
    cursor::steer(ui, scene, camera, view, cursor);
    ui.list.clip = Some(camera.area);
    let swept = view.swept(aim, *cursor).and_then(|grids| intent.check_aim(view, *cursor).map(|()| grids));
    let endangered = if swept.is_ok() { intent.endangered(view, aim, *cursor) } else { Vec::new() };
    for &pos in swept.iter().flatten() {
        let colour = if endangered.contains(&pos) {
            theme::RED.faded(0.6)
        } else {
            theme::GOLD.faded(if view.creature_at(pos).is_some() { 0.45 } else { 0.22 })
        };
        markers::tint(ui, camera, pos, colour);
    }
    markers::cursor(ui, camera, view, *cursor, if swept.is_ok() { theme::GOLD } else { theme::RED });
    ui.list.clip = None;
    if swept.is_ok() {
        hazards::show_prospect(ui, scene, camera, view, &intent.prospect(view, *cursor));
    }
    if let Some(creature) = view.creature_at(*cursor) {
        let shot = cards::best_shot(view, view.hero, view.sheet).filter(|_| intent == Intent::Fire);
        let lines = cards::target_tooltip(view, creature, shot.as_ref());
        ui.tooltip(Area::new(scene.x, scene.y, 0.0, 0.0), scene, &lines);
    }

    let mut keys = layout.key_row();
    let aims = |key| {
        let action = ui.settings.keys.action(Scope::Adventure, key);
        matches!(
            action,
            Some(
                Action::Fire
                    | Action::Cast
                    | Action::Shortcut(_)
                    | Action::Pack(Purpose::Throw | Purpose::Device)
            )
        )
    };
    let is_confirmed_by_key =
        matches!(ui.input, Some(Input::Press(key)) if key == Key::Char(' ') || aims(key));
    if is_confirmed_by_key {
        ui.input = None;
    }
    let verb = if let Intent::Perform(talent) = intent { &view.data.talents[talent].name } else { "Let fly" };
    let shoots = ui.button(&mut keys, Key::Enter, verb) || ui.clicked(scene) || is_confirmed_by_key;
    if ui.button(&mut keys, Key::Tab, "Next enemy") {
        let enemies: Vec<GridPos> = view.enemies().iter().map(|enemy| enemy.pos).collect();
        *cursor = cursor::next_of(&enemies, *cursor);
    }
    let closed = close_cursor(ui, &mut keys, scene);
    let note = swept.as_ref().map_or_else(Refusal::to_string, |_| "Aim with the arrows or the mouse.".into());
    match endangered.first().and_then(|&pos| view.creature_at(pos)) {
        Some(ally) => {
            ui.label(keys, &format!("This would hit {}.", ally.name()), theme::BODY.coloured(theme::RED))
        }
        None => ui.label(keys, &note, theme::NOTE),
    };
    closed.or((shoots && swept.is_ok()).then(|| intent.at(view, Target::Grid(*cursor))))
}
