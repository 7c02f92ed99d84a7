//! Which colour stands for what.

use std::collections::BTreeMap;

use super::Figure;
use super::cell::{Key, Kind, character};
use super::layer::{Layer, Subject};
use crate::{Captions, Color, Mark};

/// The most characters that the legend lists.
const MAX_LISTED: usize = 96;
/// A figure with more layers than this gets one legend item for each sort of layer.
const MAX_LAYERS_LISTED: usize = 5;
/// The shades are chosen from a sample of about this many of each grid's different numbers.
const SAMPLED_NUMBERS: usize = 250;

/// The number of shades that show the depth of points in space. The darkest shades are too faint to
/// use.
pub(super) const DEPTHS: usize = 8;

/// The legend of one figure, or of all the frames of an animation. It also decides which shade each
/// number gets.
#[derive(Default)]
pub(super) struct Legend {
    /// Within each kind, these are in rising order.
    shades: Vec<Shade>,
    items: Vec<LegendItem>,
}

/// The colour of the numbers from `least` up to the next shade's `least`.
struct Shade {
    kind: Kind,
    least: Key,
    color: Color,
}

/// A mark in the legend, and the text beside it.
#[derive(PartialEq)]
struct LegendItem {
    mark: Mark,
    color: Color,
    text: String,
}

impl LegendItem {
    fn block(color: Color, text: String) -> Self {
        Self { mark: Mark::Block, color, text }
    }
}

/// The different values of a grid, sorted, and how many cells have each.
struct Histogram<'a> {
    keys: &'a [Key],
    counts: &'a [u32],
}

impl Legend {
    pub(super) fn new(figures: &[Figure]) -> Self {
        // In an animation, a count would be true for one frame only.
        let shows_counts = figures.len() == 1;
        let mut legend = Self::default();
        legend.add_characters(&histograms(figures, Kind::Character), shows_counts);
        for kind in Kind::NUMBERS {
            legend.add_numbers(kind, &histograms(figures, kind));
        }
        for figure in figures {
            for item in items_of_layers(&figure.layers, shows_counts) {
                if !legend.items.contains(&item) {
                    legend.items.push(item);
                }
            }
        }
        legend
    }

    fn add_characters(&mut self, grids: &[Histogram<'_>], shows_counts: bool) {
        let mut totals = BTreeMap::new();
        for grid in grids {
            for (&key, &count) in grid.keys.iter().zip(grid.counts) {
                *totals.entry(character(key)).or_insert(0) += u64::from(count);
            }
        }
        let unlisted = totals.len().saturating_sub(MAX_LISTED);
        for (c, total) in totals.into_iter().take(MAX_LISTED) {
            let name = match c {
                ' ' => "space".to_owned(),
                _ if c.is_ascii_graphic() => c.to_string(),
                _ => format!("U+{:04X}", u32::from(c)),
            };
            let text = if shows_counts { format!("{name} ({total})") } else { name };
            self.items.push(LegendItem::block(color_of_character(c), text));
        }
        if unlisted > 0 {
            self.items.push(LegendItem::block(Color::Background, format!("and {unlisted} more")));
        }
    }

    /// Each shade takes an equal share of the different numbers, and not of their range. Otherwise
    /// one huge value, such as the distance to an unreachable cell, would give all the others one
    /// shade.
    fn add_numbers(&mut self, kind: Kind, grids: &[Histogram<'_>]) {
        let starts = starts_of_shades(&sorted_sample(grids));
        for (index, &least) in starts.iter().enumerate() {
            // If there are fewer numbers than shades, they still run from the darkest to the
            // lightest.
            let step = index * usize::from(Color::SHADES - 1) / (starts.len() - 1).max(1);
            let color = Color::Shade(step as u8);
            self.shades.push(Shade { kind, least, color });

            let most = greatest_below(grids, starts.get(index + 1)).unwrap_or(least);
            let range = if most == least {
                kind.text(least)
            } else {
                format!("{} to {}", kind.text(least), kind.text(most))
            };
            self.items.push(LegendItem::block(color, range));
        }
    }

    /// Returns the colour of each of a grid's sorted `keys`.
    pub(super) fn colors(&self, kind: Kind, keys: &[Key]) -> Vec<Color> {
        if kind == Kind::Character {
            return keys.iter().map(|&key| color_of_character(character(key))).collect();
        }
        // The caller adds one more colour, for empty cells.
        let mut colors = Vec::with_capacity(keys.len() + 1);
        let mut previous_color = Color::Panel;
        for shade in self.shades.iter().filter(|shade| shade.kind == kind) {
            let keys_below_shade = keys.partition_point(|&key| key < shade.least);
            colors.resize(keys_below_shade, previous_color);
            previous_color = shade.color;
        }
        colors.resize(keys.len(), previous_color);
        colors
    }

    pub(super) fn add_to(&self, mut captions: Captions) -> Captions {
        for item in &self.items {
            captions = captions.key(item.mark, item.color, &item.text);
        }
        captions
    }
}

/// Returns the histogram of each grid in `figures` whose values are of the `wanted` kind.
fn histograms(figures: &[Figure], wanted: Kind) -> Vec<Histogram<'_>> {
    let mut histograms = Vec::new();
    for layer in figures.iter().flat_map(|figure| &figure.layers) {
        if let Subject::Values { kind, keys, counts } = &layer.subject
            && *kind == wanted
        {
            histograms.push(Histogram { keys, counts });
        }
    }
    histograms
}

/// Returns an even sample of the grids' different numbers, which includes the least and the
/// greatest.
fn sorted_sample(grids: &[Histogram<'_>]) -> Vec<Key> {
    let mut sample = Vec::new();
    for Histogram { keys, .. } in grids {
        sample.extend(keys.iter().step_by(1 + keys.len() / SAMPLED_NUMBERS));
        if let Some(&greatest) = keys.last() {
            sample.push(greatest);
        }
    }
    sample.sort_unstable();
    sample.dedup();
    sample
}

/// Returns the greatest number in `grids` that is less than `limit`, or the greatest of all if
/// there is no limit.
fn greatest_below(grids: &[Histogram<'_>], limit: Option<&Key>) -> Option<Key> {
    let greatest_in = |grid: &Histogram<'_>| {
        let end = grid.keys.partition_point(|key| limit.is_none_or(|limit| key < limit));
        grid.keys[..end].last().copied()
    };
    grids.iter().filter_map(greatest_in).max()
}

/// Returns the least number of each shade, for a sorted `sample`.
///
/// If the greatest number is far from all the others, it usually means "unreachable". Such an
/// outlier gets a shade to itself.
fn starts_of_shades(sample: &[Key]) -> Vec<Key> {
    /// The gap below an outlier is more than this many times the range of the other numbers.
    const OUTLIER_FACTOR: Key = 10;
    let (usual, outlier) = match sample {
        [least, .., before, last] if (last - before) / OUTLIER_FACTOR > before - least => {
            (&sample[..sample.len() - 1], Some(*last))
        }
        _ => (sample, None),
    };
    let free_shades = usize::from(Color::SHADES) - usize::from(outlier.is_some());
    let count = usual.len().min(free_shades);
    let mut starts = Vec::from_iter((0..count).map(|shade| usual[shade * usual.len() / count]));
    if let Some(outlier) = outlier {
        starts.push(outlier);
    }
    starts
}

/// Returns the fixed colour of a character, which is the same in every frame, format and day.
pub(super) fn color_of_character(c: char) -> Color {
    match c {
        ' ' => Color::Background,
        '.' => Color::Slate,
        '#' => Color::Blue,
        'O' | '█' => Color::White,
        '[' | ']' => Color::Tan,
        '@' => Color::Red,
        '0'..='9' => Color::Shade(c as u8 - b'0'),
        _ => Color::Hue((u32::from(c) % u32::from(Color::HUES)) as u8),
    }
}

/// Returns the colour of the layer with this index, for a layer that has no colours of its own.
pub(super) fn color_of_layer(index: usize) -> Color {
    const MARKS: [Color; 3] = [Color::Orange, Color::Pink, Color::White];
    if index == 0 { Color::Blue } else { MARKS[(index - 1) % MARKS.len()] }
}

/// Returns the colour of a point in space. `depth` runs from 0, the farthest, to `DEPTHS - 1`.
pub(super) fn color_of_depth(depth: usize) -> Color {
    Color::Shade(Color::SHADES - (DEPTHS - depth) as u8)
}

/// Returns the legend items for the layers that are not grids of values.
fn items_of_layers(layers: &[Layer], shows_counts: bool) -> Vec<LegendItem> {
    let summarize = |(index, layer)| LayerSummary::of(layer, index);
    let mut summaries = Vec::from_iter(layers.iter().enumerate().filter_map(summarize));
    if layers.len() > MAX_LAYERS_LISTED {
        summaries = merge_similar(summaries);
    }

    let mut items = Vec::new();
    for LayerSummary { mark, color, name, detail } in summaries {
        let text = if shows_counts { format!("{name}: {detail}") } else { name.to_owned() };
        items.push(LegendItem { mark, color, text });
    }
    if layers.first().is_some_and(is_shaded_by_depth) {
        items.push(LegendItem::block(color_of_depth(DEPTHS - 1), "nearest".to_owned()));
        items.push(LegendItem::block(color_of_depth(0), "farthest".to_owned()));
    }
    items
}

fn is_shaded_by_depth(base: &Layer) -> bool {
    matches!(base.subject, Subject::Dots { .. }) && base.panels.len() > 1
}

/// Merges the summaries that have the same name and mark into one, which says how many there were.
fn merge_similar(summaries: Vec<LayerSummary>) -> Vec<LayerSummary> {
    let mut merged: Vec<(LayerSummary, usize)> = Vec::new();
    for summary in summaries {
        let is_similar =
            |other: &LayerSummary| other.name == summary.name && other.mark == summary.mark;
        match merged.iter_mut().find(|(earlier, _)| is_similar(earlier)) {
            Some((earlier, count)) => {
                *count += 1;
                earlier.detail = format!("drawn {count} times, in three colours");
            }
            None => merged.push((summary, 1)),
        }
    }
    merged.into_iter().map(|(summary, _)| summary).collect()
}

/// How the legend describes a layer that is not a grid of values, as in `polygon: 12 vertices`.
struct LayerSummary {
    mark: Mark,
    color: Color,
    name: &'static str,
    detail: String,
}

impl LayerSummary {
    fn of(layer: &Layer, index: usize) -> Option<Self> {
        let is_base = index == 0;
        let dot = if is_base { Mark::Block } else { Mark::Disc(4) };
        let (mark, name, detail) = match &layer.subject {
            Subject::Values { .. } | Subject::TooLarge(_) => return None,
            Subject::Dots { name, count } => (dot, *name, count.to_string()),
            Subject::Path { points } => {
                (Mark::Line, "path, ringed at its start", format!("{points} points"))
            }
            Subject::Polygon { vertices } => {
                (Mark::Line, "polygon", format!("{vertices} vertices"))
            }
            Subject::Box(corners) => (Mark::Line, "box", corners.clone()),
            Subject::Pieces { name, count } if is_base => {
                let detail = format!("{count}, and those that touch differ in colour");
                return Some(Self { mark: Mark::Block, color: Color::Piece(0), name, detail });
            }
            Subject::Pieces { name, count } => (Mark::Line, *name, count.to_string()),
        };
        let is_shaded = is_base && is_shaded_by_depth(layer);
        let color = if is_shaded { color_of_depth(DEPTHS / 2) } else { color_of_layer(index) };
        Some(Self { mark, color, name, detail })
    }
}
