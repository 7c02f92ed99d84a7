//! The method for dense sets, whose pairs of points match in countless ways: two sets at a time, in
//! one orientation after another.
//!
//! The smaller set is the *model* and the larger the *scene*. Once the model is turned, only its
//! shift is unknown, and the cheaper of two ways finds that.
//!
//! - **By anchors.** If 98 of a model's 100 points must land on the scene, then one of its first 3
//!   does. Each of those *anchors* is laid on each point of the scene, and that shift is dropped at
//!   the third point that lands on nothing.
//! - **By counting.** A shift that makes 12 points coincide occurs 12 times among all the shifts from
//!   a point of the model to a point of the scene. They are counted in a table, or by sorting.

use alloc::vec::Vec;

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, MOST_OVERLAPS};
use super::error::AlignError;
use super::overlap::{Overlap, Wanted};
use super::sets::Sets;
use crate::{Bounds, Point, Transform};

type Wide<const N: usize> = Point<i64, N>;

/// A box of up to so many cells gets a bit or a counter for each.
const MOST_CELLS: usize = 1 << 25;
/// Counting a shift by sorting takes so many times as long as counting it in a table.
const STEPS_PER_SORTED_SHIFT: u64 = 16;

/// About how many steps [`find_overlaps`] takes.
pub(super) fn cost<const N: usize>(sets: &Sets<N>, wanted: Wanted) -> u64 {
    let sets = (0..sets.len()).map(|set| Outline::of(sets.set(set)));
    let sets: Vec<_> = sets.filter(|set| set.points >= wanted.min_shared).collect();
    let pairs = sets.iter().enumerate().flat_map(|(to, b)| sets[..to].iter().map(move |a| (a, b)));
    let each = pairs.map(|(a, b)| {
        let (small, large) = if a.points <= b.points { (a, b) } else { (b, a) };
        anchor_cost(small, large, wanted.min_shared).min(counting_cost(small, large))
    });
    each.fold(0, u64::saturating_add).saturating_mul(wanted.group.order::<N>() as u64)
}

pub(super) fn find_overlaps<const N: usize>(
    sets: &Sets<N>,
    wanted: Wanted,
    mut budget: Budget<'_>,
) -> Result<Vec<Overlap<N>>, AlignError> {
    let mut overlaps = Vec::new();
    for to in 0..sets.len() {
        budget.set = to;
        let occupancy = Occupancy::new(sets, to)?;
        for from in (0..to)
            .filter(|&from| sets.set(from).len().min(sets.set(to).len()) >= wanted.min_shared)
        {
            let before = overlaps.len();
            let (small, large) =
                if sets.set(from).len() <= sets.set(to).len() { (from, to) } else { (to, from) };
            let earlier = (large == from).then(|| Occupancy::new(sets, from)).transpose()?;
            let scene = Scene {
                points: sets.set(large),
                occupancy: earlier.as_ref().unwrap_or(&occupancy),
            };
            let model = spread_out(sets.set(small));
            for turn in wanted.group.orientations() {
                let turned: Vec<_> = model.iter().map(|&point| turn.apply(point)).collect();
                for (shift, shared) in scene.shifts(&turned, wanted.min_shared, &mut budget)? {
                    let motion = Transform::new(turn, shift);
                    let transform = if small == from { motion } else { motion.inverse() };
                    overlaps.push(Overlap { from, to, transform, shared });
                }
                budget.give_up_if(overlaps.len() > MOST_OVERLAPS)?;
            }
            overlaps[before..].sort_by_cached_key(|way| {
                (way.transform.orientation.index(), way.transform.translation)
            });
        }
    }
    Ok(overlaps)
}

/// The points in an order in which those that follow each other lie far apart. Neighbours tend to
/// land or miss together, so a wrong shift shows sooner this way.
fn spread_out<const N: usize>(points: &[Point<i32, N>]) -> Vec<Wide<N>> {
    let bits = points.len().next_power_of_two().ilog2();
    let order =
        (0..1_usize << bits).map(|index| index.reverse_bits().unbounded_shr(usize::BITS - bits));
    order.filter_map(|index| points.get(index)).map(|point| point.map(i64::from)).collect()
}

/// All that the cost of aligning a set depends on.
struct Outline<const N: usize> {
    points: usize,
    bounds: Bounds<i64, N>,
}

impl<const N: usize> Outline<N> {
    fn of(points: &[Point<i32, N>]) -> Self {
        let bounds = Bounds::from_points(points.iter().copied());
        Self {
            points: points.len(),
            bounds: Bounds::new(bounds.min().map(i64::from), bounds.max().map(i64::from)),
        }
    }

    /// The shifts that bring some of this set's box into that of `scene`.
    fn shifts_into(&self, scene: &Self) -> Bounds<i64, N> {
        Bounds::new(scene.bounds.min() - self.bounds.max(), scene.bounds.max() - self.bounds.min())
    }
}

/// A wrong shift is dropped after about twice as many look-ups as there may be misses.
fn anchor_cost<const N: usize>(model: &Outline<N>, scene: &Outline<N>, min_shared: usize) -> u64 {
    let anchors = (model.points - min_shared + 1) as u64;
    (anchors * scene.points as u64).saturating_mul(2 * anchors)
}

fn counting_cost<const N: usize>(model: &Outline<N>, scene: &Outline<N>) -> u64 {
    let pairs = model.points as u64 * scene.points as u64;
    let by_sorting =
        if pairs <= MOST_CELLS as u64 { STEPS_PER_SORTED_SHIFT * pairs } else { u64::MAX };
    let cells = model.shifts_into(scene).volume().filter(|&cells| cells <= MOST_CELLS);
    cells.map_or(by_sorting, |cells| by_sorting.min(pairs + cells as u64))
}

struct Scene<'a, const N: usize> {
    points: &'a [Point<i32, N>],
    occupancy: &'a Occupancy<N>,
}

impl<const N: usize> Scene<'_, N> {
    /// Each shift that puts enough of `model` on the scene, and how many points it does.
    fn shifts(
        &self,
        model: &[Wide<N>],
        min_shared: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<(Wide<N>, usize)>, AlignError> {
        let (outline, own) = (
            Outline { points: model.len(), bounds: model.iter().copied().collect() },
            &self.occupancy.outline,
        );
        let counting_cost = counting_cost(&outline, own);
        if anchor_cost(&outline, own, min_shared) <= counting_cost {
            // In a solid scene, wrong shifts last much longer than was reckoned.
            let (found, steps) = self.by_anchors(
                model,
                outline.bounds,
                min_shared,
                counting_cost.min(budget.work.left()),
            );
            budget.spend(steps)?;
            if let Some(found) = found {
                return Ok(found);
            }
        }
        budget.spend(counting_cost)?;
        let shifts = outline.shifts_into(own);
        let is_sorted =
            counting_cost == STEPS_PER_SORTED_SHIFT * model.len() as u64 * self.points.len() as u64;
        Ok(if is_sorted {
            self.by_sorting(model, min_shared)
        } else {
            self.by_table(model, shifts, min_shared)
        })
    }

    /// The shifts, or `None` if they would take more than `limit` steps, and the steps that it took.
    fn by_anchors(
        &self,
        model: &[Wide<N>],
        bounds: Bounds<i64, N>,
        min_shared: usize,
        limit: u64,
    ) -> (Option<Vec<(Wide<N>, usize)>>, u64) {
        let (spare, scene) = (model.len() - min_shared, self.occupancy.outline.bounds);
        let (mut found, mut steps) = (Vec::new(), 0);
        // With no point to spare, the whole model must stay within the scene's box.
        let room = Bounds::new(scene.min() - bounds.min(), scene.max() - bounds.max());
        if spare == 0 && room.is_empty() {
            return (Some(found), steps);
        }
        for (anchor, &start) in model[..=spare].iter().enumerate() {
            let shifts = self.points.iter().map(|point| point.map(i64::from) - start);
            for shift in shifts.filter(|&shift| spare > 0 || room.contains(shift)) {
                let (mut misses, mut rest) = (anchor, model[anchor + 1..].iter());
                while let Some(&point) = rest.next().filter(|_| misses <= spare) {
                    misses += usize::from(!self.occupancy.contains(point + shift));
                }
                steps += (model.len() - anchor - rest.len()) as u64;
                if steps > limit {
                    return (None, steps);
                }
                // A shift under which an earlier anchor lands was found with that one.
                if misses <= spare
                    && !model[..anchor].iter().any(|&point| self.occupancy.contains(point + shift))
                {
                    found.push((shift, model.len() - misses));
                }
            }
        }
        (Some(found), steps + self.points.len() as u64)
    }

    fn by_table(
        &self,
        model: &[Wide<N>],
        shifts: Bounds<i64, N>,
        min_shared: usize,
    ) -> Vec<(Wide<N>, usize)> {
        // An index is linear in the point, so that of a difference is the difference of two indices.
        let strides = strides(shifts);
        let mut counts = alloc::vec![0_u32; shifts.volume().expect("the cost is finite")];
        let index = |point: Wide<N>| {
            (0..N)
                .fold(0_i64, |sum, axis| sum.wrapping_add(point[axis].wrapping_mul(strides[axis])))
        };
        let ends: Vec<_> =
            self.points.iter().map(|point| index(point.map(i64::from) - shifts.min())).collect();
        for start in model.iter().map(|&point| index(point)) {
            ends.iter().for_each(|end| counts[end.wrapping_sub(start) as usize] += 1);
        }
        let all = shifts.points().zip(counts).map(|(shift, count)| (shift, count as usize));
        all.filter(|&(_, count)| count >= min_shared).collect()
    }

    fn by_sorting(&self, model: &[Wide<N>], min_shared: usize) -> Vec<(Wide<N>, usize)> {
        let to_each =
            |&start: &Wide<N>| self.points.iter().map(move |point| point.map(i64::from) - start);
        let mut shifts: Vec<_> = model.iter().flat_map(to_each).collect();
        shifts.sort_unstable();
        let runs = shifts.chunk_by(|a, b| a == b).filter(|run| run.len() >= min_shared);
        runs.map(|run| (run[0], run.len())).collect()
    }
}

/// How far the index in reading order moves for a step along each axis of a box.
fn strides<const N: usize>(bounds: Bounds<i64, N>) -> Wide<N> {
    let size = bounds.size();
    Point::from_fn(|axis| size.0[..axis].iter().product())
}

/// Tells whether a point is in a set: by a bit for each cell of its box if it is dense enough, and
/// otherwise by a hash set.
struct Occupancy<const N: usize> {
    outline: Outline<N>,
    strides: Wide<N>,
    bits: Vec<u64>,
    sparse: HashSet<Wide<N>, FxBuildHasher>,
}

impl<const N: usize> Occupancy<N> {
    fn new(sets: &Sets<N>, set: usize) -> Result<Self, AlignError> {
        let points = sets.set(set);
        let outline = Outline::of(points);
        let cells = outline
            .bounds
            .volume()
            .filter(|&cells| cells <= MOST_CELLS && cells / 1024 <= points.len());
        let mut this = Self {
            strides: cells.map_or(Point::ZERO, |_| strides(outline.bounds)),
            bits: alloc::vec![0; cells.unwrap_or(0).div_ceil(64)],
            sparse: HashSet::with_capacity_and_hasher(
                cells.map_or(points.len(), |_| 0),
                FxBuildHasher,
            ),
            outline,
        };
        for (second, point) in points.iter().map(|point| point.map(i64::from)).enumerate() {
            if this.contains(point) {
                let first =
                    points.iter().position(|earlier| *earlier == points[second]).unwrap_or(second);
                return Err(AlignError::RepeatedPoint { set, first, second });
            }
            let bit = this.bit(point);
            match this.bits.get_mut(bit / 64) {
                Some(word) => *word |= 1 << (bit % 64),
                None => drop(this.sparse.insert(point)),
            }
        }
        Ok(this)
    }

    #[inline]
    fn bit(&self, point: Wide<N>) -> usize {
        (point - self.outline.bounds.min()).dot(self.strides) as usize
    }

    #[inline]
    fn contains(&self, point: Wide<N>) -> bool {
        self.outline.bounds.contains(point) && {
            let bit = self.bit(point);
            self.bits
                .get(bit / 64)
                .map_or_else(|| self.sparse.contains(&point), |word| word >> (bit % 64) & 1 == 1)
        }
    }
}
