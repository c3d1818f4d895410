package lr

// A history records how a stepper read each symbol while it looked ahead for a
// parser. It keeps what is needed to compare two readings, and to make the
// winner's choices again. Text that had only one reading leaves no record.
type history struct {
	derivations []derivation // the first is unused
	children    []child      // likewise
	ambiguous   []ref        // the derivations that have rivals, in the order in which they got the first
}

// A ref is the index of a derivation, or 0 for a symbol that was read with no choice.
type ref int32

// A list is the index of its first child, or 0 if it is empty.
type list int32

// A derivation is the move that made a symbol. A symbol that was the only reading
// of its time needs none of its own: it has that of a child, or a join of several.
type derivation struct {
	taken
	children list
	rival    ref   // the next derivation of the same symbol and text; once they are compared, one that tied
	token    int32 // the index of the symbol's first token
	compared bool
}

// A taken is a move that a reading has made.
type taken struct {
	move    Move
	chosen  bool // its cell had others
	renamed bool // it shifted a soft word as a name
}

// A child is one of the symbols that a reduction popped.
type child struct {
	derivation ref
	end        int32 // the index of the token after it
	next       list
}

func (h *history) reset() {
	h.derivations = append(h.derivations[:0], derivation{})
	h.children = append(h.children[:0], child{})
	h.ambiguous = h.ambiguous[:0]
}

func (h *history) add(m taken, children list, token int32) ref {
	h.derivations = append(h.derivations, derivation{})
	d := &h.derivations[len(h.derivations)-1]
	d.taken, d.children, d.token = m, children, token
	return ref(len(h.derivations) - 1)
}

func (h *history) prepend(r ref, end int32, rest list) list {
	h.children = append(h.children, child{r, end, rest})
	return list(len(h.children) - 1)
}

// join returns a derivation that holds the choices of two, of which the second may be 0.
func (h *history) join(first, second ref) ref {
	if second == 0 {
		return first
	}
	return h.add(taken{}, h.prepend(first, 0, h.prepend(second, 0, 0)), 0)
}

func (h *history) addRival(first, rival ref) {
	d := &h.derivations[first]
	if d.rival == 0 {
		h.ambiguous = append(h.ambiguous, first)
	}
	h.derivations[rival].rival, d.rival = d.rival, rival
}

// appendChildren appends the derivations that a derivation's children have, from the first to the last.
func (h *history) appendChildren(refs []ref, parent ref) []ref {
	for l := h.derivations[parent].children; l != 0; l = h.children[l].next {
		if r := h.children[l].derivation; r != 0 {
			refs = append(refs, r)
		}
	}
	return refs
}

func (h *history) reading(r ref) Reading {
	d := h.derivations[r]
	reading := Reading{Rule: d.move.Target()}
	for l := d.children; l != 0; l = h.children[l].next {
		reading.Ends = append(reading.Ends, h.children[l].end)
	}
	return reading
}
