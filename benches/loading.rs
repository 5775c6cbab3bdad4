//! Reading a map of 4096x4096 cells in each format, and loading an index.
#![allow(missing_docs, reason = "criterion's macros")]

use criterion::{Criterion, criterion_group, criterion_main};
use grid_gen::{Kind, Recipe};
use gridpath::io::{self, MapOptions};
use gridpath::{Pathfinder, Rules};

const SIDE: usize = 4096;

fn loading(criterion: &mut Criterion) {
    let grid = Recipe::square(Kind::Random, SIDE, 1).generate().unwrap();
    let row = |y| {
        (0..SIDE)
            .map(|x| if grid.is_wall((x, y)) { "1" } else { "0" })
            .collect::<Vec<_>>()
            .join(",")
    };
    let rows: Vec<String> = (0..SIDE).map(row).collect();
    let mut png = std::io::Cursor::new(Vec::new());
    let pixel = |x, y| {
        image::Luma([if grid.is_wall((x as usize, y as usize)) {
            0
        } else {
            255
        }])
    };
    image::GrayImage::from_fn(SIDE as u32, SIDE as u32, pixel)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    let data = format!(r#"<data encoding="csv">{}</data>"#, rows.join(",\n"));
    let tmx = format!(r#"<map orientation="orthogonal" {size}><layer {size}>{data}</layer></map>"#);
    let files = [
        ("a.map", io::write_map(&grid).unwrap().into_bytes()),
        ("a.png", png.into_inner()),
        ("a.csv", rows.join("\n").into_bytes()),
        ("a.json", format!("[[{}]]", rows.join("],\n[")).into_bytes()),
        ("a.tmx", tmx.into_bytes()),
    ];

    let mut group = criterion.benchmark_group("load");
    let options = MapOptions {
        legend: gridpath::Legend::new().wall(1),
        ..MapOptions::default()
    };
    for (name, bytes) in files {
        let parse = || {
            io::parse_map(name.as_ref(), &bytes, &options, &io::read_bytes)
                .unwrap()
                .grid
        };
        assert!(parse() == grid);
        group
            .sample_size(10)
            .bench_function(&name[2..], |bencher| bencher.iter(parse));
    }
    let caves = Recipe::square(Kind::Caves, 512, 1).generate().unwrap();
    let builder = || Pathfinder::builder(caves.clone(), Rules::default());
    let index = builder()
        .purpose(gridpath::Purpose::StaticMap)
        .build()
        .unwrap()
        .index_bytes()
        .unwrap();
    group.bench_function("index", |bencher| {
        bencher.iter(|| builder().load_index(&index).unwrap());
    });
    group.bench_function("index/build", |bencher| {
        bencher.iter(|| {
            builder()
                .purpose(gridpath::Purpose::StaticMap)
                .build()
                .unwrap()
        });
    });
}

criterion_group!(benches, loading);
criterion_main!(benches);
