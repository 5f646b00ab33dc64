// The bar along the top of an open level.
import type { Bench } from "../bench";
import { element } from "../dom";
import { games } from "../parts";
import { linkTo } from "./address";
import { openDownload } from "./download";
import { icon, iconButton } from "./icons";
import type { Actions } from "./keys";
import type { OpenFile } from "./open-file";
import { openSaveAs } from "./save";
import { parseSeed, type Seed } from "./seed";

/** Edits are of one level, so they stay behind in the history. */
export function goToSeed(bench: Bench, seed: Seed): void {
    if (bench.source.recipe && seed !== bench.source.seed) void bench.change({ seed, steps: [] });
}

function seedStepper(bench: Bench, actions: Actions): HTMLElement {
    const field = element("input", { id: "seed", inputmode: "numeric", autocomplete: "off", "data-history": true });
    const show = () => (field.value = String(bench.source.seed));
    field.addEventListener("change", () => {
        const seed = parseSeed(field.value);
        if (seed !== undefined) return goToSeed(bench, seed);
        bench.report({ code: "page", message: `"${field.value}" is no seed. Give a whole number from 0 to 18446744073709551615.` });
        show();
    });
    bench.on("source", show);
    show();
    return element(
        "div",
        { class: "cluster" },
        element("label", { for: "seed" }, "Seed"),
        iconButton("previous", "Previous seed", actions.previousSeed, "["),
        field,
        iconButton("next", "Next seed", actions.nextSeed, "]"),
        iconButton("dice", "Random seed", () => goToSeed(bench, Math.floor(Math.random() * 1e6))),
    );
}

export function homeLink(): HTMLElement {
    return element("a", { class: "home", href: linkTo(), title: "All recipes" }, icon("logo"), "Mapwright");
}

export function toolbar(bench: Bench, file: OpenFile, actions: Actions): HTMLElement {
    const unsaved = element("span", { class: "unsaved" }, "Unsaved");
    const undo = iconButton("undo", "Undo", actions.undo, "Ctrl+Z");
    const redo = iconButton("redo", "Redo", actions.redo, "Ctrl+Shift+Z");
    const save = element("button", { title: "Ctrl+S", onclick: actions.save }, "Save");
    const saveAs = element("button", { onclick: () => openSaveAs(bench, file) }, "Save as…");
    const download = element("button", { onclick: () => openDownload(bench, file) }, icon("download"), "Download");
    const play = element("button", { class: "primary", title: "P", onclick: actions.play }, icon("play"), "Play");

    function update(): void {
        unsaved.hidden = !file.hasUnsavedRecipe && !file.hasUnsavedEdits;
        undo.disabled = !bench.history.canUndo;
        redo.disabled = !bench.history.canRedo;
        download.disabled = play.disabled = !bench.shown;
        play.hidden = bench.shown !== undefined && !games[bench.shown.facts.generator];
    }
    bench.on("status", update);
    file.onChange(update);
    update();
    return element(
        "header",
        { class: "top-bar" },
        element("div", { class: "cluster title" }, homeLink(), element("h1", {}, file.path), unsaved),
        bench.source.recipe !== undefined && seedStepper(bench, actions),
        element("div", { class: "cluster" }, undo, redo),
        element("div", { class: "cluster end" }, save, saveAs, download, play, iconButton("keys", "Keys", actions.help, "?")),
    );
}
