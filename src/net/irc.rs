//! Reads a Twitch channel over IRC, on a thread of its own. It logs in anonymously, and so can never speak.

use super::chat::ChatSource;
use super::{Channel, ChatEvent, ChatLink, ChatMessage, ChatServer, ChatState, random_bytes};
use irc_proto::{Command, Message, Response};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// So that a silent connection still notices its timeouts, and that nobody is listening.
const READ_TIMEOUT: Duration = Duration::from_secs(1);
/// After so much silence it sends a ping, and after twice that it gives the connection up.
const SILENCE: Duration = Duration::from_secs(30);
const JOIN_TIME: Duration = Duration::from_secs(10);
/// The pause before trying again doubles after each failure.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// In bytes. A longer line is passed over.
const LONGEST_LINE: usize = 16 << 10;

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

/// A line from the server that calls for something.
#[derive(Debug, PartialEq)]
enum ServerLine {
    Ping(String),
    Welcome,
    Joined,
    Reconnect,
    Event(ChatEvent),
}

pub(super) fn read(server: ChatServer, channel: Channel) -> ChatLink {
    let (link, source) = ChatLink::open();
    thread::spawn(move || {
        let mut pause = SHORTEST_PAUSE;
        while source.is_wanted() {
            let mut has_joined = false;
            let outcome =
                connect(&server).and_then(|it| read_channel(it, &channel, &source, &mut has_joined));
            source.set_state(
                outcome.map_or_else(|it| ChatState::Failed(it.to_string()), |()| ChatState::Connecting),
            );
            pause = if has_joined { SHORTEST_PAUSE } else { (pause * 2).min(LONGEST_PAUSE) };
            thread::sleep(pause);
        }
    });
    link
}

fn connect(server: &ChatServer) -> io::Result<Box<dyn Stream>> {
    let mut socket = Err(ErrorKind::AddrNotAvailable.into());
    for address in (server.host.as_str(), server.port).to_socket_addrs()? {
        socket = socket.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIME));
    }
    let mut socket = socket?;
    socket.set_write_timeout(Some(CONNECT_TIME))?;
    if !server.is_secure {
        socket.set_read_timeout(Some(READ_TIMEOUT))?;
        return Ok(Box::new(socket));
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(server.authorities.iter().cloned());
    if server.authorities.is_empty() {
        roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
    }
    #[expect(
        deprecated,
        reason = "iroh is built with ring, and a second provider would need more tools to build"
    )]
    let builder = ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().map_err(io::Error::other)?;
    let config = builder.with_root_certificates(roots).with_no_client_auth();
    let name = server.host.clone().try_into().map_err(io::Error::other)?;
    let mut secure = ClientConnection::new(config.into(), name).map_err(io::Error::other)?;
    socket.set_read_timeout(Some(CONNECT_TIME))?;
    secure.complete_io(&mut socket)?;
    socket.set_read_timeout(Some(READ_TIMEOUT))?;
    Ok(Box::new(StreamOwned::new(secure, socket)))
}

/// Returns when the server asks for a new connection, or nobody is listening.
fn read_channel(
    stream: Box<dyn Stream>,
    channel: &Channel,
    source: &ChatSource,
    has_joined: &mut bool,
) -> io::Result<()> {
    let mut stream = BufReader::new(stream);
    let send = |stream: &mut BufReader<Box<dyn Stream>>, text: &str| {
        stream.get_mut().write_all(format!("{text}\r\n").as_bytes()).and_then(|()| stream.get_mut().flush())
    };
    let nick = format!("justinfan{}", 10_000 + u32::from(u16::from_be_bytes(random_bytes())));
    send(&mut stream, "CAP REQ :twitch.tv/tags twitch.tv/commands")?;
    send(&mut stream, &format!("NICK {nick}\r\nUSER {nick} 0 * :{nick}\r\nCAP END"))?;

    let began = Instant::now();
    let mut last_heard = began;
    let mut has_pinged = false;
    let mut line = Vec::new();
    let mut is_overlong = false;
    while source.is_wanted() {
        if !*has_joined && began.elapsed() > JOIN_TIME {
            source.set_state(ChatState::Unanswered);
        }
        match stream.by_ref().take((LONGEST_LINE - line.len()) as u64).read_until(b'\n', &mut line) {
            Ok(0) => return Err(io::Error::other("the server has closed the connection")),
            Ok(_) => (last_heard, has_pinged) = (Instant::now(), false),
            Err(error) if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                return Err(error);
            }
            Err(_) if last_heard.elapsed() > 2 * SILENCE => {
                return Err(io::Error::other("the server is silent"));
            }
            Err(_) if last_heard.elapsed() > SILENCE && !has_pinged => {
                has_pinged = true;
                send(&mut stream, "PING :outmarch")?;
            }
            Err(_) => {}
        }
        let is_whole = line.ends_with(b"\n");
        if !is_whole && line.len() < LONGEST_LINE {
            continue;
        }
        let is_sound = !std::mem::replace(&mut is_overlong, !is_whole) && is_whole;
        let text = String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned();
        match parse_line(text.trim_end_matches(['\r', '\n']), channel).filter(|_| is_sound) {
            Some(ServerLine::Ping(token)) => send(&mut stream, &format!("PONG :{token}"))?,
            Some(ServerLine::Welcome) => send(&mut stream, &format!("JOIN {channel}"))?,
            Some(ServerLine::Joined) => {
                *has_joined = true;
                source.set_state(ChatState::Reading);
            }
            Some(ServerLine::Reconnect) => return Ok(()),
            Some(ServerLine::Event(event)) => _ = source.events.send(event),
            None => {}
        }
    }
    Ok(())
}

fn parse_line(line: &str, channel: &Channel) -> Option<ServerLine> {
    let message: Message = line.parse().ok()?;
    let tags = || message.tags.iter().flatten();
    let tag = |name: &str| tags().find(|tag| tag.0 == name)?.1.as_deref().filter(|value| !value.is_empty());
    let is_ours = |name: &String| name.eq_ignore_ascii_case(&channel.to_string());
    // Channels can share a chat, and then each gets the other's lines too.
    let is_shared = tag("source-room-id").is_some_and(|source| Some(source) != tag("room-id"));
    Some(match &message.command {
        Command::PING(token, _) => ServerLine::Ping(token.replace('\r', "")),
        Command::Response(Response::RPL_WELCOME, _) => ServerLine::Welcome,
        Command::Response(Response::RPL_ENDOFNAMES, words) if words.iter().any(is_ours) => ServerLine::Joined,
        Command::PRIVMSG(target, text) if is_ours(target) && !is_shared => {
            let login = message.source_nickname()?;
            ServerLine::Event(ChatEvent::Said(ChatMessage {
                user: user_key(tag("user-id"), login),
                login: login.into(),
                name: tag("display-name").unwrap_or(login).into(),
                text: text.clone(),
            }))
        }
        Command::Raw(verb, words) => match (verb.as_str(), &words[..]) {
            ("ROOMSTATE", [target]) if is_ours(target) => ServerLine::Joined,
            ("RECONNECT", _) => ServerLine::Reconnect,
            ("CLEARCHAT", [target, login]) if is_ours(target) => {
                ServerLine::Event(ChatEvent::Removed(user_key(tag("target-user-id"), login)))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// A plain IRC server gives no ids.
fn user_key(id: Option<&str>, login: &str) -> String {
    id.map_or_else(|| format!("irc:{}", login.to_lowercase()), |id| format!("twitch:{id}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Seed;

    const SAID: &str =
        "@display-name=Zoë\\sB;room-id=1;user-id=77 :zoe!zoe@zoe.tmi.twitch.tv PRIVMSG #dust :!join :)";

    fn read(line: &str) -> Option<ServerLine> {
        parse_line(line, &" https://www.Twitch.tv/Dust?x=1".parse().unwrap())
    }

    #[test]
    fn a_line_is_kept_only_if_it_was_said_in_this_channel() {
        let said = ChatMessage {
            user: "twitch:77".into(),
            login: "zoe".into(),
            name: "Zoë B".into(),
            text: "!join :)".into(),
        };
        assert_eq!(read(SAID), Some(ServerLine::Event(ChatEvent::Said(said))));
        assert_eq!(read(&SAID.replace("#dust", "#other")), None);
        assert_eq!(read(&SAID.replace("room-id=1", "room-id=1;source-room-id=2")), None);
        assert_eq!(read(&SAID.replace("room-id=1", "room-id=1;source-room-id=1")), read(SAID));
    }

    #[test]
    fn clearing_one_user_removes_them_and_clearing_the_whole_chat_removes_nobody() {
        let removed = read("@ban-duration=60;target-user-id=77 :tmi.twitch.tv CLEARCHAT #dust :zoe");
        assert_eq!(removed, Some(ServerLine::Event(ChatEvent::Removed("twitch:77".into()))));
        assert_eq!(read("@room-id=1 :tmi.twitch.tv CLEARCHAT #dust"), None);
    }

    #[test]
    fn no_spoilt_line_causes_a_panic() {
        let mut random = Seed(1).stream();
        let mut understood = 0;
        for _ in 0..20_000 {
            let mut letters: Vec<char> = SAID.chars().collect();
            for _ in 0..random.between(1, 6) {
                let at = random.below(letters.len());
                letters[at] = *random.pick(&['@', ';', '=', ' ', ':', '!', '#', '\\', '李']).unwrap();
            }
            letters.truncate(random.below(2 * letters.len()));
            understood += u32::from(read(&String::from_iter(letters)).is_some());
        }
        assert!(understood > 100);
    }
}
