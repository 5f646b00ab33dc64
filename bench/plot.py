"""Panels side by side as SVG: the median of some samples, and the band of their middle 80%, on a log scale."""

from math import ceil, floor, log10
from statistics import quantiles

WIDTH, HEIGHT = 400, 340
LEFT, RIGHT, TOP, BOTTOM = 60, 380, 40, 290
COLOUR = "#1f6fb4"


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{words}</text>'


def _panel(title: str, x_label: str, xs: list[float], samples: list[list[float]]) -> list[str]:
    deciles = [quantiles(values, n=10) for values in samples]
    lowest = floor(log10(min(cuts[0] for cuts in deciles)))
    highest = floor(log10(max(cuts[8] for cuts in deciles))) + 1

    def across(x: float) -> float:
        return LEFT + (RIGHT - LEFT) * (x - xs[0]) / (xs[-1] - xs[0])

    def down(y: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (log10(y) - lowest) / (highest - lowest)

    def points(decile: int) -> list[str]:
        return [f"{across(x):.1f},{down(cuts[decile]):.1f}" for x, cuts in zip(xs, deciles, strict=True)]

    middle = (LEFT + RIGHT) / 2
    parts = [_text(middle, TOP - 16, title), _text(middle, BOTTOM + 38, x_label)]
    for tick in (10.0**power for power in range(lowest, highest + 1)):
        parts.append(f'<path d="M{LEFT} {down(tick):.1f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(_text(LEFT - 8, down(tick) + 4, f"{tick:,g}", "end"))
    parts += [_text(across(x), BOTTOM + 18, f"{x:.1f}") for x in xs[:: ceil(len(xs) / 7)]]
    parts.append(f'<polygon points="{" ".join(points(0) + points(8)[::-1])}" fill="{COLOUR}" opacity="0.2"/>')
    parts.append(f'<polyline points="{" ".join(points(4))}" fill="none" stroke="{COLOUR}" stroke-width="2"/>')
    return parts


def plot(x_label: str, xs: list[float], panels: dict[str, list[list[float]]]) -> str:
    """`panels` has, by title, the positive samples at each x."""
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH * len(panels)} {HEIGHT}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, (title, samples) in enumerate(panels.items()):
        lines += [f'<g transform="translate({index * WIDTH})">', *_panel(title, x_label, xs, samples), "</g>"]
    return "\n".join([*lines, "</svg>", ""])
