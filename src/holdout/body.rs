//! Drinking, eating, cures, violence and death.

use super::command::unless;
use super::founding::distance;
use super::{Game, Office, Place, Refusal, Seat, Thirst};
use crate::data::words::{Tone, with_article};
use crate::data::{Does, Id, Rarity, Supply};

/// The cause of death that tells a town it has a ghoul.
pub(super) const EATEN: &str = "a ghoul";

impl Game {
    pub(super) fn full_points(&self, seat: Seat) -> u8 {
        self.rules().action_points.saturating_sub(self.state[seat].wounded.into())
    }

    pub(super) fn use_supply(&mut self, seat: Seat, id: Id<Supply>) -> Result<u16, Refusal> {
        let (data, full) = (self.data.clone(), self.full_points(seat));
        (self.state[seat].bag.count(id) > 0).then_some(()).ok_or(self.lacking("Your bag", id))?;
        let (supply, citizen) = (&data.holdout.supplies[id], &mut self.state[seat]);
        let news = match supply.does {
            Does::Water => {
                unless(citizen.today.drank && citizen.thirst == Thirst::Quenched, "You have drunk today.")?;
                let was_parched = citizen.thirst == Thirst::Dehydrated;
                citizen.points = if citizen.today.drank || was_parched {
                    citizen.points
                } else {
                    citizen.points.max(full)
                };
                (citizen.thirst, citizen.today.drank) =
                    (if was_parched { Thirst::Thirsty } else { Thirst::Quenched }, true);
                if was_parched { "You drink, and are only thirsty." } else { "You drink." }.into()
            }
            Does::Food | Does::Flesh => {
                unless(
                    citizen.today.ate && (supply.does == Does::Food || citizen.ghoul.is_none()),
                    "You have eaten today.",
                )?;
                citizen.points = if citizen.today.ate { citizen.points } else { citizen.points.max(full) };
                citizen.today.ate = true;
                if supply.does == Does::Flesh { self.eat_flesh(seat) } else { "You eat." }.into()
            }
            Does::Tonic(points) => {
                citizen.points = citizen.points.saturating_add(points);
                "Your heart races.".into()
            }
            Does::Bandage => unless(!std::mem::take(&mut citizen.wounded), "You are not wounded.")
                .map(|()| "You bind the wound.".into())?,
            Does::Medicine => unless(!std::mem::take(&mut citizen.infected), "You are not infected.")
                .map(|()| "The fever breaks.".into())?,
            Does::Calm => unless(!std::mem::take(&mut citizen.terrified), "You are not terrified.")
                .map(|()| "Your hands stop shaking.".into())?,
            Does::Blueprint(rarity) => self.read_blueprint(seat, rarity)?,
            Does::Chest(rarity) => {
                let plan = self.that_does(Does::Blueprint(rarity)).ok_or(Refusal::NoSuch("supply"))?;
                let made = self.state.make(&data, plan);
                self.state[seat].bag.0.push(made);
                format!("Inside is {}.", with_article(&data.holdout.supplies[plan].name))
            }
            _ => return Err(Refusal::Because("That is not used by itself.")),
        };
        self.state[seat].bag.remove(id);
        self.state.used += 1;
        self.tell(seat, Tone::Good, news);
        Ok(5)
    }

    fn eat_flesh(&mut self, seat: Seat) -> &'static str {
        let turns = self.state.random.percent(self.data.holdout.rules.ghoul.0);
        let (meal, hunger) = (self.rules().flesh, &mut self.state[seat].ghoul);
        let news = if hunger.is_none() && turns {
            "You eat, and something in you wants more. You are a ghoul. Tell nobody."
        } else {
            "You eat, and try not to think."
        };
        *hunger = hunger.map(|hunger| hunger.saturating_sub(meal)).or(turns.then_some(0));
        news
    }

    fn read_blueprint(&mut self, seat: Seat, rarity: Rarity) -> Result<String, Refusal> {
        self.in_town(seat)?;
        let locked = self
            .view(seat)
            .sites()
            .enumerate()
            .filter(|(_, (it, site))| !site.unlocked && it.blueprint == Some(rarity));
        let locked: Vec<(usize, String)> = locked.map(|(index, (it, _))| (index, it.name.clone())).collect();
        let Some((index, name)) = self.state.random.pick(&locked) else {
            return Ok("It shows nothing that the town does not know.".into());
        };
        self.state.town.sites[*index].unlocked = true;
        self.state[seat].given += 5;
        Ok(format!("The town can now build: {name}."))
    }

    pub(super) fn wound(&mut self, seat: Seat) {
        self.state[seat].wounded = true;
        self.tell(seat, Tone::Danger, "You are wounded. Find a bandage before the night infects it.");
    }

    /// A ghoul who is beaten is found out, and does not survive it.
    pub(super) fn assault(&mut self, seat: Seat, victim: Seat) -> Result<u16, Refusal> {
        let has_ghoul = self.state.citizens.iter().any(|it| it.ghoul.is_some() && it.death.is_none());
        unless(
            self.kind().assault_needs_ghoul && !has_ghoul,
            "In a small town, nobody raises a hand unless there is a ghoul.",
        )?;
        unless(self.state[seat].terrified, "You are too terrified.")?;
        self.spend(seat, self.rules().assault)?;
        let chance = self.kind().wounds;
        if self.state[victim].ghoul.is_some() {
            self.tell(seat, Tone::Good, format!("{} was a ghoul.", self.state[victim].name));
            self.die(victim, "being found out as a ghoul");
        } else {
            self.state[seat].complaints.insert(victim);
            self.tell(
                seat,
                Tone::Plain,
                format!("You set about {}, who is no ghoul.", self.state[victim].name),
            );
            if self.state.random.percent(chance) {
                self.wound(victim);
            }
        }
        Ok(10)
    }

    pub(super) fn devour(&mut self, seat: Seat, victim: Seat) -> Result<u16, Refusal> {
        unless(self.state[seat].ghoul.is_none(), "You are no ghoul.")?;
        unless(self.state[seat].ghoul == Some(0), "You are not hungry yet.")?;
        self.state[seat].ghoul = Some(0);
        self.die(victim, EATEN);
        self.risk_being_seen(seat, &format!("bent over {}, feeding", self.state[victim].name));
        Ok(30)
    }

    fn begin_rite(&mut self, seat: Seat) -> Result<(), Refusal> {
        unless(!self.view(seat).holds_office(Office::Shaman), "Only the shaman can.")?;
        unless(!self.view(seat).has_rite_left(), "The spirits have had enough of you for today.")?;
        self.state[seat].today.rites += 1;
        Ok(())
    }

    pub(super) fn cure(&mut self, seat: Seat, patient: Seat) -> Result<u16, Refusal> {
        unless(self.kind().one_rite, "A small town's shaman can only call for rain.")?;
        let it = &self.state[patient];
        unless(!(it.wounded || it.infected || it.terrified), "There is nothing to cure.")?;
        self.begin_rite(seat)?;
        let it = &mut self.state[patient];
        (it.wounded, it.infected, it.terrified) = Default::default();
        self.tell(patient, Tone::Good, "The shaman mutters over you, and you are well.");
        Ok(20)
    }

    /// The dance is the last of the day's rites.
    pub(super) fn call_rain(&mut self, seat: Seat) -> Result<u16, Refusal> {
        self.in_town(seat)?;
        self.begin_rite(seat)?;
        self.state[seat].today.rites = u8::MAX;
        let (chance, rations) = self.rules().called_rain;
        let rations = if self.state.random.percent(chance) { rations } else { 0 };
        self.state.fill_well(rations);
        self.tell(seat, Tone::Plain, format!("You dance. The well gains {rations} rations."));
        Ok(30)
    }

    /// What was carried stays where they fell, with the body. The soul wanders off.
    pub(super) fn die(&mut self, seat: Seat, cause: &str) {
        let data = self.data.clone();
        let flesh = self.that_does(Does::Flesh).map(|id| self.state.make(&data, id));
        let citizen = &mut self.state.citizens[seat.index()];
        // The dead neither follow nor vote.
        (citizen.death, citizen.today) = (Some((self.state.day, cause.into())), Default::default());
        let remains: Vec<_> = flesh.into_iter().chain(citizen.bag.0.drain(..)).collect();
        match citizen.place {
            Place::Town => _ = citizen.chest.0.splice(..0, remains),
            Place::Desert(zone) | Place::Ruin(zone) => self.state[zone].lying.0.extend(remains),
        }
        if let Some(soul) = self.that_does(Does::Soul).filter(|_| self.kind().souls) {
            let (centre, random) = (self.state.centre(), &mut self.state.random);
            let near: Vec<_> =
                centre.around(3).filter(|&it| (1..=3).contains(&distance(it, centre))).collect();
            let zone = random.pick(&near).copied().unwrap_or(centre);
            let soul = self.state.make(&data, soul);
            self.state[zone].lying.0.push(soul);
        }
        self.state
            .citizens
            .iter_mut()
            .filter(|it| it.today.leader == Some(seat))
            .for_each(|it| it.today.leader = None);
        self.state.town.officers.iter_mut().for_each(|officer| _ = officer.take_if(|it| *it == seat));
        self.tell(seat, Tone::Danger, format!("You die of {cause}."));
        if self.view(seat).alive() == 0 {
            self.state.town.last_standing = Some(seat);
        }
    }
}
