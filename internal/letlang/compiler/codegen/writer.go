package codegen

import "slices"

// A writer collects the statements of one Go function, and spares the
// translation from Go's rules about them. It drops statements that cannot be
// reached, variables that are not used and labels that nothing jumps to, and
// keeps a `goto` from jumping over a declaration.
type writer struct {
	lines  []line
	size   int // bytes of text in lines
	locals namer
	dead   bool   // control cannot reach the next line
	opened []bool // for each open `if`, whether control could not reach it
}

// A line is a statement, or the start or end of one.
type line struct {
	code
	sets     string // the variable that it declares or assigns, if it may be unused
	ifUnused code   // what to write if that is so
}

// fresh returns a new name for a variable or a label.
func (w *writer) fresh(hint string) string { return w.locals.local(hint) }

// emit adds a line that control passes through.
func (w *writer) emit(format string, args ...any) { w.add(line{code: codef(format, args...)}) }

func (w *writer) add(l line) {
	if !w.dead {
		w.lines = append(w.lines, l)
		w.size += len(l.text)
	}
}

// leave adds a line that control does not pass.
func (w *writer) leave(format string, args ...any) {
	w.emit(format, args...)
	w.dead = true
}

// reserve adds a blank line to be filled in later, and returns its index.
func (w *writer) reserve() int {
	w.lines = append(w.lines, line{})
	return len(w.lines) - 1
}

// enclose makes a block of all that follows a reserved line.
func (w *writer) enclose(reserved int, header string) {
	w.lines[reserved].text = header
	w.lines = append(w.lines, line{code: plain("}")})
}

// define declares a variable with a value, which has no effect.
func (w *writer) define(hint string, value code) code {
	name := w.fresh(hint)
	w.add(line{code: codef("%s := %s", name, value), sets: name})
	return local(name)
}

// declare declares a variable for assign.
func (w *writer) declare(hint, goType string) code {
	name := w.fresh(hint)
	w.add(line{code: codef("var %s %s", name, goType), sets: name})
	return local(name)
}

// assign sets a variable that define or declare returned.
func (w *writer) assign(variable, value code) {
	w.add(line{code: codef("%s = %s", variable.text, value), sets: variable.text})
}

// open starts a block that control may pass by, such as `if x`.
func (w *writer) open(format string, args ...any) {
	w.openLine(line{code: codef(format+" {", args...)})
}

func (w *writer) openLine(l line) {
	w.add(l)
	w.opened = append(w.opened, w.dead)
}

// close ends the block that open started.
func (w *writer) close() { w.closeWith(plain("}")) }

func (w *writer) closeWith(text code) {
	last := len(w.opened) - 1
	w.dead, w.opened = w.opened[last], w.opened[:last]
	w.add(line{code: text})
}

// A label is the end of a stretch of code, to which that code may jump.
type label struct {
	hint  string
	name  string // once used
	start int    // the line that is reserved for a brace
}

func (w *writer) newLabel(hint string) *label { return &label{hint: hint, start: w.reserve()} }

func (w *writer) jump(l *label) {
	if w.dead {
		return
	}
	if l.name == "" {
		l.name = w.fresh(l.hint)
	}
	w.leave("goto %s", l.name)
}

// endLabel ends the label's stretch, which becomes a block if anything jumps out of it.
func (w *writer) endLabel(l *label) {
	if l.name != "" {
		w.dead = false
		w.enclose(l.start, "{")
		w.emit("%s:", l.name)
	}
}

// live returns the lines that are needed, and an estimate from above of the
// bytes of stack that they take: a value for each line, and for each argument.
// No two variables share a name, and a use follows what it uses, so one pass
// from the end finds them.
func (w *writer) live() (kept []string, frameSize int) {
	const frameBase, valueSize = 64, 16
	used := map[string]bool{}
	frameSize = frameBase
	for _, l := range slices.Backward(w.lines) {
		needed := l.code
		if l.sets != "" && !used[l.sets] {
			needed = l.ifUnused
		}
		if needed.text == "" {
			continue
		}
		kept = append(kept, needed.text)
		frameSize += valueSize * (1 + needed.values)
		for _, name := range needed.uses {
			used[name] = true
		}
	}
	slices.Reverse(kept)
	return kept, frameSize
}
