// A language in which a name is often all that may stand.

%token NAME /[a-z]+/ "a name"
%skip       /\s+/

%%

file: ("func" NAME block)*

block: '{' ("if" NAME block | list(NAME, '.') ';')* '}'
