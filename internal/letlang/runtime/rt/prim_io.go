package rt

// A function PrimFooBar is a primitive of the standard library; see package std. It takes a
// Context and one Value for each parameter, which the caller has checked against the
// declared signature. Its result is trusted to be of the declared type.

func PrimStdin(c Context) (Value, *Exception) { return c.proc.program.console.stdin.Value(), nil }

func PrimStdout(c Context) (Value, *Exception) { return c.proc.program.console.stdout.Value(), nil }

func PrimStderr(c Context) (Value, *Exception) { return c.proc.program.console.stderr.Value(), nil }

// Exit flushes the output, and ends the whole program.
func (c Context) Exit(status int) {
	console := c.proc.program.console
	console.flush()
	console.exit(status)
}
