package repair_test

import (
	"fmt"
	"strings"
	"testing"
)

// TestDamagedFences drops quotes from each fence of a file whose strings are longer than a first rereading.
func TestDamagedFences(t *testing.T) {
	const fence = `"""`
	var src string
	for i, lines := range []int{0, 40, 3, 0, 25, 1} {
		prose := strings.Repeat("\n    It isn't \"code\", and (as here) need not parse.", lines)
		code := strings.Repeat("    names.append('a name of some length')\n", 7*i)
		src += fmt.Sprintf("def f%d():\n    %sSay what it does.%s%[2]s\n%[4]s    return 1\n\n", i, fence, prose, code)
	}
	b := language(t, "python")
	for at := range len(src) {
		for lost := 1; lost <= len(fence) && strings.HasPrefix(src[at:], fence); lost++ {
			errs, fixed := mend(b, src[:at]+src[at+lost:])
			isValid := lost == 2 && len(errs) == 0 // as "text""" is two strings
			if !isValid && (len(errs) != 1 || fixed != src) {
				t.Errorf("%d quotes lost on line %d: got %v", lost, 1+strings.Count(src[:at], "\n"), errs)
			}
		}
	}
}
