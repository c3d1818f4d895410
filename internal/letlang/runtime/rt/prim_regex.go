package rt

import (
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
)

// patterns holds the regular expressions that were compiled lately.
var patterns struct {
	byText sync.Map
	count  atomic.Int64
}

// withPattern returns the result of an operation on a pattern's regular expression.
func withPattern(pattern Value, operation func(*regexp.Regexp) Value) (Value, *Exception) {
	const maxKept = 512
	if re, ok := patterns.byText.Load(pattern.Text()); ok {
		return operation(re.(*regexp.Regexp)), nil
	}
	re, err := regexp.Compile(pattern.Text())
	if err != nil {
		return Value{}, Failure("regex_error", err.Error())
	}
	if patterns.count.Add(1)%maxKept == 0 {
		patterns.byText.Clear()
	}
	patterns.byText.Store(pattern.Text(), re)
	return operation(re), nil
}

func PrimRegexMatches(_ Context, text, pattern Value) (Value, *Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) Value { return Bool(re.MatchString(text.Text())) })
}

func PrimRegexFind(_ Context, text, pattern Value) (Value, *Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) Value {
		groups := re.FindStringSubmatch(text.Text())
		if groups == nil {
			return refusal("not_found")
		}
		return success(piecesOf(text, slices.Values(groups)))
	})
}

func PrimRegexFindAll(_ Context, text, pattern Value) (Value, *Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) Value {
		var matches ListBuilder
		for _, groups := range re.FindAllStringSubmatch(text.Text(), -1) {
			matches.Add(piecesOf(text, slices.Values(groups)))
		}
		return matches.List()
	})
}

func PrimRegexSplit(_ Context, text, pattern Value) (Value, *Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) Value {
		return piecesOf(text, slices.Values(re.Split(text.Text(), -1)))
	})
}

func PrimRegexReplace(_ Context, text, pattern, replacement Value) (Value, *Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) Value {
		return String(re.ReplaceAllString(text.Text(), replacement.Text()))
	})
}

func PrimRegexEscape(_ Context, text Value) (Value, *Exception) {
	return String(regexp.QuoteMeta(text.Text())), nil
}
