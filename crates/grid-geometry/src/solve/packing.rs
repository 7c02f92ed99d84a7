//! Filling a region exactly with given pieces.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter;

use crate::{Group, Orientation, Point, Shape, Signed, Symmetry};

/// The puzzle of filling a region with pieces: each used once, with no gap and no overlap.
///
/// Pieces of the same shape are interchangeable, so swapping them is no new solution. The search
/// is exhaustive and its time exponential in the number of pieces; it suits a dozen or two.
///
/// ```
/// use grid_geometry::{Group, Packing, Point2, Shape};
///
/// let dominoes = vec![Shape::solid(Point2::new(2, 1)); 3];
/// let puzzle = Packing::new(&Shape::solid(Point2::new(3, 2)), &dominoes, Group::Rotations);
/// assert_eq!(puzzle.solutions().count(), 3);
/// assert_eq!(puzzle.distinct_solutions(Group::Full).count(), 2);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "Tiling", alias = "ExactCover")]
pub struct Packing<T, const N: usize> {
    region: Shape<T, N>,
    /// The region's points in the order in which they are filled.
    cells: Vec<Point<T, N>>,
    /// For each different shape, the indices of the pieces that have it.
    kinds: Vec<Vec<usize>>,
    /// For each cell, the ways to lay a piece so that it is the first cell covered.
    placements: Vec<Vec<Placement>>,
    areas_agree: bool,
}

#[derive(Clone, Debug)]
struct Placement {
    kind: usize,
    cells: Vec<usize>,
    /// Which of the 64 cells from its first it covers. Most clashes show here.
    near: u64,
}

impl<T: Signed, const N: usize> Packing<T, N> {
    /// The puzzle in which `pieces` may be turned by `group`. An empty piece makes it unsolvable.
    pub fn new(region: &Shape<T, N>, pieces: &[Shape<T, N>], group: Group) -> Self {
        // Filling along the shortest side first finds dead ends soonest.
        let mut axes: [usize; N] = core::array::from_fn(|axis| axis);
        let size = region.bounds().size();
        axes.sort_by_key(|&axis| Reverse(size[axis]));
        let key = |point: &Point<T, N>| axes.map(|axis| point[axis]);
        let mut cells = region.points().to_vec();
        cells.sort_by_key(key);

        let (mut shapes, mut kinds) = (Vec::new(), Vec::<Vec<usize>>::new());
        for (index, shape) in pieces.iter().map(|piece| piece.canonical(group)).enumerate() {
            match shapes.iter().position(|known| *known == shape) {
                Some(kind) => kinds[kind].push(index),
                None => {
                    shapes.push(shape);
                    kinds.push(alloc::vec![index]);
                }
            }
        }

        let mut placements = alloc::vec![Vec::new(); cells.len()];
        for (kind, shape) in shapes.iter().enumerate() {
            for (_, image) in shape.distinct_orientations(group) {
                let Some(anchor) = image.points().iter().copied().min_by_key(key) else { continue };
                for (first, &at) in cells.iter().enumerate() {
                    let find = |&point| {
                        cells.binary_search_by_key(&key(&at.checked_add(point - anchor)?), key).ok()
                    };
                    if let Some(cells) = image.points().iter().map(find).collect::<Option<Vec<_>>>()
                    {
                        let near = cells
                            .iter()
                            .map(|cell| 1_u64.unbounded_shl((cell - first) as u32))
                            .sum();
                        placements[first].push(Placement { kind, cells, near });
                    }
                }
            }
        }
        let areas_agree = pieces.iter().all(|piece| !piece.is_empty())
            && pieces.iter().map(Shape::len).sum::<usize>() == region.len();
        Self { region: region.clone(), cells, kinds, placements, areas_agree }
    }

    /// Every solution, found as it is asked for: for each piece, the region's points that it covers.
    /// The region is a [`Shape`], so those count from the origin.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Vec<Point<T, N>>>> {
        let mut search = self.areas_agree.then(|| Search::new(self));
        iter::from_fn(move || search.as_mut()?.next_solution())
    }

    /// One of each set of solutions that the region's symmetries within `group` turn into each
    /// other. Solutions are compared by how they cut the region, so a mirror image may swap a
    /// left-handed piece with a right-handed one.
    pub fn distinct_solutions(&self, group: Group) -> impl Iterator<Item = Vec<Vec<Point<T, N>>>> {
        let (symmetries, size) = (self.region.symmetries(group), self.region.bounds().size());
        let cut = move |solution: &[Vec<Point<T, N>>], turn: Orientation<N>| {
            let turned = |piece: &Vec<_>| {
                piece.iter().map(|&point| turn.apply_to_cell(point, size)).collect()
            };
            solution.iter().map(turned).collect::<BTreeSet<BTreeSet<_>>>()
        };
        let mut seen = BTreeSet::new();
        self.solutions().filter(move |solution| {
            seen.insert(symmetries.iter().map(|&turn| cut(solution, turn)).min())
        })
    }
}

/// A depth-first search that always covers the first empty cell, and can pause at a solution.
struct Search<'a, T, const N: usize> {
    puzzle: &'a Packing<T, N>,
    /// A bit a cell, and a spare word.
    filled: Vec<u64>,
    unused: Vec<usize>,
    /// The cell and the index of each placement made.
    made: Vec<(usize, usize)>,
    started: bool,
}

impl<'a, T: Signed, const N: usize> Search<'a, T, N> {
    fn new(puzzle: &'a Packing<T, N>) -> Self {
        let filled = alloc::vec![0; puzzle.cells.len() / 64 + 2];
        Self {
            puzzle,
            filled,
            unused: puzzle.kinds.iter().map(Vec::len).collect(),
            made: Vec::new(),
            started: false,
        }
    }

    fn next_solution(&mut self) -> Option<Vec<Vec<Point<T, N>>>> {
        let (mut cell, mut from) = if self.started { self.take_back()? } else { (0, 0) };
        self.started = true;
        while cell < self.puzzle.cells.len() {
            let near = crate::cells::bits::window(&self.filled, cell as i64);
            let options = &self.puzzle.placements[cell];
            let fits = |option: &Placement| {
                (option.near & near == 0) & (self.unused[option.kind] > 0)
                    && !option.cells.iter().any(|&cell| self.is_filled(cell))
            };
            let Some(skipped) = options[from..].iter().position(fits) else {
                (cell, from) = self.take_back()?;
                continue;
            };
            let option = &options[from + skipped];
            self.toggle(option);
            self.unused[option.kind] -= 1;
            self.made.push((cell, from + skipped));
            from = 0;
            while self.is_filled(cell) {
                cell += 1;
            }
        }
        Some(self.solution())
    }

    /// Undoes the last placement, and says where to go on.
    fn take_back(&mut self) -> Option<(usize, usize)> {
        let (cell, index) = self.made.pop()?;
        let option = &self.puzzle.placements[cell][index];
        self.toggle(option);
        self.unused[option.kind] += 1;
        Some((cell, index + 1))
    }

    fn is_filled(&self, cell: usize) -> bool {
        self.filled[cell / 64] >> (cell % 64) & 1 == 1
    }

    fn toggle(&mut self, placement: &Placement) {
        placement.cells.iter().for_each(|cell| self.filled[cell / 64] ^= 1 << (cell % 64));
    }

    fn solution(&self) -> Vec<Vec<Point<T, N>>> {
        let mut solution = alloc::vec![Vec::new(); self.made.len()];
        let mut used = alloc::vec![0; self.unused.len()];
        for &(cell, index) in &self.made {
            let Placement { kind, cells, .. } = &self.puzzle.placements[cell][index];
            solution[self.puzzle.kinds[*kind][used[*kind]]] =
                cells.iter().map(|&cell| self.puzzle.cells[cell]).collect();
            used[*kind] += 1;
        }
        solution
    }
}
