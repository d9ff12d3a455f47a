//! Taking a seat, playing it, and talking.

use super::harness::{SEED, Table};
use crate::base::{BlockPos, Dir, to_ron};
use crate::data::{GameData, Minutes};
use crate::holdout::{self, Channel, Command, Controller, Pace, Profession, Refusal, Terms};
use crate::session::{HoldoutClient, Replay, Update};
use crate::storage::open_recording;
use crate::together::protocol::encode;
use crate::together::{Invite, invite::BadInvite};

fn say(channel: Channel, text: &str) -> Command {
    Command::Say(channel, text.into())
}

#[test]
fn an_invite_is_read_as_a_messenger_leaves_it_and_a_damaged_one_is_known() {
    let invite = Table::gathering(Terms::default()).invite;
    let text = invite.to_string();
    let (start, end) = text.split_at(30);
    for pasted in [format!(" {start}\r\n> {end}\n"), format!("come to `{}` tonight!", text.to_uppercase())] {
        assert_eq!(pasted.parse(), Ok(invite.clone()));
    }
    assert_eq!(text[..text.len() - 3].parse::<Invite>(), Err(BadInvite::Spoilt));
    assert_eq!("hello".parse::<Invite>(), Err(BadInvite::NotOne));
}

#[test]
fn people_gather_and_choose_and_a_latecomer_takes_over_a_seat() {
    let mut table = Table::gathering(Terms::default());
    let (ann, _) = (table.join("Ann"), table.join("Bo"));
    table.guests[ann].choose(Some(Profession::Scout));
    assert_eq!(table.ask(ann, Command::Draw), Err(Refusal::NotStarted));
    let dawn = table.state().time;
    table.run(30.0);
    assert_eq!(table.state().time, dawn);

    let mut table = table.started_with(&[]);
    table.sleep_until(|table| table.state().day == 2);
    let late = table.join("Cy");
    assert_eq!(
        (table.view(ann).me.profession, table.view(late).nights_survived()),
        (Some(Profession::Scout), 0)
    );
    assert_eq!(table.town().people().count(), 3);
    assert_eq!(table.ask(late, Command::Draw), Ok(()));
    table.run(1.0);
    assert!(table.has_heard(ann, "Cy has come to town") && !table.has_heard(ann, "You draw"));
}

#[test]
fn neither_the_seed_nor_another_s_key_or_bag_crosses_the_wire() {
    let mut table = Table::of(Pace::Slow, &["Ann", "Bo"]);
    table.town().set_paused(true).unwrap();
    table.ask(1, Command::Draw).unwrap();
    table.ask(1, Command::Stow("water".into())).unwrap();
    table.run(1.0);
    let before = table.guests[0].subscriber().bytes();
    let holds = |secret: &[u8]| before.windows(secret.len()).any(|it| it == secret);
    let key = |name| table.home(name).player_key().unwrap().public().to_string();
    assert!(holds(key("Ann").as_bytes()) && !holds(key("Bo").as_bytes()));
    assert!(!holds(&encode(&SEED)) && !holds(&SEED.0.to_le_bytes()) && !holds(SEED.to_string().as_bytes()));

    table.ask(1, Command::Fetch("water".into())).unwrap();
    table.run(1.0);
    let after = table.guests[0].subscriber().bytes();
    // The one byte is of the revision.
    let changed = before.iter().zip(&after).filter(|(old, new)| old != new).count();
    assert!(before.len() == after.len() && changed <= 1, "{changed} bytes told Ann of Bo's chest");
}

#[test]
fn of_two_who_take_the_last_of_something_at_once_one_has_it() {
    let mut table = Table::of(Pace::Slow, &["Ann", "Bo", "Cy"]);
    table.town().set_paused(true).unwrap();
    let data = GameData::built_in();
    let own = table.view(2).me.bag.supplies(&data).next().unwrap().id.clone();
    table.ask(2, Command::Give(own)).unwrap();
    let (last, count) = table.view(2).town.bank.stacks(&data).min_by_key(|(_, count)| *count).unwrap();
    let last = last.id.clone();
    for _ in 1..count {
        table.ask(2, Command::Take(last.clone())).unwrap();
    }
    let banked = table.view(2).town.bank.len() - 1;
    let carried = |table: &Table| table.view(0).me.bag.len() + table.view(1).me.bag.len();
    let before = carried(&table);
    for guest in [0, 1] {
        table.guests[guest].send(Command::Take(last.clone()));
    }
    table.run(1.0);
    let answers = [table.answers(0), table.answers(1)].concat();
    assert_eq!(answers.iter().filter(|it| it.is_ok()).count(), 1, "{answers:?}");
    assert!(carried(&table) == before + 1 && table.view(0).town.bank.len() == banked);
}

#[test]
fn a_step_shows_before_it_is_answered_and_takes_no_time() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    table.guests[0].foresees = true;
    table.answers(0);
    let dir = Dir::ALL.into_iter().find(|&dir| table.view(0).plain_step(dir).is_some()).unwrap();
    let (goal, busy_until) = (table.view(0).me.pos.step(dir), table.view(0).me.busy_until);
    table.guests[0].send(Command::Step(dir));
    assert!(
        matches!(&table.guests[0].poll()[..], [Update::View(view), Update::Answer(Ok(()))] if view.me.pos == goal)
    );
    table.wait_for(0);
    assert_eq!((table.citizen(0).pos, table.citizen(0).busy_until), (goal, busy_until));
    assert_eq!(table.answers(0), []);
}

#[test]
fn speech_reaches_the_same_place_and_the_forum_and_a_pointer_reach_everybody() {
    let mut table = Table::of(Pace::Slow, &["Ann", "Bo", "Cy"]);
    if !table.view(2).town.gate_open {
        table.ask(2, Command::Gate).unwrap();
    }
    table.ask(2, Command::Leave).unwrap();
    table.ask(0, say(Channel::Nearby, "psst")).unwrap();
    table.ask(0, say(Channel::Forum, "<b>{name}</b> \"all\"")).unwrap();
    table.ask(0, Command::Point(BlockPos::new(1, 1))).unwrap();
    table.run(1.0);
    assert!(table.has_heard(1, "psst") && !table.has_heard(2, "psst"));
    assert!(table.has_heard(2, "<b>{name}</b> \"all\"") && table.has_heard(2, "Ann points at the map"));

    let first = table.view(1).town.forum.iter().find(|post| post.is_written()).unwrap().number;
    table.ask(1, say(Channel::Reply(first), "agreed")).unwrap();
    assert_eq!(table.view(1).town.forum.last().unwrap().thread(), first);
}

#[test]
fn talk_has_a_length_and_a_rate_and_can_be_muted() {
    let mut table = Table::of(Pace::Slow, &["Ann", "Bo"]);
    for text in ["", "two\nlines", &"x".repeat(201)] {
        assert_eq!(table.ask(0, say(Channel::Nearby, text)), Err(Refusal::BadText));
    }
    let answers: Vec<_> = (0..10).map(|_| table.ask(0, say(Channel::Nearby, "hey"))).collect();
    assert!(answers[0].is_ok() && answers[9] == Err(Refusal::TooTalkative), "{answers:?}");

    table.run(10.0);
    let ann = table.seat(0);
    table.guests[1].set_muted(ann, true);
    table.ask(0, say(Channel::Forum, "rudeness")).unwrap();
    table.run(1.0);
    let Some(Update::View(shown)) =
        table.guests[1].poll().into_iter().rfind(|it| matches!(it, Update::View(_)))
    else {
        panic!("no view came");
    };
    assert!(!table.has_heard(1, "rudeness") && !shown.town.forum.iter().any(|post| post.is_written()));
}

#[test]
fn the_host_can_forbid_assault_and_a_late_gate() {
    let terms =
        Terms { forbids_assault: true, forbids_late_gate: true, pace: Pace::Slow, ..Terms::default() };
    let mut table = Table::gathering(terms).started_with(&["Ann", "Bo"]);
    assert_eq!(table.ask(0, Command::Assault(table.seat(1))), Err(Refusal::ForbiddenByHost));
    table.step(10.9 * 3600.0);
    table.run(1.0);
    assert!(table.view(0).time_left() < Minutes(10));
    let ann = table.join("Ann");
    if table.view(ann).town.gate_open {
        table.ask(ann, Command::Gate).unwrap();
    }
    assert_eq!(table.ask(ann, Command::Gate), Err(Refusal::ForbiddenByHost));
}

#[test]
fn the_host_can_forbid_theft() {
    for forbids_theft in [false, true] {
        let terms = Terms { forbids_theft, pace: Pace::Slow, ..Terms::default() };
        let mut table = Table::gathering(terms).started_with(&["Ann", "Bo"]);
        let answer = table.ask(0, Command::Steal(table.seat(1)));
        assert_eq!(answer == Err(Refusal::ForbiddenByHost), forbids_theft, "{answer:?}");
    }
}

#[test]
fn one_who_is_kicked_can_come_back_and_one_who_is_banned_cannot_even_after_a_restart() {
    let mut table = Table::of(Pace::Brisk, &["Ann", "Bo"]);
    let seats = [table.seat(0), table.seat(1)];
    table.town().remove(seats[0], false).unwrap();
    table.town().remove(seats[1], true).unwrap();
    table.run(1.0);
    table.assert_ended(0, "removed you");
    table.assert_ended(1, "banned you");
    assert_eq!(table.state()[seats[1]].controller, Controller::Computer);
    table.kill_host();
    table.restart_host();
    let (ann, bo) = (table.join("Ann"), table.join("Bo"));
    assert!(table.guests[ann].view().is_some());
    table.assert_ended(bo, "banned");
}

#[test]
fn the_dead_talk_only_to_the_dead_and_each_stay_goes_to_its_own_profile() {
    let mut table = Table::of(Pace::Brisk, &["Ann", "Bo", "Cy"]);
    for guest in [0, 1] {
        if !table.view(guest).town.gate_open {
            table.ask(guest, Command::Gate).unwrap();
        }
        table.ask(guest, Command::Leave).unwrap();
        table.run(1.0);
    }
    table.sleep_until(|table| table.view(0).day == 2);
    table.ask(0, say(Channel::Forum, "cold here")).unwrap();
    table.run(1.0);
    assert!(table.has_heard(1, "among the dead") && !table.has_heard(2, "cold here"));
    assert!(table.has_heard(2, "Ann has died"));
    let stays = ["Ann", "Cy", "host"].map(|name| table.home(name).profile().stays.len());
    assert_eq!(stays, [1, 0, 0]);
}

#[test]
fn the_recording_of_a_shared_town_verifies_and_holds_each_seat_s_own_view() {
    let mut table = Table::of(Pace::Brisk, &["Ann", "Bo"]);
    table.ask(1, say(Channel::Forum, "good luck")).unwrap();
    table.sleep_until(|table| table.state().day == 2);
    table.kill_host();
    table.restart_host();
    table.sleep_until(|table| table.state().is_over());
    table.run(2.0);
    table.server.as_mut().unwrap().save().unwrap();

    let folder = table.home("host").folder_of::<holdout::Game>(table.guests[0].id()).unwrap();
    let (recording, _) = open_recording(folder.recording()).unwrap();
    let (mut replay, mut session) = Replay::<holdout::Game>::open(recording, GameData::built_in()).unwrap();
    while replay.step(&mut session).unwrap() {}
    assert_eq!((replay.mismatch, session.hash()), (None, table.town().session.hash()));
    session.read_as(table.seat(1));
    assert_eq!(to_ron(&session.view()), to_ron(table.view(1)));
}
