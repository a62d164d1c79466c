"""A pose: everything that can be animated, in terms that suit any build."""

from typing import NamedTuple


class Pose(NamedTuple):
    """Angles are degrees clockwise. Facing right, the near limbs are those on the left."""

    hips: complex = -0.998j  # in leg lengths from the foot point
    seated: float = 0.0  # at 1, `hips` places the underside of the body instead of the joints
    profile: float = 0.0  # at 1, the far shoulder and hip are right behind the near ones
    in_line: float = 0.0  # at 1, the feet tread one line, whatever the shoulders do
    breath: float = 0.0  # from 0 to 1
    lean: float = 0.0  # of the torso, in a posture
    bow: float = 0.0  # what a gesture adds to it
    tilt: float = 0.0  # of the head on the torso, in a posture
    nod: float = 0.0  # what a gesture adds to it
    sway: float = 0.0  # of a skirt or a cape

    near_foot: complex = -0.02  # in leg lengths from the ground under its own hip
    far_foot: complex = 0.04
    near_toe: float = 0.0
    far_toe: float = 0.0
    near_knee: float = 1.0  # bends forward at 1, backward at -1, and toward the viewer at 0
    far_knee: float = 1.0

    chair: str = ""  # a part of the sheet of wheelchairs
    wheel: float = 0.0  # how far its wheels have turned

    near_hand: complex = (
        -0.1 + 0.97j
    )  # in arm lengths from its own shoulder, turning with the torso
    far_hand: complex = 0.22 + 0.96j
    together: float = 0.0  # at 1, both are measured from between the shoulders, so that they meet
    near_touch: float = 0.0  # at 1, the hand has gone to its spot instead
    far_touch: float = 0.0
    near_spot: complex = 0j  # in the units in which heads are drawn
    far_spot: complex = 0j
    near_elbow: float = 1.0  # under a hand held forward at 1, and over it at -1
    far_elbow: float = 1.0
    near_wrist: float = 0.0
    far_wrist: float = 0.0
    near_fingers: str = "relaxed"  # a part of the sheet of limbs
    far_fingers: str = "relaxed"
    far_arm: str = "behind"  # or "before": the forearm passes in front of the body and the face

    holder: str = "far"  # which hand holds things: "near", "far" or "both"
    held: complex = 0j  # where a held thing is, in arm lengths from there
    held_angle: float = 0.0

    head: str = "ahead"  # or "back", to look over the shoulder
    face: complex = 0j  # how far the features have slid across the head, as it turns
    gaze: complex = 0j  # how far the pupils have
    eyes: str = ""  # parts of the sheet of faces; those left empty follow the mood
    brows: str = ""
    mouth: str = ""
    speech: str = ""  # how the mood's own mouth is opened: "small", "wide" or "round"
    extra: str = ""  # tears
