"""The order in which controls are read, from where they are drawn."""

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def is_listed_backwards(first: Box, last: Box) -> bool:
    """Whether two controls are listed against their reading order. GTK lists a grid from its last child added."""
    (first_left, first_top, _, first_height), (last_left, last_top, _, last_height) = first, last
    shared_height = min(first_top + first_height, last_top + last_height) - max(first_top, last_top)
    is_same_line = shared_height > min(first_height, last_height) / 2
    return last_left < first_left if is_same_line else last_top < first_top
