// Chooses the share of the screen's pixels to draw, from how long frames take.

const SLOW_MS = 45;
const QUICK_MS = 22;
const SCALES = [1, 0.75, 0.55, 0.4, 0.3];
/** One slow frame may only have compiled a shader. */
const SLOW_FRAMES = 2;
const QUICK_FRAMES = 90;

export class Resolution {
    private level = 0;
    private slow = 0;
    private quick = 0;

    /** Of each side of the picture. */
    get scale(): number {
        return SCALES[this.level];
    }

    record(milliseconds: number): void {
        this.slow = milliseconds > SLOW_MS ? this.slow + 1 : 0;
        this.quick = milliseconds < QUICK_MS ? this.quick + 1 : 0;
        if (this.slow >= SLOW_FRAMES) this.step(milliseconds > 4 * SLOW_MS ? 2 : 1);
        else if (this.quick >= QUICK_FRAMES) this.step(-1);
    }

    private step(by: number): void {
        this.level = Math.min(Math.max(this.level + by, 0), SCALES.length - 1);
        this.slow = this.quick = 0;
    }
}
