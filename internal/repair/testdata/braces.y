// A language in the manner of C.

%token NAME   /[a-z_]\w*/  "a name"
%token NUMBER /\d+/        "a number"
%skip         /\s+/

%right '='
%left "||"
%left "&&"
%left '+'
%left '*'
%right '!'

%%

file: statement*

statement: expr ';' | block | if

block: '{' statement* '}'

if: "if" '(' expr ')' block ("else" (block | if))?

expr:
    expr ('=' | "||" | "&&" | '+' | '*') expr
  | '!' expr
  | '(' expr ')'
  | NAME '(' list(expr, ',')? ')'
  | NAME
  | NUMBER
