"""A busy club: 50 tables of 4 phones, a hand at each every 10 seconds, and a PDF always rendering."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles

from tests.bench.requests import Client
from tests.bench.tables import FAMILIES, long_game

TABLES, PHONES, HAND_EVERY, POLL_EVERY, SECONDS = 50, 4, 10, 1, 40


def every(period, seconds, seed):
    end = time.monotonic() + seconds
    time.sleep(random.Random(seed).uniform(0, period))
    while time.monotonic() < end:
        yield
        time.sleep(min(period, max(0, end - time.monotonic())))


def follow(server, key, seed, period=POLL_EVERY, seconds=SECONDS):
    client, seen, times = Client(server), '"0"', []
    for _ in every(period, seconds, seed):
        times.append(client.time(f"/t/{key}/poll", [200, 304], **{"If-None-Match": seen}))
        seen = client.reply.headers["ETag"]
    return times


def keep_score(server, key, hand, period=HAND_EVERY, seconds=SECONDS):
    client, times = Client(server), []
    for _ in every(period, seconds, key):
        write = {"id": str(len(times)), "revision": 11 + len(times), "entry": hand}
        times.append(client.time(f"/api/tables/{key}/entries", [201], "POST", json.dumps(write)))
    assert len(server.entries(key)) == 10 + len(times), "a hand was lost"
    return times


def keep_printing(server, key):
    client = Client(server)
    return [client.time(f"/t/{key}/sheet.pdf", [200]) for _ in every(0, SECONDS, 0)]


def peak_megabytes(pid):
    """The server's and its print worker's peaks, added up. Linux only."""
    children = [child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()]
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    return own + sum(map(peak_megabytes, children))


def p95(lists):
    return quantiles([took for times in lists for took in times], n=20)[-1] * 1000


def busy_club(server):
    records = [long_game(FAMILIES[table % len(FAMILIES)], 10) for table in range(TABLES + 1)]
    (quiet, quiet_hand), *tables = [(server.table(record), record["entries"][0]) for record in records]
    idle_polls = p95([follow(server, quiet, 0, period=0.02, seconds=4)])
    idle_hands = p95([keep_score(server, quiet, quiet_hand, period=0.2, seconds=4)])
    with ThreadPoolExecutor(TABLES * (PHONES + 1) + 1) as pool:
        printing = pool.submit(keep_printing, server, quiet)
        phones = [pool.submit(follow, server, key, f"{key}{n}") for key, _ in tables for n in range(PHONES)]
        scorers = [pool.submit(keep_score, server, *table) for table in tables]
    failures = [job.exception() for job in [printing, *phones, *scorers] if job.exception()]
    if failures:
        yield "A busy club", f"{len(failures)} failed: {failures[0]!r}", "No errors, nothing lost", False
        return
    polls, hands = ([job.result() for job in jobs] for jobs in (phones, scorers))
    done = f"{sum(map(len, polls)):,} polls, {sum(map(len, hands))} hands, {len(printing.result())} PDFs"
    yield "A busy club", f"{done}; no errors, nothing lost", "No errors, nothing lost", True
    yield "Its p95, a poll", f"{p95(polls):.1f} ms; idle {idle_polls:.1f} ms", "Report", True
    yield "Its p95, a hand", f"{p95(hands):.1f} ms; idle {idle_hands:.1f} ms", "Report", True
    memory = peak_megabytes(server.process.pid)
    yield "Its peak memory, with the print worker", f"{memory:.0f} MB", "200 MB", memory < 200
