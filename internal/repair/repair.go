// Package repair finds each syntax error of a file, and its likeliest fix.
//
// It works from a parser's tables alone. A [Recovery] reads the tokens on a
// recognizer, and at each error searches for the edits after which the parse goes
// on (search.go). The lexer reads the text of each fix before that is offered
// (reread.go). All work is counted in steps, so results repeat, and any input is
// done within a fixed budget (budget.go).
//
// The parts are packages of their own:
//
//	lang     the language, a file's tokens, and the recognizer with its layout
//	bind     how tokens are spelt, from a scanner or a lexer
//	guess    repairs that the text suggests
//	mistake  the patterns of %mistake
//	rank     the weights, and a model of likely tokens
//	explain  messages, and the text of fixes
package repair

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/rank"
	"github.com/letlang-go/letc/source"
)

// A Spec describes a language, and what its author adds to repair. All of the latter may be left out.
type Spec struct {
	Language lang.Spec
	Words    explain.Words
	Messages []Message
	Mistakes []guess.Mistake
	Guesses  []guess.Func // besides [guess.All]

	// Examples yields correct inputs to learn from. It is read once, at the first error.
	Examples iter.Seq[[]lang.Lexeme]
}

// A Message words every error that shows in the same state of the parser as the
// first error of a wrong input does.
type Message struct {
	Input      string      // the wrong input, which needs a lexer
	Kinds      []lang.Kind // or else its tokens
	Text, Hint string
}

// A Language is ready to repair files. It is safe for concurrent use.
type Language struct {
	*lang.Language
	Words explain.Words

	// Idle holds the indexes of the spec's messages that can never be shown.
	Idle []int

	messages map[int32][]placedMessage // by state
	guesses  []guess.Func
	habits   func() *rank.Habits
}

type placedMessage struct {
	Message
	found lang.Kind // the token at which its input failed
}

// New returns the language of a spec. The error tells of the messages and mistakes
// that cannot be used. The language is then made without them.
func New(spec Spec) (*Language, error) {
	l := &Language{Language: lang.New(spec.Language), Words: spec.Words, messages: map[int32][]placedMessage{}}
	l.habits = sync.OnceValue(func() *rank.Habits { return rank.Learn(l.Language, spec.Examples) })
	l.guesses = slices.Concat(spec.Guesses, guess.All)
	var faults []error
	if len(spec.Mistakes) > 0 {
		known, err := guess.Mistakes(l.Language, spec.Mistakes)
		if err == nil {
			l.guesses = append(l.guesses, known)
		}
		faults = append(faults, err)
	}
	for i, m := range spec.Messages {
		if err := l.place(m); err != nil {
			l.Idle, faults = append(l.Idle, i), append(faults, err)
		}
	}
	return l, errors.Join(faults...)
}

// Lexemes returns the tokens of a text, with its lines marked as [Spec.Examples] wants them.
func Lexemes(l *lang.Spec, text string) []lang.Lexeme {
	file, tokens := source.NewFile("", []byte(text)), slices.Collect(l.Lex(text))
	for i := 1; i < len(tokens); i++ {
		tokens[i].LineStart = lang.LineStartIn(file, source.Span{Start: tokens[i-1].Span.End, End: tokens[i].Span.Start})
	}
	return tokens
}

// place finds the state in which a message's input fails.
func (l *Language) place(m Message) error {
	if m.Kinds == nil && l.Lexer == nil {
		return fmt.Errorf("the message %q needs codes, since there is no lexer for its input", m.Text)
	}
	tokens := l.Lexer
	if m.Kinds != nil {
		lexemes := make([]lang.Lexeme, len(m.Kinds))
		for i, kind := range m.Kinds {
			lexemes[i].Kind = kind
		}
		tokens = Given(slices.Values(lexemes))
	}
	r := l.Recover(source.NewFile("", []byte(m.Input)), tokens, Options{})
	if !r.Next() {
		return fmt.Errorf("the input of the message %q has no error", m.Text)
	}
	state, found := r.failingState(), r.Kind(r.At())
	for _, other := range l.messages[state] {
		if other.found == found && other.Text != m.Text {
			return fmt.Errorf("the messages %q and %q are for the same error", other.Text, m.Text)
		}
	}
	l.messages[state] = append(l.messages[state], placedMessage{m, found})
	return nil
}

// message returns the author's words for an error, and whether there are any. Of
// several for one state, one for the same token wins, and then the first.
func (l *Language) message(state int32, found lang.Kind) (Message, bool) {
	own := l.messages[state]
	if len(own) == 0 {
		return Message{}, false
	}
	same := slices.IndexFunc(own, func(m placedMessage) bool { return m.found == found })
	return own[max(same, 0)].Message, true
}
