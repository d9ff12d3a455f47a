//! People's own words, and pointing at the map. Neither takes any time.

use super::{Context, Outcome, forum};
use crate::base::{BlockPos, names};
use crate::data::Minutes;
use crate::holdout::event::Audience;
use crate::holdout::town::Remark;
use crate::holdout::{Channel, Event, LastWords, Seat};

pub fn say(ctx: &mut Context, seat: Seat, channel: Channel, text: &str) -> Outcome {
    let text = names::trim(text).to_string();
    let speaker = &ctx.state[seat];
    match channel {
        Channel::Grave => {
            if let Some(grave) = ctx.state.town.affairs.graves.iter_mut().find(|grave| grave.seat == seat) {
                grave.last_words = LastWords::Own(text);
            }
        }
        _ if !speaker.is_alive() => ctx.emit(Audience::Dead, Event::Spoke { by: seat, text }),
        Channel::Nearby => ctx.emit(Audience::Place(speaker.place), Event::Spoke { by: seat, text }),
        Channel::Forum => write(ctx, seat, text, None),
        Channel::Reply(number) => {
            let post = ctx.state.town.forum.iter().find(|post| post.number == number);
            write(ctx, seat, text, post.map(|post| post.thread()));
        }
    }
    Ok(Minutes::ZERO)
}

fn write(ctx: &mut Context, seat: Seat, text: String, thread: Option<u32>) {
    ctx.state[seat].today.posts += 1;
    forum::publish(ctx, seat, Remark::Writes { text }, None, thread);
}

pub fn point(ctx: &mut Context, seat: Seat, zone: BlockPos) -> Outcome {
    ctx.emit(Audience::Town, Event::Pointed { by: seat, zone });
    Ok(Minutes::ZERO)
}
