//! The two counts that wave function collapse starts from: `cargo run --release --example patterns FILE.png`.
//!
//! They are the different 3 x 3 patterns of the picture, wrapping round and in all 8 orientations,
//! and the ordered pairs of them that agree when the second lies one cell to the right of the first.

mod pictures;

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::hash::Hash;

use grid_geometry::{Bounds2, Grid, Orientation2, Point2};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path] = <[String; 2]>::try_from(Vec::from_iter(std::env::args()))
        .map_err(|_| "usage: patterns FILE.png")?;
    let (patterns, pairs) = counts(&pictures::read(path)?);
    println!("patterns: {patterns}\npairs: {pairs}");
    Ok(())
}

fn counts<T: Clone + Eq + Hash>(picture: &Grid<T>) -> (usize, usize) {
    // With a margin from the opposite sides, plain windows wrap round.
    let wrapped = picture.cropped_wrapping(picture.bounds().grow(1)).unwrap_or_default();
    let windows = wrapped.windows(Point2::splat(3));
    let patterns: HashSet<_> = windows
        .flat_map(|(_, window)| Orientation2::all().map(move |turn| window.oriented(turn)))
        .collect();

    let left = Bounds2::from_min_size(Point2::ZERO, Point2::new(2, 3));
    let mut with_left = HashMap::new();
    patterns.iter().for_each(|pattern| *with_left.entry(pattern.cropped(left)).or_insert(0) += 1);
    let rights = patterns.iter().map(|pattern| pattern.cropped(left.shifted(Point2::X)));
    (patterns.len(), rights.filter_map(|right| with_left.get(&right)).sum())
}

#[test]
fn stripes_give_two_upright_patterns_and_two_lying_ones() {
    // An upright one is followed by the other upright one, and a lying one by itself.
    assert_eq!(counts(&"ab".parse::<Grid<char>>().unwrap()), (4, 4));
    assert_eq!(counts(&"a".parse::<Grid<char>>().unwrap()), (1, 1));
}
