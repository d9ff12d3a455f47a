//! The holdout's supplies, constructions, ruins, figures and words.

use super::table::{Fault, Ref, Table, entry};
use super::{Country, Dungeon, Family, Feature, Ground, Span};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU8;

pub struct Holdout {
    pub supplies: Table<Supply>,
    pub constructions: Table<Construction>,
    pub ruins: Table<Ruin>,
    pub rules: HoldoutRules,
    pub words: HoldoutWords,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    VeryRare,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Does {
    Water,
    FoulWater,
    Food,
    Flesh,
    /// Action points.
    Tonic(u8),
    Bandage,
    Medicine,
    Calm,
    Material,
    Scrap,
    Defence,
    /// Points of safety when camping.
    Cover(u8),
    /// Zombies killed, the chance that it breaks, and what it adds to the watch.
    Weapon(u8, u8, u8),
    Blueprint(Rarity),
    Chest(Rarity),
    Soul,
    Key,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<Family>,
    pub does: Does,
    /// To the town: what giving it adds to a citizen's standing.
    pub worth: u8,
}
entry!(Supply, "supply");

/// What a finished construction does, apart from defence and water.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Gift {
    Workshop,
    Sawmill,
    /// Food each morning.
    Harvest(u8),
    Watchtower,
    SearchTower,
    Battlements,
    PortalLock,
    Pump,
    Purifier,
    Gutters,
    Hammam,
    Gallows,
    Infirmary,
    /// These two only change how the town looks.
    Rampart,
    Moat,
}

pub type Needs = Vec<(Ref<Supply>, u16)>;
pub type Loot = Vec<(Ref<Supply>, f32)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construction {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<Family>,
    /// In action points.
    pub labour: u16,
    pub needs: Needs,
    pub after: Option<Ref<Construction>>,
    #[serde(default)]
    pub defence: u16,
    #[serde(default)]
    pub water: u16,
    pub gives: Option<Gift>,
    pub blueprint: Option<Rarity>,
}
entry!(Construction, "construction");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruin {
    pub id: String,
    pub name: String,
    pub sprite: Ref<Family>,
    pub cover: u8,
    pub loot: Loot,
}
entry!(Ruin, "ruin");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    pub name: String,
    pub sprite: Ref<Family>,
    pub defence: u16,
    pub labour: u8,
    pub needs: Needs,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GreatRuin {
    /// In steps.
    pub air: u16,
    pub locked: u8,
    pub loot: Loot,
    pub locked_loot: Loot,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct KindRules {
    pub zones: Span,
    pub ruins: u8,
    pub great_ruins: u8,
    pub well: Span,
    /// In a zone at the start, for each zone of its distance from the town.
    pub zombies: f32,
    /// The chances that an assault wounds, and that an infection kills in a night.
    pub wounds: f32,
    pub infection: f32,
    /// The soul points needed to join.
    pub points: u32,
    pub prebuilt: Vec<Ref<Construction>>,
    pub unlocked: Vec<Ref<Construction>>,
    /// The estimate needs no scans.
    pub told_estimate: bool,
    pub assault_needs_ghoul: bool,
    /// The shaman can only call rain.
    pub one_rite: bool,
    /// Each day after this one gives a hero a spiritual guide point.
    pub guide_after: Option<u16>,
    pub souls: bool,
    /// Attacks damage buildings, and break the bank's defensive objects.
    pub damages: bool,
    pub camping: i16,
    /// Reports for outsiders leave out the zone and the town's defence.
    pub secretive: bool,
    /// How many times the usual hero days the last one standing earns, with a distinction.
    pub last_standing: Option<u8>,
}

/// What an attack does, in a kind of town where it `damages`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battering {
    /// The percentage of a building that an attack as strong as the defence takes off.
    pub damage: Span,
    /// The percentage that an action point mends.
    pub mends: NonZeroU8,
    /// The chance that a defensive object breaks.
    pub breaks: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Professions {
    /// Added to the chance of a find.
    pub scavenger: f32,
    /// The control of anyone else, and of a guardian.
    pub control: (u16, u16),
    /// Building points each day.
    pub technician: u8,
    /// The chance that foraging succeeds, and what is added to the chance of living through a night out.
    pub survivalist: (f32, i32),
}

/// How the computer's citizens behave when nobody leads them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Habits {
    /// Each day's chances of going out and of remembering the gate, in the order of the temperaments.
    pub days: [(f32, f32); 6],
    /// The minutes before the attack by which one means to be home.
    pub home_by: Span,
    /// The least and most standing that one asks of a leader on the first day, and what each day adds.
    pub scepticism: (i16, i16, i16),
    /// The days of water in the well below which they go without, and below which they build for it.
    pub water: (f32, f32),
    /// The defence that a ration is thought worth, before and after that.
    pub ration: (f32, f32),
    /// The least defence for each material that a site must seem worth, and how far they may misjudge that.
    pub worthwhile: (f32, f32),
    /// The share of its worth that a site keeps while the bank cannot pay for it.
    pub patience: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoldoutRules {
    pub citizens: u8,
    /// The minutes of the morning's start and of the attack.
    pub day: (u16, u16),
    pub action_points: u8,
    pub bag: usize,
    /// From the bank, each day.
    pub withdrawals: u8,
    /// That shun.
    pub complaints: usize,
    /// In action points.
    pub assault: u8,
    pub base_defence: u32,
    pub guardian: u32,
    /// The percentage of the houses' defence that counts for the town.
    pub house_share: u32,
    /// What a watcher adds, and the chance of dying for each night stood.
    pub watch: (u32, f32),
    pub houses: Vec<House>,
    /// In action points.
    pub converting: u8,
    pub converts_to: Vec<Ref<Supply>>,
    /// The chance of a find, and the minutes that a search takes.
    pub search: (f32, u16),
    pub good_finds: Span,
    pub finds: Loot,
    pub ruin_finds: Span,
    /// The chance that a ruin is buried, and the action points to dig it out.
    pub buried: (f32, Span),
    pub chests: Needs,
    pub great_ruin: GreatRuin,
    /// The chances of a kill with no weapon, and of a wound in fleeing.
    pub bare_hands: f32,
    pub fleeing: f32,
    /// The chance of living through a first night out, and what each one takes off.
    pub camping: (i32, i32),
    /// The chance that flesh makes one, and the hunger that each night adds. At 100 it dies.
    pub ghoul: (f32, u8),
    /// The chance each night, and the rations.
    pub rain: (f32, Span),
    /// The same for the shaman's dance.
    pub called_rain: (f32, u32),
    /// The percentage that each unwashed soul adds to the attack.
    pub soul: u32,
    pub scans: u8,
    /// A shaman's, each day.
    pub rites: u8,
    /// What a meal of flesh takes off a ghoul's hunger.
    pub flesh: u8,
    /// The chance that a crime is seen, and by how many.
    pub witnesses: (f32, usize),
    /// The minutes before the attack from which a portal lock holds.
    pub locked_for: u16,
    /// The chances each night that a zone's zombies multiply, and that they spread.
    pub growth: (f32, f32),
    /// The chance each night that the search tower refills a zone.
    pub refill: f32,
    pub battering: Battering,
    pub professions: Professions,
    pub habits: Habits,
    /// Small, distant and hardcore.
    pub kinds: [KindRules; 3],
    pub offers: [u8; 3],
    /// In a new profile, and to be played before becoming a Mayor.
    pub hero_days: u32,
    pub mayor: u32,
    pub job: (Span, u32),
    pub themes: Vec<Ref<Country>>,
    pub street: Ref<Ground>,
    pub moat: Ref<Ground>,
    /// What stands about between the houses, each equally likely. One listed twice is twice as likely.
    pub clutter: Vec<Ref<Feature>>,
    /// East–west, north–south and corner, for each rampart built.
    pub walls: Vec<(Ref<Feature>, Ref<Feature>, Ref<Feature>)>,
    pub great_ruin_look: Ref<Dungeon>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Temperament {
    Builder,
    Scavenger,
    Hoarder,
    Shirker,
    Daredevil,
    Thief,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Topic {
    Find,
    Ruin,
    Horde,
    Propose,
    Second,
    Doubt,
    Built,
    Ration,
    Plenty,
    Help,
    Coming,
    Thanks,
    Accuse,
    Mourn,
    Gate,
    Short,
    Join,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoldoutWords {
    pub towns: (Vec<String>, Vec<String>),
    pub citizens: Vec<String>,
    /// `{what}` and `{who}` are filled in.
    pub talk: Vec<(Topic, Vec<(Temperament, String)>)>,
}

/// The town has room for so many of each.
pub const MOST_SITES: usize = 45;
pub const MOST_CITIZENS: u8 = 40;

pub(super) fn link_constructions(
    all: &mut Table<Construction>,
    sprites: &Table<Family>,
    supplies: &Table<Supply>,
) -> Result<(), Fault> {
    all.prepare(|it| {
        sprites
            .link([&mut it.sprite])
            .and_then(|()| supplies.link(it.needs.iter_mut().map(|need| &mut need.0)))
    })?;
    let mut afters: Vec<_> = all.0.iter().map(|it| it.after.clone()).collect();
    all.link(afters.iter_mut().flatten())?;
    all.0.iter_mut().zip(afters).for_each(|(it, after)| it.after = after);
    Fault::unless(all.len() <= MOST_SITES, "[", format!("a town has room for {MOST_SITES} sites"))
}

pub(super) fn check_supplies(supplies: &Table<Supply>) -> Result<(), Fault> {
    [Does::Water, Does::Food, Does::Flesh, Does::Scrap, Does::Soul, Does::Key].into_iter().try_for_each(
        |does| {
            Fault::unless(
                supplies.iter().any(|(_, it)| it.does == does),
                "[",
                format!("no supply does {does:?}"),
            )
        },
    )
}

impl HoldoutRules {
    pub(super) fn link(
        &mut self,
        sprites: &Table<Family>,
        supplies: &Table<Supply>,
        constructions: &Table<Construction>,
    ) -> Result<(), Fault> {
        let GreatRuin { loot, locked_loot, .. } = &mut self.great_ruin;
        supplies.link(
            self.finds
                .iter_mut()
                .chain(loot)
                .chain(locked_loot)
                .map(|it| &mut it.0)
                .chain(&mut self.converts_to),
        )?;
        supplies.link(
            self.chests
                .iter_mut()
                .chain(self.houses.iter_mut().flat_map(|it| &mut it.needs))
                .map(|it| &mut it.0),
        )?;
        sprites.link(self.houses.iter_mut().map(|it| &mut it.sprite))?;
        constructions
            .link(self.kinds.iter_mut().flat_map(|it| it.prebuilt.iter_mut().chain(&mut it.unlocked)))?;
        Fault::unless(
            (6..=MOST_CITIZENS).contains(&self.citizens),
            "citizens",
            format!("a town has 6 to {MOST_CITIZENS} citizens"),
        )?;
        Fault::unless(
            self.day.0 < self.day.1 && self.day.1 < 1440,
            "day",
            "the attack comes after the morning, and before midnight",
        )?;
        Fault::unless(
            self.kinds.iter().all(|it| it.zones.0 >= 9 && it.zones.1 <= 60),
            "zones",
            "a desert is 9 to 60 zones a side",
        )?;
        let lists =
            [("houses", self.houses.len()), ("themes", self.themes.len()), ("walls", self.walls.len())];
        lists.into_iter().try_for_each(|(name, length)| Fault::unless(length > 0, name, "this list is empty"))
    }
}
