"""One line of the benchmarks' output."""


def report(
    work: str, ours: float, baseline: float, unit: str, target: float | None = None, *, at_least: bool = False
) -> None:
    ratio = ours / baseline
    verdict = ""
    if target is not None:
        met = ratio >= target if at_least else ratio <= target
        verdict = f"  target {'at least' if at_least else 'at most'} {target:g}x: {'met' if met else 'MISSED'}"
    print(f"{work:58}{ours:9.3f} {unit:2} against {baseline:8.3f} {unit:2} {ratio:7.2f}x{verdict}", flush=True)
