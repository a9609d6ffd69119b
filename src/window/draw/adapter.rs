//! Choosing a graphics adapter that works. Bevy panics on one that does not, so each is tried first.

use std::env;

use anyhow::{Result, bail};
use bevy::{render::settings::WgpuSettings, tasks::block_on};
use wgpu::{
    Adapter, Backend, Backends, Device, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor,
    PowerPreference, Queue, TextureFormat,
};

use super::{
    device::catching,
    program::{Laying, Program, Target},
};

const ADVICE: &str = "Install your graphics card's Vulkan, Metal or DirectX 12 driver, or Mesa's \
    software one (on Debian and Ubuntu: mesa-vulkan-drivers). `voxlife term` needs none";

pub struct Chosen {
    pub adapter: Adapter,
    /// What it was tried on. The window leaves these unused, since Bevy asks for its own.
    pub device: Device,
    pub queue: Queue,
    /// Whether a better one has failed.
    is_second_choice: bool,
}

impl Chosen {
    /// What makes Bevy take the same. Left to itself, it also sees which can draw to the window.
    pub fn into_settings(self) -> WgpuSettings {
        let info = self.adapter.get_info();
        let adapter_name = self.is_second_choice.then_some(info.name);
        WgpuSettings { backends: Some(info.backend.into()), adapter_name, ..Default::default() }
    }
}

/// The best adapter that gives a device and compiles a shader.
pub fn find_adapter() -> Result<Chosen> {
    let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
    let mut adapters = block_on(instance.enumerate_adapters(Backends::all()));
    let wanted = env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
    adapters.retain(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted));
    let saves_power = PowerPreference::from_env() == Some(PowerPreference::LowPower);
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::IntegratedGpu if saves_power => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other | DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    });
    let mut failures = Vec::new();
    for adapter in adapters {
        let cause = match try_out(&adapter) {
            Ok((device, queue)) => {
                return Ok(Chosen {
                    adapter,
                    device,
                    queue,
                    is_second_choice: !failures.is_empty(),
                });
            }
            Err(cause) => cause,
        };
        let info = adapter.get_info();
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        failures.push(format!("{} ({}) failed: {cause:.300}. ", info.name, info.backend));
    }
    bail!("no usable graphics driver was found. {}{ADVICE}", failures.concat())
}

fn try_out(adapter: &Adapter) -> Result<(Device, Queue), String> {
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    catching(|| {
        let (device, queue) =
            block_on(adapter.request_device(&wanted)).map_err(|error| error.to_string())?;
        let target = Target { colour: Some(TextureFormat::Rgba8UnormSrgb), has_depth: true };
        Program::Picture(Laying::Copied).build(&device, target);
        // Direct3D's compiler refuses more than the others do, so it gets the hardest shader too.
        if adapter.get_info().backend == Backend::Dx12 {
            Program::Cells(Default::default()).build(&device, target);
        }
        Ok((device, queue))
    })?
}
