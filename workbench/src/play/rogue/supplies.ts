// What the roguelike asks the service for, besides the level on screen.
import creatureRecipe from "../../../../examples/shapes/creature.yaml" with { type: "text" };
import gunRecipe from "../../../../examples/shapes/gun.yaml" with { type: "text" };
import type { Shown } from "../../bench";
import { isEqual } from "../../json";
import { type Client, ServiceError } from "../../service/client";
import type { Source } from "../../service/types";
import { type Level, readLevel } from "../world/level";
import { randomStream } from "../world/simulation";
import { type Arsenal, readBreed, readGun } from "./arsenal";

const [GUNS, BREEDS] = [4, 3];

/** From the folder's own gun.yaml and creature.yaml, or else from those of the examples, which the page holds. */
export async function fetchArsenal(client: Client, level: Level): Promise<Arsenal> {
    const { recipes } = await client.list();
    const random = randomStream(level.hash);
    async function make(name: string, text: string, count: number): Promise<ArrayBuffer[]> {
        const own = recipes.find(({ path, generator }) => generator === "shape" && path.split("/").pop() === name);
        const source = own ? { recipe: own.path } : { recipe: name, text };
        const made = [];
        while (made.length < count) made.push(await client.generate({ ...source, seed: Math.floor(random() * 1e6) }, { format: "glb" }));
        return made;
    }
    const guns = await Promise.all((await make("gun.yaml", gunRecipe, GUNS)).map(readGun));
    return { guns, breeds: await Promise.all((await make("creature.yaml", creatureRecipe, BREEDS)).map(readBreed)) };
}

/** The same level with a navmesh and its markers, if its recipe asks for none and the service can add one. */
export async function withNavmesh(client: Client, { source, facts }: Shown, level: Level): Promise<Level> {
    if (level.navmesh || level.hasSurfaceGravity || !source.recipe) return level;
    const asked: Source = { ...source, set: { ...source.set, navmesh: true } };
    try {
        const { plan } = (await client.inspect(asked)).saved;
        if (!isEqual(plan.pieces, facts.saved.plan.pieces)) return level;
        const navigable = await readLevel(await client.generate(asked, { format: "glb", instancing: true }), plan.options);
        return { ...level, navmesh: navigable.navmesh, markers: navigable.markers };
    } catch (error) {
        if (error instanceof ServiceError) return level;
        throw error;
    }
}
