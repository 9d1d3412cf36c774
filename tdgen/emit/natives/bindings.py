"""Reads the `native` bindings of one Python module from its source."""

import ast
import sys
from collections.abc import Iterator

from msgspec import Struct

from ...ods.model.ops import Op
from ...support.diagnostics import Location, Source, TdgenError, did_you_mean
from ..python.code import Symbol

# The functions of `runtime/native.py`, and how many names each takes at least.
KINDS = {
    "allow_unknown_ops": 1,
    "canonicalize": 1,
    "cpp_class": 1,
    "derived": 2,
    "directive": 1,
    "fold": 1,
    "format": 2,
    "helper": 1,
    "inference": 1,
    "isa": 1,
    "materializer": 1,
    "method": 2,
    "module_pass": 1,
    "named": 2,
    "pass_body": 1,
    "region_verifier": 1,
    "subclass": 1,
    "syntax": 1,
    "trait": 1,
    "verifier": 1,
}
_STATEMENT_KINDS = ("allow_unknown_ops", "format", "named")
_CLASS_KINDS = ("cpp_class", "directive", "module_pass", "subclass", "syntax")
# Those that take `having`.
_CHOOSING_KINDS = ("directive", "inference", "syntax")
# How many arguments their functions take.
_ARITIES = {
    **dict.fromkeys(("derived", "fold", "inference", "isa"), 1),
    **dict.fromkeys(("region_verifier", "verifier"), 1),
    **{"canonicalize": 2, "materializer": 2, "pass_body": 3},
}
# Their functions refuse by raising.
_CHECKING_KINDS = ("region_verifier", "trait", "verifier")
# What `native` offers besides, by its module in the runtime.
CLASSES = {
    "Out": "syntax.protocol",
    "Undecided": "mlir_api.opaque",
    "Unprintable": "syntax.protocol",
    "name_like": "compat.printing",
    "parse_attribute": "compat.parsing",
    "peek": "compat.parsing",
    "print_location": "compat.printing",
    "seek": "compat.parsing",
    "take": "compat.parsing",
}


class Native(Struct, frozen=True):
    # The function of `runtime/native.py` that binds it.
    kind: str
    # The C++ name, or for an op's native its owner.
    name: str
    # The binding's other string arguments.
    arguments: tuple[str, ...]
    # What it decorates, if anything. A user's class must be reached only lazily.
    symbol: Symbol | None
    is_class: bool
    # For a class: the `name` that it gives itself.
    mlir_name: str | None
    # For a function: its return annotation.
    returns: str | None
    # For a function: how many arguments it can be given by position.
    arity: range
    # None for a shipped one.
    location: Location | None
    # What an op's definition must have for this to be its native: `$field`, a release, or text.
    having: str = ""

    def fits(self, op: Op) -> bool:
        if self.having.startswith("$"):
            return op.field(self.having[1:]) is not None
        if self.having.startswith("MLIR "):
            return self.having == f"MLIR {op.release}"
        texts = (op.assembly_format or "", op.declarations)
        return any(self.having in text for text in texts)

    def require_arity(self, count: int) -> None:
        if count not in self.arity:
            plural = "" if count == 1 else "s"
            message = f"the {self.kind} for '{self.name}' must take {count} argument"
            raise TdgenError(message + plural, self.location)


class Bindings:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._line_starts = [0]
        for line in source.text.split("\n"):
            self._line_starts.append(self._line_starts[-1] + len(line) + 1)
        try:
            self._tree = ast.parse(source.text)
        except SyntaxError as error:
            place = self._at(error.lineno or 1, (error.offset or 1) - 1)
            raise TdgenError(error.msg, place) from None
        # Whether the module lies within the generated package.
        self.is_inside = False
        self._module_names = {"native"}
        self._kinds: dict[str, str] = {}
        for node in self._tree.body:
            if isinstance(node, ast.ImportFrom):
                self._note_import(node)

    def _note_import(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            if alias.name == "native":
                self._module_names.add(alias.asname or alias.name)
                self.is_inside |= node.level == 1 and not node.module
            elif (node.module or "").rpartition(".")[2] == "native":
                self._kinds[alias.asname or alias.name] = alias.name

    def natives(self, module: str) -> Iterator[Native]:
        """Each binding, with its symbol in `module`. A stub binds nothing."""
        for node in self._tree.body:
            for call in () if _is_stub(node) else _possible_bindings(node):
                if kind := self._kind(call):
                    yield self._native(kind, call, node, module)

    def refuse_nested(self) -> None:
        """A binding below the top level would be overlooked."""
        top = {call for node in self._tree.body for call in _possible_bindings(node)}
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Call) and node not in top and self._kind(node):
                message = "a native must decorate a top-level `def` or `class`"
                raise TdgenError(message, self._place(node))

    def refuse_redefinitions(self) -> None:
        """A native is reached by its name, which would give the last definition."""
        bound: set[str] = set()
        for node in self._tree.body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                if node.name in bound:
                    message = f"'{node.name}' is the name of an earlier native"
                    raise TdgenError(message, self._place(node))
                if any(map(self._kind, node.decorator_list)):
                    bound.add(node.name)

    def _kind(self, call: ast.expr) -> str | None:
        name = self._member(call)
        return None if name in CLASSES else name

    def _member(self, call: ast.expr) -> str | None:
        match call.func if isinstance(call, ast.Call) else call:
            case ast.Attribute(ast.Name(module), kind) if module in self._module_names:
                return kind
            case ast.Attribute(ast.Attribute(_, "native"), kind):
                return kind
            case ast.Name(name):
                return self._kinds.get(name)
        return None

    def _native(self, kind: str, call: ast.expr, node: ast.stmt, module: str) -> Native:
        names, having = self._names(kind, call)
        is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
        if is_definition == (kind in _STATEMENT_KINDS):
            form = "a statement of its own" if is_definition else "a decorator"
            raise TdgenError(f"native.{kind} must be {form}", self._place(call))
        is_class = isinstance(node, ast.ClassDef)
        if is_definition and kind != "trait" and is_class != (kind in _CLASS_KINDS):
            form = "a function" if is_class else "a class"
            raise TdgenError(f"native.{kind} must decorate {form}", self._place(call))
        symbol = mlir_name = returns = None
        if isinstance(node, ast.FunctionDef):
            symbol, returns = Symbol(module, node.name), self._returns(node)
            if kind in _CHECKING_KINDS:
                self._refuse_verdicts(node, returns in (None, "None"))
        elif isinstance(node, ast.ClassDef):
            symbol, mlir_name = Symbol(module, node.name), _own_name(node)
        if kind == "cpp_class" and mlir_name and "." not in mlir_name:
            message = f"the name '{mlir_name}' must start with a dialect and a dot"
            raise TdgenError(message, self._place(node))
        native = Native(
            # A format is a syntax that has text in place of a class.
            kind="syntax" if kind == "format" else kind,
            name=names[0].lstrip(":"),
            arguments=tuple(names[1:]),
            symbol=symbol,
            is_class=is_class,
            mlir_name=mlir_name,
            returns=returns,
            arity=_arity(node),
            location=self._place(call),
            having=having,
        )
        if kind in _ARITIES:
            native.require_arity(_ARITIES[kind])
        return native

    def _returns(self, function: ast.FunctionDef) -> str | None:
        """The return annotation in one spelling, whichever the module uses."""
        try:
            return _spelling(function.returns) if function.returns else None
        except SyntaxError:
            message = f"cannot read the return annotation of '{function.name}'"
            raise TdgenError(message, self._place(function)) from None

    def _refuse_verdicts(self, node: ast.AST, may_delegate: bool) -> None:
        """C++ returns its verdict. Here that would pass every op."""
        for child in ast.iter_child_nodes(node):
            match child:
                case ast.Return(ast.Constant(None) | None):
                    pass
                case ast.Return(ast.Call()) if may_delegate:
                    pass
                case ast.Return():
                    message = "a check returns nothing; raise VerifyException to refuse"
                    raise TdgenError(message, self._place(child))
                case ast.FunctionDef() | ast.expr():
                    pass
                case _:
                    self._refuse_verdicts(child, may_delegate)

    def _names(self, kind: str, call: ast.expr) -> tuple[list[str], str]:
        """Those given by position, and `having`."""
        if kind not in KINDS:
            message = f"'{kind}' is not a kind of native{did_you_mean(kind, KINDS)}"
            raise TdgenError(message, self._place(call))
        given: list[ast.expr | ast.keyword] = []
        if isinstance(call, ast.Call):
            given = [*call.args, *call.keywords]
        names, having = [], ""
        for argument in given:
            match argument:
                case ast.Constant(str(name)):
                    names.append(name)
                case ast.keyword("having", ast.Constant(str(text))) if (
                    kind in _CHOOSING_KINDS
                ):
                    having = text
                case _:
                    message = "a native's names must be string literals, by position"
                    raise TdgenError(message, self._place(argument))
        if len(names) < KINDS[kind] or (len(names) > KINDS[kind] and kind != "named"):
            wanted = "one name" if KINDS[kind] == 1 else "two names"
            wanted = "an owner and a format" if kind == "format" else wanted
            raise TdgenError(f"native.{kind} takes {wanted}", self._place(call))
        return names, having

    def _place(self, node: ast.expr | ast.stmt | ast.keyword) -> Location:
        return self._at(node.lineno, node.col_offset)

    def _at(self, line: int, column: int) -> Location:
        offset = self._line_starts[line - 1] + max(column, 0)
        return Location(self._source, min(offset, len(self._source.text)))


def _possible_bindings(node: ast.stmt) -> list[ast.expr]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.decorator_list
    return [node.value] if isinstance(node, ast.Expr) else []


def _is_stub(node: ast.stmt) -> bool:
    """Whether it, or a class's `parse`, does nothing but raise `NotImplementedError`."""
    if isinstance(node, ast.ClassDef):
        return any(getattr(m, "name", "") == "parse" and _is_stub(m) for m in node.body)
    if not isinstance(node, ast.FunctionDef):
        return False
    match node.body[ast.get_docstring(node) is not None :]:
        case [ast.Raise(ast.Name("NotImplementedError"))]:
            return True
    return False


def _spelling(annotation: ast.expr) -> str:
    match annotation:
        case ast.Constant(str(quoted)):
            return _spelling(ast.parse(quoted.strip(), mode="eval").body)
        case ast.Attribute(_, name):
            return name
        case ast.BinOp(ast.Constant(None), ast.BitOr(), right):
            return f"{_spelling(right)} | None"
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{_spelling(left)} | {_spelling(right)}"
        case ast.Subscript(head, inner):
            items = (
                inner.elts if isinstance(inner, ast.Tuple) and inner.elts else [inner]
            )
            name, listed = _spelling(head), ", ".join(map(_spelling, items))
            return f"{listed} | None" if name == "Optional" else f"{name}[{listed}]"
    return ast.unparse(annotation)


def _arity(node: ast.stmt) -> range:
    if not isinstance(node, ast.FunctionDef):
        return range(0)
    count = len(node.args.posonlyargs) + len(node.args.args)
    most = sys.maxsize if node.args.vararg else count + 1
    return range(count - len(node.args.defaults), most)


def _own_name(cls: ast.ClassDef) -> str | None:
    for item in cls.body:
        match item:
            case ast.Assign([ast.Name("name")], ast.Constant(str(value))):
                return value
    return None
