//! Picking bits out of 64-bit words.

/// The 64 bits of `row` from bit `start` on, with zeros for those outside it.
#[inline]
pub(crate) fn window(row: &[u64], start: i64) -> u64 {
    let word = |index: i64| u128::from(row.get(index as usize).copied().unwrap_or(0));
    ((word(start >> 6) | word((start >> 6) + 1) << 64) >> (start & 63)) as u64
}

/// A word with its lowest `count` bits set, or all of them.
#[inline]
pub(crate) const fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(word: u64) -> impl Iterator<Item = usize> + Clone {
    let nonzero = |word: u64| (word != 0).then_some(word);
    core::iter::successors(nonzero(word), move |&rest| nonzero(rest & (rest - 1)))
        .map(|rest| rest.trailing_zeros() as usize)
}
