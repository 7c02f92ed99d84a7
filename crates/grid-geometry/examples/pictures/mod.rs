//! Reads a picture for the examples.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;

use grid_geometry::Grid;
use png::{BitDepth, Decoder, Transformations};

/// Red, green, blue and alpha. Each has 16 bits, which is the most that a PNG file can have.
pub(crate) type Pixel = [u16; 4];

const MAX_BYTES: usize = 512 << 20;

/// Reads a PNG file. Pixels that look the same are equal, however the file stores them.
pub(crate) fn read(path: &str) -> Result<Grid<Pixel>, String> {
    decode(path).map_err(|error| format!("{path}: {error}"))
}

fn decode(path: &str) -> Result<Grid<Pixel>, Box<dyn Error>> {
    let mut decoder = Decoder::new(BufReader::new(File::open(path)?));
    // Every picture then comes as grey or as red, green and blue, with alpha.
    decoder.set_transformations(Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let length = reader.output_buffer_size().filter(|&length| length <= MAX_BYTES);
    let mut bytes = vec![0; length.ok_or("the pixels take more than 512 MiB")?];
    let frame = reader.next_frame(&mut bytes)?;

    let samples: Vec<_> = match frame.bit_depth {
        BitDepth::Sixteen => bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect(),
        // Repeating a byte scales it to 16 bits: 0xFF becomes 0xFFFF.
        _ => bytes.iter().map(|&byte| u16::from_be_bytes([byte, byte])).collect(),
    };
    let pixels = samples.chunks(frame.color_type.samples()).map(pixel).collect();
    Ok(Grid::from_vec(frame.width as usize, frame.height as usize, pixels)?)
}

fn pixel(samples: &[u16]) -> Pixel {
    match *samples {
        // Editors leave any colour behind a fully transparent pixel, where nobody can see it.
        [.., 0] => [0; 4],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => unreachable!("the decoder adds alpha"),
    }
}

#[test]
fn pixels_that_look_the_same_are_equal() {
    use png::ColorType::{Grayscale, Rgba};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    let saved = |color, depth, bytes: &[u8]| {
        let mut encoder = png::Encoder::new(File::create(&path).unwrap(), 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.write_header().unwrap().write_image_data(bytes).unwrap();
        read(path.to_str().unwrap()).unwrap().into_vec()
    };
    assert_eq!(saved(Rgba, BitDepth::Eight, &[9, 8, 7, 0, 1, 2, 3, 0]), [[0; 4]; 2]);
    let faint = saved(Rgba, BitDepth::Eight, &[9, 8, 7, 1, 1, 2, 3, 1]);
    assert_ne!(faint[0], faint[1]);

    let black_and_white = [[0, 0, 0, u16::MAX], [u16::MAX; 4]];
    assert_eq!(saved(Rgba, BitDepth::Eight, &[0, 0, 0, 255, 255, 255, 255, 255]), black_and_white);
    assert_eq!(saved(Grayscale, BitDepth::One, &[0b0100_0000]), black_and_white);
    assert_eq!(saved(Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255]), black_and_white);
}
