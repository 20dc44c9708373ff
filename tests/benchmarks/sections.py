"""What is timed. A section is a function of the stopwatch, the lists and their size; its docstring is its help."""

import json
from functools import cache, partial
from pathlib import Path

from tests.benchmarks import table
from tests.benchmarks.generated.lists import KINDS
from tests.benchmarks.generated.stock import SHAPES, WIDE, apart, f1
from tests.benchmarks.stopwatch import COMMAND, WAYS, script
from tests.benchmarks.variants import untried, variants
from workbench.core.matching import Level

TIMES_SPLINK = 4


def start(watch, stock, rows):
    """showing the window, and a 1,000-row job"""
    watch.time("the window appears", script("window"), seconds=1.5)
    for way in watch.options.through or WAYS:
        job = watch.job(way, [stock.plain("uk", 1000)], {})
        watch.time(f"1,000 rows, {way}", job, seconds=1.5 if way == "command" else None)


def run(watch, stock, rows):
    """each kind of list at the defaults, each way"""
    for kind in filter(watch.wants, KINDS):
        for way in watch.options.through or WAYS:
            watch.time(f"{kind}, {way}", watch.job(way, [stock.plain(kind, rows)], _own_level(kind)))


def race(watch, stock, rows):
    """the command beside Splink, with each one's accuracy; needs --peer-python"""
    for kind in filter(watch.wants, KINDS):
        plain, settings, scores = stock.plain(kind, rows), _own_level(kind), []

        def score(name, plain=plain, level=settings["levels"][0], scores=scores):
            scores.append(apart(f1, watch.out / name, plain, level))
            return f"F1 {scores[-1]:.4f}"

        own = watch.time(kind, watch.job("command", [plain], settings), note=partial(score, "marked.csv"))
        peer = Path(__file__).with_name("splink_peer.py")
        command = [watch.options.peer_python, peer, kind, plain, watch.out / "peer.csv"]
        if own and (other := watch.time(f"{kind}, Splink", command, note=partial(score, "peer.csv"))):
            ratio = watch.cost(other) / watch.cost(own)
            lost = ratio < TIMES_SPLINK or own.megabytes > other.megabytes or scores[0] < scores[1]
            limit = f"{TIMES_SPLINK}×, less memory, no lower F1"
            watch.missed += table.row(f"{kind}, compared", limit=limit, over=lost, note=f"{ratio:.1f}× as fast")


def levels(watch, stock, rows):
    """each level alone and all six, on the business list, which has the columns for every one"""
    plain, choices = stock.plain("business", rows), {level.value: [level] for level in Level} | {"all six": list(Level)}
    for way in _ways(watch):
        for name in filter(watch.wants, choices):
            watch.time(f"{name}, {way}", watch.job(way, [plain], {"levels": choices[name]}))


def settings(watch, stock, rows):
    """every optional setting, against the run without it"""

    @cache
    def without(way, kind, beside):
        name = ", ".join([kind, way, *(_assignment(*pair) for pair in json.loads(beside).items())])
        return watch.time(f"*{name}*", watch.job(way, [stock.plain(kind, rows)], json.loads(beside)))

    for way in _ways(watch):
        for variant in variants():
            if watch.wants(name := _assignment(variant.name, variant.value)):
                normal = without(way, variant.kind, json.dumps(variant.beside))
                job = watch.job(way, [stock.plain(variant.kind, rows)], variant.beside | {variant.name: variant.value})
                watch.time(name, job, against=normal, times=2)
    for name in filter(watch.wants, untried()):
        table.row(name, note="not timed: variants.py has no value for it")


def shapes(watch, stock, rows):
    """lists that defeat simple keys, and a wide one"""
    for way in _ways(watch):
        normal = watch.time(f"*normal, {way}*", watch.job(way, [stock.plain("uk", rows)], {}))
        for shape in filter(watch.wants, SHAPES):
            watch.time(shape, watch.job(way, [stock.shaped(rows, shape)], {}), against=normal, times=3)
        if watch.wants(name := f"{WIDE} columns"):
            wide = stock.wide(rows)
            floor = watch.time(f"*{name}, only read and written*", script("read_and_write", wide, watch.out))
            watch.time(name, watch.job(way, [wide], {}), against=floor, times=3)


def merge(watch, stock, rows):
    """the same rows as five lists and a suppression list; salutations and filling"""
    one, suppress = [stock.plain("uk", rows)], {"path": stock.suppression(rows), "role": "suppress"}
    five = [{"path": path, "priority": 1 + place // 2} for place, path in enumerate(stock.parts(rows, 5))]
    finish = {"output.salutations": True, "output.fill_blanks": True}
    jobs = {
        "one list and suppression": ([*one, suppress], {}),
        "one list, salutations and filling": (one, finish),
        "one list by family, salutations and filling": (one, finish | {"levels": ["family"]}),
        "five lists and suppression": ([*five, suppress], {}),
        "five lists and suppression, salutations and filling": ([*five, suppress], finish),
        "five lists, shared drops": (five, {"grouping.share_drops": True}),
        "five lists, overlap": (five, {"mode": "overlap"}),
        "five lists, overlap, dynamic keys": (five, {"mode": "overlap", "keys.dynamic": True}),
    }
    for way in _ways(watch):
        normal = watch.time(f"*one list, {way}*", watch.job(way, one, {}))
        for name in filter(watch.wants, jobs):
            if way != "python" or name.startswith("one"):  # a frame is one list
                watch.time(name, watch.job(way, *jobs[name]), against=normal, times=2)


def rerun(watch, stock, rows):
    """the window's steps, and new groups after a changed minimum score or kind of doubt"""
    plain, suppress = stock.plain("uk", rows), {"path": stock.suppression(rows), "role": "suppress"}
    jobs = {"one list": [plain], "with stops": [{"path": plain, "exclude_when": "Town = 'Bolton'"}, suppress]}
    for name in filter(watch.wants, jobs):
        watch.relay(name, [*watch.job("window", jobs[name], {}), "--again", name])


def review(watch, stock, rows):
    """the window's stalls, Cancel, marks, undo, scrolling, views and reopening"""
    watch.relay("review", script("review", stock.plain("uk", rows)))


def formats(watch, stock, rows):
    """writing and reading each file format"""
    watch.relay("formats", script("file_formats", stock.plain("uk", rows)))


def tools(watch, stock, rows):
    """match codes, fuzzy lookup, and saving and running a project"""
    people, firms, project = stock.plain("uk", rows), stock.plain("business", rows), watch.out / "saved.dedupe"
    out = ["--out", watch.out / "tool.csv"]
    lookup = ["lookup", firms, stock.plain("business", rows // 10, seed=1), "--column", "Contact", "--unique", *out]
    commands = {
        f"codes, {definition}": ["codes", firms, "--column", column, "--definition", definition, *out]
        for definition, column in {"name": "Contact", "company": "Company", "address": "Address"}.items()
    }
    commands |= {f"lookup in a tenth as many, distance {most}": [*lookup, "--max", most] for most in (0, 1, 2)}
    commands |= {f"lookup, {method}": [*lookup, "--method", method] for method in ("metaphone", "double_metaphone")}
    commands["project, run and save"] = ["run", people, "--out", watch.out, "--save-project", project]
    commands["project, run again"] = ["run", project, "--out", watch.out]
    for name in filter(watch.wants, commands):
        watch.time(name, [COMMAND, *commands[name]])
    if watch.wants(name := "lookup beside cdist"):
        watch.relay(name, script("lookup", "--names", min(rows, 100_000), "--share", 0.1))


def scale(watch, stock, rows):
    """ten times the rows, with and without a memory threshold; only if named"""
    normal = watch.time("*one list*", watch.job("command", [stock.plain("uk", rows)], {}))
    ten = [stock.ten_joined(rows)]
    watch.time("ten joined", watch.job("command", ten, {}), against=normal, times=13)
    watch.time("ten joined, threshold 3,000 MB", watch.job("command", ten, {"engine.memory_threshold_mb": 3000}))


SECTIONS = {
    section.__name__: section
    for section in (start, run, race, levels, settings, shapes, merge, rerun, review, formats, tools, scale)
}


def _ways(watch):
    return watch.options.through or ["command"]


def _own_level(kind):
    return {"levels": KINDS[kind][-1][:1]}


def _assignment(name, value):
    return f"{name} = {json.dumps(value)}"
