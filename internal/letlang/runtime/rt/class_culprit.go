package rt

import (
	"slices"
	"strconv"
	"strings"
)

// A message cuts a long value short, and may cut away what is wrong with it.
// Then it names the culprit: the innermost part that is not in its class.

// A culprit is a part of a value that is not in the class that it should be in.
type culprit struct {
	step  string // the way to it from its container, as in "[3]" or ".name"
	value Value
	class *Class
}

// showOutsider returns how a message shows a value that is not in the class.
func (k *Class) showOutsider(c Context, v Value) string {
	if text, whole := Source(v, briefLength); whole {
		return text
	}
	var path []string
	innermost := culprit{value: v, class: k}
	for {
		inner, found := innermost.class.culpritIn(c, innermost.value)
		if !found {
			break
		}
		path, innermost = append(path, inner.step), inner
	}
	if len(path) == 0 {
		return Brief(v)
	}
	const ends = 8
	if len(path) > 2*ends {
		path = slices.Replace(path, ends, len(path)-ends, "...("+counted(len(path)-2*ends, "more step")+")...")
	}
	return Brief(innermost.value) + " at " + strings.Join(path, "") + " in " + Brief(v)
}

// culpritIn returns the first item of v that keeps it out of the class, if one does.
func (k *Class) culpritIn(c Context, v Value) (culprit, bool) {
	switch k.op {
	case declaredOp:
		return k.baseClass().culpritIn(c, v)
	case intersectionOp:
		for _, member := range k.parts {
			if member.excludes(c, v) {
				return member.culpritIn(c, v)
			}
		}
	case unionOp:
		meant := slices.DeleteFunc(slices.Clone(k.parts), func(member *Class) bool { return !member.resembles(v) })
		if len(meant) == 1 {
			return meant[0].culpritIn(c, v)
		}
	case listOp, tupleOp, recordOp, collectionOp:
		if k.hasShapeOf(v) {
			return k.firstCulprit(c, v)
		}
	}
	return culprit{}, false
}

func (k *Class) excludes(c Context, v Value) bool {
	ok, err := k.Test(c, v)
	return !ok && err == nil
}

// hasShapeOf reports whether k is a class of containers or collections such as v.
func (k *Class) hasShapeOf(v Value) bool {
	switch k.op {
	case listOp:
		return v.IsList()
	case tupleOp:
		return v.IsTuple(len(k.parts))
	case recordOp:
		return v.IsRecord() && !slices.ContainsFunc(k.names, func(name string) bool { return !v.HasField(name) })
	case collectionOp:
		return v.Kind() == Kind(k.index)
	}
	return false
}

// resembles reports whether v has the shape of the class, and its tags.
func (k *Class) resembles(v Value) bool {
	switch k.op {
	case declaredOp:
		return k.baseClass().resembles(v)
	case unionOp, intersectionOp:
		return slices.ContainsFunc(k.parts, func(member *Class) bool { return member.resembles(v) })
	}
	if !k.hasShapeOf(v) {
		return false
	}
	for i, part := range k.parts {
		isTag := part.op == constantOp && (k.op == tupleOp || k.op == recordOp)
		if isTag && !Equal(part.value, k.itemOf(v, i)) {
			return false
		}
	}
	return true
}

// itemOf returns the item of a tuple or record that part i of the class is about.
func (k *Class) itemOf(v Value, i int) Value {
	if k.op == recordOp {
		return v.Field(k.names[i])
	}
	return v.Item(i)
}

// firstCulprit is culpritIn, for a v that has the shape of the class.
func (k *Class) firstCulprit(c Context, v Value) (culprit, bool) {
	position := func(i int) string { return "[" + strconv.Itoa(i) + "]" }
	if k.op == tupleOp || k.op == recordOp {
		for i, part := range k.parts {
			switch item := k.itemOf(v, i); {
			case !part.excludes(c, item):
			case k.op == recordOp:
				return culprit{"." + k.names[i], item, part}, true
			default:
				return culprit{position(i), item, part}, true
			}
		}
		return culprit{}, false
	}
	// A loop may catch the same error again and again, so a process searches only so much in all.
	const maxSearched = 1 << 18
	if c.proc.searched > maxSearched {
		return culprit{}, false
	}
	c.proc.searched += v.size()
	for items := (cursor{rest: v.Contents()}); !items.done(); c.proc.searched++ {
		switch item := items.next(); {
		case v.Kind() != MapKind:
			if k.parts[0].excludes(c, item) {
				return culprit{position(items.taken - 1), item, k.parts[0]}, true
			}
		case k.parts[0].excludes(c, item.Item(0)):
			return culprit{"[a key]", item.Item(0), k.parts[0]}, true
		case k.parts[1].excludes(c, item.Item(1)):
			return culprit{"[" + Brief(item.Item(0)) + "]", item.Item(1), k.parts[1]}, true
		}
	}
	return culprit{}, false
}
