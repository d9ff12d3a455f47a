//! `serve` and `script --join`, as real processes on loopback.

use crate::common::{Home, list};
use crate::talker::{LOOPBACK, Talker};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

const SMALL: [&str; 4] = ["--town", "small", "--seed", "1"];

fn join(home: &Home, invite: &str, name: &str) -> Talker {
    Talker::start(home, &["script", "--join", invite, "--name", name])
}

fn controller<'a>(reply: &'a Value, name: &str) -> &'a Value {
    &list(&reply["citizens"]).iter().find(|it| it["name"] == name).unwrap()["controller"]
}

#[test]
fn two_scripts_play_a_town_to_its_fall_through_kills_and_its_recording_verifies() {
    let homes = [Home::new(), Home::new(), Home::new()];
    let (mut host, invite, id) = Talker::serve(&homes[0], &[&SMALL[..], &["--day-seconds", "30"]].concat());
    let (mut ann, mut bo) = (join(&homes[1], &invite, "Ann"), join(&homes[2], &invite, "Bo"));
    assert_eq!(ann.ask("state")["started"], false);
    let seat = bo.ask("state")["seat"].clone();
    assert_eq!(controller(&host.ask("start"), "Bo"), "person");
    host.ask("pause");
    let bag = bo.ask("draw")["bag"].clone();
    ann.ask("say Mind the GATE");
    assert!(bo.ask("state")["messages"].to_string().contains("Mind the GATE"));

    drop((bo, host));
    let (mut host, same_invite, _) = Talker::serve(&homes[0], &["--load", &id, "--day-seconds", "30"]);
    let mut bo = join(&homes[2], &same_invite, "Bo");
    let again = bo.ask("state");
    assert_eq!((&same_invite, &again["seat"], &again["bag"]), (&invite, &seat, &bag));
    host.ask("resume");
    while host.ask("state")["fallen"] == false {
        for guest in [&mut ann, &mut bo] {
            guest.tell("sleep");
            guest.read();
        }
    }
    assert!(ann.ask("state")["cause"].is_string());
    host.ask("quit");
    assert!(host.child.wait().unwrap().success());
    let recording =
        homes[0].files().into_iter().find(|it| it.extension().is_some_and(|it| it == "omr")).unwrap();
    homes[0].run(&["replay", "--verify", recording.to_str().unwrap()], "").success();
    assert!(homes[1].files().iter().any(|it| it.parent().unwrap().ends_with("profile")));
}

#[test]
fn a_host_runs_on_when_its_input_ends() {
    let home = Home::new();
    let (mut host, invite, _) = Talker::serve(&home, &SMALL);
    host.tell("dance");
    assert!(host.read()["error"].as_str().unwrap().contains("The commands are"));
    drop(host.child.stdin.take());
    assert_eq!(join(&Home::new(), &invite, "Ann").ask("state")["name"], "Ann");
}

#[cfg(unix)]
#[test]
fn a_host_saves_and_exits_on_a_signal() {
    let home = Home::new();
    let (mut host, _, id) = Talker::serve(&home, &SMALL);
    host.ask("start");
    std::process::Command::new("sh").args(["-c", &format!("kill {}", host.child.id())]).status().unwrap();
    assert!(host.child.wait().unwrap().success());
    assert_eq!(Talker::serve(&home, &["--load", &id]).0.ask("state")["started"], true);
}

#[test]
fn a_bad_invite_other_data_a_ban_and_a_host_that_has_gone_are_each_named() {
    let (home, guest) = (Home::new(), Home::new());
    let try_with = |args: &[&str]| guest.run(&[&["script", "--join"], args, &LOOPBACK].concat(), "state");
    try_with(&["hello"]).assert_refused(2, "not an invite");
    home.run(&["serve", "--load", "town-0"], "").assert_refused(1, "no shared town");
    let (mut host, invite, id) = Talker::serve(&home, &SMALL);
    home.run(&["script", "--load", &id], "").assert_refused(2, "serve --load");

    let folder = guest.scratch.path().join("mod");
    std::fs::create_dir(&folder).unwrap();
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/lib/gamedata/sharing.ron"),
        folder.join("sharing.ron"),
    )
    .unwrap();
    try_with(&[&invite, "--data", folder.to_str().unwrap()]).assert_refused(1, "other data");
    let seat = join(&guest, &invite, "Ann").ask("state")["seat"].clone();
    host.ask(&format!("ban {seat}"));
    try_with(&[&invite]).assert_refused(1, "banned");
    drop(host);
    try_with(&[&invite]).assert_refused(1, "nobody answers");
}

#[test]
fn a_script_lists_a_lobby_s_towns_and_joins_one() {
    let (home, guest) = (Home::new(), Home::new());
    let (mut host, invite, _) = Talker::serve(&home, &["--lobby"]);
    let mut ann = join(&guest, &invite, "Ann");
    let kinds: Vec<Value> = list(&ann.ask("towns")["towns"]).iter().map(|it| it["kind"].clone()).collect();
    assert_eq!(kinds, ["small", "small", "distant", "distant", "distant", "hardcore"]);
    let id = ann.ask("join 0")["id"].as_str().unwrap().to_string();
    host.ask(&format!("start {id}"));
    assert_eq!(ann.ask("draw")["started"], true);
}

/// Takes the next connection, and lets it into `#dust` as Twitch would.
fn greet(server: &TcpListener) -> (TcpStream, impl Iterator<Item = String> + use<>) {
    let (mut client, _) = server.accept().unwrap();
    let mut lines = BufReader::new(client.try_clone().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("NICK justinfan")));
    write!(client, ":tmi.twitch.tv 001 justinfan :Welcome\r\n").unwrap();
    assert!(lines.any(|line| line == "JOIN #dust"));
    write!(client, "@room-id=1 :tmi.twitch.tv ROOMSTATE #dust\r\n").unwrap();
    (client, lines)
}

fn said(name: &str, text: &str) -> String {
    format!("@display-name={name};user-id=id{name} :x!x@x.tmi.twitch.tv PRIVMSG #dust :{text}\r\n")
}

#[test]
fn chat_comes_back_after_a_drop_a_request_to_reconnect_and_a_flood() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("irc://{}", server.local_addr().unwrap());
    let home = Home::new();
    let (mut host, ..) =
        Talker::serve(&home, &[&SMALL[..], &["--twitch", "Dust", "--chat-server", &address]].concat());
    let (mut client, mut lines) = greet(&server);
    write!(client, "{}PING :tmi.twitch.tv\r\n", said("Ann", "!join")).unwrap();
    assert_eq!(lines.next().unwrap(), "PONG :tmi.twitch.tv");
    host.wait_for_viewers(&["Ann"]);
    drop((client, lines));

    let (mut old, _lines) = greet(&server);
    write!(old, "{}:tmi.twitch.tv RECONNECT\r\n", said("Bo", "!join")).unwrap();
    let (mut client, _lines) = greet(&server);
    let flood: String = (0..20_000).map(|number| said(&format!("n{number}"), "!vote 1 or not")).collect();
    write!(client, "{flood}{}\r\n{}", "x".repeat(100_000), said("Cy", "!join")).unwrap();
    host.wait_for_viewers(&["Ann", "Bo", "Cy"]);
    write!(client, "@target-user-id=idBo :tmi.twitch.tv CLEARCHAT #dust :bo\r\n").unwrap();
    host.wait_for_viewers(&["Ann", "Cy"]);
}
