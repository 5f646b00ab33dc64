// Something that the stage can show about a level.
import type { Object3D } from "three";
import type { Level } from "../level";
import type { Shading } from "../shading";

/** A line of the legend. Several colours are a scale. */
export type Key = [colors: string | string[], text: string];

export interface Drawn {
    object?: Object3D;
    legend?: Key[];
    /** A setting of the overlay's own, shown in the legend. */
    control?: HTMLElement;
}

export interface Easel {
    shading: Shading;
    relight(): void;
}

export interface Overlay {
    label: string;
    /** Says what it shows, as a tooltip. */
    about: string;
    applies(level: Level): boolean;
    isOnAtFirst?(level: Level): boolean;
    draw(level: Level, easel: Easel): Drawn;
    /** Takes back what `draw` did to the shading or to the level. */
    erase?(level: Level, easel: Easel): void;
}
