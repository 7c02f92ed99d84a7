//! What can be printed on the sides of a card.

/// What is printed on one side of a card, for
/// [`Jigsaw::from_markings`](crate::Jigsaw::from_markings).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking<L> {
    /// The colour of the border. If any side has this marking, every side on the rim must have it.
    /// If there are more such sides than the rim needs, the rest match each other inside the board.
    Rim,
    /// Matches a plain side with the same label.
    Plain(L),
    /// Matches a tail with the same label.
    Head(L),
    /// Matches a head with the same label.
    Tail(L),
}

impl<L: Clone> Marking<L> {
    /// The marking that matches this one.
    #[must_use]
    pub fn partner(&self) -> Self {
        match self.clone() {
            Self::Head(label) => Self::Tail(label),
            Self::Tail(label) => Self::Head(label),
            same => same,
        }
    }
}
