import "./theme.css";
import "./shell/shell.css";
import { Bench } from "./bench";
import { element } from "./dom";
import { Client } from "./service/client";
import { mountParts } from "./shell/mount";

async function open(): Promise<void> {
    const address = new URLSearchParams(location.hash.slice(1));
    const client = new Client(address.get("token") ?? undefined);
    const recipe = address.get("recipe") ?? undefined;
    const text = recipe && new TextDecoder().decode((await client.read(recipe)).bytes);
    const seed = Number(address.get("seed") ?? 1);
    const bench = new Bench(client, recipe ? { recipe, text, seed } : { level: address.get("level") ?? "" });
    const hosts = { view: element("div", { class: "view" }), tools: element("aside", { class: "tools" }), structure: element("div", { class: "pane" }) };
    const status = element("footer", { role: "status" });
    const main = element("main", { class: "work", "aria-busy": "true" }, element("div", { class: "side" }, hosts.structure), hosts.view, hosts.tools);
    document.body.append(main, status);
    const parts = mountParts(hosts, bench);
    bench.on("status", () => {
        main.ariaBusy = String(bench.isBusy);
        if (bench.shown) main.dataset.hash = bench.shown.facts.hash;
        status.textContent = bench.problem?.message ?? "";
    });
    addEventListener("keydown", (event) => {
        if (event.key === "Escape") parts.leaveGame();
        if (parts.isPlaying()) return;
        if (event.key === "p") parts.play();
        if (event.ctrlKey && event.key.toLowerCase() === "z") void (event.shiftKey ? bench.redo() : bench.undo());
        if ("[]".includes(event.key)) void bench.change({ seed: Number(bench.source.seed) + (event.key === "]" ? 1 : -1), steps: [] });
    });
    await bench.refresh();
}

void open();
