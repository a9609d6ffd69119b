//! Zeroed memory that starts on a cache line, so that no vector load straddles two.

use std::ops::{Deref, DerefMut};

/// Words in a cache line, and in the widest vector.
pub(super) const LINE: usize = 8;

#[derive(Default)]
pub(super) struct Words {
    buffer: Vec<u64>,
    start: usize,
    len: usize,
}

impl Words {
    /// Over-allocating keeps the system's lazily zeroed pages, which an aligned type would lose.
    pub fn zeroed(len: usize) -> Self {
        let buffer = vec![0; len + LINE - 1];
        let start = buffer.as_ptr().addr().wrapping_neg() / size_of::<u64>() % LINE;
        Self { buffer, start, len }
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl FromIterator<u64> for Words {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let values: Vec<u64> = values.into_iter().collect();
        let mut words = Self::zeroed(values.len());
        words.copy_from_slice(&values);
        words
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.buffer[self.start..self.start + self.len]
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.buffer[self.start..self.start + self.len]
    }
}

/// The indices of a word's set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// The bits `from..to` of a row that fall into its word number `index`.
pub(super) fn span_mask(index: usize, from: u32, to: u32) -> u64 {
    let below = |x: u32| {
        let bits = x.saturating_sub(index as u32 * 64);
        if bits >= 64 { !0 } else { (1 << bits) - 1 }
    };
    below(to) & !below(from)
}

/// SplitMix64's finaliser. Seeds depend on it, so it may never change.
pub(crate) fn scramble(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// The bit planes that count a dying cell's age, from 1 to `states - 2`.
pub(super) fn age_planes(states: u16) -> usize {
    (u16::BITS - (states - 2).leading_zeros()) as usize
}

/// The words of a row, and those of a layer, which is whole cache lines.
pub(super) fn row_and_layer_words(width: u32, height: u32) -> [usize; 2] {
    let row = width.div_ceil(64) as usize;
    [row, (row * height as usize).next_multiple_of(LINE)]
}

/// Asks for a cache line early. A world larger than the cache would otherwise wait for memory
/// between its bursts of arithmetic.
#[inline(always)]
pub(super) fn prefetch(address: *const u64) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "the intrinsic has no safe form")]
    // SAFETY: every x86-64 has SSE, and a prefetch is a hint that never faults, at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
    _ = address;
}
