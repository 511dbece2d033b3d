//! The page, with its style sheets and scripts inside it.

use maud::{DOCTYPE, PreEscaped, html};
use serde_json::Value;

use crate::viewer;

const SCRIPT: &str = concat!(
    include_str!("page/server.js"),
    include_str!("page/editor.js"),
    include_str!("page/searches.js"),
    include_str!("page/defects.js"),
    include_str!("page/failure.js"),
    include_str!("page/saving.js"),
    include_str!("page/menus.js"),
    include_str!("page/play.js"),
);

/// The parts with an `id` are copied into an exported page.
pub(super) fn page(setup: &Value) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "mazebench play" }
                style #style { (PreEscaped(viewer::STYLE)) (PreEscaped(include_str!("page/play.css"))) }
            }
            body data-setup=(setup) {
                (PreEscaped(include_str!("page/play.html")))
                script #viewer-script { (PreEscaped(viewer::SCRIPT)) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}
