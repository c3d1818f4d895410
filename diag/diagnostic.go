// Package diag describes mistakes in a source file as data, and renders them
// for a terminal, for an editor's error list, or as JSON.
package diag

import (
	"fmt"

	"github.com/letlang-go/letc/source"
)

// Severity says whether a diagnostic stops the build.
type Severity uint8

// The zero Severity is Error.
const (
	Error Severity = iota
	Warning
)

// String returns "error" or "warning".
func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// A Diagnostic reports one mistake. Its texts may quote the source as it is:
// renderers escape what a terminal would act on.
type Diagnostic struct {
	File     *source.File // nil if the mistake lies in no file; no span or label is then shown
	Span     source.Span
	Severity Severity
	Code     string  // a stable name for the kind of mistake, such as "syntax"
	Message  string  // one line that says what is wrong
	Caption  string  // a few words beside the carets; if empty, the fix's message stands there
	Labels   []Label // other places that explain it
	Hint     string  // advice, which may span lines; or empty
	Fix      *Fix    // nil if no fix is known

	// More says that the list stops short: errors after this one are, or may be, left out.
	More bool
	// Unchecked says, along with More, that the rest of the file was not checked.
	Unchecked bool
	// Unfinished says that the input is right so far but ends too soon, so that
	// more of it could mend the mistake. A REPL would read another line.
	Unfinished bool
}

// Omission returns the words that tell the reader of More or Unchecked, or "".
func (d Diagnostic) Omission() string {
	switch {
	case d.Unchecked:
		return "the rest of the file was not checked"
	case d.More:
		return "more errors follow, and are not shown"
	}
	return ""
}

// A Label points at a second place, such as where a bracket opened.
type Label struct {
	File    *source.File // nil for the diagnostic's own file
	Span    source.Span
	Message string
}

// Errorf returns an error with a formatted message.
func Errorf(file *source.File, span source.Span, code, format string, args ...any) Diagnostic {
	return Diagnostic{File: file, Span: span, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Error returns the diagnostic as "file:line:column: error[code]: message".
func (d Diagnostic) Error() string {
	return Escape(d.place() + fmt.Sprintf("%s[%s]: %s", d.Severity, d.Code, d.Message))
}

func (d Diagnostic) place() string {
	if d.File == nil {
		return ""
	}
	return d.File.Position(d.Span.Start).String() + ": "
}
