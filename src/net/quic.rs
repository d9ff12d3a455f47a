//! The real network, by iroh. Nothing else uses iroh's endpoints or tokio's runtime.
//!
//! An endpoint is built from the minimal preset, so it publishes no address, looks up no name and asks no gateway.

use super::{
    Address, Channel, ChatLink, ChatServer, LONGEST_FROM_HOST, LONGEST_TO_HOST, Link, LinkError, ListenError,
    Listener, Network, PublicKey, SecretKey, irc,
};
use iroh::endpoint::{Connection, QuicTransportConfig, RecvStream, SendStream, presets};
use iroh::{Endpoint, EndpointAddr, RelayMode, RelayUrl, TransportAddr};
use serde::{Deserialize, Serialize};
use std::net::{Ipv4Addr, SocketAddr};
use std::str::FromStr;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

const PROTOCOL: &[u8] = b"outmarch";
/// Short enough that a wrong invite is refused within ten seconds.
const DIAL_TIME: Duration = Duration::from_secs(8);
const KEEP_ALIVE: Duration = Duration::from_secs(3);
const IDLE_TIME: Duration = Duration::from_secs(10);
/// How long a last message has to get through.
const PARTING_TIME: Duration = Duration::from_secs(1);
/// How long a new endpoint has to learn this computer's addresses.
const ADDRESS_TIME: Duration = Duration::from_secs(1);
/// The most handshakes under way, and the most links that may wait for the host to take them.
const MOST_ARRIVING: usize = 256;
/// The bytes that may be on their way in each direction, beyond a link's queues.
const WINDOW: u32 = 256 << 10;
/// An invite holds no more sockets than this.
const MOST_SOCKETS: usize = 6;

/// A server that passes packets between those who cannot reach each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relay(RelayUrl);

impl Relay {
    /// One that iroh's makers run.
    pub fn public() -> Relay {
        Relay(iroh::defaults::prod::default_eu_relay().url)
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default().trim_end_matches('.')
    }
}

impl FromStr for Relay {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Relay, Self::Err> {
        let url = text.trim().parse::<RelayUrl>().ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Relay).ok_or("a relay is a URL such as https://relay.example.org")
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The system's network. Its thread starts when it is first needed.
pub struct Sockets {
    /// The one socket to use, if the command line named one.
    bind: Option<SocketAddr>,
    relay: Option<Relay>,
    chat_server: ChatServer,
    runtime: OnceLock<io::Result<Handle>>,
    /// Each open endpoint holds a clone.
    endpoints: Arc<()>,
}

impl Sockets {
    pub fn new(bind: Option<SocketAddr>, relay: Option<Relay>, chat_server: ChatServer) -> Sockets {
        Sockets { bind, relay, chat_server, runtime: OnceLock::new(), endpoints: Arc::default() }
    }

    fn runtime(&self) -> Result<&Handle, String> {
        let start = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            let handle = runtime.handle().clone();
            let run = move || runtime.block_on(std::future::pending::<()>());
            thread::Builder::new().name("network".into()).spawn(run)?;
            Ok(handle)
        };
        self.runtime.get_or_init(start).as_ref().map_err(io::Error::to_string)
    }
}

/// Gives the other ends a moment to hear that their connections are closed.
impl Drop for Sockets {
    fn drop(&mut self) {
        let began = Instant::now();
        while Arc::strong_count(&self.endpoints) > 1 && began.elapsed() < PARTING_TIME {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Network for Sockets {
    fn listen(
        &self,
        key: &SecretKey,
        last: Option<SocketAddr>,
        relay: Option<&Relay>,
    ) -> Result<Listener, ListenError> {
        let mut socket = self.bind.or(last).unwrap_or((Ipv4Addr::UNSPECIFIED, 0).into());
        if let Some(last) = last.filter(|_| socket.port() == 0) {
            socket.set_port(last.port());
        }
        let failed = |cause| ListenError { socket, cause };
        let runtime = self.runtime().map_err(failed)?;
        let endpoint = runtime.block_on(bind(key.clone(), Some(socket), relay.cloned())).map_err(failed)?;
        let bound = endpoint.bound_sockets().first().copied().unwrap_or(socket);
        let sockets = if socket.ip().is_unspecified() { own_sockets(&endpoint) } else { vec![bound] };
        let (acceptor, arrivals) = mpsc::sync_channel(MOST_ARRIVING);
        let (open, shut) = oneshot::channel::<()>();
        let counted = self.endpoints.clone();
        runtime.spawn(async move {
            tokio::select! { () = accept_all(&endpoint, acceptor) => {}, _ = shut => {} }
            endpoint.close().await;
            drop(counted);
        });
        let address = Address { key: key.public(), sockets, relay: relay.cloned() };
        Ok(Listener { address, bound, arrivals, _open: Box::new(open) })
    }

    fn dial(&self, key: &SecretKey, address: &Address) -> Link {
        let (own, far) = Link::pair(key.public(), address.key);
        let (key, address, socket, counted) =
            (key.clone(), address.clone(), self.bind, self.endpoints.clone());
        let task = async move |far: Link| {
            // Each call has an endpoint of its own, so it has no stale paths to a host that has been restarted.
            match bind(key, socket, address.relay.clone()).await {
                Ok(endpoint) => {
                    call(&endpoint, &address, far).await;
                    endpoint.close().await;
                }
                Err(cause) => far.fail(LinkError::Local(cause)),
            }
            drop(counted);
        };
        match self.runtime() {
            Ok(runtime) => _ = runtime.spawn(task(far)),
            Err(cause) => far.fail(LinkError::Local(cause)),
        }
        own
    }

    fn read_chat(&self, channel: &Channel) -> ChatLink {
        irc::read(self.chat_server.clone(), channel.clone())
    }

    fn own_relay(&self) -> Option<&Relay> {
        self.relay.as_ref()
    }
}

/// iroh's errors leave their causes out of their own words.
fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    let causes = std::iter::successors(Some(error), |error| error.source());
    causes.last().unwrap_or(error).to_string()
}

async fn bind(key: SecretKey, socket: Option<SocketAddr>, relay: Option<Relay>) -> Result<Endpoint, String> {
    let limits = QuicTransportConfig::builder()
        .keep_alive_interval(KEEP_ALIVE)
        .max_idle_timeout(IDLE_TIME.try_into().ok())
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_receive_buffer_size(None)
        .stream_receive_window(WINDOW.into())
        .send_window(WINDOW.into());
    let mut builder = Endpoint::builder(presets::Minimal)
        .secret_key(iroh::SecretKey::from_bytes(&key.0))
        .alpns(vec![PROTOCOL.into()])
        .relay_mode(relay.map_or(RelayMode::Disabled, |relay| RelayMode::custom([relay.0])))
        .transport_config(limits.build());
    if let Some(socket) = socket {
        builder = builder.clear_ip_transports().bind_addr(socket).map_err(|error| root_cause(&error))?;
    }
    builder.bind().await.map_err(|error| root_cause(&error))
}

/// This computer's addresses, for an endpoint that listens on all of them.
fn own_sockets(endpoint: &Endpoint) -> Vec<SocketAddr> {
    let began = Instant::now();
    while endpoint.addr().ip_addrs().next().is_none() && began.elapsed() < ADDRESS_TIME {
        thread::sleep(Duration::from_millis(5));
    }
    endpoint.addr().ip_addrs().take(MOST_SOCKETS).copied().collect()
}

async fn accept_all(endpoint: &Endpoint, acceptor: SyncSender<Link>) {
    let own = PublicKey(*endpoint.id().as_bytes());
    let permits = Arc::new(Semaphore::new(MOST_ARRIVING));
    while let Some(incoming) = endpoint.accept().await {
        // One that gets no permit is refused as it is dropped.
        let Ok(permit) = permits.clone().try_acquire_owned() else { continue };
        let acceptor = acceptor.clone();
        tokio::spawn(async move {
            let greet = async {
                let connection = incoming.await.ok()?;
                Some((connection.accept_bi().await.ok()?, connection))
            };
            let (streams, connection) = timeout(DIAL_TIME, greet).await.ok()??;
            drop(permit);
            let (hosts_end, far) = Link::pair(own, PublicKey(*connection.remote_id().as_bytes()));
            acceptor.try_send(hosts_end).ok()?;
            carry(connection, streams, far, LONGEST_TO_HOST).await;
            Some(())
        });
    }
}

async fn call(endpoint: &Endpoint, address: &Address, far: Link) {
    let connect = async {
        let sockets = address.sockets.iter().take(MOST_SOCKETS).copied().map(TransportAddr::Ip);
        let relay = address.relay.clone().map(|relay| TransportAddr::Relay(relay.0));
        let id = iroh::PublicKey::from_bytes(&address.key.0).ok()?;
        let connection =
            endpoint.connect(EndpointAddr::from_parts(id, sockets.chain(relay)), PROTOCOL).await.ok()?;
        Some((connection.open_bi().await.ok()?, connection))
    };
    let connected = tokio::select! {
        connected = timeout(DIAL_TIME, connect) => connected.ok().flatten(),
        () = far.outgoing.closed() => None,
    };
    match connected {
        Some((streams, connection)) => carry(connection, streams, far, LONGEST_FROM_HOST).await,
        None => far.fail(LinkError::Unreachable),
    }
}

/// Passes messages both ways, each after its length, until either end has gone or one is longer than `longest`.
async fn carry(
    connection: Connection,
    (mut send, mut receive): (SendStream, RecvStream),
    far: Link,
    longest: usize,
) {
    let Link { outgoing, mut incoming, .. } = far;
    let read = async {
        loop {
            let mut length = [0; 4];
            receive.read_exact(&mut length).await.ok()?;
            let mut message = vec![0; Some(u32::from_be_bytes(length) as usize).filter(|&it| it <= longest)?];
            receive.read_exact(&mut message).await.ok()?;
            if outgoing.send(Ok(message)).await.is_err() {
                // The link has been dropped, and its last messages are still being written.
                return std::future::pending::<Option<()>>().await;
            }
        }
    };
    let write = async {
        while let Some(Ok(message)) = incoming.recv().await {
            send.write_all(&[&(message.len() as u32).to_be_bytes(), &message[..]].concat()).await.ok()?;
        }
        send.finish().ok()?;
        send.stopped().await.ok()
    };
    let give_up = async {
        outgoing.closed().await;
        tokio::time::sleep(PARTING_TIME).await;
    };
    tokio::select! { _ = read => {}, _ = write => {}, () = give_up => {} }
    connection.close(0_u8.into(), b"");
}
