package lr

// A forest is the packed parse forest of a stretch that was read ahead. It keeps only
// what is needed to compare two readings, and to replay the winner's choices.
// Text that had only one reading leaves no record.
type forest struct {
	derivations []derivation // the first is unused
	children    []child      // likewise
	ambiguous   []ref        // the derivations that have alternates, in the order found
}

// A ref is the index of a derivation, or 0 for a symbol that was read with no choice.
type ref int32

// A list is the index of its first child, or 0 if it is empty.
type list int32

// A derivation is the move that made a symbol. A symbol that was made without a fork needs
// none of its own: it reuses that of a child, or a join of those of several children.
type derivation struct {
	madeMove
	children  list
	alternate ref   // the next derivation of the same symbol and text; once they are compared, one that tied
	token     int32 // the index of the symbol's first token
	compared  bool
}

// A madeMove is a move that a reading has made.
type madeMove struct {
	move      Move
	wasChoice bool // its cell had other moves
	asName    bool // it shifted a soft word as a name
}

// A child is one of the symbols that a reduction popped.
type child struct {
	derivation ref
	end        int32 // the index of the token after it
	next       list
}

func (f *forest) reset() {
	f.derivations = append(f.derivations[:0], derivation{})
	f.children = append(f.children[:0], child{})
	f.ambiguous = f.ambiguous[:0]
}

func (f *forest) add(m madeMove, children list, token int32) ref {
	d := extend(&f.derivations)
	d.madeMove, d.children, d.token = m, children, token
	return ref(len(f.derivations) - 1)
}

func (f *forest) prepend(r ref, end int32, rest list) list {
	*extend(&f.children) = child{r, end, rest}
	return list(len(f.children) - 1)
}

// join returns a derivation that holds the choices of two, of which the second may be 0.
func (f *forest) join(first, second ref) ref {
	if second == 0 {
		return first
	}
	return f.add(madeMove{}, f.prepend(first, 0, f.prepend(second, 0, 0)), 0)
}

func (f *forest) addAlternate(first, alternate ref) {
	d := &f.derivations[first]
	if d.alternate == 0 {
		f.ambiguous = append(f.ambiguous, first)
	}
	f.derivations[alternate].alternate, d.alternate = d.alternate, alternate
}

// appendChildren appends the derivations that a derivation's children have, from the first to the last.
func (f *forest) appendChildren(refs []ref, parent ref) []ref {
	for l := f.derivations[parent].children; l != 0; l = f.children[l].next {
		if r := f.children[l].derivation; r != 0 {
			refs = append(refs, r)
		}
	}
	return refs
}

func (f *forest) reading(r ref) Reading {
	d := f.derivations[r]
	reading := Reading{Rule: d.move.Target()}
	for l := d.children; l != 0; l = f.children[l].next {
		reading.Ends = append(reading.Ends, f.children[l].end)
	}
	return reading
}
