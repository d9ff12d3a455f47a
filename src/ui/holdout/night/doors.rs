//! The end of the night: the camera goes from door to door, and the dying are named at their own.

use super::fates::{fate, was_killed};
use super::shot::{CLOSE_SHOT, Playhead, Shot, progress};
use super::wave::walker;
use crate::base::Vec2;
use crate::data::Cue;
use crate::data::words::{agreeing, counted};
use crate::holdout::layout::{Spot, TOWN};
use crate::holdout::{Battle, Seat, SeatView, text};
use crate::ui::holdout::words::{self, Verdict};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

// In seconds: a visit to one door, the moment in it when the door holds or gives, and the last wide shot.
const VISIT: f32 = 1.9;
const VERDICT: f32 = 0.6;
const WIDE_SHOT: f32 = 2.2;
const MOST_VISITS: usize = 5;
const MOST_AT_A_DOOR: u32 = 9;

pub struct Tour<'a> {
    view: &'a SeatView,
    battle: &'a Battle,
    /// Each door that was reached, with its zombies. The first few are visited.
    doors: Vec<(Seat, u32)>,
}

impl<'a> Tour<'a> {
    /// The dead come before the living, and the reader's own door ends the visits.
    pub fn new(view: &'a SeatView, battle: &'a Battle) -> Tour<'a> {
        let night = view.nights.last().filter(|night| night.day == battle.day);
        let mut doors: Vec<(Seat, u32)> =
            night.iter().flat_map(|it| &it.break_ins).map(|it| (it.seat, it.zombies)).collect();
        doors.sort_by_key(|&(seat, _)| {
            let citizen = view.neighbour(seat);
            (seat != view.seat, !citizen.controller.is_for_person(), citizen.is_alive(), !citizen.is_fond)
        });
        if doors.first().is_some_and(|&(seat, _)| seat == view.seat) {
            let visits = doors.len().min(MOST_VISITS);
            doors[..visits].rotate_left(1);
        }
        Tour { view, battle, doors }
    }

    fn visits(&self) -> usize {
        self.doors.len().min(MOST_VISITS)
    }

    pub fn length(&self) -> f32 {
        self.visits() as f32 * VISIT + WIDE_SHOT
    }

    /// When a door holds or gives. Those that are not visited do so with the wide shot.
    fn moment_of(&self, index: usize) -> f32 {
        index.min(self.visits()) as f32 * VISIT + VERDICT
    }

    pub fn has_fallen(&self, seat: Seat, seconds: f32) -> bool {
        let index = self.doors.iter().position(|&(it, _)| it == seat);
        was_killed(self.view, seat) && index.is_none_or(|index| seconds > self.moment_of(index))
    }

    fn summary(&self) -> Verdict {
        let view = self.view;
        let dead =
            view.roll.iter().filter(|it| it.death.is_some_and(|death| death.day == self.battle.day)).count();
        match view.nights.last().and_then(|night| words::own_death(view, night)) {
            Some(own_death) => own_death,
            None if view.town.fell_on.is_some() => Verdict::new("The town has fallen", theme::RED),
            None if self.battle.broke_in() == 0 => Verdict::new("The walls hold", theme::GREEN),
            None => {
                Verdict::new(format!("Dawn, and {dead} {} dead", agreeing(dead, "is", "are")), theme::RED)
            }
        }
    }

    pub fn shot(&self, seconds: f32) -> Shot {
        let view = self.view;
        let mut figures = Vec::new();
        for (index, &(seat, zombies)) in self.doors.iter().enumerate() {
            let house = Spot::House(seat).pos(view.plan()).vec();
            let moment = self.moment_of(index);
            let reach = 1.2 + 2.5 * (1.0 - progress(seconds, moment - 1.2, moment));
            for number in 0..zombies.min(MOST_AT_A_DOOR) {
                let angle = 0.3 + number as f32 * 2.4;
                let at = house + Vec2::new(angle.cos(), 0.75 * angle.sin() + 0.2) * reach;
                let opacity = 1.0 - progress(seconds, moment + VISIT, moment + VISIT + 0.6);
                figures.push(crate::ui::scene::Figure {
                    opacity,
                    ..walker(view, number + 10 * index as u32, at, seconds)
                });
            }
        }
        let index = (seconds / VISIT) as usize;
        let Some(&(seat, zombies)) = self.doors.get(index).filter(|_| index < self.visits()) else {
            let caption = format!(
                "{} against a defence of {}",
                counted(self.battle.attack(), "zombie"),
                self.battle.defence()
            );
            return Shot {
                centre: TOWN.centre().vec() - Vec2::new(0.0, 2.0),
                height: 48.0,
                figures,
                headline: self.summary(),
                caption,
            };
        };
        let grave = view.town.affairs.grave_of(seat);
        let (headline, caption) = if self.has_fallen(seat, seconds) {
            let words =
                grave.and_then(|grave| text::last_words(view, grave)).map(|words| format!("“{words}”"));
            (Verdict::new(text::titled(view, seat), theme::RED), words.unwrap_or_default())
        } else if seconds > self.moment_of(index) {
            (
                Verdict::new(format!("{}'s door holds", view.name(seat)), theme::GOLD),
                format!("against {zombies}"),
            )
        } else {
            (
                Verdict::new(format!("{}'s door", view.name(seat)), theme::PARCHMENT),
                counted(zombies, "zombie"),
            )
        };
        Shot {
            centre: middle(Spot::House(seat).pos(view.plan())),
            height: CLOSE_SHOT * 0.8,
            figures,
            headline,
            caption,
        }
    }

    pub fn annotate(&self, ui: &mut Ui, camera: Camera, playhead: Playhead) {
        for (index, &(seat, zombies)) in self.doors.iter().enumerate() {
            if playhead.passes(self.moment_of(index)) && index <= self.visits() {
                ui.sound(if was_killed(self.view, seat) { Cue::Death } else { Cue::Door });
            }
            if playhead.seconds > self.moment_of(index) {
                let mut tag = fate(self.view, seat, zombies);
                if playhead.seconds > self.visits() as f32 * VISIT && !was_killed(self.view, seat) {
                    tag.text = self.view.name(seat).into();
                }
                let above =
                    camera.to_screen(middle(Spot::House(seat).pos(self.view.plan())) - Vec2::new(0.0, 1.4));
                ui.outlined_text(ui.in_points(above), &tag.text, theme::KEY.sized(12.0).coloured(tag.colour));
            }
        }
    }
}
