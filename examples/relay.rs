//! An iroh relay with no TLS, for trying `--relay` on a network of one's own: `cargo run --example relay IP:PORT`.

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use std::error::Error;
use std::net::SocketAddr;

fn main() -> Result<(), Box<dyn Error>> {
    let socket: SocketAddr = std::env::args().nth(1).ok_or("give the IP:PORT to listen on")?.parse()?;
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new(socket));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let server = Server::spawn(config).await?;
        println!("http://{}", server.http_addr().ok_or("the relay has no address")?);
        std::future::pending().await
    })
}
