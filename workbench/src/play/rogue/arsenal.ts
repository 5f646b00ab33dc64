// Guns and creatures as the shape generator makes them. What each does comes from the stats in its glTF.
import { Box3, Group, MathUtils, type Object3D, Vector3 } from "three";
import { loadScene, thingsOfKind } from "../../scene/load";

export interface Gun {
    name: string;
    /** A metre long, round its middle, and pointing along -Z. */
    model: Object3D;
    damage: number;
    /** Shots a second. */
    rate: number;
    /** Metres. */
    range: number;
    /** Degrees. */
    scatter: number;
    /** Shots before it reloads. */
    ammo: number;
}

export interface Breed {
    /** A metre long, on its feet, and facing -Z. */
    model: Object3D;
    health: number;
    /** Metres a second. */
    speed: number;
}

export interface Arsenal {
    guns: Gun[];
    breeds: Breed[];
}

interface Shape {
    model: Object3D;
    /** A recipe may lack any stat, or give a wild one. */
    stat(name: string, usual: number, least: number, most: number): number;
}

async function readShape(glb: ArrayBuffer, isStanding: boolean): Promise<Shape> {
    const scene = await loadScene(glb);
    const stats = thingsOfKind(scene, "shape")[0]?.userData.properties ?? {};
    const box = new Box3().setFromObject(scene.root);
    const origin = box.getCenter(new Vector3());
    if (isStanding) origin.y = box.min.y;
    scene.root.position.sub(origin);
    const turned = new Group().add(scene.root).rotateY(Math.PI);
    turned.scale.setScalar(1 / Math.max(...box.getSize(new Vector3()).toArray()));
    return {
        model: new Group().add(turned),
        stat: (name, usual, least, most) => MathUtils.clamp(Number.isFinite(stats[name]) ? stats[name] : usual, least, most),
    };
}

export async function readGun(glb: ArrayBuffer): Promise<Gun> {
    const { model, stat } = await readShape(glb, false);
    const [damage, rate, range] = [stat("damage", 25, 1, 1000), stat("fire_rate", 3, 0.3, 30), stat("range", 35, 8, 200)];
    const scatter = stat("scatter", 3, 0, 30);
    const manner = range > 55 ? "Long" : damage > 35 ? "Heavy" : rate > 5 ? "Quick" : "Trusty";
    const kind = scatter > 7 ? "Blunderbuss" : rate > 8 ? "Rattler" : rate > 3 ? "Zapper" : "Thumper";
    return { name: `${manner} ${kind}`, model, damage, rate, range, scatter, ammo: Math.round(stat("ammo", 30, 1, 500)) };
}

export async function readBreed(glb: ArrayBuffer): Promise<Breed> {
    const { model, stat } = await readShape(glb, true);
    return { model, health: stat("health", 100, 10, 1000), speed: stat("speed", 4, 2, 6) };
}
