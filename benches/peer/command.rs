//! `peer MAP SCEN`, for `scripts/speed.py`: total nanoseconds of the crate's A*, Dijkstra and BFS.

mod driver;

use std::hint::black_box;
use std::time::Instant;

use driver::Peer;

fn main() {
    let file = |place| std::fs::read_to_string(std::env::args().nth(place).expect("usage: peer MAP SCEN"));
    let [map, scenario] = [1, 2].map(|place| file(place).expect("a readable file"));
    let rows: Vec<&[u8]> = map.lines().skip(4).filter(|row| !row.is_empty()).map(str::as_bytes).collect();
    let weight = |(x, y): driver::Cell| u8::from(rows[y as usize][x as usize] == b'.');
    let peer = Peer::<false>::new(rows[0].len() as i32, rows.len() as i32, weight);
    let mut totals = [0; 3];
    for (total, search) in totals.iter_mut().zip([Peer::astar, Peer::dijkstra, Peer::bfs]) {
        for row in scenario.lines().skip(1) {
            let ends: Vec<i32> = row
                .split_whitespace()
                .skip(4)
                .take(4)
                .map(|field| field.parse().expect("a coordinate"))
                .collect();
            let clock = Instant::now();
            black_box(search(&peer, (ends[0], ends[1]), (ends[2], ends[3]))).expect("a path");
            *total += clock.elapsed().as_nanos();
        }
    }
    println!("{} {} {}", totals[0], totals[1], totals[2]);
}
