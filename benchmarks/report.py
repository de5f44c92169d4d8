"""One line of the benchmarks' output."""


def report(work: str, ours: float, baseline: float, unit: str) -> None:
    print(f"{work:58}{ours:9.3f} {unit:2} against {baseline:8.3f} {unit:2} {ours / baseline:7.2f}x", flush=True)
