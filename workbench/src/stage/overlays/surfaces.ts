// Overlays that change how the level's surfaces look, or show those that are never drawn.
import { DoubleSide, Mesh, MeshBasicMaterial, type Object3D } from "three";
import { element } from "../../dom";
import { COLORS, copyOf, group } from "../drawing";
import { boxOf, type Level } from "../level";
import { drawBacks, isRoofed, measureLifts } from "../roofs";
import { RAINBOW } from "../shading";
import type { Overlay } from "./overlay";

/** The share of a module's height that is kept, if its roof has an outside. */
const UNDER_ROOF = 0.6;

function heightRange(level: Level): [number, number] {
    const ground = level.facts.generator === "terrain" ? level.ofKind("terrain").map(boxOf) : [];
    const box = ground.length ? ground.reduce((all, each) => all.union(each)) : level.bounds;
    return [box.min.y, box.max.y];
}

export const heights: Overlay = {
    label: "Height",
    about: "Colours everything by its height",
    applies: () => true,
    draw(level, { shading }) {
        const range = heightRange(level);
        shading.showHeights(range);
        return { legend: [[RAINBOW, `${range.map((end) => Number(end.toPrecision(3))).join(" to ")} m`]] };
    },
    erase: (_, { shading }) => shading.showHeights(),
};

/** It remembers the height that the user has chosen, so each stage has its own. */
export function roofCutaway(): Overlay {
    let chosen: number | undefined;
    const slider = element("input", { type: "range", min: 0.1, max: 1, step: 0.05 });
    const control = element("label", {}, "Cut at", slider);
    return {
        label: "Cutaway",
        about: "Takes off the roofs and the near walls",
        applies: (level) => level.facts.generator === "modules",
        isOnAtFirst(level) {
            drawBacks(level, true);
            return isRoofed(level);
        },
        draw(level, easel) {
            function cut(share: number): void {
                if (share < 1) measureLifts(level);
                easel.shading.cutRoofs(share);
                easel.relight();
            }
            drawBacks(level, false);
            slider.valueAsNumber = chosen ?? (isRoofed(level) ? UNDER_ROOF : 1);
            slider.oninput = () => cut((chosen = slider.valueAsNumber));
            cut(slider.valueAsNumber);
            return { control };
        },
        erase(level, easel) {
            drawBacks(level, true);
            easel.shading.cutRoofs();
            easel.relight();
        },
    };
}

export const nearCutaway: Overlay = {
    label: "Cutaway",
    about: "Leaves out the half that is nearer to the camera",
    applies: (level) => level.facts.generator === "formation",
    draw(level, { shading }) {
        shading.cutNearHalf(level.bounds);
        return {};
    },
    erase: (_, { shading }) => shading.cutNearHalf(),
};

function meshesIn(nodes: Object3D[]): Mesh[] {
    return nodes.flatMap((node) => node.getObjectsByProperty("isMesh", true)).filter((part) => part instanceof Mesh);
}

/** Tinted faces with their edges. */
function sheets(meshes: Mesh[], color: string, opacity: number): Object3D {
    const shared = { color, transparent: true, depthWrite: false, toneMapped: false };
    const faces = new MeshBasicMaterial({ ...shared, opacity, side: DoubleSide, forceSinglePass: true, polygonOffset: true, polygonOffsetUnits: -4 });
    const edges = new MeshBasicMaterial({ ...shared, opacity: 0.6, wireframe: true });
    // Lines take no polygon offset.
    edges.onBeforeCompile = (shader) => {
        shader.vertexShader = shader.vertexShader.replace("#include <project_vertex>", "$&\ngl_Position = projectionMatrix * vec4(0.998 * mvPosition.xyz, 1.0);");
    };
    return group(...meshes.flatMap((mesh) => (opacity ? [faces, edges] : [edges]).map((material) => copyOf(mesh, material))));
}

export const colliders: Overlay = {
    label: "Colliders",
    about: "What a game collides with",
    applies: (level) => level.unseenNodes("collider").length > 0,
    draw: (level) => ({ object: sheets(meshesIn(level.unseenNodes("collider")), COLORS.green, 0.1), legend: [[COLORS.green, "collider"]] }),
};

export const navmesh: Overlay = {
    label: "Navmesh",
    about: "Where an agent can walk",
    applies: (level) => level.unseenNodes("navmesh").length > 0,
    draw: (level) => ({ object: sheets(meshesIn(level.unseenNodes("navmesh")), COLORS.cyan, 0.55), legend: [[COLORS.cyan, "navmesh"]] }),
};

export const wireframe: Overlay = {
    label: "Wireframe",
    about: "The edges of the triangles",
    applies: (level) => level.facts.generator === "shape",
    draw: (level) => ({ object: sheets(level.meshes, COLORS.ink, 0) }),
};
