//! The shapes of the letters. Those that no puzzle is known to draw are left out, not guessed.

/// Some letters of one font, drawn side by side with a space between them.
struct Sheet {
    letters: &'static str,
    rows: &'static [&'static str],
}

#[rustfmt::skip]
const SHEETS: [Sheet; 5] = [
    Sheet {
        letters: "ABCEFGHIJ",
        rows: &[
            ".##. ###. .##. #### #### .##. #..# ### ..##",
            "#..# #..# #..# #... #... #..# #..# .#. ...#",
            "#..# ###. #... ###. ###. #... #### .#. ...#",
            "#### #..# #... #... #... #.## #..# .#. ...#",
            "#..# #..# #..# #... #... #..# #..# .#. #..#",
            "#..# ###. .##. #### #... .### #..# ### .##.",
        ],
    },
    Sheet {
        letters: "KLOPRSUYZ",
        rows: &[
            "#..# #... .##. ###. ###. .### #..# #...# ####",
            "#.#. #... #..# #..# #..# #... #..# #...# ...#",
            "##.. #... #..# #..# #..# #... #..# .#.#. ..#.",
            "#.#. #... #..# ###. ###. .##. #..# ..#.. .#..",
            "#.#. #... #..# #... #.#. ...# #..# ..#.. #...",
            "#..# #### .##. #... #..# ###. .##. ..#.. ####",
        ],
    },
    Sheet {
        letters: "IH",
        rows: &[
            "### #...#",
            ".#. #...#",
            ".#. #...#",
            ".#. #####",
            ".#. #...#",
            ".#. #...#",
            ".#. #...#",
            "### #...#",
        ],
    },
    Sheet {
        letters: "ABCEFGHJ",
        rows: &[
            "..##.. #####. .####. ###### ###### .####. #....# ...###",
            ".#..#. #....# #....# #..... #..... #....# #....# ....#.",
            "#....# #....# #..... #..... #..... #..... #....# ....#.",
            "#....# #....# #..... #..... #..... #..... #....# ....#.",
            "#....# #####. #..... #####. #####. #..... ###### ....#.",
            "###### #....# #..... #..... #..... #..### #....# ....#.",
            "#....# #....# #..... #..... #..... #....# #....# ....#.",
            "#....# #....# #..... #..... #..... #....# #....# #...#.",
            "#....# #....# #....# #..... #..... #...## #....# #...#.",
            "#....# #####. .####. ###### #..... .###.# #....# .###..",
        ],
    },
    Sheet {
        letters: "KLNPRXZ",
        rows: &[
            "#....# #..... #....# #####. #####. #....# ######",
            "#...#. #..... ##...# #....# #....# #....# .....#",
            "#..#.. #..... ##...# #....# #....# .#..#. .....#",
            "#.#... #..... #.#..# #....# #....# .#..#. ....#.",
            "##.... #..... #.#..# #####. #####. ..##.. ...#..",
            "##.... #..... #..#.# #..... #..#.. ..##.. ..#...",
            "#.#... #..... #..#.# #..... #...#. .#..#. .#....",
            "#..#.. #..... #...## #..... #...#. .#..#. #.....",
            "#...#. #..... #...## #..... #....# #....# #.....",
            "#....# ###### #....# #..... #....# #....# ######",
        ],
    },
];

/// One column of a picture. Bit 0 is the top cell, and a set bit is a lit cell.
pub(super) type Column = u16;

/// A letter and its shape, with no blank column on either side.
pub(super) struct Glyph {
    pub(super) letter: char,
    pub(super) columns: Vec<Column>,
}

/// The font that is `height` rows high. It is empty if there is no such font.
pub(super) fn font(height: usize) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for sheet in SHEETS.iter().filter(|sheet| sheet.rows.len() == height) {
        let column = |x: usize| -> Column {
            let cells = sheet.rows.iter().map(|row| row.as_bytes()[x] == b'#');
            cells.enumerate().map(|(y, lit)| Column::from(lit) << y).sum()
        };
        let columns: Vec<Column> = (0..sheet.rows[0].len()).map(column).collect();
        for (letter, shape) in sheet.letters.chars().zip(columns.split(|&column| column == 0)) {
            glyphs.push(Glyph { letter, columns: shape.to_vec() });
        }
    }
    glyphs
}
