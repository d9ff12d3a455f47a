//! `outmarch campaign-sim`: the campaign, with a hero who stays at home.

use crate::campaign::{Campaign, DAY, Minute, TICK, day_of};
use crate::world::World;
use serde_json::{Value, json};

pub fn report(world: &World, days: u16) -> Value {
    let start = Minute::from(world.data.rules.start_minute);
    let mut campaign = Campaign::new(world.spec.seed, start);
    let mut events = Vec::new();
    // The last day ends at its midnight.
    for now in (start..Minute::from(days) * DAY).step_by(TICK as usize) {
        let written = campaign.written();
        campaign.advance_idly(world, now);
        events.extend(campaign.since(written).iter().map(|it| {
            json!({
                "day": day_of(it.at), "kind": it.what.word(), "place": world.place(it.place).name,
                "captain": it.captain.map(|captain| captain.name(&world.data)), "x": it.pos.x, "y": it.pos.y,
            })
        }));
    }
    json!({ "days": days, "places_lost": campaign.places_lost(), "events": events })
}
