//! What the graphics device can do.

use std::{cell::Cell, env, ops::Range, panic, sync::Once, time::Duration};

use anyhow::{Result, ensure};
use bevy::prelude::*;
use indicatif::HumanBytes;
use voxlife::life::Shading;

use super::{Passes, Sampling};
use crate::game::Limit;

/// Beyond this, 32-bit floats no longer place a ray within a cell.
const LONGEST_SIDE: u32 = 1 << 16;

#[derive(Resource, Clone, Copy)]
pub struct Device {
    pub is_software: bool,
    pub largest_buffer: u64,
    pub largest_picture: u32,
    pub trial: Trial,
}

/// What `VOXLIFE_DEVICE` makes a device act out, so that tests reach it on any driver.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trial {
    #[default]
    None,
    /// Software gets the quality of a graphics card.
    Card,
    Lost,
    Stalled,
}

/// Runs work that tells of its failure by a panic, and gives the panic's words unprinted.
pub fn catching<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                usual(info)
            }
        }));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    outcome.map_err(|cause| {
        let words = cause.downcast_ref::<String>().map(String::as_str);
        words.or(cause.downcast_ref::<&str>().copied()).unwrap_or_default().into()
    })
}

impl Device {
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        let limits = adapter.limits();
        let trial = match env::var("VOXLIFE_DEVICE").as_deref() {
            Ok("card") => Trial::Card,
            Ok("lost") => Trial::Lost,
            Ok("stalled") => Trial::Stalled,
            _ => Trial::None,
        };
        Self {
            trial,
            is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu
                && trial != Trial::Card,
            largest_buffer: limits
                .max_storage_buffer_binding_size
                .min(limits.max_buffer_size)
                .min(1 << 30),
            largest_picture: limits.max_texture_dimension_2d,
        }
    }

    /// How long one sample may take.
    pub fn patience(self) -> Duration {
        Duration::from_secs(match self.trial {
            Trial::Stalled => 0,
            _ if self.is_software => 600,
            _ => 30,
        })
    }

    /// The samples that a still gets.
    pub fn still_samples(self) -> u32 {
        if self.is_software { 10 } else { 48 }
    }

    /// The samples of a film's frame, for which the eye has less time.
    pub fn film_samples(self) -> u32 {
        if self.is_software { 3 } else { 12 }
    }

    pub fn finely(self, samples: Range<u32>) -> Sampling {
        let shadow_texels = if self.is_software { 512 } else { 2048 };
        Sampling { shadow_texels, passes: Passes::Averaged(samples) }
    }

    pub fn check_resolution(self, resolution: [u32; 2]) -> Result<()> {
        let limit = self.largest_picture;
        ensure!(
            resolution.iter().all(|&side| side <= limit),
            "this graphics device's limit is {limit} pixels a side"
        );
        Ok(())
    }

    pub fn limit(self) -> Limit {
        Box::new(move |size, rule| {
            let states = rule.states();
            ensure!(
                size.sides().iter().all(|&side| side <= LONGEST_SIDE),
                "a world of {size} is too large for the window, whose limit is 65,536 cells a side"
            );
            let plane = u64::from(size.width().div_ceil(64))
                * 8
                * u64::from(size.height())
                * u64::from(size.depth());
            let planes = 1 + u16::BITS - (states - 2).leading_zeros();
            let needed = plane * u64::from(planes).max(Shading::plane_count(rule) as u64);
            ensure!(
                needed <= self.largest_buffer,
                "a world of {size} under this rule is too large for the window: it takes {}, and this graphics device's limit is {}",
                HumanBytes(needed),
                HumanBytes(self.largest_buffer)
            );
            Ok(())
        })
    }
}
