//! Reads enough Rust to tell which files each file of a crate imports. Tests are left out: they may reach anywhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::Path;
use std::slice;

/// A crate's files, by the path of each one's module, such as `crate::ui::app`.
#[derive(Default)]
pub struct Crate {
    files: BTreeMap<String, File>,
}

#[derive(Default)]
struct File {
    /// The tokens outside `use` declarations.
    body: Vec<String>,
    uses: Vec<Use>,
}

/// One leaf of a `use` declaration.
struct Use {
    /// The name that it brings into scope.
    name: String,
    path: Vec<String>,
    is_public: bool,
}

/// What one file imports.
#[derive(Default)]
pub struct Imports {
    /// The modules that define what its own code uses. What it only re-exports does not count.
    pub defining: BTreeSet<String>,
    /// The modules that define or re-export anything that it names.
    pub named: BTreeSet<String>,
    /// The paths that it names in other crates.
    pub external: BTreeSet<String>,
}

impl Crate {
    pub fn read(src: &Path) -> Crate {
        let mut code = Crate::default();
        code.read_module("crate", &src.join("lib.rs"), src);
        code
    }

    /// A crate from each module's path and text.
    pub fn of(files: &[(&str, &str)]) -> Crate {
        Crate { files: files.iter().map(|(module, text)| (module.to_string(), File::parse(text))).collect() }
    }

    /// Reads a module's file, and those of the modules that it declares, which are in `folder`.
    fn read_module(&mut self, module: &str, path: &Path, folder: &Path) {
        let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let file = File::parse(&text);
        for tokens in file.body.windows(3) {
            if tokens[0] == "mod" && tokens[2] == ";" {
                let folder = folder.join(&tokens[1]);
                let own_file = folder.with_extension("rs");
                let path = if own_file.exists() { own_file } else { folder.join("mod.rs") };
                self.read_module(&format!("{module}::{}", tokens[1]), &path, &folder);
            }
        }
        self.files.insert(module.into(), file);
    }

    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn has_static(&self, module: &str) -> bool {
        self.files[module].body.iter().any(|token| token == "static")
    }

    pub fn imports(&self, module: &str) -> Imports {
        let file = &self.files[module];
        let mut imports = Imports::default();
        for import in &file.uses {
            let definer = self.resolve(module, &import.path, Some(&import.name), &mut imports);
            if !import.is_public || file.body.contains(&import.name) {
                imports.defining.extend(definer);
            }
        }
        for path in file.inline_paths() {
            let definer = self.resolve(module, &path, None, &mut imports);
            imports.defining.extend(definer);
        }
        imports.defining.remove(module);
        imports
    }

    /// The module that defines what `path` names in `start`, unless it is in another crate. `own_name` is that of the
    /// `use` that the path is in, which cannot refer to itself.
    fn resolve(
        &self,
        start: &str,
        path: &[String],
        own_name: Option<&str>,
        imports: &mut Imports,
    ) -> Option<String> {
        let mut module = start.to_string();
        for (index, name) in path.iter().enumerate() {
            let child = format!("{module}::{name}");
            let is_itself = module == start && own_name == Some(name);
            let import = self.files[&module].uses.iter().find(|import| import.name == *name && !is_itself);
            if name == "crate" {
                module = name.clone();
            } else if name == "super" {
                module.truncate(module.rfind("::")?);
            } else if name == "self" {
                continue;
            } else if self.files.contains_key(&child) {
                module = child;
            } else if let Some(import) = import.filter(|_| name != "*") {
                imports.named.insert(module.clone());
                let whole = [&import.path, &path[index + 1..]].concat();
                return self.resolve(&module, &whole, Some(name), imports);
            } else if index == 0 {
                imports.external.insert(path.join("::"));
                return None;
            } else {
                break;
            }
        }
        imports.named.insert(module.clone());
        Some(module)
    }
}

type Tokens<'a> = Peekable<slice::Iter<'a, String>>;

impl File {
    fn parse(text: &str) -> File {
        let all = without_test_items(&tokenise(text));
        let mut file = File::default();
        let mut tokens = all.iter().peekable();
        while let Some(token) = tokens.next() {
            // `use<'a>` is a bound on a type, not a declaration.
            if token == "use" && tokens.peek().is_some_and(|next| *next != "<") {
                let is_public = file.body.last().is_some_and(|last| last == "pub" || last == ")");
                file.parse_use_tree(&mut tokens, Vec::new(), is_public);
            } else {
                file.body.push(token.clone());
            }
        }
        // `pub(super)` and `pub(in crate::x)` import nothing.
        while let Some(at) = file.body.windows(2).position(|pair| pair == ["pub", "("]) {
            let length = file.body[at..].iter().position(|token| token == ")").unwrap();
            file.body.drain(at..=at + length);
        }
        file
    }

    fn parse_use_tree(&mut self, tokens: &mut Tokens, mut path: Vec<String>, is_public: bool) {
        loop {
            let token = tokens.next().unwrap();
            if token == "{" {
                while tokens.next_if(|next| *next == "}").is_none() {
                    self.parse_use_tree(tokens, path.clone(), is_public);
                    tokens.next_if(|next| *next == ",");
                }
                return;
            }
            if token != "self" || path.is_empty() {
                path.push(token.clone());
            }
            if tokens.next_if(|next| *next == "::").is_none() {
                break;
            }
        }
        let name = if tokens.next_if(|next| *next == "as").is_some() { tokens.next() } else { path.last() };
        self.uses.push(Use { name: name.unwrap().clone(), path: path.clone(), is_public });
    }

    /// Each path of two or more names in the body.
    fn inline_paths(&self) -> BTreeSet<Vec<String>> {
        let runs = self.body.chunk_by(|a, b| a == "::" || b == "::");
        let names = runs.map(|run| run.iter().filter(|token| *token != "::").cloned().collect::<Vec<_>>());
        names.filter(|names| names.len() > 1).collect()
    }
}

/// Splits text into words, lifetimes, `::` and single marks. Comments, strings and characters are dropped.
fn tokenise(text: &str) -> Vec<String> {
    let word_length =
        |text: &str| text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = ignored_length(rest).unwrap_or_else(|| {
            let length = match first {
                '\'' => 1 + word_length(&rest[1..]),
                _ if rest.starts_with("::") => 2,
                _ => word_length(rest).max(first.len_utf8()),
            };
            tokens.push(rest[..length].to_string());
            length
        });
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the comment, string or character that the text starts with, if it does.
fn ignored_length(text: &str) -> Option<usize> {
    let through =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let mut chars = text.char_indices();
    match [chars.next(), chars.next(), chars.next()].map(|next| next.map(|(_, it)| it)) {
        [Some('/'), Some('/'), _] => Some(through(2, "\n")),
        [Some('/'), Some('*'), _] => Some(through(2, "*/")),
        [Some('r'), Some('"'), _] => Some(through(2, "\"")),
        [Some('r'), Some('#'), Some('"')] => Some(through(3, "\"#")),
        [Some('\''), Some('\\'), _] => Some(through(3, "'")),
        [Some('\''), _, Some('\'')] => Some(through(1, "'")),
        [Some('"'), ..] => {
            let mut inside = text.char_indices().skip(1);
            loop {
                match inside.next()? {
                    (_, '\\') => _ = inside.next(),
                    (at, '"') => return Some(at + 1),
                    _ => {}
                }
            }
        }
        _ => None,
    }
}

/// Drops each item, field or statement that is marked `#[cfg(test)]`.
fn without_test_items(mut tokens: &[String]) -> Vec<String> {
    let mark = tokenise("#[cfg(test)]");
    let mut kept = Vec::new();
    while let Some((first, rest)) = tokens.split_first() {
        if let Some(item) = tokens.strip_prefix(mark.as_slice()) {
            tokens = &item[item_length(item)..];
        } else {
            kept.push(first.clone());
            tokens = rest;
        }
    }
    kept
}

/// An item runs to the end of its block or to a semicolon, and a field to a comma.
fn item_length(tokens: &[String]) -> usize {
    let is_field = tokens.iter().take(3).any(|token| token == ":") && !tokens[..2].contains(&"static".into());
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return index,
            "}" if depth == 1 => return index + 1,
            ")" | "]" | "}" => depth -= 1,
            ";" if depth == 0 => return index + 1,
            "," if depth == 0 && is_field => return index + 1,
            _ => {}
        }
    }
    tokens.len()
}
