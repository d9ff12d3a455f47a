//! Following a recipe.

use super::works::LABOUR_TIME;
use super::{Context, Outcome, consequences, supplies};
use crate::data::{Minutes, Tally};
use crate::holdout::generator::layout::Spot;
use crate::holdout::refusal::{Store, Unknown};
use crate::holdout::{Event, Refusal, Seat, Source};

/// What is made with anything of the bank's goes to the bank, and counts as work for the town.
pub fn craft(ctx: &mut Context, seat: Seat, id: &str) -> Outcome {
    let recipe = ctx.data.holdout.recipes.get(id).ok_or(Refusal::NoSuch(Unknown::Recipe))?;
    ctx.spend(seat, recipe.labour)?;
    let mut is_banked = false;
    for need in &recipe.needs {
        let id = need.supply.id();
        for _ in 0..need.count {
            if ctx.state[seat].bag.remove(id).is_none() {
                supplies::at_hand(ctx.state, seat)?.remove(id).ok_or_else(|| ctx.lacks(Store::Ground, id))?;
                is_banked = ctx.state[seat].is_in_town();
            }
            ctx.state.items_used += 1;
        }
    }
    for product in &recipe.makes {
        if is_banked {
            supplies::change_bank(ctx, product.supply.id(), product.count.into());
        } else {
            (0..product.count).for_each(|_| _ = supplies::gain(ctx, seat, product.supply.id()));
        }
    }
    if is_banked {
        ctx.state[seat].given += u32::from(recipe.labour);
        ctx.stand_at(seat, recipe.at.as_ref().map_or(Spot::Bank, |it| Spot::Site(it.id().index())));
    }
    ctx.state[seat].count(Tally::Crafts, 1);
    ctx.tell(seat, Event::Crafted { recipe: recipe.id.clone(), is_banked });
    let delay = consequences::befall(ctx, seat, (Source::Recipe(recipe.id.clone()), None), &recipe.then);
    Ok(Minutes(5) + LABOUR_TIME * recipe.labour.into() + delay)
}
