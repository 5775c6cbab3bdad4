//! A label for each cell, which queries may change.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32};

use crate::bytes_of;

pub(super) const WALL: u32 = 0;
/// The label that the smallest regions share where there are too many for two bytes.
pub(super) const SHARED: u32 = 1;

#[derive(Debug)]
pub(super) enum Labels {
    Narrow(Vec<AtomicU16>),
    /// With one-way steps or links, any number of regions must be told apart.
    Wide(Vec<AtomicU32>),
}

impl Labels {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u32 {
        match self {
            Self::Narrow(labels) => labels[index].load(Relaxed).into(),
            Self::Wide(labels) => labels[index].load(Relaxed),
        }
    }

    #[inline(always)]
    pub(super) fn set(&self, index: usize, label: u32) {
        match self {
            Self::Narrow(labels) => labels[index].store(label as u16, Relaxed),
            Self::Wide(labels) => labels[index].store(label, Relaxed),
        }
    }

    /// The greatest label that is given out. Past the cells' own number, it is time to tidy up.
    pub(super) fn greatest(&self) -> u32 {
        match self {
            Self::Narrow(_) => u16::MAX.into(),
            Self::Wide(labels) => 2 * labels.len() as u32 + u32::from(u16::MAX),
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        match self {
            Self::Narrow(labels) => bytes_of(labels),
            Self::Wide(labels) => bytes_of(labels),
        }
    }
}

impl Clone for Labels {
    fn clone(&self) -> Self {
        match self {
            Self::Narrow(labels) => {
                Self::Narrow(labels.iter().map(|one| one.load(Relaxed).into()).collect())
            }
            Self::Wide(labels) => {
                Self::Wide(labels.iter().map(|one| one.load(Relaxed).into()).collect())
            }
        }
    }
}
