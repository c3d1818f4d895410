package grep

// This file is an Earley recogniser that starts from every rule at once. It only
// decides whether to refuse a pattern, so in doubt it accepts: it ignores guards and
// precedence, and takes layout tokens, line ends and `;` to be optional.

// An item is a rule, how many of its symbols have been read, and the piece where it began.
type item struct{ rule, dot, origin int32 }

// maxWork is the number of items past which a pattern is accepted unchecked.
const maxWork = 1 << 20

// recognise returns how many pieces can be read, and whether they are then all of some rule.
func (l *language) recognise(pieces []piece) (read int, isWhole bool) {
	var waiting []map[int32][]item // by piece, and then by the symbol after the dot
	var queue []item
	for rule := range l.rights {
		queue = append(queue, item{rule: int32(rule)})
	}
	for work := 0; ; read++ {
		isInRun := read > 0 && pieces[read-1].hole == siblings
		here, seen := map[int32][]item{}, map[item]bool{}
		empty := map[int32]bool{} // the nonterminals that match nothing here
		waiting, isWhole = append(waiting, here), false
		for len(queue) > 0 {
			it := queue[len(queue)-1]
			queue = queue[:len(queue)-1]
			if work++; work > maxWork {
				return len(pieces), true
			}
			if seen[it] {
				continue
			}
			seen[it] = true
			right := l.rights[it.rule][it.dot:]
			if len(right) == 0 {
				left := -l.Parser.Rules[it.rule].Left
				isWhole, empty[left] = isWhole || it.origin == 0, empty[left] || int(it.origin) == read
				queue = advance(queue, waiting[it.origin][left]...)
				continue
			}
			symbol := right[0]
			if here[symbol] == nil {
				for _, rule := range l.rulesOf[symbol] {
					queue = append(queue, item{rule, 0, int32(read)})
				}
			}
			here[symbol] = append(here[symbol], it)
			if isInRun || empty[symbol] || l.optional[symbol] {
				queue = advance(queue, it)
			}
		}
		if read == len(pieces) {
			return read, isWhole
		}
		x := pieces[read]
		for symbol, items := range here {
			switch {
			case x.hole == siblings: // it is passed over in the next round, with any number of symbols
				queue = append(queue, items...)
			case x.hole == anyToken || x.hole == oneNode && (symbol < 0 || !l.unnamed[usage{token: l.Names.Tokens[symbol]}]):
				queue = advance(queue, items...)
			case x.hole == noHole && (symbol == int32(x.kind) || l.Parser.IsSoft(x.kind) && symbol == int32(l.Parser.Soft[x.kind])):
				queue = advance(queue, items...)
			}
		}
		if len(queue) == 0 {
			return read, false
		}
	}
}

func advance(queue []item, items ...item) []item {
	for _, it := range items {
		it.dot++
		queue = append(queue, it)
	}
	return queue
}
