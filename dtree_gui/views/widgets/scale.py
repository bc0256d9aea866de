"""A chart's axis: where values lie along it, and which of them get a tick."""

import math
from dataclasses import dataclass

_TICKS = 4


@dataclass(frozen=True)
class Scale:
    """From a range of values to one of pixels. Values are halved, so that no range overflows."""

    low: float
    high: float
    start: float = 0
    end: float = 1

    @property
    def _half_range(self) -> float:
        return self.high / 2 - self.low / 2

    def place(self, value: float) -> float:
        along = (value / 2 - self.low / 2) / self._half_range if self._half_range else 0.5
        return self.start + along * (self.end - self.start)

    def value(self, place: float) -> float:
        along = min(max((place - self.start) / (self.end - self.start), 0), 1)
        return self.low * (1 - along) + self.high * along

    def ticks(self) -> list[tuple[float, str]]:
        """Round values in the range, each with its text."""
        rough = self._half_range / _TICKS * 2
        if rough <= max(1e-12 * abs(self.low), 1e-300):
            return [(self.low, f"{self.low:.6g}")]
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 1.5 >= rough)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(count * step, f"{count * step:.12g}") for count in counts]
