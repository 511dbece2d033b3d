use std::cell::Cell;
use std::collections::HashSet;

use super::budget::Budget;
use super::build::build;
use super::*;
use crate::grid::{Grid, Rules};
use crate::judge::{Judge, Verdict};
use crate::testing::{every_rule, peer_answer, random_grid, random_query, with_random_costs};
use crate::util::random::Random;

#[derive(Default)]
struct Seen(Vec<Point>);

impl Observer for Seen {
    fn expand(&mut self, point: Point) {
        self.0.push(point);
    }
}

/// How far a build got: its top, and whether it has lists of access.
fn shape(tables: &Tables) -> (&'static str, bool) {
    let top = match (&tables.top, tables.top_nodes() as usize) {
        (Top::Core(_), all) if all == tables.graph.cells.len() => "only a core",
        (Top::Core(_), _) => "a core",
        (_, all) if all == tables.graph.cells.len() => "all labels",
        (_, 0) => "no labels",
        _ => "some labels",
    };
    (top, matches!(tables.access, Access::Lists { .. }))
}

/// Small grids never reach the real budget. Set `MAZEBENCH_QUERIES` for a longer run.
#[test]
fn wherever_its_budget_ends_it_is_optimal_and_counts_what_it_expands() {
    let queries: usize = std::env::var("MAZEBENCH_QUERIES").map_or(12_800, |count| count.parse().unwrap());
    let (random, mut memory, mut shapes) =
        (&mut Random::new("budgets", &[]), Memory::default(), HashSet::new());
    let settings: Vec<_> = every_rule().flat_map(|rules| [(rules, false), (rules, true)]).collect();
    for &(rules, terrain) in settings.iter().cycle().take(queries / 16) {
        let mut grid = random_grid(random, 30, 30, terrain);
        if terrain && random.percent(50) {
            grid = with_random_costs(random, &grid).0;
        }
        let (board, judge) = (Board::new(&grid, rules), Judge::new(&grid, rules));
        let budget = Budget {
            work: random.pick(&[1, 100, 300, 100_000, 100_000]) * board.len() as u64,
            shortcuts: random.pick(&[0, 1, 100, 100]) * board.len(),
            bytes: random.pick(&[0, 100, 300, 10_000]) * board.len(),
        };
        let tables = build(&board, budget, &|_| ()).unwrap();
        shapes.insert(shape(&tables));
        Hierarchy.fit(&tables, &mut memory);
        for _ in 0..16 {
            let (query, mut seen) = (random_query(random, &grid), Seen::default());
            let Outcome { path, counters } = Hierarchy.search(&board, &tables, &mut memory, query, &mut seen);
            let optimum = peer_answer(&grid, rules, query).map(|answer| answer.0);
            let due = if optimum.is_some() { Verdict::Optimal } else { Verdict::Unreachable };
            let verdict = judge.against(optimum, query, path.as_ref()).verdict;
            assert_eq!(verdict, due, "{:?}, {rules}, {query:?}\n{grid}", shape(&tables));
            let distinct = seen.0.iter().collect::<HashSet<_>>().len() as u64;
            assert_eq!(
                (counters.expansions.exact(), counters.cells_expanded),
                (Some(seen.0.len() as u64), distinct)
            );
        }
    }
    for top in ["only a core", "a core", "no labels", "some labels", "all labels"] {
        assert!(shapes.contains(&(top, false)), "{top} is not among {shapes:?}");
    }
    assert!(shapes.contains(&("all labels", true)));
}

fn pillars(side: u32) -> Board {
    let random = &mut Random::new("pillars", &[]);
    Board::new(&Grid::from_weights(side, side, |_| u8::from(!random.percent(10))).unwrap(), Rules::MOVING_AI)
}

#[test]
fn a_build_is_the_same_each_time_and_its_progress_stays_below_the_end() {
    let (board, last) = (pillars(48), Cell::new(0.0));
    let watch = |share: f64| assert!((last.replace(share)..1.0).contains(&share), "{share}");
    let builds = [&watch as Progress, &|_| ()].map(|progress| Hierarchy.index(&board, progress).unwrap());
    assert!(last.get() > 0.5);
    assert_eq!((&builds[0].graph.cells, builds[0].bytes()), (&builds[1].graph.cells, builds[1].bytes()));
}

#[test]
fn labels_and_lists_fill_the_bytes_that_they_are_given_and_no_more() {
    let board = pillars(48);
    let within = |bytes| build(&board, Budget { bytes, ..Budget::of(&board) }, &|_| ()).unwrap().bytes();
    let (least, most) = (within(0), within(usize::MAX));
    assert!(most > 3 * least);
    for bytes in [least + 1000, 2 * least, (least + most) / 2, most - 1] {
        assert!((least..=bytes).contains(&within(bytes)), "{bytes}");
    }
    assert!(within(2 * least) > 2 * least - 10_000);
}
