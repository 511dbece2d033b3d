//! The start and the goal of `solve`: from the flags, from the map, or else its far corners.

use super::output::remark;
use crate::algorithm::{Algorithm, Pathfinder};
use crate::error::{Error, Result, bail};
use crate::format::{Gaps, Map, MapOptions};
use crate::grid::{Grid, Moves, Point, Query, Rules, closest_cells};
use crate::maze::{Endpoints, Queries};
use crate::util::names::excerpt;
use crate::util::shell::quoted;

pub(super) fn choose(map: &Map, from: Option<Point>, to: Option<Point>, moves: Moves) -> Result<Query> {
    let start_flag = end_flag(&map.likely_start, "--start", "--from");
    let goal_flag = end_flag(&map.likely_goal, "--goal", "--to");
    match (from.or(map.start), to.or(map.goal)) {
        (Some(start), Some(goal)) => return Ok(Query::new(start, goal)),
        (None, Some(_)) => bail!("there is no start; name its mark with --start, or pass {start_flag}"),
        (Some(_), None) => bail!("there is no goal; name its mark with --goal, or pass {goal_flag}"),
        (None, None) => {}
    }
    let gaps = Gaps::of(&map.ground).filter(|gaps| gaps.frame.size == map.size());
    let remedy = if map.likely_start.is_some() || map.likely_goal.is_some() {
        format!("Its objects suggest {start_flag} {goal_flag}")
    } else if let Some(Gaps { ends, .. }) = gaps {
        format!("For the two gaps in its border, pass --from {} --to {}", ends.start, ends.goal)
    } else {
        "Name their marks with --start and --goal, or their cells with --from and --to".into()
    };
    remark(format!(
        "warning: the ends are a guess: the map marks no start or goal, so the far corners of its largest region are used. {remedy}."
    ));
    Ok(Queries::new(0, &map.ground, moves).get(Endpoints::Corners, 0))
}

/// How to give one end: by the name of a likely object, or else by its cell.
fn end_flag(object: &Option<String>, by_name: &str, by_cell: &str) -> String {
    object.as_ref().map_or(format!("{by_cell} X,Y"), |name| format!("{by_name} {}", quoted(&excerpt(name))))
}

/// Refuses ends that are not floor.
pub(super) fn check(map: &Map, query: Query, options: &MapOptions, rules: Rules) -> Result<()> {
    let Some(objection) = map.objection(query) else { return Ok(()) };
    let grown = if options.radius.is_some() { ", and --radius has grown the walls" } else { "" };
    let mut message =
        format!("{objection}; a cell is X,Y, column first, counted from 0 at the top left{grown}");
    let grid = map.layer(query);
    let is_wall = |end| grid.size().contains(end) && !grid.is_open(end);
    if is_wall(query.goal)
        && let Some(nearest) = nearest_reachable(grid, rules, query)
    {
        message +=
            &format!(". The nearest floor that the start can reach is {nearest}; --nearest goes there");
    } else if is_wall(query.start)
        && let Some(nearest) = nearest_reachable(grid, rules, Query::new(query.goal, query.start))
    {
        message += &format!(". The nearest floor that can reach the goal is {nearest}");
    } else if let Some(end) = [query.start, query.goal].into_iter().find(|&end| is_wall(end))
        && let Some(nearest) =
            closest_cells(grid.size(), rules.units(), &[end], |cell| grid.is_open(cell)).first()
    {
        message += &format!(". The nearest floor is {nearest}");
    }
    Err(Error::new(message).proposing(&map.better_flags))
}

/// Replaces a goal that cannot be reached, and says so. Ends that make no sense are left for [`check`].
pub(super) fn aim_at_nearest(map: &Map, query: Query, rules: Rules) -> Query {
    let grid = map.layer(query);
    let goal = nearest_reachable(grid, rules, query).unwrap_or(query.goal);
    if goal != query.goal {
        let why = if grid.is_open(query.goal) { "is cut off" } else { "is a wall" };
        remark(format!(
            "The goal {} {why}, so the searches go to the closest reachable cell, {goal}.",
            query.goal
        ));
    }
    Query::new(query.start, goal)
}

fn nearest_reachable(grid: &Grid, rules: Rules, query: Query) -> Option<Point> {
    let search =
        Pathfinder::new(grid, rules.for_steps()).find_nearest(Algorithm::Astar, query.start, &[query.goal]);
    search.path()?.last().copied()
}
