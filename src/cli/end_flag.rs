//! The value of `--from` and `--to`: a cell, or a place on a robot's map.

use std::fmt;
use std::str::FromStr;

use super::output::remark;
use crate::error::{Error, Result, bail};
use crate::format::Map;
use crate::grid::Point;
use crate::util::names::excerpt;
use crate::util::words::trimmed;

/// In cells. It keeps a place on the line between two cells from falling into the earlier one by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Cell(Point),
    /// In the frame of a ROS map, where y runs up.
    Metres(f64, f64),
}

impl End {
    pub fn cell(self) -> Option<Point> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }

    /// The cell that it lies in. `name` is "start" or "goal".
    pub fn on(self, map: &Map, name: &str) -> Result<Point> {
        let (x, y) = match self {
            Self::Cell(cell) => return Ok(cell),
            Self::Metres(x, y) => (x, y),
        };
        let Some(side) = map.metres_per_cell else {
            bail!(
                "the {name} {self} is in metres, and the size of a cell is not known; give a cell as X,Y, or name the YAML file of a ROS map"
            );
        };
        let Some([left, bottom, yaw]) = map.origin else {
            bail!(
                "the {name} {self} is in metres, and the map has no origin of three numbers; add a line `origin: [X, Y, YAW]`"
            );
        };
        let ((sin, cos), (dx, dy)) = (yaw.sin_cos(), (x - left, y - bottom));
        let [across, up] =
            [dx * cos + dy * sin, dy * cos - dx * sin].map(|metres| (metres / side + ROUNDING).floor());
        let (width, height) = (f64::from(map.size().width), f64::from(map.size().height));
        if !(0.0..width).contains(&across) || !(0.0..height).contains(&up) {
            let (corner, [width, height]) =
                (Self::Metres(left, bottom), [width, height].map(|cells| trimmed(cells * side, 3)));
            bail!(
                "the {name} {self} is outside the map, which measures {width} by {height} m from its bottom left corner at {corner}"
            );
        }
        let cell = Point::new(across as i32, (height - 1.0 - up) as i32);
        let turned =
            if yaw == 0.0 { "" } else { " That allows for the yaw of the map's origin, which Nav2 ignores." };
        remark(format!("The {name} {self} is in the cell {cell}.{turned}"));
        Ok(cell)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Metres(x, y) => write!(f, "{x}m,{y}m"),
        }
    }
}

impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let metres = |part: &str| {
            let number: f64 = part.trim().strip_suffix(['m', 'M'])?.trim().parse().ok()?;
            number.is_finite().then_some(number)
        };
        if let Some((x, y)) = text.split_once(',')
            && let (Some(x), Some(y)) = (metres(x), metres(y))
        {
            return Ok(Self::Metres(x, y));
        }
        text.parse().map(Self::Cell).map_err(|_| {
            Error::new(format!(
                "`{}` is not a cell; write X,Y, such as 3,0. On a ROS map you may write metres, such as -2.0m,0.5m",
                excerpt(text)
            ))
        })
    }
}
