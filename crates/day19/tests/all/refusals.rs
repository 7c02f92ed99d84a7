//! Files that have no answer, and the message for each.

use day19::{Solver, generate, solve};
use fastrand::Rng;
use grid_geometry::Orientation3;
use test_support::mutated;

use crate::{Cloud, clouds, report, ring_that_does_not_close};

#[test]
fn each_kind_of_bad_line_is_named() {
    let text = generate(4, 1).unwrap().text;
    let lines = Vec::from_iter(text.lines());
    let second_header = 1 + lines.iter().position(|line| line.contains("scanner 1")).unwrap();
    let cases = [
        (1, "1,2,3", "a beacon before any scanner header"),
        (7, "1,2", "stops short; expected three coordinates"),
        (7, "1,2,3,4", "goes on after z; expected three coordinates"),
        (9, "1,2.5,3", "found a decimal point; expected whole numbers"),
        (4, "1,99999999999,3", "from -2147483648 to 2147483647"),
        (5, "1,\u{fffd},3", "bytes that are not text"),
        (6, lines[2], "this beacon is on line 3 too"),
        (second_header, lines[0], "scanner 0 again: that number is on line 1 too"),
    ];
    for (number, line, words) in cases {
        let mut changed = lines.clone();
        changed[number - 1] = line;
        let error = solve(&changed.join("\n")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {number},")) && error.contains(words), "{error}");
    }
}

#[test]
fn each_kind_of_report_that_makes_no_single_map_is_named() {
    let lone = |seed| clouds(&generate(1, seed).unwrap().text).remove(0);
    let with_a_stranger = [clouds(&generate(4, 1).unwrap().text), vec![lone(2)]].concat();

    let half_turn = Orientation3::ROTATE_Z.then(Orientation3::ROTATE_Z);
    let symmetric =
        Cloud::from_iter(lone(3)[..6].iter().flat_map(|&beacon| [beacon, half_turn.apply(beacon)]));

    let cases: [(&[Cloud], _); _] = [
        (&with_a_stranger, "scanner 4 does not share 12 beacons with any other scanner"),
        (&[symmetric.clone(), symmetric], "scanner 1 fits scanner 0 in two ways"),
        (
            &ring_that_does_not_close(),
            "the overlap of scanner 1 and scanner 2 (12 beacons) contradicts the map",
        ),
    ];
    for (clouds, words) in cases {
        for as_is in [false, true] {
            let error = Solver::new().as_is(as_is).solve(&report(clouds)).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}

#[test]
fn the_error_for_another_days_input_describes_this_days_format() {
    for text in [".#.\n..#\n###\n", "Tile 7:\n#.#\n..#\n##.\n"] {
        let error = solve(text).unwrap_err().to_string();
        assert!(error.contains("under a header such as `--- scanner 0 ---`"), "{error}");
    }
}

#[test]
fn the_error_for_too_few_beacons_suggests_a_lower_overlap() {
    let refusal = solve("--- scanner 0 ---\n1,2,3\n--- scanner 1 ---\n4,5,6").unwrap_err();
    assert!(refusal.to_string().contains("--min-overlap"), "{refusal}");
}

#[test]
fn the_error_for_an_overlap_above_the_puzzles_suggests_a_lower_one() {
    let text = generate(4, 1).unwrap().text;
    let refusal = Solver::new().min_overlap(13).solve(&text).unwrap_err();
    assert!(refusal.to_string().ends_with("try a lower --min-overlap"), "{refusal}");
}

#[test]
fn the_error_for_a_cut_file_starts_with_the_damage() {
    let text = generate(32, 1).unwrap().text;
    let cut = Vec::from_iter(text.lines().take(385)).join("\n");
    let message = solve(&cut).unwrap_err().to_string();
    assert!(message.starts_with("the file is damaged, most likely at line 385"), "{message}");
    assert!(message.contains("cannot place"), "{message}");
}

#[test]
fn faults_are_placed_in_the_text_as_it_was_saved() {
    let large = generate(2000, 1).unwrap().text;
    let cases = [
        (
            "Notes\r\n\r\n--- scanner 0 ---\r\n  1,2,3\r\n\r\n  1 , 2 , 3\r\n".to_owned(),
            "line 6, column 3: this beacon is on line 4 too".to_owned(),
        ),
        (
            "--- scanner 0 ---\n\u{a0}\u{2212}1,2;3".to_owned(),
            "line 2, column 6: found `;`".to_owned(),
        ),
        ("--- scaner 0 ---\n1,2,3".to_owned(), "line 2, column 1: a beacon before".to_owned()),
        (
            format!("{large}1,2,2147483648\n"),
            format!(
                "line {}, column 5: this coordinate is out of range",
                large.lines().count() + 1
            ),
        ),
    ];
    for (text, message) in cases {
        let error = solve(&text).unwrap_err().to_string();
        assert!(error.starts_with(&message), "{error}");
    }
    assert_eq!(solve("--- scanner 0 ---\n-2147483648,+2147483647,-0").unwrap().part1, 1);
}

#[test]
fn what_is_left_of_a_first_or_last_line_is_refused_at_that_line() {
    let block = "--- scanner 0 ---\n1,2,3\n4,5,6\n";
    let cases = [
        (format!("\\{block}"), 1),
        (format!("-910\n\n{block}"), 1),
        (format!("{block}\n--"), 5),
        (format!("{block}\n---"), 5),
        (format!("{block}Notes\n7,8"), 4),
        // If every line is followed by a blank line, one of those does not mark the end of the
        // data.
        (format!("{}78", block.replace('\n', "\n\n")), 7),
    ];
    for (text, line) in cases {
        let error = solve(&text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line},")), "{text}: {error}");
    }
}

#[test]
fn mutated_reports_never_panic() {
    let mut rng = Rng::with_seed(3);
    let text = generate(3, 1).unwrap().text;
    let mut explained = 0;
    for _ in 0..3000 {
        if let Ok(explanation) = Solver::new().explain(&mutated(&text, &mut rng)) {
            assert!(explanation.to_string().contains("Distinct beacons"));
            explained += 1;
        }
    }
    assert!((30..2900).contains(&explained), "{explained}");
}
