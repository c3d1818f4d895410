// Package regex holds the primitives of std::regex.
package regex

import (
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// patterns holds the regular expressions that were compiled lately.
var patterns struct {
	byText sync.Map
	count  atomic.Int64
}

// withPattern returns the result of an operation on a pattern's regular expression.
func withPattern(pattern rt.Value, operation func(*regexp.Regexp) rt.Value) (rt.Value, *rt.Exception) {
	const maxKept = 512
	if re, ok := patterns.byText.Load(pattern.Text()); ok {
		return operation(re.(*regexp.Regexp)), nil
	}
	re, err := regexp.Compile(pattern.Text())
	if err != nil {
		return rt.Value{}, rt.Failure("regex_error", err.Error())
	}
	if patterns.count.Add(1)%maxKept == 0 {
		patterns.byText.Clear()
	}
	patterns.byText.Store(pattern.Text(), re)
	return operation(re), nil
}

func PrimMatches(_ rt.Context, text, pattern rt.Value) (rt.Value, *rt.Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) rt.Value { return rt.Bool(re.MatchString(text.Text())) })
}

func PrimFind(_ rt.Context, text, pattern rt.Value) (rt.Value, *rt.Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) rt.Value {
		groups := re.FindStringSubmatch(text.Text())
		if groups == nil {
			return rt.Refusal("not_found")
		}
		return rt.Success(rt.PiecesOf(text, slices.Values(groups)))
	})
}

func PrimFindAll(_ rt.Context, text, pattern rt.Value) (rt.Value, *rt.Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) rt.Value {
		var matches rt.ListBuilder
		for _, groups := range re.FindAllStringSubmatch(text.Text(), -1) {
			matches.Add(rt.PiecesOf(text, slices.Values(groups)))
		}
		return matches.List()
	})
}

func PrimSplit(_ rt.Context, text, pattern rt.Value) (rt.Value, *rt.Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) rt.Value {
		return rt.PiecesOf(text, slices.Values(re.Split(text.Text(), -1)))
	})
}

func PrimReplace(_ rt.Context, text, pattern, replacement rt.Value) (rt.Value, *rt.Exception) {
	return withPattern(pattern, func(re *regexp.Regexp) rt.Value {
		return rt.String(re.ReplaceAllString(text.Text(), replacement.Text()))
	})
}

func PrimEscape(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	return rt.String(regexp.QuoteMeta(text.Text())), nil
}
