// The command line that makes a level of the page again.
import type { Output, Source } from "../service/types";
import { settingsBetween } from "../settings";
import { dataOf } from "./recipe-data";

/** For a POSIX shell. */
export function quoted(word: string): string {
    return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function asPath(path: string): string {
    return path.startsWith("-") ? `./${path}` : path;
}

function outputFlags({ view, size, overlay, instancing, colliders, engine }: Output): string[] {
    const flags = Object.entries({ view, size, overlay: overlay?.join(","), engine }).filter(([, value]) => value);
    const switches = [...(instancing ? ["--instancing"] : []), ...(colliders === false ? ["--no-colliders"] : [])];
    return [...flags.flatMap(([name, value]) => [`--${name}`, String(value)]), ...switches];
}

/** Unsaved text becomes settings on the file as it is. Throws if there are none that would do. */
function settingFlags({ text, set = {} }: Source, diskText?: string): string[] {
    const given = Object.entries(set).map(([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`);
    const [disk, wanted] = text === undefined || text === diskText ? [{}, {}] : [dataOf(diskText), dataOf(text)];
    if (!disk || !wanted) throw new Error("Save the recipe to get its command.");
    return [...settingsBetween(disk, wanted), ...given].flatMap((setting) => ["--set", setting]);
}

function editFlags(edit: string): string[] {
    const [, verb, argument] = /^\s*(\S*)\s*(.*)$/s.exec(edit) as string[];
    return [`--${verb}`, argument];
}

/** To be run in the served folder, where it writes `path`. Edits pass through a level file beside the source. */
export function commandOf(source: Source, diskText: string | undefined, path: string, output: Output): string {
    const { recipe, level = "", seed = 1, steps = [] } = source;
    const between = asPath(`${(recipe ?? level).replace(/\.[^./]*$/, "")}.remade.json`);
    const lines = steps.map((step, index) => {
        const input = recipe || index ? between : asPath(level);
        return ["edit", input, ...step.edits.flatMap(editFlags), "--seed", String(step.seed ?? 1)];
    });
    const settings = settingFlags(source, diskText);
    if (recipe) lines.unshift(["generate", asPath(recipe), "--seed", String(seed), ...settings]);
    else if (lines.length === 0) lines.push(["export", asPath(level)]);
    const ending = (index: number) => (index + 1 < lines.length ? ["-o", between] : [...outputFlags(output), "-o", asPath(path)]);
    return lines.map((words, index) => ["mapwright", ...words, ...ending(index)].map(quoted).join(" ")).join(" &&\n");
}

export function searchCommandOf(source: Source, diskText: string | undefined, flags: string[], path: string): string {
    const settings = settingFlags(source, diskText);
    const words = ["search", asPath(source.recipe ?? ""), ...flags, "--seed", String(source.seed), ...settings, "-o", asPath(path)];
    return ["mapwright", ...words].map(quoted).join(" ");
}
