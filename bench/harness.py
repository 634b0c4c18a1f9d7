"""What the benchmarks share: their inputs, their peers, and the timing of whole processes."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

BENCH = Path(__file__).resolve().parent
INLAY = BENCH.parent / "inlay"
BASE_MB = 500
MOST_SECONDS = 60
# A timed command is given its output's path, which the shell calls $0.
TO_FILE = ["sh", "-c"]


@dataclass
class Measure:
    seconds: float
    peak_mb: float
    output: Path


def make_input(name: str, folder: Path, seed: int) -> Path:
    base, _, size = name.partition("@")
    path = folder / (f"{size}mb-{base}" if size else base)
    if path.exists():
        return path
    if not size and not base.startswith(("late-", "small-")) and not base.endswith(".gz"):
        subprocess.run([BENCH / "make-data", folder, base, "--seed", str(seed)], check=True, stdout=sys.stderr)
        return path
    source = make_input(base.removeprefix("late-").removeprefix("small-").removesuffix(".gz"), folder, seed)
    draft = path.with_name("draft")
    with source.open("rb") as rows, gzip.open(draft, "wb", 6) if base.endswith(".gz") else draft.open("wb") as out:
        if source.suffix != ".jsonl":
            out.write(rows.readline())
        first_row = rows.tell()
        if base.startswith("small-"):
            out.writelines(islice(rows, 1000))
        for _ in range(0 if base.startswith("small-") else int(size or BASE_MB) // BASE_MB):
            rows.seek(first_row)
            shutil.copyfileobj(rows, out)
        if base.startswith("late-"):
            rows.seek(first_row)
            out.write(surprising(rows.readline().decode(), source.suffix).encode())
    return draft.rename(path)


def surprising(row: str, suffix: str) -> str:
    """The row with a word in its first column of integers."""
    is_json = suffix == ".jsonl"
    cells = json.loads(row) if is_json else dict(enumerate(row.rstrip("\n").split(",")))
    cells[next(key for key, cell in cells.items() if str(cell).isdigit() and not str(cell).startswith("0"))] = "unknown"
    return (json.dumps(cells) if is_json else ",".join(cells.values())) + "\n"


def run_once(command: list[str | Path], output: Path) -> Measure | None:
    """Returns None if the tool refuses the input, or takes too long."""
    for old in output.parent.glob(f"{output.name}*"):
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    os.sync()  # so that no run pays for the writes of the one before
    start = time.perf_counter()
    child = subprocess.Popen([*command, output], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    limit = threading.Timer(MOST_SECONDS, child.kill)
    limit.start()
    _, status, usage = os.wait4(child.pid, 0)
    limit.cancel()
    return Measure(time.perf_counter() - start, usage.ru_maxrss / 1024, output) if status == 0 else None


def measure(commands: dict[str, list[str | Path]], folder: Path, runs: int, ending: str = "parquet") -> dict[str, Measure]:
    """Runs the tools in turn, and keeps each one's best time and highest peak."""
    best: dict[str, Measure] = {}
    for run in range(runs):
        for tool, command in commands.items():
            found = run_once(command, folder / f"out-{tool}.{ending}") if run == 0 or tool in best else None
            if found:
                known = best.get(tool, found)
                best[tool] = Measure(min(known.seconds, found.seconds), max(known.peak_mb, found.peak_mb), found.output)
    return best


def duckdb(sql: str, mode: str = "-csv") -> list[str | Path]:
    os.environ[variable := f"SQL{len(os.environ)}"] = sql
    return [*TO_FILE, f'exec duckdb {mode} -c "${variable}" >"$0"']


def library_command(folder: Path, program: str) -> list[str | Path]:
    """A user's program around the library: no JVM flags, no start-up cache."""
    subprocess.run([INLAY, "--version"], check=True, stdout=sys.stderr)
    build, jdk = (INLAY.parent / ".build/current").read_text().splitlines()
    tools, jar = Path(jdk.rsplit(" ", 1)[0], "bin"), INLAY.parent / ".build" / build / "lib/inlay.jar"
    subprocess.run([tools / "javac", "-cp", jar, "-d", folder, BENCH / f"{program}.java"], check=True)
    return [tools / "java", "-cp", f"{jar}:{folder}", program]


def find_peers(folder: Path) -> None:
    if not shutil.which("duckdb") or subprocess.run(["python3", "-c", "import pandas, polars, pyarrow, python_calamine, xlsxwriter"], stderr=subprocess.DEVNULL).returncode:
        if not (folder / "peers").exists():
            packages = ["python=3.12", "pyarrow", "polars", "duckdb-cli", "pandas", "python-calamine", "sqlite", "xlsxwriter"]
            subprocess.run(["micromamba", "create", "-qy", "-p", folder / "peers", "-c", "conda-forge", *packages], check=True)
        os.environ["PATH"] = f"{folder / 'peers/bin'}:{os.environ['PATH']}"


def cell(found: Measure | None) -> str:
    return f"{found.seconds:.2f} s, {found.peak_mb:,.0f} MB" if found else "-"
