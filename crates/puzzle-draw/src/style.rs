//! How a vector shape is painted.

use std::fmt;

use crate::Color;

/// The paint of a shape in an [`Svg`](crate::Svg). `Display` writes it as attributes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Style {
    fill: Option<Color>,
    stroke: Option<(Color, f64)>,
    is_dashed: bool,
    opacity: f64,
}

impl Style {
    const UNPAINTED: Self = Self { fill: None, stroke: None, is_dashed: false, opacity: 1.0 };

    /// Filled, without an outline.
    pub fn fill(color: Color) -> Self {
        Self { fill: Some(color), ..Self::UNPAINTED }
    }

    /// A line, or an outline with nothing inside.
    pub fn stroke(color: Color, width: f64) -> Self {
        Self::UNPAINTED.outlined(color, width)
    }

    /// The same style with this outline.
    pub fn outlined(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }

    /// The same style with a dashed line.
    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// The same style with this opacity, from 0 for invisible to 1 for solid.
    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fill {
            Some(color) => write!(f, r#"fill="{color}""#)?,
            None => write!(f, r#"fill="none""#)?,
        }
        if let Some((color, width)) = self.stroke {
            write!(f, r#" stroke="{color}" stroke-width="{width:.1}""#)?;
        }
        if self.is_dashed {
            write!(f, r#" stroke-dasharray="7 5""#)?;
        }
        if self.opacity < 1.0 {
            write!(f, r#" opacity="{:.2}""#, self.opacity)?;
        }
        Ok(())
    }
}
