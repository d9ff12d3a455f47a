//! The rules of `docs/architecture.md`, checked against the source text.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const MODULES: [&str; 11] =
    ["base", "data", "world", "adventure", "holdout", "storage", "session", "ui", "platform", "bot", "cli"];
/// These must give the same result on every system and in every run.
const PURE: &[&str] = MODULES.split_at(5).0;

struct Source {
    /// From `src`.
    path: PathBuf,
    /// The words and the marks between them, less comments and items that exist only in tests.
    tokens: Vec<String>,
}

fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if let Some(indent) = line.strip_suffix("#[cfg(test)]") {
            // rustfmt ends a block at the indent where it began.
            if lines.next().is_some_and(|item| item.ends_with('{')) {
                lines.find(|line| line.strip_prefix(indent).is_some_and(|rest| rest.starts_with('}')));
            }
            continue;
        }
        let mut rest = line.split("//").next().unwrap().trim();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(rest.len());
            let (token, after) =
                rest.split_at(if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) });
            tokens.push(token.to_string());
            rest = after.trim_start();
        }
    }
    tokens
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Tests are left out: they may reach anywhere.
fn sources(modules: &[&str]) -> Vec<Source> {
    let mut paths: Vec<_> = modules.iter().map(|module| root().join(module)).collect();
    let mut sources = Vec::new();
    while let Some(path) = paths.pop() {
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let tokens = tokens(&fs::read_to_string(&path).unwrap());
            sources.push(Source { path: path.strip_prefix(root()).unwrap().into(), tokens });
        }
    }
    assert!(sources.len() >= modules.len());
    sources
}

impl Source {
    fn has(&self, phrase: &str) -> bool {
        let phrase = tokens(phrase);
        self.tokens.windows(phrase.len()).any(|window| window == phrase)
    }

    /// What follows each path that starts at the crate's root, by `crate::` or by enough `super::`.
    fn imports(&self) -> impl Iterator<Item = &str> {
        let depth = self.path.iter().count() - usize::from(self.path.ends_with("mod.rs"));
        ["crate::".into(), "super::".repeat(depth)].into_iter().flat_map(|start| {
            let start = tokens(&start);
            let paths = self.tokens.windows(start.len() + 1).filter(move |it| it.starts_with(&start));
            paths.map(|path| path.last().unwrap().as_str())
        })
    }
}

#[track_caller]
fn forbid(sources: &[Source], phrases: impl IntoIterator<Item = impl AsRef<str>>) {
    for phrase in phrases {
        let phrase = phrase.as_ref();
        let users: Vec<_> = sources.iter().filter(|it| it.has(phrase)).map(|it| &it.path).collect();
        assert!(users.is_empty(), "`{phrase}` is used in {users:?}");
    }
}

#[test]
fn the_scan_sees_code_but_not_comments_or_test_items() {
    let text = "use crate::ui::App; // fs\n#[cfg(test)]\nfn f() {\n    Instant::now();\n}\nsuper::tools::g(x.sin());";
    let source = Source { path: "base/mod.rs".into(), tokens: tokens(text) };
    assert_eq!(source.imports().collect::<Vec<_>>(), ["ui", "tools"]);
    assert_eq!([".sin(", "fs", "Instant"].map(|phrase| source.has(phrase)), [true, false, false]);
}

#[test]
fn every_module_is_in_the_order() {
    let lib = tokens(&fs::read_to_string(root().join("lib.rs")).unwrap());
    let declared: Vec<_> = lib.windows(2).filter(|pair| pair[0] == "mod").map(|pair| &pair[1]).collect();
    assert_eq!(declared, MODULES);
}

#[test]
fn a_module_imports_only_those_above_it() {
    for (index, module) in MODULES.into_iter().enumerate() {
        for source in sources(&[module]) {
            for import in source.imports() {
                assert!(MODULES[..=index].contains(&import), "{:?} imports `crate::{import}`", source.path);
            }
        }
    }
}

#[test]
fn the_two_modes_know_nothing_of_each_other() {
    assert!(sources(&["holdout"]).iter().all(|source| source.imports().all(|it| it != "adventure")));
}

#[test]
fn only_platform_names_macroquad() {
    let (platform, others): (Vec<_>, Vec<_>) =
        sources(&MODULES).into_iter().partition(|source| source.path.starts_with("platform"));
    assert!(platform.iter().any(|source| source.has("macroquad")));
    forbid(&others, ["macroquad", "miniquad"]);
}

#[test]
fn the_rules_use_no_clock_files_or_global_state() {
    let sources = sources(PURE);
    forbid(&sources, ["Instant", "SystemTime", "cpu_time", "std::time", "fs::", "std::fs", "File::"]);
    forbid(&sources, ["std::env", "std::process", "std::net", "tempfile", "directories"]);
    forbid(&sources, ["thread_local", "RandomState", "DefaultHasher"]);
    for source in sources {
        let is_global = |pair: &[String]| pair[1] == "static" && pair[0] != "'";
        assert!(!source.tokens.windows(2).any(is_global), "{:?} has a static", source.path);
    }
}

#[test]
fn the_rules_never_iterate_in_hash_order() {
    // Text cannot tell which collection a loop is over, so hash tables are kept out of all but the search.
    let (search, others): (Vec<_>, Vec<_>) =
        sources(PURE).into_iter().partition(|source| source.path == Path::new("base/path.rs"));
    forbid(&others, ["HashMap", "HashSet"]);
    // The search's one table goes straight behind a trait that can only look things up.
    assert_eq!(search[0].tokens.iter().filter(|it| *it == "HashMap").count(), 3, "import, impl and use");
    assert!(
        search[0].has("find_with(HashMap::with_capacity_and_hasher(")
            && search[0].has("mut best: impl Ledger")
    );
    assert!(search[0].has("trait Ledger<N> { fn entry(&mut self, node: N) -> &mut (u32, N); }"));
    let walks = ["iter", "iter_mut", "into_iter", "keys", "values", "values_mut", "drain", "retain"];
    forbid(&search, walks.map(|walk| format!("self.{walk}(")));
    forbid(&search, ["in self", "in &self", "in &mut self", "HashSet"]);
}

#[test]
fn the_rules_use_no_function_whose_rounding_differs_between_systems() {
    let functions = "sin cos tan sin_cos asin acos atan atan2 sinh cosh tanh asinh acosh atanh \
                     exp exp2 exp_m1 ln ln_1p log log2 log10 powf powi cbrt hypot";
    let forms = |name| [format!(".{name}("), format!("f32::{name}"), format!("f64::{name}")];
    forbid(&sources(PURE), functions.split_whitespace().flat_map(forms));
}
