//! One wave: each zombie is given to whatever stopped it, and each of those is seen to act in turn.

use super::fates::fate;
use super::shot::{CLOSE_SHOT, Playhead, Shot, progress};
use crate::base::{Vec2, hash_at, lerp};
use crate::data::words::counted;
use crate::data::{Cue, Sprite, Strike, Ward};
use crate::holdout::layout::{Spot, along_wall};
use crate::holdout::{Battle, DeathCause, SeatView, Side, Stand, WatchOrder, Wave};
use crate::ui::holdout::defences::{Perimeter, rings_town};
use crate::ui::holdout::scenes;
use crate::ui::holdout::sprites::{face, sprite};
use crate::ui::holdout::words::{self, Verdict};
use crate::ui::scene::{self, Figure};
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

// In seconds: the first blow, the last, and the end.
const FIRST_BLOW: f32 = 1.3;
const LAST_BLOW: f32 = 4.0;
pub const LENGTH: f32 = 5.8;
/// How long a missile flies, and how long a blow's label stays.
const FLIGHT: f32 = 0.35;
const LABEL_TIME: f32 = 1.1;
const MOST_FIGURES: u32 = 110;
/// Grids a second.
const SHAMBLE: f32 = 3.0;
const TICKER_ROW: f32 = 22.0;
/// The way from a figure's top left to its middle.
const HALF: Vec2 = Vec2::new(0.5, 0.5);

/// One defence's or watcher's part in the wave.
struct Blow {
    name: String,
    icon: Sprite,
    stopped: u32,
    /// What the ticker says in place of a count.
    note: Option<String>,
    strike: Strike,
    /// Where it stands, if it can be seen, and where its zombies fall.
    from: Option<Vec2>,
    target: Vec2,
    missile: Option<Sprite>,
    colour: Colour,
    at: f32,
}

pub struct Play<'a> {
    view: &'a SeatView,
    battle: &'a Battle,
    index: usize,
    wave: &'a Wave,
    blows: Vec<Blow>,
}

fn random(number: u32, salt: u64) -> f32 {
    (hash_at(salt, (number as i32, 0)) % 1000) as f32 / 1000.0
}

/// So far along a wall from its middle, and so far outside it.
fn by_wall(side: Side, along: f32, outside: f32) -> Vec2 {
    let out = side.dir().vec();
    along_wall(side, 0, 0).vec() + out * outside + Vec2::new(out.y.abs(), out.x.abs()) * along
}

/// How far either way along a wall a close shot reaches.
fn frontage(side: Side) -> f32 {
    if matches!(side, Side::North | Side::South) { 9.0 } else { 5.0 }
}

pub fn camera_target(side: Side) -> Vec2 {
    by_wall(side, 0.0, if side == Side::South { 1.5 } else { 3.0 }) + HALF
}

/// Where the one who has this place among a wall's watchers stands.
pub fn watch_pos(side: Side, place: usize) -> Vec2 {
    let in_row = frontage(side) as usize - 1;
    let (row, index) = (place / in_row, place % in_row);
    let along =
        (1.0 + 2.4 * (index / 2) as f32 + 1.2 * (row % 2) as f32) * if index % 2 == 0 { -1.0 } else { 1.0 };
    by_wall(side, along, if side == Side::South { -2.0 } else { -1.0 } - row as f32)
}

pub fn walker(view: &SeatView, number: u32, at: Vec2, seconds: f32) -> Figure {
    let lift = ((seconds * 9.0 + random(number, 8) * 6.0).sin() + 1.0).round();
    Figure { lift, shows_through: 0.0, ..scenes::zombie(view, number.into(), at) }
}

/// The horde, waiting out in the dark.
pub fn gathering(view: &SeatView, side: Side, zombies: u32, seconds: f32) -> impl Iterator<Item = Figure> {
    (0..zombies.min(MOST_FIGURES)).map(move |number| {
        let at =
            by_wall(side, frontage(side) * (2.0 * random(number, 1) - 1.0), 6.5 + 5.0 * random(number, 2));
        walker(view, number, at, seconds / 3.0)
    })
}

fn look_of(strike: Strike) -> (Colour, Cue) {
    match strike {
        Strike::Block => (theme::PARCHMENT, Cue::Hit),
        Strike::Spike => (theme::RED, Cue::Slain),
        Strike::Fire => (theme::ORANGE, Cue::Ignite),
        Strike::Shot => (theme::GOLD, Cue::Shoot),
        Strike::Blast => (theme::GOLD, Cue::Blast),
        Strike::Spray => (theme::SKY, Cue::Splash),
        Strike::Lure => (theme::PURPLE, Cue::Rustle),
    }
}

impl<'a> Play<'a> {
    pub fn new(view: &'a SeatView, battle: &'a Battle, index: usize, wave: &'a Wave) -> Play<'a> {
        let mut play = Play { view, battle, index, wave, blows: Vec::new() };
        let (in_field, nearer): (Vec<Blow>, Vec<Blow>) =
            play.buildings().into_iter().partition(|it| it.from == Some(it.target));
        play.blows = in_field.into_iter().chain(play.watchers()).chain(nearer).collect();
        if wave.rest > 0 {
            let blow = play.blow(
                "Houses and barricades".into(),
                sprite(view, &view.data.kit.shield),
                wave.rest,
                0.8,
            );
            play.blows.push(blow);
        }
        let gap = (LAST_BLOW - FIRST_BLOW) / play.blows.len().max(1) as f32;
        for (number, blow) in play.blows.iter_mut().enumerate() {
            blow.at = FIRST_BLOW + gap * (number as f32 + 0.5);
        }
        play
    }

    fn side(&self) -> Side {
        self.wave.approach.side
    }

    /// One that falls somewhere along the wall, so far out.
    fn blow(&self, name: String, icon: Sprite, stopped: u32, outside: f32) -> Blow {
        let salt = crate::base::Fingerprint::of(&name);
        let target = by_wall(
            self.side(),
            frontage(self.side()) * 0.85 * (2.0 * random(self.index as u32, salt) - 1.0),
            outside,
        );
        let colour = theme::PARCHMENT;
        Blow {
            name,
            icon,
            stopped,
            note: None,
            strike: Strike::Block,
            from: None,
            target,
            missile: None,
            colour,
            at: 0.0,
        }
    }

    fn buildings(&self) -> Vec<Blow> {
        let view = self.view;
        let mut perimeter = Perimeter::of(self.side());
        let blow = |&(index, stopped): &(u8, u32)| {
            let (construction, _) = view.sites().nth(index.into())?;
            let from = rings_town(construction).then(|| perimeter.place(construction).vec());
            let outside = if construction.strike == Strike::Block { 1.0 } else { 3.0 };
            let blow =
                self.blow(construction.name.clone(), sprite(view, &construction.sprite), stopped, outside);
            let target = match from {
                Some(from) if construction.ward == Ward::Field => from,
                Some(from) => from + self.side().dir().vec() * outside,
                None => blow.target,
            };
            let shoots = construction.ward == Ward::Wall && construction.strike != Strike::Block;
            let missile = shoots.then(|| sprite(view, &view.data.kit.bolt));
            Some(Blow { from, target, missile, strike: construction.strike, ..blow })
        };
        self.wave.buildings.iter().filter_map(blow).collect()
    }

    /// Each watcher with where they stand.
    fn stands(&self) -> impl Iterator<Item = (&'a Stand, Vec2)> {
        let mut places = [0; 4];
        self.wave.watchers.iter().map(move |stand| {
            places[stand.post as usize] += 1;
            (stand, watch_pos(stand.post, places[stand.post as usize] - 1))
        })
    }

    fn watchers(&self) -> Vec<Blow> {
        let view = self.view;
        let acting =
            self.stands().filter(|(stand, _)| stand.amount > 0 || stand.order == WatchOrder::FallBack);
        let blow = |(stand, from): (&Stand, Vec2)| {
            let supply = stand.supply.as_ref().and_then(|id| view.data.holdout.supplies.get(id));
            let is_thrown = stand.order == WatchOrder::Throw;
            let note = match stand.order {
                WatchOrder::Mend => Some(format!("mends {}", stand.amount)),
                WatchOrder::FallBack => Some("falls back".into()),
                _ => None,
            };
            let stopped = if note.is_some() { 0 } else { stand.amount };
            let blow = self.blow(
                view.name(stand.seat).into(),
                face(view, stand.seat),
                stopped,
                if is_thrown { 3.5 } else { 1.5 },
            );
            let missile = supply.map_or(sprite(view, &view.data.kit.bolt), |it| sprite(view, &it.sprite));
            Blow {
                target: if note.is_some() { from } else { blow.target },
                missile: note.is_none().then_some(missile),
                note,
                from: Some(from),
                strike: if is_thrown { Strike::Blast } else { Strike::Block },
                colour: if stand.seat == view.seat { theme::GOLD } else { theme::SKY },
                ..blow
            }
        };
        acting.map(blow).collect()
    }

    /// So many zombies as figures, of which any at all are at least one.
    fn figures_for(&self, zombies: u32) -> u32 {
        let all = self.wave.approach.zombies.max(1);
        (u64::from(zombies.min(all)) * u64::from(all.min(MOST_FIGURES))).div_ceil(all.into()) as u32
    }

    fn horde(&self, seconds: f32) -> Vec<Figure> {
        let (view, side) = (self.view, self.side());
        let out = side.dir().vec();
        let scatter =
            |number, width: f32| Vec2::new(random(number, 3) - 0.5, random(number, 4) - 0.5) * width;
        let mut figures = Vec::new();
        for blow in &self.blows {
            for _ in 0..self.figures_for(blow.stopped) {
                let number = figures.len() as u32;
                let across = Vec2::new(out.y.abs(), out.x.abs()) * (3.0 * random(number, 3) - 1.5);
                let end = blow.target + across + out * (1.2 * random(number, 4));
                let at = end + out * (SHAMBLE * (blow.at - 0.3 - seconds).max(0.0));
                let fallen = progress(seconds, blow.at, blow.at + 0.35);
                figures.push(if fallen < 1.0 {
                    Figure {
                        flash: if fallen > 0.0 { 0.8 * (1.0 - fallen) } else { 0.0 },
                        fallen,
                        ..walker(view, number, at, seconds)
                    }
                } else {
                    let corpse =
                        Figure::still(sprite(view, &view.data.kit.corpse), ('%', theme::MOSS), at.round());
                    Figure { at, is_flat: true, opacity: 0.7, ..corpse }
                });
            }
        }
        let breach = by_wall(side, 0.5, 0.0);
        for _ in 0..self.figures_for(self.wave.broke_in) {
            let number = figures.len() as u32;
            let way_to_go = SHAMBLE * 1.4 * (LAST_BLOW + 0.7 * random(number, 5) - seconds);
            let at = breach
                + out * way_to_go
                + scatter(number, (0.9 * way_to_go.abs() + 1.0).min(2.0 * frontage(side)));
            figures.push(walker(view, number, at, seconds));
        }
        if let Some(climbers) = self.wave.climbers {
            let door = Spot::House(climbers.seat).doorstep(view.plan()).vec();
            for number in 0..climbers.zombies.min(6) {
                let start = by_wall(side, -frontage(side) / 2.0, 1.0)
                    + out * (SHAMBLE * (LAST_BLOW - 0.8 - seconds).max(0.0));
                let at = start.lerp(door, progress(seconds, LAST_BLOW - 0.8, LAST_BLOW + 0.6))
                    + scatter(number, 1.2);
                figures.push(walker(view, number, at, seconds));
            }
        }
        figures
    }

    fn has_died(&self, stand: &Stand) -> bool {
        let mut later = self.battle.waves.iter().skip(self.index + 1).flat_map(|wave| &wave.watchers);
        let death = self.view.neighbour(stand.seat).death;
        stand.was_seized
            && death.is_some_and(|it| it.cause == DeathCause::Watch)
            && later.all(|it| it.seat != stand.seat)
    }

    pub fn shot(&self, seconds: f32) -> Shot {
        let (view, wave, side) = (self.view, self.wave, self.side());
        let mut figures = self.horde(seconds);
        let mut perimeter = Perimeter::of(side);
        let buildings = wave.buildings.iter().filter_map(|&(index, _)| view.sites().nth(index.into()));
        for (construction, _) in buildings.filter(|(it, _)| rings_town(it)) {
            let is_striking =
                self.blows.iter().any(|it| it.name == construction.name && (it.at - seconds).abs() < 0.15);
            let building =
                scenes::fixture(sprite(view, &construction.sprite), '■', perimeter.place(construction));
            figures.push(Figure { flash: if is_striking { 0.6 } else { 0.0 }, ..building });
        }
        for (stand, at) in self.stands() {
            let gone =
                if stand.order == WatchOrder::FallBack { progress(seconds, 0.5, LAST_BLOW) } else { 0.0 };
            let run =
                if stand.order == WatchOrder::Move { 1.0 - progress(seconds, 0.0, FIRST_BLOW) } else { 0.0 };
            let at = at + stand.post.dir().vec() * (-7.0 * (gone + run));
            let is_struck = stand.was_seized && (LAST_BLOW..LAST_BLOW + 0.5).contains(&seconds);
            figures.push(Figure {
                at,
                lift: Figure::walking_lift(at),
                flash: if is_struck { 0.8 } else { 0.0 },
                opacity: if self.has_died(stand) {
                    1.0 - progress(seconds, LAST_BLOW + 0.4, LAST_BLOW + 0.9)
                } else {
                    1.0
                },
                ..Figure::still(face(view, stand.seat), ('p', theme::SKY), at.round())
            });
        }

        let is_settled = seconds > LAST_BLOW;
        let mut centre = camera_target(side);
        let headline = match wave.climbers {
            _ if !is_settled => Verdict::new(
                format!("Night {}: {}", self.battle.day, words::wave(self.index)),
                theme::PARCHMENT,
            ),
            _ if wave.broke_in > 0 => {
                centre = by_wall(side, 0.0, -3.0);
                figures.push(scenes::fixture(
                    sprite(view, &view.data.kit.wreck),
                    '%',
                    along_wall(side, 0, 0),
                ));
                let how = if self.battle.gate_was_open { "walk in at the open gate" } else { "break in" };
                Verdict::new(format!("{} {how}", wave.broke_in), theme::RED)
            }
            Some(climbers) => {
                centre = Spot::House(climbers.seat).pos(view.plan()).vec();
                Verdict::new(
                    format!("Nobody is on the {} wall, and some climb it", side.dir().name()),
                    theme::ORANGE,
                )
            }
            None => Verdict::new(format!("The {} wall holds", side.dir().name()), theme::GREEN),
        };
        // One who was not let in has no part in what the walls did.
        let night = view.nights.last().filter(|it| it.day == self.battle.day);
        let is_shut_out = view.me.death.is_some_and(|death| death.cause == DeathCause::NightOutside);
        let headline =
            night.filter(|_| is_shut_out).and_then(|it| words::own_death(view, it)).unwrap_or(headline);
        let caption = format!("{} from the {}", counted(wave.approach.zombies, "zombie"), side.dir().name());
        Shot { centre, height: CLOSE_SHOT, figures, headline, caption }
    }

    /// Missiles, flashes, names and counts, and the list of what has struck.
    pub fn annotate(&self, ui: &mut Ui, camera: Camera, playhead: Playhead) {
        let (view, seconds) = (self.view, playhead.seconds);
        let kit = &view.data.kit;
        let point = |ui: &Ui, at: Vec2| ui.in_points(camera.to_screen(at + HALF));
        for (stand, at) in self.stands().filter(|(stand, _)| stand.order != WatchOrder::FallBack) {
            let name = view.name(stand.seat);
            let tag = match stand.was_seized && seconds > LAST_BLOW {
                true if self.has_died(stand) => Verdict::new(format!("✝ {name}"), theme::RED),
                true => Verdict::new(format!("{name} is wounded"), theme::ORANGE),
                false => Verdict::new(name, if stand.seat == view.seat { theme::GOLD } else { theme::SKY }),
            };
            ui.outlined_text(
                point(ui, at + Vec2::new(0.0, 0.7)),
                &tag.text,
                theme::KEY.sized(12.0).coloured(tag.colour),
            );
        }
        if let Some(climbers) = self.wave.climbers.filter(|_| seconds > LAST_BLOW + 0.6) {
            let tag = fate(view, climbers.seat, climbers.zombies);
            let house = Spot::House(climbers.seat).pos(view.plan()).vec();
            ui.outlined_text(
                point(ui, house - Vec2::new(0.0, 1.6)),
                &tag.text,
                theme::HEADING.coloured(tag.colour),
            );
        }
        for blow in &self.blows {
            let (colour, cue) = look_of(blow.strike);
            if playhead.passes(blow.at) && blow.stopped > 0 {
                ui.sound(cue);
            }
            let flown = progress(seconds, blow.at - FLIGHT, blow.at);
            if let Some((missile, from)) = blow.missile.zip(blow.from).filter(|_| flown > 0.0 && flown < 1.0)
            {
                let arc = Vec2::new(0.0, -4.0 * flown * (1.0 - flown));
                scene::stamp(ui, camera, missile, from.lerp(blow.target, flown) + arc + HALF, Colour::WHITE);
            }
            let age = progress(seconds, blow.at, blow.at + LABEL_TIME);
            if age <= 0.0 || age >= 1.0 {
                continue;
            }
            if age < 0.45 && blow.stopped > 0 {
                let burst = if matches!(blow.strike, Strike::Block | Strike::Lure) {
                    &kit.sparkle
                } else {
                    &kit.blast
                };
                for number in 0..self.figures_for(blow.stopped).min(5) {
                    let spread =
                        Vec2::new(random(number, 6) - 0.5, random(number, 7) - 0.5) * (5.0 * age + 0.5);
                    scene::stamp(
                        ui,
                        camera,
                        sprite(view, burst),
                        blow.target + spread + HALF,
                        colour.faded(1.0 - age),
                    );
                }
            }
            let text = blow.note.clone().unwrap_or(format!("−{}", blow.stopped));
            let above = blow.target - Vec2::new(0.0, lerp(0.8, 1.8, age));
            ui.outlined_text(point(ui, above), &text, theme::KEY.sized(18.0).coloured(blow.colour));
        }
        self.draw_ticker(ui, seconds);
    }

    fn draw_ticker(&self, ui: &mut Ui, seconds: f32) {
        let earlier = &self.battle.waves[..self.index];
        let at_first = (self.battle.walls + earlier.iter().map(Wave::mended).sum::<u32>())
            .saturating_sub(earlier.iter().map(Wave::absorbed).sum());
        let at_last = (at_first + self.wave.mended()).saturating_sub(self.wave.absorbed());
        let left = lerp(at_first as f32, at_last as f32, progress(seconds, FIRST_BLOW, LAST_BLOW));
        let struck: Vec<&Blow> = self.blows.iter().filter(|blow| blow.at <= seconds).collect();
        let room = ((ui.screen.h - 160.0) / TICKER_ROW) as usize;
        let shown = &struck[struck.len().saturating_sub(room)..];

        // The town's own side of the screen has least to hide.
        let x = if self.side() == Side::West { ui.screen.w - 232.0 } else { 12.0 };
        let panel = Area::new(x, 84.0, 220.0, 40.0 + TICKER_ROW * shown.len() as f32);
        ui.rounded(panel, theme::PANEL.faded(0.85));
        let mut rows = panel.inset(8.0, 6.0);
        let share = left / self.battle.walls.max(1) as f32;
        ui.bar(
            rows.cut_top(26.0).inset(0.0, 2.0),
            share.min(1.0),
            theme::MOSS,
            "Walls",
            &format!("{left:.0}"),
        );
        for blow in shown {
            let mut row = rows.cut_top(TICKER_ROW);
            ui.icon(row.cut_left(TICKER_ROW).inset(1.0, 1.0), blow.icon);
            let count = blow.note.clone().unwrap_or(blow.stopped.to_string());
            let style = theme::BODY.sized(13.0).coloured(blow.colour);
            ui.pair(row.inset(4.0, 0.0), (&blow.name, style), (&count, style));
        }
    }
}
