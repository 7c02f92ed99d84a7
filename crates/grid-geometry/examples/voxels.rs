//! Symmetries of MagicaVoxel models: `cargo run --release --example voxels FILE.vox...`.
//!
//! For each file's first model it prints the voxels, and the symmetries of their shape among the 48.
//! Then it counts the different first models, with their size and colour indices.

use std::error::Error;

use grid_geometry::{Grid3, Group, Point3, Shape3, Symmetry};

/// A colour index for each voxel that is there.
type Model = Grid3<Option<u8>>;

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
    let file = dot_vox::load_bytes(&std::fs::read(path)?)?;
    let dot_vox::Model { size, voxels } = file.models.first().ok_or("the file has no model")?;
    let size = Point3::new(size.x, size.y, size.z);
    // A voxel's coordinates are bytes.
    let size = size.try_cast().filter(|_| size.0.iter().all(|&side| side <= 256));
    let mut model = Model::from_size(size.ok_or("the model is larger than 256 a side")?, None);
    for voxel in voxels {
        let point = Point3::new(voxel.x, voxel.y, voxel.z).map(i32::from);
        *model.get_mut(point).ok_or("a voxel is outside the model")? = Some(voxel.i);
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
        (1..).zip(at).for_each(|(color, point)| model[point.into()] = Some(color));
        model
    };
    let rods = [[[0, 1, 1], [1, 1, 1]], [[1, 1, 2], [1, 1, 1]], [[1, 1, 1], [0, 1, 1]]].map(rod);
    assert!(rods.iter().all(|rod| shape(rod).symmetries(Group::Full).len() == 16));
    assert_eq!(
        [Group::Identity, Group::Rotations].map(|group| group.count_distinct(&rods)),
        [3, 2]
    );
}
