//! Symmetries of MagicaVoxel models: `cargo run --release --example voxels FILE.vox...`.
//!
//! It reads the first model of each file. It prints the number of voxels, and how many of the 48
//! orientations leave their shape unchanged. Then it counts the different models. For that count,
//! the size of a model's box and its colours matter too.

use std::error::Error;

use dot_vox::DotVoxData;
use grid_geometry::{Grid3, Group, Point3, Shape3, Symmetry};

/// The red, green and blue of each voxel, or `None` for an empty cell. Palette indices could not be
/// compared, because each file has its own palette.
type Model = Grid3<Option<[u8; 3]>>;

/// A voxel's coordinates are bytes.
const MAX_SIDE: u32 = 256;

fn main() -> Result<(), Box<dyn Error>> {
    let mut models = Vec::new();
    for path in std::env::args().skip(1) {
        let model = read(&path).map_err(|error| format!("{path}: {error}"))?;
        let shape = shape(&model);
        let symmetries = shape.symmetries(Group::Full).len();
        println!("{path}: {} voxels, {symmetries} symmetries", shape.len());
        models.push(model);
    }
    if models.is_empty() {
        return Err("usage: voxels FILE.vox...".into());
    }
    println!("distinct as they are: {}", Group::Identity.count_distinct(&models));
    println!("distinct up to rotation: {}", Group::Rotations.count_distinct(&models));
    Ok(())
}

fn read(path: &str) -> Result<Model, Box<dyn Error>> {
    first_model(&dot_vox::load_bytes(&std::fs::read(path)?)?)
}

fn first_model(file: &DotVoxData) -> Result<Model, Box<dyn Error>> {
    let dot_vox::Model { size, voxels } = file.models.first().ok_or("the file has no model")?;
    let size = Point3::new(size.x, size.y, size.z);
    if size.0.iter().any(|&side| side > MAX_SIDE) {
        return Err(format!("a side of the model is longer than {MAX_SIDE}").into());
    }

    let mut model = Model::from_size(size.map(|side| side as i32), None);
    for voxel in voxels {
        let point = Point3::new(voxel.x, voxel.y, voxel.z).map(i32::from);
        let color = file.palette.get(usize::from(voxel.i)).ok_or("the palette is too short")?;
        let cell = model.get_mut(point).ok_or("a voxel is outside the model")?;
        *cell = Some([color.r, color.g, color.b]);
    }
    Ok(model)
}

/// The model's voxels, without their colours and without the empty margin around them.
fn shape(model: &Model) -> Shape3 {
    model.cells().filter(|(_, color)| color.is_some()).map(|(point, _)| point).collect()
}

#[test]
fn margin_and_colour_tell_models_apart_but_not_their_shapes() {
    // A rod of two voxels in different colours.
    let rod = |dark: [i32; 3], light: [i32; 3]| {
        let mut model = Model::from_size(Point3::splat(3), None);
        model[dark.into()] = Some([1; 3]);
        model[light.into()] = Some([2; 3]);
        model
    };
    let centre = [1, 1, 1];
    let rods = [rod([0, 1, 1], centre), rod([1, 1, 2], centre), rod(centre, [0, 1, 1])];

    for rod in &rods {
        assert_eq!(shape(rod).symmetries(Group::Full).len(), 16);
    }
    assert_eq!(Group::Identity.count_distinct(&rods), 3);
    assert_eq!(Group::Rotations.count_distinct(&rods), 2);
}

#[test]
fn a_colour_is_what_the_palette_says() {
    let model = |greys: [u8; 2], index| {
        let empty_file = b"VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0\0";
        let mut file = dot_vox::load_bytes(empty_file).unwrap();
        file.palette =
            greys.map(|grey| dot_vox::Color { r: grey, g: grey, b: grey, a: 255 }).into();
        file.models.push(dot_vox::Model {
            size: dot_vox::Size { x: 1, y: 1, z: 1 },
            voxels: vec![dot_vox::Voxel { x: 0, y: 0, z: 0, i: index }],
        });
        first_model(&file).unwrap()
    };
    assert_eq!(model([10, 20], 0), model([20, 10], 1));
    assert_ne!(model([10, 20], 0), model([20, 10], 0));
}
