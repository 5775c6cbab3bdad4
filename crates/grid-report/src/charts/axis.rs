//! A logarithmic axis.

use std::ops::Range;

pub(crate) struct Axis {
    pub(super) title: String,
    /// From the first end to the last, each with its label.
    ticks: Vec<(f64, String)>,
}

fn short(value: f64) -> String {
    let mut units = [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter();
    let (unit, suffix) = units
        .find(|&(unit, _)| value >= unit * 0.999)
        .unwrap_or((1.0, ""));
    let digits = format!("{:.6}", value / unit);
    format!(
        "{}{suffix}",
        digits.trim_end_matches('0').trim_end_matches('.')
    )
}

impl Axis {
    /// One whose ends are round numbers around `values`.
    pub(crate) fn around(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN_POSITIVE), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let (low, high) = (low.min(high) / 1.05, high * 1.05);
        let multiples: &[f64] = if high / low < 30.0 {
            &[1.0, 2.0, 5.0]
        } else {
            &[1.0]
        };
        let powers = low.log10().floor() as i32..=high.log10().ceil() as i32;
        let mut ticks: Vec<f64> = powers
            .flat_map(|power| {
                multiples
                    .iter()
                    .map(move |multiple| multiple * 10f64.powi(power))
            })
            .collect();
        ticks.truncate(ticks.partition_point(|&tick| tick < high) + 1);
        ticks.drain(..ticks.partition_point(|&tick| tick <= low).saturating_sub(1));
        Self {
            title: format!("{title}, log scale"),
            ticks: ticks.into_iter().map(|tick| (tick, short(tick))).collect(),
        }
    }

    /// One with these ticks, in order.
    pub(crate) fn with_ticks(title: &str, ticks: Vec<(f64, String)>) -> Self {
        Self {
            title: title.to_owned(),
            ticks,
        }
    }

    /// Where a value lies, if the axis runs over these `pixels`.
    pub(super) fn place(&self, value: f64, pixels: &Range<f64>) -> f64 {
        let (low, high) = (self.ticks[0].0, self.ticks[self.ticks.len() - 1].0);
        pixels.start
            + (pixels.end - pixels.start) * (value / low).ln() / (high / low).ln().max(1e-9)
    }

    /// Where each tick lies, with its label if there is room for that. The first always has one.
    pub(super) fn ticks(&self, pixels: &Range<f64>, room: f64) -> Vec<(f64, Option<&str>)> {
        let mut labelled = f64::INFINITY;
        let placed = self.ticks.iter().map(|(value, label)| {
            let at = self.place(*value, pixels);
            let has_room = (at - labelled).abs() >= room;
            labelled = if has_room { at } else { labelled };
            (at, has_room.then_some(&**label))
        });
        placed.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_round_and_labelled() {
        let labels = |values: [f64; 2]| {
            let axis = Axis::around("", values.into_iter());
            axis.ticks(&(0.0..600.0), 30.0)
                .iter()
                .filter_map(|tick| tick.1)
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(
            [labels([0.03, 2500.0]), labels([3.0, 12.0])],
            ["0.01 0.1 1 10 100 1k 10k", "2 5 10 20"]
        );
    }
}
