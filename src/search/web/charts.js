// Charts as SVG. Text only ever goes in as text nodes and attribute values, so none is read as markup.

function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children.flat());
    return element;
}

export function html(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function formatted(value, digits = 4) {
    const size = Math.abs(value);
    if (size >= 1e12 || (size > 0 && size < 1e-5)) return value.toExponential(digits - 2);
    return value.toLocaleString("en", size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
}

// ---- Scales ----

// 1, 2 or 5 times a power of ten.
function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}

function evenTicks(low, high, count, isWhole) {
    const step = Math.max(roundStep((high - low) / count), isWhole ? 1 : 0);
    const first = Math.ceil(low / step);
    const length = Math.min(Math.floor(high / step + 1e-9) - first + 1, 2 * count);
    return Array.from({ length }, (_, i) => (first + i) * step);
}

function logTicks(low, high, count) {
    const decades = Math.log10(high / low);
    const factors = 3 * decades <= count + 1 ? [1, 2, 5] : 2 * decades <= count + 1 ? [1, 3] : [1];
    const ticks = [];
    for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power += Math.ceil(decades / (count + 1)))
        ticks.push(...factors.map((factor) => factor * 10 ** power));
    return ticks.filter((tick) => tick >= low && tick <= high);
}

// An axis for a column's rising distinct values, in at most `mostBins` bins. Whole numbers get whole bins, and a
// time with a long tail gets a logarithmic axis.
export function scaleOf(column, mostBins) {
    const [least, most] = [column.distinct[0], column.distinct.at(-1)];
    const isWhole = column.distinct.every(Number.isInteger);
    const isLog = column.isTime && least > 0 && most > 10 * least;
    const warp = isLog ? Math.log : (value) => value;
    let [low, high, bins] = [warp(least), warp(most), Math.min(mostBins, 2 * column.distinct.length)];
    if (isWhole && !isLog) {
        const width = Math.ceil((most - least + 1) / mostBins);
        bins = Math.ceil((most - least + 1) / width);
        [low, high] = [least - 0.5, least - 0.5 + bins * width];
    } else if (low === high) {
        [low, high, bins] = [low - 0.5, high + 0.5, 1];
    }
    const share = (value) => (warp(value) - low) / (high - low) || 0;
    const edge = (bin) => (isLog ? Math.exp : Number)(low + ((high - low) * bin) / bins);
    // Enough digits to tell the two ends apart.
    const digits = Math.min(12, 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(high) / (high - low)))));
    return {
        title: column.name + (isLog ? " (log scale)" : ""),
        isLog,
        bins,
        share,
        text: (value) => formatted(value, Math.max(digits, 4)),
        ticks: (count) => (isLog ? logTicks(least, most, count) : evenTicks(low, high, count, isWhole)),
        binOf: (value) => Math.min(bins - 1, Math.floor(share(value) * bins)),
        binText(bin) {
            const inset = isWhole && !isLog ? 0.5 : 0;
            const ends = [edge(bin) + inset, edge(bin + 1) - inset].map((value) => formatted(value, digits));
            return [...new Set(ends)].join(" to ");
        },
    };
}

// ---- Parts ----

function frameOf(width, height, margins) {
    const [top, right, bottom, left] = margins;
    const frame = { left, top, right: width - right, bottom: height - bottom };
    frame.x = (share) => left + share * (frame.right - left);
    frame.y = (share) => frame.bottom - share * (frame.bottom - top);
    frame.picture = (label, ...children) => svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, ...children);
    return frame;
}

function label(x, y, anchor, text, attributes = {}) {
    return svg("text", { x, y, "text-anchor": anchor, ...attributes }, text);
}

function axisAcross(frame, scale, count) {
    return scale.ticks(count).flatMap((tick) => {
        const x = frame.x(scale.share(tick));
        return [
            svg("line", { class: "grid", x1: x, x2: x, y1: frame.top, y2: frame.bottom + 4 }),
            label(x, frame.bottom + 16, "middle", scale.text(tick)),
        ];
    });
}

function axisUp(frame, scale, count) {
    const ticks = scale.ticks(count).flatMap((tick) => {
        const y = frame.y(scale.share(tick));
        return [
            svg("line", { class: "grid", x1: frame.left - 4, x2: frame.right, y1: y, y2: y }),
            label(frame.left - 8, y + 4, "end", scale.text(tick)),
        ];
    });
    return [...ticks, label(-frame.y(0.5), 13, "middle", scale.title, { class: "title", transform: "rotate(-90)" })];
}

function boxText(box) {
    return `${formatted(box.count)} levels, median ${formatted(box.median)}, middle half ${formatted(box.lower)} to ${formatted(box.upper)}`;
}

// `point(value, offset)` gives the place of a value, that far to the side of the box's middle line.
function boxShape(box, point, half, series, name) {
    const line = (...points) => "M" + points.map((pair) => point(...pair).map((n) => n.toFixed(1))).join("L");
    const across = (value, reach) => line([value, -reach], [value, reach]);
    const whiskers = line([box.low, 0], [box.lower, 0]) + line([box.upper, 0], [box.high, 0]);
    return svg(
        "g",
        { class: `box series${series % 6}` },
        svg("title", {}, (name ? `${name}: ` : "") + boxText(box)),
        svg("path", { d: whiskers + across(box.low, half / 2) + across(box.high, half / 2) }),
        svg("path", { class: "body", d: line([box.lower, -half], [box.upper, -half], [box.upper, half], [box.lower, half]) + "Z" }),
        svg("path", { class: "median", d: across(box.median, half) }),
        svg("path", { class: "outliers", d: [...new Set(box.outliers.map((value) => across(value, 0)))].join("") }),
    );
}

// ---- Charts ----

// A histogram of each series ({name, values, box}), over a box plot of each on the same axis.
export function distributionChart(scale, series) {
    const [barsHeight, rowHeight] = [74, series.length > 8 ? 8 : 15];
    const frame = frameOf(300, barsHeight + 36 + rowHeight * series.length, [4, 16, 22, 16]);
    const counts = series.map(({ values }) => {
        const bins = new Array(scale.bins).fill(0);
        for (const value of values) if (Number.isFinite(value)) bins[scale.binOf(value)]++;
        return bins;
    });
    const totals = counts[0].map((_, bin) => counts.reduce((sum, bins) => sum + bins[bin], 0));
    const unit = barsHeight / Math.max(...totals);
    const width = (frame.right - frame.left) / scale.bins;
    const bars = totals.map((total, bin) => {
        let y = frame.top + barsHeight;
        const stack = counts.flatMap((bins, index) => {
            const height = Math.max(bins[bin] * unit, 0.7);
            if (bins[bin] === 0) return [];
            y -= height;
            return svg("rect", { class: `bar series${index % 6}`, x: frame.x(bin / scale.bins) + 0.4, y, width: width - 0.8, height });
        });
        return svg("g", {}, svg("title", {}, `${scale.binText(bin)}: ${formatted(total)} levels`), stack);
    });
    const boxes = series.flatMap(({ name, box }, index) => {
        const y = frame.top + barsHeight + 7 + rowHeight * (index + 0.5);
        return box ? boxShape(box, (value, offset) => [frame.x(scale.share(value)), y + offset], rowHeight / 3, index, name) : [];
    });
    const summary = series.filter(({ box }) => box).map(({ name, box }) => `${name} ${boxText(box)}`);
    return frame.picture(`${scale.title}: ${summary.join("; ")}`, axisAcross(frame, scale, 5), bars, boxes);
}

// Upright box plots, side by side. A group is {name, box, series}.
export function splitChart(scale, across, groups) {
    const frame = frameOf(1100, 380, [10, 10, 58, 70]);
    const room = (frame.right - frame.left) / groups.length;
    const shortened = (text) => (text.length * 6 > room ? text.slice(0, Math.max(1, room / 6 - 1)) + "\u2026" : text);
    const boxes = groups.flatMap(({ name, box, series }, index) => {
        const x = frame.x((index + 0.5) / groups.length);
        return [
            boxShape(box, (value, offset) => [x + offset, frame.y(scale.share(value))], Math.min(28, room / 3), series, name),
            label(x, frame.bottom + 17, "middle", shortened(name), { class: "name" }),
            label(x, frame.bottom + 32, "middle", shortened(`n = ${formatted(box.count)}`)),
        ];
    });
    const medians = groups.map(({ name, box }) => `${name}: ${formatted(box.median)}`).join("; ");
    const title = label(frame.x(0.5), frame.bottom + 52, "middle", across, { class: "title" });
    return frame.picture(`${scale.title} by ${across}. Medians: ${medians}`, axisUp(frame, scale, 7), boxes, title);
}

// From pale to deep on a logarithmic scale, so that a lone level still shows.
function heatColour(count, most) {
    const stops = [[247, 226, 160], [110, 190, 165], [42, 122, 160], [48, 48, 120]];
    const place = (most > 1 ? Math.log(count) / Math.log(most) : 0.5) * (stops.length - 1);
    const index = Math.min(Math.floor(place), stops.length - 2);
    return `rgb(${stops[index].map((from, k) => Math.round(from + (stops[index + 1][k] - from) * (place - index)))})`;
}

export function heatLegend(most) {
    const counts = new Set([0, 1, 2, 3, 4].map((step) => Math.round(most ** (step / 4))));
    const keys = [...counts].map((count) => html("span", {}, html("i", { style: `background: ${heatColour(count, most)}` }), formatted(count)));
    return html("p", { class: "legend note" }, "Levels in a cell:", keys);
}

// `cells[x + y * across.bins]` lists the rows in a cell. Pointing, and the arrow keys, call `choose(x, y)`.
export function heatChart(across, up, cells, most, choose) {
    const frame = frameOf(560, 400, [8, 14, 42, 70]);
    const size = { width: (frame.right - frame.left) / across.bins, height: (frame.bottom - frame.top) / up.bins };
    const corner = (x, y) => ({ x: frame.x(x / across.bins), y: frame.y((y + 1) / up.bins) });
    const placeOf = (index) => [index % across.bins, Math.floor(index / across.bins)];
    const marker = svg("rect", { class: "marker", ...size });
    let chosen;
    const move = (x, y) => {
        chosen = [Math.max(0, Math.min(across.bins - 1, x)), Math.max(0, Math.min(up.bins - 1, y))];
        fill(marker, corner(...chosen), []);
        choose(...chosen);
    };
    const squares = cells.flatMap((rows, index) => {
        if (rows.length === 0) return [];
        const square = svg("rect", { class: "cell", ...corner(...placeOf(index)), ...size, fill: heatColour(rows.length, most) });
        square.append(svg("title", {}, `${formatted(rows.length)} levels`));
        square.addEventListener("click", () => move(...placeOf(index)));
        return square;
    });
    const title = label(frame.x(0.5), frame.bottom + 36, "middle", across.title, { class: "title" });
    const name = `Heat map of ${up.title} against ${across.title}. The arrow keys pick a cell.`;
    const picture = frame.picture(name, axisAcross(frame, across, 8), axisUp(frame, up, 8), squares, marker, title);
    fill(picture, { tabindex: 0, role: "application" }, []);
    picture.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
        if (!step) return;
        event.preventDefault();
        move(chosen[0] + step[0], chosen[1] + step[1]);
    });
    move(...placeOf(cells.reduce((best, rows, index) => (rows.length > cells[best].length ? index : best), 0)));
    return picture;
}
