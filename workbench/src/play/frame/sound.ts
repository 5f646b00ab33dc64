// The games' sounds, synthesised.
import type { Cue } from "../world/simulation";

/** Notes in hertz, one after another, each sliding to `bend` times its pitch. */
const TUNES: Partial<Record<Cue, { wave: OscillatorType; notes: number[]; seconds: number; bend: number }>> = {
    shot: { wave: "square", notes: [720], seconds: 0.09, bend: 0.25 },
    hit: { wave: "triangle", notes: [330], seconds: 0.06, bend: 1.5 },
    kill: { wave: "square", notes: [260, 520], seconds: 0.09, bend: 0.4 },
    hurt: { wave: "sawtooth", notes: [170], seconds: 0.25, bend: 0.4 },
    bump: { wave: "triangle", notes: [110], seconds: 0.15, bend: 0.5 },
    prize: { wave: "sine", notes: [880, 1320], seconds: 0.08, bend: 1 },
    gate: { wave: "sawtooth", notes: [70, 82, 98, 110], seconds: 0.14, bend: 1.1 },
    beep: { wave: "square", notes: [520], seconds: 0.18, bend: 1 },
    won: { wave: "triangle", notes: [523, 659, 784, 1047], seconds: 0.14, bend: 1 },
    lost: { wave: "triangle", notes: [392, 330, 262, 196], seconds: 0.22, bend: 0.95 },
};

export class Sound {
    readonly context = new AudioContext();
    /** What is connected to this can be muted. */
    readonly output = this.context.createGain();
    private engine?: { tone: OscillatorNode; volume: GainNode };

    constructor() {
        this.output.connect(this.context.destination);
        document.addEventListener("visibilitychange", this.followPage);
    }

    set isMuted(isMuted: boolean) {
        this.output.gain.value = isMuted ? 0 : 1;
    }

    play(cue: Cue): void {
        const tune = TUNES[cue];
        if (!tune || this.context.state !== "running") return;
        tune.notes.forEach((pitch, index) => {
            const begins = this.context.currentTime + index * tune.seconds;
            const ends = begins + tune.seconds;
            const { tone, volume } = this.voice(tune.wave);
            tone.frequency.setValueAtTime(pitch, begins).exponentialRampToValueAtTime(pitch * tune.bend, ends);
            volume.gain.setValueAtTime(0.07, begins).linearRampToValueAtTime(0, ends);
            tone.start(begins);
            tone.stop(ends);
        });
    }

    /** An engine at a speed in metres a second; without one, silence. */
    hum(speed?: number): void {
        if (!this.engine) (this.engine = this.voice("sawtooth")).tone.start();
        this.engine.tone.frequency.value = 45 + 3 * Math.abs(speed ?? 0);
        this.engine.volume.gain.value = speed === undefined ? 0 : 0.015;
    }

    dispose(): void {
        document.removeEventListener("visibilitychange", this.followPage);
        void this.context.close();
    }

    /** A hidden page gets no frames, so the game stands still, and so must its music. */
    private readonly followPage = (): void => void (document.hidden ? this.context.suspend() : this.context.resume());

    private voice(type: OscillatorType): { tone: OscillatorNode; volume: GainNode } {
        const [tone, volume] = [new OscillatorNode(this.context, { type }), new GainNode(this.context, { gain: 0 })];
        tone.connect(volume).connect(this.output);
        return { tone, volume };
    }
}
