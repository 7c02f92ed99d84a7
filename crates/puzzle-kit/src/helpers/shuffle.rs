//! The shuffle of this workspace's generators. It is no stable interface.

/// Shuffles as fastrand does on a 64-bit target, but on any: its own shuffle draws a `usize`, and
/// so other numbers where that is 32 bits. `up_to` draws a number from 0 to its argument.
pub fn shuffle<T>(items: &mut [T], mut up_to: impl FnMut(u64) -> u64) {
    (1..items.len()).for_each(|last| items.swap(last, up_to(last as u64) as usize));
}
