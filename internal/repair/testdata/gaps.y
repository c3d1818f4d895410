// A language in which blanks matter.

%token JUMP   /jump(?=\s)/
%token NAME   /[a-z]+/  "a name"
%token NUMBER /\d+/     "a number"
%skip         /\s+/

%%

file: (item ';')*

item: NAME %touching '(' NAME ')' | NAME !%touching '[' NAME ']' | JUMP '$' NUMBER
