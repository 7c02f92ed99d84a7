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
    let text = cells.to_string();
    let rows = |active: &str| {
        let row = |row: &str| row.trim_end_matches('.').replace('#', active);
        text.lines().map(row).collect::<Vec<_>>()
    };
    let runs = rows("o").join("$").replace('.', "b").into_bytes();
    let runs = runs.chunk_by(u8::eq).flat_map(|run| {
        let count = if run.len() > 1 { run.len().to_string() } else { String::new() };
        count.into_bytes().into_iter().chain([run[0]])
    });
    // Lines are broken anywhere, in a count too.
    let body = String::from_utf8(Vec::from_iter(runs).chunks(7).collect::<Vec<_>>().join(&b'\n'));
    let block = |(y, row): (usize, &String)| format!("#P -7 {}\n{row}.\n", y as i32 - 3);
    let point = |cell: grid_geometry::Point2| format!("{} {}\n", cell.x() - 7, cell.y() - 3);
    [
        format!(
            "#C made\nx = {}, y = {}\n{}! a remark\n",
            cells.width(),
            cells.height(),
            body.unwrap()
        ),
        format!("!Name: made\n{}\n", rows("O").join("\n")),
        format!(
            "#Life 1.05\n#D made\n{}",
            String::from_iter(rows("*").iter().enumerate().map(block))
        ),
        format!("#Life 1.06\n{}", String::from_iter(cells.ones().map(point))),
    ]
}

fn random_pattern(rng: &mut fastrand::Rng) -> BitGrid {
    let (width, height, density) = (rng.usize(1..150), rng.usize(1..9), rng.u8(..));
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
fn what_is_round_a_pattern_is_passed_over() {
    for (text, notes) in [
        ("A glider:\n```\nx = 3, y = 3\nbo$2bo$3o!\n```", 1),
        ("x = 3, y = 3, h = -1, v = 4\nbo$\n #C halfway\n2bo$3o!\nx = 1, y = 1\no!", 1),
        ("A glider!\n#Life 1.05\n.*\n..*\n***", 1),
        ("#Life 1.05\n#P 4 4\n.*\n#P\n..*\n***", 0),
        ("x = 3, y = 3, skip = 2 speed=c/4,\nbx$2by$zpo!", 0),
        ("#R -1 -1\n#C rule = B3/S23\nx\u{a0}= 3, y = 3\nbo$2bo$3o!", 0),
        ("  #life 1.05\n  #R23/3\n  .*\n  ..*\n  ***", 1),
        (&puzzle_kit::input::decode(b"#O J\xfcrgen\nx = 3, y = 3\nbo$2bo$3o!"), 0),
    ] {
        let seed = read(text).unwrap();
        assert_eq!((seed.cells().to_string().as_str(), seed.notes.len()), (".#.\n..#\n###", notes));
    }
}

#[test]
fn a_title_makes_no_life_file_of_the_puzzles_format() {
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

#[test]
fn a_rule_is_found_however_it_is_spaced_and_wherever_it_stands() {
    let lines =
        ["#r 23/36", "#r23/36", "#r\t23/36 HighLife", "#R B36/S23", "#rb36s23", "#Rule: 23/36"];
    let spaced = ["#r B36 / S23", "#r 23/ 36 - HighLife", "#r B36 S23", "#r = B36/23, a remark"];
    let layouts = [
        "@\nx = 1, y = 1\no!",
        "\u{feff}@\nx = 1, y = 1\no!",
        "x = 1, y = 1\n  @\no!",
        "x = 1, y = 1, rule = B3/S23\no\n@\n!",
        "A title!\n@\nx = 1, y = 1\no!",
        "@\nA title\nx = 1, y = 1\no!",
        "@\n1o2x!",
        "#Life 1.05\n#N\n@\n*",
        "A title\n#Life 1.06\n0 0\n@",
    ];
    let with_lines = layouts
        .iter()
        .flat_map(|layout| lines.iter().chain(&spaced).map(|line| layout.replace('@', line)));
    let headers = [
        "rule=b36/s23",
        "Rule = 23/36,",
        "rule B36/S23",
        "name = my pattern, rule B36/S23",
        "rule = B36 / S23 HighLife",
        "rule = B3,6/S2-3, skip = 2",
        "frames = 2 rulestring = B36/S32 h=-1",
    ];
    for text in with_lines.chain(headers.map(|keys| format!("#r 1/1\nx = 1, y = 1, {keys}\no!"))) {
        let seed = read(&text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
        assert_eq!(seed.rule.to_string(), "B36/S23", "{text}");
    }
    for titled in ["#r 23/36\n#..\n.#.", "Rule: B36/S23\nx = 1, y = 1\no!"] {
        assert_eq!(read(titled).unwrap().rule.to_string(), "B36/S23");
    }
    assert_eq!(read("#Life 1.05\n#R 23/36\n#N\n*").unwrap().rule, Rule::LIFE);
}

#[test]
fn a_rule_in_a_comment_is_pointed_out() {
    for text in
        ["!Rule: B36/S23\nO", "#C (b36/s23)\nx = 1, y = 1\no!", "x = 1, y = 1\no!\n#r 23/36"]
    {
        let seed = read(text).unwrap();
        assert_eq!(seed.rule, Rule::LIFE);
        assert!(seed.notes[0].to_string().contains("B36/S23 on line"), "{text}");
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
        ("Life without death", "it is a name"),
        ("Sand", "it is a name"),
        ("BriansBrain", "it is a name"),
        ("2x2", "it is a name"),
        ("13-26/14", "two readings"),
    ] {
        let error = read(&format!("#C\nx = 1, y = 1, rule = {rule}\nB!")).unwrap_err();
        assert!(error.message().contains(rule) && error.message().contains(why), "{error}");
        assert_eq!(error.location().map(|at| (at.line(), at.column())), Some((2, 22)));
    }
}

#[test]
fn damage_is_refused_at_its_place() {
    for (text, line, column, words) in [
        ("x = 3, y = 3\nbo$2bo$3o\n", 2, 10, "cut off"),
        ("x = 3, y = 3\nbo$2bk$3o!", 2, 6, "found `k`"),
        ("x = 3, y = 3\nbo$2bpA$3o!", 2, 6, "third state"),
        ("x = 3, y = 3, 23/36\no!", 1, 15, "header"),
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
            error.location().map(|at| (at.line(), at.column())),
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
        let read = (0..1000).filter(|_| solver.count(&mutated(&file, &mut rng), 2).is_ok()).count();
        assert!((10..990).contains(&read), "{read} of {file}");
    }
}
