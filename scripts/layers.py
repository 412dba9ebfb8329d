"""Checks the order of the library's folders, and what each may include."""

import re
import sys
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent.parent / "lib/palkiln"
FOLDERS = """base color palette image quantize colormap analysis atlas preview compose bake formats
    platform report options sources plan jobs project""".split()
# The files above the folders, each with the last folder that it may include.
HOMES = dict.fromkeys(["values.h", "options.h", "core.h", "core.cpp", "interface.h"], "formats")
HOMES |= dict.fromkeys(["palkiln.h", "palkiln.cpp"], "project")
SYSTEM = r"sys/|unistd|fcntl|dlfcn|dirent|poll|fnmatch|malloc|csignal|windows|uv\.h"
INNER = r"posix|windows|web|descriptor|event_loop|system"
HEAVY = r"Eigen|CLI|OpenImageIO|nlohmann|toml|hwy|tbb|oneapi"
THREADS = r"thread>|future>|pthread\.h>|oneapi/|tbb/"
OPENS_FILES = r'#include ("palkiln/platform/(?:files|folder_watch).h"|<fstream>)'


def faults_of(path: Path) -> list[str]:
    parts = path.relative_to(LIBRARY).parts
    text = path.read_text()
    rank = FOLDERS.index(HOMES.get(parts[0], parts[0]))
    included = re.findall(r'#include "palkiln/(\w+)/', text)
    faults = [name for name in included if FOLDERS.index(name) > rank]
    if parts[0] != "platform" and parts != ("base", "pages.cpp"):
        faults += re.findall(f'#include (<(?:{SYSTEM}).*|"palkiln/platform/(?:{INNER}).*)', text)
    if parts[0] != "platform" and rank < FOLDERS.index("options"):
        faults += re.findall(OPENS_FILES, text)
    if rank < FOLDERS.index("platform"):
        faults += re.findall(f'#include ("palkiln/palkiln.h"|<(?:{THREADS}).*)', text)
    if path.suffix == ".h":
        faults += re.findall(f"#include <({HEAVY})", text)
    return [f"{path}: must not include {name}" for name in faults]


if __name__ == "__main__":
    sources = [path for path in sorted(LIBRARY.glob("**/*")) if path.suffix in (".h", ".cpp")]
    if not sources:
        sys.exit(f"{LIBRARY}: there are no sources to check")
    sys.exit("\n".join(fault for path in sources for fault in faults_of(path)) or 0)
