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
	given = replayable(given)
	if l.scan(b, file, start, given) && l.build(b, start) {
		return nil
	}
	b.Reset()
	return l.mend(b, file, start, slices.Collect(l.bareTokens(file, start, given, &b.Skipped)))
}

var feeds = sync.Pool{New: func() any { return new(feed) }}

// scan fills b with all of a file's tokens, and reports whether it could.
func (l *Language) scan(b *lr.Builder, file *source.File, start int, given iter.Seq[lalr.Token]) bool {
	const bytesPerToken = 3 // few texts are denser, so the array seldom has to grow
	b.Tokens = reserve(b.Tokens, len(file.Text())/bytesPerToken+16)
	f := feeds.Get().(*feed)
	defer feeds.Put(f)
	for _, plain := range []bool{false, true} {
		b.Reset()
		f.open(l, file, start, given, plain)
		ok := f.readAll(&b.Stream)
		f.close()
		if ok {
			return true
		}
	}
	return false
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
