//! Which vector instructions the kernels use.

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::Level;

/// The index in [`VectorPath::ALL`] of the path that [`VectorPath::set_as_limit`] chose. It is
/// `u8::MAX` until that is called.
static CHOSEN: AtomicU8 = AtomicU8::new(u8::MAX);

/// A set of vector instructions that the kernels are compiled for.
///
/// The best one that the CPU has is chosen at run time, and all give the same results. This type
/// is for testing and timing the others. Without the `std` feature there is no detection, and only
/// what the build's target guarantees is available.
///
/// ```
/// use grid_geometry::VectorPath;
///
/// for path in VectorPath::available() {
///     path.set_as_limit();
///     assert_eq!(VectorPath::current(), path);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorPath {
    /// What every CPU of the build's target has: SSE2 on x86-64, NEON on AArch64, and no vectors
    /// elsewhere.
    Portable,
    /// x86-64-v2.
    Sse42,
    /// x86-64-v3.
    Avx2,
    /// AVX-512 as of Ice Lake and Zen 4.
    Avx512,
}

impl VectorPath {
    const ALL: [Self; 4] = [Self::Portable, Self::Sse42, Self::Avx2, Self::Avx512];

    /// The paths that this CPU can run, narrowest first.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.into_iter().filter(|path| path.level().is_some())
    }

    /// The path in use.
    pub fn current() -> Self {
        Self::chosen().or_else(|| Self::available().next_back()).unwrap_or(Self::Portable)
    }

    /// Makes the whole process use this path. If the CPU lacks it, the widest available path below
    /// it is used.
    pub fn set_as_limit(self) {
        let widest = Self::available().rfind(|&path| path as u8 <= self as u8);
        CHOSEN.store(widest.unwrap_or(Self::Portable) as u8, Ordering::Relaxed);
    }

    /// The path in use, for this workspace's own kernels. This is not a stable interface, because
    /// `Level` belongs to another crate.
    #[doc(hidden)]
    #[inline]
    pub fn current_level() -> Level {
        Self::chosen().and_then(Self::level).unwrap_or_else(best_level)
    }

    #[inline]
    fn chosen() -> Option<Self> {
        Self::ALL.get(usize::from(CHOSEN.load(Ordering::Relaxed))).copied()
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline]
    fn level(self) -> Option<Level> {
        match self {
            Self::Portable => Some(Level::baseline()),
            Self::Sse42 => best_level().as_sse4_2().map(Level::Sse4_2),
            Self::Avx2 => best_level().as_avx2().map(Level::Avx2),
            Self::Avx512 => best_level().as_avx512().map(Level::Avx512),
        }
    }

    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    #[inline]
    fn level(self) -> Option<Level> {
        (self == Self::Portable).then(Level::baseline)
    }
}

#[inline]
fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Whether values of this type are small and simple enough to be worth processing in vectors.
#[inline(always)]
pub(crate) const fn suits_vectors<T>() -> bool {
    size_of::<T>() <= 8 && !core::mem::needs_drop::<T>()
}

/// Prints `portable`, `sse4.2`, `avx2` or `avx512`.
impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Sse42 => "sse4.2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}
