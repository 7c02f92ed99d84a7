//! Reads a large text in parts, side by side.

use puzzle_kit::input::Fault;
use puzzle_kit::input::grammar::split_at_headers;
use puzzle_kit::threads;

use super::Batch;

/// A text of more than twice this many bytes is read in parts of this size.
const PART_BYTES: usize = 1 << 19;

/// What `read` makes of `text`. Each part starts at a tile's header, and the first fault counts.
pub(super) fn in_parts(
    text: &[u8],
    read: impl Fn(&[u8]) -> Result<Batch, Fault> + Sync + Send,
) -> Result<Batch, Fault> {
    if text.len() <= 2 * PART_BYTES {
        return read(text);
    }
    let parts = threads::map(split_at_headers(text, b"T", PART_BYTES), read);
    let mut parts = parts.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(Batch {
        ids: joined(&mut parts, |part| &mut part.ids),
        short_edges: joined(&mut parts, |part| &mut part.short_edges),
        long_edges: joined(&mut parts, |part| &mut part.long_edges),
        blocks: joined(&mut parts, |part| &mut part.blocks),
    })
}

/// One field of all the parts. Each part gives up its memory as soon as it is copied.
fn joined<T>(parts: &mut [Batch], field: fn(&mut Batch) -> &mut Vec<T>) -> Vec<T> {
    let mut all = Vec::with_capacity(parts.iter_mut().map(|part| field(part).len()).sum());
    parts.iter_mut().for_each(|part| all.extend(std::mem::take(field(part))));
    all
}
