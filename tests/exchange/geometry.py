"""What an exported camera has to do, worked out with matrices and apart from the command."""
import numpy as np

# The rows are where forward, right and up lie in each space, and the number is cm in a unit.
SPACES = {
    "unreal": ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], 1),
    "unity": ([[0, 0, 1], [1, 0, 0], [0, 1, 0]], 100),
    "gltf": ([[0, 0, -1], [1, 0, 0], [0, 1, 0]], 100),
    "blender": ([[0, 1, 0], [1, 0, 0], [0, 0, 1]], 100),
}
TO_GLTF = np.array(SPACES["gltf"][0]).T
AXES = ["forward", "right", "up", "pitch", "yaw", "roll", "lens"]
PLACE, FACING, FOV = (300, -200, 150), (20, 130, -10), 50  # cm along forward, right and up

WOBBLE = {"name": "wobble", "group": "cinematic", "plays": "until_stopped", "layers": [{
    "kind": "wave",
    "move": {"amount": [3, 5, 7], "phase": [0, 0.2, 0.7], "speed": 2},
    "tilt": {"amount": [4, 6, 9], "phase": [0.1, 0.4, 0.8], "speed": 3},
    "lens": {"amount": 5, "speed": 2.5}}]}


def about(axis, degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    i, j = [(1, 2), (2, 0), (0, 1)]["XYZ".index(axis)]
    matrix = np.eye(3)
    matrix[[i, i, j, j], [i, j, i, j]] = c, -s, s, c
    return matrix


def from_euler(order, angles):
    first, second, third = (about(axis, angles["XYZ".index(axis)]) for axis in order)
    return third @ second @ first


def turned(pitch, yaw, roll):
    """In glTF's axes: looks up, turns right, lowers the right side."""
    return from_euler("ZXY", (pitch, -yaw, -roll))


def scene_in(space, **camera):
    axes, cm = SPACES[space]
    camera = {"name": "main", "position": list(np.array(PLACE) @ axes / cm), "rotation": FACING,
              "fov": FOV, **camera}
    return {"duration": 1, "space": space, "shakes": [WOBBLE], "cameras": [camera],
            "cues": [{"do": "play", "shake": "wobble"}]}


def shown(pose):
    """The position, rotation and field of view in glTF of the camera of scene_in."""
    shot = turned(*FACING)
    return ((TO_GLTF @ PLACE + shot @ TO_GLTF @ pose[:3]) / 100, shot @ turned(*pose[3:6]),
            FOV + pose[6])


def poses_of(rows):
    return np.array([[float(row[axis]) for axis in AXES] for row in rows])
