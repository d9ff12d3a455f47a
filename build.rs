//! Packs `assets/tiles` into one atlas, and embeds it and `lib/gamedata` in the executable. Makes the icons.

#[path = "src/data/sprite_text.rs"]
mod sprite_text;

use image::codecs::ico::{IcoEncoder, IcoFrame};
use image::{ColorType, RgbaImage, imageops};
use sprite_text::{Palette, Sprite};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const ATLAS_WIDTH: u32 = 1024;
const PALETTE: &str = "assets/tiles/palette.txt";
const ICON: &str = "assets/icon.txt";

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=lib/gamedata");
    println!("cargo::rustc-check-cfg=cfg(cpal)");
    if has_cpal() {
        println!("cargo::rustc-cfg=cpal");
    }
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}

fn target_is(system: &str) -> bool {
    env::var("CARGO_CFG_TARGET_OS").is_ok_and(|target| target == system)
}

/// Whether `Cargo.toml` brings in cpal.
fn has_cpal() -> bool {
    target_is("windows") || target_is("macos") || target_is("linux") && cfg!(feature = "sound")
}

fn build() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    pack_atlas(read_sprites(&files_in("assets/tiles", "txt")?)?, &out)?;
    make_icons(&read_sprites(&[ICON.into()])?, &out)?;
    if target_is("windows") {
        link_windows_resource(&out);
    }
    embed_ron_files("lib/gamedata", &out.join("gamedata.rs"))?;
    embed_ron_files("lib/gamedata/patches", &out.join("patches.rs"))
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

fn read_sprites(paths: &[PathBuf]) -> Result<Vec<Sprite>, Box<dyn Error>> {
    let palette =
        Palette::parse(&read_text(PALETTE.as_ref())?).map_err(|error| format!("{PALETTE}:{error}"))?;
    let mut sprites = Vec::new();
    for path in paths.iter().filter(|path| *path != Path::new(PALETTE)) {
        sprite_text::parse(&read_text(path)?, &palette, &mut sprites)
            .map_err(|error| format!("{}:{error}", path.display()))?;
    }
    Ok(sprites)
}

/// Shelf packing, tallest first, with a clear pixel between neighbours.
fn pack_atlas(mut sprites: Vec<Sprite>, out: &Path) -> Result<(), Box<dyn Error>> {
    sprites.sort_by_key(|sprite| std::cmp::Reverse(sprite.height));
    let mut x = 0;
    let mut y = 0;
    let mut shelf = 0;
    let mut corners = Vec::new();
    for sprite in &sprites {
        if x + sprite.width > ATLAS_WIDTH {
            x = 0;
            y += shelf + 1;
            shelf = 0;
        }
        corners.push((x, y));
        x += sprite.width + 1;
        shelf = shelf.max(sprite.height);
    }

    let mut atlas = RgbaImage::new(ATLAS_WIDTH, (y + shelf).next_power_of_two());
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

/// Writes a Rust list of each file's name and text.
fn embed_ron_files(folder: &str, list: &Path) -> Result<(), Box<dyn Error>> {
    let mut index = String::from("&[\n");
    for path in files_in(folder, "ron")? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        writeln!(index, "({name:?}, {:?}),", read_text(&path)?)?;
    }
    Ok(fs::write(list, index + "]")?)
}

/// Raw pixels for the window, and the PNG, ICO and ICNS files that `scripts/package` looks for.
fn make_icons(sprites: &[Sprite], out: &Path) -> Result<(), Box<dyn Error>> {
    let mut ico = Vec::new();
    let mut icns = Vec::new();
    // An ICNS file is a chunk of chunks, each a tag and a length that counts its own heading.
    let chunk =
        |tag: &str, body: &[u8]| [tag.as_bytes(), &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    let sizes = [(16, ""), (32, "ic11"), (48, ""), (64, "ic12"), (128, "ic07"), (256, "ic08"), (512, "ic09")];
    for (side, icns_tag) in sizes {
        // Only whole multiples keep the pixels square.
        let sprite = (sprites.iter().filter(|it| side % it.width == 0).max_by_key(|it| it.width))
            .ok_or(format!("{ICON}: no sprite's width divides {side}"))?;
        let drawn = RgbaImage::from_raw(sprite.width, sprite.height, sprite.pixels.concat()).ok_or(ICON)?;
        let icon = imageops::resize(&drawn, side, side, imageops::Nearest);
        let png = out.join(format!("icon-{side}.png"));
        icon.save(&png)?;
        fs::write(png.with_extension("rgba"), icon.as_raw())?;
        if side <= 256 {
            ico.push(IcoFrame::as_png(&icon, side, side, ColorType::Rgba8)?);
        }
        if !icns_tag.is_empty() {
            icns.extend(chunk(icns_tag, &fs::read(png)?));
        }
    }
    IcoEncoder::new(fs::File::create(out.join("icon.ico"))?).encode_images(&ico)?;
    Ok(fs::write(out.join("icon.icns"), chunk("icns", &icns))?)
}

/// The icon and the version that Explorer shows. The game works without them, so a failure only warns.
fn link_windows_resource(out: &Path) {
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(&out.join("icon.ico").to_string_lossy());
    resource.set("ProductName", "Outmarch").set("FileDescription", "Outmarch");
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the executable will have no icon: {error}");
    }
}
