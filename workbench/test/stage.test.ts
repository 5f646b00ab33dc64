import assert from "node:assert/strict";
import { test } from "node:test";
import { BackSide, Box3, BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { Camera } from "../src/stage/camera";
import { pinsOf } from "../src/stage/edit/pins";
import { keptInCell, regionBetween, successorOf, targetOf } from "../src/stage/edit/selection";
import { extendStroke } from "../src/stage/edit/strokes";
import { addableNames, dialRange, freeSockets, swapsFor, verbsFor } from "../src/stage/edit/verbs";
import { cornersOf, poseToSee } from "../src/stage/framing";
import { Level, positionOf } from "../src/stage/level";
import { drawBacks, isRoofed, measureLifts } from "../src/stage/roofs";
import { Shading } from "../src/stage/shading";

const factsOf = (generator, plan = {}, more = {}) => ({ generator, saved: { plan: { options: {}, ...plan } }, ...more });
const rayDown = (x, z) => new Raycaster(new Vector3(x, 50, z), new Vector3(0, -1, 0));

function levelOf(nodes, routes = []) {
    const root = Object.assign(new Group().add(...nodes), { userData: { routes } });
    root.updateMatrixWorld(true);
    return new Level({ root, things: new Map(nodes.map((node) => [node.userData.id, node])) }, factsOf("modules"));
}

/** A corridor 3 m high along z, with a socket on its floor at each end. */
function corridor(id, x = 0, material = new MeshBasicMaterial()) {
    const mesh = new Mesh(new BoxGeometry(4, 3, 10).translate(0, 1.5, 0), material);
    const sockets = [-5, 5].map((z) => ({ translation: [0, 0, z], rotation: [0, 0, 0, 1] }));
    mesh.position.x = x;
    return Object.assign(mesh, { userData: { id, kind: "module", sockets } });
}

const WAY = [{ waypoints: [{ position: [0.3, 0, 1], up: [0, 1, 0], in: "m0" }] }];

test("a framed box touches two sides of the picture, and has equal margins at the others", () => {
    for (const aspect of [0.5, 1, 3]) {
        const points = cornersOf(new Box3(new Vector3(100, 0, -40), new Vector3(400, 30, 90)));
        const up = Math.tan(Math.PI / 9);
        const { position, target } = poseToSee(points, new Vector3(1, 2, 3).normalize(), { up, across: up * aspect });
        const camera = new PerspectiveCamera(40, aspect);
        camera.position.copy(position);
        camera.lookAt(target);
        camera.updateMatrixWorld();
        const { min, max } = new Box3().setFromPoints(points.map((point) => point.project(camera)));
        assert.ok(Math.abs(Math.max(max.x, max.y) - 1) < 0.01);
        assert.ok(Math.abs(min.x + max.x) < 0.01 && Math.abs(min.y + max.y) < 0.01);
    }
});

test("the camera keeps a growing level in sight, and a narrowed one, until the user moves it", () => {
    const canvas = Object.assign(new EventTarget(), { clientWidth: 800, clientHeight: 400, style: {}, ownerDocument: new EventTarget(), getRootNode: () => canvas });
    const camera = new Camera(canvas, () => {});
    const rowOf = (...places) => levelOf(places.map((x, index) => corridor(`m${index}`, x)));
    function isSeen({ bounds }) {
        camera.eye.aspect = canvas.clientWidth / canvas.clientHeight;
        camera.eye.updateProjectionMatrix();
        return cornersOf(bounds).every((corner) => corner.project(camera.eye).toArray().every((share) => Math.abs(share) < 1));
    }
    function staysFor(level) {
        const before = camera.eye.position.clone();
        camera.follow(level);
        camera.keepInSight(level);
        return camera.eye.position.equals(before);
    }
    const large = rowOf(0, 200);
    camera.showLevel(rowOf(0, 20));
    assert.ok(!isSeen(large) && staysFor(rowOf(0, 21)));
    assert.ok(!staysFor(large) && isSeen(large));
    canvas.clientWidth = 200;
    assert.ok(!isSeen(large));
    camera.refit(large);
    assert.ok(isSeen(large));
    camera.takeKey({ key: "+" });
    assert.ok(staysFor(rowOf(0, 2000)));
});

test("each instance is a thing of its own, and a ray finds it", () => {
    const batch = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 2);
    for (const index of [0, 1]) batch.setMatrixAt(index, new Matrix4().makeTranslation(5 * index, 0, 0));
    batch.position.z = 1000;
    batch.userData = { id: "s0.instances", kind: "prop", instance_ids: ["s0", "s4"], instance_properties: [{}, { entry: 2 }] };
    const level = levelOf([batch]);
    assert.deepEqual([...level.things.keys()], ["s0", "s4"]);
    const thing = level.ownerOf(rayDown(5.1, 1000.2).intersectObjects(level.meshes)[0]);
    assert.deepEqual([thing.id, thing.properties, positionOf(thing).toArray()], ["s4", { entry: 2 }, [5, 0, 1000]]);
});

test("a roof that is seen only from inside covers the way only while backs are drawn", () => {
    const level = levelOf([corridor("m0", 0, new MeshBasicMaterial({ side: BackSide }))], WAY);
    drawBacks(level, true);
    assert.equal(isRoofed(level), true);
    drawBacks(level, false);
    assert.equal(isRoofed(level), false);
});

test("a solid roof is cut by height, and a ray then passes it", () => {
    const level = levelOf([corridor("m0")], WAY);
    const shading = new Shading();
    drawBacks(level, false);
    assert.equal(isRoofed(level), true);
    measureLifts(level);
    drawBacks(level, true);
    const seen = () => rayDown(0.3, 1).intersectObjects(level.meshes).find((hit) => !shading.hides(level, hit)).point.y;
    assert.equal(seen(), 3);
    shading.cutRoofs(0.6);
    assert.equal(seen(), 0);
});

test("no half of a level is cut away from its shadows", () => {
    const level = levelOf([corridor("m0")]);
    const shading = new Shading();
    shading.dress(level);
    shading.cutNearHalf(level.bounds);
    shading.seeFrom(new Vector3(0, 5, 20));
    const shader = { uniforms: {}, vertexShader: "", fragmentShader: "" };
    level.meshes[0].customDepthMaterial.onBeforeCompile(shader);
    assert.deepEqual(shader.uniforms.nearSide.value.toArray(), [0, 0, 0, 0]);
});

test("a rerolled piece is followed by the nearest new one", () => {
    const before = levelOf([corridor("m0"), corridor("m1", 10)]);
    assert.equal(successorOf("m1", before, levelOf([corridor("m0", 10), corridor("m2", 30), corridor("m3", 12)])), "m3");
    assert.equal(successorOf("m1", before, levelOf([corridor("m0")])), undefined);
});

test("pins are read from the plan of each generator", () => {
    const pinned = (...given) => [...pinsOf(factsOf(...given)).ids, ...pinsOf(factsOf(...given)).regions.map(targetOf)];
    const modules = {
        options: { markers: [{ type: "enemy" }, { type: "coin" }] },
        pieces: [{ id: "m0" }, { id: "m4", pinned: true }],
        props: [{}, { number: 7 }, { pinned: true }],
        markers: [{ entry: 0 }, { entry: 1, pinned: true }],
    };
    assert.deepEqual(pinned("modules", modules), ["m4", "p8", "coin_1"]);
    const terrain = { pinned_points: [54], pinned_areas: [[0, 0, 9, 9.5]], things: { placed: [{ id: "a1", pinned: true }, { id: "a2" }] } };
    assert.deepEqual(pinned("terrain", terrain, { ground: { lattice_columns: 17 } }), ["p3_3", "a1", "0,0,9,9.5"]);
    const lot = (number, use, isPinned) => [number, use, 0, 0, 0, 0, 0, 9, 9, isPinned, 0];
    assert.deepEqual(pinned("city", { lots: [lot(2, 3, 1), lot(5, 0, 0), lot(11, 2, 1)] }), ["park2", "b11"]);
    assert.deepEqual(pinned("formation", { objects: [{ id: "o1", pinned: true }], edits: { pinned: [{ from: 10, to: 20 }] } }), ["o1", "10..20"]);
    assert.deepEqual(pinned("shape", { values: { bore: { pinned: true }, reach: {} }, nodes: { grip: { pinned: true } } }), ["bore", "grip"]);
});

test("only what the generator can do is offered", () => {
    const options = {
        pieces: [{ file: "kit/hall.glb", dials: { wide: [0.2, 0.5] } }, { file: "kit/end.glb", cap: true }],
        props: [{ file: "chest.glb" }],
        markers: [{ type: "enemy" }],
    };
    const facts = factsOf("modules", { options, pieces: [{ id: "m0", piece: 0 }, { id: "m1", piece: 0 }, { id: "m2", piece: 1 }] });
    const hall = { id: "m0", kind: "module", piece: "hall", sockets: [{ to: "m1" }, { to: "m2" }, {}] };
    assert.deepEqual(verbsFor(facts, hall), ["reroll", "pin", "remove"]);
    assert.deepEqual(verbsFor(facts, { id: "key1", kind: "marker" }), []);
    assert.ok(verbsFor(facts, { id: "enemy_3", kind: "marker" }).includes("move"));
    assert.deepEqual(verbsFor(factsOf("city"), { id: "road3", kind: "road" }), []);
    assert.deepEqual(swapsFor(facts, hall), ["end"]);
    assert.deepEqual(swapsFor(facts, { id: "p0", kind: "prop", piece: "barrel" }), []);
    assert.deepEqual(addableNames(facts), ["chest", "enemy"]);
    assert.deepEqual(freeSockets(facts, hall).map(({ target }) => target), ["m0:1", "m0:2"]);
    assert.deepEqual([dialRange(facts, "m0", "Wide"), dialRange(facts, "m0", "Left")], [[0.2, 0.5], [0, 1]]);
});

test("a region has its corners in order, and an empty one is none", () => {
    const [one, other] = [new Vector3(30.04, 5, -2), new Vector3(-10, -40.26, 8)];
    assert.equal(targetOf(regionBetween(one, other, "area")), "-10,-2,30,8");
    assert.equal(targetOf(regionBetween(one, other, "stretch")), "0..40.3");
    assert.equal(regionBetween(one, one, "area"), undefined);
});

test("a dragged point keeps to its cell and to the volume", () => {
    const facts = { ground: { origin: [100, 0, 0], size: [40, 20, 40], lattice_columns: 5, lattice_rows: 3 } };
    assert.deepEqual(keptInCell(facts, "p1_1", new Vector3(999, 99, -999)).toArray(), [114.95, 20, 10.1]);
    assert.deepEqual(keptInCell(facts, "p0_0", new Vector3(0, -5, 3)).toArray(), [100, 0, 3]);
});

test("a stroke keeps only the points that add to it", () => {
    const stroke = { points: [], radius: 20, weight: 1 };
    for (let x = 0.2; x < 20; x += 3) extendStroke(stroke, x, 5);
    assert.deepEqual(stroke.points, [[0, 5], [9, 5], [18, 5]]);
});
