//! Files over the stated limits, given to a program that may use no more than 512 MB. Only Linux enforces such a cap.

use crate::common::Home;
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::process::Command;
use std::time::Instant;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// The program, with its memory capped.
fn capped(home: &Home, args: &[&str]) -> Command {
    let game = home.command(args);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 524288 && exec \"$@\"", "sh"]).arg(game.get_program()).args(game.get_args());
    shell.current_dir(home.scratch.path());
    shell
}

#[track_caller]
fn assert_refused(home: &Home, args: &[&str], words: &str) {
    let began = Instant::now();
    let output = capped(home, args).output().unwrap();
    println!("{args:?} was refused in {} ms", began.elapsed().as_millis());
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(words), "{args:?}: {error}");
}

#[test]
fn a_file_over_a_limit_is_refused_within_512_mb() {
    let home = Home::new();
    let load = ["script", "--load", "Ada"];
    home.play(&["--seed", "1", "--name", "Ada"], "wait");
    let scratch = home.scratch.path();
    let bomb = gzip(&vec![b' '; 600 << 20]);
    let saves = home.named("save-");
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(File::open(&saves[0]).unwrap())).unwrap();

    // With a number past any that the game has used, and no end to it.
    let journal = File::create(saves[0].with_file_name("journal-99.txt")).unwrap();
    journal.set_len(1 << 30).unwrap();
    assert_refused(&home, &load, "more than 64 MiB");
    journal.set_len(0).unwrap();
    let too_wide = gzip(text.replace("blocks:129", "blocks:9999").as_bytes());
    for (bytes, words) in [
        (&bomb, "more than 64 MiB"),
        (&too_wide, "129 to 513 blocks"),
        (&gzip("(state:".repeat(1 << 20).as_bytes()), "damaged"),
    ] {
        for save in &saves {
            fs::write(save, bytes).unwrap();
        }
        assert_refused(&home, &load, words);
    }

    let frame = ((bomb.len() as u128) << 96).to_le_bytes();
    fs::write(scratch.join("bomb.omr"), [&b"Outmarch recording of heroes\n"[..], &frame, &bomb].concat())
        .unwrap();
    assert_refused(&home, &["replay", "bomb.omr", "--verify"], "more than 64 MiB");
    let mut report = zip::ZipWriter::new(File::create(scratch.join("bomb.zip")).unwrap());
    report.start_file("note.txt", zip::write::SimpleFileOptions::default()).unwrap();
    report.write_all(&vec![b' '; 65 << 20]).unwrap();
    report.finish().unwrap();
    assert_refused(&home, &["replay", "bomb.zip", "--verify"], "more than 64 MiB");

    File::create(scratch.join("items.ron")).unwrap().set_len(1 << 30).unwrap();
    assert_refused(&home, &["check-data", "--data", "."], "more than 64 MiB");
}

#[test]
fn a_script_line_of_300_mb_is_refused_within_512_mb_and_the_next_is_obeyed() {
    let mut script = tempfile::tempfile().unwrap();
    script.seek(SeekFrom::Start(300 << 20)).unwrap();
    script.write_all(b"\nwait\n").unwrap();
    script.rewind().unwrap();
    let home = Home::new();
    let output = capped(&home, &["script", "--seed", "1"]).stdin(script).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let replies: Vec<serde_json::Value> =
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((output.status.code(), replies.len()), (Some(0), 2));
    assert!(replies[0]["error"].as_str().unwrap().contains("64 KiB") && replies[1]["turn"] == 1, "{out}");
}
