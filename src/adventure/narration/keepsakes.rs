//! The words for tokens, lessons, oaths and burdens.

use super::Line;
use crate::adventure::context::Reader;
use crate::data::words::{Tone, capitalised, counted, listed, word};
use crate::data::{GameData, Id, Keepsake, KeepsakeSort, Perk};

impl Keepsake {
    fn reward_words(&self, data: &GameData) -> String {
        listed(self.reward.iter().map(|effect| effect.words(data, 100)))
    }

    /// What it does, and how it ends, for one who has it.
    pub fn help(&self, data: &GameData, kills_left: Option<u16>) -> String {
        let perks = capitalised(&Perk::all_words(data, &self.perks));
        let Some(left) = kills_left else { return format!("{perks}. It is your one {}.", word(self.sort)) };
        let reward = if self.reward.is_empty() {
            String::new()
        } else {
            format!(" It then {}.", self.reward_words(data))
        };
        format!("{perks}. It ends after {} of at least half your level.{reward}", counted(left, "more kill"))
    }
}

/// What taking one would do, as phrases.
pub fn stakes(cx: Reader, id: Id<Keepsake>) -> Vec<Line> {
    let data = cx.data;
    let keepsakes = &cx.state.hero.keepsakes;
    let keepsake = &data.keepsakes[id];
    let Keepsake { name, sort, kills, .. } = keepsake;
    if keepsakes.check(data, id).is_err() {
        return vec![(Tone::Plain, format!("{name} is no use to you now"))];
    }
    if sort.wears_off() {
        let span = counted(*kills, if keepsakes.has(id) { "more kill" } else { "kill" });
        let handicap =
            format!("{name}, for {span}, which no rest shortens: {}", Perk::all_words(data, &keepsake.perks));
        let reward = (!keepsake.reward.is_empty())
            .then(|| (Tone::Good, format!("at its end, it {}", keepsake.reward_words(data))));
        return [(Tone::Danger, handicap)].into_iter().chain(reward).collect();
    }
    let (flaws, gifts): (Vec<&Perk>, Vec<&Perk>) = keepsake.perks.iter().partition(|perk| perk.is_drawback());
    let mut lines =
        vec![(Tone::Good, format!("{name}, a {} to keep: {}", word(sort), Perk::all_words(data, gifts)))];
    if !flaws.is_empty() {
        lines.push((Tone::Danger, format!("its flaw: {}", Perk::all_words(data, flaws))));
    }
    lines.push(match keepsakes.displaced_by(data, id).map(|old| &data.keepsakes[old]) {
        Some(old) => {
            (Tone::Notable, format!("you give up {} ({})", old.name, Perk::all_words(data, &old.perks)))
        }
        None => (Tone::Plain, format!("you can keep one {} at a time, and have none", word(sort))),
    });
    lines
}

pub fn taken(data: &GameData, id: Id<Keepsake>, displaced: Option<Id<Keepsake>>) -> Line {
    let Keepsake { name, text, sort, .. } = &data.keepsakes[id];
    let instead =
        displaced.map_or(String::new(), |old| format!(", in place of {}", data.keepsakes[old].name));
    let tone = if *sort == KeepsakeSort::Burden { Tone::Danger } else { Tone::Notable };
    (tone, format!("{text} ({}: {name}{instead})", capitalised(&word(sort))))
}

pub fn ended(data: &GameData, id: Id<Keepsake>) -> Line {
    let Keepsake { name, sort, .. } = &data.keepsakes[id];
    let verb = if *sort == KeepsakeSort::Oath { "have kept the" } else { "are rid of your" };
    (Tone::Good, format!("You {verb} {name}."))
}
