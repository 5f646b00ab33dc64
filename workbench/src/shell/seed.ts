// Seeds have 64 bits, so those that a number cannot hold are texts.

export type Seed = number | string;

const COUNT = 2n ** 64n;

/** Undefined for what is no seed. */
export function parseSeed(text: string): Seed | undefined {
    return /^\s*\d+\s*$/.test(text) && BigInt(text) < COUNT ? seedAfter(text, 0) : undefined;
}

/** Stops at the first seed and at the last. */
export function seedAfter(seed: Seed | undefined, steps: number): Seed {
    const moved = BigInt(seed ?? 1) + BigInt(steps);
    const held = moved < 0n ? 0n : moved < COUNT ? moved : COUNT - 1n;
    return held < 9e15 ? Number(held) : String(held);
}
