"""One line of the benchmarks' output."""


def report(work: str, ours: float, baseline: float, unit: str, target: float | None = None) -> None:
    ratio = ours / baseline
    verdict = "" if target is None else f"  target {target:g}x: {'met' if ratio <= target else 'MISSED'}"
    print(f"{work:58}{ours:9.3f} {unit:2} against {baseline:8.3f} {unit:2} {ratio:7.2f}x{verdict}", flush=True)
