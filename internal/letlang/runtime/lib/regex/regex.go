// Package regex holds the primitives of std::regex.
package regex

import (
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// patterns holds the regular expressions that were compiled lately.
var patterns struct {
	byText sync.Map
	count  atomic.Int64
}

func compile(pattern rt.Value) (*regexp.Regexp, *rt.Exception) {
	const maxKept = 512
	if re, ok := patterns.byText.Load(pattern.Text()); ok {
		return re.(*regexp.Regexp), nil
	}
	re, err := regexp.Compile(pattern.Text())
	if err != nil {
		return nil, rt.Failure("regex_error", err.Error())
	}
	if patterns.count.Add(1)%maxKept == 0 {
		patterns.byText.Clear()
	}
	patterns.byText.Store(pattern.Text(), re)
	return re, nil
}

// withPattern returns the result of an operation on a pattern's regular expression.
func withPattern(pattern rt.Value, operation func(*regexp.Regexp) rt.Value) (rt.Value, *rt.Exception) {
	re, err := compile(pattern)
	if err != nil {
		return rt.Value{}, err
	}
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

// reference matches what Go reads as one in a replacement: `$$`, `$name` or `${name}`.
var reference = regexp.MustCompile(`\$(?:\$|([\pL\p{Nd}_]+)|\{([\pL\p{Nd}_]+)\})`)

// PrimReplace refuses a reference to no group, as in "$5" or "$1st", which Go would drop.
func PrimReplace(_ rt.Context, text, pattern, replacement rt.Value) (rt.Value, *rt.Exception) {
	re, err := compile(pattern)
	if err != nil {
		return rt.Value{}, err
	}
	for _, found := range reference.FindAllStringSubmatch(replacement.Text(), -1) {
		name := found[1] + found[2]
		number, _ := strconv.Atoi(name)
		isNumbered := strconv.Itoa(number) == name && number <= re.NumSubexp()
		if name != "" && !isNumbered && re.SubexpIndex(name) < 0 {
			return rt.Value{}, rt.Failure("regex_error", "the pattern has no group `"+name+"`; write `$$` for a `$`")
		}
	}
	return rt.String(re.ReplaceAllString(text.Text(), replacement.Text())), nil
}

func PrimEscape(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	return rt.String(regexp.QuoteMeta(text.Text())), nil
}
