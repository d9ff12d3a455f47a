//! The day's odd jobs.

use super::entry::{Entry, PageContents};
use crate::data::words::counted;
use crate::holdout::text::Parties;
use crate::holdout::{Command, SeatView};
use crate::ui::holdout::action::{Page, UiAction};
use crate::ui::holdout::choices::stakes;
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::words;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{FACT, gap};

pub fn odd_jobs(view: &SeatView) -> PageContents {
    let parties = Parties::own(view, None);
    let entries = view.odd_jobs().map(|job| {
        let mut entry = Entry::described(sprite(view, &job.sprite), &job.name, parties.fill(&job.text));
        for ((index, choice), letter) in (0..).zip(&job.choices).zip('W'..) {
            let label = parties.fill(&choice.label);
            entry.card.lines.extend([gap(), (label.clone(), FACT.coloured(theme::GOLD))]);
            entry.card.lines.extend(stakes(parties, choice));
            entry.add_button(letter, label, Command::OddJob(job.id.clone(), index));
        }
        entry
    });
    PageContents {
        title: "Odd jobs".into(),
        note: format!("{}. {}", words::prospects(view), counted(view.me.action_points, "point")),
        entries: entries.collect(),
        when_empty: "They are all done. There will be more in the morning.",
        is_long: true,
        ..PageContents::default()
    }
}

/// Leads to the page, while there is a job to do.
pub fn link(view: &SeatView) -> Option<Entry> {
    let first = view.odd_jobs().next()?;
    let about = format!(
        "{} left today. They need points and no materials, and what they give lasts.",
        counted(view.odd_jobs().count(), "job")
    );
    Some(Entry::action(sprite(view, &first.sprite), "Odd jobs", about, UiAction::Open(Page::OddJobs)))
}
