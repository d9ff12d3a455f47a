#![allow(dead_code, unused_imports)]
mod adventure;
mod base;
mod data;
mod session;
mod storage;
mod world;
pub fn run() {
    use data::*;
    use world::*;
    let data = std::sync::Arc::new(GameData::load(&Default::default()).map_err(|e| e.to_string()).unwrap());
    let a: Vec<String> = std::env::args().collect();
    if a[1] == "stats" {
        let mut c = std::collections::BTreeMap::<String, f32>::new();
        let n = 200;
        let mut ms = 0.0;
        for s in 0..n {
            let t = std::time::Instant::now();
            let w = match World::generate(data.clone(), WorldSpec::of(base::Seed(s))) {
                Ok(w) => w,
                Err(e) => {
                    println!("{s} {e}");
                    continue;
                }
            };
            ms += t.elapsed().as_secs_f32() * 1e3 / n as f32;
            let mut add = |k: String, v: f32| *c.entry(k).or_default() += v * 100.0 / n as f32;
            for cell in w.land.cells.values() {
                add(format!("t {:?}", cell.terrain), 1. / 16641.);
                add(format!("c {}", data.countries[cell.country()].id), 1. / 16641.);
            }
            add("roads".into(), w.road_blocks().len() as f32 / 16641.);
            for p in &w.places {
                add(format!("b {:?}", p.band), 1. / 12.);
                add(format!("i {:?}", p.inhabitants), 1. / 12.);
                if p.inhabitants.is_fallen() {
                    add(format!("f {:?}", p.band), 1. / 12.);
                }
                add(format!("law {:?}", p.band), w.land.cell(p.rect.centre().block()).law as f32 / 1200.);
                for e in &p.establishments {
                    if let Some(r) = e.rung {
                        add(format!("r {r:?}"), 0.01);
                    }
                    add(format!("e {} {:?}", data.premises[e.premises].id, p.band), 1. / 12.);
                }
            }
        }
        for (k, v) in c {
            print!("{k}={v:.2}; ");
        }
        println!("ms {ms}");
        return;
    }
    let w = World::generate(data.clone(), WorldSpec::of(base::Seed(a[1].parse().unwrap()))).unwrap();
    let t = w.tiles(w.bounds());
    image::RgbImage::from_fn(2064, 2064, |x, y| {
        let t = t[base::GridPos::new(x as i32, y as i32)];
        image::Rgb(if t.kind == TileKind::Road {
            [255, 230, 200]
        } else {
            t.feature.and_then(|f| data.features[f].colour).unwrap_or(data.grounds[t.ground].colour).0
        })
    })
    .save(&a[2])
    .unwrap();
    for p in w.places.iter().take(3) {
        for r in w.tiles(p.rect.grown(1)).rows() {
            println!("{}", r.iter().map(|t| t.kind.symbol()).collect::<String>());
        }
    }
}
