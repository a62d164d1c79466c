import json
from dataclasses import replace
from zipfile import ZipFile

import pytest
from PySide6.QtWidgets import QMessageBox

from app.controllers.saving.files import suggested_name
from core.scene import project
from core.scene.placement import Pick

Answer = QMessageBox.StandardButton


def test_a_project_is_saved_and_opened_from_the_recent_files(fred, tmp_path):
    fred.click(fred.window.steps.accept)
    draft = fred.document.draft
    assert fred.window.isWindowModified()
    fred.will_answer(tmp_path / "fred & wilma")
    fred.press("Ctrl+S")
    assert not fred.window.isWindowModified()

    fred.press("Ctrl+N")
    assert fred.document.draft.empty
    fred.menu("File", "Open recent", str(tmp_path / "fred  wilma.craft"))
    assert fred.document.draft == draft
    assert fred.document.step == fred.step("fred")


def test_a_name_with_a_dot_gets_the_suffix_and_replaces_nothing_unasked(fred, tmp_path):
    saved = tmp_path / "take 1.2.craft"
    another = replace(fred.document.film, fps=7)
    project.save(another, saved)
    fred.will_answer(tmp_path / "take 1.2", Answer.Cancel)
    fred.press("Ctrl+S")
    assert project.load(saved) == another

    fred.will_answer(tmp_path / "take 1.2", Answer.Yes)
    fred.press("Ctrl+S")
    assert project.load(saved) == fred.document.film


def test_saving_as_a_file_that_is_no_project_is_refused(fred, tmp_path):
    (tmp_path / "take 1.2.craft").write_text("mine")
    fred.will_answer(tmp_path / "take 1.2", Answer.Yes)
    fred.press("Ctrl+S")
    assert "Choose another name" in fred.notice
    assert (tmp_path / "take 1.2.craft").read_text() == "mine"


def test_closing_asks_about_unsaved_work(fred, tmp_path):
    fred.will_answer(Answer.Cancel)
    assert not fred.window.close()
    fred.will_answer(Answer.Save, tmp_path / "kept.craft")
    assert fred.window.close()
    assert project.load(tmp_path / "kept.craft") == fred.document.film


def test_a_failed_save_is_named_and_leaves_the_work_unsaved(fred, tmp_path):
    fred.document.path = tmp_path / "gone" / "scene.craft"
    fred.press("Ctrl+S")
    assert "gone" in fred.notice
    assert fred.document.unsaved


def damaged(user, path):
    path.write_bytes(b"not a zip")


def from_a_newer_version(user, path):
    with ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps({"format": 99}))


def missing_a_segment(user, path):
    span = replace(user.span("hat"), pick=Pick("no-such-hat"))
    scene = user.scene.with_span(user.step("hat"), span)
    path.unlink()
    project.save(replace(user.document.film, scenes=(scene,)), path)


def test_a_bad_project_is_named_and_the_document_stays(fred, tmp_path):
    before, path = fred.document.draft, tmp_path / "bad.craft"
    faults = {damaged: "damaged", from_a_newer_version: "newer", missing_a_segment: "no-such-hat"}
    for make, cause in faults.items():
        make(fred, path)
        fred.will_answer(path)
        fred.press("Ctrl+O")
        assert cause in fred.notice
        assert fred.document.draft is before


def test_a_project_opens_and_exports_without_the_models(fred, start_editor, tmp_path):
    project.save(fred.document.film, tmp_path / "plain.craft")
    offline = start_editor(tmp_path / "plain.craft", loader=lambda progress: 1 / 0)
    offline.expects_a_fault = True
    offline.wait()
    offline.export(tmp_path / "still.png")
    assert (tmp_path / "still.png").exists()


def test_the_layout_and_the_theme_are_remembered(user, start_editor):
    user.window.columns.setSizes([330, 700, 300])
    user.menu("View", "Light theme")
    widths = user.window.columns.sizes()
    user.space.stop()
    again = start_editor()
    assert again.window.columns.sizes()[0] == pytest.approx(widths[0], abs=12)
    assert again.window.grab().toImage().pixelColor(3, 300).lightness() > 200


def test_a_suggested_name_is_the_captions_telling_words(user):
    user.type("A girl is reading a book in the kitchen.")
    assert suggested_name(user.document) == "girl-reading-book-kitchen"
