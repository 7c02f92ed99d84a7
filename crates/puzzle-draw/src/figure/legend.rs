//! Which colour stands for what.

use std::collections::BTreeMap;

use super::Figure;
use super::cell::{Key, Kind, character};
use super::layer::{Layer, Subject};
use crate::{Captions, Color, Mark};

/// The most characters that the legend lists.
const MOST_LISTED: usize = 96;
/// A figure with more layers than this gets one key for each sort of layer.
const MOST_LAYERS_LISTED: usize = 5;
/// About so many of a grid's different numbers decide where the shades start.
const SAMPLED_NUMBERS: usize = 250;

/// Points in space get so many shades for their depth. The darkest shades are too faint for that.
pub(super) const DEPTHS: usize = 8;

/// The colours of some figures' numbers, and the words for all their layers.
#[derive(Default)]
pub(super) struct Legend {
    /// The least number of each shade, rising within each kind.
    shades: Vec<(Kind, Key, Color)>,
    keys: Vec<(Mark, Color, String)>,
}

/// The different values of a grid, and how many cells have each.
type Values<'a> = (&'a [Key], &'a [u32]);

impl Legend {
    pub(super) fn new(figures: &[Figure]) -> Self {
        let values_of = |wanted: Kind| {
            let layers = figures.iter().flat_map(|figure| &figure.layers);
            Vec::from_iter(layers.filter_map(|layer| match &layer.subject {
                Subject::Values { kind, keys, counts } if *kind == wanted => {
                    Some((&keys[..], &counts[..]))
                }
                _ => None,
            }))
        };
        // In an animation, counts would hold for one frame only.
        let shows_counts = figures.len() == 1;
        let mut legend = Self::default();
        legend.add_characters(&values_of(Kind::Character), shows_counts);
        for kind in Kind::NUMBERS {
            legend.add_numbers(kind, &values_of(kind));
        }
        for figure in figures {
            for key in keys_of_layers(&figure.layers, shows_counts) {
                if !legend.keys.contains(&key) {
                    legend.keys.push(key);
                }
            }
        }
        legend
    }

    fn add_characters(&mut self, grids: &[Values<'_>], shows_counts: bool) {
        let mut totals = BTreeMap::new();
        for &(keys, counts) in grids {
            for (&key, &count) in keys.iter().zip(counts) {
                *totals.entry(character(key)).or_insert(0) += u64::from(count);
            }
        }
        let unlisted = totals.len().saturating_sub(MOST_LISTED);
        for (c, total) in totals.into_iter().take(MOST_LISTED) {
            let name = match c {
                ' ' => "space".to_owned(),
                _ if c.is_ascii_graphic() => c.to_string(),
                _ => format!("U+{:04X}", u32::from(c)),
            };
            let words = if shows_counts { format!("{name} ({total})") } else { name };
            self.keys.push((Mark::Block, color_of_character(c), words));
        }
        if unlisted > 0 {
            self.keys.push((Mark::Block, Color::Background, format!("and {unlisted} more")));
        }
    }

    /// Each shade takes an equal share of the different numbers, so that one huge value, such as
    /// that of a cell which was never reached, does not flatten the rest.
    fn add_numbers(&mut self, kind: Kind, grids: &[Values<'_>]) {
        let mut sample = Vec::new();
        for &(keys, _) in grids {
            sample.extend(keys.iter().step_by(1 + keys.len() / SAMPLED_NUMBERS));
            sample.extend(keys.last());
        }
        sample.sort_unstable();
        sample.dedup();

        let starts = starts_of_shades(&sample);
        let count = starts.len();
        for (index, &least) in starts.iter().enumerate() {
            let is_in_shade = |key: &Key| starts.get(index + 1).is_none_or(|next| key < next);
            let last_of =
                |&(keys, _): &Values<'_>| keys[..keys.partition_point(is_in_shade)].last().copied();
            let most = grids.iter().filter_map(last_of).max().unwrap_or(least);
            let mut range = kind.text(least);
            if most != least {
                range = format!("{range} to {}", kind.text(most));
            }
            let step = index * usize::from(Color::SHADES - 1) / (count - 1).max(1);
            self.shades.push((kind, least, Color::Shade(step as u8)));
            self.keys.push((Mark::Block, Color::Shade(step as u8), range));
        }
    }

    /// The colour of each of a grid's sorted `keys`.
    pub(super) fn colors(&self, kind: Kind, keys: &[Key]) -> Vec<Color> {
        if kind == Kind::Character {
            return keys.iter().map(|&key| color_of_character(character(key))).collect();
        }
        let mut colors = Vec::with_capacity(keys.len() + 1);
        let mut current = Color::Panel;
        for &(_, least, color) in self.shades.iter().filter(|shade| shade.0 == kind) {
            colors.resize(keys.partition_point(|&key| key < least), current);
            current = color;
        }
        colors.resize(keys.len(), current);
        colors
    }

    pub(super) fn add_to(&self, captions: Captions) -> Captions {
        self.keys.iter().fold(captions, |all, (mark, color, words)| all.key(*mark, *color, words))
    }
}

/// The least number of each shade, for this sorted `sample`. A greatest number that is far from all
/// the others mostly means "never reached", and gets a shade to itself.
fn starts_of_shades(sample: &[Key]) -> Vec<Key> {
    /// So many times as far from the others as those are from each other.
    const FAR: Key = 10;
    let (usual, outlier) = match sample {
        [least, .., before, last] if (last - before) / FAR > before - least => {
            (&sample[..sample.len() - 1], Some(*last))
        }
        _ => (sample, None),
    };
    let count = usual.len().min(usize::from(Color::SHADES) - usize::from(outlier.is_some()));
    (0..count).map(|shade| usual[shade * usual.len() / count]).chain(outlier).collect()
}

/// It depends on nothing else, so a character looks the same in every frame, format and day.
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

/// The colour of the layer with this index, unless it has colours of its own.
pub(super) fn color_of_layer(index: usize) -> Color {
    const MARKS: [Color; 3] = [Color::Orange, Color::Pink, Color::White];
    index.checked_sub(1).map_or(Color::Blue, |mark| MARKS[mark % MARKS.len()])
}

/// The colour of the points in space that are in this one of the [`DEPTHS`], from the farthest.
pub(super) fn color_of_depth(depth: usize) -> Color {
    Color::Shade(Color::SHADES - (DEPTHS - depth) as u8)
}

fn keys_of_layers(layers: &[Layer], shows_counts: bool) -> Vec<(Mark, Color, String)> {
    let entries = layers.iter().enumerate().filter_map(|(index, layer)| Entry::of(layer, index));
    let mut entries = Vec::from_iter(entries);
    if layers.len() > MOST_LAYERS_LISTED {
        entries = one_for_each_name(entries);
    }
    let mut keys = Vec::new();
    for Entry { mark, color, name, detail } in entries {
        let words = if shows_counts { format!("{name}: {detail}") } else { name.to_owned() };
        keys.push((mark, color, words));
    }
    if layers.first().is_some_and(is_shaded_by_depth) {
        keys.push((Mark::Block, color_of_depth(DEPTHS - 1), "nearest".to_owned()));
        keys.push((Mark::Block, color_of_depth(0), "farthest".to_owned()));
    }
    keys
}

fn is_shaded_by_depth(base: &Layer) -> bool {
    matches!(base.subject, Subject::Dots(..)) && base.panels.len() > 1
}

fn one_for_each_name(entries: Vec<Entry>) -> Vec<Entry> {
    let mut merged: Vec<(Entry, usize)> = Vec::new();
    for entry in entries {
        match merged.iter_mut().find(|(it, _)| (it.name, it.mark) == (entry.name, entry.mark)) {
            Some((first, count)) => {
                *count += 1;
                first.detail = format!("drawn {count} times, in three colours");
            }
            None => merged.push((entry, 1)),
        }
    }
    merged.into_iter().map(|(entry, _)| entry).collect()
}

/// The legend's words for a layer that is no grid of values.
struct Entry {
    mark: Mark,
    color: Color,
    name: &'static str,
    detail: String,
}

impl Entry {
    fn of(layer: &Layer, index: usize) -> Option<Self> {
        let filled = if index == 0 { Mark::Block } else { Mark::Disc(4) };
        let (mark, name, detail) = match &layer.subject {
            Subject::Values { .. } | Subject::TooLarge(_) => return None,
            Subject::Dots(name, count) => (filled, *name, count.to_string()),
            Subject::Path(count) => {
                (Mark::Line, "path, ringed at its start", format!("{count} points"))
            }
            Subject::Polygon(count) => (Mark::Line, "polygon", format!("{count} vertices")),
            Subject::Box(corners) => (Mark::Line, "box", corners.clone()),
            Subject::Pieces(name, count) if index > 0 => (Mark::Line, *name, count.to_string()),
            Subject::Pieces(name, count) => {
                let detail = format!("{count}, and those that touch differ in colour");
                return Some(Self { mark: Mark::Block, color: Color::Piece(0), name, detail });
            }
        };
        let is_shaded = index == 0 && is_shaded_by_depth(layer);
        let color = if is_shaded { color_of_depth(DEPTHS / 2) } else { color_of_layer(index) };
        Some(Self { mark, color, name, detail })
    }
}
