package rt

import "slices"

// Equal returns `x = y`. It uses no Go stack for length or depth.
func Equal(x, y Value) bool {
	if x.isFloat() && y.isFloat() {
		return x.Float() == y.Float()
	}
	if x.IsNumber() {
		return y.IsNumber() && compareNumbers(x, y) == 0
	}
	if x.bits != y.bits { // another kind, length or truth
		return false
	}
	switch {
	case x.IsString() || x.IsAtom():
		return x.Text() == y.Text()
	case x.hasParts() && y.hasParts():
		return equalParts(x, y)
	}
	return x.ptr == y.ptr
}

// equalParts compares plain items at once, and puts inner containers off.
// It cannot take one container to equal itself, since it may hold a NaN.
func equalParts(x, y Value) bool {
	later := append(make([][2]Value, 0, 8), [2]Value{x, y})
	mayEqual := func(x, y Value) bool {
		if x.bits == y.bits && x.hasParts() && y.hasParts() {
			later = append(later, [2]Value{x, y})
			return true
		}
		return Equal(x, y)
	}
	for len(later) > 0 {
		x, y := later[len(later)-1][0], later[len(later)-1][1]
		later = later[:len(later)-1]
		if x.isCollection() || x.isPartial() {
			if x.isPartial() && x.function().Name != y.function().Name {
				return false
			}
			x, y = x.contents(), y.contents()
		}
		if x.IsList() {
			// One item at a time, so that a difference near the front is found early.
			if x.IsEmpty() != y.IsEmpty() {
				return false
			}
			if x.IsCons() && !(mayEqual(x.Tail(), y.Tail()) && mayEqual(x.Head(), y.Head())) {
				return false
			}
			continue
		}
		if x.IsRecord() && !slices.Equal(x.Names(), y.Names()) {
			return false
		}
		for i := len(x.Items()) - 1; i >= 0; i-- {
			if !mayEqual(x.Item(i), y.Item(i)) {
				return false
			}
		}
	}
	return true
}
