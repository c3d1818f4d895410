// Package lsp is a language server for a generated parser. It speaks the Language
// Server Protocol, and its hooks deal only in files, trees and byte offsets.
//
//	server := lsp.New("config", config.Parse)
//	server.Check = lint
//	err := server.Serve(os.Stdin, os.Stdout)
//
// One goroutine calls the hooks, for the messages in their order. Another reads
// ahead, so that a request which is already cancelled costs nothing, and diagnostics
// wait for the last of the edits that have arrived. A panic in a hook fails only that
// request. Hooks must not print to standard output if the protocol uses it.
package lsp

import (
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Server serves one language. A feature whose hook is nil is not offered. The
// zero Server has no parser, so its hooks get texts without trees.
type Server struct {
	Name, Version string   // of the program
	Watch         []string // globs of the files whose change on disk can change diagnostics
	Faded         []string // the codes of diagnostics about needless text, which editors fade
	Triggers      []string // the characters after which an editor asks for completions

	// Check returns a file's diagnostics beyond its syntax errors. Their fixes become
	// quick fixes. One that touches a syntax error or its fix is left out.
	Check func(Text) diag.List
	// CheckAll takes the place of Check, for files that depend on others. It returns a report,
	// with any syntax errors, for each path and each file that those depend on. A label in
	// another file is shown only if that file has a report.
	CheckAll func(paths []string) []Report

	// Prepare is called with the document of each request, before any hook below. Its error is the answer.
	Prepare func(Text) error

	// [Server.UseMentions] sets these four at once.
	Definition func(Cursor) ([]Location, error)
	References func(c Cursor, everywhere bool) ([]Location, error) // highlights need only those in the cursor's file
	Renamable  func(Cursor) (source.Span, error)                   // the name that Rename would change
	Rename     func(c Cursor, name string) ([]Change, error)

	Hover   func(Cursor) (*Hover, error) // nil if there is nothing to say
	Symbols func(Text) ([]Symbol, error) // the outline
	Format  func(Text) (string, error)   // the whole new text; it is not called after syntax errors

	// [New] sets these four. A hook of your own may call the one that it replaces.
	Complete func(c Cursor, triggered bool) ([]Completion, error) // the likeliest first; the editor filters them
	Colours  func(t Text, within source.Span) ([]Colour, error)   // those that touch the span, in order, not overlapping
	Folds    func(Text) ([]Fold, error)                           // outer ones before those within them
	Select   func(Cursor) ([]source.Span, error)                  // around the cursor, each within the one before

	workspace
}

// New returns a server with what a grammar alone can give: syntax errors and their
// fixes, completion, colours, folding and selection.
func New(name string, parser parse.Func) *Server {
	s := &Server{Name: name, Complete: complete, Colours: colours, Folds: folds, Select: selections}
	s.SetParser(parser)
	return s
}

// A Text is a file's content, from a buffer or the disk.
type Text struct {
	Path   string // absolute
	File   *source.File
	Tree   *tree.Tree // after errors, that of the repaired text; nil without a parser
	Errors diag.List  // the parser's
}

// Reports returns the syntax errors of each file that can be read, with what Check finds.
func (s *Server) Reports(paths []string) (reports []Report) {
	for _, path := range paths {
		t, err := s.Read(path)
		if err != nil {
			continue
		}
		found := slices.DeleteFunc(s.findings(t), t.isNearSyntaxError)
		reports = append(reports, Report{t, slices.Concat(t.Errors, found)})
	}
	return reports
}

// findings returns a copy of what Check finds.
func (s *Server) findings(t Text) diag.List {
	if s.Check == nil {
		return nil
	}
	return slices.Clone(s.Check(t))
}

// isNearSyntaxError reports whether a diagnostic touches a syntax error or its fix, which may be its cause.
func (t Text) isNearSyntaxError(d diag.Diagnostic) bool {
	touches := func(span source.Span) bool { return span.Start <= d.Span.End && d.Span.Start <= span.End }
	return slices.ContainsFunc(t.Errors, func(e diag.Diagnostic) bool {
		if e.Fix == nil {
			return e.Severity == diag.Error && touches(e.Span)
		}
		return slices.ContainsFunc(e.Fix.Edits, func(edit diag.Edit) bool { return touches(edit.Span) })
	})
}

// A Cursor is a place that a request is about.
type Cursor struct {
	Text
	Offset int32
}

// Token returns the token or the comment at the cursor. If that is blank, it returns
// the one that ends there, or else the blank.
func (c Cursor) Token() tree.Node {
	if c.Tree == nil {
		return tree.Node{}
	}
	here, before := c.Tree.At(c.Offset), c.Tree.At(c.Offset-1)
	if isBlank(here) && !isBlank(before) {
		return before
	}
	return here
}

// A Location is a name in some file.
type Location struct {
	Text
	Span     source.Span
	Declares bool
}

// A Report is the diagnostics of one file. If it is not open, only its errors show.
type Report struct {
	Text
	Diagnostics diag.List
}

// A Change is some edits of one file, in order.
type Change struct {
	Text
	Edits []diag.Edit
}

// A Hover tells about the text in a span.
type Hover struct {
	Span   source.Span
	Code   string
	Syntax string // the name of Code's language, for an editor to colour it by
	Prose  string // Markdown, or empty
}

// A Completion is a word or a symbol that may be typed.
type Completion struct {
	Label       string
	Role        Role
	Detail, Doc string      // either may be empty
	Replaces    source.Span // the text around the cursor that it stands for; if empty, the editor chooses
}

// A Symbol is an entry of a file's outline.
type Symbol struct {
	Name, Detail   string
	Role           Role
	Span, NameSpan source.Span
	Children       []Symbol
}

// A Fold is a span whose lines after the first can be hidden. Comments that follow
// line upon line are joined into one fold.
type Fold struct {
	Span    source.Span
	Comment bool
}

// Refuse returns the error for a well-formed request that cannot be met.
// Editors show its message to the user.
func Refuse(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}
