//! A window that cannot be opened.

use crate::common::Home;
use crate::harness::Display;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

#[track_caller]
fn assert_fails_with(mut command: Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(
        message.contains(cause) && !message.contains("no display") && !message.contains("panicked"),
        "{message}"
    );
}

/// The game, with an empty file found in place of each of these libraries.
fn with_broken_libraries(display: &Display, home: &Home, libraries: &[&str]) -> Command {
    for library in libraries {
        // Both the name with its version and the one without.
        for name in [library, library.rsplit_once('.').unwrap().0] {
            fs::write(home.scratch.path().join(name), "").unwrap();
        }
    }
    let mut command = display.command(home, &["new", "--seed", "1"]);
    command.env("LD_LIBRARY_PATH", home.scratch.path());
    command
}

#[test]
fn a_library_that_cannot_be_loaded_is_named_and_no_hero_is_stored() {
    let display = Display::start("us");
    for libraries in [&["libXi.so.6"][..], &["libxkbcommon.so.0"], &["libGL.so.1", "libEGL.so.1"]] {
        let home = Home::new();
        assert_fails_with(with_broken_libraries(&display, &home, libraries), libraries[0]);
        assert!(!home.path.exists());
    }
}

#[test]
fn a_display_without_opengl_is_said_to_lack_it() {
    let display = Display::without_opengl();
    let home = Home::new();
    assert_fails_with(with_broken_libraries(&display, &home, &["libEGL.so.1"]), "OpenGL is missing");
}

#[test]
fn with_no_terminal_the_cause_is_shown_in_a_box() {
    let display = Display::start("us");
    let home = Home::new();
    let zenity = home.scratch.path().join("zenity");
    fs::write(&zenity, "#!/bin/sh\necho \"$*\" >shown\n").unwrap();
    fs::set_permissions(&zenity, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = with_broken_libraries(&display, &home, &["libXi.so.6"]);
    let status = command.env("PATH", home.scratch.path()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(status.code(), Some(1));
    let shown = || fs::read_to_string(home.scratch.path().join("shown")).ok().filter(|it| it.ends_with('\n'));
    assert!(display.wait_for("a message box", shown).contains("libXi.so.6"));
}
