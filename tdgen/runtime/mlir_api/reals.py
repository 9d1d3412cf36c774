"""C's `<cmath>`, which gives an infinity or NaN where Python's `math` raises."""

import math
from collections.abc import Callable

_POLES: dict[tuple[object, float], float] = {
    **{(each, 0): -math.inf for each in (math.log, math.log2, math.log10)},
    (math.log1p, -1): -math.inf,
    (math.atanh, -1): -math.inf,
    (math.atanh, 1): math.inf,
}


def of(function: Callable[[float], float], x: float) -> float:
    try:
        return function(x)
    except OverflowError:
        return math.copysign(math.inf, function(math.copysign(1, x)))
    except ValueError:
        return _POLES.get((function, x), math.nan)


def whole(rounding: Callable[[float], int], x: float) -> float:
    return math.copysign(rounding(x), x) if math.isfinite(x) else x


def power(x: float, y: float) -> float:
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0 and y % 1:
            return math.nan
        return math.copysign(math.inf, x) if y % 2 == 1 else math.inf
