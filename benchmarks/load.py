"""A full room, a long queue of visitors, and one visitor with the largest input. All on loopback, and bounded."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from statistics import median, quantiles
from typing import NamedTuple

import psutil
from websockets.exceptions import WebSocketException

from benchmarks.conversation import generated
from benchmarks.report import report, report_rounds
from benchmarks.servers import bare_app
from benchmarks.visitor import Visitor, visiting
from mostrador.base import limits
from mostrador.readers import write_transcript
from mostrador.scenario.examples import OPENING
from mostrador.sharing import link
from mostrador.sharing.snapshot import Snapshot
from scripts import harness

ROOM, PLAYERS, ARRIVAL_SECONDS, ROUNDS, QUEUE = 300, 60, 10, 3, 1000
IDLE_SECONDS = 20
FRAMES, FRAME_SECONDS = 15, 0.7  # The pace of Play in a short chat.
ROOM_QUERY = f"s={link.encode(Snapshot.of_example(OPENING, 'en'))}"


class Room(NamedTuple):
    opening_seconds: float  # The 95th percentile.
    errors: int
    processor_seconds: float
    megabytes: float


def _megabytes(server: harness.Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def _processor_seconds(server: harness.Server) -> float:
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def _play(visitor: Visitor) -> None:
    """Play follows the clock. A picture reports only its last turn, which `painting` checks in a real browser."""
    began, turn = time.perf_counter(), 0
    while turn < FRAMES:
        await asyncio.sleep(began + (turn + 1) * FRAME_SECONDS - time.perf_counter())
        turn = min(max(turn + 1, int((time.perf_counter() - began) / FRAME_SECONDS)), FRAMES)
        if turn == FRAMES or not visitor.has_picture:
            await visitor.move(turn)


async def _room(server: harness.Server, players: int) -> Room:
    """The players are spread evenly among the arrivals. Nobody leaves until everyone has finished."""
    playing = {number * ROOM // players for number in range(players)}
    openings, errors = list[float](), list[str]()

    async def one(index: int, connections: AsyncExitStack) -> None:
        await asyncio.sleep(index * ARRIVAL_SECONDS / ROOM)
        began = time.perf_counter()  # A busy server is also slow to accept the connection.
        try:
            visitor = await connections.enter_async_context(visiting(server.port, ROOM_QUERY))
            await visitor.run()
            openings.append(time.perf_counter() - began)
            if index in playing:
                await _play(visitor)
            errors.extend(visitor.problems)
        except (OSError, WebSocketException) as error:
            errors.append(repr(error))

    async with visiting(server.port, ROOM_QUERY) as first:
        await first.run()  # Imports are paid for before the room arrives.
    before = _processor_seconds(server)
    async with AsyncExitStack() as connections:
        await asyncio.gather(*(one(index, connections) for index in range(ROOM)))
        if errors:
            print(f"The first error: {errors[0]}")
        return Room(quantiles(openings, n=20)[-1], len(errors), _processor_seconds(server) - before, _megabytes(server))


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
        alone = [await small.move(turn) for turn in range(1, 10)]
        working, meanwhile = asyncio.create_task(large.paste(largest)), list[float]()
        while not working.done() and len(meanwhile) < 1000:
            meanwhile.append(await small.move(len(meanwhile) % 19 + 1))
            await asyncio.sleep(0.3)
        took = await working
        # The largest input is rightly warned that a browser's tab cannot store it.
        if problems := small.problems + [problem for problem in large.problems if "storage" not in problem]:
            raise RuntimeError(problems[0])
        return alone, meanwhile, took


@contextmanager
def _idle_browser(server: harness.Server) -> Iterator[None]:
    """A real tab that has moved the slider and played, and that is then left alone until the block ends."""
    with harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        traffic = harness.Traffic(page)
        harness.go(page, f"{server.url}/?{ROOM_QUERY}").get_by_role("slider", name="Turn").press("ArrowLeft")
        page.wait_for_url("**turn=**")
        page.get_by_role("button", name="Play", exact=True).click()
        page.wait_for_function("!location.search.includes('turn=')")
        harness.settle(page)
        sent, began, work = len(traffic.sent), time.perf_counter(), _processor_seconds(server)
        page.wait_for_timeout(IDLE_SECONDS * 1000)
        print(
            f"The server's processor time in {IDLE_SECONDS} s of an idle tab: {_processor_seconds(server) - work:.2f} s"
        )
        yield
        page.wait_for_timeout(100)  # Playwright delivers its events only while it is called.
        print(
            f"That tab sent {len(traffic.sent) - sent} messages in {time.perf_counter() - began:.0f} s, rooms included"
        )


def room() -> None:
    ours, bare, bare_still = list[Room](), list[Room](), list[Room]()
    with (
        harness.app() as our_server,
        bare_app() as bare_server,
        _idle_browser(our_server),
        ThreadPoolExecutor(1) as apart,
    ):

        def fill(server: harness.Server, players: int) -> Room:
            return apart.submit(asyncio.run, _room(server, players)).result()  # Playwright has this thread's loop.

        for _ in range(ROUNDS):
            bare.append(fill(bare_server, PLAYERS))
            ours.append(fill(our_server, PLAYERS))
            bare_still.append(fill(bare_server, 0))
    print(f"{ROOM} visitors in {ARRIVAL_SECONDS} s, {PLAYERS} of them playing, {ROUNDS} times")
    for name, floor in (("bare app", bare), ("bare app, nobody playing", bare_still)):
        openings = ([each.opening_seconds for each in rooms] for rooms in (ours, floor))
        report_rounds(f"Opening, 95th percentile / {name}", *openings, unit="s")
        work = ([each.processor_seconds for each in rooms] for rooms in (ours, floor))
        report_rounds(f"The server's processor time / {name}", *work, unit="s")
    errors, floor_errors = (sum(each.errors for each in rooms) for rooms in (ours, bare + bare_still))
    memory = max(each.megabytes for each in ours)
    print(f"Errors: {errors} (bare app: {floor_errors}); the server with a full room: {memory:.0f} MB")


def main() -> None:
    room()
    with harness.app() as server:
        alone, meanwhile, took = asyncio.run(beside_the_largest(server))
    report("A settled turn beside the largest input, median / alone", median(meanwhile), median(alone), "s")
    print(f"The longest of those {len(meanwhile)} turns: {max(meanwhile):.1f} s; the largest input took {took:.0f} s")
    with harness.app() as server:
        asyncio.run(_queue(server))
