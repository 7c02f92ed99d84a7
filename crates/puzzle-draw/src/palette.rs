//! The colours of every picture.

use std::fmt;

/// A colour of the palette. `Display` writes it as `#rrggbb`.
///
/// The only hues are blue and orange, which the common kinds of colour blindness keep apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Color {
    /// The page.
    Background,
    /// The ground of a drawing.
    Panel,
    /// Faint lines.
    Line,
    /// What is there, but is not the point.
    DeepBlue,
    /// The data.
    Blue,
    /// What should catch the eye.
    Orange,
    /// The glow round it.
    Ember,
    /// Secondary text.
    Grey,
    /// Text.
    White,
}

impl Color {
    /// In the order of their discriminants, which are their indices in a PNG or a GIF.
    const ALL: [Self; 9] = [
        Self::Background,
        Self::Panel,
        Self::Line,
        Self::DeepBlue,
        Self::Blue,
        Self::Orange,
        Self::Ember,
        Self::Grey,
        Self::White,
    ];

    /// Red, green and blue, in sRGB.
    pub const fn rgb(self) -> [u8; 3] {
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
        }
    }

    /// The colour table of an indexed image.
    pub(crate) fn table() -> Vec<u8> {
        Self::ALL.into_iter().flat_map(Self::rgb).collect()
    }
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

    /// The contrast ratio of WCAG 2, which goes by lightness alone.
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
    fn a_discriminant_is_an_index_into_the_table() {
        for color in Color::ALL {
            assert_eq!(Color::table()[3 * color as usize..][..3], color.rgb());
        }
    }
}
