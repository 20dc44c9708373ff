"""One grammar for keys, conditions and the values of a mailing's columns. Nothing is run as Python."""

import re
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from workbench.core.errors import ExpressionError
from workbench.core.fields import FIELD_ALIASES, FIELDS
from workbench.core.matching import Component
from workbench.core.wording import suggest
from workbench.settings import expressions as ast
from workbench.settings.codes import HIGHEST_SENSITIVITY, LOWEST_SENSITIVITY

MAX_LENGTH = 2000
MAX_DEPTH = 30

# Each function's whole-number arguments after the field, as (name, least, most).
KEY_FUNCTIONS: dict[str, tuple[tuple[str, int, int], ...]] = {
    "UPPER": (),
    "LOWER": (),
    "TRIM": (),
    "LTRIM": (),
    "RTRIM": (),
    "PUNTRIM": (),
    "LEFT": (("length", 1, 9999),),
    "RIGHT": (("length", 1, 9999),),
    "SUBSTRING": (("start", 0, 9999), ("length", 1, 9999)),
    "SOUNDEX": (),
    "METAPHONE": (),
    "MATCHCODE": (("sensitivity", LOWEST_SENSITIVITY, HIGHEST_SENSITIVITY),),
}
SCORES: dict[str, str | None] = {
    "Score": None,
    **{f"{component.title().replace('_', '')}Score": component.value for component in Component},
}
FLAGS = ("IsNew",)  # names that are a test by themselves
GROUP_TESTS = ("misspelt", "shortened", "unusual")
OLD_ADDRESS = "IsOldAddress"

_GRAMMAR = r"""
key: part ("+" part)*
?part: value | "[" value "]" -> optional

?condition: all_of | all_of ("or"i all_of)+ -> any_of
?all_of: negation ("and"i negation)*
?negation: test | "not"i negation -> negated
?test: value | value OPERATOR value -> comparison | "(" condition ")"
    | value "in"i _choices -> one_of | value "not"i "in"i _choices -> none_of
_choices: "(" value ("," value)* ")"

?phrase: value | value ("+" value)+ -> joined
?value: NAME -> name | COLUMN -> column | NUMBER -> number | TEXT -> text | NAME "(" phrase ("," value)* ")" -> call

NAME: /[^\W\d]\w*/
COLUMN: /`(``|[^`])+`/
TEXT: /'(''|[^'])*'/ | /"(""|[^"])*"/
NUMBER: /-?[0-9]+(\.[0-9]+)?/
OPERATOR: "==" | "!=" | "<>" | "<=" | ">=" | "<" | ">" | "="
%ignore /\s+/
"""
_WORD = r"\b(?!(?:and|or|not|in)\b)\w+"
_SLIPS = {
    r"[<>=] *([^\s\w'\"`()<>=]*\d[\d/.,:-]*[^\s\w()]?)": ". A date, or an amount with a sign, goes in quotes: '{}'",
    rf"[<>=] *({_WORD}(?: {_WORD})+)(?= *(?:$|\)|and\b|or\b))": ". Text goes in quotes: '{}'",
    rf"(?:^|\(|\b(?:and|or|not) ) *({_WORD}(?: {_WORD})+)": ". A heading of several words goes in backticks: `{}`",
}
_SAME_OPERATOR = {"=": "==", "<>": "!="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
FIELDS_BY_LOWER_NAME = {name.lower(): name for name in FIELDS} | {
    alias.lower(): name for alias, name in FIELD_ALIASES.items()
}
_SCORE_NAMES = {name.lower(): component for name, component in SCORES.items()}

Node = Tree[Token]


@lru_cache(maxsize=256)
def parse_key(text: str) -> ast.Key:
    reader = _Reader(text, pairs=False)
    parts = []
    for part in _branches(_parse(text, "key")):
        optional = part.data == "optional"
        parts.append(ast.KeyPart(reader.value(_branches(part)[0] if optional else part, 0), optional))
    return ast.Key(text, tuple(parts))


@lru_cache(maxsize=256)
def parse_condition(text: str, pairs: bool = False) -> ast.Condition:
    """`pairs` allows what only a pair of rows has: scores and `matches`."""
    return _Reader(text, pairs).condition(_parse(text, "condition"), 0)


@lru_cache(maxsize=256)
def parse_value(text: str) -> ast.Phrase:
    """Fields, columns, quoted text and functions of them, joined with +."""
    phrase = _Reader(text, pairs=False).phrase(_parse(text, "phrase"), 0)
    return ast.Joined((phrase,)) if isinstance(phrase, str) else phrase


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", start=["key", "condition", "phrase"], propagate_positions=True)


def _parse(text: str, start: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise ExpressionError(text, MAX_LENGTH, f"An expression may have at most {MAX_LENGTH} characters")
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        position = error.pos_in_stream or 0
        if isinstance(error, UnexpectedCharacters):
            reason = "This quote is never closed" if error.char in "'\"`" else f"{error.char} cannot be used here"
        elif isinstance(error, UnexpectedToken) and error.token.type != "$END":
            reason = f"{error.token} was not expected here"
        else:
            position, reason = len(text), "The expression ends too soon" if text.strip() else "The expression is empty"
        raise ExpressionError(text, position, reason + _advice(text, position) * (start == "condition")) from None


def _advice(text: str, position: int) -> str:
    """For a fault inside what was meant as one value or one heading, how to write that."""
    for pattern, advice in _SLIPS.items():
        for found in re.finditer(pattern, text, re.IGNORECASE):
            if found.start(1) <= position < found.end(1):
                return advice.format(found[1])
    return ""


def _branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def _token(node: Node) -> str:
    return next(str(child) for child in node.children if isinstance(child, Token))


def backticked(heading: str) -> str:
    """A column, as an expression names it."""
    return "`" + heading.replace("`", "``") + "`"


def unquote(quoted: str) -> str:
    return quoted[1:-1].replace(quoted[0] * 2, quoted[0])


class _Reader:
    """Turns a parse tree into expressions, checking names and arguments."""

    def __init__(self, text: str, pairs: bool) -> None:
        self._text = text
        self._pairs = pairs

    def value(self, node: Node, depth: int) -> ast.Value:
        self._check_depth(node, depth)
        match node.data:
            case "name" if _token(node).lower() in FIELDS_BY_LOWER_NAME:
                return ast.Field(FIELDS_BY_LOWER_NAME[_token(node).lower()])
            case "name" if not self._is_score(node):
                return ast.RawColumn(_token(node), node.meta.start_pos)
            case "column":
                return ast.RawColumn(unquote(_token(node)), node.meta.start_pos)
            case "call":
                function, numbers = self._function(node)
                return ast.Call(function, self.value(_branches(node)[0], depth + 1), numbers)
        raise self._fault(node, "A field or a `column` is needed here")

    def phrase(self, node: Node, depth: int) -> ast.Phrase | str:
        self._check_depth(node, depth)
        match node.data:
            case "text":
                return unquote(_token(node))
            case "number":
                return _token(node)
            case "joined":
                return ast.Joined(tuple(self.phrase(part, depth + 1) for part in _branches(node)))
            case "call" if _token(node).upper() != "MATCHCODE":
                function, numbers = self._function(node)
                inner = self.phrase(_branches(node)[0], depth + 1)
                if isinstance(inner, str | ast.Joined):
                    return ast.Joined((inner,), function, numbers)
                return ast.Call(function, inner, numbers)
        return self.value(node, depth)

    def condition(self, node: Node, depth: int) -> ast.Condition:
        self._check_depth(node, depth)
        branches = _branches(node)
        match node.data:
            case "any_of" | "all_of":
                conditions = tuple(self.condition(branch, depth + 1) for branch in branches)
                return ast.AnyOf(conditions) if node.data == "any_of" else ast.AllOf(conditions)
            case "negated":
                return ast.Not(self.condition(branches[0], depth + 1))
            case "one_of" | "none_of":
                value = self.value(branches[0], depth + 1)
                return ast.OneOf(value, tuple(map(self._literal, branches[1:])), negated=node.data == "none_of")
            case "comparison":
                return self._comparison(node, depth)
            case "name" if _token(node).lower() in map(str.lower, FLAGS):
                return ast.Comparison(self.value(node, depth + 1), "==", ast.TRUE)
            case "name" if _token(node).lower() == OLD_ADDRESS.lower():
                return ast.OldAddress()
            case "call" if _token(node).lower() == "contains":
                if len(branches) != 2 or branches[1].data != "text" or not unquote(_token(branches[1])):
                    raise self._fault(node, "Write it as contains(field, 'text')")
                return ast.Contains(self.value(branches[0], depth + 1), unquote(_token(branches[1])))
            case "call" if (test := _token(node).lower()) in ("matches", "empty", *GROUP_TESTS):
                if len(branches) != 1:
                    raise self._fault(node, f"{test} takes one field")
                if test == "matches" and not self._pairs:
                    raise self._fault(node, "matches compares two rows, so it belongs in post-matching rules")
                value = self.value(branches[0], depth + 1)
                if test in GROUP_TESTS:
                    return ast.AgainstGroup(test, value)
                return ast.Matches(value) if test == "matches" else ast.Empty(value)
        self._subject(node, depth)
        raise self._fault(node, "A test is needed here, such as empty(Email) or Town == 'YORK'")

    def _comparison(self, node: Node, depth: int) -> ast.Comparison:
        left, right = _branches(node)
        operator = _SAME_OPERATOR.get(_token(node), _token(node))
        if left.data in ("number", "text"):
            left, right, operator = right, left, _MIRRORED.get(operator, operator)
        subject = self._subject(left, depth)
        if isinstance(subject, ast.Score) and right.data != "number":
            raise self._fault(right, "A score is compared with a number")
        return ast.Comparison(subject, operator, self._literal(right))

    def _literal(self, node: Node) -> str | float:
        if node.data == "name" and _token(node).lower() in (ast.TRUE, ast.FALSE):
            return _token(node).lower()
        if node.data not in ("number", "text"):
            raise self._fault(node, "A number or 'quoted text' is needed here")
        return float(_token(node)) if node.data == "number" else unquote(_token(node))

    def _is_score(self, node: Node) -> bool:
        """Where there is no pair, a plain Score is a column's heading."""
        name = _token(node).lower() if node.data == "name" else ""
        return name in _SCORE_NAMES and (self._pairs or _SCORE_NAMES[name] is not None)

    def _subject(self, node: Node, depth: int) -> ast.Value | ast.Score:
        if not self._is_score(node):
            return self.value(node, depth + 1)
        if not self._pairs:
            raise self._fault(node, "Only a pair of rows has a score, so it belongs in post-matching rules")
        return ast.Score(_SCORE_NAMES[_token(node).lower()])

    def _function(self, node: Node) -> tuple[str, tuple[int, ...]]:
        """A call's function, and its arguments after the first."""
        function = _token(node).upper()
        if function not in KEY_FUNCTIONS:
            raise self._fault(node, f"There is no function {_token(node)} here.{suggest(function, KEY_FUNCTIONS)}")
        arguments = _branches(node)[1:]
        wanted = KEY_FUNCTIONS[function]
        if len(arguments) != len(wanted):
            form = ", ".join(["field", *(name for name, _, _ in wanted)])
            raise self._fault(node, f"Write it as {function}({form})")
        for argument, (name, least, most) in zip(arguments, wanted, strict=True):
            if argument.data != "number" or "." in _token(argument) or not least <= int(_token(argument)) <= most:
                raise self._fault(argument, f"The {name} must be a whole number from {least} to {most}")
        return function, tuple(int(_token(number)) for number in arguments)

    def _check_depth(self, node: Node, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self._fault(node, f"An expression may be nested at most {MAX_DEPTH} deep")

    def _fault(self, node: Node, reason: str) -> ExpressionError:
        return ExpressionError(self._text, node.meta.start_pos, reason)
