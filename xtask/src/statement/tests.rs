//! The pages here are made up, because the site's puzzles may not be copied.

use super::{Example, Statement};
use crate::days::Answers;

const LANTERNS: &str = "## --- Day 3: Lantern Count ---
A lantern looks like this:\n```\n _\n(_)\n```
For example, suppose you have these shelves:\n```\nred 4\nblue 5\n```
Red has **`4`**. Together, that is `4 + 5 = `**`9`**.\n
**How many lanterns are left after `7` nights?**\n";

fn page(markdown: &str) -> Statement {
    Statement::from_markdown(markdown)
}

fn with_part_two(text: &str) -> Statement {
    page(&format!("{LANTERNS}\n## \\--- Part Two ---\n{text}"))
}

fn example(text: &str, block: Option<usize>, answers: [Option<&str>; 2]) -> Option<Example> {
    let [part1, part2] = answers.map(|answer| answer.map(str::to_owned));
    Some(Example { text: text.to_owned(), block, answers: Answers { part1, part2 } })
}

/// Returns the answer to part 1 that is guessed from `text`, which follows an example.
fn guessed_answer(text: &str) -> Option<String> {
    let statement = page(&format!("For example:\n```\n1 2\n3 4\n```\n{text}"));
    statement.likeliest_example(None).unwrap().answers.part1
}

#[test]
fn finds_the_title_and_part_two() {
    let one = page(LANTERNS);
    let both = with_part_two("More.");
    assert_eq!(one.title(), Some("Lantern Count"));
    assert_eq!(page(r"## --- Day 1: A\_B: C\# ---").title(), Some("A_B: C#"));
    assert!(!one.has_part_two());
    assert_eq!(format!("{}\n{}", one.markdown(), both.part_two().unwrap()), both.markdown());
    assert!(!Statement::from_markdown("```\n## --- Part Two ---\n```\n").has_part_two());
}

#[test]
fn numbers_blocks_for_a_terminal() {
    let statement = page("<em>`a`</em>b\n1. c\n   - d\n2. e\n\n```\nf\n```\n\n~~~text\ng");
    let blocks = "[block 1]\n    f\n\n[block 2]\n    g\n";
    assert_eq!(statement.numbered(), format!("*`a`*b\n\n1. c\n  - d\n2. e\n\n{blocks}"));
    assert_eq!(statement.block_count(), 2);
    assert_eq!([0, 3].map(|number| statement.example_in_block(number)), [None, None]);
}

#[test]
fn guesses_the_example_and_both_answers() {
    let shelves = |second| example("red 4\nblue 5\n", Some(2), [Some("9"), second]);
    let both = with_part_two("The same shelves now hold **`20`**.");
    assert_eq!(page(LANTERNS).likeliest_example(None), shelves(None));
    assert_eq!(both.likeliest_example(None), shelves(Some("20")));
    assert_eq!(both.own_example_of_part_two(), None);
}

#[test]
fn a_picture_gets_no_answers() {
    assert_eq!(page(LANTERNS).example_in_block(1), example(" _\n(_)\n", Some(1), [None, None]));
}

#[test]
fn an_answer_stays_with_its_own_example() {
    let statement =
        with_part_two("Here is another example:\n```\npink 1\ngrey 2\n```\nThese hold **`6`**.");
    assert_eq!(
        statement.likeliest_example(None),
        example("red 4\nblue 5\n", Some(2), [Some("9"), None])
    );
    assert_eq!(statement.own_example_of_part_two(), Some(3));
    assert_eq!(
        statement.example_in_block(3),
        example("pink 1\ngrey 2\n", Some(3), [None, Some("6")])
    );
}

#[test]
fn another_thing_is_not_another_example() {
    let statement = page(
        "For example:\n```\n.o.\n#..\n```\nThe ball hits another wall, and drops:\n\
         ```\n...\n#o.\n```\nIn this example, it bounces **`2`** times.",
    );
    let expected = example(".o.\n#..\n", Some(1), [Some("2"), None]);
    assert_eq!(statement.likeliest_example(Some("..o.\n#..#\n")), expected);
}

#[test]
fn the_larger_example_is_the_larger_one_wherever_it_stands() {
    for (which, answers) in [("larger", [Some("7"), None]), ("smaller", [None, Some("7")])] {
        let statement = page(&format!(
            "For example:\n```\n1\n2\n3\n```\nHere is a smaller example:\n```\n4\n5\n```\n\
             In the {which} example, the score is **`7`**."
        ));
        let blocks = [1, 2].map(|block| statement.example_in_block(block).unwrap());
        assert_eq!(blocks.each_ref().map(|block| block.answers.part1.as_deref()), answers);
    }
}

#[test]
fn factors_are_not_taken_for_their_product() {
    let question = "What do you get if you multiply the sides?";
    let sides = "The sides are **`3`** and **`4`**";
    assert_eq!(guessed_answer(&format!("{sides}. {question}")), None);
    assert_eq!(guessed_answer(&format!("{sides}. How long is the last?")).unwrap(), "4");
    let with_product = format!("{sides}, so the product is **`12`**. {question}");
    assert_eq!(guessed_answer(&with_product).unwrap(), "12");
}

#[test]
fn a_plain_answer_is_the_only_value_of_a_conclusion() {
    let question = "How many are lit after `7` nights?";
    for (sentence, expected) in [
        ("In this example, `12` are lit.", Some("12")),
        ("In this example, `12` are lit after `7` nights.", Some("12")),
        ("In this example, `12` are lit and `5` are not.", None),
        ("Some towns have `12`.", None),
        ("The actual total is over `100`.", None),
    ] {
        let answer = guessed_answer(&format!("{sentence} {question}"));
        assert_eq!(answer.as_deref(), expected, "{sentence}");
    }
}

#[test]
fn a_later_example_is_preferred_if_only_it_has_an_answer() {
    let statement = page(
        "For example:\n```\n1 2\n3 4\n```\nHere is a larger example:\n```\n5 6\n7 8\n9 1\n```\n\
         It scores **`36`**.",
    );
    let expected = example("5 6\n7 8\n9 1\n", Some(2), [Some("36"), None]);
    assert_eq!(statement.likeliest_example(None), expected);
}

#[test]
fn the_real_input_points_to_inline_examples() {
    let statement =
        page("For example:\n- `N3;E14;S2` ends `15` paces away.\n- `N1;S1` ends `0` paces away.");
    assert_eq!(statement.likeliest_example(None), None);
    assert_eq!(
        statement.likeliest_example(Some("W20;N7;E1;S33\n")),
        example("N3;E14;S2\n", None, [Some("15"), None])
    );
}

#[test]
fn reads_an_edited_copy() {
    let edited =
        "# Day 3: Mine\n\nFor\nexample:\n\n  ```text\n   1 \n  2\n\n  ```\n\nThat makes\n_`3`_.\n";
    let statement = Statement::from_markdown(edited);
    assert_eq!(statement.title(), Some("Mine"));
    assert_eq!(statement.likeliest_example(None), example(" 1 \n2\n", Some(1), [Some("3"), None]));
}

#[test]
fn survives_jumbled_text() {
    // The pieces are separated by `|`.
    let pieces: Vec<&str> =
        "<em>|</em>|<br>|<pre>|\n1. |\n    |\n> |<!--|<|>|&|&#|;|`|```|*|**|_|\\|[|](|\n|\r| |é|\u{a0}|123|\
        . |- |?|\n## Part Two\n|\n```\n|For example|first example|the larger example"
            .split('|')
            .collect();
    // A linear congruential generator. Its high bits are the most random ones.
    let mut seed = 1_u32;
    let mut next_piece = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        pieces[(seed >> 16) as usize % pieces.len()]
    };
    for _ in 0..1000 {
        let text: String = (0..40).map(|_| next_piece()).collect();
        let statement = page(&text);
        statement.numbered();
        statement.likeliest_example(Some("123"));
        statement.own_example_of_part_two();
        assert!(statement.example_in_block(statement.block_count() + 1).is_none());
    }
}
