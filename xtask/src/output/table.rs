//! Aligned tables, and the units that they show.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::terminal::printable;

#[derive(Clone, Copy)]
pub(crate) enum Column {
    Left(&'static str),
    Right(&'static str),
}

#[derive(Default)]
pub(crate) struct TableCell {
    text: String,
    style: Style,
}

impl TableCell {
    pub(crate) fn plain(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new())
    }

    pub(crate) fn styled(text: impl AsRef<str>, style: Style) -> Self {
        let text = printable(text.as_ref());
        Self { text, style }
    }
}

/// Lays out the rows under their headings. A row may have fewer cells than there are columns.
pub(crate) fn render(columns: &[Column], rows: Vec<Vec<TableCell>>) -> String {
    let mut alignments = Vec::new();
    let mut headings = Vec::new();
    for column in columns {
        let (alignment, heading) = match column {
            Column::Left(heading) => ("{:<}", heading),
            Column::Right(heading) => ("{:>}", heading),
        };
        alignments.push(alignment);
        headings.push(TableCell::styled(heading, Style::new().bold()));
    }

    let mut table = tabular::Table::new(&alignments.join("  "));
    table.add_row(styled_row(&headings));
    for mut cells in rows {
        cells.resize_with(columns.len(), TableCell::default);
        table.add_row(styled_row(&cells));
    }

    let mut text = String::new();
    for line in table.to_string().lines() {
        text += line.trim_end();
        text += "\n";
    }
    text
}

fn styled_row(cells: &[TableCell]) -> tabular::Row {
    let mut row = tabular::Row::new();
    for TableCell { text, style } in cells {
        // `{style:#}` resets the style. The escape codes take no room on the screen.
        row = row.with_custom_width_cell(format!("{style}{text}{style:#}"), text.width());
    }
    row
}

/// Formats a time with three significant digits, as in `1.23 µs`.
pub(crate) fn duration(nanos: u64) -> String {
    // Each limit is where rounding would add a fourth digit: 999.5 would be shown as 1000.
    let mut value = nanos as f64;
    let mut unit = "ns";
    for larger_unit in ["µs", "ms", "s"] {
        if value >= 999.5 {
            value /= 1000.0;
            unit = larger_unit;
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
        let rows = rows.map(|row| row.map(TableCell::plain).into()).into();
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
