//! The well, the bank, the ground, the bag and the house.

use super::entry::{Entry, PageContents};
use super::{forum, works};
use crate::data::words::{agreeing, capitalised, counted, listed, with_article};
use crate::data::{Bulk, House, Supply, SupplyCount, SupplyEffect};
use crate::holdout::text::Parties;
use crate::holdout::{Command, Inventory, LogSection, Office, SeatView, text};
use crate::ui::holdout::action::{Page, UiAction};
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::words;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Line, Row};

const IN_BAG: &str = "in your bag";
/// The recipes and sites that a card has room to name.
const MOST_USES: usize = 5;

/// All that a supply does, and what it is wanted for.
pub fn facts(view: &SeatView, supply: &Supply) -> Vec<Line> {
    let holdout = &view.data.holdout;
    let figures = match supply.effect {
        SupplyEffect::Weapon(weapon) => Some(format!(
            "Kills {} at a blow, breaks {}% of the time, and adds {} to the watch.",
            weapon.kills, weapon.break_chance, weapon.watch_defence
        )),
        SupplyEffect::Cover { bonus } => Some(format!("Camping is {} safer.", counted(bonus, "point"))),
        SupplyEffect::Tonic { action_points } => {
            Some(format!("Gives {}.", counted(action_points, "action point")))
        }
        _ => None,
    };
    let mut facts = Vec::from_iter(figures);
    let stakes: Vec<String> =
        Parties::own(view, None).stakes(&supply.then).into_iter().map(|(_, text)| text).collect();
    facts.extend((!stakes.is_empty()).then(|| format!("Used: {}.", stakes.join("; "))));
    for (place, modifiers) in [
        ("In your bag", &supply.carried),
        ("In your chest", &supply.at_home),
        ("In the bank", &supply.banked),
    ] {
        facts.extend((!modifiers.is_empty()).then(|| format!("{place}: {}.", text::modifiers(modifiers))));
    }
    facts.extend(
        (supply.kills_if_thrown() > 0)
            .then(|| format!("Thrown from the wall, it kills {}.", supply.kills_if_thrown())),
    );
    facts.extend(match supply.bulk {
        Bulk::Light => None,
        Bulk::Heavy => Some("Heavy: a bag holds one such thing.".into()),
        Bulk::ForTwo => Some("A load for two: it needs a follower or a handcart.".into()),
    });
    let is_needed = |needs: &[SupplyCount]| needs.iter().any(|need| need.supply.name() == supply.id);
    let recipes = holdout
        .recipes
        .iter()
        .filter(|(_, it)| view.town.knows(it) && is_needed(&it.needs))
        .map(|(_, it)| &it.name);
    let sites = view
        .sites()
        .filter(|(it, site)| site.unlocked && !site.built && is_needed(&it.needs))
        .map(|(it, _)| &it.name);
    let uses = listed(recipes.chain(sites).take(MOST_USES).map(|name| name.to_lowercase()));
    let is_staple = view.rules().converts_to.iter().any(|it| it.name() == supply.id);
    facts.extend((!uses.is_empty() && !is_staple).then(|| format!("For: {uses}.")));
    facts.into_iter().map(|text| (text, FACT)).collect()
}

pub fn card(view: &SeatView, supply: &Supply) -> Card {
    let lines = [(supply.description.clone(), FLAVOUR)].into_iter().chain(facts(view, supply)).collect();
    Card {
        icon: Some(sprite(view, &supply.sprite)),
        title: capitalised(&supply.name),
        subtitle: format!("worth {} in standing", supply.worth),
        lines,
        ..Card::default()
    }
}

/// An entry for each kind of supply in an inventory, with the buttons that `add_buttons` gives it.
fn stacks(
    view: &SeatView,
    inventory: &Inventory,
    place: &str,
    add_buttons: impl Fn(&mut Entry, &Supply),
) -> Vec<Entry> {
    let colour = if place == IN_BAG { theme::TEAL } else { theme::QUIET };
    let mut entries = Vec::new();
    for (supply, count) in inventory.stacks(&view.data) {
        let row = Row::new(format!("{count} × {}", supply.name)).with_icon(sprite(view, &supply.sprite));
        let mut entry =
            Entry::new(format!("{place} {}", supply.id), row.noted(place, colour), card(view, supply));
        add_buttons(&mut entry, supply);
        entries.push(entry);
    }
    entries
}

/// Adds nothing for a supply that cannot be used. It asks before a refill is wasted.
fn add_use_button(view: &SeatView, entry: &mut Entry, supply: &Supply) {
    let me = &view.me;
    let verb = match supply.effect {
        SupplyEffect::Water | SupplyEffect::Tonic { .. } | SupplyEffect::Calm => "Drink",
        SupplyEffect::Food | SupplyEffect::Flesh => "Eat",
        SupplyEffect::Bandage | SupplyEffect::Medicine => "Use",
        SupplyEffect::Blueprint(_) => "Read",
        SupplyEffect::Chest(_) => "Open",
        SupplyEffect::Usable => supply.verb.as_deref().unwrap_or("Use"),
        _ => return,
    };
    let command = Command::Use(supply.id.clone());
    let is_refill = me.refills(&view.data).any(|refill| refill.effect == supply.effect);
    if is_refill && me.action_points > 1 {
        let points = me.action_points;
        let question =
            format!("It refills your action points once a day, and you still have {points}. Have it now?");
        entry.add_button('U', verb, UiAction::confirm(question, command));
    } else {
        entry.add_button('U', verb, command);
    }
}

fn give(supply: &Supply) -> Command {
    Command::Give(supply.id.clone())
}

fn take(supply: &Supply) -> Command {
    Command::Take(supply.id.clone())
}

fn bag_fullness(view: &SeatView) -> String {
    format!("Bag: {} of {}", view.me.bag.len(), view.bag_size())
}

pub fn well(view: &SeatView) -> PageContents {
    let icon = sprite(view, &view.data.kit.well);
    let about = if view.town.well == 0 {
        "There is none to draw. Sites that dig for water refill the well, and so does rain. Ruins sometimes hold some."
    } else {
        "One a day each, or two with a pump. Spend your action points before you drink it, and it refills them."
    };
    let mut entries = vec![Entry::action(icon, "Draw a ration", about, Command::Draw)];
    let mut carried = stacks(view, &view.me.bag, IN_BAG, |entry, supply| {
        if supply.effect == SupplyEffect::Water {
            add_use_button(view, entry, supply);
            entry.add_button('G', "Pour it back", give(supply));
        }
    });
    carried.retain(|entry| !entry.buttons.is_empty());
    entries.extend(carried);
    entries.push(forum::rationing(view));
    if view.holds_office(Office::Shaman) {
        entries.push(Entry::action(icon, "Dance for rain", "It sometimes works.", Command::Rain));
    }
    PageContents {
        title: "The well".into(),
        note: words::water_left(view),
        entries,
        log: text::log(view, LogSection::Well).take(8).collect(),
        ..PageContents::default()
    }
}

/// None if the bag holds nothing that is only of use to the town.
fn give_all_materials(view: &SeatView) -> Option<Entry> {
    use SupplyEffect::{Defence, FoulWater, Material, Part, Scrap, Soul};
    let carried = view.me.bag.supplies(&view.data);
    let materials: Vec<&Supply> = carried
        .filter(|it| {
            matches!(it.effect, Material | Scrap | Defence | FoulWater | Soul | Part)
                && it.carried.is_empty()
                && (it.at_home.is_empty() || it.effect == Defence)
        })
        .collect();
    if materials.is_empty() {
        return None;
    }
    let about = format!("{}.", capitalised(&listed(materials.iter().map(|it| it.name.clone()))));
    let commands = UiAction::Send(materials.into_iter().map(give).collect());
    Some(Entry::action(sprite(view, &view.data.kit.bank), "Give all your materials", about, commands))
}

pub fn bank(view: &SeatView) -> PageContents {
    let mut entries = Vec::from_iter(give_all_materials(view));
    entries.extend(stacks(view, &view.me.bag, IN_BAG, |entry, supply| {
        entry.add_button('G', "Give", give(supply));
        add_use_button(view, entry, supply);
    }));
    entries.extend(stacks(view, &view.town.bank, "in the bank", |entry, supply| {
        if supply.effect == SupplyEffect::Scrap {
            works::add_convert_buttons(view, entry);
        }
        entry.add_button('T', "Take", take(supply));
    }));
    let withdrawn = view.me.today.withdrawn;
    PageContents {
        title: "The bank".into(),
        note: format!("{}. Taken today: {withdrawn} of {}", bag_fullness(view), view.rules().withdrawals),
        entries,
        when_empty: "There is nothing here, and your bag is empty.",
        log: text::log(view, LogSection::Bank).take(4).collect(),
        is_long: true,
    }
}

pub fn ground(view: &SeatView) -> PageContents {
    let mut entries = Vec::new();
    if let Some(lying) = &view.at_hand {
        entries.extend(stacks(view, lying, "lying here", |entry, supply| {
            entry.add_button('T', "Take", take(supply))
        }));
    }
    entries.extend(stacks(view, &view.me.bag, IN_BAG, |entry, supply| {
        entry.add_button('G', "Drop", give(supply));
        add_use_button(view, entry, supply);
    }));
    PageContents {
        title: "On the ground".into(),
        note: bag_fullness(view),
        entries,
        when_empty: "There is nothing here, and your bag is empty.",
        ..PageContents::default()
    }
}

pub fn bag(view: &SeatView) -> PageContents {
    let entries = stacks(view, &view.me.bag, "", |entry, supply| {
        add_use_button(view, entry, supply);
        entry.add_button('G', if view.me.is_in_town() { "Give to the town" } else { "Drop" }, give(supply));
    });
    PageContents {
        title: "Your bag".into(),
        note: words::action_points(view),
        entries,
        when_empty: "It is empty.",
        ..PageContents::default()
    }
}

fn upgrade(view: &SeatView, house: &House) -> Entry {
    let mut costs = vec![counted(house.labour, "action point")];
    for need in &house.needs {
        costs.push(format!(
            "{} × {} from your bag",
            need.count, view.data.holdout.supplies[&need.supply].name
        ));
    }
    let about = format!(
        "It stops {} that {} in, and {}% of that counts for the town. It takes {}.",
        words::zombies(house.defence),
        agreeing(house.defence, "breaks", "break"),
        view.rules().house_share,
        listed(costs)
    );
    Entry::action(
        sprite(view, &house.sprite),
        &format!("Build {}", with_article(&house.name)),
        about,
        Command::Upgrade,
    )
}

pub fn house(view: &SeatView) -> PageContents {
    let me = &view.me;
    let house = &view.rules().houses[usize::from(me.house)];
    let bed = sprite(view, &view.data.kit.bed);
    let mut entries = Vec::from_iter(view.next_house().map(|next| upgrade(view, next)));
    entries.push(Entry::action(
        bed,
        "End the day",
        "Wait, or sleep until the attack.",
        UiAction::Open(Page::Evening),
    ));
    entries.extend(stacks(view, &me.bag, IN_BAG, |entry, supply| {
        entry.add_button('S', "Put in your chest", Command::Stow(supply.id.clone()));
    }));
    entries.extend(stacks(view, &me.chest, "in your chest", |entry, supply| {
        entry.add_button('F', "Take out", Command::Fetch(supply.id.clone()));
    }));
    PageContents {
        title: format!("Your {}", house.name),
        note: format!(
            "Defence {}, by the {} wall. {}",
            view.door(),
            view.side_of(view.seat).dir().name(),
            words::action_points(view)
        ),
        entries,
        ..PageContents::default()
    }
}
