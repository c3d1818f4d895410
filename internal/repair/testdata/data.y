// A language of data, with no bare words and no comments.

%token STRING /"([^"\\\x00-\x1F]|\\["\\nt])*"/  "a string"
%token CHAR   /'[^'\r\n]'/                      "a character"
%token NUMBER /\d+/                             "a number"
%skip         /\s+/

%%

value:
    NUMBER | STRING | CHAR | "true" | "null"
  | '[' list(value, ',')? ']'
  | '{' list(STRING ':' value, ',')? '}'
