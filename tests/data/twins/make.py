"""Write one rigged piece beside this script, as glTF and in each of the other formats.

blender -b --python-exit-code 1 -P tests/data/twins/make.py
"""

import sys
from pathlib import Path

import bpy
from mathutils import Euler, Matrix

FOLDER = Path(__file__).resolve().parent


def add_empty(name: str, matrix: Matrix, bone: str = "") -> None:
    empty = bpy.data.objects.new(name, None)
    bpy.context.scene.collection.objects.link(empty)
    if bone:
        empty.parent = bpy.data.objects["Armature"]
        empty.parent_type, empty.parent_bone = "BONE", bone
    bpy.context.view_layer.update()
    empty.matrix_world = matrix


def stage_piece() -> None:
    """A tube with every kind of socket, two actions and a shape key, away from the origin."""
    import habits
    from kitbash.export import Form, stage
    from kitbash.mesh import Material, Paint
    from kitbash.rig import ROOT, Chain, Piece
    from kitbash.shells import Doorway, Lining, Section, tube

    def build(form: Form) -> Piece:
        chain = Chain("bone", ROOT, 6, 2, form["Long"])
        paint = [Paint(Material("Stone"), 0xD08040)]
        lining = Lining(Doorway(floor=(0, 1), side=((1, 2),), top=((0, 3),)), paint, paint, [paint])
        piece = Piece(bones=chain.bones(), sockets=[chain.near_socket(), chain.far_socket()])
        tube(piece.mesh, chain, lining, [Section(distance) for distance in chain.stations()])
        piece.dials = {"Left": chain.dial(turn=30), "Up": chain.dial(climb=10, slide=0.5)}
        return piece

    stage("tube", build, ("Long",))
    add_empty("socket_side", Matrix.Translation((1, 4, 0)) @ Matrix.Rotation(-1.5, 4, "Z"), "bone.1")
    add_empty("socket_loose", Matrix.Translation((-1, 1, 0)) @ Euler((0.2, 0, 1.5)).to_matrix().to_4x4())
    add_empty("bone.1", Matrix.Identity(4))
    habits.move_scene(Matrix.Translation((3, -2, 1)) @ Matrix.Rotation(0.6, 4, "Z"))
    bpy.context.view_layer.update()


def main() -> None:
    # Blender does not put a script's folder on the import path.
    sys.path[:0] = [str(FOLDER.parent / "untidy"), str(FOLDER.parents[2] / "examples" / "kits")]
    sys.dont_write_bytecode = True
    stage_piece()
    fbx = bpy.ops.export_scene.fbx
    bpy.ops.export_scene.gltf(filepath=str(FOLDER / "tube.glb"), export_force_sampling=False)
    bpy.ops.wm.obj_export(filepath=str(FOLDER / "tube.obj"))
    bpy.ops.wm.collada_export(filepath=str(FOLDER / "tube.dae"))
    fbx(filepath=str(FOLDER / "tube.fbx"))
    fbx(
        filepath=str(FOLDER / "z up.fbx"),
        axis_up="Z",
        axis_forward="X",
        apply_scale_options="FBX_SCALE_ALL",
        add_leaf_bones=False,
    )
    fbx(filepath=str(FOLDER / "applied.fbx"), bake_space_transform=True, bake_anim=False)
    bpy.data.objects["Armature"].pose.bones["bone.1"].rotation_quaternion = (0.9, 0, 0, 0.4)
    bpy.context.view_layer.update()
    fbx(filepath=str(FOLDER / "posed.fbx"), bake_anim=False)


if __name__ == "__main__":
    main()
