//! What happens to a file between the puzzle site and the solver.

use fastrand::Rng;

/// `text` as people save and paste it, each form with its name. All must give the same answers.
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
    const PIECES: [&str; 20] = [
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
        let near = if rng.u8(..4) == 0 { text.len().min(30) } else { text.len() };
        let start = text.floor_char_boundary(rng.usize(..=near));
        let longest = [1, 1, 12, 200, text.len()][rng.usize(..5)];
        let end = text.floor_char_boundary(start + rng.usize(..=longest));
        let with = match rng.u8(..4) {
            0 => String::new(),
            1 => text[start..end].repeat(2),
            _ => PIECES[rng.usize(..PIECES.len())].to_owned(),
        };
        text.replace_range(start..end, &with);
    }
    text
}
