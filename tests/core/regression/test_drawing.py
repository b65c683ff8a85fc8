import numpy as np

from core.regression.drawing import Plane, Window
from core.regression.histogram import Histogram
from tests.core.regression.studies import SOLD, bakery, firm, judged, noisy_line


def plane_of(result, residual=False):
    return Plane(result.sample, result.models[0].predictor, residual)


def test_a_small_table_is_drawn_point_by_point_and_the_nearest_is_found_in_pixels():
    plane = plane_of(firm(bakery()))
    cloud = plane.cloud(plane.extent(), 100, 100)
    assert (cloud.density, cloud.markers.y.tolist(), cloud.markers.tested.sum()) == (None, SOLD, 2)
    assert cloud.handles.nearest(15.1, 81.5, (0.03, 0.1), 8) == 3
    assert cloud.handles.nearest(16, 81.5, (0.03, 0.1), 8) is None


def test_a_large_table_is_a_density_that_keeps_its_outlier_as_a_point():
    x, y = noisy_line(6_000)
    y[1_234] = 200
    result = judged({"x": x, "y": y}, 1_000)
    for plane in (plane_of(result), plane_of(result, residual=True)):
        window = plane.extent()
        cloud = plane.cloud(window, 80, 60)
        up = plane.marks(np.arange(6_000)).y
        counts, *_ = np.histogram2d(up, x, (60, 80), ((window.bottom, window.top), (window.left, window.right)))
        np.testing.assert_allclose(cloud.density.depth, np.log1p(counts) / np.log1p(counts.max()))
        assert 1_234 in cloud.markers.rows
        assert len(cloud.markers.rows) < 50


def test_zooming_in_on_a_large_table_shows_its_points():
    x, y = noisy_line(6_000)
    cloud = plane_of(judged({"x": x, "y": y}, 1_000)).cloud(Window(10, 10.5, 0, 100), 80, 60)
    assert cloud.density is None
    assert cloud.markers.rows.tolist() == np.flatnonzero((x >= 10) & (x < 10.5)).tolist()


def test_the_histogram_counts_every_scored_point_and_names_the_rows_of_a_bar():
    result = judged({"actual": [10, 20, 30, 40], "a": [10.1, 19.9, 20, 40.2], "count": [1, 2, 3, 4]})
    histogram = Histogram.of(result.sample, result.models[0].predictor)
    assert (histogram.counts[histogram.bar_at(0)], histogram.counts.sum()) == (7, 10)
    assert histogram.rows(histogram.bar_at(10)).tolist() == [2]
