"""Writes the settings, the bundle and the boot hook to a card, in an order that is safe to cut."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ekbox.config.settings import ConfigError, Settings
from ekbox.config.text import read_bytes
from ekbox.sdcard import InstallError, boot_files, partition, parts, payload, start


@dataclass(frozen=True)
class Plan:
    """What will be written to a card that has passed its checks, apart from the bundle."""

    boot: Path
    settings: Settings
    settings_file: bytes
    boot_config: bytes
    had_settings: bool


def check(boot: Path) -> None:
    partition.check(boot)
    boot_files.check_hook_would_run(boot)


def plan(boot: Path, request: parts.Request) -> Plan:
    file = boot / parts.SETTINGS_NAME
    try:
        old = read_bytes(file) if file.exists() else None
    except ConfigError as error:
        raise InstallError(f"{file}: {error}") from error
    content, settings = parts.settle(old, request, file)
    config = boot_files.with_block((boot / "config.txt").read_bytes(), settings)
    return Plan(boot, settings, content, config, had_settings=old is not None)


def files_for(plan: Plan, wheel_folder: Path, imports: dict[str, bytes]) -> dict[str, bytes]:
    """The bundle and any backups, by their paths on the card. A card without room is refused."""
    files = {start.SOURCE: payload.as_zip(), parts.SETTINGS_NAME: plan.settings_file}
    files |= {name: file.read_bytes() for name, file in payload.in_folder(wheel_folder).items()}
    files[start.SUMS] = b"".join(start.checksum_line(*file) for file in files.items())
    files = {f"{start.BUNDLE}/{name}": content for name, content in files.items()} | imports
    freed = sum(file.stat().st_size for file in (plan.boot / start.BUNDLE).rglob("*"))
    partition.check_room(plan.boot, sum(map(len, files.values())) - freed)
    return files


def write(plan: Plan, files: dict[str, bytes], progress: Callable[[], None]) -> None:
    boot = plan.boot
    bundle = plan.boot / start.BUNDLE
    boot_files.disarm(boot)
    if bundle.exists():
        shutil.rmtree(bundle, ignore_errors=True)  # macOS removes its own ._ files meanwhile
    for name, content in files.items():
        start.put(boot / name, content)
        progress()
    if damaged := start.damaged_file(bundle):
        raise InstallError(f"{bundle / damaged} did not read back as written. Try another card.")
    (boot / start.IMPORT).mkdir(exist_ok=True)
    (boot / start.ATTEMPTS).unlink(missing_ok=True)
    start.put(boot / start.HOOK, Path(start.__file__).read_text(encoding="utf-8").encode())
    start.put(boot / parts.SETTINGS_NAME, plan.settings_file)
    # With this the screen works, and the buzzer is silent, from the very first start.
    start.put(boot / "config.txt", plan.boot_config)
    boot_files.arm(boot)
