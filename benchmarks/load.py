"""A full room, a long queue of visitors, and one visitor with the largest input. All on loopback, and bounded."""

import asyncio
from statistics import median, quantiles

import psutil

from benchmarks.conversation import generated
from benchmarks.report import report
from benchmarks.servers import bare_app
from benchmarks.visitor import visiting
from mostrador.base import limits
from mostrador.readers import write_transcript
from mostrador.scenario.examples import OPENING
from mostrador.sharing import link
from mostrador.sharing.snapshot import Snapshot
from scripts import harness

ROOM, ARRIVAL_SECONDS, MOVES, PAUSE_SECONDS, QUEUE = 100, 10, 5, 1, 1000


def _megabytes(server: harness.Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def _room(server: harness.Server) -> tuple[float, int, float]:
    """The 95th percentile of all waits, the errors, and the server's peak memory."""
    query, waits, peak = f"s={link.encode(Snapshot.of_example(OPENING, 'en'))}", list[float](), [0.0]

    async def one(delay: float) -> int:
        await asyncio.sleep(delay)
        async with visiting(server.port, query) as visitor:
            waits.append(await visitor.run())
            for move in range(MOVES):
                await asyncio.sleep(PAUSE_SECONDS)
                waits.append(await visitor.slide(19 - move))
            peak.append(_megabytes(server))
            return len(visitor.problems)

    await one(0)  # Imports are paid for before the room arrives.
    waits.clear()
    errors = await asyncio.gather(*(one(index * ARRIVAL_SECONDS / ROOM) for index in range(ROOM)))
    return quantiles(waits, n=20)[-1], sum(errors), max(peak)


async def _queue(server: harness.Server) -> None:
    sizes, errors = [], 0
    for number in range(1, QUEUE + 1):
        async with visiting(server.port) as visitor:
            await visitor.run()
            await visitor.paste(write_transcript(generated(60, seed=number).chats, "en"))
            errors += len(visitor.problems)
        if number % (QUEUE // 5) == 0:
            sizes.append(_megabytes(server))
    print(f"Memory after each {QUEUE // 5} visitors: {', '.join(f'{size:.0f}' for size in sizes)} MB; {errors} errors")
    report("Memory after 1,000 visitors / after 400", sizes[-1], sizes[1], "MB")


async def beside_the_largest(server: harness.Server) -> tuple[list[float], list[float], float]:
    """One visitor's waits alone, their waits while another's largest input is worked on, and that other's wait."""
    largest = write_transcript(generated(limits.MESSAGES // 2, answer_words=175).chats, "en")
    async with visiting(server.port) as small, visiting(server.port) as large:
        await asyncio.gather(small.run(), large.run())
        alone = [await small.slide(turn) for turn in range(1, 10)]
        working, meanwhile = asyncio.create_task(large.paste(largest)), list[float]()
        while not working.done() and len(meanwhile) < 1000:
            meanwhile.append(await small.slide(len(meanwhile) % 19 + 1))
            await asyncio.sleep(0.3)
        took = await working
        if problems := small.problems + large.problems:
            raise RuntimeError(problems[0])
        return alone, meanwhile, took


def room() -> None:
    with bare_app(stock=True) as server:
        stock, _, _ = asyncio.run(_room(server))
    with bare_app() as server:
        floor, floor_errors, _ = asyncio.run(_room(server))
    with harness.app() as server:
        slow, errors, peak = asyncio.run(_room(server))
    report("100 visitors, 95th percentile / bare app", slow, floor, "s")
    report("The same / bare app with Streamlit's default settings", slow, stock, "s")
    print(f"Errors: {errors} (bare app: {floor_errors}); the server's peak: {peak:.0f} MB")


def main() -> None:
    room()
    with harness.app() as server:
        alone, meanwhile, took = asyncio.run(beside_the_largest(server))
    report("A slider move beside the largest input, median / alone", median(meanwhile), median(alone), "s")
    print(f"The longest of those {len(meanwhile)} moves: {max(meanwhile):.1f} s; the largest input took {took:.0f} s")
    with harness.app() as server:
        asyncio.run(_queue(server))
