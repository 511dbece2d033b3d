"""What the suite runs. Each line is `FILE SOLVER [BUG] [CHECK FLAGS]`. The causes are model-labelled.

Each solver must be given exactly the causes that it is listed under. CI runs every faulty program, and the first
function for each cause that no program has.
"""

FAULTY = {
    "different-rules": [
        "textbook.py astar always-cuts-corners --moves eight --diagonal-cost sqrt2",
        "textbook.py dijkstra ignores-terrain --terrain",
        "textbook.py bfs",
        "objects.py scan every-step-costs-one",
        "objects.py tiles either-side-will-do --moves eight",
        "games.js keyed always-eight-neighbours --moves four",
    ],
    "path-format": [
        "textbook.py dijkstra not-reversed",
        "textbook.py bidirectional meeting-cell-twice --moves eight",
        "textbook.py waypoints",
        "objects.py tiles start-left-out",
        "arrays.py table counts-from-one",
        "arrays.py flow_field goal-left-out --moves four --terrain",
    ],
    "swapped-axes": [
        "textbook.py bfs bounds-swapped --moves four",
        "objects.py scan rows-indexed-by-x",
        "objects.py wall_set walls-stored-row-first --moves eight",
        "arrays.py flat stride-is-height",
        "arrays.py flow_field query-read-row-first --diagonal-cost sqrt2",
        "arrays.py buckets prints-row-first",
    ],
    "stale-state": [
        "textbook.py carried route-cache-outlives-map",
        "objects.py tiles closed-flags-kept",
        "objects.py wall_set walls-never-cleared --moves four",
        "arrays.py flat g-array-kept --moves eight",
        "arrays.py relaxation neighbour-cache-outlives-map",
        "games.js keyed queue-not-emptied",
    ],
    "unreachable-goal": [
        "textbook.py astar pops-empty-heap",
        "textbook.py dijkstra traces-unreached-goal --moves eight",
        "textbook.py bfs goal-alone-when-cut-off --moves four",
        "objects.py scan path-to-last-node",
        "arrays.py table loops-until-goal",
        "games.js sketch waits-for-open-set --moves four",
    ],
    "pop-trail": [
        "textbook.py astar returns-closed-list",
        "textbook.py bfs returns-visit-order --moves four",
        "objects.py scan appends-every-current --moves eight --diagonal-cost sqrt2",
        "objects.py wall_set parent-is-previous-pop --terrain",
        "games.js sketch returns-closed-set",
    ],
    "overestimating-heuristic": [
        "textbook.py astar manhattan",
        "textbook.py astar h-times-terrain --moves four --terrain",
        "objects.py scan squared-euclidean",
        "objects.py tiles octile-counts-diagonals-twice --moves eight --diagonal-cost sqrt2",
        "arrays.py fringe h-in-tenths-g-in-steps --moves four",
        "games.js sketch manhattan --moves eight-cut",
    ],
    "closed-too-early": [
        "textbook.py astar seen-when-pushed",
        "textbook.py dijkstra never-relaxes --terrain",
        "objects.py scan skips-cells-already-open --moves eight --diagonal-cost sqrt2",
        "objects.py tiles closed-when-queued --moves four",
        "games.js sketch open-spots-not-updated",
    ],
    "early-stop": [
        "textbook.py astar goal-when-pushed --terrain",
        "textbook.py dijkstra goal-when-pushed",
        "textbook.py bidirectional stops-at-first-contact --diagonal-cost sqrt2",
        "games.js keyed goal-among-neighbours --moves eight --diagonal-cost sqrt2",
    ],
    "cost-not-accumulated": [
        "textbook.py astar g-is-last-step",
        "textbook.py carried adds-step-to-f --diagonal-cost sqrt2",
        "objects.py scan g-is-distance-from-start",
        "objects.py wall_set queues-edge-cost --moves four --terrain",
        "arrays.py flat adds-step-to-start-g --moves eight",
        "games.js sketch g-is-last-step --moves four",
    ],
    # It stops early, but it is not a best-first search, so no test can confirm that.
    "unknown": ["arrays.py relaxation stops-when-goal-is-reached --moves four --terrain"],
}

CORRECT = [
    "textbook.py astar --terrain",
    "textbook.py dijkstra --moves eight-cut --diagonal-cost 2",
    "textbook.py carried --diagonal-cost sqrt2",
    "textbook.py bfs --moves four",
    "textbook.py bidirectional --moves eight --terrain",
    "textbook.py waypoints --waypoints",
    "objects.py scan",
    "objects.py tiles --moves eight --diagonal-cost sqrt2",
    "objects.py wall_set --moves four --terrain",
    "arrays.py flat --diagonal-cost 1.5 --terrain",
    "arrays.py table --diagonal-cost 1",
    "arrays.py relaxation --moves eight-cut --terrain",
    "arrays.py flow_field --diagonal-cost sqrt2 --terrain",
    "arrays.py buckets",
    "arrays.py fringe --moves eight",
    "games.js sketch --moves eight-cut",
    "games.js keyed --terrain",
]

# pathfinding 0.4.18 prices a diagonal at sqrt2, and easystarjs 0.4.4 at 1.4.
LIBRARIES = {
    "pass": [
        *(
            f"libraries.js {finder} --moves {moves} --diagonal-cost sqrt2"
            for finder in ("astar", "dijkstra")
            for moves in ("four", "eight", "eight-cut", "eight-squeeze")
        ),
        "libraries.js jump_point_octile --diagonal-cost sqrt2",
        "libraries.js easystar --moves four",
        "libraries.js easystar --moves four --terrain",
    ],
    "fail": [
        "libraries.js jump_point --diagonal-cost sqrt2",
        "libraries.js bi_dijkstra --diagonal-cost sqrt2",
        "libraries.js easystar",
    ],
}

# Each line is `FILE[:FUNCTION] [SWITCHES] [CHECK FLAGS]`, under exactly the causes that must be named.
FUNCTIONS = {
    "pass": [
        "heaps.py",
        "heaps.py four reversed no-start false wall-is-0",
        "heaps.py king raises",
        "heaps.py dijkstra sleeps",
        "nodes.py no-cuts reversed",
        "nodes.py four partial",
        "spots.js no-start throws",
        "spots.js four",
        "heaps.py:depth_first four --promise legal",
        "heaps.py greedy --promise legal",
        "heaps.py manhattan --promise 1.5",
        "lines.js --promise legal",
        "lines.js corners no-start --promise 1.2",
        "lines.js optimal corners reversed",
        "lines.js optimal adds-a-half no-start wall-is-0",
    ],
    "incomplete-update": [
        "heaps.py stale-place reversed",
        "heaps.py four stale-place no-start",
        "nodes.py stale-parent partial",
        "spots.js stale-f throws",
    ],
    "repeated-expansion": [
        "heaps.py closes-nothing four false",
        "nodes.py no-equality reversed",
        # It hangs in every corridor that could confirm its second fault.
        "nodes.py squared no-equality",
        "spots.js closes-nothing no-start",
    ],
    "gives-up": ["heaps.py recursive-path four reversed", "nodes.py cap four", "spots.js cap throws"],
    "start-is-goal": [
        "heaps.py start-never-tested raises",
        "nodes.py looks-at-parent reversed",
        "spots.js adds-start four",
    ],
    "wrong-step-cost": [
        "heaps.py four dear-vertical no-start",
        "nodes.py last-step reversed",
        "spots.js cheap-diagonal",
    ],
    "missing-move": [
        "heaps.py four never-up wall-is-0",
        "nodes.py down-left-twice partial",
        "spots.js never-left no-start",
    ],
    "swapped-axes": ["heaps.py width-is-height reversed"],
    "early-stop": ["heaps.py:two_searches", "heaps.py:two_searches four", "heaps.py dijkstra goal-when-queued sleeps"],
    "overestimating-heuristic": ["heaps.py king manhattan", "nodes.py squared four", "heaps.py h-of-the-parent"],
    "closed-too-early": [
        "heaps.py four first-way",
        "nodes.py first-way no-cuts",
    ],
    "queue-out-of-order": [
        "heaps.py four euclidean pops-a-list",
        "heaps.py four appends-to-a-heap",
        "heaps.py sinks-to-the-left",
    ],
    "unknown": [
        # With eight moves, its mistakes depend too much on the order of neighbours to be foretold.
        "heaps.py appends-to-a-heap",
        # Its gaps must not be taken for lines at any angle.
        "smoother.py skips-cells",
    ],
    "through-walls": [
        "heaps.py four walls-cost-50",
        "heaps.py four walls-ignored reversed",
        "heaps.py smooths",
        "smoother.py bresenham reversed",
        "lines.js squeezes",
        "lines.js corners squeezes",
    ],
    "incomplete-path": ["heaps.py:two_searches four one-half", "heaps.py stops-in-the-column"],
    "different-rules": ["heaps.py four --moves eight", "lines.js corners --moves any-angle-centres --promise legal"],
    "wrong-bounds": ["heaps.py four row-too-many", "heaps.py four no-lower-bound"],
    # The second only seems to draw lines, so it is held to the rules of a grid.
    "any-angle": ["heaps.py smooths --moves eight", "smoother.py ends-only"],
    "not-shortest": ["smoother.py adds-a-half reversed", "lines.js corners", "lines.js", "smoother.py --promise 1.1"],
    "path-format": ["smoother.py start-twice"],
    "stale-state": ["smoother.py keeps-seen"],
    "incomplete-update start-is-goal": ["nodes.py stale-parent looks-at-parent"],
    "incomplete-update unreachable-goal": ["heaps.py stale-place pops-empty-queue no-start"],
    "missing-move start-is-goal": ["spots.js never-left adds-start"],
    "gives-up start-is-goal": ["nodes.py cap looks-at-parent four reversed"],
    "overestimating-heuristic repeated-expansion": ["spots.js manhattan closes-nothing"],
    "swapped-axes wrong-step-cost": ["heaps.py four dear-vertical width-is-height"],
    "closed-too-early overestimating-heuristic": ["heaps.py manhattan first-way false"],
}
