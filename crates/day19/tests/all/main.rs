//! Day 19's integration tests, as one program, and what they share.

#[cfg(feature = "cli")]
mod cli;
mod damage;
mod explain;
mod library;
mod refusals;
#[cfg(feature = "cli")]
mod render;

use day19::{generate, parse};
use fastrand::Rng;
use grid_geometry::{Orientation3, Point3};

#[cfg(feature = "cli")]
const DAY: test_support::Binary = test_support::Binary("day19", env!("CARGO_BIN_EXE_day19"));

/// The beacons that one scanner lists.
type Cloud = Vec<Point3<i64>>;

/// Parses a report.
fn clouds(text: &str) -> Vec<Cloud> {
    parse(text)
        .unwrap()
        .iter()
        .map(|(_, beacons)| beacons.iter().map(|beacon| beacon.map(i64::from)).collect())
        .collect()
}

/// Writes a report, with the scanners numbered from 0.
fn report(clouds: &[Cloud]) -> String {
    let mut text = String::new();
    for (number, cloud) in clouds.iter().enumerate() {
        text += &format!("--- scanner {number} ---\n");
        for beacon in cloud {
            text += &format!("{},{},{}\n", beacon.x(), beacon.y(), beacon.z());
        }
        text += "\n";
    }
    text
}

/// Returns the beacons in a random rotation and a random order.
fn turned(cloud: &Cloud, rng: &mut Rng) -> Cloud {
    let turn = Orientation3::from_index(rng.usize(..24)).unwrap();
    let mut cloud: Cloud = cloud.iter().map(|&beacon| turn.apply(beacon)).collect();
    rng.shuffle(&mut cloud);
    cloud
}

/// Three scanners, each of which shares 12 beacons with each other. The last sees 12 of its
/// beacons shifted, so the three overlaps contradict each other.
fn ring_that_does_not_close() -> [Cloud; 3] {
    let [a, b, c] =
        [4, 5, 6].map(|seed| clouds(&generate(1, seed).unwrap().text)[0][..12].to_vec());
    let shifted = Cloud::from_iter(c.iter().map(|&beacon| beacon + Point3::X));
    [[&a[..], &b].concat(), [&b[..], &c].concat(), [&shifted[..], &a].concat()]
}
