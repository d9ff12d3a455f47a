//! The construction sites.

use super::{Entry, Sheet};
use crate::data::words::{capitalised, listed};
use crate::data::{Construction, Gift};
use crate::holdout::{Call, Command, Site, View};
use crate::ui::holdout::vistas::sprite;
use crate::ui::holdout::{sidebar, words};
use crate::ui::shell::holdout_facts;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Row, gap};

fn proposers<'a>(view: View<'a>, it: &'a Construction) -> impl Iterator<Item = &'a str> {
    view.calls()
        .filter(|(_, call)| matches!(call, Call::Propose(id) if *id == it.id))
        .map(move |(post, _)| view.neighbour(post.seat).name)
}

pub fn card(view: View, it: &Construction, site: &Site) -> Card {
    let constructions = &view.data.holdout.constructions;
    let mut lines = vec![(it.description.clone(), FLAVOUR), gap()];
    if site.built {
        lines.push((
            if site.damage > 0 { format!("Built, and {}% damaged.", site.damage) } else { "Built.".into() },
            FACT,
        ));
    } else {
        lines.push((format!("Labour: {} of {} points.", site.labour, it.labour), FACT));
        lines.extend(it.needs.iter().map(|(supply, needed)| {
            let (name, has) =
                (capitalised(&view.data.holdout.supplies[supply].name), view.town.bank.count(supply.id()));
            let (stock, colour) = match has {
                0 => ("none".into(), theme::RED),
                _ if has < *needed => (format!("only {has}"), theme::RED),
                _ => (has.to_string(), theme::GREEN),
            };
            (format!("{name}: needs {needed}, and the bank has {stock}."), FACT.coloured(colour))
        }));
        let plan = it.blueprint.filter(|_| !site.unlocked);
        lines.extend(plan.map(|rarity| {
            (format!("Its blueprint is {}.", holdout_facts::rarity(rarity)), FACT.coloured(theme::ORANGE))
        }));
    }
    let follows = view.sites().filter(|(next, site)| {
        site.unlocked
            && !site.built
            && next.after.as_ref().is_some_and(|after| constructions[after].id == it.id)
    });
    for (lead, names) in [
        ("Leads to", listed(follows.map(|(it, _)| it.name.to_lowercase()))),
        ("Proposed today by", listed(proposers(view, it).map(String::from))),
    ] {
        lines.extend((!names.is_empty()).then(|| (format!("{lead} {names}."), FLAVOUR)));
    }
    Card {
        icon: Some(sprite(view, &it.sprite)),
        title: (it.name.clone(), None),
        subtitle: holdout_facts::yields(it),
        lines,
        ..Card::default()
    }
}

pub fn converting(view: View, entry: Entry) -> Entry {
    view.rules.converts_to.iter().zip('W'..).fold(entry, |entry, (into, letter)| {
        let supply = &view.data.holdout.supplies[into];
        entry.with(letter, format!("Make scrap into: {}", supply.name), Command::Convert(supply.id.clone()))
    })
}

/// With its place in the list: what can be worked on, what is short of materials, what stands, and then the rest.
fn entry(view: View, it: &Construction, site: &Site) -> (u8, Entry) {
    let (me, is_open, is_short) =
        (view.me, view.is_open(site), view.town.bank.shortfall(view.data, &it.needs).is_some());
    let gives = Some(holdout_facts::yields(it))
        .filter(|it| !it.is_empty())
        .map_or(String::new(), |it| format!("  {it}"));
    let row = Row::new(format!("{}{gives}", it.name)).with_icon(sprite(view, &it.sprite));
    let (rank, row) = match (site.built, is_open) {
        (true, _) if site.damage > 0 => (1, row.noted(format!("{}% damaged", site.damage), theme::ORANGE)),
        (true, _) => (3, row.noted("built", theme::TEAL)),
        (_, true) if is_short => (2, row.coloured(theme::QUIET).noted("lacks materials", theme::QUIET)),
        (_, true) => {
            (u8::from(site.labour == 0), row.noted(format!("{} of {}", site.labour, it.labour), theme::GREEN))
        }
        _ => (
            4,
            row.coloured(theme::FAINT)
                .noted(if site.unlocked { "comes later" } else { "needs a blueprint" }, theme::FAINT),
        ),
    };
    let (has, is_workable) = (me.points + me.today.building_points, !site.built || site.damage > 0);
    let gives = |gift| site.built && it.gives == Some(gift);
    let entry = Entry::new(&it.id, row, card(view, it, site))
        .with_if(
            is_workable,
            'O',
            if site.built { "Repair for 1 point" } else { "Work for 1 point" },
            Command::Build(it.id.clone(), 1),
        )
        .with_if(
            is_workable && has > 1,
            'A',
            format!("Work for all {has} points"),
            Command::Build(it.id.clone(), has),
        )
        .with_if(is_open, 'P', "Propose it on the forum", Command::Post(Call::Propose(it.id.clone())))
        .with_if(gives(Gift::Watchtower), 'S', "Scan the desert", Command::Scan)
        .with_if(
            gives(Gift::Battlements),
            'W',
            if me.today.watches { "Leave the watch" } else { "Stand tonight's watch" },
            Command::Watch(!me.today.watches),
        );
    (rank, if gives(Gift::Workshop) { converting(view, entry) } else { entry })
}

pub fn sheet(view: View) -> Sheet {
    let mut entries: Vec<_> = view.sites().map(|(it, site)| (it, entry(view, it, site))).collect();
    entries.sort_by_key(|(it, (rank, _))| (*rank, it.defence + it.water == 0));
    let points = words::counted(view.me.points + view.me.today.building_points, "action point");
    let note = format!("{}. You have {points}", sidebar::outlook(view).0);
    Sheet {
        title: "The works".into(),
        note,
        entries: entries.into_iter().map(|(_, (_, it))| it).collect(),
        is_long: true,
        ..Sheet::default()
    }
}
