"""A measured ratio and its target."""

from dataclasses import dataclass

# The two sides of a ratio take turns, so that a change in the machine's load falls on both.
TURNS = 3


@dataclass
class Figure:
    name: str
    ratio: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    def row(self) -> list[str]:
        target, is_met = "", None
        if self.at_least is not None:
            target, is_met = f">= {self.at_least:g}", self.ratio >= self.at_least
        if self.at_most is not None:
            target, is_met = f"<= {self.at_most:g}", self.ratio <= self.at_most
        verdict = "" if is_met is None else "met" if is_met else "MISSED"
        return [self.name, f"{self.ratio:.3g}", target, verdict, self.detail]
