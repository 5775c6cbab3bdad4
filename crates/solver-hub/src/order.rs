//! Which corners become hubs first: those on the most shortest paths in a sample of trees.

use std::collections::BinaryHeap;

use crate::trees::Tree;

const NONE: u32 = u32::MAX;

/// One corner's place in one tree. Each tree is laid out depth first, so that a subtree is a range.
#[derive(Clone, Copy)]
struct Place {
    corner: u32,
    parent: u32,
    /// The size of the subtree as laid out.
    span: u32,
    /// The paths from the root through here that no chosen corner is on.
    paths: u32,
    /// The most that this tree adds to a score. Every path begins at the root, which says nothing
    /// about the corners near it.
    cap: u32,
    /// The corner's place in an earlier tree.
    previous: u32,
}

/// Up to `count` corners, each on the most sampled paths that those before it are not on.
pub(crate) fn most_central(trees: &[Tree], corners: usize, count: usize) -> Vec<u32> {
    let (mut places, mut latest) = (Vec::new(), vec![NONE; corners]);
    for tree in trees {
        lay_out(tree, &mut places, &mut latest);
    }
    let mut scores = vec![0u32; corners];
    for place in &places {
        scores[place.corner as usize] += place.paths.min(place.cap);
    }
    let mut candidates: BinaryHeap<(u32, u32)> = scores
        .iter()
        .copied()
        .zip(0..)
        .filter(|&(score, _)| score > 0)
        .collect();
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some((score, corner)) = candidates.pop()
    {
        // Scores only fall, so one that is still current is the highest.
        if score != scores[corner as usize] {
            candidates.push((scores[corner as usize], corner));
            continue;
        }
        chosen.push(corner);
        let mut at = latest[corner as usize];
        while at != NONE {
            cut(&mut places, &mut scores, at as usize);
            at = places[at as usize].previous;
        }
    }
    chosen
}

fn lay_out(tree: &Tree, places: &mut Vec<Place>, latest: &mut [u32]) {
    let branches = &tree.branches;
    let mut spans = vec![1u32; branches.len()];
    for (index, branch) in branches.iter().enumerate().skip(1).rev() {
        spans[branch.parent as usize] += spans[index];
    }
    let (base, cap) = (places.len() as u32, spans[0] / 4 + 1);
    places.resize(
        places.len() + branches.len(),
        Place {
            corner: 0,
            parent: 0,
            span: 0,
            paths: 0,
            cap,
            previous: 0,
        },
    );
    // For each branch, its place and the next free place below it.
    let mut slots: Vec<(u32, u32)> = Vec::with_capacity(branches.len());
    for (branch, span) in branches.iter().zip(spans) {
        let (parent, at) = match slots.get_mut(branch.parent as usize) {
            Some((parent, free)) => (*parent, std::mem::replace(free, *free + span)),
            None => (NONE, base),
        };
        slots.push((at, at + 1));
        let previous = std::mem::replace(&mut latest[branch.corner as usize], at);
        places[at as usize] = Place {
            corner: branch.corner,
            parent,
            span,
            paths: span,
            cap,
            previous,
        };
    }
}

/// Removes the paths that pass the place `at`.
fn cut(places: &mut [Place], scores: &mut [u32], at: usize) {
    let mut remove = |place: &mut Place, paths: u32| {
        scores[place.corner as usize] -=
            place.paths.min(place.cap) - (place.paths - paths).min(place.cap);
        place.paths -= paths;
    };
    let Place {
        mut parent,
        span,
        paths,
        ..
    } = places[at];
    while paths > 0 && parent != NONE {
        remove(&mut places[parent as usize], paths);
        parent = places[parent as usize].parent;
    }
    let mut below = at;
    while below < at + span as usize {
        let place = &mut places[below];
        below += if place.paths == 0 {
            place.span as usize
        } else {
            1
        };
        remove(place, place.paths);
    }
}
