// Reads the JSON Schema of `mapwright describe` as the kinds of control that its options need.
import { isMap, valueAt } from "../../json";
import type { Json, JsonObject } from "../../service/types";

export interface Limits {
    low: number;
    high: number;
    isWhole: boolean;
}

export interface Member {
    name: string;
    help: string;
    fallback?: Json;
    /** What it is given when it is added to a group that lists only the options that it has. */
    starter?: Json;
    isRequired: boolean;
    /** A function, because a step holds steps. */
    field(): Field;
}

export type Field =
    | { kind: "switch" }
    | { kind: "text" }
    | { kind: "any" }
    | { kind: "choice"; choices: string[] }
    | { kind: "choices"; choices: string[] }
    | { kind: "number"; limits: Limits; takesFormula: boolean }
    | { kind: "numbers"; limits: Limits; count: number; isRange: boolean }
    | { kind: "group"; members: Member[]; canBeOff: boolean; hasShortForm: boolean }
    | { kind: "list"; item: Field; least: number }
    | { kind: "map"; item: Field };

/** Longer lists of numbers are typed. */
const MOST_NUMBERS = 4;

function limitsOf(schema: JsonObject): Limits {
    return { low: Number(schema.minimum ?? -Infinity), high: Number(schema.maximum ?? Infinity), isWhole: [schema.type].flat().includes("integer") };
}

function groupOf(schema: JsonObject, otherForms: JsonObject[], root: JsonObject): Field {
    const members = Object.entries(schema.properties as Record<string, JsonObject>).map(([name, member]) => ({
        name,
        help: String(member.description ?? ""),
        fallback: member.default,
        isRequired: (schema.required as Json[] | undefined)?.includes(name) ?? false,
        field: () => fieldOf(member, root),
    }));
    const last = otherForms.at(-1);
    const canBeOff = last?.type === "boolean" || last?.const === false;
    return { kind: "group", members, canBeOff, hasShortForm: otherForms.length > Number(canBeOff) };
}

function listOf(schema: JsonObject, otherForms: JsonObject[], root: JsonObject): Field {
    const item = fieldOf((schema.items ?? {}) as JsonObject, root);
    const count = Number(schema.maxItems ?? Infinity);
    const least = Number(schema.minItems ?? 0);
    if (item.kind === "group") return { kind: "list", item, least };
    if (item.kind === "choice") return { kind: "choices", choices: item.choices.filter((choice) => least > 0 || choice !== "none") };
    if (item.kind !== "number" || item.takesFormula || count > MOST_NUMBERS) return { kind: "any" };
    return { kind: "numbers", limits: item.limits, count, isRange: least === 2 && otherForms.length > 0 };
}

export function fieldOf(given: JsonObject, root: JsonObject = given): Field {
    const [longForm, ...otherForms] = (given.anyOf ?? [given]) as JsonObject[];
    const schema = typeof longForm.$ref === "string" ? (valueAt(root, longForm.$ref.split("/").slice(1)) as JsonObject) : longForm;
    const types = [schema.type].flat();
    if (schema.enum) return { kind: "choice", choices: schema.enum as string[] };
    // A quantity has properties too, for its curves, but is first of all a number.
    if (schema.properties && types[0] === "object") return groupOf(schema, otherForms, root);
    if (schema.type === "object") return { kind: "map", item: fieldOf((schema.additionalProperties ?? {}) as JsonObject, root) };
    if (schema.type === "array") return listOf(schema, otherForms, root);
    if (schema.type === "boolean") return { kind: "switch" };
    if (types[0] === "string") return { kind: "text" };
    if (types[0] === "number" || types[0] === "integer") return { kind: "number", limits: limitsOf(schema), takesFormula: types.length > 1 };
    return { kind: "any" };
}

/** Undefined for what is no switch. */
export function asSwitch(value: Json | undefined): boolean | undefined {
    const word = typeof value === "object" ? "" : String(value).toLowerCase();
    return ["true", "yes", "on"].includes(word) ? true : ["false", "no", "off"].includes(word) ? false : undefined;
}

export function asList(value: Json | undefined): Json[] {
    return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** A group's options, whichever way the recipe spells them. */
export function asGroup(field: Field & { kind: "group" }, value: Json | undefined): JsonObject {
    if (isMap(value)) return value;
    if (value === undefined || value === null || asSwitch(value) !== undefined || !field.hasShortForm) return {};
    return { [field.members[0].name]: value };
}

/** A round number no less than `value`: 1, 2 or 5 times a power of ten. */
function roundUp(value: number): number {
    const power = 10 ** Math.floor(Math.log10(value));
    return Number((([1, 2, 5].find((digit) => digit * power >= value) ?? 10) * power).toPrecision(1));
}

/** Declared limits are often too wide to drag over, so then a slider spans a few times the value. */
export function sliderSpan({ low, high, isWhole }: Limits, value = 0): { min: number; max: number; step: number } {
    const isNarrow = high - low <= 100 || (Math.abs(low) <= 360 && [170, 180, 360].includes(high));
    const reach = isNarrow ? Infinity : roundUp(Math.max(3 * Math.abs(value) || 20, 3 * low, isWhole ? 10 : 0));
    const [from, to] = [Math.max(low, -reach), Math.min(high, reach)];
    const step = Math.max(10 ** Math.floor(Math.log10((to - from) / 50)), isWhole ? 1 : 0);
    // Steps count from the slider's low end, so that end has to be round for the values to be.
    const tidy = (number: number) => Number(number.toPrecision(12));
    return { min: tidy(Math.ceil(tidy(from / step)) * step), max: to, step: tidy(step) };
}
