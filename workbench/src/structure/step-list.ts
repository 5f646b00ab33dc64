// One list of a formation's steps or sections, as cards that open, move, and come and go.
import { element } from "../dom";
import { isMap, valueAt } from "../json";
import { moveItem, setPath } from "../recipe-text";
import type { Json, JsonObject } from "../service/types";
import { keyIn } from "../settings";
import { iconButton } from "../shell/icons";
import { asList, type Field } from "../shell/options/fields";
import { groupBody } from "../shell/options/tree";
import { adder, type Revise } from "./pane";
import { deleteItem, gistOf, insertItem, itemPath, newStep, newUse, optionsOf, type Role, roleOf, type StepList } from "./steps";

export type Group = Field & { kind: "group" };

const ROLES: Role[] = ["sequencer", "group", "selector", "mutator"];
const USE = "use ";

/** Cards stay in their places and take on other steps, so that a slider's drag and the focus survive a change. */
interface Card {
    root: HTMLElement;
    head: HTMLButtonElement;
    show(options: JsonObject): void;
}

export class StepListView {
    readonly root: HTMLElement;

    private readonly holder = element("ol");
    private readonly foot = element("div", { class: "step-foot" });
    private readonly cards: Card[] = [];
    private recipe: JsonObject = {};
    private groups?: string;
    private opened?: number;
    private dragged?: number;

    constructor(
        private readonly list: StepList,
        private readonly field: Group,
        private readonly revise: Revise,
        private readonly say: (news: string) => void,
    ) {
        this.root = element("section", { "aria-label": list.title }, element("h2", {}, list.title), this.holder, this.foot);
    }

    show(recipe: JsonObject): void {
        this.recipe = recipe;
        const { items, cards } = this;
        for (const card of cards.splice(items.length)) card.root.remove();
        while (cards.length < items.length) cards.push(this.cardAt(cards.length));
        items.forEach((item, index) => cards[index].show(optionsOf(item, this.list.holds)));
        const groups = recipe[keyIn(recipe, "groups")];
        const names = Object.keys(isMap(groups) ? groups : {}).filter((name) => name !== this.list.path[1]);
        if (this.groups !== (this.groups = names.join())) this.foot.replaceChildren(this.adderWith(names));
    }

    private get items(): Json[] {
        return asList(valueAt(this.recipe, this.list.path));
    }

    private adderWith(groups: string[]): HTMLElement {
        const { holds, title } = this.list;
        const named = (...roles: Role[]) => this.field.members.filter((member) => roles.includes(roleOf(member) as Role)).map(({ name, help }): [string, string] => [name, help]);
        const uses = groups.map((name): [string, string] => [USE + name, "Runs the group."]);
        const kinds: Record<string, [string, string][]> =
            holds === "section" ? { Section: [["steps", "Steps of its own."]] } : { Make: named("sequencer"), Change: named("selector", "mutator") };
        if (uses.length) kinds.Groups = uses;
        return adder(`Add to ${title}`, kinds, (name) => {
            const item = name.startsWith(USE) ? newUse(this.recipe, name.slice(USE.length)) : holds === "section" ? { steps: [newStep("helix")] } : newStep(name);
            this.insert(this.opened === undefined ? this.items.length : this.opened + 1, item);
        });
    }

    /** The bench tells of the new text at once, so the cards are up to date when this returns. */
    private change(edit: (text: string) => string, focused: number, opened: number | undefined, news: string): void {
        this.opened = opened;
        void this.revise(edit);
        this.show(this.recipe);
        (this.cards[Math.min(focused, this.cards.length - 1)]?.head ?? this.foot.querySelector("select")).focus();
        this.say(news);
    }

    private insert(wanted: number, item: Json): void {
        const index = Math.min(wanted, this.items.length);
        this.change((text) => insertItem(text, this.list.path, index, item), index, index, `Added as number ${index + 1}`);
    }

    private remove(index: number): void {
        this.change((text) => deleteItem(text, this.list.path, index), index, undefined, `Removed number ${index + 1}`);
    }

    private move(from: number, to: number): void {
        if (to === from || to < 0 || to >= this.items.length) return;
        this.change((text) => moveItem(text, this.list.path, from, to), to, this.opened === from ? to : undefined, `Moved to number ${to + 1}`);
    }

    private takeKey(event: KeyboardEvent, index: number): void {
        const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (by && event.altKey) this.move(index, index + by);
        else if (by) this.cards[index + by]?.head.focus();
        else if (event.key === "Delete" || event.key === "Backspace") this.remove(index);
        else return;
        event.preventDefault();
    }

    private listenToDrags(root: HTMLElement, bar: HTMLElement, index: number): void {
        bar.addEventListener("dragstart", (event) => {
            this.dragged = index;
            event.dataTransfer?.setData("application/x-step", String(index));
        });
        bar.addEventListener("dragend", () => (this.dragged = undefined));
        root.addEventListener("dragover", (event) => {
            if (this.dragged === undefined || this.dragged === index) return;
            event.preventDefault();
            root.dataset.drop = this.dragged < index ? "after" : "before";
        });
        for (const ending of ["dragleave", "drop"]) root.addEventListener(ending, () => delete root.dataset.drop);
        root.addEventListener("drop", () => this.move(this.dragged ?? index, index));
    }

    private cardAt(index: number): Card {
        const { path, holds } = this.list;
        const name = `${holds} ${index + 1}`;
        const [title, gist] = [element("strong"), element("span", { class: "gist" })];
        const onclick = (): void => {
            this.opened = this.opened === index ? undefined : index;
            this.show(this.recipe);
        };
        const head = element("button", { class: "step-head", onclick, onkeydown: (event: KeyboardEvent) => this.takeKey(event, index) }, element("i", {}, String(index + 1)), title, gist);
        const tools = [
            iconButton("up", `Move ${name} up`, () => this.move(index, index - 1), "Alt ↑"),
            iconButton("down", `Move ${name} down`, () => this.move(index, index + 1), "Alt ↓"),
            iconButton("copy", `Copy ${name}`, () => this.insert(index + 1, this.items[index])),
            iconButton("cross", `Remove ${name}`, () => this.remove(index), "Delete"),
        ];
        const body = groupBody([...path, index].join("."), this.field, (value, gesture) => void this.revise((text) => setPath(text, itemPath(text, path, index), value ?? {}), gesture));
        const bar = element("div", { class: "step-bar", draggable: "true" }, head, element("div", { class: "step-tools" }, ...tools));
        const root = this.holder.appendChild(element("li", { class: "step" }, bar, element("div", { class: "options-pane" }, element("div", { class: "scroller" }, body.root))));
        this.listenToDrags(root, bar, index);
        const show = (options: JsonObject): void => {
            const roles = this.field.members.filter((member) => keyIn(options, member.name) in options).map(roleOf);
            root.dataset.role = ROLES.find((role) => roles.includes(role)) ?? "group";
            title.textContent = Object.keys(options).filter((key) => key !== "with").join(" + ") || "nothing";
            gist.textContent = gistOf(options);
            const wasOpen = head.ariaExpanded === "true";
            head.ariaExpanded = String(this.opened === index);
            [tools[0].disabled, tools[1].disabled] = [index === 0, index === this.cards.length - 1];
            (bar.nextElementSibling as HTMLElement).hidden = this.opened !== index;
            if (this.opened === index) body.show(options);
            if (this.opened === index && !wasOpen) body.root.querySelector("details")?.toggleAttribute("open", true);
        };
        return { root, head, show };
    }
}
