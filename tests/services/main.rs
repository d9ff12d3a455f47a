//! The game against other people's programs, on loopback: a real IRC server, and a real browser.

#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/talker.rs"]
mod talker;

use common::Home;
use serde_json::json;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use talker::Talker;

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Makes `NAME.pem` and `NAME.key`, for 127.0.0.1.
fn certify(folder: &Path, name: &str) {
    let args = format!(
        "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN={name} -keyout {name}.key -out {name}.pem \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
    );
    let made = Command::new("openssl").args(args.split_whitespace()).current_dir(folder).output();
    assert!(made.expect("these tests need openssl").status.success());
}

/// Returns it with its plain port and its TLS one.
fn start_inspircd(folder: &Path) -> (KillOnDrop, [u16; 2]) {
    let ports =
        [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|it| it.local_addr().unwrap().port());
    let ([plain, secure], at) = (ports, folder.display());
    let config = format!(
        r#"<server name="irc.test" description="test" network="test"> <admin name="a" nick="a" email="a@irc.test">
        <module name="cap"> <module name="ssl_gnutls"> <dns server="127.0.0.1"> <pid file="{at}/pid">
        <sslprofile name="tls" provider="gnutls" certfile="{at}/server.pem" keyfile="{at}/server.key" requestclientcert="no">
        <bind address="127.0.0.1" port="{plain}" type="clients">
        <bind address="127.0.0.1" port="{secure}" type="clients" sslprofile="tls">
        <connect allow="*" resolvehostnames="no" useident="no" localmax="20" globalmax="20">"#
    );
    fs::write(folder.join("inspircd.conf"), config).unwrap();
    // A copy is outside the AppArmor profile, which lets the server read only its own folders.
    fs::copy("/usr/sbin/inspircd", folder.join("ircd")).expect("these tests need inspircd");
    let mut command = Command::new(folder.join("ircd"));
    command.args(["--nofork", "--runasroot", "--nolog", "--config"]).arg(folder.join("inspircd.conf"));
    (KillOnDrop(command.stdout(Stdio::null()).spawn().unwrap()), ports)
}

#[test]
fn a_real_irc_server_is_read_over_tls_only_if_its_certificate_is_trusted() {
    let (home, distrusting_home) = (Home::new(), Home::new());
    let folder = home.scratch.path();
    certify(folder, "server");
    certify(folder, "other");
    let (_server, [plain, secure]) = start_inspircd(folder);
    let connect = |_| {
        TcpStream::connect(("127.0.0.1", plain))
            .inspect_err(|_| std::thread::sleep(Duration::from_millis(50)))
    };
    let mut viewer = (0..400).map(connect).find_map(Result::ok).expect("inspircd did not start");
    viewer.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut lines = BufReader::new(viewer.try_clone().unwrap()).lines().map(Result::unwrap);
    write!(viewer, "NICK Zed\r\nUSER zed 0 * :Zed\r\n").unwrap();
    assert!(lines.any(|line| line.contains(" 001 ")));
    write!(viewer, "JOIN #dust\r\n").unwrap();
    assert!(lines.any(|line| line.contains(" 366 ")));

    let address = format!("ircs://127.0.0.1:{secure}");
    let serve = |home, authority: &str| {
        let authority = folder.join(authority);
        let chat = ["--twitch", "dust", "--chat-server", &address, "--chat-ca", authority.to_str().unwrap()];
        Talker::serve(home, &[&["--town", "small"], &chat[..]].concat()).0
    };
    let mut distrusting = serve(&distrusting_home, "other.pem");
    let mut host = serve(&home, "server.pem");
    assert!(lines.any(|line| line.starts_with(":justinfan") && line.contains("JOIN")));
    write!(viewer, "PRIVMSG #dust :!join\r\n").unwrap();
    host.wait_for_viewers(&["Zed"]);
    write!(viewer, "NAMES #dust\r\n").unwrap();
    let members = lines.find(|line| line.contains(" 353 ")).unwrap();
    assert_eq!(members.matches("justinfan").count(), 1, "{members}");
    distrusting.wait_for_viewers(&[]);
}

#[test]
fn the_overlay_shows_names_that_hold_markup_as_text_in_a_real_browser() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["<img src=x onerror=document.title='pwned'>", "</script><b>Bo</b> & \"Zoë\"\u{2028}"];
    let citizen = |name, alive| json!({ "name": name, "alive": alive, "controller": "viewer", "deed": "accused <u>Cy</u>" });
    let feed = json!({
        "town": "Dust", "day": 3, "queue": 2, "citizens": [citizen(names[0], true), citizen(names[1], false)],
        "poll": { "question": "Which?", "options": [{ "name": "Moat", "votes": 7 }] },
    });
    fs::write(folder.path().join("citizens.js"), format!("show({feed});")).unwrap();
    let page = folder.path().join("overlay.html");
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/src/storage/overlay.html"), &page).unwrap();
    let mut browser = Command::new("chromium");
    browser.args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]);
    browser.args(["--host-resolver-rules=MAP * ~NOTFOUND", "--virtual-time-budget=2000", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", folder.path().join("browser").display())).arg(&page);
    let dom = String::from_utf8(browser.output().expect("these tests need chromium").stdout).unwrap();
    let (head, panel) = dom.split_once("id=\"panel\"").expect("the page was not loaded");
    let panel = panel.split("<script").next().unwrap();
    for text in [
        "Dust, day 3",
        "1 alive",
        "&lt;img src=x",
        "&lt;b&gt;Bo&lt;/b&gt; &amp; \"Zoë\"",
        "!vote 1  Moat",
        "2 waiting",
    ] {
        assert!(panel.contains(text), "no {text} in {panel}");
    }
    assert!(
        head.contains("<title>Outmarch") && ["<img", "<b>", "<u>"].iter().all(|tag| !panel.contains(tag))
    );
}
