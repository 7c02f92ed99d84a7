//! Sets as sorted lists. `BTreeSet` and `sort` would be compiled again for each type in each
//! dimension, which takes far longer than the tests run.

/// The items in order, with any repeats.
pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut list = Vec::new();
    for item in items {
        list.insert(list.partition_point(|earlier| *earlier <= item), item);
    }
    list
}

/// The items in order, each once.
pub(crate) fn set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut list = sorted(items);
    list.dedup();
    list
}
