//! Sentences for chiefs, elders and works.

use super::{Line, Narrator};
use crate::adventure::context::Reader;
use crate::adventure::talk::ElderReply;
use crate::adventure::winning::{self, WinningEvent, works};
use crate::data::words::{Tone, capitalised, listed, on_foot};
use crate::data::{GameData, Inhabitants, Work};
use crate::world::Place;

pub fn tell(narrator: Narrator, event: &WinningEvent) -> Line {
    let data = narrator.data;
    match event {
        WinningEvent::HeldBy(title) => {
            let chief = &data.chiefs[title.kind];
            let rank = if chief.leads == Inhabitants::Beasts { "brood-mother" } else { "captain" };
            (Tone::Notable, format!("Its {rank} is {}. {}", title.words(data), chief.help))
        }
        WinningEvent::ChiefSpoke(title, phase) => {
            (Tone::Danger, data.chiefs[title.kind].phases[*phase].says.replace("{}", &title.words(data)))
        }
        WinningEvent::ChiefDied(title) => {
            let chief = &data.chiefs[title.kind];
            let sequel = if chief.leads == Inhabitants::Beasts {
                "Her brood loses heart, and the dens will breed no more."
            } else {
                "Any who are left lose heart."
            };
            (Tone::Good, format!("{} {sequel}", chief.dies.replace("{}", &title.words(data))))
        }
        WinningEvent::Roused(title) => {
            (Tone::Danger, format!("{} has felt that, and is coming.", title.words(data)))
        }
        WinningEvent::ElderCame => {
            (Tone::Notable, "A cellar flap lifts, and an elder climbs out. She would like a word.".into())
        }
        WinningEvent::Chose { place, work, has_boon } => {
            let work = &data.works[*work];
            let boon = if *has_boon {
                format!(" Your boon, for life: {}.", work.boon_words(data))
            } else {
                String::new()
            };
            (Tone::Good, format!("{} will have {}.{boon}", narrator.world.place(*place).name, work.name))
        }
        WinningEvent::Coveted(place) => {
            let name = &narrator.world.place(*place).name;
            (Tone::Danger, format!("Word comes that King Nobody wants {name} back. A host is on the road."))
        }
        WinningEvent::PaidDues(gold) => (Tone::Good, format!("You are paid {gold} gold in dues.")),
        WinningEvent::Welcomed(line) => (Tone::Good, line.clone()),
        WinningEvent::Thanked(line) => (Tone::Good, format!("\"{line}\"")),
    }
}

impl Work {
    pub fn boon_words(&self, data: &GameData) -> String {
        listed(self.boon.iter().map(|perk| perk.words(data)))
    }
}

pub fn elder_title(place: &Place) -> String {
    format!("The elder of {}", place.name)
}

/// The label and the note of a reply to an elder.
pub fn option(cx: Reader, place: &Place, reply: ElderReply) -> (String, String) {
    let data = cx.data;
    let standing = works::standing(cx, place).map(|work| &data.works[work]);
    match reply {
        ElderReply::Build(work) => {
            let work = &data.works[work];
            let mut note = work.help.clone();
            if work.dues > 0 {
                note += &format!(" That is {} gold a day.", works::daily_dues(cx, place, work));
            }
            if winning::kept(cx, place).is_some_and(|won| !won.has_given) {
                note += &format!(" Your boon, for life: {}.", work.boon_words(data));
            }
            (format!("Build {}", work.name), note)
        }
        ElderReply::Dues => (
            format!("Collect {} gold in dues", works::dues_owed(cx, place)),
            format!("They mount up for at most {} days.", data.winning.dues_days),
        ),
        ElderReply::Kindness => {
            let kindness = standing.and_then(|work| work.kindness.as_ref());
            let maps = kindness
                .filter(|it| it.maps > 0)
                .map(|it| format!("maps the country for {} round", on_foot(it.maps)));
            let effects = kindness.iter().flat_map(|it| &it.effects).map(|effect| effect.words(data, 100));
            let note = capitalised(&maps.into_iter().chain(effects).collect::<Vec<_>>().join("; "));
            (kindness.map(|it| it.label.clone()).unwrap_or_default(), format!("{note}. Once a day."))
        }
    }
}
