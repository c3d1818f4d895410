// Package lextest holds a generated lexer to the plain one.
package lextest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Result says which lexers read a whole text, and whether the generated one was wrong.
type Result struct{ Plain, Fast, Wrong bool }

// Compare runs both lexers on a text, with a parser and without.
func Compare(spec *lex.Spec, scan lex.ReadFunc, text string) Result {
	var r lex.Reader
	plain := spec.Compiled().Read
	want, got := read(plain, &r, spec, text, true), read(scan, &r, spec, text, true)
	wantAlone, gotAlone := read(plain, &r, spec, text, false), read(scan, &r, spec, text, false)
	wrong := gotAlone.done && !gotAlone.equals(wantAlone) || got.done && !got.equals(want) && !got.bothFail(want)
	return Result{wantAlone.done, gotAlone.done, wrong}
}

// Fuzz compares the lexers on texts that grow from some seeds.
func Fuzz(f *testing.F, spec *lex.Spec, scan lex.ReadFunc, seeds ...string) {
	for _, seed := range seeds {
		if !Compare(spec, scan, seed).Fast {
			f.Errorf("the generated lexer gave up on %q", seed)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Compare(spec, scan, text).Wrong {
			t.Errorf("the lexers differ on %q", text)
		}
	})
}

// A reading is what a lexer made of a text. As a parser, it takes a token by
// chance, but only where the spec says that it may follow.
type reading struct {
	flat.Stream
	done bool
	spec *lex.Spec
	text string
	seen []flat.Token // by the parser
}

// read reads a text, with options that depend on its length.
func read(lexer lex.ReadFunc, r *lex.Reader, spec *lex.Spec, text string, withParser bool) *reading {
	p := &reading{spec: spec, text: text}
	r.Reset(spec, text)
	r.Batch, r.Unended, r.Bare = len(text)%5, spec.Follows == nil && len(text)%7 == 0, spec.Follows == nil && len(text)%11 == 0
	if withParser {
		r.Context = p
	}
	for !p.done && lexer(r, &p.Stream) {
		if len(p.Tokens) == len(p.seen) {
			panic(fmt.Sprintf("a call appended nothing: %q", text))
		}
		p.seen, p.done = p.Tokens, p.Tokens[len(p.Tokens)-1].Kind == flat.End
	}
	return p
}

func (p *reading) last() (token flat.Token) {
	if len(p.seen) > 0 {
		token = p.seen[len(p.seen)-1]
	}
	return token
}

func (p *reading) takesAfter(before, kind uint16) bool {
	return p.spec.Follows[before].Has(uint(kind)) && (len(p.seen)+int(kind))%3 > 0
}

func (p *reading) Takes(kind uint16, _ flat.Gap) bool { return p.takesAfter(p.last().Kind, kind) }

func (p *reading) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	inserted := p.spec.InsertedBefore
	mayInsert := inserted != 0 && (gap == flat.LineEnd || p.spec.Trait(kind)&lex.InsertsBefore != 0)
	return mayInsert && p.Takes(inserted, gap) && p.takesAfter(inserted, kind)
}

func (p *reading) equals(q *reading) bool {
	return q.done && slices.Equal(p.Tokens, q.Tokens) && slices.Equal(p.Skipped, q.Skipped)
}

// bothFail reports whether the parser refuses both readings where they first differ.
// If the plain lexer failed, its last batch is lost, so any later refusal will do.
func (p *reading) bothFail(plain *reading) bool {
	i := 0
	for i < min(len(p.Tokens), len(plain.Tokens)) && p.Tokens[i] == plain.Tokens[i] {
		i++
	}
	if p.spec.Follows == nil || i == len(p.Tokens) {
		return false
	}
	if i < len(plain.Tokens) {
		return p.refuses(i) && plain.refuses(i)
	}
	for ; i < len(p.Tokens); i++ {
		if p.spec.Trait(p.Tokens[i].Kind)&lex.Contextual != 0 && p.refuses(i) {
			return true
		}
	}
	return false
}

func (p *reading) refuses(i int) bool {
	p.seen = p.Tokens[:i]
	token, gap := p.Tokens[i], flat.LineEnd
	if i > 0 {
		gap = flat.GapOf(p.text[p.last().End:token.Start])
	}
	return !p.Takes(token.Kind, gap) && !p.TakesAfterInsertion(token.Kind, gap)
}

// Scan appends all the tokens of a text to out, with the plain lexer, and reports whether it could.
func Scan(l *lex.Lexer, text string, out *flat.Stream) bool {
	var r lex.Reader
	r.Reset(new(l.Spec()), text)
	return lex.ReadFunc(l.Read).All(&r, out)
}
