// The 3D view of a level.
import type { Bench, Shown } from "../bench";
import { element } from "../dom";
import type { Part, StageHosts } from "../part";
import { loadScene } from "../scene/load";
import { NoWebGlError } from "../scene/viewport";
import { problemOf } from "../service/client";
import { Level } from "./level";
import { View } from "./view";

function openStage(hosts: StageHosts, bench: Bench, first: Shown): Part {
    const view = new View(hosts.view, first.facts.generator, () => {});
    Object.assign(view.canvas, { tabIndex: 0, role: "application", ariaLabel: "Level in 3D" });
    view.canvas.addEventListener("keydown", (event) => view.camera.takeKey(event) && event.preventDefault());
    let wanted: Shown | undefined;

    async function show(): Promise<void> {
        const shown = (wanted = bench.shown);
        if (!shown?.glb) return;
        const level = new Level(await loadScene(shown.glb), shown.facts);
        if (shown !== wanted) return;
        const isNew = view.level?.facts.seed !== shown.facts.seed;
        view.show(level);
        if (isNew && !view.camera.isMoved) view.camera.showLevel(level);
    }
    const follow = (): void => void show().catch((error) => bench.report(problemOf(error)));
    const stop = bench.on("shown", follow);
    follow();
    return {
        dispose() {
            wanted = undefined;
            stop();
            view.dispose();
        },
    };
}

export function mountStage(hosts: StageHosts, bench: Bench): Part {
    try {
        return openStage(hosts, bench, bench.shown as Shown);
    } catch (error) {
        if (!(error instanceof NoWebGlError)) throw error;
        const notice = element("p", { class: "stage-notice", role: "alert" }, error.message);
        hosts.view.append(notice);
        return { dispose: () => notice.remove() };
    }
}
