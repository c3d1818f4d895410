// Python 3.11, written from the language reference. Nodes and fields have the
// names that CPython's module ast gives them. README.md says what differs.

%package python

%pattern DIGITS   /[0-9](_?[0-9])*/
%pattern EXPONENT /[eE][+-]?{DIGITS}/
%pattern FLOAT    /({DIGITS}\.{DIGITS}?|\.{DIGITS}){EXPONENT}?|{DIGITS}{EXPONENT}/
%pattern INTEGER  /[1-9](_?[0-9])*|0(_?0)*|0[bB](_?[01])+|0[oO](_?[0-7])+|0[xX](_?[0-9a-fA-F])+/
%pattern ESCAPE   /\\(\r\n|(?s:.))/
%pattern SHORT    /'([^'\\\r\n]|{ESCAPE})*'|"([^"\\\r\n]|{ESCAPE})*"/
%pattern LONG     /'''('?'?([^'\\]|{ESCAPE}))*'''|"""("?"?([^"\\]|{ESCAPE}))*"""/

%token NAME    /[_\p{XID_Start}]\p{XID_Continue}*/             "a name"
%token NUMBER  /{INTEGER}|{FLOAT}|({FLOAT}|{DIGITS})[jJ]/      "a number"
%token STRING  /([uU]|[rR][bB]?|[bB][rR]?)?({SHORT}|{LONG})/   "a string"
%token FSTRING /([fF][rR]?|[rR][fF])({SHORT}|{LONG})/          "an f-string"

%skip         /[ \t\f\r\n]+/
%skip         /\\(\r\n|\r|\n)/
%skip COMMENT /#[^\r\n]*/

%layout NEWLINE INDENT DEDENT
%soft NAME "match" "case"

%type statement  "a statement"
%type block      "an indented block"
%type expression "an expression"
%type operand    "an expression"
%type pattern    "a pattern"
%type parameter  "a parameter"

// Habits from Python 2, from other languages, and from text that was pasted in.
%mistake "print $X"             "print($X)"             "`print` is a function, and takes parentheses"
%mistake "exec $X"              "exec($X)"              "`exec` is a function, and takes parentheses"
%mistake "except $E, $N:"       "except $E as $N:"      "an exception gets its name by `as`"
%mistake "raise $E, $X"         "raise $E($X)"          "an exception takes its message in parentheses"
%mistake "import $X from $M"    "from $M import $X"     "the module comes first"
%mistake "$X++"                 "$X += 1"               "there is no `++`"
%mistake "$X--"                 "$X -= 1"               "there is no `--`"
%mistake "new $X($A)"           "$X($A)"                "an object is made by calling its class"
%mistake "var $X ="             "$X ="                  "a variable needs no declaration"
%mistake "for each $X in"       "for $X in"             "a loop starts with `for` alone"
%mistake "else $C:"             "elif $C:"              "`else` takes no condition"
%mistake ">>>"                  ""                      "the interpreter's prompt is not part of the code"

// Everyday code, from which repair learns what is likely where a file is too short to tell.
%example `
import os
import numpy as np
from collections import Counter, defaultdict

SIZES = [1, 2, 4, 8]
NAMES = ['ada', 'bob', 'eve']
PRICES = {'tea': 3, 'jam': 5, 'note': 'none'}
GRID = [[0, 1, 0], [1, 0, 1]]
PAIRS = [('a', 1), ('b', 2)]
USERS = [{'name': 'ada', 'tags': ['x', 'y']}, {'name': 'bob', 'tags': []}]
OPTIONS = {
    'path': os.path.join(root, 'data'),
    'depth': 2,
}

class Shelf(object):
    def __init__(self, name, items=None):
        self.name = name
        self.items = items or []

    def add(self, item):
        if item not in self.items:
            self.items.append(item)
        return len(self.items)

def total(rows, key):
    result = 0
    for i in range(len(rows)):
        if rows[i][key] == 0:
            continue
        elif rows[i][key] > 10 and i % 2 == 1:
            result += rows[i][key] * 2
        else:
            result = result + 1
    return result

def main():
    count = int(input('How many? '))
    with open(path, 'r') as f:
        for line in f:
            words = line.strip().split(',')
            print(words[0], len(words))
    squares = [x * x for x in range(count) if x > 1]
    ordered = sorted(table.items(), key=lambda pair: pair[1], reverse=True)
    frame['size'] = frame['name'].apply(len)
    values = np.array([1, 2, 3])
    while count > 0:
        count -= 1
    try:
        print('total: ' + str(total(rows, 'size')))
    except ValueError as error:
        print('failed: {}'.format(error))
        pass
    print("%s has %d" % (name, count))
    print(values[1:])

if __name__ == '__main__':
    main()
`

// "with (a, b):" has two items, and not one tuple.
%precedence ')'
%precedence ':'

%left '|'
%left '^'
%left '&'
%left "<<" ">>"
%left '+' '-'
%left '*' '/' "//" '%' '@'
%precedence SIGN
%right "**"

%%

file: statement*[body]  -> Module

// One or more, and perhaps a comma after the last.
commas(X): list(X, ',') ','[_]?

// One alone, or several that make a tuple without parentheses.
tuple(X):
    X
  | X[elts] ',' commas(X)[elts]?  -> Tuple

statement: line | compound

// Simple statements, on one line.
line: list(simple, ';') ';'[_]? NEWLINE

block: line | NEWLINE INDENT statement+ DEDENT

simple:
    values[value]                                                  -> Expr
  | (values[targets] '=')+ values[value]                           -> Assign
  | primary[target] augmented[op] values[value]                    -> AugAssign
  | primary[target] ':' expression[annotation] ('=' values[value])?  -> AnnAssign
  | "return" tuple(starred)[value]?                                -> Return
  | "raise" (expression[exc] ("from" expression[cause])?)?         -> Raise
  | "assert" expression[test] (',' expression[msg])?               -> Assert
  | "del" commas(primary)[targets]                                 -> Delete
  | "pass"                                                         -> Pass
  | "break"                                                        -> Break
  | "continue"                                                     -> Continue
  | "global" list(NAME, ',')[names]                                -> Global
  | "nonlocal" list(NAME, ',')[names]                              -> Nonlocal
  | "import" list(alias(dotted), ',')[names]                       -> Import
  | "from" origin "import" imported[names]                         -> ImportFrom

augmented: "+=" | "-=" | "*=" | "/=" | "//=" | "%=" | "@=" | "**=" | "&=" | "|=" | "^=" | "<<=" | ">>="

origin: ('.' | "...")*[level] dotted[module] | ('.' | "...")+[level]

dotted: list(NAME, '.')

imported: list(alias(NAME), ',') | '('[_] commas(alias(NAME)) ')'[_] | everything

everything: '*'[name]  -> alias

alias(N): N[name] ("as" NAME[asname])?  -> alias

compound:
    "if" named[test] ':' block[body] elif[orelse]?                   -> If
  | "while" named[test] ':' block[body] else[orelse]?                -> While
  | for                                                              -> For
  | "async" for                                                      -> AsyncFor
  | with                                                             -> With
  | "async" with                                                     -> AsyncWith
  | "try" ':' block[body] (handler+[handlers] else[orelse]? finally? | finally)  -> Try
  | "try" ':' block[body] star_handler+[handlers] else[orelse]? finally?         -> TryStar
  | decorator*[decorator_list] def                                   -> FunctionDef
  | decorator*[decorator_list] "async" def                           -> AsyncFunctionDef
  | decorator*[decorator_list] "class" NAME[name] arguments[bases]? ':' block[body]  -> ClassDef
  | "match" tuple(item)[subject] ':' NEWLINE INDENT case+[cases] DEDENT          -> Match

elif:
    "elif" named[test] ':' block[body] elif[orelse]?  -> If
  | else

else: "else"[_] ':'[_] block

finally: "finally" ':' block[finalbody]

for: "for" tuple(target)[target] "in" tuple(starred)[iter] ':' block[body] else[orelse]?

with:
    "with" list(with_item, ',')[items] ':' block[body]
  | "with" '(' leading[items] expression[items]? ')' ':' block[body]
  | "with" '(' leading[items]? with_as[items] (',' commas(with_item)[items]?)? ')' ':' block[body]

with_item: expression | with_as

with_as: expression[context_expr] "as" target[optional_vars]  -> withitem

handler: "except" (expression[type] ("as" NAME[name])?)? ':' block[body]  -> ExceptHandler

star_handler: "except" '*' expression[type] ("as" NAME[name])? ':' block[body]  -> ExceptHandler

decorator: '@'[_] named NEWLINE

def: "def" NAME[name] '(' parameters(parameter)[args] ')' ("->" expression[returns])? ':' block[body]

parameters(P): commas(place(P))?  -> arguments

place(P):
    P[args] ('=' expression[defaults])?
  | '*' P[vararg]?
  | "**" P[kwarg]
  | '/'

parameter: NAME[arg] (':' starred[annotation])?  -> arg

lambda_parameter: NAME[arg]  -> arg

case: "case" patterns[pattern] ("if" named[guard])? ':' block[body]  -> match_case

patterns:
    pattern
  | element[patterns] ',' commas(element)[patterns]?  -> MatchSequence

element:
    pattern
  | '*' NAME[name]  -> MatchStar

pattern:
    alternatives
  | alternatives[pattern] "as" NAME[name]  -> MatchAs

alternatives:
    closed
  | closed[patterns] ('|' closed[patterns])+  -> MatchOr

closed:
    NAME[name]                                               -> MatchAs
  | (literal | attribute)[value]                             -> MatchValue
  | ("None" | "True" | "False")[value]                       -> MatchSingleton
  | '(' pattern[value] ')'                                   -> Parenthesized
  | '(' (element[patterns] ',' commas(element)[patterns]?)? ')'  -> MatchSequence
  | '[' commas(element)[patterns]? ']'                       -> MatchSequence
  | '{' commas(entry_pattern)? '}'                           -> MatchMapping
  | (name | attribute)[cls] '(' commas(argument_pattern)? ')'  -> MatchClass

entry_pattern:
    (literal | singleton | attribute)[keys] ':' pattern[patterns]
  | "**" NAME[rest]

argument_pattern:
    pattern[patterns]
  | NAME[kwd_attrs] '=' pattern[kwd_patterns]

literal:
    strings
  | signed
  | signed[left] ('+' | '-')[op] number[right]  -> BinOp

signed:
    number
  | '-'[op] number[operand]  -> UnaryOp

attribute: (name | attribute)[value] '.' NAME[attr]  -> Attribute

// What may stand on either side of "=".
values: tuple(starred) | yield

yield:
    "yield" tuple(starred)[value]?    -> Yield
  | "yield" "from" expression[value]  -> YieldFrom

starred: expression | star

// An element of a display.
item: named | star

target: primary | star

star: '*' operand[value]  -> Starred

named: expression | assignment

assignment: name[target] ":=" expression[value]  -> NamedExpr

expression:
    disjunction
  | disjunction[body] "if" disjunction[test] "else" expression[orelse]  -> IfExp
  | "lambda" parameters(lambda_parameter)[args] ':' expression[body]    -> Lambda

disjunction:
    conjunction
  | conjunction[values] ("or"[op] conjunction[values])+  -> BoolOp

conjunction:
    comparison
  | comparison[values] ("and"[op] comparison[values])+  -> BoolOp

comparison:
    operand
  | operand[left] (comparator[ops] operand[comparators])+  -> Compare
  | "not"[op] comparison[operand]                          -> UnaryOp

comparator: "==" | "!=" | '<' | "<=" | '>' | ">=" | "not"? "in" | "is" "not"?

operand:
    primary
  | operand[left] ('|' | '^' | '&' | "<<" | ">>" | '+' | '-' | '*' | '/' | "//" | '%' | '@' | "**")[op] operand[right]  -> BinOp
  | ('+' | '-' | '~')[op] operand[operand] %prec SIGN  -> UnaryOp  // -a * b, but -(a ** b)
  | "await" primary[value]                             -> Await

primary:
    name | number | strings | singleton
  | "..."[value]                                   -> Constant
  | primary[value] '.' NAME[attr]                  -> Attribute
  | primary[func] arguments[args]                  -> Call
  | primary[value] '[' slices[slice] ']'           -> Subscript
  | '(' (named | yield)[value] ')'                 -> Parenthesized
  | '(' (leading[elts] expression[elts]?)? ')'     -> Tuple
  | '(' (leading special | mixed item?)[elts] ')'  -> Tuple
  | '[' commas(item)[elts]? ']'                    -> List
  | '{' commas(item)[elts] '}'                     -> Set
  | '{' commas(entry)? '}'                         -> Dict
  | '(' named[elt] comprehension+[generators] ')'  -> GeneratorExp
  | '[' named[elt] comprehension+[generators] ']'  -> ListComp
  | '{' named[elt] comprehension+[generators] '}'  -> SetComp
  | '{' expression[key] ':' expression[value] comprehension+[generators] '}'  -> DictComp

// Expressions that each have a comma after them, and so could be the items of a "with".
leading: leading? expression ','[_]

// The same with a special one, which only a tuple can hold.
mixed: (leading? special | mixed item) ','[_]

special: assignment | star

name: NAME[id]  -> Name

number: NUMBER[value]  -> Constant

singleton: ("None" | "True" | "False")[value]  -> Constant

strings:
    STRING+[value]                                   -> Constant
  | (STRING* FSTRING (STRING | FSTRING)*)[values]    -> JoinedStr

entry:
    expression[keys] ':' expression[values]
  | "**" operand[values]

comprehension: "async"? "for" tuple(target)[target] "in" disjunction[iter] ("if" disjunction[ifs])*  -> comprehension

arguments: '('[_] (commas(argument) | generator)? ')'[_]

generator: named[elt] comprehension+[generators]  -> GeneratorExp

argument:
    named
  | '*' expression[value]            -> Starred
  | NAME[arg] '=' expression[value]  -> keyword
  | "**" expression[value]           -> keyword

slices:
    slice
  | unpacked[elts]                                        -> Tuple
  | (slice | unpacked)[elts] ',' commas(index)[elts]?     -> Tuple

index: slice | unpacked

unpacked: '*' expression[value]  -> Starred

slice:
    named
  | expression[lower]? ':' expression[upper]? (':' expression[step]?)?  -> Slice
