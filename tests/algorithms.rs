//! How much each algorithm searches. A right path does not show that it prunes, or that it heeds its weight.

use mazebench::{DiagonalCost, Generator, Grid, Maze, Moves, Pathfinder, Point, Rules};

/// From the top left to `goal`, under each move rule.
fn expansions(name: &str, grid: &Grid, goal: Point) -> [u64; 4] {
    [Moves::Four, Moves::Eight, Moves::EightCut, Moves::EightSqueeze].map(|moves| {
        let mut pathfinder = Pathfinder::new(grid, Rules::new(moves, DiagonalCost::SQRT2));
        pathfinder.find(name.parse().unwrap(), Point::new(0, 0), goal).expansions().unwrap()
    })
}

#[test]
fn on_open_floor_astar_expands_its_path_and_jps_only_the_ends() {
    let (grid, goal) = (Grid::from_weights(20, 20, |_| 1).unwrap(), Point::new(19, 7));
    assert_eq!(expansions("astar", &grid, goal), [27, 20, 20, 20]);
    assert_eq!(expansions("jps", &grid, goal), [2; 4]);
}

/// The counts are those of release 0.1.0. Users' baselines hold such counts, and `compare` fails if they rise.
#[test]
fn among_scattered_walls_each_algorithm_expands_as_many_cells_as_it_did() {
    let grid = Maze::new(Generator::Random, 48, 32, 0.25, 0).unwrap().generate();
    let released = [
        ("bfs", [1098, 1092, 1104, 1032]),
        ("dijkstra", [1098, 1095, 1097, 1111]),
        ("astar", [78, 392, 330, 194]),
        ("bfs-notes", [1139, 1139, 1139, 1152]),
        ("astar-notes-patched", [1117, 1117, 1118, 1131]),
        ("right-hand", [142, 142, 142, 142]),
        ("greedy", [78, 78, 75, 46]),
        ("astar-weighted:1", [78, 372, 330, 178]),
        ("astar-weighted:1.1", [78, 300, 270, 73]),
        ("astar-weighted:1.5", [78, 100, 128, 50]),
        ("astar-weighted:3", [78, 79, 81, 47]),
        ("astar-bidirectional", [141, 478, 485, 196]),
        ("jps", [40, 124, 105, 85]),
        ("astar-with:zero-h", [1102, 1095, 1097, 1111]),
    ];
    let changed: Vec<_> = released
        .into_iter()
        .map(|(name, then)| (name, then, expansions(name, &grid, Point::new(40, 31))))
        .filter(|(_, then, now)| then != now)
        .collect();
    assert_eq!(changed, []);
}
