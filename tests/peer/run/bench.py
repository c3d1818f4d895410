"""The benchmarks of the .let files beside this one: python3 bench.py NAME.

Prints the result, and the nanoseconds that it took.
"""

import asyncio
import heapq
import json
import os
import sys
import time


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def loop():
    total = 1
    for i in range(100_000_000, 0, -1):
        total = (total + i * 3) % 1_000_003
    return total


def sort_with(sort):
    numbers, seed = [], 1
    for _ in range(100_000):
        numbers.append(seed)
        seed = seed * 48271 % 2147483647
    total = 0
    for n in sort(numbers):
        total = (total * 31 + n) % 1_000_003
    return total


def mergesort(numbers):
    if len(numbers) < 2:
        return numbers
    left, right = mergesort(numbers[::2]), mergesort(numbers[1::2])
    done, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            done.append(left[i])
            i += 1
        else:
            done.append(right[j])
            j += 1
    return done + left[i:] + right[j:]


def count():
    counts, seed = {}, 1
    for _ in range(1_000_000):
        word = f"w{seed % 10_000}"
        counts[word] = counts.get(word, 0) + 1
        seed = seed * 48271 % 2147483647
    total = 0
    for _, times in sorted(counts.items()):
        total = (total * 31 + times) % 1_000_003
    return total


def words():
    counts = {}
    with open(os.environ["BENCH_TEXT"], encoding="utf-8") as file:
        for word in file.read().split():
            counts[word] = counts.get(word, 0) + 1
    return len(counts) + counts["func"]


def log():
    counts = {}
    with open(os.environ["BENCH_LOG"], encoding="utf-8") as file:
        for line in file.read().splitlines():
            fields = line.split(" ")
            counts[fields[1]] = counts.get(fields[1], 0) + 1
            counts[fields[4]] = counts.get(fields[4], 0) + 1
    return len(counts) + counts["ERROR"]


def jsonl():
    with open(os.environ["BENCH_JSONL"], encoding="utf-8") as file:
        return sum(json.loads(line)["status"] for line in file)


def dijkstra():
    nodes, graph, seed = 50_000, {}, 1
    for n in range(5 * nodes, 0, -1):
        graph.setdefault(n % nodes, []).append((seed % nodes, 1 + seed % 97))
        seed = seed * 48271 % 2147483647
    queue, best, total = [(0, 0)], {0: 0}, 0
    while queue:
        length, node = heapq.heappop(queue)
        if length > best[node]:
            continue
        total += length
        for neighbour, weight in graph[node]:
            known = best.get(neighbour)
            if known is None or length + weight < known:
                best[neighbour] = length + weight
                heapq.heappush(queue, (length + weight, neighbour))
    return total


def effects():
    """A handler that resumes at once is a function on a stack of handlers."""
    handlers = [("ask", lambda n: n % 7)]

    def perform(effect, argument):
        for name, handler in reversed(handlers):
            if name == effect:
                return handler(argument)

    total = 0
    for i in range(1_000_000, 0, -1):
        total += perform("ask", i)
    return total


def ring():
    async def relay(inbox, following):
        for _ in range(100):
            following.put_nowait(await inbox.get() + 1)

    async def drive():
        home = first = asyncio.Queue()
        tasks = []
        for _ in range(9_999):
            following, first = first, asyncio.Queue()
            tasks.append(asyncio.create_task(relay(first, following)))
        n = 0
        for _ in range(100):
            first.put_nowait(n + 1)
            n = await home.get()
        return n

    return asyncio.run(drive())


BENCHMARKS = {
    "fib": lambda: fib(35),
    "loop": loop,
    "sort": lambda: sort_with(sorted),
    "mergesort": lambda: sort_with(mergesort),
    "count": count,
    "words": words,
    "log": log,
    "jsonl": jsonl,
    "dijkstra": dijkstra,
    "effects": effects,
    "ring": ring,
}

start = time.perf_counter_ns()
result = BENCHMARKS[sys.argv[1]]()
print(result, time.perf_counter_ns() - start)
