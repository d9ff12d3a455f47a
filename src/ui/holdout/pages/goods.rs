//! The well, the bank, the bag and the house.

use super::{Entry, Page, Sheet, logged, points};
use crate::data::words::{capitalised, listed};
use crate::data::{Does, Supply};
use crate::holdout::{Call, Command, Heap, Office, Place, View};
use crate::ui::holdout::vistas::sprite;
use crate::ui::holdout::{UiAction, words};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Row};

pub fn card(view: View, supply: &Supply) -> Card {
    let fact = match supply.does {
        Does::Weapon(kills, breaks, watch) => Some(format!(
            "Kills {kills} at a blow, breaks {breaks}% of the time, and adds {watch} to the watch."
        )),
        Does::Cover(points) => Some(format!("Camping is {points} points safer.")),
        Does::Tonic(points) => Some(format!("Gives {points} action points.")),
        _ => None,
    };
    Card {
        icon: Some(sprite(view, &supply.sprite)),
        title: (capitalised(&supply.name), None),
        subtitle: format!("worth {} in standing", supply.worth),
        lines: [(supply.description.clone(), FLAVOUR)].into_iter().chain(fact.map(|it| (it, FACT))).collect(),
        ..Card::default()
    }
}

fn entries<'a>(
    view: View<'a>,
    heap: &'a Heap,
    whose: &'static str,
) -> impl Iterator<Item = (Entry, &'a Supply)> {
    heap.lines(view.data).map(move |(supply, count)| {
        let row = Row::new(format!("{count} × {}", supply.name)).with_icon(sprite(view, &supply.sprite));
        let row = row.noted(whose, if whose == CARRIED { theme::TEAL } else { theme::QUIET });
        (Entry::new(format!("{whose} {}", supply.id), row, card(view, supply)), supply)
    })
}

const CARRIED: &str = "in your bag";

/// What using it is called, if it can be used.
fn verb(supply: &Supply) -> Option<&'static str> {
    Some(match supply.does {
        Does::Water | Does::Tonic(_) | Does::Calm => "Drink",
        Does::Food | Does::Flesh => "Eat",
        Does::Bandage | Does::Medicine => "Use",
        Does::Blueprint(_) => "Read",
        Does::Chest(_) => "Open",
        _ => return None,
    })
}

/// Asks before a refill is wasted.
fn using(view: View, supply: &Supply) -> UiAction {
    let (me, wish) = (view.me, UiAction::from(Command::Use(supply.id.clone())));
    let refills =
        (supply.does == Does::Water && !me.today.drank) || (supply.does == Does::Food && !me.today.ate);
    let question =
        format!("It refills your action points once a day, and you still have {}. Have it now?", me.points);
    if refills && me.points > 1 { UiAction::Risk(question, wish.into()) } else { wish }
}

fn room(view: View) -> String {
    format!("Bag: {} of {}", view.me.bag.len(), view.rules.bag)
}

pub fn well(view: View) -> Sheet {
    let (icon, me) = (sprite(view, &view.data.kit.well), view.me);
    let about = "One a day each, or two with a pump. Spend your action points before you drink it, and it refills them.";
    let mut all = vec![Entry::simple(icon, "Draw a ration", about, Command::Draw)];
    let water = entries(view, &me.bag, CARRIED).filter(|(_, it)| it.does == Does::Water);
    all.extend(water.map(|(entry, it)| {
        entry.with('U', "Drink", using(view, it)).with('G', "Pour it back", Command::Give(it.id.clone()))
    }));
    let about = "Those who trust you will go without every other day. They will have fewer points to spend, and the well will last longer.";
    let forum = sprite(view, &view.data.kit.forum);
    all.push(Entry::simple(forum, "Call for rationing", about, Command::Post(Call::Ration(true))).with(
        'E',
        "Call for an end to it",
        Command::Post(Call::Ration(false)),
    ));
    all.extend(
        view.holds_office(Office::Shaman)
            .then(|| Entry::simple(icon, "Dance for rain", "It sometimes works.", Command::Rain)),
    );
    Sheet {
        title: "The well".into(),
        note: words::water_left(view),
        entries: all,
        foot: logged(view, &[" drew "], 8),
        ..Sheet::default()
    }
}

pub fn bank(view: View) -> Sheet {
    let (in_town, bag) = (view.me.place == Place::Town, &view.me.bag);
    let is_loot = |it: &&Supply| {
        matches!(it.does, Does::Material | Does::Scrap | Does::Defence | Does::FoulWater | Does::Soul)
    };
    let loot: Vec<&Supply> = bag.iter().map(|id| &view.data.holdout.supplies[id]).filter(is_loot).collect();
    let mut all = Vec::new();
    if in_town && !loot.is_empty() {
        let about = format!("{}.", capitalised(&listed(loot.iter().map(|it| it.name.clone()))));
        let orders = UiAction::Orders(loot.iter().map(|it| Command::Give(it.id.clone())).collect());
        all.push(Entry::simple(sprite(view, &view.data.kit.bank), "Give all your materials", about, orders));
    }
    let carried = entries(view, bag, CARRIED).map(|(entry, it)| {
        entry.with('G', if in_town { "Give" } else { "Drop" }, Command::Give(it.id.clone())).with_if(
            verb(it).is_some(),
            'U',
            verb(it).unwrap_or_default(),
            using(view, it),
        )
    });
    let stored = view
        .at_hand()
        .into_iter()
        .flat_map(|heap| entries(view, heap, if in_town { "in the bank" } else { "lying here" }));
    let stored = stored.map(|(entry, it)| {
        let entry =
            if in_town && it.does == Does::Scrap { super::works::converting(view, entry) } else { entry };
        entry.with('T', "Take", Command::Take(it.id.clone()))
    });
    if in_town {
        all.extend(carried.chain(stored))
    } else {
        all.extend(stored.chain(carried))
    }
    let taken =
        format!("{}. Taken today: {} of {}", room(view), view.me.today.withdrawn, view.rules.withdrawals);
    let (title, note, foot) = if in_town {
        ("The bank", taken, logged(view, &[" took "], 4))
    } else {
        ("On the ground", room(view), Vec::new())
    };
    Sheet {
        title: title.into(),
        note,
        entries: all,
        when_empty: "There is nothing here, and your bag is empty.",
        foot,
        is_long: in_town,
    }
}

pub fn bag(view: View) -> Sheet {
    let in_town = view.me.place == Place::Town;
    let all = entries(view, &view.me.bag, "").map(|(entry, it)| {
        let entry = entry.with_if(verb(it).is_some(), 'U', verb(it).unwrap_or_default(), using(view, it));
        entry.with('G', if in_town { "Give to the town" } else { "Drop" }, Command::Give(it.id.clone()))
    });
    Sheet {
        title: "Your bag".into(),
        note: points(view),
        entries: all.collect(),
        when_empty: "It is empty.",
        ..Sheet::default()
    }
}

pub fn house(view: View) -> Sheet {
    let (me, houses) = (view.me, &view.rules.houses);
    let now = &houses[usize::from(me.house)];
    let better = houses.get(usize::from(me.house) + 1).map(|it| {
        let needs = it.needs.iter().map(|(supply, count)| {
            format!("{count} × {} from your bag", view.data.holdout.supplies[supply].name)
        });
        let about = format!(
            "It stops {} that break in, and {}% of that counts for the town. It takes {}.",
            words::zombies(it.defence),
            view.rules.house_share,
            listed([words::counted(it.labour, "action point")].into_iter().chain(needs))
        );
        Entry::simple(sprite(view, &it.sprite), &format!("Build a {}", it.name), about, Command::Upgrade)
    });
    let bed = Entry::simple(
        sprite(view, &view.data.kit.bed),
        "End the day",
        "Wait, or sleep until the attack.",
        UiAction::Open(Page::Evening),
    );
    let carried = entries(view, &me.bag, CARRIED)
        .map(|(entry, it)| entry.with('S', "Put in your chest", Command::Stow(it.id.clone())));
    let kept = entries(view, &me.chest, "in your chest")
        .map(|(entry, it)| entry.with('F', "Take out", Command::Fetch(it.id.clone())));
    let entries = better.into_iter().chain([bed]).chain(carried).chain(kept).collect();
    Sheet {
        title: format!("Your {}", now.name),
        note: format!("Defence {}. {}", now.defence, points(view)),
        entries,
        ..Sheet::default()
    }
}
