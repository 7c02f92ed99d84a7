//! Spares the search most images of each solution, and picks one among those that it still finds.
//!
//! An *opening* is a placement with all its images. The search lays the first of them, and then
//! rules out all, since any solution that has one is an image of a solution just seen. The openings
//! are those of one item, and a last, empty one for the solutions that leave that item unused.
//!
//! Of a solution's images only the least counts. They are ordered first by the lowest *rank* among
//! their placements, and the openings rank lowest. So the least image has the first placement of an
//! opening, and none of an earlier opening, and the search is sure to find it.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::iter::zip;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::cover::Cover;

/// A placement's rank is its number, with this bit if it is in no opening.
const LATER: u32 = 1 << 31;
/// Stands for an image that no piece can make.
const NO_IMAGE: u32 = u32::MAX;

/// The symmetries of the board, the identity first.
pub(super) struct Symmetries(Vec<BoardSymmetry>);

struct BoardSymmetry {
    /// For each placement of a piece, the rank of its image.
    ranks: Vec<u32>,
    /// Whether the image of every solution is one. The mirror image of a left-handed piece may not
    /// be to hand. Such a symmetry can still make two solutions the same, but spares no search.
    keeps_the_pieces: bool,
}

impl Symmetries {
    /// The symmetries that move the cells as given, and the openings that they allow.
    #[inline]
    pub(super) fn with_openings(cover: &Cover, moves: &[Vec<u32>]) -> (Self, Vec<Vec<u32>>) {
        let images = images_of_placements(cover, moves);
        let keeps = Vec::from_iter(images.iter().map(|images| keeps_the_pieces(cover, images)));
        let sure = zip(&images, &keeps).filter_map(|(images, keeps)| keeps.then_some(images));
        let mut openings = best_openings(cover, &Vec::from_iter(sure));
        openings.push(Vec::new());

        let mut ranks = Vec::from_iter(cover.piece_placements().map(|placement| placement | LATER));
        openings.iter().flatten().for_each(|&placement| ranks[placement as usize] = placement);
        let rank = |image: u32| ranks.get(image as usize).copied().unwrap_or(NO_IMAGE);
        let symmetries = zip(images, keeps).map(|(images, keeps_the_pieces)| BoardSymmetry {
            ranks: images.into_iter().map(rank).collect(),
            keeps_the_pieces,
        });
        (Self(symmetries.collect()), openings)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// How many different images `solution` has, unless a lesser one is a solution too.
    pub(super) fn images_if_least(&self, cover: &Cover, solution: &[u32]) -> Option<u64> {
        let (identity, others) = (&self.0[0], &self.0[1..]);
        let own_digest = identity.digest(solution);
        let mut unmoved_by = 1;
        for symmetry in others {
            let in_full = || symmetry.image(solution).cmp(&identity.image(solution));
            match symmetry.digest(solution).cmp(&own_digest).then_with(in_full) {
                Ordering::Less if symmetry.gives_a_solution(cover, solution) => return None,
                Ordering::Equal => unmoved_by += 1,
                _ => {}
            }
        }
        Some((self.len() / unmoved_by) as u64)
    }

    /// The least image of `solution` that is a solution too, sorted.
    #[inline]
    pub(super) fn least_image(&self, cover: &Cover, solution: &[u32]) -> Vec<u32> {
        let symmetries =
            self.0.iter().filter(|symmetry| symmetry.gives_a_solution(cover, solution));
        let images =
            symmetries.map(|symmetry| (symmetry.digest(solution), symmetry.image(solution)));
        images.min().expect("the identity gives a solution").1
    }

    /// The different images of `solution`. Every symmetry must keep the pieces.
    #[inline]
    pub(super) fn images(&self, solution: &[u32]) -> BTreeSet<Vec<u32>> {
        self.0.iter().map(|symmetry| symmetry.image(solution)).collect()
    }
}

impl BoardSymmetry {
    fn ranks(&self, solution: &[u32]) -> impl Iterator<Item = u32> {
        solution.iter().map(|&placement| self.ranks[placement as usize])
    }

    /// The lowest rank in the image, and the sum of all. That tells most images apart with no sorting.
    fn digest(&self, solution: &[u32]) -> (u32, u32) {
        let add = |(lowest, sum): (u32, u32), rank| (lowest.min(rank), sum.wrapping_add(rank));
        self.ranks(solution).fold((u32::MAX, 0), add)
    }

    /// The placements of the image, sorted.
    fn image(&self, solution: &[u32]) -> Vec<u32> {
        let mut image = Vec::from_iter(self.ranks(solution).map(|rank| rank & !LATER));
        image.sort_unstable();
        image
    }

    /// Whether there are pieces enough to lay the image.
    fn gives_a_solution(&self, cover: &Cover, solution: &[u32]) -> bool {
        if self.keeps_the_pieces {
            return true;
        }
        let mut used = vec![0; cover.kinds().len()];
        self.ranks(solution).all(|rank| {
            rank != NO_IMAGE && {
                let kind = cover.kind_of(rank & !LATER);
                used[kind - cover.cells] += 1;
                used[kind - cover.cells] <= cover.copies[kind]
            }
        })
    }
}

/// For each way to move the cells, the image of each placement of a piece.
#[inline]
fn images_of_placements(cover: &Cover, moves: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let with_cells = |placement| (cover.cells_of(placement), placement);
    let by_cells: HashMap<_, _, FxBuildHasher> = cover.piece_placements().map(with_cells).collect();
    let mut cells = Vec::new();
    let mut image = |moved: &[u32], placement| {
        cells.clear();
        cells.extend(cover.cells_of(placement).iter().map(|&cell| moved[cell as usize]));
        cells.sort_unstable();
        by_cells.get(cells.as_slice()).copied().unwrap_or(NO_IMAGE)
    };
    let images = |moved: &Vec<u32>| cover.piece_placements().map(|p| image(moved, p)).collect();
    moves.iter().map(images).collect()
}

/// Whether a symmetry takes each kind of piece to one kind, which has as many copies.
fn keeps_the_pieces(cover: &Cover, images: &[u32]) -> bool {
    let kind_of_image = |&placement: &u32| cover.kind_of(images[placement as usize]);
    let is_kept = |kind: usize| {
        let mut kinds = cover.users[kind].iter().map(kind_of_image);
        kinds.next().is_none_or(|first| {
            cover.copies[first] == cover.copies[kind] && kinds.all(|other| other == first)
        })
    };
    !images.contains(&NO_IMAGE) && cover.kinds().all(is_kept)
}

/// The openings of the item that promises the least work, each sorted, in ascending order.
#[inline]
fn best_openings(cover: &Cover, symmetries: &[&Vec<u32>]) -> Vec<Vec<u32>> {
    let images = |placement: u32| symmetries.iter().map(move |images| images[placement as usize]);
    let least = |placement| images(placement).fold(placement, u32::min);
    let firsts = Vec::from_iter(cover.piece_placements().map(least));
    let mut sizes = vec![0_u32; firsts.len()];
    firsts.iter().for_each(|&first| sizes[first as usize] += 1);

    let firsts_of = |item: usize| {
        BTreeSet::from_iter(cover.users[item].iter().filter_map(|&user| firsts.get(user as usize)))
    };
    // Few openings are good. It is bad if a solution has several of their placements, as it has with
    // four corners or two copies, since it may then be found from each.
    let cost = |item: usize| {
        let firsts = firsts_of(item);
        let placements: u128 = firsts.iter().map(|&&first| u128::from(sizes[first as usize])).sum();
        let cost = firsts.len() as u128 * placements * u128::from(cover.copies[item]);
        (cost > 0).then(|| (cost / cover.users[item].len() as u128, item))
    };
    let Some((_, item)) = (0..cover.needed).filter_map(cost).min() else { return Vec::new() };
    let opening = |&first| BTreeSet::from_iter(images(first)).into_iter().collect();
    firsts_of(item).into_iter().map(opening).collect()
}
