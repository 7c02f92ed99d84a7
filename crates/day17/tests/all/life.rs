//! Life files.

use day17::{Error, Options, Rule, Seed, Solver};
use grid_geometry::BitGrid;
use puzzle_kit::input::{InputError, InputErrorKind};
use test_support::mutated;

fn read(text: &str) -> Result<Seed, InputError> {
    day17::parse(text, &Options::default()).map_err(|error| match error {
        Error::Input(error) => error,
        other => panic!("{other}"),
    })
}

/// A pattern in RLE, plaintext, Life 1.05 and Life 1.06.
fn files(cells: &BitGrid) -> [String; 4] {
    let (width, height) = (cells.width(), cells.height());
    let rle = format!("#C made\nx = {width}, y = {height}\n{}! a remark\n", rle_runs(cells));
    let plaintext = format!("!Name: made\n{}\n", trimmed_rows(cells, "O").join("\n"));

    // These two formats have coordinates, so the pattern is moved to make some of them negative.
    let mut life_105 = "#Life 1.05\n#D made\n".to_owned();
    for (y, row) in (-3..).zip(trimmed_rows(cells, "*")) {
        life_105 += &format!("#P -7 {y}\n{row}.\n");
    }
    let mut life_106 = "#Life 1.06\n".to_owned();
    for cell in cells.ones() {
        life_106 += &format!("{} {}\n", cell.x() - 7, cell.y() - 3);
    }
    [rle, plaintext, life_105, life_106]
}

/// Each row up to its last active cell, with `active` in place of `#`.
fn trimmed_rows(cells: &BitGrid, active: &str) -> Vec<String> {
    cells.to_string().lines().map(|row| row.trim_end_matches('.').replace('#', active)).collect()
}

/// The cells in RLE. A line ends every 7 characters, even in the middle of a count.
fn rle_runs(cells: &BitGrid) -> String {
    let symbols = trimmed_rows(cells, "o").join("$").replace('.', "b");
    let mut runs = Vec::new();
    for run in symbols.as_bytes().chunk_by(u8::eq) {
        if run.len() > 1 {
            runs.extend(run.len().to_string().bytes());
        }
        runs.push(run[0]);
    }
    let lines: Vec<_> = runs.chunks(7).collect();
    String::from_utf8(lines.join(&b'\n')).unwrap()
}

fn random_pattern(rng: &mut fastrand::Rng) -> BitGrid {
    let (width, height) = (rng.usize(1..150), rng.usize(1..9));
    let density = rng.u8(..);
    // With the top left cell active, all formats agree on where the pattern starts.
    BitGrid::from_fn(width, height, |cell| cell.0 == [0, 0] || rng.u8(..) <= density)
}

#[test]
fn every_format_gives_the_same_cells_however_it_was_saved() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let cells = random_pattern(&mut rng);
        for file in files(&cells) {
            let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
            let padded = format!("\n{}", file.replace('\n', " \n"));
            let [mac, doubled] = ["\r", "\r\r\n"].map(|end| file.replace('\n', end));
            for text in [&file, &windows, &mac, &doubled, &padded, file.trim_end()] {
                let seed = read(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
                assert!(seed.cells().ones().eq(cells.ones()), "{text}");
                assert_eq!((seed.rule, seed.notes), (Rule::LIFE, Vec::new()));
            }
        }
    }
}

#[test]
fn a_file_may_lack_its_header() {
    for text in ["bo$2bo$3o!", ".O\n..O\nOOO", "#P 5 5\n.*\n..*\n***", "x=3,y=3\n.A$2.A$3A!"] {
        assert_eq!(read(text).unwrap().cells().to_string(), ".#.\n..#\n###", "{text}");
    }
    assert_eq!(read("x = 0, y = 0\n!").unwrap().cells().count_ones(), 0);
}

#[test]
fn a_note_says_when_a_file_without_comments_is_read_as_plaintext() {
    let notes = read(".O\n..O\nOOO").unwrap().notes;
    assert_eq!(notes.len(), 1);
    assert!(notes[0].to_string().contains("plaintext"), "{notes:?}");
}

#[test]
fn text_around_a_pattern_is_skipped() {
    for (text, note_count) in [
        ("A glider:\n```\nx = 3, y = 3\nbo$2bo$3o!\n```", 1),
        ("A glider:\n```\nbo$2bo$3o!\n```", 1),
        ("x = 3, y = 3, h = -1, v = 4\nbo$\n #C halfway\n2bo$3o!\nx = 1, y = 1\no!", 1),
        ("## Day 17\n**Mine**\n.O\n..O\nOOO\n**Part 1:** 112\n!", 1),
        ("A glider!\n#Life 1.05\n.*\n..*\n***", 1),
        ("#Life 1.05\n#P 4 4\n.*\n#P\n..*\n***", 0),
        ("x = 3, y = 3, skip = 2 speed=c/4,\nbx$2by$zpo!", 0),
        ("#R -1 -1\n#C a glider\nx\u{a0}= 3, y = 3\nbo$2bo$3o!", 0),
        ("  #life 1.05\n  #R23/3\n  .*\n  ..*\n  ***", 1),
        (&puzzle_kit::input::decode(b"#O J\xfcrgen\nx = 3, y = 3\nbo$2bo$3o!"), 0),
    ] {
        let seed = read(text).unwrap();
        assert_eq!(seed.cells().to_string(), ".#.\n..#\n###", "{text}");
        assert_eq!(seed.notes.len(), note_count, "{text}");
    }
}

#[test]
fn every_format_skips_the_same_remarks_as_the_puzzles_format() {
    let glider: BitGrid = ".#.\n..#\n###".parse().unwrap();
    for file in files(&glider).into_iter().chain([format!("{glider}\n"), ".O\n..O\nOOO\n".into()]) {
        for (above, below) in [
            ("```\n", "```\n"),
            ("## Day 17\n\n```text\n", "```\n\nThat was all.\n"),
            ("My input, saved on 2020-12-17.\n", "\nPart 1: 112\nPart 2: 848\n"),
            ("A glider\n========\n", "112\n848\n"),
            ("// mine\n", "\n112\n"),
            ("A title\n", "Answers:\n# 112\n"),
        ] {
            let text = format!("{above}{file}{below}");
            let seed = read(&text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
            assert!(seed.cells().ones().eq(glider.ones()), "{text}");
            assert!(seed.notes[0].to_string().contains("skipped as not data"), "{text}");
        }
    }
    // Below rows, two numbers are not a cell.
    assert_eq!(read("#Life 1.05\n.*\n..*\n***\n112 848").unwrap().cells().count_ones(), 5);
}

#[test]
fn a_last_point_is_a_cell_unless_it_could_be_the_answers() {
    let negative = "#Life 1.06\n0 0\n1 0\n\n2 -1";
    let double_spaced = "#Life 1.06\n\n0 0\n\n1 0\n\n2 1";
    for text in [negative, double_spaced] {
        assert_eq!(read(text).unwrap().cells().count_ones(), 3, "{text}");
    }
}

#[test]
fn a_title_does_not_turn_the_puzzles_format_into_a_life_file() {
    for title in ["!important", "boo!", "# Day 17", "Life"] {
        let seed = read(&format!("{title}\n.#.\n..#\n###\n")).unwrap();
        assert_eq!((seed.cells().count_ones(), seed.notes.len()), (5, 1), "{title}");
    }
    for text in [".#\n..#\n###", ".O.\n..#\nOOO", "#..\n*.*"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_files_rule_applies_unless_another_is_given() {
    let count = |solver: Solver<'_>, text: &str| {
        let population = solver.cycles(1).count(text, 2).unwrap();
        (population.active.to_u64().unwrap(), population.notes[0].to_string())
    };
    for text in [
        "x = 1, y = 1, rule = b1/s\no!",
        "x = 1, y = 1, rule = B1\no!",
        "#r /1\nx = 1, y = 1\no!",
        "#Life 1.05\n#R /1\n*",
    ] {
        let (active, note) = count(Solver::new(), text);
        assert!(active == 8 && note.contains("B1/S"), "{text}: {active}, {note}");
        let (active, note) = count(Solver::new().rule(Rule::LIFE), text);
        assert!(active == 0 && note.contains("B3/S23"), "{text}: {active}, {note}");
    }
    let on_a_torus = "x = 3, y = 1, rule = B3/S23:T8,8\n3o!";
    assert_eq!(count(Solver::new().rule(Rule::LIFE), on_a_torus).0, 3);
}

#[track_caller]
fn assert_rule(text: &str, rule: &str) {
    let seed = read(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(seed.rule.to_string(), rule, "{text}");
}

#[test]
fn a_headers_rule_outranks_all_others() {
    for keys in [
        "rule=b36/s23",
        "Rule = 23/36,",
        "name = my pattern, rule = B36/S23",
        "rule = B36 / S23 HighLife",
        "rule = B36/S23 - 1994",
        "rule = B3,6/S2-3, skip = 2",
        "rule=B36/S23,h=-1",
        "rule = B36/S32, name = Overruled, old_rule = B2/S",
    ] {
        assert_rule(&format!("#r 1/1\nx = 1, y = 1, {keys}\n#r 2/2\no!\nRule: 3/3"), "B36/S23");
    }
}

#[test]
fn the_last_rule_line_outranks_a_rule_in_a_comment() {
    let lines = ["#r 23/36", "#r23/36", "#r\t23/36 HighLife", "#R B36/S23", "#rb36s23"];
    let spaced = ["#r B36 / S23", "#r 23/ 36 - 1994", "#r = B36/23, a remark"];
    for layout in [
        "@\nx = 1, y = 1\no!",
        "\u{feff}@\nx = 1, y = 1\no!",
        "#r 1/1\nx = 1, y = 1\n  @\n#R 4 4\n#C rule = 2/2\no!\n#r 3/3",
        "A title!\n@\nx = 1, y = 1\no!",
        "@\nRule: 1/1\nx = 1, y = 1\no!",
        "@\n1o2x!",
        "#Life 1.05\n#N\n@\n#Name: a dot\n#N a dot\n#Remark\n*",
        "A title\n#Life 1.06\n0 0\n@",
    ] {
        for line in lines.iter().chain(&spaced) {
            assert_rule(&layout.replace('@', line), "B36/S23");
        }
    }
    assert_rule("#Life 1.05\n#R 23/36\n#N\n#D rule: 1/1\n*", "B3/S23");
}

/// Files of each format, with `@` where a title or a comment may go.
const WITH_A_REMARK: [&str; 11] = [
    "@\n#..\n.#.",
    "#..\n.#.\n@",
    "# @\n#..\n.#.",
    "@\nx = 1, y = 1\no!",
    "#C @\nx = 1, y = 1\no!",
    "x = 1, y = 1\no! @",
    "!@\nO",
    "@\n.O",
    "#Life 1.05\n#D @\n*",
    "#Life 1.05\n#@\n*",
    "#Life 1.06\n0 0\n@",
];

#[test]
fn a_remark_that_is_only_a_rule_sets_it() {
    for layout in WITH_A_REMARK {
        for remark in ["Rule: B36/S23", "rule=23/36", "RULE : B36 / S23"] {
            assert_rule(&layout.replace('@', remark), "B36/S23");
        }
        let error = read(&layout.replace('@', "Rule: HighLife")).unwrap_err();
        assert!(error.message().contains("--rule"), "{error}");
    }
    assert_rule("!Rule: 1/1\n!Rule: 23/36\nO", "B36/S23");
}

#[test]
fn no_other_text_sets_a_rule() {
    for layout in WITH_A_REMARK {
        for remark in [
            "rule 2/3 survive",
            "rule: 2/3 neighbours stay alive",
            "Rule 1/2",
            "Rules: 2/3",
            "The rule: B36/S23",
            "Rule:",
            "It copies itself under B36/S23",
        ] {
            assert_rule(&layout.replace('@', remark), "B3/S23");
        }
    }
    for text in ["#r 23/36\n#..\n.#.", "#r 23/36\n.O", "x = 1, y = 1, name = rule 23/36\no!"] {
        assert_rule(text, "B3/S23");
    }
}

#[test]
fn a_rule_that_cannot_be_run_is_refused_by_name() {
    for (rule, why) in [
        ("345/2/4", "states"),
        ("B3/S23/C4", "states"),
        ("4/4/5/M", "states"),
        ("B3/S23History", "states"),
        ("B3/S23:T20,20", "bounded grid"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("0-6/1,3/2/N", "von Neumann"),
        ("3D0..6/1,3F", "faces"),
        ("B2-a/S12", "non-totalistic"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B03/S23", "birth on 0"),
        ("Langtons-Loops", "it is a name"),
        ("LifeHistory", "it is a name"),
        ("Sand", "it is a name"),
        ("BriansBrain", "it is a name"),
        ("2x2", "it is a name"),
        ("13-26/14", "two readings"),
    ] {
        let error = read(&format!("#C\nx = 1, y = 1, rule = {rule}\nB!")).unwrap_err();
        assert!(error.message().contains(rule) && error.message().contains(why), "{error}");
        assert_eq!(error.location().map(|place| (place.line(), place.column())), Some((2, 22)));
    }
}

#[test]
fn damage_is_refused_with_its_line_and_column() {
    for (text, line, column, words) in [
        ("x = 3, y = 3\nbo$2bo$3o\n", 2, 10, "cut off"),
        ("x = 3, y = 3\nbo$2bk$3o!", 2, 6, "found `k`"),
        ("x = 3, y = 3\nbo$2bpA$3o!", 2, 6, "third state"),
        ("x = 3, y = 3, 23/36\no!", 1, 17, "header"),
        ("x = 3, y = 3, rule B36/S23\no!", 1, 20, "header"),
        ("Glider: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", 1, 1, "a header such as"),
        ("!\n.O.\n..O\nOOO\n\n***", 6, 1, "expected `.` or `O`"),
        ("#Life 1.06\n0 0\n1 1\n\n112 848", 5, 1, "a cell or the two answers"),
        ("#Life 1.06\n0 0\nAnswers:\n112 848", 3, 1, "x and y"),
        ("#Life 1.06\n0 0\n1, 1", 3, 2, "x and y"),
        ("#Life 1.06\n0 0\n1 1Part 1: 112", 3, 4, "x and y"),
        ("A title\nbo$2bk$\n3o!", 2, 6, "found `k`"),
        ("```\n.x.\n..O\nOOO\n```", 2, 2, "found `x`"),
        ("!\n.O\nA remark\nOOO", 3, 1, "found `A`"),
        ("#Life 1.06\n0 0\n-1\nPart 1: 112", 3, 3, "x and y"),
        ("x = 3, y = 3, rule = B3/S23 bo$\n2bo$3o!", 1, 31, "below the header"),
        ("x = 3, y = 3, rule =\no!", 1, 21, "expected a rule"),
        ("x = 1, y = 1\no\nx = 1, y = 1\no!", 3, 3, "found `=`"),
        (".#.\nx = 1, y = 1\no!", 1, 1, "above the header"),
        ("#Life 1.06\n0 0\n#Life 1.06\n1 1", 3, 1, "second pattern"),
        ("x = 3, y = 3\r\n.A$\r\n2.B!", 3, 3, "third state"),
        ("x = 3, y = 3\n0o!", 2, 1, "start with 0"),
        ("x = 3, y = three\no!", 1, 12, "header"),
        ("x = 3, y = 3\nbo$2b#o$\n3o!", 2, 6, "found `#`"),
        ("x = 3, y = 3\nbo$2bo$3!", 2, 9, "after a count"),
        ("!\n O\n  O\nOOO", 3, 3, "indented"),
        ("#Life 1.05\n.*\n..*\n#**", 4, 1, "found `#`"),
        ("!\n.O\n.Oé", 3, 3, "found `é`"),
        ("#Life 1.06\n0 0\n1", 3, 2, "x and y"),
        ("#Life 1.06\n0 0\n1 2 3", 3, 4, "x and y"),
        ("#Life 1.05\n#P 1 x\n*", 2, 6, "x and y"),
        ("[M2] (golly 3.3)\n#R B3/S23", 1, 1, "macrocell"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.message().contains(words), "{error}");
        assert_eq!(
            error.location().map(|place| (place.line(), place.column())),
            Some((line, column)),
            "{error}"
        );
    }
}

#[test]
fn a_huge_pattern_is_refused_before_it_is_laid_out() {
    for text in [
        "x = 1, y = 1\n99999999999999999999999o!",
        "x = 1, y = 1\no999999999$o!",
        "x = 1, y = 1\n200000000bo200000000bo!",
        "x = 1, y = 1\no40000$40000bo!",
        "#Life 1.06\n-2147483648 -2147483648\n2147483647 2147483647",
    ] {
        assert_eq!(read(text).unwrap_err().kind(), InputErrorKind::TooLarge, "{text}");
    }
    let cramped = Solver::new().memory_budget(16 << 20).count("x = 1, y = 1\no200000000$o!", 2);
    assert!(matches!(cramped, Err(Error::SeedOutOfMemory { .. })));
}

#[test]
fn mutated_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let solver = Solver::new().cycles(0).memory_budget(1 << 20);
    for file in files(&BitGrid::from_fn(9, 5, |_| rng.bool())) {
        let accepted =
            (0..1000).filter(|_| solver.count(&mutated(&file, &mut rng), 2).is_ok()).count();
        assert!((10..990).contains(&accepted), "{accepted} of {file}");
    }
}
