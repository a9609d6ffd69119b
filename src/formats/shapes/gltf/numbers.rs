//! The numbers in glTF's buffers. Every index and length is checked.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    fs,
    path::{Component, Path},
};

use super::document::{Accessor, GltfFile};
use crate::formats::{
    error::{INPUT_LIMIT, ReadError, ReadResult, too_large},
    shapes::mesh::check_count,
    text::excerpt,
};

pub(super) fn damaged() -> ReadError {
    ReadError::new("it is not a whole glTF file: it is cut short, or damaged")
}

/// Each is loaded when it is first needed, since some hold only pictures or animations.
pub(super) struct Buffers<'a> {
    document: &'a GltfFile,
    /// The binary part of a glb file.
    own: &'a [u8],
    folder: Option<&'a Path>,
    loaded: Vec<OnceCell<ReadResult<Cow<'a, [u8]>>>>,
    room: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a GltfFile, own: &'a [u8], folder: Option<&'a Path>) -> Self {
        let loaded = document.buffers.iter().map(|_| OnceCell::new()).collect();
        Self { document, own, folder, loaded, room: INPUT_LIMIT.into() }
    }

    fn load(&self, uri: &str) -> ReadResult<Vec<u8>> {
        if let Ok(data) = data_url::DataUrl::process(uri) {
            return Ok(data.decode_to_vec().map_err(|_| damaged())?.0);
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let fault = |cause: &str| ReadError::new(format!("its buffer {} {cause}", excerpt(&name)));
        // A stranger's file must not read whatever it likes.
        if !Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(fault("lies outside its folder; put it there, or export a .glb"));
        }
        let path = self.folder.map(|folder| folder.join(&name)).filter(|path| path.is_file());
        let path = path.ok_or_else(|| fault("is not beside it"))?;
        let failed = |error| fault(&format!("cannot be read: {error}"));
        let length = path.metadata().map_err(failed)?.len();
        self.room.set(self.room.get().checked_sub(length).ok_or_else(too_large)?);
        fs::read(path).map_err(failed)
    }

    fn bytes(&self, buffer: usize) -> ReadResult<&[u8]> {
        let load = || match &self.document.buffers[buffer].uri {
            Some(uri) => self.load(uri).map(Cow::Owned),
            None => Ok(self.own.into()),
        };
        self.loaded
            .get(buffer)
            .ok_or_else(damaged)?
            .get_or_init(load)
            .as_deref()
            .map_err(Clone::clone)
    }

    /// `place` says where the items lie, and `kind` what their numbers are.
    fn dense<const N: usize>(
        &self,
        place: &Accessor,
        kind: &Accessor,
        count: usize,
    ) -> ReadResult<Vec<[f64; N]>> {
        check_count(count.saturating_mul(N) / 3)?;
        let Some(view) = place.buffer_view else { return Ok(vec![[0.0; N]; count]) };
        let view = self.document.buffer_views.get(view).ok_or_else(damaged)?;
        let (size, unit, number): (usize, f64, fn(&[u8]) -> f64) = match kind.component_type {
            5120 => (1, 127.0, |bytes| bytes[0].cast_signed().into()),
            5121 => (1, 255.0, |bytes| bytes[0].into()),
            5122 => (2, 32767.0, |bytes| i16::from_le_bytes(bytes.as_chunks().0[0]).into()),
            5123 => (2, 65535.0, |bytes| u16::from_le_bytes(bytes.as_chunks().0[0]).into()),
            5125 => (4, 1.0, |bytes| u32::from_le_bytes(bytes.as_chunks().0[0]).into()),
            5126 => (4, 1.0, |bytes| f32::from_le_bytes(bytes.as_chunks().0[0]).into()),
            _ => return Err(damaged()),
        };
        let unit = if kind.normalized { unit } else { 1.0 };
        let bytes = self.bytes(view.buffer)?.get(view.byte_offset..);
        let bytes = bytes.and_then(|bytes| bytes.get(..view.byte_length)?.get(place.byte_offset..));
        let items = bytes.ok_or_else(damaged)?.chunks(view.byte_stride.max(size * N)).take(count);
        let item = |item: &[u8]| {
            (item.len() >= size * N)
                .then(|| std::array::from_fn(|i| number(&item[i * size..]) / unit))
        };
        let items: Vec<_> = items.map_while(item).collect();
        if items.len() == count { Ok(items) } else { Err(damaged()) }
    }

    /// An accessor's items, each of `N` numbers.
    pub fn items<const N: usize>(&self, accessor: usize) -> ReadResult<Vec<[f64; N]>> {
        let accessor = self.document.accessors.get(accessor).ok_or_else(damaged)?;
        let mut items = self.dense(accessor, accessor, accessor.count)?;
        if let Some(sparse) = &accessor.sparse {
            let indices = self.dense::<1>(&sparse.indices, &sparse.indices, sparse.count)?;
            for ([index], value) in
                indices.into_iter().zip(self.dense(&sparse.values, accessor, sparse.count)?)
            {
                *items.get_mut(index as usize).ok_or_else(damaged)? = value;
            }
        }
        Ok(items)
    }
}
