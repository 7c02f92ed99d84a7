//! Changes an input in the ways that saving, pasting and editing it can.

use fastrand::Rng;

/// The names of the [`saved_forms`] whose first line is a title, which a day must skip with a note.
pub(crate) const TITLED_FORMS: [&str; 4] = ["titled", "puzzle's title", "Markdown", "underlined"];

/// Returns `(name, bytes)` for each form in which people save or paste `text`. All the forms must
/// give the same answers.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line = |change: &dyn Fn(&str) -> String| text.lines().map(change).collect::<String>();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let mixed = text
        .lines()
        .zip(["\n", "\r\n", "\r"].iter().cycle())
        .map(|(line, end)| format!("{line}{end}"))
        .collect();
    // A word processor puts in long dashes, minus signs and no-break spaces.
    let pasted = text.replace("---", "\u{2014}").replace('-', "\u{2212}").replace(' ', "\u{a0}");

    let forms: [(_, String); _] = [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("mixed line ends", mixed),
        ("byte-order mark", format!("\u{feff}{text}")),
        ("no final newline", text.trim_end().to_owned()),
        ("blank lines everywhere", format!("\n \n{}", text.replace('\n', "\n\n"))),
        ("no blank lines", text.replace("\n\n", "\n")),
        ("indented", each_line(&|line| format!("\t  {line}\n"))),
        ("trailing spaces", each_line(&|line| format!("{line} \t\n"))),
        ("spaced commas", text.replace(',', " , ")),
        ("upper case", text.to_uppercase()),
        ("lower case", text.to_lowercase()),
        ("pasted", pasted),
        ("titled", format!("My input, saved on 2020-12-20.\n{text}")),
        ("puzzle's title", format!("--- Day 19: Scanners, tiles and cubes ---\n\n{text}")),
        ("Markdown", format!("## Day 20\n\n```text\n{}\n```\n", text.trim_end())),
        ("underlined", format!("Eingabe für heute\n=================\n{text}")),
    ];
    let mut forms: Vec<_> =
        forms.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    forms.push(("UTF-16LE", utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)));
    forms.push(("UTF-16BE", utf16(text, u16::to_be_bytes)));
    forms
}

/// `text` with a few random edits, which may or may not leave it valid.
pub fn mutated(text: &str, rng: &mut Rng) -> String {
    const INSERTIONS: [&str; 20] = [
        "#",
        ".",
        "\n",
        "\r",
        " ",
        ",",
        "-",
        "0",
        "7",
        ":",
        "é",
        "\u{2212}",
        "\u{feff}",
        "\0",
        "```",
        "99999999999",
        "-2147483648",
        "Tile 1:\n",
        "--- scanner 1 ---\n",
        "\n\n",
    ];
    let mut text = text.to_owned();
    for _ in 0..rng.u32(1..=4) {
        // A quarter of the edits are near the start, where a parser decides what kind of file it
        // has.
        let last_start = if rng.u8(..4) == 0 { text.len().min(30) } else { text.len() };
        let start = text.floor_char_boundary(rng.usize(..=last_start));
        let max_length = [1, 1, 12, 200, text.len()][rng.usize(..5)];
        let end = text.floor_char_boundary(start + rng.usize(..=max_length));

        // Delete the range, double it, or replace it.
        let replacement = match rng.u8(..4) {
            0 => String::new(),
            1 => text[start..end].repeat(2),
            _ => INSERTIONS[rng.usize(..INSERTIONS.len())].to_owned(),
        };
        text.replace_range(start..end, &replacement);
    }
    text
}
