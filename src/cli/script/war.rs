//! The keys of a reply that tell of the campaign.

use crate::adventure::{Event, Message, PartyEvent, View, WarView};
use crate::campaign::{DAY, day_of};
use crate::session::Session;
use serde_json::{Value, json};

/// The sort of each party that has been seen for the first time since the last reply.
pub fn met(session: &Session) -> Value {
    let data = session.view().data;
    let role = |message: &Message| {
        let Message::Event(event) = message else { return None };
        let Event::Party(PartyEvent::Met { kind, .. }) = **event else { return None };
        Some(data.parties[kind].role.word())
    };
    session.untaken_events().iter().filter_map(role).collect()
}

/// What the hero has heard, oldest first.
pub fn news(view: View) -> Value {
    let war = WarView::of(view);
    let reports = war.reports().iter().map(|it| {
        json!({
            "day": day_of(it.at), "age": war.age(it.at) / DAY, "kind": it.what.word(),
            "place": war.place(it.place).name, "text": view.narrator().report(it), "x": it.pos.x, "y": it.pos.y,
        })
    });
    reports.collect()
}

/// Those whose end the hero has not heard of.
pub fn sieges(view: View) -> Value {
    let war = WarView::of(view);
    let sieges = war.sieges().iter().map(|it| {
        json!({
            "place": war.place(it.place).name, "captain": it.captain.name(view.data), "level": it.level,
            "assault_day": day_of(it.assault_at), "attackers": it.attackers, "guards": it.guards,
            "odds": it.odds.words(), "x": it.post.x, "y": it.post.y, "camp": { "x": it.camp.x, "y": it.camp.y },
        })
    });
    sieges.collect()
}
