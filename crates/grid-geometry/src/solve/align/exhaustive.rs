//! The slow and plainly right twin of the search, to check it against.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::clouds::Clouds;
use super::{AlignError, Aligner, Overlap};
use crate::{Point, Scalar, Transform};

impl Aligner<'_> {
    /// What [`overlaps`](Self::overlaps) gives, found by trying every orientation with every two
    /// points. It has no limit, and is for checking small sets.
    pub fn exhaustive_overlaps<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Vec<Overlap<N>>, AlignError> {
        let (clouds, mut overlaps) = (self.checked(Clouds::new(sets)?)?, Vec::new());
        for to in 0..clouds.len() {
            let ends = clouds.set(to);
            for (second, end) in ends.iter().enumerate() {
                if let Some(first) = ends[..second].iter().position(|earlier| earlier == end) {
                    return Err(AlignError::RepeatedPoint { set: to, first, second });
                }
            }
            for from in 0..to {
                let mut counts = BTreeMap::new();
                for turn in self.group.orientations() {
                    for (start, end) in clouds
                        .set(from)
                        .iter()
                        .flat_map(|start| ends.iter().map(move |end| (start, end)))
                    {
                        let shift = end.map(i64::from) - turn.apply(start.map(i64::from));
                        *counts.entry((turn.index(), shift)).or_insert(0) += 1;
                    }
                }
                counts.retain(|_, shared| *shared >= self.min_shared);
                overlaps.extend(counts.into_iter().map(|((turn, shift), shared)| Overlap {
                    from,
                    to,
                    transform: Transform::new(crate::Orientation::look_up(turn), shift),
                    shared,
                }));
            }
        }
        Ok(overlaps)
    }
}
