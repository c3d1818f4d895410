package front

import (
	"context"
	"iter"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// Options are those of package parse, and some that only the toolkit uses.
type Options struct {
	parse.Options
	Tokens iter.Seq[Coded] // in place of the lexer's; or nil

	// Watch, if not nil, is called before each run of the parser. After an error
	// there are several, and the last is the one that gives the result.
	Watch func() lr.Observer
}

// Parse returns a file's tree and its errors. After errors the tree is that of the repaired text.
func (l *Language) Parse(file *source.File, start int, opts *Options) (*tree.Tree, diag.List) {
	s := newSession(l, file, start, opts)
	t := new(tree.Tree)
	arrays := flat.ArraysOf(t)
	arrays.File, arrays.Names, arrays.Language, arrays.Start = file, &l.Names, l, start
	var errs diag.List
	if m := s.read(); m != nil {
		errs, arrays.Invented = m.errors, m.adaptForTree(&s.Builder, l.skippedAfterFixes(file, m))
		for _, token := range m.invented {
			arrays.Written = append(arrays.Written, token.text)
		}
	}
	arrays.Tokens, arrays.Skipped, arrays.Nodes = exactCopy(s.Tokens), exactCopy(s.Skipped), exactCopy(s.Nodes)
	s.release()
	return t, errs
}

// exactCopy returns a copy with no spare capacity, so that a tree does not hold on to pooled memory.
func exactCopy[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	copied := make([]T, len(items)) // Go does not clear what it is about to copy over
	copy(copied, items)
	return copied
}

// read fills the builder with tokens that the grammar takes, and with their nodes
// or reductions. It returns nil if the text has no error.
func (s *session) read() *repaired {
	if len(s.file.Text()) > source.MaxSize {
		s.Reset()
		s.Tokens = append(s.Tokens, flat.Token{Kind: flat.End})
		s.addRoot()
		d := diag.Errorf(s.file, source.Span{}, "limit", "the file is larger than %d MiB", source.MaxSize>>20)
		return &repaired{errors: diag.List{d}, stuck: true}
	}
	outcome := s.parseFile()
	if outcome == lr.Done {
		return nil
	}
	skipsRepair := outcome == lr.Refused && (s.opts.FirstError || len(s.Stack) > maxRepairDepth)
	if _, isInterrupted := s.interruption(outcome); isInterrupted || skipsRepair {
		return s.giveUp(outcome)
	}

	m := s.parseRepaired()
	isTooDeepForRepair := outcome == lr.Refused && len(m.errors) == 1 && m.errors[0].Code == "limit"
	if isTooDeepForRepair {
		return s.giveUp(s.parseFile())
	}
	if d, isInterrupted := s.interruption(m.outcome); isInterrupted {
		m.errors = append(m.errors, d)
		m.errors.Sort()
	}
	if m.outcome != lr.Done {
		s.addRoot()
	}
	return m
}

// parseFile runs the parser on the generated lexer, and again on the plain one if that gives up.
func (s *session) parseFile() lr.Outcome {
	outcome := s.parseText(false)
	if outcome == lr.Stopped && !s.isCancelled() {
		return s.parseText(true)
	}
	return outcome
}

// giveUp ends a failed parse with its first error and no repair.
func (s *session) giveUp(outcome lr.Outcome) *repaired {
	d, isInterrupted := s.interruption(outcome)
	if !isInterrupted {
		d = s.firstError()
	}
	s.finishPartialTree()
	return &repaired{errors: diag.List{d}, stuck: true}
}

// place returns the span of the token at which the parser has stopped.
func (s *session) place() source.Span {
	if len(s.Tokens) == 0 {
		return source.Span{}
	}
	return s.Tokens[min(int(s.At), len(s.Tokens)-1)].Span()
}

// interruption returns the error for a parse that was cancelled or passed a limit, if it was or did.
func (s *session) interruption(outcome lr.Outcome) (d diag.Diagnostic, ok bool) {
	span := s.place()
	switch {
	case outcome == lr.Done:
		return d, false
	case s.isCancelled():
		d = diag.Errorf(s.file, span, "cancelled", "the parse was stopped: %v", context.Cause(s.opts.Context))
	case outcome == lr.TooDeep:
		d = diag.Errorf(s.file, span, "limit", "this is nested too deeply")
	case outcome == lr.TooAmbiguous:
		rule := s.language.Rules[s.language.Parser.Rules[s.ForkedRule()].Left]
		d = diag.Errorf(s.file, span, "limit", "there are too many ways to read the text up to here as `%s`", rule)
	default:
		return d, false
	}
	d.Unchecked = true
	return d, true
}

// finishPartialTree completes the tree of a parse that has ended early. The text that was not read counts as dropped.
func (s *session) finishPartialTree() {
	size := int32(len(s.file.Text()))
	if len(s.Tokens) == 0 || s.Tokens[len(s.Tokens)-1].Kind != flat.End {
		var read int32
		if len(s.Tokens) > 0 {
			read = s.Tokens[len(s.Tokens)-1].End
		}
		for len(s.Skipped) > 0 && s.Skipped[len(s.Skipped)-1].End > read {
			s.Skipped = s.Skipped[:len(s.Skipped)-1]
		}
		if read < size {
			s.Skipped = append(s.Skipped, flat.Token{Start: read, End: size, Kind: flat.Invalid, Field: flat.Dropped})
		}
		s.Tokens = append(s.Tokens, flat.Token{Start: size, End: size, Kind: flat.End})
	}
	s.addRoot()
}

// addRoot puts the nodes so far, and the rest of the tokens, under a root.
func (s *session) addRoot() {
	s.Nodes = append(s.Nodes, flat.Node{Kind: s.language.Starts[s.start].Root, End: int32(len(s.Tokens) - 1)})
}
