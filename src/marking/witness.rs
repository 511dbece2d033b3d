//! The small grid on which a submission fails, drawn with its path and with the right one.

use maud::{Markup, html};
use serde::Deserialize;

use crate::grid::{Anchor, Moves};
use crate::util::words::trimmed;

/// In pixels. A larger grid gets smaller cells.
const CELL_SIDE: usize = 36;
const LONGEST_SIDE: usize = 360;
/// A solver may return a path of any length.
const MOST_STEPS_DRAWN: usize = 2000;

/// x and y. Under an any-angle rule they need not be whole.
type Point = [f64; 2];

/// The keys of a `counterexample` of `check --json` that are drawn.
#[derive(Deserialize)]
pub(super) struct Witness {
    rows: Vec<String>,
    start: Point,
    goal: Point,
    moves: Moves,
    verdict: String,
    path: Option<Vec<Point>>,
    cost: Option<f64>,
    optimal_path: Option<Vec<Point>>,
    optimal_cost: Option<f64>,
    earlier_queries: Vec<serde_json::Value>,
    earlier_maps: Vec<serde_json::Value>,
    pub detail: Option<String>,
}

impl Witness {
    pub fn needs_earlier_queries(&self) -> bool {
        !self.earlier_queries.is_empty() || !self.earlier_maps.is_empty()
    }

    pub fn pictures(&self) -> Markup {
        let theirs = match self.cost {
            Some(cost) => format!("{}, cost {}", self.verdict, trimmed(cost, 2)),
            None => self.verdict.clone(),
        };
        let right = self.optimal_cost.map_or("no path".into(), |cost| format!("cost {}", trimmed(cost, 2)));
        html! {
            .witness {
                figure.wrong { figcaption { b { "The submission" } br; (theirs) } (self.picture(&self.path)) }
                figure.right { figcaption { b { "The right answer" } br; (right) } (self.picture(&self.optimal_path)) }
            }
        }
    }

    /// One unit is one cell.
    fn picture(&self, path: &Option<Vec<Point>>) -> Markup {
        let (width, height) = (self.rows.first().map_or(0, String::len), self.rows.len());
        let side = CELL_SIDE.min(LONGEST_SIDE / width.max(height).max(1)).max(2);
        let offset = self.moves.anchor().unwrap_or(Anchor::Centre).offset();
        let place = |[x, y]: Point| [x + offset, y + offset];
        let steps = path.iter().flatten().take(MOST_STEPS_DRAWN).map(|&point| place(point));
        let points: Vec<String> = steps.map(|[x, y]| format!("{x},{y}")).collect();
        // An end on the edge of the grid needs room for its badge.
        let margin = 0.5 - offset;
        let view_box =
            format!("{0} {0} {1} {2}", 0.0 - margin, width as f64 + margin, height as f64 + margin);
        html! {
            svg role="img" aria-label={ "A grid with the rows " (self.rows.join(" ")) }
                width=(width * side) viewBox=(view_box) {
                path.lines d=(grid_lines(width, height)) {}
                @for (y, row) in self.rows.iter().enumerate() {
                    @for (x, mark) in row.chars().enumerate() {
                        @if mark == '#' {
                            rect.wall x=(x) y=(y) width="1" height="1" {}
                        } @else if mark != '.' {
                            rect.terrain x=(x) y=(y) width="1" height="1" {}
                            text.cost x={ (x) ".17" } y={ (y) ".3" } { (mark) }
                        }
                    }
                }
                polyline points=(points.join(" ")) {}
                @if self.start == self.goal {
                    (badge(place(self.start), "SG"))
                } @else {
                    (badge(place(self.start), "S"))
                    (badge(place(self.goal), "G"))
                }
            }
        }
    }
}

fn grid_lines(width: usize, height: usize) -> String {
    let across = (1..height).map(|y| format!("M0 {y}H{width}"));
    across.chain((1..width).map(|x| format!("M{x} 0V{height}"))).collect()
}

fn badge([x, y]: [f64; 2], letters: &str) -> Markup {
    html! { circle cx=(x) cy=(y) r="0.34" {} text x=(x) y=(y) dy="0.14" { (letters) } }
}
