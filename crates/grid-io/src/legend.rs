use grid_core::Weight;

use crate::MapOptions;
use crate::error::{At, Parsed, excerpt};

/// What a cell is: floor of some weight, or `None` for a wall.
pub(crate) type Terrain = Option<Weight>;

pub(crate) const FLOOR: Terrain = Some(Weight::ONE);

/// The meanings that `--wall` and `--weight` give to cell values.
pub(crate) struct Legend {
    /// Each value as typed, and as a number if it is one.
    named: Vec<(String, Option<f64>, Terrain)>,
    value_is_weight: bool,
}

/// A number as programs and spreadsheets write it.
pub(crate) fn number(text: &str) -> Option<f64> {
    let truth = || ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word)).map(|truth| truth as f64);
    text.parse().ok().or_else(truth)
}

impl Legend {
    pub(crate) fn new(options: &MapOptions) -> Parsed<Self> {
        let mut legend = Self { named: Vec::new(), value_is_weight: false };
        for value in &options.wall {
            legend.named.push((value.clone(), number(value), None));
        }
        for option in &options.weight {
            let Some((value, weight)) =
                option.rsplit_once('=').and_then(|(value, weight)| Some((value, number(weight)?)))
            else {
                if option != "cell" {
                    return Err(format!("--weight takes VALUE=WEIGHT or `cell`, not {}", excerpt(option)));
                }
                legend.value_is_weight = true;
                continue;
            };
            let terrain = Some(Weight::new(weight).at(format_args!("--weight {option}"))?);
            if legend.of_text(value).is_some_and(|earlier| earlier != terrain) {
                return Err(format!("the options give {} two meanings", excerpt(value)));
            }
            legend.named.push((value.to_owned(), number(value), terrain));
        }
        Ok(legend)
    }

    pub(crate) fn value_is_weight(&self) -> bool {
        self.value_is_weight
    }

    /// What the options call this text, if they name it.
    pub(crate) fn of_text(&self, text: &str) -> Option<Terrain> {
        let by_text = self.named.iter().find(|named| named.0 == text).map(|named| named.2);
        by_text.or_else(|| self.named_number(number(text)?))
    }

    #[allow(clippy::float_cmp, reason = "both sides were parsed from text")]
    fn named_number(&self, value: f64) -> Option<Terrain> {
        let same = |other: f64| other == value || (other.is_nan() && value.is_nan());
        self.named.iter().find(|named| named.1.is_some_and(same)).map(|named| named.2)
    }

    /// What the options make of this number, if anything.
    pub(crate) fn of_number(&self, value: f64) -> Parsed<Option<Terrain>> {
        match self.named_number(value) {
            None if self.value_is_weight => match Weight::new(value) {
                Ok(weight) => Ok(Some(Some(weight))),
                Err(error) => Err(format!("{error}; if it marks a wall, add --wall={value}")),
            },
            named => Ok(named),
        }
    }
}
