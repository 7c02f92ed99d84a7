//! Generated reports, damaged in each way that a file can show.

use day19::{Error, Solver, generate, solve};
use fastrand::Rng;
use grid_geometry::Point3;

use crate::{clouds, report};

/// If `text` is refused, returns the number of the line that is blamed, and the message.
fn refusal(text: &str) -> Option<(usize, String)> {
    let error = solve(text).err()?;
    let damage = match &error {
        Error::Damaged(damage) => Some(damage),
        Error::Unplaced(unplaced) => unplaced.damage.as_ref(),
        Error::Contradiction { damage, .. } => damage.as_deref(),
        _ => None,
    };
    let damage = damage.unwrap_or_else(|| panic!("no damage is named: {error}"));
    assert!(error.to_string().contains("--as-is"), "{error}");
    Some((damage.location().unwrap().line(), error.to_string()))
}

/// Returns `text` with the line of this number replaced, or removed if there is no `replacement`.
fn with_line(text: &str, number: usize, replacement: Option<&str>) -> String {
    let mut lines = Vec::from_iter(text.lines());
    match replacement {
        Some(line) => lines[number - 1] = line,
        None => _ = lines.remove(number - 1),
    }
    lines.join("\n")
}

/// Returns the line number of each header.
fn header_lines(text: &str) -> Vec<usize> {
    let headers = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with("---"));
    headers.map(|(number, _)| number).collect()
}

fn beacon_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| line.contains(','))
}

#[test]
fn a_mistyped_beacon_is_refused_at_its_line_or_changes_no_answer() {
    let rng = &mut Rng::with_seed(6);
    let made = generate(12, 1).unwrap();
    let (mut refused, mut named) = (0, 0);
    for (number, line) in beacon_lines(&made.text) {
        let at = rng.choice(Vec::from_iter(line.match_indices(char::is_numeric))).unwrap().0;
        let digit = rng.u8(1..10);
        let changed = format!("{}{digit}{}", &line[..at], &line[at + 1..]);
        let doubled = format!("{}{}", &line[..=at], &line[at..]);
        for mistyped in [changed, doubled, line.replacen('-', "", 1)] {
            let text = with_line(&made.text, number, Some(&mistyped));
            let Some((blamed, message)) = refusal(&text) else {
                let answers = solve(&text).unwrap();
                assert_eq!((answers.part1, answers.part2), (made.part1, made.part2), "{mistyped}");
                continue;
            };
            refused += 1;
            if blamed == number || message.contains(&format!("or line {number} ")) {
                named += 1;
            }
        }
    }
    assert!(refused > 500 && 100 * named >= 98 * refused, "{named} of {refused}");
}

#[test]
fn the_right_line_is_quoted_when_two_coordinates_are_swapped() {
    let text = generate(12, 1).unwrap().text;
    let mut quoted = 0;
    for (number, line) in beacon_lines(&text) {
        let mut coordinates = Vec::from_iter(line.split(','));
        coordinates.swap(0, 1);
        let swapped = with_line(&text, number, Some(&coordinates.join(",")));
        // If only one other scanner sees the beacon, either line may be the wrong one.
        if let Some((blamed, message)) = refusal(&swapped)
            && message.contains("should read")
        {
            assert_eq!(blamed, number, "{message}");
            assert!(message.contains(&format!("should read {line}, ")), "{message}");
            quoted += 1;
        }
    }
    assert!(quoted > 100, "{quoted}");
}

#[test]
fn a_lost_line_is_quoted_unless_no_other_scanner_sees_its_beacon() {
    let made = generate(8, 2).unwrap();
    let mut refused = 0;
    for (number, line) in beacon_lines(&made.text) {
        let text = with_line(&made.text, number, None);
        match refusal(&text) {
            Some((_, message)) => {
                assert!(message.contains(&format!("has lost the line {line},")), "{message}");
                refused += 1;
            }
            None => assert_eq!(solve(&text).unwrap().part1, made.part1 - 1),
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_lost_header_is_refused_where_it_stood() {
    let text = generate(21, 3).unwrap().text;
    for (scanner, number) in header_lines(&text).into_iter().enumerate().skip(1) {
        let (blamed, message) = refusal(&with_line(&text, number, None)).unwrap();
        assert!(blamed == number && message.contains("a header is lost"), "{message}");
        assert_eq!(message.contains(&format!("scanner {scanner} is missing")), scanner < 20);
    }
}

#[test]
fn a_lost_header_is_found_without_its_blank_line_and_in_a_small_file() {
    let text = generate(6, 3).unwrap().text.replace("\n\n", "\n");
    for number in header_lines(&text).into_iter().skip(1) {
        let (blamed, message) = refusal(&with_line(&text, number, None)).unwrap();
        assert!(blamed.abs_diff(number) <= 3 && message.contains("a header is lost"), "{message}");
    }
}

#[test]
fn two_scanners_without_the_header_between_them_are_not_one() {
    let text = generate(2, 3).unwrap().text.replace("--- scanner 1 ---\n", "");
    assert!(refusal(&text).unwrap().1.contains("a header is lost"));
}

#[test]
fn a_long_block_is_not_enough_to_report_a_lost_header() {
    // The first scanner lists 60 more beacons, and the last has the wrong number.
    let mut clouds = clouds(&generate(21, 3).unwrap().text);
    clouds[0].extend((0..60).map(|at| Point3::new(at * at / 4, 3 * at, -at)));
    let (_, message) = refusal(&report(&clouds).replace("scanner 20", "scanner 21")).unwrap();
    assert!(message.contains("scanner 20 is missing") && !message.contains("header"), "{message}");
}

#[test]
fn a_file_of_fewer_than_20_scanners_may_number_them_as_it_likes() {
    let renumbered = |count| generate(count, 5).unwrap().text.replace("scanner ", "scanner 1");
    for count in [1, 3, 19] {
        assert_eq!(solve(&renumbered(count)).unwrap().part1, generate(count, 5).unwrap().part1);
    }
    assert!(refusal(&renumbered(20)).unwrap().1.contains("scanner 0 is missing"));
}

#[test]
fn a_lost_scanner_is_named_in_any_order_of_the_blocks() {
    let text = generate(21, 4).unwrap().text;
    for lost in 0..20 {
        let mut blocks = Vec::from_iter(text.split("\n\n"));
        blocks.remove(lost);
        for _ in 0..2 {
            let (_, message) = refusal(&blocks.join("\n")).unwrap();
            assert!(message.contains(&format!("scanner {lost} is missing")), "{message}");
            blocks.reverse();
        }
    }
}

#[test]
fn a_file_that_is_cut_within_a_block_is_refused_at_its_end() {
    for seed in 0..6 {
        let text = generate(6, seed).unwrap().text;
        let lines = Vec::from_iter(text.lines());
        for kept in lines.len() - 25..lines.len() - 8 {
            let (blamed, message) = refusal(&lines[..kept].join("\n")).unwrap();
            assert_eq!(blamed, kept, "{message}");
            assert!(message.contains("cut off here"), "{message}");
        }
    }
}

#[test]
fn a_file_is_checked_for_damage_when_most_scanners_reach_from_500_to_1000() {
    // All scanners share these beacons, and the first has lost one of them. Each also has one
    // beacon farther out, at its reach. There are two scanners for each reach.
    let near =
        clouds(&generate(1, 1).unwrap().text).remove(0).into_iter().map(|beacon| beacon / 10);
    let is_refused = |reaches: &[i64]| {
        let cloud = |&reach: &i64| near.clone().chain([Point3::X * reach]).collect::<Vec<_>>();
        let mut clouds = Vec::from_iter(reaches.iter().chain(reaches).map(cloud));
        clouds[0].remove(0);
        let text = report(&clouds);
        assert!(Solver::new().as_is(true).solve(&text).is_ok());
        refusal(&text).is_some()
    };
    for reaches in [&[500][..], &[-1000], &[500, 1000, 1001], &[499, -500, 700]] {
        assert!(is_refused(reaches), "{reaches:?}");
    }
    for reaches in [&[499][..], &[1001], &[500, 499], &[700, 700, 1001, i32::MIN.into()]] {
        assert!(!is_refused(reaches), "{reaches:?}");
    }
}
