// Keys, gates, hearts and the exit.
import { BoxGeometry, ConeGeometry, CylinderGeometry, ExtrudeGeometry, Group, type Object3D, Shape, TorusGeometry } from "three";
import { beam, part } from "../frame/scenery";
import type { Marker } from "../world/level";

export const LOCK_COLORS = ["#ffc928", "#38d6ff", "#ff5f9e", "#9dff45", "#b888ff"];
export const EXIT_COLOR = "#6dffb0";
const IRON = 0x4d5573;

export function keyModel(color: string): Object3D {
    return new Group().add(
        part(new TorusGeometry(0.17, 0.06, 8, 16), color, [0, 0.3, 0], 0.5),
        part(new CylinderGeometry(0.05, 0.05, 0.6, 8), color, [0, -0.15, 0], 0.5),
        ...[-0.38, -0.22].map((height) => part(new BoxGeometry(0.2, 0.09, 0.07), color, [0.11, height, 0], 0.5)),
    );
}

export function heartModel(): Object3D {
    const outline = new Shape().moveTo(0, -0.22).bezierCurveTo(0.42, 0.06, 0.16, 0.34, 0, 0.13).bezierCurveTo(-0.16, 0.34, -0.42, 0.06, 0, -0.22);
    const geometry = new ExtrudeGeometry(outline, { depth: 0.05, bevelSize: 0.04, bevelThickness: 0.05, bevelSegments: 2, curveSegments: 6 });
    return part(geometry.center(), 0xff2f55, [0, 0, 0], 0.5);
}

export function gateModel({ width, height }: Marker, color: string): Object3D {
    const count = Math.ceil(width / 0.42);
    const bar = new CylinderGeometry(0.06, 0.06, height, 6);
    return new Group().add(
        ...Array.from({ length: count + 1 }, (_, index) => part(bar, IRON, [(index / count - 0.5) * width, height / 2, 0])),
        ...[0.15, 0.8].map((share) => part(new BoxGeometry(width, 0.18, 0.18), color, [0, share * height, 0], 0.3)),
        part(new BoxGeometry(0.7, 0.6, 0.3), color, [0, 1.3, 0], 0.5),
        part(new TorusGeometry(0.22, 0.06, 8, 14), 0xdde3ee, [0, 1.62, 0]),
        part(new ConeGeometry(0.1, 0.3, 4).scale(1, 1, 5), 0x16121c, [0, 1.3, 0]),
    );
}

export function exitModel(): Object3D {
    const ring = (radius: number, height: number): Object3D => part(new TorusGeometry(radius, 0.06, 6, 28).rotateX(Math.PI / 2), EXIT_COLOR, [0, height, 0], 1);
    return new Group().add(beam(EXIT_COLOR, 1.2, 5), ring(1.25, 0.12), ring(1.05, 1), ring(0.8, 1.9), ring(0.5, 2.7));
}
