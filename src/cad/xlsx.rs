//! An `.xlsx` package, written as a stream. The libraries keep every sheet, in memory or in an open
//! temporary file each, and a run has up to 2,001 of them.

use std::io::{self, BufWriter, Seek, Write};

use html_escape::encode_text;
use zip::{ZipWriter, write::SimpleFileOptions};

const XML: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const TYPES: &str = "application/vnd.openxmlformats";

/// The cell formats of [`CellStyle`], and the shadings of a 1 and of a 0.
const STYLES: &str = concat!(
    r#"<fonts count="3"><font><sz val="11"/><name val="Calibri"/></font>"#,
    r#"<font><sz val="11"/><color rgb="FF6B7280"/><name val="Calibri"/></font>"#,
    r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills count="3"><fill><patternFill patternType="none"/></fill>"#,
    r#"<fill><patternFill patternType="gray125"/></fill>"#,
    r#"<fill><patternFill patternType="solid"><fgColor rgb="FFEEF0F3"/></patternFill></fill></fills>"#,
    r#"<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"#,
    r#"<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>"#,
    r#"<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>"#,
    r#"<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1" "#,
    r#"applyAlignment="1"><alignment horizontal="center"/></xf>"#,
    r#"<xf numFmtId="0" fontId="2" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>"#,
    r#"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
    r#"<dxfs count="2"><dxf><fill><patternFill><bgColor rgb="FF2FBF71"/></patternFill></fill></dxf>"#,
    r#"<dxf><font><color rgb="FFD0D4DA"/></font></dxf></dxfs>"#,
);

#[derive(Clone, Copy)]
pub(super) enum CellStyle {
    Plain,
    Ruler,
    Bold,
}

pub(super) enum CellValue<'a> {
    Number(f64),
    /// No spreadsheet takes this for a formula.
    Text(&'a str),
    /// With its cached result.
    Formula(&'a str, f64),
}

/// A place such as `B2`, from a row and a column that count from 0.
pub(super) fn address(row: u32, column: u16) -> String {
    let numbers = std::iter::successors(Some(column), |number| (number / 26).checked_sub(1));
    let mut letters: Vec<u8> = numbers.map(|number| b'A' + (number % 26) as u8).collect();
    letters.reverse();
    format!("{}{}", String::from_utf8_lossy(&letters), row + 1)
}

pub(super) struct Package<W: Write + Seek> {
    zip: ZipWriter<W>,
    sheets: Vec<String>,
}

/// Cells must come row by row, and from left to right.
pub(super) struct SheetWriter<'a> {
    out: &'a mut dyn Write,
    row: Option<u32>,
}

/// What a sheet has beside its cells.
#[derive(Default)]
pub(super) struct SheetLayout {
    /// The first and the last column of each width, counted from 0.
    pub widths: Vec<(u16, u16, f64)>,
    /// The last cell of a board of 0 and 1 that starts at B2. Its rulers stay in sight.
    pub board: Option<(u32, u16)>,
}

impl SheetWriter<'_> {
    pub fn put(
        &mut self,
        (row, column): (u32, u16),
        content: CellValue,
        look: CellStyle,
    ) -> io::Result<()> {
        match self.row.replace(row) {
            Some(same) if same == row => {}
            earlier => {
                write!(self.out, r#"{}<row r="{}">"#, earlier.map_or("", |_| "</row>"), row + 1)?
            }
        }
        write!(self.out, r#"<c r="{}" s="{}""#, address(row, column), look as u8)?;
        match content {
            CellValue::Number(number) => write!(self.out, "><v>{number}</v></c>"),
            CellValue::Formula(text, result) => {
                write!(self.out, "><f>{}</f><v>{result}</v></c>", encode_text(text))
            }
            CellValue::Text(text) => {
                // `_x0041_` is the format's own escape, and XML has no place for the other two.
                let text = encode_text(text)
                    .replace("_x", "_x005F_x")
                    .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
                write!(
                    self.out,
                    r#" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#
                )
            }
        }
    }
}

impl<W: Write + Seek> Package<W> {
    pub fn new(out: W) -> Self {
        Self { zip: ZipWriter::new(out), sheets: Vec::new() }
    }

    fn start(&mut self, name: &str) -> io::Result<()> {
        self.zip.start_file(name, SimpleFileOptions::DEFAULT.compression_level(Some(3)))?;
        self.zip.write_all(XML.as_bytes())
    }

    pub fn add_sheet(
        &mut self,
        name: String,
        layout: &SheetLayout,
        fill: impl FnOnce(&mut SheetWriter) -> io::Result<()>,
    ) -> io::Result<()> {
        self.sheets.push(name);
        self.start(&format!("xl/worksheets/sheet{}.xml", self.sheets.len()))?;
        let mut out = BufWriter::with_capacity(1 << 16, &mut self.zip);
        write!(out, r#"<worksheet xmlns="{SCHEMAS}/spreadsheetml/2006/main">"#)?;
        if layout.board.is_some() {
            let pane = r#"<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>"#;
            write!(
                out,
                r#"<sheetViews><sheetView workbookViewId="0">{pane}</sheetView></sheetViews>"#
            )?;
        }
        let column = |(first, last, width): &(u16, u16, f64)| {
            format!(
                r#"<col min="{}" max="{}" width="{width}" customWidth="1"/>"#,
                first + 1,
                last + 1
            )
        };
        if !layout.widths.is_empty() {
            write!(out, "<cols>{}</cols>", layout.widths.iter().map(column).collect::<String>())?;
        }
        write!(out, "<sheetData>")?;
        fill(&mut SheetWriter { out: &mut out, row: None })?;
        write!(out, "</row></sheetData>")?;
        if let Some((row, column)) = layout.board {
            write!(out, r#"<conditionalFormatting sqref="B2:{}">"#, address(row, column))?;
            for (style, value) in [(0, 1), (1, 0)] {
                let rule = format!(
                    r#"type="cellIs" dxfId="{style}" priority="{}" operator="equal""#,
                    style + 1
                );
                write!(out, "<cfRule {rule}><formula>{value}</formula></cfRule>")?;
            }
            write!(out, "</conditionalFormatting>")?;
        }
        write!(out, "</worksheet>")?;
        out.flush()
    }

    fn add_relations(
        &mut self,
        name: &str,
        relations: impl IntoIterator<Item = (&'static str, String)>,
    ) -> io::Result<()> {
        self.start(name)?;
        write!(self.zip, r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">"#)?;
        for (id, (kind, target)) in (1..).zip(relations) {
            let kind = format!("{SCHEMAS}/officeDocument/2006/relationships/{kind}");
            write!(self.zip, r#"<Relationship Id="rId{id}" Type="{kind}" Target="{target}"/>"#)?;
        }
        write!(self.zip, "</Relationships>")
    }

    pub fn finish(mut self) -> io::Result<()> {
        let main = format!(r#"xmlns="{SCHEMAS}/spreadsheetml/2006/main""#);
        let sheets =
            (1..=self.sheets.len()).map(|id| ("worksheet", format!("worksheets/sheet{id}.xml")));
        let parts = sheets.chain([("styles", "styles.xml".into())]);
        self.start("xl/styles.xml")?;
        write!(self.zip, "<styleSheet {main}>{STYLES}</styleSheet>")?;
        self.start("xl/workbook.xml")?;
        write!(
            self.zip,
            r#"<workbook {main} xmlns:r="{SCHEMAS}/officeDocument/2006/relationships">"#
        )?;
        write!(self.zip, "<bookViews><workbookView/></bookViews><sheets>")?;
        for (id, name) in (1..).zip(&self.sheets) {
            write!(self.zip, r#"<sheet name="{name}" sheetId="{id}" r:id="rId{id}"/>"#)?;
        }
        write!(self.zip, r#"</sheets><calcPr fullCalcOnLoad="1"/></workbook>"#)?;
        self.add_relations("xl/_rels/workbook.xml.rels", parts.clone())?;
        self.add_relations("_rels/.rels", [("officeDocument", "xl/workbook.xml".into())])?;
        self.start("[Content_Types].xml")?;
        write!(self.zip, r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">"#)?;
        write!(
            self.zip,
            r#"<Default Extension="rels" ContentType="{TYPES}-package.relationships+xml"/>"#
        )?;
        write!(self.zip, r#"<Default Extension="xml" ContentType="application/xml"/>"#)?;
        for (kind, part) in parts.chain([("sheet.main", "workbook.xml".into())]) {
            let kind = format!("{TYPES}-officedocument.spreadsheetml.{kind}+xml");
            write!(self.zip, r#"<Override PartName="/xl/{part}" ContentType="{kind}"/>"#)?;
        }
        write!(self.zip, "</Types>")?;
        self.zip.finish()?;
        Ok(())
    }
}
