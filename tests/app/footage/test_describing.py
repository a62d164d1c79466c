import pytest
from PIL import Image

from core.downloads import PICTURE_ENCODER
from core.scene.placement import Pick


@pytest.mark.parametrize("menu", [("File", "Start from"), ("Library", "Teach")])
def test_the_picture_encoder_is_offered_and_not_fetched_unasked(me, menu):
    me.user.menu(*menu)
    [offer] = (it for it in me.studio.fetching.dialog.offers.values() if it.isVisible())
    assert offer.download.text() == f"Download {PICTURE_ENCODER.megabytes} MB"
    assert not offer.model.is_present
