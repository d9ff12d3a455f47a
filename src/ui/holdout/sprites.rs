//! The sprites of a holdout's things and people.

use crate::data::{Ref, Sprite, SpriteSet};
use crate::holdout::{Landmark, Seat, SeatView};

pub fn sprite(view: &SeatView, family: &Ref<SpriteSet>) -> Sprite {
    view.data.sprites[family].first()
}

pub fn face(view: &SeatView, seat: Seat) -> Sprite {
    view.data.sprites[&view.data.kit.citizen].member(view.neighbour(seat).face.into())
}

pub fn landmark_sprite(view: &SeatView, landmark: &Landmark) -> Sprite {
    let kit = &view.data.kit;
    let family = match landmark {
        Landmark::Town => &kit.town,
        Landmark::Mound { .. } => &kit.mound,
        Landmark::Ruin(ruin) => &view.data.holdout.ruins[ruin].sprite,
        Landmark::GreatRuin => &kit.great_ruin,
    };
    sprite(view, family)
}
