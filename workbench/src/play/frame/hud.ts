// What is written over a game.
import { element } from "../../dom";
import type { Happening } from "../world/simulation";
import type { Game } from "./game";
import "./hud.css";
import { Minimap } from "./minimap";

export interface Command {
    key: string;
    label: string;
    run(): void;
    /** Of one that is switched on and off. */
    isOn?(): boolean;
}

/** What it needs of a game, which need not be a 3D one. */
export type Displayed = Pick<Game, "help" | "chart" | "panel" | "isFirstPerson" | "readout"> & { simulation: { outcome?: string } };

function write(node: HTMLElement, text: string): void {
    if (node.textContent !== text) node.textContent = text;
}

export class Hud {
    private readonly goal = element("p", { class: "play-goal", role: "status" });
    private readonly figures = element("dl", { class: "play-figures" });
    private readonly meter = element("meter", { low: 0.3, optimum: 1 });
    private readonly meterLabel = element("span");
    private readonly gauge = element("label", { class: "play-meter", hidden: true }, this.meterLabel, this.meter);
    private readonly banner = element("p", { class: "play-banner", role: "status" });
    private readonly toast = element("p", { class: "play-toast", role: "status" });
    private readonly flash = element("div", { class: "play-flash" });
    private readonly sight = element("div", { class: "play-sight", hidden: true });
    private readonly extras = element("div");
    private readonly buttons: Map<Command, HTMLButtonElement>;
    readonly root = element("section", { class: "play-hud", "aria-label": "Game" });
    private minimap?: Minimap;

    constructor(commands: Command[], refocus: () => void) {
        const buttonOf = ({ key, label, run }: Command): HTMLButtonElement => {
            // After a click, Space has to jump and not press the button again.
            const onclick = (event: MouseEvent): void => void (event.detail && refocus(), run());
            return element("button", { onclick, "aria-label": label }, element("kbd", {}, key), label);
        };
        this.buttons = new Map(commands.map((command) => [command, buttonOf(command)]));
        const bar = element("div", { class: "play-commands" }, ...this.buttons.values());
        this.root.append(this.flash, this.sight, this.goal, this.figures, this.gauge, this.banner, this.toast, this.extras, bar);
    }

    attach(game: Displayed): void {
        this.minimap = game.chart && new Minimap(game.chart);
        const help = Object.entries(game.help).map(([keys, use]) => element("li", {}, element("kbd", {}, keys), use));
        this.extras.replaceChildren(element("ul", { class: "play-help" }, ...help), this.minimap?.canvas ?? "", game.panel ?? "");
        this.figures.replaceChildren();
    }

    /** Covers the game with a message, or with none uncovers it. */
    wait(message?: string): void {
        this.root.ariaBusy = String(message !== undefined);
        write(this.banner, message ?? "");
    }

    say(text: string, seconds: number = 3): void {
        this.toast.textContent = text;
        this.toast.animate({ opacity: [1, 1, 1, 1, 0] }, 1000 * seconds);
    }

    update(game: Displayed, happenings: Happening[]): void {
        const { goal, figures, meter, banner } = game.readout();
        write(this.goal, goal);
        write(this.banner, banner ?? "");
        this.root.dataset.outcome = game.simulation.outcome ?? "";
        this.sight.hidden = !game.isFirstPerson || Boolean(banner);
        Object.entries(figures).forEach(([name, value], index) => {
            const row = this.figures.children[index] ?? this.figures.appendChild(element("div", {}, element("dt"), element("dd")));
            write(row.children[0] as HTMLElement, name);
            write(row.children[1] as HTMLElement, String(value));
        });
        this.gauge.hidden = !meter;
        write(this.meterLabel, meter?.label ?? "");
        this.meter.value = meter?.share ?? 0;
        for (const { text } of happenings) if (text) this.say(text);
        if (happenings.some(({ cue }) => cue === "hurt")) this.flash.animate({ opacity: [1, 0] }, 450);
        for (const [command, button] of this.buttons) if (command.isOn) button.ariaPressed = String(command.isOn());
        this.minimap?.draw();
    }

    allow(command: Command, isAllowed: boolean): void {
        this.buttons.get(command)?.toggleAttribute("hidden", !isAllowed);
    }
}
