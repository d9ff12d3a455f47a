//! The rules of `docs/architecture.md` on what may import what, checked against the source text.
//! `clippy.toml` holds the rules on single types and functions.

mod scan;

use scan::Crate;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Groups of modules. A module may import only itself and those of earlier groups.
type Layers<'a> = &'a [&'a [&'a str]];

const CRATE_LAYERS: Layers = &[
    &["base"],
    &["data"],
    &["world"],
    &["campaign"],
    &["adventure", "holdout"],
    &["net"],
    &["storage"],
    &["session"],
    &["together"],
    &["ui"],
    &["platform"],
    &["bot"],
    &["cli"],
];

const UI_LAYERS: Layers = &[
    &["toolkit"],
    &["map", "scene"],
    &["shell"],
    &["adventure", "holdout", "manual", "settings", "title", "viewer"],
    &["together"],
    &["app"],
];

/// These must give the same result on every system and in every run.
const RULES: [&str; 6] = ["base", "data", "world", "campaign", "adventure", "holdout"];

fn outmarch() -> Crate {
    Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

/// The child of `parent` that a module is in. Both are paths such as `crate::ui`.
fn child_of<'a>(parent: &str, module: &'a str) -> Option<&'a str> {
    module.strip_prefix(parent)?.strip_prefix("::")?.split("::").next()
}

/// Every import among the children of `parent` that goes upward or sideways.
fn layer_faults(code: &Crate, parent: &str, layers: Layers) -> BTreeSet<String> {
    let layer_of = |child: &str| layers.iter().position(|layer| layer.contains(&child));
    let mut faults = BTreeSet::new();
    for module in code.modules() {
        let Some(own) = child_of(parent, module) else { continue };
        if layer_of(own).is_none() {
            faults.insert(format!("{parent}::{own} is in no layer"));
        }
        for used in code.imports(module).named {
            let is_allowed = match child_of(parent, &used) {
                Some(other) => other == own || layer_of(other) < layer_of(own),
                // The parent gathers all its children, so it is above them.
                None => used != parent,
            };
            if !is_allowed {
                faults.insert(format!("{module} imports {used}"));
            }
        }
    }
    faults
}

/// The files under `parent` that are on a circle of imports, or on a way from one circle to another.
fn circles(code: &Crate, parent: &str) -> BTreeMap<String, BTreeSet<String>> {
    let inside = code.modules().filter(|module| module.starts_with(parent));
    let mut graph: BTreeMap<_, _> =
        inside.map(|module| (module.to_string(), code.imports(module).defining)).collect();
    // A file that imports none of those left, or that none of them imports, is on no circle.
    loop {
        let before = graph.clone();
        for imports in graph.values_mut() {
            imports.retain(|import| before.contains_key(import));
        }
        graph
            .retain(|module, imports| !imports.is_empty() && before.values().any(|all| all.contains(module)));
        if graph == before {
            return graph;
        }
    }
}

/// The modules that name anything in one of these other crates, or in these modules of theirs.
fn users_of(code: &Crate, forbidden: &[&str]) -> BTreeSet<String> {
    let is_forbidden =
        |path: &String| forbidden.iter().any(|name| path == name || child_of(name, path).is_some());
    code.modules()
        .filter(|module| code.imports(module).external.iter().any(is_forbidden))
        .map(String::from)
        .collect()
}

fn is_in_the_rules(module: &str) -> bool {
    child_of("crate", module).is_some_and(|top| RULES.contains(&top))
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    assert_eq!(layer_faults(&outmarch(), "crate", CRATE_LAYERS), BTreeSet::new());
}

#[test]
fn a_part_of_the_interface_imports_only_from_earlier_layers() {
    assert_eq!(layer_faults(&outmarch(), "crate::ui", UI_LAYERS), BTreeSet::new());
}

#[test]
fn no_files_of_the_interface_import_each_other_in_a_circle() {
    let code = outmarch();
    assert!(
        code.imports("crate::ui::adventure::screen")
            .defining
            .contains("crate::ui::toolkit::widgets::context")
    );
    let circles = circles(&code, "crate::ui");
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn only_platform_names_macroquad() {
    let users = users_of(&outmarch(), &["macroquad", "miniquad"]);
    let tops: BTreeSet<_> = users.iter().map(|module| child_of("crate", module)).collect();
    assert_eq!(tops, [Some("platform")].into(), "{users:?}");
}

#[test]
fn only_net_can_open_a_socket() {
    let sockets =
        ["iroh", "tokio", "rustls", "std::net::TcpStream", "std::net::TcpListener", "std::net::UdpSocket"];
    let users = users_of(&outmarch(), &sockets);
    let tops: BTreeSet<_> = users.iter().map(|module| child_of("crate", module)).collect();
    assert_eq!(tops, [Some("net")].into(), "{users:?}");
}

#[test]
fn the_rules_use_no_files_clocks_or_global_state() {
    let code = outmarch();
    let system = [
        "std::env",
        "std::fs",
        "std::net",
        "std::process",
        "std::time",
        "cpu_time",
        "directories",
        "tempfile",
    ];
    let users = users_of(&code, &system);
    assert!(users.iter().any(|module| child_of("crate::storage", module).is_some()));
    let with_statics = code.modules().filter(|module| code.has_static(module));
    let faults: Vec<_> =
        users.iter().map(String::as_str).chain(with_statics).filter(|it| is_in_the_rules(it)).collect();
    assert!(faults.is_empty(), "{faults:?}");
}

/// A crate of three layers, with `left` and `right` side by side in the middle one.
fn sample(low: &str, left: &str) -> Crate {
    Crate::of(&[
        ("crate", "mod low; mod left; mod right; mod top; pub use top::Top;"),
        ("crate::low", low),
        ("crate::left", left),
        ("crate::right", "mod inner; pub use inner::Right;"),
        ("crate::right::inner", "use crate::low::Low; pub struct Right(Low);"),
        ("crate::top", "use crate::{left::Left, right::Right}; pub struct Top(Left, Right);"),
    ])
}

const SAMPLE_LAYERS: Layers = &[&["low"], &["left", "right"], &["top"]];

#[test]
fn an_import_sideways_or_upward_is_found_however_it_is_written() {
    let ways = [
        "use crate::right::Right;",
        "use crate::{low::Low, right::{self as other}};",
        "use super::right::*;",
        "use super::*;",
        "fn f() -> crate::right::Right {}",
        "fn f() { use crate::top::Top; }",
        "pub use crate::right::Right;",
        "use crate::Top;",
    ];
    for way in ways {
        let faults = layer_faults(&sample("pub struct Low;", way), "crate", SAMPLE_LAYERS);
        assert!(faults.iter().any(|fault| fault.starts_with("crate::left imports")), "{way}");
    }
    let smuggled = sample("pub use crate::right::Right as Low2;", "use crate::low::Low2;");
    assert!(
        layer_faults(&smuggled, "crate", SAMPLE_LAYERS).contains("crate::left imports crate::right::inner")
    );
}

#[test]
fn comments_strings_and_test_items_import_nothing() {
    let left = r##"
        use crate::low::Low; // crate::top::Top
        const QUOTE: char = '"';
        const TEXT: &'static str = "use \" crate::top::Top; // static";
        const RAW: &str = r#"" crate::top::Top"#;
        #[cfg(test)]
        mod tests { fn f() { static X: u8 = 0; } use crate::top::Top; }
        #[cfg(test)]
        use crate::right::Right;
        fn f() { std::fs::read("") }
    "##;
    let code = sample("pub struct Low; static GLOBAL: u8 = 0;", left);
    assert_eq!(layer_faults(&code, "crate", SAMPLE_LAYERS), BTreeSet::new());
    assert_eq!(users_of(&code, &["std::fs"]), ["crate::left".to_string()].into());
    assert_eq!(["crate::low", "crate::left"].map(|module| code.has_static(module)), [true, false]);
}

#[test]
fn a_circle_is_found_through_a_re_export_but_a_re_export_alone_makes_none() {
    let files = |child: &str, parent: &str| {
        Crate::of(&[
            ("crate", "mod part;"),
            ("crate::part", &format!("mod a; mod b; pub use a::A; pub use b::B; {parent}")),
            ("crate::part::a", "use super::B; pub struct A(B);"),
            ("crate::part::b", child),
        ])
    };
    let on_circles = |code: Crate| circles(&code, "crate::part").into_keys().collect::<Vec<_>>();
    assert!(on_circles(files("pub struct B;", "")).is_empty());
    assert_eq!(on_circles(files("use super::A; pub struct B(A);", "")), ["crate::part::a", "crate::part::b"]);
    assert_eq!(
        on_circles(files("pub struct B(super::Parent);", "pub struct Parent(B);")),
        ["crate::part", "crate::part::b"]
    );
}
