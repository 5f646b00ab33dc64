import assert from "node:assert/strict";
import { test } from "node:test";
import { BoxGeometry, Float32BufferAttribute, Group, InstancedMesh, Matrix4, Mesh, Vector3 } from "three";
import { Car, TOP_SPEED } from "../src/play/world/car";
import type { Level } from "../src/play/world/level";
import { Navmesh } from "../src/play/world/navmesh";
import { Route, routeThrough } from "../src/play/world/route";
import { IDLE, STEP } from "../src/play/world/simulation";
import { Solid } from "../src/play/world/solid";
import { Walker } from "../src/play/world/walker";

const point = (x: number, y: number, z: number) => new Vector3(x, y, z);
const ORIGIN = { position: point(0, 0, 0), forward: point(0, 0, -1), up: point(0, 1, 0) };

/** A floor that ends 200 m away, and across the way a thin wall of some height. */
function yard(height: number, away = 5): Level {
    const boxes = [new BoxGeometry(400, 1, 400).translate(0, -0.5, 0), new BoxGeometry(400, height, 0.1).translate(0, height / 2, -away)];
    const solid = new Solid(boxes.map((box) => new Mesh(box)));
    return { root: new Group(), hash: "", options: {}, solid, markers: [], hasSurfaceGravity: false, seaLevel: -Infinity };
}

function repeat(seconds: number, step: () => unknown): void {
    for (let time = 0; time < seconds; time += STEP) step();
}

test("a walker steps over a kerb, jumps a fence, and is stopped by a wall", () => {
    for (const [height, jump, passes] of [[0.3, false, true], [1, false, false], [1, true, true], [3, true, false]] as const) {
        const walker = new Walker(yard(height), ORIGIN);
        repeat(3, () => walker.obey({ ...IDLE, forward: 1, boost: true, jump }));
        assert.equal(walker.position.z < -5, passes, `${height} m`);
        assert.ok(walker.position.y > -0.01);
    }
});

test("a walker who falls off is rescued to firm ground", () => {
    const walker = new Walker(yard(0.1), { ...ORIGIN, position: point(0, 0, -195) });
    repeat(3, () => walker.obey({ ...IDLE, forward: 1 }));
    assert.ok(walker.isLost);
    walker.rescue();
    repeat(1, () => walker.obey(IDLE));
    assert.ok(walker.floor && walker.position.z < -197);
});

test("a car at full boost does not pass through a thin barrier, and can back away", () => {
    for (const away of [80, 80.2, 80.4, 80.6]) {
        const car = new Car(yard(0.8, away), ORIGIN);
        let fastest = 0;
        repeat(5, () => {
            car.freeBoost = 1;
            car.drive({ ...IDLE, forward: 1 });
            fastest = Math.max(fastest, car.speed);
        });
        assert.ok(fastest > TOP_SPEED && car.position.z > -away);
        repeat(2, () => car.drive({ ...IDLE, forward: -1 }));
        assert.ok(car.position.z > 5 - away);
    }
});

test("each instance of a mesh is solid where it stands", () => {
    const boxes = new InstancedMesh(new BoxGeometry(), undefined, 2);
    boxes.setMatrixAt(1, new Matrix4().makeTranslation(300, 2, 0));
    const heights = [0, 150, 300].map((x) => new Solid([boxes]).cast(point(x, 9, 0), point(0, -1, 0), 20)?.point.y);
    assert.deepEqual(heights, [0.5, undefined, 2.5]);
});

test("a closed route counts on into the next lap, and keeps to the stretch that one is on", () => {
    const { waypoints } = routeThrough([point(0, 0, 0), point(100, 0, 0), point(100, 0, 4), point(0, 0, 4)]);
    const route = new Route(waypoints, true);
    assert.equal(route.length, 208);
    assert.equal(route.locate(point(50, 0, 3)), 154);
    assert.equal(route.locate(point(50, 0, 3), 48, 10), 50);
    assert.equal(route.locate(point(3, 0, 0), 207, 10), 211);
    assert.deepEqual(route.at(-2).position, point(0, 0, 2));
});

test("a path turns the corner between tiles that share no vertex, and does not reach the floor above", () => {
    const tile = (x: number, z: number, toX: number, toZ: number, y = 0) => [x, y, z, toX, y, z, toX, y, toZ, x, y, z, toX, y, toZ, x, y, toZ];
    const navmesh = new Navmesh(new Float32BufferAttribute([...tile(0, 1, 10, 2), ...tile(10, 0, 12, 10), ...tile(12, 0, 20, 10, 4)], 3));
    const corners = [point(1, 0, 1.5), point(10, 0, 2), point(11, 0, 9)];
    for (const way of [corners, [...corners].reverse()]) {
        const path = navmesh.path(way[0], way[2]);
        assert.equal(path?.length, 3);
        path.forEach((corner, index) => assert.ok(corner.distanceTo(way[index]) < 1e-6));
    }
    assert.equal(navmesh.path(corners[0], corners[2], 10), undefined);
    assert.equal(navmesh.path(corners[0], point(16, 4, 5)), undefined);
});
