package lexer

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// The scanner is the automaton as Go code. Each state is a label, which runs
// over the bytes that it loops on, and then switches on the next. Where no move
// is left, it jumps to an action, which emits a token and starts again. A state
// that accepts nothing goes back to the last that did. The scanner gives up if
// that wastes more than a few times the text, and so stays linear.

// maxStates is the most states that are written as code. Go takes too long to
// compile many more in one function, so a larger lexer has only the plain path.
const maxStates = 1500

//go:embed scan.go.tmpl
var scanSource string

var scanTemplate = template.Must(template.New("scan").Funcs(template.FuncMap{
	"table":      quoteTable,
	"sortedKeys": func(m map[int]int) []int { return slices.Sorted(maps.Keys(m)) },
	"startsRow":  func(i, length int) bool { return i%length == 0 },
}).Parse(scanSource))

// A scanner writes the code of one lexer. The template reads its exported fields.
type scanner struct {
	strippedLexer
	Prefix string
	Code   strings.Builder // of the states and the actions

	// What the code written so far refers to.
	Starts     []string          // the label of each mode's start
	Entries    []string          // the labels that lex.Reader.ChooseRules chooses among, from 1
	Candidates [][]lex.Candidate // of each mode that has contextual tokens
	Tables     [][]byte          // indexed by a byte or a kind, or else as [lex.MatchContext] says
	Wide       *wideTable
	Marks      []string // the labels of the actions that a failure may go back to
	Uses       map[string]bool
	automaton  *dfa.Automaton
	blanks     []blankness // by state; nil unless line ends matter

	labels  map[string]bool
	pending []func() // each writes the code of a label
	actions []action
}

func writeScanner(out io.Writer, full *lex.Lexer, prefix string) error {
	w := &scanner{strippedLexer: stripKeywords(full), Prefix: prefix, Entries: []string{""}, Uses: map[string]bool{}, labels: map[string]bool{}}
	w.automaton = w.Machine().Automaton()
	if len(w.automaton.States) > maxStates || len(w.automaton.Alphabet.Wide()) >= 1<<lex.ClassBits {
		return scanTemplate.ExecuteTemplate(out, "none", w)
	}
	if w.Spec().Newline != 0 || w.Spec().Inserted != 0 {
		w.blanks = findBlanks(w.automaton, w.Machine().Modes())
	}
	w.automaton = w.automaton.Merged(w.outcomes())
	w.Wide = newWideTable(w.automaton)
	for _, m := range w.Machine().Modes() {
		w.Starts = append(w.Starts, w.start(m))
	}
	for ; len(w.pending) > 0; w.pending = w.pending[1:] {
		w.pending[0]()
	}
	return scanTemplate.Execute(out, w)
}

// outcomes returns a text for each state, which is equal for two only if the
// scanner does the same in both when no move is left.
func (w *scanner) outcomes() []string {
	outcomes := make([]string, len(w.automaton.States))
	for s := range dfa.State(len(outcomes)) {
		info := w.automaton.States[s]
		outcomes[s] = fmt.Sprint(info.Start, info.LineStart == s, s == info.Start, w.blanks != nil && w.blanks[s] == alwaysBlank)
		for _, accept := range info.Accepts {
			outcomes[s] += fmt.Sprintf(" %d %p", w.number(w.actionOf(s, accept)), accept.Context)
		}
	}
	return outcomes
}

// These are for the template.

func (w *scanner) Keywords() []*keywordTable { return w.tables }
func (w *scanner) MustWait() int             { return lex.MustWait }

func (w *scanner) printf(format string, args ...any) { fmt.Fprintf(&w.Code, format+"\n", args...) }

// label returns a label, and has its code written if this is its first use.
func (w *scanner) label(name string, write func()) string {
	if !w.labels[name] {
		w.labels[name] = true
		w.pending = append(w.pending, func() {
			w.printf("%s:", name)
			write()
		})
	}
	return name
}

// use notes that the code needs a part of the template, and returns its name.
func (w *scanner) use(name string) string {
	w.Uses[name] = true
	return name
}

// table returns the name of a constant that holds some bytes.
func (w *scanner) table(content []byte) string {
	i := slices.IndexFunc(w.Tables, func(t []byte) bool { return slices.Equal(t, content) })
	if i < 0 {
		i, w.Tables = len(w.Tables), append(w.Tables, content)
	}
	return fmt.Sprintf("%sScanTable%d", w.Prefix, i)
}

// An action is what follows a match.
type action struct {
	kind     uint16
	skip     bool
	push     *dfa.Mode
	pop      bool
	fallback bool          // a closer must repeat some of the match, so the plain lexer must read it
	keywords *keywordTable // where to look the match up; or nil
	blank    blankness     // of a skipped match, if line ends matter
}

// actionOf returns the action for a match that ends in a state.
func (w *scanner) actionOf(s dfa.State, accept *dfa.Accept) action {
	r := accept.Rule
	if accept.IsOpener() || r.Push != nil && r.Push.Closers != nil {
		return action{fallback: true}
	}
	act := action{kind: r.Kind, skip: r.Skip, push: r.Push, pop: r.Pop && len(w.Machine().Modes()) > 1, keywords: w.lookups[s]}
	if r.Skip && w.blanks != nil && !lex.InComment(w.modeOf(s), r) {
		act.blank = w.blanks[s]
	}
	return act
}

// modeOf returns the mode that a state belongs to.
func (w *scanner) modeOf(s dfa.State) *dfa.Mode {
	modes := w.Machine().Modes()
	return modes[slices.IndexFunc(modes, func(m *dfa.Mode) bool { return m.Start == w.automaton.States[s].Start })]
}

func (w *scanner) number(act action) int {
	if !slices.Contains(w.actions, act) {
		w.actions = append(w.actions, act)
	}
	return slices.Index(w.actions, act)
}

func (w *scanner) action(act action) string {
	return w.label(fmt.Sprintf("action%d", w.number(act)), func() { w.writeAction(act) })
}

// mark returns the statement that lets a later failure go back to an action.
func (w *scanner) mark(act action) string {
	if act.blank == alwaysBlank {
		act.blank = sometimesBlank // the last line end that was seen may lie past the match
	}
	label := w.action(act)
	if !slices.Contains(w.Marks, label) {
		w.Marks = append(w.Marks, label)
	}
	return fmt.Sprintf("mark, marked = i, %d", slices.Index(w.Marks, label))
}

func (w *scanner) writeAction(act action) {
	if act.fallback {
		w.printf("goto %s", w.use("fallback"))
		return
	}
	switch {
	case act.push != nil:
		w.printf("r.Outer, r.Mode = append(r.Outer, r.Mode), %d", slices.Index(w.Machine().Modes(), act.push))
	case act.pop:
		w.printf("if top := len(r.Outer) - 1; top >= 0 {\nr.Outer, r.Mode = r.Outer[:top], r.Outer[top]\n}")
	}
	if act.skip {
		w.writeSkip(act)
		return
	}
	if trait := w.brackets(act.kind); trait != 0 {
		w.printf("r.Bracket(%d)", trait)
	}
	if act.keywords != nil {
		w.writeLookup(act.keywords, act.kind)
	} else {
		w.printf("kind = %d", act.kind)
	}
	w.printf("goto %s", w.use("emit"))
}

func (w *scanner) writeSkip(act action) {
	if act.kind != 0 {
		w.printf("out.Skipped = append(out.Skipped, %srt.Token{Start: int32(start), End: int32(i), Kind: %d})", w.Prefix, act.kind)
	}
	if slices.ContainsFunc(w.Machine().Modes(), func(m *dfa.Mode) bool { return m.Submodes != nil }) {
		w.printf("if r.Entry != 0 {\nreturn r.Pause(out, tokens, int(i))\n}")
	}
	if w.Spec().Inserted != 0 {
		w.writeInsertion(act)
	}
	switch {
	case w.Spec().Newline == 0:
	case act.blank == alwaysBlank:
		w.printf("if start < lineEnd && lineEnd <= i && r.LinesCount() {\nr.Line = int(lineEnd)\n}")
	case act.blank == sometimesBlank:
		w.printf("r.NoteLineEnd(int(start), int(i))")
	}
	w.printf("goto next")
}

// writeInsertion writes the test for the token of "%insert ... after", at skipped text.
func (w *scanner) writeInsertion(act action) {
	spec := w.Spec()
	inserts := make([]byte, len(spec.Traits))
	for kind, trait := range spec.Traits {
		if trait&lex.Inserts != 0 {
			inserts[kind] = 1
		}
	}
	hasLineEnd := w.Prefix + "rt.HasLineEnd(text[start:i])"
	if act.blank == alwaysBlank {
		hasLineEnd = "start < lineEnd && lineEnd <= i"
	}
	w.printf(`if int(kind) < len(%[1]s) && %[1]s[kind] != 0 && %[2]s {
		at := r.Last(tokens).End
		kind = %[3]d
		tokens = append(tokens, %[4]srt.Token{Start: at, End: at, Kind: kind})
	}`, w.table(inserts), hasLineEnd, spec.Inserted, w.Prefix)
}

// brackets returns the traits of a token that matter to layout.
func (w *scanner) brackets(kind uint16) lex.Trait {
	return new(w.Spec()).Trait(kind) & (lex.Closes | lex.Opens | lex.OpensBrace)
}
