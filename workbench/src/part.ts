// How the page's frame holds the parts that it does not know the inside of.
import type { Bench } from "./bench";

export interface Part {
    /** Takes its elements and listeners away, and frees what it holds on the graphics card. */
    dispose(): void;
}

/** Where a view of the level puts its elements. */
export interface StageHosts {
    /** The picture fills this positioned box, with its toolbars floating over it. */
    view: HTMLElement;
    /** A column beside it, for what is selected and what can be done to it. */
    tools: HTMLElement;
}

/** A view follows `bench.shown`, which is set when it is mounted. */
export type MountStage = (hosts: StageHosts, bench: Bench) => Part;

/** A game fills the positioned `host`, and calls `leave` when the player wants to stop. */
export type StartGame = (host: HTMLElement, bench: Bench, leave: () => void) => Part;
