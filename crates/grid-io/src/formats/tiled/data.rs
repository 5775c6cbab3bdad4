//! A layer's tile ids, decoded as a stream so that compressed data cannot swell in memory.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;

use crate::error::{At, Parsed, excerpt, refuse};

pub(crate) enum Data<'t> {
    /// Ids on a grid of another size. A cell of the map is `ratio` of its cells wide, and takes the
    /// id at its centre.
    Scaled {
        ids: Vec<u32>,
        width: usize,
        onto_width: usize,
        ratio: f64,
    },
    Ids(Vec<u32>),
    Csv(Cow<'t, str>),
    Base64 {
        text: Cow<'t, str>,
        compression: String,
    },
}

impl Data<'_> {
    /// Calls `visit` with each of exactly `count` ids, with the flags of its flips.
    #[inline]
    pub(crate) fn for_each(
        &self,
        count: usize,
        mut visit: impl FnMut(u32) -> Parsed<()>,
    ) -> Parsed<()> {
        let mut seen = 0;
        let mut take = |id: u32| {
            seen += 1;
            if seen > count {
                refuse(format!(
                    "the tile data holds more than the {count} tiles that its size declares"
                ))
            } else {
                visit(id)
            }
        };
        match self {
            Self::Ids(ids) => ids.iter().copied().try_for_each(take)?,
            &Self::Scaled {
                ref ids,
                width,
                onto_width,
                ratio,
            } => {
                let scaled = |at: usize| ((at as f64 + 0.5) * ratio) as usize;
                for index in 0..count {
                    let (x, y) = (scaled(index % onto_width), scaled(index / onto_width));
                    let row = ids.chunks_exact(width).nth(y).unwrap_or_default();
                    take(row.get(x).copied().unwrap_or(0))?;
                }
            }
            Self::Csv(text) => {
                let fields = text
                    .trim()
                    .trim_end_matches(',')
                    .as_bytes()
                    .split(|&byte| byte == b',')
                    .map(<[u8]>::trim_ascii);
                for (number, field) in (1u64..).zip(fields.filter(|_| !text.trim().is_empty())) {
                    let digit = |id: u32, &byte: &u8| {
                        id.checked_mul(10)?
                            .checked_add(char::from(byte).to_digit(10)?)
                    };
                    let id = field
                        .iter()
                        .try_fold(0, digit)
                        .filter(|_| !field.is_empty());
                    take(id.ok_or_else(|| {
                        format!(
                            "tile {number}: {} is not a tile id",
                            excerpt(&String::from_utf8_lossy(field))
                        )
                    })?)?;
                }
            }
            Self::Base64 { text, compression } => {
                let text: Vec<u8> = text
                    .bytes()
                    .filter(|byte| !byte.is_ascii_whitespace())
                    .collect();
                let packed = base64::engine::general_purpose::STANDARD
                    .decode(text)
                    .at("the tile data is not base64")?;
                let mut reader: Box<dyn Read> = match &**compression {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(
                        ruzstd::decoding::StreamingDecoder::new(&packed[..])
                            .at("the zstd data is damaged")?,
                    ),
                    other => return refuse(format!("unknown compression {}", excerpt(other))),
                };
                let mut block = Vec::new();
                while reader
                    .by_ref()
                    .take(1 << 16)
                    .read_to_end(&mut block)
                    .at(format_args!("the {compression} data is damaged"))?
                    > 0
                {
                    let (ids, rest) = block.as_chunks();
                    ids.iter()
                        .try_for_each(|&id| take(u32::from_le_bytes(id)))?;
                    if !rest.is_empty() {
                        return refuse("the tile data is short: it ends in the middle of a tile");
                    }
                    block.clear();
                }
            }
        }
        if seen < count {
            refuse(format!(
                "the tile data is short: it holds {seen} of {count} tiles"
            ))
        } else {
            Ok(())
        }
    }
}
