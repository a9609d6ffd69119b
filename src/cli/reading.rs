//! The flags that say how files are read.

use voxlife::formats::{BlankLines, ReadOptions, Up};

use super::{
    options::Options,
    values::{self, AXES, LAYOUTS, chosen},
};

impl Options for ReadOptions {
    const HEADING: &str = "Reading files";
    #[rustfmt::skip]
    const FLAGS: &[[&str; 3]] = &[
        ["in-layout", "points|heights|grid", "What a table's rows mean [default: told by content]"],
        ["in-pitch", "UNITS|X,Y,Z", "The distance between cells in a table, a mesh or a drawing [default: 1]"],
        ["in-axes", "grid|cad", "A table's axes [default: grid]"],
        ["in-up", "z|y", "The axis that is up in a mesh or a cloud of points [default: z; glTF and 3MF say so themselves]"],
        ["fit", "N", "Scales a mesh, a cloud or a picture so that its longest side is N cells"],
        ["in-columns", "X,Y[,Z]", "A table's columns of x, y and perhaps z, counted from 1 [default: told by content]"],
        ["snap", "", "Rounds points that lie between cells"],
        ["drop-boundary", "", "Opens a History or Super pattern without its cells of state 6"],
        ["sheet", "NAME", "The workbook's sheet, or the drawing's layer, to start from"],
        ["blank-lines", "dead|skip", "What an empty line between rows of plain text means"],
    ];

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "in-layout" => self.layout = Some(chosen(LAYOUTS, value)?),
            "in-pitch" => self.pitch = Some(values::pitch(value)?),
            "in-axes" => self.axes = chosen(AXES, value)?,
            "in-up" => self.up = Some(chosen(&[(Up::Z, "z"), (Up::Y, "y")], value)?),
            "fit" => self.fit = Some(values::within(value, 1..=1 << 24)?),
            "in-columns" => self.columns = Some(columns(value)?),
            "snap" => self.snap = true,
            "drop-boundary" => self.drops_boundary = true,
            "sheet" => self.sheet = Some(value.into()),
            "blank-lines" => {
                let meanings = [(BlankLines::Dead, "dead"), (BlankLines::Skip, "skip")];
                self.blank_lines = Some(chosen(&meanings, value)?);
            }
            _ => unreachable!("--{name} is not among the flags"),
        }
        Ok(())
    }
}

fn columns(text: &str) -> Result<(usize, usize, Option<usize>), &'static str> {
    let indices = text.split(',').map(|number| number.trim().parse::<usize>().ok()?.checked_sub(1));
    match indices.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y]) => Ok((x, y, None)),
        Some(&[x, y, z]) => Ok((x, y, Some(z))),
        _ => Err("write two or three column numbers from 1 up, such as 2,3,4"),
    }
}
