//! Hashing grids and views. Equal ones hash alike, however their cells are stored.

use core::hash::{Hash, Hasher};

use super::{Grid, GridView, step};

/// How many cells of a row are hashed in one go. If they are bytes, they make one word.
const GROUP: usize = 8;

/// How many words a hasher is given at a time.
const BATCH: usize = 16;

impl<T: Hash, const N: usize> Hash for GridView<'_, T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut batch = Batch { state, words: &mut [0; BATCH], count: 0, word: 0, used: 0 };
        batch.add(self.size().0.iter());
        match (self.layout.size.width(), self.layout.strides[0]) {
            // The usual tile gets a copy of the code in which both numbers are known.
            (GROUP, 1) => self.hash_rows(GROUP, 1, &mut batch),
            (width, stride) => self.hash_rows(width, stride, &mut batch),
        }
        pass_on(&batch.words[..batch.count], batch.state);
    }
}

impl<T: Hash, const N: usize> GridView<'_, T, N> {
    #[inline(always)]
    fn hash_rows(&self, width: usize, stride: isize, batch: &mut Batch<'_, impl Hasher>) {
        self.layout.for_each_row(
            self.layout,
            #[inline(always)]
            |start, _| {
                let cell = |x| &self.buffer[step(start, stride, x)];
                for left in (0..width / GROUP).map(|group| group * GROUP) {
                    if stride == 1 {
                        let group = &self.buffer[start + left..][..GROUP];
                        batch.add_group(|x| &group[x]);
                    } else {
                        batch.add_group(|x| cell(left + x));
                    }
                }
                batch.add((width - width % GROUP..width).map(cell));
            },
        );
    }
}

impl<T: Hash, const N: usize> Hash for Grid<T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}

/// Packs what cells write into words, and passes those on many at a time, because each call to a
/// hasher costs far more than a byte does.
struct Batch<'a, H> {
    state: &'a mut H,
    /// The first `count` of these are waiting to be passed on.
    words: &'a mut [u64; BATCH],
    count: usize,
    /// The next word, of which `used` bytes are filled.
    word: u64,
    used: usize,
}

impl<H: Hasher> Batch<'_, H> {
    #[inline(always)]
    fn add<'v, V: Hash + 'v>(&mut self, values: impl Iterator<Item = &'v V>) {
        for value in values {
            V::hash(value, self);
        }
        self.end_word();
    }

    /// As [`add`](Self::add), for a group. With no loop, each shift is known at compile time.
    #[inline(always)]
    fn add_group<'v, V: Hash + 'v>(&mut self, value: impl Fn(usize) -> &'v V) {
        macro_rules! hash_each {
            ($($x:literal)*) => { $(V::hash(value($x), self);)* };
        }
        hash_each!(0 1 2 3 4 5 6 7);
        self.end_word();
    }

    /// Appends the lowest `length` bytes of `value`, which has no others.
    #[inline(always)]
    fn push(&mut self, value: u64, length: usize) {
        if self.used + length > 8 {
            self.end_word();
        }
        self.word |= value << (8 * self.used);
        self.used += length;
    }

    #[inline(always)]
    fn end_word(&mut self) {
        if self.used > 0 {
            if self.count >= BATCH {
                self.count = 0;
                pass_on(self.words, self.state);
            }
            self.words[self.count] = self.word;
            (self.count, self.word, self.used) = (self.count + 1, 0, 0);
        }
    }
}

/// It is kept out of line, so that a cell's own `hash` stays small enough to be inlined.
#[inline(never)]
fn pass_on(words: &[u64], state: &mut impl Hasher) {
    u64::hash_slice(words, state);
}

impl<H: Hasher> Hasher for Batch<'_, H> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for bytes in bytes.chunks(8) {
            let mut padded = [0; 8];
            padded[..bytes.len()].copy_from_slice(bytes);
            self.push(u64::from_le_bytes(padded), bytes.len());
        }
    }

    #[inline(always)]
    fn write_u8(&mut self, byte: u8) {
        self.push(byte.into(), 1);
    }

    #[inline(always)]
    fn write_u32(&mut self, value: u32) {
        self.push(value.into(), 4);
    }

    fn finish(&self) -> u64 {
        self.state.finish()
    }
}
