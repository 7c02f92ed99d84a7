//! Several threads for large inputs, or only the current one if the system allows no more.

use std::error::Error;
use std::sync::LazyLock;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Starts rayon's threads, and returns how many there are.
///
/// Rayon would panic if no thread can start. In that case, this makes the calling thread do all the
/// work of later calls to rayon.
pub fn start() -> usize {
    // Only a failure to start a thread has a source. The other error is that the pool exists.
    static IS_REFUSED: LazyLock<bool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().build_global().is_err_and(|error| error.source().is_some())
    });
    if rayon::current_thread_index().is_none() && *IS_REFUSED {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        // Later calls to rayon need this pool, so it must never be dropped.
        std::mem::forget(pool);
    }
    rayon::current_num_threads()
}

/// Returns `work(item)` for each item, in order. A single item starts no thread.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    if items.len() > 1 && start() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
