//! The start and the goal of `solve`: from the flags, from the map, or else guessed.

use super::output::remark;
use crate::error::{Error, Result, bail};
use crate::format::{Gaps, Map, MapOptions};
use crate::grid::{Moves, Point, Query, Rules};
use crate::judge::Judge;
use crate::maze::{Endpoints, Queries};

pub(super) fn choose(map: &Map, from: Option<Point>, to: Option<Point>, moves: Moves) -> Result<Query> {
    match (from.or(map.start), to.or(map.goal)) {
        (Some(start), Some(goal)) => Ok(Query::new(start, goal)),
        (None, None) => {
            let gaps = Gaps::of(&map.ground).filter(|gaps| gaps.frame.size == map.size());
            let hint = gaps.map_or("see --from and --to".into(), |Gaps { ends, .. }| {
                format!("for the two gaps in its border, pass --from {} --to {}", ends.start, ends.goal)
            });
            remark(format!(
                "warning: the ends are a guess. The map marks no ends, so they are the far corners of its largest region; {hint}."
            ));
            Ok(Queries::new(0, &map.ground, moves).get(Endpoints::Corners, 0))
        }
        (None, _) => bail!("there is no start; name its mark with --start, or pass --from X,Y"),
        (_, None) => bail!("there is no goal; name its mark with --goal, or pass --to X,Y"),
    }
}

/// Refuses ends that are not floor. `read` reads the map again with other flags.
pub(super) fn check(
    map: &Map,
    query: Query,
    options: &MapOptions,
    read: impl Fn(&MapOptions) -> Result<Map>,
) -> Result<()> {
    let Some(objection) = map.objection(query) else { return Ok(()) };
    let grown = if options.radius.is_some() { ", and --radius has grown the walls" } else { "" };
    let message = format!("{objection}; a cell is X,Y, column first, counted from 0 at the top left{grown}");
    let grid = map.layer(query);
    let blocked: Vec<Point> = [query.start, query.goal]
        .into_iter()
        .filter(|&end| grid.size().contains(end) && !grid.is_open(end))
        .collect();
    let frees_the_ends = |colour: &&str| {
        let floor = [&options.floor[..], &[colour.to_string()]].concat();
        read(&MapOptions { floor, ..options.clone() }).is_ok_and(|other| other.objection(query).is_none())
    };
    if let Some(colour) = map.doubtful_colours.iter().copied().find(frees_the_ends) {
        return Err(Error::new(message).proposing(["--floor", colour]));
    }
    let turns_it_round = |wall: &&str| {
        with_wall(wall, query, options, &read).is_some_and(|other| other.ground.walls() == map.ground.floor())
    };
    if blocked.len() == 2
        && let Some(wall) = ["0", "light"].into_iter().find(turns_it_round)
    {
        return Err(Error::new(format!(
            "{message}. So is the goal, and walls and floor may be the other way round"
        ))
        .proposing(["--wall", wall]));
    }
    let floor = grid.points().filter(|&cell| grid.is_open(cell));
    let nearest = blocked.first().and_then(|&end| floor.min_by_key(|cell| cell.manhattan(end)));
    bail!("{message}{}", nearest.map(|cell| format!(". The nearest floor is {cell}")).unwrap_or_default())
}

/// For ends that no path joins: nothing in a 0/1 grid says which is wall.
pub(super) fn doubt_the_walls(
    query: Query,
    rules: Rules,
    options: &MapOptions,
    read: impl Fn(&MapOptions) -> Result<Map>,
) {
    let other = with_wall("0", query, options, read);
    if other.is_some_and(|other| Judge::new(other.layer(query), rules).optimum(query).is_some()) {
        remark("warning: no path joins the ends, but one does if 0 is the wall; for that, pass --wall 0.");
    }
}

/// The map with `wall` as its wall, if the flags name none and the ends are floor in it.
fn with_wall(
    wall: &str,
    query: Query,
    options: &MapOptions,
    read: impl Fn(&MapOptions) -> Result<Map>,
) -> Option<Map> {
    let named = options.wall.is_empty().then(|| MapOptions { wall: vec![wall.into()], ..options.clone() })?;
    read(&named).ok().filter(|other| other.objection(query).is_none())
}
