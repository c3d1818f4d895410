package rt

func PrimSelf(c Context) (Value, *Exception) { return c.proc.pid(), nil }

func PrimSend(c Context, to, message Value) (Value, *Exception) {
	c.proc.share(message)
	to.process().deliver(Signal{from: c.proc, Value: message})
	return OK(), nil
}

func PrimLink(c Context, target Value) (Value, *Exception) {
	c.proc.link(target.process())
	return OK(), nil
}

func PrimUnlink(c Context, target Value) (Value, *Exception) {
	c.proc.unlink(target.process())
	return OK(), nil
}

func PrimCall(c Context, server, request, timeout Value) (Value, *Exception) {
	c.proc.share(request)
	proxy := c.proc.program.newProxy()
	proxy.link(server.process())
	server.process().deliver(Signal{from: proxy, Value: request})
	answer, ok := c.await(proxy, timeout.Number())
	switch {
	case !ok:
		return Refusal("timeout"), nil
	case answer.exited:
		return Tuple(Atom("error"), Tuple(answer.Kind(), answer.Value)), nil
	}
	return Success(answer.Value), nil
}

func PrimKill(c Context, target Value) (Value, *Exception) {
	target.process().kill()
	c.Poll()
	return OK(), nil
}

func PrimSendAfter(c Context, to, message, delay Value) (Value, *Exception) {
	c.proc.share(message)
	return c.proc.program.timers.add(duration(delay.Number()), to.process(), c.proc, message), nil
}

func PrimCancel(c Context, timer Value) (Value, *Exception) {
	return Bool(c.proc.program.timers.cancel(timer.process())), nil
}
