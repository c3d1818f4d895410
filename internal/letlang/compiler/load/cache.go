package load

import (
	"errors"
	"slices"
	"sync"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
)

// A Cache keeps the last parse of each file, from one load to the next. The
// zero Cache is empty, and safe for concurrent use.
type Cache struct {
	parses sync.Map // from a file's name to its parsed
}

type parsed struct {
	unit *ast.Unit
	errs diag.List
}

// parse parses a file, unless it is unchanged.
func (c *Cache) parse(name string, src []byte) (*ast.Unit, diag.List) {
	entry, _ := c.parses.Load(name)
	p, ok := entry.(parsed)
	if !ok || p.unit.File.Text() != string(src) {
		unit, err := gen.Parse(name, src)
		errs, _ := errors.AsType[diag.List](err)
		p = parsed{unit, errs}
		c.parses.Store(name, p)
	}
	return p.unit, slices.Clone(p.errs)
}
