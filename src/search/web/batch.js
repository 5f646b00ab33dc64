// The charts of a batch report, from the sample that batch/report_data.c writes.
import { distributionChart, formatted, heatChart, heatLegend, html, scaleOf, splitChart } from "./charts.js";
import { boxOf, explainedShare, groupRows, mean, quantile, sorted } from "./statistics.js";

const FEWEST_TO_EXPLAIN = 20;

function indicesOf(digits, count) {
    const width = digits.length / count;
    return Array.from({ length: count }, (_, row) => {
        let index = 0;
        for (let i = 0; i < width; i++) index = 64 * index + digits.charCodeAt(row * width + i) - 63;
        return index;
    });
}

function readSample() {
    const data = JSON.parse(document.getElementById("sample").textContent);
    let seed = 0n;
    const seeds = data.seedSteps.split(" ").map((step) => (seed += BigInt(step)));
    const columns = data.columns.map((column) => ({
        ...column,
        values: indicesOf(column.rows, seeds.length).map((index) => column.distinct[index] ?? NaN),
    }));
    const variants = data.variants.map((variant) => ({ ...variant, rows: [] }));
    const variantRows = indicesOf(data.variantRows, seeds.length);
    variantRows.forEach((variant, row) => variants[variant].rows.push(row));
    const compared = data.compared.map((index) => columns[index]).filter((column) => column.distinct.length > 0);
    return {
        seeds,
        variants,
        columns,
        compared: compared.length === 2 ? compared : null,
        charted: columns.filter((column) => column.distinct.length > 1 || compared.includes(column)),
        time: compared[0]?.isTime ? compared[0] : columns.find((column) => column.name === "total_ms"),
        sweep: variants.length > 1 ? { name: `swept ${data.swept}`, values: variantRows } : null,
    };
}

const sample = readSample();
const valuesAt = (column, rows) => rows.map((row) => column.values[row]);

function section(id, title, note, ...children) {
    return html("section", { id }, html("h2", {}, title), html("p", { class: "note" }, note), ...children);
}

// A menu of columns, whose `column` is the chosen one.
function menu(id, text, columns, first, redraw) {
    const select = html("select", { id }, columns.map((column) => html("option", {}, column.name)));
    select.selectedIndex = columns.indexOf(first);
    select.addEventListener("change", redraw);
    return {
        element: html("label", {}, text, select),
        get column() {
            return columns[select.selectedIndex];
        },
        set column(column) {
            select.selectedIndex = columns.indexOf(column);
        },
    };
}

function variantLegend() {
    if (!sample.sweep) return [];
    const keys = sample.variants.map(({ label }, index) => html("span", {}, html("i", { class: `series${index % 6}` }), label));
    return html("p", { class: "legend note" }, `Box plots from the top down, by ${sample.sweep.name}:`, keys);
}

function distributions() {
    const cards = sample.charted.map((column) => {
        const scale = scaleOf(column, 36);
        const series = sample.variants.map(({ label, rows }) => {
            const values = valuesAt(column, rows);
            return { name: label, values, box: boxOf(values) };
        });
        const middle = scale.text(quantile(sorted(column.values), 0.5));
        const median = html("span", { class: "note" }, `median ${middle}${scale.isLog ? ", log scale" : ""}`);
        return html("figure", { class: "card" }, html("figcaption", {}, html("h3", {}, column.name), median), distributionChart(scale, series));
    });
    const steady = sample.columns.filter((column) => column.distinct.length === 1 && !column.isTime);
    const list = steady.map((column) => `${column.name} = ${formatted(column.distinct[0])}`).join(", ");
    const note = "Each histogram stands over its box plot. A box holds the middle half of the levels, and its line is the median.";
    return section("distributions", "Times and metrics", note, variantLegend(), html("div", { class: "cards" }, cards),
        list ? html("p", { class: "note after" }, `The same in every charted level: ${list}.`) : []);
}

function heatPanel(variant, across, up, cells, most) {
    const readout = html("div", { class: "readout", "aria-live": "polite" });
    const chart = heatChart(across.scale, up.scale, cells, most, (x, y) => {
        const rows = cells[x + y * across.scale.bins];
        const place = `${across.name} ${across.scale.binText(x)}, ${up.name} ${up.scale.binText(y)}`;
        const count = `${formatted(rows.length)} ${rows.length === 1 ? "level" : "levels"}`;
        readout.replaceChildren(html("p", {}, html("b", {}, count), ` with ${place}`, rows.length > 1 ? ", such as:" : ""));
        if (rows.length > 0) readout.append(html("code", { class: "command" }, `${variant.command} --seed ${sample.seeds[rows[0]]}`));
    });
    return html("div", { class: "panel" }, sample.sweep ? html("h3", {}, `${sample.sweep.name}: ${variant.label}`) : [], chart, readout);
}

function heatMaps(firstUp, firstAcross) {
    const view = html("div", {});
    const draw = () => {
        const bins = Math.max(6, Math.min(32, Math.round(Math.sqrt(sample.seeds.length / sample.variants.length))));
        const [up, across] = menus.map(({ column }) => ({ ...column, scale: scaleOf(column, bins) }));
        const maps = sample.variants.map(({ rows }) => {
            const cells = Array.from({ length: across.scale.bins * up.scale.bins }, () => []);
            for (const row of rows) {
                const [x, y] = [across.values[row], up.values[row]];
                if (Number.isFinite(x + y)) cells[across.scale.binOf(x) + across.scale.bins * up.scale.binOf(y)].push(row);
            }
            return cells;
        });
        const most = maps.flat().reduce((most, rows) => Math.max(most, rows.length), 1);
        const panels = maps.map((cells, index) => heatPanel(sample.variants[index], across, up, cells, most));
        view.replaceChildren(html("div", { class: sample.sweep ? "panels" : "lone" }, panels), heatLegend(most));
    };
    const menus = [menu("heat-up", "Up", sample.charted, firstUp, draw), menu("heat-across", "Across", sample.charted, firstAcross, draw)];
    draw();
    const note = "What the recipe tends to make, and what it never does. Click a cell, or use the arrow keys, for a level from it.";
    const controls = html("div", { class: "controls" }, menus.map(({ element }) => element));
    return section("range", "Expressive range", note, html("div", { class: "card" }, controls, view));
}

function groupsOf(column, most) {
    if (column === sample.sweep) return sample.variants.map(({ label, rows }, series) => ({ name: label, rows, series }));
    return groupRows(column.values, most).map((rows) => {
        const ends = new Set(valuesAt(column, [rows[0], rows.at(-1)]).map((value) => formatted(value)));
        return { name: [...ends].join("\u2013"), rows, series: 0 };
    });
}

function split(firstShown, firstBy) {
    const view = html("div", { class: "scrolls" });
    const draw = () => {
        const most = by.column.distinct?.length <= 20 ? 20 : 10;
        const groups = groupsOf(by.column, most).map((group) => ({ ...group, box: boxOf(valuesAt(shown.column, group.rows)) }));
        view.replaceChildren(splitChart(scaleOf(shown.column, 200), by.column.name, groups.filter(({ box }) => box)));
    };
    const shown = menu("split-shown", "Show", sample.charted, firstShown, draw);
    const by = menu("split-by", "Split by", [sample.sweep ?? [], sample.charted].flat(), firstBy, draw);
    draw();
    const note = "Whiskers reach the furthest level within one and a half box lengths, and dots lie beyond.";
    const controls = html("div", { class: "controls" }, shown.element, by.element);
    const element = section("split", "One against another", note, html("div", { class: "card" }, controls, view));
    const show = (column) => {
        [shown.column, by.column] = [sample.time, column];
        draw();
        by.element.control.focus();
    };
    return { element, show };
}

// The metrics and the sweep, by how much of the levels' time each explains.
function rankExplanations() {
    if (sample.seeds.length < FEWEST_TO_EXPLAIN || sample.time.distinct.length < 2) return [];
    const most = Math.min(10, Math.floor(sample.seeds.length / 8));
    return [sample.sweep ?? [], sample.charted.filter((column) => !column.isTime)]
        .flat()
        .map((column) => {
            const groups = groupsOf(column, most).map(({ rows }) => rows).filter((rows) => rows.length > 0);
            return { column, share: explainedShare(sample.time.values, groups) };
        })
        .sort((a, b) => b.share - a.share);
}

function explanationRow({ column, share }, show) {
    const limit = quantile(sorted(sample.time.values), 0.9);
    const means = [true, false].map((isSlow) => {
        const values = column.values.filter((value, row) => Number.isFinite(value) && sample.time.values[row] > limit === isSlow);
        return column === sample.sweep || values.length === 0 ? "" : formatted(mean(values));
    });
    const button = html("button", { type: "button", class: "link", "aria-label": `Split the time by ${column.name}` }, column.name);
    button.addEventListener("click", () => show(column));
    const bar = html("span", { class: "meter" }, html("span", { style: `width: ${100 * share}%` }));
    return html("tr", {}, html("th", { scope: "row" }, button), html("td", {}, bar, `${Math.round(100 * share)}%`),
        means.map((text) => html("td", { class: "number" }, text)));
}

function explanations(ranked, show) {
    const title = "What goes with slow seeds";
    if (ranked.length === 0) return section("slow", title, `This needs ${FEWEST_TO_EXPLAIN} levels, and a metric that varies.`);
    const headings = ["Metric", "Time explained", "Mean in the slowest tenth", "Mean in the rest"];
    const head = html("tr", {}, headings.map((text, index) => html("th", { scope: "col", class: index > 1 ? "number" : "" }, text)));
    const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ranked.slice(0, 6).map((item) => explanationRow(item, show))));
    const verdict = ranked[0].share < 0.05 ? " No metric explains much here." : "";
    const note = `How much of the order of the levels by ${sample.time.name} follows from each metric alone. That shows a link, not a cause.${verdict}`;
    return section("slow", title, note, html("div", { class: "card scrolls" }, table));
}

function drawCharts() {
    if (sample.charted.length === 0) return [];
    const ranked = rankExplanations();
    const richest = [...sample.charted].sort((a, b) => a.isTime - b.isTime || b.distinct.length - a.distinct.length);
    const time = sample.charted.includes(sample.time) ? sample.time : richest[0];
    const splitting = split(...(sample.compared ?? [time, sample.sweep ?? ranked[0]?.column ?? richest[0]]));
    const comparisons = [splitting.element, heatMaps(...(sample.compared ?? [richest[1] ?? richest[0], richest[0]]))];
    const parts = sample.compared ? [...comparisons, distributions()] : [distributions(), ...comparisons.reverse()];
    return [...parts, explanations(ranked, splitting.show)];
}

document.getElementById("charts").replaceChildren(...drawCharts());
