//! What the player hears, what they are hinted at about, and the pause after a heavy blow.

use crate::adventure::{Actor, Ending, Event, Flying, View};
use crate::data::{Ambience, Category, Cue, TileKind};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::hints;
use crate::ui::toolkit::widgets::Ui;

/// Losing this percentage of full health at once deafens the game for so many seconds.
const HEAVY_BLOW: (i32, f64) = (20, 0.45);

/// What was last heard of, to tell when it changes.
#[derive(Default, PartialEq)]
pub struct Heard {
    gold: u32,
    carried: u32,
    threats: usize,
    depth: u8,
    is_indoors: bool,
    has_ended: bool,
}

impl Heard {
    pub fn of(view: View) -> Heard {
        Heard {
            gold: view.hero.gold,
            carried: view.hero.pack.iter().map(|(_, item)| item.count).sum(),
            threats: view.threats().count(),
            depth: view.floor().map_or(0, |floor| floor.depth),
            is_indoors: view.is_indoors(),
            has_ended: view.ending().is_some(),
        }
    }

    pub fn listen(&mut self, ui: &mut Ui, view: View, events: &[Event]) {
        let was = std::mem::replace(self, Heard::of(view));
        let changes = [
            (self.gold != was.gold, Cue::Coin),
            (self.carried > was.carried, Cue::Pickup),
            (self.threats > 0 && was.threats == 0, Cue::Alert),
            (self.depth != was.depth, Cue::Stairs),
            (self.is_indoors != was.is_indoors, Cue::Door),
            (
                self.has_ended && !was.has_ended,
                if view.ending() == Some(&Ending::Won) { Cue::Victory } else { Cue::Death },
            ),
        ];
        let is_carried = self.depth == was.depth && events.contains(&Event::Carried);
        let changes = changes
            .into_iter()
            .chain([(is_carried, Cue::Teleport)])
            .filter(|(has, _)| *has)
            .map(|(_, cue)| cue);
        ui.wants.cues.extend(events.iter().filter_map(cue).chain(changes));
        ui.wants.ambience = Some(match (view.floor(), view.place()) {
            (Some(_), _) => Ambience::Dungeon,
            _ if view.daylight() < 0.5 => Ambience::Night,
            (_, Some(place)) if !view.inhabitants(place).is_fallen() => Ambience::Town,
            _ => Ambience::Day,
        });
    }
}

fn cue(event: &Event) -> Option<Cue> {
    Some(match event {
        Event::Moved { actor: Actor::Hero, .. } => Cue::Step,
        Event::Swung { by: Actor::Hero, .. } => Cue::Swing,
        Event::Struck { damage: None, .. } => Cue::Miss,
        Event::Struck { target: Actor::Hero, .. } => Cue::Hurt,
        Event::Struck { .. } => Cue::Hit,
        Event::Slain { .. } => Cue::Slain,
        Event::Flew { what: Flying::Thing(_), .. } => Cue::Shoot,
        Event::Flew { .. } | Event::Sparkle(_) => Cue::Spell,
        Event::Blast { .. } => Cue::Blast,
        Event::Healed { .. } => Cue::Heal,
        Event::Levelled(_) => Cue::Level,
        Event::LawRose(_) => Cue::Law,
        _ => return None,
    })
}

pub fn flinch(ui: &mut Ui, view: View, events: &[Event]) {
    let lost = events.iter().filter_map(|event| {
        if let Event::Struck { target: Actor::Hero, damage, .. } = event { *damage } else { None }
    });
    if lost.fold(0, i32::saturating_add) >= (view.sheet.max_health * HEAVY_BLOW.0 / 100).max(1) {
        ui.deaf_until = ui.seconds + HEAVY_BLOW.1;
    }
}

pub fn hint(ui: &mut Ui, field: Area, view: View) {
    let (hero, is_above) = (view.hero, view.floor().is_none());
    let underfoot = view.tile(hero.pos).map(|tile| tile.kind);
    let carries =
        |wanted: &dyn Fn(&crate::adventure::Item) -> bool| hero.pack.iter().any(|(_, item)| wanted(item));
    let candidates = [
        ("hurt", hero.health * 100 < view.sheet.max_health * 40),
        ("menaced", view.menaced().contains(&hero.pos)),
        ("enemy", view.threats().next().is_some()),
        (
            "start",
            view.greatest_depth() == 0 && underfoot == Some(TileKind::WayDown) && view.place().is_some(),
        ),
        (
            "book",
            view.sheet.max_mana > 0
                && is_above
                && view.place().is_some()
                && !carries(&|it| it.category(view.data) == Category::Book),
        ),
        ("dungeon", !is_above),
        ("loot", view.loot().any(|(pos, _)| pos == hero.pos)),
        ("burdened", view.sheet.load > view.sheet.capacity),
        ("fallen", view.place().is_some_and(|place| view.inhabitants(place).is_fallen())),
        ("road", is_above && view.place().is_none() && underfoot == Some(TileKind::Road)),
        ("night", is_above && view.daylight() < 0.5),
        ("unknown", carries(&|it| !view.names().is_known(it))),
    ];
    hints::hint(ui, field, view.data, &candidates);
}
