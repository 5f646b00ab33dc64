// Shows the gallery or a level, as the address says.
import "./theme.css";
import "./shell/shell.css";
import { element } from "./dom";
import type { Part } from "./part";
import { Client, problemOf } from "./service/client";
import { type Address, readAddress } from "./shell/address";
import { type Draft, drafts } from "./shell/drafts";
import { showGallery } from "./shell/gallery";
import { readRecipe } from "./shell/open-file";
import { parseSeed } from "./shell/seed";
import { homeLink } from "./shell/toolbar";
import { showWorkspace } from "./shell/workspace";

async function draftAt(client: Client, { recipe, level = "", seed: seedText }: Address): Promise<Draft> {
    const draft = drafts.get(recipe ?? level);
    if (!recipe) return draft ?? { source: { level }, base: { etag: "" } };
    const seed = parseSeed(seedText ?? "") ?? draft?.source.seed ?? 1;
    // Edits are of one seed's level, and unsaved ones are not to be lost by following a link.
    if (draft?.source.steps?.length && (seed === draft.source.seed || !draft.saved)) return draft;
    if (draft) return { base: draft.base, source: { ...draft.source, seed, steps: [] } };
    const base = await readRecipe(client, recipe);
    return { source: { recipe, text: base.text, seed }, base };
}

function showFailure(error: unknown): undefined {
    const message = element("p", { role: "alert" }, problemOf(error).message);
    const retry = element("button", { onclick: follow }, "Try again");
    document.body.replaceChildren(element("header", { class: "top-bar" }, homeLink()), element("main", { class: "failure" }, message, retry));
}

/** Fetches what the address needs, and gives the function that shows it. */
async function prepare(address: Address): Promise<() => Part | undefined> {
    const client = new Client(address.token);
    if (address.recipe || address.level) {
        const draft = await draftAt(client, address);
        return () => showWorkspace(client, draft);
    }
    const listing = await client.list();
    return () => showGallery(client, listing);
}

let shown: Part | undefined;
let visits = 0;

async function follow(): Promise<void> {
    const visit = ++visits;
    shown?.dispose();
    shown = undefined;
    document.body.replaceChildren();
    const show = await prepare(readAddress()).catch((error) => () => showFailure(error));
    if (visit === visits) shown = show();
}

addEventListener("hashchange", follow);
addEventListener("beforeunload", (event) => [...drafts.values()].some((draft) => draft.isUnsaved) && event.preventDefault());
void follow();
