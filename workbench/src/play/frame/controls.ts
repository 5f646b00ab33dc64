// Turns the keyboard and the mouse into a game's input. Keys go by their place, so any layout has the same WASD.
import type { Input } from "../world/simulation";

const RADIANS_A_PIXEL = 0.0024;
const PLAYED = /^(Key[WASDFQE]|Arrow.*|Space|Shift.*)$/;

export class Controls {
    /** Whether a click takes the pointer, to look round with. */
    wantsPointer = false;

    private readonly held = new Set<string>();
    /** Since the last step, so that no tap is too short to count. */
    private readonly tapped = new Set<string>();
    private readonly listening = new AbortController();
    private moved = { x: 0, y: 0 };

    /** `commands` are by the letter on the key. */
    constructor(
        private readonly canvas: HTMLElement,
        commands: Record<string, () => void>,
    ) {
        const options = { signal: this.listening.signal };
        addEventListener("keydown", (event) => this.press(event, commands), options);
        addEventListener("keyup", (event) => this.held.delete(event.code), options);
        addEventListener("blur", () => this.held.clear(), options);
        addEventListener("mouseup", () => this.held.delete("Mouse"), options);
        addEventListener("mousemove", (event) => this.look(event), options);
        canvas.addEventListener("mousedown", () => this.click(), options);
    }

    read(): Input {
        const has = (...codes: string[]): boolean => codes.some((code) => this.held.has(code) || this.tapped.has(code));
        const input = {
            forward: Number(has("KeyW", "ArrowUp")) - Number(has("KeyS", "ArrowDown")),
            right: Number(has("KeyD")) - Number(has("KeyA")),
            steer: Number(has("ArrowRight")) - Number(has("ArrowLeft")),
            turn: this.moved.x * RADIANS_A_PIXEL,
            tilt: -this.moved.y * RADIANS_A_PIXEL,
            jump: has("Space"),
            fire: has("KeyF", "Mouse"),
            boost: has("ShiftLeft", "ShiftRight"),
            swap: this.tapped.has("KeyE") || this.tapped.has("KeyQ"),
        };
        this.tapped.clear();
        this.moved = { x: 0, y: 0 };
        return input;
    }

    dispose(): void {
        this.listening.abort();
        if (document.pointerLockElement === this.canvas) document.exitPointerLock();
    }

    private press(event: KeyboardEvent, commands: Record<string, () => void>): void {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const isOnButton = event.target instanceof HTMLButtonElement;
        if (isOnButton && ["Enter", " "].includes(event.key)) return;
        if (PLAYED.test(event.code)) {
            event.preventDefault();
            this.held.add(event.code);
            if (!event.repeat) this.tapped.add(event.code);
        } else if (!event.repeat) commands[event.key.toLowerCase()]?.();
    }

    private click(): void {
        this.held.add("Mouse");
        this.tapped.add("Mouse");
        // A browser may refuse, as it does just after Esc. Dragging still turns the view.
        if (this.wantsPointer && !document.pointerLockElement) Promise.resolve(this.canvas.requestPointerLock()).catch(() => {});
    }

    private look(event: MouseEvent): void {
        if (document.pointerLockElement !== this.canvas && !this.held.has("Mouse")) return;
        this.moved.x += event.movementX;
        this.moved.y += event.movementY;
    }
}
