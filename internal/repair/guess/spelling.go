package guess

// Some slips are made in letters and not in tokens: a keyword or an operator is
// misspelt, or taken from another language; a blank splits a word, or is missing
// between two; two tokens change places. Undoing one is far likelier to be right
// than any other edit of the same tokens, however late the error shows.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

const (
	maxWord   = 40  // bytes of the longest text that may be a misspelling
	spellBack = 128 // how many tokens before the error a misspelt keyword may be
)

// respelling returns the guess that some tokens were meant as another text.
func (p *Place) respelling(at, end int, meant string, cost float64) Guess {
	span := p.Span(at, end)
	typed := p.File.Slice(span)
	if !p.Vocabulary().AnyCase || !text.IsWord(typed) {
		meant = p.Cased(meant, at)
	} else {
		meant = lang.InCaseOf(meant, typed)
	}
	return Guess{
		Edits: replace(span, text.Apart(p.File, span, meant)), Cost: cost, Habit: "spelling " + typed,
		Problem: problem("syntax", span, "expected %s, found %s", meant, typed),
	}
}

// synonyms returns the guesses that some tokens are what another language writes for one or two of this one's.
func (p *Place) synonyms(at, end int, typed string, cost float64) (guesses []Guess) {
	typed = strings.ToLower(typed)
	for _, group := range lang.Synonyms {
		if !slices.Contains(group, typed) {
			continue
		}
		for _, other := range group {
			first, second, isTwo := strings.Cut(other, " ")
			meant, found := p.Vocabulary().Fold(first)
			if _, hasSecond := p.Vocabulary().Fold(second); !found || isTwo && !hasSecond || other == typed || !p.Takes(at, meant.Kind) {
				continue
			}
			guesses = append(guesses, p.respelling(at, end, strings.TrimSpace(meant.Text+" "+second), cost))
			cost += weights.Place
		}
	}
	return guesses
}

// respellWords guesses the keywords that a word resembles.
func respellWords(p *Place) (guesses []Guess) {
	for _, at := range p.nearby(spellBack) {
		typed, isKeyword := p.Text(at), p.Terminal(at).Literal
		if isKeyword && at <= p.At-near || len(typed) > maxWord || !text.IsWord(typed) {
			continue
		}
		extra := 0.0
		if isKeyword {
			extra = 2 * weights.Familiar
		} else if p.Uses(typed) > 1 {
			extra = weights.Familiar
		}
		if extra > 0 && at <= p.At-near {
			continue
		}
		p.Work += len(p.Vocabulary().Spellings)
		guesses = append(guesses, p.synonyms(at, at+1, typed, weights.Synonym+extra)...)
		for _, meant := range p.Vocabulary().Spellings {
			if cost, isNear := typoCost(typed, meant.Text); isNear && meant.Kind != p.Kind(at) && p.Takes(at, meant.Kind) {
				guesses = append(guesses, p.respelling(at, at+1, meant.Text, cost+extra))
			}
		}
	}
	return guesses
}

// typoCost returns the cost of typing one word for a keyword, and whether the two are alike at all.
func typoCost(typed, keyword string) (float64, bool) {
	most := min(1+len(keyword)/3, 2)
	if len(typed) > len(keyword)+most || len(keyword) > len(typed)+most || !lang.IsWordByte(keyword[0]) {
		return 0, false
	}
	typos := text.Typos(typed, keyword, most)
	if typos == 0 {
		return weights.Misspelt, true
	}
	plainLength := 2 + 2*typos // from which a word with so many typos is still easy to recognize
	cost := weights.Misspelt + weights.Short*float64(max(plainLength-len(keyword), 0)) + weights.TwoTypos*float64(typos-1)
	if len(typed) == 1 { // A lone letter is likelier a name, unless it is how the keyword starts.
		return cost + weights.Familiar, strings.EqualFold(typed, keyword[:1]) && typos == 1
	}
	return cost, typos <= most
}

func isSigns(typed string) bool {
	return typed != "" && !strings.ContainsFunc(typed, func(c rune) bool {
		return !unicode.IsPunct(c) && !unicode.IsSymbol(c) || strings.ContainsRune("()[]{},;_"+lang.Quotes, c)
	})
}

// respellSigns guesses the operators that resemble some signs which touch.
func respellSigns(p *Place) (guesses []Guess) {
	const maxSigns = 3
	for _, at := range p.nearby(near) {
		for end := at + 1; end <= at+maxSigns && p.IsText(end-1); end++ {
			typed := p.File.Slice(p.Span(at, end))
			if len(typed) > maxWord || !isSigns(typed) {
				break
			}
			if end == at+1 && !p.IsBad(at) { // It is an operator of this language too.
				guesses = append(guesses, p.synonyms(at, end, typed, weights.Missign)...)
				continue
			}
			guesses = append(guesses, p.synonyms(at, end, typed, weights.Synonym)...)
			for _, meant := range p.Vocabulary().Spellings {
				isAlike := len(meant.Text) > 1 && isSigns(meant.Text) && strings.ContainsAny(typed, meant.Text) && text.Typos(typed, meant.Text, 1) <= 1
				if isAlike && !slices.Contains(lang.Inequalities, typed) && p.Takes(at, meant.Kind) {
					guesses = append(guesses, p.respelling(at, end, meant.Text, weights.Missign))
				}
			}
		}
	}
	return guesses
}

// splitWord guesses that a blank is missing between a keyword and the rest of a word.
func splitWord(p *Place) (guesses []Guess) {
	for _, at := range p.nearby(near) {
		typed := p.Text(at)
		if !p.IsValue(at) || len(typed) > maxWord || !text.IsWord(typed) {
			continue
		}
		for cut := 1; cut < len(typed); cut++ {
			left, right := typed[:cut], typed[cut:]
			_, leftKnown := p.Vocabulary().Exact(left)
			_, rightKnown := p.Vocabulary().Exact(right)
			if !leftKnown && !rightKnown || !utf8.RuneStart(right[0]) {
				continue
			}
			keyword, other := left, right
			if !leftKnown {
				keyword, other = right, left
			}
			cost := weights.Blank + weights.Short*float64(max(3-len(keyword), 0))
			if leftKnown != rightKnown && p.Uses(other) == 0 {
				cost += weights.Familiar
			}
			if p.Uses(typed) > 1 {
				cost += 2 * weights.Familiar
			}
			meant := left + " " + right
			guesses = append(guesses, Guess{
				Edits: replace(p.span(at).Sub(cut, cut), " "), Cost: cost, Advice: "write " + quote.Text(meant),
				Problem: problem("syntax", p.span(at), "expected %s, found %s", meant, typed),
			})
		}
	}
	return guesses
}

// pairs returns the first token of each two near the error that are short, and have only blanks between them.
func (p *Place) pairs() []int {
	return slices.DeleteFunc(p.nearby(near), func(at int) bool {
		if !p.IsText(at+1) || p.Span(at, at+2).Len() > 2*maxWord {
			return true
		}
		return strings.Trim(p.File.Slice(p.between(at+1)), " \t") != "" || strings.TrimSpace(p.Text(at)) == "" || strings.TrimSpace(p.Text(at+1)) == ""
	})
}

// between returns what lies between a token and the one before it.
func (p *Place) between(at int) source.Span {
	return source.Span{Start: p.span(at - 1).End, End: p.span(at).Start}
}

// joinTokens guesses that two tokens are one literal, in this language's words or another's, or a word that the file uses.
func joinTokens(p *Place) (guesses []Guess) {
	for _, at := range p.pairs() {
		guesses = append(guesses, p.synonyms(at, at+2, p.Text(at)+" "+p.Text(at+1), weights.Synonym)...)
		meant, cost := p.Text(at)+p.Text(at+1), weights.Blank
		_, isLiteral := p.Vocabulary().Exact(meant)
		if p.Touches(at+1) || !isLiteral && (!text.IsWord(meant) || p.Uses(meant) == 0) {
			continue
		}
		if !text.IsWord(meant) {
			cost = weights.Missign
		}
		guesses = append(guesses, Guess{
			Edits: replace(p.between(at+1), ""), Cost: cost, Advice: "write " + quote.Text(meant),
			Problem: problem("syntax", p.Span(at, at+2), "expected %s, found %s", meant, p.File.Slice(p.Span(at, at+2))),
		})
	}
	return guesses
}

// swapTokens guesses that two tokens have changed places.
func swapTokens(p *Place) (guesses []Guess) {
	for _, at := range p.pairs() {
		if first, second := p.Text(at), p.Text(at+1); p.Kind(at) != p.Kind(at+1) && p.Takes(at, p.Kind(at+1)) {
			span := p.Span(at, at+2)
			guesses = append(guesses, Guess{
				Edits: replace(span, text.Apart(p.File, span, second+p.File.Slice(p.between(at+1))+first)), Cost: weights.Swapped,
				Advice: "swap " + quote.Text(first) + " and " + quote.Text(second),
			})
		}
	}
	return guesses
}

// reservedWord guesses that a keyword was used as a name.
func reservedWord(p *Place) (guesses []Guess) {
	for _, at := range p.nearby(2) {
		word := p.Text(at)
		if !p.Terminal(at).IsKeyword() || p.Tokens[at].Soft || p.Terminal(at).EndsBlock {
			continue
		}
		if name := p.KindOf(word + "_"); name != 0 && p.Takes(at, name) {
			guesses = append(guesses, Guess{
				Edits: []diag.Edit{insert(p.span(at).End, "_")}, Cost: weights.Reserved, Advice: "call it " + quote.Text(word+"_"),
				Problem: problem("syntax", p.span(at), "%s is a keyword, and cannot be a name", word), Habit: "reserved " + word,
			})
		}
	}
	return guesses
}

// leadingZeros guesses that a number was read as two, because it starts with zeros.
func leadingZeros(p *Place) []Guess {
	zeros, rest := p.Text(p.At-1), p.Text(p.At)
	if p.At <= p.Floor || !p.Touches(p.At) || zeros == "" || strings.Trim(zeros, "0") != "" || strings.IndexAny(rest, "0123456789") != 0 {
		return nil
	}
	span := p.span(p.At - 1)
	for digits := p.File.Text()[span.End:]; len(digits) > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9'; digits = digits[1:] {
		span.End++
	}
	return []Guess{{
		Edits: replace(span, ""), Cost: weights.Synonym, Habit: "zeros",
		Problem: problem("syntax", p.Span(p.At-1, p.At+1), "a number cannot start with %s", "0"),
	}}
}
