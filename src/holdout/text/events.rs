//! An event's sentence, for the seat that reads it.

use super::{Parties, bearing, cause, deed, mark, outcome, site_name, supply_name};
use crate::data::Consequence;
use crate::data::words::{Tone, counted, listed, with_article, with_article_or_some};
use crate::holdout::event::{AssaultOutcome, Crime};
use crate::holdout::{Delivery, Event, Game, Refusal, Seat, SeatView, Source};

/// A line for the message log.
#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    pub tone: Tone,
    pub text: String,
}

/// What a game gives the session that runs it.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// An event, for any person's seat.
    Event(Delivery),
    /// A line for the log of the person at this computer.
    Line(Sentence),
}

/// Passes every delivery on, with a line after each of the reader's own that has a sentence.
pub fn narrate(game: &Game, deliveries: Vec<Delivery>) -> Vec<Message> {
    let reader = game.reader;
    let view = std::cell::LazyCell::new(|| game.view(reader));
    let mut messages = Vec::new();
    for delivery in deliveries {
        let line = if delivery.seat == reader { sentence(&view, &delivery.event) } else { None };
        messages.push(Message::Event(delivery));
        messages.extend(line.map(Message::Line));
    }
    messages
}

fn say(tone: Tone, text: impl Into<String>) -> Option<Sentence> {
    Some(Sentence { tone, text: text.into() })
}

/// None for the night, which is shown, and for a failure, which is told as a refusal is.
pub fn sentence(view: &SeatView, event: &Event) -> Option<Sentence> {
    use Tone::{Danger, Good, Notable, Plain};
    let name = |seat| view.name(seat);
    match *event {
        Event::Night | Event::Wave | Event::Failed(_) => None,

        Event::Drank { is_still_thirsty: true } => {
            say(Good, "You drink, and are only thirsty. You were too dry for it to give you points.")
        }
        Event::Drank { is_still_thirsty: false } => say(Good, "You drink."),
        Event::Ate => say(Good, "You eat."),
        Event::AteFlesh { became_ghoul: true } => {
            say(Good, "You eat, and something in you wants more. You are a ghoul. Tell nobody.")
        }
        Event::AteFlesh { became_ghoul: false } => say(Good, "You eat, and try not to think."),
        Event::TookTonic => say(Good, "Your heart races."),
        Event::Bandaged => say(Good, "You bind the wound."),
        Event::InfectionCured => say(Good, "The fever breaks."),
        Event::Calmed => say(Good, "Your hands stop shaking."),
        Event::CuredByShaman => say(Good, "The shaman mutters over you, and you are well."),
        Event::Wounded => say(Danger, "You are wounded. Find a bandage before the night infects it."),
        Event::Died(killer) => say(Danger, format!("You die of {}.", cause(killer))),

        Event::DrewRation => say(Good, "You draw a ration. Drink it when your action points are spent."),
        Event::OpenedChest { ref supply } => {
            say(Good, format!("Inside is {}.", with_article_or_some(supply_name(view, supply))))
        }
        Event::ReadBlueprint { unlocked: Some(ref site) } => {
            say(Good, format!("The town can now build: {}.", site_name(view, site)))
        }
        Event::ReadBlueprint { unlocked: None } => say(Good, "It shows nothing that the town does not know."),
        Event::UpgradedHouse { level } => {
            let house = view.rules().houses.get(usize::from(level))?;
            say(
                Good,
                format!(
                    "Your home is now {}, with a defence of {}.",
                    with_article(&house.name),
                    house.defence
                ),
            )
        }
        Event::DancedForRain { rations } => {
            say(Plain, format!("You dance. The well gains {}.", counted(rations, "ration")))
        }
        Event::SiteFinished { ref site } => {
            say(Good, format!("The town has finished: {}.", site_name(view, site)))
        }
        Event::GateMoved { by, is_open } => {
            say(Plain, format!("{} {} the gate.", name(by), if is_open { "opened" } else { "shut" }))
        }
        Event::Posted(ref post) => {
            say(Notable, format!("{}: \"{}\"", name(post.seat), super::post(view, post)))
        }

        Event::Stole { supply: Some(ref supply) } => {
            say(Plain, format!("You find {} there.", with_article_or_some(supply_name(view, supply))))
        }
        Event::Stole { supply: None } => say(Plain, "You find nothing there."),
        Event::SawCrime { culprit, victim, crime: Crime::Theft } => {
            say(Notable, format!("You see {} come out of {}'s house.", name(culprit), name(victim)))
        }
        Event::SawCrime { culprit, victim, crime: Crime::Devouring } => {
            say(Notable, format!("You see {} bent over {}, feeding.", name(culprit), name(victim)))
        }
        Event::SawCrime { culprit, victim, crime: Crime::Poisoning } => {
            say(Notable, format!("You see {} put something in {}'s water.", name(culprit), name(victim)))
        }
        Event::SawCrime { crime: Crime::Assault, .. } => None,
        Event::Assault { attacker, victim, outcome } => assault(view, attacker, victim, outcome),
        Event::ComplainedOf { by } => say(Danger, format!("{} has complained of you.", name(by))),
        Event::Shunned(seat) => say(Notable, format!("The town has turned its back on {}.", name(seat))),

        Event::GainedFollower(seat) => say(Good, format!("{} falls in behind you.", name(seat))),
        Event::LostFollower(seat) => say(Notable, format!("{} can follow you no further.", name(seat))),
        Event::Pinned { zombies, control } => say(Danger, Refusal::Pinned { zombies, control }.to_string()),
        Event::Relieved { by } => say(Good, format!("{} arrives, and you are no longer pinned.", name(by))),
        Event::LeftBehind => {
            say(Danger, "The others have left. Go now: if you stop to search, you are pinned.")
        }
        Event::Dug { is_cleared: true } => say(Plain, "You clear the last of the sand from a ruin."),
        Event::Dug { is_cleared: false } => say(Plain, "You dig. There is a roof down there."),
        Event::FoundNothing => say(Plain, "You find nothing but sand."),
        Event::Found { ref supply, fits_in_bag } => {
            let if_full = if fits_in_bag {
                ""
            } else {
                " Your bag is too full for it, or it is a load for two, so it lies here."
            };
            say(Good, format!("You find: {}.{if_full}", supply_name(view, supply)))
        }
        Event::Fought { kills: 0 } => say(Plain, "You shove one. It comes back."),
        Event::Fought { kills } => say(Good, format!("You put down {kills}.")),
        Event::WeaponBroke { ref supply } => {
            say(Notable, format!("That is the end of the {}.", supply_name(view, supply)))
        }
        Event::Camped { chance } => say(
            Notable,
            format!("You dig in. You have {} in 100 of seeing the morning.", counted(chance, "chance")),
        ),
        Event::SentDog => say(Good, "The dog trots off to the bank with your loot."),
        Event::Foraged { ref supply } => {
            let found = supply.as_ref().map_or("nothing", |id| supply_name(view, id));
            say(Plain, format!("You forage, and find: {found}."))
        }

        Event::EnteredRuin { air } => {
            let steps = counted(air, "step");
            say(
                Notable,
                format!(
                    "The air is foul. You can hold out for {steps}, and must be back on the stair by then."
                ),
            )
        }
        Event::UnlockedDoor => say(Good, "The key turns, and snaps."),
        Event::RanOutOfAir => say(Danger, "You black out, and wake outside without your bag."),

        Event::Arrived(seat) => say(Plain, format!("{} has come to town.", name(seat))),
        Event::Away { seat, is_away: true } => {
            say(Plain, format!("{} is away, and a caretaker has the seat.", name(seat)))
        }
        Event::Away { seat, is_away: false } => say(Plain, format!("{} is back.", name(seat))),
        Event::Fell { seat, .. } if seat == view.seat => None,
        Event::Fell { seat, cause: killer } => {
            say(Danger, format!("{} has died of {}.", name(seat), cause(killer)))
        }
        Event::Spoke { by, ref text } if view.neighbour(by).is_alive() => {
            say(Notable, format!("{} says: \"{text}\"", name(by)))
        }
        Event::Spoke { by, ref text } => say(Notable, format!("{}, among the dead: \"{text}\"", name(by))),
        Event::Pointed { by, zone } => {
            say(Notable, format!("{} points at the map: {}.", name(by), bearing(view, zone)))
        }
        Event::Obeyed { seat, deed: done } => say(Plain, format!("{} {}.", name(seat), deed(view, done))),
        Event::Acclaimed { ref site } => say(Notable, format!("Chat has chosen: {}.", site_name(view, site))),

        Event::Decided { day } => {
            let (label, report) =
                outcome(view, view.town.affairs.ballots.iter().find(|ballot| ballot.day == day)?)?;
            say(Notable, format!("The town has voted for “{label}”. {}", report.in_one_line()))
        }
        Event::Encountered => {
            let parties = Parties::own(view, view.encounter.as_ref()?.follower);
            say(Notable, format!("{}. {}", view.scene()?.name, parties.fill(&view.scene()?.text)))
        }
        Event::Befell { ref source, follower, ref luck } => {
            let line =
                Parties::own(view, follower).report(consequences_of(view, source)?, luck).in_one_line();
            if line.is_empty() { None } else { say(Notable, line) }
        }
        Event::Crafted { ref recipe, is_banked } => {
            let recipe = view.data.holdout.recipes.get(recipe)?;
            let made = listed(
                recipe
                    .makes
                    .iter()
                    .map(|it| format!("{} × {}", it.count, supply_name(view, it.supply.name()))),
            );
            say(Good, format!("You make {made}{}.", if is_banked { ", for the bank" } else { "" }))
        }
        Event::RecipeLearnt { ref recipe } => say(
            Good,
            format!(
                "The town has a new recipe: {}.",
                view.data.holdout.recipes.get(recipe)?.name.to_lowercase()
            ),
        ),
        Event::SkillLearnt { ref skill } => {
            say(Good, format!("You have a new skill: {}.", view.data.holdout.skills.get(skill)?.name))
        }
        Event::SiteUpgraded { ref site } => {
            say(Good, format!("The town has voted to upgrade: {}.", site_name(view, site)))
        }
        Event::RuinMapped { zone } => say(Good, format!("A ruin goes on the map: {}.", bearing(view, zone))),
        Event::FollowerFound { follower, ref supply } => {
            say(Plain, format!("{} calls over a find: {}.", name(follower), supply_name(view, supply)))
        }
        Event::SawFight { fighter, kills: 0 } => {
            say(Plain, format!("{} shoves one. It comes back.", name(fighter)))
        }
        Event::SawFight { fighter, kills } => say(Good, format!("{} puts down {kills}.", name(fighter))),
        Event::Struggled { air } => {
            say(Danger, format!("It has hold of you. Breaking free takes {} of air.", counted(air, "step")))
        }
        Event::TookPost(side) => {
            say(Plain, format!("You will stand on the {} wall tonight.", side.dir().name()))
        }
        Event::BecameDependent => {
            say(Danger, "You need it now. Two days with no dose will kill you, unless you are purged.")
        }
        Event::Poisoned(victim) => {
            say(Notable, format!("It goes in {}'s water without a sound.", name(victim)))
        }
        Event::ClueFound(found) => say(Notable, format!("There is a clue: the ghoul {}.", mark(view, found))),
        Event::Befriended(seat) => say(Good, format!("{} is your friend now.", name(seat))),
        Event::Resented(seat) => say(Danger, format!("{} will not forgive you.", name(seat))),
    }
}

pub fn consequences_of<'a>(view: &'a SeatView, source: &Source) -> Option<&'a [Consequence]> {
    let holdout = &view.data.holdout;
    Some(match source {
        Source::Scene(id, choice) => &holdout.scenes.get(id)?.choices.get(usize::from(*choice))?.then,
        Source::Supply(id) => &holdout.supplies.get(id)?.then,
        Source::Recipe(id) => &holdout.recipes.get(id)?.then,
        Source::Feat(id) => &holdout.skills.get(id)?.feat.as_ref()?.then,
    })
}

/// The attacker, the victim and a bystander each read their own.
fn assault(view: &SeatView, attacker: Seat, victim: Seat, outcome: AssaultOutcome) -> Option<Sentence> {
    use AssaultOutcome::{KilledGhoul, Stopped, Unhurt, Wounded};
    let reader_attacked = attacker == view.seat;
    let reader_was_attacked = victim == view.seat;
    let attacker = view.name(attacker);
    let victim = view.name(victim);
    if reader_attacked {
        match outcome {
            Stopped => {
                say(Tone::Notable, format!("{victim} saw you raise your hand, and has complained of you."))
            }
            Unhurt => say(
                Tone::Plain,
                format!("You set about {victim}, who is no ghoul. They are unhurt, and complain."),
            ),
            Wounded => say(
                Tone::Plain,
                format!("You set about {victim}, who is no ghoul. They are wounded, and complain."),
            ),
            KilledGhoul => say(Tone::Good, format!("{victim} was a ghoul. You have killed them.")),
        }
    } else if reader_was_attacked {
        match outcome {
            Stopped => {
                say(Tone::Danger, format!("{attacker} raises a hand to you, and thinks better of it."))
            }
            Unhurt => say(Tone::Danger, format!("{attacker} sets about you, but you are unhurt.")),
            Wounded | KilledGhoul => say(Tone::Danger, format!("{attacker} sets about you.")),
        }
    } else {
        match outcome {
            Stopped => {
                say(Tone::Notable, format!("{attacker} raises a hand to {victim}, and thinks better of it."))
            }
            Unhurt => say(Tone::Notable, format!("{attacker} sets about {victim}, who is unhurt.")),
            Wounded => say(Tone::Notable, format!("{attacker} sets about {victim}, who is wounded.")),
            KilledGhoul => say(Tone::Notable, format!("{attacker} has killed {victim}, who was a ghoul.")),
        }
    }
}
