//! Day 20 through its real binary.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use test_support::{Binary, Ran, Scratch, sample};

pub(crate) const DAY: Binary = Binary("day20", env!("CARGO_BIN_EXE_day20"));

#[test]
fn what_every_day_must_do() {
    DAY.check_what_every_day_must_do("12");
}

#[test]
fn remarks_below_the_data_are_skipped_and_damage_is_not() {
    DAY.check_remarks_are_skipped();
    DAY.check_damage_is_not_skipped(&[
        "T",
        "Til",
        "Tile",
        "Tile 12",
        "Tile 12x4:",
        "**Tile 12:**",
        "x.#.##.#..",
        "oo#o##o#oo",
        "OOOOOOOOOO",
        "abcdefghij",
        "0100101101",
        "xoxo",
        "x",
        "..#. ##.#.",
        "# . # .",
        "## ..#.#",
        "########## 346",
        "..#.##.#.. last row",
        "Input: ..#.##.#..",
        "```..#.##.#..",
        "#346",
        "..346",
        "…#…",
    ]);
}

#[test]
fn titles_and_sketches_above_the_first_tile_are_skipped_and_its_rows_are_not() {
    let case = sample("day20");
    let text = case.text();
    let dotted = "..........#.\n#...##...###\n.#.#..#.#...\n";
    for title in [
        dotted,
        &dotted.replace('.', " "),
        &dotted.replace('#', "O"),
        "File 1:\n",
        "Tile 7 is a corner\n",
        "#\n",
    ] {
        let ran = DAY.pipe(format!("{title}{text}"), &[]);
        ran.assert_answers(&case.answers, title);
        assert!(ran.err.contains("skipped as not data: line 1"), "{ran:?}");
    }
    let lines = Vec::from_iter(text.lines());
    for lost in 1..=10 {
        let ran = DAY.pipe(lines[lost..].join("\n"), &[]);
        ran.assert_refused(1, &["<stdin>:1:1: a row before any tile header"]);
    }
    DAY.pipe(text.replacen("Tile", "Tlie", 1), &[]).assert_refused(1, &["<stdin>:2:1:"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_input_is_solved_when_no_thread_can_start() {
    DAY.check_without_threads("80");
}

#[test]
fn each_kind_of_bad_input_is_refused_with_its_place_and_its_cause() {
    let text = day20::generate(4, 4, None, 1).unwrap().text;
    let lines = Vec::from_iter(text.lines());
    let with = |index: usize, line: &str| {
        [&lines[..index], &[line], &lines[index + 1..]].concat().join("\n")
    };
    let header = |tile: usize| lines[12 * tile].trim_end_matches(':');
    let stray = format!("{}O{}", &lines[17][..4], &lines[17][5..]);
    let damaged =
        format!("{}:\n{}{}", header(0), "##########\n".repeat(10), lines[11..].join("\n"));
    let blank = |id| format!("Tile {id}:\n...\n...\n...\n");
    let log_in = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n";
    let cases: [(String, &[&str]); 12] = [
        (String::new(), &["empty"]),
        ("--- scanner 0 ---\n1,2,3\n".into(), &["`Tile 2311:`"]),
        (log_in.into(), &["log", "download"]),
        (with(15, &lines[15][1..]), &[":16:", "9 cells, but the other rows have 10"]),
        (with(17, &stray), &[":18:5", "`O`", "`#`"]),
        (lines[..19].join("\n"), &[header(1), "has only 6 rows, but needs 10"]),
        (format!("{text}\nTile 1:\n"), &[":193:", "Tile 1 has no rows"]),
        (with(12, lines[0]), &[":13:", "this ID", "line 1 too"]),
        (with(12, "Tile 4294967296:"), &[":13:", "4294967295"]),
        (lines[12..].join("\n"), &["the 15 tiles fit no rectangle; one seems to be missing"]),
        (damaged, &[&format!("{} fits nowhere", header(0))]),
        ((1..=9).map(blank).collect(), &["more than one way, with different answers"]),
    ];
    for (input, words) in cases {
        DAY.pipe(input, &[]).assert_refused(1, words);
    }
    let mut bytes = text.clone().into_bytes();
    bytes[14] = 0xff;
    DAY.pipe(bytes, &[]).assert_refused(1, &[":2:4"]);
}

#[test]
fn explain_shows_matching_edges_borders_and_corners() {
    let input = "Tile 7:\n#..#\n...#\n....\n##..\n\nTile 9:\n#.#.\n##.#\n...#\n.#..\n";
    let ran = DAY.pipe(input, &["--explain", "--search-limit", "100000"]);
    for words in ["12/3   [9]", "3/12  [7]", "with their borders", "= 63"] {
        assert!(ran.out.contains(words), "{words}: {}", ran.out);
    }
    let input = day20::generate(2, 1, None, 1).unwrap().text;
    let json = &DAY.pipe(input, &["--explain", "--json"]).json()["explain"];
    let neighbors = json["tiles"][0]["neighbors"].as_array().unwrap();
    assert_eq!(neighbors.iter().filter(|id| id.is_null()).count(), 3);
    assert!(neighbors.contains(&json["tiles"][1]["id"]));
    assert_eq!(json["corners"].as_array().unwrap().len(), 2);
}

#[test]
fn a_pattern_file_replaces_the_monster() {
    let tile = "Tile 7:\n.....\n..#..\n.##..\n...#.\n.....\n";
    let scratch = Scratch::default();
    let with = |pattern: &str| {
        DAY.pipe(tile, &["--part", "2", "--pattern", &scratch.file("shape.txt", pattern)])
    };
    assert_eq!(with(" #\r\n##\r\n").out, "Part 2: 1\n");
    assert_eq!(with("\n......#   \n.....##\n\n").out, "Part 2: 1\n");
    assert!(with("###").err.contains("no monster was found"));
    with(" . \n").assert_refused(1, &["shape.txt", "no `#`"]);
    with("#\n#O").assert_refused(1, &["shape.txt:2:2"]);
}

#[test]
fn explain_shows_how_far_a_broken_puzzle_got() {
    let text = sample("day20").text();
    let ran = DAY.pipe(text.split_once("\n\n").unwrap().1, &["--explain"]);
    assert_eq!(ran.status, Some(1));
    assert!(ran.out.contains("143 of 143 tiles"), "{ran:?}");
    assert!(!ran.out.contains("Part 1"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn many_tiles_are_explained_in_little_memory() {
    let scratch = Scratch::default();
    let file = scratch.file("large.txt", DAY.run(&["--generate", "200"]).out);
    let ran = DAY.run_capped(100, &[&file, "--explain", "--json"]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert_eq!(ran.out.matches("unmatched").count(), 200 * 200);
}

// The remaining tests are of the shared command line, so they run for this day only.

#[test]
fn with_no_file_the_input_is_found_or_asked_for() {
    let case = sample("day20");
    let scratch = Scratch::default();
    let run_in = |folder: &str, stdin: Stdio| {
        Ran::from(DAY.command().current_dir(scratch.path(folder)).stdin(stdin).output().unwrap())
    };
    run_in("", Stdio::null()).assert_refused(2, &["day20 FILE"]);
    run_in("", File::open(DAY.sample_path()).unwrap().into())
        .assert_answers(&case.answers, "redirected");

    scratch.file("inputs/day20/sample.txt", &case.bytes);
    let (pipe, _kept_open) = std::io::pipe().unwrap();
    let piped = run_in("inputs", pipe.into());
    piped.assert_answers(&case.answers, "the sample");
    assert!(
        piped.err.contains("sample.txt") && piped.err.contains("give `-` to wait"),
        "{piped:?}"
    );

    let pipe_with = |text: &str| {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(text.as_bytes()).unwrap();
        Stdio::from(reader)
    };
    run_in("", pipe_with("")).assert_answers(&case.answers, "a pipe that closes empty");
    let piped = run_in("", pipe_with("Tile 7:\n...\n...\n...\n"));
    assert_eq!(piped.out, "Part 1: 7\nPart 2: 0\n");
    run_in("", pipe_with("Tile 7:\n.x.")).assert_refused(1, &["<stdin>:2:2"]);

    scratch.file("inputs/day20/input.txt", "Tile 5:\n...\n.#.\n...\n");
    assert_eq!(run_in("inputs/day20", Stdio::null()).out, "Part 1: 5\nPart 2: 1\n");
}

#[test]
#[cfg(unix)]
fn a_broken_link_is_named_and_not_passed_over_for_the_sample() {
    for link in ["below/inputs/day20/input.txt", "below/inputs/day20", "below/inputs"] {
        let scratch = Scratch::default();
        scratch.file("inputs/day20/sample.txt", sample("day20").bytes);
        let path = std::path::PathBuf::from(scratch.path(link));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("../private", &path).unwrap();
        let ran = Ran::from(DAY.command().current_dir(scratch.path("below")).output().unwrap());
        let named = format!("{} is a link to ../private", &link["below/".len()..]);
        ran.assert_refused(1, &[&named]);
    }
}

#[test]
fn unreadable_endless_and_hostile_files_are_refused() {
    let scratch = Scratch::default();
    DAY.run(&[scratch.path("missing.txt")]).assert_refused(1, &["cannot read", "missing.txt"]);
    DAY.run(&[scratch.path("")]).assert_refused(1, &["cannot read"]);
    #[cfg(unix)]
    DAY.run(&["/dev/zero"]).assert_refused(1, &["/dev/zero", "256 MiB"]);
    let hostile = DAY.pipe("Tile 1:\n.\x1b[2J\n", &[]);
    hostile.assert_refused(1, &["<stdin>:2:2"]);
    assert!(!hostile.err.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = Ran::from(
        DAY.command().arg(DAY.sample_path()).arg("--explain").stdout(writer).output().unwrap(),
    );
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
}
