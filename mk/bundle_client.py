"""Prints the client's package as one file. The argument is the package's folder.

Each module follows those that it imports, and the imports from the standard library move to the top.
A function's own imports from the package are left out, since the file has every module.
"""

from __future__ import annotations

import ast
import sys
from pathlib import Path


def is_import(node: ast.stmt) -> bool:
    is_for_types = isinstance(node, ast.If) and isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
    return is_for_types or isinstance(node, (ast.Import, ast.ImportFrom))


class Bundle:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.modules: set[str] = set()
        self.names: dict[str, set[str]] = {}
        self.sections: dict[str, str] = {}

    def add(self, module: str) -> str:
        """Returns the module's docstring."""
        source = (self.folder / f"{module}.py").read_text(encoding="utf-8")
        tree = ast.parse(source)
        header = [tree.body[0], *filter(is_import, tree.body)]
        for node in header:
            if isinstance(node, ast.Import):
                self.modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                if node.level == 0:
                    self.names.setdefault(node.module, set()).update(alias.name for alias in node.names)
                elif node.module not in self.sections:
                    self.add(node.module)
        docstring = ast.get_docstring(tree, clean=False) or ""
        lines = source.splitlines()[header[-1].end_lineno :]
        code = "\n".join(line for line in lines if not line.startswith("    from .")).strip()
        self.sections[module] = f"# ---- {docstring.splitlines()[0]} ----\n\n{code}"
        return docstring

    def imports(self) -> str:
        first, *others = [f"from {key} import {', '.join(sorted(names))}" for key, names in sorted(self.names.items())]
        return "\n".join([first, "", *(f"import {module}" for module in sorted(self.modules)), *others])


bundle = Bundle(Path(sys.argv[1]))
docstring = bundle.add("__init__")
bundle.add("command_line")
bundle.add("__main__")
text = "\n\n\n".join([f'"""{docstring}"""\n\n{bundle.imports()}', *bundle.sections.values()])
sys.stdout.buffer.write(f"{text}\n".encode())
