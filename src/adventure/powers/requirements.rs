//! Whether the requirements of a trigger, a perk or an effect are met.

use crate::adventure::actors::{ActorId, HERO, factions};
use crate::adventure::context::{Context, Reader};
use crate::adventure::hazards;
use crate::base::{Dir, GridPos};
use crate::data::{Element, Means, Requirement, Situation, TileKind};

/// The open grids round the mouth of a corridor, which counts as part of it.
const CORRIDOR_OPENINGS: usize = 4;

/// What requirements are asked of.
#[derive(Clone, Copy)]
pub struct Circumstances {
    pub owner: ActorId,
    pub other: Option<ActorId>,
    pub means: Option<Means>,
    pub element: Option<Element>,
}

/// Whether they hold, leaving chance aside.
pub fn hold(cx: Reader, requirements: &[Requirement], circumstances: Circumstances) -> bool {
    let owner = &cx.state.actors[circumstances.owner];
    let other = circumstances.other.and_then(|id| cx.state.actors.get(id));
    let distance = other.map(|other| other.pos().steps_to(owner.pos()));
    requirements.iter().all(|requirement| match *requirement {
        Requirement::OneIn(_) => true,
        Requirement::NotSummoned => !owner.is_summoned,
        Requirement::OtherNotSummoned => other.is_some_and(|other| !other.is_summoned),
        Requirement::Owner(ref situation) => is_in(cx, owner.id, situation),
        Requirement::Other(ref situation) => other.is_some_and(|other| is_in(cx, other.id, situation)),
        Requirement::Within(grids) => distance.is_some_and(|distance| distance <= grids.into()),
        Requirement::Beyond(grids) => distance.is_some_and(|distance| distance > grids.into()),
        Requirement::With(means) => circumstances.means == Some(means),
        Requirement::Of(element) => circumstances.element == Some(element),
    })
}

/// Whether they hold, and any chance among them comes up.
pub fn are_met(cx: &mut Context, requirements: &[Requirement], circumstances: Circumstances) -> bool {
    hold(cx.read(), requirements, circumstances)
        && (requirements.iter().filter_map(Requirement::odds))
            .all(|times| cx.state.random.below(times.into()) == 0)
}

fn is_wall(kind: TileKind) -> bool {
    matches!(kind, TileKind::Rock | TileKind::Wall | TileKind::Door)
}

/// Whether a grid is in a corridor, its mouth or a doorway.
fn is_corridor(pos: GridPos, kind_at: impl Fn(GridPos) -> TileKind) -> bool {
    let openings = Dir::ALL.into_iter().filter(|&dir| kind_at(pos.step(dir)).can_be_stood_on());
    let is_walled = |dir: Dir| is_wall(kind_at(pos.step(dir)));
    openings.count() <= CORRIDOR_OPENINGS
        || [Dir::N, Dir::E].into_iter().any(|dir| is_walled(dir) && is_walled(dir.opposite()))
}

fn is_in(cx: Reader, id: ActorId, situation: &Situation) -> bool {
    let actor = &cx.state.actors[id];
    let hero = &cx.state.hero;
    let around = Dir::ALL.map(|dir| actor.pos().step(dir));
    let neighbours = || around.iter().filter_map(|&pos| cx.state.actors.at(pos));
    let is_below =
        |part: i32, whole: i32, percent: u8| i64::from(part) * 100 < i64::from(whole) * i64::from(percent);
    match *situation {
        Situation::Has(status) => actor.statuses.has(status),
        Situation::HealthBelow(percent) => is_below(actor.health, actor.max_health, percent),
        Situation::Unhurt => actor.health == actor.max_health,
        Situation::Dead => !actor.is_alive(),
        Situation::Kin(kin) => cx.stats(id).kin() == kin,
        Situation::On(ref hazard) => {
            hazards::at(cx, actor.pos()).any(|kind| cx.data.hazards[kind].id == hazard.as_str())
        }
        Situation::Surrounded(count) => {
            neighbours().filter(|other| factions::would_attack(cx.data, other, actor)).count() >= count.into()
        }
        Situation::Supported => neighbours().any(|other| other.faction(cx.data) == actor.faction(cx.data)),
        Situation::InCorridor => is_corridor(actor.pos(), |pos| cx.map.kind(pos)),
        Situation::ByWall => around.iter().any(|&pos| is_wall(cx.map.kind(pos))),
        Situation::Unwary => actor.is_unwary(),
        Situation::WindingUp => actor.readied.is_some(),
        Situation::Not(ref situation) => !is_in(cx, id, situation),
        _ if id != HERO => false,
        Situation::Still => cx.state.clock.turn() > hero.talents.moved_on.saturating_add(1),
        Situation::Wearing(category) => hero.pack.worn(cx.data, category).is_some(),
        Situation::ManaBelow(percent) => is_below(hero.mana, cx.sheet.max_mana, percent),
    }
}
