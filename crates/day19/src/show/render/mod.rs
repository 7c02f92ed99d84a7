//! Pictures of the map, in the frame of the first scanner. If there is no answer, they show each
//! group of scanners that connect, in the frame of the group's first scanner.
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
    let has_groups = groups.len() > 1;

    let mut file = String::from("ply\nformat ascii 1.0\n");
    if map.error.is_some() {
        file += "comment this map gives no answer\n";
    }
    if has_groups {
        file += "comment each group of beacons is in the frame of the scanner with its number\n";
    } else {
        file += &format!("comment beacons in the frame of scanner {}\n", map.scanners[0].number);
    }
    file += &format!("element vertex {}\n", groups.values().map(Vec::len).sum::<usize>());
    // Coordinates can exceed 32 bits, and PLY has no wider integer.
    file += "property double x\nproperty double y\nproperty double z\n";
    if has_groups {
        file += "property uint group\n";
    }
    file += "end_header\n";

    for (group, beacons) in &groups {
        let group_column = if has_groups { format!(" {group}") } else { String::new() };
        for beacon in beacons {
            let [x, y, z] = beacon.0;
            file += &format!("{x} {y} {z}{group_column}\n");
        }
    }
    Ok(file)
}
