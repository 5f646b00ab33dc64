// What a session gives a game, and what it needs of it.
import type { PerspectiveCamera, Scene } from "three";
import type { Bench, Shown } from "../../bench";
import type { Viewport } from "../../scene/viewport";
import type { Level } from "../world/level";
import type { Happening, Input, Simulation } from "../world/simulation";
import type { Chart } from "./minimap";
import type { Sound } from "./sound";

/** The session frees all that is in `scene`. */
export interface Setting {
    bench: Bench;
    shown: Shown;
    level: Level;
    scene: Scene;
    camera: PerspectiveCamera;
    viewport: Viewport;
    sound: Sound;
    /** Shows `doing` while `work` runs, and then starts afresh on the bench's level. If it fails, this game goes on. */
    restart(doing: string, work: () => Promise<void>): void;
}

export interface Frame {
    /** Of the game, since the last frame. */
    seconds: number;
    /** How far through the last step to draw things, from 0 to 1. */
    blend: number;
    happenings: Happening[];
}

export interface Readout {
    goal: string;
    figures: Record<string, string | number>;
    meter?: { label: string; share: number };
    /** Large, in the middle. */
    banner?: string;
}

export interface Game {
    simulation: Simulation;
    /** Keys, and what they do. */
    help: Record<string, string>;
    chart?: Chart;
    /** Controls of the game's own. */
    panel?: HTMLElement;
    isFirstPerson?: boolean;
    /** Whether winning leads straight on to the next seed. */
    isEndless?: boolean;
    /** The scripted player. */
    pilot?: () => Input;
    /** For a game that keeps its own time: how many seconds to play, when `seconds` have passed. */
    pace?(seconds: number, isFast: boolean): number;
    draw(frame: Frame): void;
    readout(): Readout;
    dispose(): void;
}

export type MakeGame = (setting: Setting) => Game | Promise<Game>;

/** Minutes, seconds and tenths. */
export function clock(seconds: number): string {
    const tenths = Math.floor(Math.max(seconds, 0) * 10);
    return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
