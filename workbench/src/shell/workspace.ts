// The page of an open level: lays out its parts, and joins them to the keys, the address and the disk.
import { Bench } from "../bench";
import { element } from "../dom";
import type { Part } from "../part";
import type { Client } from "../service/client";
import { linkTo } from "./address";
import { type Draft, keepDraft } from "./drafts";
import { recipeEditor } from "./editor";
import { actionOf, type Actions, showKeys } from "./keys";
import { type MountedParts, mountParts } from "./mount";
import { OpenFile } from "./open-file";
import { optionsPane } from "./options/pane";
import { readings } from "./readings";
import { save } from "./save";
import { searchPane } from "./search";
import { seedAfter } from "./seed";
import { seedsPane } from "./seeds";
import { notices, statusLine } from "./status";
import { Tabs } from "./tabs";
import { goToSeed, toolbar } from "./toolbar";

const POLL_MS = 1000;

function listenToKeys(actions: Actions, parts: MountedParts, signal: AbortSignal): void {
    function onKey(event: KeyboardEvent): void {
        if (parts.isPlaying()) return void (event.key === "Escape" && parts.leaveGame());
        const action = event.defaultPrevented || document.querySelector("dialog[open]") ? undefined : actionOf(event);
        if (!action) return;
        event.preventDefault();
        actions[action]();
    }
    addEventListener("keydown", onKey, { signal });
}

async function followDisk(file: OpenFile, onReload: () => void, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
        if (!document.hidden && (await file.poll())) onReload();
        await new Promise((wake) => setTimeout(wake, POLL_MS));
    }
}

/** Keeps the address, the title and the draft in step with the bench. */
function remember(bench: Bench, file: OpenFile, signal: AbortSignal): void {
    let link = location.hash;
    function update(): void {
        // If the address is no longer ours, the page is on its way elsewhere.
        if (signal.aborted || location.hash !== link) return;
        const isUnsaved = file.hasUnsavedRecipe || file.hasUnsavedEdits;
        const draft = { source: bench.source, base: file.base, saved: file.savedLevel, isUnsaved };
        keepDraft(file.path, isUnsaved || bench.source.steps?.length ? draft : undefined);
        document.title = `${isUnsaved ? "• " : ""}${file.path} – Mapwright`;
        if (link !== linkTo(bench.source)) history.replaceState(null, "", linkTo(bench.source));
        link = location.hash;
    }
    bench.on("source", update);
    file.onChange(update);
    update();
}

interface SidePanes {
    tabs: Tabs;
    goToLine(line: number): void;
    redrawSeeds(): void;
}

function sidePanes(bench: Bench, file: OpenFile, structure: HTMLElement, closed: AbortSignal): SidePanes {
    const tabs = new Tabs();
    const editor = recipeEditor(bench, file);
    const seeds = bench.source.recipe ? seedsPane(bench, closed) : undefined;
    tabs.add("Options", 0.25, optionsPane(bench));
    if (seeds) {
        tabs.add("Structure", 0.4, structure);
        tabs.retitle("Structure");
        tabs.add("Recipe", 0.4, editor.root);
        tabs.add("Seeds", 0.4, seeds.root);
        tabs.add("Search", 0.28, searchPane(bench, file, closed));
    }
    function goToLine(line: number): void {
        tabs.show("Recipe");
        editor.goToLine(line);
    }
    return { tabs, goToLine, redrawSeeds: () => seeds?.redraw() };
}

export function showWorkspace(client: Client, { source, base, saved }: Draft): Part {
    const bench = new Bench(client, source);
    const file = new OpenFile(bench, base, saved);
    const closed = new AbortController();
    const hosts = { view: element("div", { class: "view" }), tools: element("div", { class: "tools" }), structure: element("div") };
    const { tabs, goToLine, redrawSeeds } = sidePanes(bench, file, hosts.structure, closed.signal);
    const status = statusLine(bench);
    const parts = mountParts(hosts, bench, (title) => {
        tabs.retitle("Structure", title);
        if (title && tabs.isOnFirst) tabs.show("Structure");
    });
    const actions: Actions = {
        play: parts.play,
        previousSeed: () => goToSeed(bench, seedAfter(bench.source.seed, -1)),
        nextSeed: () => goToSeed(bench, seedAfter(bench.source.seed, 1)),
        undo: () => void (bench.history.canUndo && bench.undo()),
        redo: () => void (bench.history.canRedo && bench.redo()),
        save: () => void save(bench, file).then(status.say),
        goToView: () => hosts.view.querySelector("canvas")?.focus(),
        help: showKeys,
    };
    const centre = element("div", { class: "centre" }, hosts.view, notices(bench, file, goToLine));
    const inspector = element("aside", { class: "inspector", "aria-label": "The level" }, hosts.tools, readings(bench));
    const main = element("main", { class: "work", "aria-busy": "true" }, tabs.root, centre, inspector);
    bench.on("status", () => {
        main.ariaBusy = String(bench.isBusy);
        if (bench.shown) main.dataset.hash = bench.shown.facts.hash;
    });
    document.body.replaceChildren(toolbar(bench, file, actions), main, status.root);
    listenToKeys(actions, parts, closed.signal);
    remember(bench, file, closed.signal);
    void bench.refresh();
    function onReload(): void {
        status.say("Reloaded: a file changed on disk");
        redrawSeeds();
    }
    void followDisk(file, onReload, closed.signal);
    closed.signal.addEventListener("abort", parts.dispose);
    return { dispose: () => closed.abort() };
}
