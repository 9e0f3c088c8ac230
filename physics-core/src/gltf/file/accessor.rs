//! Reads accessors: interleaved, sparse and quantised ones too. The gltf crate's own readers panic on a file whose
//! counts and offsets do not fit, so only its types are used.

use gltf::json::Accessor;
use gltf::json::accessor::ComponentType;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::validation::Checked;

use super::Buffers;
use crate::gltf::error::{Result, invalid, item, within};

/// How the elements of `N` components lie in a buffer view.
struct Run {
    view: usize,
    offset: u64,
    count: u64,
    component: ComponentType,
}

impl Buffers<'_> {
    /// How many elements an accessor claims to have. Spend that before reading it.
    pub(crate) fn count(&self, accessor: usize) -> Result<u64> {
        Ok(item(&self.document.accessors, accessor, "accessor")?.count.0)
    }

    pub(crate) fn floats<const N: usize>(&mut self, accessor: usize) -> Result<Vec<[f32; N]>> {
        let record = item(&self.document.accessors, accessor, "accessor")?;
        let mut elements = match self.unpacked.get(&accessor) {
            Some(components) => components.as_chunks().0.to_vec(),
            None => self.elements(accessor, |bytes, component| {
                Some(match (component, bytes) {
                    (ComponentType::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]),
                    (ComponentType::I8, &[a]) => f32::from(a.cast_signed()),
                    (ComponentType::I16, &[a, b]) => f32::from(i16::from_le_bytes([a, b])),
                    _ => unsigned(bytes) as f32,
                })
            })?,
        };
        if let Some(full) = full_scale(record) {
            elements.as_flattened_mut().iter_mut().for_each(|value| *value = (*value / full).max(-1.0));
        }
        Ok(elements)
    }

    pub(crate) fn integers<const N: usize>(&mut self, accessor: usize) -> Result<Vec<[u32; N]>> {
        if let Some(components) = self.unpacked.get(&accessor) {
            return Ok(components.as_chunks().0.iter().map(|element| element.map(|it| it as u32)).collect());
        }
        self.elements(accessor, |bytes, component| (component != ComponentType::F32).then(|| unsigned(bytes)))
    }

    /// `convert` makes a component from its bytes, or gives `None` for a type that it does not take.
    fn elements<T: Copy + Default, const N: usize>(
        &mut self,
        index: usize,
        convert: impl Fn(&[u8], ComponentType) -> Option<T>,
    ) -> Result<Vec<[T; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        within(format_args!("accessor {index}"), || {
            let component = component_type::<N>(accessor)?;
            let convert = |bytes: &[u8]| convert(bytes, component);
            let (offset, count) = (accessor.byte_offset.unwrap_or_default().0, accessor.count.0);
            let mut elements = match accessor.buffer_view {
                Some(view) => self.run(Run { view: view.value(), offset, count, component }, convert)?,
                None => vec![[T::default(); N]; count as usize],
            };
            if let Some(sparse) = &accessor.sparse {
                self.overlay(&mut elements, sparse, component, convert)?;
            }
            Ok(elements)
        })
    }

    fn overlay<T: Copy + Default, const N: usize>(
        &mut self,
        elements: &mut [[T; N]],
        Sparse { count, indices, values, .. }: &Sparse,
        component: ComponentType,
        convert: impl Fn(&[u8]) -> Option<T>,
    ) -> Result {
        let (count, total) = (count.0, elements.len());
        if count > total as u64 {
            return Err(invalid(format!("it has {count} sparse elements, but only {total} in all")));
        }
        let Checked::Valid(index_type) = indices.component_type else {
            return Err(invalid("its sparse indices are not unsigned integers"));
        };
        let (view, offset) = (indices.buffer_view.value(), indices.byte_offset.0);
        let indices =
            self.run(Run { view, offset, count, component: index_type.0 }, |bytes| Some(unsigned(bytes)))?;
        let (view, offset) = (values.buffer_view.value(), values.byte_offset.0);
        for ([index], value) in
            indices.into_iter().zip(self.run(Run { view, offset, count, component }, convert)?)
        {
            let beyond = || invalid(format!("it has the sparse index {index}, but only {total} elements"));
            *elements.get_mut(index as usize).ok_or_else(beyond)? = value;
        }
        Ok(())
    }

    fn run<T: Copy + Default, const N: usize>(
        &mut self,
        Run { view, offset, count, component }: Run,
        convert: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<Vec<[T; N]>> {
        let (bytes, stride) = self.view(view)?;
        let size = N * component.size();
        let stride = stride.filter(|&stride| stride != 0).unwrap_or(size);
        if stride < size {
            return Err(invalid(format!("its elements take {size} bytes, but their stride is {stride}")));
        }
        let span = count.checked_sub(1).map_or(0, |last| u128::from(last) * stride as u128 + size as u128);
        let end = u128::from(offset) + span;
        if end > bytes.len() as u128 {
            return Err(invalid(format!(
                "it ends at byte {end}, but buffer view {view} has {}",
                bytes.len()
            )));
        }
        let mut elements = vec![[T::default(); N]; count as usize];
        let bytes = &bytes[offset as usize..];
        match component.size() {
            1 => fill::<T, N, 1>(&mut elements, bytes, stride, convert),
            2 => fill::<T, N, 2>(&mut elements, bytes, stride, convert),
            _ => fill::<T, N, 4>(&mut elements, bytes, stride, convert),
        }
        .ok_or_else(|| invalid("its components must be integers"))?;
        Ok(elements)
    }
}

/// Reads components of `SIZE` bytes. Knowing the size makes each a single load.
fn fill<T, const N: usize, const SIZE: usize>(
    elements: &mut [[T; N]],
    bytes: &[u8],
    stride: usize,
    convert: impl Fn(&[u8]) -> Option<T>,
) -> Option<()> {
    for (element, bytes) in elements.iter_mut().zip(bytes.chunks(stride)) {
        for (slot, bytes) in element.iter_mut().zip(bytes.as_chunks::<SIZE>().0) {
            *slot = convert(bytes)?;
        }
    }
    Some(())
}

/// The integer that stands for 1, in a normalised accessor.
fn full_scale(accessor: &Accessor) -> Option<f32> {
    let Checked::Valid(component) = accessor.component_type else { return None };
    let full = match component.0 {
        ComponentType::I8 => 127.0,
        ComponentType::U8 => 255.0,
        ComponentType::I16 => 32767.0,
        ComponentType::U16 => 65535.0,
        ComponentType::U32 => u32::MAX as f32,
        ComponentType::F32 => return None,
    };
    accessor.normalized.then_some(full)
}

fn component_type<const N: usize>(accessor: &Accessor) -> Result<ComponentType> {
    match (accessor.type_, accessor.component_type) {
        (Checked::Valid(kind), Checked::Valid(component)) if kind.multiplicity() == N => Ok(component.0),
        (_, Checked::Invalid) => Err(invalid("its componentType is unknown")),
        _ => Err(invalid(format!("its type must have {N} components"))),
    }
}

/// Up to four little-endian bytes.
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
