"""The generated headers and copybooks, against the values and layouts in IBM's ibmmq package."""

import importlib.util
import re
import runpy
import subprocess
from pathlib import Path

import pytest

LIBRARY = Path(__file__).parents[2] / "crates/libmqm"
HEADERS = {"cmqc.h": "_CMQC_linux_x64.py", "cmqxc.h": "CMQXC.py", "cmqcfc.h": "CMQCFC.py"}
INCLUDES = "".join(f"#include <{name}>\n" for name in ["stdio.h", *HEADERS])
STRUCTURES = sorted(book.stem[1:-1] for book in (LIBRARY / "cobol").glob("*L.cpy"))
# These name the newest of a kind, which differs between releases of MQ.
MOVING = re.compile(r"_(CURRENT_(VERSION|LENGTH|LEVEL)|LAST_USED)$")


def output_of(folder, compiler, source_name, source):
    (folder / source_name).write_text(source)
    subprocess.run([*compiler, "-o", "program", source_name], cwd=folder, check=True)
    return subprocess.run([folder / "program"], check=True, capture_output=True).stdout


def run_c(folder, statements, compiler=("cc", "-std=c89", "-pedantic")):
    source = INCLUDES + "int main(void) {\n" + "\n".join(statements) + "\nreturn 0; }\n"
    return output_of(folder, [*compiler, "-Wall", "-Wextra", "-Werror", f"-I{LIBRARY}/include"], "main.c", source)


@pytest.mark.parametrize("header", HEADERS)
def test_each_constant_has_ibms_value(header, tmp_path):
    theirs = runpy.run_path(str(Path(importlib.util.find_spec("ibmmq").origin).parent / HEADERS[header]))
    ours = re.findall(r"^#define (MQ\w+) ", (LIBRARY / "include" / header).read_text(), re.MULTILINE)
    names = [name for name in ours if isinstance(theirs.get(name), int | bytes) and not MOVING.search(name)]
    assert len(names) > 0.85 * len([name for name in ours if not name.endswith("_ARRAY")])

    def printed(name):
        if isinstance(theirs[name], int):
            return f'printf("%x\\n", (unsigned){name});'
        if len(theirs[name]) == 1:
            return f'printf("%02x\\n", {name});'
        return f'{{ size_t i; for (i = 0; i + 1 < sizeof {name}; i++) printf("%02x", {name}[i]); puts(""); }}'

    def expected(value):
        return f"{value % 2**32:x}" if isinstance(value, int) else value.hex()

    found = run_c(tmp_path, map(printed, names)).decode().split()
    assert dict(zip(names, found, strict=True)) == {name: expected(theirs[name]) for name in names}


def test_c_and_cobol_agree_on_every_structures_bytes(tmp_path):
    names = [name for name in STRUCTURES if not name.startswith("MQCF") or name in ("MQCFH", "MQCFIN", "MQCFIN64")]
    dump = [f"{{ static {name} it = {{{name}_DEFAULT}}; fwrite(&it, sizeof it, 1, stdout); }}" for name in names]
    in_c = run_c(tmp_path, dump)
    lines = ["IDENTIFICATION DIVISION.", "PROGRAM-ID. DUMP.", "DATA DIVISION.", "WORKING-STORAGE SECTION."]
    for book in ["CMQV", "CMQXV", "CMQCFV", *(f"C{name}V" for name in STRUCTURES)]:
        lines += [f"01 IN-{book}.", f"COPY {book}."]
    lines += ["PROCEDURE DIVISION.", *(f"DISPLAY {name} NO ADVANCING." for name in names), "STOP RUN."]
    source = "".join(f"       {line}\n" for line in lines)
    in_cobol = output_of(tmp_path, ["cobc", "-x", f"-I{LIBRARY}/cobol"], "dump.cbl", source)
    # An empty text is NULs in C and blanks in COBOL.
    assert in_cobol.replace(b" ", b"\0") == in_c.replace(b" ", b"\0")


def test_the_compiler_gives_each_structure_its_stated_length(tmp_path):
    text = "".join((LIBRARY / "include" / header).read_text() for header in HEADERS)
    names = [name for name in STRUCTURES if f"#define {name}_CURRENT_LENGTH " in text]
    statements = [f'printf("%d\\n", sizeof({name}) == {name}_CURRENT_LENGTH);' for name in names]
    found = run_c(tmp_path, statements, ("c++", "-xc++")).split()
    assert len(names) > 30
    assert dict(zip(names, found, strict=True)) == dict.fromkeys(names, b"1")
