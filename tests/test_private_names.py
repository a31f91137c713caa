"""Ruff's SLF rule finds private attributes. These are the ways around it."""

import ast
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "okeybot"
FILES = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in SOURCE.rglob("*.py")}


def names_taken(node):
    match node:
        case ast.Import(names):
            return [each.name for each in names]
        case ast.ImportFrom(module, names):
            return [f"{module}.{each.name}" for each in names]
        case ast.Call(ast.Name("getattr" | "setattr"), [_, ast.Constant(name), *_]):
            return [name]
    return []


def test_no_private_name_is_imported_or_looked_up():
    private = [
        (file, name)
        for file, code in FILES.items()
        for node in ast.walk(ast.parse(code))
        for name in names_taken(node)
        if any(part.startswith("_") and not part.endswith("__") for part in name.split("."))
    ]
    assert private == []


def test_only_the_demo_is_excused_and_only_once():
    excused = {file: code.count(b"SLF001") for file, code in FILES.items() if b"SLF001" in code}
    assert excused == {"hosting/demo.py": 1}
