//! 3MF: one object, whose parts are a body for each health or each band of layers.

use std::{
    collections::HashMap,
    io::{self, BufWriter, Seek, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    Solid,
    generations::Generations,
    print::{self, HEALTHS, MOST_TRIANGLES, Print, PrintBody, PrintUse},
};
use crate::{
    formats::{Legend, WriteError},
    life::Palette,
};

const STACK_BANDS: u32 = 4;
const PLATE_COLOUR: [u8; 3] = [70, 76, 92];
/// The lowest band's and the highest's.
const BAND_COLOURS: [[f64; 3]; 2] = [[40.0, 90.0, 220.0], [255.0, 190.0, 40.0]];

const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const MATERIALS: &str = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02";
const MODEL: &str = "3D/3dmodel.model";

struct PrintPart {
    name: String,
    colour: [u8; 3],
    body: PrintBody,
}

fn parts(
    print: &Print,
    bands: Option<u32>,
    name_band: impl Fn(usize, usize) -> String,
) -> Vec<PrintPart> {
    let mut parts =
        vec![PrintPart { name: "base".into(), colour: PLATE_COLOUR, body: PrintBody::Plate }];
    match bands {
        None => parts.extend(HEALTHS.map(|health| PrintPart {
            name: format!("{health:?}").to_lowercase(),
            colour: Palette::Classic.of_health(health),
            body: PrintBody::Health(health),
        })),
        Some(count) => {
            parts.extend(print.bands(count as usize).zip(0..).map(|((body, levels), band)| {
                let share = f64::from(band) / f64::from(count.max(2) - 1);
                let [low, high] = BAND_COLOURS;
                let colour = [0, 1, 2].map(|i| (low[i] + (high[i] - low[i]) * share) as u8);
                PrintPart { name: name_band(levels.start, levels.end - 1), colour, body }
            }))
        }
    }
    parts
}

/// Writes a part as an object, unless it is empty. Returns the number of its triangles.
fn write_part(
    print: &Print,
    part: &PrintPart,
    index: usize,
    room: usize,
    origin: [f32; 3],
    out: &mut impl Write,
) -> Result<usize, WriteError> {
    let mut numbers = HashMap::new();
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    print.skin(&part.body, &mut |triangle| {
        if triangles.len() == room {
            return print::too_many_triangles();
        }
        triangles.push(triangle.map(|corner| {
            *numbers.entry(corner.map(|value| (value + 0.0).to_bits())).or_insert_with(|| {
                vertices.push([0, 1, 2].map(|axis| corner[axis] + origin[axis]));
                vertices.len() as u32 - 1
            })
        }));
        Ok(())
    })?;
    if triangles.is_empty() {
        return Ok(0);
    }
    let (id, name) = (index + 2, &part.name);
    writeln!(
        out,
        r#"<object id="{id}" name="{name}" type="model" pid="1" pindex="{index}"><mesh><vertices>"#
    )?;
    for [x, y, z] in &vertices {
        writeln!(out, r#"<vertex x="{x}" y="{y}" z="{z}"/>"#)?;
    }
    writeln!(out, "</vertices><triangles>")?;
    for [a, b, c] in &triangles {
        writeln!(out, r#"<triangle v1="{a}" v2="{b}" v3="{c}" pid="1" p1="{index}"/>"#)?;
    }
    writeln!(out, "</triangles></mesh></object>")?;
    Ok(triangles.len())
}

/// `origin` is where the world's own origin lies, once the print is moved to the positive octant.
fn write_model(
    print: &Print,
    parts: &[PrintPart],
    legend: Legend,
    origin: [f32; 3],
    out: &mut impl Write,
) -> Result<(), WriteError> {
    let core = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02";
    let [x, y, z] = origin;
    writeln!(
        out,
        r#"{XML}<model unit="millimeter" xmlns="{core}" xmlns:m="{MATERIALS}" xmlns:voxlife="urn:voxlife">
<metadata name="Application">voxlife</metadata>
<metadata name="voxlife:legend">{legend}</metadata>
<metadata name="voxlife:origin">{x} {y} {z}</metadata>
<resources><m:colorgroup id="1">"#
    )?;
    for PrintPart { colour: [r, g, b], .. } in parts {
        writeln!(out, r##"<m:color color="#{r:02X}{g:02X}{b:02X}FF"/>"##)?;
    }
    writeln!(out, "</m:colorgroup>")?;
    let mut components = String::new();
    let mut room = MOST_TRIANGLES;
    for (index, part) in parts.iter().enumerate() {
        let triangles = write_part(print, part, index, room, origin, out)?;
        room -= triangles;
        components
            .extend((triangles > 0).then(|| format!(r#"<component objectid="{}"/>"#, index + 2)));
    }
    let id = parts.len() + 2;
    writeln!(
        out,
        r#"<object id="{id}" name="voxlife" type="model"><components>{components}</components></object>"#
    )?;
    writeln!(out, r#"</resources><build><item objectid="{id}"/></build></model>"#)?;
    Ok(out.flush()?)
}

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<Solid, WriteError> {
    let (export, first, legend) = (run.export, run.start.generation(), run.print_legend());
    let mut zip = ZipWriter::new(out);
    let options = SimpleFileOptions::DEFAULT.compression_level(Some(2));
    zip.start_file("[Content_Types].xml", options).map_err(io::Error::from)?;
    write!(zip, r#"{XML}<Types xmlns="{PACKAGE}/content-types">"#)?;
    for (extension, kind) in [
        ("rels", "openxmlformats-package.relationships"),
        ("model", "ms-package.3dmanufacturing-3dmodel"),
    ] {
        write!(
            zip,
            r#"<Default Extension="{extension}" ContentType="application/vnd.{kind}+xml"/>"#
        )?;
    }
    write!(zip, "</Types>")?;
    zip.start_file("_rels/.rels", options).map_err(io::Error::from)?;
    let kind = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";
    write!(zip, r#"{XML}<Relationships xmlns="{PACKAGE}/relationships">"#)?;
    write!(zip, r#"<Relationship Target="/{MODEL}" Id="model" Type="{kind}"/></Relationships>"#)?;
    zip.start_file(MODEL, options).map_err(io::Error::from)?;

    let bands = export.bands.or(export.stack.then_some(STACK_BANDS));
    let name_band = |low: usize, high: usize| {
        if export.stack {
            let [low, high] =
                [low, high].map(|level| first.saturating_add(level as u64 * export.every));
            format!("generations {low} to {high}")
        } else {
            format!("layers {low} to {high}")
        }
    };
    let solid = print::with(run, PrintUse::Bodies { by_health: bands.is_none() }, |print| {
        let mut origin = [f32::MIN; 3];
        let solid = print.measure(&mut |triangle| {
            for corner in triangle {
                origin = [0, 1, 2].map(|axis| origin[axis].max(-corner[axis]));
            }
            Ok(())
        })?;
        // Across the bed, a print that is clear of the axes stays where it is.
        let origin = [origin[0].max(0.0), origin[1].max(0.0), origin[2]];
        let legend = Legend { floor: Some(print.floor()), ..legend };
        write_model(
            print,
            &parts(print, bands, name_band),
            legend,
            origin,
            &mut BufWriter::new(&mut zip),
        )?;
        Ok(solid)
    })?;
    zip.finish().map_err(io::Error::from)?;
    Ok(solid)
}
