//! One option of a shop's or a service's dialog, as a row and as a card.

use crate::adventure::{Choice, Deal, Item, Need, Reward, View, WarView};
use crate::data::words::{capitalised, counted};
use crate::data::{Perk, Ref, SpriteSet, Status};
use crate::ui::adventure::{allies, cards, jobs, pack};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Row};

const BED_HELP: &str = "You wake at dawn, safe and whole. Where the law is firm, sleepers dream of places that \
                           they have never seen. Where it is thin, they dream of worse.";

/// An option on the open tab.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    /// Its place in the whole dialog, by which a command names it.
    pub index: usize,
    pub choice: &'a Choice,
}

/// The item that a deal is about.
fn item_of<'a>(view: View<'a>, deal: &'a Deal) -> Option<&'a Item> {
    match deal {
        Deal::Buy(item, _) | Deal::Take(item, _) => Some(item),
        Deal::Sell(slot) | Deal::Store(slot) | Deal::Enchant(slot) | Deal::Recharge(slot) => {
            view.hero.pack.get(*slot)
        }
        _ => None,
    }
}

/// Whether it is to buy something that the hero cannot use.
pub fn is_useless(view: View, choice: &Choice) -> bool {
    matches!(&choice.deal, Deal::Buy(item, _) if cards::is_of_another_school(view, item))
}

pub fn row(view: View, choice: &Choice) -> Row {
    let card = card(view, choice);
    let item = item_of(view, &choice.deal);
    let row = match (&choice.deal, item) {
        (Deal::Accept(job), _) => Row::new(format!("New job. {}", view.narrator().job_title(job)))
            .noted(format!("pays {}", theme::grouped(job.pay)), theme::GREEN),
        (Deal::Answer(job), _) => {
            let also = match job.reward() {
                Some(Reward::Gear(_)) => " + gear",
                Some(Reward::Favour(_)) => " + favour",
                None => "",
            };
            Row::new(format!("Notice. {}", view.narrator().job_title(job)))
                .noted(format!("pays {}{also}", theme::grouped(job.pay)), theme::GREEN)
        }
        (_, Some(item)) => pack::item_row(view, item, &card.title),
        _ => Row::new(capitalised(&choice.label)),
    };
    let is_useless = is_useless(view, choice);
    let row = Row { icon: card.icon, colour: if is_useless { theme::FAINT } else { row.colour }, ..row };
    let is_worn = item.is_some_and(|item| item.worn);
    let colour = if choice.refusal.is_some() || is_useless { theme::FAINT } else { theme::GOLD };
    match choice.price.map(theme::grouped) {
        Some(price) if is_worn => row.noted(format!("worn   {price}"), colour),
        Some(price) => row.noted(price, colour),
        None if is_worn => row.noted("worn", theme::TEAL),
        None => row,
    }
}

pub fn card(view: View, choice: &Choice) -> Card {
    match (&choice.deal, item_of(view, &choice.deal)) {
        (Deal::Buy(_, line), Some(item)) => {
            ware_card(view, &item.with_count(if line.is_some() { item.count } else { 1 }))
        }
        (deal, Some(item)) => own_item_card(view, deal, item),
        (Deal::Accept(job) | Deal::Answer(job), _) => jobs::offer_card(view, job),
        (Deal::Hire(species), _) => allies::hireling_card(view, &view.data.species[*species]),
        (Deal::Dismiss(id), _) => allies::parting_card(view, *id),
        (Deal::Report(job), _) => view.jobs().get(*job).map(|job| jobs::card(view, job)).unwrap_or_default(),
        (deal, None) => {
            let (icon, text) = describe_service(view, deal);
            Card {
                icon: Some(view.data.sprites[icon].first()),
                title: choice.label.clone(),
                lines: vec![(text, theme::BODY)],
                ..Card::default()
            }
        }
    }
}

/// The card for something on sale, with how many the hero has already.
fn ware_card(view: View, ware: &Item) -> Card {
    let mut card = cards::item(view, view.names().labelled(), ware);
    let alike =
        view.hero.pack.iter().filter(|(_, item)| item.kind == ware.kind && view.names().is_known(item));
    let owned: u32 = alike.map(|(_, item)| item.count).sum();
    if owned > 0 {
        card.lines.push((format!("You have {owned}."), theme::BODY.coloured(theme::GOLD)));
    }
    card
}

/// The card for one of the hero's items, with what the deal would do to it.
fn own_item_card(view: View, deal: &Deal, item: &Item) -> Card {
    let mut card = cards::item(view, view.names(), item);
    let (text, colour) = match deal {
        Deal::Recharge(_) => (
            format!("There is a {:.0}% chance that it is destroyed.", item.recharge_risk(view.data)),
            theme::RED,
        ),
        Deal::Enchant(_) if item.category(view.data).is_weapon() => {
            ("Adds 1 to its accuracy and its damage.".into(), theme::GOLD)
        }
        Deal::Enchant(_) => ("Adds 1 to its armour.".into(), theme::GOLD),
        _ => return card,
    };
    card.changes.clear();
    card.lines.push((text, theme::BODY.coloured(colour)));
    card
}

/// The icon and the explanation of a deal that has no item or job.
fn describe_service<'a>(view: View<'a>, deal: &Deal) -> (&'a Ref<SpriteSet>, String) {
    let data = view.data;
    let kit = &data.kit;
    match deal {
        Deal::Hold(posting) => {
            let terms = format!(
                "A desert town is attacked each night. Live through {} there as one of its citizens, \
                 and you are paid {} gold. The survivors found a waystation by the road, with an inn and a \
                 magetower. If you die there, you are dead.",
                counted(posting.nights, "night"),
                theme::grouped(posting.pay)
            );
            (&kit.shield, terms)
        }
        Deal::Fortify(place) => (&kit.shield, WarView::of(view).walls_note(*place).unwrap_or_default()),
        Deal::Offering(_) => {
            let perks = Perk::all_words(data, &data.status(Status::Blessed).perks);
            (&kit.altar, format!("While it lasts: {perks}."))
        }
        Deal::Heal(Need::Wounds) => (&kit.heart, "Brings you to full health at once.".into()),
        Deal::Heal(Need::Ailments) => (&kit.cure, "Ends all of these at once.".into()),
        Deal::Heal(Need::Stats) => (&kit.cure, "Gives back every point that was drained.".into()),
        Deal::Heal(Need::Levels) => (
            &kit.cure,
            format!("Brings you back to {} experience.", theme::grouped(view.hero.peak_experience)),
        ),
        Deal::Unmutate(index) => {
            let perks = view.hero.mutations.get(*index).into_iter().flat_map(|id| &data.mutations[id].perks);
            (&kit.cure, format!("You would lose: {}.", Perk::all_words(data, perks)))
        }
        _ => (&kit.bed, BED_HELP.into()),
    }
}
