// Which view, game and structure editor a level of each generator has.
import type { Bench } from "./bench";
import type { MountStage, Part, StartGame } from "./part";
import { playCavern } from "./play/cavern/session";
import { playFormation, playLand, playModules } from "./play/games";
import type { Generator } from "./service/types";
import { mountStage } from "./stage/stage";
import { mountGraph } from "./structure/graph-pane";
import { mountSteps } from "./structure/steps-pane";
import { mountTiles } from "./tiles/stage";

export const stages: Partial<Record<Generator, MountStage>> = {
    modules: mountStage,
    terrain: mountStage,
    cavern: mountTiles,
    formation: mountStage,
    shape: mountStage,
    city: mountStage,
};

export const games: Partial<Record<Generator, StartGame>> = {
    modules: playModules,
    terrain: playLand,
    cavern: playCavern,
    formation: playFormation,
    city: playLand,
};

/** Each edits the recipe's text through the bench, in a pane beside the view. */
export const structures: Partial<Record<Generator, { title: string; mount(host: HTMLElement, bench: Bench): Part }>> = {
    formation: { title: "Steps", mount: mountSteps },
    shape: { title: "Graph", mount: mountGraph },
};
