// The first page: the folder's recipes and saved levels.
import "./gallery.css";
import { element } from "../dom";
import type { Part } from "../part";
import type { Client } from "../service/client";
import type { Generator, Listing, Source } from "../service/types";
import { stemOf } from "../settings";
import { linkTo } from "./address";
import { drafts } from "./drafts";
import { Thumbnails } from "./thumbnails";
import { homeLink } from "./toolbar";

const ORDER: Generator[] = ["modules", "terrain", "cavern", "city", "shape", "formation"];

type Entry = Listing["levels"][number] & { about?: string };

function card({ path, generator, about }: Entry, source: Source, thumbnails: Thumbnails): HTMLElement {
    const draft = drafts.get(path);
    const heading = element("span", { class: "name" }, element("strong", {}, stemOf(path)), draft?.isUnsaved && element("span", { class: "unsaved" }, "Unsaved"));
    heading.append(element("span", { class: "kind" }, generator));
    const link = element(
        "a",
        { class: "recipe-card", href: linkTo(draft?.source ?? source), "aria-label": path, title: about },
        thumbnails.of(source, generator),
        heading,
        element("span", { class: "about" }, about || path),
    );
    return element("li", { "data-words": `${path} ${generator} ${about ?? ""}`.toLowerCase() }, link);
}

function shelf(title: string, entries: Entry[], cardOf: (entry: Entry) => HTMLElement): HTMLElement | false {
    const sorted = [...entries].sort((one, other) => ORDER.indexOf(one.generator) - ORDER.indexOf(other.generator));
    return entries.length > 0 && element("section", {}, element("h2", {}, title), element("ul", {}, ...sorted.map(cardOf)));
}

export function showGallery(client: Client, { folder, recipes, levels }: Listing): Part {
    // A formation is known by the look down it. Its rows serve to tell seeds apart, which may all start alike.
    const thumbnails = new Thumbnails(client, 480, ["cavern", "formation"]);
    const nothing = element("p", { class: "hint", role: "status" });
    const main = element(
        "main",
        { class: "gallery" },
        shelf("Recipes", recipes, (entry) => card(entry, { recipe: entry.path, seed: 1 }, thumbnails)),
        shelf("Saved levels", levels, (entry) => card(entry, { level: entry.path }, thumbnails)),
        nothing,
    );
    const filter = element("input", { type: "search", placeholder: "Find a recipe", "aria-label": "Find a recipe", oninput: applyFilter });

    function applyFilter(): void {
        const words = filter.value.toLowerCase().split(/\s+/);
        for (const item of main.querySelectorAll("li")) item.hidden = !words.every((word) => item.dataset.words?.includes(word));
        for (const section of main.querySelectorAll("section")) section.hidden = !section.querySelector("li:not([hidden])");
        const advice = main.querySelector("li") ? "Nothing matches." : 'This folder has no recipe. Run "mapwright new" in it, and reload.';
        nothing.textContent = main.querySelector("li:not([hidden])") ? "" : advice;
    }
    applyFilter();
    const title = element("div", { class: "cluster title" }, homeLink(), element("h1", {}, folder));
    document.title = "Mapwright";
    document.body.replaceChildren(element("header", { class: "top-bar" }, title, filter), main);
    return thumbnails;
}
