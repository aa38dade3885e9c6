"""The table and the plot."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness import Figure

HEADER = (
    "| Work | codex | Baseline | Its figure | Ratio | Target | Result |\n"
    "|---|--:|---|--:|--:|--:|---|"
)


def row(figure: Figure) -> str:
    def amount(value: float | None) -> str:
        if not value:
            return ""
        decimals = sum(value < bound for bound in (1, 10, 100))
        return f"{value:,.{decimals}f} {figure.unit}"

    cells = (
        figure.work,
        amount(figure.measured),
        figure.baseline_name,
        amount(figure.baseline),
        f"{figure.ratio:.3g}" if figure.ratio else "",
        f"{figure.limit:g}" if figure.limit else "",
        "**missed**" if figure.verdict == "missed" else figure.verdict,
    )
    return f"| {' | '.join(cells)} |"


def plot(figures: Sequence[Figure], path: Path) -> None:
    from matplotlib.figure import Figure as Canvas

    bars = [
        (
            f"{each.work.replace('`', '')} / {each.baseline_name.replace('`', '')}",
            each.ratio / each.limit,
        )
        for each in reversed(figures)
        if each.ratio and each.limit
    ]
    canvas = Canvas(figsize=(10, 0.3 * len(bars) + 1), layout="constrained")
    axes = canvas.subplots()
    names, shares = zip(*bars, strict=True)
    colours = ["#2b7a78" if share <= 1 else "#c0392b" for share in shares]
    axes.bar_label(axes.barh(names, shares, color=colours), fmt="%.2f", padding=3)
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xlabel("Share of what the target allows (under 1 meets it)")
    axes.margins(x=0.1, y=0.01)
    axes.spines[["top", "right"]].set_visible(False)
    canvas.savefig(path, dpi=100)
