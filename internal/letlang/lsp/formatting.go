package lsp

import (
	"github.com/letlang-go/letc/internal/letlang/format"
	"github.com/letlang-go/letc/lsp"
)

// format does as `letc fmt` does. It leaves a file with syntax errors alone.
func (s *server) format(t lsp.Text) (string, error) {
	v, err := s.view(t.Path)
	if err != nil || v.Broken {
		return t.File.Text(), err
	}
	return string(format.Unit(v.Unit)), nil
}
