//! The campaign on the screen: its rows of the sidebar, and the page of news.

use super::action::{UiAction, close_button};
use super::route_preview::Preview;
use super::words;
use crate::adventure::{Destination, Journey, KnownSiege, View, WarView, ago, span};
use crate::campaign::What;
use crate::data::words::{capitalised, counted};
use crate::data::{Ref, SpriteSet};
use crate::ui::map::war::colour_of;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Line, List, Row, Ui, gap, split};
use crate::world::Landmark;

const SIDEBAR_ROW: f32 = 19.0;
const SIEGE_ADVICE: &str = "Kill the captain, or destroy the store wagons: the camp sleeps at night. Pay for walls, there \
                       or at any inn. Or join the guards inside the gate, and have them sound the horn.";

/// One row of the page.
pub struct Entry {
    pub row: Row,
    card: Card,
    pub journey: Option<Journey>,
}

/// How long a place has, or how its battle stands.
fn countdown(view: View, siege: &KnownSiege) -> String {
    match siege.assault_at.checked_sub(view.clock.minutes()) {
        Some(left @ 1..) => span(left),
        _ if siege.as_of == view.clock.minutes() => format!("{} v {}", siege.attackers, siege.guards),
        _ => "no word".into(),
    }
}

/// Takes a row of `area` for each siege that is on, and one each for arson and for a party that follows.
/// Returns the part that it used.
pub fn show_rows(ui: &mut Ui, area: &mut Area, view: View) -> Area {
    let war = WarView::of(view);
    let start = *area;
    let style = theme::BODY.sized(13.0);
    for siege in war.open_sieges().take(2) {
        let style = style.coloured(colour_of(siege.odds));
        let name = format!("Siege of {}", war.place(siege.place).name);
        ui.pair(area.cut_top(SIDEBAR_ROW), (&name, style), (&countdown(view, siege), style));
    }
    if let Some(arson) = war.arson() {
        let style = style.coloured(theme::RED);
        let left = counted(arson.fires.len() as i32, "arsonist");
        ui.pair(area.cut_top(SIDEBAR_ROW), (&left, style), (&format!("{}% burnt", arson.percent), style));
    }
    if let Some(followers) = war.followers() {
        let style = style.coloured(theme::GREEN);
        let name = followers.to.map_or("Leading a patrol".into(), |to| format!("Escort to {}", to.name));
        ui.pair(area.cut_top(SIDEBAR_ROW), (&name, style), (&span(followers.minutes_left), style));
    }
    Area { h: area.y - start.y, ..start }
}

fn entry(
    view: View,
    icon: &Ref<SpriteSet>,
    title: String,
    note: (String, Colour),
    lines: Vec<Line>,
) -> Entry {
    let icon = view.data.sprites[icon].first();
    Entry {
        row: Row::new(&title).with_icon(icon).noted(note.0, note.1),
        card: Card { icon: Some(icon), title, lines, ..Card::default() },
        journey: None,
    }
}

/// Any arsonist, the sieges that are on and any escort, each with the journey to it.
pub fn urgent_entries(view: View) -> Vec<Entry> {
    let war = WarView::of(view);
    let sieges = war.open_sieges().map(|siege| {
        let name = &war.place(siege.place).name;
        let lines = vec![
            (view.narrator().siege(siege), theme::BODY),
            (
                format!("The host is of level {}. This was so {}.", siege.level, ago(war.age(siege.as_of))),
                theme::NOTE,
            ),
            gap(),
            (SIEGE_ADVICE.into(), theme::BODY.coloured(theme::GOLD)),
        ];
        let note = (countdown(view, siege), colour_of(siege.odds));
        let journey = Journey::new(format!("the guards of {name}"), Destination::Grid(siege.post));
        Entry {
            journey: Some(journey),
            ..entry(view, &view.data.kit.banner, format!("Siege of {name}"), note, lines)
        }
    });
    let escort = war.followers().and_then(|followers| {
        let to = followers.to?;
        let text = format!(
            "{} is following you. A stair or a magetower ends that.",
            capitalised(&followers.kind.name)
        );
        let icon = &view.data.species[&followers.kind.leader].sprite;
        let note = (span(followers.minutes_left), theme::GREEN);
        let journey = Journey::new(&to.name, Destination::Landmark(Landmark::Place(to.id)));
        let entry = entry(view, icon, format!("Escort to {}", to.name), note, vec![(text, theme::BODY)]);
        Some(Entry { journey: Some(journey), ..entry })
    });
    let arson = war.arson().map(|arson| {
        let text = format!(
            "{} is {}% burnt, and falls at 100%. Each arsonist killed slows the fire.",
            war.place(arson.place).name,
            arson.percent
        );
        let note = (words::bearing(view, arson.fires[0]), theme::RED);
        let entry =
            entry(view, &view.data.kit.camp, "The nearest arsonist".into(), note, vec![(text, theme::BODY)]);
        Entry { journey: Some(Journey::new("the arsonist", Destination::Grid(arson.fires[0]))), ..entry }
    });
    arson.into_iter().chain(sieges).chain(escort).collect()
}

fn entries(view: View) -> Vec<Entry> {
    let war = WarView::of(view);
    let kit = &view.data.kit;
    let aged = |at| (ago(war.age(at)), theme::QUIET);
    let mut entries = urgent_entries(view);
    for seen in war.sightings() {
        let title = format!("{}'s warband", view.narrator().captain(seen.captain));
        let journey = Journey::new(&title, Destination::Grid(seen.pos));
        let lines = vec![(view.narrator().sighting(seen), theme::BODY)];
        entries.push(Entry { journey: Some(journey), ..entry(view, &kit.camp, title, aged(seen.at), lines) });
    }
    let is_listed = |place, at| war.open_sieges().any(|siege| siege.place == place && siege.began == at);
    for report in
        war.reports().iter().rev().filter(|it| it.what != What::SiegeBegan || !is_listed(it.place, it.at))
    {
        let mut lines = vec![(view.narrator().report(report), theme::BODY)];
        if war.sieges().iter().any(|siege| siege.place == report.place && siege.began == report.at) {
            lines.push(("The assault is past, and you have not heard how it went.".into(), theme::NOTE));
        }
        entries.push(entry(view, &kit.letter, view.narrator().report_title(report), aged(report.at), lines));
    }
    entries
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    list: &mut List,
    preview: &mut Preview,
) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (900.0, 480.0), "News");
    let [list_area, mut card_area] = split(ui, dialog.body);
    let (rows, rest): (Vec<Row>, Vec<_>) =
        entries(view).into_iter().map(|it| (it.row, (it.card, it.journey))).unzip();
    list.selects_first = true;
    let chosen = list.show(ui, list_area, &rows);
    let Some((mut card, journey)) = rest.into_iter().nth(list.selected) else {
        let text = "You have heard nothing. Travellers, inns and beacons have news.";
        ui.paragraph(&mut list_area.inset(10.0, 10.0), text, theme::NOTE);
        return close_button(ui, &mut dialog.keys);
    };
    if let Some(journey) = journey.filter(|_| view.floor().is_none())
        && let Some(journey) =
            preview.offer(ui, (&mut card, &mut dialog.keys), view, journey, chosen.is_some())
    {
        return Some(UiAction::Travel(journey));
    }
    card.show(ui, &mut card_area);
    close_button(ui, &mut dialog.keys)
}
