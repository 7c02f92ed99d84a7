//! The explanation as JSON. Each cycle is converted only when it is written, because there may be
//! millions of them.

use serde::{Serialize, Serializer};

use super::{Cycle, Explanation, History, Slice};

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs = self.runs.iter().map(|History { dims, cycles, stopped }| RunJson {
            dims: *dims,
            cycles,
            stopped: stopped.as_ref().map(ToString::to_string),
        });
        ExplanationJson { rule: self.rule.to_string(), runs: runs.collect() }.serialize(serializer)
    }
}

#[derive(Serialize)]
struct ExplanationJson<'a> {
    rule: String,
    runs: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    dims: u64,
    #[serde(serialize_with = "one_at_a_time")]
    cycles: &'a [Cycle],
    stopped: Option<String>,
}

#[derive(Serialize)]
struct CycleJson<'a> {
    cycle: usize,
    /// Text, since a count can be too large for a number in JSON.
    active: String,
    x: Option<[i32; 2]>,
    y: Option<[i32; 2]>,
    slices: Option<Vec<SliceJson<'a>>>,
}

#[derive(Serialize)]
struct SliceJson<'a> {
    places: &'a [Vec<i32>],
    active: usize,
    rows: Vec<String>,
}

fn one_at_a_time<S: Serializer>(cycles: &[Cycle], serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(cycles.iter().enumerate().map(|(number, cycle)| cycle_json(number, cycle)))
}

fn cycle_json(number: usize, Cycle { active, bounds, slices }: &Cycle) -> CycleJson<'_> {
    let range =
        |axis: usize| (!bounds.is_empty()).then(|| [bounds.min()[axis], bounds.max()[axis]]);
    let slices = slices.as_ref().map(|slices| slices.iter().map(slice_json).collect());
    CycleJson { cycle: number, active: active.to_string(), x: range(0), y: range(1), slices }
}

fn slice_json(Slice { places, cells }: &Slice) -> SliceJson<'_> {
    let rows = cells.to_string().lines().map(str::to_owned).collect();
    SliceJson { places, active: cells.count_ones(), rows }
}
