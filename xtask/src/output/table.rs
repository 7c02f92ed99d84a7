//! Aligned tables, and the units that they show.

use anstyle::Style;
use tabular::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::terminal::printable;

#[derive(Clone, Copy)]
pub(crate) enum Column {
    Left(&'static str),
    Right(&'static str),
}

#[derive(Default)]
pub(crate) struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    pub(crate) fn plain(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new())
    }

    pub(crate) fn styled(text: impl AsRef<str>, style: Style) -> Self {
        let text = printable(text.as_ref());
        Self { text, style }
    }
}

/// The rows under their headings. A row may stop short of the last columns.
pub(crate) fn render(columns: &[Column], mut rows: Vec<Vec<Cell>>) -> String {
    let heading =
        |&(Column::Left(text) | Column::Right(text))| Cell::styled(text, Style::new().bold());
    rows.insert(0, columns.iter().map(heading).collect());

    let alignment = |column: &Column| match column {
        Column::Left(_) => "{:<}",
        Column::Right(_) => "{:>}",
    };
    let mut table = Table::new(&Vec::from_iter(columns.iter().map(alignment)).join("  "));
    for mut cells in rows {
        cells.resize_with(columns.len(), Cell::default);
        table.add_row(cells.iter().fold(Row::new(), |row, Cell { text, style }| {
            row.with_custom_width_cell(format!("{style}{text}{style:#}"), text.width())
        }));
    }
    table.to_string().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// A time to three significant digits.
pub(crate) fn duration(nanos: u64) -> String {
    let mut value = nanos as f64;
    let mut unit = "ns";
    for larger in ["µs", "ms", "s"] {
        if value >= 999.5 {
            (value, unit) = (value / 1000.0, larger);
        }
    }
    let decimals = match value {
        _ if unit == "ns" => 0,
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_align_by_width_on_screen() {
        let rows = [["海龍", "7"], ["a\tb", "1234"]];
        let rows = rows.map(|row| row.map(Cell::plain).into()).into();
        let table = render(&[Column::Left("Title"), Column::Right("N")], rows);
        let table = anstream::adapter::strip_str(&table).to_string();
        assert_eq!(table, "Title     N\n海龍      7\na b    1234\n");
    }

    #[test]
    fn durations_keep_three_digits_across_units() {
        for (nanos, shown) in [
            (7, "7 ns"),
            (1_234, "1.23 µs"),
            (9_999, "10.0 µs"),
            (999_499, "999 µs"),
            (999_500, "1.00 ms"),
            (4_321_000_000_000, "4321 s"),
        ] {
            assert_eq!(duration(nanos), shown);
        }
    }
}
