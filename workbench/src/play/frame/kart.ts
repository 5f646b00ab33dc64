// A car as it is drawn, and the camera that chases it.
import { CapsuleGeometry, ConeGeometry, CylinderGeometry, Group, type Object3D, type PerspectiveCamera, Quaternion, SphereGeometry } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { type Car, TOP_SPEED } from "../world/car";
import type { Solid } from "../world/solid";
import { easing } from "../world/simulation";
import type { Frame } from "./game";
import { blot, part } from "./scenery";

export const KART_COLORS = ["#2f9be0", "#f5b324", "#9a5ce0", "#f0402f"];
const [DARK, CREAM, STEEL] = [0x262838, 0xfff3d9, 0xaab4c4];

function slab(width: number, height: number, length: number): RoundedBoxGeometry {
    return new RoundedBoxGeometry(width, height, length, 1, Math.min(width, height, length) * 0.35);
}

function wheel(x: number, z: number, radius: number): Object3D {
    const disc = (size: number, width: number): CylinderGeometry => new CylinderGeometry(size, size, width, 12).rotateZ(Math.PI / 2);
    return part(disc(radius, 0.36), DARK, [x, radius, z]).add(part(disc(radius * 0.55, 0.38), CREAM));
}

export class Kart extends Group {
    private readonly shell: Object3D;
    private readonly frontWheels = [wheel(-0.72, -0.8, 0.28), wheel(0.72, -0.8, 0.28)];
    private readonly flames = new Group();
    private readonly shade = blot(2.2, 3.1);

    constructor(color: string) {
        super();
        const flame = new ConeGeometry(0.17, 1, 7).rotateX(Math.PI / 2).translate(0, 0, 0.5);
        const pipe = new CylinderGeometry(0.12, 0.09, 0.4, 8).rotateX(Math.PI / 2);
        this.flames.add(...[-0.25, 0.25].map((x) => part(flame, 0xff9020, [x, 0, 0], 2))).position.set(0, 0.45, 1.3);
        this.shell = new Group().add(
            part(slab(1.1, 0.4, 2.1), color, [0, 0.42, 0]),
            part(slab(0.3, 0.42, 0.9), CREAM, [0, 0.43, -0.63]),
            part(slab(1.5, 0.12, 0.4), color, [0, 0.22, -1.25]),
            part(slab(1.6, 0.09, 0.45), color, [0, 1.02, 1.05]).rotateX(-0.2),
            part(slab(0.7, 0.45, 0.5), DARK, [0, 0.75, 0.8]),
            part(new CapsuleGeometry(0.26, 0.2, 3, 10), CREAM, [0, 0.8, 0.2]),
            part(new SphereGeometry(0.31, 14, 10), color, [0, 1.32, 0.15]),
            part(new SphereGeometry(0.25, 10, 8).scale(1.1, 0.6, 1), DARK, [0, 1.33, 0.04]),
            ...[-0.25, 0.25].map((x) => part(pipe, STEEL, [x, 0.45, 1.15])),
            this.flames,
        );
        this.add(this.shell, ...this.frontWheels, wheel(-0.76, 0.7, 0.36), wheel(0.76, 0.7, 0.36), this.shade);
        this.flames.visible = false;
    }

    follow(car: Car, blend: number): void {
        car.place(this, blend);
        this.shell.rotation.z = (0.12 * car.wheel * car.speed) / TOP_SPEED;
        for (const each of this.frontWheels) each.rotation.y = -0.45 * car.wheel;
        this.flames.visible = car.isBoosting;
        this.flames.scale.z = 0.7 + 0.8 * Math.random();
        this.shade.visible = car.airTime < 0.1;
    }
}

export class ChaseCamera {
    private heading?: Quaternion;

    constructor(
        private readonly camera: PerspectiveCamera,
        private readonly solid: Solid,
    ) {}

    follow(kart: Kart, car: Car, { seconds }: Frame): void {
        const { camera } = this;
        this.heading = (this.heading ?? kart.quaternion.clone()).slerp(kart.quaternion, easing(7, seconds));
        camera.position.copy(kart.position);
        camera.quaternion.copy(this.heading);
        const pivot = camera.translateY(1.5).position.clone();
        const back = camera.translateY(1.5).translateZ(5.6).position.clone().sub(pivot);
        const wall = this.solid.cast(pivot, back.clone().normalize(), back.length());
        if (wall) camera.position.lerpVectors(pivot, wall.point, 0.85);
        camera.rotateX(-0.2);
        camera.fov += (58 + (12 * Math.abs(car.speed)) / TOP_SPEED + (car.isBoosting ? 6 : 0) - camera.fov) * easing(5, seconds);
    }
}
