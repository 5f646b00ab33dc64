// What the pointer does in the picture. Enter is a click in the middle of it.
import type { Vector2 } from "three";

export interface Drag {
    move(spot: Vector2, isShifted: boolean): void;
    end(): void;
    cancel(): void;
}

export interface Tool {
    label: string;
    hint: string;
    applies(): boolean;
    click(spot: Vector2, isByKey: boolean): void;
    /** Without a drag, the pointer turns the camera. */
    press?(spot: Vector2): Drag | undefined;
    /** The spot is missing once the pointer has left. */
    hover?(spot?: Vector2): void;
    /** Is called when it is taken up, and for each new level. */
    show?(): void;
    hide?(): void;
    controls?(): HTMLElement[];
}
