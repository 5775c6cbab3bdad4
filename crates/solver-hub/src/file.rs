//! The saved form of an index. `docs/index-format.md` describes it.

use grid_core::prelude::*;
use grid_core::{Corners, LoadError, Map, Moves, Rules};
use xxhash_rust::xxh3::xxh3_64;

use crate::lines::{Hit, Lines};
use crate::linked::Linked;
use crate::trails::END;
use crate::{HUB_BITS, HUB_MASK, Hub, MAX_DISTANCE, any_angle, check_support};

const MAGIC: &[u8; 8] = b"GRIDHUB\n";
const VERSION: u64 = 1;
/// The magic, the version, the file's length and the checksum of the rest.
const PREAMBLE: usize = 32;

/// The rules as two words. With 4 moves the corner rule has no effect, and is left out.
fn rule_words(rules: Rules) -> [u64; 2] {
    let moves = match (rules.moves, rules.corners) {
        (Moves::Four, _) => 0,
        (Moves::Any, _) => 4,
        (Moves::AnyForPoint, _) => 5,
        (_, Corners::Never) => 1,
        (_, Corners::OneWall) => 2,
        (_, Corners::Always) => 3,
    };
    [
        moves,
        rules.metric().straight << 32 | rules.metric().diagonal,
    ]
}

fn write_array<T: Copy, const N: usize>(
    bytes: &mut Vec<u8>,
    items: &[T],
    encode: impl Fn(T) -> [u8; N],
) {
    bytes.extend((items.len() as u64).to_le_bytes());
    bytes.extend(items.iter().flat_map(|&item| encode(item)));
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn word(&mut self) -> Option<u64> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u64::from_le_bytes(*word))
    }

    fn array<T, const N: usize>(&mut self, decode: impl Fn([u8; N]) -> T) -> Option<Vec<T>> {
        let length = usize::try_from(self.word()?).ok()?.checked_mul(N)?;
        let (items, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(
            items
                .as_chunks()
                .0
                .iter()
                .map(|&item| decode(item))
                .collect(),
        )
    }
}

impl Hub {
    /// The index as the bytes of a file. `rules` are those that it was built for.
    pub(crate) fn to_bytes(&self, rules: Rules) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(grid_core::Backend::memory_bytes(self) + 512);
        bytes.resize(PREAMBLE, 0);
        let [moves, lengths] = rule_words(rules);
        bytes.extend(
            [self.fingerprint, moves, lengths, self.hubs as u64]
                .into_iter()
                .flat_map(u64::to_le_bytes),
        );
        for line in &self.lines.0 {
            write_array(&mut bytes, &line.steps, u64::to_le_bytes);
            write_array(&mut bytes, &line.hits, |hit| hit.0.to_le_bytes());
            write_array(&mut bytes, &line.first, u32::to_le_bytes);
        }
        write_array(&mut bytes, &self.ports, Linked::to_le_bytes);
        write_array(&mut bytes, &self.entries, u64::to_le_bytes);
        write_array(&mut bytes, &self.entry_trails, u32::to_le_bytes);
        write_array(&mut bytes, &self.trails, Linked::to_le_bytes);
        let words =
            [VERSION, bytes.len() as u64, xxh3_64(&bytes[PREAMBLE..])].map(u64::to_le_bytes);
        bytes[..PREAMBLE].copy_from_slice(&[MAGIC, words.as_flattened()].concat());
        bytes
    }

    /// Reads an index that was built for `map`.
    pub(crate) fn from_bytes(bytes: &[u8], map: &Map) -> Result<Self, LoadError> {
        let cut_short = if MAGIC.starts_with(bytes) {
            LoadError::Truncated
        } else {
            LoadError::NotAnIndex
        };
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(cut_short)?);
        let mut word = || reader.word().ok_or(LoadError::Truncated);
        match word()? {
            VERSION => {}
            other => return Err(LoadError::Version(other)),
        }
        let (length, checksum) = (word()?, word()?);
        if (bytes.len() as u64) < length {
            return Err(LoadError::Truncated);
        }
        if bytes.len() as u64 != length || xxh3_64(&bytes[PREAMBLE..]) != checksum {
            return Err(LoadError::Damaged);
        }
        let fingerprint = map.grid().fingerprint();
        if word()? != fingerprint {
            return Err(LoadError::OtherMap);
        }
        if [word()?, word()?] != rule_words(map.rules()) || check_support(map).is_err() {
            return Err(LoadError::OtherRules);
        }
        Self::read(&mut reader, map, fingerprint)
            .filter(|hub| hub.is_well_formed(map))
            .ok_or(LoadError::Damaged)
    }

    fn read(reader: &mut Reader, map: &Map, fingerprint: u64) -> Option<Self> {
        let hubs = reader.word().filter(|&hubs| hubs <= HUB_MASK)? as usize;
        let mut lines = Lines::empty(map);
        for line in &mut lines.0 {
            line.steps = reader.array(u64::from_le_bytes)?;
            line.hits = reader.array(|bytes| Hit(u64::from_le_bytes(bytes)))?;
            line.first = reader.array(u32::from_le_bytes)?;
        }
        let (ports, entries) = (
            reader.array(Linked::from_le_bytes)?,
            reader.array(u64::from_le_bytes)?,
        );
        let (entry_trails, trails) = (
            reader.array(u32::from_le_bytes)?,
            reader.array(Linked::from_le_bytes)?,
        );
        Some(Self {
            fingerprint,
            lines,
            corners: map
                .rules()
                .is_any_angle()
                .then(|| any_angle::Corners::new(map)),
            ports,
            entries,
            entry_trails,
            trails,
            hubs,
        })
    }

    /// Whether queries stay within the tables and end. A matching checksum does not prove that.
    fn is_well_formed(&self, map: &Map) -> bool {
        let leads_back =
            |(at, waypoint): (u32, &Linked)| (waypoint.link() < at) | (waypoint.link() == END);
        self.ports
            .last()
            .is_some_and(|end| end.link() as usize == self.entries.len())
            && self.ports.is_sorted_by_key(|port| port.link())
            && self
                .ports
                .iter()
                .all(|port| map.grid().contains(port.cell().point()))
            && self.corners.as_ref().map_or_else(
                || self.lines.is_well_formed(map, self.ports.len() - 1),
                |corners| 2 * corners.table.all().len() == self.ports.len() - 1,
            )
            && self.entries.iter().fold(0, |bits, entry| bits | entry) >> HUB_BITS < MAX_DISTANCE
            && (0..).zip(&self.trails).all(leads_back)
    }
}
