// Downloads the level on screen in any of its formats, and shows the command that writes the same file.
import type { Bench, Shown } from "../bench";
import { element } from "../dom";
import { problemOf } from "../service/client";
import type { Output, Source } from "../service/types";
import { commandOf } from "./command";
import { labelled, openDialog, Outcome } from "./dialog";
import type { OpenFile } from "./open-file";
import { levelName } from "./save";

const ABOUT: Record<string, string | undefined> = {
    glb: "glTF in one file",
    gltf: "glTF with its buffer",
    obj: "Wavefront meshes",
    json: "Saved level",
    png: "Picture",
    tmx: "Tiled map, XML",
    tmj: "Tiled map, JSON",
    txt: "Tiles as text",
    xodr: "OpenDRIVE roads",
    navmesh: "Detour navmesh",
    r16: "Raw heightmap",
    "height.png": "Heightmap picture",
    "splat.png": "Paint weights",
};

/** The formats that may write further files beside the one named. They come as a .zip. */
const WITH_COMPANIONS = ["gltf", "obj", "tmx", "tmj", "splat.png"];

const BY_ENGINE = ["glb", "gltf", "r16", "height.png", "splat.png"];

/** Short and plain, as the service wants it, and not that of the saved level which the command reads. */
function nameOf(source: Source): string {
    const name = levelName(source).replace(/^.*\//, "").replace(/[^\w-]+/g, "_").slice(-50);
    return source.level && source.steps?.length ? `${name}-edited` : name;
}

function offer(bytes: ArrayBuffer, name: string): void {
    const href = URL.createObjectURL(new Blob([bytes]));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function formatChoices(formats: string[]): HTMLElement {
    const choice = (format: string, index: number) => {
        const radio = element("input", { type: "radio", name: "format", value: format, checked: index === 0 });
        return element("label", {}, radio, element("code", {}, `.${format}`), element("span", {}, ABOUT[format]));
    };
    return element("div", { class: "formats", role: "radiogroup", "aria-label": "Format" }, ...formats.map(choice));
}

/** The controls of what a format can vary, and a function that shows those of one format and reads them. */
function outputControls({ facts }: Shown): { root: HTMLElement; outputOf(format: string): Output } {
    const view = element("select", {}, element("option", { value: "top" }, "From above"), element("option", { value: "iso" }, "Isometric"));
    const engine = element("select", {}, ...["Any", "Godot", "Unity", "Unreal"].map((name) => element("option", { value: name.toLowerCase() }, name)));
    const size = element("input", { type: "number", min: 16, max: 8192, value: 1600, required: true });
    const [solution, instancing, colliders] = [false, false, true].map((checked) => element("input", { type: "checkbox", checked }));
    const rows: [HTMLElement, string[], () => Partial<Output>][] = [
        [labelled("Engine", engine), BY_ENGINE, () => (engine.value === "any" ? {} : { engine: engine.value })],
        [labelled("View", view), facts.tile_map ? [] : ["png"], () => (view.value === "iso" ? { view: "iso" } : {})],
        [labelled("Pixels", size), ["png"], () => (size.value === size.defaultValue ? {} : { size: size.valueAsNumber })],
        [labelled("Solution", solution), facts.tile_map ? ["png", "txt"] : [], () => (solution.checked ? { overlay: ["solution"] } : {})],
        [labelled("Colliders", colliders), ["glb", "gltf"], () => (colliders.checked ? {} : { colliders: false })],
        [labelled("GPU instancing", instancing), ["glb", "gltf"], () => (instancing.checked ? { instancing: true } : {})],
    ];
    function outputOf(format: string): Output {
        for (const [row, formats] of rows) row.hidden = !formats.includes(format);
        return Object.assign({ format }, ...rows.filter(([row]) => !row.hidden).map(([, , read]) => read())) as Output;
    }
    return { root: element("div", { class: "output-controls" }, ...rows.map(([row]) => row)), outputOf };
}

export function commandBox(label: string): { root: HTMLElement; show(command: () => string): void } {
    const text = element("pre", { class: "command", tabindex: 0, role: "group", "aria-label": label });
    const outcome = new Outcome();
    async function copy(): Promise<string> {
        getSelection()?.selectAllChildren(text);
        // Only a secure origin has the clipboard.
        if (!navigator.clipboard) return "Selected: press Ctrl+C.";
        await navigator.clipboard.writeText(text.textContent);
        return "Copied.";
    }
    const button = element("button", { type: "button", onclick: () => outcome.of("", copy) }, "Copy");
    function show(command: () => string): void {
        outcome.say("");
        try {
            text.textContent = command();
        } catch (error) {
            text.textContent = `# ${problemOf(error).message}`;
        }
    }
    return { root: element("div", {}, element("div", { class: "form-row" }, element("h3", {}, label), outcome.root, button), text), show };
}

export function openDownload(bench: Bench, file: OpenFile): void {
    const { shown } = bench;
    if (!shown) return;
    const name = nameOf(shown.source);
    const formats = formatChoices(shown.facts.formats);
    const controls = outputControls(shown);
    const command = commandBox("Command");
    const outcome = new Outcome();
    const chosen = () => controls.outputOf(formats.querySelector<HTMLInputElement>(":checked")?.value ?? "");
    const showCommand = () => command.show(() => commandOf(shown.source, (file.conflict ?? file.base).text, `${name}.${chosen().format}`, chosen()));

    const download = async (): Promise<string> => {
        const output = chosen();
        const zip = WITH_COMPANIONS.includes(output.format);
        const bytes = await bench.client.generate(shown.source, { ...output, zip, name });
        const fileName = `${name}.${output.format}${zip ? ".zip" : ""}`;
        offer(bytes, fileName);
        return `${fileName}, ${Math.ceil(bytes.byteLength / 1024).toLocaleString("en")} KiB`;
    };
    function onsubmit(event: Event): void {
        event.preventDefault();
        void outcome.of("Writing…", download);
    }
    const row = element("div", { class: "form-row" }, controls.root, element("button", { class: "primary" }, "Download file"));
    const hint = element("p", { class: "hint" }, "Run in the served folder, it writes the same file, with any unsaved changes.");
    showCommand();
    openDialog("Download", element("form", { onsubmit, oninput: showCommand }, formats, row, outcome.root), command.root, hint);
    formats.querySelector("input")?.focus();
}
