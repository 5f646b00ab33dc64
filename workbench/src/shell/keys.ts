// The keys that work everywhere in the page, and the help that lists them.
import { element, isTyping } from "../dom";
import { openDialog } from "./dialog";

export type Action = "play" | "previousSeed" | "nextSeed" | "undo" | "redo" | "save" | "goToView" | "help";
export type Actions = Record<Action, () => void>;

const PLAIN: Record<string, Action | undefined> = { p: "play", v: "goToView", "[": "previousSeed", "]": "nextSeed", "?": "help" };

const HELP = [
    ["P", "Play the level"],
    ["Esc", "Leave the game, or close a dialog"],
    ["[", "Previous seed"],
    ["]", "Next seed"],
    ["Ctrl Z", "Undo"],
    ["Ctrl Shift Z", "Redo"],
    ["Ctrl S", "Save the recipe, and the level if it has edits"],
    ["V", "Go to the picture, whose own keys then work"],
    ["Tab", "Go to the next control"],
    ["← →", "Move a slider, change the pane, or resize it from its edge"],
    ["?", "Show these keys"],
];

export function actionOf(event: KeyboardEvent): Action | undefined {
    const key = event.key.toLowerCase();
    // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
    if (event.altKey && key !== "[" && key !== "]") return undefined;
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return isTyping(event) ? undefined : PLAIN[key];
    if (key === "s") return "save";
    // A field keeps the browser's own undo, unless what it holds is in the page's history.
    if (isTyping(event) && !(event.target as Element).closest("[data-history]")) return undefined;
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : undefined;
}

export function showKeys(): void {
    const keysOf = (keys: string) => keys.split(" ").map((key) => element("kbd", {}, key));
    const rows = HELP.flatMap(([keys, effect]) => [element("dt", {}, ...keysOf(keys)), element("dd", {}, effect)]);
    const note = "On a Mac, ⌘ stands for Ctrl. The view and each game show their own keys.";
    openDialog("Keys", element("dl", { class: "key-list" }, ...rows), element("p", { class: "hint" }, note));
}
