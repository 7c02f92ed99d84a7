//! Planning a *stage*: the next few cycles, which are run in one allocation.
//!
//! Boards get a margin of one cell for each cycle of the stage. When that is used up, they are
//! cropped to what is then active, and the next stage is planned.

use grid_geometry::Bounds2;
use puzzle_kit::threads;

use super::counter::{AlignedBlocks, Block};
use super::stack::Frame;
use super::step::Step;
use super::wedge::Wedge;
use crate::engines::job::OverBudget;

/// The most cycles of a stage, before a new frame is fitted to what is then alive.
const LONGEST: usize = 16;

/// A stage may have this many boards, or four times what its first cycle needs. Planning further
/// ahead would take much memory for a world that may be about to die.
const FEW_BOARDS: usize = 4096;

/// A cycle that writes fewer blocks than this is not worth sharing between threads.
pub(super) const BLOCKS_FOR_THREADS: usize = 1 << 13;

/// Partial sums up to this size stay in the second-level cache.
const SCRATCH_BYTES: usize = 256 << 10;

/// What a stage starts from.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) axes: usize,
    pub(super) planes: usize,
    /// The rectangle round the active cells.
    pub(super) occupied: Bounds2,
    /// The largest coordinate of a slice that is kept.
    pub(super) reach: usize,
    pub(super) cycles_left: usize,
}

/// The sizes of everything that a stage's cycles need.
pub(super) struct Stage {
    pub(super) frame: Frame,
    pub(super) wedge: Wedge,
    pub(super) boards: usize,
    /// How many blocks of each board are done together.
    pub(super) batch: usize,
    pub(super) threads: usize,
    pub(super) scratch_per_thread: usize,
}

impl Stage {
    /// The longest stage that fits in `room` bytes.
    #[inline]
    pub(super) fn plan(start: Start, room: u64) -> Result<Self, OverBudget> {
        let Start { axes, planes, occupied, reach, cycles_left } = start;
        for cycles in (cycles_left.min(1)..=cycles_left.min(LONGEST)).rev() {
            let (frame, wedge) =
                (Frame::around(occupied, cycles), Wedge::new(axes, reach + cycles));
            let boards = wedge.slices(reach + cycles);
            if boards > FEW_BOARDS && boards / 4 > wedge.slices(reach + 1) {
                continue;
            }
            let counters =
                Step::counters_per_block(&wedge, axes, (reach + cycles).saturating_sub(1));
            let per_block = counters.saturating_mul(planes);
            let is_large = boards.saturating_mul(frame.blocks) >= BLOCKS_FOR_THREADS;
            let threads = if is_large { threads::start().min(frame.blocks) } else { 1 };
            // As many blocks as keep the sums in the cache, but enough to read memory in order.
            let batch = match frame.blocks {
                1 => 1,
                blocks => (SCRATCH_BYTES / size_of::<Block>() / per_block)
                    .clamp(8, 64)
                    .min(blocks.div_ceil(threads)),
            };
            let scratch_per_thread = per_block.saturating_mul(batch);
            let quickest = Self { frame, wedge, boards, batch, threads, scratch_per_thread };
            if quickest.bytes() <= room {
                return Ok(quickest);
            }
            let smallest = Self { batch: 1, threads: 1, scratch_per_thread: per_block, ..quickest };
            if smallest.bytes() <= room {
                return Ok(smallest);
            }
        }
        Err(OverBudget)
    }

    /// The old world, the new one, and what each thread needs.
    pub(super) fn bytes(&self) -> u64 {
        let times = |count: usize, bytes: usize| (count as u64).saturating_mul(bytes as u64);
        let per_thread = times(self.scratch_per_thread, size_of::<Block>())
            .saturating_add(times(self.boards, size_of::<&[u64]>()));
        let worlds = self.frame.bytes(self.boards).saturating_mul(2);
        worlds.saturating_add(per_thread.saturating_mul(self.threads as u64))
    }

    pub(super) fn scratch(&self) -> Result<AlignedBlocks, OverBudget> {
        AlignedBlocks::new(self.threads * self.scratch_per_thread)
    }
}
