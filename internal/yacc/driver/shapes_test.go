package driver

import (
	"slices"
	"strings"
)

// loneHazards returns grammars that each give the analysis one reason to keep a
// copy. In a random grammar one such reason mostly hides another, for it keeps
// a field everywhere.
func loneHazards() (texts []string) {
	bodies := slices.Clone(structures)
	for _, shape := range slices.Concat(defining, partial, untyped, lasting) {
		bodies = append(bodies, inEachPlace(shape))
	}
	for _, body := range bodies {
		texts = append(texts, frame("%start top\n"+body+"\ntop: | top item | top error", false))
	}
	return texts
}

// inEachPlace puts an action after tokens, after nonterminals and in an empty
// rule, each with a field of its own.
func inEachPlace(shape string) string {
	action := func(mix, first, last, field string) string {
		return strings.NewReplacer("MIX", mix, "FIRST", first, "LAST", last, "FIELD", field).Replace(shape)
	}
	return `%type <b> tokens
%type <c> symbols symbol
%type <d> empty
%%
item: PFXA tokens { log($2) } | PFXB symbols { log($2) } | PFXC empty { log($2) }
any: 'x' | 'y' | '+' | 'λ'
symbol: any { $$ = mix(1, $<a>1) }
tokens: 'x' any { ` + action("mix(2, $1)", "$1", "$<a>2", "b") + ` }
symbols: symbol symbol { ` + action("mix(3, $2)", "$1", "$2", "c") + ` }
empty: { ` + action("mix(4, $<a>0)", "spare", "spare", "d") + ` }`
}

// structures are the hazards that lie in the rules, or in a field's type.
var structures = []string{
	// The token error has the value of whatever was on top.
	"%%\nitem: n 'y' | n error { log($<b>2) }\nn: 'x' { $<b>1 = mix(1) }",
	// $0 may be any symbol.
	"%%\nitem: 'x' inner\ninner: 'y' { log($<b>0) }",
	// A mid-rule action writes to a symbol that stays.
	"%type <b> n\n%%\nitem: 'y' n { $2 = mix(1) } 'y' { log($2) }\nn: 'x' { $$ = mix(2) }",
	// Two rules share a mid-rule action.
	"%%\nitem: m { log($<b>1) } 'y' | n $$1 'y'\nm: 'x' { $<b>$ = mix(1) }\nn: '+'",
	// Only its own action reads a $$.
	"%%\nitem: 'x' { log($<b>$) }",
	// One symbol holds two fields.
	"%%\nitem: n { log($<b>1, $<c>1) }\nn: 'x' { $<b>$ = mix(1); $<c>$ = mix(2) }",
	// All of an operand is read.
	"%%\nitem: 'x' { v := PFXDollar[1]; log(v.b) }",
	// The field is no struct.
	"%type <number> n\n%%\nitem: n { log(cell{n: $1}) }\nn: 'x' { $$ += 3 }",
	"%type <number> n\n%%\nitem: n { log(cell{n: $1}) }\nn: 'x' { $<number>1++ } | 'y' { for $<number>1 = range 3 {} }",
	"%type <slice> n\n%%\nitem: n { log(cell{n: $1[0]}) }\nn: 'x' { ($<slice>1) = []int{77} }",
}

// The shapes of actions.
var (
	// Each sets $$ before it reads it, unless it ends the parse.
	defining = []string{
		"$$ = MIX; log(FIRST)",
		"$$ = LAST",
		"$$ = table[FIRST.n%3].a",
		"$$ = pair{b: FIRST}.b",
		"$$ = MIX; $$.bump(); log(FIRST)",
		"$$ = MIX; apply($$.add, 3); log(FIRST)",
		"$$ = MIX; $$.list[LAST.n%2] = FIRST.n",
		"$$ = MIX; LAST.bump(); log(LAST)",
		"$$ = MIX; LAST = mix(2)",
		"$$, _ = MIX, 0",
		"if MIX.n%2 == 0 { $$ = MIX } else if LAST.n > 9 { $$ = FIRST } else { return 5 }",
		"switch MIX.n % 3 { case 0: $$ = FIRST; default: $$ = MIX }",
		"len, int, true, char, top, length := 1, 2, 3, 4, 5, 6; $$ = mix(len+int+true+char+top+length, FIRST)",
		"$$ = MIX; defer log($$, LAST)",
		"$$ = MIX; Errflag = 0",
		"$$ = MIX; log(cell{n: Errflag}, cell{n: Nerrs}, cell{n: PFXrcvr.Lookahead()}, cell{n: PFXtoken})",
		"$$ = MIX; PFXrcvr.char, PFXtoken = -1, -1",
		"$$ = MIX; if $$.n%9 == 0 { goto ret1 }",
		"$$ = MIX; if $$.n%9 == 0 { return 5 }",
		"$$ = MIX; if $$.n%19 == 0 { panic($$) }",
	}

	// Each may read, or leave, the $$ that goyacc sets first.
	partial = []string{
		"log(MIX)",
		"$$ = mix(1, $$, MIX)",
		"$$.n++; log(MIX)",
		"($$) = MIX",
		"FIRST.n += 5; log(MIX)",
		"FIRST.bump(); log($$, MIX)",
		"apply(FIRST.add, 2); log($$, FIRST)",
		"apply($$.add, 2); log($$, FIRST)",
		"$$.bump(); log(MIX)",
		"for range 2 { $$ = MIX }",
		"for $$.n, FIRST.list[0] = range []int{4, 5} { log($$, FIRST) }",
		"if MIX.n%2 == 0 { break }; $$ = MIX",
		"if MIX.n%2 == 0 { $$ = MIX }",
		"if $$.n%2 == 0 { $$ = MIX } else { $$ = LAST }",
		"switch MIX.n % 3 { case 0: $$ = FIRST; case 1: $$ = MIX }",
		"switch MIX.n % 3 { case 0: if LAST.n > 9 { break }; $$ = FIRST; default: $$ = MIX }",
		"switch $$.n % 2 { case 0: $$ = FIRST; default: $$ = MIX }",
		"switch { case $$.n%2 == 0: $$ = FIRST; default: $$ = MIX }",
		"$$, FIRST = FIRST, MIX",
		"FIRST.list[1]++; log(MIX)",
		"$$.n = MIX.n",
	}

	// Each goes round the declared types.
	untyped = []string{
		"$<FIELD>$ = MIX",
		"$<FIELD>0.bump(); $$ = MIX",
		"log(MIX, PFXVAL.FIELD)",
		"log(MIX); PFXVAL = PFXDollar[0]",
		"v := PFXVAL; $$ = MIX; log(v.FIELD)",
	}

	// Each lets something outlive it, or has a name of its own for a value.
	lasting = []string{
		"p := &FIRST; $$ = MIX; log(*p)",
		"keep(&$$); $$ = MIX",
		"keep(&LAST); $$ = MIX",
		"$$ = MIX; $$.PFXlend()",
		"later(LAST.PFXlend); $$ = MIX",
		"s := FIRST.list[:]; $$ = MIX; later(func() { s[0]++ })",
		"f := func() cell { return FIRST }; $$ = MIX; log(f())",
		"later(func() { log($$); $$.n++ }); $$ = MIX",
		"later(func() { log($<FIELD>0) }); $$ = MIX",
		"defer func() { log($$) }(); $$ = MIX",
		"defer $$.show(); defer LAST.show(); $$ = MIX",
		"log(MIX); PFXVAL = PFXDollar[len(PFXDollar)-1]",
		"$$ = MIX; { PFXVAL := pair{}; PFXVAL.b = mix(3); log(PFXVAL.b) }",
		"{ PFXDollar := table; spare = PFXDollar[1].b }; $$ = mix(4, spare, MIX)",
	}
)
