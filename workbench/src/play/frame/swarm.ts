// Many small glowing things in one draw call, and the sparks that are made of them.
import { type BufferGeometry, Color, IcosahedronGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, type Material, Quaternion, Vector3 } from "three";
import type { Cue } from "../world/simulation";
import type { Frame } from "./game";

export interface Speck {
    position: Vector3;
    size: number | Vector3;
    color: number;
    rotation?: Quaternion;
}

export class Swarm extends InstancedMesh {
    constructor(geometry: BufferGeometry, most: number, material: Material = new MeshBasicMaterial({ toneMapped: false })) {
        super(geometry, material, most);
        this.frustumCulled = false;
        this.setColorAt(0, new Color());
        this.count = 0;
    }

    show(specks: Speck[]): void {
        this.count = Math.min(specks.length, this.instanceMatrix.count);
        const [matrix, tint, upright] = [new Matrix4(), new Color(), new Quaternion()];
        specks.slice(0, this.count).forEach(({ position, size, color, rotation }, index) => {
            this.setMatrixAt(index, matrix.compose(position, rotation ?? upright, typeof size === "number" ? new Vector3(size, size, size) : size));
            this.setColorAt(index, tint.set(color));
        });
        this.instanceMatrix.needsUpdate = true;
        if (this.instanceColor) this.instanceColor.needsUpdate = true;
    }
}

const BURSTS: Partial<Record<Cue, { count: number; speed: number; size: number; colors: number[] }>> = {
    miss: { count: 4, speed: 3, size: 0.07, colors: [0xffe9a8] },
    hit: { count: 7, speed: 5, size: 0.08, colors: [0xffffff, 0xffd84a] },
    kill: { count: 36, speed: 7, size: 0.2, colors: [0xb6ff4a, 0xff7ae0, 0xffd84a, 0x7df9ff] },
    prize: { count: 16, speed: 4, size: 0.07, colors: [0xffd84a, 0xffffff] },
    bump: { count: 10, speed: 7, size: 0.09, colors: [0xffb347, 0xffffff] },
};
const [MOST_SPARKS, SPARK_SECONDS] = [300, 0.55];

export class Sparks extends Swarm {
    private sparks: (Speck & { size: number; velocity: Vector3; life: number })[] = [];

    constructor() {
        super(new IcosahedronGeometry(), MOST_SPARKS);
    }

    update({ seconds, happenings }: Frame): void {
        for (const spark of this.sparks) spark.position.addScaledVector(spark.velocity, seconds);
        this.sparks = this.sparks.filter((spark) => (spark.life -= seconds) > 0).slice(-MOST_SPARKS);
        for (const { cue, at } of happenings) {
            const burst = BURSTS[cue];
            for (let index = 0; at && burst && index < burst.count; index++) {
                const velocity = new Vector3().randomDirection().multiplyScalar(burst.speed * (0.3 + 0.7 * Math.random()));
                const color = burst.colors[index % burst.colors.length];
                this.sparks.push({ position: at.clone().addScaledVector(velocity, 0.05), velocity, color, size: burst.size, life: SPARK_SECONDS });
            }
        }
        this.show(this.sparks.map((spark) => ({ ...spark, size: (spark.size * spark.life) / SPARK_SECONDS })));
    }
}
