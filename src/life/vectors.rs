//! Which vector instructions the steppers use.

use std::{env, sync::LazyLock};

use fearless_simd::{Level, dispatch, prelude::*};

/// The widest that the processor has. `VOXLIFE_VECTOR_BITS` narrows them, so that one machine can
/// measure what others would do.
pub(super) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let widest = Level::new();
        match env::var("VOXLIFE_VECTOR_BITS").as_deref() {
            #[cfg(target_arch = "x86_64")]
            Ok("256") => widest.as_avx2().map_or(widest, Level::Avx2),
            Ok("128") => Level::baseline(),
            _ => widest,
        }
    });
    *LEVEL
}

/// The width in bits of the vectors that this machine steps with.
pub fn vector_bits() -> usize {
    fn lanes<S: Simd>(_: S) -> usize {
        S::u64s::LEN
    }
    dispatch!(level(), simd => lanes(simd)) * 64
}
