//! Lists of boxes or shapes. Pieces that touch in any panel get different colours.

use grid_geometry::{Bounds2, Point2};

use crate::figure::layer::{Content, Panel, Patch};
use crate::figure::scale::CELL_WITH_BORDER;
use crate::figure::view::{Bands, View};
use crate::{Color, Surface};

const NO_PIECE: u32 = u32::MAX;

/// Which piece is visible where, in one panel.
struct VisiblePieces {
    columns: Bands,
    rows: Bands,
    /// The piece in each row and column of the bands, in reading order, or [`NO_PIECE`].
    pieces: Vec<u32>,
}

/// Paints the `count` pieces of a layer.
pub(super) fn paint(surface: &mut impl Surface, panels: &[(View, &Panel)], count: usize) {
    let all_visible =
        Vec::from_iter(panels.iter().map(|&(view, panel)| VisiblePieces::new(view, panel)));

    // For each piece, the pieces with a lower index that it touches. `NO_PIECE` is the highest
    // index.
    let mut earlier_neighbors = vec![Vec::new(); count];
    for visible in &all_visible {
        visible.for_each_border(|[a, b], _| {
            let (earlier, later) = if a < b { (a, b) } else { (b, a) };
            if later != NO_PIECE {
                earlier_neighbors[later as usize].push(earlier);
            }
        });
    }
    let colors = choose_colors(&earlier_neighbors);

    for ((view, _), visible) in panels.iter().zip(&all_visible) {
        visible.fill(surface, &colors, view.cell_size() >= CELL_WITH_BORDER);
    }
}

fn patches(panel: &Panel) -> &[Patch] {
    if let Content::Pieces(patches) = &panel.content { patches } else { &[] }
}

/// Returns a colour for each piece. It prefers the colour that belongs to the piece's index, so
/// that a piece keeps its colour in an animation. If an earlier neighbour has that, it takes the
/// next free one.
fn choose_colors(earlier_neighbors: &[Vec<u32>]) -> Vec<Color> {
    let mut colors: Vec<Color> = Vec::new();
    for (piece, neighbors) in earlier_neighbors.iter().enumerate() {
        let mut is_taken = [false; 256];
        for &neighbor in neighbors {
            is_taken[usize::from(colors[neighbor as usize].index())] = true;
        }
        let preferred = (piece % usize::from(Color::PIECES)) as u8;
        let usual =
            (preferred..preferred + Color::PIECES).map(|index| Color::Piece(index % Color::PIECES));
        let mut choices = usual.chain((0..Color::HUES).map(Color::Hue));
        let free = choices.find(|color| !is_taken[usize::from(color.index())]);
        colors.push(free.unwrap_or(Color::White));
    }
    colors
}

impl VisiblePieces {
    fn new(view: View, panel: &Panel) -> Self {
        let [columns, rows] = view.bands(panel.bounds);
        let [left, top] = panel.bounds.min().0;
        let width = columns.len();
        let mut pieces = vec![NO_PIECE; width * rows.len()];
        for &Patch { bounds, piece } in patches(panel) {
            let (least, most) = (bounds.min().0, bounds.max().0);
            let first_column = columns.band_of(least[0].abs_diff(left));
            let last_column = columns.band_of(most[0].abs_diff(left));
            let first_row = rows.band_of(least[1].abs_diff(top));
            let last_row = rows.band_of(most[1].abs_diff(top));

            // Fill one row and copy it, because copying is fast even without optimisation.
            let line = first_row * width + first_column..first_row * width + last_column + 1;
            pieces[line.clone()].fill(piece);
            for row in first_row + 1..=last_row {
                pieces.copy_within(line.clone(), row * width + first_column);
            }
        }
        Self { columns, rows, pieces }
    }

    /// Calls `visit` wherever a piece meets another piece or the background. It gets the two
    /// pieces, and the line of pixels between them.
    fn for_each_border(&self, mut visit: impl FnMut([u32; 2], Bounds2)) {
        let (xs, ys) = (&self.columns.pixels[..], &self.rows.pixels[..]);
        let pieces = self.pieces.as_slice();
        let width = self.columns.len();
        for row in 0..self.rows.len() {
            let mut column = 0;
            while column < width {
                let index = row * width + column;
                let line_to =
                    |x, y| Bounds2::new(Point2::new(xs[column], ys[row]), Point2::new(x, y));
                if column > 0 && pieces[index] != pieces[index - 1] {
                    visit([pieces[index - 1], pieces[index]], line_to(xs[column], ys[row + 1] - 1));
                }
                if row > 0 && pieces[index] != pieces[index - width] {
                    visit(
                        [pieces[index - width], pieces[index]],
                        line_to(xs[column + 1] - 1, ys[row]),
                    );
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
