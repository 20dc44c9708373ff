"""Builds the Windows installer under Wine, then tries it as a user would. build.py --windows runs this."""

import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import screen
from installer.freezing import NAME, SAMPLE, TITLE
from installer.packing import DIST, pack_nsis
from installer.start import say, stopping_at_a_failed_step
from installer.wine import Wine, running_wine, windows_path
from workbench.core.user_folders import HOME_VARIABLE

_REGISTRY_KEYS = (
    r"HKCU\Software\Classes\.dedupe",
    r"HKCU\Software\Classes\DedupeWorkbench.Project",
    r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\DedupeWorkbench",
)
_MOST_SECONDS_FOR_A_STEP = 180


def main() -> None:
    with running_wine("wine-build") as wine, TemporaryDirectory() as scratch:
        setup = build(wine)
        say("Installing it")
        require(wine.call(setup, "/S") == 0 and all(traces(wine).values()), "The installer failed.")
        [program] = installed_folders(wine)
        say("Running the sample by command")
        try_command(wine, program, Path(scratch, "command"))
        say("Running the sample in the window")
        try_window(wine, program, Path(scratch, "window"), picture := wine.folder / "window.png")
        say("Uninstalling")
        wine.call(program / "uninstall.exe", "/S")  # which hands over to a copy of itself
        wait_until(lambda: not any(traces(wine).values()), "the uninstaller to remove everything")
    say(f"Built and tried {setup} ({setup.stat().st_size / 1e6:.0f} MB). {picture} shows its window.")


def build(wine: Wine) -> Path:
    wine.install_project("build", editable=False)
    say("Freezing the program under Wine")
    work = windows_path(wine.folder)
    require(wine.call_python("-m", "installer.freezing", work, work) == 0, "The program could not be frozen.")
    program = wine.folder / NAME
    for library in program.rglob("*.dll"):
        require(b"Wine builtin DLL" not in library.read_bytes()[:256], f"Wine's own {library.name} was bundled.")
    say("Packing the installer")
    DIST.mkdir(exist_ok=True)
    return pack_nsis(program, wine.folder / "icon.ico", DIST)


def installed_folders(wine: Wine) -> list[Path]:
    return list(wine.drive_c.glob(f"users/*/AppData/Local/Programs/{TITLE}"))


def traces(wine: Wine) -> dict[str, bool]:
    """Whether each thing that the installer makes is there."""
    shortcuts = wine.drive_c.glob(f"users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{TITLE}.lnk")
    keys = {key: wine.has_registry_key(key) for key in _REGISTRY_KEYS}
    return {"folder": bool(installed_folders(wine)), "shortcut": any(shortcuts), **keys}


def try_command(wine: Wine, program: Path, home: Path) -> None:
    on_linux, on_windows = home / "linux", home / "windows"
    command: list[Path | str] = [Path(sys.executable).with_name(NAME), "run", SAMPLE, "--out", on_linux]
    subprocess.run(command, env={HOME_VARIABLE: str(home)}, stdout=subprocess.DEVNULL, check=True)
    arguments = "run", windows_path(SAMPLE), "--out", windows_path(on_windows)
    code = wine.call(program / f"{NAME}.exe", *arguments, **{HOME_VARIABLE: windows_path(home)})
    require(code == 0, "The installed command failed.")
    expected, found = ({file.name: file.read_bytes() for file in out.glob("*.csv")} for out in (on_linux, on_windows))
    require(bool(expected) and found == expected, "The installed command's lists differ from those made on Linux.")


def try_window(wine: Wine, program: Path, home: Path, picture: Path) -> None:
    display = wine.environment["DISPLAY"]
    running = wine.launch(program / f"{NAME}-window.exe", "--sample", **{HOME_VARIABLE: windows_path(home)})
    try:
        title = f"{SAMPLE.name}.*{TITLE}"
        wait_until(lambda: screen.has_window(display, title) or running.poll() is not None, "the window to open")
        require(running.poll() is None, f"The window did not open: exit code {running.returncode}.")
        screen.press(display, title, "F5")
        wait_until(lambda: any(map(has_results, home.glob("projects/*.dedupe"))), "the window's run to finish")
        wait_until(lambda: screen.is_still(display), "the window to show the results")
    finally:
        picture.write_bytes(screen.picture(display))
    screen.press(display, title, "ctrl+q")
    wait_until(lambda: running.poll() is not None, "the window to close")
    require(running.returncode == 0, f"The window ended with exit code {running.returncode}.")


def has_results(project: Path) -> bool:
    with closing(sqlite3.connect(f"{project.as_uri()}?immutable=1", uri=True)) as database:
        return bool(database.execute("SELECT 1 FROM records WHERE name = 'run.json'").fetchone())


def wait_until(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + _MOST_SECONDS_FOR_A_STEP
    while not is_done():
        require(time.monotonic() < deadline, f"Gave up waiting for {what}.")
        time.sleep(1)


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(fault)


if __name__ == "__main__":
    with stopping_at_a_failed_step():
        main()
