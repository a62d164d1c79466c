from concurrent.futures import ThreadPoolExecutor

import pytest

from core.starter.svg import rasterise


def square(red):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<rect width="1" height="1" fill="rgb({red},0,0)"/></svg>'
    )


def test_each_of_many_threads_gets_its_own_picture():
    with ThreadPoolExecutor(4) as threads:
        pictures = list(threads.map(lambda red: rasterise(square(red), 8, 8), range(100)))
    assert [tuple(it[4, 4]) for it in pictures] == [(red, 0, 0, 255) for red in range(100)]


def test_a_broken_drawing_does_not_spoil_the_next():
    with pytest.raises(EOFError):
        rasterise("<svg", 8, 8)
    assert rasterise(square(9), 8, 8)[4, 4, 0] == 9
