"""Windows Python under Debian's Wine, with the project's packages. All of it is kept in one folder under build/."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory

from installer import screen, start, uv

PYTHON_VERSION = "3.12"
_CONSTRAINTS = start.ROOT / "installer" / "windows" / "wine-constraints.txt"
# Not the `wine` script, which asks for 32-bit packages at every call.
_WINE = "/usr/lib/wine/wine64"
_DEBIAN_TOOLS = {"wineserver": "wine", _WINE: "wine64", "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64"}
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
# No offer to download Mono or Gecko, no entry in the builder's menus, no dialog after a crash. Microsoft's C library.
_LIBRARIES = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b"


def require_tools() -> None:
    if sys.platform != "linux" or os.uname().machine != "x86_64":
        sys.exit("Wine is used on x86-64 Linux only. On Windows itself, use the ordinary build and test commands.")
    if not shutil.which("micromamba"):
        sys.exit(
            "This needs micromamba, to fetch conda-forge's Windows Python. It is a single program: follow "
            '"Micromamba Installation" in the Mamba manual, or run "conda install -c conda-forge micromamba". '
            "Put it on your PATH, and run this again."
        )
    missing = start.missing_packages(window=False) + start.missing_tools(_DEBIAN_TOOLS | screen.DEBIAN_TOOLS)
    start.install_debian_packages(missing + ["fonts-dejavu-core"] * (not _FONTS.exists()))


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """One Wine prefix. Its programs see the Linux files as drive Z."""

    def __init__(self, folder: Path, display: str) -> None:
        self.folder = folder
        self.drive_c = folder / "prefix" / "drive_c"
        self.python = folder / "python" / "python.exe"
        # Those of the builder's Python and Qt name Linux paths and plugins.
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "QT_", "PIP_"))
        }
        self.environment = inherited | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",  # or Wine cannot name files outside ASCII
            "WINEPREFIX": str(self.drive_c.parent),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LIBRARIES,
        }

    def launch(self, *command: str | Path, **variables: str) -> subprocess.Popen[bytes]:
        """Start a Windows program in the checkout."""
        # Python cannot start if Wine hands it a Linux file or terminal as a standard stream.
        return subprocess.Popen(
            [_WINE, *command],
            cwd=start.ROOT,
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def call(self, *command: str | Path, **variables: str) -> int:
        """Run it to its end, showing what it prints. Gives its exit code."""
        with self.launch(*command, **variables) as program:
            _relay(program)
        return program.returncode

    def call_python(self, *arguments: str | Path) -> int:
        home = self.python.parent
        folders = home, home / "Library" / "bin", home / "Scripts"
        return self.call(self.python, *arguments, WINEPATH=";".join(map(windows_path, folders)))

    def install_project(self, extra: str, editable: bool) -> None:
        packages = self.python.parent / "Lib" / "site-packages"
        uv.install(
            *("--python-platform=windows", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"),
            *("--target", packages, "--requirements=pyproject.toml", f"--extra={extra}", "--constraints", _CONSTRAINTS),
        )
        offline = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"
        if self.call_python("-m", "pip", "install", "--quiet", *offline, *["--editable"] * editable, "."):
            sys.exit("The project could not be installed under Wine.")

    def has_registry_key(self, key: str) -> bool:
        return self._quietly(_WINE, "reg", "query", key, check=False) == 0

    def _quietly(self, *command: str, check: bool = True) -> int:
        """Wine's services outlive the command that starts them, so they must not be given a pipe to hold open."""
        nothing = subprocess.DEVNULL
        ran = subprocess.run(command, env=self.environment, stdin=nothing, stdout=nothing, stderr=nothing, check=check)
        return ran.returncode

    def _set_up(self) -> None:
        done = self.folder / "ready"
        if done.exists():
            return
        start.say(f"Setting up Wine and Windows Python in {self.folder}")
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        _fetch_python(self.python.parent)
        self._quietly(_WINE, "winecfg", "-v", "win10")
        self._quietly("wineserver", "--wait")
        system = self.drive_c / "windows" / "system32"
        (system / "ucrtbase.dll").unlink()
        shutil.copy(self.python.with_name("ucrtbase.dll"), system)  # Wine's lacks functions that NumPy calls
        _link_random_numbers(system / "bcryptprimitives.dll")
        shutil.copytree(_FONTS, self.drive_c / "windows" / "Fonts", dirs_exist_ok=True)  # for Qt's offscreen platform
        done.touch()


@contextmanager
def running_wine(name: str) -> Iterator[Wine]:
    """The prefix of that name, set up if need be, on a screen of its own. Its programs end with the block."""
    import fcntl  # not above, as build.py is also run on Windows

    start.BUILD.mkdir(exist_ok=True)
    with (start.BUILD / f"{name}.lock").open("w") as lock, screen.virtual_screen() as display:
        fcntl.flock(lock, fcntl.LOCK_EX)  # a second command waits, or each would end the other's programs
        wine = Wine(start.BUILD / name, display)
        try:
            wine._set_up()
            wine._quietly("wineserver", "--persistent")
            wine._quietly(_WINE, "wineboot")
            yield wine
        finally:
            wine._quietly("wineserver", "--kill", check=False)


def _relay(program: subprocess.Popen[bytes]) -> None:
    """Until the program ends, and not until the pipe closes: any service that Wine starts meanwhile holds it too."""
    assert program.stdout
    while True:
        has_ended = program.poll() is not None
        if select([program.stdout], [], [], 0.2)[0]:
            if not (printed := os.read(program.stdout.fileno(), 1 << 16)):
                return
            sys.stdout.buffer.write(printed)
            sys.stdout.buffer.flush()
        elif has_ended:
            return


def _fetch_python(home: Path) -> None:
    create = "micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--override-channels", "-c", "conda-forge"
    places = ["--root-prefix", str(start.BUILD / "micromamba"), "--prefix", str(home)]
    subprocess.run([*create, *places, f"python={PYTHON_VERSION}", "pip", "setuptools"], check=True)
    # micromamba puts pure Python packages where a Linux Python would look.
    misplaced = home / "lib" / f"python{PYTHON_VERSION}" / "site-packages"
    shutil.copytree(misplaced, home / "Lib" / "site-packages", dirs_exist_ok=True)
    shutil.rmtree(home / "lib")
    (home / "DLLs" / "_wmi.pyd").unlink()  # it fails under Wine, and `platform` manages without it
    # Wine 8 lacks this call. Without it, shutil copies in its usual way.
    (home / "Lib" / "sitecustomize.py").write_text("import _winapi\n\ndel _winapi.CopyFile2\n")


def _link_random_numbers(library: Path) -> None:
    """Wheels written in Rust call ProcessPrng, which Wine 8 has only under an older name."""
    with TemporaryDirectory() as folder:
        exports, empty = Path(folder, "exports.def"), Path(folder, "empty.o")
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(["x86_64-w64-mingw32-as", "-o", empty], input=b"", check=True)
        subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, empty, exports], check=True)
