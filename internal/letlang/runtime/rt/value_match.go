package rt

// Match reports whether v fits the template of a pattern that is too large to be Go code,
// and stores the values of its names. A template is one of:
//
//	a scalar           an equal value
//	[] or [i]          anything, which the second stores at found[i]
//	(items, isOpen)    a container like items, which holds templates; if open, it may hold more
//	(items, (tail,))   a list with such items, and then a tail
func Match(template, v Value, found []Value) bool {
	switch {
	case template.IsCons():
		found[int(template.Head().Float())] = v
		return true
	case !template.IsTuple(2):
		return template.IsEmpty() || Equal(template, v)
	}
	items, rest := template.Item(0), template.Item(1)
	if v.Kind() != items.Kind() {
		return false
	}
	wanted, got := cursor{rest: items}, cursor{rest: v}
	for !wanted.done() && !got.done() {
		item := got.next()
		if v.IsRecord() {
			name := items.Names()[wanted.taken]
			if !v.HasField(name) {
				return false
			}
			item = v.Field(name)
		}
		if !Match(wanted.next(), item, found) {
			return false
		}
	}
	if rest.IsTuple(1) {
		return wanted.done() && Match(rest.Item(0), got.rest, found)
	}
	return wanted.done() && (got.done() || rest.IsTrue())
}
