%token NAME /[a-z]+/
%skip /\s+/
%%
file: (e ';')*
e: NAME                      -> Name
 | e %touching '[' e ']'     -> Index
 | e !%touching '[' e ']'    -> Command
 | '(' '-' %touching e ')'   -> Negative
 | '(' '-' !%touching e ')'  -> Section
