// Line icons on a grid of 16, and buttons made of them.
import { element } from "../dom";

const PATHS = {
    logo: "M1.5 3.5 5.8 2l4.4 2 4.3-1.5v10L10.2 14l-4.4-2-4.3 1.5zM5.8 2v10M10.2 4v10",
    previous: "M10 3 5 8l5 5",
    next: "m6 3 5 5-5 5",
    up: "m3 10 5-5 5 5",
    down: "m3 6 5 5 5-5",
    copy: "M5.5 5.5h8v8h-8zM10.5 2.5h-8v8",
    dice: "M2.5 2.5h11v11h-11zM5.5 5.5h.01M10.5 5.5h.01M8 8h.01M5.5 10.5h.01M10.5 10.5h.01",
    undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
    redo: "m10.5 3 3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
    play: "M4.5 2.5v11L13 8z",
    download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
    keys: "M1.5 4h13v8h-13zM4.5 6.7h.01M8 6.7h.01M11.5 6.7h.01M5.5 9.5h5",
    cross: "m4 4 8 8M12 4l-8 8",
    tick: "m3 8.5 3.5 3.5L13 4.5",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
    const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    path.setAttribute("d", PATHS[name]);
    picture.setAttribute("viewBox", "0 0 16 16");
    picture.setAttribute("class", "line-icon");
    picture.setAttribute("aria-hidden", "true");
    picture.append(path);
    return picture;
}

export function iconButton(name: IconName, label: string, onclick: () => void, key?: string): HTMLButtonElement {
    const title = key ? `${label} (${key})` : label;
    return element("button", { type: "button", class: "icon-button", "aria-label": label, title, onclick }, icon(name));
}
