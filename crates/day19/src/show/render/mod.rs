//! Pictures of the map, in the frame of the first scanner. Where there is no answer they show how
//! far it got: each group of scanners that connect, in the frame of its own first scanner.
//!
//! ```
//! let report = day19::generate(5, 1)?;
//! let cloud = day19::render::ply(&day19::Solver::new(), &report.text)?;
//! assert!(cloud.contains(&format!("element vertex {}\n", report.part1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod page;
mod room;
mod scene;
mod view;

use crate::{Error, Solver};

/// An SVG file of the scanners, the overlaps that placed them and the beacons, seen from above at
/// an angle. A large map is thinned out, and its caption says so.
pub fn svg(solver: &Solver<'_>, input: &str) -> Result<String, Error> {
    Ok(page::draw(&solver.explain(input)?))
}

/// A PLY file, in ASCII, with one vertex for each beacon. If the scanners do not all connect, a
/// vertex also has its `group`, which is the number of the scanner whose frame it is in.
pub fn ply(solver: &Solver<'_>, input: &str) -> Result<String, Error> {
    let map = solver.explain(input)?;
    let groups = map.beacons_by_group();
    let mut file = String::from("ply\nformat ascii 1.0\n");
    file.extend(map.error.iter().map(|_| "comment this map gives no answer\n"));
    file += &match groups.len() {
        1 => format!("comment beacons in the frame of scanner {}\n", map.scanners[0].number),
        _ => {
            "comment each group of beacons is in the frame of the scanner with its number\n".into()
        }
    };
    file += &format!("element vertex {}\n", groups.values().map(Vec::len).sum::<usize>());
    // Coordinates can pass 32 bits, and PLY has no wider integer.
    file += "property double x\nproperty double y\nproperty double z\n";
    file.extend((groups.len() > 1).then_some("property uint group\n"));
    file += "end_header\n";
    for (group, beacons) in &groups {
        let group = if groups.len() > 1 { format!(" {group}") } else { String::new() };
        file.extend(beacons.iter().map(|at| format!("{} {} {}{group}\n", at.x(), at.y(), at.z())));
    }
    Ok(file)
}
