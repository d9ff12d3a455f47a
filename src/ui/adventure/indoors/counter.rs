//! A list of deals, with a card for the one selected.

use super::Numbered;
use crate::adventure::{Choice, Command, Deal, Item, Need, View, capitalised};
use crate::base::Dir;
use crate::data::{Family, Ref};
use crate::ui::adventure::{cards, journal, pack};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Dialog, List, Row, Ui};

pub fn item_of<'a>(view: View<'a>, deal: &'a Deal) -> Option<&'a Item> {
    match deal {
        Deal::Buy(item, _) | Deal::Take(item, _) => Some(item),
        Deal::Sell(slot) | Deal::Store(slot) | Deal::Enchant(slot) | Deal::Recharge(slot) => {
            view.hero.pack.get(*slot)
        }
        _ => None,
    }
}

fn verb(choice: &Choice) -> &str {
    match choice.deal {
        Deal::Accept(_) | Deal::Hold(_) => "Take the job",
        Deal::Report(_) => "Collect",
        _ => choice.label.split(' ').next().unwrap_or_default(),
    }
}

const A_BED: &str = "You wake at dawn, safe and whole. Where the law is firm, sleepers dream of places that \
                     they have never seen. Where it is thin, they dream of worse.";

fn card(view: View, choice: &Choice) -> Card {
    let (data, kit) = (view.data, &view.data.kit);
    let plain = |icon: &Ref<Family>, text: String| Card {
        icon: Some(data.sprites[icon].first()),
        title: (choice.label.clone(), None),
        lines: vec![(text, theme::BODY)],
        ..Card::default()
    };
    match (&choice.deal, item_of(view, &choice.deal)) {
        (Deal::Buy(_, line), Some(item)) => {
            let mut card = cards::item(
                view,
                view.names().labelled(),
                &item.times(if line.is_some() { item.count } else { 1 }),
            );
            let owned: u32 = view
                .hero
                .pack
                .iter()
                .filter(|(_, it)| it.kind == item.kind && view.names().is_known(it))
                .map(|(_, it)| it.count)
                .sum();
            card.lines.extend(
                (owned > 0).then(|| (format!("You have {owned}."), theme::BODY.coloured(theme::GOLD))),
            );
            card
        }
        (deal, Some(item)) => {
            let mut card = cards::item(view, view.names(), item);
            let note = match deal {
                Deal::Recharge(_) => Some((
                    format!("There is a {:.0}% chance that it is destroyed.", item.recharge_risk(data)),
                    theme::RED,
                )),
                Deal::Enchant(_) if item.category(data).is_weapon() => {
                    Some(("Adds 1 to its accuracy and its damage.".into(), theme::GOLD))
                }
                Deal::Enchant(_) => Some(("Adds 1 to its armour.".into(), theme::GOLD)),
                _ => None,
            };
            card.changes.retain(|_| note.is_none());
            card.lines.extend(note.map(|(text, colour)| (text, theme::BODY.coloured(colour))));
            card
        }
        (Deal::Accept(job), _) => {
            Card { lines: vec![(job.terms.clone(), theme::BODY)], ..journal::job_card(view, job) }
        }
        (Deal::Report(job), _) => {
            view.jobs().get(*job).map(|job| journal::job_card(view, job)).unwrap_or_default()
        }
        (Deal::Hold(posting), _) => {
            let terms = format!(
                "A desert town is attacked each night. Live through {} nights there as one of its citizens, \
                 and you are paid {} gold. The survivors found a waystation by the road, with an inn and a \
                 magetower. If you die there, you are dead.",
                posting.nights,
                theme::grouped(posting.pay)
            );
            plain(&kit.shield, terms)
        }
        (Deal::Offering(_), _) => {
            let perks = data.status(crate::data::Status::Blessed).perks.iter().map(|perk| perk.words(data));
            plain(&kit.altar, format!("While it lasts: {}.", perks.collect::<Vec<_>>().join("; ")))
        }
        (Deal::Heal(Need::Wounds), _) => plain(&kit.heart, "Brings you to full health at once.".into()),
        (Deal::Heal(Need::Ailments), _) => plain(&kit.cure, "Ends all of these at once.".into()),
        (Deal::Heal(Need::Stats), _) => plain(&kit.cure, "Gives back every point that was drained.".into()),
        (Deal::Heal(Need::Levels), _) => plain(
            &kit.cure,
            format!("Brings you back to {} experience.", theme::grouped(view.hero.peak_experience)),
        ),
        (&Deal::Unmutate(index), _) => {
            let perks = view.hero.mutations.get(index).into_iter().flat_map(|it| &data.mutations[it].perks);
            plain(
                &kit.cure,
                format!(
                    "You would lose: {}.",
                    perks.map(|perk| perk.words(data)).collect::<Vec<_>>().join("; ")
                ),
            )
        }
        _ => plain(&kit.bed, A_BED.into()),
    }
}

fn row(view: View, choice: &Choice) -> Row {
    let card = card(view, choice);
    let row = match (&choice.deal, item_of(view, &choice.deal)) {
        (Deal::Accept(job), _) => Row::new(format!("New job. {}", job.title))
            .noted(format!("pays {}", theme::grouped(job.pay)), theme::GREEN),
        (_, Some(item)) => pack::item_row(view, item, &card.title.0),
        _ => Row::new(capitalised(&choice.label)),
    };
    let worn = if item_of(view, &choice.deal).is_some_and(|item| item.worn) { "worn   " } else { "" };
    let colour = if choice.refusal.is_some() { theme::FAINT } else { theme::GOLD };
    let row = Row { icon: card.icon, ..row };
    match choice.price {
        Some(price) => row.noted(format!("{worn}{}", theme::grouped(price)), colour),
        None if worn.is_empty() => row,
        None => row.noted("worn", theme::TEAL),
    }
}

/// `extra` is how many more than one are wanted.
pub fn show(
    ui: &mut Ui,
    frame: &mut Dialog,
    view: View,
    options: &[Numbered],
    list: &mut List,
    extra: &mut u32,
) -> Option<Command> {
    if options.is_empty() {
        return None;
    }
    let ([left, mut right], before) = (crate::ui::toolkit::widgets::split(ui, frame.body), list.selected);
    list.careful = true;
    let chosen =
        list.show(ui, left, &options.iter().map(|(_, choice)| row(view, choice)).collect::<Vec<_>>());
    let &(index, choice) = options.get(list.selected)?;
    let (each, gold, is_sale) =
        (choice.price.unwrap_or(0), view.hero.gold, matches!(choice.deal, Deal::Sell(_)));
    let most =
        if is_sale { choice.most } else { choice.most.min(gold.checked_div(each).unwrap_or(u32::MAX)) }
            .max(1);
    let by_tens = ui.take_key(|key| {
        if let Key::ShiftArrow(dir @ (Dir::E | Dir::W)) = key { Some(10 * dir.delta().0) } else { None }
    });
    let mut more = if before == list.selected {
        extra.saturating_add_signed(by_tens.unwrap_or(0)).min(most - 1)
    } else {
        0
    } as usize;

    if let Some(refusal) = &choice.refusal {
        ui.paragraph(
            &mut right.cut_bottom(42.0),
            &refusal.to_string(),
            theme::BODY.coloured(if choice.price.is_some() { theme::RED } else { theme::QUIET }),
        );
    } else if choice.price.is_some() {
        let total = each.saturating_mul(more as u32 + 1);
        let after = if is_sale { gold.saturating_add(total) } else { gold.saturating_sub(total) };
        ui.pair(
            right.cut_bottom(24.0),
            ("Gold after", theme::NOTE),
            (&theme::grouped(after), theme::BODY.coloured(theme::GOLD)),
        );
    }
    if most > 1 && choice.refusal.is_none() {
        let text = format!("{} of {most}", more + 1);
        ui.stepper(right.cut_bottom(36.0).inset(0.0, 3.0), &mut more, most as usize, &text, true);
    }
    *extra = more as u32;
    card(view, choice).show(ui, &mut right);

    let name = if more > 0 { format!("{} {}", verb(choice), more + 1) } else { verb(choice).into() };
    let deals = ui.hint(&mut frame.keys, Key::Enter, &name) || chosen.is_some();
    if most > 1 && ui.hint(&mut frame.keys, Key::Char('*'), "All") {
        *extra = most - 1;
    }
    (deals && choice.refusal.is_none()).then(|| Command::Trade(index, std::mem::take(extra) + 1))
}
