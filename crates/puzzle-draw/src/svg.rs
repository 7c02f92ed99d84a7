//! Drawing in vectors.

use std::fmt::{self, Write};

use grid_geometry::{Bounds2, Point2};

use crate::{Color, Font, Style, Surface};

const TYPEFACES: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

/// The most rectangles or line segments in one element. XML readers limit the length of an
/// attribute.
const ITEMS_PER_ELEMENT: usize = 2000;

/// An SVG document. It escapes all text, so text cannot become markup.
#[derive(Clone, Debug)]
pub struct Svg(String);

impl Svg {
    /// A blank page. `description` is for readers who cannot see it.
    pub fn new(size: Point2, description: &str) -> Self {
        let [width, height] = size.0;
        let mut svg = Self(String::new());
        svg.write(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{TYPEFACES}" stroke-linejoin="round">"#
        ));
        svg.write(format_args!("<title>{}</title>", Escaped(description)));
        svg.fill([Bounds2::from_min_size(Point2::ZERO, size)], Color::Background);
        svg
    }

    /// Groups what `draw` draws under a class, by which an editor or a style sheet can find it.
    pub fn group(&mut self, class: &str, draw: impl FnOnce(&mut Self)) {
        self.write(format_args!(r#"<g class="{}">"#, Escaped(class)));
        draw(self);
        self.write(format_args!("</g>"));
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Point2, radius: f64, style: Style) {
        self.capsule(center, 0, radius, style);
    }

    /// Draws a circle that is stretched sideways by `stretch` pixels.
    pub fn capsule(&mut self, center: Point2, stretch: u16, radius: f64, style: Style) {
        let [x, y] = center.0.map(f64::from);
        if stretch == 0 {
            self.write(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" {style}/>"#));
            return;
        }
        let (width, height) = (2.0 * radius + f64::from(stretch), 2.0 * radius);
        let (left, top) = (x - width / 2.0, y - radius);
        self.write(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" {style}/>"#
        ));
    }

    /// Draws a line through `points`. If the style has a fill, it fills the shape that they
    /// enclose.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Point2>, style: Style) {
        let points: Vec<_> =
            points.into_iter().map(|point| format!("{},{}", point.x(), point.y())).collect();
        self.write(format_args!(r#"<polyline points="{}" {style}/>"#, points.join(" ")));
    }

    /// Returns the SVG file.
    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    /// `extra` holds more attributes, each after a space.
    fn write_text(&mut self, corner: Point2, text: &str, font: Font, color: Color, extra: &str) {
        // SVG places text by its baseline.
        let (x, y) = (corner.x(), corner.y() + font.bitmap().baseline as i32 + 1);
        let weight = if font == Font::Title { r#" font-weight="bold""# } else { "" };
        self.write(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{:.1}"{weight} fill="{color}"{extra}>{}</text>"#,
            font.em(),
            Escaped(text)
        ));
    }

    fn write(&mut self, line: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{line}");
    }
}

impl Surface for Svg {
    fn fill(&mut self, areas: impl IntoIterator<Item = Bounds2>, color: Color) {
        let outline = |area: Bounds2| {
            let [x, y] = area.min().0;
            let [width, height] = area.size().0;
            format!("M{x} {y}h{width}v{height}H{x}z")
        };
        let mut outlines = areas.into_iter().map(outline).peekable();
        while outlines.peek().is_some() {
            let path: String = outlines.by_ref().take(ITEMS_PER_ELEMENT).collect();
            self.write(format_args!(r#"<path fill="{color}" d="{path}"/>"#));
        }
    }

    fn disc(&mut self, center: Point2, radius: u16, color: Color) {
        self.circle(center, radius.into(), Style::fill(color));
    }

    fn line(&mut self, points: &[Point2], width: u16, color: Color) {
        for start in (0..points.len()).step_by(ITEMS_PER_ELEMENT) {
            // Each piece ends at the point where the next one starts.
            let piece = points[start..].iter().take(ITEMS_PER_ELEMENT + 1);
            self.polyline(piece.copied(), Style::stroke(color, width.into()));
        }
    }

    fn text(&mut self, corner: Point2, text: &str, font: Font, color: Color) {
        self.write_text(corner, text, font, color, "");
    }

    fn outlined_text(&mut self, corner: Point2, text: &str, font: Font, color: Color) {
        let outline =
            format!(r#" stroke="{}" stroke-width="3" paint-order="stroke""#, Color::Background);
        self.write_text(corner, text, font, color, &outline);
    }

    /// The viewer does the centring, since only it knows the typeface.
    fn centered_text(&mut self, center: Point2, text: &str, font: Font, color: Color) {
        let top = center - Point2::new(0, (font.measure(text).y() + 1) / 2);
        self.write_text(top, text, font, color, r#" text-anchor="middle""#);
    }
}

/// Text as it must be written in an element or an attribute.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            // XML has no way to write most of these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = "\"></text><b>&amp;]]>é\0";
        let kept = "\"></text><b>&amp;]]>é\u{fffd}";
        let mut svg = Svg::new(Point2::splat(10), text);
        svg.group(text, |svg| svg.text(Point2::ZERO, text, Font::Body, Color::White));
        let file = svg.finish();
        let document = roxmltree::Document::parse(&file).unwrap();
        let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).collect();
        let names: Vec<_> = elements.iter().map(|node| node.tag_name().name()).collect();
        assert_eq!(names, ["svg", "title", "path", "g", "text"]);
        let read = [elements[1].text(), elements[3].attribute("class"), elements[4].text()];
        assert_eq!(read, [Some(kept); 3]);
    }

    #[test]
    fn a_long_line_is_split_without_a_gap() {
        let end = ITEMS_PER_ELEMENT as i32 + 1;
        let points = Vec::from_iter((0..=end).map(|x| Point2::new(x, 0)));
        let mut svg = Svg::new(Point2::splat(10), "");
        svg.line(&points, 1, Color::White);
        let file = svg.finish();
        assert!(file.contains(r#" 1999,0 2000,0""#), "the first piece ends at x = 2000");
        assert!(file.contains(r#""2000,0 2001,0""#), "the second piece starts there");
    }
}
