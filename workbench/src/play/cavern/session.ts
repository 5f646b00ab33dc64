// Runs the cavern game in the page, with the keys, figures and sounds of the other games.
import type { Bench } from "../../bench";
import type { Part } from "../../part";
import { problemOf } from "../../service/client";
import type { TileMap } from "../../service/types";
import { Surface } from "../../tiles/surface";
import { Controls } from "../frame/controls";
import { clock, type Readout } from "../frame/game";
import { type Command, type Displayed, Hud } from "../frame/hud";
import { goToNextLevel } from "../frame/next-level";
import { Sound } from "../frame/sound";
import type { Happening } from "../world/simulation";
import { type Input, STEP } from "./physics";
import { pilot } from "./pilot";
import { Cavern, type Occurrence } from "./rules";
import { View } from "./view";

const FAST = 20;
/** Seconds. After a longer frame the game slows down, so that the player is not killed unseen. */
const LONGEST_FRAME = 0.1;

const HAPPENINGS: Record<Occurrence["kind"], Happening> = {
    leap: { cue: "hit" },
    key: { cue: "gate", text: "A key: its gate is open" },
    collectible: { cue: "prize" },
    checkpoint: { cue: "beep" },
    death: { cue: "hurt" },
    goal: { cue: "won" },
};

function readoutOf(game: Cavern, seed: string, isReplaying: boolean): Readout {
    const tally = (name: string, type: string) => {
        const things = game.map.objects.filter((thing) => thing.type === type);
        return things.length ? { [name]: `${things.filter((thing) => game.isGone(thing)).length}/${things.length}` } : {};
    };
    const needsKey = game.map.objects.some((thing) => thing.type === "key" && !game.isGone(thing));
    return {
        goal: isReplaying ? "Replaying the solution" : needsKey ? "Find the keys" : "Reach the portal",
        figures: { Seed: seed, ...tally("Keys", "key"), ...tally("Gems", "collectible"), Deaths: game.deaths, Time: clock(game.time) },
    };
}

interface Round {
    game: Cavern;
    view: View;
    displayed: Displayed;
    /** Seconds that have passed and are not yet played. */
    owed: number;
}

class Session implements Part {
    private readonly surface: Surface;
    private readonly sound = new Sound();
    private readonly hud: Hud;
    private readonly controls: Controls;
    private readonly switches = { isFast: false, isMuted: false };
    private round: Round;
    private replay?: Generator<Input, void>;
    private state: "playing" | "loading" | "closed" = "playing";
    private lastFrame = performance.now();

    constructor(
        host: HTMLElement,
        private readonly bench: Bench,
        leave: () => void,
    ) {
        const commands: Command[] = [
            { key: "Esc", label: "Leave", run: leave },
            { key: "R", label: "Restart", run: () => (this.round = this.newRound()) },
            { key: "C", label: "Checkpoint", run: () => this.returnToCheckpoint() },
            { key: "N", label: "Next seed", run: () => void this.goOn() },
            { key: "B", label: "Solution", run: () => this.toggleReplay(), isOn: () => Boolean(this.replay) },
            this.switchOf("T", "Fast-forward", "isFast"),
            this.switchOf("M", "Mute", "isMuted"),
        ];
        this.surface = new Surface(host, () => this.round.view.draw([]));
        this.hud = new Hud(commands, () => host.focus());
        this.controls = new Controls(this.surface.canvas, Object.fromEntries(commands.map(({ key, run }) => [key.toLowerCase(), run])));
        this.round = this.newRound();
        host.append(this.hud.root);
        requestAnimationFrame(this.tick);
    }

    dispose(): void {
        this.state = "closed";
        for (const held of [this.controls, this.sound, this.surface]) held.dispose();
        this.hud.root.remove();
    }

    private switchOf(key: string, label: string, name: keyof Session["switches"]): Command {
        return { key, label, run: () => (this.switches[name] = !this.switches[name]), isOn: () => this.switches[name] };
    }

    private newRound(): Round {
        const facts = this.bench.shown?.facts;
        const game = new Cavern(facts?.tile_map as TileMap);
        const help = { "← →": "Walk", Space: game.map.movement === "flip" ? "Flip gravity" : "Jump; hold it to go higher" };
        const displayed = { help, simulation: game, readout: () => readoutOf(game, facts?.seed ?? "", Boolean(this.replay)) };
        this.replay = undefined;
        this.hud.attach(displayed);
        return { game, view: new View(this.surface, game), displayed, owed: 0 };
    }

    private returnToCheckpoint(): void {
        this.replay = undefined;
        this.round.game.returnToCheckpoint();
    }

    /** The solution runs from the start. To stop it is to take over where it is. */
    private toggleReplay(): void {
        if (this.replay) return void (this.replay = undefined);
        const { game } = (this.round = this.newRound());
        this.replay = pilot(game.map, game.body, game.map.solution);
    }

    private async goOn(news?: string): Promise<void> {
        if (this.state !== "playing") return;
        this.state = "loading";
        this.hud.wait("On to the next seed…");
        const failure = await goToNextLevel(this.bench, () => this.state !== "closed").catch(problemOf);
        if (this.state !== "loading") return;
        this.state = "playing";
        this.hud.wait();
        if (!failure) this.round = this.newRound();
        if (failure || news) this.hud.say(failure?.message ?? news ?? "", 6);
    }

    private input(): Input {
        const { right, steer, forward, jump } = this.controls.read();
        const scripted = this.replay?.next().value;
        if (scripted) return scripted;
        this.replay = undefined;
        return { direction: Math.sign(right + steer), isActing: jump || forward > 0 || (forward < 0 && this.round.game.map.movement === "flip") };
    }

    private readonly tick = (): void => {
        if (this.state === "closed") return;
        requestAnimationFrame(this.tick);
        const { round, lastFrame, switches } = this;
        const { game } = round;
        this.lastFrame = performance.now();
        if (this.state === "loading" || game.outcome) return;
        round.owed += Math.min((this.lastFrame - lastFrame) / 1000, LONGEST_FRAME) * (switches.isFast && this.replay ? FAST : 1);
        for (; round.owed >= STEP; round.owed -= STEP) game.step(this.input());

        const occurrences = game.occurrences.splice(0);
        const happenings = occurrences.map(({ kind }) => HAPPENINGS[kind]);
        this.sound.isMuted = switches.isMuted || (switches.isFast && Boolean(this.replay));
        for (const { cue } of new Set(happenings)) this.sound.play(cue);
        round.view.draw(occurrences);
        this.hud.update(round.displayed, happenings);
        if (game.outcome) void this.goOn(`Cleared in ${clock(game.time)}, with ${game.deaths} ${game.deaths === 1 ? "death" : "deaths"}`);
    };
}

export function playCavern(host: HTMLElement, bench: Bench, leave: () => void): Part {
    return new Session(host, bench, leave);
}
