"""The labels on a sum's number line."""

from itertools import accumulate, combinations, product

from referee.games.zero_out.show.jumps import number_line


def line_of(sizes):
    stops = [0, *accumulate(sizes)]
    jumps = [
        {"from": start, "to": start + size, "cancelled": False}
        for start, size in zip(stops, sizes, strict=False)
    ]
    extent = {"low": min(stops), "high": max(stops)}
    return number_line({"jumps": jumps, "sum": stops[-1], "target": 0, **extent})


def test_each_of_three_jumps_has_its_label():
    for sizes in product((-13, -4, -1, 1, 4, 13), repeat=3):
        labels = [label.text for label in line_of(sizes).jump_labels]
        assert labels == [f"{size:+}".replace("-", "−") for size in sizes]


def test_no_two_labels_overlap():
    for sizes in product((-13, -1, 1, 12), repeat=5):
        for one, other in combinations(line_of(sizes).jump_labels, 2):
            assert abs(one.x - other.x) >= 30 or abs(one.y - other.y) >= 13
