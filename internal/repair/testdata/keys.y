// A language with trailing context, no states, and a keyword as long as a byte-order mark.

%token KEY  /[a-z]+(?=:)/  "a key"
%token NAME /[a-z]+/       "a name"
%skip       /\s+/

%%

file: list(KEY ':' NAME | NAME | "nil", ';')
