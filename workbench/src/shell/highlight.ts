// Splits a line of YAML or JSON into parts to colour. It need not be exact: the service judges the recipe.

export type Token = { text: string; kind?: "comment" | "key" | "text" | "number" };

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const PATTERN = new RegExp(
    [
        String.raw`(?<comment>(?<=^|\s)#.*)`,
        String.raw`(?<key>(?:${QUOTED})(?=\s*:)|[\w$.-]+(?=:(?:\s|$)))`,
        String.raw`(?<text>${QUOTED})`,
        String.raw`(?<number>(?:-?\d*\.?\d+(?:e[-+]?\d+)?|true|false|null)(?![\w./]))`,
        String.raw`[\w./]+|\s+|.`,
    ].join("|"),
    "gsy",
);

export function tokensOf(line: string): Token[] {
    return [...line.matchAll(PATTERN)].map((match) => ({
        text: match[0],
        kind: Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0] as Token["kind"],
    }));
}
