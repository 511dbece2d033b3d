//! Axes. Every range passes through here, and comes out finite and wider than a point.

use crate::util::words::{count, in_time_unit, power_of_ten, trimmed};

/// On the logarithmic scales, values are given as their logarithms.
#[derive(Clone)]
pub(crate) enum Scale {
    Percent,
    /// From 1 up.
    Ratio,
    LogCount,
    LogNanos,
    /// Ticks at these values and no others.
    Ticks(Vec<(f64, String)>),
    /// The same, a unit apart, with half a unit of room around each.
    Rows(Vec<(f64, String)>),
}

#[derive(Clone)]
pub(crate) struct Axis {
    pub label: String,
    pub scale: Scale,
}

/// An axis fitted to its data.
pub(super) struct Fitted {
    low: f64,
    high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn new(label: &str, scale: Scale) -> Self {
        Self { label: label.into(), scale }
    }

    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Fitted {
        let range = |values: &mut dyn Iterator<Item = f64>| {
            let spans = values.filter(|value| value.is_finite()).map(|value| (value, value));
            spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
        };
        let (low, high) = range(&mut { values });
        let ticks = match &self.scale {
            Scale::Ticks(ticks) | Scale::Rows(ticks) => ticks.clone(),
            Scale::Percent => even(low, high.max(low + 0.05), 0.01, |share| format!("{:.0}%", share * 100.0)),
            Scale::Ratio => even(1.0, high.max(1.01), 0.001, |ratio| trimmed(ratio, 3)),
            Scale::LogCount if high > 7.0 => {
                even(0.0, high, 1.0, |log| if log == 0.0 { "1".into() } else { power_of_ten(log as i64) })
            }
            Scale::LogCount => logarithmic(low, high, |value| count(value.round() as u64)),
            Scale::LogNanos => logarithmic(low, high, |nanos| {
                let (value, unit) = in_time_unit(nanos);
                format!("{value:.0} {unit}")
            }),
        };
        let (low, high) = range(&mut ticks.iter().map(|tick| tick.0));
        let slack =
            if high > low && !matches!(self.scale, Scale::Rows(_)) { (high - low) * 0.06 } else { 0.6 };
        Fitted { low: low - slack, high: high + slack, ticks }
    }
}

impl Fitted {
    /// Where `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// Round ticks that enclose the range, at least `finest` apart.
fn even(low: f64, high: f64, finest: f64, spell: impl Fn(f64) -> String) -> Vec<(f64, String)> {
    let rough = ((high - low) / 6.0).max(finest);
    let decade = 10f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|times| times * decade >= rough * 0.999).unwrap_or(10.0) * decade;
    let (first, last) = ((low / step + 0.02).floor() as i64, (high / step - 0.02).ceil() as i64);
    (first..=last).map(|tick| (tick as f64 * step, spell(tick as f64 * step))).collect()
}

/// Ticks at powers of ten that enclose the range, and between them too if the range is short.
fn logarithmic(low: f64, high: f64, spell: impl Fn(f64) -> String) -> Vec<(f64, String)> {
    let leads: &[f64] = match high - low {
        ..1.6 => &[1.0, 2.0, 5.0],
        ..2.6 => &[1.0, 3.0],
        _ => &[1.0],
    };
    let decades = low.floor() as i32..=high.floor() as i32 + 1;
    let values: Vec<f64> =
        decades.flat_map(|decade| leads.iter().map(move |lead| lead * 10f64.powi(decade))).collect();
    let first = values.partition_point(|value| value.log10() <= low + 1e-9).saturating_sub(1);
    let last = values.partition_point(|value| value.log10() < high - 1e-9).clamp(first + 1, values.len() - 1);
    values[first..=last].iter().map(|&value| (value.log10(), spell(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_data_gets_two_ticks_and_lies_on_the_axis() {
        let cases: [&[f64]; 7] = [
            &[],
            &[1.0],
            &[f64::NAN, f64::INFINITY],
            &[1.3, 1.9],
            &[1.0, 576.9],
            &[1.0, 1.0001],
            &[2.0, 2.0],
        ];
        for scale in [Scale::Percent, Scale::Ratio, Scale::LogCount] {
            for values in cases {
                let fitted = Axis::new("", scale.clone()).fit(values.iter().copied());
                assert!((2..=9).contains(&fitted.ticks.len()), "{values:?}");
                let mut shares =
                    values.iter().filter(|value| value.is_finite()).map(|&value| fitted.share(value));
                assert!(shares.all(|share| (0.0..=1.0).contains(&share)), "{values:?}");
            }
        }
    }
}
