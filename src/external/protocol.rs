//! The lines that go to a solver and come back.

use crate::error::{Error, Result, bail};
use crate::format::numbered_lines;
use crate::grid::{Grid, Point, Query, Rules};
use crate::names::excerpt;
use crate::shrink::Case;

#[derive(Debug, PartialEq)]
pub(crate) enum Message {
    Expanded(u64),
    Nanos(u64),
    Path(Option<Vec<Point>>),
    Garbled(String),
}

pub(super) fn map_lines(grid: &Grid, rules: Rules) -> String {
    format!("map {} {} {} {}\n{grid}", grid.width(), grid.height(), rules.moves, rules.diagonal_cost.value())
}

pub(super) fn query_line(Query { start, goal }: Query) -> String {
    format!("query {} {} {} {}\n", start.x, start.y, goal.x, goal.y)
}

/// `None` for the solver's own logging, which includes lines such as `path found` and `expanded 3 cells`.
pub(crate) fn parse(line: &str) -> Option<Message> {
    let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
    let keyword = words.next()?;
    if keyword == "path" {
        // A coordinate beyond `i32` is outside the grid either way.
        let coordinate = |word: &str| {
            word.parse::<i128>().ok().map(|value| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        };
        let numbers: Vec<i32> = words.map(coordinate).collect::<Option<_>>()?;
        return Some(match numbers.as_chunks() {
            (pairs, []) => Message::Path(Some(pairs.iter().map(|&[x, y]| Point::new(x, y)).collect())),
            _ => Message::Garbled(format!(
                "its line `{}` has an odd count of numbers; a path needs an X and a Y for each cell",
                excerpt(line.trim())
            )),
        });
    }
    match (keyword, words.next(), words.next()) {
        ("none", None, _) => Some(Message::Path(None)),
        ("expanded", Some(count), None) => {
            count.parse().ok().filter(|&count| count < 1 << 63).map(Message::Expanded)
        }
        ("nanos", Some(nanos), None) => nanos
            .parse()
            .ok()
            .filter(|nanos| (0.0..9e18).contains(nanos))
            .map(|nanos: f64| Message::Nanos(nanos as u64)),
        _ => None,
    }
}

/// Whether a line of logging looks like an attempt at an answer.
pub(super) fn resembles_an_answer(line: &str) -> bool {
    let lower = line.trim().to_lowercase();
    let rest = lower.strip_prefix("path").unwrap_or(&lower);
    let is_a_list =
        rest.matches(|c: char| c.is_ascii_digit()).count() >= 2 && !rest.contains(char::is_alphabetic);
    is_a_list || ["none", "null", "no path"].contains(&rest.trim_matches([' ', ':']))
}

/// Adds the cells between turning points that lie on one row, column or diagonal of `grid`.
pub(crate) fn fill_in_waypoints(waypoints: &[Point], grid: &Grid) -> Vec<Point> {
    let mut path: Vec<Point> = waypoints.first().copied().into_iter().collect();
    for &[from, to] in waypoints.array_windows() {
        let (dx, dy) = from.span(to);
        let is_line =
            (dx == 0 || dy == 0 || dx == dy) && grid.size().contains(from) && grid.size().contains(to);
        // A path with more cells than this is wrong anyway, and must not take all our memory.
        if is_line && path.len() < 4 * grid.size().cells() + 1000 {
            path.extend(from.ray(from.toward(to), dx.max(dy).saturating_sub(1)));
        }
        path.push(to);
    }
    path
}

/// What a solver is sent for these cases, so the text can also be piped to it by hand.
pub(crate) fn write_session(cases: &[Case], rules: Rules) -> String {
    let lines = |case: &Case| {
        map_lines(&case.grid, rules) + &case.queries.iter().copied().map(query_line).collect::<String>()
    };
    cases.iter().map(lines).collect()
}

pub(crate) fn read_session(text: &str) -> Result<(Vec<Case>, Rules)> {
    let mut lines =
        numbered_lines(text).map(|(number, line)| (number, line.trim())).filter(|line| !line.1.is_empty());
    let (mut cases, mut rules): (Vec<Case>, _) = (Vec::new(), None);
    while let Some((number, line)) = lines.next() {
        let lower = line.to_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        let mut read = || {
            match (&words[..], cases.last_mut()) {
                (&["map", width, height, moves, cost], _) => {
                    let size: crate::grid::Size = format!("{width}x{height}").parse()?;
                    let cost = if cost.parse() == Ok(std::f64::consts::SQRT_2) { "sqrt2" } else { cost };
                    let these = Rules::new(moves.parse()?, cost.parse()?);
                    let rows: Vec<&str> =
                        lines.by_ref().take(size.height as usize).map(|line| line.1).collect();
                    let grid = rows.join("\n").parse::<Grid>().ok().filter(|grid| grid.size() == size);
                    let Some(grid) = grid else {
                        bail!("{height} rows of {width} marks (# . 2-9) must follow")
                    };
                    if *rules.get_or_insert(these) != these {
                        bail!("the rules differ from the first map's; use the same for all");
                    }
                    cases.push(Case { grid, queries: Vec::new() });
                }
                (&["query", x, y, goal_x, goal_y], Some(case)) => {
                    let query =
                        Query::new(format!("{x},{y}").parse()?, format!("{goal_x},{goal_y}").parse()?);
                    case.grid.objection(query).map_or(Ok(()), |objection| Err(Error::new(objection)))?;
                    case.queries.push(query);
                }
                // A title.
                (&[first, ..], None) if !["map", "query"].contains(&first) => {}
                _ => bail!(
                    "`{}` is out of place; write `map WIDTH HEIGHT MOVES COST`, its rows, then `query X Y X Y`",
                    excerpt(line)
                ),
            }
            Ok(())
        };
        read().map_err(|error| Error::at_line(number, error))?;
    }
    cases.retain(|case| !case.queries.is_empty());
    match rules.filter(|_| !cases.is_empty()) {
        Some(rules) => Ok((cases, rules)),
        None => bail!("there is no query; name a file that `mazebench check` saved"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{grid, points};

    #[test]
    fn only_well_formed_lines_are_messages() {
        assert_eq!(parse("path 0 1  2\t3\r\n"), Some(Message::Path(Some(points("0,1 2,3")))));
        assert_eq!(
            [parse("none"), parse("nanos 1.5e3")],
            [Some(Message::Path(None)), Some(Message::Nanos(1500))]
        );
        assert!(matches!(parse("path 1 2 3"), Some(Message::Garbled(_))));
        for logging in ["", "path found in 3 ms", "expanded 3 cells", "none left", "nanos -1", "nanos nan"] {
            assert_eq!((parse(logging), resembles_an_answer(logging)), (None, false), "{logging}");
        }
        assert!(
            ["path [(0, 0), (1, 1)]", "None", "0 0 1 1", "PATH 0 0"].into_iter().all(resembles_an_answer)
        );
    }

    #[test]
    fn a_saved_session_reads_back() {
        let ends = points("0,0 2,1");
        let cases = vec![Case { grid: grid(".#9/..."), queries: vec![Query::new(ends[0], ends[1]); 2] }; 2];
        assert_eq!(read_session(&write_session(&cases, Rules::MOVING_AI)), Ok((cases, Rules::MOVING_AI)));
    }
}
