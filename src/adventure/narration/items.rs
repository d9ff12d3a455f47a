//! Sentences for handling items.

use super::{Line, Narrator};
use crate::adventure::event::{ItemEvent, NamedItem};
use crate::data::Category;
use crate::data::words::{Tone, counted, listed};

fn verb_of_use(category: Category) -> &'static str {
    match category {
        Category::Potion => "drink",
        Category::Scroll => "read",
        Category::Wand => "aim",
        Category::Staff => "raise",
        _ => "use",
    }
}

pub fn tell(narrator: Narrator, event: &ItemEvent) -> Line {
    let data = narrator.data;
    let you = |verb: &str, item: &NamedItem| (Tone::Plain, format!("You {verb} {}.", narrator.item(item)));
    let list = |items: &[NamedItem]| listed(items.iter().map(|item| narrator.item(item)));
    match event {
        ItemEvent::PickedUp(items) => (Tone::Good, format!("You pick up {}.", list(items))),
        ItemEvent::LeftLying { items, is_guarded, is_pack_full } => {
            let guarded = if *is_guarded { " The rilmani are watching." } else { "" };
            let full = if *is_pack_full { " Your pack is full." } else { "" };
            (Tone::Plain, format!("Lying here: {}.{guarded}{full}", list(items)))
        }
        ItemEvent::Dropped(named) => you("drop", named),
        ItemEvent::Worn(named) if named.item.category(data).is_weapon() => you("wield", named),
        ItemEvent::Worn(named) => you("put on", named),
        ItemEvent::PutAway(named) => you("put away", named),
        ItemEvent::Used(named) => you(verb_of_use(named.item.category(data)), named),
        ItemEvent::Ate(named) => you("eat", named),
        ItemEvent::Refuelled(named) => you("fill your light with", named),
        ItemEvent::Thrown(named) => you("throw", named),
        ItemEvent::Wasted => (Tone::Plain, "It is wasted on the ground.".into()),
        ItemEvent::Identified(item) => (
            Tone::Notable,
            format!(
                "The {} is {}.",
                narrator.names(false).bare(item),
                narrator.names(true).in_sentence(item)
            ),
        ),
        ItemEvent::Enchanted(named) => {
            (Tone::Good, format!("Runes crawl over it. You now have {}.", narrator.item(named)))
        }
        ItemEvent::Recharged { kind, charges } => (
            Tone::Good,
            format!("The {} hums. It now has {}.", data.items[*kind].name, counted(*charges, "charge")),
        ),
        ItemEvent::Burst(kind) => {
            (Tone::Danger, format!("The {} bursts into splinters!", data.items[*kind].name))
        }
        ItemEvent::ChestOpened(kind) => (Tone::Good, format!("You open the {}.", data.items[*kind].name)),
        ItemEvent::ChestDisarmed => (Tone::Good, "It was trapped, but not well enough.".into()),
    }
}
