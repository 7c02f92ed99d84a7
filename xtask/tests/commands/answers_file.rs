//! The answers file as people write it: what is read, what is refused, and what survives an edit.

use crate::support::{ANSWERS, INPUT, Project, Reply, pages};

#[test]
fn the_file_is_read_however_it_was_saved() {
    let project = Project::with_input("1 2");
    let utf16 = "\u{feff}part1 = \"1\"\r\npart2 = \"2\"\r\n".encode_utf16();
    for saved in [
        b"part1 = 1\npart2 = 2".to_vec(),
        b"\xef\xbb\xbfpart1='1'\rpart2='2'\r".to_vec(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ] {
        project.write(ANSWERS, saved);
        project.xtask("verify").exits(0).prints("input.txt 1 2 ok");
    }
    project.write(ANSWERS, "part1 = 1\npart2 = ''");
    project.xtask("verify").exits(0).prints("input.txt 1 - ok");
    project.write(ANSWERS, "part1 = 1\nPart_2 = 2");
    project.xtask("verify").exits(0).warns("`Part_2` is ignored; did you mean `part2`?");
}

#[test]
fn a_damaged_file_is_located_and_left_alone() {
    let project = Project::with_input("1 2");
    for (saved, complaint) in [
        ("# mine\npart1 = \"1", "input.toml:2:11: "),
        ("# mine\npart1\u{a0}= 1", r"the line has \u{a0}"),
        ("\n\npart2 = 1.5", "input.toml:3:9: `part2` must be a string"),
        ("site = 'mine'", "input.toml:1:8: `site` must be a table"),
        ("[site.part1]\ntoo_low = 'x'", "input.toml:2:11: `site.part1.too_low` must be"),
        ("[site]\ngiven_to = 5", "2:12: `site.given_to` must be a list"),
        ("[site.tokens.ab]\nwait_until = 5", "2:14: `site.tokens.ab.wait_until` must be"),
        ("[site]\nwait_until = 5", "input.toml:2:14: `site.wait_until` must be"),
    ] {
        project.write(ANSWERS, saved);
        project.xtask("verify").exits(1).prints(complaint);
        for command in ["record --force", "download", "submit 1 1"] {
            project.exchange(command, []).exits(1).warns(complaint);
        }
        assert_eq!(project.read(ANSWERS), saved);
    }
}

#[test]
fn a_number_past_64_bits_gets_the_advice_to_quote_it() {
    for number in ["9223372036854775808", "-9223372036854775809", &"9".repeat(50)] {
        let project = Project::with_input(&format!("{number} 2"));
        let quoted = format!("\"{number}\"");
        for saved in [format!("part1 = {number}"), format!("site.part2.refused = [1, {number}]")] {
            project.write(ANSWERS, saved);
            project.xtask("verify").exits(1).prints(&format!("put it in quotes: {quoted}"));
        }
        project.write(ANSWERS, format!("part1 = {quoted}"));
        project.xtask("verify").exits(0);
    }
}

#[test]
fn comments_other_keys_and_line_ends_survive() {
    let project = Project::with_input("1 2");
    let before =
        "# mine\r\npart1 = \"9\"  # a guess\r\nstars = 3\r\n\r\n[notes]\r\npart2 = 'hard'\r\n";
    project.write(ANSWERS, before);
    project.xtask("record --force").exits(0);
    let after = before.replace('9', "1").replace("3\r\n", "3\r\npart2 = \"2\"\r\n");
    assert_eq!(project.read(ANSWERS), after);
    assert_eq!(project.list("inputs/day01"), ["input.toml", "input.txt"]);
}

#[test]
fn a_comment_that_is_not_utf_8_is_read_but_never_garbled() {
    let project = Project::with_input("1 2");
    let saved = b"part1 = 1 # caf\xe9";
    project.write(ANSWERS, saved);
    project.xtask("verify").exits(0);
    project.xtask("record").exits(1).warns("save it as UTF-8");
    assert_eq!(std::fs::read(project.path(ANSWERS)).unwrap(), saved);
}

#[test]
fn the_site_table_may_be_inline_or_dotted() {
    let project = Project::with_input("1 2");
    for saved in ["site = { mine = 5 }\n", "site.mine = 5\n"] {
        project.write(ANSWERS, saved);
        project.exchange("download", [Reply::ok("1 2"), pages::puzzle(2, &["1", "2"])]).exits(0);
        project.exchange("download", []).exits(0);
        assert!(project.read(ANSWERS).contains("mine = 5"));
    }
}

#[test]
fn a_read_only_file_is_left_alone_and_no_answer_is_sent() {
    let project = Project::with_input("1 -");
    project.write(ANSWERS, "part1 = 1");
    project.make_read_only(ANSWERS);
    project.xtask("record").exits(0);
    project.write(INPUT, "1 2");
    for command in ["record", "submit 1 2"] {
        project.exchange(command, []).exits(1).warns("input.toml: it is read-only");
    }
    assert_eq!(project.read(ANSWERS), "part1 = 1");
}
