//! Planning a *stage*: the next few cycles, which all run in the same allocation.
//!
//! The boards get a margin of one cell for each cycle of the stage. When the margin is used up,
//! they are cropped to the active cells, and the next stage is planned. For example, 40 cycles in 3
//! dimensions run as stages of 16, 16 and 8 cycles.

use grid_geometry::Bounds2;
use puzzle_kit::threads;

use super::boards::Frame;
use super::counter::{AlignedBlocks, Block};
use super::cycle::counters_per_block;
use super::wedge::Wedge;
use crate::engines::job::OverBudget;

const MAX_STAGE_CYCLES: usize = 16;

/// A stage may always have this many boards. Beyond that, it may have about four times as many as
/// its first cycle needs. Planning further ahead would waste memory if the world is about to die.
const FEW_BOARDS: usize = 4096;

/// A cycle that writes fewer blocks than this is not worth sharing between threads.
pub(super) const BLOCKS_FOR_THREADS: usize = 1 << 13;

/// Partial sums up to this size stay in the second-level cache.
const SCRATCH_BYTES: usize = 256 << 10;

/// A batch has as many blocks as keep its sums in the cache, within these limits. With too few, the
/// boards would not be read in long enough pieces.
const MIN_BATCH_LEN: usize = 8;
const MAX_BATCH_LEN: usize = 64;

/// The world at the start of a stage.
#[derive(Clone, Copy)]
pub(super) struct StageStart {
    pub(super) axes: usize,
    pub(super) planes: usize,
    /// The rectangle around the active cells.
    pub(super) occupied: Bounds2,
    /// The largest coordinate of a stored slice.
    pub(super) reach: usize,
    pub(super) cycles_left: usize,
}

/// The sizes of everything that a stage's cycles need.
pub(super) struct Stage {
    pub(super) frame: Frame,
    pub(super) wedge: Wedge,
    pub(super) board_count: usize,
    /// How many blocks of each board are processed together.
    pub(super) batch_len: usize,
    pub(super) threads: usize,
    /// In blocks.
    pub(super) scratch_per_thread: usize,
}

impl Stage {
    /// The longest stage that fits in `max_bytes`.
    #[inline]
    pub(super) fn plan(start: StageStart, max_bytes: u64) -> Result<Self, OverBudget> {
        let StageStart { axes, planes, occupied, reach, cycles_left } = start;
        // A run of 0 cycles still needs a stage, to hold the seed.
        let shortest = cycles_left.min(1);
        let longest = cycles_left.min(MAX_STAGE_CYCLES);

        for cycles in (shortest..=longest).rev() {
            let final_reach = reach + cycles;
            let frame = Frame::around(occupied, cycles);
            let wedge = Wedge::new(axes, final_reach);
            let board_count = wedge.slices(final_reach);
            if board_count > FEW_BOARDS && board_count / 4 > wedge.slices(reach + 1) {
                continue;
            }

            let counters = counters_per_block(&wedge, axes, final_reach.saturating_sub(1));
            let scratch_per_block = counters.saturating_mul(planes);
            let is_large = board_count.saturating_mul(frame.blocks) >= BLOCKS_FOR_THREADS;
            let threads = if is_large { threads::start().min(frame.blocks) } else { 1 };
            let batch_len = batch_len(frame.blocks, threads, scratch_per_block);
            let scratch_per_thread = scratch_per_block.saturating_mul(batch_len);

            let fastest =
                Self { frame, wedge, board_count, batch_len, threads, scratch_per_thread };
            if fastest.bytes() <= max_bytes {
                return Ok(fastest);
            }
            let smallest =
                Self { batch_len: 1, threads: 1, scratch_per_thread: scratch_per_block, ..fastest };
            if smallest.bytes() <= max_bytes {
                return Ok(smallest);
            }
        }
        Err(OverBudget)
    }

    /// The memory for the old boards, the new boards, and all threads.
    pub(super) fn bytes(&self) -> u64 {
        let times = |count: usize, bytes: usize| (count as u64).saturating_mul(bytes as u64);
        let scratch = times(self.scratch_per_thread, size_of::<Block>());
        let output_slices = times(self.board_count, size_of::<&[u64]>());
        let per_thread = scratch.saturating_add(output_slices);

        let boards = self.frame.bytes(self.board_count).saturating_mul(2);
        boards.saturating_add(per_thread.saturating_mul(self.threads as u64))
    }

    pub(super) fn allocate_scratch(&self) -> Result<AlignedBlocks, OverBudget> {
        AlignedBlocks::new(self.threads * self.scratch_per_thread)
    }
}

/// How many of a board's `blocks` a thread should process together.
#[inline]
fn batch_len(blocks: usize, threads: usize, scratch_per_block: usize) -> usize {
    // This spares the puzzle's own small boards the divisions below.
    if blocks == 1 {
        return 1;
    }
    let fitting_in_cache = SCRATCH_BYTES / size_of::<Block>() / scratch_per_block;
    fitting_in_cache.clamp(MIN_BATCH_LEN, MAX_BATCH_LEN).min(blocks.div_ceil(threads))
}
