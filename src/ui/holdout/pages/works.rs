//! The construction sites.

use super::entry::{Entry, PageContents};
use super::odd_jobs;
use crate::data::words::{capitalised, counted, listed};
use crate::data::{BuildingEffect, Construction, SupplyCount};
use crate::holdout::{Call, Command, SeatView, Site, text};
use crate::ui::holdout::action::{Page, UiAction};
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::words;
use crate::ui::shell::holdout_facts;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Line, Row, gap};

/// How a site stands. The page lists sites in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SiteStatus {
    Begun,
    Damaged,
    Ready,
    LacksMaterials,
    Built,
    NeedsPrerequisite,
    NeedsBlueprint,
    Barred,
}

fn status(view: &SeatView, construction: &Construction, site: &Site) -> SiteStatus {
    if site.built {
        if site.damage > 0 { SiteStatus::Damaged } else { SiteStatus::Built }
    } else if site.is_barred {
        SiteStatus::Barred
    } else if !site.unlocked {
        SiteStatus::NeedsBlueprint
    } else if !view.is_open(site) {
        SiteStatus::NeedsPrerequisite
    } else if !view.can_afford(construction) {
        SiteStatus::LacksMaterials
    } else if site.labour > 0 {
        SiteStatus::Begun
    } else {
        SiteStatus::Ready
    }
}

fn material_line(view: &SeatView, need: &SupplyCount) -> Line {
    let name = capitalised(&view.data.holdout.supplies[&need.supply].name);
    let banked = view.town.bank.count(need.supply.id());
    let stock = match banked {
        0 => "none".into(),
        _ if banked < need.count => format!("only {banked}"),
        _ => banked.to_string(),
    };
    let colour = if banked < need.count { theme::RED } else { theme::GREEN };
    (format!("{name}: needs {}, and the bank has {stock}.", need.count), FACT.coloured(colour))
}

pub fn card(view: &SeatView, construction: &Construction, site: &Site) -> Card {
    let mut lines = vec![(construction.description.clone(), FLAVOUR), gap()];
    let facts = holdout_facts::site_facts(&view.data, construction, site.level);
    lines.extend(facts.into_iter().map(|text| (text, FACT.coloured(theme::SKY))));
    if !site.built {
        lines.push((format!("Labour: {} of {}.", site.labour, counted(construction.labour, "point")), FACT));
        lines.extend(construction.needs.iter().map(|need| material_line(view, need)));
    } else if site.damage > 0 {
        lines.push((format!("Built, and {}% damaged.", site.damage), FACT));
    } else {
        lines.push(("Built.".into(), FACT));
    }
    if let Some(rarity) = construction.blueprint
        && !site.unlocked
    {
        lines.push((format!("Its blueprint is {}.", text::rarity(rarity)), FACT.coloured(theme::ORANGE)));
    }

    let follows_it = |next: &Construction| next.prerequisite.as_ref() == Some(&site.kind);
    let next_sites = view.sites().filter(|(next, site)| site.unlocked && !site.built && follows_it(next));
    let leads_to = listed(next_sites.map(|(next, _)| next.name.to_lowercase()));
    if !leads_to.is_empty() {
        lines.push((format!("Leads to {leads_to}."), FLAVOUR));
    }
    let proposals =
        view.calls().filter(|(_, call)| matches!(call, Call::Propose(id) if *id == construction.id));
    let proposers = listed(proposals.map(|(post, _)| view.name(post.seat).into()));
    if !proposers.is_empty() {
        lines.push((format!("Proposed today by {proposers}."), FLAVOUR));
    }
    Card {
        icon: Some(sprite(view, &construction.sprite)),
        title: construction.name.clone(),
        subtitle: holdout_facts::yields(construction),
        lines,
        ..Card::default()
    }
}

/// With no buttons yet.
fn site_entry(view: &SeatView, construction: &Construction, site: &Site) -> Entry {
    let name = format!("{}  {}", construction.name, holdout_facts::yields(construction));
    let row = Row::new(name.trim_end()).with_icon(sprite(view, &construction.sprite));
    let row = match status(view, construction, site) {
        SiteStatus::Begun | SiteStatus::Ready => {
            row.noted(format!("{} of {}", site.labour, construction.labour), theme::GREEN)
        }
        SiteStatus::Damaged => row.noted(format!("{}% damaged", site.damage), theme::ORANGE),
        SiteStatus::LacksMaterials => row.coloured(theme::QUIET).noted("lacks materials", theme::QUIET),
        SiteStatus::Built => row.noted("built", theme::TEAL),
        SiteStatus::NeedsPrerequisite => row.coloured(theme::FAINT).noted("comes later", theme::FAINT),
        SiteStatus::NeedsBlueprint => row.coloured(theme::FAINT).noted("needs a blueprint", theme::FAINT),
        SiteStatus::Barred => row.coloured(theme::FAINT).noted("ruled out", theme::FAINT),
    };
    Entry::new(&construction.id, row, card(view, construction, site))
}

/// By status, and within that those which add defence or water first.
fn sorted_sites(view: &SeatView) -> Vec<(&Construction, &Site)> {
    let mut sites: Vec<_> = view.sites().collect();
    sites.sort_by_key(|(it, site)| (status(view, it, site), it.defence == 0 && !it.gives_water()));
    sites
}

fn building_points(view: &SeatView) -> u8 {
    view.me.action_points.saturating_add(view.me.today.building_points)
}

pub fn add_convert_buttons(view: &SeatView, entry: &mut Entry) {
    for (material, letter) in view.rules().converts_to.iter().zip('W'..) {
        let supply = &view.data.holdout.supplies[material];
        entry.add_button(
            letter,
            format!("Make scrap into: {}", supply.name),
            Command::Convert(supply.id.clone()),
        );
    }
}

fn add_propose_button(entry: &mut Entry, construction: &Construction) {
    entry.add_button('P', "Propose it on the forum", Command::Post(Call::Propose(construction.id.clone())));
}

fn works_entry(view: &SeatView, construction: &Construction, site: &Site) -> Entry {
    let mut entry = site_entry(view, construction, site);
    if !site.built || site.damage > 0 {
        let build = |points| Command::Build(construction.id.clone(), points);
        entry.add_button('O', if site.built { "Repair for 1 point" } else { "Work for 1 point" }, build(1));
        let points = building_points(view);
        if points > 1 {
            entry.add_button('A', format!("Work for all {points} points"), build(points));
        }
    }
    if view.is_open(site) {
        add_propose_button(&mut entry, construction);
    }
    if site.can_be_upgraded(&view.data) {
        entry.add_button('V', "Vote to upgrade it tonight", Command::Back(construction.id.clone()));
    }
    match construction.effect.filter(|_| site.built) {
        Some(BuildingEffect::Watchtower) => entry.add_button('S', "Scan the desert", Command::Scan),
        Some(BuildingEffect::Battlements) => {
            entry.add_button('W', "Stand tonight's watch", UiAction::Open(Page::Watch))
        }
        Some(BuildingEffect::Workshop) => add_convert_buttons(view, &mut entry),
        _ => {}
    }
    entry
}

pub fn works(view: &SeatView) -> PageContents {
    let mut entries: Vec<_> =
        sorted_sites(view).into_iter().map(|(it, site)| works_entry(view, it, site)).collect();
    let workable =
        view.sites().filter(|(it, site)| status(view, it, site) < SiteStatus::LacksMaterials).count();
    entries.splice(workable..workable, odd_jobs::link(view));
    PageContents {
        title: "The works".into(),
        note: format!(
            "{}. You have {}",
            words::outlook(view).text,
            counted(building_points(view), "action point")
        ),
        entries,
        is_long: true,
        ..PageContents::default()
    }
}

/// The open sites, where choosing one proposes it.
pub fn proposal(view: &SeatView) -> PageContents {
    let mut entries = Vec::new();
    for (construction, site) in sorted_sites(view).into_iter().filter(|(_, site)| view.is_open(site)) {
        let mut entry = site_entry(view, construction, site);
        add_propose_button(&mut entry, construction);
        entries.push(entry);
    }
    PageContents {
        title: "Propose a site".into(),
        note: words::outlook(view).text,
        entries,
        when_empty: "There is nothing left that the town knows how to build.",
        is_long: true,
        ..PageContents::default()
    }
}
