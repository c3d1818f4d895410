package rt

import (
	"sync"
	"time"
)

// timers sends a program's timed messages in the order in which they are due.
// One Go timer for each would not, when several fire at once. Each counts as an
// active process, since it can end a wait.
type timers struct {
	mu    sync.Mutex
	owner Context            // in which the queue changes
	queue Value              // a map from (due, pid) to (receiver, sender, message); a pid is a proxy
	keys  map[*process]Value // by pid
	alarm *time.Timer        // for the first in the queue
}

// add returns the pid of a new timer.
func (ts *timers) add(delay time.Duration, to, from *process, message Value) Value {
	pid := from.program.newProxy()
	pid.program.active.Add(1)
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.alarm == nil {
		ts.owner, ts.queue, ts.keys = Context{proc: pid}, tableValue(MapKind, nil, 0), map[*process]Value{}
		ts.alarm = time.AfterFunc(time.Hour, ts.sendDue)
	}
	ts.keys[pid] = Tuple(Int(int64(time.Since(started)+delay)), pid.pid())
	ts.queue = ts.owner.change(ts.queue, ts.keys[pid], Tuple(to.pid(), from.pid(), message))
	_, wait := ts.first()
	ts.alarm.Reset(wait)
	return pid.pid()
}

// first returns the key of the next timer, and how long that has to wait.
func (ts *timers) first() (key Value, wait time.Duration) {
	key = ts.owner.leastKey(ts.queue)
	due, _ := key.Item(0).Int64()
	return key, time.Duration(due) - time.Since(started)
}

// cancel reports whether pid names a timer that had not sent its message.
func (ts *timers) cancel(pid *process) bool {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	_, pending := ts.keys[pid]
	if pending {
		ts.remove(pid)
	}
	return pending
}

func (ts *timers) sendDue() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for ts.queue.size() > 0 {
		key, wait := ts.first()
		if wait > 0 {
			ts.alarm.Reset(wait)
			return
		}
		timer := ts.owner.lookup(ts.queue, key)
		timer.Item(0).process().deliver(Signal{from: timer.Item(1).process(), Value: timer.Item(2)})
		ts.remove(key.Item(1).process())
	}
}

func (ts *timers) remove(pid *process) {
	ts.queue = ts.owner.change(ts.queue, ts.keys[pid], absent())
	delete(ts.keys, pid)
	pid.end(Tuple())
	pid.program.deactivate()
}
