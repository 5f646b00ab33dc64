// Puts the view, the structure editor and the game of the level's generator in their places.
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Part, StageHosts } from "../part";
import { games, stages, structures } from "../parts";
import type { Generator } from "../service/types";

export interface MountedParts extends Part {
    play(): void;
    leaveGame(): void;
    isPlaying(): boolean;
}

export function mountParts(hosts: StageHosts & { structure: HTMLElement }, bench: Bench): MountedParts {
    let generator: Generator | undefined;
    let parts: (Part | undefined)[] = [];
    let game: { host: HTMLElement; part?: Part } | undefined;

    function leaveGame(): void {
        const left = game;
        game = undefined;
        left?.part?.dispose();
        left?.host.remove();
    }

    function play(): void {
        const start = generator && games[generator];
        if (!start || game) return;
        game = { host: element("div", { class: "game", tabindex: -1 }) };
        document.body.append(game.host);
        game.host.focus();
        game.part = start(game.host, bench, leaveGame);
    }

    function unmount(): void {
        leaveGame();
        for (const part of parts) part?.dispose();
    }

    const stop = bench.on("shown", () => {
        if (!bench.shown || bench.shown.facts.generator === generator) return;
        unmount();
        generator = bench.shown.facts.generator;
        parts = [stages[generator]?.(hosts, bench), bench.source.recipe ? structures[generator]?.mount(hosts.structure, bench) : undefined];
    });

    function dispose(): void {
        stop();
        unmount();
    }
    return { play, leaveGame, isPlaying: () => Boolean(game), dispose };
}
