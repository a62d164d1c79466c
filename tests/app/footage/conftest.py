"""Small files of a user's own, and a user who has none of the large models yet."""

import cv2
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.downloads import PICTURE_ENCODER, TEXT_ENCODER, Model
from core.library.disk.store import Store
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.scene.geometry import Point

LEFT = Qt.MouseButton.LeftButton


class Importer:
    """The user at the footage window and the library panel."""

    def __init__(self, user):
        self.user, self.footage_workspace, self.panel = (
            user,
            user.space.footage_workspace,
            user.window.library,
        )

    @property
    def window(self):
        return self.footage_workspace.importing.window

    @property
    def entries(self):
        return [
            entry
            for listed in self.footage_workspace.libraries.open_libraries
            for entry in listed.entries
        ]

    @property
    def mask(self):
        """Of the first subject, on the frame in view."""
        return self.window.view.subjects[0].mask

    def drop(self, *paths, on=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        at, rest = QPointF(9, 9), (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier(0))
        for event in (QDragEnterEvent(at, *rest), QDropEvent(at, *rest)):
            QApplication.sendEvent(on or self.user.window, event)
        self.user.wait()

    def point(self, x, y):
        view = self.window.view
        self.user.until(lambda: view.image is not None)
        return view.to_pixels(Point(x, y)).toPoint()

    def box(self, left, top, right, bottom):
        self.drag(self.window.view, self.point(left, top), self.point(right, bottom))

    def drag(self, view, start, end):
        QTest.mousePress(view, LEFT, pos=start)
        QTest.mouseMove(view, end)
        QTest.mouseRelease(view, LEFT, pos=end)
        self.user.wait()

    def click(self, x, y, button=LEFT):
        QTest.mouseClick(self.window.view, button, pos=self.point(x, y))
        self.user.wait()

    def write(self, field, text):
        field.selectAll()
        QTest.keyClicks(field, text)
        self.user.wait()

    def press_on(self, title, key):
        """Select a tile of the library panel, and press a key."""
        grid = self.panel.grid
        row = next(row for row, tile in enumerate(grid.tiles) if tile.noun == title)
        self.user.until(lambda: grid.visualRect(grid.model().index(row, 0)).isValid())
        self.user.click_item(grid, row)
        QTest.keyClick(grid, key)
        self.user.wait()


@pytest.fixture
def no_large_models(monkeypatch, tmp_path):
    folders = Model._folders

    def only_the_text_encoders(model):
        return folders(model) if model == TEXT_ENCODER else [model._taken]

    monkeypatch.setattr(Model, "_folders", only_the_text_encoders)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "home")


@pytest.fixture
def start_importer(start_editor, no_large_models):
    def start(project=None):
        user = start_editor(project)
        user.wait()
        return Importer(user)

    return start


@pytest.fixture
def me(start_importer):
    return start_importer()


@pytest.fixture
def describing(user, monkeypatch, tmp_path):
    """A user who has the picture encoder, and whose taught words stay in the test's folder."""
    PICTURE_ENCODER.fetch()
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "home")
    return Importer(user)


@pytest.fixture
def drawing(tmp_path):
    """A green figure on a sheet that is lit from one side."""
    sheet = np.full((320, 240, 3), 245, np.uint8)
    for centre, radius in (((120, 200), 55), ((120, 110), 38)):
        cv2.circle(sheet, centre, radius, (80, 190, 90), -1)
        cv2.circle(sheet, centre, radius, (40, 40, 40), 3)
    path = tmp_path / "50% a <b>drawing é.jpg"
    Image.fromarray((sheet * np.linspace(0.8, 1, 240)[:, None]).astype(np.uint8)).save(path)
    return path


def _lawn(ball_at):
    """A red ball of radius 15, and a yellow one at (130, 85)."""
    lawn = np.random.default_rng(0).normal((70, 130, 70), 6, (120, 160, 3))
    lawn[:50] += (50, 40, 160)
    lawn = lawn.astype(np.uint8)
    cv2.circle(lawn, ball_at, 15, (220, 30, 30), -1)
    cv2.circle(lawn, (130, 85), 12, (240, 220, 40), -1)
    return Image.fromarray(lawn)


@pytest.fixture
def photo(tmp_path):
    _lawn((50, 80)).save(tmp_path / "photo.png")
    return tmp_path / "photo.png"


@pytest.fixture
def video(tmp_path):
    """Eight frames, in which the red ball rolls from x = 30 by 6 a frame."""
    first, *rest = (_lawn((30 + 6 * frame, 80)) for frame in range(8))
    path = tmp_path / "video.webp"
    first.save(path, save_all=True, append_images=rest, duration=100, lossless=True)
    return path


@pytest.fixture
def stock():
    """Puts a round segment, or with `background` a lawn, into the library in a folder."""

    def stock(folder, text, *, background=False, suggested=False):
        words = ItemLabels.parse(text)
        words = ItemLabels(words.nouns, words.name, suggested=suggested)
        disc = cv2.circle(
            np.zeros((60, 60, 4), np.uint8), (30, 30), 28, (len(text), 0, 200, 255), -1
        )
        with Store.create(folder).adding(text) as batch:
            if background:
                lawn = ReelFrame(np.asarray(_lawn((50, 80))))
                return batch.add_background([lawn], Provenance("lawn.png", (160, 120)), words)
            return batch.add_segment([ReelFrame(disc)], Provenance("disc.png", (60, 60)), words)

    return stock
