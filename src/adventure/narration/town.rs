//! Sentences for business, jobs, dreams and talk.

use super::{Line, Narrator};
use crate::adventure::event::TownEvent;
use crate::adventure::town::rumours::{Remark, Silence};
use crate::adventure::{Dream, Reward};
use crate::data::words::{Tone, with_article};
use crate::world::Landmark;

pub fn tell(narrator: Narrator, event: &TownEvent) -> Line {
    match event {
        TownEvent::Bought { item, price } => {
            (Tone::Good, format!("You buy {} for {price} gold.", narrator.names(true).in_sentence(item)))
        }
        TownEvent::Sold { item, price } => {
            (Tone::Good, format!("You sell {} for {price} gold.", narrator.item(item)))
        }
        TownEvent::TookFromHouse(item) => (Tone::Plain, format!("You take {}.", narrator.item(item))),
        TownEvent::PaidFare(0) => (Tone::Notable, "The stair turns once too often, and lets you out.".into()),
        TownEvent::PaidFare(fare) => {
            (Tone::Notable, format!("You pay {fare} gold. The stair turns once too often, and lets you out."))
        }
        TownEvent::PaidForBed(price) => (Tone::Good, format!("You pay {price} gold, and sleep until dawn.")),
        TownEvent::WoundsHealed => (Tone::Good, "Your wounds are washed, stitched and sung over.".into()),
        TownEvent::Blessed => (Tone::Good, "The scales dip, and come level. You are blessed.".into()),
        TownEvent::Forged(item) => {
            (Tone::Good, format!("The smith hammers in a rune, and hands you {}.", narrator.item(item)))
        }
        TownEvent::MutationRemoved(id) => {
            let name = &narrator.data.mutations[*id].name;
            (Tone::Good, format!("It takes an hour that you do not remember. You are rid of {name}."))
        }
        TownEvent::JobTaken(job) => {
            (Tone::Notable, format!("You take the job, and mark it on your map. {}", narrator.job_terms(job)))
        }
        TownEvent::JobAdvanced(job) => {
            let next = if job.is_done() { " Any inn will pay you." } else { "" };
            (Tone::Good, format!("{}: {}.{next}", narrator.job_title(job), job.state()))
        }
        TownEvent::JobAbandoned(job) => {
            (Tone::Plain, format!("You give up the job. ({})", narrator.job_title(job)))
        }
        TownEvent::JobLapsed(job) => (
            Tone::Plain,
            format!("That was settled without you, and the job has lapsed. ({})", narrator.job_title(job)),
        ),
        TownEvent::JobTurned { job, twist } => (Tone::Notable, narrator.twist(job, *twist)),
        TownEvent::PleaAnswered { job, keeps_quiet } => {
            let text = match keeps_quiet {
                true => "You agree that you never found {name}, and tear up the notice.",
                false => "{name} says that you are only doing your job, and sets off home, slowly.",
            };
            (Tone::Plain, narrator.notice_text(job, text))
        }
        TownEvent::Rewarded(reward @ Reward::Gear(_)) => {
            (Tone::Good, format!("You are given {}.", narrator.reward(reward)))
        }
        TownEvent::Rewarded(reward) => (Tone::Good, format!("You are owed {}.", narrator.reward(reward))),
        TownEvent::FavourCalledIn(favour) => {
            (Tone::Good, format!("You call in a favour: {}.", favour.words()))
        }
        TownEvent::Counselled(keeper) => (Tone::Notable, narrator.counsel(&narrator.data.species[*keeper])),
        TownEvent::NoMoreWorkToday => (Tone::Plain, "There is no more work here today.".into()),
        TownEvent::JobPaid(pay) => (Tone::Good, format!("You are paid {pay} gold.")),
    }
}

pub fn dream(narrator: Narrator, dream: &Dream) -> String {
    match *dream {
        Dream::True { of, dir } => {
            let sight = if let Landmark::Place(_) = of { "walls and roofs" } else { "a black doorway" };
            let way = dir.name();
            let name = narrator.world.name_of(of);
            format!(
                "You dream that you are a crow, flying {way}, until you see {sight} below you, and know the name: {name}. It is on your map."
            )
        }
        Dream::Dark { of, lingers } => {
            let waking = match lingers {
                Some(status) => format!("You wake {}.", narrator.data.status(status).word),
                None => "You wake, and it is only a memory.".into(),
            };
            let creature = narrator.data.species[of].a();
            format!(
                "You dream that {creature} is on the stair, and that it knows which room is yours. {waking}"
            )
        }
    }
}

pub fn remark(narrator: Narrator, remark: &Remark) -> String {
    let world = narrator.world;
    match *remark {
        Remark::Mouth { mouth, bearing } => {
            let dungeon = world.dungeon(mouth);
            format!("{} lies {bearing}. It is depth {} at the very door.", dungeon.name, dungeon.depths.min)
        }
        Remark::Place { place, inhabitants, bearing } => {
            let place = world.place(place);
            match inhabitants.label() {
                Some(label) => format!("{} is {bearing}, but it is {label} now. Nobody goes.", place.name),
                None => format!("My cousin went to the {} of {}, {bearing}.", place.band.name(), place.name),
            }
        }
        Remark::Establishment { place, index, bearing } => {
            let place = world.place(place);
            let shop = with_article(&place.establishments[index].title(narrator.data));
            format!("They have {shop} in {}, {bearing}.", place.name)
        }
        Remark::KeepsToItself => {
            "Everything here is counted. Take nothing, strike nobody, and we have no quarrel.".into()
        }
        Remark::SendsOn { landmark, bearing } => {
            format!("We want nothing. Your kind goes to {}, {bearing}.", world.name_of(landmark))
        }
        Remark::NothingToTell => "You know more of the world than I do.".into(),
        Remark::AlreadyFollowing => "On foot, mind. We will not go by tower, or underground.".into(),
        Remark::SeeksEmptyPlace => {
            "If you ever find a town standing empty, tell me. We would follow you there.".into()
        }
        Remark::WillFollow(place) => {
            format!("{} stands empty? Then walk ahead, and we will follow.", world.place(place).name)
        }
    }
}

/// As in "the wolf …".
pub fn silence(silence: Silence) -> &'static str {
    match silence {
        Silence::Asleep => "sleeps on",
        Silence::Unfriendly => "is in no mood to talk",
        Silence::Speechless => "looks at you, and has nothing to say",
    }
}
