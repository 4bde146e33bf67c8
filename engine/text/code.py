"""Code as words, in Python, Java, C, C++, C#, JavaScript and R. Nothing is parsed, so broken code reads too."""

import re

_COMMENT_OR_STRING = re.compile(
    r'''"""[\s\S]*?(?:"""|$)|/\*[\s\S]*?(?:\*/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|(?://|\#(?!include)).*'''
)
# Syntax has no name in the code, so it is given the names that a concept list would use.
_CONSTRUCTS = {
    r"^\s*for\b|\bforeach\b|\.forEach\b": "for loop, iteration",
    r"^\W*(?:while|do|repeat)\b": "while loop, iteration",
    r"^\W*(?:if|elif|else|switch|match|case)\b": "if statement, conditional, selection, branching",
    r"^\s*(?:async )?(?:def|function)\b|<- ?function\b|^\s*(?!else|return"
    r"|new)(?:[\w<>\[\]*&:]+ +){1,5}\w+\([^;\n]*\)\s*\{?\s*$": "function, method",
    r"\blambda\b|=>|\) ?->(?!.*:$)": "lambda",
    r"\b(?:class|struct|interface) \w": "class, object oriented",
    r"\b(?:extends|implements|super)\b|\bclass \w+ ?[(:] ?\w": "inheritance",
    r"\b(?:try|except|catch|finally|raise|throw|tryCatch)\b": "exception handling, error handling",
    r"^\s*(?:import|using|library|require|#include)\b": "module, library",
    r"\[[^\]\n]{1,200} for \w": "list comprehension",
    r"[=(] ?\[|\w\[\]|\bnew \w+\[|\b(?:ArrayList|vector|c\()": "list, array",
    r"= ?\{(?:\}|[^;\n]{0,200}:)|\b(?:dict|HashMap|Map|Dictionary|map<)": "dictionary, hash map",
    r"\b(?:open|fopen|FileReader|[io]fstream|StreamReader|readFile\w*)\b": "file",
    r"\b(?:Scanner|scanf|cin|ReadLine|prompt)\b": "input",
    r"\b(?:print\w*|cout|WriteLine|console\.log)\b": "output",
    r"\b(?:int|char|void|double) ?\*+ ?\w|\bmalloc\b": "pointer",
}
_PATTERNS = [(re.compile(pattern, re.MULTILINE), names) for pattern, names in _CONSTRUCTS.items()]
_DEFINED = re.compile(r"\b(?:def|function|void|int|long|bool(?:ean)?|double) (\w+) ?\(")


def code_as_words(code: str) -> str:
    """The identifiers, without comments and strings, and the name of each construct used."""
    bare = _COMMENT_OR_STRING.sub(" ", code)
    names = [names for pattern, names in _PATTERNS if pattern.search(bare)]
    first_defined = _DEFINED.search(bare)
    if first_defined and re.search(rf"return .*\b{re.escape(first_defined[1])}\(", bare):
        names.append("recursion")
    return "\n".join([*names, bare])
