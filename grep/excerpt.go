package grep

import (
	"sort"
	"strings"
	"unique"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A parse shows only the first rewrite that fails, and to parse the whole file again for each would
// be quadratic. So later rewrites are tried in excerpts of the file. An excerpt starts with a
// lead-in: a short text that brings the parser to the same stack as all the text before it would.

// findSyntaxErrors adds a reason for each match, from an index on, whose rewrite does not parse.
// After each failure, the excerpt holds one match at first, and twice as many each time that it passes.
func (w *writer) findSyntaxErrors(from int, reasons map[int]string) {
	file, leadIns := w.tree.File(), newLeadIns(w.tree, w.pattern.language)
	for count := 1; from < len(w.matches); {
		leadIn, span, ok := leadIns.before(w.matches[from].Span.Start)
		isLast := from+count >= len(w.matches)
		if !isLast {
			span.End = w.matches[from+count].Span.Start
		}
		if !ok {
			from++
			continue
		}
		excerpt := newWriter(w.Template, w.tree, w.matches)
		excerpt.writeAll(leadIn, span, from)
		_, d := w.parse(excerpt.out.String())
		if d == nil && isLast || excerpt.isFull() {
			return
		}
		end := len(strings.TrimRight(excerpt.out.String(), " \t\r\n"))
		if d == nil || !isLast && int(d.Span.Start) >= end { // an error at the end only shows that the excerpt stops there
			count *= 2
			continue
		}
		culprit := max(excerpt.culprit(d.Span.Start), from)
		// If the excerpt has the same error without any rewrite, the lead-in is at fault.
		if _, own := w.parse(leadIn + file.Slice(span)); own == nil || own.Message != d.Message {
			reasons[culprit] = wouldNotParse + d.Message
		}
		from, count = culprit+1, 1
	}
}

// leadIns shorten the text before a place, by cutting out whatever lies between two
// tokens that leave the parser with the same stack, such as the starts of two statements.
type leadIns struct {
	file   *source.File
	tokens []leadToken // those with text, after one that stands for the start of the file
}

type leadToken struct {
	end    int32
	same   int32 // the first token that leaves the same stack, on a line with the same indentation
	length int32 // of the lead-in that ends with it
}

// maxLeadIn bounds the cost of an excerpt, in bytes, where stacks seldom repeat.
const maxLeadIn = 16 << 10

func newLeadIns(whole *tree.Tree, l *language) leadIns {
	type state struct {
		stack  uint64
		indent unique.Handle[string]
	}
	r, firsts := newReplay(whole, l), map[state]int32{}
	tokens, indent := []leadToken{{}}, unique.Make("")
	for i, after := range r.stacks[1:] {
		token, last := r.Tokens[i], tokens[len(tokens)-1]
		if token.Start == token.End {
			continue
		}
		if r.gaps[i] == flat.LineEnd {
			indent = unique.Make(text.Indent(r.File, token.Start))
		}
		key := state{r.stepper.Hash(after), indent}
		if firsts[key] == 0 {
			firsts[key] = int32(len(tokens))
		}
		tokens = append(tokens, leadToken{token.End, firsts[key], tokens[last.same].length + token.End - last.end})
	}
	return leadIns{r.File, tokens}
}

// before returns a lead-in for the last token that ends by an offset, and the span of
// the file after that token. It reports false if there is no short one.
func (l leadIns) before(offset int32) (leadIn string, rest source.Span, ok bool) {
	last := l.tokens[sort.Search(len(l.tokens), func(i int) bool { return l.tokens[i].end > offset })-1]
	length := l.tokens[last.same].length
	if length+offset-last.end > maxLeadIn {
		return "", rest, false
	}
	written := make([]byte, length)
	for i := last.same; i > 0; i = l.tokens[i-1].same {
		piece := l.file.Text()[l.tokens[i-1].end:l.tokens[i].end]
		copy(written[int(l.tokens[i].length)-len(piece):], piece)
	}
	return string(written), source.NewSpan(int(last.end), len(l.file.Text())), true
}
