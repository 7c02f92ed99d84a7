//! The colours of every picture.

use std::fmt;

/// A colour of the palette. `Display` writes it as `#rrggbb`.
///
/// The main hues are blue and orange, which people with common kinds of colour blindness can
/// tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Color {
    /// The page.
    Background,
    /// The background of a drawing.
    Panel,
    /// Faint lines.
    Line,
    /// Data of less interest.
    DeepBlue,
    /// The data.
    Blue,
    /// What should catch the eye.
    Orange,
    /// The glow around something orange.
    Ember,
    /// Secondary text.
    Grey,
    /// Text.
    White,
    /// A second thing that should catch the eye.
    Pink,
    /// The floor of a map.
    Slate,
    /// The crates on a map.
    Tan,
    /// Whoever walks on a map.
    Red,
    /// One of [`SHADES`](Self::SHADES) steps from dark to light, for amounts.
    Shade(u8),
    /// One of [`HUES`](Self::HUES) muted colours, for things of many kinds that are also labelled.
    Hue(u8),
    /// One of [`PIECES`](Self::PIECES) colours that are easy to tell apart, for things that touch.
    Piece(u8),
}

const PIECE_COLORS: [[u8; 3]; 10] = [
    [0x4a, 0xa3, 0xdf],
    [0xe8, 0x9c, 0x3c],
    [0x3c, 0xa8, 0x78],
    [0xc8, 0x78, 0xc0],
    [0xe8, 0xdc, 0x78],
    [0x54, 0x60, 0xc8],
    [0xc8, 0x54, 0x40],
    [0xa8, 0xe0, 0xd8],
    [0x7c, 0x84, 0x38],
    [0xb4, 0xb4, 0xbc],
];

impl Color {
    /// The number of shades.
    pub const SHADES: u8 = 10;
    /// The number of hues: enough for every visible ASCII character.
    pub const HUES: u8 = 94;
    /// The number of colours for pieces.
    pub const PIECES: u8 = PIECE_COLORS.len() as u8;

    /// The colours that have no number, in any order.
    const NAMED: [Self; 13] = [
        Self::Background,
        Self::Panel,
        Self::Line,
        Self::DeepBlue,
        Self::Blue,
        Self::Orange,
        Self::Ember,
        Self::Grey,
        Self::White,
        Self::Pink,
        Self::Slate,
        Self::Tan,
        Self::Red,
    ];

    /// Red, green and blue, in sRGB.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Background => [0x0a, 0x14, 0x20],
            Self::Panel => [0x10, 0x24, 0x38],
            Self::Line => [0x3a, 0x5a, 0x78],
            Self::DeepBlue => [0x1a, 0x46, 0x6c],
            Self::Blue => [0x4a, 0xa3, 0xdf],
            Self::Orange => [0xff, 0xb8, 0x30],
            Self::Ember => [0x6e, 0x4a, 0x14],
            Self::Grey => [0xa3, 0xb5, 0xc7],
            Self::White => [0xf2, 0xf6, 0xfa],
            Self::Pink => [0xff, 0x5c, 0xa8],
            Self::Slate => [0x20, 0x36, 0x4c],
            Self::Tan => [0xc8, 0xa0, 0x6c],
            Self::Red => [0xff, 0x3c, 0x3c],
            Self::Piece(index) => PIECE_COLORS[usize::from(index % Self::PIECES)],
            Self::Shade(step) => shade_rgb(step.min(Self::SHADES - 1)),
            Self::Hue(index) => hue_rgb(index % Self::HUES),
        }
    }

    /// Returns a colour for text on a background of this colour.
    pub(crate) fn ink(self) -> Self {
        // The text on a floor is faint, so that the rest of a map stands out.
        if self == Self::Panel || self == Self::Slate {
            return Self::Line;
        }
        // The eye is most sensitive to green, and least to blue.
        let [red, green, blue] = self.rgb().map(u32::from);
        let brightness = (3 * red + 6 * green + blue) / 10;
        match brightness {
            ..80 => Self::Grey,
            80..128 => Self::White,
            _ => Self::Background,
        }
    }

    /// Returns this colour's index in the [`table`](Self::table).
    pub(crate) fn index(self) -> u8 {
        const FIRST_SHADE: u8 = Color::NAMED.len() as u8;
        const FIRST_HUE: u8 = FIRST_SHADE + Color::SHADES;
        const FIRST_PIECE: u8 = FIRST_HUE + Color::HUES;
        // This runs for each cell, so it is a `match` and not a search of `NAMED`.
        match self {
            Self::Background => 0,
            Self::Panel => 1,
            Self::Line => 2,
            Self::DeepBlue => 3,
            Self::Blue => 4,
            Self::Orange => 5,
            Self::Ember => 6,
            Self::Grey => 7,
            Self::White => 8,
            Self::Pink => 9,
            Self::Slate => 10,
            Self::Tan => 11,
            Self::Red => 12,
            Self::Shade(step) => FIRST_SHADE + step.min(Self::SHADES - 1),
            Self::Hue(index) => FIRST_HUE + index % Self::HUES,
            Self::Piece(index) => FIRST_PIECE + index % Self::PIECES,
        }
    }

    /// Returns the colour table of an indexed image: red, green and blue for each index.
    pub(crate) fn table() -> Vec<u8> {
        let mut table = vec![[0; 3]; Self::all().count()];
        for color in Self::all() {
            table[usize::from(color.index())] = color.rgb();
        }
        table.into_flattened()
    }

    fn all() -> impl Iterator<Item = Self> {
        let shades = (0..Self::SHADES).map(Self::Shade);
        let hues = (0..Self::HUES).map(Self::Hue);
        let pieces = (0..Self::PIECES).map(Self::Piece);
        Self::NAMED.into_iter().chain(shades).chain(hues).chain(pieces)
    }
}

/// The shades run in equal steps from dark blue to almost white.
fn shade_rgb(step: u8) -> [u8; 3] {
    const DARKEST: [u8; 3] = [0x16, 0x30, 0x58];
    const LIGHTEST: [u8; 3] = [0xc4, 0xf0, 0xf4];
    let share = f64::from(step) / f64::from(Color::SHADES - 1);
    [0, 1, 2].map(|channel| {
        let range = f64::from(LIGHTEST[channel] - DARKEST[channel]);
        (f64::from(DARKEST[channel]) + share * range) as u8
    })
}

/// The hues go around the colour wheel, and take three levels of brightness in turn.
fn hue_rgb(index: u8) -> [u8; 3] {
    /// Steps of this angle, in radians, keep consecutive hues far apart.
    const GOLDEN_ANGLE: f64 = 2.4;
    /// Red, green and blue are a third of a turn apart.
    const CHANNEL_ANGLES: [f64; 3] = [0.0, 2.1, 4.2];
    const LEVELS: [f64; 3] = [80.0, 115.0, 150.0];
    const SATURATION: f64 = 0.5;

    let angle = GOLDEN_ANGLE * f64::from(index);
    let level = LEVELS[usize::from(index) % LEVELS.len()];
    CHANNEL_ANGLES.map(|channel| (level * (1.0 + SATURATION * (angle + channel).cos())) as u8)
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb();
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::Color::{self, *};

    /// The contrast ratio of WCAG 2, which depends on lightness alone.
    fn contrast(light: Color, dark: Color) -> f64 {
        let luminance = |color: Color| {
            let [red, green, blue] =
                color.rgb().map(|value| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * red + 0.7152 * green + 0.0722 * blue
        };
        (luminance(light) + 0.05) / (luminance(dark) + 0.05)
    }

    #[test]
    fn colours_that_meet_differ_without_their_hue() {
        for (light, dark) in [(Grey, Panel), (White, DeepBlue), (Blue, Panel), (Orange, DeepBlue)] {
            assert!(contrast(light, dark) >= 4.5, "{light:?} on {dark:?}");
        }
        assert!(contrast(Orange, Blue) >= 1.5);
    }

    #[test]
    fn each_colour_is_at_its_index_in_the_table() {
        for color in Color::all() {
            assert_eq!(Color::table()[3 * usize::from(color.index())..][..3], color.rgb());
        }
    }
}
