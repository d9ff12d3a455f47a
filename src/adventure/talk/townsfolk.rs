//! A conversation with one of the people in a square.

use super::{Page, Reply, Sequel, Speech, TalkOption};
use crate::adventure::Bearing;
use crate::adventure::actors::Actor;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::tale::{self, Telling, gossip, next};
use crate::adventure::town::rumours;
use crate::adventure::town::townsfolk;
use crate::adventure::{pins, points};
use crate::base::GridPos;
use crate::data::words::{capitalised, counted, on_foot};
use crate::data::{Id, Offering, Prompt, SetPiece, Setting, Species, Subject, Townsperson, filled};
use crate::world::{Landmark, Place, PointId};

const OPENING: Page = 0;
const THE_KING: Page = 1;
const WHAT_NEXT: Page = 2;
const THE_MARCH: Page = 3;
const THE_NEWS: Page = 4;

/// How many headlines a crier gives, and how many things anyone else offers to tell.
const HEADLINES: usize = 5;
const ON_OFFER: usize = 3;

/// What the hero can be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Way(GridPos, String),
    Point(PointId),
    Keeper(Id<Species>),
}

pub fn speech(cx: Reader, speaker: &Actor, page: Page) -> Speech {
    let title = townsfolk::title_of(cx.data, speaker).unwrap_or_default();
    let post = speaker.post.unwrap_or(speaker.pos());
    let Some((person, place)) = townsfolk::calling_of(cx.data, speaker).zip(cx.world.place_at(post)) else {
        return Speech { title, ..Speech::default() };
    };
    let options = options(cx, person);
    let lines = match page {
        THE_KING => charge(cx),
        WHAT_NEXT => advice(cx),
        THE_MARCH => state_of_the_march(cx),
        THE_NEWS => news(cx, place),
        _ => {
            let mut random = cx.world.spec.seed.at(post).at((0, cx.state.clock.day() as i32)).stream();
            let greeting =
                random.pick(&person.greetings).map(|it| filled(it, &[("hero", &cx.state.hero.name)]));
            let nothing_new = options.is_empty().then(|| "I have nothing that you do not know.".into());
            greeting.into_iter().chain(gossip::saying(cx, place, post)).chain(nothing_new).collect()
        }
    };
    Speech { title, lines, options }
}

fn options(cx: Reader, person: &Townsperson) -> Vec<TalkOption> {
    let offer = |label: String, reply: Reply| match person.price {
        0 => TalkOption::free(label, reply),
        price => TalkOption::priced(cx, label, price, reply),
    };
    let way =
        |label: String, pos: GridPos, name: String| offer(label, Reply::Townsfolk(Answer::Way(pos, name)));
    let is_unpinned = |pos: GridPos| cx.state.pins.iter().all(|pin| pin.pos != pos);
    match person.offers {
        Offering::Charge => vec![
            TalkOption::free("Who is King Nobody?", Reply::Turn(THE_KING)),
            TalkOption::free("What should I do next?", Reply::Turn(WHAT_NEXT)),
            TalkOption::free("How does the march stand?", Reply::Turn(THE_MARCH)),
        ],
        Offering::News => vec![offer("What is the news?".into(), Reply::Turn(THE_NEWS))],
        Offering::Directions => {
            let unfound = rumours::unfound(cx).into_iter().filter(|&it| is_unpinned(cx.world.arrival_at(it)));
            let ask = |landmark| {
                let name = cx.world.name_of(landmark);
                way(format!("Ask the way to {name}"), cx.world.arrival_at(landmark), name.into())
                    .noted(describe(cx, landmark))
            };
            unfound.take(ON_OFFER).map(ask).collect()
        }
        Offering::Counsel => {
            let living =
                cx.world.mouth_ids().filter_map(|mouth| Some((mouth, tale::living_keeper(cx, mouth)?)));
            let unmet =
                living.filter(|&(_, id)| !cx.state.knowledge.kills.contains_key(&cx.data.species[id].id));
            let ask = |(mouth, keeper): (_, Id<Species>)| {
                let label = format!("Ask how to fight {}", cx.data.species[keeper].name);
                let dungeon = &cx.world.dungeon(mouth).name;
                offer(label, Reply::Townsfolk(Answer::Keeper(keeper)))
                    .noted(format!("The keeper of {dungeon}. Its card goes into your bestiary."))
            };
            unmet.take(ON_OFFER).map(ask).collect()
        }
        Offering::Secrets => {
            let here = cx.state.hero_pos();
            let unseen = cx.world.settlements.iter().filter(|it| !cx.state.frontier.seen.contains(&it.id));
            let approaches =
                unseen.map(|it| (GridPos::new(it.rect.centre().x, it.rect.bottom()), it.kind.name()));
            let nearest =
                approaches.filter(|&(pos, _)| is_unpinned(pos)).min_by_key(|(pos, _)| pos.steps_to(here));
            let ask = |(pos, name): (GridPos, &str)| {
                way("Ask where the metal people live".into(), pos, name.into())
                    .noted(format!("The nearest that you have not seen is {}.", Bearing::between(here, pos)))
            };
            let is_remote =
                |kind: &SetPiece| kind.site.as_ref().is_some_and(|it| it.settings.contains(&Setting::Remote));
            let secret = points::nearest_unknown(cx, here, is_remote).map(|point| {
                let name = &cx.data.set_pieces[point.kind].name;
                let far = on_foot(Bearing::between(here, point.rect.centre()).blocks);
                offer("Ask what lies off the road".into(), Reply::Townsfolk(Answer::Point(point.id))).noted(
                    format!("{}, about {far} away, where the danger is {}.", capitalised(name), point.level),
                )
            });
            secret.into_iter().chain(nearest.map(ask)).collect()
        }
    }
}

fn describe(cx: Reader, landmark: Landmark) -> String {
    let bearing = Bearing::between(cx.state.hero_pos(), cx.world.arrival_at(landmark));
    let what = match landmark {
        Landmark::Mouth(mouth) => {
            let depths = cx.world.dungeon(mouth).depths;
            format!("A dungeon of depths {} to {}", depths.min, depths.max)
        }
        Landmark::Place(id) => {
            let place = cx.world.place(id);
            let state = cx.state.known_inhabitants(place).label().map(|label| format!(", now {label}"));
            format!("A {}{}", place.band.name(), state.unwrap_or_default())
        }
    };
    format!("{what}, {bearing}. It gets a pin on your map.")
}

/// What every new hero is told.
fn charge(cx: Reader) -> Vec<String> {
    let opening = cx.data.passages.iter().filter(|(_, passage)| passage.when == Prompt::Start);
    let read = |passage| cx.narrator().reading(&Telling { passage, hero: cx.state.hero.name.clone() }).lines;
    opening.flat_map(|(id, _)| read(id)).collect()
}

fn advice(cx: Reader) -> Vec<String> {
    let next::NextStep { goal, pos } = next::step(cx);
    let bearing = Bearing::between(cx.state.hero_pos(), pos);
    let way =
        if bearing.blocks <= 1 { "It is a few steps from here.".into() } else { format!("It is {bearing}.") };
    vec![format!("{}. {way}", cx.narrator().goal(goal)), cx.narrator().reason(goal).into()]
}

fn state_of_the_march(cx: Reader) -> Vec<String> {
    let world = cx.world;
    let keepers = world.mouth_ids().filter(|&mouth| tale::living_keeper(cx, mouth).is_some()).count() as u32;
    let fallen = world.places.iter().filter(|place| cx.state.known_inhabitants(place).is_fallen()).count();
    let living = (world.places.len() - fallen) as u32;
    let besieged = cx.state.news.sieges.iter().map(|siege| {
        format!("{} is under siege, and I have nobody else to send.", world.place(siege.place).name)
    });
    let counts = [
        format!("We hold {}, and he has {fallen}.", counted(living, "place")),
        capitalised(&format!("{} to go, counting him. I have a column for it.", counted(keepers, "keeper"))),
    ];
    counts.into_iter().chain(besieged).collect()
}

fn news(cx: Reader, place: &Place) -> Vec<String> {
    let mut known = gossip::known_in(cx, place);
    known.retain(|item| item.subject != Subject::CaravanArrived);
    if known.is_empty() {
        return vec!["There is none. I shall be crying that at noon.".into()];
    }
    known.iter().take(HEADLINES).map(|item| cx.narrator().headline(item)).collect()
}

pub fn carry_out(cx: &mut Context, answer: Answer) -> Sequel {
    match answer {
        Answer::Way(pos, name) => pins::add(cx, pos, name),
        Answer::Point(point) => points::reveal(cx, point),
        Answer::Keeper(keeper) => {
            cx.state.knowledge.kills.entry(cx.data.species[keeper].id.clone()).or_default();
            cx.emit(TownEvent::Counselled(keeper));
        }
    }
    Sequel::Page(OPENING)
}
