//! JSON that is made while it is written.

use std::io::{self, Write};

use serde_json::Value;

/// JSON whose long lists are never held whole: each item is made, written and dropped in turn. A
/// [`Value`] of the same list takes some hundred bytes for each number in it.
///
/// ```
/// use puzzle_kit::cli::Json;
/// use serde_json::json;
///
/// let squares = (1..4).map(|n| json!({ "n": n, "square": n * n }));
/// let object = Json::object([("count", json!(3).into()), ("squares", Json::array(squares))]);
///
/// let mut text = Vec::new();
/// object.write_to(&mut text)?;
/// assert!(text.starts_with(br#"{"count":3,"squares":[{"n":1,"square":1},{"n":2,"#));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Json<'a>(Kind<'a>);

enum Kind<'a> {
    Whole(Value),
    Array(Box<dyn Iterator<Item = Json<'a>> + 'a>),
    Object(Box<dyn Iterator<Item = (&'a str, Json<'a>)> + 'a>),
}

impl<'a> Json<'a> {
    /// An array of `items`, which are asked for only as they are written.
    pub fn array(items: impl IntoIterator<Item: Into<Self>, IntoIter: 'a>) -> Self {
        let mut items = items.into_iter();
        Self(Kind::Array(Box::new(std::iter::from_fn(move || items.next().map(Into::into)))))
    }

    /// An object of `fields` in their order, which are asked for only as they are written.
    pub fn object(fields: impl IntoIterator<Item = (&'a str, Self), IntoIter: 'a>) -> Self {
        Self(Kind::Object(Box::new(fields.into_iter())))
    }

    /// Writes the bytes that printing the same [`Value`] gives. `out` should have a buffer.
    pub fn write_to(self, out: &mut dyn Write) -> io::Result<()> {
        let comma = |index: usize| if index == 0 { &b""[..] } else { b"," };
        match self.0 {
            Kind::Whole(value) => Ok(serde_json::to_writer(out, &value)?),
            Kind::Array(items) => {
                out.write_all(b"[")?;
                for (index, item) in items.enumerate() {
                    out.write_all(comma(index))?;
                    item.write_to(out)?;
                }
                out.write_all(b"]")
            }
            Kind::Object(fields) => {
                out.write_all(b"{")?;
                for (index, (key, value)) in fields.enumerate() {
                    out.write_all(comma(index))?;
                    serde_json::to_writer(&mut *out, key)?;
                    out.write_all(b":")?;
                    value.write_to(out)?;
                }
                out.write_all(b"}")
            }
        }
    }
}

impl From<Value> for Json<'_> {
    fn from(value: Value) -> Self {
        Self(Kind::Whole(value))
    }
}

/// `None` is `null`.
impl From<Option<Self>> for Json<'_> {
    fn from(json: Option<Self>) -> Self {
        json.unwrap_or(Value::Null.into())
    }
}

pub(super) struct WithJson<T>(pub(super) T, pub(super) fn(&T) -> Json<'_>);

impl<T: std::fmt::Display> std::fmt::Display for WithJson<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: std::fmt::Display> super::report::Facts for WithJson<T> {
    fn write_json(
        &self,
        fields: &[super::report::Field],
        out: &mut dyn Write,
    ) -> serde_json::Result<()> {
        let fields = fields.iter().map(|(key, value)| (*key, value.clone().into()));
        Json::object(fields.chain([("explain", self.1(&self.0))]))
            .write_to(out)
            .map_err(serde_json::Error::io)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_bytes_are_those_of_the_whole_value() {
        let mut written = Vec::new();
        let object = Json::object([
            ("z \"é\"\n", Json::array([json!(-1), json!("\t\u{1}"), json!({ "a": [] })])),
            ("empty", Json::array([Json::object([]), Json::array(Vec::<Value>::new())])),
            ("none", None.into()),
        ]);
        object.write_to(&mut written).unwrap();
        let whole =
            json!({ "z \"é\"\n": [-1, "\t\u{1}", { "a": [] }], "empty": [{}, []], "none": null });
        assert_eq!(String::from_utf8(written).unwrap(), whole.to_string());
    }

    #[test]
    fn an_endless_array_stops_with_the_error_of_its_writer() {
        let error = Json::array((0..).map(|n| json!(n))).write_to(&mut &mut [0; 99][..]);
        assert_eq!(error.unwrap_err().kind(), io::ErrorKind::WriteZero);
    }
}
