//! Which colour stands for what.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Figure;
use super::layer::{Content, Layer};
use crate::{Captions, Color, Mark};

/// The most characters that the legend lists.
const MOST_LISTED: usize = 64;

/// The colours of some figures' cells, and the words for them and for the other layers.
#[derive(Clone, Default)]
pub(super) struct Legend {
    characters: BTreeMap<char, Color>,
    /// The least number of each shade, rising.
    shades: Vec<(f64, Color)>,
    keys: Vec<(Mark, Color, String)>,
}

impl Legend {
    pub(super) fn new(figures: &[Figure]) -> Self {
        let (mut legend, mut counts, mut numbers) = (Self::default(), BTreeMap::new(), Vec::new());
        for layer in figures.iter().flat_map(|figure| &figure.layers) {
            match &layer.0 {
                Content::Characters(grid) => {
                    let characters = grid.as_slice().iter().filter_map(|&cell| character(cell));
                    characters.for_each(|c| *counts.entry(c).or_insert(0) += 1);
                }
                Content::Numbers(grid) => {
                    numbers.extend(grid.as_slice().iter().filter(|cell| !cell.is_nan()));
                }
                _ => {}
            }
        }
        // In an animation, counts would hold for one frame only.
        let is_still = figures.len() == 1;
        let has_marks = figures.iter().any(|figure| figure.layers.len() > 1);
        legend.add_characters(counts, is_still, has_marks);
        legend.add_numbers(numbers);
        for (index, layer) in figures.iter().flat_map(|it| it.layers.iter().enumerate()) {
            let key = key_of(layer, index, is_still).filter(|key| !legend.keys.contains(key));
            legend.keys.extend(key);
        }
        legend
    }

    /// `.` and spaces are the ground. A few other kinds get colours that everyone can tell apart.
    fn add_characters(
        &mut self,
        counts: BTreeMap<char, usize>,
        shows_counts: bool,
        has_marks: bool,
    ) {
        const FEW: [Color; 3] = [Color::Blue, Color::White, Color::Grey];
        let is_ground = |c: &char| matches!(c, '.' | ' ');
        let mut kinds = Vec::from_iter(counts.keys().copied().filter(|c| !is_ground(c)));
        let colors = if kinds.len() <= FEW.len() {
            kinds.sort_by_key(|c| Reverse(counts[c]));
            FEW.to_vec()
        } else {
            // Every third hue is dark, and lets marks stand out.
            let is_dark = has_marks && 3 * kinds.len() <= Color::HUES.into();
            Vec::from_iter((0..Color::HUES).step_by(if is_dark { 3 } else { 1 }).map(Color::Hue))
        };
        self.characters.extend(counts.keys().copied().filter(is_ground).map(|c| (c, Color::Panel)));
        self.characters.extend(kinds.into_iter().zip(colors.into_iter().cycle()));

        for (&c, &color) in self.characters.iter().take(MOST_LISTED) {
            let name = match c {
                ' ' => "space".to_owned(),
                _ if c.is_ascii_graphic() => c.to_string(),
                _ => format!("U+{:04X}", u32::from(c)),
            };
            let count = if shows_counts { format!(" ({})", counts[&c]) } else { String::new() };
            self.keys.push((Mark::Block, color, name + &count));
        }
    }

    /// Each shade takes an equal share of the different numbers, so that one huge value, such as
    /// that of a cell which was never reached, does not flatten the rest.
    fn add_numbers(&mut self, mut numbers: Vec<f64>) {
        numbers.sort_unstable_by(f64::total_cmp);
        numbers.dedup();
        let (count, last_shade) = (numbers.len().min(Color::SHADES.into()), Color::SHADES - 1);
        for index in 0..count {
            let share =
                &numbers[index * numbers.len() / count..(index + 1) * numbers.len() / count];
            let color = Color::Shade((index * usize::from(last_shade) / (count - 1).max(1)) as u8);
            let (least, most) = (numeral(share[0]), numeral(share[share.len() - 1]));
            let range = if share.len() == 1 { least } else { format!("{least} to {most}") };
            self.shades.push((share[0], color));
            self.keys.push((Mark::Block, color, range));
        }
    }

    pub(super) fn color_of_character(&self, cell: f64) -> Color {
        character(cell).map_or(Color::Panel, |c| self.characters[&c])
    }

    pub(super) fn color_of_number(&self, cell: f64) -> Color {
        self.shades.iter().rfind(|&&(least, _)| least <= cell).map_or(Color::Panel, |it| it.1)
    }

    pub(super) fn add_to(&self, captions: Captions) -> Captions {
        self.keys.iter().fold(captions, |all, (mark, color, words)| all.key(*mark, *color, words))
    }
}

/// The colour of the layer with this index, unless it is a grid of characters or numbers.
pub(super) fn color_of_layer(index: usize) -> Color {
    const MARKS: [Color; 3] = [Color::Orange, Color::Pink, Color::White];
    index.checked_sub(1).map_or(Color::Blue, |mark| MARKS[mark % MARKS.len()])
}

fn key_of(layer: &Layer, index: usize, shows_counts: bool) -> Option<(Mark, Color, String)> {
    let dot = if index == 0 { Mark::Block } else { Mark::Disc(4) };
    let (mark, name, detail) = match &layer.0 {
        Content::Characters(_) | Content::Numbers(_) => return None,
        Content::Bits(bits) => (dot, "true", bits.count_ones().to_string()),
        Content::Points(points) => (dot, "points", points.len().to_string()),
        Content::Path(points) => {
            (Mark::Line, "path, ringed at its start", format!("{} points", points.len()))
        }
        Content::Polygon(corners) => (Mark::Line, "polygon", format!("{} vertices", corners.len())),
        Content::Box(bounds) => {
            (Mark::Line, "box", format!("{} to {}", bounds.min(), bounds.max()))
        }
    };
    let words = if shows_counts { format!("{name}: {detail}") } else { name.to_owned() };
    Some((mark, color_of_layer(index), words))
}

pub(super) fn character(cell: f64) -> Option<char> {
    char::from_u32(cell as u32).filter(|_| !cell.is_nan())
}

/// A number in full, or to four digits if a float cannot hold it or it is no whole number.
pub(super) fn numeral(number: f64) -> String {
    match number.abs() {
        1e15.. => format!("{number:.3e}"),
        _ if number.fract() == 0.0 => number.to_string(),
        0.01.. => format!("{number:.3}"),
        _ => format!("{number:.3e}"),
    }
}
