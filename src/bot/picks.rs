//! Which talents the bot picks.

use crate::adventure::{Command, TalentView, View};
use crate::data::{Id, Talent};

/// Takes the path that it was told to, then that path's own talents, and otherwise what the seed chooses.
pub fn pick(view: View, path: Option<Id<Talent>>) -> Option<Command> {
    let seed = view.world().seed.part("the bot's talents");
    let rank = |id: &Id<Talent>| {
        let talent = &view.data.talents[*id];
        (Some(*id) == path, talent.needs.is_some(), seed.part(&talent.id).0)
    };
    let best = TalentView::of(view).offer().into_iter().max_by_key(rank)?;
    Some(Command::Learn(view.data.talents[best].id.clone()))
}
