// A language whose blocks end with a keyword, and whose rules have no display names.

%token NAME   /[a-z_]\w*/                 "a name"
%token NUMBER /\d+/                       "a number"
%token STRING /"([^"\\\r\n]|\\["\\n])*"/  "a string"
%skip         /\s+/
%skip COMMENT /\/\*(?s:.*?)\*\//

%left "or"
%left "and"
%left '<' '>' "==" "~="
%left '+' '-'
%left '*' '/'
%right "not"

%%

block: stmt*

stmt:
    "local" NAME '=' expr
  | NAME '=' expr
  | call
  | "if" expr "then" block ("elseif" expr "then" block)* ("else" block)? "end"
  | "while" expr "do" block "end"
  | "function" NAME '(' list(NAME, ',')? ')' block "end"
  | "return" expr

call: NAME '(' list(expr, ',')? ')'

expr:
    expr ("or" | "and" | '<' | '>' | "==" | "~=" | '+' | '-' | '*' | '/') expr
  | "not" expr
  | '(' expr ')'
  | call
  | NAME
  | NUMBER
  | STRING
