//! Packs `assets/tiles` into one atlas, and embeds it and `lib/gamedata` in the executable.

#[path = "src/data/sprite_text.rs"]
mod sprite_text;

use sprite_text::{Palette, Sprite};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const ATLAS_WIDTH: u32 = 1024;

fn main() {
    println!("cargo::rerun-if-changed=assets/tiles");
    println!("cargo::rerun-if-changed=lib/gamedata");
    println!("cargo::rustc-check-cfg=cfg(speaker)");
    if has_speaker() {
        println!("cargo::rustc-cfg=speaker");
    }
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}

fn target_is(system: &str) -> bool {
    env::var("CARGO_CFG_TARGET_OS").is_ok_and(|target| target == system)
}

/// Whether `Cargo.toml` brings in cpal.
fn has_speaker() -> bool {
    target_is("windows") || target_is("macos") || target_is("linux") && cfg!(feature = "sound")
}

fn build() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    pack_atlas(read_sprites()?, &out)?;
    embed_gamedata(&out)
}

fn files_in(folder: &str, extension: &str) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        files.push(entry?.path());
    }
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    files.sort();
    Ok(files)
}

fn read_text(path: &Path) -> Result<String, String> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn read_sprites() -> Result<Vec<Sprite>, Box<dyn Error>> {
    let palette_path = Path::new("assets/tiles/palette.txt");
    let palette = Palette::parse(&read_text(palette_path)?)
        .map_err(|error| format!("{}:{error}", palette_path.display()))?;
    let mut sprites = Vec::new();
    for path in files_in("assets/tiles", "txt")? {
        if path != palette_path {
            sprite_text::parse(&read_text(&path)?, &palette, &mut sprites)
                .map_err(|error| format!("{}:{error}", path.display()))?;
        }
    }
    Ok(sprites)
}

/// Shelf packing, tallest first, with a clear pixel between neighbours.
fn pack_atlas(mut sprites: Vec<Sprite>, out: &Path) -> Result<(), Box<dyn Error>> {
    sprites.sort_by_key(|sprite| std::cmp::Reverse(sprite.height));
    let (mut x, mut y, mut shelf) = (0, 0, 0);
    let mut corners = Vec::new();
    for sprite in &sprites {
        if x + sprite.width > ATLAS_WIDTH {
            (x, y, shelf) = (0, y + shelf + 1, 0);
        }
        corners.push((x, y));
        x += sprite.width + 1;
        shelf = shelf.max(sprite.height);
    }

    let mut atlas = image::RgbaImage::new(ATLAS_WIDTH, (y + shelf).next_power_of_two());
    let mut index = String::from("&[\n");
    for (sprite, (left, top)) in sprites.iter().zip(corners) {
        for (i, pixel) in (0..).zip(&sprite.pixels) {
            atlas.put_pixel(left + i % sprite.width, top + i / sprite.width, image::Rgba(*pixel));
        }
        let Sprite { name, width, height, .. } = sprite;
        writeln!(index, "({name:?}, [{left}, {top}, {width}, {height}]),")?;
    }
    atlas.save(out.join("atlas.png"))?;
    Ok(fs::write(out.join("atlas_index.rs"), index + "]")?)
}

fn embed_gamedata(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut index = String::from("&[\n");
    for path in files_in("lib/gamedata", "ron")? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        writeln!(index, "({name:?}, {:?}),", read_text(&path)?)?;
    }
    Ok(fs::write(out.join("gamedata.rs"), index + "]")?)
}
