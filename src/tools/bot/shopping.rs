//! What the bot does indoors.

use super::kit::{self, count, does};
use super::{Bot, errands};
use crate::adventure::{Choice, Command, Deal, Dialog, Item, Need, Task, View};
use crate::data::{Category, Effect};

/// How many more of it the bot would like, and the share of its gold that it would give for one.
fn appetite(view: View, item: &Item) -> (u32, f32) {
    let (data, kind) = (view.data, &view.data.items[&item.kind]);
    let short = |wanted: u32, gives: &dyn Fn(&Effect) -> bool| {
        does(view, item, gives).then(|| wanted.saturating_sub(count(view, gives)))
    };
    let is_ample = |effect: &Effect| matches!(effect, Effect::Heal(dice) if dice.mean() * 4.5 > view.sheet.max_health as f32 || dice.mean() > 75.0);
    let held: u32 = view
        .hero
        .pack
        .iter()
        .filter(|(_, it)| it.category(data) == kind.category)
        .map(|(_, it)| it.count)
        .sum();
    match kind.category {
        Category::Book => (
            u32::from(
                kit::has_use(view, item)
                    && kind.spells.iter().any(|it| data.spells[it].level <= view.sheet.level + 1),
            ),
            1.0,
        ),
        Category::Ammunition if kit::has_use(view, item) => (
            if view.sheet.traits.has(crate::data::Perk::Surefooted) { 120_u32 } else { 40 }
                .saturating_sub(held),
            0.02,
        ),
        Category::Food => (
            short(5, &|it| matches!(it, Effect::Nourish(3000..)))
                .or(short(4, &|it| matches!(it, Effect::Refuel(_))))
                .unwrap_or(0),
            1.0,
        ),
        Category::Potion | Category::Scroll => {
            let wanted = short(3 + u32::from(view.sheet.level) / 2, &is_ample).map(|count| (count, 0.4));
            let wanted = wanted.or(short(3, &|it| matches!(it, Effect::Recall))
                .filter(|_| view.greatest_depth() > 2)
                .map(|count| (count, 0.7)));
            let wanted =
                wanted.or(short(3, &|it| matches!(it, Effect::Teleport(20..))).map(|count| (count, 0.3)));
            let wanted =
                wanted.or(short(4, &|it| matches!(it, Effect::Teleport(_))).map(|count| (count, 0.15)));
            wanted
                .or(short(1, &|it| matches!(it, Effect::Enchant(_) | Effect::GainStat(_)))
                    .map(|count| (count, 0.2)))
                .unwrap_or((0, 0.0))
        }
        _ => (1, ((kit::gain(view, item) - 1.02) * 6.0).min(0.8)),
    }
}

/// How much the bot wants a deal, and how many. Selling comes first, to pay for the rest.
fn keenness(view: View, choice: &Choice, bound_for: Option<crate::world::Landmark>) -> Option<(f32, u32)> {
    let (hero, price) = (view.hero, choice.price.unwrap_or(0));
    let share = price as f32 / hero.gold.max(1) as f32;
    let if_so = |wanted: bool, keenness: f32| wanted.then_some((keenness, 1));
    match &choice.deal {
        Deal::Report(_) => Some((9.0, 1)),
        Deal::Sell(slot) => (!kit::has_use(view, &hero.pack[*slot])).then_some((8.0, choice.most)),
        Deal::Accept(job) => if_so(
            view.jobs().len() < 4
                && job.quarry().is_none_or(|it| view.data.species[it].level <= view.sheet.level)
                && !matches!(job.task, Task::Restore(_)),
            7.0,
        ),
        Deal::Heal(Need::Wounds) => if_so(share < 0.25, 6.0),
        Deal::Heal(_) => if_so(share < 0.6, 6.0),
        Deal::Buy(item, _) => {
            let (wanted, would_give) = appetite(view, item);
            let has_room = hero.pack.lines() + 3 < view.data.rules.hero.pack_lines
                || hero.pack.iter().any(|(_, it)| it.joins(view.data, item));
            let can_carry = view.sheet.load as f32 + view.data.items[&item.kind].weight + 4.0
                < view.sheet.capacity as f32;
            let category = item.category(view.data);
            let is_dressing =
                category.is_worn() && hero.pack.iter().any(|(_, it)| kit::gain(view, it) > 1.01);
            let count = if category == Category::Ammunition {
                wanted.min(choice.most).min(hero.gold / price.max(1) / 2)
            } else {
                wanted.min(1)
            };
            (count > 0 && share <= would_give && has_room && can_carry && !is_dressing)
                .then_some((would_give, count))
        }
        Deal::Enchant(slot) => if_so(
            share < 0.15 && hero.pack[*slot].worn,
            0.1 + f32::from(hero.pack[*slot].category(view.data) == Category::Weapon),
        ),
        Deal::Unmutate(index) => if_so(
            share < 0.6 && view.data.mutations[&hero.mutations[*index]].worth == crate::data::Worth::Bad,
            1.0,
        ),
        Deal::Sleep => if_so(share < 0.2, 0.5),
        Deal::Journey(landmark) => if_so(Some(*landmark) == bound_for, 1.0),
        Deal::Hold(_) | Deal::Offering(_) | Deal::Take(..) | Deal::Store(_) | Deal::Recharge(_) => None,
    }
}

impl Bot {
    /// None once there is no more business here.
    pub(super) fn deal(&mut self, view: View, dialog: &Dialog) -> Option<Command> {
        let bound_for = self
            .destination(view)
            .map(|(landmark, _)| landmark)
            .filter(|_| errands::next_door(view, &self.called_at).is_none());
        let open = dialog.options.iter().enumerate().filter(|(_, choice)| choice.refusal.is_none());
        let wanted = open.filter_map(|(index, choice)| Some((index, keenness(view, choice, bound_for)?)));
        let best = wanted
            .max_by(|a, b| a.1.0.total_cmp(&b.1.0))
            .map(|(index, (_, count))| Command::Trade(index, count));
        // With something new to put on, it leaves to do so, and comes back.
        if best.is_none() && view.hero.pack.iter().all(|(_, it)| kit::gain(view, it) <= 1.01) {
            self.called_at.extend(view.place().map(|place| (place.id, dialog.premises)));
        }
        best
    }
}
