// What the games' rules share. Nothing in them draws or reads a clock, so they run at any speed, and under node.
import type { Vector3 } from "three";

/** Seconds. */
export const STEP = 1 / 60;

/** What a player does in one step, be it a person or a script. */
export interface Input {
    /** Each from -1 to 1. */
    forward: number;
    right: number;
    /** From -1 to 1, to the right: turns a walker at a steady rate, and steers like `right` elsewhere. */
    steer: number;
    /** Radians that the mouse turns the view, to the right and up. */
    turn: number;
    tilt: number;
    jump: boolean;
    fire: boolean;
    boost: boolean;
    /** True for one step a press. */
    swap: boolean;
}

export const IDLE: Readonly<Input> = { forward: 0, right: 0, steer: 0, turn: 0, tilt: 0, jump: false, fire: false, boost: false, swap: false };

export type Cue = "shot" | "miss" | "hit" | "kill" | "hurt" | "prize" | "gate" | "beep" | "bump" | "won" | "lost";

/** Something to be seen or heard. */
export interface Happening {
    cue: Cue;
    at?: Vector3;
    text?: string;
}

export abstract class Simulation {
    /** Seconds played. */
    time = 0;
    outcome?: "won" | "lost";
    /** Whoever shows them takes them away. */
    readonly happenings: Happening[] = [];

    step(input: Input): void {
        if (this.outcome) return;
        this.time += STEP;
        this.advance(input);
    }

    tell(cue: Cue, at?: Vector3, text?: string): void {
        this.happenings.push({ cue, at: at?.clone(), text });
    }

    protected end(outcome: "won" | "lost"): void {
        this.outcome = outcome;
        this.tell(outcome);
    }

    protected abstract advance(input: Input): void;
}

/** Numbers from 0 up to 1, the same for the same text. */
export function randomStream(seed: string): () => number {
    let state = [...seed].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
    return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** The share of the way that something covers in `seconds`, if it closes in on its target at `rate` a second. */
export function easing(rate: number, seconds: number = STEP): number {
    return 1 - Math.exp(-rate * seconds);
}
