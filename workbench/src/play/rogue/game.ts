// The roguelike in the page. A run lasts from floor to floor, until the player falls or starts again.
import type { Game, MakeGame, Readout } from "../frame/game";
import type { Chart } from "../frame/minimap";
import { EXIT_COLOR } from "./models";
import { RoguePilot } from "./pilot";
import { FULL_HEALTH, newRun, Rogue } from "./rogue";
import { fetchArsenal, withNavmesh } from "./supplies";
import { RogueView } from "./view";

const HELP = { WASD: "move", "Mouse, ← →": "look", "Click, F": "fire", Space: "jump", Shift: "run", E: "other gun" };

function chartOf(game: Rogue, view: RogueView): Chart {
    const { navmesh, route } = game.level;
    return {
        reach: 45,
        shapes: navmesh?.triangles.map(({ a, b, c }) => [a, b, c]) ?? [route?.waypoints.map(({ position }) => position) ?? []],
        width: navmesh ? undefined : 4,
        player: () => game.player,
        dots: () => [
            ...game.enemies.filter(({ isAwake }) => isAwake).map(({ position }) => ({ position, color: "#ff4f5e" })),
            ...game.gates.filter(({ isShut }) => isShut).map(({ marker }) => ({ position: marker.position, color: view.colorOf(marker.name) })),
            ...game.pickups.flatMap((each) => (each.kind === "key" ? { position: each.spot.position, color: view.colorOf(each.name), isPinned: true } : [])),
            { position: game.places.exit.position, color: EXIT_COLOR, isPinned: true },
        ],
    };
}

function readoutOf(game: Rogue): Readout {
    const { floor, score, health, guns } = game.run;
    const hunt = game.objective === game.places.exit ? "Reach the exit" : "Find the key";
    const ammo = game.isReloading ? "…" : guns.length ? guns[0].ammo - game.spent : "–";
    const banners = { lost: `Bugged out\nFloor ${floor}, ${score} points. R starts again.`, won: "Floor cleared\nN goes on." };
    return {
        goal: guns.length === 0 ? "Pick up a gun" : game.keys.size ? "Open the gate" : hunt,
        figures: { Floor: floor, Score: score, Ammo: ammo, ...(game.gates.length > 0 && { Keys: game.keys.size }) },
        meter: { label: "Health", share: health / FULL_HEALTH },
        banner: game.outcome && banners[game.outcome],
    };
}

export function rogueMaker(): MakeGame {
    let last: Rogue | undefined;
    return async (setting): Promise<Game> => {
        const { client } = setting.bench;
        const level = await withNavmesh(client, setting.shown, setting.level);
        const run = last?.outcome === "won" ? { ...last.run, floor: last.run.floor + 1, score: last.run.score + 500 } : newRun();
        const game = (last = new Rogue(level, await fetchArsenal(client, level), run));
        const view = new RogueView(setting, game);
        return {
            simulation: game,
            help: HELP,
            chart: chartOf(game, view),
            isFirstPerson: true,
            isEndless: true,
            pilot: new RoguePilot(game).play,
            draw: (frame) => view.draw(frame),
            readout: () => readoutOf(game),
            dispose: () => view.lighting.dispose(),
        };
    };
}
