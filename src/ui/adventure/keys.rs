//! What each of the adventure's keys does, and which of them the key bar shows.

use super::action::{Intent, Overlay, UiAction};
use super::{cursor, kick, orders};
use crate::adventure::{Allies, Command, KnownPoint, Refusal, TalentView, View, Walk, Watch};
use crate::base::{GridPos, sight};
use crate::data::{Aim, TileKind};
use crate::ui::toolkit::keymap::{Action, Purpose};
use crate::ui::toolkit::widgets::List;

/// The fight key works only from this percentage of health up. Below it, each blow must be chosen.
const LEAST_HEALTH_TO_AUTO_FIGHT: i32 = 35;

/// The key bar while a recording is being watched.
pub const IN_A_REPLAY: [Action; 5] =
    [Action::Map, Action::Pack(Purpose::Browse), Action::Character, Action::Look, Action::Log];

/// What a key comes to where the hero now is. None if it is one that the shell handles.
pub fn meaning(view: View, key: Action, last_intent: Option<Intent>) -> Result<Option<UiAction>, Refusal> {
    Ok(Some(match key {
        Action::Wait => UiAction::Command(Command::Wait),
        Action::PickUp => UiAction::Command(Command::PickUp),
        Action::Descend => stairs(view, TileKind::WayDown, Command::Descend)?,
        Action::Ascend => stairs(view, TileKind::WayUp, Command::Ascend)?,
        Action::Fight => UiAction::Command(fight(view)?),
        Action::Talk => UiAction::Command(talk(view)?),
        Action::Kick => kick::begin(view)?,
        Action::Orders => UiAction::Open(orders::open(view, None)?),
        Action::Fire => UiAction::Intend(Intent::Fire),
        Action::Repeat => last_intent.ok_or(Refusal::NothingToRepeat)?.resolve(view, true)?,
        Action::Rest => UiAction::Walk(Walk::rest(view)?),
        // A hero who is confused or held waits it out.
        Action::Explore if Watch::new(view).check(view).is_err() => UiAction::Walk(Walk::rest(view)?),
        Action::Explore => UiAction::Walk(Walk::explore(view)?),
        Action::Approach => UiAction::Walk(Walk::to_nearby_point(view)?),
        Action::Pack(purpose) => UiAction::Open(Overlay::Pack(purpose, List::default())),
        Action::Cast => UiAction::Open(Overlay::Spells(List::default())),
        Action::Shortcut(index) => {
            let shortcuts = TalentView::of(view).shortcuts();
            UiAction::Intend(
                shortcuts.get(index).and_then(|it| Intent::of(view, it)).ok_or(Refusal::UnknownMove)?,
            )
        }
        Action::Talents if TalentView::of(view).has_pick() => UiAction::Open(Overlay::PICK),
        Action::Talents => UiAction::Open(Overlay::Talents(List::default())),
        Action::Character => UiAction::Open(Overlay::Character),
        Action::Bestiary => UiAction::Open(Overlay::Bestiary(List::default())),
        Action::Jobs => UiAction::Open(Overlay::Jobs(List::default(), Box::default())),
        Action::Tale => UiAction::Open(Overlay::Tale(List::default(), Box::default())),
        Action::News => UiAction::Open(Overlay::News(List::default(), Box::default())),
        Action::Look => UiAction::Open(Overlay::Look(cursor::first_notable_grid(view))),
        Action::Map if view.floor().is_some() => UiAction::Open(Overlay::FloorMap),
        Action::Map => UiAction::Open(Overlay::WorldMap(Box::default())),
        Action::Travel => UiAction::Open(Overlay::Travel(List::default(), Box::default())),
        Action::Wizard if !view.is_wizard() => return Err(Refusal::NotWizard),
        Action::Wizard => UiAction::Open(Overlay::Wizard { list: List::default(), search: String::new() }),
        _ => return Ok(None),
    }))
}

/// The actions for the key bar, which follow what could be done here.
pub fn useful_here(view: View) -> Vec<Action> {
    let is_underground = view.floor().is_some();
    let underfoot = view.tile(view.pos).map(|tile| tile.kind);
    let is_on_loot = view.loot().any(|(pos, _)| pos == view.pos);
    let is_threatened = view.threats().next().is_some();
    let candidates = [
        (Action::Talents, TalentView::of(view).has_pick()),
        (Action::Approach, !is_threatened && KnownPoint::nearby(view).is_some()),
        (Action::Map, true),
        (Action::Travel, !is_underground),
        (Action::Run, !is_underground && !is_threatened && view.place().is_none()),
        (Action::Explore, is_underground),
        (Action::Pack(Purpose::Browse), true),
        (Action::Cast, view.sheet.max_mana > 0),
        (Action::Fight, is_threatened),
        (Action::Talk, !is_threatened && view.creatures().any(|it| it.is_friend())),
        (Action::Kick, !view.hazards().kickable().is_empty()),
        (Action::Orders, Allies::of(view).all().next().is_some()),
        (Action::Rest, !is_threatened),
        (Action::Look, !is_on_loot),
        (Action::PickUp, is_on_loot),
        (Action::Descend, is_underground || underfoot == Some(TileKind::WayDown)),
        (Action::Ascend, is_underground),
        (Action::Help, true),
        (Action::Menu, true),
    ];
    candidates.into_iter().filter(|(_, is_useful)| *is_useful).map(|(action, _)| action).collect()
}

/// Takes a stair that is underfoot, or walks to the nearest.
fn stairs(view: View, kind: TileKind, command: Command) -> Result<UiAction, Refusal> {
    let is_underfoot = view.tile(view.pos).is_some_and(|tile| tile.kind == kind);
    Ok(if is_underfoot { UiAction::Command(command) } else { UiAction::Walk(Walk::to_stairs(view, kind)?) })
}

/// The plain move against the nearest enemy, unless it would leave the hero on a grid that is about to be struck.
fn fight(view: View) -> Result<Command, Refusal> {
    let command = plain_attack(view)?;
    let end = match command {
        Command::Step(dir) if view.creature_at(view.pos.step(dir)).is_none() => view.pos.step(dir),
        _ => view.pos,
    };
    if view.menaced().contains(&end) { Err(Refusal::OnMarkedGrid) } else { Ok(command) }
}

/// Strikes the nearest enemy if it is adjacent, or else shoots, or else takes one step toward it.
fn plain_attack(view: View) -> Result<Command, Refusal> {
    let here = view.pos;
    let enemy = view.enemies().first().ok_or(Refusal::NoEnemy)?.pos;
    if view.health * 100 < view.sheet.max_health * LEAST_HEALTH_TO_AUTO_FIGHT {
        return Err(Refusal::TooHurt);
    }
    if here.steps_to(enemy) == 1
        && let Some(dir) = here.dir_to(enemy)
    {
        return Ok(Command::Step(dir));
    }
    if Intent::Fire.wants(view).is_ok()
        && let Some(target) = view.best_target(Aim::Bolt)
    {
        return Ok(Command::Fire(target));
    }
    // An enemy with a light of its own can be seen across grids that are not yet known.
    let is_clear = |pos| view.tile(pos).is_some_and(|it| it.kind.is_firm()) && view.peril_at(pos).is_none();
    let step = match Walk::to(view, enemy) {
        Ok(walk) => walk.ahead().next().and_then(|next| here.dir_to(next)),
        Err(Refusal::NoRoute) if line_has_unknown(view, enemy) => {
            here.dir_to(enemy).filter(|&dir| is_clear(here.step(dir)))
        }
        Err(refusal) => return Err(refusal),
    };
    step.map(Command::Step).ok_or(Refusal::NoRoute)
}

fn line_has_unknown(view: View, to: GridPos) -> bool {
    sight::lines(view.pos, to, view.pos.steps_to(to))
        .any(|line| line.iter().any(|&pos| view.tile(pos).is_none()))
}

fn talk(view: View) -> Result<Command, Refusal> {
    view.nearest_listener().map(Command::Talk).ok_or(Refusal::Nobody)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adventure::Wizard;
    use crate::adventure::tests::exploring::underground;
    use crate::base::Dir;

    #[test]
    fn the_fight_key_steps_toward_an_enemy_that_is_lit_beyond_the_dark() {
        let mut trial = underground("@");
        trial.forget_ground();
        let there = trial.pos().offset(14, 0);
        trial.spawn("ogre", there);
        trial.wizard(Wizard::Hazard("fire".into(), there));
        assert!(trial.sees(there));
        assert_eq!(Walk::to(trial.view(), there).err(), Some(Refusal::NoRoute));
        assert_eq!(plain_attack(trial.view()), Ok(Command::Step(Dir::E)));
    }
}
