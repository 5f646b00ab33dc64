// Sums over columns of numbers, in which NaN stands for no value.

export function sorted(values) {
    return Float64Array.from(values).filter(Number.isFinite).sort();
}

export function quantile(rising, share) {
    const place = share * (rising.length - 1);
    const below = Math.floor(place);
    return rising[below] + (rising[Math.ceil(place)] - rising[below]) * (place - below);
}

export function mean(values) {
    return values.reduce((sum, value) => sum + value, 0) / values.length;
}

// Tukey's: each whisker ends at the furthest value within one and a half box lengths. Null if there are no values.
export function boxOf(values) {
    const rising = sorted(values);
    if (rising.length === 0) return null;
    const [lower, median, upper] = [0.25, 0.5, 0.75].map((share) => quantile(rising, share));
    const reach = 1.5 * (upper - lower);
    const inside = rising.filter((value) => value >= lower - reach && value <= upper + reach);
    const [low, high] = [Math.min(inside[0], lower), Math.max(inside.at(-1), upper)];
    const outliers = [...new Set(rising.filter((value) => value < low || value > high))];
    return { count: rising.length, low, lower, median, upper, high, outliers };
}

// Equal values share the middle of their ranks.
function ranksOf(values) {
    const order = values.map((_, index) => index).sort((a, b) => values[a] - values[b]);
    const ranks = [];
    for (let start = 0, end = 0; start < order.length; start = end) {
        while (end < order.length && values[order[end]] === values[order[start]]) end++;
        for (let i = start; i < end; i++) ranks[order[i]] = (start + end - 1) / 2;
    }
    return ranks;
}

// Row numbers in at most `most` groups of rising value and about equal size. Equal values are never parted.
export function groupRows(values, most) {
    const order = values.map((_, row) => row).filter((row) => Number.isFinite(values[row]));
    order.sort((a, b) => values[a] - values[b]);
    const size = new Set(order.map((row) => values[row])).size <= most ? 1 : order.length / most;
    const groups = [];
    order.forEach((row, place) => {
        const isNew = place === 0 || (values[row] !== values[order[place - 1]] && groups.at(-1).length >= size);
        if (isNew) groups.push([]);
        groups.at(-1).push(row);
    });
    return groups;
}

// The share of the variance of the ranks of `values` that lies between the groups, less what chance would put there.
// Ranks keep one interrupted seed from deciding it, and groups let it see a bend as well as a slope.
export function explainedShare(values, groups) {
    const ranks = ranksOf(groups.flat().map((row) => values[row]));
    const middle = (ranks.length - 1) / 2;
    const total = ranks.reduce((sum, rank) => sum + (rank - middle) ** 2, 0);
    if (total === 0 || ranks.length <= groups.length) return 0;
    let between = 0;
    let start = 0;
    for (const group of groups) {
        between += group.length * (mean(ranks.slice(start, start + group.length)) - middle) ** 2;
        start += group.length;
    }
    return Math.max(0, 1 - ((1 - between / total) * (ranks.length - 1)) / (ranks.length - groups.length));
}
