"""bindings.py STUB DIRECTORY: write the extension's argument parsers, method tables and docstrings.

They come from the type stub, so that a name or a sentence is written once. `World.add(self, shape)`
becomes a call of the C function `METHOD(World, add)`, which finds its argument in `a->shape`.
"""

import ast
import json
import sys
from pathlib import Path

PARSED_DUNDERS = {"__new__", "__copy__", "__deepcopy__", "__getnewargs__"}  # others are C slots


def docstring(name: str, function: ast.FunctionDef, receiver: str, text: str | None) -> str:
    """A C string in the form from which `inspect` reads a signature."""
    signature = ", ".join(filter(None, [receiver, ast.unparse(function.args)]))
    return json.dumps(f"{name}({signature})\n--\n\n{text or ''}")


def bind(owner: str, c_type: str, function: ast.FunctionDef) -> tuple[str, str, str]:
    """The declaration of a function's body, the wrapper that CPython calls, and its table entry."""
    spec = function.args
    name = f"{owner}_{'new' if function.name == '__new__' else function.name}"
    names = [each.arg for each in spec.args + spec.kwonlyargs]
    required = len(spec.args) - len(spec.defaults)
    defaults = [None] * required + spec.defaults + spec.kw_defaults
    nullable = sum(1 << i for i, d in enumerate(defaults) if d and ast.unparse(d) == "None")
    fields = "".join(f"py_arg {each}; " for each in names) or "py_arg nothing; "
    rest = spec.kwarg.arg if spec.kwarg else None
    title = owner if function.name == "__new__" else function.name
    constructs = function.name == "__new__"
    declaration = f"""
typedef struct {{ {fields}{f"py_keywords {rest}; " if rest else ""}}} py_{name}_args;
typedef {"PyTypeObject" if constructs else c_type} py_{name}_self;
PyObject *py_{name}(py_{name}_self *self, py_{name}_args *a);"""
    wrapper = f"""
PyObject *py_{name}_call(PyObject *self, PyObject *const *args,
                         {"size_t" if constructs else "Py_ssize_t"} count, PyObject *keys) {{
    static const char *const names[] = {{{"".join(f'"{each}", ' for each in names)}NULL}};
    static PyObject *interned[{len(names) + 1}];
    static const py_signature signature = {{
        "{title}", names, interned, {len(names)}, {len(spec.args)}, {required}, {nullable}}};
    union {{ py_{name}_args named; py_arg all[{len(names) or 1}]; }} a;
    py_keywords *rest = {f"&a.named.{rest}" if rest else "NULL"};
    Py_ssize_t given = {"PyVectorcall_NARGS(count)" if constructs else "count"};
    if (!py_parse(&signature, args, given, keys, a.all, rest)) {{
        return NULL;
    }}
    return py_finish(&signature, a.all, rest, py_{name}((py_{name}_self *)self, &a.named));
}}"""
    if constructs:
        declaration += f"""
PyObject *py_{name}_call(PyObject *self, PyObject *const *args, size_t count, PyObject *keys);"""
        return declaration, wrapper, ""
    receiver = "$module, /" if owner == "module" else "$self, /"
    text = docstring(function.name, function, receiver, ast.get_docstring(function))
    entry = f"""
    {{"{function.name}", (PyCFunction)(void (*)(void))py_{name}_call,
     METH_FASTCALL | METH_KEYWORDS, {text}}},"""
    return declaration, wrapper, entry


def attribute_docs(owner: str, scope: ast.ClassDef) -> str:
    """A table entry for each property or attribute that has a docstring."""
    docs = {}
    for node, after in zip(scope.body, [*scope.body[1:], None], strict=True):
        if isinstance(node, ast.AnnAssign) and isinstance(after, ast.Expr):
            docs[ast.unparse(node.target)] = ast.literal_eval(after.value)
        elif isinstance(node, ast.FunctionDef) and node.decorator_list and ast.get_docstring(node):
            docs[node.name] = ast.get_docstring(node)
    return "".join(f'{{"{owner}", "{name}", {json.dumps(doc)}}},\n' for name, doc in docs.items())


def generate(stub: ast.Module) -> tuple[str, str]:
    """The header and the source, for the module and for each class."""
    header, source = [], ['#include "binding.h"']
    classes = [node for node in stub.body if isinstance(node, ast.ClassDef)]
    scopes: list[ast.Module | ast.ClassDef] = [stub, *classes]
    docs = "".join(attribute_docs(each.name.replace("_Placed", "Shape"), each) for each in classes)
    source.append(f"const py_attribute_doc py_attribute_docs[] = {{{docs}{{0}}}};")
    for scope in scopes:
        owner, c_type = "module", "PyObject"
        if isinstance(scope, ast.ClassDef):
            if not scope.decorator_list:  # it exists only for type checkers, or is an exception
                continue
            owner = scope.name.strip("_")
            bases = {ast.unparse(base) for base in scope.bases} & {"Shape", "Body"}
            c_type = f"struct py_{(bases.pop() if bases else owner).lower()}"
        text = json.dumps(ast.get_docstring(scope))
        entries = ""
        for function in scope.body:
            if not isinstance(function, ast.FunctionDef) or function.decorator_list:
                continue
            if function.name.startswith("__") and function.name not in PARSED_DUNDERS:
                continue
            if scope is not stub:
                del function.args.args[0]
            for node in ast.walk(function.args):
                if isinstance(node, ast.arg):
                    node.annotation = None
            declaration, wrapper, entry = bind(owner, c_type, function)
            header.append(declaration)
            source.append(wrapper)
            entries += entry
            if function.name == "__new__":
                text = docstring(owner, function, "", ast.get_docstring(scope))
        header.append(f"extern PyMethodDef py_{owner}_methods[];")
        header.append(f"extern const char py_{owner}_doc[];")
        source.append(f"PyMethodDef py_{owner}_methods[] = {{{entries}{{0}}}};")
        source.append(f"const char py_{owner}_doc[] = {text};")
    return "\n".join(header) + "\n", "\n".join(source) + "\n"


if __name__ == "__main__":
    texts = generate(ast.parse(Path(sys.argv[1]).read_text(encoding="utf-8")))
    for file, content in zip(("bindings.h", "bindings.c"), texts, strict=True):
        path = Path(sys.argv[2], file)
        if not path.exists() or path.read_text(encoding="utf-8") != content:  # spares a rebuild
            path.write_text(content, encoding="utf-8")
