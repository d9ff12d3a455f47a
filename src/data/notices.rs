//! The notices on an inn's board: jobs that someone in particular wants done.

use super::checks::checker_for;
use super::defaults::hundred;
use super::table::{Fault, Ref, Table, entry};
use super::tale::check_lines;
use super::{Kin, Span, Species};
use serde::{Deserialize, Serialize};

const MOST_AMBUSHERS: u8 = 8;
const MOST_PAY: u16 = 1000;

/// A kind of notice. In its texts, `{patron}` posted it, `{name}` is whom it is about, and `{place}` is where.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    pub id: String,
    pub title: String,
    pub text: String,
    pub errand: Errand,
    /// Its weight against the others that could be posted.
    #[serde(default = "hundred")]
    pub commonness: u16,
    /// In percent of what such an errand usually pays.
    #[serde(default = "hundred")]
    pub pay: u16,
    /// What it gives in place of most of that.
    pub gives: Option<Gift>,
    /// At most one of these comes about.
    #[serde(default)]
    pub twists: Vec<Twist>,
}
entry!(Notice, "notice");

/// What a notice asks for. It is posted only when the world has such a thing to be done.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Errand {
    Bounty,
    Hunt,
    Fetch,
    Letter,
    /// To reach a spot in the country round about.
    Search,
    /// To lift a siege, in person or by paying.
    Relieve,
    /// To break raiders who have camped.
    Rout,
    /// A search, where a caravan was lost.
    Salvage,
    /// A letter, to a place on which a host is marching.
    Warn,
    /// To win back a place that has fallen in the campaign.
    Retake,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Gift {
    /// Something to wear or wield, which is shown beforehand.
    Gear,
    Favour(Favour),
}

/// A service that is owed to the hero, and is free the next time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Favour {
    /// By magetower.
    Journey,
    /// At a magesmith's.
    Rune,
    /// Of drained stats or lost levels.
    Restoring,
    /// A hireling's fee.
    Hireling,
}

/// A way in which a job turns out otherwise than told, just as it seems to be done.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Twist {
    /// In percent.
    pub chance: u8,
    pub text: String,
    pub then: Upshot,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Upshot {
    /// So many of a kin fall on the hero.
    Ambush(Kin, Span),
    /// A fine item lies there.
    Windfall,
    /// The gold becomes this percentage of what was promised.
    Pay(u16),
    /// A search goes on somewhere else, for half as much gold again.
    Further,
    /// Whoever a search has found asks not to be reported, and offers something for it.
    Plea { species: Ref<Species>, says: String, offers: Bribe },
}

#[derive(Deserialize)]
pub enum Bribe {
    /// A fine item, unseen.
    Keepsake,
    Favour(Favour),
    /// To follow the hero for no wage, as this creature.
    Service(Ref<Species>),
}

impl Notice {
    pub(super) fn link(&mut self, all_species: &Table<Species>) -> Result<(), Fault> {
        const BLANKS: &[&str] = &["patron", "name", "place"];
        let check = checker_for(&self.id);
        let too_dear = format!("pay is at most {MOST_PAY} percent");
        check(self.pay <= MOST_PAY, &too_dear)?;
        let chances: u32 = self.twists.iter().map(|twist| u32::from(twist.chance)).sum();
        check(chances <= 100, "its twists' chances add up to more than 100")?;
        check_lines([&self.title, &self.text], BLANKS)?;
        let is_search = self.errand.is_search();
        for twist in &mut self.twists {
            check_lines([&twist.text], BLANKS)?;
            match &mut twist.then {
                Upshot::Ambush(_, count) => {
                    check(count.max <= MOST_AMBUSHERS, &format!("an ambush is of at most {MOST_AMBUSHERS}"))?
                }
                Upshot::Windfall => {}
                Upshot::Pay(percent) => check(*percent <= MOST_PAY, &too_dear)?,
                Upshot::Further => check(is_search, "only a search can go `Further`")?,
                Upshot::Plea { species, says, offers } => {
                    check(is_search, "only a search can end in a `Plea`")?;
                    check_lines([&*says], BLANKS)?;
                    all_species.link([species])?;
                    if let Bribe::Service(follower) = offers {
                        all_species.link([follower])?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Errand {
    fn is_search(self) -> bool {
        matches!(self, Errand::Search | Errand::Salvage)
    }
}
