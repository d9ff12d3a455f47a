//! The words of set pieces. Stakes are written from the same outcomes that are carried out, so they cannot mislead.

use super::keepsakes;
use super::{Line, Narrator};
use crate::adventure::context::Reader;
use crate::adventure::set_pieces::{self, PlacedPiece, SetPieceEvent, choices};
use crate::adventure::{Item, Slot, allies, points};
use crate::data::words::{Tone, capitalised, counted, listed, on_foot, word};
use crate::data::{
    Cost, Effect, Id, Letter, Outcome, Perk, PieceChoice, PieceEvent, SetPiece, Side, Species, TileKind,
    Timing,
};

pub fn tell(narrator: Narrator, event: &SetPieceEvent) -> Option<Line> {
    Some(match event {
        SetPieceEvent::Found(piece) => {
            let piece = &narrator.data.set_pieces[*piece];
            (Tone::Notable, format!("You have found {}. {}", piece.name, piece.description))
        }
        SetPieceEvent::Sighted { piece, dir, .. } => {
            (Tone::Notable, format!("To the {} is {}.", dir.name(), narrator.data.set_pieces[*piece].name))
        }
        SetPieceEvent::HeardOf(piece, bearing) => {
            let name = &narrator.data.set_pieces[*piece].name;
            (Tone::Notable, format!("You hear of {name}, {}. It is on your map.", bearing.brief()))
        }
        SetPieceEvent::Charted(0) => (Tone::Plain, "You learn nothing that is not on your map.".into()),
        SetPieceEvent::Charted(count) => {
            (Tone::Good, format!("You add {} to your map.", counted(*count, "thing")))
        }
        SetPieceEvent::NoNews => (Tone::Plain, "There is no news that you have not heard.".into()),
        SetPieceEvent::HoursPassed(hours) => (Tone::Plain, format!("It takes {}.", counted(*hours, "hour"))),
        SetPieceEvent::Worked(text) => (Tone::Notable, text.clone()?),
        SetPieceEvent::Won => (Tone::Good, "Luck is with you.".into()),
        SetPieceEvent::Lost => (Tone::Danger, "Luck is not with you.".into()),
        SetPieceEvent::Forced => (Tone::Notable, "You force a way out, and the mechanism dies.".into()),
        SetPieceEvent::Paid(gold) => (Tone::Plain, format!("You pay {gold} gold.")),
        SetPieceEvent::GaveUp(item) => (Tone::Plain, format!("You give up {}.", narrator.item(item))),
        SetPieceEvent::Changed(item) => (Tone::Good, format!("It is now {}.", narrator.item(item))),
        SetPieceEvent::Broke(item) => (Tone::Danger, format!("You lose {}.", narrator.item(item))),
        SetPieceEvent::StatGiven(stat, points) => {
            (Tone::Notable, format!("You give up {points} {} for good.", word(stat)))
        }
        SetPieceEvent::AllyStayed(ally) => (Tone::Notable, format!("{} stays behind.", narrator.the(*ally))),
    })
}

/// The label and the stakes of forcing a way out.
pub fn forcing() -> (String, Vec<Line>) {
    let stakes = vec![
        (Tone::Good, "Opens the way out.".into()),
        (Tone::Danger, "Whatever you have not yet won here is forfeit.".into()),
        (Tone::Plain, format!("It takes {}.", counted(choices::FORCING_TURNS, "turn"))),
    ];
    ("Force a way out".into(), stakes)
}

/// Words what is at stake in one set piece, as it now stands.
#[derive(Clone)]
pub struct Stakes<'a> {
    cx: Reader<'a>,
    placed: &'a PlacedPiece,
    piece: &'a SetPiece,
    pick: Option<&'a Item>,
    /// The letters whose goods the outcomes worded so far would have taken away.
    emptied: String,
    /// Whether a new stage's events are told. Within an event they are not, or the telling might never end.
    looks_ahead: bool,
}

pub(super) fn sentence((tone, phrase): Line) -> Line {
    (tone, capitalised(&phrase) + ".")
}

/// Several phrases as one. It is notable if they differ in tone.
fn joined(opening: String, phrases: Vec<Line>) -> Line {
    let has = |tone| phrases.iter().any(|(it, _)| *it == tone);
    let tone = match (has(Tone::Good), has(Tone::Danger)) {
        (true, false) => Tone::Good,
        (false, true) => Tone::Danger,
        (false, false) if !has(Tone::Notable) => Tone::Plain,
        _ => Tone::Notable,
    };
    let phrases: Vec<String> = phrases.into_iter().map(|(_, phrase)| phrase).collect();
    (tone, format!("{opening}: {}", phrases.join("; ")))
}

impl<'a> Stakes<'a> {
    pub fn of(cx: Reader<'a>, placed: &'a PlacedPiece, pick: Option<Slot>) -> Self {
        let pick = pick.and_then(|slot| cx.state.hero.pack.get(slot));
        Stakes {
            cx,
            placed,
            piece: &cx.data.set_pieces[&placed.piece],
            pick,
            emptied: String::new(),
            looks_ahead: true,
        }
    }

    pub fn label(&self, choice: &PieceChoice) -> String {
        match self.pick {
            Some(item) => format!("{}: {}", choice.label, self.cx.names().bare(item)),
            None => choice.label.clone(),
        }
    }

    /// All that a choice costs and does, a sentence for each.
    pub fn of_choice(&self, choice: &PieceChoice) -> Vec<Line> {
        let mut lines: Vec<Line> = choice.costs.iter().map(|cost| (Tone::Danger, self.cost(cost))).collect();
        lines.extend(self.outcomes(&choice.then));
        let offered =
            self.piece.choices.iter().filter(|it| choices::is_offered(self.cx.data, self.placed, it));
        if choice.then.iter().any(|it| matches!(it, Outcome::End))
            && (offered.count() > 1 || self.pick.is_some())
        {
            lines.push((Tone::Plain, "you choose here only once".into()));
        }
        if choice.turns > 1 {
            lines.push((Tone::Plain, format!("it takes {}", counted(choice.turns, "turn"))));
        }
        lines.into_iter().map(sentence).collect()
    }

    /// What is going to happen by itself, a sentence for each.
    pub fn pending(&self) -> Vec<Line> {
        let events = self.placed.pending(self.cx.data);
        events.map(|event| sentence(self.event(event, self.placed.turns_in_stage))).collect()
    }

    fn event(&self, event: &PieceEvent, turns_gone: u16) -> Line {
        let opening = match event.on {
            Timing::After(turns) => format!("in {}", counted(turns.saturating_sub(turns_gone), "turn")),
            Timing::Cleared => "when they are beaten".into(),
            Timing::Left if self.placed.is_outdoors() => "if you walk away".into(),
            Timing::Left => "if you leave the room".into(),
        };
        Stakes { looks_ahead: false, ..self.clone() }.branch(opening, &event.then)
    }

    /// What may follow, as one phrase.
    fn branch(&self, opening: String, outcomes: &[Outcome]) -> Line {
        let mut phrases = self.outcomes(outcomes);
        if phrases.is_empty() {
            let ends = outcomes.iter().any(|it| matches!(it, Outcome::End));
            phrases.push(if ends {
                (Tone::Danger, "it is over".into())
            } else {
                (Tone::Plain, "nothing more".into())
            });
        }
        joined(opening, phrases)
    }

    fn cost(&self, cost: &Cost) -> String {
        let cx = self.cx;
        match *cost {
            Cost::Gold(count) => format!("costs {} gold", self.placed.heaps(cx, count)),
            Cost::Health(percent) => format!("costs {} health", choices::health_share(cx, percent)),
            Cost::Food(turns) => format!("costs {} of food", counted(turns, "turn")),
            Cost::Stat(stat, points) => format!("costs {points} {} for good", word(stat)),
            Cost::Item(ref kind, count) => {
                format!("costs {}", self.item(&Item::plain(cx.data, kind.id(), count.into())))
            }
            Cost::Hours(hours) => format!("it takes {}", counted(hours, "hour")),
            Cost::Pick => format!("costs {}", self.picked()),
            Cost::Ally => match choices::first_ally(cx) {
                Some(ally) => format!("{} stays behind for good", cx.narrator().the(cx.participant(ally))),
                None => "an ally stays behind for good".into(),
            },
        }
    }

    fn outcomes(&self, outcomes: &[Outcome]) -> Vec<Line> {
        let mut after = self.clone();
        let mut phrases = Vec::new();
        for outcome in outcomes {
            phrases.extend(after.outcome(outcome));
            match outcome {
                Outcome::Give(letters) | Outcome::Lose(letters) | Outcome::Release(letters, _) => {
                    after.emptied += letters;
                }
                Outcome::Stage(stage) if self.looks_ahead => {
                    phrases.extend(self.piece.events_in(stage).map(|event| after.event(event, 0)));
                }
                _ => {}
            }
        }
        phrases
    }

    fn outcome(&self, outcome: &Outcome) -> Vec<Line> {
        let data = self.cx.data;
        let line = match *outcome {
            Outcome::Give(ref letters) => {
                self.goods(letters).map(|goods| (Tone::Good, format!("you get {goods}")))
            }
            Outcome::Lose(ref letters) => return self.losses(letters),
            Outcome::Release(ref letters, side) => self.release(letters, side),
            Outcome::Dismiss => {
                Some((Tone::Plain, "whatever it let loose is gone, with all that it carries".into()))
            }
            Outcome::Turn(ref letters, Letter(to)) => self.turning(letters, to),
            Outcome::Cover(ref letters, ref hazard) => {
                let grids = counted(self.placed.lettered(data, letters).len(), "grid");
                Some((Tone::Danger, format!("{} covers {grids}", data.hazards[hazard].name)))
            }
            Outcome::Hero(ref effects) => Some(self.effects("on you", effects)),
            Outcome::Room(ref effects) if self.placed.is_outdoors() => {
                Some(self.effects("on all near it", effects))
            }
            Outcome::Room(ref effects) => Some(self.effects("on all in the room", effects)),
            Outcome::Lead(ref kinds) => Some(self.lead(kinds)),
            Outcome::Chart(blocks) => {
                let reach = on_foot(blocks);
                Some((
                    Tone::Good,
                    format!("your map gains every place, dungeon and point of interest within {reach}"),
                ))
            }
            Outcome::News => Some((Tone::Good, "you hear the news of the war".into())),
            Outcome::Enter => self.cx.world.cave_under(self.placed.origin).map(|floor| {
                let name = &self.cx.world.dungeon(floor.mouth).name;
                (Tone::Notable, format!("you go down into {name}, one floor at depth {}", floor.depth))
            }),
            Outcome::Carry => {
                Some((Tone::Notable, format!("you are taken to {}", points::haven(self.cx).name)))
            }
            Outcome::Floor(ref effects) => {
                Some(self.effects("on this floor's enemies, but no unique", effects))
            }
            Outcome::Blight(percent) => Some((
                Tone::Good,
                format!("this floor's enemies, but no unique, lose {percent}% of their health"),
            )),
            Outcome::Evict => Some((
                Tone::Notable,
                "this floor's enemies, but no unique, leave with their loot and their experience".into(),
            )),
            Outcome::Gold(count) => {
                Some((Tone::Good, format!("you get {} gold", self.placed.heaps(self.cx, count))))
            }
            Outcome::Item(ref kind, count) => Some((
                Tone::Good,
                format!("you get {}", self.item(&Item::plain(data, kind.id(), count.into()))),
            )),
            Outcome::Mark(ref mark) => {
                let mark = &data.mutations[mark];
                let perks = Perk::all_words(data, &mark.perks);
                Some((Tone::Notable, format!("you gain the mutation {} ({perks})", mark.name)))
            }
            Outcome::Keep(ref keepsake) => return keepsakes::stakes(self.cx, keepsake.id()),
            Outcome::Chance(percent, ref first, ref second) => {
                let branches = [(percent, first), (100 - percent, second)];
                return branches.map(|(odds, then)| self.branch(format!("{odds}% of the time"), then)).into();
            }
            Outcome::Stage(ref stage) => self.added_choices(stage),
            Outcome::End => None,
            Outcome::Improve(by) => {
                Some((if by < 0 { Tone::Danger } else { Tone::Good }, format!("{by:+} to its plusses")))
            }
            Outcome::Brand(ref ego) => {
                let ego = &data.egos[ego];
                let perks = Perk::all_words(data, &ego.perks);
                Some((Tone::Good, format!("it becomes \"{}\" ({perks}), in place of any ego", ego.name)))
            }
            Outcome::Charge(by) => Some((Tone::Good, format!("it gains {}", counted(by, "charge")))),
            Outcome::Copy(count) => Some((Tone::Good, format!("you get {count} more of it"))),
            Outcome::Reforge => Some((
                Tone::Notable,
                format!(
                    "{} becomes a fine item of the same sort from further down, at random",
                    self.picked()
                ),
            )),
            Outcome::Sell(percent) => Some((
                Tone::Good,
                match self.pick {
                    Some(item) => {
                        format!("you sell it for {} gold", set_pieces::sale_price(data, item, percent))
                    }
                    None => format!("you sell it for {percent}% of its value"),
                },
            )),
            Outcome::Destroy => Some((Tone::Danger, "it is destroyed".into())),
        };
        line.into_iter().collect()
    }

    fn lead(&self, kinds: &[String]) -> Line {
        let Some(point) = points::lead(self.cx, kinds) else {
            return (Tone::Plain, "you hear of nowhere that you do not know".into());
        };
        let name = &self.cx.data.set_pieces[point.kind].name;
        let far = on_foot(points::bearing_of(self.cx, point.rect.centre()).blocks);
        (Tone::Good, format!("you learn the way to {name} (level {}), {far} away", point.level))
    }

    fn item(&self, item: &Item) -> String {
        self.cx.names().labelled().in_sentence(item)
    }

    fn picked(&self) -> String {
        self.pick.map_or("the item".into(), |item| self.cx.names().in_sentence(&item.with_count(1)))
    }

    fn goods(&self, letters: &str) -> Option<String> {
        let letters = letters.replace(|letter| self.emptied.contains(letter), "");
        let goods = self.placed.goods_at(self.cx.data, &letters);
        (!goods.is_empty()).then(|| listed(goods.into_iter().map(|item| self.item(item))))
    }

    /// Such as "a bandit (level 6) and wolf ×2 (level 4)".
    fn creatures(&self, letters: &str, with_levels: bool) -> Option<String> {
        let all = self.placed.idle_at(self.cx.data, letters);
        let mut kinds: Vec<Id<Species>> = all.clone();
        kinds.sort_by_key(|id| id.index());
        kinds.dedup();
        let names = kinds.into_iter().map(|id| {
            let species = &self.cx.data.species[id];
            let level = if with_levels { format!(" (level {})", species.level) } else { String::new() };
            match all.iter().filter(|&&it| it == id).count() {
                1 => format!("{}{level}", species.a()),
                count => format!("{} ×{count}{level}", species.name),
            }
        });
        (!all.is_empty()).then(|| listed(names))
    }

    fn losses(&self, letters: &str) -> Vec<Line> {
        let creatures =
            self.creatures(letters, false).map(|who| (Tone::Plain, format!("{who} waiting here will leave")));
        let goods = self.goods(letters).map(|goods| (Tone::Danger, format!("you forfeit {goods}")));
        creatures.into_iter().chain(goods).collect()
    }

    fn release(&self, letters: &str, side: Side) -> Option<Line> {
        let carrying = self.goods(letters).map_or(String::new(), |goods| format!(", carrying {goods},"));
        // An ally is scaled to the hero.
        let who = self.creatures(letters, side != Side::Ally)? + &carrying;
        Some(match side {
            Side::Foe => (Tone::Danger, format!("{who} will attack you")),
            Side::Rival => {
                (Tone::Notable, format!("{who} will attack whoever is nearest, you or your enemies"))
            }
            Side::Friend => (Tone::Good, format!("{who} will fight on your side, but not follow")),
            Side::Ally if !allies::has_room(self.cx) => {
                (Tone::Notable, format!("{who} will go free, since you have no room for another ally"))
            }
            Side::Ally => (Tone::Good, format!("{who} will join you")),
            Side::Thief => (Tone::Notable, format!("{who} will run from you")),
        })
    }

    fn turning(&self, letters: &str, to: char) -> Option<Line> {
        let data = self.cx.data;
        let grids = self.placed.lettered(data, letters);
        let first = *grids.first()?;
        let old = self.cx.map.tiles.get(first)?;
        let new = set_pieces::tile_of(self.cx, self.piece, first, to)?;
        let name = new.name(data);
        Some(match new.kind {
            _ if letters.contains('+') && new.kind.can_be_stood_on() => {
                (Tone::Good, "the way out opens".into())
            }
            _ if letters.contains('+') => {
                (Tone::Danger, format!("the door is blocked ({name}), and can be forced only from inside"))
            }
            TileKind::Deep => (Tone::Danger, format!("{name} covers {}", counted(grids.len(), "grid"))),
            _ if !old.kind.can_be_stood_on() => (Tone::Plain, format!("the {} will be gone", old.name(data))),
            _ if to == '.' => (Tone::Plain, format!("{} will be firm ground", counted(grids.len(), "grid"))),
            _ => (Tone::Plain, format!("{name} covers {}", counted(grids.len(), "grid"))),
        })
    }

    fn effects(&self, whom: &str, effects: &[Effect]) -> Line {
        let phrases = effects.chunk_by(|first, second| first == second).map(|run| {
            let words = run[0].words(self.cx.data, self.placed.strength(self.cx));
            if run.len() > 1 { format!("{words} (×{})", run.len()) } else { words }
        });
        (Tone::Notable, format!("{whom}: {}", phrases.collect::<Vec<_>>().join("; ")))
    }

    /// The choices that a stage would add.
    fn added_choices(&self, stage: &str) -> Option<Line> {
        let data = self.cx.data;
        let is_new = |choice: &&PieceChoice| {
            choice.is_in(stage)
                && !choices::is_offered(data, self.placed, choice)
                && !choices::is_spent(data, self.placed, choice)
        };
        let mut labels: Vec<String> = (self.piece.choices.iter().filter(is_new))
            .map(|choice| match choices::price(self.cx, self.placed, choice) {
                Some(price) => format!("\"{}\" for {price} gold", choice.label),
                None => format!("\"{}\"", choice.label),
            })
            .collect();
        labels.dedup();
        (!labels.is_empty()).then(|| (Tone::Plain, format!("you can then choose {}", labels.join(" or "))))
    }
}
