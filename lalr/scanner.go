package lalr

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// A binding turns a scanner's kinds into a grammar's codes.
type binding struct {
	def   *scan.Definition
	rules []rule // by kind
}

func (b *binding) machine() *dfa.Machine { return (*dfa.Machine)(b.def) }

// accepts yields each way in which a match can end. A nil binding has none.
func (b *binding) accepts() iter.Seq[*dfa.Accept] {
	return func(yield func(*dfa.Accept) bool) {
		if b == nil {
			return
		}
		for _, state := range b.machine().Automaton().States {
			for _, a := range state.Accepts {
				if !yield(a) {
					return
				}
			}
		}
	}
}

// skipped is the code of a rule whose matches the parser never sees.
const skipped = 0

func (b *binding) skips(name string) bool {
	kind, _ := b.def.Kind(name)
	return b.rules[kind].code == skipped
}

// A rule says which tokens the matches of one scanner rule are.
type rule struct {
	byText  map[string]int
	anyCase map[string]int // by the text in lower case, for a list of words or a rule that ignores case
	code    int            // of any other text
}

func (r *rule) codeOf(text string) int {
	code, found := r.byText[text]
	if !found && len(r.anyCase) > 0 {
		code, found = r.anyCase[strings.ToLower(text)]
	}
	if !found {
		return r.code
	}
	return code
}

// Tokens yields the tokens that [Options.Scanner] finds in a file. If skipped
// text leaves a state open, as a nested comment may, its opener is a last,
// [Invalid] token. Tokens panics if the grammar was given no scanner.
func (g *Grammar) Tokens(file *source.File) iter.Seq[Token] {
	if g.binding == nil {
		panic("lalr: Tokens needs Options.Scanner")
	}
	src := []byte(file.Text())
	return func(yield func(Token) bool) {
		var buf [256]scan.Token
		var end int32 // of the last token
		lined := func(tok Token) Token {
			if g.layout.on() {
				tok.LineStart = plainLineStart(file, source.Span{Start: end, End: tok.Span.Start})
			}
			return tok
		}
		s := g.binding.def.Scan(src, 0)
		for n := s.Read(buf[:]); n > 0; n = s.Read(buf[:]) {
			for _, match := range buf[:n] {
				tok := Token{Code: g.binding.rules[match.Kind].codeOf(file.Slice(match.Span)), Span: match.Span}
				if tok.Code == skipped {
					continue
				}
				if !yield(lined(tok)) {
					return
				}
				end = tok.Span.End
			}
		}
		for _, opener := range s.Unclosed() {
			if opener.Start >= end {
				yield(lined(Token{Code: Invalid, Span: opener}))
				return
			}
		}
	}
}

// plainLineStart returns the start of the last line in the gap between two tokens,
// or 0 if the gap has no line end, or a backslash comes just before that.
func plainLineStart(file *source.File, gap source.Span) int32 {
	start := lineStartIn(file, gap)
	before := strings.TrimSuffix(file.Slice(source.Span{Start: gap.Start, End: start - 1}), "\r")
	if strings.TrimLeft(before, " \t") == `\` {
		return 0
	}
	return start
}

// bind matches a scanner's rules to the tokens, by the given codes or else by name
// and spelling, and takes from the rules what they tell of the tokens' texts.
func (g *Grammar) bind(def *scan.Definition, codes map[string]int) error {
	g.binding = &binding{def, make([]rule, len(def.Names()))}
	if codes != nil {
		return g.bindExactly(codes)
	}
	return g.bindByName()
}

func (g *Grammar) bindExactly(codes map[string]int) error {
	b := g.binding
	b.rules[scan.Invalid].code = Invalid
	kinds := map[int][]scan.Kind{} // by code
	for _, name := range slices.Sorted(maps.Keys(codes)) {
		kind, found := b.def.Kind(name)
		if !found {
			return fmt.Errorf("lalr: the scanner has no rule %s", name)
		}
		b.rules[kind].code = codes[name]
		kinds[codes[name]] = append(kinds[codes[name]], kind)
	}
	for _, sym := range g.order {
		t := &g.terminals[sym]
		if own := kinds[t.code]; len(own) > 0 {
			t.adoptAll(b.def, own)
		}
	}
	return nil
}

func (g *Grammar) bindByName() error {
	b, names := g.binding, g.binding.def.Names()
	named := map[string]scan.Kind{}
	var kinds []scan.Kind
	for i, name := range names {
		b.rules[i].code = Invalid
		if first, _ := utf8.DecodeRuneInString(name); scan.Kind(i) >= scan.FirstRule && !unicode.IsLower(first) {
			kinds = append(kinds, scan.Kind(i))
			named[fold(name)] = scan.Kind(i)
		}
	}
	served := make([]bool, len(g.terminals))
	for sym := firstSymbol; int(sym) < len(g.terminals); sym++ {
		t := &g.terminals[sym]
		if kind, ok := named[fold(t.declared)]; ok {
			b.rules[kind].code, served[sym] = t.code, true
			t.adopt(b.def, kind)
		}
	}
	var faults []error
	for sym := firstSymbol; int(sym) < len(g.terminals); sym++ {
		t := &g.terminals[sym]
		needed := slices.Contains(g.order, sym) && !g.layout.has(sym) // others only name a precedence
		if !served[sym] && !b.spell(t.text, t.code) && needed {
			faults = append(faults, fmt.Errorf("lalr: no rule of the scanner yields the grammar's token %s", t.declared))
		}
	}
	for _, kind := range kinds {
		if r := b.rules[kind]; r.code == Invalid && r.byText == nil {
			faults = append(faults, fmt.Errorf("lalr: the grammar has no token for the scanner's rule %s", names[kind]))
		}
	}
	return errors.Join(faults...)
}

// spell has the rules that match a spelling yield its token, and reports whether
// there are any. Rules in several states may match it. Those with no token of
// their own are then preferred, and failing them, those that take no prose.
func (b *binding) spell(text string, code int) bool {
	kinds := b.def.Match(text)
	prefer := func(fits func(scan.Kind) bool) {
		if slices.ContainsFunc(kinds, fits) {
			kinds = slices.DeleteFunc(kinds, func(k scan.Kind) bool { return !fits(k) })
		}
	}
	prose, longer := b.def.Match(text+" "+text), b.def.Match(text+text)
	prefer(func(k scan.Kind) bool { return b.rules[k].code == Invalid })
	prefer(func(k scan.Kind) bool { return !slices.Contains(prose, k) })
	for _, kind := range kinds {
		r := &b.rules[kind]
		if _, literal := b.def.Sample(kind); literal && r.code == Invalid {
			r.code = code
			continue
		}
		if r.byText == nil {
			r.byText, r.anyCase = map[string]int{}, map[string]int{}
		}
		r.byText[text] = code
		if text == "\n" {
			r.byText["\r\n"], r.byText["\r"] = code, code
		}
		if r.code == Invalid && !slices.Contains(longer, kind) || b.machine().FoldsCase(uint16(kind)) {
			r.anyCase[strings.ToLower(text)] = code
		}
	}
	return len(kinds) > 0
}

// adopt takes a token's spelling or sample from the rule of the same name.
func (t *terminal) adopt(def *scan.Definition, kind scan.Kind) {
	sample, literal := def.Sample(kind)
	spelt := slices.Contains(def.Match(t.text), kind)
	switch {
	case literal && t.name == t.declared:
		t.spell(sample)
	case literal && spelt:
		// The display name is the spelling, perhaps in another case.
	case literal:
		if t.literal {
			t.name = t.text
		}
		t.text, t.literal = sample, true
	case spelt && fold(t.text) != fold(t.declared):
		// One of a few spellings, as "!=" is of `!=|<>`.
	default:
		if t.literal { // a description in one word, as in %token NUM "number"
			t.name = t.text
		}
		t.text, t.literal = sample, false
	}
}

// adoptAll is like adopt for a token of one rule or more. It is a literal only if they all are.
func (t *terminal) adoptAll(def *scan.Definition, kinds []scan.Kind) {
	for _, kind := range kinds {
		if sample, literal := def.Sample(kind); !literal && sample != "" {
			t.adopt(def, kind)
			return
		}
	}
	if !t.literal || !slices.ContainsFunc(def.Match(t.text), func(kind scan.Kind) bool { return slices.Contains(kinds, kind) }) {
		t.adopt(def, kinds[0])
	}
	for _, kind := range kinds {
		if sample, _ := def.Sample(kind); !strings.EqualFold(sample, t.text) && sample != "" {
			t.variants = append(t.variants, sample)
		}
	}
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
