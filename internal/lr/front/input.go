package front

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// Run has parse run a parser with actions, just once, on tokens that the grammar
// is known to take. It returns the syntax errors and those of the actions.
func (l *Language) Run(file *source.File, start int, parse func(*Input)) diag.List {
	s := newSession(l, file, start, &Options{})
	in := &Input{file: file, codes: l.Codes, first: l.code(l.Starts[start].Token)}
	m := s.read()
	in.tokens = s.Tokens
	if m != nil {
		in.note(m)
	}
	parse(in)
	in.tokens = nil // an action may have kept in
	s.release()
	if len(in.errors) == 0 {
		return nil
	}
	in.errors.Sort()
	if i := slices.IndexFunc(in.errors, func(d diag.Diagnostic) bool { return d.Code == "limit" }); i >= 0 {
		in.errors = in.errors[:i+1] // the rest of the file is refused, as it is by package lalr
	}
	return in.errors.Trim()
}

// An Input feeds a parser with actions, and takes their errors.
type Input struct {
	file   *source.File
	tokens []flat.Token
	codes  []int32
	next   int // the index of the next token
	first  int // the code that chooses the entry point, until it has been read
	errors diag.List

	repaired []source.Span
	invented []invention            // those still to come
	texts    map[source.Span]string // of the invented tokens so far
	stuck    bool
}

func (in *Input) note(m *mending) {
	in.errors, in.invented, in.stuck = m.errors, m.invented, m.stuck
	in.texts = map[source.Span]string{}
	for _, d := range m.errors {
		if d.Fix == nil {
			in.repaired = append(in.repaired, d.Span)
		}
	}
	for _, edit := range m.errors.Edits() {
		in.repaired = append(in.repaired, edit.Span)
	}
}

// File returns the file that is being parsed.
func (in *Input) File() *source.File { return in.file }

// Next returns the code and the span of the next token. At the end the code is 0.
func (in *Input) Next() (int, source.Span) {
	if code := in.first; code != 0 {
		in.first = 0
		return code, source.Span{}
	}
	if in.next >= len(in.tokens) {
		return 0, in.latest()
	}
	token := in.tokens[in.next]
	if len(in.invented) > 0 && int(in.invented[0].index) == in.next {
		in.texts[token.Span()], in.invented = in.invented[0].text, in.invented[1:]
	}
	in.next++
	return int(in.codes[token.Kind]), token.Span()
}

// Text returns the text of a span. For a token that a repair invented, that is
// what the fix writes.
func (in *Input) Text(span source.Span) string {
	if len(in.texts) > 0 {
		if text, ok := in.texts[span]; ok {
			return text
		}
	}
	return in.file.Slice(span)
}

// Errorf reports an error that an action found, and lets the parse go on. The
// error is dropped if its span touches a repair, which may be its cause.
func (in *Input) Errorf(span source.Span, code, format string, args ...any) {
	touches := func(s source.Span) bool { return s.Start <= span.End && span.Start <= s.End }
	_, isInvented := in.texts[span]
	if !isInvented && !slices.ContainsFunc(in.repaired, touches) {
		in.errors = append(in.errors, diag.Errorf(in.file, span, code, format, args...))
	}
}

// Error reports a message at the latest token.
func (in *Input) Error(message string) {
	if !in.stuck {
		in.Errorf(in.latest(), "syntax", "%s", message)
	}
}

func (in *Input) latest() source.Span {
	if in.next == 0 || in.next > len(in.tokens) {
		return source.Span{}
	}
	return in.tokens[in.next-1].Span()
}
