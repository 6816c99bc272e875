"""One run of the tests under coverage, which shows the likeliest tests to catch each mutant."""

import ast
import contextlib
import json
import re
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from coverage import CoverageData, CoverageException

from tests.mutants import plugin, sandbox
from tests.mutants.sandbox import CHECKOUT, COPY, WORK

SURVEYS = WORK / "surveys"
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", plugin.__name__]
COVERAGE = f"""\
[run]
data_file = {plugin.SURVEY}/lines
parallel = true
context = ${{EKBOX_TEST}}
include = {CHECKOUT}/ekbox/*, {CHECKOUT}/firmware/*
disable_warnings = no-data-collected
"""
SECONDS_TO_SURVEY_A_TEST = 600
# These look at class definitions, which run on import, so coverage cannot tie them to a line.
PURITY_TESTS = "tests/test_purity.py"


def copy_project(tests):
    """Gives the names of the tests, in those files and folders if there are any."""
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(CHECKOUT, COPY, ignore=shutil.ignore_patterns(".git", ".venv*", "build"))
    if Path(sys.prefix).is_relative_to(CHECKOUT):
        (COPY / Path(sys.prefix).relative_to(CHECKOUT)).mkdir(parents=True, exist_ok=True)
    # The copy is read-only from here on, so its bytecode is written now.
    writable = ("--bind", COPY, CHECKOUT, "--ro-bind", sys.prefix, sys.prefix)
    compile_all = [sys.executable, "-m", "compileall", "-q", "ekbox", "firmware"]
    sandbox.run(compile_all, *writable, check=True)
    listing = sandbox.run([*PYTEST, "--collect-only", *tests], *writable, capture_output=True)
    if listing.returncode:
        sys.exit((listing.stdout + listing.stderr).decode())
    return [line for line in listing.stdout.decode().splitlines() if "::" in line]


def take(tests, jobs):
    """Surveys those tests that no kept survey has. Its lines are numbered as in its own source."""
    known = _seconds()
    if not (new := [test for test in tests if test not in known]):
        return
    folder = Path(tempfile.mkdtemp(dir=SURVEYS))
    for package in ("ekbox", "firmware"):
        shutil.copytree(COPY / package, folder / package)
    (folder / "coveragerc").write_text(COVERAGE)
    (folder / "plan.json").write_text(json.dumps(dict.fromkeys(new, SECONDS_TO_SURVEY_A_TEST)))
    spread = ["-p", "xdist", f"--numprocesses={jobs}", "--dist=worksteal"] if jobs > 1 else []
    sandbox.run(
        [*PYTEST, "--tb=line", *spread, *files_of(new)],
        *("--bind", folder, plugin.SURVEY, "--ro-bind", folder / "plan.json", plugin.PLAN),
        environment={"COVERAGE_PROCESS_START": f"{plugin.SURVEY}/coveragerc"},
    )


def files_of(tests):
    return sorted({test.partition("::")[0] for test in tests})


def _seconds():
    lines = (line for file in SURVEYS.glob("*/seconds") for line in file.read_text().splitlines())
    return dict(map(json.loads, lines))


class Survey:
    def __init__(self, tests):
        known = _seconds()
        self.seconds = {test: known[test] for test in tests if test in known}
        self._parts = []
        for file in SURVEYS.glob("*/lines.*"):
            with contextlib.suppress(CoverageException):  # a test killed the process that wrote it
                (part := CoverageData(file)).read()
                self._parts.append((file.parent, part))

    def _tests_by_line(self, file):
        """A line is known by its text, which outlasts edits above it."""
        reached = defaultdict(set)
        for folder, part in self._parts:
            if by_number := part.contexts_by_lineno(str(CHECKOUT / file)):
                source = (folder / file).read_text("utf-8")
                lines = source.splitlines()
                for number in _lines_in_functions(source) & by_number.keys():
                    reached[lines[number - 1].strip()].update(by_number[number])
        return reached

    def tests_for(self, mutant):
        """The tests that could catch it, with the likeliest and quickest first."""
        source = (COPY / mutant.file).read_text("utf-8")
        reached, texts = self._tests_by_line(mutant.file), source.splitlines()
        called = _lines_in_functions(source)

        def reaching(lines):
            return {test for line in lines for test in reached[texts[line - 1].strip()]}

        # A line that runs on import, such as a constant's, is tried where its name is used.
        on_import = mutant.line not in called
        direct = reaching(called & _uses(source, mutant.line) if on_import else [mutant.line])
        # A cache or a shared fixture may hide that a test depends on the line.
        same_file = reaching(called)
        subject = "firmware" if mutant.file.parts[0] == "firmware" else mutant.file.parts[1]
        costs, cases = {}, Counter()
        for test, seconds in sorted(self.seconds.items(), key=lambda each: each[1]):
            is_near = test.startswith((f"tests/{subject}/", f"tests/test_{subject}"))
            if test in direct or (on_import and test.startswith(PURITY_TESTS)):
                odds = 1 if is_near else 3
            elif is_near and test in same_file:
                odds = 30
            elif (on_import or not direct) and (is_near or test in same_file or not same_file):
                odds = 60
            else:
                continue
            # Another case of the same test or file is less likely to see something new.
            function, file = test.partition("[")[0], test.partition("::")[0]
            cases.update((function, file))
            costs[test] = (seconds + 0.05) * odds * cases[function] * cases[file] ** 0.5
        return sorted(costs, key=costs.get)


@cache
def _lines_in_functions(source):
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    return {line for f in functions for line in range(f.body[0].lineno, f.end_lineno + 1)}


def _uses(source, line):
    """The lines that mention what the statement at this line defines."""
    mentions = defaultdict(set)
    for number, text in enumerate(source.splitlines(), 1):
        for word in re.findall(r"\w+", text):
            mentions[word].add(number)
    names = (
        node.id if isinstance(node, ast.Name) else node.name
        for statement in ast.parse(source).body
        if statement.lineno <= line <= statement.end_lineno
        for node in ast.walk(statement)
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    )
    return {number for name in names for number in mentions[name]}
