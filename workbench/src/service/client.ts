// Calls the routes of `mapwright serve`.
import type { Facts, JsonObject, Listing, Output, Problem, Report, Source } from "./types";

export class ServiceError extends Error {
    constructor(readonly problem: Problem) {
        super(problem.message);
    }
}

/** Anything that was thrown, as a problem to show. */
export function problemOf(error: unknown): Problem {
    if (error instanceof ServiceError) return error.problem;
    return { code: "page", message: error instanceof Error ? error.message : String(error) };
}

function fileRoute(path: string): string {
    return `files/${path.split("/").map(encodeURIComponent).join("/")}`;
}

export class Client {
    constructor(private readonly token?: string) {}

    async request(route: string, init: RequestInit = {}): Promise<Response> {
        const headers = new Headers(init.headers);
        // A browser logs each 4xx as an error, though a refused edit or a half-typed recipe is nothing of the kind.
        headers.set("Mapwright-Status", "header");
        if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
        let response: Response;
        try {
            response = await fetch(`v1/${route}`, { ...init, headers, cache: "no-store" });
        } catch (error) {
            if (init.signal?.aborted) throw error;
            throw new ServiceError({ code: "offline", message: "The server does not answer. Is mapwright serve running?" });
        }
        if (response.ok && !response.headers.has("Mapwright-Status")) return response;
        throw new ServiceError(((await response.json()) as { error: Problem }).error);
    }

    post(route: string, body: object, signal?: AbortSignal): Promise<Response> {
        const headers = { "Content-Type": "application/json" };
        return this.request(route, { method: "POST", headers, body: JSON.stringify(body), signal });
    }

    async ask<Reply>(route: string, body?: object): Promise<Reply> {
        return (await (body ? this.post(route, body) : this.request(route))).json() as Promise<Reply>;
    }

    /** The lines of a reply that comes bit by bit. An error may be the last of them. */
    async *stream<Line>(route: string, body: object, signal?: AbortSignal): AsyncGenerator<Line> {
        const reader = (await this.post(route, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
        let rest = "";
        for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
            const lines = (rest + read.value).split("\n");
            rest = lines.pop() ?? "";
            for (const line of lines.filter(Boolean).map((text) => JSON.parse(text) as Line & { error?: Problem })) {
                if (line.error) throw new ServiceError(line.error);
                yield line as Line;
            }
        }
    }

    list(): Promise<Listing> {
        return this.ask("recipes");
    }

    describe(generator: string): Promise<JsonObject> {
        return this.ask(`describe?generator=${generator}`);
    }

    inspect(source: Source): Promise<Facts> {
        return this.ask("inspect", source);
    }

    check(subject: Source | { map: JsonObject }): Promise<Report> {
        return this.ask("check", subject);
    }

    async generate(source: Source, output: Output): Promise<ArrayBuffer> {
        return (await this.post("generate", { ...source, ...output })).arrayBuffer();
    }

    async read(path: string): Promise<{ bytes: ArrayBuffer; etag: string }> {
        const response = await this.request(fileRoute(path));
        return { bytes: await response.arrayBuffer(), etag: response.headers.get("ETag") ?? "" };
    }

    /** Replaces the file only if it still has `etag`; without one, only makes a new file. Gives the new etag. */
    async write(path: string, body: BodyInit, etag?: string): Promise<string> {
        const headers: HeadersInit = etag ? { "If-Match": etag } : { "If-None-Match": "*" };
        const response = await this.request(fileRoute(path), { method: "PUT", headers, body });
        return ((await response.json()) as { etag: string }).etag;
    }
}
