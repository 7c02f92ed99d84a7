//! Threads for this workspace's own crates, where the system grants any. It is no stable interface.

extern crate std;

use alloc::vec::Vec;
use core::error::Error;
use std::sync::OnceLock;

use rayon::prelude::*;

/// How many threads [`map`] uses. It is 1 if none can be started, where rayon alone would panic.
pub fn count() -> usize {
    static CAN_START: OnceLock<bool> = OnceLock::new();
    // Only a failure to start a thread has a source. The other error is that the pool exists.
    let start = || {
        rayon::ThreadPoolBuilder::new()
            .build_global()
            .map_or_else(|it| it.source().is_none(), |()| true)
    };
    let is_in_pool = rayon::current_thread_index().is_some();
    if is_in_pool || *CAN_START.get_or_init(start) { rayon::current_num_threads() } else { 1 }
}

/// `work(item)` for each of the items, in their order.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    if items.len() > 1 && count() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
