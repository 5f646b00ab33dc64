// The music of a fall: putting a player's own in the folder, and playing it in step with the game.
import type { Bench } from "../../bench";
import { ServiceError } from "../../service/client";
import type { Sound } from "../frame/sound";

export const SONG_TYPES = [".wav", ".flac", ".ogg", ".opus", ".mp3"];

/** The folder, with its closing slash, to which a setting's path is relative. */
function homeOf({ source }: Bench): string {
    return (source.recipe ?? "").replace(/[^/]*$/, "");
}

/** Copies a song beside the recipe and gives its name there. A file with other bytes is never replaced. */
async function store(bench: Bench, file: File): Promise<string> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const plain = file.name.replace(/[^\w.-]+/g, "-").replace(/\.\w+$/, (type) => type.toLowerCase());
    for (let copy = 1; ; copy++) {
        const name = `song${copy > 1 ? copy : ""}-${plain}`;
        try {
            await bench.client.write(homeOf(bench) + name, bytes);
            return name;
        } catch (error) {
            const taken = error instanceof ServiceError && (await bench.client.read(homeOf(bench) + name).catch(() => undefined));
            if (!taken) throw error;
            const other = new Uint8Array(taken.bytes);
            if (other.length === bytes.length && other.every((byte, index) => byte === bytes[index])) return name;
        }
    }
}

/** Makes the bench's level again to a song, and as long as that. Throws, with the level as it was, if it cannot. */
export async function adoptSong(bench: Bench, sound: Sound, file: File): Promise<void> {
    if (!bench.source.recipe) throw new Error("A saved level keeps its music. Open its recipe to use another song.");
    const isSong = SONG_TYPES.some((type) => file.name.toLowerCase().endsWith(type));
    const song = isSong && (await sound.context.decodeAudioData(await file.arrayBuffer()).catch(() => undefined));
    if (!song) throw new Error(`"${file.name}" is not a song that can be played. Use a WAV, FLAC, Ogg or MP3 file.`);
    const { speed, length } = bench.shown?.facts.saved.plan.options ?? {};
    const set = { ...bench.source.set, music: await store(bench, file), ...(length !== undefined && { length: Math.ceil(song.duration * Number(speed)) }) };
    if (await bench.change({ set, steps: [] })) return;
    const message = bench.problem?.message ?? "The level was not made.";
    await bench.undo();
    throw new Error(message);
}

export class Playback {
    private playing?: { source: AudioBufferSourceNode; zero: number };

    constructor(
        private readonly sound: Sound,
        private readonly song: AudioBuffer,
    ) {}

    /** The second of the song that is being heard. If none is, it starts the song at `time`, which may be negative. */
    follow(time: number): number | undefined {
        const { context, output } = this.sound;
        if (context.state !== "running") return undefined;
        if (!this.playing) {
            const source = new AudioBufferSourceNode(context, { buffer: this.song });
            source.connect(output);
            source.start(context.currentTime + Math.max(-time, 0), Math.max(time, 0));
            this.playing = { source, zero: context.currentTime - time };
        }
        return context.currentTime - this.playing.zero - (context.outputLatency || 0);
    }

    stop(): void {
        this.playing?.source.stop();
        this.playing = undefined;
    }
}
