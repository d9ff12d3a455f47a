//! A word with someone in the street. Whatever they say is true.

use crate::adventure::{Game, Refusal, Tone, capitalised, clock, with_article};
use crate::base::{Dir, GridPos};
use crate::data::Rung;
use crate::world::Landmark;

/// People know of this many of the nearest places and mouths that the hero does not.
const HEARSAY: usize = 4;

/// As in "about 12 blocks north-east".
pub(super) fn bearing(from: GridPos, to: GridPos) -> String {
    format!(
        "about {} blocks {}",
        from.block().distance(to.block()).round(),
        Dir::nearest(to.vec() - from.vec()).name()
    )
}

impl Game {
    pub(in crate::adventure) fn talk(&mut self, to: GridPos) -> Result<u64, Refusal> {
        let index = self
            .creature_at(to)
            .filter(|&it| self.is_seen(it) && self.state.creatures[it].can_talk(&self.data))
            .ok_or(Refusal::Nobody)?;

        if self.state.creatures[index].species == self.data.roles.settler {
            let (name, answer) = (self.the(index), self.recruit(index));
            self.say(Tone::Notable, capitalised(&format!("{name}: \"{answer}\"")));
            return Ok(clock::MOVE);
        }
        // Each person has one thing to tell.
        let mut random = self
            .world
            .spec
            .seed
            .part("rumours")
            .at((self.state.creatures[index].id.number() as i32, 0))
            .stream();
        let rumours = [self.directions(), self.shop_talk()]
            .into_iter()
            .filter(|list| !list.is_empty())
            .collect::<Vec<_>>();
        let rumour = random
            .pick(&rumours)
            .and_then(|list| random.pick(list))
            .map_or("You know more of the world than I do.", String::as_str);
        self.say(Tone::Notable, capitalised(&format!("{}: \"{rumour}\"", self.the(index))));
        Ok(clock::MOVE)
    }

    fn directions(&self) -> Vec<String> {
        let direction = |landmark| {
            let (name, way) = (
                self.world.name_of(landmark),
                bearing(self.state.hero.pos, self.world.extent_of(landmark).centre()),
            );
            match landmark {
                Landmark::Mouth(id) => format!(
                    "{name} lies {way}. It is depth {} at the very door.",
                    self.world.dungeon(id).depths.0
                ),
                Landmark::Place(id) => match self.inhabitants(self.world.place(id)).label() {
                    Some(label) => format!("{name} is {way}, but it is {label} now. Nobody goes."),
                    None => format!(
                        "My cousin went to the {} of {name}, {way}.",
                        self.world.place(id).band.name()
                    ),
                },
            }
        };
        self.unfound().into_iter().take(HEARSAY).map(direction).collect()
    }

    /// The shops above plain, and the nearest of each trade and service that this place lacks.
    fn shop_talk(&self) -> Vec<String> {
        let (here, data) = (self.state.hero.pos, &*self.data);
        let mut places: Vec<_> =
            self.world.places.iter().filter(|place| !place.rect.contains(here)).collect();
        places.sort_by_key(|place| place.rect.centre().distance(here) as u32);
        let mut told: Vec<_> =
            self.place().into_iter().flat_map(|place| &place.establishments).map(|it| it.premises).collect();
        let mut talk = Vec::new();
        for place in places {
            for establishment in
                place.establishments.iter().filter(|it| it.is_open(data, self.inhabitants(place)))
            {
                if establishment.rung > Some(Rung::Advanced) || !told.contains(&establishment.premises) {
                    told.push(establishment.premises);
                    let shop = with_article(&establishment.title(data));
                    talk.push(format!(
                        "They have {shop} in {}, {}.",
                        place.name,
                        bearing(here, place.rect.centre())
                    ));
                }
            }
        }
        talk
    }
}
