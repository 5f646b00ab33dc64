"""Chains of bones, their sockets and their dials."""

from dataclasses import dataclass, field

from mathutils import Matrix

from .mesh import Anchor, Mesh

ROOT = Anchor(Matrix.Identity(4), {"root": 1.0})


@dataclass(frozen=True)
class Bone:
    """Starts at the origin of `matrix` and runs along its +Y, with its +Z up."""

    name: str
    parent: str
    matrix: Matrix
    length: float


@dataclass(frozen=True)
class Move:
    """What a dial does to one bone: degrees to the left, upward and clockwise; metres forward and upward."""

    turn: float = 0
    climb: float = 0
    twist: float = 0
    slide: float = 0
    lift: float = 0


Dial = dict[str, Move]


@dataclass(frozen=True)
class Chain:
    """Equal bones in a row along a floor's centre line, from `start` along its +Y.

    The first bone never moves. `stretch` is for shape keys: it lengthens what is built on the
    chain by that many metres and leaves the bones where they are.
    """

    name: str
    start: Anchor
    length: float
    count: int
    stretch: float = 0

    def bone_name(self, index: int) -> str:
        return f"{self.name}.{index}" if index >= 0 else "root"

    def stations(self) -> list[float]:
        """Both ends and the middle of each bone: there a loop follows one bone and cannot pinch."""
        middles = [(index + 0.5) * self.length / self.count for index in range(self.count)]
        return [0, *middles, self.length]

    def at(self, distance: float) -> Anchor:
        """Anchor on the centre line. Before the start, it follows the first bone."""
        place = min(max(distance * self.count / self.length - 0.5, 0), self.count - 1)
        index, share = divmod(round(place, 6), 1)
        blend = {self.bone_name(int(index)): 1 - share, self.bone_name(int(index) + 1): share}
        along = distance + self.stretch * place / max(self.count - 1, 1)
        weights = {name: weight for name, weight in blend.items() if weight > 0}
        return Anchor(self.start.moved(y=along).matrix, weights)

    def bones(self) -> list[Bone]:
        step = self.length / self.count
        return [
            Bone(self.bone_name(i), self.bone_name(i - 1), self.start.moved(y=i * step).matrix, step)
            for i in range(self.count)
        ]

    def near_socket(self) -> Bone:
        return Bone("socket", self.bone_name(0), self.start.turned(180).matrix, 1)

    def far_socket(self) -> Bone:
        return Bone("socket", self.bone_name(self.count - 1), self.start.moved(y=self.length).matrix, 1)

    def dial(
        self, *, turn: float = 0, climb: float = 0, twist: float = 0, slide: float = 0, lift: float = 0
    ) -> Dial:
        """Share a movement of the far end evenly among the joints."""
        joints = self.count - 1
        move = Move(turn / joints, climb / joints, twist / joints, slide / joints, lift / joints)
        return {self.bone_name(index): move for index in range(1, self.count)}


@dataclass
class Piece:
    """A module in one form. A piece without bones gets empties for its sockets."""

    mesh: Mesh = field(default_factory=Mesh)
    collider: Mesh = field(default_factory=Mesh)
    bones: list[Bone] = field(default_factory=list)
    sockets: list[Bone] = field(default_factory=list)
    dials: dict[str, Dial] = field(default_factory=dict)
