//! A failure saved as the lines that a solver is sent.

use super::shrink::Case;
use crate::error::{Error, Result, bail};
use crate::format::numbered_lines;
use crate::grid::{Grid, Query, Rules};
use crate::solver::{map_lines, query_line};
use crate::util::names::excerpt;

/// A file whose first map comes later than this is not recognised by itself.
const MOST_TITLE_LINES: usize = 20;

/// What a solver is sent for these cases, so the text can also be piped to it by hand.
pub(crate) fn write_session(cases: &[Case], rules: Rules) -> String {
    let lines = |case: &Case| {
        map_lines(&case.grid, rules) + &case.queries.iter().copied().map(query_line).collect::<String>()
    };
    cases.iter().map(lines).collect()
}

/// Whether `text` is meant as a saved failure, though it may be a damaged one.
pub(crate) fn is_session(text: &str) -> bool {
    let begins = |line: &str, keyword: &str| {
        let words: Vec<&str> = line.split_whitespace().take(6).collect();
        words.len() == 5 && words[0].eq_ignore_ascii_case(keyword) && words[1].parse::<u32>().is_ok()
    };
    let mut lines = numbered_lines(text).map(|(_, line)| line);
    lines.by_ref().take(MOST_TITLE_LINES).any(|line| begins(line, "map"))
        && lines.any(|line| begins(line, "query"))
}

/// With `nearest`, a goal may be a wall.
pub(crate) fn read_session(text: &str, nearest: bool) -> Result<(Vec<Case>, Rules)> {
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
                    let may_be_wall = nearest && case.grid.size().contains(query.goal);
                    let on_floor = if may_be_wall { Query::new(query.start, query.start) } else { query };
                    case.grid.objection(on_floor).map_or(Ok(()), |objection| Err(Error::new(objection)))?;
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
    fn a_saved_session_reads_back() {
        let ends = points("0,0 2,1");
        let cases = vec![Case { grid: grid(".#9/..."), queries: vec![Query::new(ends[0], ends[1]); 2] }; 2];
        assert_eq!(
            read_session(&write_session(&cases, Rules::MOVING_AI), false),
            Ok((cases, Rules::MOVING_AI))
        );
    }
}
