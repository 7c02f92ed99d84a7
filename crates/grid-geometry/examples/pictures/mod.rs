//! Reads a picture for the examples.

use grid_geometry::Grid;

/// Red, green, blue and alpha. Sixteen bits keep apart all that a PNG file can.
pub(crate) type Pixel = [u16; 4];

pub(crate) fn read(path: String) -> Result<Grid<Pixel>, String> {
    let picture = image::open(&path).map_err(|error| format!("{path}: {error}"))?.into_rgba16();
    let pixels = picture.pixels().map(|pixel| pixel.0).collect();
    Grid::from_vec(picture.width() as usize, picture.height() as usize, pixels)
        .map_err(|error| format!("{path}: {error}"))
}
