// Puts the view, the structure editor and the game of the level's generator in their places.
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Part, StageHosts } from "../part";
import { games, stages, structures } from "../parts";
import { problemOf } from "../service/client";
import type { Generator } from "../service/types";

export interface MountedParts extends Part {
    play(): void;
    leaveGame(): void;
    isPlaying(): boolean;
}

/** `onStructure` is given the title of the structure editor, if there is one, before that is mounted. */
export function mountParts(hosts: StageHosts & { structure: HTMLElement }, bench: Bench, onStructure: (title?: string) => void): MountedParts {
    let generator: Generator | undefined;
    let parts: (Part | undefined)[] = [];
    let game: { host: HTMLElement; covered: HTMLElement[]; focused: HTMLElement | null; part?: Part } | undefined;

    /** A part that cannot start, as without WebGL, leaves the rest of the page working. */
    function attempt(mount: () => Part | undefined): Part | undefined {
        try {
            return mount();
        } catch (error) {
            bench.report(problemOf(error));
            return undefined;
        }
    }

    function leaveGame(): void {
        const left = game;
        game = undefined;
        left?.part?.dispose();
        left?.host.remove();
        for (const covered of left?.covered ?? []) covered.inert = false;
        left?.focused?.focus();
    }

    function play(): void {
        const start = generator && games[generator];
        if (!start || game) return;
        const covered = [...document.body.children] as HTMLElement[];
        game = { host: element("div", { class: "game", tabindex: -1 }), covered, focused: document.activeElement as HTMLElement | null };
        for (const each of covered) each.inert = true;
        document.body.append(game.host);
        game.host.focus();
        const started = game;
        started.part = attempt(() => start(started.host, bench, leaveGame));
        if (!started.part) leaveGame();
    }

    function unmount(): void {
        leaveGame();
        for (const part of parts) part?.dispose();
    }

    const stop = bench.on("shown", () => {
        if (!bench.shown || bench.shown.facts.generator === generator) return;
        unmount();
        generator = bench.shown.facts.generator;
        const [stage, structure] = [stages[generator], bench.source.recipe ? structures[generator] : undefined];
        onStructure(structure?.title);
        parts = [attempt(() => stage?.(hosts, bench)), attempt(() => structure?.mount(hosts.structure, bench))];
    });

    function dispose(): void {
        stop();
        unmount();
    }
    return { play, leaveGame, isPlaying: () => Boolean(game), dispose };
}
