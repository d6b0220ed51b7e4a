"""The folders in which the app keeps a user's work without being asked."""

from pathlib import Path

from platformdirs import user_state_path

from core.basics.files import about


def state_folder(name: str) -> Path:
    return user_state_path("perceptron-tui") / name


def make_private(folder: Path) -> None:
    with about(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def latest_first(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    except OSError:
        return []


def practice_folder() -> Path:
    return state_folder("practice")


def unfinished_practice() -> list[Path]:
    """Here, so that the app can look as it starts without loading the marking."""
    return latest_first(practice_folder(), "*.json")
