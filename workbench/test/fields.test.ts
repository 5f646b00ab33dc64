import assert from "node:assert/strict";
import { test } from "node:test";
import { tokensOf } from "../src/shell/highlight";
import { asGroup, fieldOf, sliderSpan } from "../src/shell/options/fields";

const share = { type: "number", minimum: 0, maximum: 1 };

test("a slider spans narrow limits whole, and a few times the value of wide ones", () => {
    assert.deepEqual(sliderSpan({ low: 0, high: 1, isWhole: false }, 0.5), { min: 0, max: 1, step: 0.01 });
    assert.deepEqual(sliderSpan({ low: 1, high: 1e7, isWhole: true }, 40), { min: 1, max: 200, step: 1 });
    assert.deepEqual(sliderSpan({ low: 0.001, high: 1e6, isWhole: false }, 128), { min: 1, max: 500, step: 1 });
    assert.deepEqual(sliderSpan({ low: -Infinity, high: Infinity, isWhole: false }, -0.3), { min: -1, max: 1, step: 0.01 });
});

test("a range is told from a pair", () => {
    const pair = { type: "array", items: share, minItems: 2, maxItems: 2 };
    assert.deepEqual([fieldOf({ anyOf: [pair, share] }).isRange, fieldOf({ anyOf: [pair] }).isRange], [true, false]);
});

test("a group's short forms are spelt out", () => {
    const clumps = fieldOf({ anyOf: [{ type: "object", properties: { wavelength: share, cover: share } }, share, { type: "boolean" }] });
    assert.deepEqual([0.5, true, "off", { cover: 1 }].map((value) => asGroup(clumps, value)), [{ wavelength: 0.5 }, {}, {}, { cover: 1 }]);
});

test("a schema that holds itself is read only as deep as it is opened", () => {
    const step = { anyOf: [{ $ref: "#/$defs/step" }] };
    const root = { type: "object", properties: { step }, $defs: { step: { type: "object", properties: { step } } } };
    assert.equal(fieldOf(root).members[0].field().members[0].field().kind, "group");
});

test("colouring a line loses none of it, and a quoted # is no comment", () => {
    const line = `  - { file: kit/2.glb, to: "#f00 #", n: -1.5 } # é 😀`;
    assert.equal(tokensOf(line).map((token) => token.text).join(""), line);
    const kinds = tokensOf(line).filter((token) => token.kind).map((token) => `${token.kind} ${token.text}`);
    assert.deepEqual(kinds, ["key file", "key to", 'text "#f00 #"', "key n", "number -1.5", "comment # é 😀"]);
});
