package rt

import "slices"

// A partial function is made of the function that it calls, and the argument that it adds.
const partialParts = 2

func PrimPartial(c Context, f, arg Value) (Value, *Exception) { return c.partial(f, arg, false) }

func PrimPartialLast(c Context, f, arg Value) (Value, *Exception) { return c.partial(f, arg, true) }

// partial returns the function f with its first or its last argument given.
func (c Context) partial(f, arg Value, last bool) (Value, *Exception) {
	if f.Kind() != FuncKind || f.IsFunc(0) {
		return Value{}, TypeError("partial application", "a function of at least 1 argument", f)
	}
	whole := f.function()
	name, at, params := "partial(", 0, whole.Params[1:]
	if last {
		at = len(whole.Params) - 1
		name, params = "partial_last(", whole.Params[:at]
	}
	if err := c.checkArgument(whole, at, arg); err != nil {
		return Value{}, err
	}
	entry := func(c Context, args []Value) (Value, *Exception) {
		c.proc.args = slices.Insert(args, at, arg)
		return whole.Entry(c, c.proc.args)
	}
	partial := &Func{name + whole.Name + ")", params, whole.TypeParams, entry, Tuple(f, arg)}
	return partial.Value(), nil
}

func PrimApply(c Context, f, args Value) (Value, *Exception) {
	return c.Apply(f, slices.Collect(args.All())...)
}

func PrimCompare(_ Context, x, y Value) (Value, *Exception) {
	return Int(Compare(x, y)), nil
}
