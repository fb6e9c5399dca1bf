"""Several comparisons in one row, which names the worst of them and counts the misses."""

from collections.abc import Mapping, Sequence
from statistics import geometric_mean

from .measure import Row, duration

MOST_GROWTH = 12

Races = Mapping[str, Sequence[float]]  # by name, our seconds and the rival's


def shape_name(cases: int, variables: int) -> str:
    return f"{cases:,} × {variables:,}"


def times(gain: float) -> str:
    return f"{gain:.0f}×" if gain >= 10 else f"{gain:.1f}×"


def gain_row(work: str, rival: str, races: Races, target: float | None, *, on_average: bool = False) -> Row:
    """The times are those of the worst race. Each race must meet `target`, or else their geometric mean."""
    gains = {name: theirs / ours for name, (ours, theirs) in races.items()}
    worst, mean = min(gains, key=gains.__getitem__), geometric_mean(gains.values())
    ours, theirs = map(duration, races[worst])
    result = times(mean)
    if len(gains) > 1:
        result += f" on average, from {times(gains[worst])} ({worst}) to {times(max(gains.values()))}"
    if target is None:
        return Row(work, ours, f"{rival}, {theirs}", result, "", None)
    if on_average or len(gains) == 1:
        return Row(work, ours, f"{rival}, {theirs}", result, f"{target:g}×", mean >= target)
    if misses := sum(gain < target for gain in gains.values()):
        result += f"; {misses} of {len(gains)} miss"
    return Row(work, ours, f"{rival}, {theirs}", result, f"{target:g}× each", not misses)


def growth_row(work: str, **growths: Mapping[str, float]) -> Row:
    """For each quantity, such as time, by how much each job's grows with ten times the rows."""
    steepest = {quantity: max(growth.items(), key=lambda job: job[1]) for quantity, growth in growths.items()}
    result = "; ".join(f"{quantity} {most:.1f}× ({name})" for quantity, (name, most) in steepest.items())
    met = all(most <= MOST_GROWTH for _, most in steepest.values())
    return Row(work, "", "", f"the steepest: {result}", f"at most {MOST_GROWTH}×", met)
