//! The comments by which glue tells `check` how to treat it. Nothing else in its text is read.

pub(crate) const SQUARE_ONLY: &str = "// mazebench: square grids only";
pub(crate) const CORNERS_ONLY: &str = "// mazebench: from the first corner to the last only";
/// What `grid.at` must give.
pub(crate) const NUMBER_MARKS: &str = "// mazebench: marks are numbers";
pub(crate) const LETTER_MARKS: &str = "// mazebench: marks are letters";
pub(crate) const BOOLEAN_MARKS: &str = "// mazebench: marks are booleans";
/// A number follows: the side of the largest square for which the file has room with its own constants.
pub(crate) const OWN_SIDE: &str = "// mazebench: the file's own size is ";
/// It stands above the line that a refusal marks, if no other is at fault.
pub(crate) const CALL: &str = "// mazebench: the search is called here";

/// What follows the directive, on each line that has it.
pub(crate) fn values_of<'a>(directive: &'a str, glue: &'a str) -> impl Iterator<Item = &'a str> {
    glue.lines().filter_map(move |line| Some(line.split_once(directive)?.1.trim()))
}
