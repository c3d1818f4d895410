package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

func (s *session) hover(p editorFile, r *request) (*protocol.Hover, error) {
	hover, err := s.Hover(p.cursor(r.Position))
	if hover == nil {
		return nil, err
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: hover.Code}
	if slices.Contains(orZero(s.textSupport.Hover).ContentFormat, protocol.MarkupKindMarkdown) {
		content.Kind = protocol.MarkupKindMarkdown
	}
	if content.Kind == protocol.MarkupKindMarkdown && hover.Code != "" {
		fence := "```"
		for strings.Contains(hover.Code, fence) {
			fence += "`"
		}
		content.Value = fence + hover.Syntax + "\n" + hover.Code + "\n" + fence
	}
	content.Value = strings.Trim(content.Value+"\n\n"+hover.Prose, "\n")
	return &protocol.Hover{Contents: content, Range: new(p.rangeOf(hover.Span))}, nil
}

func (s *session) definition(p editorFile, r *request) ([]protocol.Location, error) {
	found, err := s.Definition(p.cursor(r.Position))
	return s.locations(found), err
}

func (s *session) references(p editorFile, r *request) ([]protocol.Location, error) {
	found, err := s.References(p.cursor(r.Position), true)
	found = slices.DeleteFunc(found, func(l Location) bool { return l.Declares && !r.Context.IncludeDeclaration })
	return s.locations(found), err
}

func (s *session) locations(found []Location) (out []protocol.Location) {
	for _, l := range found {
		out = append(out, s.editorFileOf(l.Text).location(l.Span))
	}
	return out
}

func (s *session) highlights(p editorFile, r *request) ([]protocol.DocumentHighlight, error) {
	found, err := s.References(p.cursor(r.Position), false)
	var out []protocol.DocumentHighlight
	for _, h := range found {
		kind := protocol.DocumentHighlightKindRead
		if h.Declares {
			kind = protocol.DocumentHighlightKindWrite
		}
		out = append(out, protocol.DocumentHighlight{Range: p.rangeOf(h.Span), Kind: kind})
	}
	return out, err
}

func (s *session) completion(p editorFile, r *request) (*protocol.CompletionList, error) {
	triggered := r.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter
	found, err := s.Complete(p.cursor(r.Position), triggered)
	list := &protocol.CompletionList{}
	for i, c := range found {
		item := protocol.CompletionItem{Label: c.Label, Kind: s.completionKind(c.Role)}
		item.SortText.Set(fmt.Sprintf("%06d", i))
		if c.Detail != "" {
			item.Detail.Set(c.Detail)
		}
		if c.Replaces.Len() > 0 {
			item.TextEdit = &protocol.TextEdit{Range: p.rangeOf(c.Replaces), NewText: c.Label}
		}
		if c.Doc != "" {
			item.Documentation = protocol.String(c.Doc)
		}
		list.Items = append(list.Items, item)
	}
	return list, err
}
