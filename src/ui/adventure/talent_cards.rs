//! The words and cards that explain a talent.

use crate::adventure::{TalentView, View};
use crate::data::words::counted;
use crate::data::{Perk, Talent};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, gap};

/// What sort of talent it is, and how often it works.
fn kind(view: View, talent: &Talent) -> String {
    let turns = counted(view.sheet.cooldown_of(talent), "turn");
    match talent {
        Talent { is_path: true, .. } => "path".into(),
        Talent { is_swift: true, .. } => format!("free move, {turns}"),
        Talent { power: Some(_), .. } => format!("move, {turns}"),
        Talent { cooldown: 0, .. } => "always at work".into(),
        _ => format!("once in {turns}"),
    }
}

/// Its name, sort and rules, as one paragraph.
pub fn summary(view: View, talent: &Talent) -> String {
    let rules = talent.sentences(view.data, view.sheet.talent_strength).join(" ");
    format!("{} ({}). {rules}", talent.name, kind(view, talent))
}

pub fn card(view: View, talent: &Talent) -> Card {
    let mut lines = vec![(talent.description.clone(), FLAVOUR), gap()];
    lines
        .extend(talent.sentences(view.data, view.sheet.talent_strength).into_iter().map(|rule| (rule, FACT)));
    if talent.is_swift {
        lines.push(("It takes no time.".into(), FACT));
    } else if talent.is_path && talent.cooldown > 0 {
        lines.push((format!("Once in {}.", counted(view.sheet.cooldown_of(talent), "turn")), FACT));
    }
    Card {
        icon: Some(view.data.sprites[&talent.sprite].first()),
        title: talent.name.clone(),
        subtitle: kind(view, talent),
        lines,
        ..Card::default()
    }
}

/// The sidebar's chips for a pick that is waiting, and for each buff: a word, its colour and its help.
pub fn chips(view: View) -> Vec<(String, Colour, String)> {
    let mut chips = Vec::new();
    for active in &view.hero.talents.buffs {
        let talent = &view.data.talents[&active.talent];
        chips.push((
            format!("{} {}", talent.name.to_lowercase(), active.turns_left),
            theme::GREEN,
            summary(view, talent),
        ));
    }
    for (talent, perk) in TalentView::of(view).ground_perks().filter(|_| view.threats().next().is_some()) {
        let (text, is_good) = match *perk {
            Perk::Takes(more, _) => (format!("taking {more:+}%"), more < 0),
            Perk::Deals(more, _) => (format!("dealing {more:+}%"), more > 0),
            _ => continue,
        };
        let colour = if is_good { theme::GREEN } else { theme::ORANGE };
        chips.push((text, colour, format!("{}: {}.", talent.name, perk.words(view.data))));
    }
    if TalentView::of(view).has_pick() {
        chips.push(("talent to pick".into(), theme::GOLD, "It can wait as long as you like.".into()));
    }
    chips
}
