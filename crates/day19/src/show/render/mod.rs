//! Pictures of the map, in the frame of the first scanner.
//!
//! ```
//! let report = day19::generate(5, 1)?;
//! let cloud = day19::render::ply(&day19::Solver::new(), &report.text)?;
//! assert!(cloud.contains(&format!("element vertex {}\n", report.part1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod room;
mod scene;
mod view;

use crate::{Error, Explanation, Solver};

/// An SVG file of the scanners, the overlaps that placed them and the beacons, seen from above at
/// an angle. A large map is thinned out, and its caption says so.
pub fn svg(solver: &Solver<'_>, input: &str) -> Result<String, Error> {
    Ok(view::draw(&scene::Scene::new(&sound_map(solver, input)?)))
}

/// A PLY file, in ASCII, with one vertex for each beacon.
pub fn ply(solver: &Solver<'_>, input: &str) -> Result<String, Error> {
    let Explanation { scanners, beacons, .. } = sound_map(solver, input)?;
    // Coordinates can pass 32 bits, and PLY has no wider integer.
    let mut file = format!(
        "ply\nformat ascii 1.0\ncomment beacons in the frame of scanner {}\nelement vertex {}\n\
         property double x\nproperty double y\nproperty double z\nend_header\n",
        scanners[0].number,
        beacons.len()
    );
    file.extend(beacons.iter().map(|at| format!("{} {} {}\n", at.x(), at.y(), at.z())));
    Ok(file)
}

/// The map, if it is whole. It then has a first scanner and a farthest pair.
fn sound_map(solver: &Solver<'_>, input: &str) -> Result<Explanation, Error> {
    let mut map = solver.explain(input)?;
    map.error.take().map_or(Ok(map), Err)
}
