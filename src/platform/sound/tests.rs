use super::synth::{self, RATE};
use super::*;

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// How far the mean is from zero.
fn dc_offset(samples: &[f32]) -> f32 {
    (samples.iter().sum::<f32>() / samples.len() as f32).abs()
}

fn steps(samples: &[f32]) -> Vec<f32> {
    samples.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The pitch of a sine that would move as fast. Harsh sounds have a high one.
fn brightness(samples: &[f32]) -> f32 {
    rms(&steps(samples)) / rms(samples) * RATE / std::f32::consts::TAU
}

#[test]
fn every_cue_is_audible_soft_centred_and_without_clicks() {
    for (cue, recipe) in &GameData::built_in().sounds.cues {
        let samples = synth::cue(recipe);
        let peak_of_all = peak(&samples);
        let rms = rms(&samples);
        let brightness = brightness(&samples);
        assert!((0.05..=0.51).contains(&peak_of_all), "{cue:?} peaks at {peak_of_all}");
        assert!((0.01..0.15).contains(&rms), "{cue:?} has an RMS of {rms}");
        assert!((60.0..4000.0).contains(&brightness), "{cue:?} is about {brightness} Hz");
        assert!(dc_offset(&samples) < 0.003, "{cue:?} is off centre by {}", dc_offset(&samples));
        let ends = [&samples[..8], &samples[samples.len() - 8..]].concat();
        assert!(peak(&ends) < peak_of_all / 50.0, "{cue:?} clicks");
    }
}

#[test]
fn every_ambience_is_quiet_unbroken_and_seamless() {
    let data = GameData::built_in();
    let (_, silence) = &data.sounds.ambiences[Ambience::Silence as usize];
    assert_eq!(peak(&synth::ambience(silence)), 0.0);
    for (ambience, recipe) in &data.sounds.ambiences[1..] {
        let samples = synth::ambience(recipe);
        assert!(peak(&samples) < 0.12 && dc_offset(&samples) < 0.0005, "{ambience:?}");
        assert!(brightness(&samples) < 4000.0, "{ambience:?} is about {} Hz", brightness(&samples));
        for second in samples.chunks(RATE as usize) {
            assert!((0.003..0.04).contains(&rms(second)), "{ambience:?} has a second at {}", rms(second));
        }
        let end = &samples[samples.len() - 4000..];
        let start = &samples[..4000];
        let seam = (start[0] - end[3999]).abs();
        assert!(seam <= peak(&steps(end)).max(peak(&steps(start))), "{ambience:?} jumps by {seam}");
        assert!((0.5..2.0).contains(&(rms(end) / rms(start))), "{ambience:?} changes level at its seam");
    }
}

/// Loads the built-in data with the first `from` in `sounds.ron` replaced.
fn edited(from: &str, to: &str) -> Result<GameData, String> {
    let text = GameData::built_in_text("sounds.ron");
    assert!(text.contains(from));
    GameData::load(&[("sounds.ron".into(), text.replacen(from, to, 1))].into()).map_err(|it| it.to_string())
}

#[test]
fn a_missing_repeated_or_unplayable_recipe_is_named() {
    for (from, to, message) in [
        ("(Step,", "(Swing,", "sounds.ron:3: Step: it has no recipe"),
        ("(Swing,", "(Step,", "sounds.ron:4: Step: it has more than one recipe"),
        ("(Night,", "(Desert,", "Night: it has no recipe"),
        ("peak: 0.09", "peak: NaN", "sounds.ron:4: Step: peak is 0 to 1, not NaN"),
        ("(150, 90)", "(150, 0)", "Step: a pitch is 20 to 12000, not 0"),
        ("seconds: 0.09", "seconds: 1e9", "Step: seconds is 0.01 to 6"),
        ("scatter: (8, 4)", "scatter: (200, 4)", "Day: the length of all notes together is 0 to 600"),
    ] {
        let error = edited(from, to).err().expect("an error");
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_recipe_at_the_limits_still_gives_samples_in_range() {
    let layer = "pitch: (12000, 20), gain: 10, length: 0.01, attack: 0.01, notes: (0.04, [36, -36, 0])";
    for wave in ["Metal", "Rumble", "Hiss(30)"] {
        let wild = format!("layers: [(wave: {wave}, {layer}, vibrato: (200, 12), scatter: (255, 24)),");
        let data = edited("layers: [", &wild).unwrap();
        let (_, recipe) = &data.sounds.cues[0];
        assert!(peak(&synth::cue(recipe)) <= 0.091);
    }
}

const DEVICE_RATE: f32 = 48_000.0;

/// The next seconds of the mixer's output.
fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    (0..(seconds * DEVICE_RATE) as usize).map(|_| mixer.sample(DEVICE_RATE)).collect()
}

/// A mixer at full volume, with every cue's samples.
fn mixer() -> Mixer {
    let mut mixer = Mixer::new();
    for (cue, recipe) in &GameData::built_in().sounds.cues {
        mixer.set_cue(*cue, synth::cue(recipe), 0.0);
    }
    mixer.play(&[], Ambience::Silence, 1.0);
    listen(&mut mixer, 0.1);
    mixer
}

#[test]
fn a_cue_sounds_once_however_often_a_frame_asks() {
    let mut mixer = mixer();
    mixer.play(&[Cue::Hit], Ambience::Silence, 1.0);
    let once = listen(&mut mixer, 0.2);
    assert!(peak(&once) > 0.3 && peak(&listen(&mut mixer, 0.1)) == 0.0);
    mixer.play(&[Cue::Hit; 40], Ambience::Silence, 1.0);
    assert!(listen(&mut mixer, 0.2) == once);
}

#[test]
fn every_cue_at_once_does_not_clip_and_no_volume_is_silence() {
    let mut mixer = mixer();
    mixer.play(Cue::ALL, Ambience::Silence, 7.0);
    assert!((0.5..1.0).contains(&peak(&listen(&mut mixer, 0.3))));
    for volume in [0.0, -1.0, f32::NAN] {
        mixer.play(Cue::ALL, Ambience::Day, volume);
        listen(&mut mixer, 0.06);
        assert_eq!(peak(&listen(&mut mixer, 0.2)), 0.0);
    }
}

#[test]
fn one_ambience_fades_into_the_next() {
    let mut mixer = mixer();
    mixer.set_ambience(Ambience::Day, vec![0.1; 100]);
    mixer.set_ambience(Ambience::Night, vec![-0.1; 100]);
    let mut heard = Vec::new();
    for (ambience, level) in [(Ambience::Day, 0.1), (Ambience::Night, -0.1), (Ambience::Silence, 0.0)] {
        mixer.play(&[], ambience, 1.0);
        heard.extend(listen(&mut mixer, 2.0));
        assert!((heard.last().unwrap() - level).abs() < 0.001);
    }
    assert!(peak(&steps(&heard)) < 1e-4);
}

/// ALSA takes the name of its configuration from the environment, so the speaker plays in a second process. That
/// starts with no device, and then gets one which writes to a file.
#[cfg(all(cpal, target_os = "linux"))]
#[test]
fn with_no_device_nothing_is_printed_and_one_that_comes_later_is_played() {
    use std::time::{Duration, Instant};
    use std::{env, fs, process, thread};

    let Some(recording) = env::var_os("OUTMARCH_TEST_RECORDING") else {
        let folder = tempfile::TempDir::new().unwrap();
        let config = folder.path().join("alsa.conf");
        let recording = folder.path().join("recording.raw");
        fs::write(&config, "pcm.!default nowhere").unwrap();
        let mut child = process::Command::new(env::current_exe().unwrap());
        child.args(["--nocapture", "one_that_comes_later_is_played"]);
        let output = child
            .env("ALSA_CONFIG_PATH", config)
            .env("OUTMARCH_TEST_RECORDING", &recording)
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert!(recording.exists());
        return;
    };

    let mut speaker = Speaker::new(GameData::built_in());
    // Long enough for a first try to fail, and for ALSA to see the file's time change.
    thread::sleep(Duration::from_secs(2));
    let recorder = format!("pcm.!default {{ type file; file {recording:?}; slave.pcm {{ type null }} }}");
    fs::write(env::var_os("ALSA_CONFIG_PATH").unwrap(), recorder).unwrap();
    let began = Instant::now();
    while !fs::read(&recording).is_ok_and(|bytes| bytes.iter().filter(|&&it| it != 0).count() > 20_000) {
        assert!(began.elapsed() < Duration::from_secs(60), "nothing was played");
        speaker.play(&[Cue::Bell], Ambience::Silence, 1.0);
        thread::sleep(Duration::from_millis(20));
    }
}
