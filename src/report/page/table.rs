//! A table on a page. `page.js` sorts and filters it.

use maud::{Markup, html};

use crate::report::{Cell, Table};

/// A table with more rows scrolls by itself, and has a filter.
const SHORT: usize = 15;

/// The first `name_columns` together name a row.
pub(crate) fn sortable(table: &Table, name_columns: usize) -> Markup {
    let is_long = table.rows.len() > SHORT;
    let is_rest = |column| (1..name_columns).contains(&column);
    html! {
        .long[is_long] {
            @if is_long {
                .filter { input type="search" placeholder="Filter by words" aria-label="Filter the rows"; output.muted {} }
            }
            .wide {
                table.sortable {
                    thead { tr { @for (column, heading) in table.header.iter().enumerate() {
                        th.number[table.is_numeric(column)].rest-of-name[is_rest(column)] scope="col" {
                            button type="button" { (heading) }
                        }
                    } } }
                    tbody { @for row in &table.rows { tr {
                        td { span data-rest=[joined(&row[1..name_columns])] { (row[0].text) } }
                        @for (column, cell) in row.iter().enumerate().skip(1) {
                            td.number[cell.value.is_some()].rest-of-name[is_rest(column)]
                                data-value=[cell.value.filter(|value| value.is_finite())] { (cell.text) }
                        }
                    } } }
                }
            }
        }
    }
}

fn joined(cells: &[Cell]) -> Option<String> {
    cells.iter().map(|cell| cell.text.clone()).reduce(|all, text| format!("{all}, {text}"))
}
