package dfa

import (
	"errors"
	"fmt"
	"iter"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// A branch is a compiled pattern, as the builder takes it. A pattern with a back-reference
// is split into several, and so are its closers and trailing contexts.
type branch struct {
	prog     *syntax.Prog
	lazy     bool // it prefers what package regexp would, and not the longest match
	anchored bool // some alternative starts with ^
	accept   *Accept
	contexts map[int]*Accept // by the number of the empty group that stands for each
}

// acceptAt returns the match that ends at an instruction, or nil.
func (f *branch) acceptAt(inst *syntax.Inst) *Accept {
	switch inst.Op {
	case syntax.InstMatch:
		return f.accept
	case syntax.InstCapture:
		return f.contexts[int(inst.Arg/2)]
	}
	return nil
}

// compile turns a pattern into the rule's branches and closers, or says why a
// longest-match automaton cannot honour it.
func (r *Rule) compile(pattern string, lineStarts bool) error {
	re, err := parse(pattern)
	switch {
	case err != nil:
		return err
	case lineStarts && !anchorsLineStart(re, true):
		return errors.New(`is anchored by $, \A, \z, \b, \B or a ^ after its start; to test what follows a match, end it in context such as (?!\w)`)
	case !lineStarts && contains(re, isAnchor):
		return errors.New(`is anchored (by ^, $, \A, \z, \b or \B), but a match can depend only on what follows it, as in (?!\w)`)
	}
	if err := checkContexts(re, true); err != nil {
		return err
	}
	r.AnyCase = contains(re, func(part *syntax.Regexp) bool { return part.Flags&syntax.FoldCase != 0 && isChoice(part) })
	if contains(re, isBackRef) {
		return r.addBackRefs(re)
	}
	token := withoutContexts(re)
	r.Literal = !contains(token.Simplify(), isChoice)
	r.groups = newGroups(token)
	_, err = r.addBranch(re)
	return err
}

// addBranch adds a pattern with no back-reference to those that the rule matches.
func (r *Rule) addBranch(re *syntax.Regexp) (*branch, error) {
	token := withoutContexts(re)
	switch {
	case endsLazily(token):
		return nil, errors.New("is lazy at its end, where it would take as little as it can; add what closes it, or drop the `?`")
	case matchesEmpty(token):
		return nil, errors.New("matches the empty text")
	}
	f, err := r.newBranch(re)
	if err != nil {
		return nil, err
	}
	f.lazy = contains(token, isLazy)
	if f.lazy && len(f.contexts) > 0 {
		return nil, errors.New("is lazy and has trailing context; say what may not come inside, as in `\"[^\"]*\"`")
	}
	r.branches = append(r.branches, f)
	return f, nil
}

func (r *Rule) newBranch(re *syntax.Regexp) (*branch, error) {
	prog, err := syntax.Compile(withoutContexts(re).Simplify())
	if err != nil {
		return nil, fmt.Errorf("is malformed: %w", err)
	}
	f := &branch{prog: prog, anchored: contains(re, isAnchor)}
	f.accept = &Accept{Rule: r, branch: f}
	for part := range parts(re) {
		if isContext(part) {
			context, err := r.newContext(part)
			if err != nil {
				return nil, err
			}
			if f.contexts == nil {
				f.contexts = map[int]*Accept{}
			}
			f.contexts[part.Cap] = &Accept{Rule: r, Context: context, branch: f}
		}
	}
	return f, nil
}

// newAutomaton makes an automaton of its own for a part of the rule's pattern.
func (r *Rule) newAutomaton(re *syntax.Regexp) (*Automaton, error) {
	f, err := r.newBranch(re)
	if err != nil {
		return nil, err
	}
	return buildOne(f)
}

// parts yields re and all that is in it, in the order written.
func parts(re *syntax.Regexp) iter.Seq[*syntax.Regexp] {
	return func(yield func(*syntax.Regexp) bool) {
		contains(re, func(part *syntax.Regexp) bool { return !yield(part) })
	}
}

// contains reports whether test holds for any part of re.
func contains(re *syntax.Regexp, test func(*syntax.Regexp) bool) bool {
	return test(re) || slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return contains(sub, test) })
}

// endsLazily reports whether a lazy repeat is last in some alternative of re.
func endsLazily(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpConcat:
		return endsLazily(re.Sub[len(re.Sub)-1])
	case syntax.OpAlternate, syntax.OpCapture:
		return slices.ContainsFunc(re.Sub, endsLazily)
	}
	return isLazy(re)
}

func isLazy(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		return re.Flags&syntax.NonGreedy != 0
	}
	return false
}

func isAnchor(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return true
	}
	return false
}

// anchorsLineStart reports whether each anchor in re is a ^ that starts the pattern or one of its alternatives.
func anchorsLineStart(re *syntax.Regexp, atStart bool) bool {
	if isAnchor(re) {
		return atStart && re.Op == syntax.OpBeginLine
	}
	for i, sub := range re.Sub {
		if !anchorsLineStart(sub, atStart && (isGrouping(re) || re.Op == syntax.OpConcat && i == 0)) {
			return false
		}
	}
	return true
}

// isGrouping reports whether each part of re that matches, matches all that re does.
func isGrouping(re *syntax.Regexp) bool {
	return re.Op == syntax.OpAlternate || re.Op == syntax.OpQuest || re.Op == syntax.OpCapture && !isContext(re)
}

// isChoice reports whether re does more than spell out or group a fixed text.
func isChoice(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpConcat, syntax.OpCapture, syntax.OpEmptyMatch, syntax.OpBeginLine:
		return false
	case syntax.OpCharClass:
		return !isOneLetter(re.Rune)
	}
	return true
}

// isOneLetter reports whether a class holds just cases of one letter. Package
// syntax makes a literal of [Ff], but not of [Ss], as that letter has a third case.
func isOneLetter(class runeSet) bool {
	if len(class) == 0 {
		return false
	}
	for i := 0; i < len(class); i += 2 {
		for r := class[i]; r <= class[i+1]; r++ {
			if !strings.EqualFold(string(r), string(class[0])) || !unicode.IsLetter(r) {
				return false
			}
		}
	}
	return true
}

func matchesEmpty(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpRepeat:
		return re.Min == 0 || matchesEmpty(re.Sub[0])
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, matchesEmpty)
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !matchesEmpty(sub) })
	}
	return false
}

// charSet returns the characters that an instruction consumes, if any.
func charSet(inst *syntax.Inst) runeSet {
	if len(inst.Rune) != 1 {
		return inst.Rune
	}
	first := inst.Rune[0]
	set := runeSet{first, first}
	if syntax.Flags(inst.Arg)&syntax.FoldCase != 0 {
		for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
			set = append(set, r, r)
		}
	}
	return set
}
