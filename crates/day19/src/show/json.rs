//! The explanation as JSON. Its long lists are made item by item as they are written.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::explain::{Explanation, PlacedScanner, SharedBeacons};

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let overlap = |overlap: &SharedBeacons| OverlapJson {
            scanners: overlap.scanners,
            shared: overlap.shared,
            ways: overlap.ways,
            beacons: self.beacons_of(overlap).iter().map(|[a, b]| [a.0, b.0]).collect(),
        };
        let mut object = serializer.serialize_struct("Explanation", 5)?;
        object.serialize_field("scanners", &List(self.scanners.iter().map(ScannerJson::from)))?;
        object.serialize_field("overlaps", &List(self.overlaps.iter().map(overlap)))?;
        object.serialize_field("farthest", &self.farthest)?;
        object.serialize_field("beacons", &List(self.beacons.iter().map(|beacon| beacon.0)))?;
        object.serialize_field("error", &self.error.as_ref().map(ToString::to_string))?;
        object.end()
    }
}

/// Serializes the items of an iterator as an array, without collecting them first.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(serde::Serialize)]
struct OverlapJson {
    scanners: [u32; 2],
    shared: usize,
    ways: usize,
    beacons: Vec<[[i32; 3]; 2]>,
}

#[derive(serde::Serialize)]
struct ScannerJson {
    number: u32,
    group: u32,
    position: [i64; 3],
    rotation: String,
    matrix: [[i8; 3]; 3],
    relative_rotation: Option<String>,
    against: Option<u32>,
    shared: Option<usize>,
}

impl From<&PlacedScanner> for ScannerJson {
    fn from(scanner: &PlacedScanner) -> Self {
        Self {
            number: scanner.number,
            group: scanner.group,
            position: scanner.position.0,
            rotation: scanner.rotation.to_string(),
            matrix: scanner.rotation.to_matrix(),
            relative_rotation: scanner.relative_rotation.map(|turn| turn.to_string()),
            against: scanner.against,
            shared: scanner.against.map(|_| scanner.shared),
        }
    }
}
