//! Text in rows and columns, as spreadsheets and `NumPy` save it.

use crate::error::{Parsed, excerpt, line_at, refuse};

pub(crate) struct Table<'t> {
    text: &'t str,
    delimiter: u8,
    reader: csv::Reader<&'t [u8]>,
    record: csv::ByteRecord,
}

impl<'t> Table<'t> {
    /// The delimiter is that of the last line, since the first may be a title.
    pub(crate) fn new(text: &'t str) -> Self {
        let last = text
            .trim_end()
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default();
        let unquoted = |delimiter: &u8| {
            last.split('"')
                .step_by(2)
                .any(|part| part.as_bytes().contains(delimiter))
        };
        let delimiter = b"\t;,| ".iter().copied().find(unquoted).unwrap_or(b',');
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self {
            text,
            delimiter,
            reader,
            record: csv::ByteRecord::new(),
        }
    }

    /// Moves to the next row that is not blank, and not the `sep=` line that Excel reads.
    pub(crate) fn advance(&mut self) -> Parsed<bool> {
        while self.reader.read_byte_record(&mut self.record)? {
            if self
                .fields()
                .next()
                .is_some_and(|first| !first.starts_with(b"sep="))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The row's fields, trimmed, and without the empty ones that trailing separators or padding
    /// leave.
    #[inline]
    pub(crate) fn fields(&self) -> impl Iterator<Item = &[u8]> {
        let trailing = self
            .record
            .iter()
            .rev()
            .take_while(|field| field.trim_ascii().is_empty())
            .count();
        let fields = self
            .record
            .iter()
            .take(self.record.len() - trailing)
            .map(<[u8]>::trim_ascii);
        fields.filter(|field| self.delimiter != b' ' || !field.is_empty())
    }

    /// Where the row begins in the text.
    pub(crate) fn offset(&self) -> usize {
        let start = self
            .record
            .position()
            .map_or(0, |position| position.byte() as usize);
        start
            + self.text.as_bytes()[start..]
                .iter()
                .take_while(|&&byte| byte == b'\n' || byte == b'\r')
                .count()
    }

    /// The row's line. It counts from the top, so it is for errors only.
    pub(crate) fn line(&self) -> usize {
        line_at(self.text, self.offset())
    }
}

/// A field as a number, which may have a decimal comma.
pub(crate) fn parse_number(text: &str) -> Parsed<f64> {
    let with_point = || match text.split_once(',') {
        Some((whole, fraction)) if fraction.len() == 3 && whole != "0" => refuse(format!(
            "{} is ambiguous, since its comma may mark thousands: write it with a point or without",
            excerpt(text)
        )),
        _ if text.is_empty() => refuse("the cell is empty"),
        _ => text
            .replacen(',', ".", 1)
            .parse()
            .map_err(|_| format!("{} is not a number", excerpt(text)).into()),
    };
    grid_core::parse_number(text).map_or_else(with_point, Ok)
}

/// Whether some type of integer could hold `number`.
pub(crate) fn is_integer(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() <= u64::MAX as f64
}
