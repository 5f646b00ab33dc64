// Draws the cavern game.
import { boxOf, type Spot } from "../../tiles/grid";
import { chance, fillOval, glow, middleOf, type Pen } from "../../tiles/ink";
import { at, colorOf, HERO, paintFlag, paintHero, paintThings } from "../../tiles/sprites";
import type { Surface } from "../../tiles/surface";
import type { Cavern, Occurrence } from "./rules";

/** Tiles from the top of the screen to its bottom. */
const SEEN_ROWS = 21;
/** Those that the figures and buttons may hide. */
const COVERED_ROWS = 3;
/** How fast the camera closes on the player, a second. */
const EAGERNESS = 7;
const BURST_SECONDS = 0.6;

interface Burst extends Spot {
    color: string;
    radius: number;
    began: number;
}

function paintBurst(pen: Pen, { x, y, color, radius, began }: Burst, time: number): void {
    const age = (time - began) / BURST_SECONDS;
    for (let spark = 0; spark < 14; spark++) {
        const distance = radius * Math.sqrt(age) * (0.4 + 0.6 * chance(spark, x, 1));
        fillOval(pen, color, { x: x + distance * Math.cos(2.4 * spark), y: y + distance * Math.sin(2.4 * spark) }, 0.07 * radius * (1 - age));
    }
}

export class View {
    private bursts: Burst[] = [];
    private looksAt: Spot;
    private drawn = { time: 0, x: 0 };
    private facing = 1;

    constructor(
        private readonly surface: Surface,
        private readonly game: Cavern,
    ) {
        this.looksAt = { x: game.body.x, y: game.body.y };
        surface.camera.bounds = boxOf(game.map);
    }

    draw(occurrences: Occurrence[]): void {
        const { game, surface } = this;
        const { map, checkpoint, time } = game;
        this.aim();
        const pen = surface.draw(map);
        at(pen, middleOf(checkpoint), () => {
            pen.scale(1, checkpoint.down);
            paintFlag(pen, Math.sin(6 * time));
        });
        paintThings(pen, map, map.objects.filter((thing) => thing.type !== "start" && !game.isGone(thing)), surface.camera.seen, time);
        if (!game.isDead) this.paintPlayer(pen);
        this.bursts = [...this.bursts, ...occurrences.map((each) => this.burstOf(each))].filter(({ began }) => time - began < BURST_SECONDS);
        for (const burst of this.bursts) paintBurst(pen, burst, time);
        this.drawn = { time, x: game.body.x };
    }

    private aim(): void {
        const { camera } = this.surface;
        const { body, time } = this.game;
        const share = 1 - Math.exp(-EAGERNESS * (time - this.drawn.time));
        this.looksAt = { x: this.looksAt.x + share * (body.x - this.looksAt.x), y: this.looksAt.y + share * (body.y - this.looksAt.y) };
        camera.scale = Math.max(Math.round(Math.min(camera.size.width, camera.size.height) / SEEN_ROWS), 8);
        camera.follow(this.looksAt, COVERED_ROWS);
    }

    private paintPlayer(pen: Pen): void {
        const { body, time } = this.game;
        const moved = Math.sign(body.x - this.drawn.x);
        const stretch = 1 + Math.min(Math.abs(body.fallSpeed) / 110, 0.16);
        this.facing = moved || this.facing;
        glow(pen, HERO, body, 2.6);
        at(pen, body, () => {
            pen.scale(this.facing / stretch, body.down * stretch);
            paintHero(pen, body.footing === undefined ? 1 : moved * Math.sin(26 * time));
        });
    }

    private burstOf({ kind, thing, ...spot }: Occurrence): Burst {
        const color = thing ? colorOf(this.game.map, thing) : kind === "death" ? HERO : kind === "checkpoint" ? "#ffb347" : "#ffffff70";
        return { ...middleOf(spot), color, radius: kind === "leap" ? 0.7 : kind === "death" ? 2.6 : 1.5, began: this.game.time };
    }
}
