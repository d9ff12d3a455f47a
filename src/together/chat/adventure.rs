//! Viewers in the adventure: they lend their names, and give their opinion of a choice.

use super::{Chat, Poll};
use crate::adventure::{Dilemma, LentName, TalentView, Talk, View, WarView, capitalised};
use crate::data::words::Tone;
use crate::session::Session;

/// The oldest are given back after this many.
const MOST_LENT: usize = 200;

/// The question before the hero, and its answers.
fn open_choice(view: View) -> Option<(String, Vec<String>)> {
    if let Some(dilemma) = Dilemma::open(view) {
        let options = dilemma.options.iter().map(|it| it.label.clone()).collect();
        return Some((capitalised(&dilemma.at.piece.name), options));
    }
    if let Some(Talk { speech, .. }) = Talk::open(view) {
        return Some((speech.title, speech.options.into_iter().map(|it| it.label).collect()));
    }
    let talents = TalentView::of(view);
    let names = || talents.offer().iter().map(|&id| view.data.talents[id].name.clone()).collect();
    talents.has_pick().then(|| ("Which talent?".into(), names()))
}

/// A companion or a captain whom the hero knows of, and who has nobody's name yet.
fn unnamed(view: View<'_>) -> Option<&str> {
    let war = WarView::of(view);
    let captains = war.open_sieges().map(|it| it.captain).chain(war.sightings().map(|it| it.captain));
    let mut names =
        view.creatures().filter_map(|it| it.replaceable_name()).chain(captains.map(|it| it.name(view.data)));
    names.find(|&name| view.lent_names().iter().all(|lent| lent.in_place_of != name))
}

impl Chat {
    /// The vote is only advice: the player chooses.
    pub fn serve_hero(&mut self, hero: &mut Session) {
        if !self.is_live() {
            return;
        }
        self.orders.clear();
        self.asked = None;
        for key in std::mem::take(&mut self.removed) {
            let (gone, kept): (Vec<_>, Vec<_>) =
                hero.lent_names().iter().cloned().partition(|it| it.key == key);
            if let Some(lent) = gone.first() {
                hero.forget(&lent.name);
                hero.set_lent_names(kept);
            }
        }
        self.lend_a_name(hero);
        match open_choice(hero.view()).filter(|(_, options)| options.len() > 1) {
            Some((_, options)) if self.poll.as_ref().is_some_and(|poll| poll.options == options) => {}
            choice => self.poll = choice.map(|(question, options)| Poll::new(question, options)),
        }
    }

    fn lend_a_name(&mut self, hero: &mut Session) {
        if self.queue.is_empty() {
            return;
        }
        let Some(in_place_of) = unnamed(hero.view()).map(String::from) else { return };
        let Some(viewer) = self.queue.pop_front() else { return };
        hero.say(Tone::Notable, format!("{in_place_of} is played by {}, from chat.", viewer.name));
        let mut names = hero.lent_names()[hero.lent_names().len().saturating_sub(MOST_LENT - 1)..].to_vec();
        names.push(LentName { key: viewer.key, name: viewer.name, in_place_of });
        hero.set_lent_names(names);
    }
}
