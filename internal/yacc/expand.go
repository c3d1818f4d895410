package yacc

import (
	"github.com/letlang-go/letc/internal/yacc/expand"
)

type expandCmd struct{ textFlags }

func (c *expandCmd) Run(s *session) error {
	written, g := s.read(c.textFlags)
	if g == nil {
		return nil
	}
	_, err := s.stdout.Write(expand.Print(written, g))
	return err
}
