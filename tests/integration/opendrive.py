"""Judges an OpenDRIVE file from its XML alone, with none of the library's code."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

Point = tuple[float, float, float]
LaneKey = tuple[str, int]


class BrokenRuleError(Exception):
    pass


def require(holds: object, rule: str) -> None:
    if not holds:
        raise BrokenRuleError(rule)


def child(element: Element, path: str) -> Element:
    found = element.find(path)
    if found is None:
        raise BrokenRuleError(f"{element.tag} {element.get('id')} has no {path}")
    return found


def number(element: Element, name: str) -> float:
    return float(element.attrib[name])


def cubic(element: Element, at: float, suffix: str = "") -> tuple[float, float]:
    """The value and the slope."""
    a, b, c, d = (number(element, letter + suffix) for letter in "abcd")
    return a + at * (b + at * (c + at * d)), b + at * (2 * c + 3 * at * d)


def geometry_pose(geometry: Element, share: float) -> Point:
    """x, y and heading."""
    shape, heading = geometry[0], number(geometry, "hdg")
    (u, du), (v, dv) = (share * number(geometry, "length"), 1.0), (0.0, 0.0)
    if shape.tag != "line":
        require(shape.tag == "paramPoly3" and shape.get("pRange") == "normalized", "a known geometry")
        (u, du), (v, dv) = cubic(shape, share, "U"), cubic(shape, share, "V")
    x = number(geometry, "x") + u * math.cos(heading) - v * math.sin(heading)
    y = number(geometry, "y") + u * math.sin(heading) + v * math.cos(heading)
    return x, y, heading + math.atan2(dv, du)


def true_length(geometry: Element) -> float:
    if geometry[0].tag == "line":
        return number(geometry, "length")
    points = [geometry_pose(geometry, i / 32)[:2] for i in range(33)]
    fine, coarse = (sum(map(math.dist, points[:-step:step], points[step::step])) for step in (1, 2))
    return fine + (fine - coarse) / 3


def angle_between(a: float, b: float) -> float:
    return abs(math.remainder(a - b, math.tau))


@dataclass
class LaneEnd:
    position: Point
    heading: float  # in the direction of travel, as is the grade
    grade: float
    width: float


class Road:
    def __init__(self, element: Element) -> None:
        self.element, self.id, self.junction = element, element.attrib["id"], element.attrib["junction"]
        self.length = number(element, "length")
        self.geometries = element.findall("planView/geometry")
        self.elevations = element.findall("elevationProfile/elevation")
        self.lanes = {int(lane.attrib["id"]): lane for lane in element.iter("lane") if lane.get("id") != "0"}
        self.links = [child(element, f"link/{name}") for name in ("predecessor", "successor")]

    def height(self, s: float) -> tuple[float, float]:
        record = [record for record in self.elevations if number(record, "s") <= s][-1]
        return cubic(record, s - number(record, "s"))

    def width(self, lane: int) -> float:
        return number(child(self.lanes[lane], "width"), "a")

    def lane_end(self, lane: int, is_end: bool) -> LaneEnd:
        x, y, heading = geometry_pose(self.geometries[-1 if is_end else 0], float(is_end))
        z, grade = self.height(self.length if is_end else 0)
        side = 1 if lane > 0 else -1
        t = side * (sum(self.width(inner) for inner in range(side, lane, side)) + self.width(lane) / 2)
        t += sum(number(offset, "a") for offset in self.element.iter("laneOffset"))
        z += sum(number(height, "inner") for height in self.lanes[lane].iter("height"))
        position = (x - t * math.sin(heading), y + t * math.cos(heading), z)
        return LaneEnd(position, heading + (math.pi if lane > 0 else 0), -side * grade, self.width(lane))

    def judge_geometry(self) -> None:
        s = 0.0
        for before, geometry in zip([None, *self.geometries], self.geometries, strict=False):
            require(abs(number(geometry, "s") - s) < 1e-3, f"road {self.id}: s runs on")
            require(abs(number(geometry, "length") - true_length(geometry)) < 1e-3, f"road {self.id}: length")
            if before is not None:
                a, b = geometry_pose(before, 1), geometry_pose(geometry, 0)
                require(math.dist(a[:2], b[:2]) < 0.01 and angle_between(a[2], b[2]) < 0.002, "geometries meet")
            s += number(geometry, "length")
        require(self.length > 0.1 and abs(self.length - s) < 1e-3, f"road {self.id}: length")
        for record in self.elevations[1:]:
            require(math.dist(self.height(number(record, "s") - 1e-5), cubic(record, 0)) < 0.002, "heights meet")


def reached(ways: dict[LaneKey, list[LaneKey]], start: LaneKey) -> set[LaneKey]:
    seen, waiting = {start}, [start]
    while waiting:
        fresh = set(ways[waiting.pop()]) - seen
        seen |= fresh
        waiting += fresh
    return seen


class Network:
    def __init__(self, path: Path) -> None:
        self.root = ElementTree.parse(path).getroot()
        self.roads = {element.attrib["id"]: Road(element) for element in self.root.findall("road")}
        self.junctions = {element.attrib["id"]: element for element in self.root.findall("junction")}
        self.onward: dict[LaneKey, list[LaneKey]] = defaultdict(list)
        self.backward: dict[LaneKey, list[LaneKey]] = defaultdict(list)

    def judge(self) -> None:
        """Raises BrokenRuleError at the first fault."""
        header = child(self.root, "header")
        require((header.get("revMajor"), header.get("revMinor")) == ("1", "4"), "version 1.4")
        ids = [element.attrib["id"] for element in self.root if element.tag != "header"]
        require(all(text.isdigit() for text in ids) and len(set(ids)) == len(ids), "ids are distinct integers")
        require(all(junction.findall("connection") for junction in self.junctions.values()), "no empty junction")
        for road in self.roads.values():
            road.judge_geometry()
            if road.junction == "-1":
                self.judge_street(road)
            else:
                self.judge_connecting_road(road)
        lanes = [(road.id, key, lane) for road in self.roads.values() for key, lane in road.lanes.items()]
        driving = {(road, key) for road, key, lane in lanes if lane.get("type") == "driving"}
        for ways in (self.onward, self.backward):
            require(reached(ways, min(driving)) == driving, "every driving lane reaches every other")
        signals = [signal.attrib["id"] for signal in self.root.iter("signal")]
        controlled = [control.attrib["signalId"] for control in self.root.iter("control")]
        require(sorted(signals) == sorted(controlled), "each signal has one controller")

    def judge_street(self, road: Road) -> None:
        for link in road.links:
            require(link.get("elementType") == "junction" and link.get("elementId") in self.junctions, "links")
        require(all(road.lanes[pick(road.lanes)].get("type") == "sidewalk" for pick in (min, max)), "sidewalks")

    def judge_connecting_road(self, road: Road) -> None:
        connection = child(self.junctions[road.junction], f"connection[@connectingRoad='{road.id}']")
        require(connection.get("incomingRoad") == road.links[0].get("elementId"), "the connection's incoming road")
        require(connection.get("contactPoint") == "start", "the connection's contact point")
        for key, lane in road.lanes.items():
            listed = child(connection, f"laneLink[@to='{key}']")
            require(listed.get("from") == child(lane, "link/predecessor").get("id"), "lane links agree")
            for is_end, link in zip((False, True), road.links, strict=True):
                street = self.roads[link.attrib["elementId"]]
                require(street.junction == "-1", "no two junctions touch")
                at_its_end = {"start": False, "end": True}[link.attrib["contactPoint"]]
                require(street.links[at_its_end].get("elementId") == road.junction, "contact points")
                theirs = int(child(lane, f"link/{link.tag}").attrib["id"])
                require(street.lanes[theirs].get("type") == lane.get("type"), "linked lanes are of one type")
                a, b = road.lane_end(key, is_end), street.lane_end(theirs, at_its_end)
                require(math.dist(a.position, b.position) < 0.01 and a.width == b.width, "linked lanes meet")
                require(angle_between(a.heading, b.heading) + abs(a.grade - b.grade) < 0.002, "headings meet")
                source, target = [(street.id, theirs), (road.id, key)][:: -1 if is_end else 1]
                self.onward[source].append(target)
                self.backward[target].append(source)
