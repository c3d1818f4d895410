package lalr

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/repair/bind"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// bindScanner matches the scanner's rules to the tokens, by the given codes or else by name and spelling.
func (g *Grammar) bindScanner(s *lang.Spec) (err error) {
	def := g.opts.Scanner
	s.Scanner = dfa.MachineOf(def)
	if g.opts.Codes == nil {
		g.rules, err = bind.ByName(s)
		return err
	}
	s.RuleKinds = make([]lang.Kind, len(def.Names()))
	s.RuleKinds[scan.Invalid] = lang.Invalid
	for _, name := range slices.Sorted(maps.Keys(g.opts.Codes)) {
		rule, found := def.Kind(name)
		if !found {
			return fmt.Errorf("lalr: the scanner has no rule %s", name)
		}
		if code := g.opts.Codes[name]; code != 0 {
			s.RuleKinds[rule] = g.tables.kind(code)
		}
	}
	for _, kind := range s.RuleKinds {
		g.rules = append(g.rules, bind.Rule{Kind: kind})
	}
	bind.Exactly(s)
	return nil
}

// Tokens yields the tokens that [Options.Scanner] finds in a file. If skipped
// text leaves a state open, as a nested comment may, its opener is a last,
// [Invalid] token. Tokens panics if the grammar was given no scanner.
func (g *Grammar) Tokens(file *source.File) iter.Seq[Token] {
	if g.opts.Scanner == nil {
		panic("lalr: Tokens needs Options.Scanner")
	}
	src := []byte(file.Text())
	return func(yield func(Token) bool) {
		var buf [32]scan.Token
		var end int32 // of the last token
		put := func(code int, span source.Span) bool {
			tok := Token{Code: code, Span: span}
			if span.Start > end {
				tok.LineStart = plainLineStart(file, source.Span{Start: end, End: span.Start})
			}
			end = span.End
			return yield(tok)
		}
		s := g.opts.Scanner.Scan(src, 0)
		for n := s.Read(buf[:]); n > 0; n = s.Read(buf[:]) {
			for _, match := range buf[:n] {
				if kind := g.rules[match.Kind].KindOf(file.Slice(match.Span)); kind != 0 && !put(g.codes[kind], match.Span) {
					return
				}
			}
		}
		for _, opener := range s.Unclosed() {
			if opener.Start >= end {
				put(Invalid, opener)
				return
			}
		}
	}
}

// plainLineStart returns the start of the last line in the gap between two tokens,
// or 0 if the gap has no line end, or a backslash comes just before that.
func plainLineStart(file *source.File, gap source.Span) int32 {
	start := lang.LineStartIn(file, gap)
	if start == 0 {
		return 0
	}
	before := strings.TrimSuffix(file.Slice(source.Span{Start: gap.Start, End: start - 1}), "\r")
	if strings.TrimLeft(before, " \t") == `\` {
		return 0
	}
	return start
}
