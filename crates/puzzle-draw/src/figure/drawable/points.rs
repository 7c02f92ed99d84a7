//! Points, paths, polygons and single boxes as layers.

use grid_geometry::{Bounds, Bounds2, Point, Point2, Polygon, Region, Shape, Signed};
use rustc_hash::FxHashMap;

use super::{Coordinate, Drawable, Element, widen, widen_box};
use crate::figure::layer::{Content, Layer, Panel, Subject};
use crate::figure::legend::DEPTHS;
use crate::figure::viewpoint::Viewpoint;

/// The most points in one layer.
const MAX_POINTS: usize = 1 << 24;

impl Layer {
    /// A line through `points`, in their order.
    pub fn path<T: Coordinate, const N: usize>(
        points: impl IntoIterator<Item = Point<T, N>>,
    ) -> Self {
        let mut points = points.into_iter();
        let kept = Vec::from_iter(points.by_ref().take(MAX_POINTS).map(widen));
        let total = kept.len() + points.count();
        if let Some(placeholder) = Self::if_too_large(total, MAX_POINTS, "points") {
            return placeholder;
        }
        let panel = |&viewpoint: &Viewpoint| {
            let points = Vec::from_iter(kept.iter().map(|&point| viewpoint.project(point)));
            let bounds = points.iter().copied().collect();
            Panel { viewpoint, bounds, content: Content::Path(points) }
        };
        let panels = Viewpoint::all_for::<N>().iter().map(panel).collect();
        Self { subject: Subject::Path { points: total }, panels }
    }
}

impl<T: Coordinate, const N: usize> Element for Point<T, N> {
    fn layer_of<'a>(points: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        Layer::if_too_large(points.len(), MAX_POINTS, "points")
            .unwrap_or_else(|| dots_layer("points", points.map(|&point| widen(point))))
    }
}

/// Returns the layer for `points`, which the legend calls `name`.
pub(super) fn dots_layer<const N: usize>(
    name: &'static str,
    points: impl Iterator<Item = Point<i64, N>>,
) -> Layer {
    let viewpoints = Viewpoint::all_for::<N>();
    // For each viewpoint, a map from a place in its panel to the nearness of the nearest point
    // there.
    let mut nearest = vec![FxHashMap::default(); viewpoints.len()];
    let mut count = 0;
    for point in points {
        count += 1;
        for (viewpoint, nearest) in viewpoints.iter().zip(&mut nearest) {
            let nearness = viewpoint.nearness(point);
            let seen = nearest.entry(viewpoint.project(point)).or_insert(nearness);
            *seen = nearness.max(*seen);
        }
    }

    let groups = if N == 2 { 1 } else { DEPTHS };
    let panels = viewpoints.iter().zip(nearest).map(|(&viewpoint, nearest)| Panel {
        viewpoint,
        bounds: nearest.keys().copied().collect(),
        content: Content::Points(group_by_depth(&nearest, groups)),
    });
    Layer { subject: Subject::Dots { name, count }, panels: panels.collect() }
}

/// Sorts the places into `groups` groups by their nearness. The farthest group comes first.
#[inline]
fn group_by_depth(nearest: &FxHashMap<Point2<i64>, i64>, groups: usize) -> Vec<Vec<Point2<i64>>> {
    let most = nearest.values().copied().max().unwrap_or(0);
    let least = nearest.values().copied().min().unwrap_or(0);
    let range = most.abs_diff(least).max(1) as f64;
    let mut places = vec![Vec::new(); groups];
    for (&place, &nearness) in nearest {
        let steps_back = (most.abs_diff(nearness) as f64 / range * (groups - 1) as f64).round();
        places[groups - 1 - steps_back as usize].push(place);
    }
    places
}

impl<T: Coordinate, const N: usize> Drawable for Point<T, N> {
    fn layer(&self) -> Layer {
        [*self].layer()
    }
}

impl<T: Coordinate + Signed, const N: usize> Drawable for Shape<T, N> {
    fn layer(&self) -> Layer {
        self.points().layer()
    }
}

impl<T: Coordinate + Signed, const N: usize> Drawable for Region<T, N> {
    fn layer(&self) -> Layer {
        self.points().layer()
    }
}

impl<T: Coordinate + Into<i64>> Drawable for Polygon<T> {
    fn layer(&self) -> Layer {
        let corners = Vec::from_iter(self.vertices().iter().copied().map(widen));
        let subject = Subject::Polygon { vertices: corners.len() };
        let bounds: Bounds2<i64> = corners.iter().copied().collect();
        let panel =
            Panel { viewpoint: Viewpoint::Flat, bounds, content: Content::Polygon(corners) };
        Layer { subject, panels: vec![panel] }
    }
}

impl<T: Coordinate, const N: usize> Drawable for Bounds<T, N> {
    fn layer(&self) -> Layer {
        let whole = widen_box(*self);
        let panel = |&viewpoint: &Viewpoint| Panel {
            viewpoint,
            bounds: viewpoint.project_box(whole),
            content: Content::Box,
        };
        let corners = format!("{} to {}", whole.min(), whole.max());
        let subject = Subject::Box(if whole.is_empty() { "empty".to_owned() } else { corners });
        Layer { subject, panels: Viewpoint::all_for::<N>().iter().map(panel).collect() }
    }
}
