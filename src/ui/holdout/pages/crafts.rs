//! The recipes, and a hero's skills.

use super::entry::{Entry, PageContents};
use crate::data::words::{capitalised, counted, listed};
use crate::data::{HeroSkill, SupplyCount, SupplyRecipe};
use crate::holdout::text::{self, Parties};
use crate::holdout::{Command, Refusal, SeatView, check};
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::{choices, words};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Line, Row, gap};

fn ingredient_line(view: &SeatView, need: &SupplyCount) -> Line {
    let id = need.supply.id();
    let (carried, at_hand) = (view.me.bag.count(id), view.at_hand.as_ref().map_or(0, |it| it.count(id)));
    let elsewhere = if view.me.is_in_town() { "in the bank" } else { "lying here" };
    let name = &view.data.holdout.supplies[id].name;
    let colour = if carried + at_hand < need.count { theme::RED } else { theme::GREEN };
    (
        format!("{} × {name}: you have {carried}, and {at_hand} {elsewhere}.", need.count),
        FACT.coloured(colour),
    )
}

fn recipe_entry(view: &SeatView, recipe: &SupplyRecipe, refusal: Option<Refusal>) -> Entry {
    let holdout = &view.data.holdout;
    let product = &holdout.supplies[&recipe.makes.first().unwrap_or(&recipe.needs[0]).supply];
    let mut lines: Vec<Line> = recipe.needs.iter().map(|need| ingredient_line(view, need)).collect();
    let tool = recipe.tool.iter().map(|tool| format!("the use of a {}", holdout.supplies[tool].name));
    let building =
        recipe.at.iter().map(|at| format!("the {}", holdout.constructions[at].name.to_lowercase()));
    let labour = (recipe.labour > 0).then(|| counted(recipe.labour, "action point"));
    let takes = listed(labour.into_iter().chain(tool).chain(building));
    lines.extend((!takes.is_empty()).then(|| (format!("It takes {takes}."), FACT)));
    let besides = Parties::own(view, None).stakes(&recipe.then).into_iter();
    lines.extend(besides.map(|(tone, text)| (format!("Also: {text}."), FACT.coloured(theme::tone(tone)))));
    lines.push(gap());
    lines.extend(super::supplies::facts(view, product));
    lines.push(("Whatever uses the bank's things goes to the bank.".into(), FLAVOUR));

    let makes =
        listed(recipe.makes.iter().map(|it| format!("{} × {}", it.count, holdout.supplies[&it.supply].name)));
    let icon = sprite(view, &product.sprite);
    let row = Row::new(&recipe.name).with_icon(icon);
    let row = match refusal {
        None => row.noted("ready", theme::GREEN),
        Some(Refusal::Tired { .. }) => row.noted("lacks points", theme::GOLD),
        Some(_) => row.coloured(theme::QUIET),
    };
    let card = Card {
        icon: Some(icon),
        title: recipe.name.clone(),
        lines: [vec![(format!("Makes {makes}."), FACT.coloured(theme::SKY))], lines].concat(),
        ..Card::default()
    };
    Entry::new(&recipe.id, row, card).with_button('M', "Make it", Command::Craft(recipe.id.clone()))
}

/// Those that can be followed now come first, and then those that lack least.
pub fn recipes(view: &SeatView) -> PageContents {
    let all = &view.data.holdout.recipes;
    let known = all.iter().map(|(_, recipe)| recipe).filter(|recipe| view.town.knows(recipe));
    let mut known: Vec<_> = known.map(|it| (it, check(view, &Command::Craft(it.id.clone())).err())).collect();
    known.sort_by_key(|(recipe, refusal)| match refusal {
        None => 0,
        Some(Refusal::Tired { .. }) => 1,
        Some(Refusal::LacksMaterials(_, lacking)) if lacking.len() < recipe.needs.len() => 2,
        Some(_) => 3,
    });
    PageContents {
        title: "Recipes".into(),
        note: format!("{} of {} known. {}", known.len(), all.len(), words::action_points(view)),
        entries: known.into_iter().map(|(recipe, refusal)| recipe_entry(view, recipe, refusal)).collect(),
        when_empty: "The town knows none.",
        is_long: true,
        ..PageContents::default()
    }
}

fn skill_entry(view: &SeatView, skill: &HeroSkill) -> Entry {
    let life = &view.me.life;
    let parties = Parties::own(view, None);
    let mut lines = vec![(skill.description.clone(), FLAVOUR)];
    lines.extend(
        (!skill.modifiers.is_empty()).then(|| (capitalised(&text::modifiers(&skill.modifiers)) + ".", FACT)),
    );
    lines
        .extend(parties.stakes(&skill.then).into_iter().map(|(_, text)| (format!("At once: {text}."), FACT)));
    if let Some(feat) = &skill.feat {
        lines.push(("Once in a town:".into(), FACT));
        lines.extend(choices::stakes(parties, feat));
    }
    let icon = sprite(view, &skill.sprite);
    let row = Row::new(&skill.name).with_icon(icon);
    let is_own = life.skills.contains(&skill.id);
    let row = match life.days_as_hero < skill.days {
        _ if is_own => row.noted("yours", theme::GREEN),
        true => row
            .coloured(theme::FAINT)
            .noted(format!("after {} as a hero", counted(skill.days, "day")), theme::FAINT),
        false => row,
    };
    let entry = Entry::new(
        &skill.id,
        row,
        Card { icon: Some(icon), title: skill.name.clone(), lines, ..Card::default() },
    );
    match &skill.feat {
        _ if !is_own => entry.with_button('P', "Pick it", Command::Learn(skill.id.clone())),
        Some(feat) => entry.with_button('U', &feat.label, Command::Perform(skill.id.clone())),
        None => entry,
    }
}

pub fn skills(view: &SeatView) -> PageContents {
    let mut skills: Vec<&HeroSkill> = view.data.holdout.skills.iter().map(|(_, skill)| skill).collect();
    skills.sort_by_key(|skill| !view.me.life.skills.contains(&skill.id));
    let days = listed(view.data.holdout.life.skill_days.iter().map(u16::to_string));
    PageContents {
        title: "Hero skills".into(),
        note: format!("A hero picks one on days {days}. To pick now: {}", view.skill_picks()),
        entries: skills.into_iter().map(|skill| skill_entry(view, skill)).collect(),
        is_long: true,
        ..PageContents::default()
    }
}
