//! Viewers in a holdout.

use super::harness::Table;
use crate::base::to_ron;
use crate::holdout::{Controller, Deed, Pace, Seat, Side, WatchOrder};
use crate::net::{ChatEvent, ChatMessage};
use crate::together::chat::Chat;
use std::io::Write;

/// Ann's town, and its chat.
struct Stream {
    table: Table,
    chat: Chat,
}

impl Stream {
    fn new() -> Stream {
        let table = Table::of(Pace::Brisk, &["Ann"]);
        Stream { chat: Chat::new(&table.home("host")), table }
    }

    fn type_as(&mut self, (login, name): (&str, &str), text: &str) {
        let message =
            ChatMessage { user: login.into(), login: login.into(), name: name.into(), text: text.into() };
        self.chat.hear(ChatEvent::Said(message));
    }

    fn say(&mut self, name: &str, text: &str) {
        self.type_as((name, name), text);
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.chat.listen(self.table.now.seconds);
            self.chat.serve_town(&mut self.table.town().session);
            self.table.step(1.0);
        }
    }

    fn viewers(&self) -> Vec<(Seat, String)> {
        let view = self.table.view(0);
        let viewers = view.roll.iter().filter(|it| it.controller == Controller::Viewer);
        viewers.map(|it| (it.seat, view.name(it.seat).into())).collect()
    }
}

#[test]
fn viewers_fill_the_seats_and_then_a_queue_which_moves_when_one_is_banned() {
    let mut stream = Stream::new();
    for number in 0..45 {
        stream.say(&format!("fan_{number}_"), " !JOIN \u{e0000}");
        stream.say(&format!("fan_{number}_"), "!join");
    }
    stream.run(2);
    assert_eq!((stream.viewers().len(), stream.chat.queue().len()), (39, 6));
    assert!(stream.table.has_heard(0, "fan_3_"));

    stream.chat.hear(ChatEvent::Removed("fan_3_".into()));
    stream.run(2);
    let names: Vec<String> = stream.viewers().into_iter().map(|(_, name)| name).collect();
    assert!(names.contains(&"fan_39_".into()) && !stream.table.has_heard(0, "fan_3_"));
    assert!(!to_ron(stream.table.state()).unwrap().contains("fan_3_"));
}

#[test]
fn standing_orders_are_carried_out_and_told_by_name() {
    let mut stream = Stream::new();
    let orders = [("Out", "!scavenge"), ("Mason", "!build"), ("Nosy", "!accuse @ann"), ("Snug", "!home")];
    for (name, order) in orders {
        stream.say(name, "!join");
        stream.say(name, order);
    }
    stream.run(1);
    let snug = stream.table.state().seat_of("chat:Snug").unwrap();
    for _ in 0..580 {
        stream.run(1);
        assert!(stream.table.view(0).neighbour(snug).deed != Some(Deed::WentOut));
    }
    for line in ["Out went out to scavenge", "Mason worked on the", "Nosy accused Ann"] {
        assert!(
            stream.table.has_heard(0, line),
            "{line}: {:?}",
            crate::session::RunningSession::log(&stream.table.guests[0])
                .iter()
                .map(|it| &it.text)
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_viewer_who_orders_the_watch_stands_it_once_there_is_one_to_stand() {
    let mut stream = Stream::new();
    stream.say("Owl", "!join");
    stream.say("Owl", "!watch");
    stream.run(1);
    stream.table.sleep_until(|table| table.has_heard(0, "Owl joined the watch") || table.state().is_over());
    assert!(stream.table.has_heard(0, "Owl joined the watch"));
}

#[test]
fn chat_alone_can_have_the_computer_s_citizen_shunned_but_not_a_person() {
    for (seat, is_shunned) in [(Seat(0), false), (Seat(39), true)] {
        let mut stream = Stream::new();
        let name = stream.table.view(0).name(seat).to_string();
        for number in 0..20 {
            stream.say(&format!("fan{number}"), "!join");
            stream.say(&format!("fan{number}"), &format!("!accuse {name}"));
        }
        stream.run(60);
        let accused = stream.table.view(0).neighbour(seat);
        assert_eq!((accused.is_shunned, accused.is_shunned || accused.complaints > 0), (is_shunned, true));
    }
}

#[test]
fn no_free_text_is_shown_and_a_name_that_the_font_lacks_gives_way() {
    let mut stream = Stream::new();
    stream.type_as(("xiao_li", "小李"), "!join buy followers");
    stream.type_as(("小王", "小王"), "!join");
    stream.type_as(("zoe", "Zoë"), "!join");
    for text in ["buy followers", "!build buy followers", "!accuse buy followers", "!vote buy followers"] {
        stream.type_as(("zoe", "Zoë"), text);
        stream.run(2);
    }
    let names: Vec<String> = stream.viewers().into_iter().map(|(_, name)| name).collect();
    assert!(names[0] == "xiao_li" && names[1].starts_with("Viewer ") && names[2] == "Zoë", "{names:?}");
    assert!(!to_ron(stream.table.state()).unwrap().contains("buy followers"));
}

#[test]
fn anybody_has_one_vote_and_the_winner_becomes_the_town_s_choice() {
    let mut stream = Stream::new();
    stream.say("first", "!join");
    stream.run(1);
    stream.say("first", "!vote 1");
    stream.run(63);
    let second = stream.chat.poll().unwrap().options[1].clone();
    for (name, text) in
        [("a", "!vote 1"), ("a", "!vote 1"), ("a", "!vote 1"), ("b", "!vote 2"), ("d", "!vote 9")]
    {
        stream.say(name, text);
    }
    stream.say("c", &format!("!vote {}", second.to_uppercase()));
    assert_eq!(
        stream.chat.poll().unwrap().tally().map(|(_, votes)| votes).take(2).collect::<Vec<_>>(),
        [1, 2]
    );
    stream.run(63);
    assert!(stream.chat.poll().is_none_or(|it| it.options[1] != second));
    assert!(stream.table.has_heard(0, "Chat has chosen"));
    let view = stream.table.view(0);
    assert_eq!(
        view.town.acclaimed.as_ref(),
        view.sites().find(|(it, _)| second.starts_with(&it.name)).map(|(it, _)| &it.id)
    );
}

#[test]
fn a_flood_of_orders_reaches_the_journal_as_a_few() {
    let mut stream = Stream::new();
    stream.say("fan", "!join");
    stream.run(1);
    let before = stream.table.state().commands;
    for _ in 0..5000 {
        stream.say("fan", "!home");
        stream.say("fan", "!scavenge");
    }
    stream.run(1);
    assert!(stream.table.state().commands - before <= 2);
}

#[test]
fn the_inbox_is_read_as_programs_really_write_it() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let ways = [
        [b"\xef\xbb\xbfZo\xc3".to_vec(), b"\xab: !join\r\nno colon\r\n@Bo:!join\r\n".to_vec()],
        [utf16("\u{feff}Zoë: !jo"), utf16("in\r\nBo: !join\r\n")],
    ];
    for parts in ways {
        let mut stream = Stream::new();
        let mut file = std::fs::File::create(stream.table.home("host").path().join("inbox.txt")).unwrap();
        for part in parts {
            file.write_all(&part).unwrap();
            stream.run(2);
        }
        assert_eq!(stream.viewers().into_iter().map(|(_, name)| name).collect::<Vec<_>>(), ["Zoë", "Bo"]);
    }
}

#[test]
fn a_viewer_votes_on_the_days_event_from_their_seat_and_picks_a_wall_and_an_order() {
    let mut stream = Stream::new();
    stream.say("fan", "!join");
    stream.run(2);
    let (seat, _) = stream.viewers()[0];
    assert_eq!(stream.chat.poll().unwrap().question, stream.table.view(0).open_event().unwrap().1.name);
    stream.say("fan", "!vote 2");
    stream.say("fan", "!watch west mend");
    stream.run(10);
    assert_eq!(stream.table.state()[seat].today.choice, Some(1));
    stream.run(600);
    let waves = &stream.table.view(0).town.affairs.battle.as_ref().unwrap().waves;
    let stand = waves[1].watchers.iter().find(|it| it.seat == seat).unwrap();
    assert_eq!((stand.post, stand.order), (Side::West, WatchOrder::Mend));
}
