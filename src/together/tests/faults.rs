//! Kills, floods, refusals and nonsense.

use super::harness::Table;
use crate::base::{Random, Seed};
use crate::cli::tests::effort;
use crate::data::{GameData, Minutes};
use crate::holdout::{Channel, Command, Pace, Seat, Terms, text};
use crate::net::{Link, LinkError, Memory, Network, SecretKey};
use crate::session::{HoldoutClient, Update};
use crate::together::protocol::{self, Hello, ToGuest, ToHost, decode, encode};
use crate::together::{Guest, Introduction, Invite, Stage, views};
use std::sync::Arc;

/// It can be counted afterwards, in the time that the citizen has spent.
const MINUTE: Command = Command::Wait(Minutes(1));

fn drain(link: &mut Link) -> Vec<Vec<u8>> {
    std::iter::from_fn(|| link.receive().ok().flatten()).collect()
}

fn spoil(random: &mut Random, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.between(1, 3) {
        let at = random.below(bytes.len());
        bytes[at] = if random.below(2) == 0 { random.below(256) } else { random.below(45) } as u8;
    }
    bytes
}

#[test]
fn through_200_kills_of_the_host_every_command_is_done_exactly_once() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    let (mut random, seat) = (Seed(1).stream(), table.seat(0));
    for done in 1..=200 {
        table.guests[0].send(MINUTE);
        // Before the host has read it, before the guest has read the answer, or after both.
        match random.below(3) {
            0 => {}
            1 => table.poll_host(),
            _ => table.step(0.05),
        }
        table.kill_host();
        table.run(random.below(3) as f64 * 0.4);
        table.restart_host();
        table.wait_for(0);
        assert_eq!((table.answers(0), table.seat(0)), (vec![Ok(())], seat));
        assert_eq!(table.citizen(0).today.spent, Minutes(done));
    }
}

#[test]
fn through_200_kills_of_a_guest_the_seat_is_kept_and_nothing_answered_is_lost() {
    let mut table = Table::of(Pace::Slow, &["Ann", "Bo"]);
    let (mut random, seat) = (Seed(2).stream(), table.seat(1));
    for _ in 0..200 {
        let before = table.citizen(1).today.spent;
        table.guests[1].send(MINUTE);
        table.run(random.below(2) as f64 * 0.05);
        let is_answered = !table.answers(1).is_empty();
        table.guests.pop();
        table.join("Bo");
        let done = table.citizen(1).today.spent - before;
        assert!(table.seat(1) == seat && (done == Minutes(1) || (!is_answered && done == Minutes::ZERO)));
    }
    assert_eq!(table.town().people().count(), 2);
}

#[test]
fn joining_again_replaces_the_old_connection_and_commands_given_while_joining_are_done_once() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    table.ask(0, MINUTE).unwrap();
    let mut second = table.guest("Ann");
    second.send(MINUTE);
    second.send(MINUTE);
    table.add(second);
    table.run(2.0);
    table.assert_ended(0, "joined again");
    assert_eq!((table.town().people().count(), table.citizen(1).today.spent), (1, Minutes(3)));
}

#[test]
fn a_guest_whose_link_drops_over_the_night_wakes_in_the_morning() {
    let mut table = Table::of(Pace::Brisk, &["Ann"]);
    table.guests[0].send(Command::Sleep);
    table.poll_host();
    assert_eq!(table.state().day, 2);
    table.kill_host();
    table.restart_host();
    table.run(3.0);
    assert_eq!((table.view(0).day, table.view(0).me.today.is_ready), (2, false));
}

#[test]
fn one_who_stops_reading_or_floods_is_held_to_limits_while_the_others_play() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    let deaf = table.dial(&SecretKey::generate(), &table.hello("Deaf"));
    let mut flood = table.dial(&SecretKey::generate(), &table.hello("Flood"));
    let (began, mut answered) = (table.now.seconds, 0);
    for _ in 0..400 {
        while flood.send(encode(&ToHost::Look)).is_ok() {}
        table.guests[0].send(MINUTE);
        table.step(0.1);
        assert_eq!(table.answers(0), [Ok(())]);
        for message in drain(&mut flood) {
            if let Some(ToGuest::Update(update)) = decode(&message) {
                answered += update.answers.len();
            }
        }
    }
    assert_eq!(deaf.send(encode(&ToHost::Look)), Err(LinkError::Lost));
    let allowed = 30.0 * (table.now.seconds - began + 1.0);
    assert!(answered > 1000 && answered as f64 <= allowed, "{answered}");
}

#[test]
fn one_who_joins_and_leaves_1000_times_has_one_seat_and_is_heard_of_once() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    let key = SecretKey::generate();
    for _ in 0..1000 {
        let _link = table.dial(&key, &table.hello("Moth"));
        table.step(0.01);
    }
    table.run(1.0);
    let lines =
        crate::session::RunningSession::log(&table.guests[0]).iter().filter(|it| it.text.contains("Moth"));
    assert_eq!((lines.map(|it| it.repeats).sum::<u32>(), table.town().people().count()), (1, 2));
}

#[test]
fn each_refusal_names_its_cause() {
    let mut table = Table::gathering(Terms::default());
    type Change = fn(&mut Hello);
    let cases: [(Change, &str); 4] = [
        (|hello| hello.release = "0.0.1".into(), "another release"),
        (|hello| hello.data += 1, "other data"),
        (|hello| hello.password[0] ^= 1, "not this host's"),
        (|hello| hello.introduction.name = "\n".into(), "name"),
    ];
    for (change, cause) in cases {
        let mut hello = table.hello("Ann");
        change(&mut hello);
        let mut link = table.dial(&SecretKey::generate(), &hello);
        table.step(0.05);
        assert!(
            matches!(decode(&drain(&mut link)[0]), Some(ToGuest::Refused(it)) if it.contains(cause)),
            "{cause}"
        );
    }
    for number in 0..=40 {
        table.join(&format!("Guest {number}"));
    }
    table.assert_ended(40, "full");
    table.kill_host();
    let stale = table.join("Late");
    table.assert_ended(stale, "nobody answers");
}

#[test]
fn no_message_from_a_guest_causes_a_panic_or_moves_another_seat() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    let (mut random, key) = (Seed(3).stream(), SecretKey::generate());
    let commands = [
        Command::Steal(Seat(3)),
        Command::Build("wall".into(), 2),
        Command::Say(Channel::Reply(1), "hi".into()),
        Command::Point(crate::base::BlockPos::new(1, 1)),
        Command::Follow(Some(Seat(1))),
        MINUTE,
    ];
    let mut link = table.dial(&key, &table.hello("Eve"));
    let mut refusals = 0;
    for number in 1..effort(3000) {
        let message = encode(&ToHost::Command(number, commands[random.below(commands.len())].clone()));
        if link.send(spoil(&mut random, &message)).is_err() {
            link = table.dial(&key, &table.hello("Eve"));
        }
        let stranger = table.network.dial(&key, &table.invite.address);
        stranger.send(spoil(&mut random, &encode(&table.hello("Eve")))).unwrap();
        table.step(0.05);
        refusals +=
            drain(&mut link).iter().filter(|it| matches!(decode(it), Some(ToGuest::Refused(_)))).count();
    }
    assert!(refusals > 100, "{refusals}");
    assert_eq!((table.citizen(0).today.spent, table.town().people().count()), (Minutes::ZERO, 2));
}

/// Feeds a new guest these messages as if from a host, and reads all that comes of them as a screen would.
fn stage_after(table: &Table, messages: [Vec<u8>; 2]) -> Stage {
    let network = Arc::new(Memory::default());
    let listener = network.listen(&SecretKey::generate(), None, None).unwrap();
    let invite = Invite { address: listener.address.clone(), ..table.invite.clone() };
    let identity = (table.home("Victim"), SecretKey::generate());
    let mut guest = Guest::new(network, identity, GameData::built_in(), invite, Introduction::default());
    guest.exchange(0.0);
    let link = listener.arrivals.try_recv().unwrap();
    for message in messages {
        link.send(message).unwrap();
    }
    guest.exchange(0.1);
    for update in guest.poll() {
        if let Update::View(view) = update {
            assert!(view.town.forum.iter().all(|post| text::post(&view, post).len() < 10_000));
            assert!(view.sites().count() > 0 || view.town.sites.is_empty());
            let _ = (view.expected_attack(), view.points_in_reach(), view.time_left(), view.defence.total());
            let _ = crate::holdout::check(&view, &Command::Draw);
        }
    }
    guest.stage().clone()
}

#[test]
fn no_message_from_a_host_causes_a_panic() {
    let mut table = Table::of(Pace::Brisk, &["Ann"]);
    table.sleep_until(|table| table.view(0).day == 3);
    let (own, common) = table.view(0).clone().into_parts();
    let parts = [encode(&own), encode(&common)];
    let welcome = encode(&ToGuest::Welcome { id: table.guests[0].id().into() });
    let update = |[own, common]: [Vec<u8>; 2]| {
        let (own, common) = (Some(views::whole(&own)), Some(views::whole(&common)));
        encode(&ToGuest::Update(protocol::Update {
            own,
            common,
            events: Vec::new(),
            answers: Vec::new(),
            starts_in: None,
        }))
    };
    assert_eq!(stage_after(&table, [welcome.clone(), update(parts.clone())]), Stage::Seated);
    let mut random = Seed(4).stream();
    let mut seated = 0;
    for round in 0..effort(3000) as usize {
        let mut parts = parts.clone();
        let message = match round % 3 {
            2 => spoil(&mut random, &update(parts)),
            part => {
                parts[part] = spoil(&mut random, &parts[part]);
                update(parts)
            }
        };
        seated += u64::from(stage_after(&table, [welcome.clone(), message]) == Stage::Seated);
    }
    assert!((effort(100)..effort(2900)).contains(&seated), "{seated}");
}
