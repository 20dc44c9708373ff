"""Follows a page's examples from top to bottom, in a folder that holds the sample lists.

An indented or `sh` block is commands, one a line. A `python` block is run, and sees the page's earlier ones. A `toml`
block is run as a job; if its first line is `# name.toml`, later commands can use that file. A `text` block is not run.
Commands that set up, test or build cannot be run from inside the tests, so they are only checked.
"""

import re
import runpy
import shlex
import shutil
import sys
import tomllib
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

from installer.packing import NAME, VERSION
from tests.docs.pages import ROOT, blocks
from workbench.cli import main

# Their arguments are their own business.
OTHER_PROGRAMS = {"git", "cd", "pip", "pytest", "ruff", "mypy", "lint-imports"}


class Accepted(Exception):
    pass


class Reader:
    def __init__(self):
        self.names = {}
        for place in ".", "resources/sample":
            shutil.copytree(ROOT / "resources" / "sample", place, dirs_exist_ok=True)

    def follow(self, page):
        for block in blocks(page):
            if block.type in ("fence", "code_block"):
                try:
                    self.try_example(block.info, block.content)
                except BaseException as error:
                    error.add_note(f"In the example at {page.name}:{block.map[0] + 1}")
                    raise

    def try_example(self, language, text):
        match language:
            case "" | "sh" | "bash":
                for line in text.replace("\\\n", " ").splitlines():
                    for command in line.split(" && "):
                        self.type(shlex.split(command, comments=True))
            case "python":
                exec(text, self.names)
            case "toml":
                named = re.match(r"# (\S+\.toml)", text)
                job = Path(named[1] if named else "job.toml")
                job.write_text(text, "utf-8")
                lists = [] if "sources" in tomllib.loads(text) else ["donors.csv"]
                self.type([NAME, "run", *lists, "--job", job.name, "--out", "from-the-job"])
            case _:
                assert language in ("text", "json"), f"nothing tries an example in {language}"

    def type(self, words):
        words = [re.sub(r"^\.venv/bin/", "", word).replace("python3", "python") for word in words]
        match words:
            case []:
                pass
            case ["python", "installer/start.py", "test", *_]:
                assert (ROOT / words[1]).is_file()
            case ["python", "installer/start.py", *arguments]:
                self.type([NAME, *(arguments or ["--sample"])])
            case ["dedupe-workbench", *arguments]:
                assert main(arguments) == 0, shlex.join(words)
            case ["python", "-m", "pytest" | "pip" | "venv", *_]:
                pass
            case ["python", "-m", module, *arguments]:
                spec = find_spec(module)
                assert spec, f"there is no module {module}"
                spec = find_spec(f"{module}.__main__") if spec.submodule_search_locations else spec
                check_arguments(Path(spec.origin), arguments)
            case ["python", script, *arguments]:
                check_arguments(ROOT / script, arguments)
            case ["sudo", "apt", "install" | "remove", package]:
                assert package == NAME or package.startswith(f"./dist/{NAME}_{VERSION}_")
            case ["xvfb-run", "-a", *command] | ["xvfb-run", *command]:
                self.type(command)
            case [program, *_]:
                assert Path(program).name in OTHER_PROGRAMS or (ROOT / program).is_file(), f"not a command: {words}"


def check_arguments(script, arguments):
    """Run a script only until it has parsed its arguments. One that has no parser need only exist."""
    if "ArgumentParser" not in script.read_text("utf-8"):
        return
    parse = ArgumentParser.parse_args

    def parse_and_stop(*given):
        parse(*given)
        raise Accepted

    with (
        patch.object(ArgumentParser, "parse_args", parse_and_stop),
        patch.object(sys, "argv", [str(script), *arguments]),
        patch.object(sys, "path", list(sys.path)),
    ):
        try:
            runpy.run_path(str(script), run_name="__main__")
        except Accepted:
            return
    raise AssertionError(f"{script} did not read its arguments")
