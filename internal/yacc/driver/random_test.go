package driver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A randomGrammar writes a grammar whose actions log what they see. Its names
// start with PFX. Conflicts are welcome, since goyacc settles them.
type randomGrammar struct {
	*rand.Rand
	tidy      bool // actions keep to the declared types, as in most grammars
	locations bool
	lasting   bool // addresses and closures may outlive their actions
	tags      map[string]string
}

const nonterminals = 5

var (
	tags   = []string{"a", "b", "c"}
	tokens = []string{"'x'", "'y'", "'+'", "'λ'", "PFXA", "PFXB", "PFXC"}
)

func pick(r *rand.Rand, from ...string) string { return from[r.IntN(len(from))] }

func (r randomGrammar) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s '+'\n%s 'x' PFXA\n", pick(r.Rand, "%left", "%nonassoc"), pick(r.Rand, "%right", "%nonassoc"))
	for _, t := range tokens {
		r.tags[t] = "a"
	}
	for n := range nonterminals {
		r.tags[fmt.Sprint("n", n)] = pick(r.Rand, "a", "b", "b", "c")
		fmt.Fprintf(&out, "%%type <%s> n%d\n", r.tags[fmt.Sprint("n", n)], n)
	}
	out.WriteString("%%\ntop: n0 { log($1) } | top 'y' n0 { log($3) }\n")
	for n := range nonterminals {
		for i := range 2 + r.IntN(3) {
			out.WriteString(r.rule(n, i == 0))
		}
	}
	return frame(out.String(), r.locations)
}

// frame makes a whole grammar of some declarations and rules.
func frame(body string, locations bool) string {
	span := ""
	if locations {
		span = "lval.yyspan.Start, lval.yyspan.End = int32(3*l.pos), int32(3*l.pos+l.pos%3)"
	}
	return fmt.Sprintf(`%%{
package main
%%}
%%union {
a, b, c, d cell
number int
slice []int
}
%%token <a> 'x' 'y' '+' 'λ' PFXA PFXB 300 PFXC 100000
%s
%%%%
type PFXlexer struct{ *input }

func (l PFXlexer) Lex(lval *PFXSymType) int {
	code := l.next(&lval.a, &lval.b, &lval.c, &lval.d)
	lval.number, lval.slice = lval.a.n, []int{lval.a.n}
	%s
	return code
}

// lend keeps its receiver. The parser can see that it has a pointer.
func (c *cell) PFXlend() { keep(c) }

func init() {
	PFXErrorVerbose = true
	register("PFX", func() func(*input) int {
		parser := PFXNewParser()
		return func(in *input) int { return parser.Parse(PFXlexer{in}) }
	})
}
`, body, span)
}

// rule writes a rule for nonterminal n. If it must end a derivation, it names
// only later nonterminals. So does a lone symbol, lest the parser loop.
func (r randomGrammar) rule(n int, ends bool) string {
	left := fmt.Sprint("n", n)
	text, length := left+":", []int{0, 1, 1, 1, 2, 2, 3, 3, 4}[r.IntN(9)]
	var values []string // the tags of $1, $2 and so on
	reads := false
	for i := range length {
		if i > 0 && r.IntN(10) == 0 {
			text += " { " + r.midAction(values) + " }"
			values = append(values, "")
		}
		symbol, m := pick(r.Rand, tokens...), r.IntN(nonterminals)
		switch choice := r.IntN(12); {
		case choice == 0:
			symbol = "error"
		case choice < 7 && (m > n || !ends && length > 1):
			symbol = fmt.Sprint("n", m)
		default:
			reads = true
		}
		text, values = text+" "+symbol, append(values, r.tags[symbol])
	}
	if length > 0 && values[0] == r.tags[left] && (reads || length == 1) && r.IntN(3) > 0 {
		return text + pick(r.Rand, "", "", " { $$ = $1 }") + "\n"
	}
	return text + " { " + r.action(values) + " }\n"
}

func (r randomGrammar) midAction(values []string) string {
	text := "$<" + pick(r.Rand, tags...) + ">$ = mix(7, " + r.operands(values) + ")"
	if values[0] != "" {
		text += pick(r.Rand, "", "", "; $1.bump()", "; $1 = mix(8)", "; $1.list[1]++")
	}
	return text
}

// operands lists the values that an action can name.
func (r randomGrammar) operands(values []string) string {
	list := []string{"cell{}"}
	for i, tag := range values {
		if tag != "" {
			list = append(list, fmt.Sprint("$", i+1))
		} else if !r.tidy {
			list = append(list, fmt.Sprintf("$<%s>%d", pick(r.Rand, tags...), i+1))
		}
		if r.locations {
			list = append(list, fmt.Sprintf("cell{n: int(@%d.Start*100 + @%[1]d.End)}", i+1))
		}
	}
	if r.locations {
		list = append(list, "cell{n: int(@$.Start*100 + @$.End)}")
	}
	if !r.tidy && r.IntN(3) == 0 {
		list = append(list, fmt.Sprintf("$<%s>%d", pick(r.Rand, tags...), r.IntN(len(values)+1)))
	}
	return strings.Join(list, ", ")
}

func (r randomGrammar) action(values []string) string {
	mix := func() string { return fmt.Sprintf("mix(%d, %s)", r.IntN(100), r.operands(values)) }
	first := "$<a>0"
	if len(values) > 0 && values[0] != "" {
		first = "$1"
	}
	last := first
	if n := len(values); n > 0 && values[n-1] != "" {
		last = fmt.Sprint("$", n)
	}
	shapes := slices.Concat(defining, partial)
	switch {
	case r.IntN(3) == 0:
		shapes = []string{"$$ = MIX"}
	case r.lasting && r.IntN(5) == 0:
		shapes = lasting
	case r.tidy && r.IntN(12) > 0:
		shapes = defining
	case !r.tidy && r.IntN(6) == 0:
		shapes = untyped
	}
	if len(values) == 0 && r.tidy {
		first, last = "spare", "spare"
	}
	return strings.NewReplacer("MIX", mix(), "FIRST", first, "LAST", last, "FIELD", pick(r.Rand, tags...)).Replace(pick(r.Rand, shapes...))
}
