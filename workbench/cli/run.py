"""Dedupe lists and write the output files, without the window."""

import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.cli.run_summary import suspect_lists, tell_summary
from workbench.cli.terminal import progress_bar
from workbench.core.disk import scratch_file
from workbench.core.errors import InputError
from workbench.core.progress import Progress

if TYPE_CHECKING:
    from workbench.project.project import Project
    from workbench.settings.schema import Settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE", help="lists to dedupe, or one .dedupe project")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the output files")
    parser.add_argument("--job", type=Path, metavar="JOB.toml", help="a file of settings, which may name the lists")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting, such as tightness=loose"
    )
    parser.add_argument(
        "--suppress", action="append", default=[], type=Path, metavar="FILE", help="a list of people not to mail"
    )
    parser.add_argument("--save-project", type=Path, metavar="PROJECT", help="also save a project, to review later")


def execute(arguments: Namespace) -> int:
    opening = _saved_project if any(map(_is_project, arguments.paths)) else _new_project
    with progress_bar() as progress, closing(opening(arguments, progress.part(0, 0.1))) as project:
        target = project.save_target(arguments.save_project) if arguments.save_project else None
        project.adopt(project.run_task(last=True)(progress.part(0.1, 0.85)))
        if target:
            arguments.save_project.parent.mkdir(parents=True, exist_ok=True)
            project.adopt(project.save_to_task(target)(progress.part(0.85, 0.85)))
        summary = project.export_task(arguments.out)(progress.part(0.85, 1))
        warnings = suspect_lists(project)
    tell_summary(summary, warnings, arguments.out)
    return 0


def _is_project(path: Path) -> bool:
    return path.suffix.lower() == ".dedupe"


def _saved_project(arguments: Namespace, progress: Progress) -> "Project":
    from workbench.project.project import Project

    if len(arguments.paths) > 1:
        raise InputError("Give either lists or one project, not both: a project names its own lists.")
    project = Project.open(arguments.paths[0], progress, read_only=True)
    project.set_settings(_settings(project.settings, arguments))
    _check_before_the_work(project.settings, arguments)
    return project


def _new_project(arguments: Namespace, progress: Progress) -> "Project":
    """The lists are read while the engine loads, since reading leaves Python idle."""
    from workbench.core.store.store import Store
    from workbench.project.memory import check_paging_folder, under_limits
    from workbench.project.sources.readings import Reading, read_all
    from workbench.settings.schema import Settings

    settings, store = _settings(Settings(), arguments), Store()
    _check_before_the_work(settings, arguments)
    check_paging_folder(settings)
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(import_module, "workbench.project.project")
        with under_limits("Reading", store, settings, progress) as watched:
            readings = read_all(list(map(Reading, settings.sources)), settings.normalise, store, watched)
        if problem := next((one.held for one in readings if isinstance(one.held, InputError)), None):
            raise problem
        project: Project = loading.result().Project(settings, store=store, readings=readings)
    return project


def _check_before_the_work(settings: "Settings", arguments: Namespace) -> None:
    _check_writable(arguments.out)
    if settings.engine.debug_log:
        from workbench.project.debug_log import log_path

        print(f"Note: The debug log {log_path()} holds personal data.", file=sys.stderr)
    if arguments.save_project:
        if not _is_project(arguments.save_project):
            raise InputError(f"A project's name ends in .dedupe, and {arguments.save_project} does not.")
        _check_writable(arguments.save_project.parent)


def _settings(settings: "Settings", arguments: Namespace) -> "Settings":
    """The project's settings or the job's, then the named files, then each `--set` in turn."""
    from workbench.settings.editing import with_assignment, with_value
    from workbench.settings.job import load_job
    from workbench.settings.sources import Source

    sources = list(settings.sources)
    if arguments.job:
        settings = load_job(arguments.job)
        sources = list(settings.sources) or sources
    named = [Source(str(path.absolute())) for path in arguments.paths if not _is_project(path)]
    named += [Source(str(path.absolute()), role="suppress") for path in arguments.suppress]
    for source in named:
        same = next((one for one in sources if Path(one.path).resolve() == Path(source.path).resolve()), None)
        if same is None:
            sources.append(source)
        elif (same.role == "suppress") != (source.role == "suppress"):
            raise InputError(f"{source.path} cannot be both a list to mail and a suppression list.")
    settings = with_value(settings, "sources", sources)
    for assignment in arguments.set:
        settings = with_assignment(settings, assignment)
    if all(source.role == "suppress" for source in settings.sources):
        raise InputError("There is no list to dedupe. Name a file, or a job that has [[sources]].")
    return settings


def _check_writable(folder: Path) -> None:
    """Refuse before the long work, and without making the folder."""
    try:
        nearest = next((place for place in (folder, *folder.absolute().parents) if place.exists()), None)
        if nearest is None:
            raise InputError(f"The drive of {folder} does not exist.")
        scratch_file(nearest).close()
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be written: {error.strerror}.") from None
