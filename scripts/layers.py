"""Checks that a folder of the library includes only those above it, that only base/ calls the
platform, and that no header brings in a heavy library."""

import re
import sys
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent.parent / "lib/palkiln"
FOLDERS = """base color palette image quantize colormap analysis atlas preview formats report
    pipeline""".split()
PLATFORM = r"sys/|unistd|fcntl|dlfcn|dirent|poll|windows"
HEAVY = r"Eigen|CLI|OpenImageIO|nlohmann|toml|hwy|tbb|oneapi"


def faults_of(path: Path) -> list[str]:
    folder = path.relative_to(LIBRARY).parts[0]
    text = path.read_text()
    below = FOLDERS[FOLDERS.index(folder) + 1 :]
    faults = [name for name in re.findall(r'#include "palkiln/(\w+)/', text) if name in below]
    if folder != "base":
        faults += re.findall(f"#include <({PLATFORM})", text)
    if path.suffix == ".h":
        faults += re.findall(f"#include <({HEAVY})", text)
    return [f"{path}: must not include {name}" for name in faults]


if __name__ == "__main__":
    sources = [path for path in sorted(LIBRARY.glob("*/**/*")) if path.suffix in (".h", ".cpp")]
    sys.exit("\n".join(fault for path in sources for fault in faults_of(path)) or 0)
