// Lines and dots that keep their size on the screen, and copies of meshes, to draw over a level.
import {
    type Box3, BufferGeometry, CanvasTexture, type ColorRepresentation, Group, InstancedMesh, type Material, type Matrix4, Mesh,
    type Object3D, Points, PointsMaterial, SRGBColorSpace, type Vector3, type WebGLRenderer,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { cornersOf } from "./framing";

export const COLORS = {
    accent: "#ffb347",
    red: "#ff5d55",
    yellow: "#ffd93b",
    green: "#4be08a",
    cyan: "#3fd9f2",
    blue: "#5aa2ff",
    violet: "#b58cff",
    pink: "#ff6fd8",
    white: "#f4f6fa",
    ink: "#14171c",
};

/** Draws a dot's picture in a square that runs from -1 to 1, with y downward. */
export type Icon = (pen: CanvasRenderingContext2D) => void;

const ICON_PIXELS = 128;

/** Of the picture, for each of the page's. */
function pixelScale({ domElement }: WebGLRenderer): number {
    return domElement.width / domElement.clientWidth;
}

export function group(...children: Object3D[]): Group {
    const made = new Group();
    for (const child of children) made.add(child);
    return made;
}

/** The ends of each stretch of a line through the points. */
export function joined(points: Vector3[], isClosed = false): Vector3[] {
    const line = isClosed && points.length > 2 ? [...points, points[0]] : points;
    return line.slice(1).flatMap((point, index) => [line[index], point]);
}

export function edgesOf(box: Box3, matrix?: Matrix4): Vector3[] {
    const corners = cornersOf(box).map((corner) => (matrix ? corner.applyMatrix4(matrix) : corner));
    return corners.flatMap((corner, index) => [1, 2, 4].flatMap((bit) => (index & bit ? [] : [corner, corners[index | bit]])));
}

/** A line between each pair of `ends`. It shows through the level unless it `canHide`. */
export function lines(ends: Vector3[], color: ColorRepresentation, pixels: number, canHide = false): Object3D {
    if (ends.length === 0) return group();
    const material = new LineMaterial({ color, depthTest: canHide, depthWrite: false, transparent: true, toneMapped: false });
    const made = new LineSegments2(new LineSegmentsGeometry().setPositions(ends.flatMap((end) => end.toArray())), material);
    made.renderOrder = 10;
    made.onBeforeRender = (renderer) => {
        material.resolution.set(renderer.domElement.width, renderer.domElement.height);
        material.linewidth = Math.max(pixels * pixelScale(renderer), 1);
    };
    return made;
}

export function disc(color: string): Icon {
    return (pen) => {
        Object.assign(pen, { fillStyle: color, strokeStyle: COLORS.ink, lineWidth: 0.28 });
        pen.arc(0, 0, 0.8, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
    };
}

/** They show through the level. */
export function dots(places: Vector3[], icon: Icon, pixels: number): Object3D {
    if (places.length === 0) return group();
    const canvas = Object.assign(document.createElement("canvas"), { width: ICON_PIXELS, height: ICON_PIXELS });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.setTransform(ICON_PIXELS / 2, 0, 0, ICON_PIXELS / 2, ICON_PIXELS / 2, ICON_PIXELS / 2);
    icon(pen);
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
    const material = new PointsMaterial({ map, sizeAttenuation: false, depthTest: false, depthWrite: false, transparent: true, toneMapped: false });
    const made = new Points(new BufferGeometry().setFromPoints(places), material);
    made.renderOrder = 20;
    made.onBeforeRender = (renderer) => void (material.size = pixels * pixelScale(renderer));
    return made;
}

/** The mesh in another material: at `matrix`, or else where it is, with all its instances. */
export function copyOf(mesh: Mesh, material: Material, matrix?: Matrix4): Mesh {
    // Its own geometry may still be in use when the copy is freed.
    const geometry = mesh.geometry.clone();
    const isMany = mesh instanceof InstancedMesh && !matrix;
    const copy = isMany ? new InstancedMesh(geometry, material, mesh.count) : new Mesh(geometry, material);
    if (isMany && copy instanceof InstancedMesh) copy.instanceMatrix.copy(mesh.instanceMatrix);
    copy.matrixAutoUpdate = false;
    copy.matrix.copy(matrix ?? mesh.matrixWorld);
    return copy;
}
