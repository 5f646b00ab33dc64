// Saving in place, and under another name.
import type { Bench } from "../bench";
import { element } from "../dom";
import { problemOf } from "../service/client";
import type { Source } from "../service/types";
import { linkTo } from "./address";
import { labelled, openDialog, Outcome } from "./dialog";
import { keepDraft } from "./drafts";
import type { OpenFile } from "./open-file";
import { wholeText } from "./recipe-data";

export function folderOf(path: string): string {
    return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A path for the level's files, without an extension. */
export function levelName({ recipe, level, seed }: Source): string {
    return (recipe ?? level ?? "").replace(/\.[^./]*$/, "") + (recipe ? `-${seed ?? 1}` : "");
}

function nameForm(label: string, path: string, action: string, help: string, write: (path: string) => Promise<string>): HTMLElement {
    const field = element("input", { value: path, required: true, spellcheck: "false" });
    const outcome = new Outcome();
    function onsubmit(event: Event): void {
        event.preventDefault();
        void outcome.of("Saving…", () => write(field.value.trim()));
    }
    const row = element("div", { class: "form-row" }, labelled(label, field), element("button", { class: "primary" }, action));
    return element("form", { onsubmit }, row, element("p", { class: "hint" }, help), outcome.root);
}

export function openSaveAs(bench: Bench, file: OpenFile): void {
    async function saveLevel(path: string): Promise<string> {
        await file.saveLevel(path);
        return `Saved ${path}.`;
    }

    async function saveRecipe(name: string): Promise<string> {
        if (/[/\\]/.test(name)) throw new Error("Give a name without a folder: the recipe's paths are relative to where it is.");
        const path = folderOf(file.path) + name;
        const text = wholeText(bench.source);
        const etag = await bench.client.write(path, text);
        const source = { ...bench.source, recipe: path, text, set: {} };
        keepDraft(file.path);
        keepDraft(path, { source, base: { text, etag } });
        location.hash = linkTo(source);
        return `Saved ${path}.`;
    }

    const levelHelp = "This very level, with its edits. It opens without the recipe.";
    const recipeHelp = "A copy beside this recipe, with your options and its comments. The page goes on with the copy.";
    const copyName = file.path.slice(folderOf(file.path).length).replace(/(\.[^.]*)?$/, "-copy$1");
    openDialog(
        "Save as",
        nameForm("Level file", file.levelPath ?? `${levelName(bench.source)}.json`, "Save level", levelHelp, saveLevel),
        bench.source.recipe !== undefined && nameForm("Recipe file", copyName, "Save recipe", recipeHelp, saveRecipe),
    ).querySelector("input")?.focus();
}

/** Saves what is unsaved, and tells what that was. Edits of a level that has no file yet ask for a name. */
export async function save(bench: Bench, file: OpenFile): Promise<string> {
    const saved: string[] = [];
    try {
        if (file.hasUnsavedRecipe) {
            if (!(await file.saveRecipe())) return "Not saved";
            saved.push(file.path);
        }
        const { levelPath } = file;
        if (file.hasUnsavedEdits && levelPath) {
            await file.saveLevel(levelPath);
            saved.push(levelPath);
        } else if (file.hasUnsavedEdits) openSaveAs(bench, file);
        else if (saved.length === 0) return "There is nothing to save";
    } catch (error) {
        bench.report(problemOf(error));
        return "Not saved";
    }
    return saved.length ? `Saved ${saved.join(" and ")}` : "";
}
