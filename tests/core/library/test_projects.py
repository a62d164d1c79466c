from dataclasses import replace

import pytest

from core.errors import CraftError
from core.library.disk.projects import open_project
from core.scene import project
from core.scene.placement import Pick, Variant
from core.scene.scene import Backdrop, Film, Step


@pytest.mark.parametrize(
    ("pick", "background", "missing"),
    [
        (Pick("unheard-of"), "park-day", "the segment 'unheard-of'"),
        (Pick("hat", Variant(colour="octarine")), "park-day", "the colour 'octarine'"),
        (Pick("hat"), "nowhere", "the background 'nowhere'"),
    ],
)
def test_what_the_library_lacks_is_named(staged, library, tmp_path, pick, background, missing):
    scene = staged.with_span(Step("hat"), replace(staged.span(Step("hat")), pick=pick))
    project.save(Film((replace(scene, backdrop=Backdrop(background)),)), tmp_path / "a.craft")
    with pytest.raises(CraftError, match=f"missing from the library: {missing}"):
        open_project(tmp_path / "a.craft", library)
