//! Counts the patterns of a picture, as the first step of wave function collapse does:
//! `cargo run --release --example patterns FILE.png`.
//!
//! It prints two numbers. *Patterns* are the different 3 x 3 windows of the picture, in all 8
//! orientations. A window may wrap around the edges. *Pairs* are the ordered pairs of patterns that
//! agree where they overlap, when the second lies one cell to the right of the first.

mod pictures;

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::hash::Hash;

use grid_geometry::{Bounds2, Grid, Orientation2, Point2};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [path] = &arguments[..] else {
        return Err("usage: patterns FILE.png".into());
    };
    let (patterns, pairs) = counts(&pictures::read(path)?);
    println!("patterns: {patterns}\npairs: {pairs}");
    Ok(())
}

/// Returns the number of patterns, and the number of pairs.
fn counts<T: Clone + Eq + Hash>(picture: &Grid<T>) -> (usize, usize) {
    // Add a margin that is copied from the opposite sides, so that the windows wrap around.
    let wrapped = picture.cropped_wrapping(picture.bounds().grow(1)).unwrap_or_default();
    let mut patterns = HashSet::new();
    for (_, window) in wrapped.windows(Point2::splat(3)) {
        for turn in Orientation2::all() {
            patterns.insert(window.oriented(turn));
        }
    }

    // Two patterns are a pair if the right two columns of one equal the left two columns of the
    // other.
    let left = Bounds2::from_min_size(Point2::ZERO, Point2::new(2, 3));
    let right = left.shifted(Point2::X);
    let mut count_by_left_part = HashMap::new();
    for pattern in &patterns {
        *count_by_left_part.entry(pattern.cropped(left)).or_insert(0) += 1;
    }
    let mut pairs = 0;
    for pattern in &patterns {
        pairs += count_by_left_part.get(&pattern.cropped(right)).unwrap_or(&0);
    }
    (patterns.len(), pairs)
}

#[test]
fn stripes_give_two_vertical_patterns_and_two_horizontal_ones() {
    // A vertical one is followed by the other vertical one, and a horizontal one by itself.
    assert_eq!(counts(&"ab".parse::<Grid<char>>().unwrap()), (4, 4));
    assert_eq!(counts(&"a".parse::<Grid<char>>().unwrap()), (1, 1));
}
