//! Views on the wire. Each part is compressed with the last that was sent as its dictionary, which leaves only changes.

use super::protocol::{decode, encode};
use crate::data::GameData;
use crate::holdout::{Common, Own, SeatView};
use crate::net::LONGEST_FROM_HOST;
use std::sync::Arc;

/// The most sets of changes that are kept for other guests who are as far behind.
const CHANGES_KEPT: usize = 8;

type Bytes = Arc<[u8]>;

fn changes(old: &[u8], new: &[u8]) -> Vec<u8> {
    lz4_flex::block::compress_prepend_size_with_dict(new, old)
}

fn changed(old: &[u8], changes: &[u8]) -> Option<Vec<u8>> {
    let (size, _) = lz4_flex::block::uncompressed_size(changes).ok()?;
    (size <= LONGEST_FROM_HOST)
        .then(|| lz4_flex::block::decompress_size_prepended_with_dict(changes, old).ok())?
}

/// A town's common part, encoded once for all its guests.
#[derive(Default)]
pub struct Publisher {
    common: Common,
    bytes: Bytes,
    /// The changes that lead to it from some earlier ones.
    changes: Vec<(Bytes, Vec<u8>)>,
}

/// The two parts as one guest last had them.
#[derive(Default)]
pub struct Baseline {
    own: Vec<u8>,
    common: Bytes,
}

impl Publisher {
    /// The changes to the own part and to the common one, which `sent` then includes.
    pub fn changes(&mut self, sent: &mut Baseline, view: SeatView) -> [Option<Vec<u8>>; 2] {
        let (own, common) = view.into_parts();
        if !common.is_same_as(&self.common) {
            *self = Publisher { bytes: encode(&common).into(), common, changes: Vec::new() };
        }
        let own = encode(&own);
        let own_changes = (own != sent.own).then(|| changes(&sent.own, &own));
        let common_changes =
            (!Arc::ptr_eq(&sent.common, &self.bytes)).then(|| self.changes_since(&sent.common));
        *sent = Baseline { own, common: self.bytes.clone() };
        [own_changes, common_changes]
    }

    fn changes_since(&mut self, old: &Bytes) -> Vec<u8> {
        if let Some((_, known)) = self.changes.iter().find(|(from, _)| Arc::ptr_eq(from, old)) {
            return known.clone();
        }
        let found = changes(old, &self.bytes);
        if self.changes.len() < CHANGES_KEPT {
            self.changes.push((old.clone(), found.clone()));
        }
        found
    }
}

/// A guest's end: the two parts as they now stand.
#[derive(Default)]
pub struct Subscriber {
    sent: Baseline,
    common: Common,
}

impl Subscriber {
    /// None if the changes make no sense.
    pub fn apply(&mut self, data: &Arc<GameData>, [own, common]: [Option<Vec<u8>>; 2]) -> Option<SeatView> {
        if let Some(changes) = own {
            self.sent.own = changed(&self.sent.own, &changes)?;
        }
        if let Some(changes) = common {
            self.sent.common = changed(&self.sent.common, &changes)?.into();
            self.common = decode(&self.sent.common)?;
        }
        SeatView::from_parts(data.clone(), decode::<Own>(&self.sent.own)?, self.common.clone()).ok()
    }
}

#[cfg(test)]
impl Subscriber {
    /// All that has crossed the wire of the view as it stands.
    pub fn bytes(&self) -> Vec<u8> {
        [&self.sent.own[..], &self.sent.common[..]].concat()
    }
}

/// Changes that give these bytes from nothing.
#[cfg(test)]
pub fn whole(bytes: &[u8]) -> Vec<u8> {
    changes(&[], bytes)
}
