//! Choosing the pairs of points that are indexed.

use alloc::vec::Vec;

use super::AlignError;
use super::clouds::Clouds;
use super::link::{MIX, link_equal};
use crate::Point;

/// Two points of one set, by their indices among all points.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    pub(super) set: u32,
    pub(super) ends: [u32; 2],
    /// Its key at first, and then the link that [`link_equal`] puts in its place.
    link: u32,
}

/// Two pairs with the same key, by their indices.
#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    earlier: u32,
    own: u32,
}

/// The pairs of all sets, each linked to the last one before it that may be congruent.
pub(super) struct Pairs {
    pub(super) pairs: Vec<Pair>,

    starts: Vec<usize>,
}

/// A split of points into classes, such that being in one class does not depend on the frame.
#[derive(Clone, Copy)]
pub(super) struct Classes {
    pub(super) count: usize,
    /// The lowest bit in which any two points of a set differ. Looking at it, and not at bit 0,
    /// keeps the split even when all coordinates are multiples of 10, say.
    bit: u32,
}

impl Classes {
    /// The finest split in which some two of any `min_shared` points must share a class.
    pub(super) fn new<const N: usize>(clouds: &Clouds<N>, min_shared: usize) -> Self {
        let count = [if N <= 8 { 1 << N } else { 2 }, 2]
            .into_iter()
            .find(|&count| count < min_shared)
            .unwrap_or(1);
        let mut differing = 0_i32;
        for set in (0..clouds.len()).map(|set| clouds.set(set)) {
            differing = set.iter().fold(differing, |bits, point| {
                (0..N).fold(bits, |bits, axis| bits | point[axis] ^ set[0][axis])
            });
            if differing & 1 == 1 {
                break;
            }
        }
        Self { count, bit: differing.trailing_zeros() % 32 }
    }

    /// The parity on each axis, or with two classes the parity of their sum.
    #[inline]
    pub(super) fn of<const N: usize>(self, point: Point<i32, N>) -> u8 {
        let parities = (0..N).map(|axis| (point[axis] >> self.bit) as u8 & 1);
        match self.count {
            1 => 0,
            2 => parities.fold(0, |sum, parity| sum ^ parity),
            _ => parities.fold(0, |class, parity| class << 1 | parity),
        }
    }

    /// The fewest same-class pairs that `points` points can have, which is when they spread evenly.
    pub(super) fn fewest_pairs(self, points: usize) -> usize {
        let (each, larger) = (points / self.count, points % self.count);
        (each.saturating_mul(each.saturating_sub(1)) / 2)
            .saturating_mul(self.count)
            .saturating_add(larger * each)
    }
}

impl Pairs {
    /// Lists the same-class pairs of each set that is large enough to overlap, unless there would
    /// be more than `most`.
    pub(super) fn new<const N: usize>(
        clouds: &Clouds<N>,
        classes: Classes,
        min_shared: usize,
        most: usize,
    ) -> Result<Self, AlignError> {
        const NONE: u32 = u32::MAX;
        let mut classmate_before = alloc::vec![NONE; clouds.points.len()];
        let mut starts = Vec::with_capacity(clouds.len() + 1);
        let mut total = 0_usize;
        let mut seen = [(NONE, 0_u32); 256];
        for set in 0..clouds.len() {
            starts.push(total);
            if clouds.set(set).len() < min_shared {
                continue;
            }
            seen[..classes.count].fill((NONE, 0));
            let points = clouds.set(set).iter().zip(&mut classmate_before[clouds.range(set)]);
            let mut in_set = 0_u64;
            for (index, (&point, before)) in (clouds.range(set).start as u32..).zip(points) {
                let (last, count) = &mut seen[usize::from(classes.of(point))];
                *before = core::mem::replace(last, index);
                in_set += u64::from(*count);
                *count += 1;
            }
            total = total.saturating_add(in_set.try_into().unwrap_or(usize::MAX));
            if total > most {
                return Err(AlignError::TooMuchWork { set });
            }
        }
        starts.push(total);

        // Each pair (a, b) begets (a, the classmate before b). Writing every child and keeping only
        // the real ones avoids loops whose lengths the CPU cannot predict.
        let mut pairs = alloc::vec![Pair::default(); total + 1];

        for set in 0..clouds.len() {
            let mut end = starts[set];
            for (index, &before) in
                (clouds.range(set).start as u32..).zip(&classmate_before[clouds.range(set)])
            {
                pairs[end] = Pair { set: set as u32, ends: [index, before], link: 0 };
                end += usize::from(before != NONE);
            }
            for index in starts[set]..starts[set + 1] {
                let [a, b] = pairs[index].ends;
                let next = classmate_before[b as usize];
                pairs[end] = Pair { set: set as u32, ends: [a, next], link: 0 };
                pairs[index].link = key(clouds.point(a) - clouds.point(b));
                end += usize::from(next != NONE);
            }
        }
        pairs.truncate(total);
        link_equal(&mut pairs, |pair| &mut pair.link);
        Ok(Self { pairs, starts })
    }

    /// Lists each pair of `set` with each earlier pair that has its key, or returns `None` if that
    /// would be more than `most`.
    ///
    /// The list is made breadth first and without a branch. In a large index each step misses the
    /// cache, and this way the misses overlap.
    pub(super) fn hits<'b>(
        &self,
        set: usize,
        buffer: &'b mut Vec<Hit>,
        most: usize,
    ) -> Option<&'b [Hit]> {
        let own = self.starts[set]..self.starts[set + 1];
        let make_room = |buffer: &mut Vec<Hit>, length: usize| {
            buffer.resize(buffer.len().max(length), Hit::default())
        };
        make_room(buffer, own.len());
        let mut end = 0;
        for (own, &Pair { link, .. }) in (own.start as u32..).zip(&self.pairs[own]) {
            buffer[end] = Hit { own, earlier: link.wrapping_sub(1) };
            end += usize::from(link != 0);
        }
        let mut level = 0..end;
        while !level.is_empty() && end <= most {
            make_room(buffer, end + level.len());
            for index in level.clone() {
                let link = self.pairs[buffer[index].earlier as usize].link;
                buffer[end] = Hit { earlier: link.wrapping_sub(1), ..buffer[index] };
                end += usize::from(link != 0);
            }
            level = level.end..end;
        }
        (end <= most).then_some(&buffer[..end])
    }

    #[inline]
    pub(super) fn of(&self, hit: Hit) -> (Pair, Pair) {
        (self.pairs[hit.earlier as usize], self.pairs[hit.own as usize])
    }
}

/// A hash of a difference that ignores the signs and the order of its coordinates: the product of
/// their sizes, each offset so that no factor is even and no bit is lost.
#[inline]
fn key<const N: usize>(difference: Point<i64, N>) -> u32 {
    let product =
        (0..N).map(|axis| MIX + 2 * difference[axis].unsigned_abs()).fold(1, u64::wrapping_mul);
    ((product ^ product >> 32).wrapping_mul(MIX) >> 32) as u32
}
