"""Slips that show in the text of any Python function, whatever else is wrong with it.

Each function here takes a piece of code. It returns a sentence that is true of it, or nothing.
"""

import ast

from handcraft.errors import visible
from handcraft.tutor.running.calls import Function, own_functions
from handcraft.tutor.running.syntax import growing_list, names_in, source_of
from handcraft.tutor.running.values import is_wasted

_MOST = 2  # sentences
_IN_PLACE = {"sort": 0, "reverse": 0, "append": 1, "extend": 1}  # and how many arguments they take
_MAKE_A_KEY = {"itemgetter", "attrgetter", "methodcaller", "cmp_to_key", "partial"}


def _quoted(node: ast.AST) -> str:
    text = visible(ast.unparse(node))
    return text if len(text) <= 60 else f"{text[:57]}..."


def result_thrown_away(node: ast.AST) -> str:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return f"{_quoted(node)} only compares. One = gives a variable a value."
        case ast.Expr() if is_wasted(node):
            return f"{_quoted(node)} changes nothing. It makes a new value, and nothing keeps that."
    return ""


def none_kept(node: ast.AST) -> str:
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(attr=method), given) as call) | ast.Return(
            ast.Call(ast.Attribute(attr=method), given) as call
        ) if _IN_PLACE.get(method) == len(given):
            return f"{_quoted(call)} changes the list itself, and gives None."
    return ""


def caret_for_a_power(node: ast.AST) -> str:
    is_caret = isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor)
    return "^ is not a power in Python: 13 ^ 2 is 15, and 13 ** 2 is 169." if is_caret else ""


def value_alone_after_or(node: ast.AST) -> str:
    match node:
        case ast.BoolOp(ast.Or(), [ast.Compare(left), ast.Constant() as alone, *_]):
            return f"In {_quoted(node)}, {_quoted(alone)} is not compared with {_quoted(left)}."
    return ""


def chain_of_unequals(node: ast.AST) -> str:
    match node:
        case ast.Compare(ops=[ast.NotEq(), ast.NotEq(), *_]):
            return "A chain of != compares only neighbours, so its two ends can be equal."
    return ""


def _always_returns(block: list[ast.stmt]) -> bool:
    match block:
        case [*_, ast.If(body=body, orelse=orelse)]:
            return _always_returns(body) and _always_returns(orelse)
    return bool(block) and isinstance(block[-1], ast.Return)


def return_in_the_first_round(node: ast.AST) -> str:
    if not (isinstance(node, ast.For | ast.While) and _always_returns(node.body)):
        return ""
    if any(isinstance(each, ast.Continue) for each in ast.walk(node)):
        return ""
    return "A return ends the function at once, so one of your loops never has a second round."


def loop_that_feeds_itself(node: ast.AST) -> str:
    if name := growing_list(node):
        return f"A loop over {name} adds to {name}, so it goes on through the new items too."
    return ""


def key_that_reads_its_own_list(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), "sort"), [], options):
            if any(name in names_in(each) for each in options if each.arg == "key"):
                return f"While {name}.sort() works, the list looks empty, even to its own key."
    return ""


def key_that_is_no_function(node: ast.AST) -> str:
    match node:
        case ast.keyword("key", ast.Call(ast.Name(name))) if name in _MAKE_A_KEY:
            return ""
        case ast.keyword("key", ast.Constant(str()) | ast.Call(ast.Name())):
            return "key= takes the function itself: its name, with no quotes and no brackets."
    return ""


def dots_left_in(node: ast.AST) -> str:
    if not isinstance(node, ast.keyword | ast.Call | ast.Assign | ast.Return | ast.BinOp):
        return ""
    parts = ast.iter_child_nodes(node)
    if any(isinstance(each, ast.Constant) and each.value is ... for each in parts):
        return f"The ... in {_quoted(node)} marks a place for code that you still have to write."
    return ""


PITFALLS = [
    dots_left_in,
    result_thrown_away,
    none_kept,
    caret_for_a_power,
    value_alone_after_or,
    chain_of_unequals,
    return_in_the_first_round,
    loop_that_feeds_itself,
    key_that_reads_its_own_list,
    key_that_is_no_function,
]


def pitfalls_in(function: Function) -> list[str]:
    """The first example of each pitfall, in a function and in the helpers that it uses."""
    trees = [source_of(each.__code__).node for each in own_functions(function)]
    nodes = [node for tree in trees if not isinstance(tree, ast.Module) for node in ast.walk(tree)]
    firsts = (next(filter(None, map(pitfall, nodes)), "") for pitfall in PITFALLS)
    return [sentence for sentence in firsts if sentence][:_MOST]
