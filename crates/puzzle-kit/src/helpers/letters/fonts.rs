//! The shapes of the letters. Those that no puzzle is known to draw are left out, not guessed.

/// Some letters of one font, drawn side by side with a space between them.
struct LetterStrip {
    letters: &'static str,
    rows: &'static [&'static str],
}

#[rustfmt::skip]
const STRIPS: [LetterStrip; 5] = [
    LetterStrip {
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
    LetterStrip {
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
    LetterStrip {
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
    LetterStrip {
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
    LetterStrip {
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

/// Returns the glyphs of the font that is `height` rows high, or none if there is no such font.
pub(super) fn font(height: usize) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for strip in STRIPS.iter().filter(|strip| strip.rows.len() == height) {
        let column = |x: usize| -> Column {
            let cells = strip.rows.iter().map(|row| row.as_bytes()[x] == b'#');
            cells.enumerate().map(|(y, lit)| Column::from(lit) << y).sum()
        };
        let columns: Vec<Column> = (0..strip.rows[0].len()).map(column).collect();
        let shapes = columns.split(|&column| column == 0);
        for (letter, shape) in strip.letters.chars().zip(shapes) {
            glyphs.push(Glyph { letter, columns: shape.to_vec() });
        }
    }
    glyphs
}
