"""What a copy of a learner's function may reach, and nothing more.

An edited copy is code that nobody wrote, and it runs in the learner's own Python. So its world has
only copies of their functions, copies of their plain data, and the pure tools that are listed here.
A function that uses anything else has no such world, and is never copied.
"""

import ast
import builtins
import importlib
import inspect
import math
import sys
import textwrap
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from copy import deepcopy
from types import FunctionType, SimpleNamespace
from typing import Any, NamedTuple

from handcraft.tutor.running import meter
from handcraft.tutor.running.calls import Function, outside_values, own_function
from handcraft.tutor.running.syntax import globals_used, last_line, parsed, source_of

_BUILT_IN = """abs all any bin bool chr dict divmod enumerate filter float frozenset hex int
isinstance iter len list map max min next ord pow print range repr reversed round set sorted str sum
tuple type zip Exception IndexError KeyError StopIteration TypeError ValueError"""
_MODULES = {
    "builtins": _BUILT_IN,
    "collections": "Counter defaultdict deque",
    "copy": "copy deepcopy",
    "functools": "cache cmp_to_key lru_cache partial reduce",
    "itertools": "chain combinations combinations_with_replacement groupby pairwise permutations "
    "product",
    "math": "ceil comb factorial floor inf perm prod sqrt",
    "numpy": "all any array count_nonzero diff sort sum where",
    "operator": "itemgetter",
}
_RULES = {f"handcraft.{each}" for each in ("camel", "cards", "full_house", "poker", "signatures")}
_METHODS = """add append clear copy count difference discard endswith extend find from_iterable
fromkeys get index insert intersection isalpha isdigit issubset items join keys lower lstrip
maketrans most_common pop remove replace reverse rstrip setdefault sort split splitlines startswith
strip translate union update upper values
all any astype max min shape sum T tolist"""
_SYNTAX = """Module FunctionDef Lambda arguments arg Return Yield YieldFrom Global Import ImportFrom
alias Assign AugAssign AnnAssign NamedExpr Delete For While If IfExp Break Continue Pass Expr Assert
Try ExceptHandler Raise BoolOp BinOp UnaryOp Compare Call keyword Starred Constant JoinedStr
FormattedValue Name Attribute Subscript Slice List Tuple Set Dict ListComp SetComp DictComp
GeneratorExp comprehension boolop operator unaryop cmpop expr_context"""
_NODES = tuple(getattr(ast, name) for name in _SYNTAX.split())
_SIMPLE = {type(None), bool, int, float, str, range}
_COLLECTIONS = {list, tuple, set, frozenset, deque}
# With a large number, each of these can work for hours in a single step.
_EXPLOSIVE = {"pow", "round", "comb", "factorial", "perm", "diff", "product", "permutations"}
_EXPLOSIVE |= {"combinations", "combinations_with_replacement"}
_MOST_DATA = 100_000  # items in one global value


class OutOfReachError(Exception):
    """The code uses something that is not on the lists."""


class Definition(NamedTuple):
    """The text of one `def`, without the indent that it may have."""

    file: str
    first_line: int
    text: str


def _listed_name(value: object) -> str:
    """The name of a value, if it is one of the listed tools."""
    for module_name, names in _MODULES.items():
        if module := sys.modules.get(module_name):
            for name in names.split():
                if getattr(module, name) is value:
                    return name
    return ""


def _is_made_of_plain_parts(value: Any) -> bool:
    if type(value) in _SIMPLE or any(value is each for each in (len, int, str, list, set)):
        return True
    if type(value) in _COLLECTIONS:
        return all(map(_is_made_of_plain_parts, value))
    if type(value) in (dict, Counter, defaultdict):
        return _is_made_of_plain_parts([*value.items(), getattr(value, "default_factory", None)])
    numpy = sys.modules.get("numpy")
    return numpy is not None and type(value) is numpy.ndarray and value.dtype.kind in "bif"


def is_plain(value: object) -> bool:
    """Whether a value is a modest amount of numbers, text and collections of those.

    >>> is_plain({"A": [1, 14]}), is_plain([open]), is_plain([0] * 10**6)
    (True, False, False)
    """
    return meter.weight(value, _MOST_DATA) < math.inf and _is_made_of_plain_parts(value)


def _print_nothing(*arguments: Any, **keywords: Any) -> None:
    pass


def _with_its_result_copied(rule: Function) -> Function:
    """A rule may return a table that the course goes on using."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        return deepcopy(rule(*arguments, **keywords))

    return call


def _names_in_module(name: str) -> set[str]:
    if name in _RULES:
        return {each for each in vars(sys.modules[name]) if not each.startswith("_")}
    if name not in _MODULES:
        raise OutOfReachError(name)
    return set(_MODULES[name].split())


def _stand_in(value: Any, attributes: set[str]) -> Any:
    """What a copy gets in place of a value. Of a module, it gets only some attributes."""
    if inspect.ismodule(value):
        names = _names_in_module(value.__name__) & attributes
        return SimpleNamespace(**{name: _stand_in(getattr(value, name), set()) for name in names})
    if value is print:
        return _print_nothing
    if name := _listed_name(value):
        return meter.with_small_numbers(value) if name in _EXPLOSIVE else value
    if inspect.isroutine(value) and getattr(value, "__module__", "") in _RULES:
        return _with_its_result_copied(value)
    if not is_plain(value):
        raise OutOfReachError(type(value).__name__)
    return value


def _imported(module: str, name: str = "") -> Any:
    """A listed module, or a name in one. Nothing else is imported."""
    if f"{module}.{name}" in _RULES:
        module, name = f"{module}.{name}", ""
    if module not in _RULES | _MODULES.keys():
        raise OutOfReachError(module)
    found = importlib.import_module(module)
    if name and name not in _names_in_module(module):
        raise OutOfReachError(name)
    return getattr(found, name) if name else found


def _imports_in(tree: ast.AST) -> Iterator[tuple[str, Any]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.asname or each.name, _imported(each.name)) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                yield each.asname or each.name, _imported(node.module or "", each.name)


def _definition_of(function: FunctionType) -> Definition:
    code = function.__code__
    source = source_of(code)
    if not isinstance(source.node, ast.FunctionDef):
        raise OutOfReachError(code.co_name)
    lines = source.lines[code.co_firstlineno - 1 : last_line(source.node)]
    text = textwrap.dedent("".join(f"{line}\n" for line in lines))
    return Definition(code.co_filename, code.co_firstlineno, text)


def _attributes_in(tree: ast.Module) -> set[str]:
    """The names that follow a dot. All the syntax must be listed, and no attribute may be set."""
    nodes = list(ast.walk(tree))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    if not (tree.body and all(isinstance(node, _NODES) for node in nodes)):
        raise OutOfReachError("syntax")
    if not all(isinstance(node.ctx, ast.Load) for node in attributes):
        raise OutOfReachError("an attribute is set")
    return {node.attr for node in attributes}


class World:
    """A function, its helpers and the values that they use. It raises `OutOfReachError`."""

    def __init__(self, function: Function) -> None:
        self.definitions = list[Definition]()  # the function's own comes first
        self._named: dict[str, Definition] = {}
        self._originals: dict[str, Any] = {}
        self._attributes = set[str]()
        if not (own := own_function(function)):
            raise OutOfReachError("the function itself")
        self._add(own)
        others = self._originals.keys() - self._named.keys()
        self.values = {name: _stand_in(self._originals[name], self._attributes) for name in others}
        self.weight = sum(meter.weight(each, _MOST_DATA) for each in self.values.values())
        in_modules = [vars(each) for each in self.values.values() if type(each) is SimpleNamespace]
        if unlisted := self._attributes.difference(_METHODS.split(), *in_modules):
            raise OutOfReachError(*unlisted)
        self._built_in = {n: _stand_in(vars(builtins)[n], set()) for n in _BUILT_IN.split()}

    @property
    def functions(self) -> list[str]:
        """The names by which the code knows the learner's functions."""
        return list(self._named)

    def _add(self, function: FunctionType) -> Definition:
        definition = _definition_of(function)
        if definition in self.definitions:
            return definition
        self.definitions.append(definition)
        tree = parsed(definition.text)
        self._attributes |= _attributes_in(tree)
        imported = dict(_imports_in(tree))
        known = vars(builtins) | function.__globals__ | outside_values(function) | imported
        for name in sorted(globals_used(meter.compiled(definition.text, False)) & known.keys()):
            value = known[name]
            if self._originals.setdefault(name, value) is not value:
                raise OutOfReachError(f"{name} has two meanings")
            if own := own_function(value):
                self._named[name] = self._add(own)
        return definition

    def copy(self, work: meter.Meter, edited: Definition, text: str, weighs: bool) -> Function:
        """The function in a new world of its own, in which one definition has another text."""
        names = deepcopy(self.values) | work.tools() | {"__builtins__": self._built_in}
        for definition in reversed(self.definitions):
            code = meter.compiled(text if definition == edited else definition.text, weighs)
            exec(code, names, defined := dict[str, Function]())
            [function] = defined.values()
            names |= {name: function for name, each in self._named.items() if each == definition}
        return function
