//! What a choice stakes, and what came of it.

use super::{rarity, supply_name};
use crate::data::words::{Tone, capitalised, counted, listed, with_article, with_article_or_some};
use crate::data::{Choice, Consequence, Factor, Modifier, Price, Whom, filled};
use crate::holdout::affairs::Luck;
use crate::holdout::{Ballot, Seat, SeatView};

/// No gain beside it makes a stake any less dangerous.
const DEATH: &str = "DEATH";

/// The citizens that some consequences name. None is the reader, as whoever acts.
#[derive(Clone, Copy)]
pub struct Parties<'a> {
    view: &'a SeatView,
    subject: Option<Seat>,
    other: Option<Seat>,
}

/// As in "+5 defence". It has no stop.
pub fn factor(factor: Factor, amount: i16) -> String {
    let what = match factor {
        Factor::Defence => " defence",
        Factor::Walls => "% to buildings' defence",
        Factor::Water => " water a night",
        Factor::Food => " food a night",
        Factor::Salvage => " planks and bars a night",
        Factor::Morale => " morale a night",
        Factor::Rain => "% chance of rain",
        Factor::Foresight => "% to the tower's accuracy",
        Factor::Climbers => "% climbers",
        Factor::Breeding => "% zombie growth outside",
        Factor::Converting => " to scrap's cost",
        Factor::Points => " to action points",
        Factor::Labour => "% building work",
        Factor::Search => "% chance of a find",
        Factor::Control => " control outside",
        Factor::Bag => " room in the bag",
        Factor::Haul => return "one can move a load for two".into(),
        Factor::Camping => "% chance when camping",
        Factor::Infection => "% chance of dying of infection",
        Factor::Fleeing => "% chance of a wound in fleeing",
        Factor::Unarmed => "% chance to kill unarmed",
        Factor::Wear => "% chance that a weapon breaks",
        Factor::Door => " defence at the door",
        Factor::Watch => " strength on the watch",
        Factor::Danger => "% risk on the watch",
        Factor::Mending => " to mending on the watch",
        Factor::Throwing => "% kills by throwing",
        Factor::Sight => " sight in a great ruin",
        Factor::Air => " air in a great ruin",
        Factor::Sway => " standing when leading",
        Factor::Witnesses => "% chance that a crime is seen",
    };
    format!("{}{what}", signed(amount))
}

pub fn modifiers(all: &[Modifier]) -> String {
    listed(all.iter().map(|it| factor(it.factor, it.amount)))
}

fn signed(amount: impl Into<i32>) -> String {
    format!("{:+}", amount.into()).replace('-', "−")
}

fn tone_of(is_good: bool) -> Tone {
    if is_good { Tone::Good } else { Tone::Danger }
}

fn joined(parts: Vec<(Tone, String)>) -> (Tone, String) {
    let tone = parts.iter().map(|(tone, _)| *tone).reduce(|a, b| if a == b { a } else { Tone::Notable });
    let texts: Vec<String> = parts.into_iter().map(|(_, text)| text).collect();
    let tone = if texts.iter().any(|it| it.contains(DEATH)) { Some(Tone::Danger) } else { tone };
    (tone.unwrap_or(Tone::Plain), if texts.is_empty() { "nothing".into() } else { texts.join(", ") })
}

impl<'a> Parties<'a> {
    pub fn of_ballot(view: &'a SeatView, ballot: &Ballot) -> Self {
        Parties { view, subject: Some(ballot.who), other: Some(ballot.other) }
    }

    /// Of the reader's own act.
    pub fn own(view: &'a SeatView, follower: Option<Seat>) -> Self {
        Parties { view, subject: None, other: follower }
    }

    fn name(self, seat: Option<Seat>) -> &'a str {
        seat.map_or("somebody", |seat| self.view.name(seat))
    }

    /// A line of an event or a scene, with its blanks filled.
    pub fn fill(self, text: &str) -> String {
        let who = self.name(self.subject.or(self.other));
        capitalised(&filled(
            text,
            &[("who", who), ("other", self.name(self.other)), ("town", &self.view.town.name)],
        ))
    }

    /// Empty if it is free.
    pub fn costs(self, choice: &Choice) -> String {
        listed(choice.costs.iter().map(|price| match *price {
            Price::Spend(ref name, count) => format!("{count} × {}", supply_name(self.view, name.as_str())),
            Price::Tool(ref name) => {
                format!("the use of {}", with_article_or_some(supply_name(self.view, name.as_str())))
            }
            Price::Pour(rations) => counted(rations, "ration"),
            Price::Effort(points) => counted(points, "action point"),
            Price::Armed => "the use of a weapon".into(),
            Price::Company(followers) => format!("the help of {}", counted(followers, "follower")),
        }))
    }

    /// All that some consequences can do, in a few words each.
    pub fn stakes(self, all: &[Consequence]) -> Vec<(Tone, String)> {
        self.stakes_for(self.subject.map(|seat| self.view.name(seat)), all)
    }

    /// `who` is whom the personal ones befall, where that needs saying.
    fn stakes_for(self, who: Option<&str>, all: &[Consequence]) -> Vec<(Tone, String)> {
        let (mut stakes, mut personal) = (Vec::new(), Vec::new());
        for consequence in all {
            match *consequence {
                Consequence::Say(_) => {}
                Consequence::Chance(percent, ref won, ref lost) => {
                    for (percent, branch) in [(percent, won), (100u8.saturating_sub(percent), lost)] {
                        let parts = self.stakes_for(who, branch);
                        if !parts.is_empty() {
                            let (tone, text) = joined(parts);
                            stakes.push((tone, format!("{percent}% chance: {text}")));
                        }
                    }
                }
                Consequence::To(whom, ref inner) => {
                    stakes.extend(self.stakes_for(Some(&self.whom(whom)), inner))
                }
                _ if consequence.befalls_town() => stakes.extend(self.for_town(consequence)),
                _ => personal.extend(self.for_citizen(consequence)),
            }
        }
        match who {
            Some(who) if !personal.is_empty() => {
                let (tone, text) = joined(personal);
                stakes.push((tone, format!("{who}: {text}")));
            }
            _ => stakes.extend(personal),
        }
        stakes
    }

    fn whom(self, whom: Whom) -> String {
        match whom {
            Whom::Other | Whom::Follower => self.name(self.other).into(),
            Whom::Backers => "each who votes for it".into(),
            Whom::Lot(count) => format!("{} by lot", counted(count, "citizen")),
            Whom::Everyone => "everyone".into(),
            Whom::Followers => "each follower".into(),
        }
    }

    fn for_town(self, consequence: &Consequence) -> Option<(Tone, String)> {
        let place = |reach: u8| match (reach, self.subject) {
            (0, _) => "here".into(),
            (_, Some(_)) => format!("in each zone within {reach} of the town"),
            (_, None) => format!("in each zone within {reach}"),
        };
        Some(match *consequence {
            Consequence::Well(rations) => {
                (tone_of(rations > 0), format!("{} rations in the well", signed(rations)))
            }
            Consequence::Morale(change) => (tone_of(change > 0), format!("{} morale", signed(change))),
            Consequence::Stock(ref name, change) => (
                tone_of(change > 0),
                format!("{} × {} in the bank", signed(change), supply_name(self.view, name.as_str())),
            ),
            Consequence::Spoil(percent) => (Tone::Danger, format!("{percent}% of the bank is lost")),
            Consequence::Lasting(changed, amount, nights) => {
                let span = match nights {
                    0 => "for good".into(),
                    1 => "until morning".into(),
                    _ => format!("for {nights} nights"),
                };
                (tone_of(changed.is_welcome(amount)), format!("{}, {span}", factor(changed, amount)))
            }
            Consequence::Reserve(more) => (Tone::Good, format!("+{more} in reserve, until a night needs it")),
            Consequence::Damage(percent) => {
                (Tone::Danger, format!("the strongest building is {percent}% damaged"))
            }
            Consequence::Unlock(kind) => {
                (Tone::Good, format!("{} blueprint's site opens", with_article(rarity(kind))))
            }
            Consequence::Teach => (Tone::Good, "the town learns a recipe".into()),
            Consequence::Reveal(count) => {
                (Tone::Good, format!("{} on the map", counted(count, "unknown ruin")))
            }
            Consequence::Finds(change, reach) => {
                (tone_of(change > 0), format!("{} to the good finds {}", signed(change), place(reach)))
            }
            Consequence::Zombies(change, reach) => {
                (tone_of(change < 0), format!("{} zombies {}", signed(change), place(reach)))
            }
            Consequence::Sequel(..) => (Tone::Notable, "the town will hear more of it".into()),
            Consequence::Clue => (Tone::Good, "a clue to any ghoul".into()),
            _ => return None,
        })
    }

    fn for_citizen(self, consequence: &Consequence) -> Option<(Tone, String)> {
        let name =
            |name: &crate::data::Name<crate::data::Supply>| supply_name(self.view, name.as_str()).to_string();
        let (good, bad) =
            (|text: &str| (Tone::Good, text.to_string()), |text: &str| (Tone::Danger, text.to_string()));
        let backers = if self.subject.is_some() { "the people who vote for it" } else { "you" };
        Some(match *consequence {
            Consequence::Points(change) => {
                (tone_of(change > 0), format!("{} to action points", signed(change)))
            }
            Consequence::Delay(minutes) => bad(&format!("{} lost", counted(minutes, "minute"))),
            Consequence::Standing(change) => (tone_of(change > 0), format!("{} standing", signed(change))),
            Consequence::Gain(ref supply, 1) => good(&with_article_or_some(&name(supply))),
            Consequence::Gain(ref supply, count) => good(&format!("{count} × {}", name(supply))),
            Consequence::Loot(ref table) => good(&format!(
                "one of {}",
                table.iter().map(|(it, _)| name(it)).collect::<Vec<_>>().join(" / ")
            )),
            Consequence::Drop(count) => bad(&format!("{} lost from the bag", counted(count, "thing"))),
            Consequence::House(change) => {
                (tone_of(change > 0), format!("{} to the house's level", signed(change)))
            }
            Consequence::Edge(changed, amount) => {
                (tone_of(changed.is_welcome(amount)), format!("{}, until morning", factor(changed, amount)))
            }
            Consequence::Wound => bad("a wound"),
            Consequence::Infect => bad("an infection"),
            Consequence::Terrify => bad("terror"),
            Consequence::Parch => bad("a day's thirst"),
            Consequence::Die => bad(DEATH),
            Consequence::Shun => bad("shunned"),
            Consequence::Pardon => good("pardoned: every complaint is dropped"),
            Consequence::Heal => good("healed"),
            Consequence::Calm => good("calmed"),
            Consequence::Quench => good("thirst slaked"),
            Consequence::Refresh => good("action points refilled"),
            Consequence::Drunk => bad("drunk, and then hungover"),
            Consequence::Dose => bad("a dose, and any after the first may bring dependence"),
            Consequence::Purge => good("cured of dependence and poison"),
            Consequence::Home => good("back at the gate"),
            Consequence::Befriend => good(&format!("grateful to {backers}")),
            Consequence::Resent => bad(&format!("a grudge against {backers}")),
            _ => return None,
        })
    }

    /// What was said to have happened, and then what it did.
    pub fn report(self, all: &[Consequence], luck: &Luck) -> Report {
        let mut report = Report::default();
        let who = self.subject.map(|seat| self.view.name(seat));
        self.retrace(who, all, &mut (luck.rolls.iter(), luck.lots.iter()), &mut report);
        report
    }

    fn retrace(self, who: Option<&str>, all: &[Consequence], luck: &mut Trail, report: &mut Report) {
        for consequence in all {
            match *consequence {
                Consequence::Say(ref text) => report.story.push(self.fill(text)),
                Consequence::Chance(_, ref won, ref lost) => {
                    let has_won = luck.0.next() == Some(&true);
                    self.retrace(who, if has_won { won } else { lost }, luck, report);
                }
                Consequence::To(whom, ref inner) if whom.is_one() => {
                    self.retrace(Some(&self.whom(whom)), inner, luck, report)
                }
                Consequence::To(Whom::Lot(_), ref inner) => {
                    let names =
                        listed(luck.1.next().into_iter().flatten().map(|&seat| self.view.name(seat).into()));
                    report.effects.extend(
                        self.stakes_for(Some(&names), inner).into_iter().filter(|_| !names.is_empty()),
                    );
                }
                // What was picked is told apart.
                Consequence::Loot(_) => {}
                _ => report.effects.extend(self.stakes_for(who, std::slice::from_ref(consequence))),
            }
        }
    }
}

/// What is left to read of a [`Luck`].
type Trail<'a> = (std::slice::Iter<'a, bool>, std::slice::Iter<'a, Vec<Seat>>);

/// What came of a choice.
#[derive(Default)]
pub struct Report {
    pub story: Vec<String>,
    pub effects: Vec<(Tone, String)>,
}

impl Report {
    /// For the log.
    pub fn in_one_line(self) -> String {
        // A sentence each, or the reader's own would seem to belong to the neighbour named before them.
        let effects = self.effects.into_iter().map(|(_, text)| format!("{}.", capitalised(&text)));
        self.story.into_iter().chain(effects).collect::<Vec<_>>().join(" ")
    }
}

/// The choice that won a vote, and what came of it. None while the vote is open.
pub fn outcome(view: &SeatView, ballot: &Ballot) -> Option<(String, Report)> {
    let decision = ballot.decision.as_ref()?;
    let choice = view.data.holdout.events.get(&ballot.event)?.choices.get(usize::from(decision.choice))?;
    let parties = Parties::of_ballot(view, ballot);
    Some((parties.fill(&choice.label), parties.report(&choice.then, &decision.luck)))
}
