//! The integers and the blocks of a text, which are all the parsing that many puzzles need.

use std::any::type_name;
use std::iter;
use std::str::FromStr;

use super::words::counted;
use crate::input::{InputError, InputErrorKind, Location};

/// Web pages turn `-` into this. It counts as a sign, so that the number is refused and is not
/// silently read as positive.
const TYPESET_MINUS: char = '\u{2212}';

/// Returns every integer in `text`, and ignores what is between them.
///
/// A `-` is a sign unless it follows a letter or a digit, so `2-4` is a range. A number that does
/// not fit in `T` is an error, and so is a negative one if `T` is unsigned.
///
/// ```
/// use puzzle_kit::integers;
///
/// assert_eq!(integers::<i32>("x=-7..12, rooms 2-4")?, [-7, 12, 2, 4]);
/// let error = integers::<u8>("1\n2 300").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 3: 300 does not fit in u8");
/// # Ok::<(), puzzle_kit::input::InputError>(())
/// ```
///
/// `T` is [`Ord`] to rule out floats, for which `1.5` would be read as 1 and 5:
///
/// ```compile_fail,E0277
/// puzzle_kit::integers::<f64>("1.5");
/// ```
pub fn integers<T: FromStr + Ord>(text: &str) -> Result<Vec<T>, InputError> {
    numerals(text).map(|numeral| integer(text, numeral)).collect()
}

/// Returns the [`integers`] of a text that must have exactly `N` of them.
///
/// ```
/// let [x, y, radius]: [i64; 3] = puzzle_kit::integer_array("at (3, -4), r=10")?;
/// assert_eq!(x + y + radius, 9);
/// # Ok::<(), puzzle_kit::input::InputError>(())
/// ```
pub fn integer_array<T: FromStr + Ord, const N: usize>(text: &str) -> Result<[T; N], InputError> {
    array_in(text, text)
}

/// Returns the [`integer_array`] of each line that is not blank.
///
/// ```
/// let pairs: Vec<[u8; 2]> = puzzle_kit::integer_rows("1-3\n2-8\n\n")?;
/// assert_eq!(pairs, [[1, 3], [2, 8]]);
/// # Ok::<(), puzzle_kit::input::InputError>(())
/// ```
pub fn integer_rows<T: FromStr + Ord, const N: usize>(
    text: &str,
) -> Result<Vec<[T; N]>, InputError> {
    let rows = text.lines().filter(|line| !line.trim().is_empty());
    rows.map(|line| array_in(text, line)).collect()
}

/// Splits `text` at its blank lines. Each block keeps its spaces, but not its last line end.
///
/// ```
/// let blocks: Vec<_> = puzzle_kit::blocks("  a\nb\n\n\nc \n").collect();
/// assert_eq!(blocks, ["  a\nb", "c "]);
/// ```
#[doc(alias = "paragraphs")]
pub fn blocks(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_blank = |line: &&str| line.trim().is_empty();
    let mut rest = text;
    iter::from_fn(move || {
        let blank_lines = rest.split_inclusive('\n').take_while(is_blank);
        let gap: usize = blank_lines.map(str::len).sum();
        rest = &rest[gap..];
        if rest.is_empty() {
            return None;
        }
        let block_lines = rest.split_inclusive('\n').take_while(|line| !is_blank(line));
        let (block, after) = rest.split_at(block_lines.map(str::len).sum());
        rest = after;
        Some(block.trim_end_matches(['\n', '\r']))
    })
}

/// Returns the [`blocks`] of a text that must have exactly `N` of them.
///
/// ```
/// let [map, moves] = puzzle_kit::block_array("#.\n.#\n\n<>^\n")?;
/// assert_eq!((map, moves), ("#.\n.#", "<>^"));
/// # Ok::<(), puzzle_kit::input::InputError>(())
/// ```
pub fn block_array<const N: usize>(text: &str) -> Result<[&str; N], InputError> {
    let found = Vec::from_iter(blocks(text));
    found.try_into().map_err(|_| wrong_count(text, text, blocks(text), N, "block"))
}

/// Parses the `N` integers of `piece`, a slice of `text`. An error names its line in `text`.
fn array_in<T: FromStr, const N: usize>(text: &str, piece: &str) -> Result<[T; N], InputError> {
    let found: Vec<T> =
        numerals(piece).map(|numeral| integer(text, numeral)).collect::<Result<_, _>>()?;
    found.try_into().map_err(|_| wrong_count(text, piece, numerals(piece), N, "integer"))
}

/// Returns each run of digits, with its sign.
fn numerals(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut end = 0;
    iter::from_fn(move || {
        let first_digit = end + text[end..].find(|c: char| c.is_ascii_digit())?;
        end = first_digit + text[first_digit..].bytes().take_while(u8::is_ascii_digit).count();
        let start = match text[..first_digit].strip_suffix(['-', TYPESET_MINUS]) {
            Some(before_sign) if !before_sign.ends_with(char::is_alphanumeric) => before_sign.len(),
            _ => first_digit,
        };
        Some(&text[start..end])
    })
}

/// Parses `numeral`, a slice of `text`.
fn integer<T: FromStr>(text: &str, numeral: &str) -> Result<T, InputError> {
    const LONGEST_QUOTED: usize = 50;
    numeral.parse().map_err(|_| {
        let message = if numeral.starts_with(TYPESET_MINUS) {
            "expected `-`, not the typeset minus U+2212".to_owned()
        } else if numeral.len() <= LONGEST_QUOTED {
            format!("{numeral} does not fit in {}", type_name::<T>())
        } else {
            let digits = numeral.trim_start_matches('-').len();
            format!("a number of {digits} digits does not fit in {}", type_name::<T>())
        };
        InputError::new(InputErrorKind::Syntax, message).at(Location::of(text, numeral))
    })
}

/// Returns the error for the wrong number of `pieces` in `within`, a slice of `text`. It points at
/// the first extra piece, or at the end of `within` if there are too few.
fn wrong_count<'a>(
    text: &str,
    within: &'a str,
    mut pieces: impl Iterator<Item = &'a str> + Clone,
    expected: usize,
    noun: &str,
) -> InputError {
    let message = format!("expected {}, found {}", counted(expected, noun), pieces.clone().count());
    let end = &within[within.trim_end_matches(['\n', '\r']).len()..];
    let place = Location::of(text, pieces.nth(expected).unwrap_or(end));
    InputError::new(InputErrorKind::Syntax, message).at(place)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn integers_come_back_from_between_any_separators() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..300 {
            let count = rng.usize(..8);
            let numbers: Vec<i64> = (0..count).map(|_| rng.i64(..) >> rng.u32(..64)).collect();
            let separators = [" ", ",", "\n", " -> ", "..", " é=", "; - "];
            let mut with_separator = |n| format!("{}{n}", rng.choice(separators).unwrap());
            let text: String = numbers.iter().map(&mut with_separator).collect();
            assert_eq!(integers::<i64>(&text), Ok(numbers), "{text}");
        }
        assert_eq!(integers::<i8>("a-1 3--4 -128"), Ok(vec![1, 3, -4, -128]));
    }

    #[test]
    fn what_does_not_fit_is_located() {
        for (result, expected) in [
            (integers::<i8>("é 128").map(drop), "line 1, column 3: 128 does not fit in i8"),
            (integers::<u8>("\nx=-1").map(drop), "line 2, column 3: -1 does not fit in u8"),
            (integers::<i8>("\u{2212}1").map(drop), "line 1, column 1: expected `-`, not the"),
            (
                integer_array::<u8, 1>("1 2").map(drop),
                "line 1, column 3: expected 1 integer, found 2",
            ),
            (integer_array::<u8, 3>("1 2\n").map(drop), "line 1, column 4: expected 3 integers"),
            (block_array::<1>("a\n\nb").map(drop), "line 3, column 1: expected 1 block, found 2"),
            (integer_rows::<u8, 1>("1\n\nx\n4").map(drop), "line 3, column 2: expected 1 integer"),
            (block_array::<1>("").map(drop), "line 1, column 1: expected 1 block, found 0"),
        ] {
            let message = result.unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }

    #[test]
    fn blocks_end_at_blank_lines_of_any_kind() {
        let found: Vec<_> = blocks("\n a\r\nb\r\n\r\n c \n \t\n\nd").collect();
        assert_eq!(found, [" a\r\nb", " c ", "d"]);
        assert_eq!(blocks(" \n\n").count(), 0);
    }

    #[test]
    fn the_sign_of_a_long_number_is_not_counted_as_a_digit() {
        let error = integers::<i64>(&format!("-{}", "9".repeat(60))).unwrap_err();
        assert_eq!(error.message(), "a number of 60 digits does not fit in i64");
    }
}
