"""Which of a function's statements may run after a given piece of it."""

from collections.abc import Iterator, Sequence

from ...cpp import nodes as cpp
from .effects import mentioned

Statements = Sequence[cpp.Statement]

_LOOPS = (cpp.For, cpp.ForEach, cpp.While, cpp.DoWhile)


def following(
    functions: Sequence[cpp.Function], node: cpp.Node, name: str
) -> list[cpp.Statement]:
    """Those that may run after `node` while the variable `name` lasts, in their order."""
    trails = (_trail(function.body or (), node) for function in functions)
    found: list[cpp.Statement] = []
    inner: Statements | None = None
    # The last statement of a block that has been left, while control is on its way.
    jump: cpp.Statement | None = None
    for block, index in next(filter(None, trails), []):
        statement = block[index]
        setup = getattr(statement, "setup", ())
        # A lambda may be called again.
        is_in_lambda = any(inner is each for each in _lambda_bodies(statement))
        is_target = isinstance(statement, (*_LOOPS, cpp.Switch))
        if is_in_lambda or (is_target and not isinstance(jump, cpp.Return)):
            jump = None
        if inner is None or inner is setup:
            found += (each for part in _parts(statement) for each in part)
        if _parts(statement) and name in declared([*setup, statement]):
            break
        if not jump:
            found += [statement] * (is_in_lambda or isinstance(statement, _LOOPS))
            found += block[index + 1 :]
            jump = _final_jump(block[index:])
        if name in declared(block[: index + 1]):
            break
        inner = block
    return found


def _final_jump(statements: Statements) -> cpp.Statement | None:
    """The nearest way by which control leaves them, if it never reaches their end."""
    if not isinstance(statements[-1], cpp.Return | cpp.Break | cpp.Continue):
        return None
    jumps = (n for n in cpp.walk(statements) if isinstance(n, cpp.Break | cpp.Continue))
    return next(jumps, statements[-1])


def _lambda_bodies(statement: cpp.Statement) -> list[Statements]:
    return [each.body for each in cpp.walk(statement) if isinstance(each, cpp.Lambda)]


def up_to_last_use(statements: Statements, name: str) -> Statements:
    """Those that may run before `name` is last read. A lambda may read it at any time."""
    lambdas = tuple(n for n in cpp.walk(statements) if isinstance(n, cpp.Lambda))
    if name in mentioned(lambdas):
        return statements
    using = [n for n, each in enumerate(statements) if name in mentioned(each)]
    if not using:
        return ()
    # What a simple statement changes, it changes once it has read its operands.
    return statements[: using[-1] + bool(_parts(statements[using[-1]]))]


def declaration(
    functions: Sequence[cpp.Function], name: str
) -> list[cpp.Variable | cpp.Parameter]:
    """Each one of that name."""
    nodes = cpp.walk(functions)
    return [
        n
        for n in nodes
        if isinstance(n, cpp.Variable | cpp.Parameter) and n.name == name
    ]


def is_constant(functions: Sequence[cpp.Function], name: str) -> bool:
    types = [each.type for each in declaration(functions, name)]
    return bool(types) and all(type.is_const and not type.pointers for type in types)


def rest_of_statement(
    functions: Sequence[cpp.Function], node: cpp.Node
) -> list[cpp.Node]:
    """The nodes that are written after it, if its statement is a simple one."""
    trails = (_trail(function.body or (), node) for function in functions)
    for block, index in next(filter(None, trails), [])[:1]:
        nodes = cpp.walk(block[index]) if not _parts(block[index]) else [node]
        start = next(n for n, each in enumerate(nodes) if each is node)
        return nodes[start + len(cpp.walk(node)) :]
    return []


def ending_with(
    functions: Sequence[cpp.Function], statement: cpp.Statement
) -> Sequence[cpp.Variable | cpp.Parameter]:
    """What is declared ahead of its block, and lasts only as long as that."""
    trail = _trail(functions[0].body or (), statement)
    if len(trail) < 2:
        return functions[0].parameters if trail else ()
    block, index = trail[1]
    match block[index]:
        case cpp.ForEach(cpp.Variable() as target):
            return [target]
        case cpp.If(setup=setup):
            return [each for each in setup if isinstance(each, cpp.Variable)]
    return ()


def _trail(block: Statements, node: cpp.Node) -> list[tuple[Statements, int]]:
    """The place of each statement that holds it, the innermost first."""
    for index, statement in enumerate(block):
        if any(each is node for each in cpp.walk(statement)):
            setup = getattr(statement, "setup", ())
            blocks = (setup, *_parts(statement), *_lambda_bodies(statement))
            trails = (_trail(each, node) for each in blocks)
            return [*next(filter(None, trails), []), (block, index)]
    return []


def _parts(statement: cpp.Statement) -> list[Statements]:
    match statement:
        case cpp.If():
            return [statement.then, statement.otherwise]
        case cpp.Switch():
            return [[each for case in statement.cases for each in case.body]]
        case cpp.Block() | cpp.For() | cpp.ForEach() | cpp.While() | cpp.DoWhile():
            return [statement.body]
    return []


def declared(statements: Statements) -> Iterator[str]:
    for statement in statements:
        each = statement.target if isinstance(statement, cpp.ForEach) else statement
        if isinstance(each, cpp.Variable):
            yield each.name
        elif isinstance(each, cpp.Unpack):
            yield from each.names
