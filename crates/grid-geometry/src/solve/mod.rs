//! The searches: aligning point sets, matching edges and packing pieces.
//!
//! | Module | Job |
//! | --- | --- |
//! | `align/` | [`Aligner`](crate::Aligner): finds the relative positions of overlapping sets of points |
//! | `jigsaw/` | [`Jigsaw`](crate::Jigsaw): fits square tiles together along matching edges |
//! | `packing/` | [`Packing`](crate::Packing): covers a board with pieces |
//! | `work` | The limit of steps and the reports of progress, for all three |
//! | `scouts` | Random restarts, for the jigsaw and the packing |
//! | `link` | Finds equal keys in a long list, for the aligner and the jigsaw |

pub(crate) mod align;
pub(crate) mod jigsaw;
mod link;
pub(crate) mod packing;
mod scouts;
pub(crate) mod work;
