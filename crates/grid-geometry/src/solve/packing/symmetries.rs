//! Uses the board's symmetries to skip most of the search, and to count each solution once.
//!
//! A symmetry turns a placement or a solution into one of its *images*. An *opening* is a placement
//! together with all its images. A rod of 3 cells in a row of 6 has two openings:
//!
//! ```text
//!   opening 1    # # # . . .    . . . # # #
//!   opening 2    . # # # . .    . . # # # .
//!                  searched        skipped
//! ```
//!
//! The search picks one item, and goes through the openings of its placements. It lays only the
//! first placement of an opening. Afterwards it rules out the whole opening, because any solution
//! that uses it is an image of a solution just seen. A last, empty opening stands for the solutions
//! that use none of the others, as when the item is a cell that stays empty.
//!
//! The search may still find several images of one solution, and only the *least* of them counts.
//! So the images must be ordered in such a way that the search is sure to find the least. For that,
//! each placement has a *rank*: those in openings come first, in the order of their numbers, and
//! then all others. Images are compared first by the lowest rank that they contain. The least image
//! then has the first placement of some opening and nothing from an earlier opening, which is
//! exactly what the search looks for.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::iter::zip;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::cover::Cover;

/// A placement's rank is its number, plus this bit if it is in no opening.
const IN_NO_OPENING: u32 = 1 << 31;
/// Stands for the image of a placement, and for its rank, if no piece has the shape of that image.
const NO_IMAGE: u32 = u32::MAX;

/// The symmetries of the board, the identity first.
pub(super) struct Symmetries(Vec<BoardSymmetry>);

struct BoardSymmetry {
    /// For each placement of a piece, the rank of its image.
    image_ranks: Vec<u32>,
    /// Whether the image of every solution is a solution too.
    ///
    /// That is not so for a mirror if the puzzle has a left-handed piece and no right-handed one.
    /// Such a symmetry can still make two solutions equal, but the openings cannot use it.
    keeps_the_pieces: bool,
}

/// A summary of an image, which orders most images without sorting their placements.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Digest {
    lowest_rank: u32,
    sum_of_ranks: u32,
}

impl Symmetries {
    /// Returns the symmetries that permute the cells as given, and the openings to search.
    #[inline]
    pub(super) fn with_openings(cover: &Cover, permutations: &[Vec<u32>]) -> (Self, Vec<Vec<u32>>) {
        let image_tables = image_tables(cover, permutations);
        let mut keeps_pieces = Vec::new();
        let mut tables_for_openings = Vec::new();
        for images in &image_tables {
            let keeps = keeps_the_pieces(cover, images);
            keeps_pieces.push(keeps);
            if keeps {
                tables_for_openings.push(images.as_slice());
            }
        }
        let mut openings = best_openings(cover, &tables_for_openings);
        openings.push(Vec::new());

        let mut ranks =
            Vec::from_iter(cover.piece_placements().map(|placement| placement | IN_NO_OPENING));
        for &placement in openings.iter().flatten() {
            ranks[placement as usize] = placement;
        }
        let rank_of = |image: u32| ranks.get(image as usize).copied().unwrap_or(NO_IMAGE);

        let mut symmetries = Vec::new();
        for (images, keeps_the_pieces) in zip(image_tables, keeps_pieces) {
            let image_ranks = images.into_iter().map(rank_of).collect();
            symmetries.push(BoardSymmetry { image_ranks, keeps_the_pieces });
        }
        (Self(symmetries), openings)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns how many different images `solution` has, or `None` if a lesser image is a solution.
    pub(super) fn image_count_if_least(&self, cover: &Cover, solution: &[u32]) -> Option<u64> {
        let (identity, others) = (&self.0[0], &self.0[1..]);
        let own_digest = identity.digest(solution);

        // The number of symmetries that leave the solution unchanged, starting with the identity.
        let mut unchanged_by = 1;
        for symmetry in others {
            let compare_in_full = || symmetry.image(solution).cmp(&identity.image(solution));
            match symmetry.digest(solution).cmp(&own_digest).then_with(compare_in_full) {
                Ordering::Less if symmetry.gives_a_solution(cover, solution) => return None,
                Ordering::Equal => unchanged_by += 1,
                _ => {}
            }
        }
        // Each different image is produced by that many symmetries.
        Some((self.len() / unchanged_by) as u64)
    }

    /// Returns the least image of `solution` that is a solution too, with its placements sorted.
    #[inline]
    pub(super) fn least_image(&self, cover: &Cover, solution: &[u32]) -> Vec<u32> {
        let valid = self.0.iter().filter(|symmetry| symmetry.gives_a_solution(cover, solution));
        let images = valid.map(|symmetry| (symmetry.digest(solution), symmetry.image(solution)));
        let (_, least) = images.min().expect("the identity gives a solution");
        least
    }

    /// Returns the different images of `solution`. Every symmetry must keep the pieces.
    #[inline]
    pub(super) fn images(&self, solution: &[u32]) -> BTreeSet<Vec<u32>> {
        self.0.iter().map(|symmetry| symmetry.image(solution)).collect()
    }
}

impl BoardSymmetry {
    /// The ranks of the placements in the image of `solution`.
    fn ranks(&self, solution: &[u32]) -> impl Iterator<Item = u32> {
        solution.iter().map(|&placement| self.image_ranks[placement as usize])
    }

    fn digest(&self, solution: &[u32]) -> Digest {
        let mut digest = Digest { lowest_rank: u32::MAX, sum_of_ranks: 0 };
        for rank in self.ranks(solution) {
            digest.lowest_rank = digest.lowest_rank.min(rank);
            digest.sum_of_ranks = digest.sum_of_ranks.wrapping_add(rank);
        }
        digest
    }

    /// The placements in the image of `solution`, sorted.
    fn image(&self, solution: &[u32]) -> Vec<u32> {
        let mut image = Vec::from_iter(self.ranks(solution).map(placement_with_rank));
        image.sort_unstable();
        image
    }

    /// Whether the puzzle has the pieces to lay the image of `solution`.
    fn gives_a_solution(&self, cover: &Cover, solution: &[u32]) -> bool {
        if self.keeps_the_pieces {
            return true;
        }
        let copies = &cover.copies[cover.kind_items()];
        let mut used = vec![0; copies.len()];
        for rank in self.ranks(solution) {
            if rank == NO_IMAGE {
                return false;
            }
            let kind = cover.kind_index_of(placement_with_rank(rank));
            used[kind] += 1;
            if used[kind] > copies[kind] {
                return false;
            }
        }
        true
    }
}

#[inline]
fn placement_with_rank(rank: u32) -> u32 {
    rank & !IN_NO_OPENING
}

/// Returns an *image table* for each permutation of the cells: the image of each placement of a
/// piece, or [`NO_IMAGE`].
#[inline]
fn image_tables(cover: &Cover, permutations: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let placement_by_cells: HashMap<_, _, FxBuildHasher> =
        cover.piece_placements().map(|placement| (cover.cells_of(placement), placement)).collect();

    let mut tables = Vec::new();
    let mut cells = Vec::new();
    for permutation in permutations {
        let mut images = Vec::with_capacity(cover.piece_placements().len());
        for placement in cover.piece_placements() {
            cells.clear();
            cells.extend(cover.cells_of(placement).iter().map(|&cell| permutation[cell as usize]));
            cells.sort_unstable();
            images.push(placement_by_cells.get(cells.as_slice()).copied().unwrap_or(NO_IMAGE));
        }
        tables.push(images);
    }
    tables
}

/// Whether the symmetry with this image table turns each kind of piece into a single kind that has
/// the same number of copies.
fn keeps_the_pieces(cover: &Cover, images: &[u32]) -> bool {
    if images.contains(&NO_IMAGE) {
        return false;
    }
    let kind_of_image = |placement: u32| cover.kind_item_of(images[placement as usize]);
    cover.kind_items().all(|kind| {
        // A piece that fits nowhere has no placements.
        let [first, others @ ..] = &cover.users[kind][..] else { return true };
        let new_kind = kind_of_image(*first);
        cover.copies[new_kind] == cover.copies[kind]
            && others.iter().all(|&other| kind_of_image(other) == new_kind)
    })
}

/// Returns the openings of the required item that promises the least work. Each opening is sorted,
/// and they are in the order of their first placements.
#[inline]
fn best_openings(cover: &Cover, image_tables: &[&[u32]]) -> Vec<Vec<u32>> {
    let images_of =
        |placement: u32| image_tables.iter().map(move |table| table[placement as usize]);

    // An opening is identified by its first placement, which has the lowest number.
    let first_image = |placement| images_of(placement).fold(placement, u32::min);
    let opening_of = Vec::from_iter(cover.piece_placements().map(first_image));
    let mut opening_sizes = vec![0_u32; opening_of.len()];
    for &opening in &opening_of {
        opening_sizes[opening as usize] += 1;
    }

    // The placements of gaps are past the end of `opening_of`, so `get` leaves them out.
    let openings_of_item = |item: usize| {
        let users = cover.users[item].iter();
        BTreeSet::from_iter(users.filter_map(|&user| opening_of.get(user as usize).copied()))
    };

    // The cost is the number of openings, times an estimate of how many of their placements one
    // solution has, since it may be found from each of those. That factor is 1 for a piece with one
    // copy, 2 for a piece with two copies, and about 4 for a corner of a rectangle.
    let cost_and_item = |item: usize| {
        let openings = openings_of_item(item);
        if openings.is_empty() {
            return None;
        }
        let size_of = |&opening: &u32| u128::from(opening_sizes[opening as usize]);
        let placements: u128 = openings.iter().map(size_of).sum();
        let copies = u128::from(cover.copies[item]);
        let users = cover.users[item].len() as u128;
        Some((openings.len() as u128 * placements * copies / users, item))
    };
    let Some((_, best_item)) = (0..cover.required_count).filter_map(cost_and_item).min() else {
        return Vec::new();
    };

    let sorted_images = |first| Vec::from_iter(BTreeSet::from_iter(images_of(first)));
    openings_of_item(best_item).into_iter().map(sorted_images).collect()
}
