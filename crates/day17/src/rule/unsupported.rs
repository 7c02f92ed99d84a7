//! Recognising the kinds of rule that other programs run and this one cannot, to say what is wrong.

use super::text::RuleError;

/// Returns an error if `text`, which is in upper case, is such a rule.
pub(super) fn check_is_supported(text: &str) -> Result<(), RuleError> {
    if is_name(text) {
        Err(RuleError::Name)
    } else if text.contains("HISTORY") || text.contains("SUPER") {
        Err(RuleError::States)
    } else if text.contains(':') {
        Err(RuleError::BoundedGrid)
    } else if let Some(description) = other_neighborhood(text) {
        Err(RuleError::Neighborhood(description))
    } else {
        Ok(())
    }
}

/// Whether `text` is a name, such as `SAND` or `2X2`.
fn is_name(text: &str) -> bool {
    // Rules without a slash start like `B3S23`, `W110` or `MAP…`.
    let starts_like_a_rule = match text.as_bytes() {
        [first, b'0'..=b'9', ..] => !first.is_ascii_digit(),
        _ => text.starts_with("MAP"),
    };
    let has_other_letter = text.contains(|c: char| c.is_alphabetic() && c != 'B' && c != 'S');
    has_other_letter && !text.contains('/') && !starts_like_a_rule
}

/// Describes the rule's neighbourhood, unless it is a plain count of all cells within one step.
fn other_neighborhood(text: &str) -> Option<&'static str> {
    let description = match text.as_bytes() {
        [b'R', b'0'..=b'9', ..] => "a wider neighbourhood (Larger than Life)",
        [b'W', b'0'..=b'9', ..] => "a neighbourhood in one dimension (Wolfram)",
        [b'M', b'A', b'P', ..] => "a table of neighbourhoods (MAP)",
        // As in `B2/S34H`.
        [.., b'0'..=b'9' | b'/' | b'S', b'H'] => "a hexagonal neighbourhood",
        // As in `B2/S013V`, `0-6/1,3/2/N` and `0-6/1,3/2/VN`.
        [.., b'0'..=b'9' | b'/' | b'S', b'V'] | [.., b'/', b'N'] | [.., b'/', b'V', b'N'] => {
            "the von Neumann neighbourhood"
        }
        [b'3', b'D', .., b'F' | b'C' | b'E'] => "a neighbourhood of only faces, corners or edges",
        _ if is_hensel(text) => {
            "counts that depend on the shape of the neighbourhood (non-totalistic)"
        }
        _ => return None,
    };
    Some(description)
}

/// In Hensel's notation, letters after a count say where the neighbours are, as in `B2-A/S12`.
fn is_hensel(text: &str) -> bool {
    let is_count_with_letter = |pair: &[u8]| {
        (pair[0].is_ascii_digit() || pair[0] == b'-') && b"ACEIJKNQRTWYZ".contains(&pair[1])
    };
    // A final `C2` means two states.
    text.starts_with(['B', 'S'])
        && !text.ends_with("C2")
        && text.as_bytes().windows(2).any(is_count_with_letter)
}
