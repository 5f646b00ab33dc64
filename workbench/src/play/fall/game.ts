// The fall in the page.
import { CapsuleGeometry, Fog, Group, MathUtils, type Object3D, OctahedronGeometry, PointLight, Quaternion, SphereGeometry, TorusGeometry, Vector3 } from "three";
import { element } from "../../dom";
import { Lighting } from "../../scene/lighting";
import type { JsonObject } from "../../service/types";
import { clock, type Frame, type Game, type Readout, type Setting } from "../frame/game";
import { part } from "../frame/scenery";
import { Swarm } from "../frame/swarm";
import { UP } from "../world/level";
import { STEP } from "../world/simulation";
import { Fall } from "./fall";
import { adoptSong, Playback, SONG_TYPES } from "./song";

const GEMS_SHOWN = 6;
const GEM_COLOR = 0x5dff9d;
/** Seconds by which the game may be out of step with the music before it jumps. Less is made up smoothly. */
const SLACK = 0.15;

/** Spread-eagled, with the head to -Z. */
function diverModel(): Object3D {
    const limb = (x: number, z: number, angle: number): Object3D =>
        part(new CapsuleGeometry(0.075, 0.36, 3, 8).rotateX(Math.PI / 2), 0xfff3d9, [x, 0, z], 0.2).rotateY(angle);
    return new Group().add(
        part(new CapsuleGeometry(0.17, 0.28, 3, 10).rotateX(Math.PI / 2), 0xf0402f, [0, 0, 0], 0.2),
        part(new SphereGeometry(0.16, 12, 8), 0xffc928, [0, 0.03, -0.42], 0.2),
        part(new CapsuleGeometry(0.11, 0.14, 3, 8).rotateX(Math.PI / 2), 0x262838, [0, 0.14, 0]),
        ...[-1, 1].flatMap((side) => [limb(0.33 * side, -0.28, -0.95 * side), limb(0.2 * side, 0.44, 0.42 * side)]),
    );
}

/** Gives what draws a frame. */
function stageFall({ scene, camera }: Setting, fall: Fall): (frame: Frame) => void {
    const diver = diverModel();
    const lamp = new PointLight(0xffffff, 0, 0, 0.5);
    const gems = new Swarm(new OctahedronGeometry(), GEMS_SHOWN);
    const rings = new Swarm(new TorusGeometry(1, 0.05, 5, 24).rotateX(Math.PI / 2), GEMS_SHOWN + 1);
    camera.far = Math.max(7 * fall.speed, 150);
    scene.fog = new Fog(0x0c0e1f, 0.15 * camera.far, camera.far);
    scene.add(diver, gems, rings, camera.add(lamp));
    return ({ blend }) => {
        const lag = (blend - 1) * STEP;
        const last = fall.gems[fall.next - 1];
        const pulse = last ? Math.exp((-7 * (last.position.y - fall.position.y)) / fall.speed) : 0;
        diver.position.copy(fall.position).addScaledVector(fall.velocity, lag).y -= fall.speed * lag;
        diver.rotation.set(0.05 * fall.velocity.z + 0.4, 0, -0.06 * fall.velocity.x);
        camera.position.copy(diver.position).addScaledVector(fall.velocity, -0.05).add(new Vector3(0, 4.2, -0.9));
        camera.rotation.set(-Math.PI / 2, 0, -0.008 * fall.velocity.x);
        camera.fov = 76 + 3 * pulse;
        lamp.intensity = 4 + 9 * pulse;
        const coming = fall.gems.slice(fall.next, fall.next + GEMS_SHOWN);
        const rotation = new Quaternion().setFromAxisAngle(UP, 3 * fall.time);
        const caught = last?.isTaken && pulse > 0.15 ? [{ position: diver.position, size: 1.7 - 0.9 * pulse, color: GEM_COLOR }] : [];
        gems.show(coming.map(({ position }) => ({ position, rotation, size: 0.7 + 0.2 * pulse, color: GEM_COLOR })));
        rings.show([...coming.map(({ position }, index) => ({ position, size: 1.5, color: index ? GEM_COLOR : 0xffffff })), ...caught]);
    };
}

function readoutOf(fall: Fall, goal: string): Readout {
    const duration = fall.length / fall.speed;
    const taken = fall.gems.filter(({ isTaken }) => isTaken).length;
    return {
        goal,
        figures: { Score: fall.score, Streak: `×${fall.multiplier}`, Crashes: fall.crashes, Left: clock(duration - fall.songTime) },
        meter: { label: "Depth", share: MathUtils.clamp(fall.songTime / duration, 0, 1) },
        banner: fall.outcome && `${fall.score} points\n${taken} of ${fall.gems.length} gems. R falls again.`,
    };
}

/** A button that asks for a song. One can also be dropped anywhere on the page, until `signal` is aborted. */
function songPicker(choose: (file: File) => void, signal: AbortSignal): HTMLElement {
    function take(files?: FileList | null): void {
        if (files?.[0]) choose(files[0]);
        field.value = "";
    }
    const field: HTMLInputElement = element("input", { type: "file", accept: SONG_TYPES.join(), hidden: true, "aria-label": "Song", onchange: () => take(field.files) });
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => (event.preventDefault(), take(event.dataTransfer?.files)), { signal });
    return element("div", { class: "play-panel" }, element("button", { class: "primary", onclick: () => field.click() }, "Drop or choose your own song"), field);
}

export async function makeFall(setting: Setting): Promise<Game> {
    const { level, shown, bench, sound } = setting;
    const fall = new Fall(level, shown.facts.metrics.length, shown.facts.saved.plan.music as JsonObject | undefined);
    const { music } = level.options;
    let playback: Playback | undefined;
    let title = "Catch a gem on every beat";
    if (typeof music === "string") {
        const song = await bench.client.read(music).then(({ bytes }) => sound.context.decodeAudioData(bytes)).catch(() => undefined);
        playback = song && new Playback(sound, song);
        title += song ? ` of ${music.split("/").pop()}` : `. "${music}" cannot be played`;
    }
    const lighting = new Lighting(setting.scene, setting.viewport, "dusk");
    const listening = new AbortController();
    lighting.sun.intensity = 0.8;
    function choose(file: File): void {
        playback?.stop();
        setting.restart(`Listening to ${file.name}…`, () => adoptSong(bench, sound, file));
    }
    return {
        simulation: fall,
        help: { "WASD, arrows": "steer" },
        panel: songPicker(choose, listening.signal),
        pilot: fall.script,
        pace(seconds, isFast) {
            if (isFast || fall.outcome) playback?.stop();
            const heard = isFast || fall.outcome ? undefined : playback?.follow(fall.songTime + seconds);
            const behind = heard === undefined ? 0 : heard - fall.songTime - seconds;
            return Math.max(seconds + (Math.abs(behind) > SLACK ? behind : 0.1 * behind), 0);
        },
        draw: stageFall(setting, fall),
        readout: () => readoutOf(fall, title),
        dispose() {
            playback?.stop();
            listening.abort();
            lighting.dispose();
        },
    };
}
