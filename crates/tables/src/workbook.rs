//! Reads the sheets of an Excel or OpenDocument workbook.

use crate::date;
use crate::error::FileError;
use crate::file::ZIP;
use crate::grid::{Cell, Grid, Room, Sheet};
use calamine::{
    Data, Dimensions, Error, ExcelDateTime, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets,
    Xls, XlsError, Xlsb, Xlsx, XlsxError,
};
use inlay_core::limits::{UNZIPPED_BYTES, clip};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::{Cursor, Read, copy, sink};
use zip::ZipArchive;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

const CAUSE_BYTES: usize = 100;

fn corrupt(cause: impl Display) -> FileError {
    FileError::Corrupt(clip(&cause.to_string(), CAUSE_BYTES).to_owned())
}

impl From<Error> for FileError {
    fn from(error: Error) -> Self {
        match error {
            Error::Xls(XlsError::Password)
            | Error::Xlsx(XlsxError::Password)
            | Error::Ods(OdsError::Password) => Self::Encrypted,
            error => corrupt(error),
        }
    }
}

/// Threat: a small archive unzips to gigabytes, and lies about that. So each part is unzipped to nowhere first.
fn check_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), FileError> {
    let mut left = UNZIPPED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(corrupt)?;
        let declared = part.size();
        left = left.checked_sub(declared).ok_or(FileError::Unzipped)?;
        if copy(&mut part.take(declared + 1), &mut sink()).map_err(corrupt)? > declared {
            return Err(corrupt("a part is larger than it says"));
        }
    }
    Ok(())
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, FileError> {
    let file = || Cursor::new(bytes);
    if !bytes.starts_with(ZIP) {
        return Ok(match Xlsx::new(file()) {
            Err(XlsxError::Password) => return Err(FileError::Encrypted),
            _ => Sheets::Xls(Xls::new(file()).map_err(Error::Xls)?),
        });
    }
    let mut archive = ZipArchive::new(file()).map_err(corrupt)?;
    check_size(&mut archive)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    Ok(if has("xl/workbook.bin") {
        Sheets::Xlsb(Xlsb::new(file()).map_err(Error::Xlsb)?)
    } else if has("content.xml") {
        Sheets::Ods(Ods::new(file()).map_err(Error::Ods)?)
    } else {
        match Xlsx::new(file()) {
            Ok(workbook) if !workbook.sheets_metadata().is_empty() => Sheets::Xlsx(workbook),
            Err(error) if has("xl/workbook.xml") => return Err(Error::Xlsx(error).into()),
            _ => return Err(FileError::NoWorkbook),
        }
    })
}

/// A time of day or a duration is no `Date`, so it stays as a CSV would have it.
fn clock(days: f64) -> String {
    let (sign, seconds) =
        (if days < 0.0 { "-" } else { "" }, (days.abs() * 86_400.0).round() as u64);
    format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn seconds_of(moment: &ExcelDateTime) -> f64 {
    let (year, month, day, hour, minute, second, ms) = moment.to_ymd_hms_milli();
    let time = u32::from(hour) * 3600 + u32::from(minute) * 60 + u32::from(second);
    date::midnight(year.into(), month.into(), day.into()) + f64::from(time) + f64::from(ms) / 1000.0
}

/// Fills a grid from cells that come in order.
struct Filling<'a> {
    grid: Grid,
    room: &'a Room,
    row: Option<u32>,
    /// By its first cell, the last row of each merged range.
    merged: HashMap<(u32, u32), u32>,
    /// By column, a label that was merged downwards, and its last row. Each of those rows has it.
    labels: BTreeMap<u32, (Data, u32)>,
}

impl<'a> Filling<'a> {
    fn new(room: &'a Room, merged: &[Dimensions]) -> Self {
        let merged = merged.iter().map(|range| (range.start, range.end.0)).collect();
        Self { grid: Grid::default(), room, row: None, merged, labels: BTreeMap::new() }
    }

    fn set(grid: &mut Grid, column: u32, data: &Data, room: &Room) -> Result<(), FileError> {
        let mut set = |cell: Cell<&str>| grid.set(column as usize, cell, room);
        match data {
            Data::Empty => Ok(()),
            Data::Int(number) => set(Cell::Number(*number as f64)),
            Data::Float(number) if number.is_finite() => set(Cell::Number(*number)),
            Data::Bool(value) => set(Cell::Boolean(*value)),
            Data::String(text) => set(Cell::text(text)),
            Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
                set(Cell::Text(&clock(time.as_f64())))
            }
            Data::DateTime(moment) if !seconds_of(moment).is_nan() => {
                set(Cell::Date(seconds_of(moment)))
            }
            other => set(Cell::text(&other.to_string())),
        }
    }

    fn add(&mut self, (row, column): (u32, u32), data: Data) -> Result<(), FileError> {
        if data == Data::Empty {
            return Ok(());
        }
        if let Some(above) = self.row.replace(row).filter(|above| *above != row) {
            self.grid.end_row();
            if row.abs_diff(above) > 1 {
                self.grid.end_row();
            }
            self.labels.retain(|_, (_, last)| *last >= row);
            for (column, (label, _)) in &self.labels {
                Self::set(&mut self.grid, *column, label, self.room)?;
            }
        }
        Self::set(&mut self.grid, column, &data, self.room)?;
        // A merged number counts once, or the total would be wrong.
        if matches!(data, Data::String(_) | Data::DateTime(_))
            && let Some(last) = self.merged.get(&(row, column))
        {
            self.labels.insert(column, (data, *last));
        }
        Ok(())
    }
}

/// Where calamine can give one cell at a time, a far cell does not cost all those before it.
fn grid_of(workbook: &mut Workbook<'_>, name: &str, room: &Room) -> Result<Grid, FileError> {
    let merged = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(corrupt)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(corrupt)?,
        _ => Vec::new(),
    };
    let mut filling = Filling::new(room, &merged);
    if let Sheets::Xlsx(workbook) = workbook {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(corrupt)?;
        while let Some(cell) = cells.next_cell().map_err(corrupt)? {
            filling.add(cell.get_position(), cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            filling.add((top + row as u32, left + column as u32), data.clone())?;
        }
    }
    filling.grid.end_row();
    Ok(filling.grid)
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, FileError> {
    let (mut workbook, mut room, mut sheets) = (open(bytes)?, Room::default(), Vec::new());
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ == SheetType::WorkSheet {
            let grid = grid_of(&mut workbook, &about.name, &room)?;
            grid.take_from(&mut room);
            let is_hidden = about.visible != SheetVisible::Visible;
            sheets.push(Sheet { name: Some(about.name), is_hidden, grid, ..Sheet::default() });
        }
    }
    Ok(sheets)
}
