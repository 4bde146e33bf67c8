"""Runs a build or run command, and notes your code as it was: python snapshot.py -- COMMAND...

The source files that changed, the time and the exit status are added to studytrail-snapshots.jsonl in the
working folder. The command itself, its input and its output are not recorded. Nothing is sent anywhere.
It needs only Python, 3.8 or later.
"""

# pathlib is not used: it takes longer to load than the rest takes to run.
from __future__ import annotations

import json
import os
import re
import signal
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from itertools import islice

LOG = "studytrail-snapshots.jsonl"
MOST_FILES = 1000
MOST_FOLDERS = 2000
LARGEST_FILE = 200_000
# Settings files (.env, .json, .yaml and so on) are not here, since that is where secrets are kept.
SOURCE = set(
    "py java c h cc cpp cxx hpp cs js mjs cjs jsx ts tsx go rs rb php kt swift scala r jl m sql html css "
    "vue svelte hs ml lua pl dart rkt scm lisp clj ex erl f90 pas asm s v sv vhd pde ino sh".split()
)
NOT_THEIRS = set(
    "node_modules bower_components venv env site-packages vendor third_party build dist target out obj "
    "bin __pycache__ pods renv".split()
)
WILDCARDS = {"**/": "(.*/)?", "**": ".+", "*": "[^/]*", "?": "[^/]"}
SECRET_FILE = re.compile(
    r"(?i)secret|credential|api_?keys?|^(passwords?|tokens?|keys|local_settings|wp-config)\.|\.min\."
)
# What is in the first group stays: a name given a quoted value, a shell variable, an address, known keys.
SECRETS = (
    r"""(?i)((?:passw(?:or)?d|pwd|secret|token|(?:api|access|private)[_-]?key|authorization)"""
    r"""\w{0,40}["'\]]{0,2}(?: ?: ?\w{1,20})?[ \t]{0,20}(?::=|=>|[:=, ])[ \t]{0,20}[rbf]?(["'`]))"""
    r"""[^"'`\n]{4,}(?=\2)""",
    r"""(?m)^((?:export )?\w{0,40}(?:PASSWORD|SECRET|TOKEN|_KEY)\w{0,40}=)[^\s"'$]+""",
    r"(://[^\s:/@]{1,80}:)[^\s/@]{1,200}(?=@)",
    r"()\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abp]-|AKIA|AIza|hf_|eyJ)[\w.-]{16,}",
)
SECRET_HINTS = (
    "passw pwd secret token key authoriz :// sk- k_live ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat xox akia "
    "aiza hf_ eyj"
).split()


def part_pattern(part: str) -> str:
    """The pattern for a wildcard, a set in brackets, or one character, which may follow a backslash."""
    if part in WILDCARDS:
        return WILDCARDS[part]
    if len(part) > 2:
        return part.replace("[!", "[^")
    return re.escape(part[-1])


def ignore_rules(folder: str, file: str = ".gitignore") -> list[tuple[re.Pattern[str], bool]]:
    """Each of Git's rules as a pattern for whole paths, where a folder's ends in /, and whether it ignores."""
    try:
        with open(os.path.join(folder, file), encoding="utf-8-sig", errors="replace") as stream:
            lines = [line.strip() for line in stream]
    except OSError:
        return []
    rules = []
    for line in lines:
        glob = line.lstrip("!")
        if not glob.strip("/") or line.startswith("#"):
            continue
        parts = re.findall(r"\*\*/?|\[!?\w[\w-]*\]|\\?.", glob.strip("/"))
        base = re.escape(slashed(folder).rstrip("/") + "/")
        # A rule with no slash before its end holds at any depth.
        depth = "" if "/" in glob.rstrip("/") else "(.*/)?"
        body = "".join(map(part_pattern, parts))
        end = "/" if glob.endswith("/") else "/?"
        ignores = not line.startswith("!")
        rules.append((re.compile(base + depth + body + end), ignores))
    return rules


def inherited_rules(folder: str) -> list[tuple[re.Pattern[str], bool]]:
    """The rules that reach a folder from the Git repository that it is in."""
    rules: list[tuple[re.Pattern[str], bool]] = []
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return []
        folder = os.path.dirname(folder)
        rules = ignore_rules(folder) + rules
    return ignore_rules(folder, ".git/info/exclude") + rules


def slashed(path: str) -> str:
    return path.replace(os.sep, "/")


def source_files(root: str) -> Iterator[str]:
    pending = [(root, inherited_rules(root))]
    for folder, rules in pending:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            continue
        if any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            continue
        rules = rules + ignore_rules(folder)
        for entry in entries:
            name = entry.name.lower()
            path = slashed(entry.path)
            if entry.is_dir():
                path += "/"
            # The last rule that matches decides.
            verdicts = (ignores for pattern, ignores in reversed(rules) if pattern.fullmatch(path))
            ignored = next(verdicts, False)
            if ignored or name.startswith(".") or entry.is_symlink() or SECRET_FILE.search(name):
                continue
            if entry.is_dir():
                if name not in NOT_THEIRS and len(pending) < MOST_FOLDERS:
                    pending.append((entry.path, rules))
            elif (
                entry.is_file()
                and os.path.splitext(name)[1][1:] in SOURCE
                and entry.stat().st_size <= LARGEST_FILE
                and entry.path != os.path.abspath(__file__)
            ):
                yield entry.path


def without_secrets(code: str) -> str:
    if "PRIVATE KEY" in code:
        code = re.sub(
            r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*-----|\Z)", "[removed]", code
        )
    # The patterns are slow, so they see only the lines that have a hint of a secret.
    lowered = code.lower()
    hints = [hint for hint in SECRET_HINTS if hint in lowered]
    lines = code.split("\n")
    lowered_lines = lowered.split("\n")
    suspect_lines = {at for hint in hints for at, line in enumerate(lowered_lines) if hint in line}
    for at in suspect_lines:
        for pattern in SECRETS:
            lines[at] = re.sub(pattern, r"\1[removed]", lines[at])
    return "\n".join(lines)


def last_seen() -> dict[str, int]:
    """Each file's checksum at the last run. Where that cannot be read, every file is recorded again."""
    try:
        with open(LOG, "rb") as stream:
            stream.seek(max(os.path.getsize(LOG) - 400 * MOST_FILES, 0))
            _, _, after_end_mark = stream.read().rpartition(b'"", ')
            return dict(json.loads(b"{" + after_end_mark)["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def look() -> dict[str, object]:
    before = last_seen()
    root = os.getcwd()
    changed = {}
    files = {}
    for path in islice(source_files(root), MOST_FILES):
        try:
            with open(path, "rb") as stream:
                content = stream.read()
        except OSError:
            continue
        if b"\0" not in content:
            name = slashed(path[len(root) :]).lstrip("/")
            files[name] = zlib.crc32(content)
            if before.get(name) != files[name]:
                changed[name] = without_secrets(content.decode("utf-8-sig", "replace"))
    # `end` marks where `last_seen` can start reading, since no text in JSON has two quotation marks in a row.
    return {"changed": changed, "end": "", "files": files}


def run(command: list[str]) -> int:
    if os.name == "nt":
        # Windows finds npm.cmd and the like only by their full names.
        from shutil import which

        command = [which(command[0]) or command[0], *command[1:]]
    try:
        # Open files are handed on, for make's job server.
        process = subprocess.Popen(command, close_fds=False)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        return 127 if isinstance(error, FileNotFoundError) else 126
    # The terminal sends Ctrl-C to the command too, which decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    return process.wait()


def main() -> None:
    command = sys.argv[2:] if sys.argv[1:2] == ["--"] else sys.argv[1:]
    if not command:
        sys.exit("Usage: python snapshot.py -- COMMAND...")
    now = time.time()
    status = None
    started = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(now)) + f".{int(now % 1 * 1000):03}Z"
    try:
        code = look()
        status = run(command)
        line = json.dumps({"studytrail": 1, "time": started, "action": "snapshot", "status": status, **code})
        with open(LOG, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(line.encode() + b"\n")
    except (OSError, re.error) as error:
        print(f"snapshot.py could not record this run: {error}", file=sys.stderr)
    if status is None:
        status = run(command)
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    sys.exit(status)


if __name__ == "__main__":
    main()
