package lsp

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// codeActions offers the fixes of the diagnostics on the lines of a range.
// It takes whole lines, since a cursor is seldom exactly at the empty span of a missing token.
func (s *session) codeActions(asked editorFile, r *request) ([]protocol.CodeAction, error) {
	if only := r.Context.Only; r.Range == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return nil, nil
	}
	paths := s.Open()
	if asked.document == nil {
		paths = slices.Insert(paths, 0, asked.Path)
	}
	reports := s.check(paths)
	i := slices.IndexFunc(reports, func(report Report) bool { return report.Path == asked.Path })
	if i < 0 {
		return nil, nil
	}
	p := s.editorFileOf(reports[i].Text)
	var actions []protocol.CodeAction
	isAsked := func(span source.Span) bool {
		at := p.rangeOf(span)
		return at.Start.Line <= r.Range.End.Line && at.End.Line >= r.Range.Start.Line
	}
	for _, d := range reports[i].Diagnostics {
		// A mistake may show only on a later line than its own, which a label then marks.
		isLabelAsked := func(l diag.Label) bool { return l.File == nil && isAsked(l.Span) }
		if d.Fix == nil || !isAsked(d.Span) && !slices.ContainsFunc(d.Labels, isLabelAsked) {
			continue
		}
		action := protocol.CodeAction{
			Title:       diag.Escape(d.Fix.Message),
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnostic(p, d, reports)},
			Edit:        s.workspaceEdit([]Change{{p.Text, d.Fix.Edits}}),
		}
		if orZero(orZero(s.textSupport.CodeAction).IsPreferredSupport) {
			action.IsPreferred = new(true)
		}
		actions = append(actions, action)
	}
	return actions, nil
}

func (s *session) fixCommand() string { return s.Name + ".applyFix" }

// fixCommands is codeActions for a client that takes only commands. Each has its
// edit as an argument, which executeCommand hands back for the client to apply.
func (s *session) fixCommands(p editorFile, r *request) ([]protocol.Command, error) {
	actions, err := s.codeActions(p, r)
	if err != nil || !orZero(s.workspaceSupport.ApplyEdit) {
		return nil, err
	}
	commands := make([]protocol.Command, len(actions))
	for i, action := range actions {
		commands[i] = protocol.Command{Title: action.Title, Command: s.fixCommand(), Arguments: []protocol.LSPAny{encode(action.Edit)}}
	}
	return commands, nil
}

func (s *session) executeCommand(params *protocol.ExecuteCommandParams) (*struct{}, error) {
	if params.Command != s.fixCommand() || len(params.Arguments) != 1 {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the only command is %s, with one argument", s.fixCommand())
	}
	s.ask(protocol.MethodWorkspaceApplyEdit, encode(map[string]protocol.LSPAny{"edit": params.Arguments[0]}))
	return nil, nil
}

func (s *session) prepareRename(p editorFile, r *request) (*protocol.Range, error) {
	span, err := s.Renamable(p.cursor(r.Position))
	return new(p.rangeOf(span)), err
}

func (s *session) rename(p editorFile, r *request) (*protocol.WorkspaceEdit, error) {
	changes, err := s.Rename(p.cursor(r.Position), r.NewName)
	return s.workspaceEdit(changes), err
}

// formatting returns edits to only the lines that change, so the cursor and the
// marks on the others stay.
func (s *session) formatting(p editorFile, _ *request) ([]protocol.TextEdit, error) {
	if p.Errors.HasErrors() {
		return nil, nil
	}
	formatted, err := s.Format(p.Text)
	if err != nil || formatted == p.File.Text() {
		return nil, err
	}
	var edits []protocol.TextEdit
	for _, e := range udiff.Lines(p.File.Text(), p.withLineEnds(formatted)) {
		edits = append(edits, protocol.TextEdit{Range: p.rangeOf(source.NewSpan(e.Start, e.End)), NewText: e.New})
	}
	return edits, nil
}

func (s *session) workspaceEdit(changes []Change) *protocol.WorkspaceEdit {
	edits := map[uri.URI][]protocol.TextEdit{}
	for _, change := range changes {
		p := s.editorFileOf(change.Text)
		for _, e := range change.Edits {
			edits[p.uri] = append(edits[p.uri], protocol.TextEdit{Range: p.rangeOf(e.Span), NewText: p.withLineEnds(e.Text)})
		}
	}
	return &protocol.WorkspaceEdit{Changes: edits}
}

// withLineEnds returns some text with p's line ends. Those are the editor's to
// choose, and some editors lose their place after an edit between a CR and its LF.
func (p editorFile) withLineEnds(lines string) string {
	if !text.HasLineEnd(lines) || !text.HasLineEnd(p.File.Text()) {
		return lines
	}
	end := text.Newline(p.File)
	return strings.NewReplacer("\r\n", end, "\n", end).Replace(lines)
}
