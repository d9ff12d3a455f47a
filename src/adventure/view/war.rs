//! What the hero knows of the campaign.

use super::{Creature, View};
use crate::adventure::narration::parties as words;
use crate::adventure::news::{KnownSiege, Sighting};
use crate::adventure::parties::{arson, assault, escort, troubles};
use crate::base::{GridPos, Rect};
use crate::campaign::{Happening, Minute, PartyId};
use crate::data::{PartyKind, Role, Trouble};
use crate::world::{Place, PlaceId};

/// A camp's own reach, and as far again as its sentries notice.
const CAMP_BERTH: i32 = 18;

#[derive(Clone, Copy)]
pub struct WarView<'a>(View<'a>);

/// The party that is following the hero.
pub struct Followers<'a> {
    pub kind: &'a PartyKind,
    /// Where it is to be led. None for a patrol.
    pub to: Option<&'a Place>,
    pub minutes_left: Minute,
}

/// A party on the road that the hero could speak to.
pub struct Travellers<'a> {
    pub kind: &'a PartyKind,
    pub to: &'a Place,
    /// The nearest of them who would answer.
    pub speaker: Creature<'a>,
    /// What they have hailed the hero about, until it is answered.
    pub trouble: Option<&'a Trouble>,
}

/// A place that is being fired.
pub struct Arson {
    pub place: PlaceId,
    /// How much of it has burnt.
    pub percent: u8,
    /// Where each arsonist is, nearest first.
    pub fires: Vec<GridPos>,
}

impl<'a> WarView<'a> {
    pub fn of(view: View<'a>) -> Self {
        WarView(view)
    }

    /// Oldest first.
    pub fn reports(self) -> &'a [Happening] {
        &self.0.cx().state.news.reports
    }

    /// Those whose end the hero has not heard of.
    pub fn sieges(self) -> &'a [KnownSiege] {
        &self.0.cx().state.news.sieges
    }

    /// Those that, for all that the hero knows, are still to be decided.
    pub fn open_sieges(self) -> impl Iterator<Item = &'a KnownSiege> {
        let now = self.0.clock.minutes();
        self.sieges().iter().filter(move |siege| now < siege.assault_at || now == siege.as_of)
    }

    /// The ground on which a besieging host would notice the hero, unless `goal` is on it.
    pub fn camps_to_avoid(self, goal: GridPos) -> Vec<Rect> {
        let above_ground = self.open_sieges().filter(|_| self.0.floor().is_none());
        let camps = above_ground.map(|siege| Rect::at(siege.camp, 1, 1).grown(CAMP_BERTH));
        camps.filter(|camp| !camp.contains(goal)).collect()
    }

    pub fn sightings(self) -> impl Iterator<Item = &'a Sighting> {
        self.0.cx().state.news.sightings.values()
    }

    /// The latest that the hero has heard of a siege of this place.
    pub fn latest_of(self, place: PlaceId) -> Option<&'a Happening> {
        self.reports().iter().rfind(|report| report.place == place && report.what.is_great())
    }

    /// The minutes since a time.
    pub fn age(self, at: Minute) -> Minute {
        self.0.clock.minutes().saturating_sub(at)
    }

    pub fn place(self, id: PlaceId) -> &'a Place {
        self.0.cx().world.place(id)
    }

    pub fn followers(self) -> Option<Followers<'a>> {
        let (party, following) = escort::followers(self.0.cx().state)?;
        Some(Followers {
            kind: &self.0.data.parties[&party.kind],
            to: (party.role != Role::Patrol).then(|| self.place(party.to)),
            minutes_left: following.until.saturating_sub(self.0.clock.minutes()),
        })
    }

    pub fn travellers(self, id: PartyId) -> Option<Travellers<'a>> {
        let cx = self.0.cx();
        let party = cx.state.campaign.party(id)?;
        let speakers = cx.state.actors.creatures().filter(|it| it.is_in(id) && it.speaks_for_party(cx.data));
        let speaker =
            speakers.filter(|it| cx.map.shows(it)).min_by_key(|it| it.pos().steps_to(self.0.pos))?;
        Some(Travellers {
            kind: &cx.data.parties[&party.kind],
            to: self.place(party.to),
            speaker: Creature::of(cx, speaker)?,
            trouble: troubles::posed_by(cx, id).map(|posed| &cx.data.troubles[&posed.trouble]),
        })
    }

    /// The role of the party that someone in sight belongs to, and whether it is following the hero.
    pub fn party_at(self, pos: GridPos) -> Option<(Role, bool)> {
        let cx = self.0.cx();
        let actor = cx.state.actors.creature_at(pos).filter(|actor| cx.perceives(actor))?;
        let party = cx.state.campaign.party(actor.membership?.party)?;
        Some((party.role, cx.state.dealings.following(party.id).is_some()))
    }

    /// Whether the creature on a grid is of a host that is making its assault.
    pub fn is_storming(self, pos: GridPos) -> bool {
        let state = self.0.cx().state;
        let is_of = |host| state.actors.creature_at(pos).is_some_and(|actor| actor.is_in(host));
        state.campaign.sieges().iter().any(|siege| siege.is_storming && is_of(siege.host))
    }

    /// Whether the creature on a grid is on either side of an assault.
    pub fn is_in_assault(self, pos: GridPos) -> bool {
        let cx = self.0.cx();
        let membership = cx.state.actors.creature_at(pos).and_then(|actor| actor.membership);
        membership.is_some_and(|it| assault::involves(cx, it.party))
    }

    /// Whether the hero is in a place under assault, whose gate still stands.
    pub fn awaits_breach(self) -> bool {
        let campaign = &self.0.cx().state.campaign;
        let siege = self.0.place().and_then(|place| campaign.siege_of(place.id));
        siege.is_some_and(|siege| siege.is_storming && campaign.gate_left(self.0.data, siege) > 0)
    }

    /// The fire in the place that the hero is in or beside, while any arsonist is at work there.
    pub fn arson(self) -> Option<Arson> {
        let cx = self.0.cx();
        cx.state.campaign.sieges().iter().filter(|siege| siege.is_storming).find_map(|siege| {
            let mut fires = arson::fires(cx, siege);
            fires.sort_by_key(|pos| pos.steps_to(self.0.pos));
            let percent = siege.percent_burnt(cx.data);
            (!fires.is_empty()).then_some(Arson { place: siege.place, percent, fires })
        })
    }

    /// What paying for a besieged place's walls would do.
    pub fn walls_note(self, place: PlaceId) -> Option<String> {
        let cx = self.0.cx();
        Some(words::walls(cx, cx.state.campaign.siege_of(place)?))
    }
}
