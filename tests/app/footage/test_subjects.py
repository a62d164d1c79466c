from core.library.disk.store import Store


def test_a_track_is_previewed_and_added_and_its_subject_is_split_and_confirmed(
    me, video, film_figure
):
    me.drop(video)
    scrubber = me.window.scrubber
    assert not scrubber.preview.isEnabled()
    me.box(10, 60, 50, 100)
    scrubber.slider.setValue(3)
    assert me.mask is None
    me.user.click(scrubber.preview)
    me.user.until(lambda: scrubber.preview.text() == "Preview")
    assert scrubber.slider.value() == 7
    assert (me.mask[80, 72], me.mask[80, 30], me.entries) == (True, False, [])
    me.box(113, 68, 147, 102)  # other marks have another track
    scrubber.slider.setValue(3)
    assert me.mask is None
    me.user.click(me.window.tools.undo)
    assert me.mask[80, 48]
    me.user.click(me.window.add)
    assert me.entries[0].frames == 8
    me.window.close()

    libraries = me.footage_workspace.libraries
    first, second = (film_figure(Store(libraries.usual), "boy", "red", n).id for n in range(2))
    me.user.menu("Library", "Who is who")
    dialog = me.footage_workspace.subjects.dialog

    def are_one():
        return len({me.user.library.segment(item).record.subject for item in (first, second)}) == 1

    me.user.click(dialog.match)
    assert are_one()
    me.user.click(dialog.clips[second])
    assert not dialog.join.isEnabled()
    me.user.click(dialog.split)
    assert not are_one()
    me.user.click(dialog.undo)
    me.user.click(*dialog.confirms)
    assert are_one()
    assert not dialog.confirms
