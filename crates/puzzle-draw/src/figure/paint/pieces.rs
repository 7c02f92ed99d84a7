//! Lists of boxes or shapes. Pieces that touch in any panel get different colours.

use grid_geometry::{Bounds2, Point2};

use crate::figure::layer::{Content, Panel, Patch};
use crate::figure::view::{Bands, View};
use crate::{Color, Surface};

const NO_PIECE: u32 = u32::MAX;

/// Which piece is seen where, in one panel.
struct Seen {
    columns: Bands,
    rows: Bands,
    /// For each row and column of the bands.
    pieces: Vec<u32>,
}

/// Paints the `count` pieces of a layer.
pub(super) fn paint(surface: &mut impl Surface, panels: &[(View, &Panel)], count: usize) {
    let all_seen = Vec::from_iter(panels.iter().map(|&(view, panel)| Seen::new(view, panel)));
    let mut earlier_neighbors = vec![Vec::new(); count];
    for seen in &all_seen {
        seen.for_each_border(|[a, b], _| {
            let (earlier, later) = if a < b { (a, b) } else { (b, a) };
            if later != NO_PIECE {
                earlier_neighbors[later as usize].push(earlier);
            }
        });
    }
    let colors = choose_colors(&earlier_neighbors);

    for ((view, _), seen) in panels.iter().zip(&all_seen) {
        seen.fill(surface, &colors, view.cell() >= 4);
    }
}

fn patches(panel: &Panel) -> &[Patch] {
    if let Content::Pieces(patches) = &panel.content { patches } else { &[] }
}

/// Each piece has a colour by its index, so that it keeps that in an animation. It takes the next
/// one if an earlier neighbour has that colour.
fn choose_colors(earlier_neighbors: &[Vec<u32>]) -> Vec<Color> {
    let mut colors: Vec<Color> = Vec::new();
    for (piece, neighbors) in earlier_neighbors.iter().enumerate() {
        let mut is_taken = [false; 256];
        for &neighbor in neighbors {
            is_taken[usize::from(colors[neighbor as usize].index())] = true;
        }
        let own = (piece % usize::from(Color::PIECES)) as u8;
        let usual = (own..own + Color::PIECES).map(|index| Color::Piece(index % Color::PIECES));
        let mut choices = usual.chain((0..Color::HUES).map(Color::Hue));
        let free = choices.find(|color| !is_taken[usize::from(color.index())]);
        colors.push(free.unwrap_or(Color::White));
    }
    colors
}

impl Seen {
    fn new(view: View, panel: &Panel) -> Self {
        let [columns, rows] = view.bands(panel.bounds);
        let [left, top] = panel.bounds.min().0;
        let width = columns.len();
        let mut pieces = vec![NO_PIECE; width * rows.len()];
        for &Patch { bounds, piece } in patches(panel) {
            let (least, most) = (bounds.min().0, bounds.max().0);
            let first = columns.of(least[0].abs_diff(left));
            let end = columns.of(most[0].abs_diff(left)) + 1;
            let first_row = rows.of(least[1].abs_diff(top));
            let line = first_row * width + first..first_row * width + end;
            pieces[line.clone()].fill(piece);
            for row in first_row + 1..=rows.of(most[1].abs_diff(top)) {
                pieces.copy_within(line.clone(), row * width + first);
            }
        }
        Self { columns, rows, pieces }
    }

    /// Calls `visit` wherever two pieces meet, or a piece and the ground, with a line of pixels there.
    fn for_each_border(&self, mut visit: impl FnMut([u32; 2], Bounds2)) {
        let (xs, ys) = (&self.columns.pixels[..], &self.rows.pixels[..]);
        let (pieces, width) = (&self.pieces[..], self.columns.len());
        for row in 0..self.rows.len() {
            let mut column = 0;
            while column < width {
                let at = row * width + column;
                let line_to =
                    |x, y| Bounds2::new(Point2::new(xs[column], ys[row]), Point2::new(x, y));
                if column > 0 && pieces[at] != pieces[at - 1] {
                    visit([pieces[at - 1], pieces[at]], line_to(xs[column], ys[row + 1] - 1));
                }
                if row > 0 && pieces[at] != pieces[at - width] {
                    visit([pieces[at - width], pieces[at]], line_to(xs[column + 1] - 1, ys[row]));
                }
                column += 1;
            }
        }
    }

    fn fill(&self, surface: &mut impl Surface, colors: &[Color], has_borders: bool) {
        surface.fill_table(&self.columns.pixels, &self.rows.pixels, |row, row_colors| {
            let pieces = &self.pieces[row * row_colors.len()..];
            let mut column = 0;
            while column < row_colors.len() {
                let piece = pieces[column];
                row_colors[column] =
                    if piece == NO_PIECE { Color::Panel } else { colors[piece as usize] };
                column += 1;
            }
        });
        if has_borders {
            let mut borders = Vec::new();
            self.for_each_border(|_, line| borders.push(line));
            surface.fill(borders, Color::Background);
        }
    }
}
