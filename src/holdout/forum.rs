//! The forum, complaints and elections. Every post is made from something that really happened.

use super::command::unless;
use super::ground::Spot;
use super::{Call, Game, Office, Refusal, Seat, View};
use crate::base::BlockPos;
use crate::data::words::Tone;
use crate::data::{Gift, Topic};
use serde::{Deserialize, Serialize};

/// Posts older than this many days are taken down.
const KEPT_FOR: u16 = 2;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    pub number: u32,
    pub seat: Seat,
    pub day: u16,
    pub minute: u16,
    pub text: String,
    pub call: Option<Call>,
    /// Where help is wanted.
    pub zone: Option<BlockPos>,
}

/// One who is pinned a second time, somewhere else, may call again.
pub(super) fn has_said(view: View, call: &Call) -> bool {
    let is_elsewhere = |post: &Post| *call == Call::Rescue(view.seat) && post.zone != Some(view.zone());
    view.calls().any(|(post, made)| post.seat == view.seat && made == call && !is_elsewhere(post))
}

impl Game {
    fn pin_up(
        &mut self,
        seat: Seat,
        topic: Topic,
        (what, who): (&str, Seat),
        call: Option<Call>,
        zone: Option<BlockPos>,
    ) {
        let (talk, state) = (&self.data.holdout.words.talk, &mut self.state);
        let lines = talk.iter().filter(|(it, _)| *it == topic).flat_map(|(_, lines)| lines);
        let lines: Vec<&String> =
            lines.filter(|(voice, _)| *voice == state[seat].temperament).map(|(_, line)| line).collect();
        let line =
            lines.get(state.posts_made as usize % lines.len().max(1)).map_or("{what}", |line| line.as_str());
        // Split first, so that a name is never searched for a blank to fill.
        let text = line
            .split("{who}")
            .map(|part| part.replace("{what}", what))
            .collect::<Vec<_>>()
            .join(&state[who].name);
        let text = if call == Some(Call::Expedition) {
            "I am going out, and could use four more. Who is with me?".into()
        } else {
            crate::data::words::capitalised(&text)
        };
        state.posts_made += 1;
        state.town.forum.retain(|post| post.day + KEPT_FOR > state.day);
        let is_urgent =
            matches!(topic, Topic::Help | Topic::Ration | Topic::Propose | Topic::Accuse | Topic::Short)
                || who == Seat::PLAYER;
        let news = format!("{}: \"{text}\"", state[seat].name);
        state.town.forum.push(Post {
            number: state.posts_made,
            seat,
            day: state.day,
            minute: state.minute,
            text,
            call,
            zone,
        });
        if is_urgent {
            self.tell(Seat::PLAYER, Tone::Notable, news);
        }
    }

    /// One of the computer's citizens mentions what has just happened to them.
    pub(super) fn remark(&mut self, seat: Seat, topic: Topic, what: &str, who: Seat) {
        if seat != Seat::PLAYER {
            self.pin_up(seat, topic, (what, who), None, None);
        }
    }

    /// A call carries from the desert too, by shouts and smoke.
    pub(super) fn post(&mut self, seat: Seat, call: &Call) -> Result<u16, Refusal> {
        let (data, view) = (self.data.clone(), self.view(seat));
        unless(has_said(view, call), "You have said that today.")?;
        let about = |call: &Call| match call {
            Call::Propose(id) => {
                data.holdout.constructions.find(id).map_or("that", |id| &data.holdout.constructions[id].name)
            }
            Call::Ration(_) => "rationing",
            _ => "this",
        };
        let (topic, what, who, zone) = match *call {
            Call::Propose(ref id) => {
                unless(!view.is_open(&view.town.sites[self.site(id)?.index()]), "That cannot be built now.")?;
                (Topic::Propose, about(call).to_string(), seat, None)
            }
            Call::Ration(starts) => {
                (if starts { Topic::Ration } else { Topic::Plenty }, view.town.well.to_string(), seat, None)
            }
            Call::Rescue(who) if who == seat => {
                unless(!view.is_pinned(), "You are not pinned.")?;
                (Topic::Help, view.bearing(view.zone()), seat, Some(view.zone()))
            }
            Call::Rescue(who) => {
                let zone = view.calls().find(|(_, it)| *it == call).and_then(|(post, _)| post.zone);
                (
                    Topic::Coming,
                    String::new(),
                    who,
                    Some(zone.ok_or(Refusal::Because("They have not called for help today."))?),
                )
            }
            Call::Accuse(who) => (Topic::Accuse, String::new(), self.living(self.other(seat, who)?)?, None),
            Call::Expedition => self.in_town(seat).map(|()| (Topic::Join, String::new(), seat, None))?,
            Call::Answer(number, agrees) => {
                let (post, call) = view
                    .calls()
                    .find(|(post, _)| post.number == number)
                    .ok_or(Refusal::NoSuch("call today"))?;
                (if agrees { Topic::Second } else { Topic::Doubt }, about(call).to_string(), post.seat, None)
            }
        };
        self.pin_up(seat, topic, (&what, who), Some(call.clone()), zone);
        if let Some(zone) = zone.filter(|_| topic == Topic::Help) {
            // So that rescuers know how many it will take.
            self.state.town.chart.insert(zone, self.note_of(zone));
        }
        if seat == Seat::PLAYER && !matches!(call, Call::Answer(..)) {
            // Everyone looks up from what they are doing.
            let now = self.state.minute;
            self.state
                .citizens
                .iter_mut()
                .filter(|it| it.place == super::Place::Town)
                .for_each(|it| it.free_at = it.free_at.min(now + 1));
        }
        if self.in_town(seat).is_ok() {
            self.attend(seat, Spot::Forum);
        }
        Ok(10)
    }

    pub(super) fn complain(&mut self, seat: Seat, of: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        unless(
            self.is_shunned(seat) || self.is_shunned(of),
            "The shunned neither make complaints nor need them.",
        )?;
        unless(!self.state[of].complaints.insert(seat), "You have complained of them already.")?;
        self.tell(of, Tone::Danger, format!("{} has complained of you.", self.state[seat].name));
        if self.is_shunned(of) {
            let gallows =
                self.view(seat).sites().position(|(it, site)| site.built && it.gives == Some(Gift::Gallows));
            self.tell(
                Seat::PLAYER,
                Tone::Notable,
                format!("The town has turned its back on {}.", self.state[of].name),
            );
            if let Some(gallows) = gallows.filter(|_| self.in_town(of).is_ok()) {
                (self.state.town.sites[gallows].built, self.state.town.sites[gallows].labour) = (false, 0);
                self.die(of, "the gallows");
            }
        }
        Ok(5)
    }

    pub(super) fn vote(&mut self, seat: Seat, office: Office, candidate: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        unless(self.state.town.officers[office as usize].is_some(), "That office is filled.")?;
        self.state[seat].today.votes[office as usize] = Some(candidate);
        Ok(2)
    }

    /// Fills empty offices from the day's votes. Nobody holds both.
    pub(super) fn count_votes(&mut self) {
        for office in [0, 1] {
            let votes = |seat: Seat| {
                self.state.citizens.iter().filter(|it| it.today.votes[office] == Some(seat)).count()
            };
            let standing = self
                .state
                .living(|_| true)
                .into_iter()
                .filter(|&seat| votes(seat) > 0 && !self.state.town.officers.contains(&Some(seat)));
            self.state.town.officers[office] =
                self.state.town.officers[office].or(standing.max_by_key(|&seat| votes(seat)));
        }
    }
}
