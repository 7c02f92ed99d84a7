//! Hashes that are stored, and so must be the same in every release.

use std::hash::Hasher;

use fnv::FnvHasher;

/// The 64-bit FNV-1a hash, as 16 hexadecimal digits.
pub(crate) fn hash(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

/// Hashes an input. Line ends, a byte order mark and trailing white space make no difference, so a
/// copy that was saved by hand has the same hash as the download.
pub(crate) fn hash_of_input(text: &str) -> String {
    hash(puzzle_kit::input::decode(text.as_bytes()).trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_the_mark_and_trailing_space_are_left_out() {
        // One of FNV's published test vectors.
        assert_eq!(hash_of_input("\u{feff}foobar \r\n\n"), "85944171f73967e8");
        assert_eq!(hash_of_input("a\r\nb"), hash_of_input("a\nb\n"));
        for other in [" a\nb", "a \nb", "a\n\nb", "a"] {
            assert_ne!(hash_of_input(other), hash_of_input("a\nb"), "{other:?}");
        }
    }
}
