// Package examples holds, as text, the grammars that "letyacc play" offers. The
// folders below it are programs and packages of their own.
package examples

import "embed"

// Files has each of those grammars, and beside it an input in testdata/sample.txt.
//
//go:embed tiny/tiny.y jsontree/json.y sql/sql.y config/config.y python/python.y dangling/dangling.y
//go:embed golang/go.y javascript/javascript.y */testdata/sample.txt
var Files embed.FS
