package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

func (s *session) documentSymbols(p editorFile, _ *request) (protocol.DocumentSymbolResult, error) {
	symbols, err := s.Symbols(p.Text)
	if orZero(orZero(s.textSupport.DocumentSymbol).HierarchicalDocumentSymbolSupport) {
		return protocol.DocumentSymbolSlice(s.nested(p, symbols)), err
	}
	return protocol.SymbolInformationSlice(s.flattened(p, symbols, nil)), err
}

func (s *session) nested(p editorFile, symbols []Symbol) (out []protocol.DocumentSymbol) {
	for _, sym := range symbols {
		out = append(out, protocol.DocumentSymbol{
			Name: sym.Name, Kind: s.symbolKind(sym.Role), Detail: &sym.Detail,
			Range: p.rangeOf(sym.Span), SelectionRange: p.rangeOf(sym.NameSpan),
			Children: s.nested(p, sym.Children),
		})
	}
	return out
}

func (s *session) flattened(p editorFile, symbols []Symbol, container *string) (out []protocol.SymbolInformation) {
	for _, sym := range symbols {
		base := protocol.BaseSymbolInformation{Name: sym.Name, Kind: s.symbolKind(sym.Role), ContainerName: container}
		out = append(out, protocol.SymbolInformation{BaseSymbolInformation: base, Location: p.location(sym.Span)})
		out = append(out, s.flattened(p, sym.Children, &sym.Name)...)
	}
	return out
}

// foldingRanges returns whole lines. Of the folds that start on one line, editors
// can show only one, which is the first. A fold that ends on a line where another
// starts is cut short by that line.
func (s *session) foldingRanges(p editorFile, _ *request) ([]protocol.FoldingRange, error) {
	folds, err := s.Folds(p.Text)
	var out []protocol.FoldingRange
	started := map[uint32]bool{}
	for _, fold := range joinComments(p.File, folds) {
		at := p.rangeOf(text.Trim(p.File, fold.Span))
		if at.Start.Line == at.End.Line || started[at.Start.Line] {
			continue
		}
		started[at.Start.Line] = true
		lines := protocol.FoldingRange{StartLine: at.Start.Line, EndLine: at.End.Line}
		if fold.Comment {
			lines.Kind = protocol.FoldingRangeKindComment
		}
		out = append(out, lines)
	}
	for i := range out {
		if started[out[i].EndLine] {
			out[i].EndLine--
		}
	}
	out = slices.DeleteFunc(out, func(r protocol.FoldingRange) bool { return r.StartLine == r.EndLine })
	slices.SortFunc(out, func(a, b protocol.FoldingRange) int { return int(a.StartLine) - int(b.StartLine) })
	if limit := orZero(s.textSupport.FoldingRange).RangeLimit; limit != nil && uint64(len(out)) > uint64(*limit) {
		out = out[:*limit]
	}
	return out, err
}

// joinComments joins the comments that start their lines and follow line upon line,
// and drops those that come after other text.
func joinComments(file *source.File, folds []Fold) (joined []Fold) {
	lastLine := -1 // of the run of comments so far
	for _, fold := range folds {
		if !fold.Comment {
			joined, lastLine = append(joined, fold), -1
			continue
		}
		line := file.Position(fold.Span.Start).Line
		switch {
		case text.Trim(file, source.Span{Start: file.Line(line).Start, End: fold.Span.Start}).Len() > 0:
			continue
		case line == lastLine+1:
			joined[len(joined)-1].Span.End = fold.Span.End
		default:
			joined = append(joined, fold)
		}
		lastLine = file.Position(fold.Span.End).Line
	}
	return joined
}

// maxSelections is the most ranges around one place. They nest in JSON, and
// editors' decoders have a limit to that.
const maxSelections = 100

func (s *session) selectionRanges(p editorFile, r *request) ([]protocol.SelectionRange, error) {
	var out []protocol.SelectionRange
	for _, at := range r.Positions {
		spans, err := s.Select(p.cursor(at))
		if err != nil {
			return nil, err
		}
		spans = slices.Compact(spans)
		var inner *protocol.SelectionRange
		for _, span := range spans[max(len(spans)-maxSelections, 0):] {
			inner = &protocol.SelectionRange{Range: p.rangeOf(span), Parent: inner}
		}
		if inner == nil {
			inner = &protocol.SelectionRange{Range: protocol.Range{Start: at, End: at}}
		}
		out = append(out, *inner)
	}
	return out, nil
}
