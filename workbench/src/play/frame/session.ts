// Runs a game in the page: loads the bench's level, steps the rules at a fixed rate, and draws as often as it can.
import { PerspectiveCamera, Scene } from "three";
import type { Bench } from "../../bench";
import type { Part } from "../../part";
import { disposeObjects } from "../../scene/load";
import { Viewport } from "../../scene/viewport";
import { problemOf } from "../../service/client";
import { readLevel } from "../world/level";
import { STEP } from "../world/simulation";
import { Controls } from "./controls";
import type { Game, MakeGame } from "./game";
import { type Command, Hud } from "./hud";
import { goToNextLevel } from "./next-level";
import { Sound } from "./sound";
import { Sparks } from "./swarm";

const FAST = 20;
/** Without a graphics card, pictures would take the time that fast-forwarding needs. */
const FAST_PICTURE_MS = 700;
/** Seconds. After a longer frame the game slows down, so that the player is not killed unseen. */
const LONGEST_FRAME = 0.25;

interface Round {
    game: Game;
    scene: Scene;
    camera: PerspectiveCamera;
    sparks: Sparks;
    /** Seconds that have passed and are not yet played, and the game's time when it was last drawn. */
    owed: number;
    drawn: number;
}

export class Session implements Part {
    private readonly viewport: Viewport;
    private readonly sound: Sound;
    private readonly hud: Hud;
    private readonly controls: Controls;
    private readonly switches = { isPiloted: false, isFast: false, isMuted: false };
    private readonly autoplay = this.switchOf("B", "Autoplay", "isPiloted");
    private round?: Round;
    private state: "playing" | "loading" | "closed" = "playing";
    private lastFrame = performance.now();
    private lastPicture = 0;

    /** Throws NoWebGlError. */
    constructor(
        host: HTMLElement,
        private readonly bench: Bench,
        leave: () => void,
        private readonly make: MakeGame,
    ) {
        this.viewport = new Viewport(host);
        this.sound = new Sound();
        const commands = [
            { key: "Esc", label: "Leave", run: leave },
            { key: "R", label: "Restart", run: () => void this.restart("Loading…") },
            { key: "N", label: "Next seed", run: () => this.goOn() },
            this.autoplay,
            this.switchOf("T", "Fast-forward", "isFast"),
            this.switchOf("M", "Mute", "isMuted"),
        ];
        this.hud = new Hud(commands, () => host.focus());
        this.controls = new Controls(this.viewport.canvas, Object.fromEntries(commands.map(({ key, run }) => [key.toLowerCase(), run])));
        host.append(this.hud.root);
        void this.restart("Loading…");
        requestAnimationFrame(this.tick);
    }

    dispose(): void {
        this.state = "closed";
        this.endRound();
        for (const held of [this.controls, this.sound, this.viewport]) held.dispose();
        this.hud.root.remove();
    }

    private switchOf(key: string, label: string, name: keyof Session["switches"]): Command {
        return { key, label, run: () => (this.switches[name] = !this.switches[name]), isOn: () => this.switches[name] };
    }

    private goOn(): void {
        void this.restart("On to the next seed…", () => goToNextLevel(this.bench, () => this.state !== "closed"));
    }

    private async restart(doing: string, work?: () => Promise<void>): Promise<void> {
        if (this.state !== "playing") return;
        this.state = "loading";
        this.hud.wait(doing);
        try {
            await work?.();
            await this.beginRound();
            this.hud.wait();
        } catch (error) {
            const { message } = problemOf(error);
            this.hud.wait(this.round ? undefined : `Cannot play\n${message}`);
            if (this.round) this.hud.say(message, 10);
        }
        if (this.state === "loading") this.state = "playing";
    }

    private async beginRound(): Promise<void> {
        const { bench, viewport, sound } = this;
        const { shown } = bench;
        if (!shown?.glb || this.state === "closed") return;
        const level = await readLevel(shown.glb, shown.facts.saved.plan.options);
        const [scene, camera, sparks] = [new Scene(), new PerspectiveCamera(70, 1, 0.1, 1000), new Sparks()];
        scene.add(level.root, camera, sparks);
        const game = await this.make({ bench, shown, level, scene, camera, viewport, sound, restart: (doing, work) => void this.restart(doing, work) });
        this.endRound();
        this.round = { game, scene, camera, sparks, owed: 0, drawn: 0 };
        if (this.state !== "loading") return this.endRound();
        this.hud.attach(game);
        this.hud.allow(this.autoplay, Boolean(game.pilot));
        this.lastFrame = performance.now();
    }

    private endRound(): void {
        this.round?.game.dispose();
        if (this.round) disposeObjects(this.round.scene);
        this.round = undefined;
    }

    private readonly tick = (): void => {
        if (this.state === "closed") return;
        requestAnimationFrame(this.tick);
        const { round, lastFrame } = this;
        this.lastFrame = performance.now();
        if (!round || this.state === "loading") return;
        const wasOver = round.game.simulation.outcome;
        this.simulate(round, Math.min((this.lastFrame - lastFrame) / 1000, LONGEST_FRAME));
        this.present(round);
        if (!wasOver && round.game.simulation.outcome === "won" && round.game.isEndless) this.goOn();
    };

    private simulate(round: Round, seconds: number): void {
        const { game } = round;
        const { isFast, isPiloted } = this.switches;
        const passed = isFast ? FAST * seconds : seconds;
        round.owed += game.pace?.(passed, isFast) ?? passed;
        for (; round.owed >= STEP; round.owed -= STEP) {
            const input = this.controls.read();
            if (!game.simulation.outcome) game.simulation.step(isPiloted && game.pilot ? game.pilot() : input);
        }
    }

    private present(round: Round): void {
        const { game, scene, camera, sparks } = round;
        const { simulation } = game;
        const blend = simulation.outcome ? 1 : round.owed / STEP;
        const now = simulation.time + blend * STEP;
        const frame = { seconds: Math.max(now - round.drawn, 0), blend, happenings: simulation.happenings.splice(0) };
        round.drawn = now;
        this.sound.isMuted = this.switches.isMuted || this.switches.isFast;
        this.controls.wantsPointer = Boolean(game.isFirstPerson);
        for (const cue of new Set(frame.happenings.map((happening) => happening.cue))) this.sound.play(cue);
        game.draw(frame);
        sparks.update(frame);
        this.hud.update(game, frame.happenings);
        const isResting = this.switches.isFast && this.viewport.isSoftware && this.lastFrame - this.lastPicture < FAST_PICTURE_MS;
        if (!isResting && this.viewport.draw(scene, camera)) this.lastPicture = this.lastFrame;
    }
}
