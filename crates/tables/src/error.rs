//! Why a file cannot be read. Each text follows "could not be read:" in a message for the model.

use inlay_core::limits::{TABLE_CELLS, TABLE_TEXT_BYTES, UNZIPPED_BYTES};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("it is a PDF. Take its text or its table out with a tool, and name that")]
    Pdf,
    #[error("it is a binary file, and not text, a workbook, or a PNG, JPEG, WebP or GIF picture")]
    Binary,
    #[error("it is a corrupt picture")]
    CorruptPicture,
    #[error("it is an encrypted workbook. Ask the user for a copy with no password")]
    Encrypted,
    #[error("it is a corrupt or incomplete workbook ({0})")]
    Corrupt(String),
    #[error("it is a ZIP archive or an Office document, but no workbook")]
    NoWorkbook,
    #[error("it unzips to more than the limit of {} MiB", UNZIPPED_BYTES >> 20)]
    Unzipped,
    #[error("it has more than the limit of {TABLE_CELLS} cells. Filter or summarise it first")]
    Cells,
    #[error("its cells hold more than the limit of {} MiB of text", TABLE_TEXT_BYTES >> 20)]
    CellText,
    /// [`read`](crate::read) never gives this. Such text still reaches the widget, as text.
    #[error("{0}")]
    NoTable(String),
}
