// Takes the bench on to the next seed that makes a level.
import type { Bench } from "../../bench";
import { seedAfter } from "../../shell/seed";

/** Seeds to try, as a recipe's rules may fail on some. */
const SEED_TRIES = 5;

/** Throws if none does. A saved level has no other seed, and stays. */
export async function goToNextLevel(bench: Bench, isWanted: () => boolean): Promise<void> {
    if (!bench.source.recipe) return;
    for (let tried = 0; tried < SEED_TRIES && isWanted(); tried++)
        if (await bench.change({ seed: seedAfter(bench.source.seed, 1), steps: [] })) return;
    throw new Error(bench.problem?.message ?? "The next level was not made.");
}
