//! Picking bits out of 64-bit words.

/// Returns the 64 bits of `row` that begin at bit `start`. Bits outside the row are 0.
#[inline]
pub(crate) fn window(row: &[u64], start: i64) -> u64 {
    // The cast makes a negative index too large, so the words before the row are 0 as well.
    let word = |index: i64| u128::from(row.get(index as usize).copied().unwrap_or(0));
    // This divides by 64 and rounds down, even if `start` is negative.
    let (index, offset) = (start >> 6, start & 63);
    let two_words = word(index) | (word(index + 1) << 64);
    (two_words >> offset) as u64
}

/// Returns a word with its lowest `count` bits set. A count above 64 sets all bits.
#[inline]
pub(crate) const fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// Returns the indices of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(word: u64) -> impl Iterator<Item = usize> + Clone {
    let nonzero = |word: u64| (word != 0).then_some(word);
    let without_lowest_bit = |word: u64| word & (word - 1);
    core::iter::successors(nonzero(word), move |&rest| nonzero(without_lowest_bit(rest)))
        .map(|rest| rest.trailing_zeros() as usize)
}
