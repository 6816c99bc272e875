"""`make mutants`: plants small bugs one at a time, and counts how many the tests catch.

It works on a copy of the project in build/mutants, in a sandbox. A mutant meets the likeliest and
quickest tests first, until one fails or its time is up.
"""

import argparse
import contextlib
import difflib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.mutants import plugin, sandbox, survey
from tests.mutants.sample import sample
from tests.mutants.sandbox import CHECKOUT, COPY, WORK

EVERYTHING = ("ekbox", "firmware/installer")
NOT_STARTED = "an error on import"
SECONDS_TO_COLLECT = 120
# The stored pictures catch a bug without knowing what is right, so they are counted apart.
PICTURE_TEST = "test_the_manual_s_pictures_are_not_stale"
CAUGHT, PICTURED, MISSED = "caught", "seen only in a stored picture", "SURVIVED"


def rounds(tests, seconds, budget):
    """Collecting a file takes longer than most of its tests, so the first round is a small one."""
    first, rest, files = {}, {}, set()
    for test in tests:
        if seconds[test] > budget:
            continue
        budget -= seconds[test]
        files.add(test.partition("::")[0])
        is_early = not first or (len(files) <= 4 and len(first) < 40)
        (first if is_early else rest)[test] = 20 + 10 * seconds[test]
    return filter(None, (first, rest))


def first_failure(plan, mutant=None):
    """The test of the plan that fails or hangs, or what kept them all from starting."""
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        source, listing = Path(folder, "mutant.py"), Path(folder, "plan.json")
        listing.write_text(json.dumps(plan))
        mounts = ["--ro-bind", listing, plugin.PLAN]
        if mutant:
            source.write_text(mutant.source(mutant.file.read_text("utf-8")), "utf-8")
            mounts += ["--ro-bind", source, CHECKOUT / mutant.file]
        command = [*survey.PYTEST, "--exitfirst", "--tb=no", *survey.files_of(plan)]
        (started := Path(folder, "started")).write_text(NOT_STARTED)
        mounts += ["--bind", started, plugin.STARTED]
        with contextlib.suppress(subprocess.TimeoutExpired):
            patience = SECONDS_TO_COLLECT + sum(plan.values())
            result = sandbox.run(command, *mounts, timeout=patience, capture_output=True)
            if result.returncode == 0:
                return None
            if result.stderr.startswith(b"bwrap:"):
                sys.exit(result.stderr.decode())
        return started.read_text()


def catcher(mutant, plan, sound):
    """A test counts only if it passes without the mutant. Those known to do so are in `sound`."""
    while plan and (test := first_failure(plan, mutant)):
        if test == NOT_STARTED or test in sound or not first_failure({test: plan[test]}):
            sound.add(test)
            return test
        print(f"{test} fails by itself", flush=True)
        plan = {later: plan[later] for later in list(plan)[list(plan).index(test) + 1 :]}
    return None


def change(mutant):
    original = mutant.file.read_text("utf-8")
    lines = difflib.unified_diff(original.splitlines(), mutant.source(original).splitlines(), n=0)
    return "\n".join(list(lines)[3:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=EVERYTHING)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seconds", type=float, default=60, help="of tests, for each mutant")
    parser.add_argument("--tests", nargs="+", default=(), help="use only these files or folders")
    parser.add_argument("--again", action="store_true", help="survey only the tests that are new")
    arguments = parser.parse_args()
    if not shutil.which("bwrap"):
        sys.exit("Mutants run only in a sandbox, which needs Linux and the package bubblewrap.")
    if not arguments.again:
        shutil.rmtree(survey.SURVEYS, ignore_errors=True)
    survey.SURVEYS.mkdir(parents=True, exist_ok=True)
    collected = survey.copy_project(arguments.tests)
    pictures = {test: SECONDS_TO_COLLECT for test in collected if PICTURE_TEST in test}
    all_tests = [test for test in collected if test not in pictures]
    survey.take(all_tests, arguments.jobs)
    os.chdir(COPY)
    surveyed, sound = survey.Survey(all_tests), set()
    print(f"{len(surveyed.seconds)} of {len(all_tests)} tests can be used", flush=True)

    def outcome_of(mutant, tests):
        plans = rounds(tests, surveyed.seconds, arguments.seconds)
        if cause := next(filter(None, (catcher(mutant, plan, sound) for plan in plans)), None):
            outcome, detail = CAUGHT, f" by {cause}"
        else:
            outcome = PICTURED if catcher(mutant, pictures, sound) else MISSED
            detail = f"\n{change(mutant)}"
        print(f"{mutant.file}:{mutant.line} {outcome}{detail}", flush=True)
        return outcome

    mutants = sample(arguments.paths, arguments.count, arguments.seed)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        count = Counter(pool.map(outcome_of, mutants, map(surveyed.tests_for, mutants)))
    print(
        f"Seed {arguments.seed}: {count[CAUGHT]} of {len(mutants)} caught "
        f"({count[CAUGHT] / len(mutants):.0%}), and {count[PICTURED]} more by the stored pictures"
    )


main()
