//! The explanation, checked against the report that it explains.

use std::collections::BTreeSet;

use day19::{Solver, generate};

use crate::clouds;

#[test]
fn the_stated_positions_and_rotations_rebuild_the_beacon_list() {
    let made = generate(30, 4).unwrap();
    let explanation = Solver::new().explain(&made.text).unwrap();
    let scanners = &explanation.scanners;

    let mut on_map: Vec<BTreeSet<_>> = Vec::new();
    for (scanner, cloud) in scanners.iter().zip(clouds(&made.text)) {
        let placed = cloud.iter().map(|&beacon| scanner.rotation.apply(beacon) + scanner.position);
        on_map.push(placed.collect());
    }
    let all_beacons = BTreeSet::from_iter(on_map.iter().flatten().copied());
    assert_eq!(Vec::from_iter(all_beacons), explanation.beacons);
    assert_eq!(explanation.beacons.len() as u64, made.part1);

    for (scanner, own) in scanners.iter().zip(&on_map).skip(1) {
        let against = scanner.against.unwrap() as usize;
        let rotation = scanner.relative_rotation.unwrap().then(scanners[against].rotation);
        assert_eq!(rotation, scanner.rotation);
        assert_eq!(own.intersection(&on_map[against]).count(), scanner.shared);
    }

    let farthest = explanation.farthest.unwrap();
    let [a, b] = farthest.scanners.map(|number| scanners[number as usize].position);
    assert_eq!((a.manhattan_distance(b), farthest.distance), (made.part2, made.part2));
}

#[test]
fn any_two_scanners_show_the_beacons_that_they_share_as_each_lists_them() {
    let text = generate(12, 4).unwrap().text;
    let map = Solver::new().explain(&text).unwrap();
    let clouds = clouds(&text);
    let on_map = |index: usize, beacon| {
        map.scanners[index].rotation.apply(beacon) + map.scanners[index].position
    };
    let mut counts = BTreeSet::new();
    for (a, b) in (0..12).flat_map(|a| (0..12).map(move |b| (a, b))) {
        let twins = clouds[a].iter().flat_map(|&p| clouds[b].iter().map(move |&q| [p, q]));
        let expected = Vec::from_iter(twins.filter(|&[p, q]| on_map(a, p) == on_map(b, q)));
        let pair = map.pair([a as u32, b as u32]).unwrap();
        let found = pair.beacons.iter().map(|twins| twins.map(|beacon| beacon.map(i64::from)));
        assert_eq!(Vec::from_iter(found), expected);
        assert!(expected.iter().all(|&[p, q]| pair.second.unwrap().apply(q) == p));
        assert_eq!(pair.ways, usize::from(expected.len() == 12));
        counts.insert(expected.len());
    }
    assert!(counts.is_superset(&[0, 6, 12].into()), "{counts:?}");
    for overlap in &map.overlaps {
        assert_eq!(map.beacons_of(overlap), map.pair(overlap.scanners).unwrap().beacons);
    }
    assert_eq!(map.pair([0, 12]), None);
}

#[test]
fn the_text_lists_every_overlap() {
    let map = Solver::new().explain(&generate(30, 4).unwrap().text).unwrap();
    let text = map.to_string();
    let lines = text.lines().skip_while(|line| !line.starts_with("Pairs of")).skip(1);
    let listed = lines.take_while(|line| !line.is_empty()).flat_map(str::split_whitespace);
    let overlaps =
        map.overlaps.iter().map(|pair| format!("{},{}", pair.scanners[0], pair.scanners[1]));
    assert_eq!(BTreeSet::from_iter(listed.map(String::from)), BTreeSet::from_iter(overlaps));
}

#[test]
fn the_text_has_a_row_for_each_scanner() {
    let map = Solver::new().explain(&generate(30, 4).unwrap().text).unwrap();
    let text = map.to_string();
    let rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    for scanner in &map.scanners[1..] {
        let [x, y, z] = scanner.position.0;
        let expected = [
            scanner.number.to_string(),
            format!("{x},{y},{z}"),
            scanner.rotation.to_string(),
            scanner.against.unwrap().to_string(),
            scanner.shared.to_string(),
            scanner.relative_rotation.unwrap().to_string(),
        ];
        assert!(rows.iter().any(|row| *row == expected), "{expected:?} is not in:\n{text}");
    }
}
