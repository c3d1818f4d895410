package rt

import "os"

func PrimArgs(Context) (Value, *Exception) {
	var args ListBuilder
	for _, arg := range os.Args[1:] {
		args.Add(String(arg))
	}
	return args.List(), nil
}

func PrimGetenv(_ Context, name Value) (Value, *Exception) {
	value, ok := os.LookupEnv(name.Text())
	if !ok {
		return refusal("not_found"), nil
	}
	return success(String(value)), nil
}

func PrimExit(c Context, status Value) (Value, *Exception) {
	c.Exit(int(status.Number()))
	return OK(), nil
}
