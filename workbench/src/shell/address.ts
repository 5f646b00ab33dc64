// The page's address names what is open, so that reloading, bookmarks and the back button work.
import type { Source } from "../service/types";

export interface Address {
    token?: string;
    recipe?: string;
    level?: string;
    seed?: string;
}

export function readAddress(): Address {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** With no source, the gallery's. It keeps the token. */
export function linkTo({ recipe, level, seed }: Source = {}): string {
    const parts = Object.entries({ recipe, level, seed, token: readAddress().token }).filter(([, value]) => value !== undefined);
    return `#${parts.map(([name, value]) => `${name}=${encodeURIComponent(String(value)).replaceAll("%2F", "/")}`).join("&")}`;
}
