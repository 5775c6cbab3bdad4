//! `NumPy`'s `.npy` files.

use std::io::Read;

use grid_core::{Grid, Precision, Value};
use npyz::{DType, NpyFile, Order, TypeChar};

use crate::Axes;
use crate::error::{At, Parsed, refuse};
use crate::formats::raster::Raster;
use crate::formats::reading::Reading;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
/// That of a plain array takes about 128 bytes, and has two brackets.
const MOST_HEADER_BYTES: usize = 10_000;
const MOST_BRACKETS: usize = 4;

/// The file up to its data, in a form that is safe to parse. The parser allocates what the header's
/// length says, and recurses on its brackets.
fn checked_header(bytes: &[u8]) -> Parsed<Vec<u8>> {
    let (length, rest) = match bytes.strip_prefix(MAGIC) {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return refuse("this is not a NumPy array, as `numpy.save` writes it"),
    };
    let header = rest
        .get(..length as usize)
        .filter(|header| header.len() <= MOST_HEADER_BYTES);
    let header = header.ok_or("the header is truncated or too long")?;
    if header.iter().filter(|byte| b"([{".contains(byte)).count() > MOST_BRACKETS {
        return refuse("the array holds records, not numbers");
    }
    let longest_number = header
        .split(|byte| !byte.is_ascii_digit())
        .map(<[u8]>::len)
        .max();
    if longest_number > Some(9) {
        return refuse(format!(
            "the array is past the limit of {} cells a side",
            Grid::MAX_SIDE
        ));
    }
    let first = bytes.len() - rest.len();
    let mut opening = bytes[..first + header.len()].to_vec();
    // Python 2 wrote a shape as `(3L, 4L)`.
    for at in first + 1..opening.len() {
        if opening[at] == b'L' && opening[at - 1].is_ascii_digit() {
            opening[at] = b' ';
        }
    }
    Ok(opening)
}

pub(crate) fn parse(bytes: &[u8], reading: &mut Reading) -> Parsed<Grid> {
    let header = checked_header(bytes)?;
    let file = NpyFile::new(header.chain(&bytes[header.len()..])).at("the header is damaged")?;
    let &[rows, columns] = file.shape() else {
        return refuse(format!(
            "the array must have 2 dimensions, not the shape {:?}",
            file.shape()
        ));
    };
    let DType::Plain(kind) = file.dtype() else {
        return refuse("the array holds records, not numbers");
    };
    // An array in Fortran order is its own transpose in C order.
    let is_fortran = file.order() == Order::Fortran;
    let (length, lines) = if is_fortran {
        (rows, columns)
    } else {
        (columns, rows)
    };
    let mut raster = Raster::new(length as usize, lines as usize)?;
    if (rows * columns).saturating_mul(kind.size_field()) > bytes.len() as u64 {
        return refuse(format!(
            "the header promises {rows}x{columns} values, more than the file holds"
        ));
    }
    let mut set = |index: usize, number: Value| {
        let (line, along) = (index / length as usize, index % length as usize);
        let (row, column) = if is_fortran {
            (along, line)
        } else {
            (line, along)
        };
        let terrain = reading
            .number(number)
            .at(format_args!("element [{row}, {column}]"))?;
        raster.set(index, terrain);
        Parsed::Ok(())
    };
    macro_rules! read_as {
        ($type:ty, $number:expr) => {
            for (index, value) in file.data::<$type>()?.enumerate() {
                set(index, $number(value.at("the data is truncated")?))?;
            }
        };
    }
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, 1) => read_as!(bool, Value::from),
        (TypeChar::Int, 1) => read_as!(i8, Value::from),
        (TypeChar::Int, 2) => read_as!(i16, Value::from),
        (TypeChar::Int, 4) => read_as!(i32, Value::from),
        (TypeChar::Int, 8) => read_as!(i64, |value| Value::Number(value as f64)),
        (TypeChar::Uint, 1) => read_as!(u8, Value::from),
        (TypeChar::Uint, 2) => read_as!(u16, Value::from),
        (TypeChar::Uint, 4) => read_as!(u32, Value::from),
        (TypeChar::Uint, 8) => read_as!(u64, |value| Value::Number(value as f64)),
        (TypeChar::Float, 2) => read_as!(npyz::half::f16, |value| Value::Narrow(
            f64::from(value),
            Precision::Half
        )),
        (TypeChar::Float, 4) => read_as!(f32, Value::from),
        (TypeChar::Float, 8) => read_as!(f64, Value::from),
        _ => {
            return refuse(format!(
                "the dtype must be bool, or integers or floats of up to 64 bits, not `{kind}`"
            ));
        }
    }
    reading.check_numbers_are_explained()?;
    let is_transposed = is_fortran != (reading.options.axes == Axes::Xy);
    raster.into_grid(if is_transposed { Axes::Xy } else { Axes::Yx })
}
