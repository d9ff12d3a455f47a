//! The town, a zone of the desert or a great ruin as a scene, and what the mouse does in it.

use super::{Wish, pages, walk, words};
use crate::base::{Array2, BlockPos, Dir, GridPos, Rect, Vec2, scatter};
use crate::data::{Family, Ref, Sprite};
use crate::holdout::ground::{GATE, Spot, TOWN, is_open_in_town, ruin_room};
use crate::holdout::{Neighbour, Place, Profession, Seat, View};
use crate::ui::camera::{Camera, Lens, middle};
use crate::ui::draw::{Area, Colour};
use crate::ui::scene::{self, Figure, Scene, Vista, glyphs};
use crate::ui::theme;
use crate::ui::widgets::{Line, Ui};
use std::collections::{BTreeMap, VecDeque};

/// Grids a second, and more for each grid behind.
const STROLL: (f32, f32) = (4.0, 0.35);
const STRIDE: (f32, f32) = (7.0, 11.0);
const MOST_ZOMBIES_SHOWN: u16 = 30;
/// In a great ruin.
const SIGHT: f32 = 6.0;
/// The minutes before the attack for which the light fails.
const DUSK: f32 = 170.0;

/// Somebody on their way to where they really are.
struct Body {
    at: Vec2,
    goal: GridPos,
    route: VecDeque<GridPos>,
    faces_east: bool,
}

pub struct Stage {
    pub scene: Scene,
    pub lens: Lens,
    bodies: BTreeMap<Seat, Body>,
    /// Where the bodies are: the day, and which of the town, the desert and a ruin.
    setting: (u16, std::mem::Discriminant<Place>),
    /// Of the town.
    walkable: Array2<GridPos, bool>,
}

pub fn sprite(view: View, family: &Ref<Family>) -> Sprite {
    view.data.sprites[family].first()
}

pub fn face(view: View, face: u8) -> Sprite {
    view.data.sprites[&view.data.kit.citizen].member(face.into())
}

pub fn pile_in(zone: BlockPos) -> GridPos {
    zone.centre().offset(3, 2)
}

pub fn caches<'a>(view: View<'a>) -> impl Iterator<Item = GridPos> + 'a {
    let rooms = view.rooms(view.zone()).iter().enumerate();
    rooms.filter(|(_, room)| room.cache.len() > 0).map(|(index, _)| ruin_room(index).0.centre())
}

fn fixture(sprite: Sprite, letter: char, pos: GridPos) -> Figure {
    Figure { shows_through: 0.0, ..Figure::still(sprite, (letter, theme::PARCHMENT), pos) }
}

pub fn zombie(view: View, number: u64, at: Vec2) -> Figure {
    let sprite = view.data.sprites[&view.data.kit.zombie].member(number);
    Figure {
        at,
        faces_east: number.is_multiple_of(2),
        ..Figure::still(sprite, ('z', theme::GREEN), at.round())
    }
}

/// With nobody about. The house of anyone who died before `standing_since` is a wreck.
pub fn town_vista<'a>(view: View<'a>, rect: Rect, standing_since: u16) -> Vista<'a> {
    let (tile, kit) = (view.town_tiles(), &view.data.kit);
    let tiles = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| Some(tile(pos)));
    let mut vista = Vista::by_day(view.data, rect, tiles, |_| true);
    let fixed = [
        (Spot::Well, &kit.well, '1'),
        (Spot::Bank, &kit.bank, '2'),
        (Spot::Works, &kit.works, '3'),
        (Spot::Forum, &kit.forum, '4'),
        (Spot::Roll, &kit.roll, '5'),
    ];
    vista
        .figures
        .extend(fixed.map(|(spot, family, letter)| fixture(sprite(view, family), letter, spot.pos())));
    for (index, (construction, site)) in view.sites().enumerate() {
        let pos = Spot::Site(index).pos();
        let parts = [
            (site.built, &construction.sprite, '■'),
            (site.damage >= 15, &kit.cracks, '▨'),
            (!site.built && site.labour > 0, &kit.scaffold, '□'),
        ];
        vista.figures.extend(
            parts
                .into_iter()
                .filter(|it| it.0)
                .map(|(_, family, letter)| fixture(sprite(view, family), letter, pos)),
        );
        vista.figures.extend(
            (view.is_open(site) && site.labour == 0)
                .then(|| Figure { is_flat: true, ..fixture(sprite(view, &kit.pegs), '▫', pos) }),
        );
    }
    for citizen in view.roll() {
        let is_wreck = citizen.death.is_some_and(|(day, _)| *day < standing_since);
        let (family, letter) = if is_wreck {
            (&kit.wreck, '%')
        } else {
            (&view.rules.houses[usize::from(citizen.house)].sprite, '⌂')
        };
        vista.figures.push(fixture(sprite(view, family), letter, Spot::House(citizen.seat).pos()));
    }
    vista.open_gates.extend(GATE.into_iter().filter(|_| view.town.gate_open));
    vista
}

fn desert_vista<'a>(view: View<'a>, rect: Rect, seconds: f64) -> Vista<'a> {
    let (here, kit) = (view.zone(), &view.data.kit);
    let tiles = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| view.outer_tile(pos));
    let mut vista = Vista::by_day(view.data, rect, tiles, |pos| pos.block() == here);
    for zone in rect.blocks().filter(|&zone| view.holds(zone)) {
        vista.figures.extend(
            view.landmark(zone).map(|it| fixture(super::map::landmark_sprite(view, &it), '■', zone.centre())),
        );
        let Some(note) = view.note(zone) else { continue };
        vista.figures.extend((note.lying > 0).then(|| fixture(sprite(view, &kit.cache), '&', pile_in(zone))));
        let closing_in = if zone == here && view.is_pinned() { 0.62 } else { 0.0 };
        vista.figures.extend((0..note.zombies.min(MOST_ZOMBIES_SHOWN)).map(|number| {
            let (luck, spot) =
                (scatter(number.into(), zone), View::somewhere_in(zone, 100 + i32::from(number)).vec());
            let sway = Vec2::new((seconds * 0.7 + luck as u8 as f64).sin() as f32 * 0.4, 0.0);
            let ring = view.me.pos.vec() + (spot - view.me.pos.vec() + Vec2::new(0.1, 0.2)).unit() * 1.2;
            Figure {
                opacity: if zone == here { 1.0 } else { 0.5 },
                ..zombie(view, luck, spot.lerp(ring, closing_in) + sway)
            }
        }));
    }
    vista
        .figures
        .extend(view.me.today.camps.then(|| fixture(sprite(view, &kit.camp), '⌂', view.me.pos.step(Dir::E))));
    vista
}

fn ruin_vista<'a>(view: View<'a>, rect: Rect) -> Vista<'a> {
    let is_near = |pos: GridPos| pos.distance(view.me.pos) <= SIGHT;
    let tiles = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| view.outer_tile(pos));
    let mut vista = Vista::by_day(view.data, rect, tiles, is_near);
    vista.gloom =
        Some((view.data.interior(view.rules.great_ruin_look.id()).gloom, vista.tiles.map(|_, _| false)));
    vista.figures.extend(
        caches(view)
            .filter(|&pos| is_near(pos))
            .map(|pos| fixture(sprite(view, &view.data.kit.cache), '&', pos)),
    );
    vista
}

impl Stage {
    pub fn new(view: View) -> Stage {
        let walkable = Array2::filled(TOWN.origin(), TOWN.w, TOWN.h, ()).map(|pos, ()| is_open_in_town(pos));
        let setting = (0, std::mem::discriminant(&view.me.place));
        Stage {
            scene: Scene::default(),
            lens: Lens::at(middle(view.me.pos)),
            bodies: BTreeMap::new(),
            setting,
            walkable,
        }
    }

    pub fn follow(&mut self, ui: &mut Ui, view: View) {
        let setting = (view.day, std::mem::discriminant(&view.me.place));
        let leaps = std::mem::replace(&mut self.setting, setting) != setting;
        let mut before = std::mem::take(&mut self.bodies);
        for (seat, pos) in view.roll().filter_map(|it| Some((it.seat, it.pos?))) {
            let fresh = Body { at: pos.vec(), goal: pos, route: VecDeque::new(), faces_east: false };
            let mut body = before.remove(&seat).filter(|_| !leaps).unwrap_or(fresh);
            if std::mem::replace(&mut body.goal, pos) != pos {
                let is_clear =
                    |_, to: GridPos| (to == pos || self.walkable.get(to) == Some(&true)).then_some(0);
                let strolls = view.me.place == Place::Town && seat != view.seat;
                body.route =
                    if strolls { walk::route(body.at.round(), pos, is_clear) } else { VecDeque::new() };
            }
            let (pace, hurry) =
                if seat == view.seat || view.me.place != Place::Town { STRIDE } else { STROLL };
            let mut stride = (pace + hurry * (pos.vec() - body.at).length()) * ui.motion();
            while stride > 0.0 && body.at != pos.vec() {
                let gap = body.route.front().unwrap_or(&pos).vec() - body.at;
                body.faces_east = if gap.x == 0.0 { body.faces_east } else { gap.x > 0.0 };
                body.at = if stride >= gap.length() {
                    body.route.pop_front().unwrap_or(pos).vec()
                } else {
                    body.at + gap.unit() * stride
                };
                stride -= gap.length();
            }
            ui.animating |= body.at != pos.vec();
            self.bodies.insert(seat, body);
        }
        self.lens.is_close = matches!(view.me.place, Place::Ruin(_));
        self.lens.follow(ui, self.player_shown(view), leaps);
    }

    fn player_shown(&self, view: View) -> Vec2 {
        self.bodies.get(&view.seat).map_or(view.me.pos.vec(), |body| body.at) + Vec2::new(0.5, 0.5)
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        field: Area,
        view: View,
        ahead: impl Iterator<Item = GridPos>,
    ) -> Camera {
        let camera = self.lens.camera(ui, field);
        let mut vista = match view.me.place {
            Place::Town => town_vista(view, scene::reach(camera), u16::MAX),
            Place::Desert(_) => desert_vista(view, scene::reach(camera), ui.idle_seconds()),
            Place::Ruin(_) => ruin_vista(view, scene::reach(camera)),
        };
        for (&seat, body) in self.bodies.iter().rev() {
            let glyph = if seat == view.seat { glyphs::PLAYER } else { ('p', theme::SKY) };
            let between = (body.at.x - body.at.x.round()).abs().max((body.at.y - body.at.y.round()).abs());
            let still = Figure::still(face(view, view.neighbour(seat).face), glyph, body.goal);
            vista.figures.push(Figure {
                at: body.at,
                lift: (between * 4.0).round(),
                faces_east: body.faces_east,
                ..still
            });
        }
        let (player, has_dog) = (
            self.player_shown(view),
            view.me.profession == Some(Profession::Tamer) && !view.me.today.used_knack,
        );
        let dog = Figure::still(sprite(view, &view.data.kit.dog), ('b', theme::BORDER), view.me.pos);
        vista.figures.extend(has_dog.then_some(Figure { at: player + Vec2::new(0.3, -0.3), ..dog }));
        vista.figures.retain(|figure| vista.rect.contains(figure.at.round()));
        let light_left = f32::from(view.rules.day.1.saturating_sub(view.minute)) / DUSK;
        (vista.daylight, vista.lantern) =
            (if vista.gloom.is_some() { 0.0 } else { light_left.clamp(0.15, 1.0) }, Some((player, 4.0)));
        self.scene.draw(ui, camera, &vista);

        ui.list.clip = Some(camera.area);
        let footprint = sprite(view, &view.data.kit.footprint);
        ahead.for_each(|pos| scene::stamp(ui, camera, footprint, middle(pos), theme::GOLD));
        match view.me.place {
            Place::Town => name_spots(ui, camera, view),
            Place::Desert(zone) => mark_borders(ui, camera, view, zone),
            Place::Ruin(_) => {}
        }
        if view.me.death.is_none() && !ui.settings.glyphs {
            ui.edged(
                ui.in_points(camera.to_screen(player - Vec2::new(0.0, 0.85))),
                "▼",
                theme::KEY.sized(12.0),
            );
        }
        ui.list.clip = None;
        camera
    }
}

fn name_spots(ui: &mut Ui, camera: Camera, view: View) {
    let gate =
        if view.town.gate_open { ("Gate: open", theme::RED) } else { ("Gate: shut", theme::PARCHMENT) };
    let plain = [
        (Spot::Well, "Well"),
        (Spot::Bank, "Bank"),
        (Spot::Works, "Works"),
        (Spot::Forum, "Forum"),
        (Spot::Roll, "Roll"),
        (Spot::House(view.seat), "Your house"),
    ];
    for (spot, (name, colour)) in
        plain.map(|(spot, name)| (spot, (name, theme::PARCHMENT))).into_iter().chain([(Spot::Gate, gate)])
    {
        let lift = match spot {
            Spot::Gate => Vec2::new(-0.5, -0.9),
            Spot::House(_) if view.me.house < 2 => Vec2::new(0.0, 0.9),
            _ => Vec2::new(0.0, 1.75),
        };
        ui.edged(
            ui.in_points(camera.to_screen(middle(spot.pos()) - lift)),
            name,
            theme::HEADING.sized(13.0).coloured(colour),
        );
    }
}

/// A dashed line round the zone, and on each side what is known of the next.
fn mark_borders(ui: &mut Ui, camera: Camera, view: View, zone: BlockPos) {
    let corners = camera.area_of(zone.rect()).corners();
    for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
        let (from, to, next) = (corners[side], corners[(side + 1) % 4], zone.step(dir));
        for dash in 0..32_u8 {
            let [start, end] = [0.25, 0.75].map(|part| from.lerp(to, (f32::from(dash) + part) / 32.0));
            ui.stroke(start, end, 2.0, theme::INK.faded(0.45));
        }
        let known = match view.note(next) {
            _ if !view.holds(next) => continue,
            _ if next == view.centre() => "the town".into(),
            Some(note) => words::zombies(note.zombies),
            None => "unknown".into(),
        };
        let (text, at) = (
            format!("{} {known}", crate::ui::Key::Arrow(dir)),
            ui.in_points(from.lerp(to, 0.5)) + dir.vec() * 14.0,
        );
        let out = Vec2::new(dir.vec().x * ui.width(&text, theme::KEY) / 2.0, 0.0);
        ui.edged(at + out, &text, theme::KEY.coloured(Colour::WHITE));
    }
}

fn describe(view: View, pos: GridPos, citizen: Option<&Neighbour>) -> Option<Vec<Line>> {
    let card = match (citizen, view.me.place) {
        (Some(citizen), _) => pages::people::card(view, citizen),
        (_, Place::Town) => return words::spot(view, Spot::at(pos)?),
        (_, Place::Desert(zone)) if pos.block() != zone || pos == zone.centre() => {
            return view.holds(pos.block()).then(|| super::map::about(view, pos.block()));
        }
        _ => return walk::on_arrival(view, pos).map(|_| vec![("Things lie here.".into(), theme::BODY)]),
    };
    Some(card.into_tooltip())
}

/// Explains the grid under the pointer. A click walks there, and opens whatever is there.
pub fn point(ui: &mut Ui, field: Area, camera: Camera, view: View) -> Option<Wish> {
    let pointed = camera.to_world(ui.pointer.filter(|_| ui.hovers(field))?).floor();
    let citizen = view.roll().find(|it| it.pos == Some(pointed));
    // A building stands taller and wider than its grid.
    let stands_on = |pos: &GridPos| match view.me.place {
        Place::Town => Spot::at(*pos).is_some_and(|spot| words::spot(view, spot).is_some()),
        _ => *pos == pos.block().centre() && view.landmark(pos.block()).is_some(),
    };
    let covered = [(0, 0), (0, 1), (1, 0), (-1, 0), (1, 1), (-1, 1)].map(|(x, y)| pointed.offset(x, y));
    let pos = covered.into_iter().find(stands_on).filter(|_| citizen.is_none()).unwrap_or(pointed);
    ui.list.clip = Some(camera.area);
    scene::stamp(ui, camera, sprite(view, &view.data.kit.cursor), middle(pos), theme::GOLD);
    ui.list.clip = None;
    if let Some(lines) = describe(view, pos, citizen.as_ref()) {
        let side = camera.zoom / ui.scale;
        ui.tooltip(Area::around(ui.in_points(camera.to_screen(middle(pointed))), side, side), field, &lines);
    }
    ui.clicked(field).then(|| match citizen {
        Some(citizen) if citizen.seat != view.seat => Wish::Open(pages::Page::Roll(citizen.seat)),
        Some(_) => {
            Wish::Open(if view.me.place == Place::Town { pages::Page::Bag } else { pages::Page::Zone })
        }
        None => Wish::WalkTo(pos),
    })
}
