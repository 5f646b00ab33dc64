// Pictures of levels, which the service draws. They are asked for as they scroll into sight, a few at a time.
import { element } from "../dom";
import { type Client, problemOf } from "../service/client";
import type { Generator, Source } from "../service/types";

/** Leaves the service, and the browser's few connections, free for the level on screen. */
const AT_ONCE = 2;

export class Thumbnails {
    private readonly waiting = new Map<Element, () => Promise<void>>();
    private readonly inSight = new Set<Element>();
    private readonly observer = new IntersectionObserver((entries) => this.see(entries), { rootMargin: "100px" });
    private readonly stopped = new AbortController();
    private readonly addresses: string[] = [];
    private running = 0;

    constructor(
        private readonly client: Client,
        private readonly pixels: number,
        private readonly seenFromTop: Generator[] = ["cavern"],
    ) {}

    /** A box that comes to hold the picture, or why there is none. */
    of(source: Source, generator: Generator, onFailure?: () => void): HTMLElement {
        const box = element("span", { class: "thumbnail", "data-state": "waiting" });
        this.waiting.set(box, async () => {
            try {
                const output = { format: "png", size: this.pixels, view: this.seenFromTop.includes(generator) ? "top" : "iso" } as const;
                const picture = await (await this.client.post("generate", { ...source, ...output }, this.stopped.signal)).blob();
                this.addresses.push(URL.createObjectURL(picture));
                box.append(element("img", { src: this.addresses.at(-1), alt: "" }));
                box.dataset.state = "drawn";
            } catch (error) {
                box.append(element("span", {}, problemOf(error).message));
                box.dataset.state = "failed";
                onFailure?.();
            }
        });
        this.observer.observe(box);
        return box;
    }

    dispose(): void {
        this.stopped.abort();
        this.observer.disconnect();
        this.waiting.clear();
        for (const address of this.addresses) URL.revokeObjectURL(address);
    }

    private see(entries: IntersectionObserverEntry[]): void {
        for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? "add" : "delete"](target);
        this.drawNext();
    }

    private drawNext(): void {
        for (const [box, draw] of this.waiting) {
            if (this.running >= AT_ONCE) return;
            if (!this.inSight.has(box)) continue;
            this.waiting.delete(box);
            this.observer.unobserve(box);
            this.running++;
            void draw().then(() => {
                this.running--;
                this.drawNext();
            });
        }
    }
}
