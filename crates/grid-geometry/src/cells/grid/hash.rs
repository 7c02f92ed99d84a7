//! Hashing grids and views. Equal ones have equal hashes, however their cells are stored.

use core::hash::{Hash, Hasher};

use super::{Grid, GridView, step};

/// How many cells of a row are hashed together. If they are bytes, they fill one word.
const CELLS_PER_GROUP: usize = 8;

/// How many words a hasher is given at a time.
const WORDS_PER_BATCH: usize = 16;

impl<T: Hash, const N: usize> Hash for GridView<'_, T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut hasher = BatchingHasher {
            state,
            words: &mut [0; WORDS_PER_BATCH],
            word_count: 0,
            word: 0,
            used_bytes: 0,
        };
        hasher.add(self.size().0.iter());
        match (self.layout.size.width(), self.layout.strides[0]) {
            // Tiles of this width are common, so they get a copy of the code with constants.
            (CELLS_PER_GROUP, 1) => self.hash_rows(CELLS_PER_GROUP, 1, &mut hasher),
            (width, stride) => self.hash_rows(width, stride, &mut hasher),
        }
        flush(&hasher.words[..hasher.word_count], hasher.state);
    }
}

impl<T: Hash, const N: usize> GridView<'_, T, N> {
    #[inline(always)]
    fn hash_rows(&self, width: usize, stride: isize, hasher: &mut BatchingHasher<'_, impl Hasher>) {
        self.layout.for_each_row(
            self.layout,
            #[inline(always)]
            |start, _| {
                let cell = |x| &self.buffer[step(start, stride, x)];
                for left in (0..width / CELLS_PER_GROUP).map(|group| group * CELLS_PER_GROUP) {
                    if stride == 1 {
                        let group = &self.buffer[start + left..][..CELLS_PER_GROUP];
                        hasher.add_group(|x| &group[x]);
                    } else {
                        hasher.add_group(|x| cell(left + x));
                    }
                }
                let leftover = width - width % CELLS_PER_GROUP..width;
                hasher.add(leftover.map(cell));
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

/// Packs the bytes that cells write into words, and passes many words at a time to the real hasher.
/// A call to a hasher costs far more than hashing one more byte.
struct BatchingHasher<'a, H> {
    state: &'a mut H,
    /// The first `word_count` of these are waiting to be passed on.
    words: &'a mut [u64; WORDS_PER_BATCH],
    word_count: usize,
    /// The next word, of which `used_bytes` bytes are filled.
    word: u64,
    used_bytes: usize,
}

impl<H: Hasher> BatchingHasher<'_, H> {
    /// Hashes the values, and then ends the current word.
    #[inline(always)]
    fn add<'v, V: Hash + 'v>(&mut self, values: impl Iterator<Item = &'v V>) {
        for value in values {
            V::hash(value, self);
        }
        self.end_word();
    }

    /// Like [`add`](Self::add), for one group of cells. The loop is written out, so that each shift
    /// in [`push`](Self::push) is known at compile time.
    #[inline(always)]
    fn add_group<'v, V: Hash + 'v>(&mut self, value: impl Fn(usize) -> &'v V) {
        macro_rules! hash_each {
            ($($x:literal)*) => { $(V::hash(value($x), self);)* };
        }
        hash_each!(0 1 2 3 4 5 6 7);
        self.end_word();
    }

    /// Appends the lowest `length` bytes of `value`. Its other bytes must be 0.
    #[inline(always)]
    fn push(&mut self, value: u64, length: usize) {
        if self.used_bytes + length > 8 {
            self.end_word();
        }
        self.word |= value << (8 * self.used_bytes);
        self.used_bytes += length;
    }

    #[inline(always)]
    fn end_word(&mut self) {
        if self.used_bytes > 0 {
            if self.word_count >= WORDS_PER_BATCH {
                self.word_count = 0;
                flush(self.words, self.state);
            }
            self.words[self.word_count] = self.word;
            self.word_count += 1;
            self.word = 0;
            self.used_bytes = 0;
        }
    }
}

/// Passes `words` to the real hasher. This is never inlined, so that a cell's own `hash` stays
/// small enough to be inlined.
#[inline(never)]
fn flush(words: &[u64], state: &mut impl Hasher) {
    u64::hash_slice(words, state);
}

impl<H: Hasher> Hasher for BatchingHasher<'_, H> {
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
