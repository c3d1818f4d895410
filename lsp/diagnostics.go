package lsp

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/letlang-go/letc/diag"
)

// A publication is the diagnostics that were last sent for a file.
type publication struct {
	uri    uri.URI
	params []byte // as sent, with the document's version
}

func (s *session) check(paths []string) []Report {
	if s.CheckAll != nil {
		return s.CheckAll(paths)
	}
	return s.Reports(paths)
}

// publish sends the diagnostics that have changed: all those of the open
// documents, and the errors in the files that they depend on.
func (s *session) publish() error {
	reports, before := s.check(s.Open()), s.published
	s.published = map[string]publication{}
	for _, report := range reports {
		p := s.editorFileOf(report.Text)
		params := protocol.PublishDiagnosticsParams{URI: p.uri}
		for _, d := range report.Diagnostics {
			if p.document != nil || d.Severity == diag.Error {
				params.Diagnostics = append(params.Diagnostics, s.diagnostic(p, d, reports))
			}
		}
		if p.document != nil {
			params.Version.Set(p.document.version)
		} else if params.Diagnostics == nil {
			continue
		}
		data := encode(&params)
		if !bytes.Equal(data, before[p.Path].params) {
			s.send(jsonrpc2.NewNotification(protocol.MethodTextDocumentPublishDiagnostics, data))
		}
		s.published[p.Path] = publication{p.uri, data}
		delete(before, p.Path)
	}
	for _, path := range slices.Sorted(maps.Keys(before)) {
		cleared := protocol.PublishDiagnosticsParams{URI: before[path].uri}
		s.send(jsonrpc2.NewNotification(protocol.MethodTextDocumentPublishDiagnostics, encode(&cleared)))
	}
	return nil
}

// diagnostic converts one of p's diagnostics. The reports have the files of its labels.
func (s *session) diagnostic(p editorFile, d diag.Diagnostic, reports []Report) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range:    p.rangeOf(d.Span),
		Severity: protocol.DiagnosticSeverityError,
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional(s.Name),
	}
	if d.Severity == diag.Warning {
		out.Severity = protocol.DiagnosticSeverityWarning
	}
	support := orZero(s.textSupport.PublishDiagnostics)
	if slices.Contains(support.TagSupport.ValueSet, protocol.DiagnosticTagUnnecessary) && slices.Contains(s.Faded, d.Code) {
		out.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	message := diag.Escape(d.Message)
	for _, label := range d.Labels {
		in := p
		if i := slices.IndexFunc(reports, func(r Report) bool { return r.File == label.File }); i >= 0 {
			in = s.editorFileOf(reports[i].Text)
		} else if label.File != nil {
			continue
		}
		text := diag.Escape(label.Message)
		if orZero(support.RelatedInformation) {
			related := protocol.DiagnosticRelatedInformation{Location: in.location(label.Span), Message: text}
			out.RelatedInformation = append(out.RelatedInformation, related)
		} else {
			message += fmt.Sprintf("\n%s: %s", diag.Escape(in.Where(label.Span.Start)), text)
		}
	}
	if d.Hint != "" {
		message += "\nhint: " + d.Hint
	}
	if omission := d.Omission(); omission != "" {
		message += "\n" + omission
	}
	out.Message = protocol.String(message)
	return out
}

// Where returns a place for a message: the file's base name, a line and a column.
func (t Text) Where(offset int32) string {
	p := t.File.Position(offset)
	p.Filename = filepath.Base(t.Path)
	return p.String()
}
