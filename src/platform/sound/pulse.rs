//! Plays through the desktop's sound server, PulseAudio or PipeWire, on its local socket. That takes no C library.

use super::mixer::Mixer;
use super::output::{Output, with_mixer};
use super::synth::RATE;
use pollster::block_on;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};
use std::fs;
use std::os::unix::net::UnixStream;
use std::sync::{Mutex, Weak};

/// A server's own default is two seconds, which would lag far behind the picture.
const LATENCY_SECONDS: f32 = 0.06;
/// For an account that has none. A server that needs no cookie still refuses an empty one.
const BLANK_COOKIE: [u8; 256] = [0; 256];

pub struct Stream {
    playback: PlaybackStream,
}

impl Stream {
    pub fn open(mixer: &Weak<Mutex<Mixer>>) -> Option<Stream> {
        let mut props = Props::new();
        props.set(Prop::MediaName, c"Outmarch");
        props.set(Prop::MediaRole, c"game");
        let target_length = (RATE * LATENCY_SECONDS) as u32 * size_of::<f32>() as u32;
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 1,
                sample_rate: RATE as u32,
            },
            channel_map: ChannelMap::mono(),
            buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..PlaybackStreamParams::default()
        };
        let mixer = mixer.clone();
        // To fill nothing ends the stream.
        let fill = move |buffer: &mut [u8]| {
            let mut filled = 0;
            with_mixer(&mixer, |mixer| {
                for sample in buffer.as_chunks_mut().0 {
                    *sample = mixer.sample(RATE).to_le_bytes();
                    filled += sample.len();
                }
            });
            filled
        };
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let client = Client::new_unix(c"Outmarch", socket, cookie.or(Some(BLANK_COOKIE.into()))).ok()?;
        let playback = block_on(client.create_playback_stream(params, fill.as_playback_source())).ok()?;
        Some(Stream { playback })
    }
}

impl Output for Stream {
    fn is_lost(&self) -> bool {
        block_on(self.playback.timing_info()).is_err()
    }
}
