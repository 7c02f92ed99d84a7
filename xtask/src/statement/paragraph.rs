//! Writes one paragraph as one line of Markdown.

/// A stretch of text in one style.
struct Run {
    text: String,
    style: Style,
}

#[derive(Clone, Copy, PartialEq)]
struct Style {
    code: bool,
    emphasised: bool,
    /// An index into the paragraph's addresses.
    link: Option<usize>,
}

#[derive(Default)]
pub(super) struct Paragraph {
    pub(super) emphasis_depth: usize,
    pub(super) code_depth: usize,
    link: Option<usize>,
    addresses: Vec<String>,
    runs: Vec<Run>,
    /// A space or line break that is written only if more text follows.
    pending_gap: Option<char>,
    /// Whether some of that gap was outside emphasis, which keeps two emphases apart.
    gap_is_plain: bool,
}

impl Paragraph {
    pub(super) fn set_link(&mut self, address: Option<&str>) {
        let address = address.filter(|address| is_web_address(address));
        self.link = address.map(|_| self.addresses.len());
        self.addresses.extend(address.map(encode_address));
    }

    pub(super) fn push_line_break(&mut self) {
        self.pending_gap = Some('\n');
    }

    pub(super) fn push_text(&mut self, text: &str) {
        let style = Style {
            code: self.code_depth > 0,
            emphasised: self.emphasis_depth > 0,
            link: self.link,
        };
        for character in text.chars() {
            if character.is_whitespace() && !style.code {
                self.pending_gap.get_or_insert(' ');
                self.gap_is_plain |= !style.emphasised;
                continue;
            }
            let gap_is_plain = std::mem::take(&mut self.gap_is_plain);
            if let (Some(gap), Some(last)) = (self.pending_gap.take(), self.runs.last()) {
                // Markdown's emphasis cannot start or end with a space.
                let same_link = last.style.link == style.link;
                let emphasised =
                    same_link && !gap_is_plain && last.style.emphasised && style.emphasised;
                let link = style.link.filter(|_| same_link);
                self.push(gap, Style { code: false, emphasised, link });
            }
            self.push(if matches!(character, '\n' | '\r') { ' ' } else { character }, style);
        }
    }

    fn push(&mut self, character: char, style: Style) {
        match self.runs.last_mut() {
            Some(run) if run.style == style => run.text.push(character),
            _ => self.runs.push(Run { text: character.to_string(), style }),
        }
    }

    pub(super) fn into_markdown(self) -> String {
        let mut line = String::new();
        for runs in self.runs.chunk_by(|a, b| a.style.link == b.style.link) {
            let text = with_emphasis(runs);
            let Some(link) = runs[0].style.link else {
                line += &text;
                continue;
            };
            // `![` would start a picture.
            if line.ends_with('!') {
                line.insert(line.len() - 1, '\\');
            }
            line += &format!("[{text}]({})", self.addresses[link]);
        }
        line
    }
}

fn with_emphasis(runs: &[Run]) -> String {
    let mut line = String::new();
    let mut groups = runs.chunk_by(|a, b| a.style.emphasised == b.style.emphasised).peekable();
    while let Some(group) = groups.next() {
        let text: String = group.iter().map(run_as_markdown).collect();
        if !group[0].style.emphasised {
            line += &text;
            continue;
        }
        let next = groups.peek().map(|group| &group[0]).filter(|run| !run.style.code);
        let after = next.and_then(|run| run.text.chars().next());
        let stars_work = stars_fit_between(text.chars().next(), line.chars().next_back())
            && stars_fit_between(text.chars().next_back(), after);
        line += &if stars_work { format!("**{text}**") } else { format!("<em>{text}</em>") };
    }
    line
}

/// Markdown ignores stars with punctuation on their inner side and a letter on their outer side.
fn stars_fit_between(inner: Option<char>, outer: Option<char>) -> bool {
    inner.is_some_and(char::is_alphanumeric) || !outer.is_some_and(char::is_alphanumeric)
}

fn run_as_markdown(run: &Run) -> String {
    if run.style.code { code_span(&run.text) } else { escape(&run.text) }
}

fn code_span(code: &str) -> String {
    let ticks = "`".repeat(longest_backtick_run(code) + 1);
    // Markdown drops one space from each end if both ends have one.
    let loses_spaces = code.starts_with(' ') && code.ends_with(' ') && code.contains(|c| c != ' ');
    let padding = if loses_spaces || code.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{code}{padding}{ticks}")
}

pub(super) fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let is_markup = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '#' | '~' | '$' => true,
            '&' => !text[at + 1..].starts_with(' '),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Keeps a line of text from being read as a list item, a quotation or a rule.
pub(super) fn escape_line_start(mut line: String) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let is_marker = match line.as_bytes()[digits..] {
        [b'-' | b'+' | b'>', ..] => digits == 0,
        [b'.' | b')'] | [b'.' | b')', b' ', ..] => digits > 0,
        _ => false,
    };
    if is_marker {
        line.insert(digits, '\\');
    }
    line
}

/// True for relative links too, but not for a link that runs a script.
fn is_web_address(address: &str) -> bool {
    let start = address.split(['/', '?', '#']).next().unwrap_or_default();
    start.split_once(':').is_none_or(|(scheme, _)| {
        ["http", "https", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
    })
}

fn encode_address(address: &str) -> String {
    let mut encoded = String::new();
    for character in address.trim().chars() {
        if character.is_ascii_control() || " ()<>\\`".contains(character) {
            encoded += &format!("%{:02X}", u32::from(character));
        } else {
            encoded.push(character);
        }
    }
    encoded
}
