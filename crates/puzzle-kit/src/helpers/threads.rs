//! Several threads for large inputs, or just this one where the system grants no more.

use std::error::Error;
use std::sync::LazyLock;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Starts rayon's threads and counts them. If none can start, where rayon alone would panic, the
/// calling thread does all the work of rayon's later calls.
pub fn start() -> usize {
    // Only a failure to start a thread has a source. The other error is that the pool exists.
    static IS_REFUSED: LazyLock<bool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().build_global().is_err_and(|error| error.source().is_some())
    });
    if rayon::current_thread_index().is_none() && *IS_REFUSED {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
    rayon::current_num_threads()
}

/// `work(item)` for each of the items, in their order. A single item starts no thread.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    if items.len() > 1 && start() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
