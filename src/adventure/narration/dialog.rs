//! The words of the dialog inside a building. They describe things as they now stand, so they read the game.

use crate::adventure::context::Reader;
use crate::adventure::town::services::AILMENTS;
use crate::adventure::{Deal, Need, Slot};
use crate::data::words::{counted, listed};
use crate::data::{Premises, Service};

/// The label of an option. Scripts choose by these, so their wording stays.
pub fn label(cx: Reader, deal: &Deal) -> String {
    let narrator = cx.narrator();
    let hero = &cx.state.hero;
    let carried = |slot: &Slot| cx.names().bare(&hero.pack[*slot]);
    match deal {
        Deal::Accept(job) => format!("Take the job: {} It pays {} gold.", narrator.job_terms(job), job.pay),
        Deal::Answer(job) => {
            format!("Answer the notice: {} It pays {}.", narrator.job_terms(job), narrator.job_pay(job))
        }
        Deal::Report(index) => {
            let job = &cx.state.jobs[*index];
            if job.is_done() {
                format!("Collect {} for {}", narrator.job_pay(job), narrator.job_title(job))
            } else {
                format!("{} ({})", narrator.job_title(job), job.state())
            }
        }
        Deal::Buy(item, _) => format!("Buy {}", cx.names().labelled().bare(item)),
        Deal::Sell(slot) => format!("Sell {}", carried(slot)),
        Deal::Take(item, _) => format!("Take {}", cx.names().bare(item)),
        Deal::Store(slot) => format!("Store {}", carried(slot)),
        Deal::Journey(destination) => cx.world.name_of(*destination).into(),
        Deal::Hire(species) => format!("Hire {}", cx.data.species[*species].a()),
        Deal::Dismiss(id) => format!("Dismiss {}", narrator.the(cx.participant(*id))),
        Deal::Sleep => "Sleep until dawn".into(),
        Deal::Hold(posting) => format!("Hold a desert town for {}", counted(posting.nights, "night")),
        Deal::Fortify(place) => format!("Pay for the walls of {}", cx.world.place(*place).name),
        Deal::Offering(turns) => format!("Offer gold for {} of blessing", counted(*turns, "turn")),
        Deal::Heal(need) => treatment(cx, *need),
        Deal::Enchant(slot) => format!("Enchant {}", carried(slot)),
        Deal::Recharge(slot) => format!("Recharge {}", carried(slot)),
        Deal::Unmutate(index) => format!("Remove {}", cx.data.mutations[&hero.mutations[*index]].name),
    }
}

fn treatment(cx: Reader, need: Need) -> String {
    let hero = cx.state.actors.hero();
    match need {
        Need::Wounds => format!("Heal wounds ({} health)", hero.max_health - hero.health),
        Need::Ailments => {
            let ailments = AILMENTS.into_iter().filter(|&status| hero.statuses.has(status));
            format!("Cure being {}", listed(ailments.map(|status| cx.data.status(status).word.clone())))
        }
        Need::Stats => "Restore drained stats".into(),
        Need::Levels => "Restore lost levels".into(),
    }
}

/// What is said when there is no business to be done.
pub fn no_business(premises: &Premises) -> &'static str {
    match premises.service() {
        Some(Service::Magetower { .. }) => {
            "The warden can only send you to a place that you have stood in, or a dungeon mouth that you have seen."
        }
        Some(Service::Healer { .. }) => "The healer looks you over, and finds nothing to charge for.",
        Some(Service::Magesmith { .. }) => "You carry no weapon or armour that could take another rune.",
        Some(Service::Recharger { .. }) => "You carry no wand or staff.",
        Some(Service::Temple { .. }) => "You are as blessed as anyone can be.",
        Some(Service::ChaosTower { .. }) => "They count your fingers twice, and find no mutation to remove.",
        Some(Service::Inn { .. }) | None => "There is nothing here, and you have nothing to leave.",
    }
}
