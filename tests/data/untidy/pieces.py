"""The untidy pieces. README.md lists what is wrong with each."""

from dataclasses import replace
from math import radians
from pathlib import Path

import bpy
import habits
from kitbash.export import Form, stage
from kitbash.mesh import Material, Paint
from kitbash.rig import ROOT, Chain, Move, Piece
from kitbash.shells import Doorway, Lining, Room, Section, dead_end, dome, tube
from mathutils import Euler, Matrix, Quaternion, Vector

DOORWAY = Doorway(floor=(0, 1.5), side=((1.5, 2.2), (0.9, 2.9)), top=((0, 3.1),))
STONE = Material("Grès 石")


def _lining(wall: int) -> Lining:
    floor = [Paint(STONE, 0xD8CCB0)]
    return Lining(DOORWAY, floor, floor, [[Paint(STONE, wall)]])


def _tube(chain: Chain, wall: int) -> Piece:
    piece = Piece(bones=chain.bones(), sockets=[chain.near_socket(), chain.far_socket()])
    tube(piece.mesh, chain, _lining(wall), [Section(distance) for distance in chain.stations()])
    return piece


def _room(room: Room, wall: int, socket_names: list[str]) -> Piece:
    piece = Piece()
    dome(piece.mesh, room, _lining(wall), facet=3, rough=0)
    for name, arm in zip(socket_names, room.arms(), strict=True):
        piece.bones += arm.bones()
        piece.sockets.append(replace(arm.far_socket(), name=name))
    return piece


def hall(path: Path) -> None:
    def build(form: Form) -> Piece:
        bays = [0.4 + 1.5 * form["Größer"]] * 3
        room = Room((0, 110, 240), 4, bays, 4.5, 0, (2 * form["LongDoor"], 0, 0), 1.5, 2.4)
        piece = _room(room, 0xD06848, ["Socket.001", "SOCKET", "socket.017"])
        piece.dials["Tür"] = room.arms()[1].dial(turn=20)
        return piece

    stage("Salle d'été", build, ("Größer", "LongDoor"))
    habits.texture(bpy.data.objects["Salle d'été"])
    habits.move_scene(Matrix.Translation((120, -75, 14)) @ Matrix.Rotation(radians(37), 4, "Z"))
    habits.write(path, sampled=True)


def _swing(axis: str, *keys: tuple[int, float]) -> habits.Keys:
    direction = Vector([float(axis == name) for name in "XYZ"])
    return [(frame, tuple(Quaternion(direction, radians(angle)))) for frame, angle in keys]


def corridor(path: Path) -> None:
    chain = Chain("Knochen", ROOT, 9, 6)

    def build(_form: Form) -> Piece:
        piece = _tube(chain, 0x4888D0)
        small = [Section(distance, 0.7, 0.8) for distance in chain.stations()[1:-1]]
        tube(piece.collider, chain, _lining(0), small)
        piece.sockets = [replace(chain.far_socket(), name="Socket.001")]
        return piece

    stage("коридор", build)
    habits.blur_weights(bpy.data.objects["коридор"], chain, leak=0.04)
    habits.texture(bpy.data.objects["коридор"])
    bpy.data.objects["TrueCollider"].name = "truecollider.001"
    joints = [chain.bone_name(index) for index in range(1, chain.count)]
    for name, keys, interpolation in (
        ("Left", _swing("Z", (1, 0), (12, 4), (24, 11)), "BEZIER"),
        ("Right", _swing("Z", (10, 0), (20, -13), (40, -11)), "BEZIER"),
        ("Up", _swing("X", (1, 0), (5, 1), (9, 4)), "CONSTANT"),
        ("Down", _swing("X", (30, -4)), "CONSTANT"),
    ):
        habits.animate(name, joints, "rotation_quaternion", keys, interpolation)
    habits.animate("Stretch", joints[1:2], "scale", [(1, (1, 1, 1)), (20, (1, 1.3, 1))], "LINEAR")
    habits.leave_unapplied(bpy.data.objects["Armature"], Matrix.Scale(0.01, 4))
    socket = bpy.data.objects.new("SOCKET", None)
    bpy.context.scene.collection.objects.link(socket)
    socket.matrix_world = chain.near_socket().matrix @ Matrix.Scale(0.25, 4)
    habits.write(path)


def hairpin(path: Path) -> None:
    chain = Chain("Bone", ROOT, 8, 4)

    def build(_form: Form) -> Piece:
        piece = _tube(chain, 0xD0B040)
        piece.collider = piece.mesh
        piece.dials = {"Fold": {chain.bone_name(2): Move(turn=-80)}, "Down": chain.dial(climb=-12)}
        return piece

    stage("hairpin", build)
    habits.move_scene(Matrix.Translation((0, 0, -40)) @ Matrix.Diagonal((-1, 1, 1, 1)))
    habits.write(path, sampled=True)


def pipe(path: Path) -> None:
    chain = Chain("pipe", ROOT, 7.5, 5)

    def build(form: Form) -> Piece:
        piece = _tube(chain, 0x58B070)
        piece.bones = []
        turn, climb = 28 * (form["Left"] - form["Right"]), 10 * (form["Up"] - form["Down"])
        bend = Euler((radians(climb / 5), 0, radians(turn / 5))).to_matrix().to_4x4()
        points = piece.mesh.points
        for hinge in reversed(chain.stations()[1:-1]):
            about = Matrix.Translation((0, hinge, 0)) @ bend @ Matrix.Translation((0, -hinge, 0))
            points[:] = [about @ point if point.y > hinge + 0.5 else point for point in points]
        return piece

    stage("bent pipe", build, ("Left", "Right", "Up", "Down"))
    thing = bpy.data.objects["bent pipe"]
    habits.texture(thing)
    habits.leave_unapplied(thing, Matrix.Translation((9, 30, -2)) @ Matrix.Diagonal((-2, 0.5, 1, 1)))
    habits.write(path, "GLTF_SEPARATE")


def fork(path: Path) -> None:
    def build(_form: Form) -> Piece:
        room = Room((55, 180, 290), 2.6, [0.2] * 3, 3.8, 0, (0, 0, 0), 1.5, 2.4)
        piece = _room(room, 0xA060C0, ["Socket", "Socket.001", "sOcKeT.002"])
        piece.collider = piece.mesh
        piece.bones = []
        return piece

    stage("分岐", build)
    bpy.data.objects["TrueCollider"].name = "TRUECOLLIDER"
    bpy.data.objects["TRUECOLLIDER"].scale = (0.8, 0.8, 0.8)
    lying = Matrix.Rotation(radians(90), 4, "X") @ Matrix.Scale(2.54, 4)
    habits.leave_unapplied(bpy.data.objects["分岐"], lying)
    habits.move_scene(Matrix.Translation((-60, 200, 0)))
    habits.write(path)


def plug(path: Path) -> None:
    def build(_form: Form) -> Piece:
        chain = Chain("plug", ROOT, 1, 1)
        piece = Piece(sockets=[replace(chain.near_socket(), name="Socket.003")])
        dead_end(piece.mesh, chain, _lining(0xC04060), [Section(0), Section(0.7, 0.85, 0.85)])
        return piece

    stage("Bouchon ø3", build)
    habits.texture(bpy.data.objects["Bouchon ø3"])
    habits.leave_unapplied(bpy.data.objects["Bouchon ø3"], Matrix.Scale(-3, 4))
    habits.move_scene(Matrix.Translation((5, 5, 5)) @ Matrix.Rotation(radians(-100), 4, "Z"))
    habits.write(path, "GLTF_EMBEDDED")
