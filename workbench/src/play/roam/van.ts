// The town's traffic, as one mesh. Its paint is white, for each instance to tint.
import { type BufferGeometry, CylinderGeometry, Float32BufferAttribute } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

function shaded(geometry: BufferGeometry, shade: number): BufferGeometry {
    return geometry.setAttribute("color", new Float32BufferAttribute(Array(3 * geometry.attributes.position.count).fill(shade), 3));
}

export function vanGeometry(): BufferGeometry {
    const wheel = (x: number, z: number): BufferGeometry => new CylinderGeometry(0.36, 0.36, 0.3, 10).toNonIndexed().rotateZ(Math.PI / 2).translate(x, 0.36, z);
    return mergeGeometries([
        shaded(new RoundedBoxGeometry(1.7, 0.75, 3.3, 1, 0.22).translate(0, 0.65, 0), 1),
        shaded(new RoundedBoxGeometry(1.48, 0.7, 1.9, 1, 0.15).translate(0, 1.2, 0.3), 0.06),
        shaded(new RoundedBoxGeometry(1.52, 0.16, 1.9, 1, 0.07).translate(0, 1.54, 0.3), 1),
        shaded(new RoundedBoxGeometry(1.8, 0.02, 3.3, 1, 0.01).translate(0, 0.04, 0), 0.02),
        ...[-0.75, 0.75].flatMap((x) => [-1, 1].map((z) => shaded(wheel(x, z), 0.02))),
    ]);
}
