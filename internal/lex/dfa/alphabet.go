package dfa

import (
	"iter"
	"slices"
	"sync"
	"unicode/utf8"
)

// A runeSet lists disjoint ranges of code points, as pairs of first and last.
type runeSet []rune

// A Class is a set of code points that no rule tells apart.
type Class int32

// An Alphabet sorts code points into classes. The automaton reads classes, so
// \pL costs it no more than [a-z].
type Alphabet struct {
	Size    int // the number of classes
	ASCII   [utf8.RuneSelf]Class
	Starts  []rune  // the first code point of each interval, ascending from 0
	Classes []Class // by interval

	examples func() []rune // see findExamples
}

// newAlphabet returns the fewest classes of which each set is a union.
//
// It cuts the code points into intervals at the edges of every range. All begin
// in one class, and each set in turn moves its part of a class to a new one.
func newAlphabet(sets []runeSet) *Alphabet {
	a := &Alphabet{Starts: []rune{0}}
	a.examples = sync.OnceValue(a.findExamples)
	for _, set := range sets {
		for i := 0; i < len(set); i += 2 {
			a.Starts = append(a.Starts, set[i], set[i+1]+1)
		}
	}
	slices.Sort(a.Starts)
	a.Starts = slices.Clone(slices.Compact(a.Starts))
	a.Classes = make([]Class, len(a.Starts))

	movedTo := []Class{0} // by class: the latest class to take a part of it
	for _, set := range sets {
		fresh := Class(len(movedTo))
		for i := range a.intervals(set) {
			old := a.Classes[i]
			if movedTo[old] < fresh {
				movedTo[old] = Class(len(movedTo))
				movedTo = append(movedTo, 0)
			}
			a.Classes[i] = movedTo[old]
		}
	}

	dense := map[Class]Class{} // renumbers the classes that are not left empty
	for i, old := range a.Classes {
		if _, ok := dense[old]; !ok {
			dense[old] = Class(len(dense))
		}
		a.Classes[i] = dense[old]
	}
	a.Size = len(dense)
	for r := range a.ASCII {
		a.ASCII[r] = a.ClassOf(rune(r))
	}
	return a
}

// ClassOf returns the class of a character.
func (a *Alphabet) ClassOf(r rune) Class { return a.Classes[a.interval(r)] }

// interval returns the index of the interval that holds r.
func (a *Alphabet) interval(r rune) int {
	i, found := slices.BinarySearch(a.Starts, r)
	if !found {
		i--
	}
	return i
}

// intervals yields the indexes of the intervals that make up a set.
func (a *Alphabet) intervals(set runeSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for pair := 0; pair < len(set); pair += 2 {
			for i := a.interval(set[pair]); i < len(a.Starts) && a.Starts[i] <= set[pair+1]; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// classesOf returns the classes that make up a set.
func (a *Alphabet) classesOf(set runeSet) []Class {
	var classes []Class
	for i := range a.intervals(set) {
		classes = append(classes, a.Classes[i])
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}

// Wide returns the classes that hold wide characters: those past ASCII.
func (a *Alphabet) Wide() []Class { return a.classesOf(runeSet{utf8.RuneSelf, utf8.MaxRune}) }

// read returns the class and the size in bytes of the character at src[i].
func (a *Alphabet) read(src []byte, i int) (Class, int) {
	if b := src[i]; b < utf8.RuneSelf {
		return a.ASCII[b], 1
	}
	return a.readWide(src[i:])
}

func (a *Alphabet) readWide(text []byte) (Class, int) {
	r, size := utf8.DecodeRune(text)
	return a.ClassOf(r), size
}
