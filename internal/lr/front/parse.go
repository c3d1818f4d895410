package front

import (
	"iter"
	"slices"
	"sync"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

var builders = sync.Pool{New: func() any { return new(lr.Builder) }}

// Parse returns a file's tree and its errors. After errors the tree is that of
// the repaired text. If tokens is not nil, it takes the place of the lexer.
func (l *Language) Parse(file *source.File, start int, tokens iter.Seq[lalr.Token]) (*tree.Tree, diag.List) {
	b := builders.Get().(*lr.Builder)
	arrays := flat.Arrays{File: file, Names: &l.Names}
	var errs diag.List
	if m := l.read(b, file, start, tokens); m != nil {
		errs, arrays.Invented = m.errors, m.mark(b, l.reskip(file, m))
	}
	arrays.Tokens, arrays.Skipped, arrays.Nodes = exact(b.Tokens), exact(b.Skipped), exact(b.Nodes)
	builders.Put(b)
	return (*tree.Tree)(flat.NewTree(arrays)), errs
}

// exact returns a copy with no room to spare, and no hold on the original.
func exact[T any](items []T) []T { return append([]T(nil), items...) }

// reserve returns an empty slice with some room, which is the given one if that has enough.
func reserve[T any](old []T, room int) []T {
	if cap(old) >= room {
		return old[:0]
	}
	return make([]T, 0, max(room, 2*cap(old)))
}

// read fills b with tokens that the grammar takes, and with their nodes. It
// returns what had to be mended, or nil.
func (l *Language) read(b *lr.Builder, file *source.File, start int, given iter.Seq[lalr.Token]) *mending {
	b.Reset()
	if len(file.Text()) > source.MaxSize {
		b.Tokens = append(b.Tokens, flat.Token{Kind: flat.End})
		b.Nodes = append(b.Nodes, flat.Node{Kind: l.Starts[start].Root})
		tooLarge := diag.Errorf(file, source.Span{}, "limit", "the file is larger than %d MiB", source.MaxSize>>20)
		return &mending{errors: diag.List{tooLarge}, stuck: true}
	}
	inGo := given != nil || l.Tokens != nil || l.Filter != nil
	if !inGo && l.scan(b, file.Text()) {
		if l.Starts[start].Unended {
			l.dropLastNewline(b)
		}
		if l.build(b, start) {
			return nil
		}
	}

	b.Reset()
	if given == nil {
		given = l.Lex(file, &b.Skipped)
	}
	tokens := tidy(given, file)
	if inGo && !l.hasLayout() {
		l.fill(b, file, tokens)
		if l.build(b, start) {
			return nil
		}
	}
	return l.mend(b, file, start, tokens)
}

func (l *Language) scan(b *lr.Builder, text string) bool {
	const bytesPerToken = 3 // few texts are denser, so the array seldom has to grow
	b.Tokens = reserve(b.Tokens, len(text)/bytesPerToken+16)
	if l.Scan != nil {
		if l.Scan(text, &b.Stream) {
			return true
		}
		b.Reset()
	}
	return l.compiledLexer().Scan(text, &b.Stream)
}

func (l *Language) dropLastNewline(b *lr.Builder) {
	if last := len(b.Tokens) - 2; last >= 0 && b.Tokens[last].Kind == l.Lexer.Newline {
		b.Tokens = slices.Delete(b.Tokens, last, last+1)
	}
}

func (l *Language) build(b *lr.Builder, start int) bool {
	if l.Shapes != nil {
		b.Nodes = reserve(b.Nodes, len(b.Tokens))
	}
	b.Stack = reserve(b.Stack, 64)
	if l.Build == nil {
		return l.tableParser().Parse(b, l.Starts[start])
	}
	if l.Soft != nil {
		b.DecideBy(l.tableParser())
	}
	return l.Build(b, l.Starts[start])
}

// Lex yields a file's tokens as package lalr takes them, and adds its named skips to skipped.
func (l *Language) Lex(file *source.File, skipped *[]flat.Token) iter.Seq[lalr.Token] {
	var tokens iter.Seq[lalr.Token]
	if l.Tokens != nil {
		tokens = l.Tokens(file)
	} else {
		tokens = slices.Values(l.compiledLexer().Tokens(file.Text(), l.code, skipped))
	}
	if l.Filter != nil {
		return l.Filter(file, tokens)
	}
	return tokens
}

// tidy collects tokens up to the end. A lexer in Go may give any spans, so it
// cuts them until they lie in the file, in order.
func tidy(tokens iter.Seq[lalr.Token], file *source.File) []lalr.Token {
	var list []lalr.Token
	offset, size := int32(0), int32(len(file.Text()))
	for token := range tokens {
		if token.Code <= 0 {
			break
		}
		token.Span.Start = min(max(token.Span.Start, offset), size)
		token.Span.End = min(max(token.Span.End, token.Span.Start), size)
		list, offset = append(list, token), token.Span.End
	}
	return list
}

// fill gives b some tokens and the end, in place of its tokens and nodes.
func (l *Language) fill(b *lr.Builder, file *source.File, tokens []lalr.Token) {
	skipped, size := b.Skipped, int32(len(file.Text()))
	b.Reset()
	b.Skipped = skipped
	for _, token := range tokens {
		b.Tokens = append(b.Tokens, l.flatten(token))
	}
	b.Tokens = append(b.Tokens, flat.Token{Start: size, End: size, Kind: flat.End})
}

func (l *Language) flatten(token lalr.Token) flat.Token {
	return flat.Token{Start: token.Span.Start, End: token.Span.End, Kind: l.kind(token.Code)}
}
