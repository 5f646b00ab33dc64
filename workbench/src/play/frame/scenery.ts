// What the games' own models are built from.
import {
    Box3, type BufferGeometry, CircleGeometry, CylinderGeometry, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial,
    MeshStandardMaterial, Shape, ShapeGeometry, Vector3,
} from "three";
import type { Lighting } from "../../scene/lighting";
import type { Point } from "../../service/types";
import type { Level } from "../world/level";

export function part(geometry: BufferGeometry, color: number | string, at: Point = [0, 0, 0], glow: number = 0): Mesh {
    const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.4, emissive: color, emissiveIntensity: glow }));
    mesh.position.set(...at);
    mesh.receiveShadow = true;
    return mesh;
}

/** A soft stand-in for the shadow of something that moves, as the sun's shadows are not drawn every frame. */
export function blot(width: number, length: number): Mesh {
    const material = new MeshBasicMaterial({ color: 0x100818, transparent: true, opacity: 0.35, depthWrite: false });
    return new Mesh(new CircleGeometry(0.5, 20).rotateX(-Math.PI / 2).scale(width, 1, length).translate(0, 0.07, 0), material);
}

/** A column of light that stands on its origin and fades upward. */
export function beam(color: number | string, radius: number, height: number): Mesh {
    const geometry = new CylinderGeometry(radius, radius, height, 20, 1, true).translate(0, height / 2, 0);
    const { position } = geometry.attributes;
    const tints = Array.from({ length: position.count }, (_, index) => [1, 1, 1, position.getY(index) > height / 2 ? 0 : 0.45]);
    const look = { color, vertexColors: true, transparent: true, depthWrite: false, side: DoubleSide, fog: false };
    return new Mesh(geometry.setAttribute("color", new Float32BufferAttribute(tints.flat(), 4)), new MeshBasicMaterial(look));
}

/** Gives a function that keeps the sun's shadows within `reach` metres of a moving point. */
export function followingShadows(lighting: Lighting, level: Level, reach: number): (point: Vector3) => void {
    let middle: Vector3 | undefined;
    return (point) => {
        if (middle && middle.distanceTo(point) < reach / 3) return;
        middle = point.clone();
        lighting.fitShadows(new Box3().setFromCenterAndSize(middle, new Vector3(2 * reach, reach / 2, 2 * reach)), level.solid.bounds);
    };
}

/** An arrowhead that lies flat and points along -Z. */
export function chevron(): ShapeGeometry {
    const outline = new Shape().moveTo(0, 0.6).lineTo(1, -0.2).lineTo(1, -0.7).lineTo(0, 0.05).lineTo(-1, -0.7).lineTo(-1, -0.2);
    return new ShapeGeometry(outline).rotateX(-Math.PI / 2);
}
