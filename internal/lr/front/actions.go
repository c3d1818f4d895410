package front

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// Run parses a file, and has actions go through the reductions, just once. It
// returns the syntax errors and those of the actions.
func (l *Language) Run(file *source.File, start int, opts *Options, actions func(*Input)) diag.List {
	s := newSession(l, file, start, opts)
	in := &Input{file: file, text: file.Text(), Accepted: true}
	if m := s.read(); m != nil {
		s.useErrorRules(m)
		in.noteRepairs(m, s.Tokens)
	}
	in.Tokens, in.Reductions = s.Tokens, s.Reductions
	if s.isCancelled() && !in.Accepted {
		in.Reductions = nil
	}
	actions(in)
	in.Tokens, in.Reductions = nil, nil // an action may have kept in
	s.release()
	if len(in.errors) == 0 {
		return nil
	}
	in.errors.Sort()
	if opts.FirstError {
		return in.errors[:1]
	}
	if i := slices.IndexFunc(in.errors, func(d diag.Diagnostic) bool { return d.Code == "limit" }); i >= 0 {
		in.errors = in.errors[:i+1] // the rest of the file is refused
	}
	return in.errors.Trim()
}

// An Input gives the actions a parse, and takes their errors.
type Input struct {
	Tokens     []flat.Token
	Reductions []lr.Reduction
	Accepted   bool  // the reductions reach the start symbol
	Next       int32 // the index of the token after the rule whose action is running

	file     *source.File
	text     string
	errors   diag.List
	repaired []source.Span
	invented map[source.Span]string // the texts of the tokens that repairs put in
	texts    map[int32]string       // by index: those, and the texts that actions have set
}

func (in *Input) noteRepairs(m *repaired, tokens []flat.Token) {
	in.errors, in.Accepted = m.errors, !m.stuck
	in.invented, in.texts = map[source.Span]string{}, map[int32]string{}
	for _, token := range m.invented {
		in.invented[tokens[token.index].Span()], in.texts[token.index] = token.text, token.text
	}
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

// TokenText returns the text of the token at an index. For a token that a repair
// invented, that is what the fix writes.
func (in *Input) TokenText(index int32) string {
	if in.texts != nil {
		if text, ok := in.texts[index]; ok {
			return text
		}
	}
	token := &in.Tokens[index]
	return in.text[token.Start:token.End]
}

// SetTokenText changes what [Input.TokenText] returns.
func (in *Input) SetTokenText(index int32, text string) {
	if text == in.TokenText(index) {
		return
	}
	if in.texts == nil {
		in.texts = map[int32]string{}
	}
	in.texts[index] = text
}

// Text returns the text of a span, or of the invented token that has it.
func (in *Input) Text(span source.Span) string {
	if text, ok := in.invented[span]; ok {
		return text
	}
	return in.file.Slice(span)
}

// Errorf reports an error that an action found, and lets the parse go on. The
// error is dropped if its span touches a repair, which may be its cause.
func (in *Input) Errorf(span source.Span, code, format string, args ...any) {
	touches := func(s source.Span) bool { return s.Start <= span.End && span.Start <= s.End }
	_, isInvented := in.invented[span]
	if !isInvented && !slices.ContainsFunc(in.repaired, touches) {
		in.errors = append(in.errors, diag.Errorf(in.file, span, code, format, args...))
	}
}

// Error reports a message at the last token before the running action.
func (in *Input) Error(message string) {
	var span source.Span
	if 0 < in.Next && int(in.Next) <= len(in.Tokens) {
		span = in.Tokens[in.Next-1].Span()
	}
	in.Errorf(span, "syntax", "%s", message)
}

// Abort notes that the actions have ended with a status other than 0. If no error says why, it reports one.
func (in *Input) Abort() {
	if len(in.errors) == 0 {
		in.Error("the parser refuses this")
	}
}
