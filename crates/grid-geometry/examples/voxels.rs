//! Symmetries of MagicaVoxel models: `cargo run --release --example voxels FILE.vox...`.
//!
//! For each file's first model it prints the voxels, and the symmetries of their shape among the 48.
//! Then it counts the different first models, with their size and colours.

use std::error::Error;

use dot_vox::DotVoxData;
use grid_geometry::{Grid3, Group, Point3, Shape3, Symmetry};

/// Red, green and blue for each voxel that is there. An index would not do, since each file has
/// its own palette.
type Model = Grid3<Option<[u8; 3]>>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut models = Vec::new();
    for path in std::env::args().skip(1) {
        let model = read(&path).map_err(|error| format!("{path}: {error}"))?;
        let shape = shape(&model);
        println!(
            "{path}: {} voxels, {} symmetries",
            shape.len(),
            shape.symmetries(Group::Full).len()
        );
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
    // A voxel's coordinates are bytes.
    let size = size.try_cast().filter(|_| size.0.iter().all(|&side| side <= 256));
    let mut model = Model::from_size(size.ok_or("the model is larger than 256 a side")?, None);
    for voxel in voxels {
        let point = Point3::new(voxel.x, voxel.y, voxel.z).map(i32::from);
        let color = file.palette.get(usize::from(voxel.i)).ok_or("the palette is too short")?;
        let cell = model.get_mut(point).ok_or("a voxel is outside the model")?;
        *cell = Some([color.r, color.g, color.b]);
    }
    Ok(model)
}

/// A shape has no margin and no colour.
fn shape(model: &Model) -> Shape3 {
    model.cells().filter(|(_, color)| color.is_some()).map(|(point, _)| point).collect()
}

#[test]
fn margin_and_colour_tell_models_apart_but_not_their_shapes() {
    let rod = |at: [[i32; 3]; 2]| {
        let mut model = Model::from_size(Point3::splat(3), None);
        (1..).zip(at).for_each(|(color, point)| model[point.into()] = Some([color; 3]));
        model
    };
    let rods = [[[0, 1, 1], [1, 1, 1]], [[1, 1, 2], [1, 1, 1]], [[1, 1, 1], [0, 1, 1]]].map(rod);
    assert!(rods.iter().all(|rod| shape(rod).symmetries(Group::Full).len() == 16));
    assert_eq!(
        [Group::Identity, Group::Rotations].map(|group| group.count_distinct(&rods)),
        [3, 2]
    );
}

#[test]
fn a_colour_is_what_the_palette_says() {
    let model = |greys: [u8; 2], index| {
        let mut file = dot_vox::load_bytes(b"VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0\0").unwrap();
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
